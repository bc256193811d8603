//! What is allowed, but probably not what the builder meant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::Entry;
use super::items::Item;
use super::node::Node;
use super::reader::Reader;
use crate::world::definition::{Def, Key};

/// In this many sons (100 dB), not a word is made out of what is said to a nearby listener.
const DEAFENING: f32 = 64.0;

pub(super) fn of_room(reader: &Reader, entry: &Entry, room: &Def, items: &[Item]) {
    let too_loud = |at, def: &Def| {
        let message = format!("nobody could be heard speaking at {}", def.name.definite());
        reader.faults.warn(
            at,
            message,
            format!("keep the noise under {DEAFENING} sons, unless people should shout"),
        );
    };
    if room.ambient >= DEAFENING {
        too_loud(entry.at("ambient"), room);
    }
    let mut named: FxHashMap<String, &Def> = FxHashMap::default();
    for Item { def, id_at, .. } in items {
        if room.ambient < DEAFENING && def.ambient.max(room.ambient * def.sound_in) >= DEAFENING {
            too_loud(*id_at, def);
        }
        // Exits are told apart by their directions.
        if def.name.text().is_empty() || (def.exit.is_some() && def.kind.is_detail()) {
            continue;
        }
        let lower = def.name.text().to_lowercase();
        let mut words: Vec<&str> = lower.split(' ').collect();
        words.sort_unstable();
        let first = *named.entry(words.join(" ")).or_insert(def);
        if (first.kind, &first.description, first.name.text())
            != (def.kind, &def.description, def.name.text())
        {
            let message = format!(
                "players cannot tell this `{}` from another in the room by name",
                def.name.text()
            );
            reader.faults.warn(
                *id_at,
                message,
                "the two differ, so give one of them a word of its own",
            );
        }
    }
}

/// `ways` join the rooms and fields that people can pass between, from the first to the second.
pub(super) fn of_unreachable<'k>(
    reader: &Reader,
    start: &Key,
    waiting_room: Option<&(Key, Node)>,
    ways: &[[Key; 2]],
    sites: impl Iterator<Item = (&'k Key, Node<'k>)>,
) {
    let reached = joined_to(start, ways.iter().map(|[from, to]| (from, to)));
    let returning = joined_to(start, ways.iter().map(|[from, to]| (to, from)));
    let mut lobby = FxHashSet::default();
    if let Some((room, node)) = waiting_room {
        lobby = joined_to(room, ways.iter().map(|[from, to]| (from, to)));
        if lobby.contains(start) {
            let message = "a way leads from the waiting room to the start, so nobody need wait";
            reader.faults.error(
                *node,
                message,
                "give it no exit to the rest of the world; 'begin' leads out of it",
            );
        }
    }
    for (key, node) in sites {
        let (message, help) = if lobby.contains(key) {
            continue;
        } else if !reached.contains(key) {
            (
                format!("`{key}` is unreachable from the start"),
                "join it to the rest of the world with an exit",
            )
        } else if !returning.contains(key) {
            (
                format!("no way leads back from `{key}` to the start"),
                "give it a way out, unless players should need `home`",
            )
        } else {
            continue;
        };
        reader.faults.warn(node.field("id"), message, help);
    }
}

/// All that some steps, each from one site to another, lead to from the start.
fn joined_to<'k>(
    start: &'k Key,
    steps: impl Iterator<Item = (&'k Key, &'k Key)>,
) -> FxHashSet<&'k Key> {
    let mut neighbours: FxHashMap<&Key, Vec<&Key>> = FxHashMap::default();
    for (from, to) in steps {
        neighbours.entry(from).or_default().push(to);
    }
    let mut reached = FxHashSet::default();
    let mut frontier = vec![start];
    while let Some(site) = frontier.pop() {
        reached.insert(site);
        frontier.extend(neighbours.remove(site).unwrap_or_default());
    }
    reached
}
