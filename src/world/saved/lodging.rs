//! Puts what has been cut loose at its place, or as near to it as is left.

use super::format::Place;
use super::installation::{Installation, LossKind};
use super::records::Displacement;
use crate::grammar::Prep;
use crate::world::definition::{Key, Kind};
use crate::world::{Id, Prox, World};

/// What the search for a parent came to.
enum Parent {
    /// Its own.
    Exact(Id),
    /// The nearest thing above its own that will do.
    Substitute(Id),
    /// Not even its room is left.
    Nothing,
    /// That one, which is loose too, has to be placed first.
    After(Id),
}

impl World {
    pub(super) fn place_all(&mut self, work: &mut Installation) {
        self.put_back_all(work);
        // Each of these waits for the one after it. Being nowhere meanwhile, none can be made a parent in a circle.
        let mut waiting: Vec<(Id, Place)> = Vec::new();
        while let Some((id, place)) = waiting.pop().or_else(|| work.unplaced.pop_first()) {
            match self.find_parent(id, &place, work) {
                Parent::After(loose) => {
                    waiting.push((id, place));
                    waiting.extend(work.unplaced.remove_entry(&loose));
                }
                Parent::Exact(parent) if self.can_take(parent, id, place.prep) => {
                    self.put_back(id, Prox::new(place.prep, parent), &place, work);
                }
                Parent::Substitute(parent) if self[id].kind().is_detail() => {
                    self.attach(id, Prox::new(place.prep, parent));
                }
                Parent::Exact(parent) => self.lodge(id, place, parent, true, work),
                Parent::Substitute(parent) => self.lodge(id, place, parent, false, work),
                // Whoever is inside an enterable thing needs it to be somewhere.
                Parent::Nothing if self.is_player(id) || !self.can_destroy(id) => {
                    self.lodge(id, place, self.start_room(), false, work);
                }
                Parent::Nothing => self.set_aside(id, place, work),
            }
        }
    }

    /// Places all whose own place is still there. They go first, so that what is lodged cannot take a hand or a
    /// pocket that is theirs.
    pub(super) fn put_back_all(&mut self, work: &mut Installation) {
        let loose: Vec<Id> = work.unplaced.keys().copied().collect();
        for first in loose {
            let mut waiting = Vec::from_iter(work.unplaced.remove_entry(&first));
            while let Some((id, place)) = waiting.pop() {
                match self.find_parent(id, &place, work) {
                    Parent::After(loose) => {
                        waiting.push((id, place));
                        waiting.extend(work.unplaced.remove_entry(&loose));
                    }
                    Parent::Exact(parent) if self.can_take(parent, id, place.prep) => {
                        self.put_back(id, Prox::new(place.prep, parent), &place, work);
                    }
                    _ => {
                        work.unplaced.insert(id, place);
                        work.unplaced.extend(waiting.drain(..));
                    }
                }
            }
        }
    }

    fn find_parent(&mut self, id: Id, place: &Place, work: &Installation) -> Parent {
        let mut above = place.above.clone();
        let mut next = 0;
        let mut detours = 0;
        while let Some(key) = above.get(next) {
            let is_own = next == 0 && detours == 0;
            next += 1;
            let found = self.find_or_open(key);
            let root = found.map(|parent| self.ancestors(parent).last().unwrap_or(parent));
            if let Some(loose) = root.filter(|root| work.unplaced.contains_key(root)) {
                return Parent::After(loose);
            }
            let is_in_a_room = root.is_some_and(|root| self[root].kind() == Kind::Room);
            let (Some(parent), true) = (found, is_in_a_room) else {
                // It knows better than its child where it last was.
                let its_place = self.ledger.saved(key).and_then(|saved| saved.place);
                if let Some(its_place) = its_place
                    && detours < self.limits.nesting_depth
                {
                    above = its_place.above;
                    next = 0;
                    detours += 1;
                }
                continue;
            };
            let is_carried = self[id].kind() == Kind::Thing
                && if is_own {
                    self.carries(Prox::new(place.prep, parent))
                } else {
                    self.carrier(parent).is_some()
                };
            if is_carried || !self.is_left_behind(id, parent, &above, place.is_adrift) {
                return if is_own {
                    Parent::Exact(parent)
                } else {
                    Parent::Substitute(parent)
                };
            }
        }
        Parent::Nothing
    }

