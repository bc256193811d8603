//! A character's mail. A letter is stored once, for as long as any mailbox has it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, Thread};
use super::keys;
use super::marks::ReadMarks;
use super::missive::MissiveId;
use super::records::load_each;
use crate::archive::{Archive, MOST_RECORDS, Unread};
use crate::world::Cast;
use crate::world::definition::Key;

/// All of one character's mail.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mailbox {
    /// What they have been sent.
    pub inbox: Folder<()>,
    /// What they have read of it.
    pub marks: ReadMarks,
    /// What they have sent.
    pub sent: Folder<()>,
    /// What they last deleted from the inbox, which they can still have back.
    pub bin: Vec<Thread<()>>,
}

/// A letter, and the character whose mailbox has it. One who has it twice holds it twice.
type Holding = (MissiveId, Key);

/// Says who has a letter, and removes it if nobody does. This reads nothing, which suits one that has just been
/// written: its id may differ each time that its command is run.
pub fn set_holders(archive: &mut Archive, id: MissiveId, holders: &[Key]) {
    if holders.is_empty() {
        archive.remove(keys::holders(id));
        archive.remove(keys::text(id));
    } else {
        archive.put(keys::holders(id), &holders);
    }
}

/// Notes who else has been given some letters.
pub fn hold_letters(
    archive: &mut Archive,
    cast: &Cast,
    holdings: &[Holding],
) -> Result<(), Unread> {
    change_holders(archive, cast, holdings, |holders, holder| {
        holders.push(holder.clone())
    })
}

/// Notes who no longer has some letters, and removes those that nobody has.
pub fn release_letters(
    archive: &mut Archive,
    cast: &Cast,
    holdings: &[Holding],
) -> Result<(), Unread> {
    change_holders(archive, cast, holdings, |holders, holder| {
        if let Some(at) = holders.iter().position(|other| other == holder) {
            holders.remove(at);
        }
    })
}

fn change_holders(
    archive: &mut Archive,
    cast: &Cast,
    holdings: &[Holding],
    change: impl Fn(&mut Vec<Key>, &Key),
) -> Result<(), Unread> {
    let mut by_letter: BTreeMap<MissiveId, Vec<&Key>> = BTreeMap::new();
    for (id, holder) in holdings {
        by_letter.entry(*id).or_default().push(holder);
    }
    let wanted: Vec<String> = by_letter.keys().copied().map(keys::holders).collect();
    let before: Vec<Vec<Key>> = load_each(archive, &wanted, MOST_RECORDS)?;
    for ((id, changing), mut holders) in by_letter.into_iter().zip(before) {
        for holder in changing {
            change(&mut holders, holder);
        }
        holders.retain(|holder| cast.get(holder).is_some());
        set_holders(archive, id, &holders);
    }
    Ok(())
}
