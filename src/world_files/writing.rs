//! Replacing files of the world: all of them or none, and never one that has changed meanwhile.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher;

use crate::world::definition::FileName;

/// Lists the renames of an edit of several files while they are made, so that a start can finish them.
const JOURNAL: &str = ".earshot-edit";

/// One file, as it is expected to be and as it is to become. `None` stands for no file.
#[derive(Debug, Clone)]
pub struct Replacement {
    /// As in [`SourceFile::path`](crate::content::SourceFile).
    pub path: String,
    /// What it must hold now.
    pub old: Option<Vec<u8>>,
    /// What it is to hold.
    pub new: Option<Vec<u8>>,
}

/// Why a file was left as it is.
#[derive(Debug)]
pub(super) enum Unwritten {
    Changed,
    Outside,
    ReadOnly,
    Failed(io::Error),
}

/// What is left to do to one file once its new text is safe beside it.
#[derive(Serialize, Deserialize)]
struct Swap {
    /// From the world's folder.
    path: PathBuf,
    /// Of what it held.
    fingerprint: Option<u64>,
    is_removal: bool,
}

impl From<io::Error> for Unwritten {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Failed(error),
        }
    }
}

impl Unwritten {
    pub(super) fn sentence(&self, file: &FileName) -> String {
        match self {
            Self::Changed => format!(
                "Someone has changed {file} on the server since it was loaded, so it is left alone. Type 'reload' to take in their work, and try again."
            ),
            Self::Outside => format!(
                "The file {file} is a link that leads out of the world's folder, so it cannot be edited from the game."
            ),
            Self::ReadOnly => format!(
                "The server may not write {file}, so nothing has changed. Its operator can make the world's folder and its files writable, or in a container mount the folder without ':ro'."
            ),
            Self::Failed(error) => {
                format!("The server could not write {file}, so nothing has changed: {error}.")
            }
        }
    }
}

/// Where a file is or would be, with every link followed, if that is in the folder.
pub(super) fn within(folder: &Path, path: &Path) -> Result<PathBuf, Unwritten> {
    let real = match (path.canonicalize(), path.parent(), path.file_name()) {
        (Ok(real), ..) => real,
        (Err(_), Some(parent), Some(name)) if !path.is_symlink() => {
            parent.canonicalize()?.join(name)
        }
        _ => return Err(Unwritten::Outside),
    };
    if real.starts_with(folder.canonicalize()?) {
        Ok(real)
    } else {
        Err(Unwritten::Outside)
    }
}

/// The error is a sentence for the builder.
pub fn replace(folder: &Path, replacements: &[Replacement]) -> Result<(), String> {
    let mut prepared = Vec::new();
    let outcome = prepare_and_swap(folder, replacements, &mut prepared);
    for path in prepared {
        let _ = fs::remove_file(beside(&path));
    }
    outcome
}

fn prepare_and_swap(
    folder: &Path,
    replacements: &[Replacement],
    prepared: &mut Vec<PathBuf>,
) -> Result<(), String> {
    let Some(first) = replacements.first() else {
        return Ok(());
    };
    let of = |replacement: &Replacement| {
        let name = FileName::of_path(&replacement.path);
        move |why: Unwritten| why.sentence(&name)
    };
    let root = folder
        .canonicalize()
        .map_err(Unwritten::from)
        .map_err(of(first))?;
    let mut swaps = Vec::new();
    for replacement in replacements {
        let real = within(folder, Path::new(&replacement.path)).map_err(of(replacement))?;
        prepared.push(real.clone());
        prepare(&real, replacement.new.as_deref()).map_err(of(replacement))?;
        swaps.push(Swap {
            path: real.strip_prefix(&root).unwrap_or(&real).to_owned(),
            fingerprint: replacement.old.as_deref().map(fingerprint),
            is_removal: replacement.new.is_none(),
        });
    }
    // Last of all, since writing takes long enough for someone else to save.
    for (swap, replacement) in swaps.iter().zip(replacements) {
        if !swap.is_as_expected(&root) {
            return Err(of(replacement)(Unwritten::Changed));
        }
    }
    swap_all(&root, &swaps)
        .map_err(Unwritten::from)
        .map_err(of(first))
}

