//! What a server is asked to serve, and reading that into a game.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::anyhow;
use rusqlite::Connection;

use super::clock::GameClock;
use super::saved_world;
use crate::config::Config;
use crate::game::Game;
use crate::net::Certificate;
use crate::store::{self, records};
use crate::world_files::LoadedWorld;

/// What the config and the command line have settled between them.
pub struct ServerSettings {
    /// With the flags laid over it.
    pub config: Config,
    /// `None` is the built-in world.
    pub world: Option<PathBuf>,
    /// The data folder.
    pub data: PathBuf,
    /// Whether to reload whenever one of the world's files is saved.
    pub watch: bool,
    /// Whether to go on even if the game was saved under another world.
    pub adopt_world: bool,
    /// The operator did not ask for the browser client, so its port being taken should not stop the rest.
    pub web_is_optional: bool,
}

impl ServerSettings {
    pub(super) fn load_world(&self) -> anyhow::Result<LoadedWorld> {
        let limits = &self.config.limits;
        let folder = self.world.as_deref();
        LoadedWorld::load(folder, limits.world_file_bytes, limits.of_world())
            .map_err(anyhow::Error::msg)
    }

    pub(super) fn load_certificate(&self) -> anyhow::Result<Option<Rc<Certificate>>> {
        let files = self.config.tls.as_ref();
        Ok(files.map(Certificate::load).transpose()?.map(Rc::new))
    }

    /// Lays the saved game over the world. Nothing is written.
    pub(super) fn load_game(
        &self,
        loaded: &LoadedWorld,
        database: &Connection,
    ) -> anyhow::Result<(Game, GameClock)> {
        let copy = store::updated_copy(database)?;
        let database = copy.as_ref().unwrap_or(database);
        let clock = GameClock::resume(store::clock::load(database)?);
        let saved = records::load(database)?;
        let (world, data) = (self.world.as_deref(), &self.data);
        if world.is_none() && !self.adopt_world {
            saved_world::check_built_in(store::world_folder::load(database)?, data)?;
        }
        let definition = loaded.definition();
        saved_world::check(definition, &saved, world, data, self.adopt_world)?;
        let game = Game::new(
            definition.clone(),
            self.config.timers,
            self.config.limits.of_world(),
            saved,
            clock.now(),
            fastrand::u64(..),
        );
        let game = game.map_err(|why| {
            anyhow!(
                "cannot read the saved game in {}, which is left untouched: {why}",
                data.display()
            )
        })?;
        Ok((game, clock))
    }
}
