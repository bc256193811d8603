//! Who is on.

use maud::html;

use super::desk::{Desk, Document, NoPage};
use super::frame::{SiteSection, framed};
use super::profiles::{keys_on_web, named};
use crate::english::{capitalise, cardinal};

/// "Three players are on".
pub fn head_count(count: usize) -> String {
    match count {
        0 => "Nobody is on just now".to_owned(),
        1 => "One player is on".to_owned(),
        _ => format!("{} players are on", capitalise(&cardinal(count))),
    }
}

pub fn who(desk: &Desk) -> Result<Document, NoPage> {
    let who = &desk.game.who;
    let on_web = keys_on_web(desk)?;
    let main = html! {
        h1 { "Who’s on" }
        p.lede { (head_count(who.count)) "." }
        @if who.count > 0 {
            ul.roll {
                @for player in &who.listed {
                    li {
                        (named(desk, &player.name, on_web.contains(&*player.key)))
                        @if player.is_staff { " " small.tag { "staff" } }
                        @if player.is_away { " " small.tag { "away" } }
                    }
                }
            }
        }
        @if who.count > who.listed.len() {
            p { "And " (cardinal(who.count - who.listed.len())) " more." }
        }
        p.note { "In the game, " code { "set hidden on" } " leaves you off this list." }
    };
    Ok(framed(desk, SiteSection::Who, "Who’s on", "", main))
}
