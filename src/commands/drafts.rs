//! Who would get a line that is still being typed. It is read by the readers that `dispatch` would give it to, and
//! since they are only lent the context, nothing comes of it.

use super::catalogue::{verb_named, vocabulary};
use super::dispatch::{Provenance, after_adverb, is_direction, line_meant, spelt_out};
use super::habits::{self, HabitStage};
use super::speaking;
use super::verb::{Command, Handler, Reading};
use crate::context::Context;
use crate::grammar::Line;
use crate::rules::expression::rehearse;
use crate::world::Actor;

/// It gives no reason, so that a draft cannot be used to ask anything but who is in earshot.
const REFUSED: &str = "As it stands, this would reach nobody.";

/// What a line is taken for.
enum Taken {
    /// Speech or a pose, or why it would be refused as one.
    Expression(Reading),
    /// Some other command.
    Otherwise,
}

/// One sentence, which is empty for a line that is no speech or pose.
pub fn audience_of_draft(context: &Context, actor: Actor, typed: &str) -> String {
    let Ok(Some((text, _))) = spelt_out(context, actor.id(), typed) else {
        return String::new();
    };
    let line = Line::split(&text);
    let taken = take(context, actor, &line, Provenance::Typed)
        .or_else(|| take_as_habit(context, actor, &line, HabitStage::Unknown))
        .or_else(|| {
            let meant = habits::plain_meaning(context, actor.id(), &line, &text)?;
            take(context, actor, &Line::split(&meant), Provenance::Habit)
        });
    match taken {
        // They have only begun.
        Some(Taken::Expression(Err(_))) if line.rest.trim_matches(['"', '“']).is_empty() => {
            String::new()
        }
        Some(Taken::Expression(reading)) => reading
            .and_then(|action| rehearse(context, actor.id(), &action))
            .unwrap_or_else(|_| REFUSED.to_owned()),
        Some(Taken::Otherwise) | None => String::new(),
    }
}

/// `None` if the line is no command.
fn take(context: &Context, actor: Actor, line: &Line, origin: Provenance) -> Option<Taken> {
    let by_habit = |stage| match origin {
        Provenance::Typed => take_as_habit(context, actor, line, stage),
        Provenance::Habit | Provenance::Settled => None,
    };
    if line.word() != line.verb
        && let Some(taken) = by_habit(HabitStage::Prefixed)
    {
        return Some(taken);
    }
    if origin != Provenance::Settled
        && !line.rest.is_empty()
        && let Some(taken) = take_as_habit(context, actor, line, HabitStage::Misread)
    {
        return Some(taken);
    }
    match take_as_written(context, actor, line)? {
        Taken::Expression(Err(miss)) if !miss.is_question() => {
            by_habit(HabitStage::Refused).or(Some(Taken::Expression(Err(miss))))
        }
        taken => Some(taken),
    }
}

fn take_as_written(context: &Context, actor: Actor, line: &Line) -> Option<Taken> {
    let library = context.world.library();
    let role = context.sessions.role(actor.id());
    let qualified = match verb_named(line.word(), role) {
        Some(_) => None,
        None => after_adverb(library, line),
    };
    let word = qualified.as_ref().unwrap_or(line).word();
    let verb = verb_named(word, role);
    let mut command = Command {
        actor,
        verb: verb.map_or(word, |verb| verb.names[0]),
        rest: qualified.as_ref().unwrap_or(line).rest,
        adverb: qualified.is_some().then(|| line.word()),
        vocabulary: vocabulary(role),
    };
    if command.rest.is_empty() && is_direction(context, actor.id(), word, verb) {
        return Some(Taken::Otherwise);
    }
    let reading = match (verb.map(|verb| &verb.handler), library.socials.get(word)) {
        (Some(_), Some(social)) if speaking::is_done_somewhere(context, &command, social) => {
            speaking::read_social(context, &command, social)
        }
        (Some(Handler::Read(read)), _) if speaking::is_speech(word) => read(context, &command),
        (Some(_), _) => return Some(Taken::Otherwise),
        (None, Some(social)) => {
            if habits::is_for_all(command.rest) {
                command.rest = "";
            }
            speaking::read_social(context, &command, social)
        }
        (None, None) => return None,
    };
    Some(Taken::Expression(reading))
}

fn take_as_habit(
    context: &Context,
    actor: Actor,
    typed: &Line,
    stage: HabitStage,
) -> Option<Taken> {
    let mut advice = habits::advice(stage, typed).into_iter();
    advice.find_map(|advice| match line_meant(context, actor.id(), advice) {
        Ok(line) => take(
            context,
            actor,
            &Line::split(&line?),
            Provenance::after(stage),
        ),
        Err(_) if stage == HabitStage::Refused => None,
        Err(_) => Some(Taken::Otherwise),
    })
}
