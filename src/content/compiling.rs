//! Where files come in, and the files that are built into the binary.

use std::io::ErrorKind;

use serde::de::DeserializeOwned;

use super::compilation::{Compilation, ListedFile, Reporting};
use super::reader::Reader;
use super::report::CheckReport;
use super::rules::Rule;
use super::syntax::Source;
use crate::world::Limits;

/// A small area with comments, for a new builder to start from.
pub const STARTER: &str = include_str!("starter.ron");

/// A scene that passes in that area.
pub const STARTER_SCENE: &str = include_str!("starter.scene");

/// One file of a world, as it was read.
#[derive(Debug, Clone)]
pub struct SourceFile {
    /// As it is shown in diagnostics. Its stem is the area's id, or the script's name.
    pub path: String,
    /// Its contents, not yet decoded.
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub(crate) fn listed(&self) -> ListedFile<'_> {
        ListedFile {
            path: &self.path,
            bytes: Some(&self.bytes),
        }
    }
}

/// What one file is to become.
#[derive(Debug, Clone, PartialEq)]
pub struct FileChange {
    /// As in [`SourceFile::path`].
    pub path: String,
    /// `None` removes the file.
    pub bytes: Option<Vec<u8>>,
}

/// Checks a world's files, on top of the standard library.
pub fn compile(files: &[SourceFile]) -> CheckReport {
    compile_within(files, Limits::default())
}

/// The same, under an operator's limits.
pub fn compile_within(files: &[SourceFile], limits: Limits) -> CheckReport {
    let listed: Vec<ListedFile> = files.iter().map(SourceFile::listed).collect();
    let nothing_else = |_| Err(ErrorKind::NotFound.into());
    let (report, _) =
        Compilation::default().followed_by(&listed, limits, &nothing_else, Reporting::WithWarnings);
    report
}

/// Reads a file of settings as world files are read. The error is every fault in it, rendered.
pub fn read_ron<T: DeserializeOwned>(path: &str, bytes: &[u8]) -> Result<T, String> {
    let sources = [Source::decode(path, bytes)];
    let reader = Reader::default();
    let value = sources[0]
        .root(0, &reader.faults)
        .and_then(|root| reader.read(root, Rule::AsWritten));
    match value {
        Some(value) if reader.faults.errors() == 0 => Ok(value),
        _ => Err(CheckReport::new(None, reader.faults, &sources).to_string()),
    }
}
