//! The front page.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use maud::{Markup, html};

use super::desk::{Desk, Document, NoPage};
use super::events::event_cards;
use super::frame::{SiteSection, framed};
use super::log_list::log_cards;
use super::prose::paragraphs;
use super::who::head_count;
use crate::logs::shared_logs;
use crate::messages::public_events;

const LOGS_SHOWN: usize = 3;
/// For a world that has no blurb of its own.
const USUAL_BLURB: &str = "A game of words, played with other people. You have a place in the room, and you hear what you would hear from there.";

/// `reached_as` is the name by which the visitor came to this machine.
pub fn front(desk: &Desk, reached_as: Option<&str>, now: Timestamp) -> Result<Document, NoPage> {
    let game = desk.game;
    let blurb = game.library.blurb.as_deref().unwrap_or(USUAL_BLURB);
    let logs = shared_logs(&desk.archive(), None, LOGS_SHOWN)?.logs;
    let events = public_events(desk.archive(), now)?;
    let main = html! {
        section.welcome {
            h1 { (game.name) }
            div.lede { (paragraphs(blurb)) }
            p.actions {
                a.button href=(desk.link("/play")) { "Play in your browser" }
                a href=(desk.link("/who")) { (head_count(game.who.count)) }
            }
        }
        @if let Some(next) = events.get(..1) {
            section {
                h2 { "Coming up" }
                (event_cards(desk, next, &TimeZone::UTC, now)?)
                p { a href=(desk.link("/events")) { "All the events" } }
            }
        }
        @if !logs.is_empty() {
            section {
                h2 { "Lately played" }
                (log_cards(desk, &logs))
                p { a href=(desk.link("/logs")) { "All the logs" } }
            }
        }
        (how_to_connect(desk, reached_as))
    };
    let summary = blurb.lines().next().unwrap_or_default();
    Ok(framed(desk, SiteSection::Front, &game.name, summary, main))
}

fn how_to_connect(desk: &Desk, reached_as: Option<&str>) -> Markup {
    let settings = desk.settings;
    let host = settings
        .host
        .as_deref()
        .or(reached_as)
        .unwrap_or("localhost");
    html! {
        section {
            h2 { "How to connect" }
            p { "The browser needs nothing installed. If you would rather use a MUD client, or telnet, give it these." }
            dl.facts {
                div { dt { "Host" } dd { code { (host.trim_matches(['[', ']'])) } } }
                div { dt { "Port" } dd { code { (settings.ports.telnet) } } }
                @if let Some(port) = settings.ports.tls {
                    div { dt { "Port with TLS" } dd { code { (port) } } }
                }
            }
            p {
                "Give a new name when you are asked, and the game will help you to make a character. "
                a href=(desk.link("/help/start")) { "The first few commands" }
                " take a minute to learn."
            }
        }
    }
}
