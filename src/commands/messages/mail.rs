//! Reading one's mail, and keeping it in order.

use std::mem;

use super::mail_sending::{MailReader, ReplyTo, forward, no_such_letter, reply, report, send};
use super::showing::{ListRow, ThreadPage, listing, name_of, titled, under, with_day, zone_of};
use super::typed::{answer_with, number_in, order_in, ranges_in, without_page};
use crate::commands::community::{character_named, check_not_a_guest};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, counted};
use crate::messages::{Missive, Thread};
use crate::narration::lines;
use crate::resolve::Refusal;
use crate::rules::messages::{MOST_LETTERS, MessageReader, release};
use crate::world::World;
use crate::world::definition::Key;

pub(in crate::commands) const MAIL: &[Verb] = &[Verb {
    names: &["mail"],
    usage: "mail [NUMBER|next|sent|from NAME]\nmail NAME NAME=SUBJECT/TEXT\nmail reply|replyall [NUMBER=]TEXT\n\
            mail forward NUMBER=NAMES[/TEXT]\nmail delete|keep|unkeep|unread NUMBERS\nmail undelete|purge|catchup\n\
            mail report NUMBER=TEXT",
    help: "Letters, out of character, to up to twenty players. '%r' starts a new paragraph. Alone, it lists yours, and a \
           reply with no number answers the one that you read last. 'mail undelete' brings back what you last deleted, \
           and 'mail report' shows a letter to the admins.\n\
           A mailbox holds 300 letters, and 100 more that you 'mail keep'. Past that the oldest make way: first those of \
           anyone who has sent you more than sixty, and then those that you have read. Your last 100 are in 'mail sent'. \
           A sender is never told whether a letter was read.",
    handler: Handler::Run(|context, command| answer_with(context, command, mail)),
}];

const MOST_KEPT: usize = 100;
/// The list names no more of those to whom a letter went.
const MOST_NAMES_IN_A_ROW: usize = 3;

fn mail(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    check_not_a_guest(context, command)?;
    let (order, rest) = order_in(command.rest);
    match &*order {
        "reply" => reply(context, command, rest, ReplyTo::Sender),
        "replyall" => reply(context, command, rest, ReplyTo::Everyone),
        "forward" | "fwd" => forward(context, command, rest),
        "report" => report(context, command, rest),
        "send" | "to" => send(context, command, rest),
        "" | "list" | "page" => list(context, command, None),
        "from" => {
            let sender = character_named(&context.world, without_page(rest).0)?
                .key
                .clone();
            list(context, command, Some(sender))
        }
        "sent" => sent(context, command, rest),
        "next" | "new" if rest.is_empty() => next(context, command),
        "read" => read(
            context,
            command,
            number_in(rest).ok_or("Give its number: 'mail 3'.")?,
        ),
        "delete" | "clear" => delete(context, command, rest),
        "undelete" | "unclear" => undelete(context, command),
        "purge" => purge(context, command),
        "keep" => keep(context, command, rest, true),
        "unkeep" => keep(context, command, rest, false),
        "unread" => mark_unread(context, command, rest),
        "catchup" => catch_up(context, command),
        _ => match number_in(&order) {
            Some(number) if rest.is_empty() => read(context, command, number),
            _ => send(context, command, command.rest),
        },
    }
}

fn list(context: &Context, command: &Command, sender: Option<Key>) -> Result<String, Refusal> {
    let world = &context.world;
    let MailReader { reader, mailbox } = MailReader::load(context, command)?;
    let mut letters = reader.threads(world, &mailbox.inbox);
    let mut again = "mail".to_owned();
    if sender.is_some() {
        letters.retain(|letter| letter.opening.by == sender);
        again = format!("mail from {}", name_of(world, sender.as_ref()));
    }
    if letters.is_empty() {
        return Ok(match sender {
            Some(_) => format!("You have no mail from {}.", name_of(world, sender.as_ref())),
            None => "You have no mail. 'mail NAME=SUBJECT/TEXT' sends some.".to_owned(),
        });
    }
    let mut rows = Vec::new();
    for letter in letters.iter().rev() {
        let mut row = ListRow::of(world, &reader, &mailbox.marks, letter);
        if letter.is_kept {
            row.notes.push("kept".to_owned());
        }
        rows.push(row);
    }
    let zone = zone_of(world, command.me());
    let about = |_, missive: &Missive| {
        with_day(
            &format!("From {}", name_of(world, missive.by.as_ref())),
            missive,
            world,
            &zone,
        )
    };
    let mut parts = vec![
        format!(
            "You have {}. 'mail NUMBER' reads one.",
            counted(rows.len(), "letter")
        ),
        listing(context, &rows, without_page(command.rest).1, &again, about)?,
    ];
    if mailbox.inbox.is_nearly_full(MOST_LETTERS) {
        parts.push(format!(
            "Past {MOST_LETTERS}, old letters make way for new. 'mail keep NUMBER' saves one."
        ));
    }
    Ok(lines(parts))
}

