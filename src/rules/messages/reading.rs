//! Who is shown which messages, and which of those are new to them.

use std::sync::Arc;

use crate::context::Context;
use crate::messages::{Board, Folder, Posting, ReadMarks, Readership, Thread, Ticket};
use crate::world::definition::Key;
use crate::world::{Actor, Character, Millis, Player, Role, World};

/// What is kept from a reader, which depends on where they are reading.
#[derive(Clone, Copy, PartialEq)]
pub enum Withholding {
    /// In a mailbox: what is by those whom they have blocked by name. If a letter went because its writer had made a
    /// block, that would tell of it.
    OwnBlocks,
    /// In public: what any block stops.
    AllBlocks,
    /// Only what is by deleted characters. Admins must see what they moderate, and everyone what staff announce.
    Deleted,
    /// In their own ticket.
    StaffNotes,
    /// In a ticket that they deal with.
    Nothing,
}

/// A character who is reading one kind of message.
#[derive(Clone)]
pub struct MessageReader {
    /// Who.
    pub character: Arc<Character>,
    /// Their account's.
    pub role: Role,
    /// What is kept from them.
    pub withholding: Withholding,
}

impl MessageReader {
    /// One who reads in public.
    pub fn new(world: &World, player: Player, role: Role) -> Self {
        let character = world
            .cast()
            .get(&world[player.id()].key)
            .expect("every player is in the cast")
            .clone();
        let withholding = match role {
            Role::Admin => Withholding::Deleted,
            _ => Withholding::AllBlocks,
        };
        Self {
            character,
            role,
            withholding,
        }
    }

    pub fn of(context: &Context, actor: Actor) -> Self {
        Self::new(
            &context.world,
            actor.into(),
            context.sessions.role(actor.id()),
        )
    }

    pub fn with(&self, withholding: Withholding) -> Self {
        Self {
            withholding,
            ..self.clone()
        }
    }

    pub fn key(&self) -> &Key {
        &self.character.key
    }

    pub fn is_staff(&self) -> bool {
        self.role >= Role::Storyteller
    }

    pub fn wrote(&self, posting: &Posting) -> bool {
        posting.by.as_ref() == Some(self.key())
    }

    /// Whether a character is this one, or another of the same account.
    pub fn plays(&self, world: &World, character: Option<&Key>) -> bool {
        let character = character.and_then(|key| world.cast().get(key));
        character.is_some_and(|character| character.account == self.character.account)
    }

    /// Whether they have asked to hear no more of a board.
    pub fn has_left(&self, world: &World, board: &Board) -> bool {
        let body = world.find(self.key());
        body.is_some_and(|id| world.profile(id).boards_left.contains(&board.number))
    }

    /// `None` if they may not read it.
    pub fn at_board(&self, board: &Board) -> Option<Self> {
        if self.role < board.readers {
            None
        } else if board.writers > Role::Player {
            Some(self.with(Withholding::Deleted))
        } else {
            Some(self.clone())
        }
    }

    /// `None` if they may not read it. Nothing keeps a ticket from an admin, so that anyone can reach someone.
    pub fn at_ticket(&self, world: &World, ticket: &Ticket) -> Option<Self> {
        let asker = ticket.asker.key.as_ref();
        let is_unhindered = match asker.and_then(|key| world.cast().get(key)) {
            Some(other) => {
                !self.plays(world, asker)
                    && !world.characters_blocked_by_name(&self.character, other)
            }
            None => false,
        };
        if ticket.has_lapsed(world.cast()) {
            None
        } else if self.role == Role::Admin || (self.role >= ticket.kind.handlers() && is_unhindered)
        {
            Some(self.with(Withholding::Nothing))
        } else if asker == Some(self.key()) {
            Some(self.with(Withholding::StaffNotes))
        } else {
            None
        }
    }

    /// Whether they are shown what a character wrote at some time. `None` is the game.
    pub fn sees_writing(&self, world: &World, by: Option<&Key>, at: Millis) -> bool {
        let Some(by) = by else { return true };
        match (self.withholding, world.cast().get(by)) {
            (Withholding::StaffNotes | Withholding::Nothing, _)
            | (Withholding::Deleted, Some(_)) => true,
            (_, None) => false,
            (Withholding::OwnBlocks, Some(writer)) => {
                !world.has_named_in_block(Some(&self.character), writer)
            }
            (Withholding::AllBlocks, Some(writer)) => {
                !world.block_withholds(&self.character, writer, at)
            }
        }
    }

    pub fn sees(&self, world: &World, posting: &Posting) -> bool {
        match posting.readership {
            Readership::All => self.sees_writing(world, posting.by.as_ref(), posting.at),
            Readership::Staff => self.withholding == Withholding::Nothing,
            Readership::Nobody => false,
        }
    }

    /// The threads that they see, oldest first.
    pub fn threads<'f, T>(&self, world: &World, folder: &'f Folder<T>) -> Vec<&'f Thread<T>> {
        let all = folder.threads().iter();
        all.filter(|thread| self.sees(world, &thread.opening))
            .collect()
    }

    /// The replies that they see, each with its number.
    pub fn replies<'t, T>(
        &self,
        world: &World,
        thread: &'t Thread<T>,
    ) -> Vec<(usize, &'t Posting)> {
        let all = (1..).zip(&thread.replies);
        all.filter(|(_, reply)| self.sees(world, reply)).collect()
    }

    /// One of those, by its number.
    pub fn reply<'t, T>(
        &self,
        world: &World,
        thread: &'t Thread<T>,
        number: usize,
    ) -> Result<&'t Posting, &'static str> {
        let reply = number.checked_sub(1).and_then(|at| thread.replies.get(at));
        reply
            .filter(|reply| self.sees(world, reply))
            .ok_or("That has no such reply.")
    }

    /// Whether they are told of a reply as it is made, which those are who have written in its thread.
    pub fn follows<T>(&self, world: &World, thread: &Thread<T>, reply: &Posting) -> bool {
        !self.wrote(reply)
            && thread.postings().any(|posting| self.wrote(posting))
            && self.sees(world, &thread.opening)
            && self.sees(world, reply)
    }

    /// What they wrote themself is no news, unless they have mailed it to themself.
    pub fn is_new(&self, marks: &ReadMarks, thread: u64, posting: &Posting) -> bool {
        !marks.has_read(thread, posting.id)
            && (self.withholding == Withholding::OwnBlocks || !self.wrote(posting))
    }

    pub fn has_unread<T>(&self, world: &World, marks: &ReadMarks, thread: &Thread<T>) -> bool {
        let mut postings = thread.postings();
        postings
            .any(|posting| self.is_new(marks, thread.number, posting) && self.sees(world, posting))
    }

    /// The numbers of the threads that have something new to them, oldest first.
    pub fn unread<T>(&self, world: &World, marks: &ReadMarks, folder: &Folder<T>) -> Vec<u64> {
        let mut threads = self.threads(world, folder);
        threads.retain(|thread| self.has_unread(world, marks, thread));
        threads.iter().map(|thread| thread.number).collect()
    }
}
