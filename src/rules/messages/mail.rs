//! Sending mail. Nothing that a sender is told depends on any mailbox but their own, so mail cannot tell of a block,
//! of whether someone has been on, or of whose characters are whose.

use std::collections::BTreeMap;

use super::writing::{alert, all_or_nothing, new_missive};
use crate::archive::Unread;
use crate::context::Context;
use crate::messages::{
    Custody, Mailbox, Missive, Posting, Thread, hold_letters, keys, load_each, release_letters,
    set_holders, write_missive,
};
use crate::world::definition::Key;

/// In an inbox, beside those that are kept.
pub const MOST_LETTERS: usize = 300;
const MOST_SENT: usize = 100;
/// So many full mailboxes fit in one answer.
const MAILBOXES_AT_ONCE: usize = 25;

/// A letter that is to be sent.
pub struct Outgoing<'a> {
    /// What it says. If it names those to whom it is addressed, its writer keeps a copy.
    pub missive: Missive,
    /// The characters who are to have it, each once.
    pub readers: &'a [Key],
    /// The letters that it forwards.
    pub enclosed: Vec<Posting>,
}

/// Mails a character a notice from the game, which no block stops. The text is plain, and may have several lines.
pub fn send_notice(
    context: &mut Context,
    to: &Key,
    subject: &str,
    text: &str,
) -> Result<(), Unread> {
    let notice = Outgoing {
        missive: new_missive(&context.world, None, subject, text),
        readers: std::slice::from_ref(to),
        enclosed: Vec::new(),
    };
    all_or_nothing(context, |context| send_letter(context, &notice))
}

pub fn send_letter(context: &mut Context, letter: &Outgoing) -> Result<(), Unread> {
    let Outgoing {
        missive,
        readers,
        enclosed,
    } = letter;
    let Context { world, archive, .. } = context;
    let cast = world.cast();
    let writer = missive.by.as_ref().and_then(|key| cast.get(key));
    let keeper = missive.by.as_ref().filter(|_| !missive.to.is_empty());
    let mut owners: Vec<&Key> = readers.iter().chain(keeper).collect();
    owners.sort_unstable();
    owners.dedup();
    let wanted: Vec<String> = owners.iter().map(|owner| keys::mailbox(owner)).collect();
    let mailboxes: Vec<Mailbox> = load_each(archive, &wanted, MAILBOXES_AT_ONCE)?;
    let stored = Missive {
        custody: Custody::Letter,
        ..missive.clone()
    };
    let posting = write_missive(archive, &stored, world.now)?;

    let mut numbers: BTreeMap<Key, u64> = BTreeMap::new();
    let mut holders = Vec::new();
    let mut released = Vec::new();
    for ((owner, key), mut mailbox) in owners.into_iter().zip(wanted).zip(mailboxes) {
        let Some(character) = cast.get(owner).filter(|one| !one.account.is_a_guests()) else {
            continue;
        };
        let Mailbox {
            inbox, marks, sent, ..
        } = &mut mailbox;
        let mut lost = Vec::new();
        if readers.contains(owner)
            && !writer.is_some_and(|writer| world.characters_blocked(writer, character))
        {
            numbers.insert(
                owner.clone(),
                inbox.add(posting.clone(), enclosed.clone(), ()),
            );
            holders.push(owner.clone());
            lost = inbox.make_room(cast, MOST_LETTERS, |old| {
                marks.has_read(old.number, old.opening.id)
            });
        }
        if keeper == Some(owner) {
            sent.add(posting.clone(), enclosed.clone(), ());
            holders.push(owner.clone());
            lost.extend(sent.make_room(cast, MOST_SENT, |_| true));
        }
        released.extend(
            lost.iter()
                .flat_map(Thread::ids)
                .map(|id| (id, owner.clone())),
        );
        archive.put(key, &mailbox);
    }
    let mut held = Vec::new();
    for forwarded in enclosed {
        held.extend(holders.iter().map(|holder| (forwarded.id, holder.clone())));
    }
    set_holders(archive, posting.id, &holders);
    hold_letters(archive, cast, &held)?;
    release_letters(archive, cast, &released)?;

    let from = writer
        .map_or("the game", |writer| writer.name.text())
        .to_owned();
    alert(context, &missive.headline(), |_, reader| {
        let number = numbers.get(reader.key())?;
        Some(format!("New mail from {from} ('mail {number}')"))
    });
    Ok(())
}

/// Lets go of letters that have left a character's mailbox.
pub fn release(context: &mut Context, owner: &Key, letters: &[Thread<()>]) -> Result<(), Unread> {
    let ids = letters.iter().flat_map(Thread::ids);
    let holdings: Vec<_> = ids.map(|id| (id, owner.clone())).collect();
    release_letters(&mut context.archive, context.world.cast(), &holdings)
}
