//! What other files would cost players, worked out before they are put in force.

use std::collections::{BTreeMap, BTreeSet};

use super::translation::Translation;
use crate::world::definition::{Authored, Def, Definition, IdSort, Key, Kind, Lid, block_key};
use crate::world::{AccountId, Id, Origin, World};

/// One way in which players would be worse off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hardship {
    /// Whoever is in a room that goes, or logged out there, is moved. It does not tell whether anyone is.
    Evicted,
    /// A tenant's room goes, or is no longer to let.
    Unhoused,
    /// Whoever is in a room that loses its last exit, or has it locked, may have only `home`.
    ShutIn,
    /// A player is at something that goes.
    Unseated,
    /// Something that a player has does nothing any more.
    Keepsake,
    /// Something that play has moved or made leaves the game.
    OutOfPlay,
    /// A prototype goes, of which those who are away may have some.
    Discontinued,
    /// A mark, stat or language goes, or the money, and shows on nobody.
    Forgotten,
}

/// Each hardship, with the names of the things or rooms that it befalls. It never names a player.
pub type Forecast = BTreeMap<Hardship, Vec<String>>;

/// The world as it is, beside the files as they would be.
struct Comparison<'a> {
    world: &'a World,
    next: &'a Definition,
    /// Whose edit it is. They can `goto` out of anywhere.
    builder: AccountId,
    translation: Translation<'a>,
    /// So that a thing in a room counts once, and not again with its table.
    counted: BTreeSet<Id>,
    forecast: Forecast,
}

impl World {
    /// `changed` are the keys of the blocks that differ. A rename without a `was` is taken for a removal.
    pub(crate) fn forecast(
        &self,
        next: &Definition,
        changed: &[Key],
        builder: AccountId,
    ) -> Forecast {
        let mut comparison = Comparison {
            world: self,
            next,
            builder,
            translation: Translation {
                renames: &next.renames,
                definition: Some(next),
            },
            counted: BTreeSet::new(),
            forecast: Forecast::new(),
        };
        for key in changed {
            if let Some(block) = self.definition.blocks.get(key) {
                for entry in &block.entries {
                    comparison.weigh(entry);
                }
            }
        }
        comparison.weigh_declarations();
        comparison.forecast
    }
}

impl<'a> Comparison<'a> {
    fn note(&mut self, hardship: Hardship, name: &str) {
        let names = self.forecast.entry(hardship).or_default();
        names.push(name.to_owned());
    }

