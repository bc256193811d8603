//! Changing channels and reports, each of which is a record of its own.

use super::format::{SavedRemark, SavedReport};
use crate::world::definition::Key;
use crate::world::{CHANNEL_PREFIX, Id, REPORT_PREFIX, Remark, Report, World};

/// How many lines a channel remembers.
const CHANNEL_HISTORY: usize = 100;

/// How many closed reports can still be read.
const CLOSED_REPORTS: usize = 100;

fn report_key(number: u64) -> Key {
    format!("{REPORT_PREFIX}{number}").into()
}

fn remark_key(remark: &Remark) -> Key {
    format!("{CHANNEL_PREFIX}{}/{}", remark.channel, remark.number).into()
}

impl World {
    pub(crate) fn add_remark(&mut self, channel: &str, by: Id, line: String) {
        let by = self[by].key.clone();
        let history = self
            .community
            .channels
            .entry(channel.to_owned())
            .or_default();
        let founder = history
            .back()
            .map_or(Some(by.clone()), |last| last.founder.clone());
        let number = history.back().map_or(1, |last| last.number + 1);
        let remark = Remark {
            channel: channel.to_owned(),
            number,
            at: self.now,
            by,
            line,
            founder,
        };
        self.ledger
            .stage(remark_key(&remark), Some(&SavedRemark::from(&remark)));
        history.push_back(remark);
        if history.len() > CHANNEL_HISTORY
            && let Some(oldest) = history.pop_front()
        {
            self.ledger.stage(remark_key(&oldest), None::<&()>);
        }
    }

    pub(crate) fn forget_channel(&mut self, channel: &str) {
        for remark in self
            .community
            .channels
            .remove(channel)
            .into_iter()
            .flatten()
        {
            self.ledger.stage(remark_key(&remark), None::<&()>);
        }
    }

    /// Adds a report, or replaces the one of that number.
    pub(crate) fn file_report(&mut self, report: Report) {
        self.ledger
            .stage(report_key(report.number), Some(&SavedReport::from(&report)));
        self.community.restore_report(report);
    }

    /// Has the reports call someone by another name, so that a rename is no way out of one.
    pub(super) fn rename_in_reports(&mut self, old: &str, new: &str) {
        let mut changed = Vec::new();
        for report in self.community.reports.values_mut() {
            if report.rename(old, new) {
                changed.push(report.clone());
            }
        }
        for report in changed {
            self.file_report(report);
        }
    }

    /// Closes a report, and frees the oldest of those that are closed.
    pub(crate) fn close_report(&mut self, number: u64, admin: String) {
        let Some(report) = self.community.reports.remove(&number) else {
            return;
        };
        self.file_report(Report {
            closed_by: Some(admin),
            ..report
        });
        let closed = self
            .community
            .reports
            .values()
            .rev()
            .filter(|report| report.closed_by.is_some());
        let freed: Vec<u64> = closed
            .skip(CLOSED_REPORTS)
            .map(|report| report.number)
            .collect();
        for number in freed {
            self.community.reports.remove(&number);
            self.ledger.stage(report_key(number), None::<&()>);
        }
    }
}
