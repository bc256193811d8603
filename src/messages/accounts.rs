//! An account's share of the messages: copying it out, and clearing up after a deletion.
//!
//! Both go through every message, so they are done away from the game and never by a command.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::calendar::Calendar;
use super::folder::{Readership, Thread};
use super::keys;
use super::mailbox::Mailbox;
use super::missive::{ChannelLine, Custody, Missive, MissiveId};
use super::records::pick;
use super::ticket::{TicketKind, Tickets};
use crate::archive::{Archive, ArchiveChange, Archived, Found, MOST_RECORDS, Query, Unread};
use crate::world::definition::Key;
use crate::world::{AccountId, Cast};

/// Runs a query on the archive.
type ArchiveReading<'a, E> = &'a dyn Fn(&Query) -> Result<Found, E>;

fn for_each_under<E>(
    read: ArchiveReading<E>,
    prefix: &str,
    mut visit: impl FnMut(&Archived),
) -> Result<(), E> {
    let mut query = Query::first(prefix, MOST_RECORDS);
    loop {
        let found = read(&query)?;
        found.records.iter().for_each(&mut visit);
        match found.records.last() {
            Some(last) if found.has_more => query = query.past(&last.key),
            _ => return Ok(()),
        }
    }
}

/// Notes that a character has left the cast in play. Their messages are hidden at once, and removed later.
pub fn note_deletion(archive: &mut Archive, character: &str) {
    archive.put(format!("{}{character}", keys::DELETED), &true);
}

/// Whether any deletion has been noted since [`remains_of_deleted`] were last removed.
pub fn has_deletions_to_clear<E>(read: ArchiveReading<E>) -> Result<bool, E> {
    Ok(!read(&Query::first(keys::DELETED, 1))?.records.is_empty())
}

/// The removals that leave nothing of characters who are no longer in the cast, reports aside.
///
/// It changes no record that the game may be about to change. So folders go on pointing to what has gone, which
/// nobody is shown, until they are next added to. The notes of the deletions come last, so that removals which are
/// cut short are found again.
pub fn remains_of_deleted<E>(
    read: ArchiveReading<E>,
    cast: &Cast,
) -> Result<Vec<ArchiveChange>, E> {
    let is_deleted = |character: &str| cast.get(character).is_none();
    let has_lost_custodian =
        |missive: &Missive| missive.custodian().is_some_and(|key| is_deleted(key));
    let mut gone: BTreeSet<Key> = BTreeSet::new();
    for_each_under(read, keys::TEXTS, |record| {
        if record
            .value()
            .is_ok_and(|missive| has_lost_custodian(&missive))
        {
            gone.insert(record.key.clone());
        }
    })?;
    for_each_under(read, keys::LINES, |record| {
        if record
            .value()
            .is_ok_and(|line: ChannelLine| has_lost_custodian(&line.missive))
        {
            gone.insert(record.key.clone());
        }
    })?;
    for_each_under(read, keys::HOLDERS, |record| {
        if let (Ok(holders), Some(id)) = (record.value::<Vec<Key>>(), record.number())
            && holders.iter().all(|holder| is_deleted(holder))
        {
            gone.extend([record.key.clone(), keys::text(MissiveId(id)).into()]);
        }
    })?;
    for prefix in [keys::MAILBOXES, keys::MARKS] {
        for_each_under(read, prefix, |record| {
            if is_deleted(&record.key[prefix.len()..]) {
                gone.insert(record.key.clone());
            }
        })?;
    }
    for_each_under(read, keys::TALLIES, |record| {
        let account = record
            .number()
            .map(|number| AccountId(number.cast_signed()));
        if account.is_some_and(|account| cast.of_account(account).is_empty()) {
            gone.insert(record.key.clone());
        }
    })?;
    // A letter's text goes before the list of its holders, by which it is found.
    let mut removals: Vec<_> = gone.into_iter().rev().map(ArchiveChange::Remove).collect();
    for_each_under(read, keys::DELETED, |note| {
        removals.push(ArchiveChange::Remove(note.key.clone()));
    })?;
    Ok(removals)
}

