//! An area, room, thing or exit as it is written: the fields that it has.

use serde::Deserialize;
use smallvec::SmallVec;

pub(super) use super::format::EntryRole;
use super::format::field_names_of;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;

pub(crate) const CHILDREN: [&str; 3] = ["details", "things", "creatures"];
/// Reactions that are added to those of a prototype, and tried before them.
pub(crate) const MORE_REACTIONS: &str = "more_reactions";
// The fields that are kept apart from the rest of a definition, since few entries have them.
pub(super) const SCRIPT: &[&str] = &[
    "state",
    "reactions",
    MORE_REACTIONS,
    "events",
    "notes",
    "context",
    "emits",
    "knows",
    "speaks",
];
pub(super) const SUBSTANCE: &[&str] = &[
    "senses",
    "material",
    "dimensions",
    "landmark",
    "no_guests",
    "persistence",
    "ruined",
];
pub(super) const ODDMENTS: &[&str] = &["side", "absorbs", "timbre"];
pub(super) const LIGHTING: &[&str] = &["starts_lit", "burns"];
pub(super) const PORTABLE: &[&str] = &[
    "guise", "disguise", "returns", "restocks", "vehicle", "floats",
];
pub(super) const STATIONERY: &[&str] = &["writing", "pen", "custom"];
pub(super) const SERVICES: &[&str] = &["post_office", "alters"];
pub(super) const GUARDS: &[&str] = &["key", "hidden"];
pub(super) const TRADE: &[&str] = &["shop", "pours", "food", "drink", "lease"];

/// One field of an entry.
#[derive(Debug, Clone, Copy)]
pub(super) struct Field<'a> {
    /// As the world format spells it.
    pub name: &'static str,
    /// What is written after the colon.
    pub value: Node<'a>,
    /// It comes from a prototype.
    pub is_inherited: bool,
}

/// Something written in round brackets, with its fields found but not yet read.
#[derive(Debug, Clone)]
pub(super) struct Entry<'a> {
    /// The whole of its text.
    pub node: Node<'a>,
    /// What it describes.
    pub role: EntryRole,
    /// Each name is here once, but for lists of children, of which the inherited come first.
    pub fields: SmallVec<[Field<'a>; 8]>,
    /// It is like a prototype that could not be found, so what it lacks may be no fault of its own.
    pub is_incomplete: bool,
}

impl<'a> Entry<'a> {
    /// The fields that are written in it. `also` are allowed besides those of the role.
    pub fn read(
        reader: &Reader,
        node: Node<'a>,
        role: EntryRole,
        also: &'static [&'static str],
    ) -> Option<Self> {
        let fields = reader.fields(node, &[field_names_of(role), also])?;
        let fields = fields.iter().map(|&(name, value)| Field {
            name,
            value: value.without_some(),
            is_inherited: false,
        });
        Some(Self {
            node,
            role,
            fields: fields.collect(),
            is_incomplete: false,
        })
    }

    /// Takes what it does not say for itself from another. Lists of children are added together.
    pub fn inherit(&mut self, model: &Self) {
        let says = |name: &str| self.fields.iter().any(|field| field.name == name);
        let has_field = |name| field_names_of(self.role).contains(&name);
        let inherited = model.fields.iter().filter(|field| match field.name {
            "id" | "was" | "like" => false,
            "article" | "plural" if says("name") => false,
            MORE_REACTIONS => has_field(MORE_REACTIONS) && !says("reactions"),
            name => has_field(name) && (CHILDREN.contains(&name) || !says(name)),
        });
        let inherited = inherited.map(|field| Field {
            is_inherited: true,
            ..*field
        });
        self.fields = inherited.chain(self.fields.iter().copied()).collect();
        self.is_incomplete |= model.is_incomplete;
    }

    /// A field written as `None` is as good as absent, which lets an entry shed what its prototype has.
    pub fn given(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields
            .iter()
            .filter(|field| field.value.text != "None")
    }

    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        self.given()
            .find(|field| field.name == name)
            .map(|field| field.value)
    }

    /// Where to point for that field: at the whole entry, if it is not written.
    pub fn at(&self, name: &str) -> Node<'a> {
        self.get(name).unwrap_or(self.node)
    }

    pub fn value<T: Deserialize<'a>>(&self, reader: &Reader, name: &str, rule: Rule) -> Option<T> {
        reader.read(self.get(name)?, rule)
    }

    pub fn required<T: Deserialize<'a>>(
        &self,
        reader: &Reader,
        name: &str,
        rule: Rule,
    ) -> Option<T> {
        self.require(reader, name);
        self.value(reader, name, rule)
    }

    pub fn require(&self, reader: &Reader, name: &str) {
        if self.get(name).is_none() && !self.is_incomplete {
            reader.missing(self.node, name);
        }
    }

    pub fn list(&self, reader: &Reader, name: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.get(name)
            .map(|list| reader.list(list))
            .into_iter()
            .flatten()
    }
}
