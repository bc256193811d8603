//! Occasions, conditions and actions that do not suit whoever has them.

use super::bearer::Bearer;
use super::findings::{Findings, TextPath};
use super::instigators::Instigator;
use super::walk::{Clause, Standpoint};
use crate::text::template;
use crate::world::definition::*;

const NO_ACTOR: &str = "there is no actor here";
const WHY_NO_ACTOR: &str =
    "nobody sets off an `Every`, an `At` or an `Hourly`, or a signal that only they send";

/// What is wrong, and what to write.
type Mismatch = (String, &'static str);

pub(super) fn check<'w>(
    findings: &mut Findings<'w>,
    clause: Clause<'w>,
    from: Standpoint<'w>,
    at: &TextPath<'_, 'w>,
) {
    let bearer = from.bearer;
    let mismatch = match clause {
        Clause::Reaction(reaction) => return check_reaction(findings, reaction, bearer, at),
        Clause::Condition(condition) => of_condition(condition, bearer),
        Clause::Action(action) => match without_actor(action, from) {
            Some(advice) => return lacks_actor(findings, at, advice),
            None => of_action(action, bearer),
        },
        Clause::Template(text)
            if from.actor == Instigator::Nobody
                && template::roles(text).any(|role| role == "actor") =>
        {
            return lacks_actor(findings, at, "`{this}` is the one that reacts");
        }
        Clause::Other(id) | Clause::Destination(id) if matches!(bearer, Bearer::Nobody) => {
            return names_nothing(findings, id, at);
        }
        Clause::Readout(readout) if matches!(bearer, Bearer::Nobody) => {
            return names_nothing(findings, readout.owner, at);
        }
        Clause::Destination(_) if is_wider_than_a_room(bearer) => Some((
            format!("nothing can be put straight into {}", bearer.sort()),
            "name a room, or something in one",
        )),
        _ => None,
    };
    if let Some((message, help)) = mismatch {
        findings.warn(at, message, help);
    }
}

fn is_wider_than_a_room(bearer: Bearer) -> bool {
    matches!(bearer, Bearer::Known(_, def) if def.kind.is_node() && def.kind != Kind::Room)
}

fn lacks_actor<'w>(findings: &mut Findings<'w>, at: &TextPath<'_, 'w>, advice: &str) {
    findings.warn(at, NO_ACTOR, &format!("{WHY_NO_ACTOR}; {advice}"));
}

fn names_nothing<'w>(findings: &mut Findings<'w>, id: &str, at: &TextPath<'_, 'w>) {
    if matches!(id, "middle" | "edge") {
        let help = "name a room, or something in one";
        findings.warn(at, format!("only a room has a `{id}`"), help);
    } else {
        let advice = "name something by its id, or reach people with `Each`";
        lacks_actor(findings, at, advice);
    }
}

/// What to write in place of an action that needs an actor, if there is none.
fn without_actor(action: &Instruction, from: Standpoint) -> Option<&'static str> {
    match action {
        _ if from.actor != Instigator::Nobody => None,
        Instruction::Tell(_) if !from.bearer.may_be_player() => {
            Some("use `Show`, or `Each(Chamber, [Tell(…)])`")
        }
        Instruction::Charge(..) | Instruction::Reward(_) if !from.bearer.may_be_player() => {
            Some("reach players with `Each`")
        }
        Instruction::Offer(_) => Some("use `Make`"),
        Instruction::Send(_) => Some("a player is moved only by a reaction to their own act"),
        _ => None,
    }
}

fn check_reaction<'w>(
    findings: &mut Findings<'w>,
    reaction: &Reaction,
    bearer: Bearer,
    at: &TextPath<'_, 'w>,
) {
    let Bearer::Known(_, def) = bearer else {
        return;
    };
    if let Some((message, help)) = of_trigger(&reaction.on, bearer, def) {
        findings.warn(&at.field("on"), message, help);
    }
    let mut actions = reaction.then.iter();
    if can_be_destroyed(def)
        && let Some(index) = actions.position(|action| *action == Instruction::Destroy)
        && index + 1 < reaction.then.len()
    {
        let message = "this is never run, since `Destroy` ends the reaction";
        let then = at.field("then");
        findings.warn(&then.item(index + 1), message, "put `Destroy` last");
    }
}

fn of_trigger(trigger: &Trigger, bearer: Bearer, def: &Def) -> Option<Mismatch> {
    let (what, help) = match trigger {
        Trigger::Arrival if is_wider_than_a_room(bearer) => (
            "sees nobody arrive",
            "put this on a room, or on a prototype that the rooms are `like`",
        ),
        Trigger::Heard(_) if is_wider_than_a_room(bearer) => (
            "hears nothing",
            "put this on a room, or on something in one",
        ),
        Trigger::Told(_) if def.kind.is_node() => (
            "cannot be spoken to",
            "use `Heard` on a room, or put this on a creature",
        ),
        Trigger::Approach if def.kind.is_node() => (
            "cannot be approached",
            "use `Arrival` on a room, or put this on something in one",
        ),
        Trigger::Given(_) if def.creature.is_none() => (
            "cannot be given anything",
            "put this on a creature, or use `After(\"put\")`",
        ),
        Trigger::Paid(_) if def.creature.is_none() => (
            "cannot be paid",
            "put this on a creature, or `Charge` in a `Verb`",
        ),
        Trigger::Given(_) if !takes_gifts(def) => (
            "that refuses gifts is never given anything",
            "add `\"give\": Accept` to its `consent`",
        ),
        Trigger::Verb(verb) if ALWAYS_WORK.contains(&verb.as_str()) => {
            let help = "it is how a player gets away, so choose another verb";
            return Some((format!("nothing can take the place of `{verb}`"), help));
        }
        _ => return None,
    };
    Some((format!("{} {what}", bearer.sort()), help))
}

