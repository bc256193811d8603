//! GMCP packages. They are made from the same view as the text, and so can reveal no more.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, json};

use crate::grammar::Direction;
use crate::perception::{Carry, View};
use crate::text::plain;
use crate::world::definition::Kind;
use crate::world::{Id, is_in_a_mention};

pub const ROOM_INFO: &str = "Room.Info";
pub const PROX_TREE: &str = "Earshot.Room";
pub const REQUESTS: &str = "Earshot.Requests";
pub const AUDIENCE: &str = "Earshot.Audience";
pub const CHANNEL_TEXT: &str = "Comm.Channel.Text";

/// The most entries in a picture of a room. Those nearest the reader are kept.
const MOST_PLACES: usize = 120;

/// The body of `Earshot.Room`. docs/clients.md says what the fields mean.
#[derive(Serialize)]
pub struct Picture<'v> {
    name: String,
    places: Vec<PicturedPlace<'v>>,
    unlisted: usize,
    obscured: bool,
}

/// One detail, thing or person in a picture.
#[derive(Serialize)]
struct PicturedPlace<'v> {
    id: usize,
    name: Cow<'v, str>,
    mention: Option<String>,
    words: Option<String>,
    kind: &'static str,
    passable: bool,
    prep: &'static str,
    parent: Option<usize>,
    you: bool,
    hears: Option<&'static str>,
    could_hear: Option<&'static str>,
    catches: Option<&'static str>,
    could_catch: Option<&'static str>,
}

/// Mappers want a number for each room that is the same on every visit, and in every release.
fn room_number(key: &str) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(key.as_bytes());
    (checksum.sum() >> 1).max(1)
}

pub fn room_info(view: &View) -> Value {
    let world = view.world();
    let room = view.room;
    let mut exits = serde_json::Map::new();
    for (direction, destination) in view.destinations() {
        let short = Direction::parse(direction).map_or(direction, |direction| direction.short);
        exits.insert(short.to_owned(), room_number(&destination).into());
    }
    json!({
        "num": room_number(&world[room].key),
        "name": view.room_title(),
        "area": world.enclosing(room, Kind::Area).map_or("", |area| world[area].def.name.text()),
        "environment": if world.node_def(room).outdoors { "outdoors" } else { "indoors" },
        "exits": exits,
    })
}

/// The room's details, the things directly at them, and everyone with all that they hang from. Its ids
/// are only positions in the list, so that nobody can be followed from behind one mask to another.
pub fn prox_tree<'v>(
    view: &'v View,
    mut words_for: impl FnMut(Id) -> Option<String>,
) -> Picture<'v> {
    let world = view.world();
    let mut people = view.earshot();
    let quietest = |carry: Option<Carry>| carry.map_or(Carry::ALL.len(), |carry| carry as usize);
    people.sort_by_key(|hearer| {
        (
            quietest(hearer.idly.makes_out),
            quietest(hearer.closely.catches),
        )
    });
    let doors = view.doors_in_earshot();
    let details = world[view.room].children().iter().copied();
    let furniture = details
        .clone()
        .flat_map(|detail| world[detail].children())
        .copied()
        .filter(|&id| !world[id].is_alive());
    let wanted = [view.me]
        .into_iter()
        .chain(people.iter().take(MOST_PLACES / 2).map(|hearer| hearer.id))
        .chain(details)
        .chain(furniture);
    let mut listed: Vec<Id> = Vec::new();
    let mut places = Vec::new();
    for id in wanted.filter(|&id| view.can_name(id)) {
        let chain: Vec<Id> = world
            .chain(id)
            .map(|(link, _)| link)
            .filter(|&link| !listed.contains(&link) && view.can_name(link))
            .collect();
        if listed.len() + chain.len() > MOST_PLACES {
            break;
        }
        for link in chain.into_iter().rev() {
            let kind = match &world[link] {
                entity if entity.is_alive() => "person",
                entity if entity.kind() == Kind::Thing => "thing",
                entity if entity.def.exit.is_some() && !world.is_arrival_only(link) => "exit",
                _ => "detail",
            };
            let exit = world[link].def.exit.as_ref();
            let is_passable = kind == "exit" && exit.is_some_and(|exit| exit.passable);
            let hearer = people.iter().find(|hearer| hearer.id == link);
            let name = if world[link].is_alive() {
                plain(&view.a(link)).into()
            } else {
                world[link].def.name.text().into()
            };
            let mut could_catch = hearer.and_then(|hearer| hearer.closely.catches);
            if doors.contains(&link) {
                could_catch = Some(Carry::Say);
            }
            let words = words_for(link);
            let parent = world[link].parent();
            places.push(PicturedPlace {
                id: listed.len(),
                name,
                mention: words.as_deref().and_then(mention_of),
                words,
                kind,
                passable: is_passable,
                prep: view.prep_word(link),
                parent: listed.iter().position(|&known| Some(known) == parent),
                you: link == view.me,
                hears: hearer
                    .and_then(|hearer| hearer.idly.makes_out)
                    .map(Carry::verb),
                could_hear: hearer
                    .and_then(|hearer| hearer.closely.makes_out)
                    .map(Carry::verb),
                catches: hearer
                    .and_then(|hearer| hearer.idly.catches)
                    .map(Carry::verb),
                could_catch: could_catch.map(Carry::verb),
            });
            listed.push(link);
        }
    }
    people.retain(|hearer| !listed.contains(&hearer.id));
    Picture {
        name: view.room_title(),
        places,
        unlisted: people.len(),
        obscured: view.is_obscured(),
    }
}

/// A name as the one word that an emote takes. `None` if it has a character at which that word would end.
fn mention_of(words: &str) -> Option<String> {
    let joint = if words.contains('-') { "_" } else { "-" };
    let parts: Vec<&str> = words
        .split([' ', ','])
        .filter(|part| !part.is_empty())
        .collect();
    let name = parts.join(joint);
    name.chars()
        .all(is_in_a_mention)
        .then(|| format!("@{name}"))
}
