//! Reads reactions, timed events and notes, and remembers where each is written.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::commerce;
use super::deed_verbs::DeedVerbs;
use super::entry::{Entry, MORE_REACTIONS};
use super::former_ids::FormerId;
use super::guards::WrittenGuards;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use crate::world::definition::*;

/// The most reactions, timed events or notes on one thing. Each list is searched from its start.
const LONGEST_LIST: usize = 1000;

/// Where each of an [`Extra`]'s reactions, notes and timed events is written.
pub(super) struct WrittenScript<'a> {
    /// Each reaction.
    pub reactions: Vec<Node<'a>>,
    /// The lists that those are in: its own, and its prototypes'.
    pub lists: Vec<Node<'a>>,
    /// Each note.
    pub notes: Vec<Node<'a>>,
    /// Each timed event.
    pub events: Vec<Node<'a>>,
    /// The values that it starts with.
    pub state: Option<Node<'a>>,
    /// Its keys, and its other lists of conditions.
    pub guards: WrittenGuards<'a>,
    /// Something in it could not be read, so a signal or an event that it seems to lack may be there.
    pub is_incomplete: bool,
}

impl<'a> WrittenScript<'a> {
    pub fn read(reader: &Reader, entry: &Entry<'a>, extra: &mut Extra) -> Option<Self> {
        let mut is_incomplete = entry.is_incomplete;
        let (reactions, notes, events): (_, _, Vec<Node>);
        let lists = reaction_lists(reader, entry);
        (extra.reactions, reactions) = read_lists(reader, &lists, "reactions", &mut is_incomplete);
        (extra.notes, notes) = read_lists(
            reader,
            entry.get("notes").as_slice(),
            "notes",
            &mut is_incomplete,
        );
        (extra.events, events) = read_lists(
            reader,
            entry.get("events").as_slice(),
            "events",
            &mut is_incomplete,
        );
        let mut ids = FxHashSet::default();
        for (event, &node) in extra.events.iter().zip(&events) {
            if event.id.is_empty() {
                reader.missing(node, "id");
            } else if !ids.insert(&event.id) {
                reader.duplicate(node.field("id"), "id", &event.id);
            }
        }
        let mut guards = WrittenGuards::default();
        guards.read_keys(reader, entry, extra);
        commerce::read(reader, entry, extra, &mut guards);
        extra.hidden = entry
            .get("hidden")
            .and_then(|node| guards.read_hiding(reader, node));
        let is_empty =
            reactions.is_empty() && notes.is_empty() && events.is_empty() && guards.is_empty();
        let state = entry.get("state");
        (is_incomplete || !is_empty || state.is_some()).then_some(Self {
            lists,
            state,
            events,
            reactions,
            notes,
            guards,
            is_incomplete,
        })
    }

    /// Each reaction, note, timed event and list of conditions.
    pub fn roots(&self) -> impl Iterator<Item = &Node<'a>> {
        let lists = self.guards.conditions.iter().map(|(_, list)| list);
        let entries = self.reactions.iter().chain(&self.notes).chain(&self.events);
        entries.chain(lists)
    }

    fn at<'b>(&self, node: Node<'b>) -> WrittenScript<'b> {
        WrittenScript {
            reactions: vec![node; self.reactions.len()],
            lists: Vec::new(),
            notes: vec![node; self.notes.len()],
            events: vec![node; self.events.len()],
            state: self.state.and(Some(node)),
            guards: self.guards.at(node),
            is_incomplete: self.is_incomplete,
        }
    }

    /// What one end of an exit says for itself.
    pub fn of_guards(guards: WrittenGuards<'a>) -> Option<Arc<Self>> {
        (!guards.is_empty()).then(|| {
            Arc::new(Self {
                reactions: Vec::new(),
                lists: Vec::new(),
                state: None,
                notes: Vec::new(),
                events: Vec::new(),
                guards,
                is_incomplete: false,
            })
        })
    }
}

