//! Tells that files have not changed, without reading them.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::reading::read_each;

/// How far apart two writes must be to get different times, where the file system keeps fractions of a second.
const FINE_TICK: Duration = Duration::from_millis(20);
/// The same, where it does not.
const COARSE_TICK: Duration = Duration::from_secs(2);

/// What the file system says of a file, at the end of any links. It changes even with a write that puts the old time
/// back, as a copy from a backup does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FileStamp {
    device: u64,
    inode: u64,
    length: u64,
    modified: (i64, i64),
    touched: (i64, i64),
}

impl FileStamp {
    pub fn of(path: &Path) -> std::io::Result<Self> {
        let data = path.metadata()?;
        Ok(Self {
            device: data.dev(),
            inode: data.ino(),
            length: data.len(),
            modified: (data.mtime(), data.mtime_nsec()),
            touched: (data.ctime(), data.ctime_nsec()),
        })
    }

    /// False if the file was written so lately that another write might leave its stamp as it is.
    pub fn is_settled(self) -> bool {
        let (seconds, nanoseconds) = self.touched;
        let tick = if nanoseconds == 0 {
            COARSE_TICK
        } else {
            FINE_TICK
        };
        let touched = Duration::new(seconds.unsigned_abs(), nanoseconds as u32);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        now >= touched + tick
    }
}

/// How a world's areas and scripts stand on the disk, to be compared with how they stood before.
#[derive(Clone, Default, PartialEq)]
pub struct FolderState {
    /// By path.
    pub(super) stamps: BTreeMap<PathBuf, FileStamp>,
    /// What would stop a reload from reading them all.
    pub(super) fault: Option<String>,
}

impl FolderState {
    pub fn of(folder: &Path) -> Self {
        let mut stamps = BTreeMap::new();
        let looked = read_each(folder, |path| {
            stamps.insert(path.to_owned(), FileStamp::of(path)?);
            Ok(())
        });
        Self {
            stamps,
            fault: looked.err(),
        }
    }
}
