//! When builders' reactions are set off. What they do is in `actions`.

use super::resolve::ANY;
use super::{Command, Outcome, Stage};
use crate::english::capitalise;
use crate::grammar::{Prep, Words};
use crate::perception::Occasion;
use crate::world::definition::{LONGEST_CHAIN, Notice, Trigger, Variant};
use crate::world::event::{Event, Part, When};
use crate::world::session::ServerRequest;
use crate::world::{Id, World};

/// The most actions that one command or timer may set off.
const MOST_ACTIONS: usize = 10_000;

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
    world[id]
        .def
        .extra
        .reactions
        .iter()
        .any(|reaction| matches!(reaction.on, Trigger::Told(_) | Trigger::Heard(_)))
}

/// Whether a phrase was made out whole. The mark for lost words is a word that matches none.
fn contains_phrase(heard: &str, phrase: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let bare = |word: &str| {
            if word == "..." {
                "…".to_owned()
            } else {
                word.trim_matches(|c: char| !c.is_alphanumeric())
                    .to_lowercase()
            }
        };
        text.split_whitespace()
            .map(bare)
            .filter(|word| !word.is_empty())
            .collect()
    };
    let phrase = words(phrase);
    phrase.is_empty() || words(heard).windows(phrase.len()).any(|run| run == phrase)
}

impl Stage {
    /// Runs the first of a thing's reactions that `fits` and whose conditions hold. Returns whether there was one.
    pub(super) fn react(
        &mut self,
        this: Id,
        actor: Option<Id>,
        fits: impl Fn(&Trigger) -> bool,
    ) -> bool {
        self.choose(this, actor, fits)
            .map(|chosen| self.run_reaction(this, actor, chosen))
            .is_some()
    }

    fn choose(
        &self,
        this: Id,
        actor: Option<Id>,
        fits: impl Fn(&Trigger) -> bool,
    ) -> Option<usize> {
        let reactions = &self
            .world
            .exists(this)
            .then(|| &self.world[this])?
            .def
            .extra
            .reactions;
        let occasion = Occasion::new(this, actor.filter(|&actor| self.world.exists(actor)));
        reactions.iter().position(|reaction| {
            fits(&reaction.on) && occasion.all_hold(&self.world, &self.cache, &reaction.when)
        })
    }

    fn run_reaction(&mut self, this: Id, actor: Option<Id>, chosen: usize) {
        let actor = actor.filter(|&actor| self.world.exists(actor));
        let (extra, occasion) = (
            self.world[this].def.extra.clone(),
            Occasion::new(this, actor),
        );
        if self.chain.depth > LONGEST_CHAIN {
            return self.warn_of_chain(this);
        }
        let dormant = if self.chain.depth == 0 {
            self.dormant_notes(this, actor)
        } else {
            Vec::new()
        };
        self.chain.depth += 1;
        self.run_actions(occasion, &extra.reactions[chosen].then);
        self.chain.depth -= 1;
        self.announce_notes(dormant, actor.filter(|&actor| self.world.exists(actor)));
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
        self.server_requests.push(ServerRequest::Warn(format!(
            "a chain of reactions was cut short at {}",
            self.world[this].key
        )));
    }

    pub(super) fn react_later(&mut self, this: Id, actor: Id, trigger: Trigger) {
        if !self.world[this].def.extra.reactions.is_empty() {
            self.chain.later.push((this, actor, trigger));
        }
    }

