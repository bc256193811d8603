//! Traits, signals, timed events and directions that are named on one side only.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::bearer::Bearer;
use super::findings::{Findings, TextPath};
use super::instigators::Instigators;
use super::walk::{Clause, WholeWorld};
use crate::content::reader::Reader;
use crate::content::wording::direction_meant;
use crate::grammar::Direction;
use crate::world::definition::{Condition, Instruction, Trigger};

/// The names that are given, and those that are asked for.
pub(super) struct NameUses<'w> {
    reader: &'w Reader,
    world: WholeWorld<'w>,
    granted: FxHashSet<&'w str>,
    asked: FxHashSet<&'w str>,
    started: FxHashSet<&'w str>,
    inborn: OnceCell<FxHashSet<&'w str>>,
    directions: OnceCell<FxHashSet<&'w str>>,
}

impl<'w> NameUses<'w> {
    pub fn new(reader: &'w Reader, world: WholeWorld<'w>) -> Self {
        let senses = world.library.senses.iter();
        Self {
            reader,
            world,
            granted: FxHashSet::default(),
            asked: senses.filter_map(|sense| sense.needs.as_deref()).collect(),
            started: FxHashSet::default(),
            inborn: OnceCell::new(),
            directions: OnceCell::new(),
        }
    }

    pub fn gather(&mut self, clause: Clause<'w>) {
        match clause {
            Clause::Action(Instruction::Grant(name)) => _ = self.granted.insert(name),
            Clause::Action(Instruction::Start(id)) => _ = self.started.insert(id),
            Clause::Condition(Condition::Trait(name)) => _ = self.asked.insert(name),
            Clause::Needs(name) => _ = self.asked.insert(name),
            _ => {}
        }
    }

    pub fn check(
        &self,
        findings: &mut Findings<'w>,
        instigators: &Instigators,
        clause: Clause<'w>,
        bearer: Bearer<'w>,
        at: &TextPath<'_, 'w>,
    ) {
        let Reader { faults, known, .. } = self.reader;
        let mut check_given = |name, bearer, at: &TextPath<'_, 'w>| {
            if let Some((message, help)) = self.lack_of_trait(name, bearer) {
                findings.warn(at, message, &help);
            }
        };
        match clause {
            Clause::Needs(name) => check_given(name, Bearer::Player, at),
            Clause::Condition(Condition::Trait(name))
            | Clause::Action(Instruction::Revoke(name))
                if bearer.may_be_alive() =>
            {
                check_given(name, bearer, &at.item(0))
            }
            Clause::Action(Instruction::Grant(name))
                if !self.asked.contains(name.as_str()) && !known.is_in_scripts(name) =>
            {
                let advice = "ask for it with `Trait` or `needs`, or take this out";
                let help = faults.guess_or(name, &self.asked, advice);
                findings.warn(
                    &at.item(0),
                    format!("nothing asks for the trait `{name}`"),
                    &help,
                );
            }
            Clause::Action(Instruction::Go(word)) if !self.is_direction(word) => {
                let help = faults.guess_or(word, self.directions(), "use an exit's `direction`");
                findings.warn(&at.item(0), format!("no exit leads `{word}`"), &help);
            }
            Clause::Reaction(reaction) => {
                if let Trigger::Signal(name) = &reaction.on
                    && !instigators.is_sent(name)
                {
                    let message = format!("nothing that can happen sends the signal `{name}`");
                    let help =
                        "send it with `Signal` or `After`, from a reaction to another occasion";
                    findings.warn(&at.field("on"), message, help);
                }
            }
            Clause::TimedEvent(timed)
                if !timed.running
                    && !self.started.contains(timed.id.as_str())
                    && !known.is_in_scripts(&timed.id) =>
            {
                let help = "`Start` it in a reaction, or give it `running: true`";
                findings.warn(
                    &at.field("id"),
                    format!("nothing starts `{}`", timed.id),
                    help,
                );
            }
            _ => {}
        }
    }

    /// Why someone can never have a trait, and what to write.
    pub fn lack_of_trait(&self, name: &str, bearer: Bearer) -> Option<(String, String)> {
        if self.granted.contains(name) || self.reader.known.is_in_scripts(name) {
            return None;
        }
        let inborn = self.inborn.get_or_init(|| {
            let creatures = self.world.defs().filter_map(|def| def.creature.as_ref());
            let traits = creatures.flat_map(|creature| &creature.traits);
            traits.map(String::as_str).collect()
        });
        let advice =
            "write `As(\"actor\", [Grant(…)])` in a reaction, or list it in a creature's `traits`";
        if !inborn.contains(name) {
            let given = self.granted.iter().chain(inborn);
            let help = self.reader.faults.guess_or(name, given, advice);
            Some((format!("nothing gives the trait `{name}`"), help))
        } else if matches!(bearer, Bearer::Player) {
            let help = "write `As(\"actor\", [Grant(…)])` in a reaction";
            Some((
                format!("nothing gives a player the trait `{name}`"),
                help.into(),
            ))
        } else {
            None
        }
    }

    fn directions(&self) -> &FxHashSet<&'w str> {
        self.directions.get_or_init(|| {
            let exits = self.world.defs().filter_map(|def| def.exit.as_ref());
            exits.map(|exit| exit.direction.as_str()).collect()
        })
    }

    /// A slip for a point of the compass has been told of already.
    fn is_direction(&self, word: &str) -> bool {
        Direction::is_common(word)
            || direction_meant(word).is_some()
            || self.directions().contains(word)
    }
}
