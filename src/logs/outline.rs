//! Where a shared log's parts begin and end, so that one can be read without those before it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::head::{LogHead, PersonaNumber};
use super::reading::{ReadArchive, entries_after};
use crate::archive::{MOST_RECORDS, Unread};

/// Parts are cut by event and not by line, so that each covers the same moments for every witness.
pub const EVENTS_TO_A_PART: usize = 200;
/// Each is a few KiB.
const MOST_REMEMBERED: usize = 500;

/// One part of a shared log.
pub(super) struct LogPart {
    /// The numbers of its first and last entries.
    pub(super) entries: RangeInclusive<u64>,
    /// Those who had any of it.
    pub(super) witnesses: BTreeSet<PersonaNumber>,
}

/// A log's parts, while its head is as it was. Whatever changes a shared log's lines changes its head too.
struct LogOutline {
    head: LogHead,
    parts: Arc<[LogPart]>,
}

/// The outlines of the logs that have lately been read. They hold no text, so none can show what has been taken down.
#[derive(Default)]
pub struct LogOutlines(RefCell<BTreeMap<u64, LogOutline>>);

impl LogOutlines {
    /// Reads the whole log, unless it has done so already.
    pub(super) fn parts_of(
        &self,
        read: &impl ReadArchive,
        head: &LogHead,
    ) -> Result<Arc<[LogPart]>, Unread> {
        let mut known = self.0.borrow_mut();
        if let Some(outline) = known.get(&head.number)
            && outline.head == *head
        {
            return Ok(outline.parts.clone());
        }
        let parts: Arc<[LogPart]> = cut_into_parts(read, head)?.into();
        if known.len() >= MOST_REMEMBERED {
            known.pop_first();
        }
        let outline = LogOutline {
            head: head.clone(),
            parts: parts.clone(),
        };
        known.insert(head.number, outline);
        Ok(parts)
    }
}

fn cut_into_parts(read: &impl ReadArchive, head: &LogHead) -> Result<Vec<LogPart>, Unread> {
    let mut parts: Vec<LogPart> = Vec::new();
    let mut events: usize = 0;
    each_event(read, head, 1..=u64::MAX, |number, wordings| {
        if events.is_multiple_of(EVENTS_TO_A_PART) {
            parts.push(LogPart {
                entries: number..=number,
                witnesses: BTreeSet::new(),
            });
        }
        let part = &mut parts[events / EVENTS_TO_A_PART];
        part.entries = *part.entries.start()..=number;
        for (_, witnesses) in wordings {
            part.witnesses.extend(*witnesses);
        }
        events += 1;
    })?;
    Ok(parts)
}

/// Visits each of some entries that a page shows to anyone, with its number and its wordings there.
pub(super) fn each_event(
    read: &impl ReadArchive,
    head: &LogHead,
    numbers: RangeInclusive<u64>,
    mut visit: impl FnMut(u64, &[(&str, &[PersonaNumber])]),
) -> Result<(), Unread> {
    let shown: Vec<bool> = (0..head.members.len())
        .map(|seat| head.is_on_page(seat))
        .collect();
    let mut done = numbers.start() - 1;
    while done < *numbers.end() {
        let count = (numbers.end() - done).min(MOST_RECORDS as u64) as usize;
        let (entries, has_more) = entries_after(read, head.number, done, count)?;
        for (number, entry) in &entries {
            let wordings = entry.on_page(head, &shown);
            if numbers.contains(number) && !wordings.is_empty() {
                visit(*number, &wordings);
            }
            done = *number;
        }
        if !has_more {
            break;
        }
    }
    Ok(())
}
