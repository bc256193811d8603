//! What a room's company needs to know of each member. In a crowd, it is asked again only of those who have changed.

use super::noise::Noisy;
use crate::world::{Id, Prox, World};

/// Someone or something that perceives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Perceiver {
    /// Who or what it is.
    pub(super) id: Id,
    /// Where it is.
    pub(super) prox: Option<Prox>,
    /// It has a vantage of its own, which others in that prox do not share.
    pub(super) is_apart: bool,
    /// It is a player who perceives just as any other would in their place.
    pub(super) is_plain: bool,
    /// It is in some guise.
    pub(super) is_figure: bool,
}

impl Perceiver {
    /// `noises` are those of its room.
    pub(super) fn of(world: &World, id: Id, noises: &[Noisy]) -> Self {
        let entity = &world[id];
        // A detail is its own top, and whoever holds a noisy thing is adjacent to it.
        let is_by_noise = |noisy: &Noisy| noisy.spot.parent == Some(id) || noisy.id == id;
        Self {
            id,
            prox: entity.prox(),
            is_apart: !entity.is_alive() || noises.iter().any(is_by_noise),
            is_plain: world.perceives_plainly(id),
            is_figure: entity
                .person()
                .is_some_and(|person| person.guise().is_some()),
        }
    }
}

/// The people of one room, as they were at one version of it.
#[derive(Default)]
pub(super) struct Perceivers {
    people: Vec<Perceiver>,
    version: u64,
}

impl Perceivers {
    /// As they are now, in order of arrival.
    pub(super) fn update(&mut self, world: &World, room: Id, noises: &[Noisy]) -> &[Perceiver] {
        let room = world.room(room);
        let afresh = |id: Id| Perceiver::of(world, id, noises);
        match room.changed_since(self.version) {
            Some(changed) => self.people.retain(|one| !changed.contains(&one.id)),
            None => self.people.clear(),
        }
        self.version = room.version;
        // Those who are left are in the room's order still.
        for (at, &id) in room.people.iter().enumerate() {
            if self.people.get(at).is_none_or(|one| one.id != id) {
                self.people.insert(at, afresh(id));
            }
        }
        debug_assert!(
            (room.people.iter().map(|&id| afresh(id))).eq(self.people.iter().copied()),
            "someone has changed, and their room was not told"
        );
        &self.people
    }
}
