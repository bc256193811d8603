//! Putting one's own clothes on, and taking them off.

use std::cmp::Reverse;

use super::looks::{change_clothes, check_may_change};
use crate::context::{Context, FollowUp, NextStep};
use crate::english::and_list;
use crate::grammar::Amount;
use crate::narration::{in_pocket, position_words};
use crate::resolve::Outcome;
use crate::rules::builders::{Ruling, check_climate, consult};
use crate::rules::deeds::Deed;
use crate::rules::place::{check_hands_on, reach};
use crate::rules::refusals::cannot_bear;
use crate::rules::things::check_portable;
use crate::world::definition::{Notice, Placement};
use crate::world::event::{Event, Part, When};
use crate::world::{
    Action, Actor, Consent, Goal, Id, Interaction, WearDepth, WearError, WearManner,
};

/// From the inside out. The refusal is that of the last garment that would not go on.
pub fn wear(
    context: &mut Context,
    actor: Actor,
    mut garments: Vec<Id>,
    amount: Amount,
    manner: WearManner,
) -> Outcome {
    check_may_change(context, actor.id())?;
    garments.sort_by_key(|&id| context.world[id].def.wear.first().map(Placement::level));
    let mut outcome = Ok(());
    for garment in garments {
        if let Err(refusal) = wear_one(context, actor, garment, amount, manner) {
            outcome = Err(refusal);
        }
    }
    outcome
}

/// The numbers of the placements that suit.
fn suitable(placements: &[Placement], manner: WearManner) -> Vec<usize> {
    let mut choices: Vec<usize> = (0..placements.len()).collect();
    if let Some(on) = manner.on {
        choices.retain(|&at| !placements[at].on.is_disjoint(on));
    }
    let levels = choices.iter().map(|&at| placements[at].level());
    let level = match manner.depth {
        Some(WearDepth::Inside) => levels.min(),
        Some(WearDepth::Outside) => levels.max(),
        None => return choices,
    };
    choices.retain(|&at| Some(placements[at].level()) == level);
    choices
}

fn wear_one(
    context: &mut Context,
    actor: Actor,
    garment: Id,
    amount: Amount,
    manner: WearManner,
) -> Outcome {
    let me = actor.id();
    let consent = Consent::of(actor);
    let world = &context.world;
    check_portable(context, me, garment)?;
    check_hands_on(context, me, consent, garment)?;
    if world[garment].def.wear.is_empty() {
        return context.refuse(me, garment, "{it} [be] not something to wear.");
    }
    let choices = suitable(&world[garment].def.wear, manner);
    let is_worn = world.is_worn(garment);
    if is_worn && (manner == WearManner::default() || choices == [world[garment].state().placement])
    {
        return context.refuse(me, garment, "You are already wearing {it}.");
    }
    let dressing = world
        .plan_dressing(me, garment, &choices, consent)
        .map_err(|error| cannot_bear(context, me, me, garment, error))?;
    let replaced: Vec<Id> = dressing.replaced().collect();
    // `wear all` must not take off what it has just put on.
    if let (Amount::All, Some(&old)) = (amount, replaced.first()) {
        return Err(cannot_bear(
            context,
            me,
            me,
            garment,
            WearError::Covered(old),
        ));
    }
    let names: Vec<&str> = replaced
        .iter()
        .map(|&old| world[old].def.name.definite())
        .collect();
    let old_names = and_list(&names);
    // Whatever comes off, if only to go on again elsewhere, is removed as far as its builder is concerned.
    for &removed in replaced.iter().chain(is_worn.then_some(&garment)) {
        check_climate(context, me, "remove")?;
        if consult(context, actor, consent, Deed::on("remove", removed))? == Ruling::Replaced {
            return Ok(());
        }
    }
    let def = &context.world[garment].def;
    let placement = &def.wear[dressing.placement()];
    let positions = position_words(placement.on);
    let is_placed = manner.on.is_some() && positions.len() == 1;
    let template = if def.is_grip(placement) && replaced.is_empty() {
        "{actor} [take] a grip on {thing}."
    } else if !replaced.is_empty() {
        "{actor} [take] off {old} and [put] on {a thing}."
    } else if is_worn && is_placed && manner.depth.is_none() {
        "{actor} [move] {thing} to {actor.their} {position}."
    } else if is_worn {
        "{actor} [rearrange] {thing}."
    } else if is_placed {
        "{actor} [put] {a thing} on {actor.their} {position}."
    } else {
        "{actor} [put] on {a thing}."
    };
    let event = Event::act(me, Notice::Normal, template)
        .with("thing", garment)
        .fill("old", old_names)
        .fill("position", and_list(&positions));
    reach(context, actor, garment);
    change_clothes(context, me, &event, |world| world.dress(dressing));
    Ok(())
}

/// From the outside in, for as long as there is somewhere to put them. Another's garment is asked for.
pub fn remove(context: &mut Context, actor: Actor, mut garments: Vec<Id>) -> Outcome {
    let me = actor.id();
    let world = &context.world;
    let &first = garments
        .first()
        .ok_or("Remove what? 'inventory' shows what you wear.")?;
    let (Some(_), Some(wearer)) = (world.placement(first), world[first].parent()) else {
        return context.refuse(me, first, "You are not wearing {it}.");
    };
    if wearer != me {
        let action = Action::Pursue {
            target: wearer,
            goal: Goal::Do(Interaction::Undress { garment: first }),
        };
        context.queue(FollowUp::Rule(NextStep::Act { actor, action }));
        return Ok(());
    }
    check_may_change(context, me)?;
    garments.retain(|&id| world.placement(id).is_some() && world[id].parent() == Some(me));
    garments.sort_by_key(|&id| Reverse(world.placement(id).map(Placement::level)));
    let mut first_refusal = None;
    let mut has_removed_any = false;
    for garment in garments {
        match remove_one(context, actor, garment) {
            Ok(()) => has_removed_any = true,
            Err(refusal) => _ = first_refusal.get_or_insert(refusal),
        }
    }
    match first_refusal {
        Some(refusal) if has_removed_any => {
            Err(format!("The rest stays on. {}", refusal.text).into())
        }
        Some(refusal) => Err(refusal),
        None => Ok(()),
    }
}

fn remove_one(context: &mut Context, actor: Actor, garment: Id) -> Outcome {
    let me = actor.id();
    let checked = context
        .world
        .plan_taking(me, garment, &[], Consent::of(actor))
        .map_err(|error| cannot_bear(context, me, me, garment, error))?;
    let pocket = checked.prox().parent;
    let stowing = if pocket == me {
        String::new()
    } else {
        format!(
            " and [put] {{thing.them}} {}",
            in_pocket(&context.world, pocket)
        )
    };
    let template = format!("{{actor}} [take] off {{thing}}{stowing}.");
    // Others know them by this very mask, and need not have it named twice. But "it" would mean
    // nothing to someone who has a label for them.
    let noun = context.world[garment].def.name.head();
    let is_plain = noun.chars().all(char::is_alphabetic);
    let part = if is_plain && context.world.is_namesake_of_wearer(garment) {
        let unmasking = format!("{{actor}} [take] off the {noun}{stowing}.");
        Part::seen(Notice::Normal, unmasking).but(When::Target, template)
    } else {
        Part::seen(Notice::Normal, template)
    };
    let mut event = Event::by(me, part)
        .with("thing", garment)
        .with("pocket", pocket);
    event.target = Some(me);
    change_clothes(context, me, &event, |world| world.make_move(checked));
    Ok(())
}
