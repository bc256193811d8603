//! Checks what reactions, timed events and notes name against the whole world.

use rustc_hash::FxHashSet;

use super::atlas::Atlas;
use super::commerce;
use super::faults::shortened;
use super::key_index::{KeyIndex, scopes};
use super::known::Catalogue;
use super::node::Node;
use super::reader::Reader;
use super::scripts::Owner;
use super::signals::Signals;
use super::{calendar, occasions, stats};
use crate::grammar::Prep;
use crate::text::readout::{Readout, fill_readouts};
use crate::text::template;
use crate::world::definition::*;

/// The role of whoever set a reaction off.
const ACTOR: &str = EVENT_ROLES[0];

/// What a reaction can name besides the ids that builders give.
pub(crate) const OTHER_IDS: [&str; 10] = [
    "actor", "this", "room", "area", "world", "middle", "edge", "here", "object", "target",
];

/// The one that a condition is about, or that runs an action. It is `None` where only play can tell.
type ScriptSubject<'w> = Option<(&'w str, &'w Extra)>;

/// Goes through every script, checking what it names.
pub(super) struct Checker<'w, 'a> {
    reader: &'w Reader,
    atlas: &'w Atlas,
    index: &'w KeyIndex<'w>,
    owners: &'w [&'w Owner<'a>],
    incomplete: FxHashSet<&'w str>,
    signals: Signals<'w, 'a>,
    /// The owner that is being checked, and the node that it was authored in.
    this: ScriptSubject<'w>,
    home: Option<&'w str>,
    /// The signal whose reaction is being checked.
    on_signal: Option<(&'w str, &'w str)>,
    /// The occasion of the reaction that is being checked.
    trigger: Option<&'w Trigger>,
    /// The node of each reaction that sends a player somewhere, and the room that they come to.
    pub sendings: Vec<(Option<&'w str>, &'w str)>,
}

impl<'w, 'a> Checker<'w, 'a> {
    pub fn new(
        reader: &'w Reader,
        atlas: &'w Atlas,
        index: &'w KeyIndex<'w>,
        owners: &'w [&'w Owner<'a>],
    ) -> Self {
        let incomplete = owners
            .iter()
            .filter(|owner| owner.script.is_incomplete)
            .map(|owner| &*owner.key)
            .collect();
        Self {
            reader,
            atlas,
            index,
            owners,
            incomplete,
            signals: Signals::default(),
            this: None,
            home: None,
            on_signal: None,
            trigger: None,
            sendings: Vec::new(),
        }
    }

    pub fn check_owners(&mut self) {
        for owner in self.owners {
            let this = Some((&*owner.key, &*owner.extra));
            self.this = this;
            self.home = owner.home.as_deref();
            self.trigger = None;
            for (note, node) in owner.extra.notes.iter().zip(&owner.script.notes) {
                self.template(&note.text, node.field("text"));
                if let Some(text) = &note.announce {
                    self.public_template(text, node.field("announce"));
                }
                self.conditions(&note.when, node.field("when"), this);
                if note.run.is_some() && !note.text.is_empty() {
                    let message = "this note has both a `text` and a `run`";
                    self.reader.faults.error(*node, message, "keep one of them");
                }
            }
            for (conditions, list) in &owner.script.guards.conditions {
                self.conditions(conditions, *list, this);
            }
            if !owner.is_second_end {
                for (id, node) in &owner.script.guards.keys {
                    self.key(id, *node);
                }
            }
            for (timed, node) in owner.extra.events.iter().zip(&owner.script.events) {
                self.timed_event_parts(timed, *node);
            }
            for (reaction, node) in owner.extra.reactions.iter().zip(&owner.script.reactions) {
                self.on_signal = reaction.signal().map(|signal| (&*owner.key, signal));
                self.trigger = Some(&reaction.on);
                occasions::check_reaction(self.reader, reaction, *node);
                if let Some(text) = &reaction.otherwise {
                    self.template(text, node.field("otherwise"));
                }
                self.conditions(&reaction.when, node.field("when"), this);
                commerce::check_rewards(self.reader, reaction, *node);
                self.actions(&reaction.then, node.field("then"), this);
            }
        }
        self.signals.check(&self.reader.faults);
    }

