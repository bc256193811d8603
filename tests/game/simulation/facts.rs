//! The plain state of the world at one moment: where everything is, what is worn, and what is lit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use earshot::grammar::Prep;
use earshot::world::definition::{Key, Kind, Position, Stance, Value};
use earshot::world::{Id, Millis, Origin, World};

/// A player's name, or a creature's key.
pub type Name = Arc<str>;

/// A preposition, as its first synonym, and a parent.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    /// How.
    pub prep: Prep,
    /// Where.
    pub parent: Key,
    /// The room.
    pub room: Key,
}

/// A player or a creature.
#[derive(Debug)]
pub struct Someone {
    /// What places call them.
    pub key: Key,
    /// False for a creature.
    pub is_player: bool,
    /// They have not logged out.
    pub is_present: bool,
    /// Where they are.
    pub place: Place,
    /// What is in their purse.
    pub money: i64,
    /// How they hold themself.
    pub stance: Stance,
    /// The thing that they are inside, if their room is one.
    pub inside: Option<Key>,
    /// A garment covers their face.
    pub is_masked: bool,
    /// They wear a disguise that fools anyone who is not watching them.
    pub is_disguised: bool,
    /// Whom they are watching.
    pub watches: Option<Key>,
    /// No light falls on them.
    pub is_in_the_dark: bool,
    /// None falls in their room at large.
    pub is_room_dark: bool,
    /// They carry more than they can walk off with at once.
    pub is_burdened: bool,
    /// Their room, and those that one might see into from it.
    pub surroundings: BTreeSet<Key>,
    /// The states that their room is put in, by effect.
    pub contexts: BTreeMap<String, String>,
}

impl Someone {
    pub fn is_in(&self, effect: &str, state: &str) -> bool {
        self.contexts.get(effect).is_some_and(|own| own == state)
    }

    /// They are in the fair's mire, where going is prevented.
    pub fn is_mired(&self) -> bool {
        self.is_in("ground", "sucking")
    }
}

/// A thing.
#[derive(Debug)]
pub struct Something {
    /// Where it is.
    pub place: Place,
    /// Who has it in hand, on their back or in a pocket.
    pub carrier: Option<Name>,
    /// Who carries it, or has it close by them.
    pub keeper: Option<Name>,
    /// It is being worn.
    pub is_worn: bool,
    /// It has a lid, which is shut.
    pub is_closed: bool,
    /// It gives light.
    pub is_lit: bool,
    /// It was written in the world's files.
    pub is_authored: bool,
    /// It goes back to its place by itself.
    pub returns: bool,
    /// What its reactions have counted.
    pub values: BTreeMap<String, Value>,
}

/// One moment.
#[derive(Debug, Default)]
pub struct Facts {
    /// When.
    pub now: Millis,
    /// People are their appearance until they are introduced.
    pub has_strangers: bool,
    /// Everyone, logged out or not.
    pub people: BTreeMap<Name, Someone>,
    /// Every thing.
    pub things: BTreeMap<Key, Something>,
    /// The doors and lids that are locked.
    pub locked: BTreeSet<Key>,
}

impl Facts {
    pub fn of(world: &World, now: Millis) -> Self {
        let mut facts = Self {
            now,
            has_strangers: world.has_strangers(),
            ..Self::default()
        };
        for id in world.everything() {
            if world[id].is_locked() {
                facts.locked.insert(world[id].key.clone());
            }
            if world[id].is_alive() {
                facts.people.insert(name(world, id), someone(world, id));
            } else if world[id].kind() == Kind::Thing {
                let key = world[id].key.clone();
                facts.things.insert(key, something(world, id));
            }
        }
        facts
    }

    /// Adds those who are away and their things, from a world that they have been brought back into.
    pub fn add_absent(&mut self, with_absent: &World) -> Result<(), String> {
        for id in with_absent.everything() {
            let key = &with_absent[id].key;
            if with_absent.is_player(id) && !with_absent[id].is_present() {
                let absentee = someone(with_absent, id);
                self.people.insert(name(with_absent, id), absentee);
            } else if with_absent[id].kind() == Kind::Thing {
                let is_away = with_absent
                    .carrier(id)
                    .is_some_and(|by| !with_absent[by].is_present());
                if !self.things.contains_key(key) {
                    self.things.insert(key.clone(), something(with_absent, id));
                } else if is_away {
                    return Err(format!("{key} is in the world, and away too"));
                }
            }
        }
        Ok(())
    }

    pub fn players(&self) -> impl Iterator<Item = (&Name, &Someone)> {
        self.people.iter().filter(|(_, person)| person.is_player)
    }

    pub fn is_player(&self, name: &str) -> bool {
        self.people.get(name).is_some_and(|person| person.is_player)
    }

    /// Each pair of whom one is in a prox of the other, that one first.
    pub fn links(&self) -> Vec<(&Name, &Name, Prep)> {
        let mut links = Vec::new();
        for (child, person) in &self.people {
            for (parent, other) in &self.people {
                if person.is_present && other.key == person.place.parent {
                    links.push((child, parent, person.place.prep));
                }
            }
        }
        links
    }

