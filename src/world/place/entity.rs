//! What one entity can say of itself.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::room::Alters;
use crate::grammar::Prep;
use crate::world::definition::{Kind, Lid, TimedDef, Value};
use crate::world::{Entity, Id, Passing, Person, Running, State};

static AS_AUTHORED: LazyLock<State> = LazyLock::new(State::default);

impl Entity {
    pub fn kind(&self) -> Kind {
        self.def.kind
    }

    pub fn is_alive(&self) -> bool {
        self.person.is_some()
    }

    pub fn parent(&self) -> Option<Id> {
        self.prox().map(|prox| prox.parent)
    }

    /// The first synonym of its preposition.
    pub fn family(&self) -> Option<Prep> {
        self.prox().map(|prox| prox.prep.family())
    }

    /// Whether its parent bears it, as a seat or a box does.
    pub fn is_on_or_in(&self) -> bool {
        matches!(self.family(), Some(Prep::On | Prep::In))
    }

    pub fn state(&self) -> &State {
        self.state.as_deref().unwrap_or(&AS_AUTHORED)
    }

    pub fn person(&self) -> Option<&Person> {
        self.person.as_deref()
    }

    pub fn lid(&self) -> Option<Lid> {
        let authored = self.def.lid()?;
        match self.state().lid.unwrap_or(authored) {
            // A keepsake has no lock, so nothing could open it again.
            Lid::Locked if self.state().is_keepsake => Some(Lid::Closed),
            lid => Some(lid),
        }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.lid(), Some(Lid::Closed | Lid::Locked))
    }

    pub fn is_locked(&self) -> bool {
        self.lid() == Some(Lid::Locked)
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

    /// Each of its values as staff read it: "swinging = true".
    pub(crate) fn values_in_words(&self) -> Vec<String> {
        let names: BTreeSet<&String> = self
            .state()
            .values
            .keys()
            .chain(self.def.extra.state.keys())
            .collect();
        let in_words = |name: &String| Some(format!("{name} = {}", self.value(name)?));
        names.into_iter().filter_map(in_words).collect()
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        match self.value(name) {
            Some(Value::Number(number)) => Some(*number),
            _ => None,
        }
    }

    /// The state that it puts an effect in, for itself and all beneath it.
    pub fn context(&self, effect: &str) -> Option<&str> {
        let state = self.state();
        let told = state
            .passing
            .iter()
            .find_map(|passing| passing.state_of(effect));
        let built = || {
            state
                .context
                .get(effect)
                .or_else(|| self.def.extra.context.get(effect))
        };
        told.or_else(|| built().map(String::as_str))
    }

    pub fn sets_context(&self) -> bool {
        !self.def.extra.context.is_empty()
            || !self.state().context.is_empty()
            || self.state().passing.iter().any(Passing::sets_state)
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
    pub(in crate::world) fn bears_on_scene(&self) -> bool {
        self.kind() != Kind::Thing
            || self.def.exit.is_some()
            || self.def.lid().is_some()
            || self.is_notable()
    }

    /// What its moves and changes may alter, if it bears on the scene. `id` is its own.
    pub(in crate::world) fn alters(&self, id: Id) -> Alters {
        if self.is_alive() && self.def.exit.is_none() && !self.is_notable() {
            Alters::Person(id)
        } else {
            Alters::Anything
        }
    }

    /// Whether it can affect its room, so that the room must keep it in view.
    pub(in crate::world) fn is_notable(&self) -> bool {
        let (def, extra) = (&self.def, &self.def.extra);
        def.ambient > 0.0
            || def.lumens > 0.0
            || !(extra.events.is_empty() && extra.reactions.is_empty() && extra.emits.is_empty())
            || extra.notes.iter().any(|note| note.announce.is_some())
            || extra.hidden.is_some()
            || extra.shop.is_some()
            || extra.pours.is_some()
            || self.sets_context()
    }
}
