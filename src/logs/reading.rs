//! Finding a log's records. Nothing here asks who may read them.

use serde::de::DeserializeOwned;

use super::entry::LogEntry;
use super::head::LogHead;
use super::keys;
use crate::archive::{Archived, Found, MOST_RECORDS, Query, Unread, numbered};

const RUN_BYTES: usize = 256 << 10;

/// Any way of reading the archive: a command's, or a connection to the store.
pub trait ReadArchive: Fn(&Query) -> Result<Found, Unread> {}

impl<F: Fn(&Query) -> Result<Found, Unread>> ReadArchive for F {}

pub(super) fn value<T: DeserializeOwned>(
    read: &impl ReadArchive,
    key: &str,
) -> Result<Option<T>, Unread> {
    let found = read(&Query::keys([key]))?;
    found.records.first().map(Archived::value).transpose()
}

/// The values of numbered records, each with its number.
pub(super) fn numbered_values<T: DeserializeOwned>(found: &Found) -> Result<Vec<(u64, T)>, Unread> {
    let numbered =
        |record: &Archived| Ok((record.number().ok_or(Unread::Failed)?, record.value()?));
    found.records.iter().map(numbered).collect()
}

/// Every record under a prefix, however many reads that takes.
pub(super) fn all_under<T: DeserializeOwned>(
    read: &impl ReadArchive,
    prefix: &str,
) -> Result<Vec<(u64, T)>, Unread> {
    let mut all = Vec::new();
    let mut query = Query::first(prefix, MOST_RECORDS);
    loop {
        let found = read(&query)?;
        all.extend(numbered_values(&found)?);
        match found.records.last() {
            Some(last) if found.has_more => query = query.past(&last.key),
            _ => return Ok(all),
        }
    }
}

pub fn head(read: &impl ReadArchive, log: u64) -> Result<Option<LogHead>, Unread> {
    value(read, &keys::head(log))
}

/// Oldest first.
pub fn heads(read: &impl ReadArchive, logs: &[u64]) -> Result<Vec<LogHead>, Unread> {
    read(&Query::keys(logs.iter().map(|&log| keys::head(log))))?.values()
}

pub fn entry(read: &impl ReadArchive, log: u64, number: u64) -> Result<Option<LogEntry>, Unread> {
    value(read, &numbered(&keys::entries(log), number))
}

/// Some entries with their numbers, and whether there are more beyond them.
type EntryRun = (Vec<(u64, LogEntry)>, bool);

/// Up to `count` of those after a number, in order.
pub fn entries_after(
    read: &impl ReadArchive,
    log: u64,
    after: u64,
    count: usize,
) -> Result<EntryRun, Unread> {
    let prefix = keys::entries(log);
    run_of(
        read,
        Query::first(&prefix, count).past(&numbered(&prefix, after)),
    )
}

/// Up to `count` of those before a number or the end, last first.
pub fn entries_before(
    read: &impl ReadArchive,
    log: u64,
    before: Option<u64>,
    count: usize,
) -> Result<EntryRun, Unread> {
    let prefix = keys::entries(log);
    let latest = Query::last(&prefix, count);
    match before {
        Some(number) => run_of(read, latest.past(&numbered(&prefix, number))),
        None => run_of(read, latest),
    }
}

/// A command parses what it has read each time that it is run again, so each read is kept small.
fn run_of(read: &impl ReadArchive, query: Query) -> Result<EntryRun, Unread> {
    let found = read(&query.within(RUN_BYTES))?;
    Ok((numbered_values(&found)?, found.has_more))
}

/// The number and the size of each log that a character keeps, oldest first.
pub fn holdings(read: &impl ReadArchive, character: &str) -> Result<Vec<(u64, u64)>, Unread> {
    all_under(read, &keys::kept_by(character))
}

/// The size of all the logs that have ever been removed.
pub fn bytes_freed(read: &impl ReadArchive) -> Result<u64, Unread> {
    Ok(value(read, keys::FREED)?.unwrap_or(0))
}
