//! What a script can ask about an entity. None of it gives a person's name, key or account.

use super::handles::Handles;
use crate::content::{RequestReader, RequestScope};
use crate::grammar::Prep;
use crate::luau::Datum;
use crate::perception::{PerceptionCache, View, band};
use crate::text::outside;
use crate::world::definition::{Band, Kind};
use crate::world::{Id, Origin, World};

/// A method that only reads.
#[derive(Clone, Copy)]
pub(super) enum Inquiry {
    Exists,
    Kind,
    Id,
    Name,
    Stat,
    Room,
    Parent,
    Prep,
    Children,
    People,
    Within,
    Sees,
}

pub(super) const INQUIRIES: [(&str, Inquiry); 12] = [
    ("exists", Inquiry::Exists),
    ("kind", Inquiry::Kind),
    ("id", Inquiry::Id),
    ("name", Inquiry::Name),
    ("stat", Inquiry::Stat),
    ("room", Inquiry::Room),
    ("parent", Inquiry::Parent),
    ("prep", Inquiry::Prep),
    ("children", Inquiry::Children),
    ("people", Inquiry::People),
    ("within", Inquiry::Within),
    ("sees", Inquiry::Sees),
];

/// What it takes to answer.
pub(super) struct Inquirer<'a> {
    /// What is true.
    pub world: &'a World,
    /// What each room is like to perceive in.
    pub cache: &'a PerceptionCache,
    /// Reads the arguments.
    pub reader: &'a RequestReader,
    /// The entities that the call knows of.
    pub handles: &'a mut Handles,
    /// How many entities have been looked at for the answer.
    pub looked_at: usize,
}

impl Inquiry {
    /// The answer for what is not in the world.
    pub fn of_nothing(self) -> Datum {
        match self {
            Self::Exists | Self::Within | Self::Sees => Datum::Flag(false),
            Self::Children | Self::People => Datum::List(Vec::new()),
            _ => Datum::Nil,
        }
    }
}

impl Inquirer<'_> {
    pub fn answer(
        &mut self,
        inquiry: Inquiry,
        id: Id,
        arguments: &[Datum],
    ) -> Result<Datum, String> {
        let world = self.world;
        let entity = &world[id];
        let first = arguments.first().unwrap_or(&Datum::Nil);
        let scope = RequestScope::default();
        Ok(match inquiry {
            Inquiry::Exists => Datum::Flag(true),
            Inquiry::Kind => Datum::Text(format!("{:?}", entity.kind())),
            Inquiry::Id => builders_id(world, id).map_or(Datum::Nil, text),
            Inquiry::Name if entity.is_alive() => Datum::Nil,
            Inquiry::Name => text(entity.def.name.text()),
            Inquiry::Stat => {
                let name: String = self.reader.read(first, scope)?;
                let name = name.to_lowercase();
                if world.library().stat(&name).is_none() {
                    return Err(format!("unknown stat `{name}`"));
                }
                let stat = world.stat_named(id, &name);
                stat.map_or(Datum::Nil, |stat| Datum::Number(stat.into()))
            }
            Inquiry::Room => self.handles.of(world, room_of(world, id)),
            Inquiry::Parent => self.handles.of(world, entity.parent()),
            Inquiry::Prep => match entity.prox() {
                Some(prox) => Datum::Text(format!("{:?}", prox.prep.family())),
                None => Datum::Nil,
            },
            Inquiry::Children => {
                let prep: Option<Prep> = self.reader.read(first, scope)?;
                self.list(entity.children(), |child| {
                    let own = world[child].prox().map(|prox| prox.prep.family());
                    prep.is_none_or(|prep| own == Some(prep.family()))
                })
            }
            Inquiry::People => {
                let farthest: Option<Band> = self.reader.read(first, scope)?;
                let people = room_of(world, id).map_or(&[][..], |room| &world.room(room).people);
                self.list(people, |person| {
                    person != id && farthest.is_none_or(|band| is_within(world, id, band, person))
                })
            }
            Inquiry::Within => {
                let farthest = self.reader.read(first, scope)?;
                let other = self
                    .handles
                    .id(world, arguments.get(1).unwrap_or(&Datum::Nil))?;
                Datum::Flag(other.is_some_and(|other| is_within(world, id, farthest, other)))
            }
            Inquiry::Sees => {
                let other = self.handles.id(world, first)?;
                Datum::Flag(other.is_some_and(|other| {
                    entity.is_alive()
                        && world[other].node() == entity.node()
                        && View::of(world, self.cache, id).sees(other)
                }))
            }
        })
    }

    fn list(&mut self, ids: &[Id], is_wanted: impl Fn(Id) -> bool) -> Datum {
        self.looked_at += ids.len();
        let mut handles = Vec::new();
        for &id in ids {
            if self.world.is_in_play(id) && is_wanted(id) {
                handles.push(self.handles.of(self.world, id));
            }
        }
        Datum::List(handles)
    }
}

fn text(text: &str) -> Datum {
    Datum::Text(outside::for_script(text))
}

fn room_of(world: &World, id: Id) -> Option<Id> {
    let node = world[id].node();
    (world[node].kind() == Kind::Room).then_some(node)
}

/// All that is in a room is as near to the room itself as can be.
fn is_within(world: &World, id: Id, farthest: Band, other: Id) -> bool {
    let Some(room) = room_of(world, id) else {
        return false;
    };
    world[other].node() == room
        && (id == room || other == room || band(world, id, other) <= farthest)
}

/// The id that it was written with, or that of its prototype.
fn builders_id(world: &World, id: Id) -> Option<&str> {
    let key = match &world[id].state().origin {
        Origin::Authored => &world[id].key,
        Origin::CopyOf(key) => key,
        Origin::Prototype(prototype) => return Some(prototype),
        _ => return None,
    };
    key.rsplit('/').next()
}
