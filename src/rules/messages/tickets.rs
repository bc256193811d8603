//! Opening, answering and closing tickets. No mute stops any of it.

use super::mail::send_notice;
use super::reading::{MessageReader, Withholding};
use super::writing::{add_reply, alert, all_or_nothing, new_missive};
use crate::context::Context;
use crate::english::{capitalise, cardinal, counted};
use crate::messages::{
    Closure, Custody, EvidenceLine, MarksByFolder, Missive, Readership, Signature, Thread, Ticket,
    TicketKind, Tickets, discard, keys, load, read_missive, write_missive,
};
use crate::resolve::{Outcome, Refusal};
use crate::world::definition::Key;
use crate::world::{Character, World};

/// From this many open of one kind, no more are taken from an account that has one.
const MOST_OPEN: usize = 1000;
/// Of each kind.
const MOST_CLOSED: usize = 100;

/// The tickets, as one command has them. Its changes are saved by [`Self::save`].
pub struct TicketDesk {
    /// All of them.
    pub tickets: Tickets,
}

/// Opens a ticket in a character's name, tells the staff, and returns its number. It is refused if their account has
/// too many open. The text is plain, and may have several lines.
pub fn open_ticket(
    context: &mut Context,
    asker: &Character,
    title: &str,
    text: &str,
) -> Result<u64, Refusal> {
    all_or_nothing(context, |context| {
        let mut desk = TicketDesk::load(context)?;
        let number = desk.open(context, asker, TicketKind::Request, title, text)?;
        desk.save(context);
        Ok(number)
    })
}

/// `evidence` is given how many reports are open.
pub fn file_report(
    context: &mut Context,
    asker: &Character,
    complaint: &str,
    evidence: impl FnOnce(&mut Context, usize) -> Vec<EvidenceLine>,
) -> Outcome {
    all_or_nothing(context, |context| {
        let mut desk = TicketDesk::load(context)?;
        let waiting = desk.open_of(TicketKind::Report).count();
        let number = desk.open(context, asker, TicketKind::Report, "", complaint)?;
        let evidence = evidence(context, waiting);
        context.archive.put(keys::evidence(number), &evidence);
        desk.save(context);
        Ok(())
    })
}

fn missive_in(ticket: &Ticket, world: &World, by: &Key, title: &str, text: &str) -> Missive {
    let custody = match (ticket.kind, &ticket.asker.key) {
        (TicketKind::Request, Some(asker)) => Custody::Asker(asker.clone()),
        _ => Custody::Staff,
    };
    Missive {
        custody,
        ..new_missive(world, Some(by), title, text)
    }
}

/// Tells the staff who deal with a ticket what someone has done to it, and its asker too unless that is for staff.
fn announce(
    context: &mut Context,
    thread: &Thread<Ticket>,
    doer: &Character,
    deed: &str,
    readership: Readership,
) {
    let Thread { number, detail, .. } = thread;
    let news = format!(
        "{} has {deed} {} {number} ('ticket {number}')",
        doer.name.text(),
        detail.kind.noun()
    );
    alert(context, "", |world, reader| {
        let is_handler = reader.at_ticket(world, detail)?.withholding == Withholding::Nothing;
        let is_told = *reader.key() != doer.key && (is_handler || readership == Readership::All);
        is_told.then(|| news.clone())
    });
}

impl TicketDesk {
    pub fn load(context: &Context) -> Result<Self, Refusal> {
        Ok(Self {
            tickets: load(&context.archive, keys::TICKETS)?,
        })
    }

