//! Dates and times. A reader's zone is not known, so all are in UTC.

use jiff::Timestamp;

/// Milliseconds since the Unix epoch, in a `strftime` format.
fn formatted(millis: u64, format: &str) -> String {
    let moment = i64::try_from(millis).ok().map(Timestamp::from_millisecond);
    match moment {
        Some(Ok(moment)) => moment.strftime(format).to_string(),
        _ => String::new(),
    }
}

/// "2 January 2027".
pub(super) fn date(millis: u64) -> String {
    formatted(millis, "%-d %B %Y")
}

/// "19:30".
pub(super) fn time_of_day(millis: u64) -> String {
    formatted(millis, "%H:%M")
}
