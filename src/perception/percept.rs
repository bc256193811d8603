//! One event and one observer. Every sense is reckoned in decibels, by the same sum.

use smallvec::SmallVec;

use super::noise::{FALLOFF, QUIET};
use super::passage::{
    Bearing, Passage, declared, falloff, host_of, hulls_pass, lid_gain, loss_over_ground, passes,
};
use super::sight::{Eye, Recognition};
use super::spot::{Spot, band_between};
use crate::world::definition::{Band, EventDef, Sense};
use crate::world::event::{Event, Part, When};
use crate::world::{Id, World};

/// The margin from which speech is whole, and anything else is more than faint.
const CLEAR: i32 = 20;

const ATTENDING: i32 = 20;
const DISTRACTED: i32 = -10;

/// What one observer gets of an event. Those with equal percepts read the same text.
#[derive(Debug, Clone, Default)]
pub struct Percept<'e> {
    pub templates: SmallVec<[&'e str; 2]>,
    /// How many of the words are made out.
    pub words: usize,
    /// Whether any sound of it is heard.
    pub heard: bool,
    /// One for each of the event's cast.
    pub cast: SmallVec<[Recognition; 4]>,
    pub bearing: Bearing,
}

impl PartialEq for Percept<'_> {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: &&str, b: &&str| std::ptr::eq(*a, *b);
        (self.words, self.heard, self.bearing) == (other.words, other.heard, other.bearing)
            && self.cast == other.cast
            && self.templates.len() == other.templates.len()
            && self
                .templates
                .iter()
                .zip(&other.templates)
                .all(|(a, b)| same(a, b))
    }
}

/// The sum that decides whether one part of an event is perceived, in decibels.
#[derive(Debug, Clone, Copy)]
pub struct Reckoning {
    pub band: Band,
    pub bearing: Bearing,
    pub strength: i32,
    pub distance: i32,
    /// Exits, lids and shelters.
    pub boundaries: i32,
    pub attention: i32,
    pub acuity: i32,
    pub context: i32,
    /// Noise or stench, above the quiet.
    pub masking: i32,
}

impl Reckoning {
    /// Perceived from zero, and clearly from twenty.
    pub fn margin(&self) -> i32 {
        self.strength
            + self.distance
            + self.boundaries
            + self.attention
            + self.acuity
            + self.context
            - self.masking
    }

    /// How many of so many words are made out.
    pub fn share_of(&self, words: usize) -> usize {
        words * self.margin().clamp(0, CLEAR) as usize / CLEAR as usize
    }

    pub fn is_clear(&self) -> bool {
        self.margin() >= CLEAR
    }
}

/// An event as it arrives in one room.
pub struct Arrival<'a, 'e> {
    pub event: &'e Event<'e>,
    pub source: &'a Spot,
    pub passage: &'a Passage,
    pub din: Option<i32>,
    pub word_count: usize,
}

