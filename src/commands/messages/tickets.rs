//! Tickets: asking something of the staff, and their side of it.

use super::showing::{
    ListRow, ThreadPage, listing, marks_in, name_of, save_marks, titled, under, with_day, zone_of,
};
use super::typed::{
    answer_with, number_and_text, number_in, optional_text_in, order_in, target_and_rest, text_in,
    title_in, without_page,
};
use crate::commands::community::{character_named, check_not_a_guest};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::capitalise;
use crate::messages::{EvidenceLine, Missive, Readership, Ticket, TicketKind, keys, load};
use crate::narration::lines;
use crate::resolve::Refusal;
use crate::rules::messages::{MessageReader, Quota, TicketDesk, Withholding, open_ticket, spend};
use crate::text::Style;
use crate::world::World;

pub(in crate::commands) const TICKETS: &[Verb] = &[Verb {
    names: &["tickets", "ticket"],
    usage: "ticket TITLE=TEXT\ntickets [mine|closed]\nticket NUMBER\nticket reply NUMBER=TEXT\nticket close NUMBER[=TEXT]\n\
            ticket reopen NUMBER",
    help: "Asks something of the staff, who answer in the same ticket. Only you and they can read it, and it works while \
           you are muted. You can have ten open. For someone's behaviour use 'report', which only the admins see.\n\
           Staff see every ticket, and can 'ticket assign NUMBER=NAME|me|nobody', 'ticket approve|deny NUMBER[=TEXT]' and 'ticket note NUMBER=TEXT', which the \
           player does not see. The last hundred that were closed can still be read.",
    handler: Handler::Run(|context, command| answer_with(context, command, tickets)),
}];

/// Which tickets a list has, of those that its reader may read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TicketList {
    Open,
    /// Open, and asked by the reader or assigned to them.
    Mine,
    Closed,
    OpenReports,
}

fn tickets(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let (order, rest) = order_in(command.rest);
    // "Close the mine=It has flooded" is a title.
    let names_ticket = number_in(target_and_rest(rest).0).is_some() || !rest.contains('=');
    match &*order {
        "" => list(context, command, TicketList::Open),
        "new" => open(context, command, rest),
        _ if !names_ticket => open(context, command, command.rest),
        "list" | "all" | "page" => list(context, command, TicketList::Open),
        "mine" => list(context, command, TicketList::Mine),
        "closed" => list(context, command, TicketList::Closed),
        "reply" => write(context, command, rest, Some(Readership::All)),
        "note" => write(context, command, rest, Some(Readership::Staff)),
        "add" => write(context, command, rest, None),
        "assign" | "claim" => assign(context, command, rest),
        "close" => close(context, command, rest),
        "approve" => decide(context, command, rest, "Approved."),
        "deny" => decide(context, command, rest, "Declined."),
        "reopen" => reopen(context, command, rest),
        _ => match number_in(without_page(command.rest).0) {
            Some(number) => show(context, command, number),
            None if command.rest.contains('=') => open(context, command, command.rest),
            None => {
                Err("Try 'tickets', 'ticket NUMBER', or 'ticket TITLE=TEXT' to open one.".into())
            }
        },
    }
}

fn open(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    check_not_a_guest(context, command)?;
    let (title, text) = match typed.split_once('=') {
        Some((title, text)) => (title_in(title)?, text),
        None => ("", typed),
    };
    let text = text_in(text, "ticket A house=May I have one on the green?")?;
    let asker = MessageReader::of(context, command.actor);
    spend(context, &asker, Quota::Tickets)?;
    let number = open_ticket(context, &asker.character, title, &text)?;
    Ok(format!(
        "Ticket {number} has gone to the staff. You will be told when they answer, and 'ticket {number}' shows it."
    ))
}

/// "with Ann", "closed by Bob", or neither.
fn standing_of(world: &World, ticket: &Ticket) -> Option<String> {
    match (&ticket.closure, &ticket.assignee) {
        (Some(closure), _) => Some(format!("closed by {}", closure.by.shown(world.cast()))),
        (None, Some(assignee)) => Some(format!("with {}", name_of(world, Some(assignee)))),
        (None, None) => None,
    }
}

