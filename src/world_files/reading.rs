//! Finds a world's files, on disk or built into the binary.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use crate::content::{self, SCRIPT, SourceFile};
use crate::world::Limits;
use crate::world::definition::Definition;

pub const DEFAULT_MAX_FILE_BYTES: u64 = 64 << 20;

const AREA: &str = "ron";

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/world");

/// The folder that was named, or else `world` if it is there. `None` stands for the built-in world.
pub fn folder(named: Option<PathBuf>) -> Option<PathBuf> {
    named.or_else(|| Some(PathBuf::from("world")).filter(|folder| folder.is_dir()))
}

/// The world in a folder, or the built-in one. The error is every fault, rendered without colour.
pub fn load(dir: Option<&Path>, max_file_bytes: u64) -> Result<Definition, String> {
    load_within(dir, max_file_bytes, Limits::default())
}

/// The same, under an operator's limits.
pub fn load_within(
    dir: Option<&Path>,
    max_file_bytes: u64,
    limits: Limits,
) -> Result<Definition, String> {
    let mut report = content::compile_within(&read(dir, max_file_bytes)?, limits);
    report.definition.take().ok_or_else(|| report.to_string())
}

/// The areas and scripts under a folder, or the built-in ones, in the order of their paths. After them comes the
/// beginning of each file that looks as if it was meant to be an area.
pub fn read(dir: Option<&Path>, max_file_bytes: u64) -> Result<Vec<SourceFile>, String> {
    let Some(dir) = dir else {
        return Ok(built_in(&BUILT_IN));
    };
    let mut files = Vec::new();
    read_each(dir, |path| {
        let bytes = read_limited(path, max_file_bytes)?;
        let path = path.display().to_string();
        files.push(SourceFile { path, bytes });
        Ok(())
    })?;
    files.extend(read_strays(dir)?);
    Ok(files)
}

/// Has `read` deal with each area under a folder and then each script. The error is all that went wrong.
pub(super) fn read_each(
    dir: &Path,
    mut read: impl FnMut(&Path) -> std::io::Result<()>,
) -> Result<(), String> {
    if !dir.is_dir() {
        return Err(format!(
            "{} is not a folder. A world is a folder of .ron files.",
            dir.display()
        ));
    }
    let mut faults = Vec::new();
    let found = find_where(dir, is_world_file)?.into_iter();
    let (areas, scripts): (Vec<_>, Vec<_>) = found.partition(|path| ends_in(path, AREA));
    for path in areas.iter().chain(&scripts) {
        if let Err(error) = read(path) {
            faults.push(format!("{}: {error}", path.display()));
        }
    }
    if areas.is_empty() {
        for stray in read_strays(dir)? {
            faults.push(format!(
                "{} is not read, since its name does not end in .ron.",
                stray.path
            ));
        }
        faults.push(format!(
            "{} holds no .ron files. `earshot init` writes a world to start from.",
            dir.display()
        ));
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("\n"))
    }
}

fn read_strays(dir: &Path) -> Result<Vec<SourceFile>, String> {
    let mut strays = Vec::new();
    for path in find_where(dir, content::may_be_stray)? {
        let mut bytes = Vec::new();
        let read = File::open(&path).and_then(|file| {
            file.take(content::STRAY_SAMPLE_BYTES)
                .read_to_end(&mut bytes)
        });
        // What is no part of the world need not be readable.
        if read.is_ok() && content::is_stray(&path, &bytes) {
            let path = path.display().to_string();
            strays.push(SourceFile { path, bytes });
        }
    }
    Ok(strays)
}

/// The files under a folder that have that extension, in the order of their paths.
pub fn find(dir: &Path, extension: &str) -> Result<Vec<PathBuf>, String> {
    find_where(dir, |path| ends_in(path, extension))
}

fn find_where(dir: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, String> {
    let mut paths = Vec::new();
    let mut faults = Vec::new();
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                paths.push(entry.into_path())
            }
            // Emacs marks a file that is being edited with a hidden link to nowhere.
            Err(error) if !error.path().is_some_and(is_ignored) => faults.push(error.to_string()),
            _ => {}
        }
    }
    if faults.is_empty() {
        Ok(paths)
    } else {
        Err(faults.join("\n"))
    }
}

pub fn read_limited(path: &Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > max_bytes {
        let message = format!(
            "this file has {length} bytes, and the limit is {max_bytes}. Split it into several."
        );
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
        DirEntry::File(file) if ends_in(file.path(), AREA) || ends_in(file.path(), SCRIPT) => {
            vec![SourceFile {
                path: format!("<built-in>/{}", file.path().display()),
                bytes: file.contents().into(),
            }]
        }
        DirEntry::File(_) => Vec::new(),
    };
    dir.entries().iter().flat_map(files).collect()
}

/// The files of the built-in world, each with its path from the world's folder.
pub fn town() -> Vec<(&'static Path, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![&BUILT_IN];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let own = folder.files().filter(|file| !is_ignored(file.path()));
        files.extend(own.map(|file| (file.path(), file.contents())));
    }
    files
}

/// Whether its name is that of an area or a script.
fn is_world_file(path: &Path) -> bool {
    ends_in(path, AREA) || (ends_in(path, SCRIPT) && !is_for_editors(path))
}

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Type definitions, as `earshot.d.luau` is.
fn is_for_editors(script: &Path) -> bool {
    script
        .file_stem()
        .is_some_and(|stem| ends_in(Path::new(stem), "d"))
}

/// Hidden files and folders, and what editors leave behind.
fn is_ignored(path: &Path) -> bool {
    path.file_name()
        .map(|name| name.to_string_lossy())
        .is_some_and(|name| name.starts_with(['.', '#', '~']) || name.ends_with('~'))
}
