//! Notices when the world's files change, for `--watch`.
//!
//! It looks at the files by the paths that a reload would read, and does not ask the system for events. So it cannot
//! lose track when a folder is replaced or a link is swapped, and it works on network drives and in containers.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::sync::Notify;

use crate::world_files::{FolderState, LoadedWorld};

/// The least time between looks. An editor saves in several steps, so the files must be the same twice running.
const SHORTEST_PAUSE: Duration = Duration::from_millis(150);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// A pause is so many times as long as the look before it, so that watching a large world costs little.
const PAUSE_PER_LOOK: u32 = 100;

/// The folder is watched until this is dropped.
pub struct FolderWatch {
    _is_wanted: Sender<()>,
}

impl FolderWatch {
    /// `on_save` is notified whenever the files have changed, and then come to rest.
    pub fn start(loaded: &LoadedWorld, on_save: Arc<Notify>) -> anyhow::Result<Self> {
        let folder = loaded
            .folder()
            .context("--watch needs a world folder; `earshot init .` writes one")?
            .to_owned();
        let told = loaded.folder_state();
        let (is_wanted, dropped) = mpsc::channel();
        let look = move || FolderState::of(&folder);
        thread::Builder::new()
            .name("watch".into())
            .spawn(move || watch(told, look, &on_save, &dropped))
            .context("cannot watch the world's folder")?;
        Ok(Self {
            _is_wanted: is_wanted,
        })
    }
}

/// `told` is how the files were when they were last read.
fn watch(
    mut told: FolderState,
    look: impl Fn() -> FolderState,
    on_save: &Notify,
    dropped: &Receiver<()>,
) {
    let mut seen = told.clone();
    let mut pause = SHORTEST_PAUSE;
    while dropped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let began = Instant::now();
        let now = look();
        if now != seen {
            seen = now;
            pause = SHORTEST_PAUSE;
            continue;
        }
        pause = (began.elapsed() * PAUSE_PER_LOOK).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        if now != told {
            told = now;
            on_save.notify_one();
        }
    }
}
