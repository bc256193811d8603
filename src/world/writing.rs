//! What the world can say of writing, and of the names that players give things.

use std::sync::LazyLock;

use super::definition::{MOST_PAGES, Writable, WritingForm};
use super::{Actor, Authorship, Handiwork, Id, Millis, Seal, World};
use crate::archive::{ArchiveChange, numbered};
use crate::english::Noun;
use crate::grammar::Prep;

/// How many times as long as other litter a thing lies that a player has written on or altered.
const HANDIWORK_LASTS: Millis = 30;

static UNTOUCHED: LazyLock<Handiwork> = LazyLock::new(Handiwork::default);

/// What was written stays legible, although the world files no longer let the thing be written on.
static RELIC: LazyLock<Writable> = LazyLock::new(|| Writable {
    room: MOST_PAGES,
    read_only: true,
    ..Writable::new(WritingForm::Book)
});

static AUTHORED_SEAL: Seal = Seal::Whole {
    stamp: None,
    is_renewed: false,
};

impl World {
    pub(crate) fn handiwork(&self, id: Id) -> &Handiwork {
        self[id].state().handiwork.as_deref().unwrap_or(&UNTOUCHED)
    }

    pub(crate) fn handiwork_mut(&mut self, id: Id) -> &mut Handiwork {
        self.state_mut(id).handiwork.get_or_insert_default()
    }

    pub(crate) fn authorship(&self, actor: Actor) -> Authorship {
        let character = self.character(actor);
        Authorship {
            by: character.key.clone(),
            account: character.account,
            at: self.now,
        }
    }

    pub(crate) fn writable(&self, id: Id) -> Option<&Writable> {
        match &self[id].def.extra.writing {
            Some(writable) => Some(writable),
            None if self.handiwork(id).last_page > 0 => Some(&RELIC),
            None => None,
        }
    }

    pub(crate) fn writing_form(&self, id: Id) -> Option<WritingForm> {
        Some(self.writable(id)?.form)
    }

    /// The last page that has anything on it, by its builder or a player.
    pub(crate) fn pages_used(&self, id: Id) -> u16 {
        let authored = self.writable(id).map_or(0, |writable| writable.text.len());
        self.handiwork(id).last_page.max(authored as u16)
    }

    /// Whether a player has left a mark on it, or for a board a note.
    pub(crate) fn is_written_on(&self, id: Id) -> bool {
        self.handiwork(id).last_page > 0 || !self.notes_on(id).is_empty()
    }

    pub(crate) fn seal(&self, id: Id) -> Option<&Seal> {
        match &self.handiwork(id).seal {
            None if self.writable(id)?.sealed => Some(&AUTHORED_SEAL),
            seal => seal.as_ref(),
        }
    }

    pub(crate) fn is_sealed(&self, id: Id) -> bool {
        matches!(self.seal(id), Some(Seal::Whole { .. }))
    }

    /// The board that it is on.
    pub(crate) fn board_of(&self, note: Id) -> Option<Id> {
        let parent = self[note].parent()?;
        let is_up = self[note].family() == Some(Prep::On)
            && self.writing_form(parent) == Some(WritingForm::Board);
        is_up.then_some(parent)
    }

    /// What is pinned to a board, oldest first.
    pub(crate) fn notes_on(&self, board: Id) -> Vec<Id> {
        let mut notes: Vec<Id> = self.children_by(board, Prep::On).collect();
        notes.retain(|&note| self.pinner(note).is_some());
        notes.sort_by_key(|&note| (self.pinner(note).map(|pin| pin.at), &self[note].key));
        notes
    }

    pub(crate) fn pinner(&self, note: Id) -> Option<&Authorship> {
        let pinner = self.handiwork(note).pinned.as_ref()?;
        self.board_of(note).and(Some(pinner))
    }

    /// Where the archive has a page, if anything was ever written on the thing.
    pub(crate) fn page_key(&self, id: Id, page: u16) -> Option<String> {
        Some(numbered(self.handiwork(id).volume.as_ref()?, page.into()))
    }

    /// As [`Self::page_key`], for a page that is about to be written.
    pub(crate) fn open_page(&mut self, id: Id, page: u16) -> String {
        let fresh = format!("writing/{:x}-{:x}/", self.now, self.roll());
        let handiwork = self.handiwork_mut(id);
        handiwork.last_page = handiwork.last_page.max(page);
        numbered(handiwork.volume.get_or_insert(fresh), page.into())
    }

    /// Has its pages removed from the archive when the command ends.
    pub(in crate::world) fn discard_pages(&mut self, id: Id) {
        let volume = self.handiwork(id).volume.clone();
        self.ledger.discarded_volumes.extend(volume);
    }

    /// Comes before each commit, with which the changes that it returns must be saved.
    pub(crate) fn take_discarded_pages(&mut self) -> impl Iterator<Item = ArchiveChange> {
        let volumes = self.ledger.discarded_volumes.drain(..);
        volumes.map(|volume| ArchiveChange::RemoveAll(volume.into()))
    }

    /// How long it lies on the ground before it is tidied away.
    pub(crate) fn litter_ms(&self, id: Id) -> Millis {
        let handiwork = self.handiwork(id);
        if handiwork.last_page > 0 || handiwork.name.is_some() || handiwork.description.is_some() {
            self.timers.litter_ms.saturating_mul(HANDIWORK_LASTS)
        } else {
            self.timers.litter_ms
        }
    }

    /// What one reader calls a thing. Builders' rules know it only by its builder's name.
    pub(crate) fn name_for(&self, reader: Id, id: Id) -> &Noun {
        self.players_name_for(reader, id)
            .unwrap_or(&self[id].def.name)
    }

    /// The name that a player gave it, unless a block keeps that from the reader.
    pub(crate) fn players_name_for(&self, reader: Id, id: Id) -> Option<&Noun> {
        let (name, author) = self[id].state().handiwork.as_ref()?.name.as_ref()?;
        self.shows_alteration(reader, id, author).then_some(name)
    }

    /// The same of its description.
    pub(crate) fn players_description_for(
        &self,
        reader: Id,
        id: Id,
    ) -> Option<&(String, Authorship)> {
        let described = self.handiwork(id).description.as_ref()?;
        self.shows_alteration(reader, id, &described.1)
            .then_some(described)
    }

    fn shows_alteration(&self, reader: Id, id: Id, author: &Authorship) -> bool {
        if let Some(bearer) = self.carrier(id)
            && bearer != reader
            && self.is_player(bearer)
        {
            // Were only a blocked figure's clothes made plain, a look would tell who it is.
            let is_figure = self.person(bearer).guise().is_some();
            let has_blocks = self.is_player(reader) && !self.standing(reader).blocks.is_empty();
            if self.blocked(reader, bearer) || (is_figure && has_blocks) {
                return false;
            }
        }
        !self.was_blocked_when_written(reader, author)
    }

    /// Whether a block by its namer or its bearer may keep a thing's name from some who have no blocks of their own.
    pub(crate) fn may_withhold_name(&self, id: Id) -> bool {
        let Some((_, author)) = &self.handiwork(id).name else {
            return false;
        };
        let namer = self.cast.of_account(author.account).first();
        let bearer = self.carrier(id).and_then(|id| self.character_of(id));
        [namer.map(|namer| &**namer), bearer]
            .into_iter()
            .any(|character| !self.cast.standing_of(character).blocks.is_empty())
    }
}
