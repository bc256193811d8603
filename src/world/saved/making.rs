//! How entities come into the world and leave it.

use std::sync::Arc;

use crate::grammar::Prep;
use crate::world::definition::{
    Authored, Block, Def, EventDef, Instruction, Key, Kind, Notice, Reaction, Scope, block_key,
};
use crate::world::event::decibels;
use crate::world::stories::extra_def;
use crate::world::{Body, CheckedMove, Consent, Entity, Id, Origin, Person, Prox, Shift, World};
use crate::world::{MADE_PREFIX, Saved};

/// A sound of this many sons carries beyond the next room or cell.
const FAR_SOUND: f32 = 128.0;

impl World {
    /// Makes a thing or a creature, as close to `prox` as it may go without anyone's consent.
    pub(crate) fn make(&mut self, origin: Origin, prox: Prox) -> Option<Id> {
        let def = self.def_for(&origin)?;
        self.last_made += 1;
        let id = self.insert(format!("{MADE_PREFIX}{}", self.last_made).into(), def, None);
        self.state_mut(id).origin = origin;
        self.note_made(id);
        self.settle_at(id, prox);
        Some(id)
    }

    pub(in crate::world) fn note_made(&mut self, id: Id) {
        self.made.insert(id);
        if matches!(self[id].state().origin, Origin::CopyOf(_)) {
            self.copies.insert(id);
        }
        if let Some(maker) = self[id].state().maker.clone() {
            self.made_by.entry(maker).or_default().insert(id);
        }
    }

    /// Counts a made thing against a player's share.
    pub(crate) fn note_maker(&mut self, id: Id, maker: Id) {
        self.state_mut(id).maker = Some(self[maker].key.clone());
        self.note_made(id);
    }

    pub(in crate::world) fn def_for(&self, origin: &Origin) -> Option<Arc<Def>> {
        match origin {
            Origin::Player => Some(Def::player()),
            Origin::Prototype(id) => self.library().prototypes.get(id).cloned(),
            Origin::CopyOf(key) => self
                .authored(key)
                .map(|entry| entry.def.clone())
                .filter(|def| def.exit.is_none()),
            Origin::Extra { name, pronouns } => Some(extra_def(name, pronouns)),
            Origin::Authored | Origin::Keepsake => None,
        }
    }

    /// The block that a key was authored in: its first two parts.
    pub(crate) fn block_of(&self, key: &str) -> Option<&Arc<Block>> {
        self.definition.blocks.get(block_key(key))
    }

    pub(crate) fn authored(&self, key: &str) -> Option<&Authored> {
        self.definition.authored(key)
    }

    /// The key under which it, or the thing that it is a copy of, was authored.
    pub(crate) fn home_key(&self, id: Id) -> Option<&Key> {
        match &self[id].state().origin {
            Origin::Authored => Some(&self[id].key),
            Origin::CopyOf(key) => Some(key),
            _ => None,
        }
    }

    /// The prox that an authored thing was given.
    pub fn home(&self, key: &str) -> Option<Prox> {
        let (prep, parent) = self.authored(key)?.place.as_ref()?;
        Some(Prox::new(*prep, self.find(parent)?))
    }

    pub(crate) fn can_destroy(&self, id: Id) -> bool {
        matches!(self[id].kind(), Kind::Thing | Kind::Creature) && self[id].def.exit.is_none()
    }

    /// Destroys a thing or a creature. What it held or supported takes its place.
    pub(crate) fn destroy(&mut self, id: Id) {
        let Some(prox) = self[id].prox() else { return };
        if !self.can_destroy(id) {
            return;
        }
        // As each moves off, what was beside it takes its place here, and has to move off in turn.
        while let Some(child) = self[id]
            .children()
            .last()
            .copied()
            .or_else(|| self.entities.absent_children(id).next())
        {
            match self.kept_beside(id, child) {
                Some(checked) => self.make_move(checked),
                None => self.settle_at(child, prox),
            }
        }
        self.discard_pages(id);
        let key = self[id].key.clone();
        let gone = self[id].state().origin == Origin::Authored;
        self.shifts.push(Shift {
            id,
            from: Some(prox),
            from_room: self[id].node(),
        });
        self.remove(id);
        self.ledger.stage(
            key,
            Some(&Saved {
                gone,
                ..Saved::default()
            }),
        );
        if self[prox.parent].is_alive() {
            self.update_guise(prox.parent);
        }
    }

    /// What spills from a thing in someone's keeping stays theirs.
    fn kept_beside(&self, holder: Id, spilt: Id) -> Option<CheckedMove> {
        let keeper = self.keeper(holder)?;
        if self[spilt].is_alive() || !self[keeper].is_present() {
            return None;
        }
        self.check_move(
            spilt,
            Prox::new(Prep::CloseTo, keeper),
            Consent::of_one(keeper),
        )
        .ok()
    }