    pub fn check_conditions_of_anyone(&mut self, conditions: &[Condition], list: Node) {
        self.this = None;
        self.home = None;
        self.trigger = None;
        self.conditions(conditions, list, None);
    }

    fn conditions(&self, conditions: &[Condition], list: Node, subject: ScriptSubject<'w>) {
        for (condition, node) in conditions.iter().zip(list.each_item()) {
            self.condition(condition, node, subject);
        }
    }

    fn condition(&self, condition: &Condition, node: Node, subject: ScriptSubject<'w>) {
        match condition {
            Condition::Running(id) => self.timed_event(id, node.item(0), subject),
            Condition::Context(effect, state) => self.effect_state(effect, state, node.item(1)),
            Condition::Roll(dice, _) => stats::check_named_in(self.reader, dice, node.item(0)),
            Condition::Affords(_) => commerce::need_currency(self.reader, node),
            Condition::Not(inner) => self.condition(inner, node.item(0), subject),
            Condition::Of(id, inner) => {
                self.condition(inner, node.item(1), self.subject(id, node.item(0)))
            }
            Condition::Id(id) if self.reader.known.has(Catalogue::Prototype, id) => {}
            Condition::Id(id) | Condition::Within(id) => _ = self.find(id, node.item(0)),
            Condition::Typed(_) => occasions::check_role(self.reader, self.trigger, TYPED, node),
            _ => calendar::check_condition(self.reader, condition, node),
        }
    }

    fn template(&self, text: &str, at: Node) {
        for role in template::roles(text) {
            occasions::check_role(self.reader, self.trigger, role, at);
        }
        for readout in template::readouts(text).filter_map(Readout::parse) {
            self.readout(readout, at);
        }
    }

    /// One that whoever perceives it reads.
    fn public_template(&self, text: &str, at: Node) {
        self.template(text, at);
        if template::readouts(text)
            .filter_map(Readout::parse)
            .any(|readout| readout.owner == ACTOR)
        {
            let help = "put it in a `Tell`, or have a creature `Say` it";
            self.reader
                .faults
                .error(at, "onlookers cannot perceive the actor's state", help);
        }
    }

    /// Speech is no template, so braces in it that name nothing are only words.
    fn spoken_readout(&self, readout: Readout, at: Node) {
        if readout.owner == CLOCK {
            return self.readout(readout, at);
        }
        self.find_or(&readout.owner.to_lowercase(), at, |_| {
            let owner = shortened(readout.owner);
            let message = format!(
                "nothing has the id `{owner}`, so these braces are spoken as they are written"
            );
            self.reader
                .faults
                .warn(at, message, "to read a value, write as in `{this:coins}`");
        });
    }

    fn readout(&self, readout: Readout, at: Node) {
        if readout.owner != CLOCK {
            self.find(&readout.owner.to_lowercase(), at);
        } else if ClockFace::named(readout.key).is_none()
            && self
                .home
                .is_none_or(|home| self.index.get(&format!("{home}/{CLOCK}")).is_none())
        {
            let faces = ClockFace::NAMES.map(|(name, _)| name);
            self.reader
                .faults
                .unknown(at, "reading of the clock", readout.key, faces);
        }
    }

    fn sending(&mut self, sending: &Sending, node: Node) {
        occasions::check_sending(self.reader, self.trigger, sending, node);
        let at = node.field("to");
        match self.find(&sending.to, at) {
            Some((_, place)) if place.kind.is_node() && place.kind != Kind::Room => {
                self.reader.faults.error(
                    at,
                    "nobody can stand there",
                    "name a room, or something in one",
                );
            }
            Some((key, _)) => self.sendings.push((self.home, block_key(key))),
            None => {}
        }
    }

