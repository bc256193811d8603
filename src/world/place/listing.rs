//! Keeps each room's lists of what is in it.

use super::room::Alters;
use crate::world::definition::Kind;
use crate::world::{Entity, Id, World};

/// Which of a room's lists something belongs in.
struct Listing {
    kind: Kind,
    is_exit: bool,
    is_notable: bool,
    is_secret: bool,
    alters: Alters,
}

impl Listing {
    /// `None` for a thing that only lies there.
    fn of(id: Id, entity: &Entity) -> Option<Self> {
        let listing = Self {
            kind: entity.kind(),
            is_exit: entity.def.exit.is_some(),
            is_notable: entity.is_notable(),
            is_secret: entity.def.extra.hidden.is_some(),
            alters: entity.alters(id),
        };
        (listing.kind != Kind::Thing || listing.is_exit || listing.is_notable).then_some(listing)
    }
}

impl World {
    pub(in crate::world) fn change_room(&mut self, id: Id, room: Id) {
        self.leave_room(id);
        self.enter_room(id, room);
    }

    /// Enters something in the lists of its room, if the room keeps any that it belongs in.
    pub(in crate::world) fn enter_room(&mut self, id: Id, node: Id) {
        self.entities.set_node(id, node);
        let Some(listing) = Listing::of(id, &self[id]) else {
            return;
        };
        if listing.kind.is_node() || !self.is_in_play(id) {
            return;
        }
        let Some(room) = self.entities.room_mut(node) else {
            return;
        };
        room.note_change(listing.alters);
        if listing.is_exit {
            room.exits.push(id);
        }
        if listing.is_notable {
            room.notable.push(id);
            room.secrets += usize::from(listing.is_secret);
        }
        match listing.kind {
            Kind::Middle => room.middle = id,
            Kind::Edge => room.edge = id,
            Kind::Creature => room.people.push(id),
            Kind::Player => {
                room.people.push(id);
                room.players += 1;
                self.occupied.insert(node);
            }
            _ => {}
        }
        if listing.kind.is_alive() {
            self.note_figures_around(id);
        }
    }

    pub(in crate::world) fn leave_room(&mut self, id: Id) {
        self.stir(id);
        let node = self[id].node();
        let Some(listing) = Listing::of(id, &self[id]) else {
            return;
        };
        let Some(room) = self.entities.room_mut(node) else {
            return;
        };
        room.note_change(listing.alters);
        if listing.is_exit {
            strike(&mut room.exits, id);
        }
        if listing.is_notable && strike(&mut room.notable, id) {
            room.secrets -= usize::from(listing.is_secret);
        }
        if listing.kind.is_alive() && strike(&mut room.people, id) {
            room.talkers.retain(|talker| talker.id != id);
            room.players -= usize::from(listing.kind == Kind::Player);
            if room.players == 0 {
                self.occupied.remove(&node);
            }
        }
    }
}

/// Returns whether it was listed.
fn strike(list: &mut Vec<Id>, id: Id) -> bool {
    let Some(at) = list.iter().rposition(|&listed| listed == id) else {
        return false;
    };
    list.remove(at);
    true
}