impl<'e> Arrival<'_, 'e> {
    pub fn percept(&self, eye: Eye) -> Option<Percept<'e>> {
        let event = self.event;
        let mut percept = Percept::default();
        let mut shown = SmallVec::new();
        self.gather(eye, &event.part, &mut percept, &mut shown);
        if shown.is_empty() {
            return None;
        }
        let world = eye.world;
        let knowing = event.knowing.contains(&eye.me);
        let glimpsed = shown
            .iter()
            .any(|(part, _)| part.glows && part.sense == Some(Sense::Sight));
        let sees_source =
            eye.sees(event.source) || (glimpsed && eye.has_line_to(event.source, true));
        percept
            .cast
            .extend(event.cast.iter().map(|(role, id)| match &world[*id] {
                // The author of an emote reads their own name, since the verbs around it cannot be changed.
                _ if *id == eye.me && role == "name" => eye.seems(*id),
                _ if *id == eye.me => Recognition::Me,
                _ if *id == event.source && sees_source => eye.recognises(*id),
                // A thing is known by its sound or its feel, and what someone handles is seen with them.
                thing
                    if !thing.is_alive()
                        && (knowing || *id == event.source || (sees_source && role == "thing")) =>
                {
                    Recognition::Named
                }
                // The ways out of one's room are known even in the dark.
                exit if exit.def.exit.is_some()
                    && exit.kind().is_detail()
                    && exit.node() == eye.vantage.spot.node =>
                {
                    Recognition::Named
                }
                _ => eye.knows(*id),
            }));
        let here = eye.me == event.source
            || (sees_source && world[event.source].node() == eye.vantage.spot.node);
        for (part, reckoning) in shown {
            let fits = |when: When| match when {
                When::Always => true,
                When::Unseen => !here,
                When::Wordless => percept.words == 0,
                When::UnseenAndWordless => !here && percept.words == 0,
                When::Target => event.target == Some(eye.me),
                When::Authored(variant) => {
                    variant.within.is_none_or(|band| reckoning.band <= band)
                        && variant.beyond.is_none_or(|band| reckoning.band >= band)
                        && !(variant.faint && reckoning.is_clear())
                        && !(variant.unseen && sees_source)
                        && variant
                            .needs
                            .as_ref()
                            .is_none_or(|name| world.has_trait(eye.me, name))
                }
            };
            let wording = part.wordings.iter().find(|wording| fits(wording.when));
            percept.templates.extend(
                wording
                    .map(|wording| &*wording.template)
                    .filter(|text| !text.is_empty()),
            );
            percept.bearing = reckoning.bearing;
        }
        (!percept.templates.is_empty()).then_some(percept)
    }

    /// Adds the parts that show. Returns the weakest reckoning if all of `part` is perceived.
    fn gather(
        &self,
        eye: Eye,
        part: &'e Part<'e>,
        percept: &mut Percept,
        shown: &mut SmallVec<[(&'e Part<'e>, Reckoning); 2]>,
    ) -> Option<Reckoning> {
        let before = shown.len();
        let mut whole = !part.parts.is_empty();
        let mut weakest: Option<Reckoning> = None;
        for inner in &part.parts {
            if inner.is_fallback && shown.len() > before {
                continue;
            }
            let reckoning = self.gather(eye, inner, percept, shown);
            whole &= reckoning.is_some();
            weakest = weakest
                .into_iter()
                .chain(reckoning)
                .min_by_key(Reckoning::margin);
        }
        let own = part
            .sense
            .as_ref()
            .and_then(|sense| self.reckon(eye, part, sense))
            .filter(|own| own.margin() >= 0);
        if let Some(own) = own.filter(|_| part.sense == Some(Sense::Sound)) {
            percept.heard = true;
            percept.words = percept.words.max(own.share_of(self.word_count));
        }
        let reckoning = own.or(weakest.filter(|_| whole))?;
        if !part.wordings.is_empty() {
            shown.truncate(before);
            shown.push((part, reckoning));
        }
        Some(reckoning)
    }

    /// `None` if the sense does not reach the observer at all.
    pub fn reckon(&self, eye: Eye, part: &Part, sense: &Sense) -> Option<Reckoning> {
        let Eye {
            world, me, vantage, ..
        } = eye;
        let event = self.event;
        let mut reckoning = self.cross(eye, sense, part.strength)?;
        if event.knowing.contains(&me) {
            return Some(Reckoning {
                strength: part.strength.max(CLEAR),
                distance: 0,
                boundaries: 0,
                ..reckoning
            });
        }
        let declared = declared(world, sense);
        let by_contact =
            matches!(sense, Sense::Taste | Sense::Touch) || declared.is_some_and(|def| def.contact);
        let in_contact = reckoning.band == Band::Adjacent || event.touching == Some(me);
        let lacked = declared
            .and_then(|def| def.needs.as_ref())
            .is_some_and(|name| !world.has_trait(me, name));
        if lacked || (by_contact && !in_contact) {
            return None;
        }
        let attended = world.attention(me);
        reckoning.attention = match attended {
            Some(attended) if attended == event.source => ATTENDING,
            _ => {
                ATTENDING * i32::from(event.target == Some(me))
                    + DISTRACTED * i32::from(attended.is_some())
            }
        };
        reckoning.acuity = world.acuity(me, sense);
        reckoning.context = vantage.climate.gain(world, sense);
        match sense {
            _ if by_contact => reckoning.distance = 0,
            Sense::Sound => reckoning.masking = vantage.noise.level(self.din) - QUIET,
            // Looking is the dearest test, so it is left out when the sum has already failed.
            Sense::Sight if reckoning.margin() - reckoning.context.min(0) < 0 => {}
            Sense::Sight => {
                let seen = if matches!(self.passage, Passage::AllAround) {
                    vantage.spot.node
                } else {
                    event.source
                };
                if !eye.has_line_to(seen, part.glows || world[seen].is_lit()) {
                    return None;
                } else if part.glows {
                    reckoning.context = reckoning.context.max(0);
                }
            }
            _ => reckoning.masking = stench(eye, sense),
        }
        Some(reckoning)
    }

    /// The part of the sum that depends only on the way from the source.
    fn cross(&self, eye: Eye, sense: &Sense, strength: i32) -> Option<Reckoning> {
        let Eye {
            world, me, vantage, ..
        } = eye;
        let falloff = falloff(world, sense);
        let within = |from: (Id, &Spot), to: (Id, &Spot)| {
            let band = band_between(from, to)
                .min(world.node_def(to.1.node).farthest)
                .min(self.event.farthest);
            Some((band, sheltering(world, from.1, to.1, sense)?))
        };
        let (source, observer) = ((self.event.source, self.source), (me, &vantage.spot));
        let between_rooms = || {
            Some((
                Band::Bordering,
                sheltering(world, source.1, observer.1, sense)?,
            ))
        };
        let (band, boundaries, beyond, bearing) = match self.passage {
            _ if self.event.knowing.contains(&me) => (Band::Adjacent, 0, 0, Bearing::Here),
            Passage::AllAround => (Band::Adjacent, 0, 0, Bearing::Here),
            Passage::SameRoom => {
                within(source, observer).map(|(band, gain)| (band, gain, 0, Bearing::Here))?
            }
            Passage::Ground(way) => {
                let ((band, gain), hulls) = (
                    between_rooms()?,
                    hulls_pass(world, [source.1.node, observer.1.node], sense)?,
                );
                (
                    band,
                    gain + hulls,
                    loss_over_ground(*way, falloff),
                    Bearing::Away(*way),
                )
            }
            Passage::Exits(exits) => {
                let open = exits
                    .iter()
                    .filter_map(|&exit| Some((passes(world, exit, sense)?, exit)));
                let (through, exit) = open.max_by_key(|(gain, _)| *gain)?;
                // Those in a wardrobe are as far from the room as the wardrobe is.
                let (band, gain) =
                    match host_of(world, exit).map(|host| (host, Spot::of(world, host))) {
                        Some((host, spot)) if spot.node == source.1.node => {
                            within(source, (host, &spot))?
                        }
                        Some((host, spot)) => within((host, &spot), observer)?,
                        None => between_rooms()?,
                    };
                (
                    band.max(Band::Nearby),
                    gain + through,
                    0,
                    Bearing::Beyond(exit),
                )
            }
        };
        let distance = -falloff * band as i32 - beyond;
        Some(Reckoning {
            band,
            bearing,
            strength,
            distance,
            boundaries,
            attention: 0,
            acuity: 0,
            context: 0,
            masking: 0,
        })
    }
}

