//! Each thing that one person can do to another: how it is asked for, checked and carried out.

use super::{Outcome, Refusal, Stage, clothing, socials};
use crate::grammar::Prep;
use crate::perception::{band, has_words};
use crate::world::definition::{Answer, Band, Notice, Reach, Stance, Trigger};
use crate::world::event::{Event, Part, When};
use crate::world::{CheckedMove, Id, Interaction, Millis, Prox, WearError, World};

/// Does an act that needs no consent, and asks for one that does. The two are already as near as it needs.
pub(super) fn attempt(
    stage: &mut Stage,
    me: Id,
    target: Id,
    act: Interaction,
    began: Millis,
) -> Outcome {
    let world = &stage.world;
    if !is_possible(world, me, target, &act) {
        return Err("Things have changed, and you let it go.".into());
    }
    let free = match &act {
        Interaction::Approach { prep, stance } => {
            let now = world
                .link_between(me, target)
                .map(|(child, prox)| as_seen_by(me, child, prox.prep));
            let unchanged = now.is_some_and(|now| now.family() == prep.family());
            if stance.is_none_or(|stance| stance == world.body(me).stance) {
                if world.are_close(me, target) && (unchanged || prep.family() == Prep::CloseTo) {
                    return stage.refuse(me, target, "You are as close as you can get to {it}.");
                } else if unchanged {
                    return Err(format!(
                        "You are already {} {}.",
                        prep.text(),
                        stage.view(me).the(target)
                    )
                    .into());
                }
            }
            let unlisted = world.standing_answer(target, me, act.verb()).is_none();
            let is_there = !world.is_player(target) || stage.post.is_connected(target);
            // Sitting on someone is not leave to lie on them.
            let only_shifts = unchanged && prep.family() == Prep::CloseTo && unlisted;
            let is_same_act = stance.is_none() || !unchanged;
            only_shifts
                || !prep.is_intimate()
                || (unlisted
                    && is_there
                    && is_same_act
                    && world.has_grace(me, target, *prep, began))
        }
        Interaction::Gesture(gesture) => gesture.social.reach < Reach::Intimate,
        Interaction::Put { prox, .. } => world.keeper_at(*prox).is_none(),
        Interaction::Take { thing } => is_dropped(world, *thing) && world.are_close(me, target),
        _ => false,
    };
    let is_shunned = world
        .standing_answer(target, me, act.verb())
        .is_some_and(Answer::keeps_away);
    if free && !is_shunned {
        carry_out(stage, me, target, &act, false).map_err(|failure| failure.for_asker)
    } else {
        stage.ask(me, target, act)
    }
}

/// The preposition of a link between two people, from the side of one of them. It is its own inverse.
fn as_seen_by(me: Id, child: Id, prep: Prep) -> Prep {
    match prep.family() {
        _ if child == me => prep,
        Prep::On => Prep::Under,
        Prep::Under => Prep::On,
        _ => prep.converse().unwrap_or(if prep.is_intimate() {
            Prep::CloseTo
        } else {
            Prep::Near
        }),
    }
}

fn is_dropped(world: &World, thing: Id) -> bool {
    let to_keeper = world
        .chain(thing)
        .find(|(_, prox)| world[prox.parent].is_alive());
    to_keeper.is_some_and(|(_, prox)| prox.prep.family() == Prep::CloseTo)
}

/// Whether the two, and the things in question, are still where the act needs them.
pub(super) fn is_possible(world: &World, asker: Id, target: Id, act: &Interaction) -> bool {
    let is_here = |id: Id| world.exists(id) && world[id].is_alive() && world[id].is_present();
    if !is_here(asker) || !is_here(target) || !act.things().into_iter().all(|id| world.exists(id)) {
        return false;
    }
    let is_loose = |thing: Id| world.placement(thing).is_none() && world.enclosure(thing).is_none();
    let has = |person: Id, thing: Id| world.carrier(thing) == Some(person) && is_loose(thing);
    let near_enough = if act.is_offer() {
        band(world, asker, target) <= Band::Nearby
    } else {
        world.link_between(asker, target).is_some()
    };
    near_enough
        && match *act {
            Interaction::Approach { .. } | Interaction::Follow => true,
            Interaction::Gesture(ref gesture) => gesture
                .thing
                .is_none_or(|thing| world.carrier(thing) == Some(asker)),
            Interaction::Put { thing, prox } => {
                has(asker, thing)
                    && (prox.parent == target || world.keeper(prox.parent) == Some(target))
            }
            Interaction::Take { thing } => world.keeper(thing) == Some(target) && is_loose(thing),
            Interaction::Give { thing } | Interaction::Dress { garment: thing } => {
                has(asker, thing)
            }
            Interaction::Trade { mine, theirs } => has(asker, mine) && has(target, theirs),
            Interaction::Undress { garment } => {
                world.placement(garment).is_some() && world[garment].parent() == Some(target)
            }
        }
}

