//! Sums of money, and the words for them.

use serde::{Deserialize, Serialize};

use crate::english::{Noun, and_list, capitalise, cardinal, fold, parse_cardinal, with_article};

/// So many of the smallest coin. It is never negative, and never more than [`Money::MOST`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Money(u64);

impl TryFrom<u64> for Money {
    type Error = &'static str;

    fn try_from(units: u64) -> Result<Self, Self::Error> {
        Self::new(units).ok_or("no sum is so large")
    }
}

impl Money {
    pub const NONE: Self = Self(0);
    pub const MOST: Self = Self(1_000_000_000_000);

    pub fn new(units: u64) -> Option<Self> {
        (units <= Self::MOST.0).then_some(Self(units))
    }

    pub fn units(self) -> u64 {
        self.0
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        Self::new(self.0 + other.0)
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    pub fn times(self, count: u64) -> Option<Self> {
        Self::new(self.0.checked_mul(count)?)
    }
}

/// A world's money.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Currency {
    /// From the greatest to the least, which is worth 1.
    pub coins: Vec<Coin>,
    /// Sums that have a name of their own: "sixpence".
    #[serde(default)]
    pub sayings: Vec<(Money, String)>,
    /// What each account is given, once.
    #[serde(default)]
    pub purse: Money,
    /// What each account is given from time to time.
    #[serde(default)]
    pub allowance: Option<Stipend>,
}

/// One denomination.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coin {
    /// "Shilling".
    pub name: String,
    /// Where the usual rules get it wrong.
    #[serde(default)]
    pub plural: Option<String>,
    /// In the smallest coin.
    pub worth: Money,
    /// Other words and signs that players may type for it: "s", "bob".
    #[serde(default)]
    pub aliases: Vec<String>,
}

/// Money that comes to those who play.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stipend {
    /// How much.
    pub sum: Money,
    /// The least seconds between one and the next.
    pub every: f32,
    /// It fills no purse beyond this.
    #[serde(default)]
    pub up_to: Option<Money>,
}

impl Coin {
    fn noun(&self) -> Noun {
        Noun::with(&self.name, None, self.plural.clone(), Vec::new())
    }

    /// Every word that stands for it, as typed words are compared.
    pub fn words(&self) -> Vec<String> {
        let noun = self.noun();
        let mut words = vec![fold(&self.name), fold(noun.many())];
        words.extend(self.name.split(' ').next_back().map(fold));
        words.extend(noun.many().split(' ').next_back().map(fold));
        words.extend(self.aliases.iter().map(|alias| fold(alias)));
        words
    }

    fn counted(&self, count: u64) -> String {
        let noun = self.noun();
        match count {
            1 => with_article(&self.name),
            _ => format!("{} {}", cardinal(count as usize), noun.many()),
        }
    }
}

impl Currency {
    /// "A shilling and sixpence".
    pub fn tell(&self, sum: Money) -> String {
        let mut parts = Vec::new();
        let mut left = sum.0;
        for coin in &self.coins {
            let saying = self.sayings.iter().find(|(sum, _)| sum.0 == left);
            if let Some((_, saying)) = saying {
                parts.push(saying.clone());
                break;
            } else if left >= coin.worth.0 {
                parts.push(coin.counted(left / coin.worth.0));
                left %= coin.worth.0;
            }
        }
        if parts.is_empty() {
            return "nothing".to_owned();
        }
        and_list(&parts)
    }

    /// "A shilling is twelve pence.", for each coin but the smallest.
    pub fn rates(&self) -> Vec<String> {
        let mut rates = Vec::new();
        for (number, coin) in self.coins.iter().enumerate() {
            let mut smaller = self.coins[number + 1..].iter();
            if let Some(unit) = smaller.find(|unit| coin.worth.0.is_multiple_of(unit.worth.0)) {
                let worth = unit.counted(coin.worth.0 / unit.worth.0);
                rates.push(capitalise(&format!("{} is {worth}.", coin.counted(1))));
            }
        }
        rates
    }

    /// Reads "two shillings and sixpence", "2s 6d", "$1.50", or a bare number of the smallest coin.
    pub fn read(&self, typed: &str) -> Option<Money> {
        let tokens = tokens(typed);
        let mut rest = &tokens[..];
        let mut sum = None;
        while !rest.is_empty() {
            let (part, after) = self.leading_part(rest)?;
            sum = Some(part.plus(sum.unwrap_or_default())?);
            rest = after;
        }
        sum
    }