    /// The preposition between two people, whichever is the parent.
    pub fn link(&self, one: &Name, other: &Name) -> Option<Prep> {
        let mut links = self.links().into_iter();
        let link = links.find(|&(a, b, _)| (a, b) == (one, other) || (b, a) == (one, other));
        link.map(|(.., prep)| prep)
    }

    /// Someone's room, or if that is the inside of a thing, the room that the thing is in.
    pub fn outermost_room<'f>(&'f self, person: &'f Someone) -> &'f Key {
        let host = person.inside.as_ref().and_then(|key| self.things.get(key));
        &host.map_or(&person.place, |host| &host.place).room
    }

    /// What has this id in the world's files.
    pub fn thing(&self, id: &str) -> Option<&Something> {
        let mut things = self.things.iter();
        let found = things.find(|(key, _)| has_id(key, id));
        found.map(|(_, thing)| thing)
    }
}

pub fn has_id(key: &str, id: &str) -> bool {
    key.rsplit('/').next() == Some(id)
}

fn name(world: &World, id: Id) -> Name {
    if world.is_player(id) {
        world.true_name(id).into()
    } else {
        world[id].key.clone()
    }
}

fn place(world: &World, id: Id) -> Place {
    let prox = world[id].prox().expect("only nodes have no prox");
    Place {
        prep: prox.prep.family(),
        parent: world[prox.parent].key.clone(),
        room: world[world[id].node()].key.clone(),
    }
}

fn something(world: &World, id: Id) -> Something {
    let entity = &world[id];
    Something {
        place: place(world, id),
        carrier: world.carrier(id).map(|carrier| name(world, carrier)),
        keeper: world.keeper(id).map(|keeper| name(world, keeper)),
        is_worn: world.placement(id).is_some(),
        is_closed: entity.is_closed(),
        is_lit: entity.is_lit(),
        is_authored: entity.state().origin == Origin::Authored,
        returns: entity.def.extra.returns.is_some(),
        values: entity.state().values.clone(),
    }
}

fn someone(world: &World, id: Id) -> Someone {
    let room = world[id].node();
    let body = world.body(id);
    let mut is_masked = false;
    let mut is_disguised = false;
    for (garment, placement) in world.outfit(id) {
        let covers = placement.on | placement.hides;
        is_masked |= covers.contains(Position::Face) && !placement.sheer;
        let disguise = &world[garment].def.extra.disguise;
        is_disguised |= disguise.as_ref().is_some_and(|worn| worn.quality >= 0);
    }
    let mut contexts = BTreeMap::new();
    for effect in &world.library().effects {
        // An open cart is in whatever it stands in.
        let reach = if world.node_def(room).outdoors {
            usize::MAX
        } else {
            1
        };
        let mut nodes = world.nodes_around(room).take(reach);
        if let Some(state) = nodes.find_map(|node| world[node].context(&effect.id)) {
            contexts.insert(effect.id.clone(), state.to_owned());
        }
    }
    Someone {
        key: world[id].key.clone(),
        is_player: world.is_player(id),
        is_present: world[id].is_present(),
        place: place(world, id),
        money: world.money(id).units() as i64,
        stance: body.stance,
        inside: world.host(room).map(|host| world[host].key.clone()),
        is_masked,
        is_disguised,
        watches: body.attention.clone(),
        is_in_the_dark: is_in_the_dark(world, id),
        is_room_dark: is_room_dark(world, room),
        is_burdened: world.encumbrance(id) > 0.0,
        surroundings: surroundings(world, room),
        contexts,
    }
}

/// One may see out of a cart and through a gate, so this goes two steps.
fn surroundings(world: &World, room: Id) -> BTreeSet<Key> {
    let mut rooms = vec![room];
    for next in world.neighbours(room) {
        rooms.push(next);
        if world.host(room).is_some() || world.host(next).is_some() {
            rooms.extend(world.neighbours(next));
        }
    }
    rooms.iter().map(|&id| world[id].key.clone()).collect()
}

fn has_flame(world: &World, place: Id) -> bool {
    let mut things = world.subtree(place).into_iter();
    things.any(|thing| world[thing].is_lit() && world.enclosure(thing).is_none())
}

/// A dark place is dark in any room, until a flame is brought into it.
fn is_in_the_dark(world: &World, id: Id) -> bool {
    let room = world[id].node();
    for place in world.ancestors(id) {
        if place != room && world[place].context("light") == Some("dark") {
            return !has_flame(world, place);
        }
    }
    is_room_dark(world, room)
}

/// It is indoors, has no light of its own and no flame, and no light falls into it.
fn is_room_dark(world: &World, room: Id) -> bool {
    let lets_light_in = |&exit: &Id| match &world[exit].def.exit {
        Some(def) if world[exit].is_closed() => def.light_when_closed > 0.0,
        Some(def) => def.light_when_open > 0.0,
        None => false,
    };
    world[room].def.lumens == 0.0
        && !world.node_def(room).outdoors
        && world[room].context("light").is_none()
        && !world.room(room).exits.iter().any(lets_light_in)
        && !has_flame(world, room)
}
