//! A world's folder that lasts as long as a test.

use std::fs;
use std::path::Path;

use earshot::content::{CheckReport, FileChange, compile};
use earshot::world::Limits;
use earshot::world_files::{LoadedWorld, read};
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn with<S: AsRef<str>>(files: impl IntoIterator<Item = (S, S)>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(&[folder.change(name.as_ref(), Some(text.as_ref()))]);
        }
        folder
    }

    pub fn change(&self, name: &str, text: Option<&str>) -> FileChange {
        FileChange {
            path: self.0.path().join(name).display().to_string(),
            bytes: text.map(Vec::from),
        }
    }

    pub fn write(&self, changes: &[FileChange]) {
        for FileChange { path, bytes } in changes {
            fs::create_dir_all(Path::new(path).parent().unwrap()).unwrap();
            match bytes {
                Some(bytes) => fs::write(path, bytes).unwrap(),
                None => fs::remove_file(path).unwrap(),
            }
        }
    }

    pub fn load(&self) -> LoadedWorld {
        let loaded = LoadedWorld::load(Some(self.0.path()), u64::MAX, Limits::default());
        loaded.unwrap_or_else(|faults| panic!("{faults}"))
    }

    /// As `earshot check` does.
    pub fn check(&self) -> CheckReport {
        compile(&read(Some(self.0.path()), u64::MAX).unwrap())
    }
}
