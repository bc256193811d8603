//! One character's share of the logs: copying it out, and deleting it.

use serde_json::{Value, json};

use super::head::PersonaNumber;
use super::keys;
use super::links::end_link;
use super::own::own_log;
use super::reading::{
    ReadArchive, all_under, bytes_freed, entries_after, head, holdings, numbered_values,
};
use super::shelving::{give_up, put, put_entry, remove};
use crate::archive::{ArchiveChange, Archived, Query, Unread, numbered};
use crate::text::plain;

/// About a millisecond's work, for which play waits to be saved.
const PURGED_AT_ONCE: usize = 50;

/// Every log that a character keeps, as they perceived it.
pub fn export_logs(read: &impl ReadArchive, character: &str) -> Result<Value, Unread> {
    let mut logs = Vec::new();
    for (number, _) in holdings(read, character)? {
        let Some(log) = own_log(read, number, character)? else {
            continue;
        };
        let mut lines = Vec::new();
        for line in &log.lines {
            let text = plain(&line.text);
            lines.push(json!({ "at": line.at, "line": text, "withdrawn": line.is_withdrawn }));
        }
        logs.push(json!({
            "number": number,
            "title": log.title,
            "summary": log.summary,
            "place": log.place,
            "started": log.started,
            "lines": lines,
        }));
    }
    Ok(logs.into())
}

/// Takes down every page that a deleted character was in, and notes their logs for [`purge_step`]. It reads
/// and writes no entries, of which they may have hundreds of thousands.
pub fn forget_logs(read: &impl ReadArchive, character: &str) -> Result<Vec<ArchiveChange>, Unread> {
    let mut changes = end_link(read, character)?;
    let mut freed = bytes_freed(read)?;
    for list in [keys::kept_by(character), keys::given_up_by(character)] {
        for (number, _) in all_under::<u64>(read, &list)? {
            if let Some(mut head) = head(read, number)?
                && let Some(seat) = head.seat_of(character)
            {
                head.forget(seat);
                let mut given_up = give_up(&mut head, seat, &mut freed);
                let of_entries = ArchiveChange::RemoveAll(keys::entries(number).into());
                given_up.retain(|change| *change != of_entries);
                changes.extend(given_up);
                changes.push(put(numbered(keys::UNPURGED, number), &0));
            }
        }
        changes.push(ArchiveChange::RemoveAll(list.into()));
    }
    Ok(changes)
}

/// Whether [`purge_step`] has anything to do.
pub fn has_logs_to_purge(read: &impl ReadArchive) -> Result<bool, Unread> {
    Ok(!read(&Query::first(keys::UNPURGED, 1))?.records.is_empty())
}

/// Removes, from a few entries of one log, all that only deleted members perceived. What others perceived of them
/// stays in those others' logs.
pub fn purge_step(read: &impl ReadArchive) -> Result<Vec<ArchiveChange>, Unread> {
    let notes = numbered_values(&read(&Query::first(keys::UNPURGED, 1))?)?;
    let Some(&(log, done)) = notes.first() else {
        return Ok(Vec::new());
    };
    // A log that nobody keeps has no head, and so no witnesses.
    let head = head(read, log)?.unwrap_or_default();
    let is_living = |&persona: &PersonaNumber| {
        let persona = head.personas.get(persona);
        persona.is_some_and(|persona| head.members[persona.seat].character.is_some())
    };
    let (entries, has_more) = entries_after(read, log, done, PURGED_AT_ONCE)?;
    let note = numbered(keys::UNPURGED, log);
    let mut changes = vec![match entries.last() {
        Some((last, _)) if has_more => put(note, last),
        _ => remove(note),
    }];
    for (number, mut entry) in entries {
        let count = entry.versions.len();
        entry
            .versions
            .retain(|version| version.witnesses.iter().any(is_living));
        if entry.versions.is_empty() {
            changes.push(remove(numbered(&keys::entries(log), number)));
        } else if entry.versions.len() < count {
            changes.push(put_entry(log, number, &entry).0);
        }
    }
    Ok(changes)
}

/// Gives up on a log that [`purge_step`] cannot read, so that it can go on to the next.
pub fn skip_purge(read: &impl ReadArchive) -> Result<Vec<ArchiveChange>, Unread> {
    let notes = read(&Query::first(keys::UNPURGED, 1))?.records;
    let removal = |note: Archived| ArchiveChange::Remove(note.key);
    Ok(notes.into_iter().map(removal).collect())
}