    /// Returns whether any reaction was waiting.
    pub(super) fn run_waiting(&mut self) -> bool {
        let later = std::mem::take(&mut self.chain.later);
        for (this, actor, trigger) in &later {
            self.react(*this, Some(*actor), |own| own == trigger);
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
    pub(super) fn react_to_verb(
        &mut self,
        command: &Command,
        typed: &str,
        is_usual: bool,
    ) -> Option<Outcome> {
        let (world, me) = (&self.world, command.me);
        let fits = |trigger: &Trigger| matches!(trigger, Trigger::Verb(verb) if verb == typed || verb == command.verb);
        let answers = |id: &Id| {
            world[*id]
                .def
                .extra
                .reactions
                .iter()
                .any(|reaction| fits(&reaction.on))
        };
        let mut takers: Vec<Id> = world
            .room(world[me].node())
            .notable
            .iter()
            .copied()
            .filter(answers)
            .collect();
        let node = Some(world[me].node()).filter(answers);
        if takers.is_empty() && node.is_none() {
            return None;
        }
        let view = self.view(me);
        takers.retain(|&id| view.can_name(id));
        let words = Words::new(command.rest);
        let words = words.list();
        let name = &words[Prep::leading(&words)
            .map_or(usize::from(words.first() == Some(&"to")), |(_, length)| {
                length
            })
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
                Err(_) if words.is_empty() => {
                    return Some(Err(format!("{} what?", capitalise(typed)).into()));
                }
                Err(miss) => return Some(Err(miss)),
            },
        };
        let (extra, chosen) = (
            world[this].def.extra.clone(),
            self.choose(this, Some(me), fits),
        );
        let otherwise = extra
            .reactions
            .iter()
            .filter(|reaction| fits(&reaction.on))
            .find_map(|reaction| reaction.otherwise.as_deref());
        if chosen.is_none() && otherwise.is_none() && is_usual {
            return None;
        }
        let needs_hands =
            !matches!(command.verb, "look" | "listen" | "watch") && world[this].parent().is_some();
        if let Some(refusal) = self.check_hands_on(me, this).err().filter(|_| needs_hands) {
            return (!is_usual).then_some(Err(refusal));
        }
        let Some(chosen) = chosen else {
            return Some(Err(view
                .phrase(
                    otherwise.unwrap_or("Nothing happens."),
                    &[("this", this), ("actor", me)],
                    &[],
                )
                .into()));
        };
        self.mention(me, this);
        if needs_hands {
            self.reach(me, this);
            self.run_waiting();
        }
        if self.world.exists(this) {
            self.chain.willing = Some(me);
            self.run_reaction(this, Some(me), chosen);
            self.chain.willing = None;
        }
        Some(Ok(()))
    }

    /// The notes around a thing that would be announced, and do not hold yet.
    fn dormant_notes(&self, this: Id, actor: Option<Id>) -> Vec<(Id, usize)> {
        let (world, node) = (&self.world, self.world[this].node());
        let around = if world[node].children().is_empty() {
            &[][..]
        } else {
            &world.room(node).notable
        };
        let notes = around.iter().chain([&node]).flat_map(|&id| {
            world[id]
                .def
                .extra
                .notes
                .iter()
                .enumerate()
                .map(move |(at, note)| (id, at, note))
        });
        let dormant = notes.filter(|(id, _, note)| {
            note.announce.is_some()
                && !Occasion::new(*id, actor).all_hold(world, &self.cache, &note.when)
        });
        dormant.map(|(id, at, _)| (id, at)).collect()
    }

    /// Virtual events: a change in a description is told to those who would notice it.
    fn announce_notes(&mut self, dormant: Vec<(Id, usize)>, actor: Option<Id>) {
        for (id, at) in dormant {
            let Some(extra) = self
                .world
                .exists(id)
                .then(|| self.world[id].def.extra.clone())
            else {
                continue;
            };
            let note = &extra.notes[at];
            let Some(text) = note.announce.as_ref().filter(|_| {
                Occasion::new(id, actor).all_hold(&self.world, &self.cache, &note.when)
            }) else {
                continue;
            };
            let noticing = Variant {
                needs: note.needs.clone(),
                ..Variant::default()
            };
            let mut event = Event::new(
                id,
                Part::seen(Notice::Dramatic, "").but(When::Authored(&noticing), text),
            )
            .with("this", id);
            event.cast.extend(
                actor
                    .filter(|&actor| self.world.exists(actor))
                    .map(|actor| ("actor".into(), actor)),
            );
            self.emit(&event);
        }
    }
}
