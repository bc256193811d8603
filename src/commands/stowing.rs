//! Verbs that mean `put` when they have both a thing and a place: `hide rabbit in hat`, `brush dust under rug`.

use super::verb::Reading;
use crate::grammar::{Prep, prepositional_splits};
use crate::perception::View;
use crate::resolve::{self, Preference};
use crate::rules::things::is_loose_on;
use crate::world::{Action, Prox};

/// `None` unless the words name a thing that is not alive, and then a preposition.
pub(super) fn read_stowing(view: &View, verb: &str, words: &[&str]) -> Option<Reading> {
    let is_at_hand: Preference = &|world, id| is_loose_on(world, view.me, id);
    for (name, prep, place) in prepositional_splits(words) {
        // "Nudge the box with the fan" is the social itself, and so is "tip hat at Ann".
        if prep.family() == Prep::With || prep == Prep::At {
            continue;
        }
        let things = match resolve::several_here(view, name, is_at_hand) {
            Ok((things, _)) if !things.iter().any(|&id| view.world()[id].is_alive()) => things,
            Err(question) if question.is_question() => return Some(Err(question)),
            _ => continue,
        };
        let parent = resolve::anything(view, place, &|_, id| !things.contains(&id));
        return Some(parent.map(|parent| Action::Put {
            things,
            prox: Prox::new(prep, parent),
            verb: verb.to_owned(),
        }));
    }
    None
}