    /// Whether a parent has gone to another room without something that was only beside it.
    fn is_left_behind(&self, id: Id, parent: Id, above: &[Key], is_adrift: bool) -> bool {
        if !self[id].state().moved {
            return false;
        }
        if above.contains(&self[self[parent].node()].key) {
            // One that is only lodged here is saved as being elsewhere, and whatever joined it would be too.
            let saved = self
                .place_of(parent)
                .filter(|_| is_adrift && self.is_lodged(parent));
            return saved.is_some_and(|saved| saved.above.last() != above.last());
        }
        if is_adrift {
            return true;
        }
        if self.is_lodged(parent) {
            // Players who were together stay together.
            return !(self.is_player(id) && self[id].is_present());
        }
        above.last().is_some_and(|room| self.find(room).is_some())
    }

    fn can_take(&self, parent: Id, child: Id, prep: Prep) -> bool {
        self[child].kind().is_detail()
            || (!self[parent].kind().is_node() && self[parent].def.allows(prep))
    }

    fn put_back(&mut self, id: Id, prox: Prox, place: &Place, work: &mut Installation) {
        self.ledger.displaced.remove(&id);
        if place.is_adrift {
            self.ledger.mark(id);
        }
        self.attach(id, prox);
        if self[prox.parent].is_alive() {
            work.to_settle.push(prox.parent);
        }
    }

    fn lodge(&mut self, id: Id, place: Place, parent: Id, is_own: bool, work: &mut Installation) {
        // What was in a player's bag stays theirs when the bag holds things no more.
        let carrier = self.carrier(parent).unwrap_or(parent);
        let was_carried = self.is_player(carrier)
            && self[id].kind() == Kind::Thing
            && place.prep.is_intimate()
            && place.prep.family() != Prep::CloseTo
            && (is_own || carrier != parent);
        let stowed = if was_carried {
            self.checked_stowing(carrier, id)
        } else {
            None
        };
        if self.is_player(carrier) {
            work.to_settle.push(carrier);
        }
        let lodging = match stowed {
            Some(link) => link.prox(),
            None => self.inheritance(id, Prox::near(parent)),
        };
        self.attach(id, lodging);
        if !place.is_adrift {
            work.summary.rehoused += 1;
        }
        if !is_own && self.has_parent_moved_on(&place) {
            self.ledger.displaced.remove(&id);
            self.ledger.mark(id);
        } else if self[id].state().moved {
            let kind = if self.is_player(id) {
                LossKind::PlayerMoved
            } else {
                LossKind::ThingMoved
            };
            self.displace(id, place, Some(lodging), kind, work);
            self.ledger.mark(id);
        }
    }

    /// Whether the files have all of a place again, but play has since taken its parent elsewhere.
    fn has_parent_moved_on(&self, place: &Place) -> bool {
        let parent = place.above.first().and_then(|key| self.find(key));
        parent.is_some_and(|parent| self[parent].state().moved && !self.is_lodged(parent))
            && place.above.iter().all(|key| self.find(key).is_some())
    }

    /// Leaves something nowhere, with all that it holds, to be taken out of play.
    fn set_aside(&mut self, id: Id, place: Place, work: &mut Installation) {
        let room = if place.is_adrift {
            None
        } else {
            place.above.last().cloned()
        };
        self.displace(id, place, None, LossKind::OutOfPlay, work);
        self.loosen(&self.bystanders(id), work);
        work.homeless.push(id);
        let Some(room) = room else { return };
        for held in self.all_beneath(id) {
            self.note_loss(held, LossKind::OutOfPlay, &room, work);
        }
    }

    fn displace(
        &mut self,
        id: Id,
        mut place: Place,
        lodging: Option<Prox>,
        kind: LossKind,
        work: &mut Installation,
    ) {
        // The outermost thing that is missing explains the rest.
        let missing = place.above.iter().rfind(|key| self.find(key).is_none());
        if let Some(lacking) = missing.or(place.above.first())
            && !place.is_adrift
        {
            self.note_loss(id, kind, lacking, work);
        }
        place.is_adrift = true;
        self.ledger
            .displaced
            .insert(id, Displacement { place, lodging });
    }
}
