//! The noise at a listener: the room's own, that of noisy things, and the din of the crowd.

use super::passage::{FALLOFF, lid_gain, passes};
use super::spot::{Spot, absorbed, band_between};
use crate::world::definition::{Band, Sense};
use crate::world::event::{VOICE, decibels, gain};
use crate::world::{Id, Millis, Talker, World};

/// The quietest that any place is, in decibels.
pub const QUIET: i32 = 40;

/// How long a speaker goes on adding to the din.
const DIN_FADES_MS: Millis = 30_000;

/// So many people talking make 40 dB, where the din begins to count. Six who shout by turns stay below it.
const TALKERS_AT_QUIET: f32 = 10.0;

/// So many people or beasts make 50 dB just by being there, which garbles the vicinity. Their noise goes as the
/// cube of their number, since it comes of being packed together: it counts from two dozen.
const THRONG: f32 = 50.0;

/// However large a crowd is, its talk leaves a table able to talk, unless the room's `din` raises it.
const LOUDEST_DIN: i32 = 58;

pub fn power(level: i32) -> f64 {
    10_f64.powf(f64::from(level) / 10.0)
}

fn level(power: f64) -> i32 {
    (10.0 * power.log10()).round() as i32
}

/// A thing next door that is quieter than this, in sons, adds less than a decibel to the quietest room.
const HEARD_NEXT_DOOR: f32 = 128.0;

/// The noise that fills a room and changes from moment to moment: its crowd, and anything very loud next door.
pub fn din(world: &World, room: Id, far_ends: &[Id]) -> Option<i32> {
    let is_loud = |id: &&Id| {
        world[**id].def.ambient
            + world[**id]
                .running()
                .map(|timed| timed.ambient)
                .sum::<f32>()
            >= HEARD_NEXT_DOOR
    };
    let beyond = far_ends.iter().filter(|&&end| world[end].node() != room);
    let loud = beyond.flat_map(|&end| {
        world
            .room(world[end].node())
            .notable
            .iter()
            .filter(is_loud)
            .map(move |&id| (end, id))
    });
    let next_door = loud.filter_map(|(end, id)| {
        let leaving: i32 = Spot::of(world, id)
            .shelters
            .iter()
            .map(|shelter| shelter.outward.sound)
            .sum();
        Some(
            level_of(world, id)? - FALLOFF * Band::Bordering as i32
                + leaving
                + gain(world[room].def.sound_in)
                + passes(world, end, &Sense::Sound)?,
        )
    });
    next_door
        .chain(din_of_crowd(world, room))
        .reduce(|a, b| level(power(a) + power(b)))
}

/// The din of a crowd in decibels, if it is enough to count.
pub fn din_of_crowd(world: &World, room: Id) -> Option<i32> {
    let factor = world.node_def(room).din;
    if factor <= 0.0 {
        return None;
    }
    let room = world.room(room);
    let fading = |talker: &Talker| {
        1.0 - (world.now.saturating_sub(talker.at) as f32 / DIN_FADES_MS as f32).min(1.0)
    };
    let talk: f32 = room
        .talkers
        .iter()
        .map(|talker| talker.weight * fading(talker))
        .sum();
    let jostling = 10.0 * (room.people.len() as f32 / THRONG).powi(3);
    let crowd = talk / TALKERS_AT_QUIET + jostling;
    let din = (QUIET as f32 + 10.0 * crowd.log10()).min(LOUDEST_DIN as f32) + gain(factor) as f32;
    (din >= QUIET as f32).then_some(din.round() as i32)
}

/// Whether someone's last words have yet to fade from the din.
pub(super) fn is_still_heard(world: &World, talker: &Talker) -> bool {
    world.now < talker.at + DIN_FADES_MS
}

/// Called once an utterance has been heard, so that it never masks itself. Only a speaker's latest counts.
pub fn record_speech(world: &mut World, speaker: Id, loudness: i32) {
    let room = world[speaker].node();
    let now = world.now;
    if world.node_def(room).din <= 0.0 {
        return;
    }
    let weight = match loudness {
        ..=40 => 0.1,
        41..=50 => 0.5,
        51..=60 => 1.0,
        _ => 1.5,
    };
    let talkers = world.talkers_mut(room);
    talkers.retain(|talker| talker.id != speaker && now.saturating_sub(talker.at) < DIN_FADES_MS);
    talkers.push(Talker {
        id: speaker,
        at: now,
        weight,
    });
}

/// A detail or thing that makes noise.
pub struct Noisy {
    /// The detail or thing.
    pub id: Id,
    /// Where it is.
    pub spot: Spot,
    level: i32,
}

impl Noisy {
    pub fn of(world: &World, id: Id) -> Option<Self> {
        let level = level_of(world, id)?;
        Some(Self {
            id,
            spot: Spot::of(world, id),
            level,
        })
    }
}

/// How loud something is in itself, with its timed events.
pub(super) fn level_of(world: &World, id: Id) -> Option<i32> {
    let sons = world[id]
        .running()
        .map(|timed| timed.ambient)
        .chain([world[id].def.ambient]);
    let total: f64 = sons
        .filter(|sons| *sons > 0.0)
        .map(|sons| power(decibels(sons)))
        .sum();
    (total > 0.0).then(|| level(total))
}

/// The noise at one spot.
#[derive(Debug, Clone, Copy)]
pub struct Noise {
    steady_power: f64,
    steady_level: i32,
    /// What the listener's shelters do to the room's noise.
    sheltered_by: i32,
    /// What they absorb of the crowd's voices besides.
    hushed_by: i32,
}

impl Noise {
    /// `room` is the level of the room's own noise.
    pub fn at(
        world: &World,
        listener: Id,
        spot: &Spot,
        sources: &[Noisy],
        room: Option<i32>,
    ) -> Self {
        let sheltered_by = spot
            .shelters
            .iter()
            .filter(|shelter| shelter.id != spot.node)
            .map(|shelter| shelter.inward.sound)
            .sum();
        let hushed_by = spot
            .shelters
            .iter()
            .filter(|shelter| world[shelter.id].def.exit.is_none())
            .map(|shelter| absorbed(world, shelter.id, Some(VOICE)))
            .sum();
        let farthest = world.node_def(spot.node).farthest;
        let from_things = sources.iter().map(|source| {
            if world.is_under(listener, source.id) {
                return source.level;
            }
            let band = band_between((source.id, &source.spot), (listener, spot)).min(farthest);
            let lids = lid_gain(world, &source.spot, spot, &Sense::Sound).unwrap_or(-1000);
            let timbre = world[source.id].def.extra.timbre.as_deref();
            let shelters = source.spot.gain_to(spot, &Sense::Sound)
                + source.spot.absorbed_to(world, spot, timbre);
            source.level - FALLOFF * band as i32 + shelters + lids
        });
        let from_room = room.map(|level| level + sheltered_by);
        let steady_power = from_things.chain(from_room).map(power).sum();
        Self {
            steady_power,
            steady_level: level(steady_power),
            sheltered_by,
            hushed_by,
        }
    }

    pub fn level(&self, din: Option<i32>) -> i32 {
        din.map_or(self.steady_level, |din| {
            level(self.steady_power + power(din + self.sheltered_by + self.hushed_by))
        })
        .max(QUIET)
    }
}