fn sheltering(world: &World, from: &Spot, to: &Spot, sense: &Sense) -> Option<i32> {
    if from.shelters.is_empty() && to.shelters.is_empty() {
        return Some(0);
    }
    Some(lid_gain(world, from, to, sense)? + from.gain_to(to, sense))
}

/// What lasts in a sense masks whatever is two bands weaker, as noise does.
fn stench(eye: Eye, sense: &Sense) -> i32 {
    fn strongest(event: &EventDef, sense: &Sense) -> Option<i32> {
        let own = (event.sense().as_ref() == Some(sense)).then(|| event.notice.strength());
        event
            .parts
            .iter()
            .map(|part| strongest(part, sense))
            .fold(own, Option::max)
    }
    let (world, room) = (eye.world, eye.vantage.spot.node);
    let sources = world.room(room).notable.iter().chain([&room]);
    let levels = sources.filter_map(|&id| {
        let strength = world[id]
            .running()
            .filter_map(|timed| strongest(&timed.during, sense))
            .max()?;
        let spot = Spot::of(world, id);
        let band = if id == room {
            Band::Adjacent
        } else {
            band_between((id, &spot), (eye.me, &eye.vantage.spot))
        };
        Some(
            strength - falloff(world, sense) * band as i32
                + sheltering(world, &spot, &eye.vantage.spot, sense)?,
        )
    });
    (levels.max().unwrap_or(0) - 2 * FALLOFF).max(0)
}
