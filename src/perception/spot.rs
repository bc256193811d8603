//! Distance within a room.

use smallvec::SmallVec;

use crate::grammar::Prep;
use crate::world::definition::Band;
use crate::world::event::gain;
use crate::world::{Id, World};

/// All that matters about a place in the prox tree. Things that share a prox share a spot.
#[derive(Debug, Clone)]
pub struct Spot {
    pub node: Id,
    pub parent: Option<Id>,
    anchor: Option<Id>,
    top: Id,
    pub shelters: SmallVec<[Shelter; 2]>,
}

/// A detail that one is beneath, or a thing that one is in or under, which changes what passes.
#[derive(Debug, Clone, Copy)]
pub struct Shelter {
    pub id: Id,
    pub sound_in: i32,
    pub sound_out: i32,
    pub closed: bool,
}

impl Spot {
    pub fn of(world: &World, id: Id) -> Self {
        let own = world[id].kind().is_detail().then_some((id, false));
        let sheltering = world.chain(id).filter(|(_, prox)| {
            world[prox.parent].kind().is_detail()
                || matches!(prox.prep.family(), Prep::In | Prep::Under)
        });
        let shelters = own
            .into_iter()
            .chain(sheltering.map(|(_, prox)| (prox.parent, world.shuts_in(prox))));
        let shelters = shelters
            .filter(|(id, _)| !world[*id].kind().is_node())
            .filter_map(|(id, closed)| {
                let def = &world[id].def;
                (closed || def.sound_in != 1.0 || def.sound_out != 1.0).then(|| Shelter {
                    id,
                    sound_in: gain(def.sound_in),
                    sound_out: gain(def.sound_out),
                    closed,
                })
            });
        Self {
            node: world[id].node(),
            parent: world[id].parent(),
            anchor: world.anchor(id),
            top: world.top(id),
            shelters: shelters.collect(),
        }
    }

    /// The shelters of this spot that `other` is not also in.
    pub fn shelters_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Shelter> {
        self.shelters
            .iter()
            .filter(|own| other.shelters.iter().all(|theirs| theirs.id != own.id))
    }

    /// The decibels that shelters add to a sound on its way from here to `listener`.
    pub fn sound_gain_to(&self, listener: &Self) -> i32 {
        let leaving: i32 = self
            .shelters_from(listener)
            .map(|shelter| shelter.sound_out)
            .sum();
        leaving
            + listener
                .shelters_from(self)
                .map(|shelter| shelter.sound_in)
                .sum::<i32>()
    }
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
