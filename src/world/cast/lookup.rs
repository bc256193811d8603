//! Finding a character, wherever they are, by any words of their name.

use std::sync::Arc;

use super::list::{Cast, Character};
use super::name::{CharacterName, MOST_WORDS_IN_A_NAME, bare};
use crate::english::or_list;
use crate::grammar::quoted_name;
use crate::world::Millis;

/// How long a name that its player gave up is kept from others, so that nobody steps into it.
const NAME_HELD_MS: Millis = 30 * 24 * 60 * 60 * 1000;
const MOST_CANDIDATES_SHOWN: usize = 5;

/// Why typed words name no one character.
#[derive(Debug, Clone, PartialEq)]
pub enum NameMiss {
    Nobody,
    /// With the names that they could mean, in order.
    Several(Vec<String>),
}

impl NameMiss {
    fn among(candidates: &[&Arc<Character>]) -> Self {
        let names = candidates.iter().map(|one| one.name.text().to_owned());
        let mut names: Vec<String> = names.collect();
        names.sort_unstable();
        names.dedup();
        Self::Several(names)
    }

    /// Asks which was meant, or says `nobody`.
    pub fn sentence(&self, nobody: impl Into<String>) -> String {
        let Self::Several(names) = self else {
            return nobody.into();
        };
        let mut shown: Vec<&str> = names.iter().map(String::as_str).collect();
        if shown.len() > MOST_CANDIDATES_SHOWN {
            shown.truncate(MOST_CANDIDATES_SHOWN);
            shown.push("another");
        }
        let choices = or_list(&shown);
        format!("That could be {choices}. Give the whole name, in double quotes.")
    }
}

/// What follows a name, less the equals sign that those from a MUSH put there.
fn after_equals(rest: &str) -> &str {
    let rest = rest.trim_start();
    rest.strip_prefix('=').unwrap_or(rest).trim_start()
}

impl Cast {
    /// The character with just this name, in any letter case and with or without its accents.
    pub fn called(&self, name: &str) -> Option<&Arc<Character>> {
        let name = bare(name);
        let words: Vec<&str> = name.split_whitespace().collect();
        self.bearers(&words)
            .into_iter()
            .find(|one| one.name.is(&words))
    }

    /// The character whom the operator has named in full. One may have gone since an order was given.
    pub fn ordered(&self, name: &str) -> Result<&Arc<Character>, String> {
        self.called(name).ok_or_else(|| {
            format!("there is no character called {name}; `earshot account list` shows them")
        })
    }

    /// The character with this name, or else the only one who has these words in theirs.
    pub fn named(&self, typed: &str) -> Result<&Arc<Character>, NameMiss> {
        let name = match quoted_name(typed) {
            Some((name, "")) => bare(name),
            _ => bare(typed),
        };
        self.by_words(&name.split_whitespace().collect::<Vec<_>>())
    }

    /// Whether a word is in anyone's name.
    pub fn has_word(&self, word: &str) -> bool {
        self.by_word.contains_key(&*bare(word))
    }

    /// Everyone whose name has these folded words, and perhaps some others.
    pub(in crate::world) fn with_any_of(&self, words: &[&str]) -> Vec<&Arc<Character>> {
        let mut found = Vec::new();
        for word in words {
            found.extend(
                self.by_word
                    .get(&*word.replace('\'', ""))
                    .into_iter()
                    .flatten(),
            );
        }
        found
    }

    /// The character whom some text begins by naming, and the rest of the text.
    pub fn leading<'t>(&self, text: &'t str) -> Result<(&Arc<Character>, &'t str), NameMiss> {
        let text = text.trim();
        if let Some((name, rest)) = quoted_name(text) {
            return Ok((self.named(name)?, after_equals(rest)));
        }
        let mut longest = Err(NameMiss::Nobody);
        let mut whole_names = Vec::new();
        let ends = text
            .match_indices([' ', '='])
            .map(|(at, _)| at)
            .chain([text.len()]);
        for end in ends.take(MOST_WORDS_IN_A_NAME) {
            let name = bare(text[..end].trim_end_matches([',', ':']));
            let words: Vec<&str> = name.split_whitespace().collect();
            let last = words.last().copied().unwrap_or_default();
            match self.by_words(&words) {
                Ok(found) if found.name.can_end_with(last) => {
                    if found.name.is(&words) {
                        whole_names.push(found);
                    }
                    longest = Ok((found, after_equals(&text[end..])));
                }
                Err(several @ NameMiss::Several(_)) if longest.is_err() => longest = Err(several),
                _ => {}
            }
            if text[..end].ends_with([',', ':']) || text[end..].starts_with('=') {
                break;
            }
        }
        let (found, rest) = longest?;
        // Or someone called Bob Are would get all that begins "bob are you".
        if whole_names.iter().any(|other| other.key != found.key) {
            whole_names.push(found);
            return Err(NameMiss::among(&whole_names));
        }
        Ok((found, rest))
    }

    fn by_words(&self, words: &[&str]) -> Result<&Arc<Character>, NameMiss> {
        let bearers = self.bearers(words);
        match (bearers.iter().find(|one| one.name.is(words)), &bearers[..]) {
            (Some(one), _) | (None, [one]) => Ok(one),
            (None, []) => Err(NameMiss::Nobody),
            (None, _) => Err(NameMiss::among(&bearers)),
        }
    }

    fn bearers(&self, words: &[&str]) -> Vec<&Arc<Character>> {
        let mut bearers: Vec<&Arc<Character>> = Vec::new();
        if words.len() > MOST_WORDS_IN_A_NAME {
            return bearers;
        }
        for word in words {
            let listed = self.by_word.get(*word).into_iter().flatten();
            bearers.extend(listed.filter(|one| one.name.has(words)));
        }
        bearers.sort_unstable_by_key(|one| Arc::as_ptr(one));
        bearers.dedup_by_key(|one| Arc::as_ptr(one));
        bearers
    }

    /// Refuses a name that could be taken for another character's. `owner` is the key of one who is being renamed.
    /// The operator gives no time, and is not kept from a name that has lately been given up.
    pub fn check_free(
        &self,
        name: &CharacterName,
        owner: Option<&str>,
        now: Option<Millis>,
    ) -> Result<(), String> {
        let wanted = name.text();
        let is_anothers = |other: &&Arc<Character>| Some(&*other.key) != owner;
        if let Some(holder) = self.called(wanted).filter(is_anothers) {
            return Err(format!("The name {} is taken.", holder.name.text()));
        }
        for other in self.all().filter(is_anothers) {
            let theirs = other.name.text();
            if other.name.looks_like(name) || other.name.is_typed_as(name) {
                return Err(format!(
                    "{wanted} looks too much like {theirs}, who is here already."
                ));
            } else if other.name.begins_with(name) {
                return Err(format!(
                    "{wanted} is what people call {theirs}, who is here already. Add a second name."
                ));
            } else if let (Some(now), Some(at)) = (now, other.renamed_at)
                && now < at + NAME_HELD_MS
                && other
                    .former_names
                    .last()
                    .is_some_and(|last| last.looks_like(name))
            {
                return Err(format!(
                    "Someone was called {wanted} until lately, so it is not free yet."
                ));
            }
        }
        Ok(())
    }
}
