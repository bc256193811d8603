//! The files of a data folder: their names, its lock, and putting one in place whole.

use std::fs::{self, DirBuilder, File, Metadata, TryLockError};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, lchown};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

pub const DATABASE_NAME: &str = "earshot.db";
const LOCK_NAME: &str = "lock";
/// What SQLite adds to a database's name for its write-ahead log.
pub const LOG: &str = "-wal";
/// What SQLite adds to a database's name for the index of that log.
pub const LOG_INDEX: &str = "-shm";
/// Added to the name of a copy until it is whole.
pub const PARTIAL: &str = ".partial";

/// The command line holds the lock for a moment when it finds no server running.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

/// Proof that no other process is serving a data folder, for as long as it is kept.
pub struct FolderLock {
    file: File,
}

/// Tells one file from every other, whatever it is called.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FileIdentity {
    device: u64,
    inode: u64,
}

impl FileIdentity {
    pub fn of(path: &Path) -> io::Result<Self> {
        Ok(Self::from(&path.metadata()?))
    }
}

impl From<&Metadata> for FileIdentity {
    fn from(file: &Metadata) -> Self {
        Self {
            device: file.dev(),
            inode: file.ino(),
        }
    }
}

impl FolderLock {
    /// Makes the folder if need be.
    pub fn take(folder: &Path) -> anyhow::Result<Self> {
        let started = Instant::now();
        loop {
            if let Some(lock) = Self::try_take(folder)? {
                return Ok(lock);
            }
            ensure!(
                started.elapsed() < LOCK_PATIENCE,
                "the data folder {} is in use by another server",
                folder.display()
            );
            std::thread::sleep(LOCK_PATIENCE / 100);
        }
    }

    /// `None` if another process has it.
    pub fn try_take(folder: &Path) -> anyhow::Result<Option<Self>> {
        let file = DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(folder)
            .and_then(|()| File::create(folder.join(LOCK_NAME)))
            .with_context(|| format!("cannot write to the data folder {}", folder.display()))?;
        give_to_owner_of(folder, &folder.join(LOCK_NAME));
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).context("cannot lock the data folder"),
        }
    }

    /// The lock that an earlier binary held in this process.
    pub fn inherit(folder: &Path, descriptor: OwnedFd) -> anyhow::Result<Self> {
        let lock = Self {
            file: descriptor.into(),
        };
        Self::check_is_of(folder, lock.identity()?)?;
        Ok(lock)
    }

    /// Fails if the path has come to mean another folder, whose players would be other people.
    pub fn check_is_of(folder: &Path, lock: FileIdentity) -> anyhow::Result<()> {
        ensure!(
            FileIdentity::of(&folder.join(LOCK_NAME)).ok() == Some(lock),
            "{} is no longer the data folder that the server has locked",
            folder.display()
        );
        Ok(())
    }

    pub fn identity(&self) -> io::Result<FileIdentity> {
        Ok(FileIdentity::from(&self.file.metadata()?))
    }

    /// The folder stays locked until both are dropped.
    pub fn try_clone(&self) -> io::Result<Self> {
        self.file.try_clone().map(|file| Self { file })
    }
}

impl From<FolderLock> for OwnedFd {
    fn from(lock: FolderLock) -> Self {
        lock.file.into()
    }
}

/// The path with something added to the end of its name.
pub fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A database holds password hashes and private descriptions, so only its owner may read it.
/// Whatever an interrupted attempt left at the path is removed.
pub fn create_draft(path: &Path) -> anyhow::Result<File> {
    for suffix in ["", "-journal", LOG, LOG_INDEX] {
        let _ = fs::remove_file(sibling(path, suffix));
    }
    let file = File::options()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(path);
    file.with_context(|| format!("cannot create {}", path.display()))
}

/// So that what `sudo earshot` makes in a data folder does not shut out the user whose server it is.
///
/// Only root may give a file away, and anyone else keeps it.
pub fn give_to_owner_of(folder: &Path, file: &Path) {
    if let Ok(owner) = folder.metadata() {
        let _ = lchown(file, Some(owner.uid()), None);
    }
}

/// Gives a finished draft its real name, in a way that outlasts a power cut.
pub fn put_in_place(draft: &Path, destination: &Path) -> io::Result<()> {
    File::open(draft)?.sync_all()?;
    fs::rename(draft, destination)?;
    sync_folder_of(destination)
}

pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.canonicalize()?.parent() {
        Some(folder) => File::open(folder)?.sync_all(),
        None => Ok(()),
    }
}
