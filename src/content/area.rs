//! One file is one area.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{Entry, EntryRole, Field, SCRIPT};
use super::fingerprint::Fingerprint;
use super::node::{Node, one_line};
use super::outline::AreaOutline;
use super::reader::Reader;
use super::rules::{ID_ADVICE, is_valid_id};
use super::syntax::Source;
use super::threads::Threads;

/// The fields that hold nearly all of an area's text.
const BULK: [&str; 3] = ["rooms", "fields", "exits"];

/// With those and [`SCRIPT`], the fields on which no other area's rooms depend. Any other is a declaration.
const UNSHARED: [&str; 8] = [
    "name",
    "description",
    "lumens",
    "was",
    "start",
    "waiting_room",
    "blurb",
    "world",
];

/// The file of an area, as a compile has it.
#[derive(Clone, Copy)]
pub(super) struct AreaFile<'a> {
    /// It has no text if the file is closed.
    pub source: &'a Source<'a>,
    /// One of the standard library.
    pub is_standard: bool,
    /// If it is closed, what [`Area::top_level`] gave when it was last open.
    pub kept_fields: Option<&'a [(&'static str, Box<str>)]>,
}

/// One file that could be read.
pub(super) struct Area<'a> {
    /// The file's stem, in lower case.
    pub id: String,
    /// What is written at its top level. If the file is closed, its rooms, fields and exits are left out.
    pub entry: Entry<'a>,
    /// A file of the standard library, which only declares, and whose declarations a world may replace.
    pub is_standard: bool,
}

/// The areas that could be read, and the ids of those that could not.
pub(super) fn read_all<'a>(
    reader: &mut Reader,
    files: &[AreaFile<'a>],
    threads: Threads,
) -> (Vec<Area<'a>>, FxHashSet<String>) {
    let mut areas = Vec::new();
    let mut unread = FxHashSet::default();
    let mut paths = FxHashMap::default();
    let entries = threads.map(0..files.len(), |file| match files[file].kept_fields {
        Some(fields) => Some(kept_entry(file, fields)),
        None => read(reader, file, files[file].source),
    });
    for (file, mut entry) in entries.into_iter().enumerate() {
        let AreaFile {
            source,
            is_standard,
            ..
        } = files[file];
        let id = id_of(source.path);
        if !is_valid_id(&id) {
            let message =
                format!("`{id}` cannot be the id of an area, so this file needs another name");
            reader.faults.error(source.start(file), message, ID_ADVICE);
        }
        if !is_standard && let Some(other) = paths.insert(id.clone(), source.path) {
            let help = format!("an area is named after its file, so rename this file or {other}");
            reader
                .faults
                .error(source.start(file), format!("duplicate area `{id}`"), help);
            entry = None;
        }
        match entry {
            Some(entry) => areas.push(Area {
                id,
                entry,
                is_standard,
            }),
            None => {
                reader.known.note_unread(&source.text);
                unread.insert(id);
            }
        }
    }
    (areas, unread)
}

/// The id of the area in a file.
pub(super) fn id_of(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    one_line(&stem.to_string_lossy()).to_lowercase()
}

fn read<'a>(reader: &Reader, file: usize, source: &'a Source) -> Option<Entry<'a>> {
    let root = source.root(file, &reader.faults)?;
    // A save that failed leaves such a file, and a reload must not take it to mean that the area is gone.
    if root.text.is_empty() {
        reader.faults.error(
            source.start(file),
            "this file is empty",
            "write an area in it, or delete it",
        );
        return None;
    }
    Entry::read(reader, root, EntryRole::Area, &[])
}

fn kept_entry<'a>(file: usize, fields: &'a [(&'static str, Box<str>)]) -> Entry<'a> {
    let field = |(name, text): &'a (&'static str, Box<str>)| Field {
        name,
        value: Node { file, text },
        is_inherited: false,
    };
    Entry {
        node: Node::blank(file),
        role: EntryRole::Area,
        fields: fields.iter().map(field).collect(),
        is_incomplete: false,
    }
}

/// Stands for all that the areas declare for the whole world.
pub(super) fn print_of_declarations(areas: &[Area]) -> Fingerprint {
    let mut print = Fingerprint::default();
    for area in areas.iter().filter(|area| !area.is_standard) {
        for (name, text) in area.top_level() {
            if !UNSHARED.contains(&name) && !SCRIPT.contains(&name) {
                print = print.and(name).and(text);
            }
        }
    }
    print
}

impl<'a> Area<'a> {
    /// The index of its source.
    pub fn file(&self) -> usize {
        self.entry.node.file
    }

    /// The name and the text of each field, apart from its rooms, fields and exits.
    pub fn top_level(&self) -> impl Iterator<Item = (&'static str, &'a str)> {
        let given = self.entry.given();
        let small = given.filter(|field| !BULK.contains(&field.name));
        small.map(|field| (field.name, field.value.text))
    }

    /// For a file that is open.
    pub fn outline(&self) -> AreaOutline {
        let fields = self.entry.fields.iter().map(|field| field.name);
        AreaOutline::with_fields(self.entry.node.text, fields)
    }

    /// The key of a room that is named in this area, as `"taproom"` or `"inn/taproom"`.
    pub fn key_of(&self, room: &str) -> String {
        if room.contains('/') {
            room.to_owned()
        } else {
            [&self.id, "/", room].concat()
        }
    }
}
