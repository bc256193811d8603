//! Finds where something is written.

use super::edit::EditSubject;
use super::folio::Folio;
use super::ids::{called, id_of, outer_of};
use super::manuscript::{Manuscript, PathStep, then};
use crate::content::format::{EntryRole, PrototypeKind};
use crate::content::{CHILDREN, Node, standard_texts};
use crate::grammar::Direction;
use crate::world::definition::{
    Cell, ExitDef, WORLD_KEY, area_of, block_key, cell_key, parse_cell_key,
};

/// Longer than any line of prototypes that a sound world has.
const LONGEST_LINEAGE: usize = 66;

pub(super) const ENDS: [&str; 2] = ["from", "to"];

/// An entry in a file.
#[derive(Clone)]
pub(super) struct Location {
    /// The area whose file it is in.
    pub area: String,
    /// From the top of that file.
    pub path: Vec<PathStep>,
    /// What it describes.
    pub role: EntryRole,
    /// For an exit, which of its [`ENDS`] was asked for.
    pub near_end: usize,
}

impl Location {
    pub fn of_area(area: &str) -> Self {
        Self {
            area: area.to_owned(),
            path: Vec::new(),
            role: EntryRole::Area,
            near_end: 0,
        }
    }

    pub fn field(&self, name: &'static str) -> Vec<PathStep> {
        then(&self.path, PathStep::Field(name))
    }

    fn enter(&mut self, list: &'static str, index: usize, role: EntryRole) {
        self.path
            .extend([PathStep::Field(list), PathStep::Item(index)]);
        self.role = role;
    }
}

pub(super) fn word_of(entry: Node, field: &str) -> Option<String> {
    entry.get(field)?.without_some().word()
}

fn items_of<'a>(entry: Node<'a>, list: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let list = entry.get(list).map(Node::without_some);
    list.into_iter().flat_map(Node::items)
}

fn index_of(entry: Node, list: &str, id: &str) -> Option<usize> {
    items_of(entry, list).position(|item| word_of(item, "id").as_deref() == Some(id))
}

pub(super) fn cell_of(entry: Node) -> Option<Cell> {
    let numbers = entry.get("cell")?.without_some().items();
    let numbers: Vec<i32> = numbers
        .filter_map(|item| Some(item.number()? as i32))
        .collect();
    numbers.try_into().ok()
}

pub(super) fn cell_text([east, north, up]: Cell) -> String {
    format!("({east}, {north}, {up})")
}

/// The key of a room that is named in an area's file.
pub(super) fn site_key(area: &str, written: &str) -> String {
    if written.contains('/') {
        written.to_owned()
    } else {
        format!("{area}/{written}")
    }
}

pub(super) fn direction_of(end: Node) -> Option<String> {
    let written = word_of(end, "direction")?;
    Some(Direction::parse(&written).map_or(written, |known| known.name.to_owned()))
}

/// The key of one end of an exit that is written in an area's file.
pub(super) fn end_key(area: &str, exit: Node, side: &str) -> Option<String> {
    let end = exit.get(side)?.without_some();
    let mut room = site_key(area, &word_of(end, "room")?);
    if let Some(cell) = cell_of(end) {
        room = cell_key(&room, cell).to_string();
    }
    Some(match word_of(exit, "id") {
        Some(id) => format!("{room}/{id}"),
        None => format!("{room}/:{}", direction_of(end)?),
    })
}

pub(super) fn role_in(list: &str) -> EntryRole {
    match list {
        "details" => EntryRole::Detail,
        "things" => EntryRole::Thing,
        _ => EntryRole::Creature,
    }
}

/// The role that a prototype gives itself, by its `kind` or by the name before it.
pub(super) fn own_role(prototype: Node) -> Option<EntryRole> {
    let kind = prototype.get("kind").unwrap_or(prototype).name();
    Node::first_in(kind).scalar().map(PrototypeKind::role)
}

