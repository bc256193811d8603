//! When builders' reactions are set off. What they do is in `actions`.

use super::resolve::ANY;
use super::{Command, Outcome, Stage};
use crate::english::capitalise;
use crate::grammar::{Prep, Words};
use crate::perception::Occasion;
use crate::world::definition::{LONGEST_CHAIN, Notice, Trigger, Variant};
use crate::world::event::{Event, Part, When};
use crate::world::session::Errand;
use crate::world::{Id, Millis, Timer, World, millis};

/// The most actions that one command or timer may set off.
const MOST_ACTIONS: usize = 10_000;

/// The most repeats that a sleeping reaction makes up for when it wakes.
const MOST_MISSED: Millis = 24;

/// The reactions in progress.
#[derive(Default)]
pub(super) struct Chain {
    depth: usize,
    actions: usize,
    /// Time is being made up for, and nobody was there to perceive it.
    pub muffled: bool,
    /// The actor used a verb on the thing, and so agrees to be handed something by it.
    pub willing: Option<Id>,
    /// Those that wait until the command is done, so that they cannot pull the ground from under it.
    later: Vec<(Id, Id, Trigger)>,
}

pub(super) fn is_addressable(world: &World, id: Id) -> bool {
    world[id].def.extra.reactions.iter().any(|reaction| matches!(reaction.on, Trigger::Told(_) | Trigger::Heard(_)))
}

/// Whether a phrase was made out whole. The mark for lost words is a word that matches none.
fn contains_phrase(heard: &str, phrase: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let bare = |word: &str| {
            if word == "..." {
                "…".to_owned()
            } else {
                word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
            }
        };
        text.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect()
    };
    let phrase = words(phrase);
    phrase.is_empty() || words(heard).windows(phrase.len()).any(|run| run == phrase)
}

impl Stage {
    /// Runs the first of a thing's reactions that `fits` and whose conditions hold. Returns whether there was one.
    pub(super) fn react(&mut self, this: Id, actor: Option<Id>, fits: impl Fn(&Trigger) -> bool) -> bool {
        if !self.world.exists(this) || self.world[this].def.extra.reactions.is_empty() {
            return false;
        }
        let (extra, occasion) = (self.world[this].def.extra.clone(), Occasion::new(this, actor));
        let mut fitting = extra.reactions.iter().filter(|reaction| fits(&reaction.on));
        let Some(reaction) = fitting.find(|reaction| occasion.all_hold(&self.world, &self.scenes, &reaction.when))
        else {
            return false;
        };
        if self.chain.depth > LONGEST_CHAIN {
            self.warn_of_chain(this);
            return true;
        }
        let dormant = if self.chain.depth == 0 { self.dormant_notes(this, actor) } else { Vec::new() };
        self.chain.depth += 1;
        self.run_actions(occasion, &reaction.then);
        self.chain.depth -= 1;
        self.announce_notes(dormant, actor);
        true
    }

    /// Counts one action against the bound. Returns whether it may run.
    pub(super) fn spend_action(&mut self, this: Id) -> bool {
        self.chain.actions += 1;
        if self.chain.actions == MOST_ACTIONS {
            self.warn_of_chain(this);
        }
        self.chain.actions < MOST_ACTIONS
    }

    fn warn_of_chain(&mut self, this: Id) {
        self.errands.push(Errand::Warn(format!("a chain of reactions was cut short at {}", self.world[this].key)));
    }

    pub(super) fn react_later(&mut self, this: Id, actor: Id, trigger: Trigger) {
        if !self.world[this].def.extra.reactions.is_empty() {
            self.chain.later.push((this, actor, trigger));
        }
    }

    /// Runs the reactions that waited. Returns whether there were any; if not, the next command starts afresh.
    pub(super) fn finish_chain(&mut self) -> bool {
        let later = std::mem::take(&mut self.chain.later);
        for (this, actor, trigger) in &later {
            self.react(*this, Some(*actor), |own| own == trigger);
        }
        if later.is_empty() {
            self.chain = Chain::default();
        }
        !later.is_empty()
    }

