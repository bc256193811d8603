//! A room's details, and what is directly at them.

use super::names::{clustered, is_cut_short};
use super::prose::paragraph;
use super::things::Mention;
use crate::english::and_list;
use crate::perception::View;
use crate::world::Id;
use crate::world::definition::Kind;

/// About how many kinds of thing one look takes in, shared among the places that have any.
const KINDS_IN_A_LOOK: usize = 40;

/// The most heaps that one look tells of, and the most people at whose feet it looks for any.
const MOST_HEAPS: usize = 16;

/// Things that share a parent and a preposition.
struct Heap {
    parent: Id,
    things: Vec<Id>,
}

impl View<'_> {
    /// A detail that the room's `description` names needs no second mention.
    pub(super) fn furnishings(&self, description: &str) -> String {
        let (mut heaps, mut bare) = self.heaps_and_bare_details();
        heaps.extend(self.heaps_at_feet());
        let mut sentences = Vec::new();
        let world = self.world();
        if world.node_def(self.room).cell.is_some() {
            let is_barrier = |id: &mut Id| world.barred_side(*id).is_some();
            let mut barriers: Vec<Id> = bare.extract_if(.., is_barrier).collect();
            for heap in &mut heaps {
                barriers.extend(heap.things.extract_if(.., is_barrier));
            }
            heaps.retain(|heap| !heap.things.is_empty());
            barriers.extend(self.barriers_alongside());
            for id in barriers.into_iter().take(MOST_HEAPS) {
                sentences.push(self.course_of(id, world[id].def.name.indefinite()));
            }
        }
        let untold = heaps.split_off(heaps.len().min(MOST_HEAPS));
        bare.extend(untold.iter().map(|heap| heap.parent));
        bare.dedup();

        let count: usize = heaps.iter().map(|heap| heap.things.len()).sum();
        let is_cluttered = count > KINDS_IN_A_LOOK;
        let most = if is_cluttered {
            (KINDS_IN_A_LOOK / heaps.len().max(2)).max(3)
        } else {
            KINDS_IN_A_LOOK
        };
        for (n, at_one) in heaps.chunk_by(|a, b| a.parent == b.parent).enumerate() {
            let groups: Vec<&[Id]> = at_one.iter().map(|heap| heap.things.as_slice()).collect();
            let place_first = n % 2 == 0;
            sentences.push(self.sentence_of_all(
                &groups,
                at_one[0].parent,
                Mention::ByName,
                most,
                place_first,
            ));
        }
        match self.undescribed(bare, description) {
            Some(names) if heaps.is_empty() => sentences.push(format!("You can see {names}.")),
            Some(names) => sentences.push(format!("You can also see {names}.")),
            None => {}
        }
        if is_cluttered
            && heaps
                .iter()
                .any(|heap| is_cut_short(self.world(), &heap.things, most))
        {
            sentences.push("(Look at a place to see more.)".to_owned());
        }
        paragraph(sentences)
    }

    /// What lies at each detail, and the details that are seen to have nothing at them.
    fn heaps_and_bare_details(&self) -> (Vec<Heap>, Vec<Id>) {
        let world = self.world();
        let mut details: Vec<Id> = world[self.room].children().to_vec();
        let mut heaps = Vec::new();
        let mut bare = Vec::new();
        let mut next = 0;
        while let Some(&parent) = details.get(next) {
            next += 1;
            let before = heaps.len();
            for mut things in self.things_at(parent) {
                details.extend(things.extract_if(.., |id| world[*id].kind() == Kind::Detail));
                self.leave_out_the_felt(&mut things);
                if !things.is_empty() {
                    heaps.push(Heap { parent, things });
                }
            }
            let def = &world[parent].def;
            let is_feature =
                def.kind == Kind::Detail && (def.exit.is_none() || world.is_arrival_only(parent));
            if heaps.len() == before && is_feature && self.sees(parent) {
                bare.push(parent);
            }
        }
        // The middle and the edge come first in a room, and read better last.
        heaps.sort_by_key(|heap| world[heap.parent].kind() != Kind::Detail);
        (heaps, bare)
    }

    /// What is only within reach in the dark can be named, but no look shows it.
    fn leave_out_the_felt(&self, things: &mut Vec<Id>) {
        things.retain(|&id| self.sees(id));
    }

    /// What people have put down beside them, unless there is a crowd.
    fn heaps_at_feet(&self) -> Vec<Heap> {
        let world = self.world();
        let people = &world.room(self.room).people;
        let mut heaps = Vec::new();
        if people.len() > MOST_HEAPS {
            return heaps;
        }
        for &parent in people {
            let has_put_down = |&id: &Id| !world[id].is_alive() && !world.goes_along(id);
            if !world[parent].children().iter().any(has_put_down) || !self.can_name(parent) {
                continue;
            }
            for mut things in self.things_at(parent) {
                self.leave_out_the_felt(&mut things);
                if things.first().is_some_and(|&id| !world.goes_along(id)) {
                    heaps.push(Heap { parent, things });
                }
            }
        }
        heaps
    }

    /// The names of those of `details` that the description leaves out, if there are any.
    fn undescribed(&self, mut details: Vec<Id>, description: &str) -> Option<String> {
        if details.is_empty() {
            return None;
        }
        let world = self.world();
        let described = description.to_lowercase();
        details.retain(|&id| {
            world[id].kind() == Kind::Detail
                && !described.contains(&world[id].def.name.text().to_lowercase())
        });
        if details.is_empty() {
            return None;
        }
        Some(and_list(&clustered(world, details, MOST_HEAPS)))
    }
}
