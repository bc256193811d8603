//! Writing, answering, forwarding and reporting letters.

use std::sync::Arc;

use super::showing::name_of;
use super::typed::{LONGEST_TITLE, number_and_text, optional_text_in, text_in, writer_of};
use crate::archive::Unread;
use crate::commands::community::{check_complaint, recipients_and_text};
use crate::commands::verb::Command;
use crate::context::Context;
use crate::english::and_list;
use crate::messages::{
    EvidenceLine, Mailbox, Missive, Missives, Posting, Signature, Thread, keys, load, read_missive,
    read_missives,
};
use crate::resolve::Refusal;
use crate::rules::messages::{
    MessageReader, Outgoing, Quota, Withholding, file_report, new_missive, send_letter,
};
use crate::world::{Character, World};

const MOST_READERS: usize = 20;
const MOST_ENCLOSED: usize = 5;
const EXAMPLE: &str = "mail ann bob=Friday/Shall we meet at eight?";

/// A character with their own mailbox.
pub(super) struct MailReader {
    /// Who.
    pub(super) reader: MessageReader,
    /// As it was read, with the command's changes.
    pub(super) mailbox: Mailbox,
}

/// Who gets a reply.
#[derive(PartialEq)]
pub(super) enum ReplyTo {
    Sender,
    Everyone,
}

pub(super) fn no_such_letter() -> Refusal {
    "You have no such letter. 'mail' lists them.".into()
}

impl MailReader {
    pub(super) fn load(context: &Context, command: &Command) -> Result<Self, Unread> {
        let reader = MessageReader::of(context, command.actor).with(Withholding::OwnBlocks);
        let mailbox = load(&context.archive, &keys::mailbox(reader.key()))?;
        Ok(Self { reader, mailbox })
    }

    pub(super) fn save(&self, context: &mut Context) {
        context
            .archive
            .put(keys::mailbox(self.reader.key()), &self.mailbox);
    }

    pub(super) fn letter(&self, world: &World, number: u64) -> Result<&Thread<()>, Refusal> {
        let letter = self.mailbox.inbox.get(number);
        letter
            .filter(|letter| self.reader.sees(world, &letter.opening))
            .ok_or_else(no_such_letter)
    }
}

/// "Re: Friday", however many times it has been answered.
fn subject_after(prefix: &str, original: &Missive) -> String {
    let subject = original.headline();
    let subject = format!(
        "{prefix}{}",
        subject.strip_prefix(prefix).unwrap_or(&subject)
    );
    subject.chars().take(LONGEST_TITLE).collect()
}

fn post(
    context: &mut Context,
    command: &Command,
    to: &[Arc<Character>],
    subject: &str,
    text: &str,
    enclosed: Vec<Posting>,
) -> Result<String, Refusal> {
    for character in to {
        let name = character.name.text();
        if context.world.has_blocked_by_name(command.me(), character) {
            return Err(format!("You have blocked {name}. 'unblock' them first.").into());
        } else if character.account.is_a_guests() {
            return Err(format!("{name} is a guest, and has no mailbox. Try 'page'.").into());
        }
    }
    let writer = writer_of(context, command, Quota::Letters)?;
    let readers: Vec<_> = to.iter().map(|character| character.key.clone()).collect();
    let mut missive = new_missive(&context.world, Some(writer.key()), subject, text);
    missive.to.clone_from(&readers);
    send_letter(
        context,
        &Outgoing {
            missive,
            readers: &readers,
            enclosed,
        },
    )?;
    let names: Vec<String> = readers
        .iter()
        .map(|key| name_of(&context.world, Some(key)))
        .collect();
    Ok(format!("Your letter is sent to {}.", and_list(&names)))
}

