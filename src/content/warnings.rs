//! What is allowed, but probably not what the builder meant.

use rustc_hash::FxHashMap;

use super::entry::Entry;
use super::items::Item;
use super::reader::Reader;
use crate::world::definition::Def;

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
    // The first with each name, and the first with each set of words.
    let mut by_name: FxHashMap<&str, &Def> = FxHashMap::default();
    let mut by_words: FxHashMap<String, &Def> = FxHashMap::default();
    for Item { def, id_at, .. } in items {
        if room.ambient < DEAFENING && def.ambient.max(room.ambient * def.sound_in) >= DEAFENING {
            too_loud(*id_at, def);
        }
        // Exits are told apart by their directions.
        if def.name.text().is_empty() || (def.exit.is_some() && def.kind.is_detail()) {
            continue;
        }
        let name = def.name.text();
        let first_with_words = || *by_words.entry(sorted_words(name)).or_insert(def);
        let first = *by_name.entry(name).or_insert_with(first_with_words);
        if (first.kind, &first.description, first.name.text()) != (def.kind, &def.description, name)
        {
            reader.faults.warn(
                *id_at,
                format_args!("players cannot tell this `{name}` from another in the room by name"),
                "the two differ, so give one of them a word of its own",
            );
        }
    }
}

fn sorted_words(name: &str) -> String {
    let lower = name.to_lowercase();
    let mut words: Vec<&str> = lower.split(' ').collect();
    words.sort_unstable();
    words.join(" ")
}
