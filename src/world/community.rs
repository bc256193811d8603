//! What players share out of character: the history of channels, and reports to the admins.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::definition::Key;
use super::{Id, Millis, World};

/// How many lines a channel remembers.
const CHANNEL_HISTORY: usize = 100;

pub(super) const CHANNEL_PREFIX: &str = "/channel/";
pub(super) const REPORT_PREFIX: &str = "/report/";

#[derive(Debug, Default, PartialEq)]
pub struct Community {
    channels: BTreeMap<String, VecDeque<Remark>>,
    reports: BTreeMap<u64, Report>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub channel: String,
    pub number: u64,
    pub at: Millis,
    pub by: Key,
    /// The whole line, styled.
    pub line: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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

fn remark_key(remark: &Remark) -> Key {
    format!("{CHANNEL_PREFIX}{}/{}", remark.channel, remark.number).into()
}

impl World {
    pub fn add_remark(&mut self, channel: &str, by: Id, line: String) {
        let by = self[by].key.clone();
        let history = self
            .community
            .channels
            .entry(channel.to_owned())
            .or_default();
        let number = history.back().map_or(1, |last| last.number + 1);
        let remark = Remark {
            channel: channel.to_owned(),
            number,
            at: self.now,
            by,
            line,
        };
        self.ledger.stage(remark_key(&remark), Some(&remark));
        history.push_back(remark);
        if history.len() > CHANNEL_HISTORY
            && let Some(oldest) = history.pop_front()
        {
            self.ledger.stage(remark_key(&oldest), None::<&Remark>);
        }
    }

    pub fn forget_channel(&mut self, channel: &str) {
        for remark in self
            .community
            .channels
            .remove(channel)
            .into_iter()
            .flatten()
        {
            self.ledger.stage(remark_key(&remark), None::<&Remark>);
        }
    }

    /// Adds a report, or replaces the one of that number.
    pub fn file_report(&mut self, report: Report) {
        self.ledger.stage(
            format!("{REPORT_PREFIX}{}", report.number).into(),
            Some(&report),
        );
        self.community.restore_report(report);
    }
}