/// Writes the new text beside the file, with the file's owner and permissions.
fn prepare(path: &Path, new: Option<&[u8]>) -> Result<(), Unwritten> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Unwritten::ReadOnly);
    }
    // Even for a removal, as it shows that the folder can be written.
    let file = write_afresh(&beside(path), new.unwrap_or_default())?;
    if let Some(old) = old {
        // Only root may give a file away, and anyone may keep its group.
        let _ = fchown(&file, None, Some(old.gid()));
        let _ = fchown(&file, Some(old.uid()), None);
        file.set_permissions(old.permissions())?;
    }
    Ok(())
}

/// It never writes through a link that has been left in the file's place.
fn write_afresh(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(file)
}

fn swap_all(root: &Path, swaps: &[Swap]) -> io::Result<()> {
    if let [only] = swaps {
        return only.make(root);
    }
    write_afresh(&root.join(JOURNAL), &serde_json::to_vec(swaps)?)?;
    File::open(root)?.sync_all()?;
    for swap in swaps {
        swap.make(root)?;
    }
    fs::remove_file(root.join(JOURNAL))
}

/// Finishes an edit of several files that a crash cut short, which could otherwise leave a world that does not load.
pub fn finish_interrupted_edit(folder: &Path) -> io::Result<()> {
    let Ok(journal) = fs::read(folder.join(JOURNAL)) else {
        return Ok(());
    };
    // One that cannot be read was itself cut short, before any file was touched.
    for swap in serde_json::from_slice::<Vec<Swap>>(&journal).unwrap_or_default() {
        let path = folder.join(&swap.path);
        if within(folder, &path).is_ok() && beside(&path).exists() && swap.is_as_expected(folder) {
            swap.make(folder)?;
        }
    }
    fs::remove_file(folder.join(JOURNAL))
}

impl Swap {
    fn is_as_expected(&self, root: &Path) -> bool {
        let path = root.join(&self.path);
        match self.fingerprint {
            Some(expected) => fs::read(path).is_ok_and(|bytes| fingerprint(&bytes) == expected),
            None => fs::symlink_metadata(path).is_err(),
        }
    }

    fn make(&self, root: &Path) -> io::Result<()> {
        let path = root.join(&self.path);
        if self.is_removal {
            fs::remove_file(&path)?;
            fs::remove_file(beside(&path))?;
        } else {
            fs::rename(beside(&path), &path)?;
        }
        File::open(path.parent().unwrap_or(root))?.sync_all()
    }
}

/// A hidden name, which no start or reload reads.
fn beside(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}.new"))
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = SipHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(folder: &Path) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let text = fs::read_to_string(entry.path()).unwrap();
            files.push((entry.file_name().into_string().unwrap(), text));
        }
        files.sort();
        files
    }

    fn replacement(folder: &Path, name: &str, old: &str, new: &str) -> Replacement {
        Replacement {
            path: folder.join(name).display().to_string(),
            old: Some(old.into()),
            new: Some(new.into()),
        }
    }

    #[test]
    fn no_file_is_replaced_if_any_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("a.ron"), "a").unwrap();
        fs::write(folder.join("b.ron"), "theirs").unwrap();
        let before = contents(folder);
        let both = [
            replacement(folder, "a.ron", "a", "A"),
            replacement(folder, "b.ron", "b", "B"),
        ];
        assert!(
            replace(folder, &both)
                .unwrap_err()
                .contains("changed b.ron")
        );
        assert_eq!(contents(folder), before);
    }

    #[test]
    fn an_edit_that_a_crash_cut_short_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let swap = |name: &str, old: &str| Swap {
            path: name.into(),
            fingerprint: Some(fingerprint(old.as_bytes())),
            is_removal: false,
        };
        let journal = serde_json::to_string(&[swap("a.ron", "a"), swap("b.ron", "b")]).unwrap();
        for (name, text) in [
            ("a.ron", "A"),
            ("b.ron", "b"),
            (".b.ron.new", "B"),
            (JOURNAL, &journal),
        ] {
            fs::write(folder.join(name), text).unwrap();
        }
        finish_interrupted_edit(folder).unwrap();
        let finished = [("a.ron".into(), "A".into()), ("b.ron".into(), "B".into())];
        assert_eq!(contents(folder), finished);
    }
}
