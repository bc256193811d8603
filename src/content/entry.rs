//! An area, room, thing or exit as it is written: which fields it may have, and those that it has.

use serde::Deserialize;
use smallvec::SmallVec;

use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;

/// What an entry describes, which decides the fields that it may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum EntryRole {
    World,
    Area,
    Room,
    Field,
    /// An authored cell of a field.
    Place,
    Inside,
    Detail,
    Thing,
    Creature,
    Exit,
    End,
}

pub(super) const CHILDREN: [&str; 3] = ["details", "things", "creatures"];
/// Reactions that are added to those of a prototype, and tried before them.
pub(super) const MORE_REACTIONS: &str = "more_reactions";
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
/// What an exit and each of its ends may say of who gets through.
const ADMISSION: &[&str] = &["when", "refusal"];
const IDENTITY: &[&str] = &["id", "was", "like"];
const NAMING: &[&str] = &["name", "description", "article", "plural", "aliases"];
const BODY: &[&str] = &[
    "place", "things", "bulk", "mass", "length", "distinct", "forbid", "ambient", "lumens",
    "timbre",
];
const FURNITURE: &[&str] = &[
    "surface",
    "seats",
    "container",
    "sound_in",
    "sound_out",
    "sound_within",
    "absorbs",
    "side",
    "sight_in",
    "sight_out",
    "creatures",
];
const SPACE: &[&str] = &[
    "ambient",
    "din",
    "farthest",
    "volume",
    "lumens",
    "outdoors",
    "prep",
    "senses",
    "landmark",
    "sound_within",
    "absorbs",
];
const WALLS: &[&str] = &["sound_in", "sound_out"];
const PASSAGE: &[&str] = &[
    "door",
    "passable",
    "when_open",
    "when_closed",
    "light_when_open",
    "light_when_closed",
];
const LIFE: &[&str] = &[
    "shop",
    "pronouns",
    "stance",
    "pose",
    "consent",
    "collective",
    "traits",
    "stats",
    "perception",
    "fixed",
    "returns",
    "restocks",
];
const LIBRARY: &[&str] = &[
    "prototypes",
    "senses",
    "effects",
    "materials",
    "marks",
    "stats",
    "sheet",
    "calendar",
    "languages",
    "language_choices",
    "socials",
    "adverbs",
    "body_parts",
    "folk",
    "outfit",
    "outfits",
    "no_dressing",
    "currency",
    "rooms_per_account",
];

impl EntryRole {
    pub fn fields(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::World => &[&["state", "reactions", "events", "context"]],
            Self::Area => &[
                &[
                    "name",
                    "description",
                    "start",
                    "waiting_room",
                    "emotes",
                    "strangers",
                    "blurb",
                    "rooms",
                    "exits",
                    "fields",
                    "lumens",
                    "world",
                    "was",
                ],
                SCRIPT,
                LIBRARY,
            ],
            Self::Room => &[
                IDENTITY,
                NAMING,
                &["lease"],
                &CHILDREN,
                SPACE,
                WALLS,
                SCRIPT,
            ],
            Self::Field => &[
                &["id", "was"],
                NAMING,
                &[
                    "cells", "seed", "terrains", "regions", "places", "prep", "ambient",
                ],
                SCRIPT,
            ],
            Self::Place => &[&["cell", "like"], NAMING, &CHILDREN, SPACE, WALLS, SCRIPT],
            Self::Inside => &[
                NAMING,
                &["like", "way_out"],
                &["bolt"],
                ADMISSION,
                &CHILDREN,
                SPACE,
                PASSAGE,
                SCRIPT,
            ],
            Self::Detail => &[
                IDENTITY,
                NAMING,
                BODY,
                FURNITURE,
                &["details", "writing", "pen", "shop", "pours"],
                SERVICES,
                GUARDS,
                SCRIPT,
                SUBSTANCE,
                LIGHTING,
            ],
            Self::Thing => &[
                IDENTITY,
                NAMING,
                BODY,
                FURNITURE,
                &["fixed", "wear", "inside", "shop", "pours", "food", "drink"],
                GUARDS,
                SCRIPT,
                SUBSTANCE,
                LIGHTING,
                PORTABLE,
                STATIONERY,
                SERVICES,
            ],
            Self::Creature => &[
                IDENTITY, NAMING, BODY, LIFE, SERVICES, SCRIPT, SUBSTANCE, LIGHTING,
            ],
            Self::Exit => &[
                NAMING,
                &[
                    "from",
                    "to",
                    "forbid",
                    "distinct",
                    "ambient",
                    "sound_in",
                    "sound_out",
                    "sight_in",
                    "sight_out",
                    "absorbs",
                ],
                IDENTITY,
                PASSAGE,
                &["one_way", "state_per_end"],
                GUARDS,
                ADMISSION,
                SCRIPT,
                SUBSTANCE,
            ],
            Self::End => &[
                &[
                    "room",
                    "direction",
                    "cell",
                    "was",
                    "place",
                    "bolt",
                    "hidden",
                ],
                NAMING,
                ADMISSION,
            ],
        }
    }

    fn has_field(self, name: &str) -> bool {
        self.fields().iter().any(|group| group.contains(&name))
    }
}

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
        let groups: SmallVec<[&[&str]; 12]> = role.fields().iter().copied().chain([also]).collect();
        let fields = reader.fields(node, &groups)?.into_iter();
        let fields = fields.map(|(name, value)| Field {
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
        let inherited = model.fields.iter().filter(|field| match field.name {
            "id" | "was" | "like" => false,
            "article" | "plural" if says("name") => false,
            MORE_REACTIONS => self.role.has_field(MORE_REACTIONS) && !says("reactions"),
            name => self.role.has_field(name) && (CHILDREN.contains(&name) || !says(name)),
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