/// The lists that an entry's reactions are in: what it adds comes first, and then what each prototype has.
fn reaction_lists<'a>(reader: &Reader, entry: &Entry<'a>) -> Vec<Node<'a>> {
    let added = entry.given().filter(|field| field.name == MORE_REACTIONS);
    let mut lists: Vec<Node> = entry
        .get("reactions")
        .into_iter()
        .chain(added.map(|field| field.value))
        .collect();
    if let Some(list) = entry.get(MORE_REACTIONS)
        && entry.get("like").is_none()
    {
        reader.faults.warn(
            list,
            "there is no prototype here to add to",
            "write `reactions`, or add `like`",
        );
    }
    lists.reverse();
    lists
}

fn read_lists<'a, T: Deserialize<'a>>(
    reader: &Reader,
    lists: &[Node<'a>],
    name: &str,
    is_incomplete: &mut bool,
) -> (Vec<T>, Vec<Node<'a>>) {
    *is_incomplete |= lists.iter().any(|list| list.bracket() != Some('['));
    if let Some(excess) = lists.iter().flat_map(|list| list.items()).nth(LONGEST_LIST) {
        let message = format!("one thing cannot have more than {LONGEST_LIST} {name}");
        reader
            .faults
            .error(excess, message, "share them among several things");
        *is_incomplete = true;
    }
    let read = |node| {
        let value = reader.read(node, Rule::Plain);
        *is_incomplete |= value.is_none();
        Some((value?, node))
    };
    lists
        .iter()
        .flat_map(|&list| reader.list(list))
        .take(LONGEST_LIST)
        .filter_map(read)
        .unzip()
}

/// Something that has a script.
pub(super) struct Owner<'a> {
    /// Its key, or what stands for a prototype's.
    pub key: Key,
    /// The node that it was authored in. A prototype has none.
    pub home: Option<Key>,
    /// What it is.
    pub def: Arc<Def>,
    /// Its reactions, notes and timed events.
    pub extra: Arc<Extra>,
    /// It is the end of an exit whose keys are named from the other.
    pub is_second_end: bool,
    /// Where those are written.
    pub script: Arc<WrittenScript<'a>>,
}

impl<'a> Owner<'a> {
    /// The same, as if all of it were written at one place.
    pub fn at<'b>(&self, node: Node<'b>) -> Owner<'b> {
        Owner {
            key: self.key.clone(),
            home: self.home.clone(),
            def: self.def.clone(),
            extra: self.extra.clone(),
            is_second_end: self.is_second_end,
            script: Arc::new(self.script.at(node)),
        }
    }

    /// Checks what it sells, pours or leaves behind.
    pub fn check_trade(&self, reader: &Reader, library: &Library) {
        commerce::check(reader, library, &self.extra, &self.script.guards);
    }

    /// Warns of a `Before` or an `After` whose verb is a slip for another.
    pub fn check_deed_verbs(&self, reader: &Reader, verbs: &DeedVerbs) {
        for (reaction, node) in self.extra.reactions.iter().zip(&self.script.reactions) {
            if let Trigger::Before(verb) | Trigger::After(verb) = &reaction.on
                && let Some(meant) = verbs.meant_by(verb)
            {
                let message = format!("`{verb}` is not a verb, so this is never set off");
                reader.faults.warn(
                    node.field("on").item(0),
                    message,
                    format!("did you mean `{meant}`?"),
                );
            }
        }
    }

    /// The former names of its signals and timed events.
    pub fn former_ids(&self, reader: &Reader) -> Vec<FormerId<'a>> {
        let mut former_ids = Vec::new();
        for (reaction, &node) in self.extra.reactions.iter().zip(&self.script.reactions) {
            match (&reaction.was, reaction.signal()) {
                (None, _) => {}
                (Some(_), Some(signal)) => {
                    former_ids.extend(FormerId::declared(IdSort::Signal, &self.key, signal, node))
                }
                (Some(_), None) => reader.faults.error(
                    node.field("was"),
                    "only a reaction to a `Signal` has a name to change",
                    "take `was` out",
                ),
            }
        }
        for (timed, &node) in self.extra.events.iter().zip(&self.script.events) {
            if timed.was.is_some() {
                former_ids.extend(FormerId::declared(
                    IdSort::TimedEvent,
                    &self.key,
                    &timed.id,
                    node,
                ));
            }
        }
        former_ids
    }
}
