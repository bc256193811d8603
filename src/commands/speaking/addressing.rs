//! Whom speech is addressed to.

use crate::context::Context;
use crate::grammar::{Words, before_quote, first_word, is_filler};
use crate::perception::View;
use crate::reactions::is_addressable;
use crate::resolve::{self, ANY, Refusal};
use crate::world::{Id, Voice};

/// The most words in the name of someone spoken to.
const LONGEST_NAME: usize = 8;

/// What the start of some speech says of its listener.
pub(super) enum Address<'t> {
    To {
        listener: Id,
        words: &'t str,
    },
    Ambiguous(Refusal),
    /// It seems to begin with a name, but not of anyone here.
    Unknown,
    Everyone,
}

pub(super) fn read_address<'t>(
    context: &Context,
    me: Id,
    voice: Voice,
    text: &'t str,
) -> Address<'t> {
    let (first, after) = first_word(text);
    if first.eq_ignore_ascii_case("to") && !after.is_empty() {
        let view = context.view(me);
        return match leading_name(&view, after, &listeners(&view)) {
            Address::Unknown if voice != Voice::Whisper => {
                leading_name(&view, after, &resolve::people_beyond(&view))
            }
            address => address,
        };
    }
    match text.split_once('=') {
        Some((name, words)) if voice == Voice::Whisper => {
            name_before_equals(&context.view(me), name, words)
        }
        _ => Address::Everyone,
    }
}

/// The others in the room, and the things there that listen.
fn listeners(view: &View) -> Vec<Id> {
    let world = view.world();
    let room = world.room(view.room);
    let things = room
        .notable
        .iter()
        .filter(|&&id| !world[id].is_alive() && is_addressable(world, id));
    room.people
        .iter()
        .chain(things)
        .copied()
        .filter(|&id| id != view.me)
        .collect()
}

/// `whisper NAME=TEXT`. Several words that name nobody are only speech with an equals sign in it.
fn name_before_equals<'t>(view: &View, name: &str, words: &'t str) -> Address<'t> {
    let length = name.split_whitespace().count();
    if !(1..=LONGEST_NAME).contains(&length) || name.contains(['"', '“']) {
        return Address::Everyone;
    }
    match resolve::person(view, &Words::new(name).list()) {
        Ok(listener) if listener != view.me => Address::To {
            listener,
            words: words.trim(),
        },
        _ if length > 1 => Address::Everyone,
        _ => Address::Unknown,
    }
}

/// The longest name wins, so that all of "the figure in a fox mask" is the name.
fn leading_name<'t>(view: &View, text: &'t str, listeners: &[Id]) -> Address<'t> {
    let lead = before_quote(text).map_or(text, |(lead, _)| lead);
    let ends: Vec<usize> = lead
        .match_indices([' ', '='])
        .map(|(at, _)| at)
        .chain([lead.len()])
        .take(LONGEST_NAME)
        .collect();
    let mut address = Address::Unknown;
    for &end in ends.iter().rev() {
        let typed = text[..end].trim_end_matches([',', ':']);
        let words = Words::new(typed);
        let words = words.list();
        let last = typed.rsplit(' ').next().unwrap_or_default().to_lowercase();
        // In "say to ann 2 of those", the number is the start of what is said.
        if is_filler(&last) || (words.len() > 1 && last.parse::<usize>().is_ok()) {
            continue;
        }
        match resolve::one(view, &words, listeners, ANY) {
            Ok(listener) if is_only_a_name(view, listener, &words) => {
                return Address::To {
                    listener,
                    words: text[end..].trim_start_matches([' ', '=']),
                };
            }
            Err(question) if question.is_question() => address = Address::Ambiguous(question),
            _ => {}
        }
    }
    address
}

/// A place after a name is the start of what is said: "say to ann at dawn we ride".
fn is_only_a_name(view: &View, listener: Id, words: &[&str]) -> bool {
    words.len() == 1
        || resolve::fit(view, listener, words).is_some()
        || resolve::fit(view, listener, &words[1..]).is_some()
}
