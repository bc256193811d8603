//! A shared log, as one witness had it. A page holds nothing of what any other perceived.

use std::num::NonZeroUsize;

use maud::{Markup, html};
use serde::Deserialize;

use super::desk::{Desk, Document, NoPage};
use super::frame::{SiteSection, framed};
use super::log_list::log_heading;
use super::paging::pager;
use super::prose::styled;
use crate::logs::{EVENTS_TO_A_PART, SharedLine, SharedPage, shared_page};

/// Whose reading of a log is wanted, and which part. Each counts from one.
#[derive(Clone, Copy, Deserialize)]
pub struct LogPlace {
    witness: Option<NonZeroUsize>,
    page: Option<NonZeroUsize>,
    /// An event that the reader has marked, to keep their place from one witness to the next.
    line: Option<NonZeroUsize>,
}

impl LogPlace {
    fn part(self) -> NonZeroUsize {
        match self.line {
            Some(position) => {
                NonZeroUsize::MIN.saturating_add((position.get() - 1) / EVENTS_TO_A_PART)
            }
            None => self.page.unwrap_or(NonZeroUsize::MIN),
        }
    }
}

/// Makes the links within one log.
struct LogLinks {
    path: String,
}

impl LogLinks {
    fn to_page(&self, witness: usize, page: usize) -> String {
        format!("{}?witness={witness}&page={page}", self.path)
    }

    fn to_line(&self, witness: usize, position: usize) -> String {
        format!("{}?witness={witness}&line={position}#marked", self.path)
    }
}

pub fn log(desk: &Desk, number: u64, place: LogPlace) -> Result<Document, NoPage> {
    let witness = place.witness.map_or(1, NonZeroUsize::get);
    let index = witness - 1;
    let shared = shared_page(&desk.archive(), desk.outlines, number, index, place.part())?;
    let SharedPage {
        log,
        lines,
        earlier,
        later,
        ..
    } = shared.ok_or(NoPage::Missing)?;
    let heading = log_heading(log.started, &log.place, &log.title, &log.summary);
    let frame = |main| framed(desk, SiteSection::Logs, &log.title, &log.summary, main);
    let Some(name) = log.witnesses.get(index) else {
        return Ok(frame(
            html! { (heading) p.note { "This log has no lines." } },
        ));
    };
    let marked = place.line.map(NonZeroUsize::get);
    let page = place.part().get();
    let links = LogLinks {
        path: desk.link(format_args!("/logs/{number}")),
    };

    let before = earlier.map(|part| (links.to_page(witness, part), "Earlier"));
    let after = later.map(|part| (links.to_page(witness, part), "Later"));
    let switch_to = |other| match marked {
        Some(position) => links.to_line(other, position),
        None => links.to_page(other, page),
    };

    let main = html! {
        (heading)
        p.note {
            "This is " @if page > 1 { "part " (page) " of " } "the scene as " bdi { (name) } " had it."
            @if log.witnesses.len() > 1 {
                " Others may have seen and heard it differently. To compare one moment, mark it by its number and choose another witness."
            }
        }
        nav.choices aria-label="Witnesses" {
            span { "Read as" }
            @for (other, label) in (1..).zip(&log.witnesses) {
                a href=(switch_to(other)) aria-current=[(other == witness).then_some("true")] { (label) }
            }
        }
        @if lines.is_empty() && marked.is_none() {
            p.note { "Nothing of this part reached " bdi { (name) } "." }
        }
        (transcript(&lines, marked, name, |position| links.to_line(witness, position)))
        (pager(before, after))
    };
    Ok(frame(main))
}

fn transcript(
    lines: &[SharedLine],
    marked: Option<usize>,
    witness: &str,
    link_to: impl Fn(usize) -> String,
) -> Markup {
    let rows = |lines: &[SharedLine]| {
        html! {
            @for line in lines {
                div.line {
                    a.margin href=(link_to(line.position)) rel="nofollow" title="Mark this moment" { (line.position) }
                    p { (styled(&line.text)) }
                }
            }
        }
    };
    let Some(marked) = marked else {
        return html! { div.transcript { (rows(lines)) } };
    };
    let (before, rest) = lines.split_at(lines.partition_point(|line| line.position < marked));
    let (at, after) = rest.split_at(rest.partition_point(|line| line.position == marked));
    html! {
        div.transcript {
            (rows(before))
            div #marked {
                (rows(at))
                @if at.is_empty() {
                    div.line {
                        span.margin { (marked) }
                        p.missed { "Nothing of this reached " bdi { (witness) } "." }
                    }
                }
            }
            (rows(after))
        }
    }
}
