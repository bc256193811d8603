//! The world that is in force, as the files had it, and the thread on which others are made.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use tokio::task::spawn_local;

use crate::net::ServerState;
use crate::store::{Priority, Workers};
use crate::world::definition::Definition;
use crate::world_files::LoadedWorld;

/// One task has this, so reloads and edits take their turns.
pub(super) struct RunningWorld {
    /// The way to the game.
    pub server: Rc<ServerState>,
    loaded: LoadedWorld,
    /// What the game has.
    current: Arc<Definition>,
    loader: Rc<Workers<()>>,
}

impl RunningWorld {
    pub fn new(server: Rc<ServerState>, loaded: LoadedWorld) -> std::io::Result<Self> {
        Ok(Self {
            server,
            current: loaded.definition().clone(),
            loaded,
            loader: Workers::start("loader", Priority::Background, [()])?.into(),
        })
    }

    pub fn loaded(&self) -> &LoadedWorld {
        &self.loaded
    }

    pub fn current(&self) -> Arc<Definition> {
        self.current.clone()
    }

    pub async fn on_loader<T: Send + 'static>(
        &self,
        job: impl FnOnce(&LoadedWorld) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let loaded = self.loaded.clone();
        self.loader.run(move |()| job(&loaded)).await
    }

    /// For once the game has put that definition in force.
    pub fn take_up(&mut self, loaded: LoadedWorld, definition: Arc<Definition>) {
        self.server.title.replace(definition.name.clone());
        let old = (
            mem::replace(&mut self.current, definition),
            mem::replace(&mut self.loaded, loaded),
        );
        // Freeing a large world takes long enough to be felt in play.
        let loader = self.loader.clone();
        spawn_local(async move { loader.run(move |()| drop(old)).await });
    }
}
