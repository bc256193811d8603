//! Sentences that say which things are where.

use super::names::clusters;
use super::prose::paragraph;
use crate::english::{and_list, capitalise, conjugate};
use crate::grammar::{Class, Prep};
use crate::perception::View;
use crate::world::definition::{Def, Kind};
use crate::world::{Id, Silhouette};

/// Above this many litres a thing stands, unless it is flat.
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

fn is_flat(def: &Def) -> bool {
    def.extra.dimensions.map(Silhouette::of) == Some(Silhouette::Slab)
}

fn stands(def: &Def) -> bool {
    def.seats > 0 || (def.bulk > STANDING_BULK && !is_flat(def))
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
    /// above."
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
        let may_pair = !groups.iter().any(is_long);
        let mut untold = groups.iter().peekable();
        while let Some(first) = untold.next() {
            let mut text = self.clause_of(first, name, most, place_first || groups.len() > 1);
            if may_pair
                && let Some(things) = untold.peek()
                && let Some(place) = self.second_place(things[0], parent, mention)
            {
                let names = and_list(&self.clustered(things.iter().copied(), most));
                text = format!("{text}, and {names} {} {place}", self.verb_for(things));
                untold.next();
            }
            sentences.push(capitalise(&(text + ".")));
        }
        paragraph(sentences)
    }

    /// Where a thing is, for the second half of a sentence. After a parent that is named, "it" would seem to be
    /// the thing in the first half.
    fn second_place(&self, thing: Id, parent: Id, mention: Mention) -> Option<String> {
        match (self.world()[thing].family(), mention) {
            (Some(Prep::Near), _) => Some("nearby".to_owned()),
            (Some(Prep::Over), _) => Some("above".to_owned()),
            (_, Mention::ByPronoun) => {
                let them = self.party(parent).pronouns.them();
                Some(format!("{} {them}", self.prep_word(thing)))
            }
            _ => None,
        }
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
        let names = and_list(&self.clustered(things.iter().copied(), most));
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
            true if all(stands) => "stand",
            true if all(|def| !stands(def) && (!def.fixed || is_flat(def))) => "lie",
            _ => "be",
        };
        conjugate(verb, singular).into()
    }
}
