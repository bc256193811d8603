//! What waits to be sent to each player, and what each has lately perceived.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::perception::Climate;
use crate::world::definition::Key;
use crate::world::session::{Message, Role, SessionId};
use crate::world::{Id, Millis, World};

/// How many perceived lines are kept for `recall`, for a report, and for a reconnection.
pub const RECALL_LINES: usize = 100;

/// Something perceived, shared by all who read it in the same words.
#[derive(Debug)]
pub struct Line {
    pub text: Rc<str>,
    pub at: Millis,
    /// Who truly did it. Only admins are ever shown this.
    pub by: Option<Key>,
}

/// A command that could have meant several things.
pub struct Question {
    pub line: String,
    pub choices: Vec<Id>,
}

/// One player who is in the world, connected or not.
#[derive(Default)]
pub struct Inbox {
    session: Option<SessionId>,
    pending: Vec<u32>,
    recall: VecDeque<Rc<Line>>,
    /// How many of the lines in `recall` came while the link was lost.
    missed: usize,
    key: Key,
    pub role: Role,
    pub last_input: Millis,
    /// Whom `reply` answers.
    pub last_pager: Option<Key>,
    pub question: Option<Box<Question>>,
    /// The climate that they were last told of.
    pub climate: Climate,
    pub screen_reader: bool,
    /// For a client that wants data, a hash of what each package last said.
    pub data: Option<FxHashMap<&'static str, u64>>,
    /// For a builder, the arithmetic of their last act.
    pub explanation: String,
}

impl Inbox {
    pub fn session(&self) -> Option<SessionId> {
        self.session
    }

    pub fn recall(&self) -> impl DoubleEndedIterator<Item = &Line> + ExactSizeIterator {
        self.recall.iter().map(Rc::as_ref)
    }
}

#[derive(Default)]
pub struct Post {
    inboxes: FxHashMap<Id, Inbox>,
    players: FxHashMap<SessionId, Id>,
    messages: Vec<Message>,
    /// Those who may have something pending.
    waiting: Vec<Id>,
    /// What is still due to sessions that have ended.
    parting: Vec<(SessionId, Vec<u32>)>,
}

impl Post {
    pub fn player(&self, session: SessionId) -> Option<Id> {
        self.players.get(&session).copied()
    }

    pub fn inbox(&self, id: Id) -> Option<&Inbox> {
        self.inboxes.get(&id)
    }

    pub fn inbox_mut(&mut self, id: Id) -> Option<&mut Inbox> {
        self.inboxes.get_mut(&id)
    }

    pub fn inboxes(&self) -> impl Iterator<Item = (Id, &Inbox)> {
        self.inboxes.iter().map(|(id, inbox)| (*id, inbox))
    }

    pub fn is_connected(&self, id: Id) -> bool {
        self.inbox(id).is_some_and(|inbox| inbox.session.is_some())
    }

    pub fn connections(&self) -> usize {
        self.players.len()
    }

    pub fn open(&mut self, id: Id, key: &Key) -> &mut Inbox {
        self.inboxes.entry(id).or_insert_with(|| Inbox { key: key.clone(), ..Inbox::default() })
    }

    /// Returns what was missed since the link was lost.
    pub fn connect(&mut self, id: Id, session: SessionId) -> Vec<Rc<Line>> {
        let Some(inbox) = self.inboxes.get_mut(&id) else { return Vec::new() };
        inbox.session = Some(session);
        self.players.insert(session, id);
        let missed = std::mem::take(&mut inbox.missed).min(inbox.recall.len());
        inbox.recall.range(inbox.recall.len() - missed..).cloned().collect()
    }

    /// Ends a player's session, once what is pending has been sent.
    pub fn disconnect(&mut self, id: Id) {
        self.send(id, Message::Close);
        let Some(inbox) = self.inboxes.get_mut(&id) else { return };
        (inbox.data, inbox.screen_reader, inbox.question) = (None, false, None);
        if let Some(session) = inbox.session.take() {
            self.players.remove(&session);
            self.parting.push((session, std::mem::take(&mut inbox.pending)));
        }
    }

    pub fn close(&mut self, id: Id) {
        self.disconnect(id);
        self.inboxes.remove(&id);
    }

    pub fn send(&mut self, id: Id, message: Message) {
        if let Some(inbox) = self.inboxes.get_mut(&id).filter(|inbox| inbox.session.is_some()) {
            self.waiting.extend(inbox.pending.is_empty().then_some(id));
            inbox.pending.push(self.messages.len() as u32);
            self.messages.push(message);
        }
    }

    /// Sends one line to many, and keeps it for them to recall.
    pub fn publish(&mut self, line: Line, readers: &[Id]) {
        let number = self.messages.len() as u32;
        self.messages.push(Message::Text(line.text.clone()));
        let line = Rc::new(line);
        for id in readers {
            let Some(inbox) = self.inboxes.get_mut(id) else { continue };
            if inbox.recall.len() == RECALL_LINES {
                inbox.recall.pop_front();
            }
            inbox.recall.push_back(line.clone());
            if inbox.session.is_none() {
                inbox.missed += 1;
                continue;
            }
            if inbox.pending.is_empty() {
                self.waiting.push(*id);
            }
            inbox.pending.push(number);
        }
    }

    /// Every message since this was last called, and who gets which.
    pub fn take(&mut self) -> (Vec<Message>, Vec<(SessionId, Vec<u32>)>) {
        let mut deliveries = std::mem::take(&mut self.parting);
        deliveries.reserve(self.waiting.len());
        for id in self.waiting.drain(..) {
            let inbox = self.inboxes.get_mut(&id).filter(|inbox| !inbox.pending.is_empty());
            deliveries.extend(inbox.and_then(|inbox| Some((inbox.session?, std::mem::take(&mut inbox.pending)))));
        }
        (std::mem::take(&mut self.messages), deliveries)
    }

    /// A point that [`Self::rewind`] can go back to.
    pub fn mark(&self) -> usize {
        self.messages.len()
    }

    /// Unsays all since `mark`, and hands each inbox to its player in a world that was built again.
    pub fn rewind(&mut self, mark: usize, world: &World) {
        let unsaid = self.messages.split_off(mark);
        let was_unsaid = |line: &Rc<Line>| {
            unsaid.iter().any(|message| matches!(message, Message::Text(text) if Rc::ptr_eq(text, &line.text)))
        };
        let inboxes = std::mem::take(&mut self.inboxes);
        self.players.clear();
        let mut parting = std::mem::take(&mut self.parting);
        for mut inbox in inboxes.into_values() {
            inbox.pending.retain(|&number| (number as usize) < mark);
            while inbox.recall.pop_back_if(|line| was_unsaid(line)).is_some() {}
            inbox.question = None;
            match world.find(&inbox.key).filter(|&id| world[id].is_present()) {
                Some(id) => {
                    self.players.extend(inbox.session.map(|session| (session, id)));
                    self.inboxes.insert(id, inbox);
                }
                None => parting.extend(inbox.session.map(|session| (session, inbox.pending))),
            }
        }
        for (_, pending) in &mut parting {
            pending.retain(|&number| (number as usize) < mark);
            pending.push(mark as u32);
        }
        self.messages.push(Message::Close);
        self.parting = parting;
        self.waiting = self.inboxes.keys().copied().collect();
    }
}
