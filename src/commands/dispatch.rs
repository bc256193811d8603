//! From a line to the verb that it asks for.

use std::mem;

use super::catalogue::{verb_named, vocabulary};
use super::verb::{Command, Handler, Reading, Verb};
use super::{builders_verbs, consent, moving, speaking};
use crate::context::Context;
use crate::english::parse_ordinal;
use crate::grammar::{Line, Words};
use crate::resolve::{self, ANY, Fit, Outcome, excerpt};
use crate::rules::{self, Ruling};
use crate::sessions::Question;
use crate::text::{clean, single_spaced};
use crate::world::{Action, Actor, Id};

/// Any other verb, typed alone, gives way to an exit of that name.
const NEVER_DIRECTIONS: [&str; 9] = [
    "look",
    "inventory",
    "help",
    "who",
    "quit",
    "accept",
    "deny",
    "return",
    "counter",
];

/// No builder can prevent these or put anything in their place, since they are how a player gets away.
const ALWAYS_WORK: [&str; 5] = ["home", "quit", "deny", "block", "report"];

pub fn run_line(context: &mut Context, actor: Actor, typed: &str) {
    let me = actor.id();
    let cleaned = clean(typed);
    let mut text = single_spaced(&cleaned);
    let Line { verb, rest } = Line::split(&text);
    if verb.is_empty() {
        return;
    }
    if let Some(expansion) = context.world.profile(me).aliases.get(&verb) {
        text = single_spaced(&format!("{expansion} {rest}"))
            .into_owned()
            .into();
    }
    // What was picked in answer to a question holds only for the command that asked it.
    let chosen = mem::take(&mut context.world.person_mut(me).chosen);
    let mut outcome = run(context, actor, &Line::split(&text));
    if outcome.is_none() {
        context.world.person_mut(me).chosen = chosen;
        if let Some((asking_line, choice)) = answer_to_question(context, me, &text) {
            context.world.person_mut(me).chosen.push(choice);
            text = asking_line.into();
            outcome = run(context, actor, &Line::split(&text));
        }
    }
    let Some(outcome) = outcome else {
        return context.tell(me, not_a_command(context, me, &Line::split(&text).verb));
    };
    let mut question = None;
    if let Err(refusal) = outcome {
        context.tell(me, resolve::pinpoint(&context.view(me), &refusal));
        if refusal.is_question() {
            let choices = refusal
                .choices
                .iter()
                .map(|&id| context.world.glimpse(id))
                .collect();
            question = Some(Box::new(Question {
                line: text.into_owned(),
                choices,
            }));
        }
    }
    if let Some(session) = context.sessions.get_mut(me) {
        session.question = question;
        session.last_input = context.world.now;
    }
}

/// If a line that is no command picks one of the choices just offered: the command that offered them, and that one.
fn answer_to_question(context: &Context, me: Id, typed: &str) -> Option<(String, Id)> {
    let world = &context.world;
    let question = context.sessions.get(me)?.question.as_ref()?;
    let words = Words::new(typed);
    let words = words.list();
    let words = words.strip_suffix(&["one"]).unwrap_or(&words);
    if let [word] = words
        && let Some(number) = parse_ordinal(word).or(word.parse().ok())
    {
        let choice = world.still(*question.choices.get(number.checked_sub(1)?)?)?;
        return Some((question.line.clone(), choice));
    }
    let view = context.view(me);
    let choices: Vec<Id> = question
        .choices
        .iter()
        .filter_map(|&glimpse| world.still(glimpse))
        .collect();
    // A player called Table is picked by that word, where the table needs an adjective.
    let is_their_name = |id: &Id| {
        world.is_player(*id)
            && view.can_name(*id)
            && resolve::fit(&view, *id, words) == Some(Fit::Exactly)
    };
    let choice = resolve::one(&view, words, &choices, ANY)
        .ok()
        .or_else(|| choices.iter().copied().find(is_their_name))?;
    Some((question.line.clone(), choice))
}

