//! What is written in a room, before it is placed.

use std::sync::Arc;

use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use crate::grammar::Prep;
use crate::world::definition::{Authored, Def, Key};

/// A detail, thing, creature or end of an exit that is yet to be placed.
#[derive(Clone)]
pub(super) struct Item<'a> {
    /// Its whole key.
    pub key: Key,
    /// What it is.
    pub def: Arc<Def>,
    /// Where to point for a fault of its id.
    pub id_at: Node<'a>,
    /// Its `place`, if it has one.
    pub place: Option<WrittenPlace<'a>>,
    /// The id of the entry that it is written in, if that is not the room.
    pub written_in: Option<String>,
    /// The entries of its inside, if it can be entered.
    pub inside: Vec<Authored>,
    /// Its prototype was not found, so its size and nature are unknown.
    pub is_incomplete: bool,
}

impl<'a> Item<'a> {
    pub fn top_level(key: Key, def: Arc<Def>, id_at: Node<'a>) -> Self {
        Self {
            key,
            def,
            id_at,
            place: None,
            written_in: None,
            inside: Vec::new(),
            is_incomplete: false,
        }
    }

    pub fn place_at(&self) -> Node<'a> {
        self.place.as_ref().map_or(self.id_at, |place| place.node)
    }
}

/// A `place`, with its id not yet looked up.
#[derive(Clone)]
pub(super) struct WrittenPlace<'a> {
    /// Where it is written.
    pub node: Node<'a>,
    /// `None` if it was miswritten.
    pub prep: Option<Prep>,
    /// `None` is the entry that it is written in.
    pub target: Option<String>,
}

impl<'a> WrittenPlace<'a> {
    pub fn read(reader: &Reader, node: Option<Node<'a>>, is_nested: bool) -> Option<Self> {
        let node = node?;
        let count = node.items().count();
        if node.name().is_empty() || count > 1 || (count == 0 && !is_nested) {
            reader.expected(
                node,
                "a preposition and an id",
                "write it as `On(\"table\")`",
            );
            return None;
        }
        let prep = reader.read(
            Node {
                text: node.name(),
                ..node
            },
            Rule::Plain,
        );
        let target = if count == 0 {
            None
        } else {
            Some(reader.read(node.item(0), Rule::Words)?)
        };
        Some(Self { node, prep, target })
    }
}

/// A preposition and the index of a parent. The room itself has no index.
pub(super) type ItemProx = Option<(Prep, usize)>;
