//! Reading one's mail, and keeping it in order.

use std::mem;

use super::mail_sending::{MailReader, ReplyTo, forward, no_such_letter, reply, report, send};
use super::showing::{ListRow, ThreadPage, listing, name_of, titled, under, with_day, zone_of};
use super::typed::{answer_with, number_in, order_in, ranges_in, without_page};
use crate::commands::community::{character_named, check_not_a_guest};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, counted};
use crate::messages::{Missive, Thread, read_missives};
use crate::narration::lines;
use crate::resolve::Refusal;
use crate::rules::messages::{MOST_LETTERS, MessageReader, release};
use crate::world::World;
use crate::world::definition::Key;

pub(in crate::commands) const MAIL: &[Verb] = &[Verb {
    names: &["mail"],
    usage: "mail [NUMBER|next|last|unread|from NAME]\nmail sent [NUMBER|NAME]\nmail NAME NAME=SUBJECT/TEXT\nmail reply|replyall [NUMBER=]TEXT\n\
            mail forward NUMBER=NAMES[/TEXT]\nmail delete|keep|unkeep|unread NUMBERS\nmail undelete [NUMBERS]\nmail purge|catchup\n\
            mail report NUMBER=TEXT",
    help: "Letters, out of character, to up to twenty players. '%r' starts a new paragraph. Alone, it lists yours, and a \
           reply with no number answers the one that you read last. 'mail undelete' brings back what you last deleted, \
           and 'mail report' shows a letter to the admins.\n\
           A mailbox holds 300 letters, and 100 more that you 'mail keep'. Past that the oldest make way: first those of \
           anyone who has sent you more than sixty, and then those that you have read. Your last 100 are in 'mail sent'. \
           A sender is never told whether a letter was read.",
    handler: Handler::Run(|context, command| answer_with(context, command, mail)),
}];

const NONE_UNREAD: &str = "You have no unread mail.";
const MOST_KEPT: usize = 100;
/// The list names no more of those to whom a letter went.
const MOST_NAMES_IN_A_ROW: usize = 3;

/// Which letters of the inbox a list has.
enum LetterList {
    All,
    Unread,
    From(Key),
}

fn mail(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    check_not_a_guest(context, command)?;
    let (order, rest) = order_in(command.rest);
    match &*order {
        "reply" => reply(context, command, rest, ReplyTo::Sender),
        "replyall" => reply(context, command, rest, ReplyTo::Everyone),
        "forward" | "fwd" => forward(context, command, rest),
        "report" => report(context, command, rest),
        "send" | "to" => send(context, command, rest),
        "" | "list" | "page" => list(context, command, LetterList::All),
        "unread" if without_page(rest).0.is_empty() => list(context, command, LetterList::Unread),
        "from" => {
            let sender = character_named(&context.world, without_page(rest).0)?
                .key
                .clone();
            list(context, command, LetterList::From(sender))
        }
        "sent" => sent(context, command, rest),
        "next" | "new" if rest.is_empty() => next(context, command),
        "last" | "latest" if rest.is_empty() => latest(context, command),
        "read" => read(
            context,
            command,
            number_in(rest).ok_or("Give its number: 'mail 3'.")?,
        ),
        "delete" | "clear" => delete(context, command, rest),
        "undelete" | "unclear" => undelete(context, command, rest),
        "purge" => purge(context, command),
        "keep" => keep(context, command, rest, true),
        "unkeep" => keep(context, command, rest, false),
        "unread" => mark_unread(context, command, rest),
        "catchup" => catch_up(context, command),
        _ => match number_in(&order) {
            Some(number) if rest.is_empty() => read(context, command, number),
            _ if ranges_in(command.rest, "").is_ok() => {
                Err("Letters are read one at a time: 'mail 3', or 'mail next'.".into())
            }
            _ => send(context, command, command.rest),
        },
    }
}

