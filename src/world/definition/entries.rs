//! What was authored in one node.

use std::sync::Arc;

use super::{Def, EDGE, Key, Kind, MIDDLE};
use crate::grammar::Prep;

/// One node with all that was authored in it. It is the unit of reloading.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// The node comes first, and every parent comes before its children.
    /// The inside of an enterable thing follows that thing, in the same block.
    pub entries: Vec<Authored>,
}

/// One node, detail, thing or creature, where its builder put it.
#[derive(Debug, Clone, PartialEq)]
pub struct Authored {
    /// The name under which it is saved.
    pub key: Key,
    /// What it is.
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
