//! What one condition tells of another. Conditions nest no deeper than the brackets of a world file may.

use crate::english::contains_phrase;
use crate::world::definition::Condition::{self, *};
use crate::world::definition::Value;

/// Whether it gives the same answer when it is asked twice.
fn is_steady(condition: &Condition) -> bool {
    match condition {
        Chance(_) | Roll(..) | Run(_) => false,
        Not(inner) | Of(_, inner) => is_steady(inner),
        _ => true,
    }
}

pub(super) fn always_holds(condition: &Condition) -> bool {
    match condition {
        Chance(share) => *share >= 1.0,
        Not(inner) => never_holds(inner),
        _ => false,
    }
}

pub(super) fn never_holds(condition: &Condition) -> bool {
    match condition {
        Chance(share) => *share <= 0.0,
        Not(inner) => always_holds(inner),
        Of(_, inner) => never_holds(inner),
        _ => false,
    }
}

/// Whether a name with all of the first words has all of the second.
pub(super) fn has_all_words(words: &str, fewer: &str) -> bool {
    let mut fewer = fewer.split_whitespace();
    fewer.all(|word| words.split_whitespace().any(|own| own == word))
}

/// Whether the second holds whenever the first does.
pub(super) fn implies(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (AtLeast(key, number) | Is(key, Value::Number(number)), AtLeast(same, least)) => {
            key == same && number >= least
        }
        (Stat(id, number), Stat(same, least)) => id == same && number >= least,
        (Knows(id, skill), Knows(same, least)) => id == same && skill >= least,
        (Affords(sum), Affords(least)) => sum >= least,
        (Role(role), Role(least)) => role >= least,
        (Has(words), Has(fewer)) => has_all_words(words, fewer),
        (Typed(phrase), Typed(part)) => contains_phrase(phrase, part),
        (Of(id, one), Of(same, other)) => id == same && implies(one, other),
        (Not(one), Not(other)) => implies(other, one),
        (_, Not(other)) => clashes(one, other),
        _ => one == other && is_steady(one),
    }
}

/// Whether the two never hold together.
pub(super) fn clashes(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (Not(denied), held) | (held, Not(denied)) => implies(held, denied),
        (Is(key, value), Is(same, another)) => {
            key == same && value != another && !(value.is_blank() && another.is_blank())
        }
        (Is(key, Value::Number(number)), AtLeast(same, least))
        | (AtLeast(same, least), Is(key, Value::Number(number))) => key == same && number < least,
        (Open, Locked) | (Locked, Open) => true,
        (Stance(stance), Stance(another)) => stance != another,
        (Date(day), Date(another)) => day != another,
        (Context(effect, state), Context(same, another)) => effect == same && state != another,
        (Of(id, one), Of(same, other)) => id == same && clashes(one, other),
        _ => false,
    }
}

/// Whether one of the two always holds.
pub(super) fn leave_no_gap(one: &Condition, other: &Condition) -> bool {
    match (one, other) {
        (Not(denied), held) | (held, Not(denied)) => implies(denied, held),
        (Is(key, Value::Flag(flag)), Is(same, Value::Flag(another))) => {
            key == same && flag != another
        }
        _ => false,
    }
}
