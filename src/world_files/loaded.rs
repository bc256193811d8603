//! A sound world with the files that it came from, so that a later one can be made from what has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reading::read;
use crate::content::{self, CheckReport, Diagnostic, FileChange, SourceFile};
use crate::world::Limits;
use crate::world::definition::Definition;

/// A world that has passed its checks. It is cheap to clone, and never changes.
#[derive(Clone)]
pub struct LoadedWorld {
    folder: Option<PathBuf>,
    max_file_bytes: u64,
    limits: Limits,
    files: Arc<Vec<SourceFile>>,
    definition: Arc<Definition>,
}

impl LoadedWorld {
    /// The world in a folder, or the built-in one. The error is every fault, rendered without colour.
    pub fn load(
        folder: Option<&Path>,
        max_file_bytes: u64,
        limits: Limits,
    ) -> Result<Self, String> {
        let files = read(folder, max_file_bytes)?;
        let mut report = content::compile_within(&files, limits);
        let definition = report.definition.take().ok_or_else(|| report.to_string())?;
        Ok(Self {
            folder: folder.map(Path::to_owned),
            max_file_bytes,
            limits,
            files: Arc::new(files),
            definition: Arc::new(definition),
        })
    }

    /// The world as its files now stand.
    pub fn reread(&self) -> Result<Self, String> {
        Self::load(self.folder.as_deref(), self.max_file_bytes, self.limits)
    }

    /// The world as it would be if these changes were written, with the warnings about the files that they change.
    pub fn with_changes(
        &self,
        changes: &[FileChange],
    ) -> Result<(Self, Vec<Diagnostic>), CheckReport> {
        let is_changed = |path: &str| changes.iter().any(|change| change.path == path);
        let mut files = Vec::clone(&self.files);
        files.retain(|file| !is_changed(&file.path));
        for FileChange { path, bytes } in changes.iter().cloned() {
            files.extend(bytes.map(|bytes| SourceFile { path, bytes }));
        }
        files.sort_by(|a, b| Path::new(&a.path).cmp(Path::new(&b.path)));
        let mut report = content::compile_within(&files, self.limits);
        let Some(definition) = report.definition.take() else {
            return Err(report);
        };
        report.diagnostics.retain(|each| is_changed(&each.file));
        let changed = Self {
            files: Arc::new(files),
            definition: Arc::new(definition),
            ..self.clone()
        };
        Ok((changed, report.diagnostics))
    }

    pub fn definition(&self) -> &Arc<Definition> {
        &self.definition
    }

    /// `None` for the built-in world.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The path of each area and script, as in [`SourceFile::path`].
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let paths = self.files.iter().map(|file| file.path.as_str());
        paths.filter(|path| !content::may_be_stray(path.as_ref()))
    }

    /// Whether the world was made from just these bytes at that path.
    pub fn was_made_from(&self, path: &str, bytes: &[u8]) -> bool {
        let mut files = self.files.iter();
        files.any(|file| file.path == path && file.bytes == bytes)
    }
}
