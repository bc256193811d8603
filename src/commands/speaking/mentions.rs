//! The names in an emote: `@bob`, `~bob` or `/bob`, and a lone `@` for its author.

use rustc_hash::FxHashMap;

use crate::english::fold;
use crate::grammar::Words;
use crate::perception::View;
use crate::resolve::{self, Fit, Refusal};
use crate::world::{Acquaintance, Id, MOST_WORDS_IN_A_NAME, is_in_a_mention};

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
            let meant = if is_a_name {
                self.meaning_of_longest(after, name)?
            } else {
                None
            };
            rest = following;
            if let Some(id) = meant {
                rest = &after[self.length_of_whole_name(id, after, name.len())..];
            }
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

    /// "@Mary Ann" is not Mary, who is here too.
    fn meaning_of_longest(&mut self, text: &str, first: &str) -> Result<Option<Id>, Refusal> {
        let world = self.view.world();
        let ends = longer_names(text, first.len());
        for &end in ends.iter().rev() {
            let name = &text[..end];
            if !ends_as_prose(name)
                && (world.cast().named(name).is_ok() || world.begins_nickname(self.view.me, first))
                && let Some(id) = self.meaning(name)?
            {
                return Ok(Some(id));
            }
        }
        if let Some(id) = self.meaning(first)? {
            return Ok(Some(id));
        }
        // "@mary ann", where there are two Marys.
        for &end in ends.iter().rev() {
            let name = &text[..end];
            if world.cast().called(name).is_some()
                && let Some(id) = self.meaning(name)?
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// How much of the text is the name of the player whom its first word has found.
    fn length_of_whole_name(&self, id: Id, text: &str, first: usize) -> usize {
        let view = self.view;
        let is_their_name = |end: &usize| {
            let name = &text[..*end];
            let mut nicknames = view
                .acquaintance(id)
                .into_iter()
                .flat_map(Acquaintance::nicknames);
            let is_in_small_letters = name.starts_with(char::is_lowercase);
            let is_own = if ends_as_prose(name) {
                is_in_small_letters && view.world().is_called_in_full(id, name)
            } else {
                view.world().is_called(id, name)
            };
            // A false name is read just as a true one is.
            let is_typed =
                |own: &str| own == name || (is_in_small_letters && fold(own) == fold(name));
            (is_own || nicknames.any(|own| is_typed(own.noun().text())))
                && (id == view.me || resolve::fit(view, id, &Words::new(name).list()).is_some())
        };
        longer_names(text, first)
            .into_iter()
            .rfind(is_their_name)
            .unwrap_or(first)
    }

    fn meaning(&mut self, name: &str) -> Result<Option<Id>, Refusal> {
        let view = self.view;
        self.count += 1;
        if self.count > MOST_MENTIONS {
            return Err(
                format!("An emote can have up to {MOST_MENTIONS} marked names in it.").into(),
            );
        } else if name.is_empty() || view.world().is_called_in_full(view.me, name) {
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
        let mut meant = find(&name);
        for joint in ['-', '_'] {
            if meant.is_none() && name.contains(joint) {
                meant = find(&name.replace(joint, " "));
            }
        }
        // To Mary Ann, "@ann" is Ann if she is here, and else herself, masked or not.
        let is_in_full = |id: Id| {
            view.world().is_player(id)
                && resolve::fit(view, id, &Words::new(&name).list()) == Some(Fit::Exactly)
        };
        if view.world().is_called(view.me, &name) && !meant.is_some_and(is_in_full) {
            meant = Some(view.me);
        }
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
    let word = text
        .split(|c| !is_in_a_mention(c))
        .next()
        .unwrap_or_default();
    let mut name = word
        .split("--")
        .next()
        .unwrap_or_default()
        .trim_end_matches(['-', '\'', '’']);
    // "O'Hare" is a name, and "Bob's" and "Bob'll" are more than one.
    if let Some((before, ending)) = name.rsplit_once(['\'', '’'])
        && (before.is_empty() || matches!(ending, "s" | "d" | "ll" | "ve"))
    {
        name = before;
    }
    name.len()
}

/// Whether the last of some words is in small letters, and so more likely prose than part of a name.
fn ends_as_prose(name: &str) -> bool {
    let last = name.rsplit(' ').next().unwrap_or_default();
    last.starts_with(char::is_lowercase)
}

/// Where a name of several words could end, after its first.
fn longer_names(text: &str, first: usize) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut end = first;
    for _ in 1..MOST_WORDS_IN_A_NAME {
        let next = text[end..].strip_prefix(' ').unwrap_or_default();
        let length = name_length(next);
        if first == 0 || length == 0 {
            break;
        }
        end += 1 + length;
        ends.push(end);
    }
    ends
}
