//! What must hold for an interaction, when it is asked and again when it is answered.

use crate::context::Context;
use crate::grammar::Prep;
use crate::perception::band;
use crate::resolve::known_as;
use crate::world::definition::{Answer, Band};
use crate::world::{Id, Interaction, Nearness, World};

/// Whether the two, and the things in question, are still where the interaction needs them.
pub fn is_possible(world: &World, asker: Id, target: Id, interaction: &Interaction) -> bool {
    let is_about = |id: Id| world.exists(id) && world[id].is_alive() && world[id].is_present();
    if !is_about(asker)
        || !is_about(target)
        || !interaction.things().into_iter().all(|id| world.exists(id))
    {
        return false;
    }
    let is_near_enough = match interaction.nearness() {
        Nearness::Linked => world.link_between(asker, target).is_some(),
        Nearness::Nearby => band(world, asker, target) <= Band::Nearby,
        Nearness::SameRoom => {
            let steered = world.vehicle_of(asker).unwrap_or(asker);
            [asker, steered]
                .iter()
                .any(|&id| world[id].node() == world[target].node())
        }
    };
    let is_loose = |thing: Id| !world.is_worn(thing) && world.enclosure(thing).is_none();
    let has = |person: Id, thing: Id| world.carrier(thing) == Some(person) && is_loose(thing);
    let are_things_in_place = match *interaction {
        Interaction::Approach { .. } | Interaction::Follow => true,
        // A reload may have taken a stat away.
        Interaction::Contest(ref contest) => {
            let mut stats = contest.mine.stats().chain(contest.theirs.stats());
            stats.all(|id| world.library().stat(id).is_some())
        }
        Interaction::Teach(ref language) => world.library().languages.all.contains(language),
        Interaction::Gesture(ref gesture) => gesture
            .thing
            .is_none_or(|thing| world.carrier(thing) == Some(asker)),
        Interaction::Put { thing, prox } => {
            has(asker, thing)
                && (prox.parent == target || world.keeper(prox.parent) == Some(target))
        }
        Interaction::Take { thing } => world.keeper(thing) == Some(target) && is_loose(thing),
        Interaction::Give { thing } | Interaction::Dress { garment: thing } => has(asker, thing),
        Interaction::Pay { sum, .. } => world.money(asker) >= sum,
        Interaction::Trade { mine, theirs } => has(asker, mine) && has(target, theirs),
        Interaction::Undress { garment } => {
            world.placement(garment).is_some() && world[garment].parent() == Some(target)
        }
        Interaction::Unseat { seat, .. } => world.sitters(seat).any(|sitter| sitter == target),
        Interaction::Drive { vehicle, .. } => world.vehicle_of(asker) == Some(vehicle),
    };
    is_near_enough && are_things_in_place
}

/// All that an interaction would hand over or lay on someone, with what is inside it.
pub(super) fn goods(world: &World, interaction: &Interaction) -> Vec<Id> {
    let mut goods = match *interaction {
        Interaction::Trade { mine, theirs } => [world.load(mine), world.load(theirs)].concat(),
        Interaction::Give { thing }
        | Interaction::Put { thing, .. }
        | Interaction::Dress { garment: thing } => world.load(thing),
        _ => Vec::new(),
    };
    goods.sort_unstable();
    goods
}

/// How `owner` answers `asker` without being asked, going by what they can tell of who it is.
pub(super) fn standing_answer(
    context: &Context,
    owner: Id,
    asker: Id,
    verb: &str,
) -> Option<Answer> {
    let world = &context.world;
    let answer_to =
        |id: Id| world.standing_answer(owner, id, verb, known_as(&context.view(owner), id));
    // A refusal follows a storyteller into a creature, and no welcome for the creature lifts a block.
    if let Some(teller) = context.voicer(asker)
        && world.is_player(owner)
        && teller != owner
    {
        let refusal = answer_to(teller).filter(|answer| !answer.agrees());
        if refusal.is_some() || world.blocked(owner, teller) {
            return refusal;
        }
    }
    answer_to(asker)
}

/// Whether a thing lies where its keeper dropped it.
pub(super) fn is_dropped(world: &World, thing: Id) -> bool {
    let to_keeper = world
        .chain(thing)
        .find(|(_, prox)| world[prox.parent].is_alive());
    to_keeper.is_some_and(|(_, prox)| prox.prep.family() == Prep::CloseTo)
}

/// The preposition of the link between two people, from the side of the first.
pub(super) fn prep_between(world: &World, me: Id, other: Id) -> Option<Prep> {
    let (child, prox) = world.link_between(me, other)?;
    Some(if child == me {
        prox.prep
    } else {
        from_other_side(prox.prep)
    })
}

pub(super) fn from_other_side(prep: Prep) -> Prep {
    match prep.family() {
        Prep::On => Prep::Under,
        Prep::Under => Prep::On,
        _ => prep.converse().unwrap_or(if prep.is_intimate() {
            Prep::CloseTo
        } else {
            Prep::Near
        }),
    }
}
