//! The profiles that players have put on the web. Each is found by its name, since a key tells when it was made.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::desk::{Desk, Document, NoPage};
use super::frame::{SiteSection, framed};
use super::paging::PageNumber;
use super::prose::paragraphs;
use crate::archive::{Query, Unread};
use crate::english::fold;
use crate::store;
use crate::text::laid_out;
use crate::world::{Cast, PublicProfile};

const NAMES_TO_A_PAGE: usize = 100;

/// A name as an address has it.
fn slug(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}

/// The keys of all whose profiles are on the web.
pub(super) fn keys_on_web(desk: &Desk) -> Result<BTreeSet<String>, Unread> {
    desk.read(|connection| {
        Ok(store::archive::keys_after(
            connection,
            PublicProfile::ON_WEB,
        )?)
    })
}

fn cast_on_web(desk: &Desk) -> Result<Cast, Unread> {
    desk.characters(keys_on_web(desk)?)
}

/// A character's name, which leads to their profile if it is on the web.
pub(super) fn named(desk: &Desk, name: &str, is_on_web: bool) -> Markup {
    html! {
        @if is_on_web {
            a href=(desk.link_under("/characters/", &slug(name))) { bdi { (name) } }
        } @else {
            bdi { (name) }
        }
    }
}

pub fn profile_list(desk: &Desk, page: PageNumber) -> Result<Document, NoPage> {
    let cast = cast_on_web(desk)?;
    let mut names: Vec<&str> = cast.all().map(|one| one.name.text()).collect();
    names.sort_by_cached_key(|name| fold(name).to_lowercase());
    let link_to = |page| desk.link(format_args!("/characters?page={page}"));
    let (names, pager) = page.of(&names, NAMES_TO_A_PAGE, link_to)?;
    let main = html! {
        h1 { "Characters" }
        p.lede {
            @if names.is_empty() {
                "Nobody has put a profile here yet."
            } @else {
                "Those whose players have chosen to introduce them here."
            }
        }
        ul.roll { @for name in names { li { (named(desk, name, true)) } } }
        (pager)
        p.note { "In the game, " code { "profile web on" } " adds yours." }
    };
    Ok(framed(
        desk,
        SiteSection::Characters,
        "Characters",
        "",
        main,
    ))
}

pub fn profile(desk: &Desk, asked: &str) -> Result<Document, NoPage> {
    let cast = cast_on_web(desk)?;
    let asked = slug(asked);
    let character = cast.all().find(|one| slug(one.name.text()) == asked);
    let character = character.ok_or(NoPage::Missing)?;
    let key = format!("{}{}", PublicProfile::ON_WEB, character.key);
    let found = desk.archive()(&Query::keys([key]))?;
    let profile: PublicProfile = found.values()?.pop().ok_or(NoPage::Missing)?;
    let name = character.name.text();
    let main = html! {
        p.dateline { a href=(desk.link("/characters")) { "Characters" } }
        h1 { (name) }
        @if profile.fields.is_empty() { p.note { "Nothing has been written here yet." } }
        dl.profile {
            @for field in &profile.fields {
                dt { (field.heading) }
                dd { (paragraphs(&laid_out(&field.text))) }
            }
        }
    };
    Ok(framed(desk, SiteSection::Characters, name, "", main))
}