    fn leading_part<'t>(&self, words: &'t [String]) -> Option<(Money, &'t [String])> {
        for (sum, saying) in &self.sayings {
            let saying = tokens(saying);
            if let Some(rest) = words.strip_prefix(&saying[..])
                && !saying.is_empty()
            {
                return Some((*sum, rest));
            }
        }
        if let Some((count, rest)) = leading_count(words) {
            return match self.leading_coin(rest) {
                Some((worth, rest)) => Some((count.of(worth)?, rest)),
                None if rest.is_empty() => Some((count.of(Money(1))?, rest)),
                None => None,
            };
        }
        let (worth, rest) = self.leading_coin(words)?;
        let is_a_sign = !words[0].starts_with(char::is_alphabetic);
        match leading_count(rest) {
            Some((count, rest)) if is_a_sign => Some((count.of(worth)?, rest)),
            _ => Some((worth, rest)),
        }
    }

    fn leading_coin<'t>(&self, words: &'t [String]) -> Option<(Money, &'t [String])> {
        let mut best: Option<(Money, &[String])> = None;
        for coin in &self.coins {
            for name in coin.words() {
                if let Some(rest) = words.strip_prefix(&tokens(&name)[..])
                    && rest.len() < best.map_or(words.len(), |(_, rest)| rest.len())
                {
                    best = Some((coin.worth, rest));
                }
            }
        }
        best
    }
}

/// A typed number, as a fraction whose bottom is a power of ten.
#[derive(Clone, Copy)]
struct CoinCount {
    top: u64,
    bottom: u64,
}

impl CoinCount {
    /// `None` unless it comes to a whole number of the smallest coin.
    fn of(self, worth: Money) -> Option<Money> {
        let product = self.top.checked_mul(worth.0)?;
        if !product.is_multiple_of(self.bottom) {
            return None;
        }
        Money::new(product / self.bottom)
    }
}

fn leading_count(words: &[String]) -> Option<(CoinCount, &[String])> {
    let first = words.first()?;
    if first.starts_with(|c: char| c.is_ascii_digit()) {
        let (whole, fraction) = first.split_once('.').unwrap_or((first, ""));
        let count = CoinCount {
            top: format!("{whole}{fraction}").parse().ok()?,
            bottom: 10_u64.checked_pow(fraction.len() as u32)?,
        };
        return Some((count, &words[1..]));
    }
    let mut thousands: u64 = 0;
    let mut group: u64 = 0;
    let mut length = 0;
    for word in words {
        match (word.as_str(), parse_cardinal(word)) {
            ("hundred", _) if group < 100 => group = group.max(1) * 100,
            ("thousand", _) if thousands == 0 => {
                thousands = group.max(1) * 1000;
                group = 0;
            }
            // "Twenty five" is one number, and "two six" is not.
            (_, Some(next @ 1..=9)) if group % 100 >= 20 && group.is_multiple_of(10) => {
                group += next as u64;
            }
            (_, Some(next @ 1..=99)) if group.is_multiple_of(100) => group += next as u64,
            _ => break,
        }
        length += 1;
    }
    let count = CoinCount {
        top: thousands + group,
        bottom: 1,
    };
    (length > 0).then(|| (count, &words[length..]))
}

/// Words, with digits parted from letters and signs, and without those that say nothing.
fn tokens(typed: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut was_digit = false;
    for c in fold(typed).trim_end_matches(['.', '!']).chars() {
        let is_digit = c.is_ascii_digit() || (was_digit && matches!(c, '.' | ','));
        if is_digit != was_digit {
            spaced.push(' ');
        }
        was_digit = is_digit;
        if c != ',' {
            spaced.push(c);
        }
    }
    let words = spaced.split_whitespace();
    let telling = words.filter(|word| !matches!(*word, "a" | "an" | "and"));
    telling.map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sterling() -> Currency {
        let coin = |name: &str, plural: Option<&str>, worth, alias: &str| Coin {
            name: name.into(),
            plural: plural.map(Into::into),
            worth: Money(worth),
            aliases: vec![alias.into()],
        };
        Currency {
            coins: vec![
                coin("pound", None, 240, "$"),
                coin("silver shilling", None, 12, "s"),
                coin("penny", Some("pence"), 1, "d"),
            ],
            sayings: vec![
                (Money(6), "sixpence".into()),
                (Money(30), "half a crown".into()),
            ],
            purse: Money::NONE,
            allowance: None,
        }
    }

    #[test]
    fn every_sum_reads_back() {
        let currency = sterling();
        assert_eq!(currency.tell(Money(18)), "a silver shilling and sixpence");
        for units in (1..1500).chain([240_000, Money::MOST.0]) {
            let told = currency.tell(Money(units));
            assert_eq!(currency.read(&told), Some(Money(units)), "{told}");
        }
    }

    #[test]
    fn sums_are_typed_in_many_ways() {
        let currency = sterling();
        for (typed, units) in [
            ("2s6d", 30),
            ("$1.50", 360),
            ("$2 3s", 516),
            ("1,000", 1000),
            ("two hundred and twenty five pence", 225),
            ("A Shilling.", 12),
        ] {
            assert_eq!(currency.read(typed), Some(Money(units)), "{typed}");
        }
        for typed in [
            "",
            "-5",
            "1.5",
            "two six",
            "3 mugs",
            "9999999999999",
            "99999999999 pounds",
        ] {
            assert_eq!(currency.read(typed), None, "{typed}");
        }
    }
}