/// The act as an event, with every role and slot that the templates about it use.
pub(super) fn event_of<'a>(
    asker: Id,
    target: Id,
    act: &'a Interaction,
    part: Part<'a>,
) -> Event<'a> {
    let mut event = Event::by(asker, part).aimed_at(target).known_to(target);
    event.cast.extend(
        ["thing", "other"]
            .into_iter()
            .map(Into::into)
            .zip(act.things()),
    );
    match act {
        Interaction::Approach { prep, .. }
        | Interaction::Put {
            prox: Prox { prep, .. },
            ..
        } => event.fill("prep", prep.text()),
        Interaction::Gesture(gesture) => socials::with_fills(event, gesture),
        _ => event,
    }
}

/// What is asked, as it follows "would like to".
pub(super) fn wish(act: &Interaction) -> String {
    match act {
        Interaction::Approach {
            stance: Some(stance),
            ..
        } => return format!("{} {{prep}} {{target}}", stance.verb()),
        Interaction::Approach { prep, .. } if prep.family() == Prep::CloseTo => {
            "come close to {target}"
        }
        Interaction::Approach { .. } => "get {prep} {target}",
        Interaction::Gesture(gesture) => return socials::wish(gesture),
        Interaction::Follow => "go along with {target}",
        Interaction::Put { .. } => "put {a thing} {prep} {other}",
        Interaction::Take { .. } => "take {thing} from {target}",
        Interaction::Give { .. } => "give {target} {a thing}",
        Interaction::Trade { .. } => "give {target} {a thing} in exchange for {other}",
        Interaction::Dress { .. } => "help {target} into {a thing}",
        Interaction::Undress { .. } => "take {thing} off {target}",
    }
    .to_owned()
}

/// Why an act that was agreed to cannot be done, in each one's own terms.
pub(super) struct Failure {
    pub for_asker: Refusal,
    pub for_target: Refusal,
}