fn record_at<T: Default + DeserializeOwned, E: From<Unread>>(
    read: ArchiveReading<E>,
    key: &str,
) -> Result<T, E> {
    Ok(pick(&read(&Query::keys([key]))?, key)?)
}

fn exported(missive: &Missive, cast: &Cast) -> Value {
    let name = |key: &Key| cast.get(key).map(|character| character.name.text());
    json!({
        "date": missive.date,
        "from": missive.by.as_ref().and_then(name),
        "to": missive.to.iter().filter_map(name).collect::<Vec<_>>(),
        "title": missive.title,
        "text": missive.text,
    })
}

/// Those of a thread's missives that are not for staff alone.
fn exported_thread<T, E: From<Unread>>(
    read: ArchiveReading<E>,
    cast: &Cast,
    thread: &Thread<T>,
) -> Result<Vec<Value>, E> {
    let mut missives = Vec::new();
    for posting in thread
        .postings()
        .filter(|posting| posting.readership == Readership::All)
    {
        if let Some(missive) = record_at(read, &keys::text(posting.id))? {
            missives.push(exported(&missive, cast));
        }
    }
    Ok(missives)
}

/// All that a character has written or been sent, by heading, and fit to be handed to their player. It leaves out the
/// evidence of reports, the staff's notes, and whether a letter arrived.
pub fn export_messages<E: From<Unread>>(
    read: ArchiveReading<E>,
    cast: &Cast,
    character: &Key,
) -> Result<Vec<(&'static str, Vec<Value>)>, E> {
    let is_own = |missive: &Missive| {
        missive.by.as_ref() == Some(character) && missive.custody == Custody::Writer
    };
    let mut written = Vec::new();
    for_each_under(read, keys::TEXTS, |record| match record.value() {
        // No letter is among these: one that outlasts its sender's copy would show that it has been kept.
        Ok(missive) if is_own(&missive) => written.push(exported(&missive, cast)),
        _ => {}
    })?;
    let mut channel_lines = Vec::new();
    for_each_under(read, keys::LINES, |record| {
        match record.value::<ChannelLine>() {
            Ok(ChannelLine { missive, .. }) if is_own(&missive) => {
                let channel = record.key.rsplit('/').nth(1);
                channel_lines.push(
                    json!({ "date": missive.date, "channel": channel, "text": missive.text }),
                );
            }
            _ => {}
        }
    })?;
    let mailbox: Mailbox = record_at(read, &keys::mailbox(character))?;
    let mut received = Vec::new();
    for letter in mailbox.inbox.threads().iter().chain(&mailbox.bin) {
        received.extend(exported_thread(read, cast, letter)?);
    }
    let mut sent = Vec::new();
    for letter in mailbox.sent.threads() {
        sent.extend(exported_thread(read, cast, letter)?);
    }
    let mut requests = Vec::new();
    let mut reports = Vec::new();
    for ticket in record_at::<Tickets, E>(read, keys::TICKETS)?.threads() {
        if ticket.detail.asker.key.as_ref() == Some(character) {
            let messages = json!(exported_thread(read, cast, ticket)?);
            match ticket.detail.kind {
                TicketKind::Request => requests.push(messages),
                TicketKind::Report => reports.push(messages),
            }
        }
    }
    let mut signed_up = Vec::new();
    for event in record_at::<Calendar, E>(read, keys::EVENTS)?.threads() {
        if event.detail.guests.contains(character) {
            signed_up.push(json!({ "event": event.number, "starts": event.detail.starts }));
        }
    }
    Ok(vec![
        ("mail_received", received),
        ("mail_sent", sent),
        ("posts_and_events", written),
        ("signed_up_for", signed_up),
        ("channel_lines", channel_lines),
        ("tickets", requests),
        ("reports", reports),
    ])
}
