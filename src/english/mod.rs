//! Articles, plurals, numbers, pronouns, agreement and lists.

mod colour;
mod noun;
mod pronouns;

pub use colour::parse_colour;
pub use noun::Noun;
pub use pronouns::Pronouns;

use std::borrow::Cow;
use std::sync::LazyLock;

use num2words::Num2Words;

/// Counts above this read better as digits.
const LARGEST_SPELLED: usize = 100;

static CARDINALS: LazyLock<Vec<String>> = LazyLock::new(|| spell_all(|number| number));
static ORDINALS: LazyLock<Vec<String>> = LazyLock::new(|| spell_all(Num2Words::ordinal));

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

/// "an hourglass", "a unicorn".
pub fn with_article(phrase: &str) -> String {
    // The library knows whole words, and misses compounds such as "hourglass".
    let starts = |stems: &[&str]| {
        stems.iter().any(|stem| {
            phrase
                .get(..stem.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(stem))
        })
    };
    let article = if starts(&["hour", "heir", "honest", "honor", "honour", "é", "É"]) {
        "an"
    } else if starts(&["ewe", "eu", "uk", "usu", "use", "uten", "util", "uri"]) {
        "a"
    } else {
        in_definite::get_a_or_an(phrase)
    };
    format!("{} {phrase}", article.to_ascii_lowercase())
}

/// "a, b and c".
pub fn and_list<S: AsRef<str>>(items: &[S]) -> String {
    list(items, "and")
}

/// "a, b or c".
pub fn or_list<S: AsRef<str>>(items: &[S]) -> String {
    list(items, "or")
}

fn list<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let Some((last, rest @ [_, ..])) = items.split_last() else {
        return items
            .first()
            .map_or_else(String::new, |only| only.as_ref().to_owned());
    };
    let has = |item: &S, inner: &str| item.as_ref().contains(inner);
    // Items that hold lists of their own need a stronger mark between them.
    let (between, before_last) = match () {
        () if items.iter().any(|item| has(item, ", ")) => ("; ", "; "),
        () if rest.iter().any(|item| has(item, " and ")) => (", ", ", "),
        () => (", ", " "),
    };
    let mut text = String::with_capacity(
        items
            .iter()
            .map(|item| item.as_ref().len() + 2)
            .sum::<usize>()
            + 4,
    );
    for (n, item) in rest.iter().enumerate() {
        text.extend([
            item.as_ref(),
            if n + 1 < rest.len() {
                between
            } else {
                before_last
            },
        ]);
    }
    text + conjunction + " " + last.as_ref()
}

/// "Alice's", "the guards'".
pub fn possessive(name: &str, plural: bool) -> String {
    format!(
        "{name}{}",
        if plural && name.ends_with('s') {
            "'"
        } else {
            "'s"
        }
    )
}

/// The present tense of `verb`, given in its bare form, for a singular third person or any other subject.
pub fn conjugate(verb: &str, singular: bool) -> Cow<'_, str> {
    match (verb, singular) {
        ("be" | "are" | "is", true) => "is".into(),
        ("be" | "are" | "is", false) => "are".into(),
        ("were", true) => "was".into(),
        ("have", true) => "has".into(),
        ("don't", true) => "doesn't".into(),
        ("quiz", true) => "quizzes".into(),
        (_, false) => verb.into(),
        _ => {
            let after_consonant = |last: char| {
                verb.strip_suffix(last)
                    .filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u']))
            };
            let hissing = ["s", "x", "z", "ch", "sh"]
                .iter()
                .any(|end| verb.ends_with(end));
            match after_consonant('y') {
                Some(stem) => format!("{stem}ies").into(),
                None if hissing || after_consonant('o').is_some() => format!("{verb}es").into(),
                None => format!("{verb}s").into(),
            }
        }
    }
}

/// Gives the first letter a capital, looking past any control characters before it.
pub fn capitalise(text: &str) -> String {
    match text.char_indices().find(|(_, c)| !c.is_control()) {
        Some((at, first)) if first.is_lowercase() => {
            let mut capitalised = String::with_capacity(text.len() + 2);
            capitalised.push_str(&text[..at]);
            capitalised.extend(first.to_uppercase());
            capitalised + &text[at + first.len_utf8()..]
        }
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_agree() {
        let verbs = [
            "bow", "kiss", "cry", "pray", "go", "coo", "be", "have", "blush",
        ];
        let forms = verbs.map(|verb| conjugate(verb, true));
        assert_eq!(
            forms,
            [
                "bows", "kisses", "cries", "prays", "goes", "coos", "is", "has", "blushes"
            ]
        );
        assert_eq!(conjugate("be", false), "are");
    }

    #[test]
    fn numbers_read_back() {
        for n in 1..300 {
            assert_eq!(parse_cardinal(&cardinal(n)), Some(n));
            assert_eq!(parse_ordinal(&ordinal(n)), Some(n));
        }
        assert_eq!(duration(90_000), "one minute");
    }

    #[test]
    fn lists_stay_clear_when_their_items_hold_lists() {
        assert_eq!(and_list(&["a"]), "a");
        assert_eq!(and_list(&["a", "b", "c"]), "a, b and c");
        assert_eq!(and_list(&["a and b", "c"]), "a and b, and c");
        assert_eq!(or_list(&["a, b", "c", "d"]), "a, b; c; or d");
    }
}