pub(super) fn list(
    context: &Context,
    command: &Command,
    which: TicketList,
) -> Result<String, Refusal> {
    let world = &context.world;
    let reader = MessageReader::of(context, command.actor);
    let desk = TicketDesk::load(context)?;
    let marks = marks_in(context, &reader, keys::TICKETS)?;
    let mut rows = Vec::new();
    for thread in desk.tickets.threads() {
        let ticket = &thread.detail;
        let is_open = ticket.closure.is_none();
        let is_listed = match which {
            TicketList::Open => is_open,
            TicketList::Mine => {
                is_open
                    && (reader.wrote(&thread.opening)
                        || ticket.assignee.as_ref() == Some(reader.key()))
            }
            TicketList::Closed => !is_open,
            TicketList::OpenReports => is_open && ticket.kind == TicketKind::Report,
        };
        if is_listed && let Some(reader) = reader.at_ticket(world, ticket) {
            let mut row = ListRow::with_replies(world, &reader, &marks, thread);
            if ticket.kind == TicketKind::Report && which != TicketList::OpenReports {
                row.notes.insert(0, "report".to_owned());
            }
            row.notes.extend(standing_of(world, ticket));
            rows.push(row);
        }
    }
    let (again, when_empty) = match which {
        TicketList::Open if reader.is_staff() => ("tickets", "There are no open tickets."),
        TicketList::Open => (
            "tickets",
            "You have no open tickets. 'ticket TITLE=TEXT' asks something of the staff.",
        ),
        TicketList::Mine => (
            "tickets mine",
            "You have no open tickets. 'tickets closed' lists any others.",
        ),
        TicketList::Closed => ("tickets closed", "There are no closed tickets."),
        TicketList::OpenReports => ("reports", "There are no open reports."),
    };
    if rows.is_empty() {
        return Ok(when_empty.to_owned());
    } else if which == TicketList::Closed {
        rows.reverse();
    }
    let zone = zone_of(world, command.me());
    let about = |number, missive: &Missive| {
        let asker = desk
            .tickets
            .get(number)
            .map(|thread| thread.detail.asker.shown(world.cast()));
        with_day(
            &Style::Person.paint(&asker.unwrap_or_default()),
            missive,
            world,
            &zone,
        )
    };
    Ok(listing(
        context,
        &rows,
        without_page(command.rest).1,
        again,
        about,
    )?)
}

pub(super) fn show(
    context: &mut Context,
    command: &Command,
    number: u64,
) -> Result<String, Refusal> {
    let desk = TicketDesk::load(context)?;
    let (thread, reader) = desk.find(
        &context.world,
        &MessageReader::of(context, command.actor),
        number,
    )?;
    let ticket = &thread.detail;
    let mut marks = marks_in(context, &reader, keys::TICKETS)?;
    let again = format!("ticket {number}");
    let page = ThreadPage::read(
        context,
        &reader,
        &mut marks,
        &desk.tickets,
        thread,
        without_page(command.rest).1,
        &again,
    )?;
    save_marks(context, &reader, keys::TICKETS, marks)?;
    let mut evidence: Vec<EvidenceLine> = Vec::new();
    if ticket.kind == TicketKind::Report && reader.withholding == Withholding::Nothing {
        evidence = load(&context.archive, &keys::evidence(number))?;
        context.audit(command.actor, format!("read report {number}"));
    }
    let world = &context.world;
    let zone = zone_of(world, command.me());
    let standing =
        standing_of(world, ticket).map_or(String::new(), |standing| format!(", {standing}"));
    // Nobody but an admin can read the ticket of a character who is deleted.
    let asker = Style::Person.paint(&ticket.asker.shown_to_admins(world.cast()));
    let mut parts = vec![
        titled(
            &format!("{} {number}{standing}", capitalise(ticket.kind.noun())),
            &page.opening.title,
        ),
        under(&format!("From {asker}"), &page.opening, &zone),
    ];
    for EvidenceLine { age, by, text } in evidence {
        let by = by.map_or("world".to_owned(), |by| by.shown_to_admins(world.cast()));
        parts.push(format!(
            "-{}s [{by}] {}",
            age / 1000,
            Style::Authored.paint(&text.replace('\n', " / "))
        ));
    }
    // These have no numbers, since a gap in them would tell of a note.
    for (_, posting, missive) in &page.replies {
        let what = if posting.readership == Readership::Staff {
            "Note for staff"
        } else {
            "Reply"
        };
        parts.push(under(
            &format!("{what}, from {}", name_of(world, posting.by.as_ref())),
            missive,
            &zone,
        ));
    }
    parts.push(page.footer);
    Ok(lines(parts))
}

/// A ticket that a command is to change.
struct TicketInHand<'t> {
    desk: TicketDesk,
    number: u64,
    kind: TicketKind,
    /// Whoever typed the command, as they read this ticket.
    typist: MessageReader,
    /// What followed the number.
    text: &'t str,
}

impl<'t> TicketInHand<'t> {
    fn take(
        context: &mut Context,
        command: &Command,
        typed: &'t str,
        example: &str,
    ) -> Result<Self, Refusal> {
        let reader = MessageReader::of(context, command.actor);
        let (number, text) = number_and_text(typed, None, example)?;
        let desk = TicketDesk::load(context)?;
        let (thread, typist) = desk.find(&context.world, &reader, number)?;
        let kind = thread.detail.kind;
        spend(context, &typist, Quota::Tickets)?;
        Ok(Self {
            desk,
            number,
            kind,
            typist,
            text,
        })
    }

