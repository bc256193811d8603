//! Taking a place in the room: stances, poses, `leave` and `stop`.

use crate::commands::speaking::{is_lasting_pose, read_emote};
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::{Prep, Words, prepositional_splits};
use crate::resolve::{self, Outcome, at_most};
use crate::rules::{self, consent, passage, senses, tasks};
use crate::world::definition::{Def, Kind, Stance};
use crate::world::{Action, Goal, Id, Interaction, Pace, Posture, Prox, Task, Way};

const fn stance_verb(
    names: &'static [&'static str],
    usage: &'static str,
    read: fn(&Context, &Command) -> Reading,
) -> Verb {
    let help = "Changes your stance, where you are or at a new place: 'sit at table', 'kneel before altar', 'lean idly \
                against wall', 'stand with ann'. The adverb stays until you move. Going to a thing takes no time. Going to a person takes the steps of 'approach'.";
    Verb {
        names,
        usage,
        help,
        handler: Handler::Read(read),
    }
}

pub(in crate::commands) const STANCES: &[Verb] = &[
    stance_verb(
        &["stand"],
        "stand [ADVERB] [PREPOSITION THING]",
        |context, command| take_stance(context, command, Stance::Standing),
    ),
    stance_verb(
        &["sit"],
        "sit [ADVERB] [PREPOSITION THING]",
        |context, command| take_stance(context, command, Stance::Sitting),
    ),
    stance_verb(
        &["kneel"],
        "kneel [ADVERB] [PREPOSITION THING]",
        |context, command| take_stance(context, command, Stance::Kneeling),
    ),
    stance_verb(
        &["lie", "lay"],
        "lie [ADVERB] [PREPOSITION THING]",
        |context, command| take_stance(context, command, Stance::Lying),
    ),
    stance_verb(
        &["lean"],
        "lean [ADVERB] [PREPOSITION THING]",
        |context, command| take_stance(context, command, Stance::Leaning),
    ),
    Verb {
        names: &["pose"],
        usage: "pose [TEXT]",
        help: "Sets what you are seen to be doing until you move: 'pose reading a letter'. Alone, it clears your pose. \
               If its first word does not end in -ing, it is an emote.",
        handler: Handler::Read(pose),
    },
    Verb {
        names: &["leave"],
        usage: "leave [THING]",
        help: "Moves you one step away: from a person or a table to what it is near, then to the middle of the room, \
               then to its edge, and then out by an exit.",
        handler: Handler::Read(leave),
    },
    Verb {
        names: &["stop"],
        usage: "stop",
        help: "Ends your approach or your journey, your following, your attention to someone, or your pose.",
        handler: Handler::Run(stop),
    },
];

const LONGEST_POSE: usize = 120;

pub(in crate::commands) fn is_stance(word: &str) -> bool {
    matches!(word, "stand" | "sit" | "kneel" | "lie" | "lay" | "lean")
}

fn take_stance(context: &Context, command: &Command, stance: Stance) -> Reading {
    let words = command.words();
    let mut words = words.list();
    let mut posture = Posture {
        stance,
        adverb: command.adverb.map(str::to_owned),
    };
    let adverbs = &context.world.library().adverbs;
    // In the middle of the words it could be part of a name.
    let ends = [0, 1, words.len().saturating_sub(1)];
    let is_adverb = |at: &usize| {
        words
            .get(*at)
            .is_some_and(|word| adverbs.contains_key(*word))
    };
    if let Some(at) = ends.into_iter().find(is_adverb) {
        posture.adverb = Some(words.remove(at).to_owned());
    }
    let (["up" | "down" | "back", name @ ..] | name) = &words[..];
    if name.is_empty() {
        return Ok(Action::ChangeStance { stance: posture });
    }
    let (typed_prep, place) = resolve::place(&context.view(command.me()), name)?;
    let def = &context.world[place].def;
    let is_a_person = def.kind.is_alive();
    let mut prep = typed_prep.unwrap_or_else(|| usual_prep(stance, def));
    if stance == Stance::Leaning && is_a_person && prep.family() == Prep::On {
        prep = Prep::Against;
    }
    if !stance.allows(prep) {
        let verb = stance.verb();
        return Err(format!(
            "You cannot {verb} {} anything. Try '{verb} near' or '{verb} before'.",
            prep.text()
        )
        .into());
    } else if place == command.me() {
        return Err("You are where you are. Name something else.".into());
    }
    let is_enterable = def.kind == Kind::Thing && def.exit.is_some();
    Ok(match prep.family() {
        Prep::With if is_a_person => Action::Pursue {
            target: place,
            goal: Goal::Join(Some(posture)),
        },
        _ if is_a_person => Action::Pursue {
            target: place,
            goal: Goal::Do(Interaction::Approach {
                prep,
                stance: Some(posture),
            }),
        },
        Prep::In if is_enterable => Action::Go {
            way: Way::Exit(place),
            pace: Pace::OneStep,
        },
        _ => Action::TakePlace {
            prox: Prox::new(prep, place),
            stance: Some(posture),
        },
    })
}