    fn actions(&mut self, actions: &'w [Instruction], list: Node<'a>, subject: ScriptSubject<'w>) {
        for (action, node) in actions.iter().zip(list.each_item()) {
            match action {
                Instruction::Show(event) => self.event(event, node.payload()),
                Instruction::Tell(text) | Instruction::Refuse(text) => {
                    self.template(text, node.item(0))
                }
                Instruction::Say(words)
                | Instruction::Shout(words)
                | Instruction::SayIn(_, words) => {
                    fill_readouts(words, |readout| {
                        self.spoken_readout(readout, node);
                        None
                    });
                }
                Instruction::Send(sending) => self.sending(sending, node.payload()),
                Instruction::Start(id) | Instruction::Stop(id) => {
                    self.timed_event(id, node.item(0), subject)
                }
                Instruction::After(_, signal) => self.signal(signal, node.item(1), subject),
                Instruction::Signal(signal) => {
                    self.signal(signal, node.item(0), subject);
                    if let Some((from, (key, _))) = self.on_signal.zip(subject) {
                        self.signals.link(from, (key, signal), node);
                    }
                }
                Instruction::Reveal | Instruction::Conceal => self.secret(node, subject),
                Instruction::Move(prep, id) => self.prox(*prep, id, node.item(1)),
                Instruction::Make(_, prep, id) => self.prox(*prep, id, node.item(2)),
                Instruction::Effect(change) => {
                    self.effect_state(&change.effect, &change.state, node.payload().field("state"))
                }
                Instruction::As(id, inner) => {
                    self.actions(inner, node.item(1), self.subject(id, node.item(0)))
                }
                Instruction::Reward(_) => commerce::need_currency(self.reader, node),
                Instruction::Charge(_, inner) => {
                    commerce::need_currency(self.reader, node);
                    self.actions(inner, node.item(1), subject)
                }
                Instruction::Each(_, inner) => self.actions(inner, node.item(1), None),
                Instruction::OneOf(inner) if inner.is_empty() => {
                    self.reader.faults.error(
                        node,
                        "there is nothing to choose from",
                        "list at least one action",
                    );
                }
                Instruction::OneOf(inner) => self.actions(inner, node.item(0), subject),
                _ => {}
            }
        }
    }

    fn key(&self, id: &str, at: Node) {
        if self.reader.known.has(Catalogue::Prototype, id) {
            return;
        }
        let faults = &self.reader.faults;
        match self.find(id, at) {
            Some((_, key)) if key.kind != Kind::Thing || key.fixed => {
                let message = format!("nobody could carry {} to the lock", key.name.definite());
                faults.error(
                    at,
                    message,
                    "name a thing that can be taken, or a prototype",
                );
            }
            Some((_, key)) if key.extra.restocks.is_none() && key.extra.returns.is_none() => {
                let help =
                    "give it `returns`, in case it is lost, or `restocks`, in case it is kept too";
                faults.warn(at, "nothing ever brings this key back", help);
            }
            _ => {}
        }
    }

    fn secret(&self, at: Node, subject: ScriptSubject<'w>) {
        // One end of an exit may act for the other, which alone is hidden.
        if let Some((key, extra)) = subject
            && extra.hidden.is_none()
            && self
                .index
                .get(key)
                .is_some_and(|(_, def)| def.exit.is_none())
        {
            let help = "give it `hidden`, or do this `As` something that has";
            self.reader.faults.warn(at, "this is never hidden", help);
        }
    }

    fn timed_event_parts(&self, timed: &TimedDef, node: Node) {
        self.strength(&timed.during, node.field("during"));
        for (name, moment) in timed.moments() {
            let Some(Moment::Event(event)) = moment else {
                continue;
            };
            let node = node.field(name).without_some();
            self.event(event, node);
            if let Some(scope) = node.get("scope") {
                let message = "a beginning or an end has the scope of its timed event";
                self.reader
                    .faults
                    .error(scope, message, "put `scope` in `during`");
            }
        }
    }

    fn strength(&self, event: &EventDef, node: Node) {
        if event.strength.is_some() && (event.sons.is_some() || node.get("notice").is_some()) {
            self.reader.faults.error(
                node.field("strength"),
                "this event is given two strengths",
                "take out `strength`, or else `sons` and `notice`",
            );
        }
        if event.timbre.is_some() && event.sense() != Some(Sense::Sound) {
            let help = "take `timbre` out, or make this a sound";
            self.reader
                .faults
                .error(node.field("timbre"), "only a sound has a timbre", help);
        }
    }

