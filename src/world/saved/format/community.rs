//! The records of channels' lines and of reports.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::world::definition::Key;
use crate::world::{Millis, Remark, Report};

/// A [`Remark`] as it is written.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedRemark<'a> {
    channel: Cow<'a, str>,
    number: u64,
    at: Millis,
    by: Cow<'a, str>,
    line: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    founder: Option<Cow<'a, str>>,
}

impl<'a> From<&'a Remark> for SavedRemark<'a> {
    fn from(live: &'a Remark) -> Self {
        let Remark {
            channel,
            number,
            at,
            by,
            line,
            founder,
        } = live;
        Self {
            channel: Cow::Borrowed(channel),
            number: *number,
            at: *at,
            by: Cow::Borrowed(by),
            line: Cow::Borrowed(line),
            founder: founder.as_deref().map(Cow::Borrowed),
        }
    }
}

impl From<SavedRemark<'_>> for Remark {
    fn from(saved: SavedRemark) -> Self {
        let SavedRemark {
            channel,
            number,
            at,
            by,
            line,
            founder,
        } = saved;
        Self {
            channel: channel.into_owned(),
            number,
            at,
            by: by.into(),
            line: line.into_owned(),
            founder: founder.map(Key::from),
        }
    }
}

/// A [`Report`] as it is written.
#[derive(Serialize, Deserialize)]
pub(in crate::world::saved) struct SavedReport<'a> {
    number: u64,
    at: Millis,
    by: Cow<'a, str>,
    complaint: Cow<'a, str>,
    evidence: Cow<'a, [(Millis, Option<String>, String)]>,
    closed_by: Option<Cow<'a, str>>,
}

impl<'a> From<&'a Report> for SavedReport<'a> {
    fn from(live: &'a Report) -> Self {
        let Report {
            number,
            at,
            by,
            complaint,
            evidence,
            closed_by,
        } = live;
        Self {
            number: *number,
            at: *at,
            by: Cow::Borrowed(by),
            complaint: Cow::Borrowed(complaint),
            evidence: Cow::Borrowed(evidence),
            closed_by: closed_by.as_deref().map(Cow::Borrowed),
        }
    }
}

impl From<SavedReport<'_>> for Report {
    fn from(saved: SavedReport) -> Self {
        let SavedReport {
            number,
            at,
            by,
            complaint,
            evidence,
            closed_by,
        } = saved;
        Self {
            number,
            at,
            by: by.into_owned(),
            complaint: complaint.into_owned(),
            evidence: evidence.into_owned(),
            closed_by: closed_by.map(Cow::into_owned),
        }
    }
}
