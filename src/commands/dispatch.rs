//! From a line to the verb that it asks for.

use std::mem;

use super::catalogue::{verb_named, vocabulary};
use super::habits::{self, Advice, HabitStage, Remedy, Wildcard};
use super::verb::{Command, Handler, Verb};
use super::writing::{self, StandIn};
use super::{builders_commands, builders_verbs, consent, moving, speaking, trade, yourself};
use crate::archive::Unread;
use crate::context::Context;
use crate::english::parse_ordinal;
use crate::grammar::{Line, Words};
use crate::resolve::{self, ANY, Fit, Outcome};
use crate::rules::{self, Ruling};
use crate::sessions::{GuideStep, Question};
use crate::text::{Style, clean, single_spaced};
use crate::world::definition::{ALWAYS_WORK, Library};
use crate::world::{Action, Actor, Id, Millis, Role};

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

/// Someone who is marked as away is reminded of it when they type after a silence as long as this.
const REMIND_AFTER_MS: Millis = 60_000;

/// Whether a line may be taken for a habit from another game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Provenance {
    Typed,
    /// A habit stood for it. It may still be one that its command would misread.
    Habit,
    /// It cannot stand for yet another line.
    Settled,
}

impl Provenance {
    /// Of the line that a habit stands for.
    pub(super) fn after(stage: HabitStage) -> Self {
        match stage {
            HabitStage::Misread => Self::Settled,
            _ => Self::Habit,
        }
    }
}

pub fn run_line(context: &mut Context, actor: Actor, typed: &str) {
    let me = actor.id();
    let (mut text, is_again) = match spelt_out(context, me, typed) {
        Ok(Some(line)) => line,
        Ok(None) => return,
        Err(refusal) => return context.tell(me, refusal.text),
    };
    let was_away = context
        .sessions
        .get(me)
        .is_some_and(|session| session.away.is_some());
    // What was picked in answer to a question holds only for the command that asked it.
    let mut chosen = mem::take(&mut context.world.person_mut(me).chosen);
    let chosen_before = chosen.clone();
    let mut outcome = run(context, actor, &Line::split(&text), Provenance::Typed);
    if outcome.is_none()
        && let Some((asking_line, choice)) = answer_to_question(context, me, &text)
    {
        chosen.push(choice);
        context.world.person_mut(me).chosen = mem::take(&mut chosen);
        text = asking_line;
        outcome = run(context, actor, &Line::split(&text), Provenance::Typed);
    }
    if outcome.is_none() && is_answer_about_pronouns(context, me, &text) {
        text = format!("pronouns {text}");
        outcome = run(context, actor, &Line::split(&text), Provenance::Settled);
    }
    let outcome = outcome.or_else(|| run_unknown(context, actor, &text));
    if context.archive.is_waiting() {
        context.world.person_mut(me).chosen = chosen_before;
        return;
    }
    let Some(outcome) = outcome else {
        context.world.person_mut(me).chosen = chosen;
        let vocabulary = vocabulary(context.sessions.role(me));
        let answer = habits::not_a_command(&context.view(me), vocabulary, &Line::split(&text));
        context.tell(me, answer);
        return point_builder(context, me, &text);
    };
    let was_done = outcome.is_ok();
    let mut question = None;
    if let Err(refusal) = outcome {
        let vocabulary = vocabulary(context.sessions.role(me));
        let answer = habits::explain(&context.view(me), vocabulary, &Line::split(&text), &refusal);
        context.tell(me, answer);
        if refusal.is_question() {
            let choices = refusal
                .choices
                .iter()
                .map(|&id| context.world.glimpse(id))
                .collect();
            question = Some(Box::new(Question {
                line: text.clone(),
                choices,
            }));
        } else {
            point_builder(context, me, &text);
        }
    }
    let Some(session) = context.sessions.get_mut(me) else {
        return;
    };
    session.question = question;
    if !is_again {
        session.last_command = text;
    }
    let silence = context.world.now.saturating_sub(session.last_input);
    session.last_input = context.world.now;
    if was_away && was_done && session.away.is_some() && silence >= REMIND_AFTER_MS {
        context.tell(
            me,
            Style::Aside.paint("You are still marked as away. 'afk off' ends that."),
        );
    }
}

fn is_answer_about_pronouns(context: &Context, me: Id, text: &str) -> bool {
    let step = context.sessions.get(me).and_then(|session| session.guide);
    step == Some(GuideStep::Pronouns)
        && matches!(&*text.to_lowercase(), "she" | "he" | "they" | "it")
}

/// After a line has failed, tells a builder of the command that would do that to the files.
fn point_builder(context: &mut Context, me: Id, text: &str) {
    if context.sessions.role(me) < Role::Builder {
        return;
    }
    let advice = habits::advice(HabitStage::Unbuilt, &Line::split(text));
    if let Some(pointer) = advice.into_iter().find_map(Advice::pointer) {
        context.tell(me, Style::Aside.paint(&pointer));
    }
}

