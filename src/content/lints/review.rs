//! Runs every lint: once through the world to learn what is set and asked for, and once to judge.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::bearer::Bearer;
use super::findings::{Findings, TextPath};
use super::instigators::Instigators;
use super::names::NameUses;
use super::state::StateUses;
use super::walk::{Clause, OwnerWalk, WholeWorld};
use super::{abilities, phrases, shadows};
use crate::content::area::Area;
use crate::content::reader::Reader;
use crate::content::scripts::Owner;
use crate::world::definition::{Condition, Reaction};

pub(in crate::content) fn review<'w>(reader: &'w Reader, areas: &[Area], world: WholeWorld<'w>) {
    let owners = distinct(world.owners);
    let reactions = owners.iter().flat_map(|owner| &owner.extra.reactions);
    let instigators = Instigators::of(&reactions.collect::<Vec<&Reaction>>(), &reader.known);

    let mut state = StateUses::new(reader, world);
    let mut names = NameUses::new(reader, world);
    let mut gather = |clause: Clause<'w>, bearer: Bearer<'w>| {
        state.gather(clause, bearer);
        names.gather(clause);
    };
    for owner in world.owners {
        let mut walk = OwnerWalk {
            world,
            owner,
            visit: &mut |clause, from, _| gather(clause, from.bearer),
        };
        walk.run(&instigators);
    }
    for mut condition in world.library.no_dressing.iter().flat_map(|rule| &rule.when) {
        while let Condition::Not(inner) | Condition::Of(_, inner) = condition {
            condition = inner;
        }
        gather(Clause::Condition(condition), Bearer::Unknown);
    }
    let mut sought = FxHashSet::default();
    for owner in world.judged {
        let visit = &mut |clause, _, _: &TextPath| sought.extend(phrases::sought_by(clause));
        OwnerWalk {
            world,
            owner,
            visit,
        }
        .run(&instigators);
    }
    let unmatched = phrases::unmatched(world, sought);

    let mut findings = Findings::default();
    for (index, owner) in world.judged.iter().enumerate() {
        findings.owner = index;
        let mut walk = OwnerWalk {
            world,
            owner,
            visit: &mut |clause, from, at| {
                abilities::check(&mut findings, clause, from, at);
                shadows::check(&mut findings, clause, at);
                phrases::check(&mut findings, &unmatched, clause, at);
                state.check(&mut findings, clause, from.bearer, at);
                names.check(&mut findings, &instigators, clause, from.bearer, at);
            },
        };
        walk.run(&instigators);
    }
    findings.report(&reader.faults, world.judged);
    for owner in distinct(world.judged) {
        shadows::check_reactions(&reader.faults, &world.library.calendar, owner);
        state.check_start(owner);
    }
    check_senses(reader, areas, &names);
}

/// One for each text that they share.
fn distinct<'w>(owners: &[&'w Owner<'w>]) -> Vec<&'w Owner<'w>> {
    let mut seen = FxHashSet::default();
    let mut distinct = owners.to_vec();
    distinct.retain(|owner| seen.insert(Arc::as_ptr(&owner.script)));
    distinct
}

fn check_senses(reader: &Reader, areas: &[Area], names: &NameUses) {
    let own = areas.iter().filter(|area| !area.is_standard);
    for sense in own.flat_map(|area| area.entry.list(reader, "senses")) {
        if let Some(needs) = sense.get("needs")
            && let Some(name) = needs.without_some().word()
            && let Some((message, help)) = names.lack_of_trait(&name, Bearer::Person)
        {
            reader.faults.warn(needs, message, help);
        }
    }
}
