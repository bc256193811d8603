//! What someone can tell of the hour and the weather from where they are.

use super::hours::{by_the_clock, plain_date, roughly};
use super::prose::paragraph;
use crate::perception::{Climate, Occasion, View};
use crate::text::StoryMark;
use crate::world::definition::{AIR, Band, Value, WEATHER};
use crate::world::{Aspect, Id};

/// The value of state that makes a thing tell the time.
const TIMEPIECE: &str = "timepiece";

impl View<'_> {
    pub fn tell_time(&self) -> String {
        let world = self.world();
        let calendar = &world.library().calendar;
        let today = world.today();
        let part = today.part.map(|part| part.name.as_str());
        let sees_sky = self.sees_sky();
        let hour = match (self.timepiece(), part) {
            (Some(timepiece), _) => {
                let time = by_the_clock(calendar, today.time);
                let of_day = part
                    .map(|part| format!("It is {part}."))
                    .unwrap_or_default();
                paragraph([of_day, format!("By {} it is {time}.", self.the(timepiece))])
            }
            (None, Some(part)) if sees_sky => {
                format!("It is {part}, at about {}.", roughly(calendar, today.time))
            }
            (None, None) if sees_sky => format!("It is about {}.", roughly(calendar, today.time)),
            (None, Some(part)) => {
                format!("You cannot see the sky from here, but it must be {part}.")
            }
            (None, None) => {
                "You cannot see the sky from here, and have lost track of the hour.".to_owned()
            }
        };
        let sky = match today.part {
            Some(part) if sees_sky => part.sky.as_str(),
            _ => "",
        };
        let date = match &calendar.date {
            Some(template) => self.recite(template, Occasion::new(self.room, Some(self.me))),
            None => plain_date(&today),
        };
        paragraph([&hour, sky, &date])
    }

    pub fn tell_weather(&self) -> String {
        let world = self.world();
        let season = world
            .today()
            .season()
            .map(|season| format!("It is {season}."))
            .unwrap_or_default();
        if world.node_def(self.room).outdoors {
            return paragraph([self.weather_in(self.room, self.climate()), season]);
        }
        match self.opening() {
            Some((exit, outside)) => {
                let weather = self.weather_in(outside, &Climate::of_room(world, outside));
                paragraph([self.about(exit, "You look out by {it}."), weather, season])
            }
            None => paragraph([
                "There is no telling from in here what the weather is doing.",
                &season,
            ]),
        }
    }

    fn weather_in(&self, room: Id, climate: &Climate) -> String {
        let world = self.world();
        let mut sentences = Vec::new();
        for passing in world
            .nodes_around(room)
            .filter(|&node| world.passing_reaches(node, room))
            .flat_map(|node| self.passing_on(node))
        {
            if matches!(&passing.aspect, Aspect::Effect { id, .. } if id == WEATHER)
                && !passing.text.is_empty()
            {
                sentences.push(StoryMark::Open.on(&passing.text));
            }
        }
        let mut unremarked = "The weather is nothing to remark on.".to_owned();
        for (effect, state) in climate.states(world) {
            if [WEATHER, AIR].contains(&effect.id.as_str()) && !state.text.is_empty() {
                sentences.push(state.text.clone());
            } else if effect.id == WEATHER {
                unremarked = format!("The weather is {}.", state.id.replace('_', " "));
            }
        }
        if sentences.is_empty() {
            unremarked
        } else {
            paragraph(sentences)
        }
    }

    fn sees_sky(&self) -> bool {
        let world = self.world();
        let is_clear = |climate: &Climate| climate.range == Some(Band::Bordering);
        if world.node_def(self.room).outdoors {
            return is_clear(self.climate());
        }
        self.opening()
            .is_some_and(|(_, outside)| is_clear(&Climate::of_room(world, outside)))
    }

    /// An open door or a window in sight that gives on the open air, and the room out there.
    fn opening(&self) -> Option<(Id, Id)> {
        let world = self.world();
        world.room(self.room).exits.iter().find_map(|&exit| {
            let outside = world[world.far_end(exit)?].node();
            let is_glazed = world[exit].def.exit.as_ref()?.light_when_closed > 0.0;
            let shows = is_glazed || !world[exit].is_closed();
            (shows && world.node_def(outside).outdoors && self.sees(exit))
                .then_some((exit, outside))
        })
    }

    /// A clock in sight, or a watch of the reader's own.
    fn timepiece(&self) -> Option<Id> {
        let world = self.world();
        world.subtree(self.room).into_iter().find(|&id| {
            world[id].value(TIMEPIECE) == Some(&Value::Flag(true))
                && world.carrier(id).is_none_or(|carrier| carrier == self.me)
                && self.sees(id)
        })
    }
}
