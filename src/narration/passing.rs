//! What a look shows of a storyteller's passing changes.

use super::prose::lines;
use crate::perception::View;
use crate::text::StoryMark;
use crate::world::{Aspect, Id, Passing};

impl<'w> View<'w> {
    /// The passing changes to something that are meant for this reader.
    pub fn passing_on(&self, id: Id) -> impl Iterator<Item = &'w Passing> + use<'w> {
        let world = self.world();
        let me = self.me;
        let all = world[id].state().passing.iter();
        all.filter(move |passing| world.reads_passing(me, passing))
    }

    /// Whether a passing description stands in place of the builder's.
    pub(super) fn is_redescribed(&self, id: Id) -> bool {
        self.passing_on(id)
            .any(|passing| passing.aspect == Aspect::Description { replaces: true })
    }

    /// Those of a thing, a place or a creature, which must be seen.
    pub(super) fn passing_lines(&self, id: Id) -> String {
        if !self.sees(id) {
            return String::new();
        }
        let shown = self.passing_on(id);
        lines(shown.map(|passing| StoryMark::Open.on(&passing.text)))
    }

    /// Those of the room, and of the area around it. The weather is known even in the dark.
    pub(super) fn passing_surroundings(&self) -> String {
        let world = self.world();
        let mut told = Vec::new();
        for node in world.nodes_around(self.room) {
            for passing in self.passing_on(node) {
                let is_perceived = match passing.aspect {
                    Aspect::Effect { .. } => true,
                    Aspect::Description { .. } | Aspect::Presence => self.sees(self.room),
                };
                if is_perceived && world.passing_reaches(node, self.room) {
                    told.push(StoryMark::Open.on(&passing.text));
                }
            }
        }
        lines(told)
    }
}