    /// Also frees deleted characters' tickets, and those that have been closed longest.
    pub fn save(mut self, context: &mut Context) {
        let mut freed = self
            .tickets
            .take(|thread| thread.detail.has_lapsed(context.world.cast()));
        for kind in [TicketKind::Request, TicketKind::Report] {
            let mut closed = Vec::new();
            for Thread { number, detail, .. } in self.tickets.threads() {
                if let Some(closure) = &detail.closure
                    && detail.kind == kind
                {
                    closed.push((closure.at, *number));
                }
            }
            closed.sort_unstable();
            closed.truncate(closed.len().saturating_sub(MOST_CLOSED));
            freed.extend(
                self.tickets
                    .take(|thread| closed.iter().any(|(_, number)| *number == thread.number)),
            );
        }
        discard(&mut context.archive, &freed);
        for thread in freed {
            context.archive.remove(keys::evidence(thread.number));
        }
        context.archive.put(keys::TICKETS, &self.tickets);
    }

    /// A ticket, and how someone reads it. One that they may not read is as one that is not there.
    pub fn find(
        &self,
        world: &World,
        reader: &MessageReader,
        number: u64,
    ) -> Result<(&Thread<Ticket>, MessageReader), Refusal> {
        let found = self.tickets.get(number);
        let found =
            found.and_then(|thread| Some((thread, reader.at_ticket(world, &thread.detail)?)));
        found.ok_or_else(|| "There is no such ticket. 'tickets' lists them.".into())
    }

    fn thread_mut(&mut self, number: u64) -> Result<&mut Thread<Ticket>, Refusal> {
        Ok(self
            .tickets
            .get_mut(number)
            .ok_or("There is no such ticket.")?)
    }

    fn open_of(&self, kind: TicketKind) -> impl Iterator<Item = &Ticket> {
        let all = self.tickets.threads().iter().map(|thread| &thread.detail);
        all.filter(move |ticket| ticket.kind == kind && ticket.closure.is_none())
    }

    fn check_room(&self, world: &World, asker: &Character, kind: TicketKind) -> Outcome {
        let (most, who) = match kind {
            TicketKind::Request => (10, "The staff"),
            TicketKind::Report => (5, "An admin"),
        };
        let fellows = world.cast().of_account(asker.account);
        let is_own = |ticket: &&Ticket| {
            fellows
                .iter()
                .any(|fellow| ticket.asker.key.as_ref() == Some(&fellow.key))
        };
        let own = self.open_of(kind).filter(is_own).count();
        let is_crowded = self.open_of(kind).count() >= MOST_OPEN;
        // A guest is someone new each time, and so would always have room.
        if is_crowded && asker.account.is_a_guests() {
            return Err("Too many reports are waiting to take one from a guest. 'block' stops someone at once.".into());
        } else if own >= most || (own > 0 && is_crowded) {
            let waiting = counted(own, kind.noun());
            return Err(format!(
                "You have {waiting} waiting already. {who} will get to what you have sent."
            )
            .into());
        }
        Ok(())
    }

    fn open(
        &mut self,
        context: &mut Context,
        asker: &Character,
        kind: TicketKind,
        title: &str,
        text: &str,
    ) -> Result<u64, Refusal> {
        self.check_room(&context.world, asker, kind)?;
        let ticket = Ticket {
            kind,
            asker: Signature::from(asker),
            assignee: None,
            closure: None,
        };
        let missive = missive_in(&ticket, &context.world, &asker.key, title, text);
        let opening = write_missive(&mut context.archive, &missive, context.world.now)?;
        // A login looks at the tickets only for staff, and for those who have marks in them.
        let mut marks: MarksByFolder = load(&context.archive, &keys::marks(&asker.key))?;
        marks.entry(keys::TICKETS.to_owned()).or_default();
        context.archive.put(keys::marks(&asker.key), &marks);
        let number = self.tickets.add(opening, Vec::new(), ticket.clone());
        let name = asker.name.text();
        let news = match kind {
            TicketKind::Request => format!("{name} has opened a ticket ('ticket {number}')"),
            TicketKind::Report => format!("{name} has filed a report. See 'reports {number}'"),
        };
        alert(context, title, |world, reader| {
            let is_handler = reader.at_ticket(world, &ticket)?.withholding == Withholding::Nothing;
            is_handler.then(|| news.clone())
        });
        Ok(number)
    }

