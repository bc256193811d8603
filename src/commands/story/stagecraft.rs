//! The verb `story`, with the listing and clearing of what has been set.

use super::leave::{audit, remit};
use super::meeting::{answer_invitation, go_back};
use super::setting::{bring_on_extra, describe, effect_named, set_effect, set_here};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{counted, duration};
use crate::narration::lines;
use crate::resolve::{Outcome, excerpt};
use crate::rules::passing;
use crate::text::Style;
use crate::world::definition::WEATHER;
use crate::world::definition::{Answer, Kind};
use crate::world::{Aspect, Id, Passing};

pub(in crate::commands) const STAGECRAFT: &[Verb] = &[Verb {
    names: &["story"],
    usage: "story accept|deny [NAME]\nstory back\nstory\nstory describe [PLACE] [instead] [for TIME]: TEXT [| ENDING]\n\
            story light|weather|air [STATE] [at PLACE|area|world] [for TIME] [: TEXT [| ENDING]]\n\
            story extra NAME [he|she|it] [for TIME] [: ENTRANCE [| EXIT]]\nstory clear NUMBER|description|light|weather|extra|all",
    help: "Anyone can answer a storyteller's invitation, and go back afterwards to where they were. The rest is for \
           storytellers, and sets the scene until its time is up or it is cleared: 'story light dim for 20 minutes', \
           'story describe bar: Glass lies everywhere. | The glass has been swept up.' Alone, it lists what is set here. \
           See also 'help storytelling'.",
    handler: Handler::Run(story),
}];

fn story(context: &mut Context, command: &Command) -> Outcome {
    let end = command.rest.find([' ', ':', '=']);
    let (word, rest) = command.rest.split_at(end.unwrap_or(command.rest.len()));
    let rest = rest.trim_start();
    match word.to_lowercase().as_str() {
        "" => list(context, command),
        "accept" | "yes" => answer_invitation(context, command, rest, Answer::Accept),
        "deny" | "decline" | "no" => answer_invitation(context, command, rest, Answer::Deny),
        "back" | "return" => go_back(context, command),
        "describe" | "desc" | "description" => describe(context, command, rest),
        "extra" => bring_on_extra(context, command, rest),
        "clear" => clear(context, command, &rest.to_lowercase()),
        id if id == WEATHER || effect_named(&context.world, id).is_some() => {
            set_effect(context, command, id, rest)
        }
        _ => Err("'help story' shows what can follow 'story'.".into()),
    }
}

fn list(context: &mut Context, command: &Command) -> Outcome {
    let remit = remit(context, command)
        .map_err(|_| "A story is told by a storyteller. See 'help storytelling'.")?;
    let mut entries = Vec::new();
    for (number, (holder, passing)) in (1..).zip(set_here(&context.world, &remit)) {
        entries.push(format!(
            "{number}. {}",
            summary(context, command.me(), holder, &passing)
        ));
    }
    if entries.is_empty() {
        return Err("Nothing is set here. 'help story' shows what can be.".into());
    }
    context.tell(command.me(), lines(entries));
    Ok(())
}

fn summary(context: &Context, me: Id, holder: Id, passing: &Passing) -> String {
    let world = &context.world;
    let place = match world[holder].kind() {
        Kind::World => "the world".into(),
        Kind::Area => "the area".into(),
        _ => context.view(me).the(holder),
    };
    let words = Style::Authored.paint(&excerpt(&passing.text.replace('\n', " ")));
    let what = match &passing.aspect {
        Aspect::Presence => format!("An extra, {place}"),
        Aspect::Effect {
            id,
            state: Some(state),
        } => format!("The {id} of {place}, {state}"),
        aspect => format!("The {} of {place}, \"{words}\"", aspect.name()),
    };
    let lasting = match passing.until {
        Some(until) => format!("{} left", duration(until.saturating_sub(world.now))),
        None => "until cleared".to_owned(),
    };
    format!("{what} (set by {}, {lasting})", passing.byline)
}

fn clear(context: &mut Context, command: &Command, which: &str) -> Outcome {
    let remit = remit(context, command)?;
    let world = &context.world;
    let room = world[command.me()].node();
    let mut chosen = Vec::new();
    for (number, (holder, passing)) in (1..).zip(set_here(world, &remit)) {
        let is_chosen = match which {
            "all" => true,
            _ => {
                which.parse() == Ok(number)
                    || [which, which.trim_end_matches('s')].contains(&passing.aspect.name())
            }
        };
        if is_chosen {
            chosen.push((holder, passing));
        }
    }
    let matching = chosen.len();
    // A word clears what is in the room before it touches what others have elsewhere.
    if chosen
        .iter()
        .any(|(holder, _)| world[*holder].node() == room)
    {
        chosen.retain(|(holder, _)| world[*holder].node() == room);
    }
    if chosen.is_empty() {
        return Err("Clear what? 'story' lists what is set here, each with its number.".into());
    }
    audit(context, &remit, command);
    let mut text = format!("You clear {}.", counted(chosen.len(), "setting"));
    if matching > chosen.len() {
        text += " To clear what is set beyond this room too, type that again.";
    }
    context.tell(command.me(), text);
    for (holder, passing) in chosen {
        if context.world.exists(holder) {
            passing::end(context, holder, &passing);
        }
    }
    Ok(())
}
