//! Finds the slips in the verbs that reactions name.

use rustc_hash::FxHashSet;

use crate::english::is_slip_for;
use crate::world::definition::{Library, Reaction, Trigger};

/// The game's verbs that builders make rules about, and its commands that lie one slip from any verb.
#[rustfmt::skip]
const USUAL: &[&str] = &[
    "get", "take", "pick", "drop", "put", "place", "throw", "give", "offer", "trade", "swap", "open", "close", "shut",
    "lock", "unlock", "knock", "search", "light", "extinguish", "douse", "wear", "don", "remove", "dress", "undress",
    "go", "walk", "enter", "board", "exit", "leave", "drive", "steer", "travel", "follow", "approach", "join", "hide",
    "sit", "stand", "kneel", "lie", "lay", "lean", "pose", "talk", "say", "whisper", "shout", "yell", "scream", "sing",
    "ask", "emote", "look", "examine", "read", "watch", "listen", "smell", "taste", "touch", "feel", "inventory",
    "roll", "contest", "pickpocket", "teach", "write", "seal", "post", "buy", "sell", "pay", "eat", "drink", "rent",
    "exits", "boards", "chat", "pin", "sign", "sip", "state", "unblock",
];

/// Whether every player has this verb already, so that no builder's `Command` can. A test keeps the list true.
pub(super) fn is_the_games_own(verb: &str) -> bool {
    let mut verbs = include_str!("game_verbs.txt").split_whitespace();
    verbs.any(|own| own == verb)
}

/// The verbs of one world: the usual ones, its socials and its builders' own.
pub(super) struct DeedVerbs<'w>(FxHashSet<&'w str>);

impl<'w> DeedVerbs<'w> {
    pub fn gather(library: &'w Library, reactions: impl Iterator<Item = &'w Reaction>) -> Self {
        let mut verbs: FxHashSet<&str> = USUAL.iter().copied().collect();
        verbs.extend(library.socials.keys().map(String::as_str));
        for reaction in reactions {
            match &reaction.on {
                Trigger::Verb(verb) => _ = verbs.insert(verb),
                Trigger::Command(command) => _ = verbs.insert(command.usage.verb()),
                _ => {}
            }
        }
        Self(verbs)
    }

    /// The verb that a word is a slip for, unless it is one itself.
    pub fn meant_by(&self, word: &str) -> Option<&'w str> {
        if self.0.contains(word) {
            return None;
        }
        let near = self.0.iter().filter(|verb| is_slip_for(word, verb));
        near.copied()
            .min_by_key(|verb| (!USUAL.contains(verb), *verb))
    }
}
