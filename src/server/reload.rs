//! Reading the world's files again while play goes on, in turn with builders' edits of them.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::task::spawn_local;
use tokio::time::timeout;

use super::building;
use super::running_world::RunningWorld;
use crate::content::SCRIPT;
use crate::game::{Input, Reload};
use crate::net::ServerState;
use crate::world::definition::Definition;
use crate::world_files::LoadedWorld;

/// An editor saves in several steps, so the files are read only once they have been still for this long.
const STILLNESS: Duration = Duration::from_millis(150);

/// Reads the world's files whenever asked, and hands them to the game.
pub struct Reloader {
    world: RunningWorld,
    watcher: Option<RecommendedWatcher>,
}

impl Reloader {
    /// `on_save` is notified whenever a world file changes.
    pub fn new(
        server: Rc<ServerState>,
        loaded: LoadedWorld,
        on_save: Option<Arc<Notify>>,
    ) -> anyhow::Result<Self> {
        let start_watching = |on_save| {
            let folder = loaded
                .folder()
                .context("--watch needs a world folder; `earshot init .` writes one")?;
            watch(folder, on_save).with_context(|| format!("cannot watch {}", folder.display()))
        };
        let watcher = on_save.map(start_watching).transpose()?;
        Ok(Self {
            world: RunningWorld::new(server, loaded)?,
            watcher,
        })
    }

    /// Requests that come during a reload make one more, however many they are.
    ///
    /// A builder's later lines wait for this task, so it must never itself wait for the game's output.
    pub async fn run(mut self, wanted: Arc<Notify>) {
        let mut jobs = self.world.server.workshop.take_jobs();
        loop {
            tokio::select! {
                biased;
                () = wanted.notified() => {
                    while self.watcher.is_some() && timeout(STILLNESS, wanted.notified()).await.is_ok() {}
                    self.reload().await;
                }
                Some(job) = jobs.recv() => building::work_on(&mut self.world, job).await,
            }
        }
    }

    async fn reload(&mut self) {
        let current = self.world.current();
        let read = self.world.on_loader(move |loaded| {
            let new = loaded.reread()?;
            let reload = Reload::new(current, Definition::clone(new.definition()));
            Ok((new, reload))
        });
        match read.await.unwrap_or_else(|error| Err(error.to_string())) {
            Ok((loaded, reload)) => self.install(loaded, reload).await,
            Err(diagnostics) => {
                tracing::error!(
                    "the world is not reloaded, since its files have faults:\n{diagnostics}"
                );
                let queue = &self.world.server.world_queue;
                queue.send(Input::Reload(Err(diagnostics))).await;
            }
        }
    }

    async fn install(&mut self, loaded: LoadedWorld, reload: Reload) {
        let definition = reload.definition().clone();
        let changed = reload.changed().len();
        let receipt = reload.receipt();
        let server = self.world.server.clone();
        server.world_queue.send(Input::Reload(Ok(reload))).await;
        let _ = server.world_queue.run(|_| ()).await;
        let Some(particulars) = receipt.get().cloned() else {
            return tracing::error!(
                "the world is not reloaded, since the server failed in doing so"
            );
        };
        self.world.take_up(loaded, definition);
        spawn_local(async move {
            server.world_queue.wait_for_output().await;
            for line in particulars {
                tracing::warn!("{line}");
            }
            tracing::info!(changed, "the world is reloaded");
        });
    }
}

fn watch(folder: &Path, on_save: Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| {
            !event.kind.is_access() && event.paths.iter().any(|path| may_matter(path))
        }) {
            on_save.notify_one();
        }
    })?;
    watcher.watch(folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}

/// An area, a script, or a folder that may hold some, but not an editor's swap file or backup.
fn may_matter(path: &Path) -> bool {
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && path.extension().is_none_or(|extension| {
            extension.eq_ignore_ascii_case("ron") || extension.eq_ignore_ascii_case(SCRIPT)
        })
}
