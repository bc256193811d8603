//! Who can set off each reaction, following signals back to where they begin.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::content::known::Known;
use crate::world::definition::{Instruction, Reaction, Trigger};

/// Who the actor of a reaction can be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Instigator {
    Nobody,
    Player,
    Anyone,
}

/// What decides that, in one world.
pub(super) struct Instigators<'w> {
    /// By name, of those signals that are ever sent.
    signals: FxHashMap<&'w str, Instigator>,
    /// Something other than a player may speak.
    has_speakers: bool,
    /// Something may overhear such speech, and so come to address its speaker.
    has_listeners: bool,
}

impl<'w> Instigators<'w> {
    pub fn of(reactions: &[&'w Reaction], known: &Known) -> Self {
        let mut found = Self {
            signals: FxHashMap::default(),
            has_speakers: known.has_scripts(),
            has_listeners: known.has_scripts(),
        };
        let mut sendings: Vec<(&Trigger, &str)> = Vec::new();
        let mut awaited = FxHashSet::default();
        for reaction in reactions {
            found.has_listeners |= matches!(reaction.on, Trigger::Heard(_));
            awaited.extend(reaction.signal());
            let mut waiting: Vec<&Instruction> = reaction.then.iter().collect();
            while let Some(action) = waiting.pop() {
                match action {
                    Instruction::Signal(name) | Instruction::After(_, name) => {
                        sendings.push((&reaction.on, name))
                    }
                    Instruction::Say(_) | Instruction::Shout(_) | Instruction::SayIn(..) => {
                        found.has_speakers = true
                    }
                    _ => waiting.extend(action.nested()),
                }
            }
        }

        let mut passed_on: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        let mut sent = Vec::new();
        for (trigger, name) in sendings {
            match trigger {
                Trigger::Signal(from) => passed_on.entry(from).or_default().push(name),
                _ => sent.push((name, found.of_trigger(trigger))),
            }
        }
        for name in awaited {
            if known.is_in_scripts(name) {
                sent.push((name, Instigator::Anyone));
            }
        }
        while let Some((name, instigator)) = sent.pop() {
            if found.signals.get(name) < Some(&instigator) {
                found.signals.insert(name, instigator);
                let onward = passed_on.get(name).into_iter().flatten();
                sent.extend(onward.map(|&next| (next, instigator)));
            }
        }
        found
    }

    pub fn is_sent(&self, signal: &str) -> bool {
        self.signals.contains_key(signal)
    }

    pub fn of_trigger(&self, trigger: &Trigger) -> Instigator {
        match trigger {
            _ if trigger.is_timed() => Instigator::Nobody,
            Trigger::Signal(name) => {
                let sent = self.signals.get(name.as_str());
                sent.copied().unwrap_or(Instigator::Anyone)
            }
            Trigger::Heard(_) if self.has_speakers => Instigator::Anyone,
            Trigger::Told(_) | Trigger::Given(_) if self.has_speakers && self.has_listeners => {
                Instigator::Anyone
            }
            _ => Instigator::Player,
        }
    }
}
