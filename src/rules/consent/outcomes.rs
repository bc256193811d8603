//! Carrying out an interaction. Everything is checked again, and each move takes the consent that was given.

use super::conditions::{from_other_side, is_dropped, prep_between};
use super::following::start_following;
use super::wording::{event_of, is_an_accessory, receptacle};
use crate::context::{Context, FollowUp, NextStep, Stimulus};
use crate::grammar::Prep;
use crate::resolve::Refusal;
use crate::rules::builders::{Ruling, consult};
use crate::rules::clothes::{change_clothes, check_may_change};
use crate::rules::deeds::{deed_once_agreed, deeds_of, interacting};
use crate::rules::dice;
use crate::rules::expression::{Reply, show_gesture};
use crate::rules::languages::take_lesson;
use crate::rules::place::{move_to, settling};
use crate::rules::refusals::cannot_bear;
use crate::rules::watchers::{VerbMatch, note_done};
use crate::world::definition::{Money, Notice, Reach, Stance};
use crate::world::event::{Event, Part, When};
use crate::world::{
    Action, Actor, CheckedMove, Consent, Id, Interaction, PlacementError, Posture, Prox, WearError,
};

/// An interaction that may go ahead.
#[derive(Clone, Copy)]
pub(super) struct Agreed<'i> {
    /// Who does it.
    pub(super) asker: Actor,
    /// To whom.
    pub(super) target: Id,
    /// What is done.
    pub(super) interaction: &'i Interaction,
    /// Who has agreed to the moves that it needs.
    pub(super) consent: Consent,
    /// Whether the target does the same.
    pub(super) reply: Reply,
}

/// Why something that was agreed to cannot be done, in each one's own terms.
pub(super) struct Failure {
    /// What the one who asked may know.
    pub(super) for_asker: Refusal,
    /// What the one who agreed is told.
    pub(super) for_target: String,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self {
            for_asker: refusal.text.as_str().into(),
            for_target: refusal.text,
        }
    }
}

pub(super) fn carry_out(context: &mut Context, agreement: Agreed) -> Result<(), Failure> {
    let Agreed {
        asker,
        target,
        interaction,
        consent,
        reply,
    } = agreement;
    if let Some(deed) = deed_once_agreed(interaction) {
        let ruling = consult(context, asker, consent, deed);
        if !matches!(ruling, Ok(Ruling::Allowed)) {
            context.inform(&[target], "You agree, but it does not go as planned.");
            if let Err(refusal) = ruling {
                context.inform(&[asker.id()], &refusal.text);
            }
            return Ok(());
        }
    }
    match *interaction {
        Interaction::Approach { prep, ref stance } => {
            come_closer(context, agreement, prep, stance.as_ref())?
        }
        Interaction::Gesture(ref gesture) => {
            let social = &gesture.social;
            if social.stays_close
                && social.reach == Reach::Intimate
                && !context.world.are_close(asker.id(), target)
            {
                let checked = plan_link(context, agreement, Prep::CloseTo)?;
                context.world.make_move(checked);
            }
            show_gesture(context, asker.id(), Some(target), gesture, reply);
        }
        Interaction::Follow => start_following(context, asker, target),
        Interaction::Contest(ref contest) => dice::settle(context, asker, target, contest, consent),
        Interaction::Teach(ref language) => {
            // Onlookers are not told the language, which they might not know by its sound.
            let part = Part::seen(
                Notice::Normal,
                "{actor} [take] {target} through some foreign words and phrases.",
            )
            .but(When::Target, "{actor} [give] you a lesson in {language}.");
            context.emit(&event_of(asker.id(), target, interaction, part));
            take_lesson(context, asker.id(), target, language);
        }
        Interaction::Dress { garment } => dress(context, agreement, garment)?,
        Interaction::Undress { garment } => {
            check_may_change(context, target)?;
            let taken = plan_taking(context, agreement, asker.id(), garment, &[])?;
            let template = if context.world.is_namesake_of_wearer(garment) {
                "{actor} [help] {target} to unmask."
            } else if is_an_accessory(&context.world, garment) {
                "{actor} [take] {thing} off {target}."
            } else {
                "{actor} [help] {target} out of {thing}."
            };
            hand_over(context, agreement, &[taken], template);
        }
        Interaction::Put { thing, prox } => {
            let checked = context.world.check_bearing(thing, prox, consent);
            let checked =
                checked.map_err(|error| failure(context, agreement, target, thing, error))?;
            let place = receptacle(&context.world, prox);
            let template = format!("{{actor}} [put] {{a thing}} {{prep}} {place}.");
            hand_over(context, agreement, &[checked], &template);
        }
        Interaction::Take { thing } => {
            let taken = plan_taking(context, agreement, asker.id(), thing, &[])?;
            let template = if is_dropped(&context.world, thing) {
                "{actor} [pick] up {a thing} from beside {target}."
            } else {
                "{actor} [take] {a thing} from {target}."
            };
            hand_over(context, agreement, &[taken], template);
        }
        Interaction::Give { thing } => {
            let given = plan_taking(context, agreement, target, thing, &[])?;
            hand_over(
                context,
                agreement,
                &[given],
                "{actor} [give] {target} {a thing}.",
            );
            context.queue(FollowUp::React {
                this: target,
                actor: Some(asker.id()),
                stimulus: Stimulus::Given(thing),
            });
        }
        Interaction::Pay { sum, .. } => pay(context, agreement, sum)?,
        Interaction::Trade { mine, theirs } => {
            let given = plan_taking(context, agreement, target, mine, &[theirs])?;
            let taken = plan_taking(context, agreement, asker.id(), theirs, &[mine])?;
            let template = "{actor} [give] {target} {a thing}, and [take] {other} in exchange.";
            hand_over(context, agreement, &[given, taken], template);
            context.queue(FollowUp::React {
                this: target,
                actor: Some(asker.id()),
                stimulus: Stimulus::Given(mine),
            });
        }
        Interaction::Unseat { seat, ref then } => get_off(context, agreement, seat, then)?,
        Interaction::Drive { vehicle, ref then } => {
            agree_to_ride(context, agreement, vehicle, then)
        }
    }
    // These two only clear the way for an action, which is noted when it is done.
    if !matches!(
        interaction,
        Interaction::Unseat { .. } | Interaction::Drive { .. }
    ) {
        let mut deeds = interacting(target, interaction);
        deeds.retain(|deed| deed.object.is_some());
        deeds.extend(deed_once_agreed(interaction));
        note_done(
            context,
            asker,
            context.world[asker.id()].node(),
            &deeds,
            VerbMatch::OrAnyVerb,
        );
    }
    Ok(())
}

