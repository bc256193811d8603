//! The files that one edit has opened.

use std::collections::BTreeMap;

use super::manuscript::Manuscript;
use super::revision::{AreaFiles, Revision};
use crate::content::{AreaOutline, FileChange, decode};
use crate::world::definition::Definition;

/// The world's files, each read when it is first wanted.
pub(super) struct Folio<'w> {
    /// The world as it was before the edit.
    pub definition: &'w Definition,
    /// Where they are read from.
    pub files: &'w dyn AreaFiles,
    open: BTreeMap<String, Manuscript>,
    /// Files that come or go whole.
    whole: Vec<FileChange>,
}

impl<'w> Folio<'w> {
    pub fn new(files: &'w dyn AreaFiles, definition: &'w Definition) -> Self {
        Self {
            definition,
            files,
            open: BTreeMap::new(),
            whole: Vec::new(),
        }
    }

    pub fn area(&mut self, area: &str) -> Result<&mut Manuscript, String> {
        use std::collections::btree_map::Entry::{Occupied, Vacant};
        Ok(match self.open.entry(area.to_owned()) {
            Occupied(open) => open.into_mut(),
            Vacant(unread) => unread.insert(Manuscript::open(self.files.read(area)?)?),
        })
    }

    /// The areas whose files had outlines of some kind before the edit, and all that it has opened since.
    pub fn areas_where(&self, is_wanted: impl Fn(&AreaOutline) -> bool) -> Vec<String> {
        let mut areas = self.files.areas();
        areas.retain(|area| {
            let outline = self.files.outline(area);
            self.open.contains_key(area) || outline.is_some_and(|outline| is_wanted(&outline))
        });
        areas
    }

    /// The areas whose files have a word in them, which is in lower case. Every file is read, but none is parsed.
    pub fn areas_with(&self, word: &str) -> Result<Vec<String>, String> {
        self.areas_among(self.files.areas(), word)
    }

    /// The same, of only some areas.
    pub fn areas_among(&self, areas: Vec<String>, word: &str) -> Result<Vec<String>, String> {
        let mut found = Vec::new();
        for area in areas {
            let text = match self.open.get(&area) {
                Some(open) => open.text().to_lowercase(),
                None => decode(&self.files.read(&area)?.bytes).0.to_lowercase(),
            };
            if text.contains(word) {
                found.push(area);
            }
        }
        Ok(found)
    }

    pub fn check_new_area(&self, id: &str) -> Result<(), String> {
        if self.files.areas().iter().any(|area| area == id) {
            return Err(format!("There is an area called {id} already."));
        }
        Ok(())
    }

    pub fn add_file(&mut self, path: String, bytes: Vec<u8>) {
        let bytes = Some(bytes);
        self.whole.push(FileChange { path, bytes });
    }

    /// Returns the file as it stood.
    pub fn remove_file(&mut self, area: &str) -> Result<Manuscript, String> {
        let manuscript = match self.open.remove(area) {
            Some(open) => open,
            None => Manuscript::open(self.files.read(area)?)?,
        };
        let path = manuscript.path.clone();
        self.whole.push(FileChange { path, bytes: None });
        Ok(manuscript)
    }

    pub fn finish(&mut self, summary: String, reply: String) -> Result<Revision, String> {
        let mut files = Vec::new();
        for manuscript in self.open.values() {
            if let Some(bytes) = manuscript.changed_bytes() {
                files.push(FileChange {
                    path: manuscript.path.clone(),
                    bytes: Some(bytes),
                });
            }
        }
        files.append(&mut self.whole);
        if files.is_empty() {
            return Err("The files say so already.".into());
        }
        Ok(Revision {
            files,
            summary,
            reply,
        })
    }
}

/// An answer that changes nothing.
pub(super) fn answer(reply: String) -> Revision {
    Revision {
        reply,
        ..Revision::default()
    }
}
