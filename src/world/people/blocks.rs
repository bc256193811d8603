//! Who has blocked whom.

use crate::world::{BlockEntry, Id, KnownAs, World};

impl World {
    /// Whether either has blocked the other, whatever they wear.
    pub(crate) fn blocked(&self, a: Id, b: Id) -> bool {
        self.has_blocked(a, b) || self.has_blocked(b, a)
    }

    pub fn has_blocked(&self, owner: Id, other: Id) -> bool {
        self.blocks_on(owner, other).next().is_some()
    }

    /// Whether `owner` has blocked `other` as they now appear. No other block may change what `owner` reads on
    /// trying something, or trying would be a test of who is there.
    pub(crate) fn has_knowingly_blocked(&self, owner: Id, other: Id) -> bool {
        self.blocks_on(owner, other)
            .any(|block| self.is_as_listed(&block.listed, other, self.known_to(owner, other)))
    }

    /// Out of character everyone has their name, so only a block by name may show there.
    pub(crate) fn has_blocked_by_name(&self, owner: Id, other: Id) -> bool {
        self.blocks_on(owner, other)
            .any(|block| block.listed.known_as == KnownAs::Name)
    }

    /// Whether either has blocked the other by name. A block on a figure does not count, since words that went missing
    /// under a name would give the figure away.
    pub(crate) fn blocked_by_name(&self, a: Id, b: Id) -> bool {
        self.has_blocked_by_name(a, b) || self.has_blocked_by_name(b, a)
    }

    /// Notes on all of a player's blocks that lifting one could now test who someone was.
    pub(crate) fn note_figure_met(&mut self, owner: Id) {
        for block in &mut self.profile_mut(owner).blocks {
            block.has_met_figure = true;
        }
    }

    /// Notes on their blocks that people have shared a room with a figure, now that this one has come, has changed
    /// their looks or has made a block.
    pub(crate) fn note_figures_around(&mut self, id: Id) {
        let is_figure = |id: Id| self.person(id).guise().is_some();
        let has_fresh_block = |id: Id| {
            self.profile(id)
                .blocks
                .iter()
                .any(|block| !block.has_met_figure)
        };
        if !is_figure(id) && !has_fresh_block(id) {
            return;
        }
        let Some(room) = self
            .entities
            .get(self[id].node())
            .and_then(|node| node.room.as_deref())
        else {
            return;
        };
        if !self[id].is_present() {
            return;
        }
        let mut others = room.people.iter().copied().filter(|&other| other != id);
        let mut owners = Vec::new();
        if is_figure(id) {
            owners.extend(others.clone().filter(|&other| has_fresh_block(other)));
        }
        if has_fresh_block(id) && others.any(is_figure) {
            owners.push(id);
        }
        for owner in owners {
            self.note_figure_met(owner);
        }
    }

    fn blocks_on(&self, owner: Id, other: Id) -> impl Iterator<Item = &BlockEntry> {
        let blocks = self[owner]
            .person()
            .map_or(&[][..], |person| &person.profile().blocks);
        blocks
            .iter()
            .filter(move |block| block.listed.who == self[other].key)
    }
}
