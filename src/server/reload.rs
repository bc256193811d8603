//! Reading the world's files again while play goes on, in turn with builders' edits of them.

use std::rc::Rc;
use std::sync::Arc;

use tokio::sync::Notify;
use tokio::task::spawn_local;

use super::building;
use super::running_world::RunningWorld;
use super::watch::FolderWatch;
use crate::game::{Input, Reload};
use crate::net::ServerState;
use crate::world::definition::Definition;
use crate::world_files::LoadedWorld;

/// Reads the world's files whenever asked, and hands them to the game.
pub struct Reloader {
    world: RunningWorld,
    on_save: Arc<Notify>,
    _watch: Option<FolderWatch>,
    /// The files had faults when they were last read.
    was_refused: bool,
}

/// What to do when the files say just what they said before.
#[derive(PartialEq)]
enum IfUnchanged {
    Tell,
    /// As when what has been saved is a builder's edit from inside the game.
    KeepQuiet,
}

impl Reloader {
    pub fn new(server: Rc<ServerState>, loaded: LoadedWorld, watch: bool) -> anyhow::Result<Self> {
        let on_save = Arc::new(Notify::new());
        let watch = watch.then(|| FolderWatch::start(&loaded, on_save.clone()));
        Ok(Self {
            _watch: watch.transpose()?,
            world: RunningWorld::new(server, loaded)?,
            on_save,
            was_refused: false,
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
                () = wanted.notified() => self.reload(IfUnchanged::Tell).await,
                () = self.on_save.notified() => self.reload(IfUnchanged::KeepQuiet).await,
                Some(job) = jobs.recv() => building::work_on(&mut self.world, job).await,
            }
        }
    }

    async fn reload(&mut self, if_unchanged: IfUnchanged) {
        let may_keep_quiet = if_unchanged == IfUnchanged::KeepQuiet && !self.was_refused;
        let current = self.world.current();
        let read = self.world.on_loader(move |loaded| {
            let new = loaded.reread()?;
            let reload = Reload::new(current, Definition::clone(new.definition()));
            Ok((new, reload))
        });
        let read = read.await.unwrap_or_else(|error| Err(error.to_string()));
        self.was_refused = read.is_err();
        match read {
            Ok((loaded, _)) if may_keep_quiet && loaded.has_same_files(self.world.loaded()) => {}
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
        let changed = reload.count_of_changes();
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
