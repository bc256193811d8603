//! The entities that one call knows of.

use rustc_hash::FxHashMap;

use crate::luau::Datum;
use crate::world::definition::Key;
use crate::world::{Id, World};

/// Numbers entities in the order that a call meets them, so a handle tells nothing of whom it stands for.
#[derive(Default)]
pub(super) struct Handles {
    keys: Vec<Key>,
    numbers: FxHashMap<Key, usize>,
}

impl Handles {
    pub fn of_key(&mut self, key: &Key) -> Datum {
        let number = self.numbers.entry(key.clone()).or_insert_with(|| {
            self.keys.push(key.clone());
            self.keys.len() - 1
        });
        Datum::Handle(*number)
    }

    /// Nil for nothing.
    pub fn of(&mut self, world: &World, id: impl Into<Option<Id>>) -> Datum {
        match id.into() {
            Some(id) => self.of_key(&world[id].key),
            None => Datum::Nil,
        }
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// `None` for what has been destroyed, or has left the game with a player.
    pub fn id(&self, world: &World, datum: &Datum) -> Result<Option<Id>, String> {
        let Datum::Handle(number) = datum else {
            return Err(format!("expected an entity, but got {}", datum.sort()));
        };
        let id = world.find(&self.keys[*number]);
        Ok(id.filter(|&id| world.is_in_play(id) && !is_absent(world, id)))
    }
}

fn is_absent(world: &World, id: Id) -> bool {
    world.is_player(id) && !world[id].is_present()
}
