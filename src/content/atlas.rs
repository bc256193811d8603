//! Every room and field of the world, by key, known before any of them is built.

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::Area;
use super::entry::Entry;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use crate::world::definition::{FieldDef, Key};

/// What a key of the atlas names.
pub(super) enum Site {
    Room,
    Field(Box<FieldDef>),
}

/// The rooms and fields that exits and the start may name.
pub(super) struct Atlas {
    sites: FxHashMap<Key, Site>,
    /// The areas in which a room may be unknown only because of another fault.
    pub unread: FxHashSet<String>,
}

impl Atlas {
    pub fn new(unread: FxHashSet<String>) -> Self {
        Self {
            sites: FxHashMap::default(),
            unread,
        }
    }

    /// The site's key. One whose id is at fault gets a key that nothing can name, so that it is still checked.
    pub fn add(&mut self, reader: &Reader, area: &Area, entry: &Entry, site: Site) -> Key {
        let id: Option<String> = entry.required(reader, "id", Rule::Id);
        let key = id.as_ref().map(|id| Key::from(format!("{}/{id}", area.id)));
        match id.zip(key) {
            Some((id, key)) if self.sites.contains_key(&key) => {
                reader.duplicate(entry.at("id"), "id", &id)
            }
            Some((_, key)) => {
                self.sites.insert(key.clone(), site);
                return key;
            }
            None => drop(self.unread.insert(area.id.clone())),
        }
        format!("{}/:{}", area.id, entry.node.address()).into()
    }

    pub fn field(&self, key: &str) -> Option<&FieldDef> {
        match self.sites.get(key)? {
            Site::Field(field) => Some(field),
            Site::Room => None,
        }
    }

    pub fn may_be_unread(&self, key: &str) -> bool {
        key.split('/')
            .next()
            .is_some_and(|area| self.unread.contains(area))
    }

    /// The room or field that a node names, from within an area.
    pub fn find(&self, reader: &Reader, area: &Area, node: Node) -> Option<(&Key, &Site)> {
        let written: String = reader.read(node, Rule::Words)?;
        let key = area.key_of(&written);
        let found = self.sites.get_key_value(key.as_str());
        if found.is_none() && !self.may_be_unread(&key) {
            let prefix = if written.contains('/') {
                String::new()
            } else {
                area.key_of("")
            };
            let choices = self
                .sites
                .keys()
                .map(|key| key.strip_prefix(&prefix).unwrap_or(key));
            reader.faults.unknown(node, "room", &written, choices);
        }
        found
    }
}
