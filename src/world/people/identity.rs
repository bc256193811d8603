//! Who someone is: signing in, names out of character, and keeping track of those who may change their looks.

use rustc_hash::FxHashSet;

use crate::english::fold;
use crate::world::{Actor, Character, CharacterName, Glimpse, Id, Player, World};

/// How many things "it", "him", "her" and "them" can reach back to.
const MOST_MENTIONED: usize = 6;

impl World {
    /// The character with that key, for someone who has proved that it is theirs.
    pub(crate) fn sign_in(&self, key: &str) -> Option<Actor> {
        self.find(key)
            .filter(|&id| self.is_player(id))
            .map(Actor::new)
    }

    /// A creature or a thing, for a builder's reaction to act as. Nothing acts as a player.
    pub(crate) fn puppet(&self, id: Id) -> Option<Actor> {
        (!self.is_player(id)).then(|| Actor::new(id))
    }

    /// The body of the character with just this name.
    pub fn player(&self, name: &str) -> Option<Id> {
        self.find(&self.cast.called(name)?.key)
    }

    /// For a character who was found by a typed name or by their account, and never by sight. `None` for one who is
    /// away, whom the context can fetch.
    pub(crate) fn player_of(&self, character: &Character) -> Option<Player> {
        self.find(&character.key).map(Player::new)
    }

    pub fn character(&self, player: impl Into<Player>) -> &Character {
        self.character_of(player.into().id())
            .expect("every player is in the cast")
    }

    pub fn name_of(&self, player: impl Into<Player>) -> &str {
        self.true_name(player.into().id())
    }

    /// Whether typed text is a player's name, or some words of it.
    pub(crate) fn is_called(&self, player: Id, typed: &str) -> bool {
        let typed = fold(typed);
        let words: Vec<&str> = typed.split_whitespace().collect();
        self.name_matcher(player)
            .is_some_and(|name| name.has(&words))
    }

    /// Whether typed words are the whole of a player's name.
    pub(crate) fn is_called_in_full(&self, player: Id, typed: &str) -> bool {
        let typed = fold(typed);
        let words: Vec<&str> = typed.split_whitespace().collect();
        self.name_matcher(player)
            .is_some_and(|name| name.is(&words))
    }

    /// What typed words are matched against, for someone who is recognised. `None` for all but a player.
    pub(crate) fn name_matcher(&self, player: Id) -> Option<&CharacterName> {
        Some(&self.character_of(player)?.name)
    }

    /// The players whose names these folded words might be. It is only to narrow a search, and tells nobody anything.
    pub(crate) fn might_be_called(&self, words: &[&str]) -> FxHashSet<Id> {
        let characters = self.cast.with_any_of(words).into_iter();
        characters.filter_map(|one| self.find(&one.key)).collect()
    }

    pub(crate) fn glimpse(&self, id: Id) -> Glimpse {
        Glimpse {
            id,
            guise_version: self.guise_version(id),
        }
    }

    /// What was glimpsed, unless it has gone, or it or its carrier has since masked or unmasked.
    pub fn still(&self, glimpse: Glimpse) -> Option<Id> {
        (self.exists(glimpse.id) && self.glimpse(glimpse.id) == glimpse).then_some(glimpse.id)
    }

    /// Has "it", "him", "her" or "them" mean this.
    pub(crate) fn note_mention(&mut self, me: Id, id: Id) {
        if id == me {
            return;
        }
        let glimpse = self.glimpse(id);
        let mentioned = &mut self.person_mut(me).mentioned;
        mentioned.retain(|earlier| earlier.id != id);
        if mentioned.len() == MOST_MENTIONED {
            mentioned.remove(0);
        }
        mentioned.push(glimpse);
    }

    /// Whether `me` saw who `other` was while at their side, and has had hold of them unchanged since.
    pub(crate) fn remembers_companion(&self, me: Id, other: Id) -> bool {
        self.link_between(me, other).is_some()
            && self
                .person(me)
                .companions_seen
                .contains(&self.glimpse(other))
    }

    pub(crate) fn remember_companion(&mut self, me: Id, other: Id) {
        let mut seen = std::mem::take(&mut self.person_mut(me).companions_seen);
        seen.retain(|earlier| {
            earlier.id != other
                && self.exists(earlier.id)
                && self.link_between(me, earlier.id).is_some()
        });
        seen.push(self.glimpse(other));
        self.person_mut(me).companions_seen = seen;
    }

    /// Someone has newly come to another's side, so neither knows the other from any earlier time there.
    pub(crate) fn forget_companion_above(&mut self, child: Id) {
        if let Some(parent) = self[child].parent()
            && self[parent].is_alive()
        {
            self.person_mut(child)
                .companions_seen
                .retain(|seen| seen.id != parent);
            self.person_mut(parent)
                .companions_seen
                .retain(|seen| seen.id != child);
        }
    }
}
