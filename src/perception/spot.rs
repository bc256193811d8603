//! Distance within a room.

use smallvec::SmallVec;

use crate::grammar::Prep;
use crate::world::definition::{Band, Def, Kind, Sense};
use crate::world::event::gain;
use crate::world::{Id, World};

/// All that matters about a place in the prox tree. Things that share a prox share a spot.
#[derive(Debug, Clone)]
pub struct Spot {
    /// The room that it is in.
    pub node: Id,
    /// What it is directly at. A node has no parent.
    pub parent: Option<Id>,
    anchor: Option<Id>,
    top: Id,
    /// All that lies between it and the open room, innermost first.
    pub shelters: SmallVec<[Shelter; 2]>,
}

/// A detail that one is beneath, a thing that one is in or under, or a room, which changes what passes.
#[derive(Debug, Clone, Copy)]
pub struct Shelter {
    /// The detail or thing.
    pub id: Id,
    /// What it does to all that enters it.
    pub inward: Screening,
    /// What it does to all that leaves it.
    pub outward: Screening,
    /// The decibels that it adds to a sound that is both made and heard in it.
    pub within: i32,
    /// Whether it is a container with its lid on.
    pub closed: bool,
}

/// The decibels that a shelter adds in one direction.
#[derive(Debug, Clone, Copy)]
pub struct Screening {
    /// To what is heard.
    pub sound: i32,
    /// To what is seen.
    pub sight: i32,
}

impl Screening {
    /// What muffles a voice also hides a gesture, but a sounding board makes nothing easier to see.
    fn new(sound: f32, sight: Option<f32>) -> Self {
        let sound = gain(sound);
        Self {
            sound,
            sight: sight.map_or(sound.min(0), gain),
        }
    }

    fn of(self, sense: &Sense) -> i32 {
        match sense {
            Sense::Sound => self.sound,
            Sense::Sight => self.sight,
            _ => 0,
        }
    }

    /// No sense gains more than this.
    pub fn most(self) -> i32 {
        self.sound.max(self.sight).max(0)
    }
}

impl Shelter {
    fn of(id: Id, def: &Def, closed: bool) -> Option<Self> {
        if !(closed || def.shelters()) {
            return None;
        }
        // A room's windows say for themselves what is seen through them.
        let usual_sight = (def.kind == Kind::Room).then_some(1.0);
        Some(Self {
            id,
            inward: Screening::new(def.sound_in, def.sight_in.or(usual_sight)),
            outward: Screening::new(def.sound_out, def.sight_out.or(usual_sight)),
            within: gain(def.sound_within),
            closed,
        })
    }
}

impl Spot {
    pub fn of(world: &World, id: Id) -> Self {
        let mut shelters = SmallVec::new();
        if world[id].kind().is_detail() || world[id].kind() == Kind::Room {
            shelters.extend(Shelter::of(id, &world[id].def, false));
        }
        for (_, prox) in world.chain(id) {
            let def = &world[prox.parent].def;
            let is_outside = matches!(prox.prep, Prep::OutsideOf | Prep::Beyond);
            if (def.kind.is_detail() && !is_outside)
                || matches!(prox.prep.family(), Prep::In | Prep::Under)
            {
                shelters.extend(Shelter::of(prox.parent, def, world.shuts_in(prox)));
            }
        }
        Self {
            node: world[id].node(),
            parent: world[id].parent(),
            anchor: world.anchor(id),
            top: world.top(id),
            shelters,
        }
    }

    /// The shelters of this spot that `other` is not also in.
    pub fn shelters_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Shelter> {
        self.shelters
            .iter()
            .filter(|own| other.shelters.iter().all(|theirs| theirs.id != own.id))
    }

    /// The decibels that shelters add to a sense on its way from here to `observer`.
    pub fn gain_to(&self, observer: &Self, sense: &Sense) -> i32 {
        let leaving = self
            .shelters_from(observer)
            .map(|shelter| shelter.outward.of(sense));
        let entering = observer
            .shelters_from(self)
            .map(|shelter| shelter.inward.of(sense));
        let mut total: i32 = leaving.chain(entering).sum();
        if *sense == Sense::Sound {
            let is_shared = |own: &&Shelter| observer.shelters.iter().any(|its| its.id == own.id);
            let shared = self.shelters.iter().filter(is_shared);
            total += shared.map(|shelter| shelter.within).sum::<i32>();
        }
        total
    }

    /// The decibels that one kind of sound gains from the shelters of this spot and of `observer`, each counted once.
    pub fn absorbed_to(&self, world: &World, observer: &Self, timbre: Option<&str>) -> i32 {
        self.shelters
            .iter()
            .chain(observer.shelters_from(self))
            // An exit absorbs only what goes through it.
            .filter(|shelter| world[shelter.id].def.exit.is_none())
            .map(|shelter| absorbed(world, shelter.id, timbre))
            .sum()
    }
}

/// The decibels that something adds to one kind of sound, which are never more than none.
pub fn absorbed(world: &World, id: Id, timbre: Option<&str>) -> i32 {
    let share = timbre.and_then(|timbre| world[id].def.extra.absorbs.get(timbre));
    share.map_or(0, |&share| gain(share))
}

/// The band between two things in one room, before the room's own cap.
pub fn band_between((a, at_a): (Id, &Spot), (b, at_b): (Id, &Spot)) -> Band {
    if a == b || at_a.parent == Some(b) || at_b.parent == Some(a) {
        Band::Adjacent
    } else if (at_a.anchor.is_some() && at_a.anchor == at_b.anchor)
        || at_a.anchor == Some(b)
        || at_b.anchor == Some(a)
    {
        // A table is nearby to those on its stools, as they are to each other.
        Band::Nearby
    } else if at_a.top == at_b.top {
        Band::Vicinity
    } else {
        Band::Chamber
    }
}

/// Things in different rooms count as bordering.
pub fn band(world: &World, a: Id, b: Id) -> Band {
    if world[a].node() != world[b].node() {
        return Band::Bordering;
    }
    band_between((a, &Spot::of(world, a)), (b, &Spot::of(world, b)))
        .min(world.node_def(world[a].node()).farthest)
}
