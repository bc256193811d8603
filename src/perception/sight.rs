//! What can be seen, and who is recognised.

use super::cache::{PerceptionCache, Vantage};
use super::climate::Climate;
use super::passage::{Passage, hulls_pass, lid_passes, passes, steps};
use super::spot::{Spot, band_between};
use crate::english::Noun;
use crate::grammar::Prep;
use crate::world::definition::{Band, Kind, Sense};
use crate::world::{Id, World};

/// Sight this many decibels below the ordinary is none at all.
const BLIND: i32 = -60;

/// What watching someone adds to the chance of seeing through their disguise, and how far luck goes either way.
const SCRUTINY: i32 = 10;

/// What an observer makes of someone or something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Recognition {
    Me,
    /// They are seen as they are. In a world of strangers, that alone does not give a player's name.
    Named,
    /// Their face is hidden.
    Figure,
    /// Their disguise holds.
    Disguised,
    Unseen,
}

impl Recognition {
    /// What they are called by someone who does not know them.
    pub fn appearance(self, world: &World, id: Id) -> Option<&Noun> {
        let guise = world[id].person()?.guise()?;
        match self {
            Self::Figure => guise.figure.as_ref(),
            Self::Disguised => guise.disguise.as_ref().map(|(appearance, _)| appearance),
            _ => None,
        }
    }
}

/// An observer, and where they look from.
#[derive(Clone, Copy)]
pub struct Eye<'a> {
    /// What is true.
    pub world: &'a World,
    /// What has been worked out from that.
    pub cache: &'a PerceptionCache,
    /// The observer.
    pub me: Id,
    /// What their place is like.
    pub vantage: &'a Vantage,
}