/// A line made clean, with what an alias or `again` stands for, and whether it was `again`. `None` if it is empty.
pub(super) fn spelt_out(
    context: &Context,
    me: Id,
    typed: &str,
) -> Result<Option<(String, bool)>, resolve::Refusal> {
    let cleaned = clean(typed);
    let text = single_spaced(&cleaned);
    let line = Line::split(&text);
    if line.verb.is_empty() {
        return Ok(None);
    }
    let expansion = yourself::expand_alias(context.world.profile(me), &line)?;
    let mut text = expansion.unwrap_or_else(|| text.into_owned());
    let is_again = is_again(context, me, &text);
    if is_again
        && let Some(session) = context.sessions.get(me)
        && !session.last_command.is_empty()
    {
        text.clone_from(&session.last_command);
    }
    Ok(Some((text, is_again)))
}

/// If a line is an adverb and a verb that takes one: the line from that verb on.
pub(super) fn after_adverb<'a>(library: &Library, line: &Line<'a>) -> Option<Line<'a>> {
    if !library.adverbs.contains_key(line.word()) {
        return None;
    }
    let rest = Line::split(line.rest);
    let takes_one = library.socials.contains_key(&rest.verb)
        || speaking::is_speech(&rest.verb)
        || moving::is_stance(&rest.verb);
    takes_one.then_some(rest)
}