    pub(super) fn react_to_speech(&mut self, this: Id, speaker: Id, heard: &str, addressed: bool) {
        self.react(this, Some(speaker), |trigger| match trigger {
            Trigger::Heard(phrase) => contains_phrase(heard, phrase),
            Trigger::Told(phrase) => addressed && contains_phrase(heard, phrase),
            _ => false,
        });
    }

    /// `None` if no reaction takes the command. `is_usual` is whether the verb means something without one.
    pub(super) fn react_to_verb(&mut self, command: &Command, typed: &str, is_usual: bool) -> Option<Outcome> {
        let (world, me) = (&self.world, command.me);
        let fits = |trigger: &Trigger| matches!(trigger, Trigger::Verb(verb) if verb == typed || verb == command.verb);
        let answers = |id: &Id| world[*id].def.extra.reactions.iter().any(|reaction| fits(&reaction.on));
        let mut takers: Vec<Id> = world.room(world[me].node()).notable.iter().copied().filter(answers).collect();
        let node = Some(world[me].node()).filter(answers);
        if takers.is_empty() && node.is_none() {
            return None;
        }
        let view = self.view(me);
        takers.retain(|&id| view.can_name(id));
        let words = Words::new(command.rest);
        let words = words.list();
        let name = &words[Prep::leading(&words)
            .map_or(usize::from(words.first() == Some(&"to")), |(_, length)| length)
            .min(words.len())..];
        let this = match (node, &takers[..]) {
            (Some(node), _) if words.is_empty() => node,
            (_, []) if is_usual || node.is_none() => return None,
            (_, [only]) if words.is_empty() && !is_usual => *only,
            _ => match view
                .anything(name, &|_, id| takers.contains(&id))
                .or_else(|miss| view.anything(&words, ANY).map_err(|_| miss))
            {
                Ok(id) if answers(&id) => id,
                _ if is_usual => return None,
                Ok(id) => return Some(Err(format!("You cannot {typed} {}.", view.the(id)).into())),
                Err(_) if words.is_empty() => return Some(Err(format!("{} what?", capitalise(typed)).into())),
                Err(miss) => return Some(Err(miss)),
            },
        };
        let (extra, occasion) = (world[this].def.extra.clone(), Occasion::new(this, Some(me)));
        let reactions = || extra.reactions.iter().filter(|reaction| fits(&reaction.on));
        let otherwise = reactions().find_map(|reaction| reaction.otherwise.as_ref());
        let is_idle =
            otherwise.is_none() && !reactions().any(|reaction| occasion.all_hold(world, &self.scenes, &reaction.when));
        if is_idle && is_usual {
            return None;
        }
        self.mention(me, this);
        if !matches!(command.verb, "look" | "listen" | "watch") && self.world[this].parent().is_some() {
            if let Err(refusal) = self.handle(me, this) {
                return (!is_usual).then_some(Err(refusal));
            }
        }
        self.chain.willing = Some(me);
        let ran = self.react(this, Some(me), fits);
        self.chain.willing = None;
        let refusal = || {
            self.view(me).phrase(
                otherwise.map_or("Nothing happens.", String::as_str),
                &[("this", this), ("actor", me)],
                &[],
            )
        };
        Some(if ran { Ok(()) } else { Err(refusal().into()) })
    }

    /// The notes around a thing that would be announced, and do not hold yet.
    fn dormant_notes(&self, this: Id, actor: Option<Id>) -> Vec<(Id, usize)> {
        let (world, node) = (&self.world, self.world[this].node());
        let around = if world[node].children().is_empty() { &[][..] } else { &world.room(node).notable };
        let notes = around
            .iter()
            .chain([&node])
            .flat_map(|&id| world[id].def.extra.notes.iter().enumerate().map(move |(at, note)| (id, at, note)));
        let dormant = notes.filter(|(id, _, note)| {
            note.announce.is_some() && !Occasion::new(*id, actor).all_hold(world, &self.scenes, &note.when)
        });
        dormant.map(|(id, at, _)| (id, at)).collect()
    }

