//! One character's share of the logs: copying it out, and deleting it.

use serde_json::{Value, json};

use super::entry::LogEntry;
use super::head::{LogHead, MemberNumber};
use super::keys;
use super::links::end_link;
use super::own::own_log;
use super::reading::{ReadArchive, all_under, bytes_freed, head, holdings};
use super::shelving::{give_up, put_entry, remove};
use crate::archive::{ArchiveChange, Unread, numbered};
use crate::text::plain;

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

/// Takes down every page that a deleted character was in, and removes all that they alone perceived. What others
/// perceived of them stays in those others' logs.
pub fn forget_logs(read: &impl ReadArchive, character: &str) -> Result<Vec<ArchiveChange>, Unread> {
    let mut changes = end_link(read, character)?;
    let mut freed = bytes_freed(read)?;
    for list in [keys::kept_by(character), keys::given_up_by(character)] {
        for (number, _) in all_under::<u64>(read, &list)? {
            if let Some(mut head) = head(read, number)?
                && let Some(seat) = head.seat_of(character)
            {
                head.forget(seat);
                if head.is_kept() {
                    changes.extend(without_witness(read, &head, seat)?);
                }
                changes.extend(give_up(&mut head, seat, &mut freed));
            }
        }
        changes.push(ArchiveChange::RemoveAll(list.into()));
    }
    Ok(changes)
}

fn without_witness(
    read: &impl ReadArchive,
    head: &LogHead,
    seat: MemberNumber,
) -> Result<Vec<ArchiveChange>, Unread> {
    let prefix = keys::entries(head.number);
    let mut changes = Vec::new();
    for (number, mut entry) in all_under::<LogEntry>(read, &prefix)? {
        let count = entry.versions.len();
        entry.versions.retain(|version| {
            let mut witnesses = version.witnesses.iter();
            witnesses.any(|&persona| !head.is_persona_of(persona, seat))
        });
        if entry.versions.is_empty() {
            changes.push(remove(numbered(&prefix, number)));
        } else if entry.versions.len() < count {
            changes.push(put_entry(head.number, number, &entry).0);
        }
    }
    Ok(changes)
}
