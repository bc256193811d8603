//! One file is one area.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{Entry, EntryRole};
use super::node::one_line;
use super::reader::Reader;
use super::rules::{ID_ADVICE, is_valid_id};
use super::syntax::Source;
use super::threads::Threads;

/// One file that could be read.
pub(super) struct Area<'a> {
    /// The file's stem, in lower case.
    pub id: String,
    /// What is written at its top level.
    pub entry: Entry<'a>,
    /// A file of the standard library, which only declares, and whose declarations a world may replace.
    pub is_standard: bool,
}

/// The areas that could be read, and the ids of those that could not. The first `standard` sources are the library's.
pub(super) fn read_all<'a>(
    reader: &mut Reader,
    sources: &'a [Source],
    standard: usize,
    threads: Threads,
) -> (Vec<Area<'a>>, FxHashSet<String>) {
    let mut areas = Vec::new();
    let mut unread = FxHashSet::default();
    let mut paths = FxHashMap::default();
    let mut files: Vec<_> = sources
        .iter()
        .enumerate()
        .map(|(file, source)| (file, source, None))
        .collect();
    threads.share(&mut files, |run| {
        for (file, source, entry) in run {
            *entry = read(reader, *file, source);
        }
    });
    for (file, source, entry) in files {
        let id = one_line(
            &Path::new(source.path)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        )
        .to_lowercase();
        let is_standard = file < standard;
        if !is_valid_id(&id) {
            let message =
                format!("`{id}` cannot be the id of an area, so this file needs another name");
            reader.faults.error(source.start(file), message, ID_ADVICE);
        } else if !is_standard && let Some(other) = paths.insert(id.clone(), source.path) {
            let help = format!("an area is named after its file, so rename this file or {other}");
            reader
                .faults
                .error(source.start(file), format!("duplicate area `{id}`"), help);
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

impl Area<'_> {
    /// The key of a room that is named in this area, as `"taproom"` or `"inn/taproom"`.
    pub fn key_of(&self, room: &str) -> String {
        if room.contains('/') {
            room.to_owned()
        } else {
            format!("{}/{room}", self.id)
        }
    }
}
