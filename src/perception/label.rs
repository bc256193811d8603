//! What an observer may call someone or something. This is the only way from an entity to a player's name.

use slotmap::Key as _;

use super::cache::PerceptionCache;
use super::naming::Naming;
use super::sight::Recognition;
use crate::english::{Noun, Pronouns};
use crate::world::definition::Kind;
use crate::world::{Acquaintance, Id, World};

/// All that an observer knows to call an entity by.
#[derive(Debug, Clone, Copy)]
pub enum Label<'w> {
    /// It is the observer.
    You,
    /// It is the observer, in prose that someone else has written around their name.
    OwnName(&'w str),
    /// A person who is not seen.
    Someone,
    /// A thing that is not seen.
    Something,
    /// A person who is known only by their appearance, with their rank if several look alike.
    Figure(&'w Noun, Option<usize>),
    /// A player whose face is seen, but who is known by their appearance or by a nickname. Like ones have a rank.
    Stranger(&'w Noun, Option<usize>),
    /// A player who is recognised.
    Player(&'w str),
    /// A room, which in the dark has no name.
    Room(Option<&'w Noun>),
    /// The middle or the edge, and the room that it is of.
    PartOfRoom(&'w Noun, Option<&'w Noun>),
    /// A thing, a detail or a creature.
    Named(&'w Noun),
}

/// Someone or something as one observer has them. It does not lead back to the entity.
#[derive(Debug, Clone, Copy)]
pub struct Identity<'w> {
    /// Equal for the same one in two roles.
    pub token: u64,
    /// What they are called.
    pub label: Label<'w>,
    /// The pronouns that the observer has for them.
    pub pronouns: &'w Pronouns,
}

/// What one observer makes of one entity. Only perception can make one, so nothing later can claim to know a face.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Sighting {
    /// Who or what it is.
    pub id: Id,
    /// How well it is known.
    pub recognition: Recognition,
    /// Where the observer's words for it come from.
    pub naming: Naming,
    /// They wrote their own pronouns, and a block keeps those from the observer.
    hides_pronouns: bool,
    /// It is the observer, who is to read their name and not "you".
    is_own_name: bool,
    /// It is a thing that the observer knows by the name that a player gave it.
    is_renamed: bool,
}

impl Sighting {
    pub fn new(
        world: &World,
        cache: &PerceptionCache,
        observer: Id,
        id: Id,
        recognition: Recognition,
    ) -> Self {
        let hides_pronouns = recognition == Recognition::Named
            && world.is_player(id)
            && world.blocked(observer, id)
            && world.pronouns(id).is_custom();
        Self {
            id,
            recognition,
            naming: Naming::of(world, cache, observer, id, recognition),
            hides_pronouns,
            is_own_name: false,
            is_renamed: !world.is_player(id) && world.players_name_for(observer, id).is_some(),
        }
    }

    pub fn by_own_name(observer: Id) -> Self {
        Self {
            id: observer,
            recognition: Recognition::Named,
            naming: Naming::Usual,
            hides_pronouns: false,
            is_own_name: true,
            is_renamed: false,
        }
    }

    pub fn identity<'w>(&'w self, world: &'w World, cache: &PerceptionCache) -> Identity<'w> {
        let nickname = match &self.naming {
            Naming::Nickname(noun) => Some(&**noun),
            _ => None,
        };
        self.identity_as(nickname, world, cache)
    }

    /// As [`Self::identity`], with any nickname borrowed from its observer, so that it outlasts the sighting.
    pub fn identity_to<'w>(
        &self,
        observer: Id,
        world: &'w World,
        cache: &PerceptionCache,
    ) -> Identity<'w> {
        let nickname = match self.naming {
            Naming::Nickname(_) => self.recognition.acquaintance(world, observer, self.id),
            _ => None,
        };
        let nickname = nickname.and_then(Acquaintance::nickname);
        self.identity_as(nickname.map(|nickname| &**nickname.noun()), world, cache)
    }

    fn identity_as<'w>(
        &self,
        nickname: Option<&'w Noun>,
        world: &'w World,
        cache: &PerceptionCache,
    ) -> Identity<'w> {
        let label = match (nickname, &self.naming) {
            (Some(name), _) if self.recognition == Recognition::Named => {
                Label::Stranger(name, None)
            }
            (Some(name), _) if self.recognition == Recognition::Disguised => {
                Label::Figure(name, None)
            }
            (Some(name), _) => Label::Figure(
                name,
                cache.rank_among_like(world, self.id, self.recognition),
            ),
            (None, Naming::Usual) => self.usual_label(world, cache),
            (None, Naming::Stranger(rank)) => Label::Stranger(world.appearance(self.id), *rank),
            (None, Naming::BlockedStranger | Naming::Nickname(_)) => {
                Label::Stranger(world.bare_appearance(self.id), None)
            }
        };
        let pronouns = match label {
            Label::You => Pronouns::YOU,
            Label::Something => Pronouns::IT,
            Label::Someone | Label::Figure(..) => Pronouns::THEY,
            _ if self.hides_pronouns => Pronouns::THEY,
            _ => world.pronouns(self.id),
        };
        Identity {
            token: self.id.data().as_ffi(),
            label,
            pronouns,
        }
    }

    fn usual_label<'w>(&self, world: &'w World, cache: &PerceptionCache) -> Label<'w> {
        let Self {
            id, recognition, ..
        } = *self;
        let entity = &world[id];
        match recognition {
            Recognition::Me => Label::You,
            Recognition::Unseen if entity.is_alive() => Label::Someone,
            Recognition::Unseen => Label::Something,
            Recognition::Figure | Recognition::Disguised => match recognition.appearance(world, id)
            {
                Some(look) => Label::Figure(look, cache.rank_among_like(world, id, recognition)),
                None => Label::Someone,
            },
            Recognition::Named => match entity.kind() {
                Kind::Player => {
                    let name = world.true_name(id);
                    if self.is_own_name {
                        Label::OwnName(name)
                    } else {
                        Label::Player(name)
                    }
                }
                Kind::Room => Label::Room(room_name(world, cache, id)),
                Kind::Middle | Kind::Edge => {
                    Label::PartOfRoom(&entity.def.name, room_name(world, cache, entity.node()))
                }
                _ => match &world.handiwork(id).name {
                    Some((name, _)) if self.is_renamed => Label::Named(name),
                    _ => Label::Named(&entity.def.name),
                },
            },
        }
    }
}

fn room_name<'w>(world: &'w World, cache: &PerceptionCache, room: Id) -> Option<&'w Noun> {
    if cache.of(world, room).climate.dark {
        return None;
    }
    Some(&world[room].def.name)
}

impl PerceptionCache {
    /// Which of several like figures in its room this is, counting from one, if there are several.
    pub fn rank_among_like(&self, world: &World, id: Id, known: Recognition) -> Option<usize> {
        let look = known.appearance(world, id)?;
        let scene = self.of(world, world[id].node());
        // One who stands in a dark corner must not be given away by the numbering of those in the light.
        let climate = scene.climate_at(world, id);
        let is_alike = |other: &Id| {
            known.appearance(world, *other) == Some(look)
                && scene.climate_at(world, *other) == climate
        };
        let company = scene.company(world);
        let alike: Vec<Id> = company.figures.iter().copied().filter(is_alike).collect();
        if alike.len() < 2 {
            return None;
        }
        Some(alike.iter().position(|&other| other == id)? + 1)
    }
}
