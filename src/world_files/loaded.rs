//! A sound world with what is known of the files that it came from, so that a later one can be made from what has
//! changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reading::{read, read_each, read_limited};
use super::stamp::{FileStamp, FolderState};
use crate::content::{
    AreaOutline, CheckReport, Compilation, Diagnostic, FileChange, ListedFile, Reporting,
};
use crate::world::Limits;
use crate::world::definition::Definition;

/// A world that has passed its checks. It is cheap to clone, and never changes.
#[derive(Clone)]
pub struct LoadedWorld {
    folder: Option<PathBuf>,
    max_file_bytes: u64,
    limits: Limits,
    files: Arc<KnownFiles>,
    compilation: Arc<Compilation>,
    definition: Arc<Definition>,
}

/// Each area and script, in the order of their paths.
type KnownFiles = BTreeMap<PathBuf, KnownFile>;

/// What is known of one file.
#[derive(Clone)]
struct KnownFile {
    /// As in [`ListedFile::path`].
    shown: String,
    /// As it was just before the file was read.
    stamp: Option<FileStamp>,
    /// Any write since then has changed the stamp.
    is_settled: bool,
    /// Its contents, for as long as they may not be on the disk.
    unsaved: Option<Arc<[u8]>>,
}

impl KnownFile {
    fn unsaved(path: &str, bytes: &[u8]) -> Self {
        Self {
            shown: path.to_owned(),
            stamp: None,
            is_settled: false,
            unsaved: Some(bytes.into()),
        }
    }
}

impl LoadedWorld {
    /// The world in a folder, or the built-in one. The error is every fault, rendered without colour.
    pub fn load(
        folder: Option<&Path>,
        max_file_bytes: u64,
        limits: Limits,
    ) -> Result<Self, String> {
        let nothing = Self {
            folder: folder.map(Path::to_owned),
            max_file_bytes,
            limits,
            files: Arc::default(),
            compilation: Arc::default(),
            definition: Arc::default(),
        };
        nothing.reread()
    }

    /// The world as its files now stand. Only those that have been written to are read.
    pub fn reread(&self) -> Result<Self, String> {
        let mut files = KnownFiles::new();
        let mut fresh = BTreeMap::new();
        match &self.folder {
            Some(folder) => read_each(folder, |path| {
                let stamp = FileStamp::of(path)?;
                let is_settled = stamp.is_settled();
                let before = self.files.get(path);
                if !before.is_some_and(|file| file.is_settled && file.stamp == Some(stamp)) {
                    fresh.insert(path.to_owned(), read_limited(path, self.max_file_bytes)?);
                }
                let file = KnownFile {
                    shown: path.display().to_string(),
                    stamp: Some(stamp),
                    is_settled,
                    unsaved: None,
                };
                files.insert(path.to_owned(), file);
                Ok(())
            })?,
            None => {
                for file in read(None, self.max_file_bytes)? {
                    let known = KnownFile::unsaved(&file.path, &file.bytes);
                    files.insert(file.path.into(), known);
                }
            }
        }
        // Warnings are shown only beside errors, and a large world may have a million.
        let compiled = (self.compile(files.clone(), &fresh, Reporting::Errors))
            .or_else(|_| self.compile(files, &fresh, Reporting::WithWarnings));
        match compiled {
            Ok((world, _)) => Ok(world),
            Err(report) => Err(report.to_string()),
        }
    }

    /// The world as it would be if these changes were written, with the warnings about the files that they change.
    /// A prototype is warned of only when a declaration changes.
    ///
    /// Another file that the changes bear on is read again, and counts as it stands on the disk.
    pub fn with_changes(
        &self,
        changes: &[FileChange],
    ) -> Result<(Self, Vec<Diagnostic>), Box<CheckReport>> {
        let mut files = KnownFiles::clone(&self.files);
        for (path, file) in &mut files {
            if let Some(unsaved) = &file.unsaved
                && read_limited(path, self.max_file_bytes).is_ok_and(|saved| *saved == **unsaved)
            {
                file.unsaved = None;
            }
        }
        for FileChange { path, bytes } in changes {
            match bytes {
                Some(bytes) => files.insert(path.into(), KnownFile::unsaved(path, bytes)),
                None => files.remove(Path::new(path)),
            };
        }
        self.compile(files, &BTreeMap::new(), Reporting::WithWarnings)
    }

    /// `fresh` is what has just been read from the disk.
    fn compile(
        &self,
        files: KnownFiles,
        fresh: &BTreeMap<PathBuf, Vec<u8>>,
        reporting: Reporting,
    ) -> Result<(Self, Vec<Diagnostic>), Box<CheckReport>> {
        let at_hand = |path: &Path| {
            let unsaved = files.get(path)?.unsaved.as_deref();
            unsaved.or(fresh.get(path).map(Vec::as_slice))
        };
        let mut listed = Vec::new();
        for (path, file) in &files {
            listed.push(ListedFile {
                path: &file.shown,
                bytes: at_hand(path),
            });
        }
        let paths: Vec<&PathBuf> = files.keys().collect();
        let reopen = |index: usize| match at_hand(paths[index]) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => read_limited(paths[index], self.max_file_bytes),
        };
        let (mut report, next) =
            self.compilation
                .followed_by(&listed, self.limits, &reopen, reporting);
        let Some((definition, compilation)) = report.definition.take().zip(next) else {
            return Err(Box::new(report));
        };
        let world = Self {
            files: Arc::new(files),
            compilation: Arc::new(compilation),
            definition: Arc::new(definition),
            ..self.clone()
        };
        Ok((world, report.diagnostics))
    }

    pub fn definition(&self) -> &Arc<Definition> {
        &self.definition
    }

    /// `None` for the built-in world.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// How the files stood when they were read.
    pub(crate) fn folder_state(&self) -> FolderState {
        let stamp = |(path, file): (&PathBuf, &KnownFile)| Some((path.clone(), file.stamp?));
        FolderState {
            stamps: self.files.iter().filter_map(stamp).collect(),
            fault: None,
        }
    }

    /// The path of each area and script, as in [`SourceFile::path`](crate::content::SourceFile::path).
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.values().map(|file| file.shown.as_str())
    }

    /// Whether the world was made from just these bytes at that path.
    pub fn was_made_from(&self, path: &str, bytes: &[u8]) -> bool {
        self.compilation.was_made_from(path, bytes)
    }

    /// Whether the two were made from the same bytes at the same paths.
    pub fn has_same_files(&self, other: &Self) -> bool {
        self.compilation.has_same_files(&other.compilation)
    }

    /// `None` unless the path is an area's.
    pub(super) fn outline(&self, path: &str) -> Option<Arc<AreaOutline>> {
        self.compilation.outline(path)
    }

    /// The paths of the areas that had to be read to make this world from the one before.
    pub fn compiled_areas(&self) -> &[String] {
        self.compilation.opened_areas()
    }

    /// How many rooms of those areas did not have to be built again.
    pub fn reused_rooms(&self) -> usize {
        self.compilation.reused_rooms()
    }
}
