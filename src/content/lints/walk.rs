//! Goes through all that an owner's reactions, notes and timed events say, keeping track of whom each part is about.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::bearer::Bearer;
use super::findings::TextPath;
use super::instigators::{Instigator, Instigators};
use crate::content::key_index::KeyIndex;
use crate::content::references::OTHER_IDS;
use crate::content::scripts::Owner;
use crate::text::readout::{Readout, fill_readouts};
use crate::text::template;
use crate::world::definition::*;

/// A world that has no errors.
#[derive(Clone, Copy)]
pub(in crate::content) struct WholeWorld<'w> {
    /// What is declared.
    pub library: &'w Library,
    /// All that has reactions, notes or state.
    pub owners: &'w [&'w Owner<'w>],
    /// Those among them to warn of.
    pub judged: &'w [&'w Owner<'w>],
    /// For each area, one of each sort of detail, thing and creature in it.
    pub specimens: &'w [&'w [Arc<Def>]],
    /// Finds what an id names.
    pub by_key: &'w KeyIndex<'w>,
    /// Works out the keys of all the state that the text of its files shows.
    pub readout_keys: &'w dyn Fn() -> FxHashSet<String>,
}

impl<'w> WholeWorld<'w> {
    /// One of each sort that is authored, nodes aside, and all that can be made.
    pub fn defs(self) -> impl Iterator<Item = &'w Def> {
        let authored = self.specimens.iter().copied().flatten();
        let all = self.library.prototypes.values().chain(authored);
        all.map(|def| &**def)
    }
}

