//! Sets of pronouns, standard and of a player's own.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LONGEST_PRONOUN: usize = 16;

/// Neopronouns in common use, each with its forms.
const NEOPRONOUNS: [&[&str]; 11] = [
    &["ze", "zir", "zirs", "zirself", "zem", "zemself"],
    &["zie", "zim", "zis", "zieself", "hir", "hirs", "hirself"],
    &[
        "xe", "xem", "xyr", "xyrs", "xir", "xirs", "xemself", "xyrself", "xirself",
    ],
    &["ey", "em", "eir", "eirs", "emself", "eirself"],
    &["fae", "faer", "faers", "faerself", "faeself"],
    &[
        "ve", "ver", "vem", "vis", "vers", "vir", "virs", "verself", "virself",
    ],
    &["per", "pers", "perself"],
    &["ne", "nem", "nir", "nirs", "nemself", "nirself"],
    &["sie", "sier", "siers", "sierself"],
    &["ae", "aer", "aers", "aerself"],
    &["thon", "thons", "thonself"],
];

/// Whether a word in lower case is a form of he, she, they, it or a neopronoun in common use.
/// Only these may begin a sentence, where a capital would make any other look like a name.
pub fn is_well_known_pronoun(word: &str) -> bool {
    let mut standard = Pronouns::NAMED
        .into_iter()
        .chain([Pronouns::YOU, Pronouns::SEVERAL]);
    standard.any(|set| set.forms.iter().any(|form| form == word))
        || NEOPRONOUNS.iter().any(|forms| forms.contains(&word))
}

/// One of the five forms of a pronoun, named for that form of "they".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    They,
    Them,
    Their,
    Theirs,
    Themself,
}

impl Case {
    pub fn parse(model: &str) -> Option<Self> {
        match model {
            "they" => Some(Self::They),
            "them" => Some(Self::Them),
            "their" => Some(Self::Their),
            "theirs" => Some(Self::Theirs),
            "themself" => Some(Self::Themself),
            _ => None,
        }
    }
}

/// One set of pronouns. It is written as "she", or in full as "ze/zir/zir/zirs/zirself",
/// with "/plural" at the end if it takes verbs as "they" does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pronouns {
    /// In the order they, them, their, theirs, themself.
    forms: [Cow<'static, str>; 5],
    /// Whether it takes verbs as "they" does.
    pub plural: bool,
}

impl Pronouns {
    pub const HE: &Self = &Self::fixed(["he", "him", "his", "his", "himself"], false);
    pub const SHE: &Self = &Self::fixed(["she", "her", "her", "hers", "herself"], false);
    pub const THEY: &Self = &Self::fixed(["they", "them", "their", "theirs", "themself"], true);
    pub const IT: &Self = &Self::fixed(["it", "it", "its", "its", "itself"], false);
    pub const YOU: &Self = &Self::fixed(["you", "you", "your", "yours", "yourself"], true);
    pub const SEVERAL: &Self =
        &Self::fixed(["they", "them", "their", "theirs", "themselves"], true);
    const NAMED: [&Self; 4] = [Self::HE, Self::SHE, Self::THEY, Self::IT];

    const fn fixed([a, b, c, d, e]: [&'static str; 5], plural: bool) -> Self {
        use Cow::Borrowed;
        Self {
            forms: [
                Borrowed(a),
                Borrowed(b),
                Borrowed(c),
                Borrowed(d),
                Borrowed(e),
            ],
            plural,
        }
    }

    pub fn they(&self) -> &str {
        &self.forms[0]
    }

    pub fn them(&self) -> &str {
        &self.forms[1]
    }

    pub fn their(&self) -> &str {
        &self.forms[2]
    }

    pub fn themself(&self) -> &str {
        &self.forms[4]
    }

    pub fn form(&self, case: Case) -> &str {
        &self.forms[case as usize]
    }

    /// Whether its owner typed the words, and did not just pick he, she, they or it.
    pub fn is_custom(&self) -> bool {
        !Self::NAMED.contains(&self)
    }
}

impl Default for Pronouns {
    fn default() -> Self {
        Self::THEY.clone()
    }
}

impl FromStr for Pronouns {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let mut words: Vec<&str> = text
            .split(['/', ',', ' '])
            .filter(|word| !word.is_empty())
            .collect();
        let named = Self::NAMED.into_iter().find(|set| {
            words.first() == Some(&set.they())
                && words
                    .iter()
                    .all(|word| set.forms.iter().any(|form| form == word))
        });
        if let Some(set) = named {
            return Ok(set.clone());
        }
        let plural = words.pop_if(|word| *word == "plural").is_some();
        let is_word = |word: &&str| {
            word.chars().count() <= LONGEST_PRONOUN && word.chars().all(char::is_alphabetic)
        };
        match <[&str; 5]>::try_from(words) {
            Ok(forms)
                if forms.iter().all(is_word)
                    && !forms.iter().any(|form| Self::YOU.forms.iter().any(|you| you == form)) =>
            {
                Ok(Self { forms: forms.map(|form| form.to_owned().into()), plural })
            }
            _ => {
                Err("Pronouns are he, she, they or it, or five words of your own, such as ze/zir/zir/zirs/zirself."
                    .into())
            }
        }
    }
}

impl fmt::Display for Pronouns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_custom() {
            let second = if self == Self::IT {
                self.their()
            } else {
                self.them()
            };
            return write!(f, "{}/{second}", self.they());
        }
        write!(
            f,
            "{}{}",
            self.forms.join("/"),
            if self.plural { "/plural" } else { "" }
        )
    }
}

impl TryFrom<String> for Pronouns {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Pronouns> for String {
    fn from(pronouns: Pronouns) -> String {
        pronouns.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_reads_back_as_written() {
        for text in [
            "he/him",
            "she/her",
            "they/them",
            "it/its",
            "ze/zir/zir/zirs/zirself",
            "ey/em/eir/eirs/emself/plural",
        ] {
            assert_eq!(text.parse::<Pronouns>().unwrap().to_string(), text);
        }
        assert_eq!(&"She".parse::<Pronouns>().unwrap(), Pronouns::SHE);
        assert!("ze/zir".parse::<Pronouns>().is_err());
        assert!("you/you/your/yours/yourself".parse::<Pronouns>().is_err());
    }
}
