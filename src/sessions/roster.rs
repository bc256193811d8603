//! Every player who is in the world, and the way to send to them.

use std::mem;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::due::{Due, MessageNumbers};
use super::evidence::{Evidence, Testimony};
use super::feed::{DataWish, FeedNotes};
use super::line::RecalledLine;
use super::outbox::Outbox;
use super::protocol::{Message, SessionId};
use super::session::Session;
use crate::world::definition::Key;
use crate::world::{Actor, Id, Millis, Role, World};

/// A connection that no character has: a new one, or one that is passing from one character to another.
pub struct OpenLink {
    connection: SessionId,
    due: Due,
    wants_data: DataWish,
    screen_reader: bool,
}

impl From<SessionId> for OpenLink {
    fn from(connection: SessionId) -> Self {
        Self {
            connection,
            due: Due::default(),
            wants_data: DataWish::Nothing,
            screen_reader: false,
        }
    }
}

/// The sessions of all who are in the world, with what is due to them.
#[derive(Default)]
pub struct Sessions {
    by_player: FxHashMap<Id, Box<Session>>,
    by_connection: FxHashMap<SessionId, Actor>,
    outbox: Outbox,
    evidence: Evidence,
    /// Whether any client has asked for data, without which none need be looked for.
    pub has_wanted_data: bool,
    /// The players who have been given a connection by the command in progress.
    pub newly_connected: Vec<Id>,
}

impl Sessions {
    /// Whose lines a connection sends.
    pub fn actor(&self, connection: SessionId) -> Option<Actor> {
        self.by_connection.get(&connection).copied()
    }