/// One thing that a builder has written.
#[derive(Clone, Copy)]
pub(super) enum Clause<'w> {
    Reaction(&'w Reaction),
    TimedEvent(&'w TimedDef),
    /// A list of which all must hold.
    Conditions(&'w [Condition]),
    Condition(&'w Condition),
    Action(&'w Instruction),
    Event(&'w EventDef),
    Template(&'w str),
    /// Its bearer is whoever has the value.
    Readout(Readout<'w>),
    /// The trait that an observer must have.
    Needs(&'w str),
    /// The id of an `As` or an `Of`. Its bearer is what that names.
    Other(&'w str),
    /// Where something is moved or made. Its bearer is what that names.
    Destination(&'w str),
}

/// Whom a clause is about.
#[derive(Clone, Copy)]
pub(super) struct Standpoint<'w> {
    /// Whom it is asked of, or run as.
    pub bearer: Bearer<'w>,
    /// Who can have set it off.
    pub actor: Instigator,
}

/// A walk through one owner. Its clauses nest no deeper than the brackets of a world file may.
pub(super) struct OwnerWalk<'v, 'w> {
    /// Where ids are looked up.
    pub world: WholeWorld<'w>,
    /// Whose clauses they are.
    pub owner: &'w Owner<'w>,
    /// Is shown each of them.
    pub visit: &'v mut dyn FnMut(Clause<'w>, Standpoint<'w>, &TextPath<'_, 'w>),
}

impl<'w> OwnerWalk<'_, 'w> {
    pub fn run(&mut self, instigators: &Instigators) {
        let Owner { extra, script, .. } = self.owner;
        let bearer = self.this();
        let seen_by = |actor| Standpoint { bearer, actor };
        for (note, &node) in extra.notes.iter().zip(&script.notes) {
            let from = seen_by(Instigator::Player);
            let at = TextPath::Root(node);
            self.template(&note.text, from, &at.field("text"));
            if let Some(text) = &note.announce {
                self.template(text, from, &at.field("announce"));
            }
            if let Some(name) = &note.needs {
                (self.visit)(Clause::Needs(name), from, &at.field("needs"));
            }
            self.conditions(&note.when, from, &at.field("when"));
        }
        for (conditions, list) in &script.guards.conditions {
            self.conditions(
                conditions,
                seen_by(Instigator::Player),
                &TextPath::Root(*list),
            );
        }
        for (timed, &node) in extra.events.iter().zip(&script.events) {
            self.timed_event(timed, seen_by(Instigator::Anyone), &TextPath::Root(node));
        }
        for (reaction, &node) in extra.reactions.iter().zip(&script.reactions) {
            let from = seen_by(instigators.of_trigger(&reaction.on));
            let at = TextPath::Root(node);
            (self.visit)(Clause::Reaction(reaction), from, &at);
            if let Some(text) = &reaction.otherwise {
                self.template(text, from, &at.field("otherwise"));
            }
            self.conditions(&reaction.when, from, &at.field("when"));
            self.actions(&reaction.then, from, &at.field("then"));
        }
    }

    fn this(&self) -> Bearer<'w> {
        Bearer::Known(&self.owner.key, &self.owner.def)
    }

    fn named(&self, id: &str, from: Standpoint<'w>) -> Standpoint<'w> {
        let kind = self.owner.def.kind;
        let home = self.owner.home.as_deref();
        let authored = |home: &str, id: &str| {
            let (key, def) = self.world.by_key.nearest(home, id)?;
            Some(Bearer::Known(key, def))
        };
        let found = match (id, home) {
            ("actor", _) => Some(match from.actor {
                Instigator::Nobody => Bearer::Nobody,
                Instigator::Player => Bearer::Player,
                Instigator::Anyone => Bearer::Unknown,
            }),
            ("world", _) => authored("", WORLD_KEY),
            ("room", Some(home)) if kind.is_node() || kind.is_detail() => authored("", home),
            ("room" | "area", _) => Some(Bearer::Place),
            (_, Some(home)) => authored(&format!("{home}/"), id),
            (_, None) if id.matches('/').count() >= 2 => authored("", id),
            (_, None) => None,
        };
        let bearer = found.unwrap_or(match id {
            "this" => self.this(),
            "here" if from.actor == Instigator::Nobody => Bearer::Nobody,
            "here" => Bearer::Place,
            "middle" | "edge" if kind.is_node() && kind != Kind::Room => Bearer::Nobody,
            _ => Bearer::Unknown,
        });
        Standpoint { bearer, ..from }
    }

    fn other(
        &mut self,
        id: &'w str,
        from: Standpoint<'w>,
        at: &TextPath<'_, 'w>,
    ) -> Standpoint<'w> {
        let other = self.named(id, from);
        (self.visit)(Clause::Other(id), other, &at.item(0));
        other
    }

    fn conditions(&mut self, all: &'w [Condition], from: Standpoint<'w>, list: &TextPath<'_, 'w>) {
        (self.visit)(Clause::Conditions(all), from, list);
        for (index, condition) in all.iter().enumerate() {
            self.condition(condition, from, &list.item(index));
        }
    }

    fn condition(&mut self, condition: &'w Condition, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        match condition {
            Condition::Not(inner) => self.condition(inner, from, &at.item(0)),
            Condition::Of(id, inner) => {
                let other = self.other(id, from, at);
                self.condition(inner, other, &at.item(1));
            }
            _ => (self.visit)(Clause::Condition(condition), from, at),
        }
    }

    fn actions(&mut self, all: &'w [Instruction], from: Standpoint<'w>, list: &TextPath<'_, 'w>) {
        for (index, action) in all.iter().enumerate() {
            self.action(action, from, &list.item(index));
        }
    }

    fn action(&mut self, action: &'w Instruction, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        (self.visit)(Clause::Action(action), from, at);
        match action {
            Instruction::Show(event) => self.event(event, from, &at.payload()),
            Instruction::Tell(text) | Instruction::Refuse(text) => {
                self.template(text, from, &at.item(0))
            }
            Instruction::Say(words) | Instruction::Shout(words) => {
                self.speech(words, from, &at.item(0))
            }
            Instruction::SayIn(_, words) => self.speech(words, from, &at.item(1)),
            Instruction::Move(_, id) => self.destination(id, from, &at.item(1)),
            Instruction::Make(_, _, id) => self.destination(id, from, &at.item(2)),
            Instruction::As(id, inner) => {
                let other = self.other(id, from, at);
                self.actions(inner, other, &at.item(1));
            }
            Instruction::Each(_, inner) => {
                let bearer = Bearer::Person;
                self.actions(inner, Standpoint { bearer, ..from }, &at.item(1));
            }
            Instruction::OneOf(inner) => self.actions(inner, from, &at.item(0)),
            _ => self.actions(action.nested(), from, &at.item(1)),
        }
    }

    fn destination(&mut self, id: &'w str, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        let place = self.named(id, from);
        (self.visit)(Clause::Destination(id), place, at);
    }

    fn timed_event(&mut self, timed: &'w TimedDef, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        (self.visit)(Clause::TimedEvent(timed), from, at);
        self.event(&timed.during, from, &at.field("during"));
        for (name, moment) in timed.moments() {
            match moment {
                Some(Moment::Text(text)) => self.template(text, from, &at.field(name)),
                Some(Moment::Event(event)) => self.event(event, from, &at.field(name)),
                None => {}
            }
        }
    }

    fn event(&mut self, event: &'w EventDef, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        (self.visit)(Clause::Event(event), from, at);
        self.template(&event.text, from, &at.field("text"));
        let variants = at.field("variants");
        for (index, variant) in event.variants.iter().enumerate() {
            let at = variants.item(index);
            self.template(&variant.text, from, &at.field("text"));
            if let Some(name) = &variant.needs {
                (self.visit)(Clause::Needs(name), from, &at.field("needs"));
            }
        }
        for (index, part) in event.parts.iter().enumerate() {
            self.event(part, from, &at.field("parts").item(index));
        }
    }

    fn template(&mut self, text: &'w str, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        (self.visit)(Clause::Template(text), from, at);
        for readout in template::readouts(text).filter_map(Readout::parse) {
            self.readout(readout, from, at);
        }
    }

    fn speech(&mut self, words: &'w str, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        fill_readouts(words, |readout| {
            let id = readout.owner.to_lowercase();
            // Braces that name nothing are only words, and have been warned of as such.
            let names_nothing = self.owner.home.is_some()
                && !OTHER_IDS.contains(&id.as_str())
                && matches!(self.named(&id, from).bearer, Bearer::Unknown);
            if !names_nothing {
                self.readout(readout, from, at);
            }
            None
        });
    }

    fn readout(&mut self, readout: Readout<'w>, from: Standpoint<'w>, at: &TextPath<'_, 'w>) {
        let holder = match readout.owner {
            CLOCK if ClockFace::named(readout.key).is_some() => return,
            "this" => from,
            id => self.named(&id.to_lowercase(), from),
        };
        (self.visit)(Clause::Readout(readout), holder, at);
    }
}
