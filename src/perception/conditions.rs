//! The conditions that builders put on reactions and descriptions.

use super::cache::PerceptionCache;
use crate::world::definition::{Condition, Kind, Value};
use crate::world::{Id, World};

/// Whose conditions they are, and who has brought them up.
#[derive(Debug, Clone, Copy)]
pub struct Occasion {
    /// The one whose definition they are in. Ids are read from where it was authored.
    pub owner: Id,
    /// The one that they are asked of, or done as.
    pub this: Id,
    /// Whoever brought them up, if anyone did.
    pub actor: Option<Id>,
}

impl Occasion {
    pub fn new(this: Id, actor: Option<Id>) -> Self {
        Self {
            owner: this,
            this,
            actor,
        }
    }

    /// The same occasion, as the one that a builder's id names.
    pub fn as_other(self, world: &World, name: &str) -> Option<Self> {
        Some(Self {
            this: self.resolve(world, name)?,
            ..self
        })
    }

    pub fn resolve(self, world: &World, name: &str) -> Option<Id> {
        let name = name.to_lowercase();
        let room = world[self.owner].node();
        let found = match name.as_str() {
            "actor" => return self.actor.filter(|&actor| world.exists(actor)),
            "room" => return Some(room),
            "area" => return world.enclosing(room, Kind::Area),
            "world" => return world.enclosing(room, Kind::World),
            _ => {
                // The nearest of the places that its own key names, innermost first.
                let home = world.home_key(self.owner).unwrap_or(&world[room].key);
                let prefixes = home.rmatch_indices('/').map(|(at, _)| &home[..=at]);
                let own = format!("{home}/");
                let mut prefixes = world[self.owner]
                    .kind()
                    .is_node()
                    .then_some(own.as_str())
                    .into_iter()
                    .chain(prefixes)
                    .chain([""]);
                prefixes.find_map(|prefix| world.find(&format!("{prefix}{name}")))
            }
        };
        let room = (world[room].kind() == Kind::Room).then(|| world.room(room));
        found.or(match name.as_str() {
            "middle" => room.map(|room| room.middle),
            "edge" => room.map(|room| room.edge),
            "this" => Some(self.owner),
            _ => None,
        })
    }

    pub fn all_hold(
        self,
        world: &World,
        cache: &PerceptionCache,
        conditions: &[Condition],
    ) -> bool {
        conditions
            .iter()
            .all(|condition| self.holds(world, cache, condition))
    }

    /// Conditions nest no deeper than the brackets of a world file may.
    fn holds(self, world: &World, cache: &PerceptionCache, condition: &Condition) -> bool {
        let this = &world[self.this];
        match condition {
            Condition::Is(name, value) => match this.value(name) {
                Some(own) => own == value,
                None => [
                    Value::Flag(false),
                    Value::Number(0),
                    Value::Word(String::new()),
                ]
                .contains(value),
            },
            Condition::AtLeast(name, least) => this.number(name).unwrap_or(0) >= *least,
            Condition::Open => !this.is_closed(),
            Condition::Locked => this.is_locked(),
            Condition::Found => {
                let finder = self.actor.unwrap_or(self.this);
                world
                    .secrets_over(self.this)
                    .all(|secret| world.has_found(finder, secret))
            }
            Condition::Role(least) => {
                world.is_player(self.this) && world.person(self.this).role >= *least
            }
            Condition::Lit => this.is_lit(),
            Condition::Running(id) => this
                .running()
                .any(|timed| timed.id.eq_ignore_ascii_case(id)),
            Condition::Has(words) => world
                .load(self.this)
                .into_iter()
                .skip(1)
                .any(|id| has_words(world, id, words)),
            Condition::Trait(name) => world.has_trait(self.this, name),
            Condition::Marked(id) => world
                .marks(self.this)
                .any(|mark| mark.id.eq_ignore_ascii_case(id)),
            Condition::Knows(id, least) => {
                let language = world.library().languages.get(id);
                language.is_some_and(|language| world.fluency(self.this, language) >= *least)
            }
            Condition::Stance(stance) => this.is_alive() && world.body(self.this).stance == *stance,
            Condition::Context(effect, state) if world[this.node()].kind() == Kind::Room => {
                let climate = cache.climate_at(world, self.this);
                climate.states(world).any(|(own, now)| {
                    own.id.eq_ignore_ascii_case(effect) && now.id.eq_ignore_ascii_case(state)
                })
            }
            Condition::Context(effect, state) => {
                let effect = effect.to_lowercase();
                let first = world
                    .library()
                    .effects
                    .iter()
                    .find(|own| own.id == effect)
                    .and_then(|own| own.states.first());
                let named = world
                    .nodes_around(self.this)
                    .find_map(|node| world[node].context(&effect));
                named
                    .or(first.map(|first| first.id.as_str()))
                    .is_some_and(|now| now.eq_ignore_ascii_case(state))
            }
            Condition::Chance(share) => world.chance(*share),
            Condition::Stat(name, least) => world.stat_named(self.this, name) >= Some(*least),
            Condition::Roll(dice, least) => {
                world.throw_dice(self.this, dice).total() >= (*least).into()
            }
            Condition::Not(condition) => !self.holds(world, cache, condition),
            Condition::Of(name, condition) => self
                .as_other(world, name)
                .is_some_and(|other| other.holds(world, cache, condition)),
        }
    }
}

/// Whether a thing has all of a builder's words in its name.
pub fn has_words(world: &World, id: Id, words: &str) -> bool {
    words
        .to_lowercase()
        .split_whitespace()
        .all(|word| world[id].def.name.has_word(word))
}
