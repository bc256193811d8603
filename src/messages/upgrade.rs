//! Moving the channels' lines and the reports of earlier releases into the store of messages.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::folder::{Posting, Readership, Thread};
use super::keys;
use super::missive::{ChannelLine, Custody, Missive, MissiveId};
use super::ticket::{Closure, EvidenceLine, Signature, Ticket, TicketKind, Tickets};
use crate::archive::{Archive, ArchiveChange};
use crate::text::{Style, spans};
use crate::world::definition::Key;
use crate::world::{Cast, Channel, ChannelAccess, Millis, Record};

/// What was under `/channel/NAME/N`.
#[derive(Deserialize)]
struct OldRemark {
    channel: String,
    number: u64,
    at: Millis,
    by: Key,
    /// The whole line, styled.
    line: String,
    founder: Option<Key>,
}

/// What was under `/report/N`. It had names where there are now keys.
#[derive(Deserialize)]
struct OldReport {
    number: u64,
    at: Millis,
    by: String,
    complaint: String,
    evidence: Vec<(Millis, Option<String>, String)>,
    closed_by: Option<String>,
}

/// The records and the writes to the archive that make the move. The records must have their cast already, and
/// `date_offset` is how far the date was ahead of the game's clock.
pub fn upgrade_to_messages(
    records: &[Record],
    date_offset: i64,
) -> Result<(Vec<Record>, Vec<ArchiveChange>), String> {
    let cast = Cast::from_records(records)?;
    let date = |at: Millis| {
        Timestamp::from_millisecond(at.cast_signed() + date_offset).unwrap_or_default()
    };
    let mut changes = Vec::new();
    let mut archive = Archive::default();
    let mut channels: BTreeMap<String, Channel> = BTreeMap::new();
    let mut reports: Vec<OldReport> = Vec::new();
    for Record { key, value } in records {
        let Some(json) = value else { continue };
        if key.starts_with("/channel/") {
            let old: OldRemark = parsed(key, json)?;
            let missive = Missive {
                by: Some(old.by),
                date: date(old.at),
                text: as_typed(&old.line),
                ..Missive::default()
            };
            archive.put(
                keys::line(&old.channel, old.number),
                &ChannelLine {
                    at: old.at,
                    missive,
                },
            );
            let channel = channels.entry(old.channel).or_insert(Channel {
                founder: old.founder,
                last_line: 0,
                last_used: 0,
                access: ChannelAccess::Open,
            });
            channel.last_line = channel.last_line.max(old.number);
            channel.last_used = channel.last_used.max(old.at);
        } else if key.starts_with("/report/") {
            reports.push(parsed(key, json)?);
        } else {
            continue;
        }
        changes.push(Record {
            key: key.clone(),
            value: None,
        });
    }
    for (name, channel) in channels {
        changes.push(channel.record(&name));
    }
    let mut tickets = Tickets::default();
    for report in reports {
        let filed = date(report.at);
        tickets.restore(moved_report(&mut archive, &cast, report, filed));
    }
    if !tickets.threads().is_empty() {
        archive.put(keys::TICKETS, &tickets);
        archive.put(keys::LAST_ID, &tickets.latest());
    }
    Ok((changes, archive.take_changes()))
}

/// The error's own text could quote what a player wrote.
fn parsed<T: DeserializeOwned>(key: &str, json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|_| format!("the saved record {key:?} cannot be read"))
}

/// What was typed to make a styled line: its words, after a colon if they were a pose.
fn as_typed(line: &str) -> String {
    let mut before = "";
    for (style, run) in spans(line) {
        if style == Style::Authored {
            return if before == " " {
                format!(":{run}")
            } else {
                run.to_owned()
            };
        }
        before = run;
    }
    before.to_owned()
}

fn moved_report(
    archive: &mut Archive,
    cast: &Cast,
    old: OldReport,
    date: Timestamp,
) -> Thread<Ticket> {
    let signature = |name: String| match cast.called(&name) {
        Some(character) => Signature::from(&**character),
        None => Signature::named(&name),
    };
    let asker = signature(old.by);
    let id = MissiveId(old.number);
    let missive = Missive {
        by: asker.key.clone(),
        date,
        text: old.complaint,
        custody: Custody::Staff,
        ..Missive::default()
    };
    archive.put(keys::text(id), &missive);
    let mut evidence = Vec::new();
    for (at, by, text) in old.evidence {
        evidence.push(EvidenceLine {
            age: old.at.saturating_sub(at),
            by: by.map(signature),
            text,
        });
    }
    archive.put(keys::evidence(old.number), &evidence);
    Thread {
        number: old.number,
        opening: Posting {
            id,
            by: missive.by,
            at: old.at,
            readership: Readership::All,
        },
        replies: Vec::new(),
        is_kept: false,
        detail: Ticket {
            kind: TicketKind::Report,
            asker,
            assignee: None,
            closure: old.closed_by.map(|name| Closure {
                by: signature(name),
                at: old.at,
            }),
        },
    }
}