    /// Virtual events: a change in a description is told to those who would notice it.
    fn announce_notes(&mut self, dormant: Vec<(Id, usize)>, actor: Option<Id>) {
        for (id, at) in dormant {
            let Some(extra) = self.world.exists(id).then(|| self.world[id].def.extra.clone()) else { continue };
            let note = &extra.notes[at];
            let Some(text) = note
                .announce
                .as_ref()
                .filter(|_| Occasion::new(id, actor).all_hold(&self.world, &self.scenes, &note.when))
            else {
                continue;
            };
            let noticing = Variant { needs: note.needs.clone(), ..Variant::default() };
            let mut event =
                Event::new(id, Part::seen(Notice::Dramatic, "").but(When::Authored(&noticing), text)).with("this", id);
            event.cast.extend(actor.filter(|&actor| self.world.exists(actor)).map(|actor| ("actor".into(), actor)));
            self.emit(&event);
        }
    }

    /// Wakes a room that a player is about to enter, and those next to it.
    pub(super) fn wake_around(&mut self, room: Id) {
        let world = &self.world;
        let rooms = [room].into_iter().chain(world.neighbours(room));
        let near = rooms.flat_map(|room| world.room(room).notable.iter().copied().chain([room]));
        let far = world.far_reaching().filter(|_| world.occupied_count() == 0);
        for id in near.chain(far).filter(|&id| !world[id].def.extra.reactions.is_empty()).collect::<Vec<_>>() {
            self.wake(id);
        }
    }

    /// Starts a thing's repeating reactions, first making up for those that it slept through.
    pub(super) fn wake(&mut self, id: Id) {
        if !self.world.exists(id) {
            return;
        }
        let triggers = self.world[id].def.extra.reactions.iter().map(|reaction| &reaction.on);
        let periods: Vec<Millis> = triggers
            .filter_map(|trigger| if let Trigger::Every(seconds) = trigger { Some(millis(*seconds)) } else { None })
            .collect();
        for period in periods {
            if self.world.due(id, &Timer::Every(period)).is_none() {
                self.world.set_timer(id, Timer::Every(period), period);
            }
        }
        for (timer, due) in self.world.timers_of(id).to_vec() {
            if !self.world.exists(id) || !self.world.unpark(id, &timer) || due > self.world.now {
                continue;
            }
            let missed = if let Timer::Every(period) = timer {
                (1 + (self.world.now - due) / period.max(1)).min(MOST_MISSED)
            } else {
                1
            };
            let muffled = std::mem::replace(&mut self.chain.muffled, true);
            (0..missed).for_each(|_| self.run_reaction_timer(id, &timer));
            self.chain.muffled = muffled;
        }
        for (timer, _) in self.world.timers_of(id).to_vec() {
            self.world.unpark(id, &timer);
        }
    }

    pub(super) fn run_reaction_timer(&mut self, id: Id, timer: &Timer) {
        if !self.world.exists(id) {
            return;
        }
        self.world.cancel_timer(id, timer);
        match timer {
            Timer::Every(period) => {
                let repeats =
                    |trigger: &Trigger| matches!(trigger, Trigger::Every(seconds) if millis(*seconds) == *period);
                if self.world[id].def.extra.reactions.iter().any(|reaction| repeats(&reaction.on)) {
                    self.world.set_timer(id, timer.clone(), *period);
                    self.react(id, None, repeats);
                }
            }
            Timer::Signal(name) => {
                let actor = self.world[id].state().actor.as_ref().and_then(|key| self.world.find(key));
                let actor = actor.filter(|&actor| self.world[actor].is_present());
                self.react(id, actor, |trigger| matches!(trigger, Trigger::Signal(own) if own == name));
            }
            _ => {}
        }
    }
}