impl<'w> Folio<'w> {
    /// `here` is the area that is given a `world`, if none has one.
    pub fn locate_subject(
        &mut self,
        subject: &EditSubject,
        here: &str,
    ) -> Result<Location, String> {
        match subject {
            EditSubject::Keyed(key) if **key == *WORLD_KEY => self.locate_world(here),
            EditSubject::Keyed(key) => self.locate(key),
            EditSubject::Prototype(id) => {
                let mut location = self.own_prototype(id)?.ok_or_else(|| match standard("prototypes", id) {
                    Some(_) => format!("That prototype is built in. 'build prototype NAME like {id}' makes one that you can change."),
                    None => "There is no such prototype.".to_owned(),
                })?;
                location.role = self.role_of_prototype(id)?;
                Ok(location)
            }
        }
    }

    fn locate_world(&mut self, here: &str) -> Result<Location, String> {
        let mut location = Location::of_area(here);
        for area in self.areas_where(|outline| outline.has_field("world")) {
            if self.area(&area)?.root().get("world").is_some() {
                location.area = area;
            }
        }
        location.path.push(PathStep::Field("world"));
        location.role = EntryRole::World;
        Ok(location)
    }

    /// The exit that a key is one end of. The way into a thing is not written as one.
    pub fn exit_at(&self, key: &str) -> Option<&'w ExitDef> {
        let def = &self.definition.authored(key)?.def;
        if !def.kind.is_detail() || outer_of(key) != block_key(key) {
            return None;
        }
        def.exit.as_deref()
    }

    /// A cell that nobody has authored is given an entry.
    pub fn locate(&mut self, key: &str) -> Result<Location, String> {
        if let Some(exit) = self.exit_at(key) {
            return self.locate_exit(key, &exit.other_end);
        }
        let definition = self.definition;
        let missing = || match definition.authored(key) {
            Some(entry) if entry.def.kind.is_detail() && id_of(key).starts_with(':') => {
                "Every room has that, so it is not written. Try 'edit here'.".to_owned()
            }
            Some(_) => format!(
                "The files do not give {} an entry of its own. It comes with a prototype, so edit that: 'edit prototype ID'.",
                called(definition, key)
            ),
            None => format!("The files have no {key}."),
        };
        let mut parts = key.split('/');
        let mut location = Location::of_area(parts.next().unwrap_or(key));
        let manuscript = self.area(&location.area)?;
        if let Some(site) = parts.next() {
            enter_site(manuscript, &mut location, site).ok_or_else(missing)?;
        }
        for part in parts {
            enter_item(manuscript, &mut location, part).ok_or_else(missing)?;
        }
        Ok(location)
    }

    fn locate_exit(&mut self, key: &str, other_end: &str) -> Result<Location, String> {
        let likely = [area_of(key), area_of(other_end)].map(String::from);
        let others = self.areas_where(|outline| outline.may_reach_into(area_of(key)));
        for area in likely.into_iter().chain(others) {
            for (index, exit) in items_of(self.area(&area)?.root(), "exits").enumerate() {
                let is_it = |side: &&str| end_key(&area, exit, side).as_deref() == Some(key);
                if let Some(near_end) = ENDS.iter().position(is_it) {
                    let mut location = Location::of_area(&area);
                    location.enter("exits", index, EntryRole::Exit);
                    location.near_end = near_end;
                    return Ok(location);
                }
            }
        }
        Err("That exit takes its ends from a prototype, so edit that: 'edit prototype ID'.".into())
    }

    fn own_prototype(&mut self, id: &str) -> Result<Option<Location>, String> {
        for area in self.areas_where(|outline| outline.has_field("prototypes")) {
            if let Some(index) = index_of(self.area(&area)?.root(), "prototypes", id) {
                let mut location = Location::of_area(&area);
                location.enter("prototypes", index, EntryRole::Thing);
                return Ok(Some(location));
            }
        }
        Ok(None)
    }

    /// The text of a prototype, and of each that it is like in turn, with their ids.
    pub fn lineage(&mut self, id: &str) -> Result<Vec<(String, String)>, String> {
        let mut lineage = Vec::new();
        let mut next = Some(id.to_owned());
        while let Some(id) = next.take()
            && lineage.len() < LONGEST_LINEAGE
        {
            let text = match self.own_prototype(&id)? {
                Some(location) => self.text_at(&location.area, &location.path)?,
                None => standard("prototypes", &id).map(|node| node.text.to_owned()),
            };
            if let Some(text) = text {
                next = word_of(Node::leading(&text), "like");
                lineage.push((id, text));
            }
        }
        Ok(lineage)
    }

    pub fn role_of_prototype(&mut self, id: &str) -> Result<EntryRole, String> {
        let lineage = self.lineage(id)?;
        let role = lineage
            .iter()
            .find_map(|(_, text)| own_role(Node::leading(text)));
        Ok(role.unwrap_or(EntryRole::Thing))
    }

    /// What an entry would inherit for a field, with the prototype that it comes from.
    pub fn inherited(
        &mut self,
        entry: &Location,
        field: &str,
    ) -> Result<Option<(String, String)>, String> {
        let like = self
            .area(&entry.area)?
            .find(&entry.path)
            .and_then(|node| word_of(node, "like"));
        let is_own = CHILDREN.contains(&field) || ["id", "was", "like"].contains(&field);
        let (Some(like), false) = (like, is_own) else {
            return Ok(None);
        };
        for (id, text) in self.lineage(&like)? {
            if let Some(value) = Node::leading(&text).get(field) {
                return Ok(
                    (value.text != "None").then(|| (id, value.without_some().text.to_owned()))
                );
            }
        }
        Ok(None)
    }

    pub fn text_at(&mut self, area: &str, path: &[PathStep]) -> Result<Option<String>, String> {
        let manuscript = self.area(area)?;
        Ok(manuscript.find(path).map(|node| manuscript.excerpt(node)))
    }
}

