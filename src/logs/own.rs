//! A log as one of its members has it, which is for them alone.

use super::entry::LogEntry;
use super::keys;
use super::reading::{ReadArchive, all_under, head};
use crate::archive::Unread;

/// All that one member perceived of a scene.
#[derive(Debug, Clone, PartialEq)]
pub struct OwnLog {
    /// The number of the scene.
    pub number: u64,
    /// Never empty.
    pub title: String,
    /// May be empty.
    pub summary: String,
    /// "the Common Room".
    pub place: String,
    /// When the scene began, in milliseconds since the Unix epoch.
    pub started: u64,
    /// In order.
    pub lines: Vec<OwnLine>,
}

/// One line that a member was sent.
#[derive(Debug, Clone, PartialEq)]
pub struct OwnLine {
    /// In milliseconds since the Unix epoch.
    pub at: u64,
    /// Styled.
    pub text: String,
    /// Its author took it back or corrected it, which must be shown.
    pub is_withdrawn: bool,
}

/// `None` unless that character keeps that log.
pub fn own_log(
    read: &impl ReadArchive,
    number: u64,
    character: &str,
) -> Result<Option<OwnLog>, Unread> {
    let Some(head) = head(read, number)? else {
        return Ok(None);
    };
    let Some(seat) = head.keeper(character) else {
        return Ok(None);
    };
    let mut lines = Vec::new();
    for (_, entry) in all_under::<LogEntry>(read, &keys::entries(number))? {
        for version in entry.sent_to(&head, seat) {
            lines.push(OwnLine {
                at: entry.at,
                text: version.text.clone(),
                is_withdrawn: version.is_withdrawn,
            });
        }
    }
    Ok(Some(OwnLog {
        number,
        title: head.name(),
        summary: head.summary.map(|summary| summary.text).unwrap_or_default(),
        place: head.place,
        started: head.started,
        lines,
    }))
}
