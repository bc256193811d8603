//! Contests that have been agreed to.

use std::cmp::Ordering;

use super::lines::{MadeRoll, marked, reason_note};
use crate::context::Context;
use crate::grammar::Prep;
use crate::rules::builders::{Ruling, consult};
use crate::rules::deeds::Deed;
use crate::rules::expression::seen_as_a_pose;
use crate::world::definition::{Kind, Notation, Notice};
use crate::world::event::Event;
use crate::world::{Actor, CheckedMove, Consent, Contest, Id, Roll, RollCompany, Stake, World};

/// Rolls for both, and tells who has won. `consent` is what the two have given.
pub fn settle(context: &mut Context, asker: Actor, rival: Id, contest: &Contest, consent: Consent) {
    let me = asker.id();
    let mine = roll_against(context, me, rival, &contest.mine, &contest.stake);
    let theirs = roll_against(context, rival, me, &contest.theirs, &contest.stake);
    match &contest.stake {
        Stake::Story(reason) => {
            let verdict = marked(match mine.cmp(&theirs) {
                Ordering::Greater => "{actor} [win] the contest with {target}. {reason}",
                Ordering::Less => "{actor} [lose] the contest with {target}. {reason}",
                Ordering::Equal => "{actor} [draw] the contest with {target}. {reason}",
            });
            let event = seen_as_a_pose(&context.world, me, &verdict)
                .aimed_at(rival)
                .known_to(rival)
                .fill("reason", reason_note(reason));
            context.emit(&event);
        }
        Stake::Pocket => {
            // Otherwise a thief could try again until they won, on anyone who agrees beforehand.
            context.world.rebuff(me, rival);
            if mine > theirs {
                pick_pocket(context, asker, rival, consent);
            } else {
                let caught = marked("{actor} [be] caught trying to pick {target's} pocket.");
                let event = Event::act(me, Notice::Normal, caught);
                context.emit(&event.aimed_at(rival).known_to(rival));
            }
        }
    }
}

/// Returns the total.
fn roll_against(
    context: &mut Context,
    roller: Id,
    rival: Id,
    notation: &Notation,
    stake: &Stake,
) -> i64 {
    let roll = Roll {
        notation: notation.clone(),
        difficulty: None,
        reason: String::new(),
        company: match stake {
            Stake::Story(_) => RollCompany::Room,
            Stake::Pocket => RollCompany::Private(vec![rival]),
        },
    };
    let made = MadeRoll::new(&mut context.world, roller, &roll);
    made.tell(context, Some(rival));
    made.total()
}

fn pick_pocket(context: &mut Context, thief: Actor, owner: Id, consent: Consent) {
    let me = thief.id();
    let event = Event::act(me, Notice::Subtle, "").aimed_at(owner);
    let mut taken = lucky_dip(&context.world, me, owner, consent);
    if let Some(checked) = taken {
        let ruling = consult(context, thief, consent, Deed::on("get", checked.child()));
        if !matches!(ruling, Ok(Ruling::Allowed)) {
            taken = None;
        }
    }
    let Some(checked) = taken else {
        let line = marked("{actor} [win], but [come] away from {target's} pockets with nothing.");
        context.confide_for_log(me, &event, &line);
        context.confide_for_log(owner, &event, &line);
        return;
    };
    let event = event.with("loot", checked.child());
    let line = marked("{actor} [win], and [slip] {a loot} out of {target's} pocket unnoticed.");
    context.confide_for_log(owner, &event, &line);
    context.world.make_move(checked);
    context.confide_for_log(me, &event, &line);
}

/// One thing, at random, of those that the thief could take from the open containers that someone wears.
fn lucky_dip(world: &World, thief: Id, owner: Id, consent: Consent) -> Option<CheckedMove> {
    let mut things = Vec::new();
    for pocket in world.children_by(owner, Prep::WornBy) {
        if !world[pocket].is_closed() {
            things.extend(world.children_by(pocket, Prep::In));
        }
    }
    things.retain(|&thing| world[thing].kind() == Kind::Thing && !world[thing].def.fixed);
    while !things.is_empty() {
        let thing = things.swap_remove(world.roll() as usize % things.len());
        if let Ok(checked) = world.plan_taking(thief, thing, &[], consent) {
            return Some(checked);
        }
    }
    None
}
