//! What typed words name among things that are written on: "letter", "page 3 of the diary", "note 2".

use crate::context::Context;
use crate::english::parse_cardinal;
use crate::grammar::{Words, before_quote, unquote};
use crate::perception::View;
use crate::resolve::{self, Refusal};
use crate::rules::writing::legible_notes;
use crate::world::definition::WritingForm;
use crate::world::{Id, World};

/// The most words in a name that nothing sets off from the text after it.
const LONGEST_BARE_NAME: usize = 6;

/// A thing, and a page of it if one was named.
pub(super) struct NamedPage {
    /// What it is.
    pub thing: Id,
    /// Counting from one.
    pub page: Option<u16>,
}

fn number(word: &str) -> Option<u16> {
    let word = word.trim_start_matches('#');
    word.parse()
        .ok()
        .or_else(|| parse_cardinal(word)?.try_into().ok())
}

/// Of several, one that holds writing, and of those one that is in hand.
fn written_thing(view: &View, name: &[&str]) -> Result<Id, Refusal> {
    let is_writable = |world: &World, id: Id| world.writable(id).is_some();
    let is_own =
        |world: &World, id: Id| is_writable(world, id) && world.carrier(id) == Some(view.me);
    match resolve::anything(view, name, &is_own) {
        Ok(id) if is_own(view.world(), id) => Ok(id),
        _ => resolve::anything(view, name, &is_writable),
    }
}

/// The one that was last spoken of, or else one that is carried, or else the first in the room.
pub(super) fn at_hand(view: &View, form: WritingForm) -> Option<Id> {
    let world = view.world();
    let last = resolve::anything(view, &["it"], resolve::ANY).ok();
    let mut candidates = last
        .into_iter()
        .chain(last.and_then(|note| world.board_of(note)))
        .chain(world.load(view.me))
        .chain(world.subtree(view.room));
    candidates.find(|&id| world.writing_form(id) == Some(form) && view.can_name(id))
}

/// It may read the archive, for the notes on a board.
pub(super) fn named_page(context: &Context, me: Id, typed: &str) -> Result<NamedPage, Refusal> {
    let view = context.view(me);
    let words = Words::new(typed);
    let words = words.list();
    let words = match &words[..] {
        ["on" | "in" | "from" | "up" | "out" | "down", rest @ ..] => rest,
        words => words,
    };
    let whole = written_thing(&view, words).map(|thing| NamedPage { thing, page: None });
    let (part, digits, name) = match words {
        [part @ ("page" | "note" | "notice"), digits, rest @ ..] => match rest {
            ["out", "of", name @ ..] | ["of" | "in" | "on" | "from", name @ ..] | name => {
                (*part, digits, name)
            }
        },
        [name @ .., part @ ("page" | "note" | "notice"), digits] => (*part, digits, name),
        [name @ .., digits] if !name.is_empty() && whole.is_err() => ("", digits, name),
        _ => return whole,
    };
    let Some(number) = number(digits) else {
        return whole;
    };
    let found = match (name, part) {
        ([], "page") => at_hand(&view, WritingForm::Book),
        ([], _) => at_hand(&view, WritingForm::Board),
        _ => Some(written_thing(&view, name)?),
    };
    let Some(thing) = found else { return whole };
    if context.world.writing_form(thing) != Some(WritingForm::Board) {
        let page = Some(number);
        return Ok(NamedPage { thing, page });
    }
    let notes = legible_notes(context, me, thing)?;
    match usize::from(number)
        .checked_sub(1)
        .and_then(|at| notes.get(at))
    {
        Some(note) => Ok(NamedPage {
            thing: note.id,
            page: None,
        }),
        None => context.refuse(me, thing, "There is no note of that number on {it}."),
    }
}

/// Each way in which a line may part into a name and some text, the likeliest first.
pub(super) fn names_and_texts(typed: &str) -> Vec<(&str, &str)> {
    let mut splits = Vec::new();
    if let Some(at) = typed.find([':', '=']) {
        splits.push((&typed[..at], &typed[at + 1..]));
    }
    if let Some((name, quoted)) = before_quote(typed) {
        // In `"Keep out" on the door`, the text comes first.
        match quoted.rfind(['"', '”']) {
            Some(end) if name.is_empty() && end > 0 => {
                let (text, name) = quoted.split_at(quoted.ceil_char_boundary(end + 1));
                splits.push((name, text));
            }
            _ => splits.push((name, quoted)),
        }
    }
    let spaces: Vec<usize> = typed.match_indices(' ').map(|(at, _)| at).collect();
    let is_set_off = !splits.is_empty();
    for &at in spaces.iter().take(LONGEST_BARE_NAME).rev() {
        if !is_set_off || !typed[..at].contains([':', '=', '"', '“']) {
            splits.push(typed.split_at(at));
        }
    }
    for joint in [" on ", " in "] {
        if let Some((text, name)) = typed.rsplit_once(joint) {
            splits.push((name, text));
        }
    }
    let tidied = splits
        .into_iter()
        .map(|(name, text)| (name.trim(), unquote(text.trim())));
    tidied
        .filter(|(name, text)| !name.is_empty() && !text.is_empty())
        .collect()
}

/// "THING as TEXT", "THING: TEXT" or "THING=TEXT", whichever comes first.
pub(super) fn thing_as(typed: &str) -> Option<(&str, &str)> {
    let splits = [" as ", ":", "="]
        .into_iter()
        .filter_map(|joint| typed.split_once(joint));
    let (name, text) = splits.min_by_key(|(name, _)| name.len())?;
    Some((name.trim(), unquote(text.trim())))
}