/// `bearer` is the one who was to have the thing.
fn failure(
    context: &Context,
    agreement: Agreed,
    bearer: Id,
    thing: Id,
    error: WearError,
) -> Failure {
    let asker = agreement.asker.id();
    let is_for_want_of_room = matches!(
        error,
        WearError::NoPlaceFor(_)
            | WearError::Placement(.., PlacementError::TooHeavy(_) | PlacementError::TooMany)
    );
    // How full their pockets are is their own business.
    let for_asker = if is_for_want_of_room && bearer != asker {
        let cast = [("bearer", bearer), ("it", thing)];
        context
            .view(asker)
            .phrase("{bearer} cannot take {it} just now.", &cast, &[])
            .into()
    } else {
        cannot_bear(context, asker, bearer, thing, error)
    };
    Failure {
        for_asker,
        for_target: cannot_bear(context, agreement.target, bearer, thing, error).text,
    }
}

fn plan_taking(
    context: &Context,
    agreement: Agreed,
    taker: Id,
    thing: Id,
    leaving: &[Id],
) -> Result<CheckedMove, Failure> {
    let planned = context
        .world
        .plan_taking(taker, thing, leaving, agreement.consent);
    planned.map_err(|error| failure(context, agreement, taker, thing, error))
}

fn hand_over(context: &mut Context, agreement: Agreed, moves: &[CheckedMove], template: &str) {
    let Agreed {
        asker,
        target,
        interaction,
        ..
    } = agreement;
    let event = event_of(
        asker.id(),
        target,
        interaction,
        Part::seen(Notice::Normal, template),
    );
    change_clothes(context, target, &event, |world| {
        for &checked in moves {
            world.make_move(checked);
        }
    });
}

/// Only the two of them learn how much it was.
fn pay(context: &mut Context, agreement: Agreed, sum: Money) -> Result<(), Failure> {
    let payer = agreement.asker.id();
    let target = agreement.target;
    if !context.world.transfer(payer, target, sum) {
        return Err(Refusal::from("So much money cannot change hands.").into());
    }
    let part = Part::seen(Notice::Normal, "{actor} [hand] {target} some money.")
        .but(When::Source, "You pay {target} {sum}.")
        .but(When::Target, "{actor} [pay] you {sum}.");
    context.emit(&event_of(payer, target, agreement.interaction, part));
    context.unfinished.payers.push(payer);
    context.queue(FollowUp::React {
        this: target,
        actor: Some(payer),
        stimulus: Stimulus::Paid(sum),
    });
    Ok(())
}

fn dress(context: &mut Context, agreement: Agreed, garment: Id) -> Result<(), Failure> {
    let Agreed {
        asker,
        target,
        interaction,
        consent,
        ..
    } = agreement;
    check_may_change(context, target)?;
    let choices: Vec<usize> = (0..context.world[garment].def.wear.len()).collect();
    let dressing = context
        .world
        .plan_dressing(target, garment, &choices, consent);
    let dressing = dressing.map_err(|error| failure(context, agreement, target, garment, error))?;
    // Taking something off someone is asked for by itself.
    if let Some(worn) = dressing.replaced().next() {
        return Err(failure(
            context,
            agreement,
            target,
            garment,
            WearError::Covered(worn),
        ));
    }
    let template = if is_an_accessory(&context.world, garment) {
        "{actor} [put] {a thing} on {target}."
    } else {
        "{actor} [help] {target} into {a thing}."
    };
    let part = Part::seen(Notice::Normal, template);
    change_clothes(
        context,
        target,
        &event_of(asker.id(), target, interaction, part),
        |world| world.dress(dressing),
    );
    Ok(())
}

