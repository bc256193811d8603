//! A list of names after a verb that takes one.

use crate::grammar::{Words, items};
use crate::perception::View;
use crate::world::Action;
use crate::world::definition::Reach;

/// Each makes an event of its own, so a long list would be a way to flood a room.
const MOST_IN_TURN: usize = 4;

/// "Sadly to ann and bob" as "sadly to ann" and "sadly to bob". `None` if the words are not such a list.
pub(in crate::commands) fn one_by_one(view: &View, rest: &str) -> Option<Vec<String>> {
    if rest.contains(['"', '“']) {
        return None;
    }
    let words = Words::new(rest);
    let words = words.list_with_commas();
    let adverbs = &view.world().library().adverbs;
    let first_name = words
        .iter()
        .position(|word| !matches!(*word, "to" | "at") && !adverbs.contains_key(*word))?;
    let (lead, names) = words.split_at(first_name);
    let items = items(names);
    if !(2..=MOST_IN_TURN).contains(&items.len()) {
        return None;
    }
    let with_lead = |item| [lead, &names[item]].concat().join(" ");
    Some(items.into_iter().map(with_lead).collect())
}

/// Whether another action can follow this one straight away. One that asks someone, or takes a place, would be undone.
pub(in crate::commands) fn is_over_at_once(action: &Action) -> bool {
    match action {
        Action::SetLid { .. }
        | Action::SetLock { .. }
        | Action::Light { .. }
        | Action::Extinguish { .. } => true,
        Action::Gesture { gesture, .. } => {
            gesture.social.reach == Reach::Far && gesture.place.is_none() && gesture.part.is_none()
        }
        _ => false,
    }
}
