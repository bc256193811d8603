//! The form of a builder's command, as in `bet <stake:number> on <person>`.

use serde::Deserialize;

/// The most words and arguments in one form.
const LONGEST_FORM: usize = 16;

/// A new command, which a reaction answers.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandDef {
    /// What is typed.
    pub usage: Usage,
    /// What `help` says of it.
    pub help: String,
}

/// A verb and what must follow it. Wherever an argument could be of any length, a fixed word or the end comes next.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Usage {
    verb: String,
    terms: Vec<UsageTerm>,
}

/// One part of what follows the verb.
#[derive(Debug, Clone, PartialEq)]
pub enum UsageTerm {
    Fixed(String),
    /// With the name by which a script knows it.
    Argument(String, ArgumentKind),
}

/// What an argument may be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ArgumentKind {
    Word,
    Number,
    Thing,
    Person,
    Text,
}

impl ArgumentKind {
    fn named(name: &str) -> Result<Self, String> {
        Ok(match name {
            "word" => Self::Word,
            "number" => Self::Number,
            "thing" => Self::Thing,
            "person" => Self::Person,
            "text" => Self::Text,
            _ => {
                return Err(format!(
                    "an argument is a word, number, thing, person or text, and `{name}` is none of them"
                ));
            }
        })
    }

    pub fn is_one_word(self) -> bool {
        matches!(self, Self::Word | Self::Number)
    }
}

impl Usage {
    pub fn verb(&self) -> &str {
        &self.verb
    }

    pub fn terms(&self) -> &[UsageTerm] {
        &self.terms
    }

    /// As `help` shows it: `bet STAKE on PERSON`.
    pub fn shown(&self) -> String {
        let mut words = vec![self.verb.clone()];
        for term in &self.terms {
            words.push(match term {
                UsageTerm::Fixed(word) => word.clone(),
                UsageTerm::Argument(name, _) => name.to_uppercase(),
            });
        }
        words.join(" ")
    }

    fn add(&mut self, word: &str) -> Result<(), String> {
        let Some(inner) = word
            .strip_prefix('<')
            .and_then(|rest| rest.strip_suffix('>'))
        else {
            if word.contains(['<', '>']) {
                return Err("write an argument as `<name:kind>`, without spaces".to_owned());
            }
            self.terms.push(UsageTerm::Fixed(word.to_owned()));
            return Ok(());
        };
        let (name, kind) = inner.split_once(':').unwrap_or((inner, inner));
        let kind = ArgumentKind::named(kind)?;
        if let Some(UsageTerm::Argument(last, kind)) = self.terms.last()
            && !kind.is_one_word()
        {
            return Err(format!(
                "nothing shows where `{last}` ends and `{name}` begins, so put a word between them"
            ));
        }
        let is_taken =
            |term: &UsageTerm| matches!(term, UsageTerm::Argument(own, _) if own == name);
        if name.is_empty() || self.terms.iter().any(is_taken) {
            return Err("each argument needs a name of its own: `<name:kind>`".to_owned());
        }
        self.terms.push(UsageTerm::Argument(name.to_owned(), kind));
        Ok(())
    }
}

impl TryFrom<String> for Usage {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let written = written.to_lowercase();
        let mut words = written.split_whitespace();
        let verb = words.next().unwrap_or_default();
        if verb.is_empty() || !verb.chars().all(char::is_alphanumeric) {
            return Err("a command begins with its verb, in letters".to_owned());
        }
        if words.clone().count() > LONGEST_FORM {
            return Err(format!("at most {LONGEST_FORM} words may follow the verb"));
        }
        let mut usage = Self {
            verb: verb.to_owned(),
            terms: Vec::new(),
        };
        for word in words {
            usage.add(word)?;
        }
        Ok(usage)
    }
}
