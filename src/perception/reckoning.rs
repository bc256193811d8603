//! The sum for one part of an event and one observer. Every sense is reckoned in decibels, in the same way.

use super::comprehension::shared_fluency;
use super::eavesdropping::way_to_ear;
use super::noise::QUIET;
use super::passage::{
    Bearing, FALLOFF, Medium, Passage, Trail, declared, falloff, host_of, hulls_pass, lid_gain,
    loss_over_ground,
};
use super::sight::Eye;
use super::spot::{Spot, band_between};
use crate::world::definition::{Band, EventDef, Fluency, Sense};
use crate::world::event::{CastRole, Event, ORDINARY_SPEECH, Part, Prose, Quote};
use crate::world::{Id, World};

/// The margin from which speech is whole, and anything else is more than faint.
pub(super) const CLEAR: i32 = 20;

/// What is gained by attending to the source, or by being addressed.
pub const ATTENDING: i32 = 20;

/// What attending to something else costs.
const DISTRACTED: i32 = -10;

/// The sum that decides whether one part of an event is perceived, in decibels.
#[derive(Debug, Clone, Copy)]
pub struct Reckoning {
    /// How far off the source counts as being.
    pub band: Band,
    /// Where it seems to come from.
    pub bearing: Bearing,
    /// At the source.
    pub strength: i32,
    /// The bands, and any open ground beyond them.
    pub distance: i32,
    /// Exits, lids and shelters.
    pub boundaries: i32,
    /// Attending to it, being addressed, or attending to something else.
    pub attention: i32,
    /// An ear to the door that it comes through, which takes the place of attention.
    pub ear: i32,
    /// The observer's own senses.
    pub acuity: i32,
    /// The light and air where the observer is.
    pub context: i32,
    /// Noise or stench, above the quiet.
    pub masking: i32,
    /// For speech, the lesser of the skills that the speaker and the observer have in its language.
    pub fluency: Fluency,
    /// How many bands nearer the source counts as being, for playing to the whole room.
    pub(super) projection: i32,
}

impl Reckoning {
    /// The part of the sum that depends only on the way from the source.
    fn after(crossing: Crossing, strength: i32, falloff: i32) -> Self {
        Self {
            band: crossing.band,
            bearing: crossing.bearing,
            strength,
            distance: -falloff * crossing.band as i32 - crossing.beyond,
            boundaries: crossing.boundaries,
            attention: 0,
            ear: 0,
            acuity: 0,
            context: 0,
            masking: 0,
            fluency: Fluency::FULL,
            projection: crossing.projection,
        }
    }

    /// Perceived from zero, and clearly from twenty.
    pub fn margin(&self) -> i32 {
        self.strength
            + self.distance
            + self.boundaries
            + self.attention
            + self.ear
            + self.acuity
            + self.context
            - self.masking
    }

    /// How many of so many words are made out.
    pub fn share_of(&self, words: usize) -> usize {
        words * self.clarity() as usize / CLEAR as usize
    }

    /// The part of the margin that counts towards words. No shouting makes up for a language, so the rest does not.
    pub fn clarity(&self) -> i32 {
        self.margin().clamp(0, CLEAR)
    }

    /// What language takes from that. The words that it costs are heard, but as foreign ones.
    pub fn language_loss(&self) -> i32 {
        self.clarity() * i32::from(100 - self.fluency.percent()) / 100
    }

    pub fn is_clear(&self) -> bool {
        self.margin() >= CLEAR
    }
}

/// An event as it arrives in one room.
pub struct Arrival<'a, 'e> {
    /// What happens.
    pub event: &'e Event<'e>,
    /// Where it happens.
    pub source: &'a Spot,
    /// How it gets to this room.
    pub passage: &'a Passage,
    /// How its stronger parts get here through other rooms.
    pub trails: &'a [Trail<'e>],
    /// The din in this room, if it is enough to count.
    pub din: Option<i32>,
}

/// What an observer is taken to be attending to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attentiveness {
    Actual,
    /// Nothing, for a sum whose result someone else is told.
    Idle,
    /// Nothing, nor any answer that they wait for, since the speaker may not know that they were spoken to.
    Unexpectant,
    /// The source.
    Rapt,
}

/// The way from a source to an observer, as one sense finds it.
struct Crossing {
    band: Band,
    /// What exits, lids and shelters add.
    boundaries: i32,
    /// What is lost beyond the last band, over open ground.
    beyond: i32,
    /// The bands that playing to the whole room has taken off.
    projection: i32,
    bearing: Bearing,
    /// The way was found room by room, so it is known that sight can follow it.
    is_traced: bool,
}

impl Crossing {
    fn gain(&self, falloff: i32) -> i32 {
        self.boundaries - falloff * self.band as i32 - self.beyond
    }

    fn here(band: Band, boundaries: i32) -> Self {
        Self {
            band,
            boundaries,
            beyond: 0,
            projection: 0,
            bearing: Bearing::Here,
            is_traced: false,
        }
    }
}

impl Arrival<'_, '_> {
    /// `None` if the sense does not reach the observer at all.
    pub fn reckon(&self, eye: Eye, part: &Part, sense: &Sense) -> Option<Reckoning> {
        self.reckon_as(eye, part, sense, Attentiveness::Actual)
    }

