//! Sentences that say which things are where.

use super::names::clustered;
use crate::english::{and_list, capitalise, conjugate};
use crate::grammar::{Class, Prep};
use crate::perception::View;
use crate::world::Id;
use crate::world::definition::Kind;

/// From this many litres a thing stands where a smaller one lies.
const STANDING_BULK: f32 = 20.0;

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
            Kind::Detail => world[*id].def.exit.is_none() && self.sees(*id),
            _ => false,
        };
        for id in world[parent].children().iter().copied().filter(shown) {
            match groups
                .iter_mut()
                .find(|group| world[group[0]].family() == world[id].family())
            {
                Some(group) => group.push(id),
                None => groups.push(vec![id]),
            }
        }
        groups.sort_by_key(|group| world[group[0]].family());
        groups
    }

    /// One sentence for all that is at a parent: "The bar has a slate over it and a stool at it."
    pub(super) fn sentence_of_all(
        &self,
        groups: &[&[Id]],
        parent: Id,
        mention: Mention,
        most: usize,
        place_first: bool,
    ) -> String {
        let party = self.party(parent);
        let (subject, object) = match mention {
            Mention::ByName => (&*party.definite, &*party.definite),
            Mention::ByPronoun => (party.pronouns.they(), party.pronouns.them()),
            Mention::As(words) => (words, words),
        };
        let has = |things: &&[Id]| {
            let names = and_list(&clustered(self.world(), things.iter().copied(), most));
            format!(
                "{names} {} {}",
                self.prep_word(things[0]),
                party.pronouns.them()
            )
        };
        match groups {
            [] => String::new(),
            [things] => self.sentence_of(things, object, most, place_first),
            [earlier @ .., last] => {
                let verb = conjugate("have", !self.world()[parent].def.name.is_plural());
                let is_long = earlier.len() > 1 || groups.iter().any(|things| things.len() > 1);
                let joint = if is_long { ", and" } else { " and" };
                let earlier: Vec<String> = earlier.iter().map(has).collect();
                capitalise(&format!(
                    "{subject} {verb} {}{joint} {}.",
                    earlier.join(", "),
                    has(last)
                ))
            }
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
        let world = self.world();
        let names = and_list(&clustered(world, things.iter().copied(), most));
        let singular = things.len() == 1 && !world[things[0]].def.name.is_plural();
        let family = world[things[0]].family().unwrap_or(Prep::Near);
        let on_the_floor = world[things[0]]
            .parent()
            .is_some_and(|parent| world[parent].kind() == Kind::Middle)
            || (family.class() == Class::Near && family != Prep::Over)
            || matches!(family, Prep::CloseTo | Prep::Against | Prep::Under);
        let all = |test: fn(f32, bool) -> bool| {
            things
                .iter()
                .map(|&id| &world[id].def)
                .all(|def| def.kind == Kind::Thing && test(def.bulk, def.fixed))
        };
        let verb = match on_the_floor {
            true if all(|bulk, _| bulk >= STANDING_BULK) => "stand",
            true if all(|bulk, fixed| bulk < STANDING_BULK && !fixed) => "lie",
            _ => "be",
        };
        let verb = conjugate(verb, singular);
        let prep = self.prep_word(things[0]);
        let is_open_ground = world[things[0]]
            .parent()
            .is_some_and(|parent| world[parent].kind() == Kind::Middle)
            && world.node_def(self.room).cell.is_some();
        capitalise(&if is_open_ground {
            format!("{names} {verb} here.")
        } else if place_first {
            format!("{prep} {parent} {verb} {names}.")
        } else {
            format!("{names} {verb} {prep} {parent}.")
        })
    }
}
