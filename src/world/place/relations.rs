//! Questions about the prox tree.

use crate::grammar::{Class, Prep};
use crate::world::definition::Kind;
use crate::world::{Id, Prox, World};

impl World {
    pub(crate) fn is_carried_by_player(&self, id: Id) -> bool {
        self.carrier(id)
            .is_some_and(|carrier| self.is_player(carrier))
    }

    /// False for a player who has logged out, and for all that they carry.
    pub(crate) fn is_in_play(&self, id: Id) -> bool {
        self[self.carrier(id).unwrap_or(id)].is_present()
    }

    /// Each link from `id` up to its room, as the child and its prox.
    pub fn chain(&self, id: Id) -> impl Iterator<Item = (Id, Prox)> {
        let mut child = id;
        std::iter::from_fn(move || {
            let prox = self[child].prox()?;
            Some((std::mem::replace(&mut child, prox.parent), prox))
        })
    }

    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        self.chain(id).map(|(_, prox)| prox.parent)
    }

    pub(crate) fn is_under(&self, id: Id, ancestor: Id) -> bool {
        self.ancestors(id).any(|above| above == ancestor)
    }

    /// Whether it is under `owner` with no other person in between. What Ann wears is under Bob while she stands near him,
    /// and is still not his.
    pub(crate) fn belongs_with(&self, id: Id, owner: Id) -> bool {
        let mut above = self.ancestors(id);
        above.find(|&above| above == owner || self[above].is_alive()) == Some(owner)
    }

    /// Its children, with the players who logged out there.
    pub(crate) fn all_children(&self, id: Id) -> impl Iterator<Item = Id> {
        self[id]
            .children()
            .iter()
            .copied()
            .chain(self.entities.absent_children(id))
    }

    /// All that is beneath `id`, parents first, with absent players and their things.
    pub(crate) fn all_beneath(&self, id: Id) -> Vec<Id> {
        let mut found: Vec<Id> = self.all_children(id).collect();
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            found.extend(self.all_children(parent));
            next += 1;
        }
        found
    }

    /// `id` and all that is present beneath it, parents first.
    pub fn subtree(&self, id: Id) -> Vec<Id> {
        self.descend(id, |_| true)
    }

    /// `id` and all that goes along when it moves.
    pub fn load(&self, id: Id) -> Vec<Id> {
        self.descend(id, |child| self.goes_along(child))
    }

    /// `id` and those beneath it that are reached through children that `enters` accepts.
    pub(crate) fn descend(&self, id: Id, enters: impl Fn(Id) -> bool) -> Vec<Id> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            found.extend(
                self[parent]
                    .children()
                    .iter()
                    .copied()
                    .filter(|&child| enters(child)),
            );
            next += 1;
        }
        found
    }

    /// The word for a prox. The middle and the edge say in their own names what some prepositions would say again.
    pub(crate) fn prep_text(&self, prox: Prox) -> &'static str {
        match (self[prox.parent].kind(), prox.prep) {
            (Kind::Middle, Prep::NearMiddleOf) => "near",
            (Kind::Middle, prep) if prep.family() == Prep::InTheCenterOf => "in",
            (Kind::Edge, Prep::AtTheEdgeOf) => "at",
            (_, prep) => prep.text(),
        }
    }

    /// Whether a thing in that prox moves with its parent.
    pub(crate) fn carries(&self, prox: Prox) -> bool {
        let parent = &self[prox.parent].def;
        !parent.kind.is_detail()
            && !parent.kind.is_node()
            && (prox.prep.class() == Class::Container
                || (prox.prep.family() == Prep::On && parent.surface))
    }

    pub(crate) fn goes_along(&self, id: Id) -> bool {
        let entity = &self[id];
        entity.kind() == Kind::Thing && entity.prox().is_some_and(|prox| self.carries(prox))
    }

    /// The person who holds or wears a thing, or whatever it is in.
    pub fn carrier(&self, id: Id) -> Option<Id> {
        let mut part = id;
        while self.goes_along(part) {
            part = self[part].parent()?;
            if self[part].is_alive() {
                return Some(part);
            }
        }
        None
    }

    /// The person in whose intimate space a thing in that prox is: carried by them, on them, or dropped by them.
    pub(crate) fn keeper_at(&self, prox: Prox) -> Option<Id> {
        let links = std::iter::once(prox).chain(self.chain(prox.parent).map(|(_, prox)| prox));
        let mut intimate = links.take_while(|prox| prox.prep.is_intimate());
        intimate
            .find(|prox| self[prox.parent].is_alive())
            .map(|prox| prox.parent)
    }

    pub fn keeper(&self, id: Id) -> Option<Id> {
        self[id]
            .prox()
            .filter(|_| !self[id].is_alive())
            .and_then(|prox| self.keeper_at(prox))
    }

    /// The prox that joins two people, whichever of them is the child.
    pub(crate) fn link_between(&self, a: Id, b: Id) -> Option<(Id, Prox)> {
        let up = |child: Id, parent: Id| {
            Some((
                child,
                self[child].prox().filter(|prox| prox.parent == parent)?,
            ))
        };
        up(a, b).or_else(|| up(b, a))
    }

    pub(crate) fn are_close(&self, a: Id, b: Id) -> bool {
        self.link_between(a, b)
            .is_some_and(|(_, prox)| prox.prep.is_intimate())
    }

    /// The people who are linked to this one.
    pub fn companions(&self, id: Id) -> impl Iterator<Item = Id> {
        let entity = &self[id];
        let linked = entity
            .parent()
            .into_iter()
            .chain(entity.children().iter().copied());
        linked.filter(|&other| self[other].is_alive() && self[other].is_present())
    }

    /// Where someone is, apart from whom they are with: the first prox above them whose parent is not alive,
    /// and whose it is.
    pub(crate) fn footing(&self, id: Id) -> (Id, Prox) {
        let grounded = |(_, prox): &(Id, Prox)| {
            !self[prox.parent].is_alive() && self.keeper(prox.parent).is_none()
        };
        self.chain(id)
            .find(grounded)
            .expect("every chain ends in a room")
    }

    /// The first ancestor that is not alive, passing over a seat at a thing, and a thing that
    /// rests on or in another or is carried. A top-level detail has none.
    pub(crate) fn anchor(&self, id: Id) -> Option<Id> {
        let passed_over = |above: Id| {
            let entity = &self[above];
            let Some(prox) = entity.prox().filter(|_| entity.kind() == Kind::Thing) else {
                return entity.is_alive();
            };
            match self[prox.parent].kind() {
                Kind::Thing => {
                    entity.def.seats > 0 || prox.prep.family() == Prep::On || self.carries(prox)
                }
                _ => self.carries(prox),
            }
        };
        self.ancestors(id)
            .find(|&above| !passed_over(above))
            .filter(|&anchor| !self[anchor].kind().is_node())
    }

    /// The top-level detail that `id` is, or is under.
    pub(crate) fn top(&self, id: Id) -> Id {
        self.chain(id).last().map_or(id, |(top, _)| top)
    }

    /// The nearest detail that `id` is, or is under.
    pub(crate) fn detail_of(&self, id: Id) -> Option<Id> {
        std::iter::once(id)
            .chain(self.ancestors(id))
            .find(|&above| self[above].kind().is_detail())
    }

    /// The closed container that shuts `id` away, if there is one.
    pub fn enclosure(&self, id: Id) -> Option<Id> {
        self.chain(id)
            .map(|(_, prox)| prox)
            .find(|prox| self.shuts_in(*prox))
            .map(|prox| prox.parent)
    }

    pub(crate) fn shuts_in(&self, prox: Prox) -> bool {
        prox.prep.family() == Prep::In
            && self[prox.parent].def.container.is_some()
            && self[prox.parent].is_closed()
    }

    /// The people who are on or in a seat.
    pub(crate) fn sitters(&self, seat: Id) -> impl Iterator<Item = Id> {
        self[seat].children().iter().copied().filter(|&child| {
            let child = &self[child];
            child.is_alive() && child.is_present() && child.is_on_or_in()
        })
    }
}
