//! The one path that every action takes: a mute, then builders' rules, then the rule itself, in which every move
//! passes the consent gate.

use rustc_hash::FxHashSet;

use super::builders::{Ruling, check_climate, consult_verbs};
use super::deeds::{Deed, deeds_of};
use super::trade;
use super::watchers::{VerbMatch, check_before, is_watched, note_done};
use super::{
    clothes, consent, dice, expression, knocking, listening, passage, place, secrets, senses,
    tasks, things, writing,
};
use crate::context::{Context, NextStep, RoomChange};
use crate::resolve::{Outcome, Refusal};
use crate::world::{Action, Actor, Consent, Deal, Goal, Id, Interaction, Task, Undertaking, World};

pub fn perform(context: &mut Context, actor: Actor, mut action: Action) -> Outcome {
    let me = actor.id();
    if context.world.is_player(me) {
        if is_expression(&context.world, &action) {
            expression::check_voice(context, me)?;
        }
        if !matches!(action, Action::GoHome) {
            context.note_doer(actor);
        }
        trade::check_not_trespassing(context, me, &action)?;
        secrets::give_away(context, me, &action);
        let taken_over = ask_builders(context, actor, &action)?;
        if !taken_over.is_empty() && !leave_out(&mut action, &taken_over) {
            if let Action::Use { thing, verb } = &action {
                let room = context.world[me].node();
                note_done(
                    context,
                    actor,
                    room,
                    &[Deed::on(verb, *thing)],
                    VerbMatch::OrAnyVerb,
                );
            }
            return Ok(());
        }
        let still_worn = take_off_first(context, actor, &action)?;
        if !still_worn.is_empty() && !leave_out(&mut action, &still_worn) {
            return Ok(());
        }
    }
    expression::settle_tongues(context, me, &mut action)?;
    if is_watched(&context.world, me) {
        carry_out_watched(context, actor, action)
    } else {
        carry_out(context, actor, action)
    }
}

/// Takes off what the actor means to part with, by an action of its own that builders are asked about.
/// Returns the garments that their reactions have kept on.
fn take_off_first(
    context: &mut Context,
    actor: Actor,
    action: &Action,
) -> Result<FxHashSet<Id>, Refusal> {
    let mut garments = clothes::to_take_off_first(&context.world, actor.id(), action);
    if !garments.is_empty() {
        let removal = Action::Remove {
            garments: garments.clone(),
        };
        perform(context, actor, removal)?;
        garments.retain(|&id| context.world.is_worn(id));
    }
    Ok(garments.into_iter().collect())
}

/// Carries an action out, and notes those of its deeds that are then done. What has only been begun, such as a
/// crossing or a request, is noted by the rule that finishes it.
fn carry_out_watched(context: &mut Context, actor: Actor, action: Action) -> Outcome {
    if matches!(
        action,
        Action::Go { .. } | Action::Drive { .. } | Action::Travel { .. } | Action::Pursue { .. }
    ) {
        return carry_out(context, actor, action);
    }
    let me = actor.id();
    let room = context.world[me].node();
    let mut deeds = deeds_of(&context.world, me, &action);
    let place_of = |world: &World, deed: &Deed| {
        let object = deed.object.filter(|&id| world.exists(id))?;
        Some((world[object].prox(), world[object].state().placement))
    };
    let mut places: Vec<_> = deeds
        .iter()
        .map(|deed| place_of(&context.world, deed))
        .collect();
    let pending = |world: &World| {
        let person = world.person(me);
        (
            person.asked.len(),
            matches!(person.task(), Some(Task::Approach(_))),
        )
    };
    let pending_before = pending(&context.world);
    carry_out(context, actor, action.clone())?;
    let world = &context.world;
    if objects(&action).is_some() {
        // Of several things, some may have stayed where they were.
        places.reverse();
        deeds.retain(|deed| places.pop() != Some(place_of(world, deed)));
    } else if pending(world).0 > pending_before.0 || (pending(world).1 && !pending_before.1) {
        deeds.clear();
    }
    note_done(context, actor, room, &deeds, VerbMatch::OrAnyVerb);
    Ok(())
}