    /// Adds an entity that is not yet linked to anything.
    pub(in crate::world) fn insert(&mut self, key: Key, def: Arc<Def>, saved: Option<Saved>) -> Id {
        let mut entity = Entity::new(key, def);
        let mut body = None;
        let mut timers = Vec::new();
        if let Some(saved) = saved {
            if saved.place.is_some() || saved.state != Default::default() {
                entity.state = Some(Box::new(crate::world::State {
                    moved: saved.place.is_some(),
                    ..saved.state
                }));
            }
            body = saved.body;
            timers = saved.timers;
        }
        entity.room = (entity.def.kind == Kind::Room).then(Box::default);
        entity.person = entity.def.kind.is_alive().then(|| {
            let body = body.unwrap_or_else(|| Body::of(&entity.def));
            Box::new(Person {
                body,
                character: self.cast.get(&entity.key).cloned(),
                profile: self.ledger.profile(&entity.key),
                ..Person::default()
            })
        });
        let id = self.entities.insert(entity);
        if let Some(character) = self.character_of(id) {
            self.recall_standing(character.account);
        }
        if let Some(person) = self.entities[id].person() {
            for (semblance, known) in person.profile().acquaintances.iter() {
                self.knowers.add(id, semblance, known);
            }
        }
        for (timer, due) in timers {
            self.agenda.set(id, timer, due);
        }
        self.index(id);
        id
    }

    /// Enters what follows from an entity's definition in the world's indexes.
    pub(in crate::world) fn index(&mut self, id: Id) {
        let is_inside = self
            .outer(id)
            .is_some_and(|outer| !self[outer].kind().is_node());
        if let Some(room) = &mut self.entities[id].room {
            room.is_inside = is_inside;
        }
        if let Some(cell) = self.cell_of(id) {
            self.cells.insert(cell, id);
        }
        let def = &self.entities[id].def;
        let spans_rooms = def.kind.is_node() && def.kind != Kind::Room;
        let stays_awake = |reaction: &Reaction| {
            spans_rooms
                || reaction.then.iter().any(reaches_far)
                || (reaction.on.is_scheduled() && reaction.then.iter().any(moves_something))
        };
        // The world keeps the daylight, even if it has no reactions.
        if def.kind == Kind::World || def.extra.reactions.iter().any(stays_awake) {
            self.far_reaching.insert(id);
        }
        if def.extra.landmark {
            self.landmarks.insert(id);
        }
        if def.extra.lease.is_some() || self.entities[id].state().holdings.tenancy.is_some() {
            self.leased.insert(id);
        }
    }

    pub(in crate::world) fn unindex(&mut self, id: Id) {
        self.far_reaching.remove(&id);
        self.landmarks.remove(&id);
        self.leased.remove(&id);
    }

    /// Takes an entity out of memory and leaves its record, so that it can come back as it was.
    pub(in crate::world) fn retire(&mut self, id: Id) {
        if self[id].state.is_some() {
            self.stage_entity(id);
        }
        self.remove(id);
    }

    pub(in crate::world) fn remove(&mut self, id: Id) {
        self.leave_room(id);
        if let Some(cell) = self.cell_of(id) {
            self.cells.remove(&cell);
        }
        self.agenda.forget(id);
        self.made.remove(&id);
        self.copies.remove(&id);
        if let Some(maker) = &self.entities[id].state().maker
            && let Some(theirs) = self.made_by.get_mut(maker)
        {
            theirs.remove(&id);
        }
        self.unindex(id);
        self.occupied.remove(&id);
        if let Some(person) = self.entities[id].person() {
            for (semblance, _) in person.profile().acquaintances.iter() {
                self.knowers.remove(id, semblance);
            }
        }
        let person = self.entities.remove(id).and_then(|entity| entity.person);
        if let Some(character) = person.and_then(|person| person.character) {
            self.shelve_standing(character.account);
        }
    }

    /// Makes the room of a cell that nobody authored.
    pub(in crate::world) fn raise(&mut self, block: &Block) -> Id {
        let ids: Vec<Id> = block
            .entries
            .iter()
            .map(|entry| {
                self.insert(
                    entry.key.clone(),
                    entry.def.clone(),
                    self.ledger.saved(&entry.key),
                )
            })
            .collect();
        for (entry, &id) in block.entries.iter().zip(&ids) {
            if let Some((prep, _)) = entry.place {
                self.attach(id, Prox::new(prep, ids[0]));
            }
        }
        ids[0]
    }
}

/// One whose routine takes it elsewhere must be there on time, whoever is near where it sets out.
fn moves_something(action: &Instruction) -> bool {
    match action {
        Instruction::Move(..) | Instruction::Go(_) => true,
        Instruction::As(_, actions)
        | Instruction::Charge(_, actions)
        | Instruction::OneOf(actions) => actions.iter().any(moves_something),
        _ => false,
    }
}

fn reaches_far(action: &Instruction) -> bool {
    fn carries(event: &EventDef) -> bool {
        !matches!(event.scope, Scope::Here | Scope::Room)
            || event.notice == Notice::Overwhelming
            || event.sons.is_some_and(|sons| sons >= FAR_SOUND)
            || event
                .strength
                .is_some_and(|strength| strength >= decibels(FAR_SOUND))
            || event.parts.iter().any(carries)
    }
    match action {
        Instruction::Show(event) => carries(event),
        Instruction::As(other, _) if other == "area" || other == "world" || other.contains('/') => {
            true
        }
        Instruction::As(_, actions)
        | Instruction::Each(_, actions)
        | Instruction::Charge(_, actions)
        | Instruction::OneOf(actions) => actions.iter().any(reaches_far),
        _ => false,
    }
}
