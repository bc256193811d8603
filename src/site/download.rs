//! A member's own log, as a file to keep.

use jiff::Timestamp;
use maud::{PreEscaped, html};

use super::dates::{date, time_of_day};
use super::desk::{Desk, Document, DocumentKind, NoPage};
use super::frame::{STYLE, html_document};
use super::log_list::log_heading;
use super::prose::styled;
use crate::logs::{OwnLog, downloaded};
use crate::text::{clean, plain};

const WITHDRAWN: &str = "(withdrawn)";
const FOOTNOTE: &str = "This is what you perceived. Times are in UTC.";
/// A saved file has no headers, so it carries its own.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// `file` is a token, with `.txt` or `.html` after it.
pub fn download(desk: &Desk, file: &str, now: Timestamp) -> Result<Document, NoPage> {
    let (token, extension) = file.rsplit_once('.').ok_or(NoPage::Missing)?;
    let (content_type, write): (_, fn(&OwnLog, &str) -> String) = match extension {
        "txt" => ("text/plain; charset=utf-8", as_text),
        "html" => ("text/html; charset=utf-8", as_html),
        _ => return Err(NoPage::Missing),
    };
    let now = now.as_millisecond().unsigned_abs();
    let log = downloaded(&desk.archive(), token, now)?.ok_or(NoPage::Missing)?;
    let name = format!("scene-{}.{extension}", log.number);
    Ok(Document {
        kind: DocumentKind::File { name, content_type },
        text: write(&log, &desk.game.name),
    })
}

/// Only the first line of an event has a time, and the rest are indented, so none can pass for another event.
fn as_text(log: &OwnLog, game: &str) -> String {
    let mut rows = vec![
        clean(&log.title).into_owned(),
        format!("{game}, {}, {}", log.place, date(log.started)),
    ];
    rows.extend(log.summary.lines().map(|line| format!("  {}", clean(line))));
    rows.extend([FOOTNOTE.to_owned(), String::new()]);
    for line in &log.lines {
        let mut margin = time_of_day(line.at);
        if line.is_withdrawn {
            margin = format!("{margin} {WITHDRAWN}");
        }
        for part in plain(&line.text).lines() {
            let row = format!("{margin:5}  {}", clean(part));
            rows.push(row.trim_end().to_owned());
            margin.clear();
        }
    }
    rows.join("\n") + "\n"
}

fn as_html(log: &OwnLog, game: &str) -> String {
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        style { (PreEscaped(STYLE)) }
    };
    let body = html! {
        main {
            (log_heading(log.started, &log.place, &log.title, &log.summary))
            div.transcript.timed {
                @for line in &log.lines {
                    div.line {
                        span.margin { (time_of_day(line.at)) }
                        @if line.is_withdrawn {
                            p { small.note { (WITHDRAWN) } " " del { (styled(&line.text)) } }
                        } @else {
                            p { (styled(&line.text)) }
                        }
                    }
                }
            }
        }
        footer { (game) ". " (FOOTNOTE) }
    };
    html_document(&log.title, head, body)
}
