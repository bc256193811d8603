//! The conditions that builders put on reactions and descriptions.

use super::cache::PerceptionCache;
use super::occasion::{DeedParties, Occasion};
use crate::english::contains_phrase;
use crate::world::definition::{Condition, Kind, WorldDate};
use crate::world::{Id, Origin, TypedWords, World};

impl Occasion {
    pub fn new(this: Id, actor: Option<Id>) -> Self {
        Self {
            owner: this,
            this,
            actor,
            deed: None,
            due: None,
        }
    }

    pub fn of_deed(this: Id, actor: Id, parties: DeedParties) -> Self {
        Self {
            deed: Some(parties),
            ..Self::new(this, Some(actor))
        }
    }

    /// The object and the target of its deed, each with its role in templates.
    pub fn parties(self, world: &World) -> impl Iterator<Item = (&'static str, Id)> {
        let DeedParties { object, target } = self.deed.unwrap_or_default();
        let roles = [("object", object), ("target", target)].into_iter();
        roles.filter_map(|(role, id)| Some((role, id.filter(|&id| world.exists(id))?)))
    }

    /// What its actor has just typed after a builder's verb.
    pub fn typed(self, world: &World) -> Option<&TypedWords> {
        world
            .typed
            .as_ref()
            .filter(|typed| Some(typed.typist) == self.actor)
    }

    pub fn date(self, world: &World) -> WorldDate<'_> {
        world
            .library()
            .calendar
            .date_at(self.due.unwrap_or_else(|| world.minute()))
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
            "here" => self
                .resolve(world, "actor")
                .map(|actor| world[actor].node()),
            _ => self
                .parties(world)
                .find(|(role, _)| *role == name)
                .map(|(_, id)| id),
        })
    }

    /// The player whose purse is meant: the one that it is asked of or done as, or else the actor.
    pub fn customer(self, world: &World) -> Option<Id> {
        let mut candidates = [self.this].into_iter().chain(self.actor);
        candidates.find(|&id| world.is_player(id))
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
                None => value.is_blank(),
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
            Condition::Written => world.is_written_on(self.this),
            Condition::Sealed => world.is_sealed(self.this),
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
            Condition::Id(name) => {
                self.resolve(world, name) == Some(self.this)
                    || this.def.like.as_deref() == Some(name)
                    || matches!(&this.state().origin, Origin::Prototype(own) if own == name)
            }
            Condition::Within(name) => self.resolve(world, name).is_some_and(|place| {
                let mut around = world
                    .nodes_around(self.this)
                    .chain(world.ancestors(self.this));
                around.any(|id| id == place)
            }),
            Condition::Hours(from, until) => self.date(world).time.is_between(*from, *until),
            Condition::During(name) => self.date(world).is_during(name),
            Condition::Date(day) => self.date(world).day == i64::from(*day),
            Condition::Typed(phrase) => self.typed(world).is_some_and(|typed| {
                !typed.text.is_empty() && contains_phrase(&typed.text, phrase)
            }),
            Condition::Run(name) => cache
                .scripts()
                .is_some_and(|scripts| scripts.holds(world, cache, name, self)),
            Condition::Affords(sum) => self
                .customer(world)
                .is_some_and(|payer| world.money(payer) >= *sum),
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