/// A link between two people counts both ways, so only its preposition changes.
fn plan_link(context: &Context, agreement: Agreed, prep: Prep) -> Result<CheckedMove, Failure> {
    let asker = agreement.asker.id();
    let target = agreement.target;
    let (child, prox) = if context.world[target].parent() == Some(asker) {
        (target, Prox::new(from_other_side(prep), asker))
    } else {
        (asker, Prox::new(prep, target))
    };
    let checked = context.world.check_bearing(child, prox, agreement.consent);
    checked.map_err(|error| failure(context, agreement, asker, asker, error))
}

fn come_closer(
    context: &mut Context,
    agreement: Agreed,
    prep: Prep,
    mut posture: Option<&Posture>,
) -> Result<(), Failure> {
    let asker = agreement.asker.id();
    let target = agreement.target;
    let checked = plan_link(context, agreement, prep)?;
    // The asker stays where they are if it is the other who hangs from them, and that may be on a throne.
    if let Some(wished) = posture
        && checked.child() != asker
        && !may_take_in_place(context, agreement.asker, wished)
    {
        posture = None;
    }
    let world = &mut context.world;
    let was_intimately = prep_between(world, asker, target).filter(|was| was.is_intimate());
    if let Some(was) = was_intimately
        && was.family() != prep.family()
    {
        world.grant_grace(asker, target, was);
    }
    world.make_move(checked);
    let body = world.body_mut(asker);
    let manner = match posture {
        Some(posture) => {
            let verb = settling(posture.stance, body.stance);
            body.set_posture(posture.clone());
            format!("{verb} {}", prep.text())
        }
        None => {
            if body.stance == Stance::Leaning {
                body.set_posture(Stance::Standing);
            }
            format!("[move] {}", prep.text())
        }
    };
    let part = if !prep.is_intimate() || was_intimately.is_some() {
        Part::seen(Notice::Normal, format!("{{actor}} {manner} {{target}}."))
    } else if agreement.reply == Reply::InKind {
        Part::seen(
            Notice::Significant,
            "{actor} and {target} get closer together.",
        )
        .but(When::Target, "You and {actor} get closer together.")
    } else if posture.is_none() && prep.family() == Prep::CloseTo {
        Part::seen(Notice::Significant, "{actor} [get] closer to {target}.")
    } else {
        Part::seen(
            Notice::Significant,
            format!("{{actor}} [get] closer to {{target}}, and {manner} {{target.them}}."),
        )
    };
    context.emit(&event_of(asker, target, agreement.interaction, part));
    Ok(())
}

/// Asks builders' rules about a change of stance, and tells of a refusal.
fn may_take_in_place(context: &mut Context, actor: Actor, posture: &Posture) -> bool {
    let me = actor.id();
    let world = &context.world;
    if world.body(me).stance == posture.stance {
        return true;
    }
    let has_room = world[me]
        .prox()
        .is_some_and(|prox| world.allows_stance(posture.stance, prox));
    let action = Action::ChangeStance {
        stance: posture.clone(),
    };
    for deed in deeds_of(world, me, &action) {
        match consult(context, actor, Consent::of(actor), deed) {
            Ok(Ruling::Allowed) => {}
            Ok(Ruling::Replaced) => return false,
            Err(refusal) => {
                context.inform(&[me], &refusal.text);
                return false;
            }
        }
    }
    has_room
}

fn get_off(
    context: &mut Context,
    agreement: Agreed,
    seat: Id,
    then: &Action,
) -> Result<(), Failure> {
    let Agreed {
        asker,
        target,
        consent,
        ..
    } = agreement;
    let beside = Prox::near(seat);
    let checked = context.world.check_move_toward(target, beside, consent);
    let checked = checked.map_err(|error| {
        failure(
            context,
            agreement,
            target,
            target,
            WearError::Placement(target, beside, error),
        )
    })?;
    move_to(context, checked, Stance::Standing);
    context.emit(
        &Event::act(target, Notice::Normal, "{actor} [get] up from {place}.")
            .with("place", seat)
            .known_to(asker.id())
            .moving(),
    );
    context.queue(FollowUp::Rule(NextStep::Act {
        actor: asker,
        action: then.clone(),
    }));
    Ok(())
}

fn agree_to_ride(context: &mut Context, agreement: Agreed, vehicle: Id, then: &Action) {
    let Agreed {
        asker,
        target,
        consent,
        ..
    } = agreement;
    context.world.note_driver(target, asker.id(), consent);
    if context
        .world
        .objecting_passengers(vehicle, Consent::of(asker))
        .is_empty()
    {
        context.queue(FollowUp::Rule(NextStep::Act {
            actor: asker,
            action: then.clone(),
        }));
    } else {
        let event = Event::act(target, Notice::Subtle, "");
        context.confide(target, &event, "You are ready to go when the others are.");
        context.confide(asker.id(), &event, "{actor} [be] ready to go.");
    }
}
