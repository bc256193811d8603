//! What is remembered of a page from one of its connections to the next.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Instant;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::game::{SessionId, TicketId};
use crate::net::handed::HandedStay;
use crate::world::Character;

/// More than is said in the time that it takes to notice a dead link.
const KEPT_TEXTS: usize = 300;
/// Half of what is held for a slow client by default, so that a replay fits.
const KEPT_BYTES: usize = 128 << 10;
/// Less passes through an upgrade, since everyone waits while it is copied.
const HANDED_BYTES: usize = 16 << 10;
/// The most that are remembered of pages that have no connection.
const MOST_VACANT: usize = 500;

/// Which connection a stay's text goes to, and whose lines are taken.
#[derive(Clone, Copy, PartialEq)]
pub enum StayHolder {
    /// As far as the server knows, its socket is open.
    Live { session: SessionId, tab: i64 },
    /// Its socket has closed, and the game has not been told yet.
    Lapsed(SessionId),
    /// There has been none since then.
    Vacant(Instant),
    /// The player has left or was put out, and the ticket is good no longer.
    Ended,
}

/// One ticket's time in this process.
pub struct PageStay {
    /// The login that it belongs to.
    pub ticket: TicketId,
    /// Who has it now.
    pub holder: Cell<StayHolder>,
    account_made: Timestamp,
    sent: RefCell<SentTexts>,
}

/// The latest texts, since a dead link takes them as readily as a live one.
struct SentTexts {
    /// Oldest first, each with its number.
    kept: VecDeque<(i64, Rc<str>)>,
    bytes: usize,
    last_number: i64,
}

impl PageStay {
    pub fn session(&self) -> Option<SessionId> {
        match self.holder.get() {
            StayHolder::Live { session, .. } | StayHolder::Lapsed(session) => Some(session),
            StayHolder::Vacant(_) | StayHolder::Ended => None,
        }
    }

    pub fn is_live_on(&self, session: SessionId) -> bool {
        self.tab().is_some() && self.session() == Some(session)
    }

    /// The browser tab that has it open, if one has.
    pub fn tab(&self) -> Option<i64> {
        match self.holder.get() {
            StayHolder::Live { tab, .. } => Some(tab),
            _ => None,
        }
    }

    /// Returns the text's number.
    pub fn keep(&self, text: &Rc<str>) -> i64 {
        let sent = &mut *self.sent.borrow_mut();
        sent.bytes += text.len();
        while (sent.kept.len() >= KEPT_TEXTS || sent.bytes > KEPT_BYTES)
            && let Some((_, oldest)) = sent.kept.pop_front()
        {
            sent.bytes -= oldest.len();
        }
        sent.last_number += 1;
        sent.kept.push_back((sent.last_number, text.clone()));
        sent.last_number
    }

    pub fn texts_after(&self, seen: i64) -> Vec<(i64, Rc<str>)> {
        let sent = self.sent.borrow();
        let unseen = sent.kept.iter().filter(|(number, _)| *number > seen);
        unseen.cloned().collect()
    }

    fn hand_over(&self) -> HandedStay {
        let mut texts = Vec::new();
        let mut bytes = 0;
        for (number, text) in self.sent.borrow().kept.iter().rev() {
            if bytes >= HANDED_BYTES {
                break;
            }
            bytes += text.len();
            texts.push((*number, text.clone()));
        }
        texts.reverse();
        HandedStay {
            ticket: self.ticket.0,
            account_made: self.account_made.as_second(),
            texts,
        }
    }

    /// The page files drafts under the id, which no character of a later game at the same address has either.
    pub fn describe(&self, character: &Character) -> Value {
        let id = format!("{}{}", self.account_made.as_second(), character.key);
        json!({ "id": id, "name": character.name.text() })
    }
}

/// Every stay, by its ticket.
#[derive(Default)]
pub struct PageStays(FxHashMap<TicketId, Rc<PageStay>>);

impl PageStays {
    pub fn get(&self, ticket: TicketId) -> Option<Rc<PageStay>> {
        self.0.get(&ticket).cloned()
    }

    /// A ticket's stay, which is begun if it has none.
    pub fn open(&mut self, ticket: TicketId, account_made: Timestamp) -> Rc<PageStay> {
        let stay = self.0.entry(ticket).or_insert_with(|| {
            let sent = SentTexts {
                kept: VecDeque::new(),
                bytes: 0,
                // So that its numbers follow all that a page has from before a restart.
                last_number: Timestamp::now().as_microsecond(),
            };
            Rc::new(PageStay {
                ticket,
                holder: StayHolder::Vacant(Instant::now()).into(),
                account_made,
                sent: sent.into(),
            })
        });
        stay.clone()
    }

    /// For the next binary, all that a page could still come back to.
    pub fn hand_over(&self) -> Vec<HandedStay> {
        let stays = self.0.values();
        let open = stays.filter(|stay| stay.holder.get() != StayHolder::Ended);
        open.map(|stay| stay.hand_over()).collect()
    }

    pub fn take_over(&mut self, handed: HandedStay) {
        let made = Timestamp::from_second(handed.account_made).unwrap_or_default();
        let stay = self.open(TicketId(handed.ticket), made);
        let sent = &mut *stay.sent.borrow_mut();
        for (number, text) in handed.texts {
            sent.bytes += text.len();
            sent.last_number = sent.last_number.max(number);
            sent.kept.push_back((number, text));
        }
    }

    pub fn remove(&mut self, ticket: TicketId) {
        self.0.remove(&ticket);
    }

    /// If too many are then vacant, the one that has been so longest is forgotten. Its ticket is still good.
    pub fn vacate(&mut self, stay: &PageStay) {
        stay.holder.set(StayHolder::Vacant(Instant::now()));
        let mut vacant = Vec::new();
        for stay in self.0.values() {
            if let StayHolder::Vacant(since) = stay.holder.get() {
                vacant.push((since, stay.ticket));
            }
        }
        if vacant.len() > MOST_VACANT
            && let Some((_, oldest)) = vacant.into_iter().min_by_key(|(since, _)| *since)
        {
            self.remove(oldest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_kept_is_bounded_in_texts_bytes_and_stays() {
        let mut stays = PageStays::default();
        let stay = stays.open(TicketId(0), Timestamp::UNIX_EPOCH);
        let numbers: Vec<i64> = (0..1000).map(|_| stay.keep(&"a line".into())).collect();
        assert_eq!(stay.texts_after(0).len(), KEPT_TEXTS);
        assert_eq!(stay.texts_after(numbers[997]).len(), 2);
        for _ in 0..3 {
            stay.keep(&"x".repeat(KEPT_BYTES / 2).into());
        }
        assert_eq!(stay.texts_after(0).len(), 2);

        for ticket in 1..1000 {
            let stay = stays.open(TicketId(ticket), Timestamp::UNIX_EPOCH);
            stays.vacate(&stay);
        }
        assert_eq!(stays.0.len(), MOST_VACANT);
    }
}
