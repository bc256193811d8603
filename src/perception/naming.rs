//! What an observer's acquaintance makes of someone whom they see.

use std::sync::Arc;

use super::cache::PerceptionCache;
use super::sight::Recognition;
use crate::english::Noun;
use crate::world::{Acquaintance, Id, Semblance, World};

/// Where the words for someone come from. Observers for whom it is equal read the same.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Naming {
    /// Their own name, or the look of their mask or disguise.
    Usual,
    /// A name that the observer has heard or made up.
    Nickname(Arc<Noun>),
    /// Their appearance, with their rank if several look alike.
    Stranger(Option<usize>),
    /// The same, without the words that they chose, which a block keeps from the observer.
    BlockedStranger,
}

impl Recognition {
    /// What a name for someone who is seen so would be attached to. Only players are given names.
    pub fn semblance(self, world: &World, id: Id) -> Option<Semblance> {
        if !world.is_player(id) {
            return None;
        }
        let look = || Some(self.appearance(world, id)?.text().to_owned());
        match self {
            Self::Me | Self::Unseen => None,
            Self::Named => Some(world.face_of(id)),
            Self::Figure => Some(Semblance::Mask(look()?)),
            Self::Disguised => Some(Semblance::Disguise(world[id].key.clone(), look()?)),
        }
    }

    /// Whether two who see someone so may have different words for them.
    pub(super) fn turns_on_acquaintance(self, world: &World, id: Id) -> bool {
        match self {
            Self::Me | Self::Unseen => false,
            Self::Named => world.has_strangers() && world.is_player(id),
            Self::Figure | Self::Disguised => world.is_player(id),
        }
    }

    pub(super) fn acquaintance(self, world: &World, observer: Id, id: Id) -> Option<&Acquaintance> {
        if !self.turns_on_acquaintance(world, id) || !world.has_acquaintances(observer) {
            return None;
        }
        world.acquaintance(observer, &self.semblance(world, id)?)
    }
}

impl Naming {
    pub fn of(
        world: &World,
        cache: &PerceptionCache,
        observer: Id,
        id: Id,
        recognition: Recognition,
    ) -> Self {
        if observer == id || !recognition.turns_on_acquaintance(world, id) {
            return Self::Usual;
        }
        match recognition.acquaintance(world, observer, id) {
            Some(known) if known.nickname().is_some() || known.has_true_name() => {
                let nickname = known.nickname().map(|nickname| nickname.noun().clone());
                nickname.map_or(Self::Usual, Self::Nickname)
            }
            _ if recognition != Recognition::Named => Self::Usual,
            _ if world.has_knowingly_blocked(observer, id) => Self::BlockedStranger,
            _ => {
                let scene = cache.of(world, world[id].node());
                Self::Stranger(scene.lookalikes(world).rank(world, observer, id))
            }
        }
    }
}