fn is_again(context: &Context, me: Id, text: &str) -> bool {
    let world = &context.world;
    let mut names = yourself::REPEATING[0].names.iter();
    names.any(|name| {
        text.eq_ignore_ascii_case(name) && world.exit_toward(me, world[me].node(), name).is_none()
    })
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
fn run(context: &mut Context, actor: Actor, line: &Line, origin: Provenance) -> Option<Outcome> {
    // A refusal that only means "not yet" must not let another reading of the line run.
    if context.archive.is_waiting() {
        return Some(Err(Unread::NotYet.into()));
    }
    let by_habit = |context: &mut Context, stage| match origin {
        Provenance::Typed => run_habit(context, actor, line, stage),
        Provenance::Habit | Provenance::Settled => None,
    };
    let after_refusal = |context: &mut Context| {
        by_habit(context, HabitStage::Refused).or_else(|| {
            let readout = Line::split(habits::readout_meant(line)?);
            run(context, actor, &readout, Provenance::Settled)
        })
    };
    let role = context.sessions.role(actor.id());
    if role >= Role::Builder
        && let Some(outcome) = by_habit(context, HabitStage::Building)
    {
        return Some(outcome);
    }
    if line.word() != line.verb
        && let Some(outcome) = by_habit(context, HabitStage::Prefixed)
    {
        return Some(outcome);
    }
    if origin != Provenance::Settled
        && !line.rest.is_empty()
        && let Some(outcome) = run_habit(context, actor, line, HabitStage::Misread)
    {
        return Some(outcome);
    }
    let library = context.world.definition.library.clone();
    let mut word = line.word();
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
    verb = verb.filter(|verb| !trade::gives_way(context, actor.id(), word, verb));
    let qualified = match verb {
        Some(_) => None,
        None => after_adverb(&library, line),
    };
    if let Some(qualified) = &qualified {
        command.adverb = Some(word);
        command.rest = qualified.rest;
        word = &qualified.verb;
        verb = verb_named(word, role);
    }
    command.verb = verb.map_or(word, |verb| verb.names[0]);
    if let Some(stand_in) = writing::stand_in_for(context, &command, word) {
        verb = match stand_in {
            StandIn::Look => verb_named("look", role),
            StandIn::WorldsOwn => None,
        };
        command.verb = verb.map_or(word, |verb| verb.names[0]);
    }
    if context.archive.is_waiting() {
        return Some(Err(Unread::NotYet.into()));
    }

    if command.rest.is_empty() && is_direction(context, actor.id(), word, verb) {
        return Some(match moving::read_direction(context, actor.id(), word) {
            Ok(action) => act(context, actor, action),
            Err(miss) => builders_verbs::try_missing_way(context, &command).unwrap_or(Err(miss)),
        });
    }
    if verb.is_none()
        && let Some(outcome) = builders_commands::run(context, &command)
    {
        return Some(outcome);
    }
    let reading = match (verb.map(|verb| &verb.handler), library.socials.get(word)) {
        (Some(_), Some(social)) if speaking::is_done_somewhere(context, &command, social) => {
            speaking::read_social(context, &command, social)
        }
        (Some(Handler::Run(run)), _) => {
            return Some(match ask_about_wording(context, &command, word, None) {
                Ok(Ruling::Allowed) => match run(context, &command) {
                    Err(miss) if !miss.is_question() => after_refusal(context).unwrap_or(Err(miss)),
                    Ok(()) if !ALWAYS_WORK.contains(&command.verb) => {
                        builders_verbs::note_shown(context, &command, word);
                        Ok(())
                    }
                    outcome => outcome,
                },
                ruling => ruling.map(drop),
            });
        }
        (Some(Handler::Read(read)), _) => read(context, &command),
        (None, Some(social)) => {
            if habits::is_for_all(command.rest) {
                command.rest = "";
            }
            speaking::read_social(context, &command, social)
        }
        (None, None) => {
            if let Err(prevented) = rules::check_climate(context, actor.id(), word) {
                return Some(Err(prevented));
            }
            let reading = builders_verbs::read_and_keep(context, &command)?;
            return Some(reading.and_then(|action| act(context, actor, action)));
        }
    };
    if context.archive.is_waiting() {
        return Some(Err(Unread::NotYet.into()));
    }
    match ask_about_wording(context, &command, word, reading.as_ref().ok()) {
        Ok(Ruling::Allowed) => {}
        ruling => return Some(ruling.map(drop)),
    }
    Some(match reading {
        Ok(action) if verb.is_none() && is_unaimed(context, actor.id(), word, &action) => {
            by_habit(context, HabitStage::Unaimed).unwrap_or_else(|| act(context, actor, action))
        }
        Ok(action) => act(context, actor, action),
        Err(question) if question.is_question() => Err(question),
        Err(miss) => after_refusal(context)
            .or_else(|| run_for_each(context, &command, word, verb))
            .unwrap_or(Err(miss)),
    })
}

/// "Open box and door", "nod to ann and bob". `None` unless each name makes a deed that is over at once.
fn run_for_each(
    context: &mut Context,
    command: &Command,
    word: &str,
    verb: Option<&Verb>,
) -> Option<Outcome> {
    let rests = habits::one_by_one(&context.view(command.me()), command.rest)?;
    let mut deeds = Vec::new();
    for rest in &rests {
        let single = Command { rest, ..*command };
        let reading = match verb.map(|verb| &verb.handler) {
            Some(Handler::Read(read)) => read(context, &single),
            Some(Handler::Run(_)) => return None,
            None => {
                speaking::read_social(context, &single, context.world.library().socials.get(word)?)
            }
        };
        let action = reading.ok().filter(habits::is_over_at_once)?;
        deeds.push((single, action));
    }
    Some(deeds.into_iter().try_for_each(|(single, action)| {
        match ask_about_wording(context, &single, word, Some(&action))? {
            Ruling::Allowed => act(context, single.actor, action),
            _ => Ok(()),
        }
    }))
}

/// Whether an action is a bare social, aimed at no person, and by a word to which nothing here reacts.
fn is_unaimed(context: &Context, me: Id, word: &str, action: &Action) -> bool {
    let Action::Gesture {
        target, gesture, ..
    } = action
    else {
        return false;
    };
    target.is_none_or(|target| !context.world[target].is_alive())
        && gesture.adverb.is_none()
        && gesture.words.is_none()
        && !builders_verbs::is_taken(context, me, word)
}

/// `None` if the line is no habit either.
fn run_habit(
    context: &mut Context,
    actor: Actor,
    typed: &Line,
    stage: HabitStage,
) -> Option<Outcome> {
    for advice in habits::advice(stage, typed) {
        let outcome = match line_meant(context, actor.id(), advice) {
            Ok(Some(line)) => run(
                context,
                actor,
                &Line::split(&line),
                Provenance::after(stage),
            ),
            Ok(None) => None,
            Err(refusal) => Some(Err(refusal)),
        };
        if outcome.is_some() {
            return outcome;
        }
    }
    None
}

/// The line that a habit stands for. `None` if it does not apply here.
pub(super) fn line_meant(
    context: &Context,
    me: Id,
    Advice { remedy, matched }: Advice,
) -> Result<Option<String>, resolve::Refusal> {
    let view = context.view(me);
    let mut applies = true;
    for (wildcard, text) in matched {
        match wildcard {
            Wildcard::Text => {}
            Wildcard::Nameless => applies &= habits::is_nameless(&view, &text),
            Wildcard::Way => {
                applies &= moving::is_direction(&context.world, me, &text.to_lowercase())
                    || habits::names_an_exit(&view, &text)
            }
            Wildcard::Person => _ = resolve::other_person(&view, &Words::new(&text).list())?,
        }
    }
    match remedy {
        _ if !applies => Ok(None),
        Remedy::Point(pointer) => Err(pointer.into()),
        Remedy::Do(line) => Ok(Some(line)),
    }
}

/// A line that begins with no command: a habit, or what it plainly stands for here.
fn run_unknown(context: &mut Context, actor: Actor, text: &str) -> Option<Outcome> {
    let line = Line::split(text);
    let vocabulary = vocabulary(context.sessions.role(actor.id()));
    if let Some(outcome) = run_habit(context, actor, &line, HabitStage::Unknown) {
        return Some(outcome);
    } else if let Some(meant) = habits::without_switch(vocabulary, &line) {
        return run(context, actor, &Line::split(&meant), Provenance::Habit);
    }
    let meant = habits::plain_meaning(context, actor.id(), &line, text)?;
    run(context, actor, &Line::split(&meant), Provenance::Habit)
}

pub(super) fn is_direction(context: &Context, me: Id, word: &str, verb: Option<&Verb>) -> bool {
    let world = &context.world;
    match verb {
        Some(verb) => {
            !NEVER_DIRECTIONS.contains(&verb.names[0])
                && world.exit_toward(me, world[me].node(), word).is_some()
        }
        None => moving::is_direction(world, me, word),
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
