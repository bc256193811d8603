//! Numbers and lengths of time, in words.

use std::borrow::Cow;
use std::sync::LazyLock;

use num2words::Num2Words;

/// Counts above this read better as digits.
const LARGEST_SPELLED: usize = 100;

static CARDINALS: LazyLock<Vec<String>> = LazyLock::new(|| spell_all(|number| number));
static ORDINALS: LazyLock<Vec<String>> = LazyLock::new(|| spell_all(Num2Words::ordinal));

/// Spells the numbers now, and not in the middle of the first command that needs one.
pub fn load_numbers() {
    LazyLock::force(&CARDINALS);
    LazyLock::force(&ORDINALS);
}

fn spell_all(form: fn(Num2Words) -> Num2Words) -> Vec<String> {
    (0..=LARGEST_SPELLED as i64)
        .map(|n| {
            form(Num2Words::new(n))
                .to_words()
                .unwrap_or_else(|_| n.to_string())
        })
        .collect()
}

/// "three", or "250".
pub fn cardinal(n: usize) -> Cow<'static, str> {
    CARDINALS
        .get(n)
        .map_or_else(|| n.to_string().into(), |word| word.into())
}

/// "third", or "251st".
pub fn ordinal(n: usize) -> Cow<'static, str> {
    match ORDINALS.get(n) {
        Some(word) => word.into(),
        None => Num2Words::new(n as i64)
            .ordinal_num()
            .to_words()
            .unwrap_or_default()
            .into(),
    }
}

/// Reads "three" or "3".
pub fn parse_cardinal(word: &str) -> Option<usize> {
    word.parse()
        .ok()
        .or_else(|| CARDINALS.iter().position(|known| known == word))
}

/// Reads "third" or "3rd".
pub fn parse_ordinal(word: &str) -> Option<usize> {
    let digits = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    digits
        .and_then(|digits| digits.parse().ok())
        .or_else(|| ORDINALS.iter().position(|known| known == word))
        .filter(|&n| n > 0)
}

/// "one second", "five seconds": for regular nouns.
pub fn counted(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", cardinal(n), if n == 1 { "" } else { "s" })
}

/// A length of time in its largest whole unit: "five minutes".
pub fn duration(ms: u64) -> String {
    let seconds = ms.div_ceil(1000) as usize;
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (size, unit) = units
        .into_iter()
        .find(|(size, _)| seconds >= *size)
        .unwrap_or((1, "second"));
    counted(seconds / size, unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_back() {
        for n in 1..300 {
            assert_eq!(parse_cardinal(&cardinal(n)), Some(n));
            assert_eq!(parse_ordinal(&ordinal(n)), Some(n));
        }
        assert_eq!(duration(90_000), "one minute");
    }
}