    fn event(&self, event: &EventDef, node: Node) {
        if event.text.is_empty() && event.parts.is_empty() && event.variants.is_empty() {
            self.reader.faults.error(
                node,
                "this event shows nothing",
                "give it a `text`, or `parts`",
            );
        }
        self.strength(event, node);
        self.public_template(&event.text, node.field("text"));
        for (variant, node) in event
            .variants
            .iter()
            .zip(node.field("variants").each_item())
        {
            self.public_template(&variant.text, node.field("text"));
        }
        for (part, node) in event.parts.iter().zip(node.field("parts").each_item()) {
            self.event(part, node);
        }
    }

    fn effect_state(&self, effect: &str, state: &str, at: Node) {
        self.reader
            .known
            .check_state(&self.reader.faults, at, effect, state);
    }

    fn timed_event(&self, id: &str, at: Node, subject: ScriptSubject<'w>) {
        self.one_of(id, at, "timed event", subject, |extra| {
            extra.events.iter().map(|event| event.id.as_str())
        });
    }

    fn signal(&self, id: &str, at: Node, subject: ScriptSubject<'w>) {
        self.one_of(id, at, "signal", subject, |extra| {
            extra.reactions.iter().filter_map(Reaction::signal)
        });
    }

    fn one_of<I>(
        &self,
        id: &str,
        at: Node,
        what: &str,
        subject: ScriptSubject<'w>,
        ids: impl Fn(&'w Extra) -> I,
    ) where
        I: Iterator<Item = &'w str>,
    {
        if let Some((key, extra)) = subject
            && !ids(extra).any(|known| known == id)
            && !self.incomplete.contains(key)
        {
            self.reader.faults.unknown(at, what, id, ids(extra));
        }
    }

    fn prox(&self, prep: Prep, id: &str, at: Node) {
        if let Some((_, parent)) = self.find(id, at)
            && !parent.kind.is_node()
            && prep.family() != Prep::With
            && !parent.allows(prep)
        {
            let message = format!("nothing can be {} {}", prep.text(), parent.name.definite());
            self.reader
                .faults
                .error(at, message, "use a preposition that it allows");
        }
    }

    fn subject(&self, id: &str, at: Node) -> ScriptSubject<'w> {
        let found = self.find(id, at).map(|(key, def)| (key, &*def.extra));
        if found.is_none() && id == "this" {
            self.this
        } else {
            found
        }
    }

    /// What an id in a reaction names. It is reported if that is surely nothing.
    fn find(&self, id: &str, at: Node) -> Option<(&'w str, &'w Def)> {
        self.find_or(id, at, |choices| {
            self.reader.faults.unknown(at, "id", id, choices)
        })
    }

    /// As [`Self::find`], with a report of the caller's own, which is given the ids that there are.
    fn find_or(
        &self,
        id: &str,
        at: Node,
        report: impl FnOnce(Vec<&str>),
    ) -> Option<(&'w str, &'w Def)> {
        let get = |key: &str| self.index.get(key);
        let home = match (id, self.home) {
            ("actor", _) => return None,
            ("world", _) => return get(WORLD_KEY),
            ("area", Some(home)) => return get(home.split('/').next()?),
            ("room", Some(home)) => return get(home),
            (_, Some(home)) => format!("{home}/"),
            // A prototype may be made anywhere, so only a whole key can be checked.
            (_, None) if id.matches('/').count() >= 2 => String::new(),
            (_, None) => return None,
        };
        let found = self.index.nearest(&home, id);
        let may_be_unread = self.atlas.may_be_unread(&home) || self.atlas.may_be_unread(id);
        if found.is_none() && !may_be_unread {
            occasions::check_role(self.reader, self.trigger, id, at);
        }
        if found.is_none() && !OTHER_IDS.contains(&id) && !may_be_unread {
            let scope = scopes(&home)
                .nth(id.matches('/').count())
                .unwrap_or_default();
            let room = format!("{scope}{id}")
                .splitn(3, '/')
                .take(2)
                .collect::<Vec<_>>()
                .join("/");
            let neighbours = self
                .index
                .blocks
                .get(room.as_str())
                .into_iter()
                .flat_map(|block| &block.entries);
            let choices = neighbours
                .filter_map(|entry| entry.key.strip_prefix(scope))
                .filter(|id| !id.contains(':'));
            report(choices.chain(OTHER_IDS).collect());
        }
        found
    }
}
