//! The parts that storytellers' commands share: directions before a colon, a place, and a length of time.

use crate::context::Context;
use crate::english::parse_cardinal;
use crate::grammar::Words;
use crate::resolve::{self, ANY, Refusal};
use crate::world::{Id, Millis};

const MINUTE_MS: Millis = 60_000;
pub(super) const HOUR_MS: Millis = 60 * MINUTE_MS;
pub(super) const DAY_MS: Millis = 24 * HOUR_MS;

/// The directions before the first colon or equals sign, and the text after it.
pub(super) fn split_directions(typed: &str) -> Option<(&str, &str)> {
    let (directions, text) = typed.split_once([':', '='])?;
    Some((directions.trim(), text.trim()))
}

/// The text before a bar, and any after it.
pub(super) fn split_at_bar(text: &str) -> (&str, &str) {
    let (first, second) = text.split_once('|').unwrap_or((text, ""));
    (first.trim(), second.trim())
}

/// A place, a thing or a creature in the teller's view. It is never a player, nor anything of theirs.
pub(super) fn place_named(context: &Context, me: Id, name: &str) -> Result<Id, Refusal> {
    let world = &context.world;
    let id = resolve::anything(&context.view(me), &Words::new(name).list(), ANY)?;
    if world.is_player(world.keeper(id).unwrap_or(id)) {
        return Err("A player, and all that they have, are their own to tell of. Name a place, a thing or a creature.".into());
    }
    Ok(id)
}

/// Takes "for ten minutes", "for an hour" or "for 2h" out of some directions.
pub(super) fn take_length(words: &mut Vec<&str>) -> Result<Option<Millis>, Refusal> {
    let Some(at) = words
        .iter()
        .rposition(|word| word.eq_ignore_ascii_case("for"))
    else {
        return Ok(None);
    };
    let phrase = words.split_off(at)[1..].join(" ").to_lowercase();
    let length = length_of(&phrase).filter(|length| *length > 0);
    length.map(Some).ok_or_else(|| {
        "For how long? End with 'for 20 minutes', 'for an hour' or 'for 2 days'.".into()
    })
}

fn length_of(phrase: &str) -> Option<Millis> {
    if phrase == "half an hour" {
        return Some(HOUR_MS / 2);
    }
    let digits = phrase.len()
        - phrase
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .len();
    let (number, unit) = phrase.split_once(' ').unwrap_or(phrase.split_at(digits));
    let count = match number {
        "a" | "an" => 1,
        _ => number.parse().ok().or_else(|| parse_cardinal(number))?,
    };
    let unit = match unit {
        "s" | "second" | "seconds" => 1000,
        "" | "m" | "min" | "mins" | "minute" | "minutes" => MINUTE_MS,
        "h" | "hour" | "hours" => HOUR_MS,
        "d" | "day" | "days" => DAY_MS,
        _ => return None,
    };
    Some((count as Millis).saturating_mul(unit))
}