    /// Adds a reply, or with [`Readership::Staff`] a note.
    pub fn reply(
        &mut self,
        context: &mut Context,
        number: u64,
        by: &Character,
        text: &str,
        readership: Readership,
    ) -> Outcome {
        let thread = self.thread_mut(number)?;
        if thread.detail.closure.is_some() && readership == Readership::All {
            return Err(format!("That {} is closed.", thread.detail.kind.noun()).into());
        }
        let missive = missive_in(&thread.detail, &context.world, &by.key, "", text);
        add_reply(context, thread, &missive)?.readership = readership;
        let deed = if readership == Readership::All {
            "replied to"
        } else {
            "added a note to"
        };
        announce(context, thread, by, deed, readership);
        Ok(())
    }

    pub fn assign(
        &mut self,
        context: &mut Context,
        number: u64,
        by: &Character,
        to: Option<&Character>,
    ) -> Outcome {
        let thread = self.thread_mut(number)?;
        thread.detail.assignee = to.map(|assignee| assignee.key.clone());
        let deed = match to {
            Some(assignee) if assignee.key == by.key => "taken".to_owned(),
            Some(assignee) => format!("given {}", assignee.name.text()),
            None => "unassigned".to_owned(),
        };
        announce(context, thread, by, &deed, Readership::Staff);
        Ok(())
    }

    /// Closes some tickets of one asker's, who is told by mail unless they did it. The last word may be empty.
    pub fn close(
        &mut self,
        context: &mut Context,
        numbers: &[u64],
        by: &Character,
        last_word: &str,
    ) -> Outcome {
        let mut last = None;
        for &number in numbers {
            let thread = self.thread_mut(number)?;
            if thread.detail.closure.is_some() {
                return Err(
                    format!("That {} is closed already.", thread.detail.kind.noun()).into(),
                );
            }
            if !last_word.is_empty() {
                let missive = missive_in(&thread.detail, &context.world, &by.key, "", last_word);
                add_reply(context, thread, &missive)?;
            }
            thread.detail.closure = Some(Closure {
                by: by.into(),
                at: context.world.now,
            });
            announce(context, thread, by, "closed", Readership::Staff);
            last = Some(thread.clone());
        }
        let Some(Thread {
            number,
            opening,
            detail,
            ..
        }) = last
        else {
            return Ok(());
        };
        let Some(asker) = detail.asker.key.filter(|asker| *asker != by.key) else {
            return Ok(());
        };
        let noun = detail.kind.noun();
        let closer = by.name.text();
        if numbers.len() > 1 {
            let text = format!(
                "{closer} has closed {} of your {noun}s. 'tickets closed' lists them.",
                cardinal(numbers.len())
            );
            return Ok(send_notice(
                context,
                &asker,
                &format!("Your {noun}s are closed"),
                &text,
            )?);
        }
        let headline = read_missive(&context.archive, opening.id)?.headline();
        let mut text = format!("{closer} has closed your {noun}. 'ticket {number}' shows it.");
        if !last_word.is_empty() {
            text += &format!("\n\n{closer} wrote: {last_word}");
        }
        let subject = format!("{} {number} is closed: {headline}", capitalise(noun));
        Ok(send_notice(context, &asker, &subject, &text)?)
    }

    pub fn reopen(&mut self, context: &mut Context, number: u64, by: &MessageReader) -> Outcome {
        let ticket = &self.thread_mut(number)?.detail;
        let kind = ticket.kind;
        if ticket.closure.is_none() {
            return Err(format!("That {} is open.", kind.noun()).into());
        } else if by.withholding != Withholding::Nothing {
            self.check_room(&context.world, &by.character, kind)?;
        }
        let thread = self.thread_mut(number)?;
        thread.detail.closure = None;
        announce(context, thread, &by.character, "reopened", Readership::All);
        Ok(())
    }
}