/// "you, Ann and Bob".
fn readers_of(world: &World, reader: &MessageReader, missive: &Missive, most: usize) -> String {
    let mut names = Vec::new();
    for key in missive.to.iter().take(most) {
        names.push(if key == reader.key() {
            "you".to_owned()
        } else {
            name_of(world, Some(key))
        });
    }
    match missive.to.len() {
        0 => names.push("you".to_owned()),
        count if count > most => names.push(counted(count - most, "other")),
        _ => {}
    }
    and_list(&names)
}

fn in_full(
    context: &Context,
    command: &Command,
    reader: &MessageReader,
    heading: &str,
    page: &ThreadPage,
) -> String {
    let world = &context.world;
    let zone = zone_of(world, command.me());
    let addressed = |missive: &Missive| {
        let from = name_of(world, missive.by.as_ref());
        under(
            &format!(
                "From {from} to {}",
                readers_of(world, reader, missive, usize::MAX)
            ),
            missive,
            &zone,
        )
    };
    let mut parts = vec![
        titled(heading, &page.opening.title),
        addressed(&page.opening),
    ];
    for (.., enclosed) in &page.replies {
        parts.push(titled("Forwarded", &enclosed.title));
        parts.push(match enclosed.to[..] {
            [] => under(
                &format!("From {}", name_of(world, enclosed.by.as_ref())),
                enclosed,
                &zone,
            ),
            _ => addressed(enclosed),
        });
    }
    lines(parts)
}

fn read(context: &mut Context, command: &Command, number: u64) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    let letter = own.letter(&context.world, number)?.clone();
    let mailbox = &mut own.mailbox;
    let page = ThreadPage::read(
        context,
        &own.reader,
        &mut mailbox.marks,
        &mailbox.inbox,
        &letter,
        None,
        "mail",
    )?;
    own.save(context);
    Ok(in_full(
        context,
        command,
        &own.reader,
        &format!("Letter {number}"),
        &page,
    ))
}

fn next(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let MailReader { reader, mailbox } = MailReader::load(context, command)?;
    match reader
        .unread(&context.world, &mailbox.marks, &mailbox.inbox)
        .first()
    {
        Some(&number) => read(context, command, number),
        None => Ok("You have no unread mail.".to_owned()),
    }
}

fn sent(context: &Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    let world = &context.world;
    let MailReader { reader, mailbox } = MailReader::load(context, command)?;
    if let Some(number) = number_in(typed) {
        let letter = mailbox
            .sent
            .get(number)
            .ok_or("You have no such letter. 'mail sent' lists them.")?;
        let page = ThreadPage::read(
            context,
            &reader,
            &mut Default::default(),
            &mailbox.sent,
            letter,
            None,
            "mail sent",
        )?;
        return Ok(in_full(
            context,
            command,
            &reader,
            &format!("Sent letter {number}"),
            &page,
        ));
    }
    let mut rows = Vec::new();
    for Thread {
        number, opening, ..
    } in mailbox.sent.threads().iter().rev()
    {
        rows.push(ListRow {
            number: *number,
            opening,
            notes: Vec::new(),
        });
    }
    if rows.is_empty() {
        return Ok("You have sent no mail.".to_owned());
    }
    let zone = zone_of(world, command.me());
    let about = |_, missive: &Missive| {
        with_day(
            &format!(
                "To {}",
                readers_of(world, &reader, missive, MOST_NAMES_IN_A_ROW)
            ),
            missive,
            world,
            &zone,
        )
    };
    Ok(lines([
        format!(
            "You have sent {}. 'mail sent NUMBER' reads one.",
            counted(rows.len(), "letter")
        ),
        listing(context, &rows, without_page(typed).1, "mail sent", about)?,
    ]))
}

