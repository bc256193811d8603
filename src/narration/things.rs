//! Sentences that say which things are where.

use super::names::{clustered, clusters};
use super::prose::paragraph;
use crate::english::{and_list, capitalise, conjugate};
use crate::grammar::{Class, Prep};
use crate::perception::View;
use crate::world::Id;
use crate::world::definition::{Def, Kind};

/// From this many litres a thing stands where a smaller one lies.
const STANDING_BULK: f32 = 20.0;

/// A longer list than this has a sentence to itself.
const MOST_KINDS_IN_A_CLAUSE: usize = 2;

/// How a sentence refers to the parent of the things in it.
#[derive(Clone, Copy)]
pub(super) enum Mention {
    ByName,
    /// It has just been named.
    ByPronoun,
    /// In these words.
    As(&'static str),
}

impl View<'_> {
    /// The visible things and details directly at `parent`, by preposition.
    pub(super) fn things_at(&self, parent: Id) -> Vec<Vec<Id>> {
        let world = self.world();
        let mut groups: Vec<Vec<Id>> = Vec::new();
        let shown = |id: &Id| match world[*id].kind() {
            Kind::Thing => self.can_name(*id),
            Kind::Detail => self.sees(*id),
            _ => false,
        };
        for id in world[parent].children().iter().copied().filter(shown) {
            match groups
                .iter_mut()
                .find(|group| self.told_family(group[0]) == self.told_family(id))
            {
                Some(group) => group.push(id),
                None => groups.push(vec![id]),
            }
        }
        groups.sort_by_key(|group| world[group[0]].family());
        groups
    }

    /// To be in the middle of the middle is to be in the middle, and reads the same.
    fn told_family(&self, id: Id) -> Option<Prep> {
        match self.world()[id].family() {
            Some(Prep::InTheCenterOf) if self.is_in_the_middle(id) => Some(Prep::In),
            family => family,
        }
    }

    /// All that is at a parent, two prepositions to a sentence: "At the bar stands a stool, and a slate hangs
    /// over it."
    pub(super) fn sentence_of_all(
        &self,
        groups: &[&[Id]],
        parent: Id,
        mention: Mention,
        most: usize,
        place_first: bool,
    ) -> String {
        let world = self.world();
        let party = self.party(parent);
        let name = match mention {
            Mention::ByName => &*party.definite,
            Mention::ByPronoun => party.pronouns.them(),
            Mention::As(words) => words,
        };
        // What is merely near is told last, so that it can be "nearby".
        let mut groups = groups.to_vec();
        groups.sort_by_key(|things| match world[things[0]].family() {
            Some(Prep::Near) => 2,
            Some(Prep::Over) => 1,
            _ => 0,
        });
        let mut sentences = Vec::new();
        let is_long =
            |things: &&[Id]| clusters(world, things.iter().copied()).len() > MOST_KINDS_IN_A_CLAUSE;
        let to_a_sentence = if groups.len() > 1 && groups.iter().any(is_long) {
            1
        } else {
            2
        };
        for pair in groups.chunks(to_a_sentence) {
            let mut text = self.clause_of(pair[0], name, most, place_first || groups.len() > 1);
            if let Some(things) = pair.get(1) {
                let place = match world[things[0]].family() {
                    Some(Prep::Near) => "nearby".to_owned(),
                    _ => format!("{} {}", self.prep_word(things[0]), party.pronouns.them()),
                };
                let names = and_list(&clustered(world, things.iter().copied(), most));
                text = format!("{text}, and {names} {} {place}", self.verb_for(things));
            }
            sentences.push(capitalise(&(text + ".")));
        }
        paragraph(sentences)
    }

    /// "On it are a plate and two mugs.", or with `place_first` unset, "A plate and two mugs are on it."
    pub(super) fn sentence_of(
        &self,
        things: &[Id],
        parent: &str,
        most: usize,
        place_first: bool,
    ) -> String {
        capitalise(&(self.clause_of(things, parent, most, place_first) + "."))
    }

    fn clause_of(&self, things: &[Id], parent: &str, most: usize, place_first: bool) -> String {
        let world = self.world();
        let names = and_list(&clustered(world, things.iter().copied(), most));
        let verb = self.verb_for(things);
        let prep = self.prep_word(things[0]);
        if self.is_in_the_middle(things[0]) && world.node_def(self.room).cell.is_some() {
            format!("{names} {verb} here")
        } else if place_first {
            format!("{prep} {parent} {verb} {names}")
        } else {
            format!("{names} {verb} {prep} {parent}")
        }
    }

    fn is_in_the_middle(&self, id: Id) -> bool {
        let world = self.world();
        world[id]
            .parent()
            .is_some_and(|parent| world[parent].kind() == Kind::Middle)
    }

    /// Whether things that share a prox stand there, lie, hang or just are.
    fn verb_for(&self, things: &[Id]) -> String {
        let world = self.world();
        let singular = things.len() == 1 && !world[things[0]].def.name.is_plural();
        let family = world[things[0]].family().unwrap_or(Prep::Near);
        let on_the_floor = self.is_in_the_middle(things[0])
            || family.class() == Class::Near
            || matches!(family, Prep::CloseTo | Prep::Against | Prep::Under);
        let all = |test: fn(&Def) -> bool| {
            let mut defs = things.iter().map(|&id| &world[id].def);
            defs.all(|def| def.kind == Kind::Thing && test(def))
        };
        let verb = match on_the_floor {
            _ if family == Prep::Over && all(|_| true) => "hang",
            true if all(|def| def.bulk >= STANDING_BULK || def.seats > 0) => "stand",
            true if all(|def| def.bulk < STANDING_BULK && !def.fixed) => "lie",
            _ => "be",
        };
        conjugate(verb, singular).into()
    }
}
