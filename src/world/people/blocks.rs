//! Who has blocked whom. A block holds between two accounts, but shows only where it was knowingly made.

use crate::world::{AccountId, Authorship, BlockEntry, Character, Id, KnownAs, Millis, World};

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
        self.blocks_on(owner, other).any(|block| {
            block.listed.who == self[other].key
                && self.is_as_listed(&block.listed, other, self.known_to(owner, other))
        })
    }

    /// Whether `owner` blocked `other` while playing the character that they play now. Any other of theirs who turned
    /// `other` away would be known by it.
    pub(crate) fn has_blocked_in_person(&self, owner: Id, other: Id) -> bool {
        self.blocks_on(owner, other)
            .any(|block| block.by == self[owner].key)
    }

    /// Whether `owner` has blocked this very character by name, which is the only block that may show out of character.
    pub(crate) fn has_blocked_by_name(&self, owner: Id, other: &Character) -> bool {
        self.has_named_in_block(self.character_of(owner), other)
    }

    /// As [`Self::has_blocked_by_name`], for an owner who may be away.
    pub(crate) fn has_named_in_block(&self, owner: Option<&Character>, other: &Character) -> bool {
        self.blocks_between(owner, other)
            .any(|block| block.listed.known_as == KnownAs::Name && block.listed.who == other.key)
    }

    /// Whether a block by name keeps from a reader what was written at some time. Only the character who made it or is
    /// named in it loses what came before it: if all of an account's old writing went at once, that would show whose it was.
    pub(crate) fn block_withholds(
        &self,
        reader: &Character,
        writer: &Character,
        at: Millis,
    ) -> bool {
        let stops = |block: &BlockEntry, party: &str| {
            block.listed.known_as == KnownAs::Name && (block.since < at || *party == *writer.key)
        };
        self.blocks_between(Some(reader), writer)
            .any(|block| stops(block, &block.listed.who))
            || self
                .blocks_between(Some(writer), reader)
                .any(|block| stops(block, &block.by))
    }

    /// Whether a block keeps from a reader what anyone can look up of a character. It does so only between the very two
    /// whom it was made between, or a block and a look would find all the characters of an account.
    pub(crate) fn block_hides_particulars(&self, reader: &Character, of: &Character) -> bool {
        self.block_withholds(reader, of, 0)
    }

    /// Whether either has blocked the other by name. A block on a figure does not count, since words that went missing
    /// under a name would give the figure away.
    pub(crate) fn blocked_by_name(&self, a: Id, b: Id) -> bool {
        match (self.character_of(a), self.character_of(b)) {
            (Some(a), Some(b)) => self.characters_blocked_by_name(a, b),
            _ => false,
        }
    }

    /// As [`Self::blocked_by_name`], for those who may be away.
    pub(crate) fn characters_blocked_by_name(&self, a: &Character, b: &Character) -> bool {
        let mut blocks = self
            .blocks_between(Some(a), b)
            .chain(self.blocks_between(Some(b), a));
        blocks.any(|block| block.listed.known_as == KnownAs::Name)
    }

    /// As [`Self::blocked`], for those who may be away.
    pub(crate) fn characters_blocked(&self, a: &Character, b: &Character) -> bool {
        let mut blocks = self
            .blocks_between(Some(a), b)
            .chain(self.blocks_between(Some(b), a));
        blocks.next().is_some()
    }

    /// When the oldest block between a character and an account was made, by either.
    pub(crate) fn first_block(&self, character: &Character, account: AccountId) -> Option<Millis> {
        let other = self.cast.of_account(account).first();
        let theirs = self.blocks_between(other.map(|other| &**other), character);
        let own = self.blocks_of(Some(character));
        own.filter(|block| block.account == Some(account))
            .chain(theirs)
            .map(|block| block.since)
            .min()
    }

    /// Whether a block keeps some writing from a reader. One that was made later does not, or blocking each suspect in
    /// turn would tell who wrote it.
    pub(crate) fn was_blocked_when_written(&self, reader: Id, author: &Authorship) -> bool {
        self.character_of(reader)
            .and_then(|reader| self.first_block(reader, author.account))
            .is_some_and(|since| since <= author.at)
    }

    /// All in the world whom a person has blocked.
    pub(crate) fn blocked_by(&self, person: Id) -> Vec<Id> {
        let mut blocked = Vec::new();
        for block in self.blocks_of(self.character_of(person)) {
            match block.account {
                Some(account) => blocked.extend(self.bodies_of(account)),
                None => blocked.extend(self.find(&block.listed.who)),
            }
        }
        blocked
    }

    /// Notes on all of a player's blocks that lifting one could now test who someone was.
    pub(crate) fn note_figure_met(&mut self, owner: Id) {
        self.change_own_standing(owner, |standing| {
            for block in &mut standing.blocks {
                block.has_met_figure = true;
            }
        });
    }

    /// Notes on their blocks that people have shared a room with a figure, now that this one has come, has changed
    /// their looks or has made a block.
    pub(crate) fn note_figures_around(&mut self, id: Id) {
        let is_figure = |id: Id| self.person(id).guise().is_some();
        let has_fresh_block = |id: Id| {
            self.standing(id)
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
        self.blocks_of(self.character_of(owner))
            .filter(move |block| match self.character_of(other) {
                Some(character) => block.account == Some(character.account),
                None => block.listed.who == self[other].key,
            })
    }

    fn blocks_between(
        &self,
        owner: Option<&Character>,
        other: &Character,
    ) -> impl Iterator<Item = &BlockEntry> {
        let account = Some(other.account);
        self.blocks_of(owner)
            .filter(move |block| block.account == account)
    }

    /// One that was lifted ends on time, although the character whose timer would remove it may be away.
    fn blocks_of(&self, owner: Option<&Character>) -> impl Iterator<Item = &BlockEntry> {
        let blocks = self.cast.standing_of(owner).blocks.iter();
        blocks.filter(|block| block.ends.is_none_or(|end| end > self.now))
    }
}
