//! What builders' reactions do.

use super::speech::{SAY, SHOUT};
use super::{Stage, approach, moving};
use crate::grammar::Prep;
use crate::perception::{Occasion, band, has_words};
use crate::world::definition::{
    Band, EffectChange, Extent, Instruction, Kind, Lid, Notice, TimedDef, Trigger, Value,
};
use crate::world::event::{Event, Part, When, Wording};
use crate::world::{Goal, Id, Interaction, Origin, Prox, Running, Timer, millis};

impl Stage {
    pub(super) fn run_actions(&mut self, occasion: Occasion, actions: &[Instruction]) {
        for action in actions {
            let gone = !self.world.exists(occasion.this) || !self.world.exists(occasion.owner);
            if gone || !self.spend_action(occasion.owner) {
                return;
            }
            self.run_action(
                Occasion {
                    actor: occasion.actor.filter(|&actor| self.world.exists(actor)),
                    ..occasion
                },
                action,
            );
        }
    }

    fn run_action(&mut self, occasion: Occasion, action: &Instruction) {
        let Occasion { this, actor, .. } = occasion;
        let is_here = |stage: &Self, id: Id| {
            stage.world[id].node() == stage.world[this].node() && stage.world[id].is_present()
        };
        let (is_person, is_player) = (self.world[this].is_alive(), self.world.is_player(this));
        match action {
            Instruction::Show(def) => {
                let touching = actor.filter(|&actor| self.chain.willing == Some(actor));
                self.emit(&Event {
                    touching,
                    ..Event::authored(this, actor, def)
                });
            }
            Instruction::Tell(template) => {
                if let Some(reader) = if is_player { Some(this) } else { actor } {
                    let cast = [("this", this), ("actor", actor.unwrap_or(reader))];
                    self.inform(
                        &[reader],
                        &self.view(reader).phrase(template, &cast, &[]),
                        None,
                    );
                }
            }
            // Nobody puts words in a player's mouth.
            Instruction::Say(words) | Instruction::Shout(words)
                if !is_player && self.world[this].parent().is_some() =>
            {
                let voice = if matches!(action, Instruction::Say(_)) {
                    &SAY
                } else {
                    &SHOUT
                };
                self.say(
                    this,
                    voice,
                    None,
                    actor.filter(|&actor| actor != this && is_here(self, actor)),
                    words,
                );
            }
            Instruction::Set(name, value) => {
                _ = self
                    .world
                    .state_mut(this)
                    .values
                    .insert(name.clone(), value.clone())
            }
            Instruction::Add(name, amount) => {
                let sum = self.world[this]
                    .number(name)
                    .unwrap_or(0)
                    .saturating_add(*amount);
                self.world
                    .state_mut(this)
                    .values
                    .insert(name.clone(), Value::Number(sum));
            }
            Instruction::Start(id) => self.start_event(this, id, actor),
            Instruction::Stop(id) => self.stop_event(this, id, false),
            Instruction::Signal(name) => {
                _ = self.react(
                    this,
                    actor,
                    |trigger| matches!(trigger, Trigger::Signal(own) if own == name),
                )
            }
            Instruction::After(seconds, name) => {
                let timer = Timer::Signal(name.clone());
                self.world.state_mut(this).actor = actor.map(|actor| self.world[actor].key.clone());
                self.world.set_timer(this, timer.clone(), millis(*seconds));
                // A signal that sets itself off again would otherwise go on for ever with nobody there.
                if !self.world.is_awake(this) {
                    self.world.park(this, &timer);
                }
            }
            Instruction::Open => self.set_lid(this, Lid::Open),
            Instruction::Close => self.set_lid(this, Lid::Closed),
            Instruction::Light => self.set_lit(this, true),
            Instruction::Extinguish => self.set_lit(this, false),
            Instruction::Move(prep, to)
                if matches!(self.world[this].kind(), Kind::Thing | Kind::Creature) =>
            {
                if let Some(prox) = self.destination(occasion, *prep, to) {
                    self.convey(occasion, this, prox);
                }
            }
            Instruction::Go(direction)
                if !is_player
                    && (is_person || self.world[this].def.exit.is_some())
                    && self.world[this].kind() != Kind::Detail =>
            {
                let way = moving::way_toward(&self.world, this, direction)
                    .filter(|&way| moving::check_way(self, this, this, way).is_ok());
                way.into_iter().for_each(|way| self.drive(this, way));
            }
            Instruction::Make(prototype, prep, at) => {
                let prox = self.destination(occasion, *prep, at);
                let has_room = |prox: &Prox| self.world.is_uncrowded(*prox);
                if let Some(prox) = prox.filter(has_room)
                    && let Some(made) = self.world.make(Origin::Prototype(prototype.clone()), prox)
                {
                    self.convey(occasion, made, prox);
                }
            }
            Instruction::Offer(prototype) if is_person && !is_player => {
                if let Some(actor) = actor.filter(|&actor| {
                    actor != this && self.world[actor].is_alive() && is_here(self, actor)
                }) {
                    self.offer(this, actor, prototype);
                }
            }
            Instruction::Destroy => self.destroy(this),
            Instruction::Consume(words) => {
                let found = self
                    .world
                    .load(this)
                    .into_iter()
                    .skip(1)
                    .find(|&id| has_words(&self.world, id, words));
                found.into_iter().for_each(|id| self.destroy(id));
            }
            Instruction::Effect(change) => self.change_effect(this, change),
            Instruction::Mark(mark) | Instruction::Unmark(mark) if is_person => {
                self.set_mark(this, mark, matches!(action, Instruction::Mark(_)))
            }
            Instruction::Grant(name) if is_person => {
                _ = self.world.senses_mut(this).traits.insert(name.clone())
            }
            Instruction::Revoke(name) if is_person => {
                _ = self.world.senses_mut(this).traits.remove(name)
            }
            Instruction::Perception(sense, decibels, seconds) if is_person => {
                self.world
                    .senses_mut(this)
                    .perception
                    .insert(sense.clone(), *decibels);
                self.world
                    .set_timer(this, Timer::SenseReturns(sense.clone()), millis(*seconds));
            }
            Instruction::Stance(stance)
                if is_person
                    && self.world[this]
                        .prox()
                        .is_some_and(|prox| stance.allows(prox.prep)) =>
            {
                self.world.body_mut(this).stance = *stance;
            }
            Instruction::Pose(pose) if is_person => self.world.body_mut(this).pose.clone_from(pose),
            Instruction::As(name, actions) => occasion
                .as_other(&self.world, name)
                .into_iter()
                .for_each(|other| self.run_actions(other, actions)),
            Instruction::Each(extent, actions) => {
                self.people_within(this, extent)
                    .into_iter()
                    .for_each(|this| self.run_actions(Occasion { this, ..occasion }, actions));
            }
            Instruction::OneOf(actions) if !actions.is_empty() => {
                let at = self.world.roll() as usize % actions.len();
                self.run_actions(occasion, &actions[at..=at]);
            }
            // What is left is an action for a person done as a thing, or the like.
            _ => {}
        }
    }

