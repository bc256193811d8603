//! The names in an emote: `@bob`, `~bob` or `/bob`, and a lone `@` for its author.

use rustc_hash::FxHashMap;

use crate::grammar::Words;
use crate::perception::View;
use crate::resolve::{self, Refusal};
use crate::world::Id;

const MARKS: [char; 3] = ['@', '~', '/'];
/// Each different name costs a search of the room.
const MOST_NAMES: usize = 32;
/// Each mention can be far longer when it is read than when it was typed.
const MOST_MENTIONS: usize = 200;

/// A run of typed text.
pub(super) enum Fragment {
    Text(String),
    Mention(Id),
    /// Where the "she says" after the quotation of this number takes a "something", if its words are lost.
    Object(usize),
}

/// Finds what the names in one emote mean.
pub(super) struct Mentions<'v, 'w> {
    view: &'v View<'w>,
    found: FxHashMap<String, Option<Id>>,
    count: usize,
    /// The words after an `@` that name nothing here.
    pub(super) unknown: Vec<String>,
}

impl<'v, 'w> Mentions<'v, 'w> {
    pub(super) fn new(view: &'v View<'w>) -> Self {
        Self {
            view,
            found: FxHashMap::default(),
            count: 0,
            unknown: Vec::new(),
        }
    }

    /// Splits text at its names. A `~` or a `/` that names nothing is only punctuation.
    pub(super) fn split(&mut self, text: &str) -> Result<Vec<Fragment>, Refusal> {
        let mut fragments = Vec::new();
        let mut plain = String::new();
        let mut rest = text;
        while let Some(at) = rest.find(MARKS) {
            let (mark, after) = rest[at..].split_at(1);
            plain.push_str(&rest[..at]);
            let read = &text[..text.len() - after.len() - 1];
            let stands_alone = !read.ends_with(|c: char| c.is_alphanumeric() || MARKS.contains(&c));
            let (name, following) = after.split_at(name_length(after));
            // "/so/" and "~sigh~" are emphasis.
            let is_a_name =
                stands_alone && !following.starts_with(MARKS) && (mark == "@" || !name.is_empty());
            let meant = if is_a_name { self.meaning(name)? } else { None };
            rest = following;
            match meant {
                Some(id) => fragments.extend([
                    Fragment::Text(std::mem::take(&mut plain)),
                    Fragment::Mention(id),
                ]),
                None if is_a_name && (mark == "@" || self.is_a_character(name)) => {
                    self.give_up_on(name);
                    plain.push_str(name);
                }
                None => plain.extend([mark, name]),
            }
        }
        plain.push_str(rest);
        fragments.push(Fragment::Text(plain));
        fragments.retain(|fragment| !matches!(fragment, Fragment::Text(text) if text.is_empty()));
        Ok(fragments)
    }

    fn meaning(&mut self, name: &str) -> Result<Option<Id>, Refusal> {
        let view = self.view;
        self.count += 1;
        if self.count > MOST_MENTIONS {
            return Err(
                format!("An emote can have up to {MOST_MENTIONS} marked names in it.").into(),
            );
        } else if name.is_empty() || view.world().is_called(view.me, name) {
            return Ok(Some(view.me));
        }
        let name = name.to_lowercase();
        if let Some(&meant) = self.found.get(&name) {
            return Ok(meant);
        } else if self.found.len() == MOST_NAMES {
            return Err(format!(
                "An emote can name up to {MOST_NAMES} different people and things."
            )
            .into());
        }
        let find = |name: &str| resolve::wearer_or_thing(view, &Words::new(name).list()).ok();
        let meant = find(&name).or_else(|| find(&name.replace('-', " ")));
        self.found.insert(name, meant);
        Ok(meant)
    }

    fn is_a_character(&self, name: &str) -> bool {
        self.view.world().is_name_to(self.view.me, name)
    }

    /// Notes a name that was not found.
    fn give_up_on(&mut self, name: &str) {
        if !self
            .unknown
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
        {
            self.unknown.push(name.to_owned());
        }
    }
}

/// The length of the name that some text begins with.
fn name_length(text: &str) -> usize {
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let word = text.split(|c| !is_in_a_name(c)).next().unwrap_or_default();
    let before_dash = word.split("--").next().unwrap_or_default();
    before_dash.trim_end_matches('-').len()
}
