//! Reads keys, bolts, what is hidden and whom an exit admits.

use super::entry::Entry;
use super::node::Node;
use super::reader::Reader;
use super::rules::{EVENT_TEXT, Rule};
use crate::world::definition::{Condition, Def, Extra, Hiding, Proviso};

/// Where those of them are written that name other things, and so are checked once the whole world is known.
#[derive(Default, Clone)]
pub(super) struct WrittenGuards<'a> {
    /// The id of each key.
    pub keys: Vec<(String, Node<'a>)>,
    /// Each list of conditions.
    pub conditions: Vec<(Vec<Condition>, Node<'a>)>,
    /// Its shop.
    pub shop: Option<Node<'a>>,
    /// The drink that it pours.
    pub pours: Option<Node<'a>>,
    /// What it leaves when it is finished.
    pub leaves: Option<Node<'a>>,
}

impl<'a> WrittenGuards<'a> {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.conditions.is_empty() && self.pours.or(self.leaves).is_none()
    }

    /// The same, as if all of it were written at one place.
    pub fn at<'b>(&self, node: Node<'b>) -> WrittenGuards<'b> {
        let keys = self.keys.iter();
        let conditions = self.conditions.iter();
        WrittenGuards {
            keys: keys.map(|(id, _)| (id.clone(), node)).collect(),
            conditions: conditions.map(|(all, _)| (all.clone(), node)).collect(),
            shop: self.shop.and(Some(node)),
            pours: self.pours.and(Some(node)),
            leaves: self.leaves.and(Some(node)),
        }
    }

    /// Reads `key`, which is one id or a list of them.
    pub fn read_keys(&mut self, reader: &Reader, entry: &Entry<'a>, extra: &mut Extra) {
        let nodes: Vec<Node> = match entry.get("key") {
            Some(list) if list.bracket() == Some('[') => list.items().collect(),
            one => one.into_iter().collect(),
        };
        for node in nodes {
            if let Some(id) = reader.read::<String>(node, Rule::Words) {
                extra.keys.push(id.clone());
                self.keys.push((id, node));
            }
        }
    }

    /// Reads `hidden`, which is `true`, `false` or how it is found.
    pub fn read_hiding(&mut self, reader: &Reader, node: Node<'a>) -> Option<Hiding> {
        if node.bracket().is_none() {
            return reader
                .read::<bool>(node, Rule::Plain)?
                .then(Hiding::default);
        }
        let hiding: Hiding = reader.read(node, Rule::Plain)?;
        self.conditions
            .push((hiding.when.clone(), node.field("when")));
        Some(hiding)
    }

    /// Reads `when` and `refusal`.
    pub fn read_admission(&mut self, reader: &Reader, entry: &Entry<'a>) -> Option<Box<Proviso>> {
        let refusal = entry.value(reader, "refusal", EVENT_TEXT);
        let Some(list) = entry.get("when") else {
            if let Some(refusal) = entry.get("refusal") {
                let help = "put a `when` beside it, to say whom it lets through";
                reader.faults.error(refusal, "nobody is ever refused", help);
            }
            return None;
        };
        let when: Vec<Condition> = reader.read(list, Rule::Plain)?;
        for (condition, node) in when.iter().zip(list.items()) {
            if is_luck(condition) {
                let help =
                    "it is asked several times in one step: use a reaction to `Verb(\"go\")`";
                reader
                    .faults
                    .error(node, "an exit's `when` cannot depend on luck", help);
            }
        }
        self.conditions.push((when.clone(), list));
        Some(Box::new(Proviso { when, refusal }))
    }
}

fn is_luck(mut condition: &Condition) -> bool {
    while let Condition::Not(inner) | Condition::Of(_, inner) = condition {
        condition = inner;
    }
    matches!(condition, Condition::Chance(_))
}

/// Reads the `bolt` of one end of an exit.
pub(super) fn read_bolt(reader: &Reader, end: &Entry, has_door: bool) -> bool {
    let has_bolt = end.value(reader, "bolt", Rule::Plain).unwrap_or(false);
    if has_bolt && !has_door {
        reader.faults.error(
            end.at("bolt"),
            "there is no door to bolt",
            "add `door: Open` or `door: Closed`",
        );
    }
    has_bolt
}

/// Reports a key to something that does not close.
pub(super) fn check_lock(reader: &Reader, entry: &Entry, def: &Def) {
    if !def.extra.keys.is_empty() && def.lid().is_none() && !entry.is_incomplete {
        let help = "give it a `door`, or a `container` with a `lid`";
        reader
            .faults
            .error(entry.at("key"), "there is nothing here to lock", help);
    }
}