/// Whether it puts the actor's own words or attentions before someone, which a mute stops.
fn is_expression(world: &World, action: &Action) -> bool {
    match action {
        Action::Say(_)
        | Action::Introduce(_)
        | Action::Emote(_)
        | Action::Gesture { .. }
        | Action::Throw { .. }
        | Action::Knock { .. } => true,
        Action::Pursue {
            goal: Goal::Do(Interaction::Gesture(_)),
            target,
        } => world[*target].is_alive(),
        Action::Roll(_)
        | Action::Pursue {
            goal: Goal::Do(Interaction::Contest(_)),
            ..
        } => true,
        Action::Penwork(work) => work.act.is_expression(),
        Action::Pose { text } => !text.is_empty(),
        _ => false,
    }
}

/// Returns the objects whose reactions have taken the action's place or, if it has others, refused it.
fn ask_builders(
    context: &mut Context,
    actor: Actor,
    action: &Action,
) -> Result<FxHashSet<Id>, Refusal> {
    let me = actor.id();
    let deeds = deeds_of(&context.world, me, action);
    let mut last_checked = "";
    for deed in deeds.iter().filter(|deed| deed.is_preventable) {
        if deed.verb != last_checked {
            check_climate(context, me, deed.verb)?;
            last_checked = deed.verb;
        }
    }
    let has_several = objects(action).is_some_and(|objects| objects.len() > 1);
    let mut taken_over = FxHashSet::default();
    let mut last_refusal = String::new();
    // Every refusal comes first, so that no `Verb` on one deed gets round a `Before` on another.
    for ask in [ask_before, consult_verbs] {
        for &deed in &deeds {
            if deed
                .object
                .is_some_and(|object| taken_over.contains(&object))
            {
                continue;
            }
            match ask(context, actor, Consent::of(actor), deed) {
                Ok(Ruling::Allowed) => continue,
                Ok(Ruling::Replaced) => {}
                Err(refusal) if !has_several => return Err(refusal),
                Err(refusal) if refusal.text == last_refusal => {}
                Err(refusal) => {
                    context.tell(me, &refusal.text);
                    last_refusal = refusal.text;
                }
            }
            taken_over.extend(deed.object);
            if !has_several {
                return Ok(taken_over);
            }
        }
    }
    Ok(taken_over)
}

fn ask_before(
    context: &mut Context,
    actor: Actor,
    consent: Consent,
    deed: Deed,
) -> Result<Ruling, Refusal> {
    check_before(context, actor, consent, deed, VerbMatch::OrAnyVerb).map(|()| Ruling::Allowed)
}

/// The things of an action that can be done to several at once.
fn objects(action: &Action) -> Option<&[Id]> {
    match action {
        Action::Take { things, .. } | Action::Drop { things } | Action::Put { things, .. } => {
            Some(things)
        }
        Action::Wear { garments, .. } | Action::Remove { garments } => Some(garments),
        _ => None,
    }
}

/// Returns whether anything is left to do.
fn leave_out(action: &mut Action, left_out: &FxHashSet<Id>) -> bool {
    let objects = match action {
        Action::Take { things, .. } | Action::Drop { things } | Action::Put { things, .. } => {
            things
        }
        Action::Wear { garments, .. } | Action::Remove { garments } => garments,
        _ => return false,
    };
    objects.retain(|object| !left_out.contains(object));
    !objects.is_empty()
}