fn takes_gifts(def: &Def) -> bool {
    let Some(creature) = &def.creature else {
        return false;
    };
    ["give", "trade"].iter().any(|&verb| {
        let answer = creature.consent.get(verb).or(creature.consent.get(""));
        matches!(answer, Some(Answer::Accept | Answer::Return))
    })
}

fn can_be_destroyed(def: &Def) -> bool {
    is_movable(def) && def.exit.is_none()
}

fn is_movable(def: &Def) -> bool {
    matches!(def.kind, Kind::Thing | Kind::Creature)
}

fn may_close(bearer: Bearer) -> bool {
    bearer.may_be_object(|def| def.lid().is_some())
}

fn may_shine(bearer: Bearer) -> bool {
    bearer.may_be_object(|def| def.lumens > 0.0)
}

fn of_condition(condition: &Condition, bearer: Bearer) -> Option<Mismatch> {
    const OF_ACTOR: &str = "to ask it of the player, write `Of(\"actor\", …)`";
    let (what, help) = match condition {
        Condition::Open | Condition::Locked if !may_close(bearer) => (
            "with no door or lid is never closed or locked",
            "give it a `door` or a `lid`, or ask this `Of` something that has one",
        ),
        Condition::Lit if !may_shine(bearer) => (
            "that is no lamp is never lit",
            "ask this `Of` a thing with `lumens`, or use `Context(\"light\", …)`",
        ),
        Condition::Role(_) if !bearer.may_be_player() => ("has no role", OF_ACTOR),
        Condition::Trait(_) if !bearer.may_be_alive() => ("has no traits", OF_ACTOR),
        Condition::Marked(_) if !bearer.may_be_alive() => ("has no marks", OF_ACTOR),
        Condition::Stance(_) if !bearer.may_be_alive() => ("has no stance", OF_ACTOR),
        Condition::Stat(..) if !bearer.may_be_alive() => ("has no stats", OF_ACTOR),
        Condition::Running(_) if matches!(bearer, Bearer::Player) => {
            ("has no timed events", "ask this of whatever has the event")
        }
        _ => return None,
    };
    Some((format!("{} {what}", bearer.sort()), help))
}

fn of_action(action: &Instruction, bearer: Bearer) -> Option<Mismatch> {
    use Instruction::*;
    const SEND: &str = "a player is moved with `Send`; anything else must be a thing or a creature";
    let can_travel = |def: &Def| is_movable(def) && (def.kind.is_alive() || def.exit.is_some());
    let (what, help) = match action {
        Say(_) | Shout(_) | SayIn(..) if !bearer.may_be_object(|_| true) => (
            "cannot be made to speak",
            "use `Show`, or do this `As` a creature",
        ),
        Move(..) if !bearer.may_be_object(is_movable) => ("cannot be moved by `Move`", SEND),
        Go(_) if !bearer.may_be_object(can_travel) => (
            "cannot be made to take an exit",
            "`Go` is for a creature or an enterable thing; use `Move` for a thing, and `Send` for a player",
        ),
        Offer(_) if !bearer.may_be_object(|def| def.kind.is_alive()) => (
            "cannot offer anything",
            "do this `As` a creature, or write `Make(\"…\", HeldBy, \"actor\")`",
        ),
        Destroy if !bearer.may_be_object(can_be_destroyed) => (
            "of this sort cannot be destroyed",
            "only a creature can be, or a thing without an `inside`",
        ),
        Open | Close | Lock | Unlock if !may_close(bearer) => (
            "with no door or lid cannot be opened, closed or locked",
            "give it a `door` or a `lid`, or do this `As` something that has one",
        ),
        Light | Extinguish if !may_shine(bearer) => (
            "that is no lamp cannot be lit or put out",
            "do this `As` a thing with `lumens`, or use an `Effect` on \"light\"",
        ),
        Start(_) | Stop(_) | Signal(_) | After(..) | Reveal | Conceal
            if matches!(bearer, Bearer::Player) =>
        {
            (
                "has no signals, timed events or hiding place",
                "move this out of the `As`",
            )
        }
        Mark(_) | Unmark(_) | Grant(_) | Revoke(_) | Adjust(..) | Teach(..) | Forget(_)
        | Perception(..) | Stance(_) | Pose(_)
            if !bearer.may_be_alive() =>
        {
            (
                "is not a person, so this does nothing to it",
                "to do it to the player, write `As(\"actor\", […])`",
            )
        }
        _ => return None,
    };
    Some((format!("{} {what}", bearer.sort()), help))
}
