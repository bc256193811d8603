//! The events that are to come, but for those whose hosts keep them off the web.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use maud::{Markup, html};
use serde::Deserialize;

use super::desk::{Desk, Document, NoPage};
use super::frame::{SiteSection, framed};
use super::paging::PageNumber;
use super::profiles::{keys_on_web, named};
use super::prose::paragraphs;
use crate::archive::Unread;
use crate::english::cardinal;
use crate::messages::{PublicEvent, full_date, public_events, zone_named};

const EVENTS_TO_A_PAGE: usize = 20;
/// Those that are offered. The address may name any other.
const ZONES: [&str; 6] = [
    "UTC",
    "Los_Angeles",
    "New_York",
    "London",
    "Berlin",
    "Sydney",
];

/// The time zone that a reader has chosen.
#[derive(Deserialize)]
pub struct ZoneChoice {
    zone: Option<String>,
}

pub fn events(
    desk: &Desk,
    choice: ZoneChoice,
    page: PageNumber,
    now: Timestamp,
) -> Result<Document, NoPage> {
    let chosen = choice.zone.as_deref().unwrap_or(ZONES[0]);
    let zone = zone_named(chosen).ok_or(NoPage::Missing)?;
    let all = public_events(desk.archive(), now)?;
    let link_in = |zone| desk.link_under("/events?zone=", zone);
    let link_to = |page| format!("{}&page={page}", link_in(chosen));
    let (events, pager) = page.of(&all, EVENTS_TO_A_PAGE, link_to)?;
    let main = html! {
        h1 { "Events" }
        @if events.is_empty() {
            p.lede { "Nothing has been announced here yet." }
        } @else {
            nav.choices aria-label="Time zones" {
                span { "Times for" }
                @for offered in ZONES {
                    a href=(link_in(offered)) aria-current=[(offered == chosen).then_some("true")] {
                        (offered.replace('_', " "))
                    }
                }
            }
            (event_cards(desk, events, &zone, now)?)
        }
        (pager)
        p.note { "In the game, " code { "events" } " has the whole calendar in your own time zone, and you can sign up there." }
    };
    Ok(framed(desk, SiteSection::Events, "Events", "", main))
}

pub(super) fn event_cards(
    desk: &Desk,
    events: &[PublicEvent],
    zone: &TimeZone,
    now: Timestamp,
) -> Result<Markup, Unread> {
    let hosts = desk.characters(events.iter().map(|event| &event.host))?;
    let on_web = keys_on_web(desk)?;
    Ok(html! {
        ul.cards {
            @for event in events {
                li {
                    p.dateline {
                        time datetime=(event.starts) { (full_date(event.starts, zone)) }
                        @if event.starts <= now { " · under way" }
                    }
                    h3 { (event.title) }
                    (paragraphs(&event.description))
                    p.note {
                        @if let Some(host) = hosts.get(&event.host) {
                            @let is_on_web = on_web.contains(&*host.key);
                            "Run by " (named(desk, host.name.text(), is_on_web))
                            @if event.guests > 0 { ", with " (cardinal(event.guests)) " signed up" }
                            ". "
                        }
                        "In the game it is " code { "event " (event.number) } "."
                    }
                }
            }
        }
    })
}
