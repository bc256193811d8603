//! Where files come in, and the files that are built into the binary.

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::reader::Reader;
use super::report::CheckReport;
use super::rules::Rule;
use super::syntax::Source;
use super::{assembly, luau_files, strays};
use crate::world::Limits;

/// A small area with comments, for a new builder to start from.
pub const STARTER: &str = include_str!("starter.ron");

/// A scene that passes in that area.
pub const STARTER_SCENE: &str = include_str!("starter.scene");

static STANDARD: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/content/standard");

/// One file of a world, as it was read.
#[derive(Debug, Clone)]
pub struct SourceFile {
    /// As it is shown in diagnostics. Its stem is the area's id, or the script's name.
    pub path: String,
    /// Its contents, not yet decoded.
    pub bytes: Vec<u8>,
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
    let standard: Vec<(String, &[u8])> = STANDARD
        .files()
        .map(|file| {
            (
                format!("<standard>/{}", file.path().display()),
                file.contents(),
            )
        })
        .collect();
    let (stray_files, files): (Vec<_>, Vec<_>) = files
        .iter()
        .partition(|file| strays::may_be_stray(file.path.as_ref()));
    let (scripts, areas): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|file| luau_files::script_name(&file.path).is_some());
    let own = areas
        .iter()
        .chain(&scripts)
        .chain(&stray_files)
        .map(|file| Source::decode(&file.path, &file.bytes));
    let sources: Vec<Source> = standard
        .iter()
        .map(|(path, bytes)| Source::decode(path, bytes))
        .chain(own)
        .collect();
    let mut reader = Reader {
        limits,
        ..Reader::default()
    };
    for (file, source) in sources
        .iter()
        .enumerate()
        .skip(standard.len() + areas.len())
    {
        if luau_files::script_name(source.path).is_some() {
            reader.known.note_script(&source.text);
        } else {
            strays::warn(&reader.faults, file, source);
        }
    }
    let compiled = luau_files::read(&mut reader, &sources);
    let area_sources = &sources[..standard.len() + areas.len()];
    let definition = assembly::assemble(&mut reader, area_sources, standard.len(), compiled);
    CheckReport::new(Some(definition), reader.faults, &sources)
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
