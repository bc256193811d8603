use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::definition::{Def, Key, Kind, Lid, TimedDef, Value};
use super::{Millis, Person, Room, is_default};
use crate::grammar::Prep;

slotmap::new_key_type! {
    /// Names an entity for as long as this process runs. What is saved uses its [`Key`].
    pub struct Id;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prox {
    pub prep: Prep,
    pub parent: Id,
}

impl Prox {
    pub fn new(prep: Prep, parent: Id) -> Self {
        Self { prep, parent }
    }

    pub fn near(parent: Id) -> Self {
        Self::new(Prep::Near, parent)
    }
}

/// A node, a detail, a thing or a person.
#[derive(Debug)]
pub struct Entity {
    pub key: Key,
    pub def: Arc<Def>,
    pub(super) prox: Option<Prox>,
    /// The room that it is in. A node is its own.
    pub(super) node: Id,
    pub(super) children: Vec<Id>,
    pub(super) state: Option<Box<State>>,
    pub(super) person: Option<Box<Person>>,
    pub(super) room: Option<Box<Room>>,
}

/// How something differs from what was authored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
    /// Its place is saved, and no longer follows the world files.
    #[serde(skip)]
    pub moved: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub lid: Option<Lid>,
    #[serde(skip_serializing_if = "is_default")]
    pub lit: Option<bool>,
    /// The fuel that was left when it was last put out.
    #[serde(skip_serializing_if = "is_default")]
    pub fuel_ms: Option<Millis>,
    /// Which of its placements it is worn in.
    #[serde(skip_serializing_if = "is_default")]
    pub placement: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub events: BTreeMap<String, Running>,
    #[serde(skip_serializing_if = "is_default")]
    pub context: BTreeMap<String, String>,
    /// Who set off the signals that it is waiting for.
    #[serde(skip_serializing_if = "is_default")]
    pub actor: Option<Key>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    #[default]
    Authored,
    /// With the name as its owner spells it.
    Player(String),
    Prototype(String),
    /// It was restocked in place of that authored thing.
    CopyOf(Key),
    /// Its definition left the world files while a player had it.
    Keepsake,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Running {
    No,
    /// With whoever started it.
    Yes(Option<Key>),
}

static AS_AUTHORED: LazyLock<State> = LazyLock::new(State::default);

impl Entity {
    pub(super) fn new(key: Key, def: Arc<Def>) -> Self {
        Self {
            key,
            def,
            prox: None,
            node: Id::default(),
            children: Vec::new(),
            state: None,
            person: None,
            room: None,
        }
    }

    pub fn kind(&self) -> Kind {
        self.def.kind
    }

    pub fn is_alive(&self) -> bool {
        self.person.is_some()
    }

    /// False only for a player who has logged out.
    pub fn is_present(&self) -> bool {
        self.person
            .as_ref()
            .is_none_or(|person| person.body.present)
    }

    pub fn prox(&self) -> Option<Prox> {
        self.prox
    }

    pub fn parent(&self) -> Option<Id> {
        self.prox.map(|prox| prox.parent)
    }

    /// The first synonym of its preposition.
    pub fn family(&self) -> Option<Prep> {
        self.prox.map(|prox| prox.prep.family())
    }

    pub fn node(&self) -> Id {
        self.node
    }

    pub fn children(&self) -> &[Id] {
        &self.children
    }

    pub fn state(&self) -> &State {
        self.state.as_deref().unwrap_or(&AS_AUTHORED)
    }

    pub fn person(&self) -> Option<&Person> {
        self.person.as_deref()
    }

    pub fn lid(&self) -> Option<Lid> {
        self.def
            .lid()
            .map(|authored| self.state().lid.unwrap_or(authored))
    }

    pub fn is_closed(&self) -> bool {
        self.lid() == Some(Lid::Closed)
    }

    pub fn can_be_lit(&self) -> bool {
        self.def.lumens > 0.0 && !self.kind().is_node()
    }

    pub fn is_lit(&self) -> bool {
        self.can_be_lit() && self.state().lit.unwrap_or(self.def.extra.starts_lit)
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.state()
            .values
            .get(name)
            .or_else(|| self.def.extra.state.get(name))
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        match self.value(name) {
            Some(Value::Number(number)) => Some(*number),
            _ => None,
        }
    }

    /// The state that it puts an effect in, for itself and all beneath it.
    pub fn context(&self, effect: &str) -> Option<&str> {
        self.state()
            .context
            .get(effect)
            .or_else(|| self.def.extra.context.get(effect))
            .map(String::as_str)
    }

    pub fn sets_context(&self) -> bool {
        !self.def.extra.context.is_empty() || !self.state().context.is_empty()
    }

    /// Its timed events that are in progress.
    pub fn running(&self) -> impl Iterator<Item = &TimedDef> {
        self.def
            .extra
            .events
            .iter()
            .filter(|timed| match self.state().events.get(&timed.id) {
                Some(running) => *running != Running::No,
                None => timed.running,
            })
    }

    /// False for a thing that only lies about, whose moves and changes leave all that anyone perceives as it was.
    pub(super) fn bears_on_scene(&self) -> bool {
        self.kind() != Kind::Thing
            || self.def.exit.is_some()
            || self.def.lid().is_some()
            || self.is_notable()
    }

    /// Whether it can affect its room, so that the room must keep it in view.
    pub(super) fn is_notable(&self) -> bool {
        let (def, extra) = (&self.def, &self.def.extra);
        def.ambient > 0.0
            || def.lumens > 0.0
            || !(extra.events.is_empty() && extra.reactions.is_empty() && extra.emits.is_empty())
            || extra.notes.iter().any(|note| note.announce.is_some())
            || self.sets_context()
    }
}
