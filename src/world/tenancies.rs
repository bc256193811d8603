//! Who has which room, and whom its door lets in.

use super::{Id, KnownAs, Listed, Tenancy, World};

impl World {
    /// The rooms that are to let or are let, in the order of their keys.
    pub(crate) fn leased_rooms(&self) -> Vec<Id> {
        let mut rooms: Vec<Id> = self.leased.iter().copied().collect();
        rooms.sort_by_key(|&room| &self[room].key);
        rooms
    }

    /// It ends with its tenant's deletion.
    pub(crate) fn tenancy(&self, room: Id) -> Option<&Tenancy> {
        let tenancy = self[room].state().holdings.tenancy.as_deref()?;
        self.cast.get(&tenancy.tenant).map(|_| tenancy)
    }

    pub(crate) fn tenancy_mut(&mut self, room: Id) -> Option<&mut Tenancy> {
        self.state_mut(room).holdings.tenancy.as_deref_mut()
    }

    pub(crate) fn is_tenant(&self, id: Id, room: Id) -> bool {
        self.tenancy(room)
            .is_some_and(|tenancy| tenancy.tenant == self[id].key)
    }

    pub(crate) fn rooms_of(&self, tenant: Id) -> Vec<Id> {
        let mut rooms = self.leased_rooms();
        rooms.retain(|&room| self.is_tenant(tenant, room));
        rooms
    }

    /// Whether it is to let, or is let.
    pub(crate) fn is_leased(&self, room: Id) -> bool {
        self[room].def.extra.lease.is_some() || self.tenancy(room).is_some()
    }

    /// The let room that something is in, even inside a wardrobe there.
    pub(crate) fn let_room_around(&self, id: Id) -> Option<Id> {
        if self.leased.is_empty() {
            return None;
        }
        self.nodes_around(id)
            .find(|&node| self.tenancy(node).is_some())
    }

    /// The leased room that an exit leads into from outside.
    pub(crate) fn leased_room_beyond(&self, exit: Id) -> Option<Id> {
        if self.leased.is_empty() {
            return None;
        }
        let room = self[self.far_end(exit)?].node();
        let is_from_within = self.nodes_around(exit).any(|node| node == room);
        (self.is_leased(room) && !is_from_within).then_some(room)
    }

    /// Whether an exit leads to a leased room that is not open to a player as they now look. Were a guest let in under
    /// a mask, the door would tell who wore it.
    pub(crate) fn is_private_to(&self, exit: Id, id: Id) -> bool {
        let Some(room) = self.leased_room_beyond(exit) else {
            return false;
        };
        if !self.is_player(id) || self.is_tenant(id, room) {
            return false;
        }
        let known_as = match self.person(id).guise() {
            Some(_) => KnownAs::Figure,
            None => KnownAs::Name,
        };
        let is_expected = self.tenancy(room).is_some_and(|tenancy| {
            let mut guests = tenancy.guests.iter();
            guests.any(|guest| guest.who == self[id].key && self.is_as_listed(guest, id, known_as))
        });
        !(is_expected && self.is_welcome(id, room))
    }

    /// Whether a player is the tenant or a guest, however they look.
    pub(crate) fn is_welcome(&self, id: Id, room: Id) -> bool {
        let (Some(tenancy), Some(character)) = (self.tenancy(room), self.character_of(id)) else {
            return false;
        };
        let key = &character.key;
        let tenant = self.cast.get(&tenancy.tenant);
        let is_blocked =
            tenant.is_some_and(|tenant| self.characters_blocked_by_name(tenant, character));
        let is_guest = tenancy.guests.iter().any(|guest| guest.who == *key);
        tenancy.tenant == *key || (is_guest && !is_blocked && !tenancy.barred.contains(key))
    }

    /// A room's guests, as renames and deletions have left them.
    pub(crate) fn guests_of(&self, room: Id) -> Vec<Listed> {
        let tenancy = self.tenancy(room);
        let mut guests = tenancy.map_or(Vec::new(), |tenancy| tenancy.guests.clone());
        guests.retain_mut(|guest| self.cast.update_listed(guest));
        guests
    }
}
