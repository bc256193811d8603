//! Copies of the database. Each is written under another name first, so none is ever half there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, anyhow, ensure};
use rusqlite::Connection;

use super::database::{self, Ruin, is_for_want_of_writing, open_sound};
use super::files::{self, DATABASE_NAME, FolderLock, LOG, LOG_INDEX, PARTIAL, sibling};
use crate::world::STOP_PREFIX;

/// Saves one consistent moment, whether or not a server is running.
pub fn save(folder: &Path, to: &Path) -> anyhow::Result<()> {
    ensure!(
        !to.exists(),
        "{} already exists; choose another name",
        to.display()
    );
    let copy = copy_beside(&database::path_in(folder)?, to)?;
    Ok(files::put_in_place(&copy, to)?)
}

/// Returns where the database that it replaced has been kept, if there was one.
pub fn restore(folder: &Path, from: &Path) -> anyhow::Result<Option<PathBuf>> {
    ensure!(from.is_file(), "there is no backup at {}", from.display());
    let _lock = FolderLock::take(folder)?;
    let live = folder.join(DATABASE_NAME);
    let copy = copy_beside(from, &live).map_err(|error| match error.downcast_ref() {
        Some(Ruin::Damaged) => anyhow!(
            "{} is damaged, or is no backup, so nothing has changed",
            from.display()
        ),
        Some(Ruin::Empty) => anyhow!("{} is empty, so nothing has changed", from.display()),
        None => error,
    })?;
    files::give_to_owner_of(folder, &copy);
    let had_one = live.exists();
    let aside = (1..)
        .map(|n| folder.join(format!("replaced-{n}.db")))
        .find(|path| !path.exists() && !sibling(path, LOG).exists())
        .unwrap_or_default();
    // The database goes first. After a crash here the server refuses to start, where it would
    // have opened a database that had lost its log.
    for suffix in ["", LOG, LOG_INDEX] {
        if sibling(&live, suffix).exists() {
            fs::rename(sibling(&live, suffix), sibling(&aside, suffix))?;
        }
    }
    files::put_in_place(&copy, &live)?;
    Ok(had_one.then_some(aside))
}

fn copy_beside(source: &Path, destination: &Path) -> anyhow::Result<PathBuf> {
    let partial = sibling(destination, PARTIAL);
    match open_sound(source) {
        Ok(connection) => compact_into(&connection, &partial)?,
        Err(error) if error.downcast_ref().is_some_and(is_for_want_of_writing) => {
            let scratch = sibling(destination, ".scratch");
            let copied = copy_by_way_of(source, &scratch, &partial);
            for suffix in ["", LOG, LOG_INDEX] {
                let _ = fs::remove_file(sibling(&scratch, suffix));
            }
            copied.with_context(|| format!("cannot copy {}", source.display()))?;
        }
        Err(error) => return Err(error),
    }
    forget_last_stop(&partial).with_context(|| format!("cannot write {}", partial.display()))?;
    Ok(partial)
}

/// A copy may be started from long afterwards, when the requests that were open at a stop have been answered.
fn forget_last_stop(copy: &Path) -> rusqlite::Result<()> {
    let connection = Connection::open(copy)?;
    connection.pragma_update(None, "secure_delete", true)?;
    connection.execute("DELETE FROM records WHERE key GLOB ? || '*'", [STOP_PREFIX])?;
    Ok(())
}

/// For a read-only folder: the files are copied as they are to where SQLite can open them.
fn copy_by_way_of(source: &Path, scratch: &Path, partial: &Path) -> anyhow::Result<()> {
    let before = last_changes(source);
    for suffix in ["", LOG] {
        if sibling(source, suffix).exists() {
            let mut original = File::open(sibling(source, suffix))?;
            let mut copy = files::create_draft(&sibling(scratch, suffix))?;
            std::io::copy(&mut original, &mut copy)?;
        }
    }
    ensure!(
        last_changes(source) == before,
        "a server is writing to it; run this as that server's user"
    );
    compact_into(&open_sound(scratch)?, partial)
}

fn last_changes(database: &Path) -> [Option<SystemTime>; 2] {
    ["", LOG].map(|suffix| sibling(database, suffix).metadata().ok()?.modified().ok())
}

fn compact_into(source: &Connection, partial: &Path) -> anyhow::Result<()> {
    files::create_draft(partial)?;
    if let Err(error) = source.execute("VACUUM INTO ?", [partial.to_string_lossy()]) {
        let _ = fs::remove_file(partial);
        return Err(error).with_context(|| format!("cannot write {}", partial.display()));
    }
    Ok(())
}