    fn successor(&self, key: &str) -> Option<&'a Authored> {
        let renamed = self.translation.key(key);
        self.next.authored(renamed.as_deref().unwrap_or(key))
    }

    fn weigh(&mut self, entry: &Authored) {
        let world = self.world;
        let name = entry.def.name.text();
        let successor = self.successor(&entry.key);
        let Some(id) = world.find(&entry.key) else {
            let saved = world.ledger.saved(&entry.key);
            if successor.is_none() && saved.is_some_and(|saved| saved.away.is_some()) {
                self.note(Hardship::Keepsake, name);
            }
            return;
        };
        match (entry.def.kind, successor) {
            (Kind::Field, _) => self.weigh_field(id, successor),
            // A cell that is no longer written of is still there.
            (Kind::Room, None) if world.cell_of(id).is_some() => {}
            (Kind::Room, None) => {
                self.note(Hardship::Evicted, name);
                self.lose_room(id);
            }
            (Kind::Room, Some(successor)) => self.weigh_room(id, successor),
            (Kind::Middle | Kind::Edge, _) | (_, Some(_)) => {}
            (_, None) => self.lose(id),
        }
    }

    fn weigh_room(&mut self, room: Id, successor: &Authored) {
        let world = self.world;
        let name = world[room].def.name.text();
        let loses_lease =
            world[room].def.extra.lease.is_some() && successor.def.extra.lease.is_none();
        if loses_lease && world.tenancy(room).is_some() {
            self.note(Hardship::Unhoused, name);
        }
        let is_a_way_out = |def: &Def| {
            def.exit.as_ref().is_some_and(|exit| {
                let opens = exit.door != Some(Lid::Locked) || exit.has_bolt;
                exit.passable && opens && !exit.direction.is_empty()
            })
        };
        let is_another = |&id: &Id| {
            world
                .character_of(id)
                .is_some_and(|one| one.account != self.builder)
        };
        let block = &self.next.blocks[block_key(&successor.key)];
        if world.cell_of(room).is_none()
            && world.room(room).people.iter().any(is_another)
            && world
                .room(room)
                .exits
                .iter()
                .any(|&exit| is_a_way_out(&world[exit].def))
            && !block.entries.iter().any(|entry| is_a_way_out(&entry.def))
        {
            self.note(Hardship::ShutIn, name);
        }
    }

    fn weigh_field(&mut self, field: Id, successor: Option<&Authored>) {
        let world = self.world;
        let next = successor.and_then(|entry| entry.def.node.as_ref()?.field.as_ref());
        let own = world.field(field).cells;
        let far_corner = own.map(|count| count - 1);
        if next.is_some_and(|next| next.contains(far_corner)) {
            return;
        }
        let name = world[field].def.name.text();
        match next {
            Some(_) => self.note(Hardship::Evicted, &format!("far part of the {name}")),
            None => self.note(Hardship::Evicted, name),
        }
        for (&(of, cell), &room) in &world.cells {
            if of == field && !next.is_some_and(|next| next.contains(cell)) {
                self.lose_room(room);
            }
        }
    }

    fn lose_room(&mut self, room: Id) {
        let world = self.world;
        if world.tenancy(room).is_some() {
            self.note(Hardship::Unhoused, world[room].def.name.text());
        }
        for id in world.all_beneath(room) {
            // Those who are moved take along what they carry.
            if world.is_player(id) {
                self.counted.insert(id);
            } else if world.carrier(id).is_none() {
                self.lose_thing(id);
            }
        }
    }

    fn lose(&mut self, id: Id) {
        let world = self.world;
        self.lose_thing(id);
        for child in world.all_children(id) {
            if world.is_player(child) && self.counted.insert(child) {
                self.note(Hardship::Unseated, world[id].def.name.text());
            }
        }
    }

    fn lose_thing(&mut self, id: Id) {
        let world = self.world;
        let state = world[id].state();
        let is_carried = world.carrier(id).is_some_and(|by| world.is_player(by));
        let is_of_play = state.moved || state.origin != Origin::Authored;
        if world[id].kind() == Kind::Thing && is_of_play && self.counted.insert(id) {
            let hardship = if is_carried {
                Hardship::Keepsake
            } else {
                Hardship::OutOfPlay
            };
            self.note(hardship, world[id].def.name.text());
        }
    }

    fn weigh_declarations(&mut self) {
        let world = self.world;
        let (now, next) = (world.library(), &*self.next.library);
        let translation = self.translation;
        let is_renamed = |sort, id: &str| translation.id(sort, "", id).is_some();
        for (id, def) in &now.prototypes {
            if !next.prototypes.contains_key(id) && !is_renamed(IdSort::Prototype, id) {
                self.note(Hardship::Discontinued, def.name.text());
            }
        }
        for id in now.marks.keys() {
            if !next.marks.contains_key(id) && !is_renamed(IdSort::Mark, id) {
                self.note(Hardship::Forgotten, &format!("the mark {id}"));
            }
        }
        for stat in &now.stats {
            if next.stat(&stat.id).is_none() && !is_renamed(IdSort::Stat, &stat.id) {
                self.note(Hardship::Forgotten, &format!("the stat {}", stat.id));
            }
        }
        for language in &now.languages.all {
            let remains = next.languages.all.iter().any(|own| own.id == language.id);
            if !remains && !is_renamed(IdSort::Language, &language.id) {
                self.note(
                    Hardship::Forgotten,
                    &format!("the language {}", language.id),
                );
            }
        }
        if now.currency.is_some() && next.currency.is_none() {
            self.note(Hardship::Forgotten, "their money");
        }
    }
}
