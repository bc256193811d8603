//! Contexts: the state of light, air and every declared effect at a place.

use smallvec::SmallVec;

use super::passage::lid_passes;
use crate::world::definition::{Band, Def, EffectDef, EffectState, Kind, LIGHT, Sense};
use crate::world::{Id, World};

/// Under the sky, a light or a fire fills the cubic metres around it and not the whole of a moor.
const OUTDOOR_VOLUME: f32 = 150.0;

/// The state of each of the world's effects, by its place among them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Climate {
    states: SmallVec<[usize; 4]>,
    /// Nothing that is here is seen, though one may see out.
    pub dark: bool,
    /// The farthest that one sees here, or is seen. `None` is not at all.
    pub range: Option<Band>,
    sight: i32,
    sound: i32,
}

impl Climate {
    fn new(world: &World, states: SmallVec<[usize; 4]>) -> Self {
        let mut climate = Self {
            states,
            ..Self::default()
        };
        let mut dark = false;
        let mut range = Some(Band::Bordering);
        for (effect, state) in climate.states(world) {
            if state.blinds && effect.id != LIGHT {
                range = None;
            } else {
                dark |= state.blinds;
                range = range.min(Some(state.sight.unwrap_or(Band::Bordering)));
            }
        }
        climate.dark = dark;
        climate.range = range;
        climate.sight = climate.sum(world, &Sense::Sight);
        climate.sound = climate.sum(world, &Sense::Sound);
        climate
    }

    /// The climate of a room as a whole.
    pub fn of_room(world: &World, room: Id) -> Self {
        let states = world.library().effects.iter().map(|effect| {
            if !has_thresholds(effect) {
                return named_state(world, room, effect).unwrap_or(0);
            }
            let through_exits = if effect.id == LIGHT {
                light_through_exits(world, room, effect)
            } else {
                0.0
            };
            state_at(effect, own_amount(world, room, effect) + through_exits)
        });
        Self::new(world, states.collect())
    }

    /// The climate beneath `holders`, which are a place and those above it, in a room of this climate.
    pub fn beneath(&self, world: &World, holders: impl Iterator<Item = Id>) -> Self {
        let holders: SmallVec<[Id; 2]> = holders
            .filter(|&id| world[id].sets_context() && !world[id].kind().is_node())
            .collect();
        if holders.is_empty() {
            return self.clone();
        }
        let states = world
            .library()
            .effects
            .iter()
            .zip(&self.states)
            .map(|(effect, &in_room)| {
                let Some((holder, named)) = holders
                    .iter()
                    .find_map(|&id| Some((id, state_named(world, id, effect)?)))
                else {
                    return in_room;
                };
                if !has_thresholds(effect) {
                    return named;
                }
                // A lamp that is carried into a dark alcove lights it.
                let brought = emitted(world, world[holder].node(), effect, |id| {
                    world.is_under(id, holder)
                });
                state_at(effect, effect.states[named].from.unwrap_or(0.0) + brought)
            });
        Self::new(world, states.collect())
    }

    pub fn states<'w>(
        &self,
        world: &'w World,
    ) -> impl Iterator<Item = (&'w EffectDef, &'w EffectState)> {
        world
            .library()
            .effects
            .iter()
            .zip(&self.states)
            .filter_map(|(effect, &state)| Some((effect, effect.states.get(state)?)))
    }

    /// Whether it hides nothing.
    pub fn is_clear(&self) -> bool {
        !self.dark && self.range == Some(Band::Bordering)
    }

    /// The decibels that it adds to a sense.
    pub fn gain(&self, world: &World, sense: &Sense) -> i32 {
        match sense {
            Sense::Sight => self.sight,
            Sense::Sound => self.sound,
            _ => self.sum(world, sense),
        }
    }

    /// No sense gains more than this from it.
    pub fn most_gain(&self, world: &World) -> i32 {
        self.states(world)
            .filter_map(|(_, state)| state.senses.values().max())
            .map(|&gain| gain.max(0))
            .sum()
    }

    fn sum(&self, world: &World, sense: &Sense) -> i32 {
        self.states(world)
            .filter_map(|(_, state)| state.senses.get(sense))
            .sum()
    }

    /// Why a verb cannot be used here.
    pub fn prevents<'w>(&self, world: &'w World, verb: &str) -> Option<&'w str> {
        self.states(world)
            .find_map(|(_, state)| state.prevents.get(verb))
            .map(String::as_str)
    }
}

