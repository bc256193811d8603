//! Seeing, choosing, speaking and teaching languages.

use super::language_names::{check_has_languages, language_called, language_named};
use crate::commands::guide::note_done;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::english::{counted, or_list};
use crate::grammar::Words;
use crate::narration::{knowledge_of, lines, paragraph, without_article};
use crate::resolve::{self, Outcome, Refusal};
use crate::rules::languages::change_fluency;
use crate::sessions::GuideStep;
use crate::world::definition::{Fluency, LanguageDef};
use crate::world::{Action, Goal, Id, Interaction, World};

pub(in crate::commands) const LANGUAGES: &[Verb] = &[
    Verb {
        names: &["languages", "language", "lang"],
        usage: "languages",
        help: "Shows how much you know of each language, and which you are speaking. With a skill of 40 you know 40 words in \
               100, always the same ones, and the rest sound foreign. See 'help speak', 'help learn' and 'help teach'.",
        handler: Handler::Run(languages),
    },
    Verb {
        names: &["speak"],
        usage: "speak LANGUAGE\nsay in LANGUAGE TEXT",
        help: "Chooses the language of all that you say from now on. For one line, put 'in LANGUAGE' before the words of a say, a \
               whisper, a shout or a social. In an emote, write ':says in LANGUAGE, \"...\"' or ':nods. \"[LANGUAGE] ...\"'. A word \
               that you do not know comes out wrong, and nobody understands it.",
        handler: Handler::Run(speak),
    },
    Verb {
        names: &["learn"],
        usage: "learn LANGUAGE",
        help: "Makes a language part of your character's past, if the world lets you choose it. 'languages' shows what you may \
               choose. A choice cannot be taken back.",
        handler: Handler::Run(learn),
    },
    Verb {
        names: &["teach"],
        usage: "teach NAME LANGUAGE\nteach LANGUAGE to NAME",
        help: "Offers someone a lesson in a language, first joining them if need be. If they accept they learn a little, up to \
               what you know yourself. Nobody can take in more than one lesson an hour.",
        handler: Handler::Read(teach),
    },
];

fn can_choose(world: &World, me: Id, language: &LanguageDef) -> bool {
    language.choose > world.fluency(me, language)
        && !world.body(me).languages.chosen.contains(&language.id)
}

fn languages(context: &mut Context, command: &Command) -> Outcome {
    if !command.rest.is_empty() && command.rest != "list" {
        return speak(context, command);
    }
    let me = command.me();
    let world = &context.world;
    check_has_languages(world)?;
    let choices_left = world.language_choices_left(me);
    let mut rows = Vec::new();
    let mut on_offer = Vec::new();
    for language in &world.library().languages.all {
        let skill = world.fluency(me, language);
        if choices_left > 0 && can_choose(world, me, language) {
            on_offer.push(match language.choose {
                Fluency::FULL => language.name.clone(),
                part => format!("{} ({part} in 100)", language.name),
            });
        } else if !language.is_recognised_with(skill) {
            continue;
        }
        let known = format!("You know {}.", knowledge_of(&language.name, skill));
        rows.push(paragraph([&known, &language.description]));
    }
    rows.push(speaking_now(world, me));
    if !on_offer.is_empty() {
        rows.push(format!(
            "You have {} left, and 'learn LANGUAGE' spends one for good on {}.",
            counted(choices_left, "choice"),
            or_list(&on_offer)
        ));
    }
    context.tell(me, lines(rows));
    Ok(())
}

fn speaking_now(world: &World, me: Id) -> String {
    match world.usual_language(me) {
        Some(language) if world.fluency(me, language) > Fluency::NONE => format!(
            "You are speaking {}. 'speak LANGUAGE' changes that.",
            language.name
        ),
        _ => "You have yet to choose one to speak: 'speak LANGUAGE'.".to_owned(),
    }
}

fn check_knows(world: &World, me: Id, language: &LanguageDef) -> Outcome {
    if world.fluency(me, language) == Fluency::NONE {
        return Err(format!("You know no {}.", without_article(&language.name)).into());
    }
    Ok(())
}

fn speak(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    check_has_languages(world)?;
    if command.rest.is_empty() {
        let advice = "To say something, type 'say hello'.";
        context.tell(me, format!("{} {advice}", speaking_now(world, me)));
        return Ok(());
    }
    let name = command.rest.strip_prefix("in ").unwrap_or(command.rest);
    let language = match (language_called(world, name), name) {
        (Some(language), _) => language,
        (None, "common" | "normally" | "off") => &world.library().languages.all[0],
        (None, _) => {
            return Err("'speak' takes only a language, and 'languages' lists them. To say something, type 'say hello' \
                        or 'say in LANGUAGE hello'."
                .into());
        }
    };
    check_knows(world, me, language)?;
    let news = format!("From now on you speak {}.", language.name);
    let chosen = (!language.common).then(|| language.id.clone());
    context.world.body_mut(me).languages.speaking = chosen;
    context.tell(me, news);
    Ok(())
}

fn learn(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    if command.rest.is_empty() {
        return languages(context, command);
    }
    let language = language_named(world, command.rest)?.clone();
    let name = &language.name;
    if world.fluency(me, &language) == Fluency::FULL {
        return Err(format!("You know {name} perfectly already.").into());
    } else if !can_choose(world, me, &language) || world.language_choices_left(me) == 0 {
        return Err(format!("To learn more of {name}, you must find someone to teach you.").into());
    }
    let chosen = &mut context.world.body_mut(me).languages.chosen;
    chosen.insert(language.id.clone());
    change_fluency(context, me, &language, language.choose);
    note_done(context, command.me(), GuideStep::Language);
    Ok(())
}

fn teach(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let world = &context.world;
    check_has_languages(world)?;
    let words = Words::new(command.rest);
    let words = words.list();
    let mut refusal = Refusal::from("Teach whom, and which language? Try 'teach NAME LANGUAGE'.");
    for at in 1..words.len() {
        let (pupil, name) = match words.split_at(at) {
            (name, ["to", pupil @ ..]) => (pupil, name),
            split => split,
        };
        let Some(language) = language_called(world, &name.join(" ")) else {
            continue;
        };
        check_knows(world, me, language)?;
        if language.lesson == Fluency::NONE {
            return Err(format!("There is no teaching anyone {}.", language.name).into());
        }
        match resolve::other_person(&context.view(me), pupil) {
            Ok(target) => {
                return Ok(Action::Pursue {
                    target,
                    goal: Goal::Do(Interaction::Teach(language.clone())),
                });
            }
            Err(miss) => refusal = miss,
        }
    }
    Err(refusal)
}
