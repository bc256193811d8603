//! Every room and field of the world, by key, known before any of them is built.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::Area;
use super::entry::Entry;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use crate::world::definition::{FieldDef, Key, area_of, parse_cell_key};

/// What a key of the atlas names.
pub(super) enum Site {
    Room,
    Field(Box<FieldDef>),
}

/// The rooms and fields of one area, each with a number. They are numbered from 0, as they are added.
#[derive(Default)]
pub(super) struct AreaSites {
    sites: FxHashMap<Key, (u32, Site)>,
    /// A room may be unknown only because of another fault.
    pub is_incomplete: bool,
}

impl AreaSites {
    /// The site's key. One whose id is at fault gets a key that nothing can name, so that it is still checked.
    pub fn add(&mut self, reader: &Reader, area: &Area, entry: &Entry, site: Site) -> Key {
        let id: Option<String> = entry.required(reader, "id", Rule::Id);
        let key = id.as_ref().map(|id| Key::from(format!("{}/{id}", area.id)));
        match id.zip(key) {
            Some((id, key)) if self.sites.contains_key(&key) => {
                reader.duplicate(entry.at("id"), "id", &id)
            }
            Some((_, key)) => {
                self.sites.insert(key.clone(), (self.len(), site));
                return key;
            }
            None => self.is_incomplete = true,
        }
        format!("{}/:{}", area.id, area.entry.node.offset_of(entry.node)).into()
    }

    pub fn len(&self) -> u32 {
        self.sites.len() as u32
    }

    pub fn number(&self, key: &str) -> Option<u32> {
        Some(self.sites.get(key)?.0)
    }
}

/// The rooms and fields that exits and the start may name.
pub(super) struct Atlas {
    /// By the id of each area.
    pub areas: BTreeMap<Key, Arc<AreaSites>>,
    /// The areas in which a room may be unknown only because of another fault.
    pub unread: FxHashSet<String>,
}

impl Atlas {
    pub fn add(&mut self, area: &str, sites: Arc<AreaSites>) {
        if sites.is_incomplete {
            self.unread.insert(area.to_owned());
        }
        self.areas.insert(area.into(), sites);
    }

    fn get(&self, key: &str) -> Option<(&Key, &Site)> {
        let (key, (_, site)) = self.areas.get(area_of(key))?.sites.get_key_value(key)?;
        Some((key, site))
    }

    pub fn field(&self, key: &str) -> Option<&FieldDef> {
        match self.get(key)?.1 {
            Site::Field(field) => Some(field),
            Site::Room => None,
        }
    }

    /// Whether there is such a room, or such a cell of a field.
    pub fn has_room(&self, key: &str) -> bool {
        match parse_cell_key(key) {
            Some((field, cell)) => self.field(field).is_some_and(|field| field.contains(cell)),
            None => matches!(self.get(key), Some((_, Site::Room))),
        }
    }

    pub fn may_be_unread(&self, key: &str) -> bool {
        self.unread.contains(area_of(key))
    }

    /// The room or field that a node names, from within an area.
    pub fn find(&self, reader: &Reader, area: &Area, node: Node) -> Option<(&Key, &Site)> {
        let written: String = reader.read(node, Rule::Words)?;
        let key = area.key_of(&written);
        let found = self.get(&key);
        if found.is_none() && !self.may_be_unread(&key) {
            let prefix = if written.contains('/') {
                String::new()
            } else {
                area.key_of("")
            };
            let keys = self.areas.values().flat_map(|area| area.sites.keys());
            let choices = keys.map(|key| key.strip_prefix(&prefix).unwrap_or(key));
            reader.faults.unknown(node, "room", &written, choices);
        }
        found
    }
}
