//! Prototypes, and what `like` takes from them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::area::Area;
use super::entry::{Entry, EntryRole};
use super::format::PrototypeKind;
use super::known::Catalogue;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;

const LONGEST_LINEAGE: usize = 64;

/// A prototype with all that it inherits, and the number of those that it inherits through.
struct Prototype<'a> {
    entry: Entry<'a>,
    ancestors: usize,
}

/// Each has all that it inherits. `None` is one that could not be read.
pub(super) struct Prototypes<'a>(BTreeMap<String, Option<Prototype<'a>>>);

impl<'a> Prototypes<'a> {
    pub fn gather(reader: &mut Reader, areas: &[Area<'a>]) -> Self {
        let written = super::library::declarations(reader, areas, "prototypes", "id");
        let mut prototypes = Self(BTreeMap::new());
        for first in written.keys() {
            let mut lineage = Vec::new();
            let mut met = FxHashSet::default();
            let mut next = written.get_key_value(first);
            while let Some((id, &node)) = next.filter(|(id, _)| !prototypes.0.contains_key(*id)) {
                if !met.insert(id) {
                    let message = format!(
                        "a circle: the prototype `{id}` is like itself, directly or through others"
                    );
                    reader.faults.error(
                        node.field("like"),
                        message,
                        "take `like` out of one of them",
                    );
                    break;
                }
                lineage.push((id, node));
                next = node
                    .get("like")
                    .and_then(Node::word)
                    .and_then(|like| written.get_key_value(&like));
            }
            prototypes
                .0
                .extend(lineage.iter().map(|(id, _)| ((*id).clone(), None)));
            for (id, node) in lineage.into_iter().rev() {
                let prototype = prototypes.read(reader, node, &written);
                prototypes.0.insert(id.clone(), prototype);
            }
        }
        for (id, prototype) in &prototypes.0 {
            reader.known.declare(Catalogue::Prototype, id.clone());
            let reason = prototype
                .as_ref()
                .and_then(|prototype| why_unmakeable(&prototype.entry));
            reader
                .known
                .unmakeable
                .extend(reason.map(|reason| (id.clone(), reason)));
        }
        prototypes
    }

    fn read(
        &self,
        reader: &Reader,
        node: Node<'a>,
        written: &BTreeMap<String, Node>,
    ) -> Option<Prototype<'a>> {
        let model = node
            .get("like")
            .and_then(Node::word)
            .and_then(|like| self.0.get(&like)?.as_ref());
        let kind: Option<PrototypeKind> = match node.get("kind") {
            Some(kind) => Some(reader.read(kind, Rule::Plain)?),
            None => Node {
                text: node.name(),
                ..node
            }
            .scalar(),
        };
        let role = match kind {
            Some(kind) => kind.role(),
            None => model.map_or(EntryRole::Thing, |model| model.entry.role),
        };
        let mut entry = Entry::read(reader, node, role, &["kind"])?;
        entry.required::<String>(reader, "id", Rule::Id);
        let ancestors = model.map_or(0, |model| model.ancestors + 1);
        if ancestors > LONGEST_LINEAGE {
            let message =
                format!("this prototype inherits through more than {LONGEST_LINEAGE} others");
            reader.faults.error(
                entry.at("like"),
                message,
                "make it like one that is nearer the first",
            );
            return None;
        }
        self.complete(reader, &mut entry, written.keys());
        Some(Prototype { entry, ancestors })
    }

    /// An entry with all that it inherits.
    pub fn entry(&self, reader: &Reader, node: Node<'a>, role: EntryRole) -> Option<Entry<'a>> {
        let mut entry = Entry::read(reader, node, role, &[])?;
        self.complete(reader, &mut entry, self.0.keys());
        Some(entry)
    }

    fn complete<'i>(
        &self,
        reader: &Reader,
        entry: &mut Entry<'a>,
        ids: impl Iterator<Item = &'i String>,
    ) {
        let Some(at) = entry.get("like") else { return };
        let id: Option<String> = reader.read(at, Rule::Words);
        match id.as_ref().map(|id| (id, self.0.get(id))) {
            Some((_, Some(Some(model)))) if suits(model.entry.role, entry.role) => {
                return entry.inherit(&model.entry);
            }
            Some((id, Some(Some(model)))) => {
                let message = format!(
                    "`{id}` is a prototype of the kind {:?}, which does not fit here",
                    model.entry.role
                );
                reader.faults.error(
                    at,
                    message,
                    "name another, or give the prototype the right `kind`",
                );
            }
            Some((id, None)) if !reader.known.may_be_unread(id) => {
                reader.faults.unknown(at, "prototype", id, ids)
            }
            _ => {}
        }
        entry.is_incomplete = true;
    }

    pub fn all(&self) -> impl Iterator<Item = (&String, &Entry<'a>)> {
        self.0
            .iter()
            .filter_map(|(id, prototype)| Some((id, &prototype.as_ref()?.entry)))
    }
}

fn suits(model: EntryRole, entry: EntryRole) -> bool {
    model == entry
        || matches!(
            (model, entry),
            (EntryRole::Thing, EntryRole::Detail)
                | (EntryRole::Room, EntryRole::Place | EntryRole::Inside)
        )
}

fn why_unmakeable(entry: &Entry) -> Option<&'static str> {
    if !matches!(entry.role, EntryRole::Thing | EntryRole::Creature) {
        Some("only things and creatures can be made")
    } else if entry.get("inside").is_some() {
        Some("an enterable thing has to be placed in a room by its builder")
    } else if entry.get("name").is_none() && !entry.is_incomplete {
        Some("give the prototype a `name`")
    } else {
        None
    }
}