/// What the standard library declares with that id, in a list such as "marks".
fn standard(list: &'static str, id: &str) -> Option<Node<'static>> {
    let field = if list == "socials" { "verb" } else { "id" };
    let mut declared = standard_texts().flat_map(|text| items_of(Node::leading(text), list));
    declared.find(|entry| word_of(*entry, field).as_deref() == Some(id))
}

pub fn is_standard(list: &'static str, id: &str) -> bool {
    standard(list, id).is_some()
}

fn enter_site(manuscript: &mut Manuscript, location: &mut Location, site: &str) -> Option<()> {
    let root = manuscript.root();
    if let Some(index) = index_of(root, "rooms", site) {
        location.enter("rooms", index, EntryRole::Room);
        return Some(());
    }
    let cell = parse_cell_key(site);
    let index = index_of(root, "fields", cell.map_or(site, |(field, _)| field))?;
    location.enter("fields", index, EntryRole::Field);
    if let Some((_, cell)) = cell {
        let field = manuscript.find(&location.path)?;
        let places: Vec<_> = items_of(field, "places").map(cell_of).collect();
        let index = places.iter().position(|place| *place == Some(cell));
        if index.is_none() {
            let place = format!("(cell: {})", cell_text(cell));
            manuscript.append_entry(&location.field("places"), &place, false);
        }
        location.enter("places", index.unwrap_or(places.len()), EntryRole::Place);
    }
    Some(())
}

/// Goes from a room to something that is written in it at any depth, or from a thing to its inside.
fn enter_item(manuscript: &Manuscript, location: &mut Location, id: &str) -> Option<()> {
    let outer = manuscript.find(&location.path)?;
    if location.role == EntryRole::Inside && id == ":out" {
        return Some(());
    }
    if location.role == EntryRole::Thing {
        outer.get("inside")?;
        location.path.push(PathStep::Field("inside"));
        location.role = EntryRole::Inside;
        return Some(());
    }
    let mut waiting = vec![(outer, location.clone(), id)];
    while let Some((outer, at, wanted)) = waiting.pop() {
        for list in CHILDREN {
            for (index, child) in items_of(outer, list).enumerate() {
                let Some(rest) = word_of(child, "id").and_then(|own| wanted.strip_prefix(&own))
                else {
                    continue;
                };
                let mut within = at.clone();
                within.enter(list, index, role_in(list));
                if rest.is_empty() {
                    *location = within;
                    return Some(());
                }
                waiting.extend(rest.strip_prefix('.').map(|rest| (child, within, rest)));
            }
        }
    }
    None
}
