//! Speaking and acting as a creature. Its words are read by the readers of players' own, and go to the same rules.

use super::leave::{audit, check_is_included, check_is_staff, remit, remit_to_tell};
use crate::commands::speaking::read_social;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::{Context, Remit};
use crate::english::and_list;
use crate::grammar::{Line, Words};
use crate::resolve::{self, Outcome, Refusal};
use crate::rules::voicing::{give_up_voices, take_voice};
use crate::rules::{self, check_climate};
use crate::world::definition::Kind;
use crate::world::{Action, Actor, Goal, Id, Interaction, RollCompany};

pub(in crate::commands) const VOICING: &[Verb] = &[Verb {
    names: &["as", "npc"],
    usage: "as CREATURE COMMAND\nas CREATURE\nas off",
    help: "For storytellers. Has a creature that you see speak, emote, use a social, roll or take a place: 'as barkeep say Time, \
           please', 'as barkeep :yawns', 'as cat approach ann'. It is heard as far as anyone would be, and must ask before it \
           touches. For half an hour after, or until 'as off', you also hear what is said aloud near it, or whispered to it.",
    handler: Handler::Run(voice),
}];

const MOST_WORDS_IN_A_NAME: usize = 6;
const WHAT_IT_CAN_DO: &str = "A creature can speak, emote, use a social, roll, and move about the room. Try 'as CREATURE say TEXT'.";

fn voice(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    if matches!(command.rest, "" | "off") {
        remit(context, command)?;
        let names = and_list(&context.view(me).names_of(&context.world.voiced_by(me)));
        if names.is_empty() {
            return Err("You speak for nobody. Try 'as CREATURE say TEXT'.".into());
        } else if command.rest.is_empty() {
            context.tell(me, format!("You speak for {names}. 'as off' ends that."));
        } else {
            give_up_voices(context, me);
            context.tell(me, format!("You no longer speak for {names}."));
        }
        return Ok(());
    }
    let remit = remit_to_tell(context, command)?;
    let (creature, line) = creature_and_line(context, command)?;
    let id = creature.id();
    let world = &context.world;
    if world.is_extra(id) || world.voicer(id).is_some_and(|other| other != me) {
        check_is_staff(&remit, "Taking a voice from another story")?;
    }
    audit(context, &remit, command);
    // From here on the creature sees and knows no more than the teller does.
    take_voice(context, me, id);
    if line.is_empty() {
        context.tell_about(me, id, "You listen through {it}, until you type 'as off'.");
        return Ok(());
    }
    context.world.person_mut(id).chosen = context.world.person(me).chosen.clone();
    let reading = read_as(context, command, creature, line);
    context.world.person_mut(id).chosen.clear();
    let action = reading?;
    check_may_do(context, &remit, &action)?;
    rules::perform(context, creature, action)
}

/// The creature's name ends at an equals sign, or at the first word that could begin a command.
fn creature_and_line<'a>(
    context: &Context,
    command: &Command<'a>,
) -> Result<(Actor, &'a str), Refusal> {
    let typed = command.rest;
    let library = context.world.library();
    let begins_command = |line: &str| {
        let word = Line::split(line).verb;
        command.vocabulary.find(&word).is_some()
            || library.socials.contains_key(&word)
            || library.adverbs.contains_key(&word)
    };
    let mut first_miss = None;
    for (at, gap) in typed.match_indices([' ', '=']).take(MOST_WORDS_IN_A_NAME) {
        let line = typed[at + 1..].trim_start();
        if gap == "=" || begins_command(line) {
            match creature_named(context, command.me(), &typed[..at]) {
                Ok(creature) => return Ok((creature, line)),
                Err(miss) => first_miss = first_miss.or(Some(miss)),
            }
        }
    }
    match creature_named(context, command.me(), typed) {
        Ok(creature) => Ok((creature, "")),
        Err(miss) if miss.is_question() || !typed.contains(' ') => Err(miss),
        Err(_) => Err(first_miss.unwrap_or(WHAT_IT_CAN_DO.into())),
    }
}

fn creature_named(context: &Context, me: Id, name: &str) -> Result<Actor, Refusal> {
    let id = resolve::other_person(&context.view(me), &Words::new(name).list())?;
    let creature = context.world.puppet(id);
    creature.ok_or_else(|| "Nobody speaks for a player but that player.".into())
}

fn read_as(context: &Context, command: &Command, creature: Actor, typed: &str) -> Reading {
    let library = context.world.library();
    let first = Line::split(typed);
    let after_adverb = Line::split(first.rest);
    let is_adverb =
        library.adverbs.contains_key(&first.verb) && command.vocabulary.find(&first.verb).is_none();
    let line = if is_adverb { &after_adverb } else { &first };
    let verb = command.vocabulary.find(&line.verb);
    let its_own = Command {
        actor: creature,
        verb: verb.map_or(&line.verb, |verb| verb.names[0]),
        rest: line.rest,
        adverb: is_adverb.then_some(&first.verb),
        vocabulary: command.vocabulary,
    };
    check_climate(context, creature.id(), its_own.verb)?;
    match (
        verb.map(|verb| &verb.handler),
        library.socials.get(&line.verb),
    ) {
        (Some(Handler::Read(read)), _) => read(context, &its_own),
        (_, Some(social)) => read_social(context, &its_own, social),
        _ => Err(WHAT_IT_CAN_DO.into()),
    }
}

/// A voice is not a pair of hands: the creature takes, gives and opens nothing, and stays in the room.
fn check_may_do(context: &Context, remit: &Remit, action: &Action) -> Outcome {
    match action {
        Action::Say(_)
        | Action::Emote(_)
        | Action::Gesture { .. }
        | Action::ChangeStance { .. }
        | Action::TakePlace { .. }
        | Action::Leave { .. }
        | Action::Pursue {
            goal: Goal::Join(_) | Goal::Do(Interaction::Approach { .. } | Interaction::Gesture(_)),
            ..
        } => {}
        Action::Roll(roll) if roll.company == RollCompany::Room => {}
        Action::Roll(_) => {
            return Err("A creature rolls in the open. Make a private roll as yourself.".into());
        }
        Action::Pose { .. } => {
            return Err(
                "To say what it goes on doing, use 'story describe CREATURE: TEXT'.".into(),
            );
        }
        _ => return Err(WHAT_IT_CAN_DO.into()),
    }
    for id in action.named() {
        check_is_included(context, remit, context.world.keeper(id).unwrap_or(id))?;
    }
    if let Action::TakePlace { prox, .. } = action {
        check_place_is_in_story(context, remit, prox.parent)?;
    }
    Ok(())
}

/// To sit down at someone's table is to join them. Only those whom the teller sees can be named in a refusal.
fn check_place_is_in_story(context: &Context, remit: &Remit, place: Id) -> Outcome {
    let world = &context.world;
    if matches!(world[place].kind(), Kind::Middle | Kind::Edge) {
        return Ok(());
    }
    let view = context.view(remit.teller.id());
    for id in world.subtree(place) {
        if world.is_player(id) && view.sees(id) {
            check_is_included(context, remit, id)?;
        }
    }
    Ok(())
}