/// `None` if the line is no command.
fn run(context: &mut Context, actor: Actor, line: &Line) -> Option<Outcome> {
    let library = context.world.definition.library.clone();
    let role = context.sessions.role(actor.id());
    // Those who come from a MUSH type `+who` and `@describe`.
    let mut word = line.verb.strip_prefix(['+', '@']).unwrap_or(&line.verb);
    let mut command = Command {
        actor,
        verb: &line.verb,
        rest: line.rest,
        adverb: None,
        vocabulary: vocabulary(role),
    };
    if let Some(outcome) = consent::answer_by_letter(context, &command) {
        return Some(outcome);
    }
    let mut verb = verb_named(word, role);
    let after_adverb;
    if verb.is_none() && library.adverbs.contains_key(word) {
        after_adverb = Line::split(line.rest);
        if library.socials.contains_key(&after_adverb.verb)
            || speaking::is_speech(&after_adverb.verb)
            || moving::is_stance(&after_adverb.verb)
        {
            command.adverb = Some(word);
            command.rest = after_adverb.rest;
            word = &after_adverb.verb;
            verb = verb_named(word, role);
        }
    }
    command.verb = verb.map_or(word, |verb| verb.names[0]);

    if command.rest.is_empty() && is_direction(context, actor.id(), word, verb) {
        return Some(
            moving::read_direction(context, actor.id(), word)
                .and_then(|action| act(context, actor, action)),
        );
    }
    let reading = match (verb.map(|verb| &verb.handler), library.socials.get(word)) {
        (Some(_), Some(social)) if speaking::is_done_somewhere(context, &command, social) => {
            speaking::read_social(context, &command, social)
        }
        (Some(Handler::Run(run)), _) => {
            return Some(match ask_about_wording(context, &command, word, None) {
                Ok(Ruling::Allowed) => run(context, &command),
                ruling => ruling.map(drop),
            });
        }
        (Some(Handler::Read(read)), _) => read(context, &command),
        (None, Some(social)) => speaking::read_social(context, &command, social),
        (None, None) => {
            if let Err(prevented) = rules::check_climate(context, actor.id(), word) {
                return Some(Err(prevented));
            }
            let reading = builders_verbs::read(context, &command)?;
            return Some(reading.and_then(|action| act(context, actor, action)));
        }
    };
    Some(act_on_reading(context, &command, word, reading))
}

fn is_direction(context: &Context, me: Id, word: &str, verb: Option<&Verb>) -> bool {
    let world = &context.world;
    match verb {
        Some(verb) => {
            !NEVER_DIRECTIONS.contains(&verb.names[0])
                && world.exit_toward(world[me].node(), word).is_some()
        }
        None => moving::is_direction(world, me, word),
    }
}

fn act_on_reading(
    context: &mut Context,
    command: &Command,
    word: &str,
    reading: Reading,
) -> Outcome {
    match ask_about_wording(context, command, word, reading.as_ref().ok())? {
        Ruling::Allowed => act(context, command.actor, reading?),
        Ruling::Replaced => Ok(()),
    }
}

fn ask_about_wording(
    context: &mut Context,
    command: &Command,
    word: &str,
    action: Option<&Action>,
) -> Result<Ruling, resolve::Refusal> {
    if ALWAYS_WORK.contains(&command.verb) {
        return Ok(Ruling::Allowed);
    }
    builders_verbs::ask_about_wording(context, command, word, action)
}

fn act(context: &mut Context, actor: Actor, action: Action) -> Outcome {
    for id in action.named() {
        context.world.note_mention(actor.id(), id);
    }
    rules::perform(context, actor, action)
}

fn not_a_command(context: &Context, me: Id, word: &str) -> String {
    let advice = if context.world.library().adverbs.contains_key(word) {
        "It goes with speech, socials and stances.".to_owned()
    } else if let Some(closest) =
        vocabulary(context.sessions.role(me)).closest(&context.world, word)
    {
        format!("Did you mean '{closest}'?")
    } else {
        "Try 'help'.".to_owned()
    };
    format!("\"{}\" is not a command. {advice}", excerpt(word))
}
