//! What players share out of character: the history of channels, and reports to the admins.

use std::collections::{BTreeMap, VecDeque};

use super::Millis;
use super::definition::Key;

#[derive(Debug, Default, PartialEq)]
pub struct Community {
    pub(super) channels: BTreeMap<String, VecDeque<Remark>>,
    pub(super) reports: BTreeMap<u64, Report>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    pub channel: String,
    pub number: u64,
    pub at: Millis,
    pub by: Key,
    /// The whole line, styled.
    pub line: String,
    /// Who started the channel.
    pub founder: Option<Key>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub number: u64,
    pub at: Millis,
    pub by: String,
    pub complaint: String,
    /// What the reporter had lately perceived, with the true name of whoever did each thing.
    pub evidence: Vec<(Millis, Option<String>, String)>,
    pub closed_by: Option<String>,
}

impl Community {
    pub fn history(&self, channel: &str) -> impl DoubleEndedIterator<Item = &Remark> {
        self.channels.get(channel).into_iter().flatten()
    }

    pub fn channels(&self) -> impl Iterator<Item = &str> {
        self.channels.keys().map(String::as_str)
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