    pub(super) fn reckon_as(
        &self,
        eye: Eye,
        part: &Part,
        sense: &Sense,
        attentiveness: Attentiveness,
    ) -> Option<Reckoning> {
        let Eye {
            world, me, vantage, ..
        } = eye;
        if self.event.knowing.contains(&me) {
            return Some(Reckoning::after(
                Crossing::here(Band::Adjacent, 0),
                part.strength.max(CLEAR),
                0,
            ));
        }
        let crossing = self.best_crossing(eye, Medium::of(part, sense))?;
        let is_traced = crossing.is_traced;
        let mut reckoning = Reckoning::after(crossing, part.strength, falloff(world, sense));
        if let Bearing::Beyond(exit) = reckoning.bearing
            && world.is_hidden_from(exit, me)
        {
            if *sense == Sense::Sight {
                return None;
            }
            reckoning.bearing = Bearing::Untraced;
        }
        let declared = declared(world, sense);
        let by_contact =
            matches!(sense, Sense::Taste | Sense::Touch) || declared.is_some_and(|def| def.contact);
        let in_contact = reckoning.band == Band::Adjacent || self.event.touching == Some(me);
        let needed = declared.and_then(|def| def.needs.as_ref());
        if needed.is_some_and(|name| !world.has_trait(me, name)) || (by_contact && !in_contact) {
            return None;
        }
        if *sense == Sense::Sight && self.is_prose_in_the_dark(eye, &reckoning) {
            return Some(reckoning);
        }
        let is_meant = self.is_meant_for(eye, part, sense, attentiveness);
        reckoning.attention = self.attention(eye, is_meant, attentiveness);
        if attentiveness == Attentiveness::Actual && *sense == Sense::Sound {
            self.add_ear(eye, Medium::of(part, sense), &mut reckoning);
        }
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
                    self.event.source
                };
                let glows = part.glows || world[seen].is_lit();
                let is_in_sight = if is_traced {
                    eye.would_see_afar(seen, glows)
                } else {
                    eye.has_line_to(seen, glows)
                };
                if !is_in_sight {
                    return None;
                } else if part.glows {
                    reckoning.context = reckoning.context.max(0);
                }
            }
            _ => reckoning.masking = stench(eye, sense),
        }
        Some(reckoning)
    }

    /// Has a sound from the next room come by the door that the observer has an ear to, unless it does better otherwise.
    fn add_ear(&self, eye: Eye, medium: Medium, sum: &mut Reckoning) {
        let world = eye.world;
        if let Passage::Exits(exits) = self.passage
            && let Some(door) = world.door_at_ear(eye.me)
            && exits.contains(&door)
            && let Some(crossing) = self.through_exits(eye, &[door], medium)
        {
            let gained = way_to_ear(crossing.boundaries) - sum.distance - sum.boundaries;
            if gained > sum.attention.max(0) {
                sum.ear = gained;
                sum.attention = 0;
                sum.bearing = crossing.bearing;
            }
        }
    }

    /// The sum for one quotation, from that for the event's speech as a whole.
    pub(super) fn reckon_quote(
        &self,
        eye: Eye,
        mut sum: Reckoning,
        quote: &Quote,
        attentiveness: Attentiveness,
    ) -> Reckoning {
        sum.fluency = shared_fluency(eye.world, eye.me, quote);
        let Some(posed) = quote.posed else {
            return sum;
        };
        if self.event.knowing.contains(&eye.me) {
            return sum;
        }
        sum.strength = posed.loudness;
        let is_meant = self.is_spoken_to(eye, posed.listener, attentiveness);
        if sum.ear == 0 {
            sum.attention = self.attention(eye, is_meant, attentiveness);
        }
        if posed.loudness < ORDINARY_SPEECH {
            sum.distance -= FALLOFF * sum.projection;
        }
        sum
    }

    /// Whether it is an emote by someone nearby who cannot be seen.
    fn is_prose_in_the_dark(&self, eye: Eye, sum: &Reckoning) -> bool {
        self.event.prose.is_some()
            && matches!(self.passage, Passage::SameRoom)
            && sum.band <= Band::Nearby
            && sum.projection == 0
            && !eye.sees(self.event.source)
            && !eye.is_concealed(self.event.source)
    }

    fn is_meant_for(
        &self,
        eye: Eye,
        part: &Part,
        sense: &Sense,
        attentiveness: Attentiveness,
    ) -> bool {
        let event = self.event;
        if part.is_speech {
            return self.is_spoken_to(eye, event.target, attentiveness);
        }
        if *sense == Sense::Sight && event.prose == Some(Prose::Open) {
            let names_them =
                |(role, id): &(CastRole, Id)| *id == eye.me && *role != CastRole::Actor;
            return event.cast.iter().any(names_them) || self.is_awaited(eye, attentiveness);
        }
        event.target == Some(eye.me)
    }

    /// Whether speech is addressed to the observer, or may be the answer that they wait for, as a word to someone else
    /// is not.
    fn is_spoken_to(&self, eye: Eye, listener: Option<Id>, attentiveness: Attentiveness) -> bool {
        match listener {
            Some(listener) => listener == eye.me,
            None => self.is_awaited(eye, attentiveness),
        }
    }

    fn is_awaited(&self, eye: Eye, attentiveness: Attentiveness) -> bool {
        attentiveness != Attentiveness::Unexpectant
            && eye.world.awaits_answer(eye.me, self.event.source)
    }

    fn attention(&self, eye: Eye, is_meant: bool, attentiveness: Attentiveness) -> i32 {
        let addressed = if is_meant { ATTENDING } else { 0 };
        match attentiveness {
            Attentiveness::Idle | Attentiveness::Unexpectant => return addressed,
            Attentiveness::Rapt => return ATTENDING,
            Attentiveness::Actual => {}
        }
        match eye.world.attention(eye.me) {
            Some(attended) if attended == self.event.source => ATTENDING,
            Some(_) => addressed + DISTRACTED,
            None => addressed,
        }
    }

    /// The direct way, unless it comes more strongly through other rooms.
    fn best_crossing(&self, eye: Eye, medium: Medium) -> Option<Crossing> {
        let world = eye.world;
        let spot = &eye.vantage.spot;
        let mut best = self.cross(eye, medium);
        if matches!(self.passage, Passage::AllAround) {
            return best;
        }
        for trail in self.trails.iter().filter(|trail| trail.medium == medium) {
            let traced = Crossing {
                projection: 0,
                band: trail.band,
                boundaries: trail.boundaries + sheltering(world, self.source, spot, medium.sense)?,
                beyond: trail.beyond,
                bearing: trail.bearing,
                is_traced: true,
            };
            let falloff = falloff(world, medium.sense);
            match &mut best {
                // The direct way knows where in a room a wardrobe stands.
                Some(_) if trail.band == Band::Chamber => {}
                Some(direct) if direct.gain(falloff) >= traced.gain(falloff) => {
                    direct.is_traced = true;
                }
                _ => best = Some(traced),
            }
        }
        let mut best = best?;
        best.boundaries += self.source.absorbed_to(world, spot, medium.timbre);
        Some(best)
    }

    fn cross(&self, eye: Eye, medium: Medium) -> Option<Crossing> {
        let sense = medium.sense;
        let world = eye.world;
        let spot = &eye.vantage.spot;
        match self.passage {
            Passage::AllAround => Some(Crossing::here(Band::Adjacent, 0)),
            Passage::SameRoom => self.within_room(
                world,
                (self.event.source, self.source),
                (eye.me, spot),
                sense,
            ),
            Passage::Exits(exits) => self.through_exits(eye, exits, medium),
            Passage::Indirect => None,
            Passage::Ground(way) => Some(Crossing {
                band: Band::Bordering,
                boundaries: sheltering(world, self.source, spot, sense)?
                    + hulls_pass(world, [self.source.node, spot.node], sense)?,
                beyond: loss_over_ground(*way, falloff(world, sense)),
                projection: 0,
                bearing: Bearing::Away(*way),
                is_traced: false,
            }),
        }
    }

    fn within_room(
        &self,
        world: &World,
        from: (Id, &Spot),
        to: (Id, &Spot),
        sense: &Sense,
    ) -> Option<Crossing> {
        let band = band_between(from, to).min(world.node_def(to.1.node).farthest);
        let projected = band.min(self.event.farthest);
        Some(Crossing {
            projection: band as i32 - projected as i32,
            ..Crossing::here(projected, sheltering(world, from.1, to.1, sense)?)
        })
    }

    /// By whichever of the exits passes the most.
    fn through_exits(&self, eye: Eye, exits: &[Id], medium: Medium) -> Option<Crossing> {
        let sense = medium.sense;
        let world = eye.world;
        let spot = &eye.vantage.spot;
        let open = exits
            .iter()
            .filter_map(|&exit| Some((medium.through(world, exit)?, exit)));
        let (through, exit) = open.max_by_key(|(gain, _)| *gain)?;
        // Those in a wardrobe are as far from the room as the wardrobe is.
        let outside = match host_of(world, exit) {
            Some(host) => {
                let at_host = Spot::of(world, host);
                if at_host.node == self.source.node {
                    self.within_room(
                        world,
                        (self.event.source, self.source),
                        (host, &at_host),
                        sense,
                    )?
                } else {
                    self.within_room(world, (host, &at_host), (eye.me, spot), sense)?
                }
            }
            None => Crossing::here(
                Band::Bordering,
                sheltering(world, self.source, spot, sense)?,
            ),
        };
        Some(Crossing {
            band: outside.band.max(Band::Nearby),
            boundaries: outside.boundaries + through,
            beyond: 0,
            projection: outside.projection,
            bearing: Bearing::Beyond(exit),
            is_traced: false,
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
        let own = (event.sense().as_ref() == Some(sense)).then(|| event.strength());
        event
            .parts
            .iter()
            .map(|part| strongest(part, sense))
            .fold(own, Option::max)
    }
    let world = eye.world;
    let room = eye.vantage.spot.node;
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
