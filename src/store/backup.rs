//! Copies of the database. Each is written under another name first, so none is ever half there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rusqlite::Connection;

use super::database::{self, FILE_NAME};
use super::durability::sibling;

/// Saves one consistent moment, whether or not a server is running.
pub fn save(folder: &Path, to: &Path) -> anyhow::Result<()> {
    ensure!(
        !to.exists(),
        "{} already exists; choose another name",
        to.display()
    );
    let copy = copy_beside(&database::open_shared(folder)?, to)?;
    put_in_place(&copy, to)
}

/// Returns where the database that it replaced has been kept, if there was one.
pub fn restore(folder: &Path, from: &Path) -> anyhow::Result<Option<PathBuf>> {
    ensure!(from.is_file(), "there is no backup at {}", from.display());
    let backup = database::open_sound(from)?;
    ensure!(
        database::version(&backup)? > 0,
        "{} is empty",
        from.display()
    );
    let _lock = database::lock(folder)?;
    let live = folder.join(FILE_NAME);
    let copy = copy_beside(&backup, &live)?;
    let had_one = live.exists();
    let aside = (1..)
        .map(|n| folder.join(format!("replaced-{n}.db")))
        .find(|path| !path.exists())
        .unwrap_or_default();
    for suffix in ["-wal", "-shm", ""] {
        if sibling(&live, suffix).exists() {
            fs::rename(sibling(&live, suffix), sibling(&aside, suffix))?;
        }
    }
    put_in_place(&copy, &live)?;
    Ok(had_one.then_some(aside))
}

fn copy_beside(source: &Connection, destination: &Path) -> anyhow::Result<PathBuf> {
    let partial = sibling(destination, ".partial");
    let _ = fs::remove_file(&partial);
    let file = database::create_private(&partial)?;
    if let Err(error) = source.execute("VACUUM INTO ?", [partial.to_string_lossy()]) {
        let _ = fs::remove_file(&partial);
        return Err(error).with_context(|| format!("cannot write {}", destination.display()));
    }
    file.sync_all()?;
    Ok(partial)
}

fn put_in_place(copy: &Path, destination: &Path) -> anyhow::Result<()> {
    fs::rename(copy, destination)?;
    if let Some(folder) = destination.canonicalize()?.parent() {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
