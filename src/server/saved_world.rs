//! Keeps a saved game from being laid over the wrong world.

use std::path::Path;

use anyhow::bail;

use crate::english::or_list;
use crate::game::Record;
use crate::world::definition::Definition;
use crate::world::{OtherWorld, check_same_world};

const MOST_ROOMS_NAMED: usize = 3;

/// Logs which world and data folder are in use, and fails if they do not belong together.
pub(super) fn check(
    definition: &Definition,
    saved: &[Record],
    folder: Option<&Path>,
    data: &Path,
    adopt: bool,
) -> anyhow::Result<()> {
    let data = in_full(data);
    let world = match folder {
        Some(folder) => format!("the world {:?} in {}", definition.name, in_full(folder)),
        None => format!("the built-in world {:?}", definition.name),
    };
    let Err(OtherWorld { name, missing }) = check_same_world(definition, saved) else {
        tracing::info!("serving {world}, with the data folder {data}");
        return Ok(());
    };
    let other = match name {
        Some(name) => format!("another world, {name:?}"),
        None => "another world".to_owned(),
    };
    if adopt {
        tracing::warn!(
            "serving {world}, with the data folder {data}, which was saved under {other}"
        );
        return Ok(());
    }
    let rooms: Vec<&str> = missing
        .iter()
        .take(MOST_ROOMS_NAMED)
        .map(|key| &**key)
        .collect();
    let lack = if rooms.is_empty() {
        String::new()
    } else {
        format!(", which has no {}", or_list(&rooms))
    };
    bail!(
        "the game in {data} was saved under {other}. This is {world}{lack}. The saved game is as it was.\n\
         Put back any file that is missing, name the right world with --world, or name another data folder with --data. \
         To move the saved game to this world, start once with --adopt-world."
    )
}

/// A world that began as a copy of the built-in one passes for it, so a start from the wrong directory is told by this.
pub(super) fn check_built_in(last_folder: Option<String>, data: &Path) -> anyhow::Result<()> {
    let Some(folder) = last_folder else {
        return Ok(());
    };
    bail!(
        "the game in {} was last served with the world in {folder}, and now there is only the built-in world. \
         The saved game is as it was.\n\
         Name the right world with --world, or another data folder with --data. \
         To move the saved game to the built-in world, start once with --adopt-world.",
        in_full(data)
    )
}

pub(super) fn in_full(path: &Path) -> String {
    std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .display()
        .to_string()
}
