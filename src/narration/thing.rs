//! One thing or detail: a level up and a level down, and the whole chain for `where`.

use super::directions::{ExitWord, way_word};
use super::prose::{lines, paragraph};
use super::things::Mention;
use crate::english::capitalise;
use crate::grammar::Prep;
use crate::perception::{View, passes};
use crate::world::Id;
use crate::world::definition::{Kind, Lid, Sense};

/// How many kinds of thing a close look takes in, for each preposition.
const MOST_KINDS: usize = 60;
const MOST_PEOPLE: usize = 24;

impl View<'_> {
    pub fn describe(&self, id: Id) -> String {
        if id == self.room {
            return self.describe_room(false);
        }
        lines([self.describe_as_it_is(id), self.passing_lines(id)])
    }

    fn describe_as_it_is(&self, id: Id) -> String {
        let world = self.world();
        let entity = &world[id];
        if entity.is_alive() {
            return self.portrait(id);
        }
        let seen = self.sees(id);
        if !seen && !self.is_known_without_groping(id) {
            return "It is within your reach, but you cannot see it. Try 'feel'.".to_owned();
        }
        let description = if seen {
            self.description(id)
        } else {
            self.about(id, "You can feel {it}, but cannot see {it.them}.")
        };
        let clouds = self.hanging_clouds(|detail| detail == id);
        let whereabouts = match entity.kind() {
            _ if !clouds.is_empty() && entity.def.exit.is_none() => clouds,
            Kind::Middle | Kind::Edge => self.about(id, "This is {it}."),
            Kind::Detail if entity.def.exit.is_some() => self.leads(id),
            _ if self.names_its_wearer(id) => {
                self.about(id, "{it} [hide] {it.their} wearer's face.")
            }
            _ if matches!(entity.family(), Some(Prep::HeldBy | Prep::WornBy)) => {
                let bearer = entity.parent().unwrap_or(id);
                let template = if world.is_worn(id) {
                    "{bearer} [be] wearing {it}."
                } else {
                    "{bearer} [be] holding {it}."
                };
                self.phrase(template, &[("it", id), ("bearer", bearer)], &[])
            }
            _ if seen && world.barred_side(id).is_some() => self.barrier_sentence(id),
            // That a detail is in the room goes without saying.
            Kind::Detail if entity.parent() == Some(self.room) => String::new(),
            _ => self.phrase(
                "{it} [be] {place}.",
                &[("it", id)],
                &[("place", &self.place_of(id))],
            ),
        };
        let state = [
            match entity.lid() {
                Some(Lid::Open) => "{it.they} [be] open.",
                Some(Lid::Locked) if world.has_bolt(id) => {
                    "{it.they} [be] closed, and bolted on this side."
                }
                // Only trying it tells whether a key has been turned.
                Some(Lid::Closed | Lid::Locked) => "{it.they} [be] closed.",
                None => "",
            },
            match (
                world.has_keyhole(id),
                world.has_bolt(id) && !entity.is_locked(),
            ) {
                (true, true) => "{it.they} [have] a keyhole, and a bolt on this side.",
                (true, false) => "{it.they} [have] a keyhole.",
                (false, true) => "{it.they} [have] a bolt on this side.",
                (false, false) => "",
            },
            if entity.is_lit() {
                "{it.they} [be] lit."
            } else {
                ""
            },
        ];
        let is_named = !whereabouts.is_empty();
        let mut beneath = self.one_level_down(id, is_named);
        if beneath.is_empty() && seen && self.is_dark_within(id) {
            beneath = "It is too dark there to make anything out.".to_owned();
        }
        let around = [
            whereabouts,
            self.about(id, &paragraph(state)),
            beneath,
            self.view_through(id),
        ];
        let text = lines([
            description,
            paragraph(around),
            self.writing_remarks(id),
            paragraph(self.ongoing(None, Some(id))),
        ]);
        if text.is_empty() {
            self.about(id, "Nothing about {it} catches your eye.")
        } else {
            text
        }
    }

    /// Whether it is a dark nook of a room that has light.
    fn is_dark_within(&self, id: Id) -> bool {
        let world = self.world();
        let around = self.cache().climate_at(world, id);
        world[id].sets_context() && around.beneath(world, [id].into_iter()).dark
    }

    /// `is_named` if the sentence before has named it.
    fn one_level_down(&self, id: Id, is_named: bool) -> String {
        let world = self.world();
        let (mention, it) = match world[id].kind() {
            Kind::Middle => (Mention::As("the middle"), "the middle"),
            _ if is_named => (Mention::ByPronoun, self.party(id).pronouns.them()),
            _ => (Mention::ByName, self.party(id).pronouns.them()),
        };
        let groups = self.things_at(id);
        let things = self.sentence_of_all(
            &groups.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            id,
            mention,
            MOST_KINDS,
            true,
        );
        let mut people: Vec<Id> = world[id]
            .children()
            .iter()
            .copied()
            .filter(|&child| world[child].is_alive() && self.can_name(child))
            .collect();
        people.sort_by_key(|&person| person != self.me);
        let more = people.split_off(people.len().min(MOST_PEOPLE)).len();
        let more = (more > 0).then(|| {
            format!(
                "So {} {} more.",
                crate::english::conjugate("be", more == 1),
                crate::english::cardinal(more)
            )
        });
        let it = is_named.then_some(it);
        paragraph(
            [things, self.who_is_where(&people, it)]
                .into_iter()
                .chain(more),
        )
    }

    /// What is under something, or behind it.
    pub fn describe_at(&self, id: Id, family: Prep) -> String {
        let world = self.world();
        let things = self
            .things_at(id)
            .into_iter()
            .find(|group| world[group[0]].family() == Some(family));
        let people: Vec<Id> = world
            .children_by(id, family)
            .filter(|&child| world[child].is_alive() && self.can_name(child))
            .take(MOST_PEOPLE)
            .collect();
        let found = paragraph(
            things
                .map(|things| self.sentence_of(&things, &self.the(id), MOST_KINDS, true))
                .into_iter()
                .chain([self.who_is_where(&people, None)]),
        );
        if found.is_empty() {
            format!("You see nothing {} {}.", family.text(), self.the(id))
        } else {
            found
        }
    }

    pub fn describe_inside(&self, id: Id) -> String {
        let world = self.world();
        let inside = self
            .things_at(id)
            .into_iter()
            .find(|group| world[group[0]].family() == Some(Prep::In));
        let carried_by_another = world.carrier(id).is_some_and(|carrier| carrier != self.me);
        match inside {
            Some(things) => self.sentence_of(&things, &self.the(id), MOST_KINDS, true),
            None if world[id].def.exit.is_some() || world[id].kind().is_detail() => {
                self.describe(id)
            }
            // Whoever looks into a mug of ale wants to see the ale.
            None if !world[id].def.allows(Prep::In) => self.describe(id),
            None if carried_by_another => self.about(
                id,
                "You cannot see into {it} while someone else has {it.them}.",
            ),
            None if world[id].is_closed() => {
                self.about(id, "{it} [be] closed. Open {it.them} first.")
            }
            None if !self.can_name(id) || (!self.sees(id) && world.keeper(id) != Some(self.me)) => {
                self.about(id, "You cannot see into {it}.")
            }
            None => self.about(id, "{it} [be] empty."),
        }
    }

    fn leads(&self, id: Id) -> String {
        let Some(exit) = &self.world()[id].def.exit else {
            return String::new();
        };
        let template = if exit.passable {
            "{it} [lead] {way}."
        } else if exit.is_arrival_only {
            "There is no way out by {it}."
        } else if ExitWord::of(&exit.direction).is_bearing() {
            "{it} [look] {way}."
        } else {
            ""
        };
        let leads = self.phrase(
            template,
            &[("it", id)],
            &[("way", &way_word(&exit.direction))],
        );
        let subject = if leads.is_empty() {
            "{it}"
        } else {
            "{it.they}"
        };
        let setting = match self.setting_of(id) {
            Some(place) => self.phrase(
                &format!("{subject} [be] {{place}}."),
                &[("it", id)],
                &[("place", &place)],
            ),
            None => String::new(),
        };
        paragraph([leads, setting])
    }

    /// What shows through an exit, or inside an enterable thing.
    fn view_through(&self, id: Id) -> String {
        let world = self.world();
        let Some((exit, end)) = world[id].def.exit.as_ref().zip(world.far_end(id)) else {
            return String::new();
        };
        let way = if exit.direction.is_empty() {
            self.about(id, "You could 'enter' {it.them}.")
        } else {
            String::new()
        };
        let beyond = world[end].node();
        if passes(world, id, &Sense::Sight).is_none() || !self.sees(world.room(beyond).middle) {
            return way;
        }
        let people: Vec<Id> = world
            .room(beyond)
            .people
            .iter()
            .copied()
            .filter(|&person| self.sees(person))
            .take(MOST_PEOPLE)
            .collect();
        let glimpse = match exit.direction.as_str() {
            "" => String::new(),
            _ => self.phrase(
                "Through {it.them} you can see {beyond}.",
                &[("it", id), ("beyond", beyond)],
                &[],
            ),
        };
        paragraph([way, glimpse, self.who_is_where(&people, None)])
    }

    /// The whole chain upward, in one sentence.
    pub fn whereabouts(&self, id: Id) -> String {
        let world = self.world();
        let mut sentence = self.about(id, "{it} [be]");
        if world[id].is_alive() {
            sentence = format!("{sentence} {}", self.posture_of(id));
        }
        let mut links = 0;
        for (child, prox) in world.chain(id) {
            // The middle and the edge have the room in their names.
            if matches!(world[child].kind(), Kind::Middle | Kind::Edge) && links > 0 {
                break;
            } else if links > 0 && !self.can_name(prox.parent) {
                continue;
            }
            let joint = match (links, world[child].is_alive(), world[prox.parent].kind()) {
                (0, ..) => " ".to_owned(),
                (_, true, _) => if child == self.me {
                    ", and you are "
                } else {
                    ", who is "
                }
                .to_owned(),
                (.., Kind::Room) => " ".to_owned(),
                (1, ..) if world[child].kind() == Kind::Thing => {
                    format!(
                        ", which {} ",
                        if world[child].def.name.is_plural() {
                            "are"
                        } else {
                            "is"
                        }
                    )
                }
                _ => ", ".to_owned(),
            };
            sentence = format!("{sentence}{joint}{}", self.place_of(child));
            links += 1;
        }
        if links == 0 {
            capitalise(&format!(
                "You are {} {}.",
                world.node_def(id).prep.text(),
                self.the(id)
            ))
        } else {
            sentence + "."
        }
    }
}