fn list(context: &Context, command: &Command, which: LetterList) -> Result<String, Refusal> {
    let world = &context.world;
    let MailReader { reader, mailbox } = MailReader::load(context, command)?;
    let mut letters = reader.threads(world, &mailbox.inbox);
    let (again, when_empty) = match &which {
        LetterList::All => (
            "mail".to_owned(),
            "You have no mail. 'mail NAME=SUBJECT/TEXT' sends some.".to_owned(),
        ),
        LetterList::Unread => {
            let unread = reader.unread(world, &mailbox.marks, &mailbox.inbox);
            letters.retain(|letter| unread.contains(&letter.number));
            ("mail unread".to_owned(), NONE_UNREAD.to_owned())
        }
        LetterList::From(sender) => {
            letters.retain(|letter| letter.opening.by.as_ref() == Some(sender));
            let name = name_of(world, Some(sender));
            (
                format!("mail from {name}"),
                format!("You have no mail from {name}."),
            )
        }
    };
    if letters.is_empty() {
        return Ok(when_empty);
    }
    let letters_listed = match &which {
        LetterList::All => counted(letters.len(), "letter"),
        LetterList::Unread => counted(letters.len(), "unread letter"),
        LetterList::From(sender) => format!(
            "{} from {}",
            counted(letters.len(), "letter"),
            name_of(world, Some(sender))
        ),
    };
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
        format!("You have {letters_listed}. 'mail NUMBER' reads one."),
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
        None => Ok(NONE_UNREAD.to_owned()),
    }
}

fn latest(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let MailReader { reader, mailbox } = MailReader::load(context, command)?;
    let letters = reader.threads(&context.world, &mailbox.inbox);
    let number = letters.last().ok_or("You have no mail.")?.number;
    read(context, command, number)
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
    let (name, page) = without_page(typed);
    let mut letters: Vec<_> = mailbox.sent.threads().iter().rev().collect();
    let mut again = "mail sent".to_owned();
    let mut to_whom = String::new();
    if !name.is_empty() {
        let addressee = character_named(world, name)?;
        let ids = letters.iter().map(|letter| letter.opening.id);
        let missives = read_missives(&context.archive, ids)?;
        letters.retain(|letter| {
            let missive = missives.get(&letter.opening.id);
            missive.is_some_and(|missive| missive.to.contains(&addressee.key))
        });
        again = format!("mail sent {}", addressee.name.text());
        to_whom = format!(" to {}", name_of(world, Some(&addressee.key)));
    }
    let mut rows = Vec::new();
    for Thread {
        number, opening, ..
    } in letters
    {
        rows.push(ListRow {
            number: *number,
            opening,
            notes: Vec::new(),
        });
    }
    if rows.is_empty() {
        return Ok(format!("You have sent no mail{to_whom}."));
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
            "You have sent {}{to_whom}. 'mail sent NUMBER' reads one.",
            counted(rows.len(), "letter")
        ),
        listing(context, &rows, page, &again, about)?,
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

fn undelete(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    let mut own = MailReader::load(context, command)?;
    let wanted = if typed.is_empty() { "all" } else { typed };
    let ranges = ranges_in(wanted, "mail undelete 3 5-7")?;
    let is_wanted =
        |letter: &mut Thread<()>| ranges.iter().any(|range| range.contains(&letter.number));
    let restored: Vec<_> = own.mailbox.bin.extract_if(.., is_wanted).collect();
    let mut numbers = Vec::new();
    for letter in restored {
        numbers.push(letter.number);
        // Its mark may have been forgotten meanwhile, and it was seen in the list at least.
        let id = letter.opening.id;
        own.mailbox.inbox.restore(letter);
        own.mailbox
            .marks
            .note(&own.mailbox.inbox, numbers[numbers.len() - 1], id);
    }
    if numbers.is_empty() && own.mailbox.bin.is_empty() {
        return Err("There is no deleted mail to bring back.".into());
    } else if numbers.is_empty() {
        return Err(
            "Only what you deleted last can be brought back, and that is not among it.".into(),
        );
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
