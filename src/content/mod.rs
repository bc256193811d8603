//! From builders' RON files to a checked [`Definition`](crate::world::definition::Definition), or to every fault
//! in them. `docs/world-format.md` describes the files.

// From text to values.
mod decoder;
mod faults;
mod known;
mod reader;
mod report;
mod rules;
mod syntax;
mod threads;

// From values to a world.
mod area;
mod assembly;
mod atlas;
mod country;
mod defs;
mod entry;
mod exits;
mod former_ids;
mod library;
mod loads;
mod placing;
mod prototypes;
mod rooms;
mod scripts;
mod signals;
mod warnings;

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;

pub use report::{Diagnostic, Report, Severity};
pub use syntax::decode;

use crate::world::definition::{Definition, Key};
use reader::Reader;
use rules::Rule;
use syntax::Source;

/// A small area with comments, for a new builder to start from.
pub const STARTER: &str = include_str!("starter.ron");

/// A scene that passes in that area.
pub const STARTER_SCENE: &str = include_str!("starter.scene");

static STANDARD: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/content/standard");

#[derive(Debug, Clone)]
pub struct SourceFile {
    /// As it is shown in diagnostics. Its stem is the area's id.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Checks a world's files, on top of the standard library.
pub fn compile(files: &[SourceFile]) -> Report {
    let standard: Vec<(String, &[u8])> = STANDARD
        .files()
        .map(|file| {
            (
                format!("<standard>/{}", file.path().display()),
                file.contents(),
            )
        })
        .collect();
    let own = files
        .iter()
        .map(|file| Source::decode(&file.path, &file.bytes));
    let sources: Vec<Source> = standard
        .iter()
        .map(|(path, bytes)| Source::decode(path, bytes))
        .chain(own)
        .collect();
    let mut reader = Reader::default();
    let definition = assembly::assemble(&mut reader, &sources, standard.len());
    Report::new(Some(definition), reader.faults, &sources)
}

/// Makes `new` point at whatever of `old` is the same, and returns the keys of the blocks that differ.
/// A reload can then tell what is unchanged by its address, and a world that is running is not held twice.
pub fn share_unchanged(old: &Definition, new: &mut Definition) -> Vec<Key> {
    let edited = new
        .blocks
        .iter()
        .filter(|(key, block)| old.blocks.get(*key) != Some(block));
    let removed = old
        .blocks
        .iter()
        .filter(|(key, _)| !new.blocks.contains_key(*key));
    let changed: Vec<Key> = edited.chain(removed).map(|(key, _)| key.clone()).collect();
    let edited: FxHashSet<&Key> = changed.iter().collect();
    for (key, block) in new
        .blocks
        .iter_mut()
        .filter(|(key, _)| !edited.contains(key))
    {
        *block = Arc::clone(&old.blocks[key]);
    }
    if new.library == old.library {
        new.library = Arc::clone(&old.library);
    }
    changed
}

/// Reads a file of settings as world files are read. The error is every fault in it, rendered.
pub fn read_ron<T: DeserializeOwned>(path: &str, bytes: &[u8]) -> Result<T, String> {
    let sources = [Source::decode(path, bytes)];
    let reader = Reader::default();
    let value = sources[0]
        .root(0, &reader.faults)
        .and_then(|root| reader.read(root, Rule::AsWritten));
    value
        .filter(|_| reader.faults.errors() == 0)
        .ok_or_else(|| Report::new(None, reader.faults, &sources).to_string())
}