/// What `sit table` and `lean wall` mean.
fn usual_prep(stance: Stance, place: &Def) -> Prep {
    match stance {
        _ if place.kind.is_alive() => Prep::Beside,
        Stance::Leaning => Prep::Against,
        Stance::Sitting | Stance::Lying if place.seats > 0 => Prep::On,
        _ if place.surface => Prep::At,
        _ => Prep::Near,
    }
}

fn pose(context: &Context, command: &Command) -> Reading {
    if !is_lasting_pose(command.rest) {
        return read_emote(context, command);
    }
    let text = command.rest.trim_end_matches('.');
    at_most(LONGEST_POSE, "A pose", text)?;
    if text.contains(['"', '“', '”', '.', '!', '?', '…']) {
        return Err("A pose is one phrase, such as 'reading a letter'. For sentences and speech, use 'emote'.".into());
    }
    if let Some(other) = unagreed_closeness(context, command.me(), text) {
        return context.refuse(
            command.me(),
            other,
            "That pose needs you to be close to {it}. Approach {it.them} first.",
        );
    }
    Ok(Action::Pose {
        text: text.to_owned(),
    })
}

/// Someone to whom a pose claims a closeness that they have not agreed to: "with his arm around Carol".
fn unagreed_closeness(context: &Context, me: Id, text: &str) -> Option<Id> {
    let view = context.view(me);
    let words = Words::new(text);
    let words = [&["posing"], &words.list()[..]].concat();
    for (_, prep, after) in prepositional_splits(&words) {
        if prep.is_intimate()
            && let Ok(other) = resolve::person(&view, &[after[0].trim_end_matches("'s")])
            && other != me
            && !context.world.are_close(me, other)
        {
            return Some(other);
        }
    }
    None
}

fn leave(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let view = context.view(me);
    let place = if command.rest.is_empty() {
        context.world[me].parent().unwrap_or(view.room)
    } else {
        resolve::anything(&view, &command.words().list(), &|world, id| {
            world.is_under(me, id)
        })?
    };
    Ok(Action::Leave { place })
}

/// Ends one thing each time: a task, then following, then attention, then a pose.
fn stop(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let nothing_to_stop = || Err("You are doing nothing that needs stopping.".into());
    let what = command.rest.to_lowercase();
    if what.starts_with("listen") || what.starts_with("watch") {
        return if senses::stop_attending(context, me) {
            Ok(())
        } else {
            nothing_to_stop()
        };
    }
    if what.starts_with("follow") {
        if consent::stop_following(context, me, None) {
            return Ok(());
        }
        return Err("You are not following anyone.".into());
    }
    if let Some(undertaking) = tasks::end(context, me) {
        if matches!(undertaking.task, Task::Travel(_)) {
            passage::halt(context, me);
        }
        let is_approach = matches!(undertaking.task, Task::Approach(_));
        context.tell(
            me,
            if is_approach {
                "You break off your approach."
            } else {
                "You stop where you are."
            },
        );
        Ok(())
    } else if consent::stop_following(context, me, None) || senses::stop_attending(context, me) {
        Ok(())
    } else if context.world.body(me).pose.is_empty() {
        nothing_to_stop()
    } else {
        rules::perform(
            context,
            command.actor,
            Action::Pose {
                text: String::new(),
            },
        )
    }
}
