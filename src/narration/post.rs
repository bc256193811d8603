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
    /// Each with its `World::guise_version` at the time.
    pub choices: Vec<(Id, u32)>,
}

/// One player who is in the world, connected or not.
#[derive(Default)]
pub struct Inbox {
    session: Option<SessionId>,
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
}

/// What is due to one player, as indexes of messages.
#[derive(Default)]
struct Pending {
    numbers: Vec<u32>,
    /// How many of them are already in their `recall`.
    filed: usize,
}

/// Sending a line to a crowd touches only `pending`. It is filed for recall once for each batch, one reader at a time.
#[derive(Default)]
pub struct Post {
    inboxes: FxHashMap<Id, Box<Inbox>>,
    players: FxHashMap<SessionId, Id>,
    messages: Vec<Message>,
    /// For each message, its line if it is one that can be recalled.
    lines: Vec<Option<Rc<Line>>>,
    pending: FxHashMap<Id, Pending>,
    /// What is still due to sessions that have ended.
    parting: Vec<(SessionId, Vec<u32>)>,
}

impl Inbox {
    fn file(&mut self, pending: &mut Pending, lines: &[Option<Rc<Line>>]) {
        let unfiled =
            &pending.numbers[std::mem::replace(&mut pending.filed, pending.numbers.len())..];
        let line = |number: &u32| lines[*number as usize].as_ref();
        let first_kept = unfiled
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, number)| line(number).is_some())
            .nth(RECALL_LINES - 1);
        for line in unfiled[first_kept.map_or(0, |(at, _)| at)..]
            .iter()
            .filter_map(line)
        {
            if self.recall.len() == RECALL_LINES {
                self.recall.pop_front();
            }
            self.recall.push_back(line.clone());
            self.missed += usize::from(self.session.is_none());
        }
    }
}

impl Post {
    pub fn player(&self, session: SessionId) -> Option<Id> {
        self.players.get(&session).copied()
    }

    pub fn inbox(&self, id: Id) -> Option<&Inbox> {
        self.inboxes.get(&id).map(Box::as_ref)
    }

    pub fn inbox_mut(&mut self, id: Id) -> Option<&mut Inbox> {
        self.inboxes.get_mut(&id).map(Box::as_mut)
    }

    pub fn inboxes(&self) -> impl Iterator<Item = (Id, &Inbox)> {
        self.inboxes.iter().map(|(id, inbox)| (*id, &**inbox))
    }

    pub fn is_connected(&self, id: Id) -> bool {
        self.inbox(id).is_some_and(|inbox| inbox.session.is_some())
    }

    pub fn connections(&self) -> usize {
        self.players.len()
    }

    /// What a player has lately perceived, oldest first.
    pub fn recall(&mut self, id: Id) -> Vec<Rc<Line>> {
        let Some(inbox) = self.inboxes.get_mut(&id) else {
            return Vec::new();
        };
        self.pending
            .get_mut(&id)
            .into_iter()
            .for_each(|pending| inbox.file(pending, &self.lines));
        inbox.recall.iter().cloned().collect()
    }

    pub fn open(&mut self, id: Id, key: &Key) -> &mut Inbox {
        self.inboxes.entry(id).or_insert_with(|| {
            self.pending.remove(&id);
            Box::new(Inbox {
                key: key.clone(),
                ..Inbox::default()
            })
        })
    }

    /// Returns what was missed since the link was lost.
    pub fn connect(&mut self, id: Id, session: SessionId) -> Vec<Rc<Line>> {
        let mut recalled = self.recall(id);
        let Some(inbox) = self.inboxes.get_mut(&id) else {
            return Vec::new();
        };
        inbox.session = Some(session);
        self.pending.remove(&id);
        self.players.insert(session, id);
        recalled.split_off(
            recalled
                .len()
                .saturating_sub(std::mem::take(&mut inbox.missed)),
        )
    }

    /// Ends a player's session, once what is pending has been sent.
    pub fn disconnect(&mut self, id: Id) {
        self.send(id, Message::Close);
        let Some((inbox, mut pending)) = self.inboxes.get_mut(&id).zip(self.pending.remove(&id))
        else {
            return;
        };
        inbox.file(&mut pending, &self.lines);
        (inbox.data, inbox.screen_reader, inbox.question) = (None, false, None);
        if let Some(session) = inbox.session.take() {
            self.players.remove(&session);
            self.parting.push((session, pending.numbers));
        }
    }

    pub fn close(&mut self, id: Id) {
        self.disconnect(id);
        self.inboxes.remove(&id);
    }

    pub fn send(&mut self, id: Id, message: Message) {
        self.address(message, None, &[id]);
    }

    /// Sends one line to many, and keeps it for them to recall.
    pub fn publish(&mut self, line: Line, readers: &[Id]) {
        self.address(
            Message::Text(line.text.clone()),
            Some(Rc::new(line)),
            readers,
        );
    }

    fn address(&mut self, message: Message, line: Option<Rc<Line>>, readers: &[Id]) {
        let number = self.messages.len() as u32;
        self.messages.push(message);
        self.lines.push(line);
        for &id in readers {
            self.pending
                .entry(id)
                .or_insert_with(|| Pending {
                    numbers: Vec::with_capacity(16),
                    filed: 0,
                })
                .numbers
                .push(number);
        }
    }

    /// Every message since this was last called, and who gets which.
    pub fn take(&mut self) -> (Vec<Message>, Vec<(SessionId, Vec<u32>)>) {
        let mut deliveries = std::mem::take(&mut self.parting);
        let readers = self.pending.len();
        deliveries.reserve(readers);
        for (id, mut pending) in self.pending.drain() {
            let Some(inbox) = self.inboxes.get_mut(&id) else {
                continue;
            };
            inbox.file(&mut pending, &self.lines);
            deliveries.extend(inbox.session.map(|session| (session, pending.numbers)));
        }
        // A table that one announcement made large would be slow to drain for ever after.
        self.pending.shrink_to(4 * readers);
        self.lines.clear();
        let room_for = self.messages.len();
        (
            std::mem::replace(&mut self.messages, Vec::with_capacity(room_for)),
            deliveries,
        )
    }

    /// A point that [`Self::rewind`] can go back to.
    pub fn mark(&self) -> usize {
        self.messages.len()
    }

    /// Unsays all since `mark`, and hands each inbox to its player in a world that was built again.
    pub fn rewind(&mut self, mark: usize, world: &World) {
        let mut all_pending = std::mem::take(&mut self.pending);
        self.players.clear();
        for (old_id, mut inbox) in std::mem::take(&mut self.inboxes) {
            let mut pending = all_pending.remove(&old_id).unwrap_or_default();
            pending.numbers.retain(|&number| (number as usize) < mark);
            pending.filed = pending.filed.min(pending.numbers.len());
            inbox.question = None;
            match world.find(&inbox.key).filter(|&id| world[id].is_present()) {
                Some(id) => {
                    self.players
                        .extend(inbox.session.map(|session| (session, id)));
                    self.inboxes.insert(id, inbox);
                    self.pending.insert(id, pending);
                }
                None => self
                    .parting
                    .extend(inbox.session.map(|session| (session, pending.numbers))),
            }
        }
        for (_, numbers) in &mut self.parting {
            numbers.retain(|&number| (number as usize) < mark);
            numbers.push(mark as u32);
        }
        self.messages.truncate(mark);
        self.lines.truncate(mark);
        self.address(Message::Close, None, &[]);
    }
}
