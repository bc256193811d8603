//! What a block keeps from whom.

use smallvec::SmallVec;

use super::sight::Recognition;
use crate::world::definition::Kind;
use crate::world::event::Event;
use crate::world::{Id, World};

/// The people whom one event is kept from, if they and its doer have a block between them.
pub struct Blockade {
    doer: Id,
    /// It is the doer's own expression, and so is kept from anyone.
    is_personal: bool,
    /// Those whom it is aimed at, in their person or in what they keep.
    aimed_at: SmallVec<[Id; 2]>,
    /// The things that it is done with or to. To do something to a seat is to aim it at whoever sits there.
    things: SmallVec<[Id; 2]>,
}

impl Blockade {
    pub fn of(world: &World, event: &Event) -> Self {
        let doer = event.doer();
        let mut aimed_at = SmallVec::new();
        let mut things = SmallVec::new();
        for id in event.involved() {
            if world[id].kind() == Kind::Thing {
                things.push(id);
            }
            let person = world.keeper(id).unwrap_or(id);
            if !event.knowing.contains(&person) && world.blocked(doer, person) {
                aimed_at.push(person);
            }
        }
        Self {
            doer,
            is_personal: event.personal,
            aimed_at,
            things,
        }
    }

    pub fn stops(&self, world: &World, reader: Id) -> bool {
        let concerns_reader =
            self.is_personal || self.things.iter().any(|&thing| holds(world, thing, reader));
        self.aimed_at.contains(&reader) || (concerns_reader && world.blocked(self.doer, reader))
    }
}

/// Whether someone is on or in a thing.
fn holds(world: &World, thing: Id, person: Id) -> bool {
    let is_seated = world[person].parent() == Some(thing) && world[person].is_on_or_in();
    is_seated || world.host(world[person].node()) == Some(thing)
}

/// Whether `reader` is shown what `author` wrote of themself: a description, a pose, their hair and their eyes.
pub fn reads_words_of(world: &World, reader: Id, author: Id, known: Recognition) -> bool {
    match known {
        Recognition::Me => true,
        Recognition::Named => !world.blocked(reader, author),
        // Were only the blocked figure's words left out, a look would tell who it is.
        Recognition::Figure | Recognition::Disguised | Recognition::Unseen => {
            let has_blocks = !world.standing(reader).blocks.is_empty();
            !has_blocks && !world.blocked(reader, author)
        }
    }
}
