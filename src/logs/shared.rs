//! What anyone may read: the logs that all their members have agreed to share.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::head::{LogHead, PersonaNumber};
use super::keys;
use super::outline::{EVENTS_TO_A_PART, LogOutlines, each_event};
use super::reading::{ReadArchive, head};
use crate::archive::{Query, Unread, numbered};

/// What is said of a shared log above its lines, and in a list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SharedLog {
    /// By which [`shared_page`] finds it.
    pub number: u64,
    /// Never empty.
    pub title: String,
    /// May be empty.
    pub summary: String,
    /// "the Common Room".
    pub place: String,
    /// When the scene began, in milliseconds since the Unix epoch.
    pub started: u64,
    /// Those through whose eyes it can be read, in alphabetical order: "Ann", "a figure in a fox mask". No two are equal.
    pub witnesses: Vec<String>,
}

/// Some of the shared logs, newest first.
#[derive(Debug, Clone, PartialEq)]
pub struct SharedList {
    /// No more than were asked for.
    pub logs: Vec<SharedLog>,
    /// What to give as `before` for the next of them, if there are more.
    pub older: Option<u64>,
}

/// One part of a shared log, as one witness had it.
#[derive(Debug, Clone, PartialEq)]
pub struct SharedPage {
    /// What it is of.
    pub log: SharedLog,
    /// Whose it is, as a place in [`SharedLog::witnesses`] unless that is empty.
    pub witness: usize,
    /// In order.
    pub lines: Vec<SharedLine>,
    /// The nearest part before this one of which the witness had anything. They may have missed whole parts.
    pub earlier: Option<usize>,
    /// The same, after it.
    pub later: Option<usize>,
}

/// One line of a page.
#[derive(Debug, Clone, PartialEq)]
pub struct SharedLine {
    /// Counts from one, and is the same for every witness of one event. A gap is something that this one missed.
    pub position: usize,
    /// Styled. The witness is "you".
    pub text: String,
}

/// In an order that says nothing of who came first, or of which two are one member.
fn witnesses(head: &LogHead) -> Vec<PersonaNumber> {
    let mut shown: Vec<PersonaNumber> = (0..head.personas.len()).collect();
    shown.retain(|&number| {
        head.personas[number].is_witness && head.is_on_page(head.personas[number].seat)
    });
    shown.sort_by_key(|&number| head.personas[number].label.to_lowercase());
    shown
}

impl SharedLog {
    /// `None` unless the log is shared.
    pub(super) fn of(head: &LogHead) -> Option<Self> {
        if !head.is_shared() {
            return None;
        }
        let mut plain_labels = Vec::new();
        let mut labels = Vec::new();
        for number in witnesses(head) {
            let label = &head.personas[number].label;
            plain_labels.push(label);
            labels.push(
                match plain_labels.iter().filter(|&&like| like == label).count() {
                    1 => label.clone(),
                    count => format!("{label} ({count})"),
                },
            );
        }
        let summary = head.summary.as_ref().map(|summary| summary.text.clone());
        Some(Self {
            number: head.number,
            title: head.name(),
            summary: summary.unwrap_or_default(),
            place: head.place.clone(),
            started: head.started,
            witnesses: labels,
        })
    }
}

/// Up to `count` of them, from the newest or from just before that number.
pub fn shared_logs(
    read: &impl ReadArchive,
    before: Option<u64>,
    count: usize,
) -> Result<SharedList, Unread> {
    let mut query = Query::last(keys::SHARED, count);
    if let Some(number) = before {
        query = query.past(&numbered(keys::SHARED, number));
    }
    let found = read(&query)?;
    let logs: Vec<SharedLog> = found.values()?;
    let older = match logs.last() {
        Some(oldest) if found.has_more => Some(oldest.number),
        _ => None,
    };
    Ok(SharedList { logs, older })
}

/// `None` alike for a log that is not shared, one that there never was, and a witness that it does not have.
/// Parts count from one, and one past the end has no lines.
pub fn shared_page(
    read: &impl ReadArchive,
    outlines: &LogOutlines,
    number: u64,
    witness: usize,
    part: NonZeroUsize,
) -> Result<Option<SharedPage>, Unread> {
    let Some(head) = head(read, number)? else {
        return Ok(None);
    };
    let Some(log) = SharedLog::of(&head) else {
        return Ok(None);
    };
    // A log with nothing to publish has no witnesses, but its link must still lead somewhere.
    let persona = witnesses(&head).get(witness).copied();
    if persona.is_none() && witness > 0 {
        return Ok(None);
    }
    let mut page = SharedPage {
        log,
        witness,
        lines: Vec::new(),
        earlier: None,
        later: None,
    };
    let Some(persona) = persona else {
        return Ok(Some(page));
    };
    let parts = outlines.parts_of(read, &head)?;
    let mut witnessed =
        (1..=parts.len()).filter(|&other| parts[other - 1].witnesses.contains(&persona));
    page.earlier = witnessed.clone().rfind(|&other| other < part.get());
    page.later = witnessed.find(|&other| other > part.get());
    let index = part.get() - 1;
    if let Some(wanted) = parts.get(index) {
        let mut position = index * EVENTS_TO_A_PART;
        each_event(read, &head, wanted.entries.clone(), |_, wordings| {
            position += 1;
            for (text, witnesses) in wordings {
                if witnesses.contains(&persona) {
                    let text = (*text).to_owned();
                    page.lines.push(SharedLine { position, text });
                }
            }
        })?;
    }
    Ok(Some(page))
}
