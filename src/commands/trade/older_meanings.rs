//! Worlds had their own words for trade before the game did, and those keep their meaning.

use super::meals::MEALS;
use super::money::MONEY;
use super::renting::RENTING;
use super::shopping::SHOPPING;
use crate::commands::builders_verbs::is_taken;
use crate::commands::verb::Verb;
use crate::context::Context;
use crate::world::Id;

/// Whether a word is left to the world's own social, or to its reactions where the game has no use for it.
pub(in crate::commands) fn gives_way(context: &Context, me: Id, word: &str, verb: &Verb) -> bool {
    let is_among = |verbs: &[Verb]| verbs.iter().any(|own| own.names[0] == verb.names[0]);
    let is_of_money = is_among(MONEY) || is_among(SHOPPING) || is_among(RENTING);
    if !is_of_money && !is_among(MEALS) {
        return false;
    }
    let world = &context.world;
    let is_idle = is_of_money && world.currency().is_none();
    world.library().socials.contains_key(word) || (is_idle && is_taken(context, me, word))
}
