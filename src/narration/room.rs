//! A room, as `look` gives it.

use super::names::clustered;
use super::{lines, paragraph};
use crate::english::{and_list, capitalise, conjugate, or_list, with_article};
use crate::grammar::Direction;
use crate::perception::{Occasion, View};
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::{Kind, Sense};
use crate::world::event::{Event, Part};

/// About how many kinds of thing one look takes in, shared among the places that have any.
const KINDS_IN_A_LOOK: usize = 40;
const MOST_PLACES: usize = 16;
const MOST_ONGOING: usize = 8;
const MOST_EXITS: usize = 24;

impl View<'_> {
    pub(super) fn room_title(&self) -> String {
        if self.sees(self.room) {
            capitalise(self.world[self.room].def.name.text())
        } else {
            "Darkness".to_owned()
        }
    }

    pub fn describe_room(&self, brief: bool) -> String {
        let (world, room) = (self.world, self.room);
        let visible = self.sees(room);
        let title = Style::Title.paint(&self.room_title());
        let description = if visible && !brief {
            self.description(room)
        } else {
            String::new()
        };
        let air = self
            .climate()
            .states(world)
            .map(|(_, state)| state.text.clone());
        let clouds = self.hanging_clouds(|detail| !world.is_under(self.me, detail));
        let furnishings = self.furnishings(&description);
        let setting = paragraph([description].into_iter().chain(air).chain([clouds]));
        let ways = paragraph([self.surroundings(), self.ways_out(), self.outlook()]);
        lines([
            title,
            setting,
            furnishings,
            paragraph(self.ongoing(None, None)),
            self.company(),
            ways,
        ])
    }

    pub(super) fn hanging_clouds(&self, is_wanted: impl Fn(Id) -> bool) -> String {
        paragraph(
            self.clouds()
                .into_iter()
                .filter(|(detail, _)| is_wanted(*detail))
                .map(|(detail, state)| {
                    let cloud = with_article(state.cloud.as_deref().unwrap_or_default());
                    let prep = if self.world[detail].kind() == Kind::Middle {
                        "in"
                    } else {
                        "around"
                    };
                    capitalise(&format!("{cloud} hangs {prep} {}.", self.the(detail)))
                }),
        )
    }

    /// From inside an enterable thing, where it is and whatever can be seen of that.
    pub fn outlook(&self) -> String {
        let world = self.world;
        let Some(host) = world.host(self.room) else {
            return String::new();
        };
        if crate::perception::passes(world, host, &Sense::Sight).is_none()
            || !self.sees(world.room(world[host].node()).middle)
        {
            return String::new();
        }
        let outside = View::of(world, self.cache, host);
        let place = format!(
            "{} {}",
            world.node_def(outside.room).prep.text(),
            outside.the(outside.room)
        );
        let people: Vec<Id> = outside
            .people()
            .filter(|&id| self.sees(id))
            .take(MOST_PLACES)
            .collect();
        let company = if people.is_empty() {
            String::new()
        } else {
            format!("You can see {} outside.", and_list(&self.names_of(&people)))
        };
        let ways = if world[host].def.extra.vehicle {
            paragraph([outside.surroundings(), outside.ways_on()])
        } else {
            String::new()
        };
        paragraph([
            self.phrase("{it} [be] {place}.", &[("it", host)], &[("place", &place)]),
            company,
            ways,
        ])
    }

    /// The details and what is directly at them. A detail that the description names needs no second mention.
    fn furnishings(&self, description: &str) -> String {
        let world = self.world;
        let mut details: Vec<Id> = world[self.room].children().to_vec();
        let mut places: Vec<(Id, Vec<Id>)> = Vec::new();
        let mut bare = Vec::new();
        let mut next = 0;
        while let Some(&detail) = details.get(next) {
            next += 1;
            let before = places.len();
            for mut group in self.things_at(detail) {
                details.extend(group.extract_if(.., |id| world[*id].kind() == Kind::Detail));
                places.extend((!group.is_empty()).then_some((detail, group)));
            }
            let def = &world[detail].def;
            if places.len() == before
                && def.kind == Kind::Detail
                && def.exit.is_none()
                && self.sees(detail)
            {
                bare.push(detail);
            }
        }
        // The middle and the edge come first in a room, and read better last.
        places.sort_by_key(|(detail, _)| world[*detail].kind() != Kind::Detail);
        let few_people = world.room(self.room).people.len() <= MOST_PLACES;
        for &person in world
            .room(self.room)
            .people
            .iter()
            .filter(|&&id| few_people && self.can_name(id))
        {
            let dropped = self
                .things_at(person)
                .into_iter()
                .filter(|group| !world.goes_along(group[0]));
            places.extend(dropped.map(|group| (person, group)));
        }
        bare.extend(
            places
                .split_off(places.len().min(MOST_PLACES))
                .into_iter()
                .map(|(detail, _)| detail),
        );
        bare.dedup();
        if !bare.is_empty() {
            let described = description.to_lowercase();
            bare.retain(|&id| {
                world[id].kind() == Kind::Detail
                    && !described.contains(&world[id].def.name.text().to_lowercase())
            });
        }
        let is_cluttered =
            places.iter().map(|(_, things)| things.len()).sum::<usize>() > KINDS_IN_A_LOOK;
        let most = if is_cluttered {
            (KINDS_IN_A_LOOK / places.len().max(2)).max(3)
        } else {
            KINDS_IN_A_LOOK
        };
        let sentences = places
            .chunk_by(|(a, _), (b, _)| a == b)
            .enumerate()
            .map(|(n, groups)| {
                let parent = groups[0].0;
                let groups: Vec<&[Id]> =
                    groups.iter().map(|(_, things)| things.as_slice()).collect();
                self.sentence_of_all(&groups, parent, &self.the(parent), most, n % 2 == 0)
            });
        let also = (!bare.is_empty()).then(|| {
            let names = and_list(&clustered(world, bare.iter().copied(), MOST_PLACES));
            if places.is_empty() {
                format!("You can see {names}.")
            } else {
                format!("You can also see {names}.")
            }
        });
        let text = paragraph(sentences.chain(also));
        if is_cluttered && text.contains(" other things") {
            text + " (Look at a place to see more.)"
        } else {
            text
        }
    }

    /// The exits that a vehicle here could be steered by.
    fn ways_on(&self) -> String {
        let world = self.world;
        let is_road = |id: &Id| {
            let leads_outdoors = world
                .far_end(*id)
                .is_some_and(|end| world.node_def(world[end].node()).outdoors);
            world[*id].kind() == Kind::Detail && leads_outdoors && !world[*id].is_closed()
        };
        let roads = world
            .room(self.room)
            .exits
            .iter()
            .copied()
            .filter(is_road)
            .filter_map(|id| world[id].def.exit.as_ref());
        let ways: Vec<String> = roads
            .filter(|exit| exit.passable)
            .map(|exit| Style::Exit.paint(&exit.direction))
            .collect();
        if ways.is_empty() {
            String::new()
        } else {
            format!("You could drive {}.", or_list(&ways))
        }
    }

    fn ways_out(&self) -> String {
        let world = self.world;
        let ends = world
            .room(self.room)
            .exits
            .iter()
            .filter(|&&id| world[id].kind() == Kind::Detail);
        let (mut open, mut shut, mut windows) = (Vec::new(), Vec::new(), Vec::new());
        for &id in ends.take(MOST_EXITS) {
            let Some(exit) = &world[id].def.exit else {
                continue;
            };
            let name = &world[id].def.name;
            let way = way_word(&exit.direction);
            let clause = |verb| {
                format!(
                    "{} {} {way}",
                    name.indefinite(),
                    conjugate(verb, !name.is_plural())
                )
            };
            if !exit.passable && Direction::parse(&exit.direction).is_none() {
                windows.push(format!(
                    "there {} {}",
                    conjugate("be", !name.is_plural()),
                    name.indefinite()
                ));
            } else if !exit.passable {
                windows.push(clause("look"));
            } else if world[id].is_closed() {
                shut.push(format!(
                    "the way {way} {}by {}",
                    if shut.is_empty() { "is shut " } else { "" },
                    name.indefinite()
                ));
            } else if name.has_word(&exit.direction) && world.host(self.room).is_some() {
                open.push(format!("there is {}", Style::Exit.paint(name.indefinite())));
            } else if open.is_empty() || way.starts_with("on (") {
                open.push(clause("lead"));
            } else {
                open.push(format!("{} {way}", name.indefinite()));
            }
        }
        let clauses = [open, shut, windows]
            .into_iter()
            .filter(|clauses| !clauses.is_empty());
        paragraph(clauses.map(|clauses| capitalise(&format!("{}.", and_list(&clauses)))))
    }

    /// The timed events in progress, in one sense or in all, and from one source or from all.
    pub fn ongoing(&self, sense: Option<&Sense>, from: Option<Id>) -> Vec<String> {
        self.ongoing_from(
            &from.map_or_else(|| self.ongoing_sources(), |source| vec![source]),
            sense,
            false,
        )
    }

    /// As [`Self::ongoing`], for something that the reader has a hand on.
    pub fn ongoing_in_contact(&self, sense: &Sense, source: Id) -> Vec<String> {
        self.ongoing_from(&[source], Some(sense), true)
    }

    fn ongoing_from(&self, sources: &[Id], sense: Option<&Sense>, in_contact: bool) -> Vec<String> {
        let world = self.world;
        let mut told: Vec<String> = Vec::new();
        for (source, timed) in sources
            .iter()
            .flat_map(|&id| world[id].running().map(move |timed| (id, timed)))
        {
            let mut event =
                Event::authored(source, world.starter(source, &timed.id), &timed.during);
            event.touching = in_contact.then_some(self.me);
            if sense.is_some_and(|sense| !keep_only(&mut event.part, sense)) {
                continue;
            }
            told.extend(self.tell_of(&event).filter(|text| !told.contains(text)));
            if told.len() == MOST_ONGOING {
                break;
            }
        }
        told
    }

    /// The authored description, or what has taken its place, with the notes that this reader notices.
    pub(super) fn description(&self, id: Id) -> String {
        let (world, def) = (self.world, &self.world[id].def);
        let ruined = def
            .extra
            .persistence
            .is_some_and(|limit| world[id].number("damage").unwrap_or(0) > limit);
        let body = match &def.extra.ruined {
            Some(text) if ruined => text.clone(),
            _ if ruined || def.description.is_empty() => self.generated(id),
            _ => def.description.to_string(),
        };
        let noticed = def.extra.notes.iter().filter(|note| {
            note.needs
                .as_ref()
                .is_none_or(|name| world.has_trait(self.me, name))
                && Occasion::new(id, Some(self.me)).all_hold(world, self.cache, &note.when)
        });
        let notes =
            noticed.map(|note| self.phrase(&note.text, &[("this", id), ("actor", self.me)], &[]));
        paragraph([body].into_iter().chain(notes))
    }
}

/// A direction as it follows "leads". A builder's own word is given as something to type.
pub(super) fn way_word(direction: &str) -> String {
    let way = Style::Exit.paint(direction);
    if matches!(direction, "in" | "out") || Direction::parse(direction).is_some() {
        way
    } else {
        format!("on ('{way}')")
    }
}

/// Cuts an event down to one sense. Returns whether any of it is left.
fn keep_only(part: &mut Part, sense: &Sense) -> bool {
    let count = part.parts.len();
    part.parts.retain_mut(|inner| keep_only(inner, sense));
    if part.sense.as_ref() != Some(sense) {
        part.sense = None;
        if part.parts.len() < count {
            part.wordings.clear();
        }
    }
    part.sense.is_some() || !part.parts.is_empty()
}
