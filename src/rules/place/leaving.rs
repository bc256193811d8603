//! `leave`: one step up the tree, then to the edge, then out of the room.

use super::walking::move_to;
use crate::context::{Context, FollowUp, NextStep};
use crate::grammar::Prep;
use crate::resolve::Outcome;
use crate::rules::refusals::cannot_place;
use crate::rules::ways_out::{can_pass, turn_back};
use crate::world::definition::{Kind, Notice, Stance};
use crate::world::event::Event;
use crate::world::{Action, Actor, Consent, Id, Pace, Prox, Way, World};

pub fn leave(context: &mut Context, actor: Actor, place: Id) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let room = world[me].node();
    // Leaving someone who has come to you is leaving the place where they found you.
    let has_come = world[place].is_alive() && world[place].parent() == Some(me);
    let left = if has_come {
        world[me].parent().unwrap_or(room)
    } else {
        place
    };
    if !world.is_under(me, left) {
        return context.refuse(
            me,
            left,
            "You are not at {it}. 'where' tells you where you are.",
        );
    }
    let (prox, template) = match (world[left].kind(), world[left].parent()) {
        (_, Some(above)) if above == room && world.host(room).is_some() => {
            return leave_room(context, actor);
        }
        (Kind::Middle, _) => (
            Prox::new(Prep::AtTheEdgeOf, room),
            "{actor} [withdraw] to {place}.".to_owned(),
        ),
        (Kind::Edge, _) | (_, None) => return leave_room(context, actor),
        (_, Some(above)) => {
            let template = match (getting_clear(world, me, left), stays_at(world, left, above)) {
                (Some(verb), true) => format!("{{actor}} {verb} {{left}}."),
                (Some(verb), false) => {
                    format!("{{actor}} {verb} {{left}} and [move] towards {{place}}.")
                }
                (None, true) => "{actor} [move] away from {left}.".to_owned(),
                (None, false) => "{actor} [move] away from {left}, towards {place}.".to_owned(),
            };
            (Prox::near(above), template)
        }
    };
    let consent = Consent::of(actor);
    let checked = world
        .check_move(me, prox, consent)
        .or_else(|_| world.check_move_toward(me, prox, consent))
        .map_err(|error| cannot_place(context, me, me, prox, error))?;
    let event = Event::act(me, Notice::Significant, template)
        .with("left", left)
        .with("place", checked.prox().parent);
    context.emit_around(&event, |context| {
        move_to(context, checked, Stance::Standing)
    });
    Ok(())
}

/// The verb for leaving a place that one is in, on, under or behind, or is seated at.
fn getting_clear(world: &World, me: Id, left: Id) -> Option<&'static str> {
    let (_, link) = world.chain(me).find(|(_, prox)| prox.parent == left)?;
    if world[left].is_alive() {
        return None;
    }
    let is_down = !matches!(world.body(me).stance, Stance::Standing | Stance::Leaning);
    match link.prep.family() {
        Prep::In if world[left].kind() == Kind::Detail && world[left].def.seats == 0 => {
            Some("[come] out of")
        }
        Prep::In => Some("[get] out of"),
        Prep::Under => Some("[come] out from under"),
        Prep::Behind => Some("[come] out from behind"),
        Prep::On | Prep::At if is_down => Some("[get] up from"),
        Prep::On => Some("[step] off"),
        _ => None,
    }
}

/// Whether someone who leaves `left` is at `above` already, as at the table of a person or in the booth of a seat.
fn stays_at(world: &World, left: Id, above: Id) -> bool {
    let is_within = world[left].family() == Some(Prep::In)
        && !matches!(world[above].kind(), Kind::Middle | Kind::Room);
    world[left].is_alive() || is_within || world[above].def.shelters()
}

fn leave_room(context: &mut Context, actor: Actor) -> Outcome {
    let world = &context.world;
    let Some(exit) = way_out(context, actor.id()) else {
        if world.cell_of(world[actor.id()].node()).is_some() {
            return Err("There is open country all around. Choose a direction.".into());
        }
        return Err(turn_back(
            context,
            actor.id(),
            "There is no way out of here.".to_owned(),
        ));
    };
    let action = Action::Go {
        way: Way::Exit(exit),
        pace: Pace::OneStep,
    };
    context.queue(FollowUp::Rule(NextStep::Act { actor, action }));
    Ok(())
}

/// The `out` exit, or else an open one other than the one that they came by, or else that one, or else any.
fn way_out(context: &Context, me: Id) -> Option<Id> {
    let world = &context.world;
    let room = world[me].node();
    let mut exits: Vec<Id> = world.ways_known_to(me, room).collect();
    // If none lets them through, trying one tells them why.
    if exits.iter().any(|&id| can_pass(context, id, me)) {
        exits.retain(|&id| can_pass(context, id, me));
    }
    let open: Vec<Id> = exits
        .iter()
        .copied()
        .filter(|&id| !world[id].is_closed())
        .collect();
    if let Some(out) = world
        .exit_toward(me, room, "out")
        .filter(|out| open.contains(out))
    {
        return Some(out);
    }
    let came_by = world.body(me).came_by.as_ref();
    let others: Vec<Id> = open
        .iter()
        .copied()
        .filter(|&id| came_by != Some(&world[id].key))
        .collect();
    if others.is_empty() {
        return open.first().or(exits.first()).copied();
    }
    Some(others[world.roll() as usize % others.len()])
}
