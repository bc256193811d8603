//! What must hold after every command, in a form that the simulation can check.

use std::fmt::Debug;

use super::definition::{Key, Kind};
use super::{Id, World};
use crate::grammar::Prep;

/// A way to tell where something is, by a preposition and its parent's key.
type LinkReading = fn(&World, Id) -> Option<(Prep, Key)>;

#[cfg(test)]
impl World {
    /// Gives something a parent that does not exist, so that saving it or telling of it panics.
    pub(crate) fn corrupt(&mut self, id: Id) {
        // The link is half made by the time that the parent is missed.
        let link = || self.attach(id, super::Prox::near(Id::default()));
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(link)).is_err());
    }
}

impl World {
    /// The first invariant that does not hold.
    pub fn fault(&self) -> Option<String> {
        self.everything().find_map(|id| {
            self.fault_of(id)
                .map(|fault| format!("{}: {fault}", self[id].key))
        })
    }

    fn fault_of(&self, id: Id) -> Option<&'static str> {
        let entity = &self[id];
        let times_in = |list: &[Id]| list.iter().filter(|&&listed| listed == id).count();
        if entity
            .children()
            .iter()
            .any(|&child| !self.exists(child) || self[child].parent() != Some(id))
        {
            return Some("it lists a child that is elsewhere");
        }
        let Some(prox) = entity.prox() else {
            return (!entity.kind().is_node()).then_some("it is nowhere");
        };
        if self.chain(id).nth(self.entities.len()).is_some() {
            return Some("it is in a circle");
        }
        let parent = &self[prox.parent];
        let room = self.room(entity.node());
        let present = entity.is_present()
            && self
                .carrier(id)
                .is_none_or(|carrier| self[carrier].is_present());
        let outfit: Vec<_> = self.outfit(id).map(|(_, placement)| placement).collect();
        let faults = [
            (
                self.all_children(prox.parent)
                    .filter(|&child| child == id)
                    .count()
                    != 1
                    || times_in(parent.children()) != usize::from(entity.is_present()),
                "it is not in exactly one place",
            ),
            (
                self.ancestors(id).last() != Some(entity.node()),
                "it has the wrong room",
            ),
            (
                parent.kind().is_node() && !entity.kind().is_detail(),
                "it hangs directly from a room",
            ),
            (
                times_in(&room.people) != usize::from(entity.is_alive() && present),
                "its room counts its people wrongly",
            ),
            (
                times_in(&room.notable) != usize::from(entity.is_notable() && present),
                "its room has lost sight of it",
            ),
            (
                !parent.is_present() && !self.goes_along(id),
                "it hangs from someone who is absent",
            ),
            (
                entity.is_alive() && self.carrier(prox.parent).is_some(),
                "it hangs from something carried",
            ),
            (
                prox.prep == Prep::WornBy && self.placement(id).is_none(),
                "it is worn nowhere",
            ),
            (
                self.children_by(id, Prep::HeldBy).count() > self.hands(id),
                "it holds more than it has hands for",
            ),
            (
                outfit
                    .iter()
                    .enumerate()
                    .any(|(at, one)| outfit[..at].iter().any(|other| one.clashes_with(other))),
                "two of its garments share a position, layer and rank",
            ),
        ];
        faults
            .into_iter()
            .find(|(holds, _)| *holds)
            .map(|(_, fault)| fault)
    }

    /// Something whose lasting state is not the same in both, for comparing a restored world with a live one.
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        self.first_difference_by(other, Self::shown_link)
    }

    /// The same, for a live world that has been played since its files were read. What has lost its place is lodged
    /// afresh at each start, by how things then stand, so it goes by the place that its record keeps.
    pub fn first_difference_after_play(&self, other: &Self) -> Option<String> {
        self.first_difference_by(other, |world, id| {
            world.link_while_lodged(id).or_else(|| world.shown_link(id))
        })
    }

    fn shown_link(&self, id: Id) -> Option<(Prep, Key)> {
        let prox = self[id].prox()?;
        Some((prox.prep, self[prox.parent].key.clone()))
    }

    fn first_difference_by(&self, other: &Self, link: LinkReading) -> Option<String> {
        let differing = self
            .everything()
            .find_map(|id| self.difference(id, other, link));
        let missing = || {
            other
                .everything()
                .filter(|&id| self.find(&other[id].key).is_none())
                .find_map(|id| other.difference(id, self, link))
        };
        differing.or_else(missing).or_else(|| {
            if self.scenes != other.scenes {
                return Some("scenes".to_owned());
            }
            (self.community != other.community).then(|| "channels and reminders".to_owned())
        })
    }

    fn difference(&self, id: Id, other: &Self, link: LinkReading) -> Option<String> {
        fn lasting(world: &World, id: Id, link: LinkReading) -> impl PartialEq + Debug {
            let entity = &world[id];
            let mut timers: Vec<_> = world
                .timers_of(id)
                .iter()
                .filter(|(timer, _)| timer.is_saved())
                .collect();
            timers.sort();
            let person = entity
                .person()
                .map(|person| (&person.body, person.profile(), &person.guise));
            (
                world.true_name(id),
                link(world, id),
                entity.state(),
                person,
                timers,
            )
        }
        let own = lasting(self, id, link);
        let twin = other
            .find(&self[id].key)
            .map(|twin| lasting(other, twin, link));
        // An empty cell is the same whether it is in memory or not.
        let is_cell = matches!(self[id].kind(), Kind::Room | Kind::Middle | Kind::Edge)
            && self.cell_of(self[id].node()).is_some();
        let is_same = twin.as_ref().map_or(is_cell, |twin| *twin == own);
        (!is_same).then(|| format!("{}: {own:?} against {twin:?}", self[id].key))
    }
}