fn carry_out(context: &mut Context, actor: Actor, action: Action) -> Outcome {
    match action {
        Action::Take { things, amount } => things::take(context, actor, &things, amount),
        Action::Drop { things } => things::put_down(context, actor, &things),
        Action::Put { things, prox, verb } => things::put(context, actor, &things, prox, verb),
        Action::Throw { thing, mark } => things::throw(context, actor, thing, mark),
        Action::SetLid { thing, lid } => things::open_or_close(context, actor, thing, lid),
        Action::SetLock { thing, turn, key } => things::turn_lock(context, actor, thing, turn, key),
        Action::Knock { thing } => knocking::knock(context, actor, thing),
        Action::Search { place, prep } => secrets::search(context, actor, place, prep),
        Action::Light { thing } => things::light(context, actor, thing),
        Action::Extinguish { thing } => things::extinguish(context, actor, thing),
        Action::Wear {
            garments,
            amount,
            manner,
        } => clothes::wear(context, actor, garments, amount, manner),
        Action::Remove { garments } => clothes::remove(context, actor, garments),
        Action::Go { way, pace } => passage::go(context, actor, way, pace),
        Action::OpenInPassing { exit } => things::open_in_passing(context, actor, exit),
        Action::Drive { way, pace } => passage::drive(context, actor, way, pace),
        Action::Travel { landmark } => passage::travel(context, actor, landmark),
        Action::GoHome => passage::set_off_home(context, actor),
        Action::TakePlace { prox, stance } => place::take_place(context, actor, prox, stance),
        Action::ChangeStance { stance } => place::change_stance(context, actor, stance),
        Action::Leave { place } => place::leave(context, actor, place),
        Action::Pursue { target, goal } => consent::pursue(context, actor, target, goal),
        Action::Pose { text } => expression::pose(context, actor, text),
        Action::Say(speech) => expression::say(context, actor, &speech),
        Action::Introduce(introduction) => expression::introduce(context, actor, &introduction),
        Action::Emote(emote) => expression::emote(context, actor, &emote),
        Action::Gesture { target, gesture } => {
            consent::aim_gesture(context, actor, target, gesture)
        }
        Action::Penwork(work) => writing::carry_out(context, actor, *work),
        Action::Roll(roll) => dice::roll(context, actor, &roll),
        Action::Attend { target, sense } => senses::attend(context, actor, target, &sense),
        Action::Listen => listening::listen(context, actor),
        Action::Probe { thing, sense } => senses::probe(context, actor, thing, &sense),
        Action::Deal(deal) => match deal {
            Deal::Buy {
                shop,
                prototype,
                count,
            } => trade::buy(context, actor, shop, &prototype, count),
            Deal::Sell { shop, things } => trade::sell(context, actor, shop, &things),
            Deal::Partake { thing, mouthful } => trade::partake(context, actor, thing, mouthful),
            Deal::Fill { vessel, source } => trade::fill(context, actor, vessel, source),
        },
        Action::Use { thing, .. } => {
            place::check_hands_on(context, actor.id(), Consent::of(actor), thing)?;
            Err("Nothing happens.".into())
        }
    }
}

/// Does what a rule has left to be done, unless a reaction has meanwhile destroyed what it needs.
pub fn take_next_step(context: &mut Context, step: NextStep) {
    let actor = match step {
        NextStep::CrossTogether => return passage::cross_together(context),
        NextStep::Act { actor, .. }
        | NextStep::GoIfOpen { actor, .. }
        | NextStep::ComeHome { actor }
        | NextStep::BeSent { actor, .. }
        | NextStep::Follow {
            follower: actor, ..
        }
        | NextStep::TravelOn { actor, .. }
        | NextStep::Cross(RoomChange { actor, .. }) => actor,
    };
    let world = &context.world;
    if !world.exists(actor.id()) || !world[actor.id()].is_present() {
        return;
    }
    let outcome = match step {
        NextStep::BeSent { place, sending, .. } => {
            passage::be_sent(context, actor, place, &sending)
        }
        // Whatever they were about, it was somewhere else.
        _ if context.unfinished.sent.contains(&actor.id()) => Ok(()),
        NextStep::Act { action, .. } => perform_if_possible(context, actor, action),
        NextStep::GoIfOpen {
            exit, has_trudged, ..
        } => passage::go_if_open(context, actor, exit, has_trudged),
        NextStep::ComeHome { .. } => passage::come_home(context, actor),
        NextStep::Cross(crossing) => passage::cross(context, crossing),
        NextStep::Follow { from, .. } if world[actor.id()].node() != from => Ok(()),
        NextStep::Follow { way, pace, .. } => {
            perform_if_possible(context, actor, Action::Go { way, pace })
        }
        NextStep::CrossTogether => Ok(()),
        NextStep::TravelOn { journey, from, .. } => {
            passage::travel_on(context, actor, journey, from)
        }
    };
    if let Err(refusal) = outcome {
        context.inform(&[actor.id()], &refusal.text);
    }
}

fn perform_if_possible(context: &mut Context, actor: Actor, action: Action) -> Outcome {
    if !action
        .involved()
        .into_iter()
        .all(|id| context.world.exists(id))
    {
        return Err("Things have changed, and you let it go.".into());
    }
    perform(context, actor, action)
}

/// The time that someone's task takes has passed.
pub fn finish_task(context: &mut Context, id: Id) {
    let Some(Undertaking { actor, task }) = tasks::end(context, id) else {
        return;
    };
    if !matches!(task, Task::Home) {
        context.note_doer(actor);
    }
    let outcome = match task {
        Task::Approach(pursuit) => consent::finish_step(context, actor, pursuit),
        Task::Trudge(way) => passage::finish_trudge(context, actor, way),
        Task::Travel(journey) => passage::take_journeys_step(context, actor, journey),
        Task::Home => passage::near_home(context, actor),
    };
    if let Err(refusal) = outcome {
        context.inform(&[id], &refusal.text);
    }
}
