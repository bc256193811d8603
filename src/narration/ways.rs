//! The ways out of a room.

use std::borrow::Cow;

use super::directions::{ExitWord, way_word};
use super::prose::paragraph;
use crate::english::{and_list, capitalise, conjugate, or_list};
use crate::grammar::COMPASS;
use crate::perception::View;
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::cell_key;

const MOST_EXITS: usize = 24;

impl View<'_> {
    /// The exits that a vehicle here could be steered by.
    pub(super) fn ways_on(&self) -> String {
        let world = self.world();
        let is_road = |id: &Id| {
            let leads_outdoors = world
                .far_end(*id)
                .is_some_and(|end| world.node_def(world[end].node()).outdoors);
            leads_outdoors && !world[*id].is_closed()
        };
        let roads = world
            .ways_known_to(self.me, self.room)
            .filter(is_road)
            .filter_map(|id| world[id].def.exit.as_ref());
        let ways: Vec<String> = roads
            .map(|exit| Style::Exit.paint(&exit.direction))
            .collect();
        if ways.is_empty() {
            String::new()
        } else {
            format!("You could drive {}.", or_list(&ways))
        }
    }

    /// "in the west wall", for an exit that is set in a detail that the reader knows of.
    pub(super) fn setting_of(&self, exit: Id) -> Option<String> {
        let parent = self.world()[exit].parent()?;
        (parent != self.world()[exit].node() && self.can_name(parent)).then(|| self.place_of(exit))
    }

    /// Each direction that can be taken from here, with the key of the room that it leads to.
    pub(super) fn destinations(&self) -> Vec<(&str, String)> {
        let world = self.world();
        let mut found = Vec::new();
        if let Some((field, here)) = world.cell_of(self.room) {
            for direction in COMPASS {
                if let Ok(cell) = world.field(field).step(here, direction.step) {
                    found.push((
                        direction.name,
                        cell_key(&world[field].key, cell).to_string(),
                    ));
                }
            }
        }
        for id in world.ways_known_to(self.me, self.room) {
            if let Some((exit, end)) = world[id].def.exit.as_ref().zip(world.far_end(id)) {
                let direction = exit.direction.as_str();
                found.retain(|(taken, _)| *taken != direction);
                found.push((direction, world[world[end].node()].key.to_string()));
            }
        }
        found
    }

    /// "Exits: north, up", for a reader who has asked for it. It is never wrapped, since a mapper reads one line.
    pub(super) fn exit_list(&self) -> String {
        let world = self.world();
        if !world.is_player(self.me) || !world.profile(self.me).display.exits {
            return String::new();
        }
        let destinations = self.destinations();
        let mut ways: Vec<&str> = destinations.iter().map(|(way, _)| *way).collect();
        if ways.is_empty() {
            ways.push("none");
        }
        Style::Verbatim.paint(&format!("Exits: {}", ways.join(", ")))
    }

    /// The exits of the room, with their doors and windows.
    pub fn ways_out(&self) -> String {
        let world = self.world();
        let ends = world.exits_known_to(self.me, self.room);
        let mut open = Vec::new();
        let mut shut = Vec::new();
        let mut windows = Vec::new();
        for id in ends.take(MOST_EXITS) {
            let Some(exit) = &world[id].def.exit else {
                continue;
            };
            let name = &world[id].def.name;
            let word = ExitWord::of(&exit.direction);
            let way = way_word(&exit.direction);
            let door = match self.setting_of(id) {
                Some(place) => [name.indefinite(), " ", &place].concat().into(),
                // A wardrobe or a carriage has only the one.
                None if world.host(self.room).is_some() => name.definite().into(),
                None => Cow::from(name.indefinite()),
            };
            let clause =
                |verb| [&door, " ", &conjugate(verb, !name.is_plural()), " ", &way].concat();
            if !exit.passable && !word.is_bearing() {
                windows.push(format!(
                    "there {} {door}",
                    conjugate("be", !name.is_plural())
                ));
            } else if !exit.passable {
                windows.push(clause("look"));
            } else if world[id].is_closed() {
                shut.push(format!(
                    "the way {way} {}by {door}",
                    if shut.is_empty() { "is shut " } else { "" }
                ));
            } else if name.has_word(&exit.direction) && world.host(self.room).is_some() {
                open.push(format!("there is {}", Style::Exit.paint(name.indefinite())));
            } else if open.is_empty() || word == ExitWord::Invented {
                open.push(clause("lead"));
            } else {
                open.push([&door, " ", &way].concat());
            }
        }
        let clauses = [open, shut, windows]
            .into_iter()
            .filter(|clauses| !clauses.is_empty());
        paragraph(clauses.map(|clauses| capitalise(&(and_list(&clauses) + "."))))
    }
}
