//! What an observer's acquaintance makes of someone whom they see.

use std::rc::Rc;
use std::sync::Arc;

use super::cache::PerceptionCache;
use super::lookalikes::{Lookalike, Lookalikes};
use super::sight::Recognition;
use crate::english::Noun;
use crate::world::{Acquaintance, FaceKnowers, Id, Semblance, World};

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
        match Namer::new(world, cache, id, recognition).naming(observer) {
            Self::Stranger(_) if world.has_knowingly_blocked(observer, id) => Self::BlockedStranger,
            naming => naming,
        }
    }
}

/// Names one person for any number of observers who see them alike. What is the same for all is looked up once.
pub(super) struct Namer<'w> {
    world: &'w World,
    id: Id,
    recognition: Recognition,
    /// `None` unless it is a bare face in a world of strangers.
    face: Option<BareFace<'w>>,
}

/// What naming one face takes.
struct BareFace<'w> {
    /// Those who have a name for it.
    knowers: Option<&'w FaceKnowers>,
    /// Those of the room that it is in.
    lookalikes: Rc<Lookalikes>,
    /// `None` if nobody there looks like it.
    likeness: Option<Lookalike<'w>>,
}

impl<'w> Namer<'w> {
    pub fn new(
        world: &'w World,
        cache: &PerceptionCache,
        id: Id,
        recognition: Recognition,
    ) -> Self {
        let is_face =
            recognition == Recognition::Named && recognition.turns_on_acquaintance(world, id);
        let face = is_face.then(|| {
            let lookalikes = cache.of(world, world[id].node()).lookalikes(world);
            BareFace {
                knowers: world.knowers_of(id),
                likeness: lookalikes.likeness_of(world, id),
                lookalikes,
            }
        });
        Self {
            world,
            id,
            recognition,
            face,
        }
    }

    /// For someone else, leaving aside whom they have blocked.
    pub fn naming(&self, observer: Id) -> Naming {
        let world = self.world;
        if let Some(BareFace {
            knowers,
            lookalikes,
            likeness,
        }) = &self.face
        {
            match knowers.and_then(|knowers| knowers.get(&observer)) {
                None => {
                    let rank = |one| lookalikes.rank(world, observer, one);
                    return Naming::Stranger(likeness.as_ref().and_then(rank));
                }
                Some(false) => return Naming::Usual,
                Some(true) => {}
            }
        }
        let known = self.recognition.acquaintance(world, observer, self.id);
        match known.and_then(Acquaintance::nickname) {
            Some(nickname) => Naming::Nickname(nickname.noun().clone()),
            None => Naming::Usual,
        }
    }
}