    fn destination(&self, occasion: Occasion, prep: Prep, name: &str) -> Option<Prox> {
        let is_a_place = |id: &Id| {
            self.world[self.world[*id].node()].kind() == Kind::Room && self.world[*id].is_present()
        };
        let parent = occasion.resolve(&self.world, name).filter(is_a_place)?;
        Some(
            self.world[parent]
                .prox()
                .filter(|_| prep.family() == Prep::With)
                .unwrap_or(Prox::new(prep, parent)),
        )
    }

    /// Moves something to a prox if all whom it concerns agree, and otherwise as near to it as it may go.
    fn convey(&mut self, occasion: Occasion, id: Id, prox: Prox) {
        let world = &self.world;
        if world.far_end(id).is_some() && world.host(world[prox.parent].node()).is_some() {
            return;
        }
        let creatures = [occasion.owner, id, prox.parent]
            .into_iter()
            .filter(|&id| world[id].kind() == Kind::Creature);
        // Using a verb on a thing is agreeing to be handed something, but not to be embraced.
        let willing = self.chain.willing.filter(|_| !world[id].is_alive());
        let agreed: Vec<Id> = creatures.chain(willing).collect();
        let link = match prox.prep {
            Prep::HeldBy | Prep::WornBy
                if world[prox.parent].is_alive() && !world[id].is_alive() =>
            {
                world.plan_taking(prox.parent, id, &[], &agreed).ok()
            }
            _ => world.check_link(id, prox, &agreed).ok(),
        };
        match link {
            Some(link) => self.world.link(link),
            None if world
                .keeper(id)
                .is_none_or(|keeper| agreed.contains(&keeper)) =>
            {
                self.world.settle_at(id, prox)
            }
            None => {}
        }
    }

