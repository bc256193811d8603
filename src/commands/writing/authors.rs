//! Who truly wrote on a thing, for admins.

use crate::archive::{Query, Unread};
use crate::context::Context;
use crate::english::and_list;
use crate::world::definition::MOST_PAGES;
use crate::world::{Authorship, Id, WrittenPage};

/// A line for each page, and for whatever else a player has done to it. It reads the archive.
pub(in crate::commands) fn authors_of(context: &Context, thing: Id) -> Result<Vec<String>, Unread> {
    let world = &context.world;
    let name = |author: &Authorship| match world.cast().get(&author.by) {
        Some(character) => character.name.text().to_owned(),
        None => format!("a deleted character of account {}", author.account.0),
    };
    let handiwork = world.handiwork(thing);
    let mut rows = Vec::new();
    if let Some(volume) = &handiwork.volume {
        let pages = Query::first(volume, MOST_PAGES.into());
        for record in context.archive.read(&pages)?.records {
            let page: WrittenPage = record.value()?;
            let mut names: Vec<String> =
                page.passages.iter().map(|one| name(&one.author)).collect();
            names.dedup();
            if let Some(number) = record.number()
                && !names.is_empty()
            {
                rows.push(format!(
                    "Page {number} was written by {}.",
                    and_list(&names)
                ));
            }
        }
    }
    let deeds = [
        ("Pinned up", world.pinner(thing)),
        ("Named", handiwork.name.as_ref().map(|(_, by)| by)),
        (
            "Described",
            handiwork.description.as_ref().map(|(_, by)| by),
        ),
    ];
    for (deed, author) in deeds {
        rows.extend(author.map(|author| format!("{deed} by {}.", name(author))));
    }
    Ok(rows)
}
