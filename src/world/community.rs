//! What players share out of character: the history of channels, and reports to the admins.

use std::collections::{BTreeMap, VecDeque};

use super::Millis;
use super::definition::Key;

/// The channels and the reports.
#[derive(Debug, Default, PartialEq)]
pub struct Community {
    /// The history of each, oldest first.
    pub(super) channels: BTreeMap<String, VecDeque<Remark>>,
    /// By number.
    pub(super) reports: BTreeMap<u64, Report>,
}

/// One line of a channel's history.
#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    /// Its name.
    pub channel: String,
    /// Its place in the history.
    pub number: u64,
    /// When it was said.
    pub at: Millis,
    /// Who said it.
    pub by: Key,
    /// The whole line, styled.
    pub line: String,
    /// Who started the channel.
    pub founder: Option<Key>,
}

/// A player's complaint to the admins.
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    /// What admins call it by.
    pub number: u64,
    /// When it was filed.
    pub at: Millis,
    /// The reporter's name.
    pub by: String,
    /// Their own words.
    pub complaint: String,
    /// What the reporter had lately perceived, with the true name of whoever did each thing.
    pub evidence: Vec<(Millis, Option<String>, String)>,
    /// The name of the admin who closed it, if one has.
    pub closed_by: Option<String>,
}

impl Report {
    /// Returns whether it had the old name.
    pub(super) fn rename(&mut self, old: &str, new: &str) -> bool {
        let authors = self
            .evidence
            .iter_mut()
            .filter_map(|(_, name, _)| name.as_mut());
        let mut is_changed = false;
        for name in authors.chain([&mut self.by]).chain(&mut self.closed_by) {
            if name == old {
                new.clone_into(name);
                is_changed = true;
            }
        }
        is_changed
    }
}

impl Community {
    pub fn history(&self, channel: &str) -> impl DoubleEndedIterator<Item = &Remark> {
        self.channels.get(channel).into_iter().flatten()
    }

    pub fn channels(&self) -> impl Iterator<Item = &str> {
        self.channels.keys().map(String::as_str)
    }

    pub fn open_reports(&self) -> impl Iterator<Item = &Report> {
        self.reports
            .values()
            .filter(|report| report.closed_by.is_none())
    }

    pub fn reports(&self) -> &BTreeMap<u64, Report> {
        &self.reports
    }

    pub(super) fn restore_remark(&mut self, remark: Remark) {
        let history = self.channels.entry(remark.channel.clone()).or_default();
        history.insert(
            history.partition_point(|earlier| earlier.number < remark.number),
            remark,
        );
    }

    pub(super) fn restore_report(&mut self, report: Report) {
        self.reports.insert(report.number, report);
    }
}