    pub fn get(&self, id: Id) -> Option<&Session> {
        self.by_player.get(&id).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Session> {
        self.by_player.get_mut(&id).map(Box::as_mut)
    }

    pub fn all(&self) -> impl Iterator<Item = (Id, &Session)> {
        self.by_player.iter().map(|(id, session)| (*id, &**session))
    }

    pub fn is_connected(&self, id: Id) -> bool {
        self.get(id)
            .is_some_and(|session| session.connection.is_some())
    }

    pub fn connections(&self) -> usize {
        self.by_connection.len()
    }

    pub fn role(&self, id: Id) -> Role {
        self.get(id).map_or(Role::Player, |session| session.role)
    }

    /// Those in the world who have at least that role.
    pub fn with_role(&self, role: Role) -> Vec<Id> {
        self.all()
            .filter(|(_, session)| session.role >= role)
            .map(|(id, _)| id)
            .collect()
    }

    /// What a player has lately perceived, oldest first.
    pub fn recall(&mut self, id: Id) -> Vec<Rc<RecalledLine>> {
        let Some(session) = self.by_player.get_mut(&id) else {
            return Vec::new();
        };
        session.file(&self.outbox.lines);
        session.recall.lines()
    }

    /// What a player can recall, and before that all that others have lately written in their hearing.
    pub fn evidence(&mut self, id: Id) -> Vec<Testimony> {
        let Some(session) = self.get(id) else {
            return Vec::new();
        };
        let mut lines: Vec<Testimony> = self.evidence.read_by(&session.key, id).collect();
        let is_kept: FxHashSet<_> = lines.iter().map(|kept| Rc::as_ptr(&kept.line)).collect();
        let recalled = self.recall(id);
        // Lines of the same millisecond stay in the order in which they were read.
        let order: FxHashMap<_, _> = recalled.iter().map(Rc::as_ptr).zip(1..).collect();
        for line in recalled {
            if !is_kept.contains(&Rc::as_ptr(&line)) {
                lines.push(Testimony {
                    line,
                    lost_after: 0,
                });
            }
        }
        lines.sort_by_key(|kept| {
            (
                kept.line.at,
                order.get(&Rc::as_ptr(&kept.line)).copied().unwrap_or(0),
            )
        });
        lines
    }

    /// A player's session, which is begun if they have none.
    pub fn open(&mut self, actor: Actor, key: &Key) -> &mut Session {
        let begin = || Box::new(Session::new(actor, key.clone()));
        self.by_player.entry(actor.id()).or_insert_with(begin)
    }

    /// Returns what was missed since the link was lost.
    pub fn connect(&mut self, id: Id, link: OpenLink) -> Vec<Rc<RecalledLine>> {
        let mut recalled = self.recall(id);
        let Some(session) = self.by_player.get_mut(&id) else {
            return Vec::new();
        };
        self.newly_connected.push(id);
        session.connection = Some(link.connection);
        session.data = FeedNotes::for_wish(link.wants_data);
        session.screen_reader = link.screen_reader;
        session.due = link.due;
        self.outbox.readers.push(id);
        self.by_connection.insert(link.connection, session.actor);
        let missed = mem::take(&mut session.missed);
        recalled.split_off(recalled.len().saturating_sub(missed))
    }

    /// Ends a player's connection, once what is due has been sent.
    pub fn disconnect(&mut self, id: Id) {
        self.send(id, Message::Close);
        if let Some(link) = self.detach(id) {
            self.outbox
                .parting
                .push((link.connection, link.due.numbers));
        }
    }

    /// Takes a player's connection from them, and leaves it open.
    pub fn detach(&mut self, id: Id) -> Option<OpenLink> {
        let session = self.by_player.get_mut(&id)?;
        session.file(&self.outbox.lines);
        let due = mem::take(&mut session.due);
        session.question = None;
        let wants_data = DataWish::of(session.data.take().as_deref());
        let screen_reader = mem::take(&mut session.screen_reader);
        let connection = session.connection.take()?;
        self.by_connection.remove(&connection);
        Some(OpenLink {
            connection,
            due,
            wants_data,
            screen_reader,
        })
    }

    pub fn close(&mut self, id: Id, now: Millis) {
        self.disconnect(id);
        if let Some(session) = self.by_player.remove(&id) {
            self.evidence.note_departure(&session.key, id, now);
        }
    }

    /// Ends a connection that has no character, and tells it why.
    pub fn turn_away(&mut self, connection: SessionId, why: &str) {
        let reason = self.outbox.add(Message::Text(why.into()), None);
        let close = self.outbox.add(Message::Close, None);
        self.outbox
            .parting
            .push((connection, smallvec![reason, close]));
    }

    pub fn send(&mut self, id: Id, message: Message) {
        let number = self.outbox.add(message, None);
        self.address(number, &[id]);
    }

    fn address(&mut self, number: u32, readers: &[Id]) {
        for id in readers {
            if let Some(session) = self.by_player.get_mut(id) {
                if session.due.numbers.is_empty() {
                    self.outbox.readers.push(*id);
                }
                session.due.numbers.push(number);
            }
        }
    }

    /// Sends one line to many, and keeps it for them to recall. `source` is whoever or whatever caused it.
    pub fn publish(&mut self, line: RecalledLine, source: Option<Id>, readers: &[Id]) {
        let line = Rc::new(line);
        if let Some(author) = &line.author
            && author.wrote_it
            && readers != source.as_slice()
        {
            self.evidence.keep(&author.key, &line, readers);
        }
        let message = Message::Text(line.text.clone());
        let number = self.outbox.add(message, Some(line));
        self.address(number, readers);
    }

    /// Every message since this was last called, and who gets which.
    pub fn take_output(&mut self) -> (Vec<Message>, Vec<(SessionId, MessageNumbers)>) {
        let outbox = &mut self.outbox;
        let mut deliveries = mem::take(&mut outbox.parting);
        deliveries.reserve(outbox.readers.len());
        for id in outbox.readers.drain(..) {
            let Some(session) = self.by_player.get_mut(&id) else {
                continue;
            };
            session.file(&outbox.lines);
            let Due { numbers, .. } = mem::take(&mut session.due);
            if let Some(connection) = session.connection
                && !numbers.is_empty()
            {
                deliveries.push((connection, numbers));
            }
        }
        outbox.lines.clear();
        let next_batch = Vec::with_capacity(outbox.messages.len());
        (mem::replace(&mut outbox.messages, next_batch), deliveries)
    }

    /// A point that [`Self::rewind`] can go back to.
    pub fn mark(&self) -> usize {
        self.outbox.messages.len()
    }

    /// Unsays all since `mark`, and hands each session to its player in a world that was built again.
    pub fn rewind(&mut self, mark: usize, world: &World) {
        self.outbox.readers.clear();
        self.by_connection.clear();
        self.newly_connected.clear();
        self.evidence = Evidence::default();
        for mut session in mem::take(&mut self.by_player).into_values() {
            session.due.rewind(mark);
            session.question = None;
            session.scene.last_pose = None;
            session.data = FeedNotes::for_wish(DataWish::of(session.data.as_deref()));
            let present = world
                .find(&session.key)
                .filter(|&id| world[id].is_present());
            match (present.and(world.sign_in(&session.key)), session.connection) {
                (Some(actor), connection) => {
                    session.actor = actor;
                    self.by_connection
                        .extend(connection.map(|connection| (connection, actor)));
                    self.by_player.insert(actor.id(), session);
                    self.outbox.readers.push(actor.id());
                }
                (None, Some(connection)) => {
                    self.outbox.parting.push((connection, session.due.numbers))
                }
                (None, None) => {}
            }
        }
        // Message number `mark` is about to be the one that closes them.
        for (_, numbers) in &mut self.outbox.parting {
            numbers.retain(|&mut number| (number as usize) < mark);
            numbers.push(mark as u32);
        }
        self.outbox.messages.truncate(mark);
        self.outbox.lines.truncate(mark);
        self.outbox.add(Message::Close, None);
    }
}