pub(super) fn send(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    if typed.is_empty() {
        return Err(format!("Write to whom? Try '{EXAMPLE}'.").into());
    }
    let (to, rest) = match typed.split_once('=') {
        Some((names, rest)) if names.trim().eq_ignore_ascii_case("me") => {
            let writer = MessageReader::of(context, command.actor);
            (vec![writer.character], rest.trim())
        }
        _ => recipients_and_text(&context.world, typed, MOST_READERS)?,
    };
    if to.is_empty() {
        return Err(format!("Write to whom? Try '{EXAMPLE}'.").into());
    }
    let (subject, text) = match rest.split_once('/') {
        // Two slashes are in the address of a web page.
        Some((subject, text))
            if subject.chars().count() <= LONGEST_TITLE && !text.starts_with('/') =>
        {
            (subject.trim(), text)
        }
        _ => ("", rest),
    };
    post(
        context,
        command,
        &to,
        subject,
        &text_in(text, EXAMPLE)?,
        Vec::new(),
    )
}

pub(super) fn reply(
    context: &mut Context,
    command: &Command,
    typed: &str,
    whom: ReplyTo,
) -> Result<String, Refusal> {
    const EXAMPLE: &str = "mail reply 3=Eight suits me";
    let world = &context.world;
    let own = MailReader::load(context, command)?;
    let (number, text) = number_and_text(typed, own.mailbox.marks.current, EXAMPLE)?;
    let original = read_missive(&context.archive, own.letter(world, number)?.opening.id)?;
    let sender = original.by.as_ref().and_then(|key| world.cast().get(key));
    let sender = sender
        .ok_or("That is from the game, and cannot be answered. 'ticket' reaches the staff.")?;
    let mut to = vec![sender.clone()];
    if whom == ReplyTo::Everyone {
        for other in original.to.iter().filter_map(|key| world.cast().get(key)) {
            if other.key != *own.reader.key()
                && other != sender
                && !world.has_blocked_by_name(command.me(), other)
            {
                to.push(other.clone());
            }
        }
    }
    post(
        context,
        command,
        &to,
        &subject_after("Re: ", &original),
        &text_in(text, EXAMPLE)?,
        Vec::new(),
    )
}

pub(super) fn forward(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    const EXAMPLE: &str = "mail forward 3=ann bob/See below";
    let world = &context.world;
    let own = MailReader::load(context, command)?;
    let (number, rest) = number_and_text(typed, own.mailbox.marks.current, EXAMPLE)?;
    let letter = own.letter(world, number)?;
    let (names, comment) = rest.split_once('/').unwrap_or((rest, ""));
    let to = recipients_and_text(world, &format!("{names}="), MOST_READERS)?.0;
    if to.is_empty() {
        return Err(format!("Forward it to whom? Try '{EXAMPLE}'.").into());
    }
    let enclosed: Vec<Posting> = letter
        .postings()
        .filter(|posting| own.reader.sees(world, posting))
        .cloned()
        .collect();
    if enclosed.len() > MOST_ENCLOSED {
        return Err(format!(
            "That has been forwarded {MOST_ENCLOSED} times, and can go no further."
        )
        .into());
    }
    let subject = subject_after("Fwd: ", &read_missive(&context.archive, letter.opening.id)?);
    post(
        context,
        command,
        &to,
        &subject,
        &optional_text_in(comment)?,
        enclosed,
    )
}

/// This works on the letter of someone who has been blocked since.
pub(super) fn report(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    let own = MailReader::load(context, command)?;
    let (number, complaint) = number_and_text(
        typed,
        own.mailbox.marks.current,
        "mail report 3=This is a threat",
    )?;
    let letter = own.mailbox.inbox.get(number).ok_or_else(no_such_letter)?;
    check_complaint(complaint)?;
    let evidence = as_evidence(
        &context.world,
        letter,
        &read_missives(&context.archive, letter.ids())?,
    );
    file_report(context, &own.reader.character, complaint, |_, _| evidence)?;
    Ok(format!(
        "Your report has gone to the admins, with letter {number}. Nobody else is told."
    ))
}

fn as_evidence(world: &World, letter: &Thread<()>, missives: &Missives) -> Vec<EvidenceLine> {
    let mut evidence = Vec::new();
    for posting in letter.postings() {
        let Some(missive) = missives.get(&posting.id) else {
            continue;
        };
        let writer = posting.by.as_ref().and_then(|key| world.cast().get(key));
        evidence.push(EvidenceLine {
            age: world.now.saturating_sub(posting.at),
            by: writer.map(|writer| Signature::from(&**writer)),
            text: format!("By mail: {}\n{}", missive.title, missive.text),
        });
    }
    evidence
}
