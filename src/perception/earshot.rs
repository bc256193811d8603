//! Who would hear someone, were they to speak.

use rustc_hash::FxHashMap;

use super::eavesdropping::way_to_ear;
use super::passage::{Passage, passes};
use super::reckoning::{ATTENDING, Arrival, Reckoning};
use super::sight::Eye;
use super::spot::Spot;
use super::view::View;
use crate::world::Id;
use crate::world::definition::{Band, Sense};
use crate::world::event::{Event, ORDINARY_SPEECH, Part};

/// How far speech is meant to carry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Carry {
    Whisper,
    Say,
    Shout,
}

impl Carry {
    pub const ALL: [Self; 3] = [Self::Whisper, Self::Say, Self::Shout];

    pub fn verb(self) -> &'static str {
        ["whisper", "say", "shout"][self as usize]
    }

    pub fn sons(self) -> f32 {
        [0.5, 4.0, 32.0][self as usize]
    }
}

/// How much one listener gets of a speaker.
#[derive(Debug, Clone, Copy, Default)]
pub struct Grasp {
    /// The quietest speech that they make out whole.
    pub makes_out: Option<Carry>,
    /// The quietest speech that they catch any words of.
    pub catches: Option<Carry>,
}

impl Grasp {
    /// Called for each kind of speech in turn, from the quietest.
    fn note(&mut self, carry: Carry, sum: Reckoning) {
        if sum.is_clear() {
            self.makes_out.get_or_insert(carry);
        }
        if sum.margin() > 0 {
            self.catches.get_or_insert(carry);
        }
    }
}

/// Someone who is known to be there, and what they would hear. Nothing in it tells what they are in fact attending to.
#[derive(Debug, Clone, Copy)]
pub struct Hearer {
    /// Who it is.
    pub id: Id,
    /// What they get if they attend to nothing.
    pub idly: Grasp,
    /// What they get if they listen to the speaker.
    pub closely: Grasp,
}

impl View<'_> {
    /// For each of the others who are seen or felt, in order of arrival, what they would get of this person's speech.
    pub fn earshot(&self) -> Vec<Hearer> {
        let din = self.scene.din(self.world());
        let events = Carry::ALL.map(|carry| self.speech(carry));
        let arrivals = events.each_ref().map(|event| Arrival {
            event,
            source: &self.vantage.spot,
            passage: &Passage::SameRoom,
            trails: &[],
            din,
        });
        let mut hearers = Vec::new();
        for eye in self.eyes_of_company() {
            let id = eye.me;
            let mut hearer = Hearer {
                id,
                idly: Grasp::default(),
                closely: Grasp::default(),
            };
            for (carry, arrival) in Carry::ALL.into_iter().zip(&arrivals) {
                if let Some(sum) = arrival.reckon(eye, &arrival.event.part, &Sense::Sound) {
                    hearer.idly.note(
                        carry,
                        Reckoning {
                            attention: 0,
                            ..sum
                        },
                    );
                    hearer.closely.note(
                        carry,
                        Reckoning {
                            attention: ATTENDING,
                            ..sum
                        },
                    );
                }
            }
            hearers.push(hearer);
        }
        hearers
    }

    /// The others who are seen or felt, in order of arrival, each with where they perceive from.
    pub(super) fn eyes_of_company(&self) -> impl Iterator<Item = Eye<'_>> {
        let mut vantages = FxHashMap::default();
        for group in self.groups() {
            for &id in group.plain.iter().chain(&group.particular) {
                vantages.insert(id, &group.vantage);
            }
        }
        // A group lists those who attend to anything last, so its order would give them away.
        let people = self.world().room(self.room).people.iter();
        people
            .filter(|&&id| id != self.me && self.can_name(id))
            .map(move |id| Eye {
                me: *id,
                vantage: vantages[id],
                ..self.eye()
            })
    }

    /// Whether the dark, the air or their own eyes may be hiding people in the room from them.
    pub fn is_obscured(&self) -> bool {
        !self.sees(self.room) || !self.vantage.climate.is_clear() || !self.scene.climate.is_clear()
    }

    /// The closed doors at which an ear would catch some of this person's ordinary speech, whether or not one is there.
    pub fn doors_in_earshot(&self) -> Vec<Id> {
        let world = self.world();
        let mut doors = Vec::new();
        for &door in &world.room(self.room).exits {
            if world.is_closed_between_rooms(door)
                && self.can_name(door)
                && let Some(far_end) = world.far_end(door)
                && let Some(through) = passes(world, door, &Sense::Sound)
            {
                let sheltered = self
                    .vantage
                    .spot
                    .gain_to(&Spot::of(world, far_end), &Sense::Sound);
                if ORDINARY_SPEECH + way_to_ear(through + sheltered) > 0 {
                    doors.push(door);
                }
            }
        }
        doors
    }

    fn speech(&self, carry: Carry) -> Event<'static> {
        let mut event = Event::new(self.me, Part::heard(carry.sons(), ""));
        if self.world().scene_of(self.me).is_some() && carry != Carry::Whisper {
            event.farthest = Band::Nearby;
        }
        event
    }
}
