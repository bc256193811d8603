//! A room, as `look` gives it.

use super::prose::{lines, paragraph};
use crate::english::{and_list, capitalise, with_article};
use crate::perception::View;
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::{Kind, Sense};
use crate::world::event::Event;

/// The most people who are named to someone looking out of a carriage.
const MOST_OUTSIDE: usize = 16;
const MOST_ONGOING: usize = 8;

impl View<'_> {
    pub(super) fn room_title(&self) -> String {
        if self.sees(self.room) {
            capitalise(self.world()[self.room].def.name.text())
        } else {
            "Darkness".to_owned()
        }
    }

    pub fn describe_room(&self, brief: bool) -> String {
        let world = self.world();
        let room = self.room;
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
                    let prep = if self.world()[detail].kind() == Kind::Middle {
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
        let world = self.world();
        let Some(host) = world.host(self.room) else {
            return String::new();
        };
        if crate::perception::passes(world, host, &Sense::Sight).is_none()
            || !self.sees(world.room(world[host].node()).middle)
        {
            return String::new();
        }
        let outside = self.through(host);
        let place = format!(
            "{} {}",
            world.node_def(outside.room).prep.text(),
            outside.the(outside.room)
        );
        let people: Vec<Id> = outside
            .people()
            .filter(|&id| self.sees(id))
            .take(MOST_OUTSIDE)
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
        let world = self.world();
        let mut told: Vec<String> = Vec::new();
        for (source, timed) in sources
            .iter()
            .flat_map(|&id| world[id].running().map(move |timed| (id, timed)))
        {
            let mut event =
                Event::authored(source, world.starter(source, &timed.id), &timed.during);
            event.touching = in_contact.then_some(self.me);
            if sense.is_some_and(|sense| !event.part.keep_only(sense)) {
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
        let world = self.world();
        let def = &self.world()[id].def;
        let ruined = def
            .extra
            .persistence
            .is_some_and(|limit| world[id].number("damage").unwrap_or(0) > limit);
        let body = match &def.extra.ruined {
            Some(text) if ruined => text.clone(),
            _ if ruined || def.description.is_empty() => self.generated(id),
            _ => def.description.to_string(),
        };
        let noticed = def.extra.notes.iter().filter(|note| self.notices(id, note));
        let notes =
            noticed.map(|note| self.phrase(&note.text, &[("this", id), ("actor", self.me)], &[]));
        paragraph([body].into_iter().chain(notes))
    }
}
