//! What is hidden, and from whom.

use crate::world::definition::Kind;
use crate::world::{Discovery, Id, Millis, Origin, World, millis};

impl World {
    /// Whether it is written as hidden, and is still where it was hidden.
    pub(crate) fn is_secret(&self, id: Id) -> bool {
        let entity = &self[id];
        entity.def.extra.hidden.is_some()
            && (entity.kind() == Kind::Detail || !entity.state().moved || self.is_home(id))
    }

    /// The secrets that something is, or lies beneath.
    pub(crate) fn secrets_over(&self, id: Id) -> impl Iterator<Item = Id> {
        let links = self.chain(id).map(|(link, _)| link);
        links.filter(|&link| self.is_secret(link))
    }

    pub(crate) fn has_secrets(&self, room: Id) -> bool {
        self[room]
            .room
            .as_ref()
            .is_some_and(|room| room.secrets > 0)
    }

    /// Whether `me` has yet to find it, or what it is at. A player who stays at a secret shows it for so long, so that
    /// nobody becomes invisible by standing there.
    pub(crate) fn is_hidden_from(&self, id: Id, me: Id) -> bool {
        self.has_secrets(self[id].node())
            && self.secrets_over(id).any(|secret| {
                !self.has_found(me, secret)
                    && !self
                        .subtree(secret)
                        .into_iter()
                        .any(|id| self.is_player(id))
            })
    }

    /// Whether an exit is no way for `me`, for want of finding it. What a builder sends that way knows it.
    pub(crate) fn bars_as_unknown(&self, exit: Id, me: Id) -> bool {
        self.is_player(me) && self.is_hidden_from(exit, me)
    }

    pub(crate) fn is_found_by_all(&self, secret: Id) -> bool {
        self[secret].state().found_until > Some(self.now)
    }

    pub(crate) fn has_found(&self, me: Id, secret: Id) -> bool {
        let entity = &self[secret];
        let holds = |found: &Discovery| {
            found.secret == entity.key
                && found.hidings == entity.state().hidings
                && found.until > self.now
        };
        self.is_found_by_all(secret)
            || self[me]
                .person()
                .is_some_and(|person| person.body.discoveries.iter().any(holds))
    }

    /// The nearest place to `id` at which someone can stand without giving a secret away.
    pub(crate) fn clear_of_secrets(&self, id: Id) -> Id {
        let outermost = self.secrets_over(id).last();
        outermost
            .and_then(|secret| self[secret].parent())
            .unwrap_or(id)
    }

    /// Has a player find something, or with no player, everyone. An exit is found from both sides.
    pub(crate) fn discover(&mut self, secret: Id, finder: Option<Id>) {
        for side in [Some(secret), self.far_end(secret)].into_iter().flatten() {
            let Some(hiding) = &self[side].def.extra.hidden else {
                continue;
            };
            let until = hiding.seconds.map_or(Millis::MAX, |seconds| {
                self.now.saturating_add(millis(seconds))
            });
            match finder {
                Some(finder) if !hiding.for_all => self.note_discovery(finder, side, until),
                _ => self.state_mut(side).found_until = Some(until),
            }
        }
    }

    fn note_discovery(&mut self, finder: Id, secret: Id, until: Millis) {
        let discovery = Discovery {
            secret: self[secret].key.clone(),
            hidings: self[secret].state().hidings,
            until,
        };
        let mut kept = self.body(finder).discoveries.clone();
        kept.retain(|old| old.secret != discovery.secret && old.until > self.now);
        // Copies come and go without end, so those that have been taken are forgotten.
        if matches!(self[secret].state().origin, Origin::CopyOf(_)) {
            kept.retain(|old| {
                let is_at_large = self.find(&old.secret).is_some_and(|id| self.is_secret(id));
                is_at_large || self.authored(&old.secret).is_some()
            });
        }
        kept.push(discovery);
        self.senses_mut(finder).discoveries = kept;
    }

    /// Hides something again from all who have found it.
    pub(crate) fn conceal(&mut self, secret: Id) {
        for side in [Some(secret), self.far_end(secret)].into_iter().flatten() {
            if self[side].def.extra.hidden.is_some() {
                let state = self.state_mut(side);
                state.found_until = None;
                state.hidings = state.hidings.wrapping_add(1);
            }
        }
    }
}
