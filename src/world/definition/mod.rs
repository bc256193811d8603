//! A world as its builders wrote it, checked and ready to run. Nothing here changes in play.

mod body;
mod context;
mod event;
mod field;
mod reaction;
mod social;
mod thing;

pub use body::*;
pub use context::*;
pub use event::*;
pub use field::*;
pub use reaction::*;
pub use social::*;
pub use thing::*;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::grammar::Prep;

/// A stable id: `inn` for an area, `inn/taproom` for a room or field, `inn/taproom/spoon` for what
/// was authored in it, `inn/moor@5,5,0` for a cell, and `inn/taproom/wardrobe/inside` for the inside of
/// an enterable thing, whose own contents carry on from there.
pub type Key = Arc<str>;

pub const WORLD_KEY: &str = "*";

/// The ids of the two details that every room has. No builder's id can begin with a colon.
pub const MIDDLE: &str = ":middle";
pub const EDGE: &str = ":edge";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Definition {
    /// The name of the area that has the start.
    pub name: String,
    pub start: Key,
    /// The world, then each area, field, room and authored cell, by key.
    pub blocks: BTreeMap<Key, Arc<Block>>,
    pub library: Arc<Library>,
}

/// One node with all that was authored in it. It is the unit of reloading.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// The node comes first, and every parent comes before its children.
    /// The inside of an enterable thing follows that thing, in the same block.
    pub entries: Vec<Authored>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Authored {
    pub key: Key,
    pub def: Arc<Def>,
    /// `None` for a node. A top-level detail is `In` its room.
    pub place: Option<(Prep, Key)>,
}

impl Block {
    /// A node with nothing in it but, if it is a room, its middle and its edge.
    pub fn bare(key: Key, def: Arc<Def>) -> Self {
        let is_room = def.kind == Kind::Room;
        let mut entries = vec![Authored {
            key: key.clone(),
            def,
            place: None,
        }];
        if is_room {
            entries.extend(
                [(MIDDLE, Def::middle()), (EDGE, Def::edge())].map(|(id, def)| Authored {
                    key: format!("{key}/{id}").into(),
                    def,
                    place: Some((Prep::In, key.clone())),
                }),
            );
        }
        Self { entries }
    }
}

/// What any area may declare for the whole world, on top of the standard library.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Library {
    /// Things and creatures that reactions and builders can make, by id.
    pub prototypes: BTreeMap<String, Arc<Def>>,
    pub senses: Vec<SenseDef>,
    /// Always has `light` and `air`.
    pub effects: Vec<EffectDef>,
    pub materials: BTreeMap<String, Material>,
    pub marks: BTreeMap<String, MarkDef>,
    pub socials: BTreeMap<String, Arc<Social>>,
    pub adverbs: BTreeMap<String, Manner>,
    /// What a social can be aimed at on anyone: "cheek", "sleeve".
    pub body_parts: Vec<String>,
    /// The prototypes that a new character wears.
    pub outfit: Vec<String>,
    /// Nobody can change clothes while one of these holds of them.
    pub no_dressing: Vec<Prohibition>,
}
