//! Finds a world's files, on disk or built into the binary.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use crate::content::{self, SourceFile};
use crate::world::definition::Definition;

pub const DEFAULT_MAX_FILE_BYTES: u64 = 256 << 20;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/world");

/// The world in a folder, or the built-in one. The error is every fault, rendered without colour.
pub fn load(dir: Option<&Path>, max_file_bytes: u64) -> Result<Definition, String> {
    let mut report = content::compile(&read(dir, max_file_bytes)?);
    report.definition.take().ok_or_else(|| report.to_string())
}

/// The area files under a folder, or the built-in ones, in the order of their paths.
pub fn read(dir: Option<&Path>, max_file_bytes: u64) -> Result<Vec<SourceFile>, String> {
    let Some(dir) = dir else { return Ok(built_in(&BUILT_IN)) };
    if !dir.is_dir() {
        return Err(format!("{} is not a folder. A world is a folder of .ron files.", dir.display()));
    }
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    let walk = WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_area(entry.path()) => {
                let path = entry.path().display().to_string();
                match read_limited(entry.path(), max_file_bytes) {
                    Ok(bytes) => files.push(SourceFile { path, bytes }),
                    Err(error) => faults.push(format!("{path}: {error}")),
                }
            }
            // Emacs marks a file that is being edited with a hidden link to nowhere.
            Err(error) if !error.path().is_some_and(is_ignored) => faults.push(error.to_string()),
            _ => {}
        }
    }
    if files.is_empty() && faults.is_empty() {
        faults.push(format!("{} holds no .ron files. `earshot init` writes a world to start from.", dir.display()));
    }
    if faults.is_empty() { Ok(files) } else { Err(faults.join("\n")) }
}

fn read_limited(path: &Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > max_bytes {
        let message =
            format!("this file has {length} bytes, and the limit is {max_bytes}. Split it into several areas.");
        return Err(std::io::Error::other(message));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn built_in(dir: &Dir) -> Vec<SourceFile> {
    let files = |entry: &DirEntry| match entry {
        _ if is_ignored(entry.path()) => Vec::new(),
        DirEntry::Dir(dir) => built_in(dir),
        DirEntry::File(file) if is_area(file.path()) => {
            vec![SourceFile { path: format!("<built-in>/{}", file.path().display()), bytes: file.contents().into() }]
        }
        DirEntry::File(_) => Vec::new(),
    };
    dir.entries().iter().flat_map(files).collect()
}

fn is_area(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Hidden files and folders, and what editors leave behind.
fn is_ignored(path: &Path) -> bool {
    path.file_name()
        .map(|name| name.to_string_lossy())
        .is_some_and(|name| name.starts_with(['.', '#', '~']) || name.ends_with('~'))
}
