//! Finds what a builder asked to have drawn.

use std::sync::Arc;

use super::{plan, room};
use crate::english::or_list;
use crate::world::definition::{Definition, Kind, WORLD_KEY};
use crate::world::{Id, Limits, Timers, World};

const MOST_SUGGESTED: usize = 12;

/// Draws the area or the room with that id, or without one, the whole world.
pub fn draw(definition: Arc<Definition>, subject: Option<&str>) -> Result<String, String> {
    let mut world = World::new(
        definition,
        Timers::default(),
        Limits::default(),
        Vec::new(),
        0,
        0,
    )?;
    let id = find(&mut world, &subject.unwrap_or(WORLD_KEY).to_lowercase())?;
    match world[id].kind() {
        Kind::World | Kind::Area => plan::draw(&world, id),
        Kind::Room => Ok(room::draw(&mut world, id)),
        Kind::Field => Err(format!(
            "`{0}` is a field. Name one of its cells, as in `{0}@0,0,0`",
            world[id].key
        )),
        _ => Err(format!(
            "`{}` is not an area or a room. Try `{}`",
            world[id].key,
            world[world[id].node()].key
        )),
    }
}

/// A room needs no area before it, so long as no other has its id.
fn find(world: &mut World, subject: &str) -> Result<Id, String> {
    if let Some(id) = world.find_or_open(subject) {
        return Ok(id);
    }
    let keys = || {
        world
            .definition
            .blocks
            .keys()
            .map(|key| &**key)
            .filter(|key| *key != WORLD_KEY)
    };
    let listed = |keys: &[&str]| {
        or_list(
            &keys
                .iter()
                .map(|key| format!("`{key}`"))
                .collect::<Vec<_>>(),
        )
    };
    let short = |key: &'_ str| key.rsplit('/').next() == Some(subject);
    let named: Vec<&str> = keys()
        .filter(|key| short(key))
        .take(MOST_SUGGESTED)
        .collect();
    match named[..] {
        [key] => Ok(world.find(key).expect("every block has its node")),
        [] => {
            let area = subject
                .split_once('/')
                .map(|(area, _)| area)
                .filter(|area| world.find(area).is_some());
            let alike = |key: &&str| key.split_once('/').map(|(area, _)| area) == area;
            let choices: Vec<&str> = keys().filter(alike).take(MOST_SUGGESTED).collect();
            let advice = if choices.is_empty() {
                String::new()
            } else {
                format!(". Try {}", listed(&choices))
            };
            Err(format!(
                "there is no area or room `{}`{advice}",
                subject.escape_debug()
            ))
        }
        _ => Err(format!(
            "several rooms have that id. Name {}",
            listed(&named)
        )),
    }
}
