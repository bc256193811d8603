//! What every page has around it.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use maud::{DOCTYPE, Markup, html};
use rustc_hash::FxBuildHasher;

use super::desk::{Desk, Document, DocumentKind};

/// The one style sheet.
pub const STYLE: &str = include_str!("site.css");
/// A sound, spreading.
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16' fill='none' \
    stroke='%232a8c9e' stroke-width='2' stroke-linecap='round'%3E%3Cpath d='M2.5 8h.5M6 5a4 4 0 0 1 0 6M10 2a8 8 0 0 1 0 12'/%3E%3C/svg%3E";
static STYLE_VERSION: LazyLock<u64> = LazyLock::new(|| FxBuildHasher.hash_one(STYLE));

/// The part of the site that a page is in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SiteSection {
    Front,
    Who,
    Logs,
    Characters,
    Events,
    Help,
    Nowhere,
}

const MENU: [(SiteSection, &str, &str); 5] = [
    (SiteSection::Who, "/who", "Who’s on"),
    (SiteSection::Logs, "/logs", "Logs"),
    (SiteSection::Characters, "/characters", "Characters"),
    (SiteSection::Events, "/events", "Events"),
    (SiteSection::Help, "/help", "Help"),
];

impl SiteSection {
    /// What players can take down is kept out of search engines, where they could not.
    fn may_be_indexed(self) -> bool {
        matches!(self, Self::Front | Self::Help)
    }
}

pub(super) fn html_document(title: &str, head: Markup, body: Markup) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                (head)
            }
            body { (body) }
        }
    };
    document.into_string()
}

/// A page. `summary` is what is shown where someone pastes a link to it, and may be empty.
pub(super) fn framed(
    desk: &Desk,
    section: SiteSection,
    title: &str,
    summary: &str,
    main: Markup,
) -> Document {
    let game = &desk.game.name;
    let head = html! {
        meta property="og:site_name" content=(game);
        meta property="og:title" content=(title);
        @if !summary.is_empty() {
            meta name="description" property="og:description" content=(summary);
        }
        @if !section.may_be_indexed() {
            meta name="robots" content="noindex, noarchive";
        }
        link rel="icon" href=(ICON);
        link rel="stylesheet" href=(desk.link(format_args!("/site.css?v={:x}", *STYLE_VERSION)));
    };
    let body = html! {
        header.masthead {
            a.game href=(desk.link(desk.settings.home)) { (game) }
            a.button href=(desk.link("/play")) { "Play" }
            nav aria-label="The site" {
                @for (own, path, name) in MENU {
                    a href=(desk.link(path)) aria-current=[(own == section).then_some("true")] { (name) }
                }
            }
        }
        main { (main) }
        footer { (game) " runs on Earshot, where sound carries only so far." }
    };
    let title = match section {
        SiteSection::Front => title.to_owned(),
        _ => format!("{title} · {game}"),
    };
    Document {
        kind: DocumentKind::Page,
        text: html_document(&title, head, body),
    }
}

/// The one answer for all that cannot be shown, whatever the reason.
pub fn missing(desk: &Desk) -> Document {
    let title = "There is no such page";
    let main = html! {
        h1 { (title) }
        p { "The address may be mistyped, or the page taken down. A link to a download works only for a while, and the game will give you another." }
        p { a href=(desk.link(desk.settings.home)) { "Go to the front page" } }
    };
    framed(desk, SiteSection::Nowhere, title, "", main)
}