/// Checks everything again and does the act, which both have agreed to if it needs that.
pub(super) fn carry_out(
    stage: &mut Stage,
    asker: Id,
    target: Id,
    act: &Interaction,
    returned: bool,
) -> Result<(), Failure> {
    let (world, both) = (&stage.world, [asker, target]);
    let hindered = |bearer: Id, thing: Id, hindrance| {
        let [for_asker, for_target] =
            both.map(|reader| stage.hindered(reader, bearer, thing, hindrance));
        Failure {
            for_asker,
            for_target,
        }
    };
    let taking = |taker, thing, leaving: &[Id]| {
        world
            .plan_taking(taker, thing, leaving, &both)
            .map_err(|why| hindered(taker, thing, why))
    };
    let may_change = || {
        clothing::check_may_change(stage, target).map_err(|text| Failure {
            for_asker: text.as_str().into(),
            for_target: text.into(),
        })
    };
    let (links, template): (Vec<CheckedMove>, _) = match *act {
        Interaction::Approach { prep, stance } => {
            let link =
                relink(world, asker, target, prep).map_err(|why| hindered(asker, asker, why))?;
            come_closer(stage, asker, target, link, (prep, stance), returned);
            return Ok(());
        }
        Interaction::Gesture(ref gesture) => {
            if gesture.social.stays_close
                && gesture.social.reach == Reach::Intimate
                && !world.are_close(asker, target)
            {
                let link = relink(world, asker, target, Prep::CloseTo)
                    .map_err(|why| hindered(asker, asker, why))?;
                stage.world.link(link);
            }
            socials::show(stage, asker, Some(target), gesture, returned);
            return Ok(());
        }
        Interaction::Follow => {
            stage.start_following(asker, target);
            return Ok(());
        }
        Interaction::Dress { garment } => {
            may_change()?;
            let choices: Vec<usize> = (0..world[garment].def.wear.len()).collect();
            let dressing = world
                .plan_dressing(target, garment, &choices, &both)
                .map_err(|why| hindered(target, garment, why))?;
            // Taking something off someone is asked for by itself.
            if let Some(&(worn, _)) = dressing.replaced.first() {
                return Err(hindered(target, garment, WearError::Covered(worn)));
            }
            let event = event_of(
                asker,
                target,
                act,
                Part::seen(Notice::Normal, "{actor} [help] {target} into {a thing}."),
            );
            clothing::change_clothes(stage, target, &event, |world| world.dress(dressing));
            return Ok(());
        }
        Interaction::Undress { garment } => {
            may_change()?;
            (
                vec![taking(asker, garment, &[])?],
                "{actor} [help] {target} out of {thing}.",
            )
        }
        Interaction::Put { thing, prox } => {
            let link = world
                .checked(thing, prox, &both)
                .map_err(|why| hindered(target, thing, why))?;
            (vec![link], "{actor} [put] {a thing} {prep} {other}.")
        }
        Interaction::Take { thing } if is_dropped(world, thing) => (
            vec![taking(asker, thing, &[])?],
            "{actor} [pick] up {a thing} from beside {target}.",
        ),
        Interaction::Take { thing } => (
            vec![taking(asker, thing, &[])?],
            "{actor} [take] {a thing} from {target}.",
        ),
        Interaction::Give { thing } => (
            vec![taking(target, thing, &[])?],
            "{actor} [give] {target} {a thing}.",
        ),
        Interaction::Trade { mine, theirs } => {
            let links = vec![
                taking(target, mine, &[theirs])?,
                taking(asker, theirs, &[mine])?,
            ];
            (
                links,
                "{actor} [give] {target} {a thing}, and [take] {other} in exchange.",
            )
        }
    };
    let event = event_of(asker, target, act, Part::seen(Notice::Normal, template));
    clothing::change_clothes(stage, target, &event, |world| {
        links.into_iter().for_each(|link| world.link(link))
    });
    if let Interaction::Give { thing } | Interaction::Trade { mine: thing, .. } = *act {
        let triggers = stage.world[target]
            .def
            .extra
            .reactions
            .iter()
            .map(|reaction| &reaction.on);
        let fitting = triggers
            .filter(|trigger| matches!(trigger, Trigger::Given(words) if has_words(&stage.world, thing, words)));
        let fitting: Vec<Trigger> = fitting.cloned().collect();
        stage.react(target, Some(asker), |trigger| fitting.contains(trigger));
    }
    Ok(())
}

/// A link between two people counts both ways, so only its preposition changes.
fn relink(world: &World, asker: Id, target: Id, prep: Prep) -> Result<CheckedMove, WearError> {
    let (child, parent) = world
        .link_between(asker, target)
        .map_or((asker, target), |(child, prox)| (child, prox.parent));
    world.checked(
        child,
        Prox::new(as_seen_by(asker, child, prep), parent),
        &[asker, target],
    )
}

fn come_closer(
    stage: &mut Stage,
    asker: Id,
    target: Id,
    link: CheckedMove,
    (prep, stance): (Prep, Option<Stance>),
    returned: bool,
) {
    let was = stage
        .world
        .link_between(asker, target)
        .map(|(child, prox)| as_seen_by(asker, child, prox.prep));
    if let Some(was) = was.filter(|was| was.is_intimate() && was.family() != prep.family()) {
        stage.world.grant_grace(asker, target, was);
    }
    stage.world.link(link);
    let own = stage.world.body(asker).stance;
    stage.world.body_mut(asker).stance = stance.unwrap_or(if own == Stance::Leaning {
        Stance::Standing
    } else {
        own
    });
    let closer = prep.is_intimate() && !was.is_some_and(Prep::is_intimate);
    let manner = format!("[{}] {}", stance.map_or("move", Stance::verb), prep.text());
    let part = match (closer, returned) {
        (true, true) => Part::seen(
            Notice::Significant,
            "{actor} and {target} get closer together.",
        )
        .but(When::Target, "You and {actor} get closer together."),
        (true, false) if stance.is_none() && prep.family() == Prep::CloseTo => {
            Part::seen(Notice::Significant, "{actor} [get] closer to {target}.")
        }
        (true, false) => Part::seen(
            Notice::Significant,
            format!("{{actor}} [get] closer to {{target}}, and {manner} {{target.them}}."),
        ),
        (false, _) => Part::seen(Notice::Normal, format!("{{actor}} {manner} {{target}}.")),
    };
    stage.emit(&Event::by(asker, part).aimed_at(target).known_to(target));
}