    fn offer(&mut self, creature: Id, to: Id, prototype: &str) {
        let world = &self.world;
        let person = world.person(creature);
        if person.asked.contains(&to) || !world.is_uncrowded(Prox::near(to)) {
            return;
        }
        // What was made for someone who then walked off is cleared away.
        let on_offer: Vec<Id> = person
            .asked
            .iter()
            .filter_map(|&other| self.request_from(creature, other))
            .flat_map(|request| request.act.things())
            .collect();
        let stale = world.children_by(creature, Prep::HeldBy).filter(|id| {
            matches!(world[*id].state().origin, Origin::Prototype(_)) && !on_offer.contains(id)
        });
        stale
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| self.world.destroy(id));
        let Some(thing) = self.world.make(
            Origin::Prototype(prototype.to_owned()),
            Prox::near(creature),
        ) else {
            return;
        };
        let Ok(link) = self.world.plan_taking(creature, thing, &[], &[creature]) else {
            return self.world.destroy(thing);
        };
        self.world.link(link);
        if band(&self.world, creature, to) > Band::Nearby {
            let timers = self.world.timers;
            self.world.set_timer(
                creature,
                Timer::GoHome,
                timers.join_ms + timers.near_ms + timers.consent_ms,
            );
        }
        if approach::pursue(self, creature, to, Goal::Do(Interaction::Give { thing })).is_err()
            && self.world.exists(thing)
        {
            self.world.destroy(thing);
        }
    }

    pub(super) fn destroy(&mut self, id: Id) {
        if self.world.can_destroy(id) {
            self.unsettle(id);
            self.plan_restock(id);
            self.world.destroy(id);
        }
    }

    fn start_event(&mut self, this: Id, id: &str, actor: Option<Id>) {
        let extra = self.world[this].def.extra.clone();
        let Some(timed) = extra.events.iter().find(|timed| timed.id == id) else {
            return;
        };
        let was_running = self.world[this].running().any(|running| running.id == id);
        let starter = actor.map(|actor| self.world[actor].key.clone());
        self.world
            .state_mut(this)
            .events
            .insert(timed.id.clone(), Running::Yes(starter));
        if let Some(seconds) = timed.seconds {
            self.world
                .set_timer(this, Timer::EventEnds(timed.id.clone()), millis(seconds));
        }
        if let Some(text) = timed.begins.as_ref().filter(|_| !was_running) {
            self.emit_to_perceivers(this, actor, timed, text);
        }
    }

    /// `parted` is whether it ends because it was left by the one that it depends on.
    pub(super) fn stop_event(&mut self, this: Id, id: &str, parted: bool) {
        let extra = self.world[this].def.extra.clone();
        self.world
            .cancel_timer(this, &Timer::EventEnds(id.to_owned()));
        let is_running = self.world[this].running().any(|running| running.id == id);
        let Some(timed) = extra
            .events
            .iter()
            .find(|timed| timed.id == id && is_running)
        else {
            return;
        };
        let starter = self.world.starter(this, id);
        if let Some(text) = if parted { &timed.parted } else { &timed.ends } {
            self.emit_to_perceivers(this, starter, timed, text);
        }
        let events = &mut self.world.state_mut(this).events;
        if timed.running {
            events.insert(timed.id.clone(), Running::No)
        } else {
            events.remove(id)
        };
    }

    /// Shows a text to just those who perceive any part of a timed event.
    fn emit_to_perceivers(&mut self, this: Id, actor: Option<Id>, timed: &TimedDef, text: &str) {
        fn sensed<'a>(part: Part<'a>, text: &'a str) -> Vec<Part<'a>> {
            let wordings = vec![Wording {
                when: When::Always,
                template: text.into(),
            }];
            let own = part.sense.is_some().then(|| Part {
                wordings,
                parts: Vec::new(),
                is_fallback: true,
                ..part.clone()
            });
            own.into_iter()
                .chain(part.parts.into_iter().flat_map(|inner| sensed(inner, text)))
                .collect()
        }
        let mut event = Event::authored(this, actor, &timed.during);
        event.part = Part {
            wordings: Vec::new(),
            ..Part::all("", sensed(event.part, text))
        };
        self.emit(&event);
    }

    fn change_effect(
        &mut self,
        this: Id,
        EffectChange {
            effect,
            state,
            volume,
            seconds,
        }: &EffectChange,
    ) {
        let (world, node) = (&self.world, self.world[this].node());
        let is_cloud = volume.is_some_and(|volume| volume < world.node_def(node).volume)
            && world[node].kind() == Kind::Room;
        let holder = if is_cloud {
            world.detail_of(this).unwrap_or(world.room(node).middle)
        } else {
            node
        };
        let clouds: Vec<Id> = match world[holder].kind() {
            Kind::Room => world
                .room(node)
                .notable
                .iter()
                .copied()
                .filter(|&id| world[id].state().context.contains_key(effect))
                .collect(),
            _ => Vec::new(),
        };
        for id in clouds.into_iter().chain([holder]) {
            self.world
                .cancel_timer(id, &Timer::EffectEnds(effect.clone()));
            self.world
                .set_context(id, effect, (id == holder).then_some(state));
        }
        if let Some(seconds) = seconds {
            self.world
                .set_timer(holder, Timer::EffectEnds(effect.clone()), millis(*seconds));
        }
        self.unsettle(holder);
    }

    pub(super) fn set_mark(&mut self, person: Id, id: &str, borne: bool) {
        let timer = Timer::Heal(id.to_owned());
        self.world.cancel_timer(person, &timer);
        if let Some(seconds) = self
            .world
            .library()
            .marks
            .get(id)
            .and_then(|mark| mark.heals)
            .filter(|_| borne)
        {
            self.world.set_timer(person, timer, millis(seconds));
        }
        let held: Vec<Id> = self.world.children_by(person, Prep::HeldBy).collect();
        self.changing_looks(person, |world| world.set_mark(person, id, borne));
        for thing in held {
            if self.world.carrier(thing) != Some(person) {
                self.emit(
                    &Event::act(person, Notice::Normal, "{actor} [let] {thing} fall.")
                        .with("thing", thing),
                );
            }
        }
    }

    fn people_within(&self, this: Id, extent: &Extent) -> Vec<Id> {
        let (world, node) = (&self.world, self.world[this].node());
        let rooms: Vec<Id> = match world[node].kind() {
            Kind::Room => vec![node],
            _ => world
                .occupied_rooms()
                .filter(|&room| world.nodes_around(room).any(|around| around == node))
                .collect(),
        };
        let holder = |id: Id, effect: &str| {
            [id].into_iter()
                .chain(world.ancestors(id))
                .find(|&above| world[above].context(effect).is_some())
        };
        let within = |id: &Id| match extent {
            _ if this == node => true,
            Extent::Adjacent => band(world, this, *id) <= Band::Adjacent,
            Extent::Nearby => band(world, this, *id) <= Band::Nearby,
            Extent::Vicinity => band(world, this, *id) <= Band::Vicinity,
            Extent::Chamber => true,
            Extent::Context(effect) => holder(*id, effect) == holder(this, effect),
        };
        rooms
            .into_iter()
            .flat_map(|room| &world.room(room).people)
            .copied()
            .filter(|id| *id != this && within(id))
            .collect()
    }
}