    fn is_handler(&self) -> bool {
        self.typist.withholding == Withholding::Nothing
    }

    fn check_may_settle(&self) -> Result<(), Refusal> {
        if self.kind == TicketKind::Report && !self.is_handler() {
            return Err("Only an admin can close a report, or reopen one.".into());
        }
        Ok(())
    }

    /// Saves it, and audits what staff have done.
    fn settle(self, context: &mut Context, command: &Command, deed: &str) {
        if self.is_handler() {
            context.audit(
                command.actor,
                format!("{deed} {} {}", self.kind.noun(), self.number),
            );
        }
        self.desk.save(context);
    }
}

/// With no `readership`, staff write a note and a player a reply, which is the safe reading of a MUSH's `+job/add`.
fn write(
    context: &mut Context,
    command: &Command,
    typed: &str,
    readership: Option<Readership>,
) -> Result<String, Refusal> {
    const EXAMPLE: &str = "ticket reply 3=Thank you";
    let mut held = TicketInHand::take(context, command, typed, EXAMPLE)?;
    let readership = readership.unwrap_or(if held.is_handler() {
        Readership::Staff
    } else {
        Readership::All
    });
    if readership == Readership::Staff && !held.is_handler() {
        return Err("Notes are for the staff who deal with it. Try 'ticket reply'.".into());
    }
    let number = held.number;
    held.desk.reply(
        context,
        number,
        &held.typist.character,
        &text_in(held.text, EXAMPLE)?,
        readership,
    )?;
    held.desk.save(context);
    let noun = held.kind.noun();
    Ok(match readership {
        Readership::Staff => format!(
            "You add a note to {noun} {number}. Only staff see it: 'ticket reply' is for the player."
        ),
        _ => format!("You reply to {noun} {number}."),
    })
}

fn assign(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    let mut held = TicketInHand::take(context, command, typed, "ticket assign 3=me")?;
    if !held.is_handler() {
        return Err("Only the staff who deal with it can assign it.".into());
    }
    let assignee = match &*held.text.to_lowercase() {
        "" | "me" => Some(held.typist.character.clone()),
        "nobody" | "none" => None,
        _ => Some(character_named(&context.world, held.text)?.clone()),
    };
    held.desk.assign(
        context,
        held.number,
        &held.typist.character,
        assignee.as_deref(),
    )?;
    let name = assignee
        .as_ref()
        .map_or("nobody", |assignee| assignee.name.text());
    let answer = format!(
        "{} {} is now with {name}.",
        capitalise(held.kind.noun()),
        held.number
    );
    held.settle(context, command, &format!("assign to {name}"));
    Ok(answer)
}

pub(super) fn close(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    let held = TicketInHand::take(context, command, typed, "ticket close 3=Done")?;
    let last_word = held.text;
    close_with(context, command, held, last_word)
}

/// Closes a ticket with a last word that begins with the staff's verdict.
fn decide(
    context: &mut Context,
    command: &Command,
    typed: &str,
    verdict: &str,
) -> Result<String, Refusal> {
    let held = TicketInHand::take(context, command, typed, "ticket approve 3=It is yours")?;
    if !held.is_handler() {
        return Err("Only the staff who deal with it can approve or deny it.".into());
    }
    let last_word = format!("{verdict} {}", held.text);
    close_with(context, command, held, &last_word)
}

fn close_with(
    context: &mut Context,
    command: &Command,
    mut held: TicketInHand,
    last_word: &str,
) -> Result<String, Refusal> {
    held.check_may_settle()?;
    held.desk.close(
        context,
        &[held.number],
        &held.typist.character,
        &optional_text_in(last_word)?,
    )?;
    let answer = format!(
        "{} {} is closed.",
        capitalise(held.kind.noun()),
        held.number
    );
    held.settle(context, command, "close");
    Ok(answer)
}

fn reopen(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    let mut held = TicketInHand::take(context, command, typed, "ticket reopen 3")?;
    held.check_may_settle()?;
    held.desk.reopen(context, held.number, &held.typist)?;
    if !held.text.is_empty() {
        held.desk.reply(
            context,
            held.number,
            &held.typist.character,
            &optional_text_in(held.text)?,
            Readership::All,
        )?;
    }
    let answer = format!(
        "{} {} is open again.",
        capitalise(held.kind.noun()),
        held.number
    );
    held.settle(context, command, "reopen");
    Ok(answer)
}
