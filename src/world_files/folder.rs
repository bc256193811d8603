//! The files of a running world, by the names that builders know them by.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::loaded::LoadedWorld;
use super::reading::{read, read_limited};
use super::writing::{Unwritten, within};
use crate::content::{AreaOutline, SourceFile};
use crate::editing::AreaFiles;
use crate::world::definition::FileName;

/// In bytes, which is the most that every file system allows with room to spare.
const LONGEST_NAME: usize = 100;

/// Reads only the files that a world was loaded from, and only if they are as they were then.
pub struct EditableFiles<'a> {
    loaded: &'a LoadedWorld,
    max_file_bytes: u64,
    paths: BTreeMap<FileName, &'a str>,
}

impl<'a> EditableFiles<'a> {
    pub fn new(loaded: &'a LoadedWorld, max_file_bytes: u64) -> Self {
        let paths = loaded.paths().map(|path| (FileName::of_path(path), path));
        Self {
            loaded,
            max_file_bytes,
            paths: paths.collect(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &FileName> {
        self.paths.keys()
    }

    /// `None` if the world has no such file. The error is a sentence for the builder.
    pub fn open(&self, name: &FileName) -> Result<Option<SourceFile>, String> {
        if let Some((folder, path)) = self.loaded.folder().zip(self.paths.get(name)) {
            within(folder, Path::new(path)).map_err(|why| why.sentence(name))?;
        }
        self.as_loaded(name)
    }

    /// Wherever it is linked from, since an edit of one file must look through the others for what they name.
    fn as_loaded(&self, name: &FileName) -> Result<Option<SourceFile>, String> {
        let Some(&path) = self.paths.get(name) else {
            return Ok(None);
        };
        if self.loaded.folder().is_none() {
            let mut built_in = read(None, self.max_file_bytes)?.into_iter();
            return Ok(built_in.find(|file| file.path == path));
        }
        match read_limited(Path::new(path), self.max_file_bytes) {
            Ok(bytes) if self.loaded.was_made_from(path, &bytes) => Ok(Some(SourceFile {
                path: path.to_owned(),
                bytes,
            })),
            _ => Err(Unwritten::Changed.sentence(name)),
        }
    }

    /// Where a file is, or would be made. The error is a sentence for the builder.
    pub fn path_of(&self, name: &FileName) -> Result<String, String> {
        if let Some(path) = self.paths.get(name) {
            return Ok((*path).to_owned());
        }
        let stem = name.area().or(name.script()).unwrap_or_default();
        let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        if stem.is_empty() || stem.len() > LONGEST_NAME || !stem.chars().all(is_plain) {
            return Err(format!(
                "The name of a new file is letters, digits, hyphens and underscores, up to {LONGEST_NAME} of them."
            ));
        }
        Ok(self.at_the_top(name))
    }

    fn at_the_top(&self, name: &FileName) -> String {
        let folder = self.loaded.folder().unwrap_or(Path::new(""));
        folder.join(name.to_string()).display().to_string()
    }
}

impl AreaFiles for EditableFiles<'_> {
    fn areas(&self) -> Vec<String> {
        let areas = self.names().filter_map(FileName::area);
        areas.map(str::to_owned).collect()
    }

    fn read(&self, area: &str) -> Result<SourceFile, String> {
        let file = self.as_loaded(&FileName::of_area(area))?;
        file.ok_or_else(|| format!("There is no area '{area}'. 'areas' lists them."))
    }

    fn outline(&self, area: &str) -> Option<Arc<AreaOutline>> {
        self.loaded
            .outline(self.paths.get(&FileName::of_area(area))?)
    }

    fn path_for(&self, area: &str) -> String {
        self.at_the_top(&FileName::of_area(area))
    }
}
