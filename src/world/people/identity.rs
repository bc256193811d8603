//! Who someone is: signing in, names out of character, and keeping track of those who may change their looks.

use crate::world::{Actor, Glimpse, Id, Player, World};

/// How many things "it", "him", "her" and "them" can reach back to.
const MOST_MENTIONED: usize = 6;

impl World {
    /// The character of someone who has proved that this is their name.
    pub(crate) fn sign_in(&self, name: &str) -> Option<Actor> {
        self.player(name).map(Actor::new)
    }

    /// A creature or a thing, for a builder's reaction to act as. Nothing acts as a player.
    pub(crate) fn puppet(&self, id: Id) -> Option<Actor> {
        (!self.is_player(id)).then(|| Actor::new(id))
    }

    pub(crate) fn player_named(&self, name: &str) -> Option<Player> {
        self.player(name).map(Player::new)
    }

    pub fn name_of(&self, player: impl Into<Player>) -> &str {
        self.true_name(player.into().id())
    }

    /// Whether a typed word is a player's name.
    pub(crate) fn is_called(&self, player: Id, word: &str) -> bool {
        word.eq_ignore_ascii_case(self.true_name(player))
    }

    pub(crate) fn glimpse(&self, id: Id) -> Glimpse {
        Glimpse {
            id,
            guise_version: self.guise_version(id),
        }
    }

    /// What was glimpsed, unless it has gone, or it or its carrier has since masked or unmasked.
    pub(crate) fn still(&self, glimpse: Glimpse) -> Option<Id> {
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
