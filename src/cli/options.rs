//! The flags that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use crate::config::{Config, ServerLimits};
use crate::world::definition::Definition;
use crate::world_files;

/// The `--data` flag.
#[derive(clap::Args)]
pub struct DataFolder {
    /// The folder of the database
    #[arg(
        long,
        env = "EARSHOT_DATA",
        value_name = "DIR",
        default_value = "data",
        global = true
    )]
    pub data: PathBuf,
}

/// The `--config` flag.
#[derive(clap::Args)]
pub struct ConfigFile {
    /// The config [default: config/earshot.ron if it is there, else the built-in one]
    #[arg(long, env = "EARSHOT_CONFIG", value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
}

/// The world that `map` and `test` work on.
#[derive(clap::Args)]
pub struct WorldFolder {
    /// The world's folder [default: world if it is there, else the built-in world]
    #[arg(long, env = "EARSHOT_WORLD", value_name = "DIR")]
    world: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFile,
}

impl WorldFolder {
    pub fn folder(&self) -> Option<PathBuf> {
        world_files::folder(self.world.clone())
    }

    pub fn limits(&self) -> anyhow::Result<ServerLimits> {
        Ok(Config::load(self.config.config.as_deref())?.limits)
    }

    pub fn load(&self) -> anyhow::Result<Arc<Definition>> {
        let limits = self.limits()?;
        let loaded = world_files::load_within(
            self.folder().as_deref(),
            limits.world_file_bytes,
            limits.of_world(),
        );
        loaded
            .map(Arc::new)
            .map_err(|faults| anyhow::anyhow!("the world cannot be loaded\n{faults}"))
    }
}
