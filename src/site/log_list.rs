//! The list of shared logs.

use maud::{Markup, html};
use serde::Deserialize;

use super::dates::date;
use super::desk::{Desk, Document, NoPage};
use super::frame::{SiteSection, framed};
use super::paging::pager;
use crate::english::and_list;
use crate::logs::{SharedLog, shared_logs};

const LOGS_TO_A_PAGE: usize = 20;

/// Where in the list a page begins.
#[derive(Deserialize)]
pub struct ListPlace {
    before: Option<u64>,
}

pub fn log_list(desk: &Desk, place: ListPlace) -> Result<Document, NoPage> {
    let list = shared_logs(&desk.archive(), place.before, LOGS_TO_A_PAGE)?;
    let newest = place.before.map(|_| (desk.link("/logs"), "The newest"));
    let older = list
        .older
        .map(|number| (desk.link(format_args!("/logs?before={number}")), "Older"));
    let main = html! {
        h1 { "Logs" }
        p.lede { "Scenes that everyone in them has agreed to share. Each can be read as any of its witnesses had it." }
        @if !list.logs.is_empty() {
            (log_cards(desk, &list.logs))
        } @else if place.before.is_some() {
            p.note { "There are none older." }
        } @else {
            p.note { "None has been shared yet." }
        }
        (pager(newest, older))
    };
    Ok(framed(desk, SiteSection::Logs, "Logs", "", main))
}

/// "2 January 2027 · the taproom".
fn dateline(started: u64, place: &str) -> Markup {
    html! { p.dateline { (date(started)) @if !place.is_empty() { " · " bdi { (place) } } } }
}

/// What stands above a log's lines.
pub(super) fn log_heading(started: u64, place: &str, title: &str, summary: &str) -> Markup {
    html! {
        (dateline(started, place))
        h1 { (title) }
        @if !summary.is_empty() { p.lede { (summary) } }
    }
}

pub(super) fn log_cards(desk: &Desk, logs: &[SharedLog]) -> Markup {
    html! {
        ul.cards {
            @for log in logs {
                li {
                    (dateline(log.started, &log.place))
                    h3 { a href=(desk.link(format_args!("/logs/{}", log.number))) { (log.title) } }
                    @if !log.summary.is_empty() { p { (log.summary) } }
                    @if !log.witnesses.is_empty() { p.note { "With " (and_list(&log.witnesses)) } }
                }
            }
        }
    }
}
