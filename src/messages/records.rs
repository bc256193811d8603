//! Reading and writing the store's records, for a command.

use serde::de::DeserializeOwned;

use super::folder::{Posting, Readership, Thread};
use super::keys;
use super::missive::{Missive, MissiveId, Missives};
use crate::archive::{Archive, Found, Query, Unread};
use crate::world::Millis;

/// A record that is not there is an empty one.
pub fn load<T: Default + DeserializeOwned>(archive: &Archive, key: &str) -> Result<T, Unread> {
    Ok(archive.get(key)?.unwrap_or_default())
}

/// As [`load`], from among the records that one query of keys has given.
pub fn pick<T: Default + DeserializeOwned>(found: &Found, key: &str) -> Result<T, Unread> {
    let records = &found.records;
    match records.binary_search_by(|record| (*record.key).cmp(key)) {
        Ok(at) => records[at].value(),
        Err(_) => Ok(T::default()),
    }
}

/// As [`load`], in the order of the keys given. `at_once` of the records must fit in one answer.
pub fn load_each<T: Default + DeserializeOwned>(
    archive: &Archive,
    keys: &[String],
    at_once: usize,
) -> Result<Vec<T>, Unread> {
    let mut answers = Vec::new();
    for some in keys.chunks(at_once) {
        answers.push(archive.read(&Query::keys(some.iter().map(String::as_str)))?);
    }
    let placed = keys.iter().enumerate();
    placed
        .map(|(at, key)| pick(&answers[at / at_once], key))
        .collect()
}

/// One that has gone with its writer is left out.
pub fn read_missives(
    archive: &Archive,
    ids: impl IntoIterator<Item = MissiveId>,
) -> Result<Missives, Unread> {
    let mut missives = Missives::new();
    for record in archive
        .read(&Query::keys(ids.into_iter().map(keys::text)))?
        .records
    {
        let id = MissiveId(record.number().ok_or(Unread::Failed)?);
        missives.insert(id, record.value()?);
    }
    Ok(missives)
}

/// Stores a new missive, which must then be put in a folder.
pub fn write_missive(
    archive: &mut Archive,
    missive: &Missive,
    at: Millis,
) -> Result<Posting, Unread> {
    let MissiveId(last) = load(archive, keys::LAST_ID)?;
    let id = MissiveId(last + 1);
    archive.put(keys::LAST_ID, &id);
    archive.put(keys::text(id), missive);
    Ok(Posting {
        id,
        by: missive.by.clone(),
        at,
        readership: Readership::All,
    })
}

pub fn rewrite(archive: &mut Archive, id: MissiveId, missive: &Missive) {
    archive.put(keys::text(id), missive);
}

/// Removes the missives of threads that have left their folder. Letters are released instead.
pub fn discard<T>(archive: &mut Archive, threads: &[Thread<T>]) {
    for id in threads.iter().flat_map(Thread::ids) {
        archive.remove(keys::text(id));
    }
}

/// Removes a reply's missive. Later replies keep their numbers.
pub fn withdraw_reply<T>(archive: &mut Archive, thread: &mut Thread<T>, id: MissiveId) {
    archive.remove(keys::text(id));
    for reply in thread.replies.iter_mut().filter(|reply| reply.id == id) {
        reply.readership = Readership::Nobody;
    }
    let last_standing = thread
        .replies
        .iter()
        .rposition(|reply| reply.readership != Readership::Nobody);
    thread
        .replies
        .truncate(last_standing.map_or(0, |at| at + 1));
}

/// One that must be there, since its writer is.
pub fn read_missive(archive: &Archive, id: MissiveId) -> Result<Missive, Unread> {
    archive.get(&keys::text(id))?.ok_or(Unread::Failed)
}