fn has_thresholds(effect: &EffectDef) -> bool {
    effect.states.iter().any(|state| state.from.is_some())
}

fn state_at(effect: &EffectDef, amount: f32) -> usize {
    // Thresholds are met exactly in decimals, which binary fractions can miss by a hair.
    effect
        .states
        .iter()
        .rposition(|state| state.from.is_some_and(|from| amount * 1.000_01 >= from))
        .unwrap_or(0)
}

fn state_named(world: &World, holder: Id, effect: &EffectDef) -> Option<usize> {
    let name = world[holder].context(&effect.id)?;
    effect
        .states
        .iter()
        .position(|state| state.id.eq_ignore_ascii_case(name))
}

/// The state that a room names, or that reaches it from the nodes around it.
fn named_state(world: &World, room: Id, effect: &EffectDef) -> Option<usize> {
    let reaches_in = effect.indoors || world.node_def(room).outdoors;
    let mut nodes = world
        .nodes_around(room)
        .take(if reaches_in { usize::MAX } else { 1 });
    nodes.find_map(|node| state_named(world, node, effect))
}

/// How much of an effect there is to the cubic metre, leaving out what comes through the exits.
fn own_amount(world: &World, room: Id, effect: &EffectDef) -> f32 {
    let node = world.node_def(room);
    let named =
        named_state(world, room, effect).map(|state| effect.states[state].from.unwrap_or(0.0));
    let own = emission_of(&world[room].def, effect);
    let background = if effect.id == LIGHT {
        let lamps = world[room].def.lumens / volume(world, room);
        let daylight = || {
            world
                .enclosing(room, Kind::Area)
                .map_or(0.0, |area| world[area].def.lumens)
        };
        if node.outdoors {
            lamps + named.unwrap_or_else(daylight)
        } else {
            named.unwrap_or(lamps)
        }
    } else {
        named.unwrap_or(0.0)
    };
    background + own / volume(world, room) + emitted(world, room, effect, |_| true)
}

/// How much of an effect its builder has it give off.
fn emission_of(def: &Def, effect: &EffectDef) -> f32 {
    def.extra.emits.get(&effect.id).copied().unwrap_or(0.0)
}

fn volume(world: &World, room: Id) -> f32 {
    let node = world.node_def(room);
    if node.cell.is_some() {
        OUTDOOR_VOLUME
    } else {
        node.volume.max(f32::MIN_POSITIVE)
    }
}

/// What the things in a room add to an effect, to the cubic metre.
fn emitted(world: &World, room: Id, effect: &EffectDef, counts: impl Fn(Id) -> bool) -> f32 {
    let amount = |&id: &Id| {
        let entity = &world[id];
        let lumens = if effect.id == LIGHT {
            entity.def.lumens
        } else {
            0.0
        };
        let amount = lumens + emission_of(&entity.def, effect);
        if amount == 0.0 || (entity.can_be_lit() && !entity.is_lit()) || !counts(id) {
            return 0.0;
        }
        let mut lids = world.chain(id).filter(|(_, prox)| world.shuts_in(*prox));
        if lids.all(|(_, prox)| lid_passes(world, prox.parent, &Sense::Sight).is_some()) {
            amount
        } else {
            0.0
        }
    };
    world.room(room).notable.iter().map(amount).sum::<f32>() / volume(world, room)
}

/// The rooms whose light falls into this one, each with the share that does.
pub fn lit_from(world: &World, room: Id) -> impl Iterator<Item = (Id, f32)> {
    world.room(room).exits.iter().filter_map(move |&exit| {
        let def = world[exit].def.exit.as_ref()?;
        let share = if world[exit].is_closed() {
            def.light_when_closed
        } else {
            def.light_when_open
        };
        if share <= 0.0 {
            return None;
        }
        let far_room = world[world.far_end(exit)?].node();
        (far_room != room).then_some((far_room, share))
    })
}

fn light_through_exits(world: &World, room: Id, light: &EffectDef) -> f32 {
    let inflow = lit_from(world, room).map(|(far_room, share)| {
        // A candle that fills a wardrobe does little for the hall outside.
        let dilution = if world.host(far_room).is_some() {
            volume(world, far_room) / volume(world, room)
        } else {
            1.0
        };
        own_amount(world, far_room, light) * share * dilution.min(1.0)
    });
    inflow.sum()
}
