//! The writes that keep a log, and the lists that it is on, in step.

use serde::Serialize;

use super::entry::LogEntry;
use super::head::{LogHead, MemberNumber};
use super::keys;
use super::shared::SharedLog;
use crate::archive::{ArchiveChange, Archived, numbered};

pub(super) fn put(key: String, value: &impl Serialize) -> ArchiveChange {
    let json = serde_json::to_string(value).expect("a log has only string keys");
    ArchiveChange::Put(Archived {
        key: key.into(),
        json: json.into(),
    })
}

pub(super) fn remove(key: String) -> ArchiveChange {
    ArchiveChange::Remove(key.into())
}

/// Also returns its size in bytes.
pub fn put_entry(log: u64, number: u64, entry: &LogEntry) -> (ArchiveChange, u64) {
    let change = put(numbered(&keys::entries(log), number), entry);
    let bytes = match &change {
        ArchiveChange::Put(record) => record.key.len() + record.json.len(),
        ArchiveChange::Remove(_) | ArchiveChange::RemoveAll(_) => 0,
    };
    (change, bytes as u64)
}

/// Saves a head, and puts its page up or takes it down as the head now says.
pub fn put_head(head: &LogHead) -> [ArchiveChange; 2] {
    let listed_as = numbered(keys::SHARED, head.number);
    let listing = match SharedLog::of(head) {
        Some(listing) => put(listed_as, &listing),
        None => remove(listed_as),
    };
    [put(keys::head(head.number), head), listing]
}

/// Puts a log on the list of a member who keeps it, with its present size.
pub fn shelve(head: &LogHead, seat: MemberNumber) -> Option<ArchiveChange> {
    let member = &head.members[seat];
    let key = numbered(&keys::kept_by(member.character.as_ref()?), head.number);
    (!member.has_given_up).then(|| put(key, &head.bytes))
}

/// Takes a log off a member's list, and removes it if nobody else keeps it. `freed` is [`super::bytes_freed`].
pub fn give_up(head: &mut LogHead, seat: MemberNumber, freed: &mut u64) -> Vec<ArchiveChange> {
    head.members[seat].has_given_up = true;
    if !head.is_kept() {
        *freed += head.bytes;
        let mut changes = remove_log(head);
        changes.push(put(keys::FREED.to_owned(), freed));
        return changes;
    }
    let mut changes = put_head(head).to_vec();
    if let Some(character) = &head.members[seat].character {
        changes.push(remove(numbered(&keys::kept_by(character), head.number)));
        changes.push(put(
            numbered(&keys::given_up_by(character), head.number),
            &0,
        ));
    }
    changes
}

/// Leaves no trace of a log.
pub fn remove_log(head: &LogHead) -> Vec<ArchiveChange> {
    let log = head.number;
    let mut changes = vec![
        ArchiveChange::RemoveAll(keys::entries(log).into()),
        remove(keys::head(log)),
        remove(numbered(keys::SHARED, log)),
    ];
    for character in head.members.iter().flat_map(|member| &member.character) {
        changes.push(remove(numbered(&keys::kept_by(character), log)));
        changes.push(remove(numbered(&keys::given_up_by(character), log)));
    }
    changes
}