impl Eye<'_> {
    pub fn is_blind(&self) -> bool {
        self.world.acuity(self.me, &Sense::Sight) <= BLIND
    }

    pub fn sees(&self, id: Id) -> bool {
        self.has_line_to(id, self.world[id].is_lit())
    }

    /// Whether `id` is seen, or would be if it `glows`.
    pub fn has_line_to(&self, id: Id, glows: bool) -> bool {
        let Self {
            world,
            cache,
            me,
            vantage,
        } = *self;
        let here = vantage.spot.node;
        let there = world[id].node();
        if self.is_blind() || self.is_concealed(id) {
            return false;
        }
        let shows = |climate: &Climate| glows || !climate.dark;
        if world[id].kind().is_node() {
            // From a dark nook one sees out into the room.
            let is_lit = shows(&vantage.climate) || shows(&cache.of(world, here).climate);
            return is_lit && vantage.climate.range.is_some();
        }
        let scene = cache.of(world, there);
        if here == there && scene.uniform && scene.climate.is_clear() {
            return true;
        }
        let band = match Passage::between(world, there, here) {
            Some(Passage::SameRoom) => {
                band_between((me, &vantage.spot), (id, &Spot::of(world, id)))
                    .min(world.node_def(here).farthest)
            }
            Some(Passage::Exits(exits))
                if exits.iter().any(|&exit| {
                    passes(world, exit, &Sense::Sight).is_some() && !world.is_hidden_from(exit, me)
                }) =>
            {
                Band::Bordering
            }
            Some(Passage::Ground(_))
                if hulls_pass(world, [here, there], &Sense::Sight).is_none() =>
            {
                return false;
            }
            Some(Passage::Ground(way)) if glows || steps(way) <= sight_range(world, id) => {
                Band::Bordering
            }
            _ => return false,
        };
        let climate = scene.climate_at(world, id);
        shows(&climate) && Some(band) <= climate.range.min(vantage.climate.range)
    }

    /// Whether something in another room is seen, given that nothing between the two rooms hides it.
    pub fn would_see_afar(&self, id: Id, glows: bool) -> bool {
        let world = self.world;
        if self.is_blind() || self.vantage.climate.range != Some(Band::Bordering) {
            return false;
        }
        if world[world[id].node()].kind() != Kind::Room {
            return true;
        }
        let climate = self.cache.climate_at(world, id);
        !self.is_concealed(id) && (glows || !climate.dark) && climate.range == Some(Band::Bordering)
    }

    /// Whether it is absent, not yet found, shut away, under other clothes or in someone else's pocket.
    pub fn is_concealed(&self, id: Id) -> bool {
        let world = self.world;
        let me = self.me;
        let shut = |id: Id, other: Id| {
            world.chain(id).any(|(_, prox)| {
                world.shuts_in(prox)
                    && (prox.parent != other || id != me)
                    && lid_passes(world, prox.parent, &Sense::Sight).is_none()
                    && !world.is_under(other, prox.parent)
            })
        };
        let is_shut_in = self
            .vantage
            .spot
            .shelters
            .iter()
            .any(|shelter| shelter.closed);
        if !world[id].is_present()
            || world.is_hidden_from(id, me)
            || shut(id, me)
            || (is_shut_in && shut(me, id))
        {
            return true;
        }
        let Some(carrier) = world.carrier(id).filter(|&carrier| carrier != me) else {
            return false;
        };
        let mut links = world.chain(id).take_while(|(child, _)| *child != carrier);
        // A false beard that fools someone is, to them, a beard.
        let deceives = world.placement(id).is_some()
            && world[id].def.extra.disguise.is_some()
            && self.seems(carrier) == Recognition::Disguised;
        deceives
            || !world[carrier].is_present()
            || links.any(|(child, prox)| prox.prep.family() == Prep::In || world.is_covered(child))
    }

    /// Who someone seems to be, given that they are seen.
    pub fn recognises(&self, id: Id) -> Recognition {
        if id == self.me {
            Recognition::Me
        } else {
            self.seems(id)
        }
    }

    /// As [`Self::recognises`], even of oneself.
    pub fn seems(&self, id: Id) -> Recognition {
        let world = self.world;
        let guise = world[id].person().and_then(|person| person.guise());
        match guise {
            Some(guise) if guise.figure.is_some() => Recognition::Figure,
            Some(guise)
                if guise
                    .disguise
                    .as_ref()
                    .is_some_and(|(_, quality)| id == self.me || self.is_fooled(id, *quality)) =>
            {
                Recognition::Disguised
            }
            _ => Recognition::Named,
        }
    }

    /// The state value `disguise` is the wearer's skill. Luck is fixed for each pair, so that looking
    /// again does not help.
    fn is_fooled(&self, wearer: Id, quality: i32) -> bool {
        let world = self.world;
        let luck = luck(&world[wearer].key, &world[self.me].key);
        let skill = world[wearer]
            .number("disguise")
            .unwrap_or(0)
            .saturating_add(quality.into())
            .saturating_add(luck);
        let scrutiny = if world.attention(self.me) == Some(wearer) {
            SCRUTINY
        } else {
            0
        };
        skill >= i64::from(world.acuity(self.me, &Sense::Sight) + scrutiny)
    }

    pub fn knows(&self, id: Id) -> Recognition {
        if id == self.me || self.sees(id) {
            self.recognises(id)
        } else {
            Recognition::Unseen
        }
    }
}

/// From 0 to twice [`SCRUTINY`]. It is the CRC-32 of the two keys, so that no release changes who is fooled.
fn luck(wearer: &str, observer: &str) -> i64 {
    let mut checksum = flate2::Crc::new();
    for part in [wearer, "\0", observer] {
        checksum.update(part.as_bytes());
    }
    i64::from(checksum.sum()) % i64::from(2 * SCRUTINY + 1)
}

/// How many cells off something is seen in the open: a person from the next cell, and a landmark from
/// about a thousand times its own size.
fn sight_range(world: &World, id: Id) -> f32 {
    let def = &world[id].def;
    if !def.extra.landmark {
        return 1.0;
    }
    let size_cm = def
        .extra
        .dimensions
        .map_or(def.length, |[width, height, _]| width.max(height));
    (size_cm / 3.0).max(100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of zlib's `crc32`, modulo 21.
    #[test]
    fn luck_is_the_same_in_every_release() {
        assert_eq!(luck("player/ann", "player/bob"), 8);
        assert_eq!(luck("player/bob", "player/ann"), 8);
        assert_eq!(luck("player/ann", "house/hall/tapster"), 18);
        assert_eq!(luck("player/zoë", "player/cai"), 12);
    }
}
