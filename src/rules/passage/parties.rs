//! Those who go together: gathering them, keeping them side by side, and telling of them in one line.

use std::collections::BTreeMap;

use crate::context::{Context, FollowUp, NextStep, RoomChange, TravellingParty};
use crate::english::{and_list, cardinal};
use crate::perception::route;
use crate::rules::consent::followers_of;
use crate::rules::tasks;
use crate::world::definition::Notice;
use crate::world::event::{FOOTSTEPS, Part};
use crate::world::{Actor, Consent, Id, Millis, Prox, Pursuit, Task, Timer, World};

use super::announcing::{FOOTSTEPS_SONS, note_arrival, passing};

/// The most members that a line names.
const MOST_NAMED: usize = 8;

/// Makes a traveller one of a party, if they lead any or were called to one. Returns whether they now wait for it.
pub(super) fn gather(context: &mut Context, crossing: RoomChange) -> bool {
    let RoomChange { way, pace, .. } = crossing;
    let traveller = crossing.traveller;
    let from = context.world[traveller].node();
    let followers = followers_of(context, traveller);
    let parties = &mut context.unfinished.parties;
    let is_called = parties.last().is_some_and(|party| {
        party.from == from && party.way == way && party.called.contains(&traveller)
    });
    if !is_called {
        if followers.is_empty() {
            return false;
        }
        let called = [traveller].into_iter().collect();
        parties.push(TravellingParty {
            from,
            way,
            pace,
            called,
            members: Vec::new(),
        });
    }
    let mut steps = Vec::new();
    if let Some(party) = parties.last_mut() {
        if !party.members.contains(&crossing.actor) {
            party.members.push(crossing.actor);
        }
        for follower in followers {
            if party.called.insert(follower.id()) {
                steps.push(NextStep::Follow {
                    follower,
                    from,
                    way,
                    pace,
                });
            }
        }
    }
    if !is_called {
        steps.push(NextStep::CrossTogether);
    }
    for step in steps {
        context.queue(FollowUp::Rule(step));
    }
    true
}

/// Two members who are side by side, with the consent that lets them stay so.
pub(super) struct Pairing {
    child: Id,
    prox: Prox,
    consent: Consent,
}

/// Parents come first, since moving someone parts them from their children.
pub(super) fn pairings(world: &World, members: &[Actor]) -> Vec<Pairing> {
    let mut pairings = Vec::new();
    for &member in members {
        if let Some(prox) = world[member.id()].prox()
            && prox.prep.is_side_by_side()
            && members.iter().any(|other| other.id() == prox.parent)
        {
            let closeness = world.consent_by_closeness(member, prox.parent);
            pairings.push(Pairing {
                child: member.id(),
                prox,
                consent: closeness.unwrap_or(Consent::of(member)),
            });
        }
    }
    pairings.sort_by_key(|pairing| world.chain(pairing.child).count());
    pairings
}

pub(super) fn pair_again(world: &mut World, pairings: Vec<Pairing>) {
    for Pairing {
        child,
        prox,
        consent,
    } in pairings
    {
        if let Ok(checked) = world.check_move(child, prox, consent) {
            world.make_move(checked);
        }
    }
}

/// A member's step towards another, which the party's own step must not end.
pub(super) struct PausedApproach {
    actor: Actor,
    pursuit: Pursuit,
    time_left: Millis,
}

pub(super) fn pause_approaches(world: &World, members: &[Actor]) -> Vec<PausedApproach> {
    let mut paused = Vec::new();
    for &actor in members {
        if let Some(Task::Approach(pursuit)) = world.person(actor.id()).task()
            && members.iter().any(|other| other.id() == pursuit.target)
            && world[pursuit.target].parent() == pursuit.target_parent
            && let Some(due) = world.due(actor.id(), &Timer::Step)
        {
            paused.push(PausedApproach {
                actor,
                pursuit: pursuit.clone(),
                time_left: due.saturating_sub(world.now),
            });
        }
    }
    paused
}

pub(super) fn resume_approaches(context: &mut Context, paused: Vec<PausedApproach>) {
    for mut approach in paused {
        // After a step to join them, the change of place is what shows that the two have met.
        if approach.pursuit.nearing {
            approach.pursuit.target_parent = context.world[approach.pursuit.target].parent();
        }
        let task = Task::Approach(approach.pursuit);
        tasks::begin(context, approach.actor, task, approach.time_left);
    }
}

/// Which half of a move is told of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MoveHalf {
    Departure,
    Arrival,
}

/// Tells each onlooker of just those members whom they see. The predicate may name `{exit}`.
pub(super) fn announce_party(
    context: &mut Context,
    members: &[Id],
    half: MoveHalf,
    predicate: &str,
    exit: Option<Id>,
) {
    let mut seen_by: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
    for &member in members {
        for onlooker in perceivers(
            context,
            member,
            Part::seen(Notice::Dramatic, predicate),
            exit,
        ) {
            seen_by.entry(onlooker).or_default().push(member);
        }
        for listener in perceivers(
            context,
            member,
            Part::heard(FOOTSTEPS_SONS, predicate).of_timbre(FOOTSTEPS),
            exit,
        ) {
            seen_by.entry(listener).or_default();
        }
    }
    for member in members {
        seen_by.remove(member);
    }
    for (onlooker, seen) in seen_by {
        if context.world.is_player(onlooker) {
            let line = match (&seen[..], half) {
                ([], MoveHalf::Departure) => "You hear people leave.".to_owned(),
                ([], MoveHalf::Arrival) => "You hear people arrive.".to_owned(),
                _ => line_about(context, onlooker, &seen, half, predicate, exit),
            };
            context.inform(&[onlooker], &line);
        } else if half == MoveHalf::Arrival {
            for member in seen {
                note_arrival(context, onlooker, member);
            }
        }
    }
}

/// Tells the members themselves that they are leaving, each with those whom they see.
pub(super) fn tell_members(
    context: &mut Context,
    members: &[Id],
    predicate: &str,
    exit: Option<Id>,
) {
    for &me in members {
        let view = context.view(me);
        let mut seen = vec![me];
        seen.extend(members.iter().filter(|&&id| id != me && view.sees(id)));
        let line = line_about(context, me, &seen, MoveHalf::Departure, predicate, exit);
        context.inform(&[me], &line);
    }
}

fn perceivers(context: &Context, member: Id, part: Part, exit: Option<Id>) -> Vec<Id> {
    let event = passing(&context.world, member, part, exit);
    let mut perceivers = Vec::new();
    for (_, audience) in route(&context.world, &context.cache, &event) {
        perceivers.extend(audience.players);
        perceivers.extend(audience.others);
    }
    perceivers
}

fn line_about(
    context: &Context,
    reader: Id,
    seen: &[Id],
    half: MoveHalf,
    predicate: &str,
    exit: Option<Id>,
) -> String {
    let view = context.view(reader);
    let named = if seen.len() > MOST_NAMED + 1 {
        &seen[..MOST_NAMED]
    } else {
        seen
    };
    let mut names = Vec::new();
    for &id in named {
        names.push(match half {
            MoveHalf::Departure => view.the(id),
            MoveHalf::Arrival => view.a(id),
        });
    }
    if named.len() < seen.len() {
        names.push(format!("{} others", cardinal(seen.len() - named.len())).into());
    }
    let is_plural = seen.len() > 1 || view.party(seen[0]).plural;
    view.predicate_of(&and_list(&names), is_plural, predicate, exit)
}
