//! The numbering of strangers who look alike.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::climate::Climate;
use crate::world::{FaceKnowers, Id, World};

/// The bare-faced players of one room who share an appearance with another.
#[derive(Default)]
pub struct Lookalikes {
    /// Each in order of arrival.
    sets: Vec<Vec<Id>>,
    /// The set that each is in, and their place in it.
    places: FxHashMap<Id, (usize, usize)>,
}

/// One of a set, with what numbering them takes for most observers.
pub struct Lookalike<'w> {
    id: Id,
    set: usize,
    at: usize,
    /// Another of the set. To anyone who does not know that one, there are two strangers alike.
    other: Id,
    knowers_of_other: Option<&'w FaceKnowers>,
}

impl Lookalikes {
    /// One who stands in a dark corner must not be given away by the numbering of those in the light, so each climate
    /// is numbered apart.
    pub fn in_room(world: &World, room: Id, climate_at: impl Fn(Id) -> Climate) -> Self {
        let mut all = Self::default();
        let mut by_look: FxHashMap<&str, SmallVec<[(Climate, usize); 1]>> = FxHashMap::default();
        for &id in &world.room(room).people {
            if !world.is_player(id) || world.person(id).guise().is_some() {
                continue;
            }
            let climate = climate_at(id);
            let alike = by_look.entry(world.appearance(id).text()).or_default();
            let set = match alike.iter().find(|(own, _)| *own == climate) {
                Some(&(_, set)) => set,
                None => {
                    alike.push((climate, all.sets.len()));
                    all.sets.push(Vec::new());
                    all.sets.len() - 1
                }
            };
            all.sets[set].push(id);
        }
        for (set, members) in all.sets.iter().enumerate() {
            if members.len() > 1 {
                let places = members.iter().enumerate().map(|(at, &id)| (id, (set, at)));
                all.places.extend(places);
            }
        }
        all
    }

    /// `None` if nobody looks like them.
    pub fn likeness_of<'w>(&self, world: &'w World, id: Id) -> Option<Lookalike<'w>> {
        let &(set, at) = self.places.get(&id)?;
        let &other = self.sets[set].iter().find(|&&other| other != id)?;
        Some(Lookalike {
            id,
            set,
            at,
            other,
            knowers_of_other: world.knowers_of(other),
        })
    }

    /// Which of them a stranger is, counting from one, unless the observer has a name for all the rest. Those who are
    /// known keep their place, so that an introduction renumbers nobody, and a crowd shares one text.
    pub fn rank(&self, world: &World, observer: Id, one: &Lookalike) -> Option<usize> {
        let is_stranger = |other: Id, knowers: Option<&FaceKnowers>| {
            other != one.id
                && other != observer
                && !knowers.is_some_and(|knowers| knowers.contains_key(&observer))
        };
        let mut rest = self.sets[one.set].iter();
        if !is_stranger(one.other, one.knowers_of_other)
            && !rest.any(|&other| is_stranger(other, world.knowers_of(other)))
        {
            return None;
        }
        match self.places.get(&observer) {
            Some(&(own_set, own)) if own_set == one.set && own < one.at => Some(one.at),
            _ => Some(one.at + 1),
        }
    }
}