/// The letters in the inbox that some numbers name, or with none the one that was read last.
fn chosen(world: &World, own: &MailReader, typed: &str, order: &str) -> Result<Vec<u64>, Refusal> {
    let ranges = match own.mailbox.marks.current {
        Some(current) if typed.is_empty() => vec![current..=current],
        _ => ranges_in(typed, &format!("mail {order} 3 5-7"))?,
    };
    let letters = own.reader.threads(world, &own.mailbox.inbox);
    let mut numbers: Vec<u64> = letters.iter().map(|letter| letter.number).collect();
    numbers.retain(|number| ranges.iter().any(|range| range.contains(number)));
    if numbers.is_empty() {
        Err(no_such_letter())
    } else {
        Ok(numbers)
    }
}

/// "letter 3", or "four letters".
fn these(numbers: &[u64]) -> String {
    match numbers {
        [only] => format!("letter {only}"),
        _ => counted(numbers.len(), "letter"),
    }
}

fn delete(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    if let ("sent", typed) = (&*order_in(typed).0, order_in(typed).1) {
        let ranges = ranges_in(typed, "mail delete sent 3")?;
        let gone = own
            .mailbox
            .sent
            .take(|letter| ranges.iter().any(|range| range.contains(&letter.number)));
        if gone.is_empty() {
            return Err("You have no such letter. 'mail sent' lists them.".into());
        }
        release(context, own.reader.key(), &gone)?;
        own.save(context);
        return Ok(format!(
            "You delete your copy of {}. Those who were sent one still have theirs.",
            counted(gone.len(), "letter")
        ));
    }
    let numbers = chosen(&context.world, &own, typed, "delete")?;
    let gone = own
        .mailbox
        .inbox
        .take(|letter| numbers.contains(&letter.number) && !letter.is_kept);
    let deleted: Vec<u64> = gone.iter().map(|letter| letter.number).collect();
    if deleted.is_empty() {
        return Err("What you have kept cannot be deleted until you 'mail unkeep' it.".into());
    }
    let earlier = mem::replace(&mut own.mailbox.bin, gone);
    release(context, own.reader.key(), &earlier)?;
    own.save(context);
    let but = if deleted.len() < numbers.len() {
        ", and leave what you have kept"
    } else {
        ""
    };
    Ok(format!(
        "You delete {}{but}. 'mail undelete' undoes that.",
        these(&deleted)
    ))
}

fn undelete(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    let mut numbers = Vec::new();
    for letter in mem::take(&mut own.mailbox.bin) {
        numbers.push(letter.number);
        // Its mark may have been forgotten meanwhile, and it was seen in the list at least.
        let id = letter.opening.id;
        own.mailbox.inbox.restore(letter);
        own.mailbox
            .marks
            .note(&own.mailbox.inbox, numbers[numbers.len() - 1], id);
    }
    if numbers.is_empty() {
        return Err("There is no deleted mail to bring back.".into());
    }
    own.save(context);
    Ok(format!("You have {} back.", these(&numbers)))
}

fn purge(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    let gone = mem::take(&mut own.mailbox.bin);
    release(context, own.reader.key(), &gone)?;
    own.save(context);
    Ok("The mail that you deleted is gone for good.".to_owned())
}

fn keep(
    context: &mut Context,
    command: &Command,
    typed: &str,
    is_kept: bool,
) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    let numbers = chosen(
        &context.world,
        &own,
        typed,
        if is_kept { "keep" } else { "unkeep" },
    )?;
    for &number in &numbers {
        own.mailbox
            .inbox
            .get_mut(number)
            .ok_or_else(no_such_letter)?
            .is_kept = is_kept;
    }
    if own
        .mailbox
        .inbox
        .threads()
        .iter()
        .filter(|letter| letter.is_kept)
        .count()
        > MOST_KEPT
    {
        return Err(format!(
            "You can keep up to {MOST_KEPT} letters. 'mail unkeep NUMBER' lets one go."
        )
        .into());
    }
    own.save(context);
    Ok(format!(
        "You {} {}.",
        if is_kept { "keep" } else { "no longer keep" },
        these(&numbers)
    ))
}

fn mark_unread(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    let numbers = chosen(&context.world, &own, typed, "unread")?;
    for &number in &numbers {
        own.mailbox.marks.mark_unread(number);
    }
    own.save(context);
    Ok(format!("You mark {} as unread.", these(&numbers)))
}

fn catch_up(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    own.mailbox.marks.catch_up(own.mailbox.inbox.latest());
    own.save(context);
    Ok("All your mail is marked as read.".to_owned())
}
