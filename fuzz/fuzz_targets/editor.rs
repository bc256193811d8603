//! Any words are given to `edit`, which must never panic, break a file's syntax, or touch what comes before the area.

#![no_main]

#[path = "../../tests/content/editing/shelf.rs"]
mod shelf;

use std::sync::LazyLock;

use earshot::content::STARTER;
use earshot::editing::{Edit, EditSubject};
use shelf::Shelf;

static COTTAGE: LazyLock<Shelf> = LazyLock::new(|| Shelf::new(&[("cottage", STARTER.as_bytes())]));

// The first character of each line picks an entry, and the rest is the edit.
libfuzzer_sys::fuzz_target!(|typed: &str| {
    let mut shelf = COTTAGE.clone();
    for line in typed.lines().take(8) {
        let mut characters = line.chars();
        let pick = characters.next().map_or(0, |first| first as usize);
        let blocks = shelf.world.blocks.values();
        let keys: Vec<_> = blocks.flat_map(|block| &block.entries).collect();
        let key = keys[pick % keys.len()].key.clone();
        let outcome = match characters.as_str() {
            "delete" => shelf.apply(&Edit::Delete(EditSubject::Keyed(key))),
            "move" => shelf.apply(&Edit::Place {
                key,
                room: shelf.world.start.clone(),
                place: None,
            }),
            words => shelf.edit(&key, words),
        };
        if outcome.is_ok() {
            let area = shelf.files[0].path.replace(".ron", "");
            assert_eq!(shelf.text(&area).lines().next(), STARTER.lines().next());
        }
    }
});
