//! The senses other than sight, and attention.

use crate::commands::speaking::read_social;
use crate::commands::things::door_or_thing;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::narration::paragraph;
use crate::perception::View;
use crate::resolve::{self, ANY, Outcome, Refusal};
use crate::world::definition::Sense;
use crate::world::{Action, Id};

pub(in crate::commands) const SENSES: &[Verb] = &[
    Verb {
        names: &["listen"],
        usage: "listen\nlisten to NAME\nlisten at DOOR",
        help: "Alone, it tells what you can hear. With a name it fixes your attention there: you hear and see them as if \
               you were one step closer, and everything else is a little fainter. It lasts until you 'stop', or one of you leaves the room. \
               At a closed door you catch half of what is said beyond it, but no whisper, and those on your side see you do it.",
        handler: Handler::Read(listen),
    },
    Verb {
        names: &["watch"],
        usage: "watch NAME",
        help: "Fixes your attention on someone, just as 'listen to' does.",
        handler: Handler::Read(|context, command| attend(context, command, Sense::Sight)),
    },
    Verb {
        names: &["smell"],
        usage: "smell [THING]",
        help: "Tells what is in the air, or what something smells of.",
        handler: Handler::Read(|context, command| probe(context, command, Sense::Smell)),
    },
    Verb {
        names: &["taste"],
        usage: "taste [THING]",
        help: "Tells what something tastes of.",
        handler: Handler::Read(|context, command| probe(context, command, Sense::Taste)),
    },
    Verb {
        names: &["touch", "feel"],
        usage: "touch [THING]\ntouch [ADVERB] NAME['s PART]",
        help: "Tells what something feels like. In the dark, 'feel' finds what is within reach. To touch a person needs their consent.",
        handler: Handler::Read(touch),
    },
    Verb {
        names: &["sense"],
        usage: "sense",
        help: "Tells what reaches you by vibration, and by any stranger sense that you have.",
        handler: Handler::Run(sense),
    },
];

fn listen(context: &Context, command: &Command) -> Reading {
    if command.rest.is_empty() {
        Ok(Action::Listen)
    } else {
        attend(context, command, Sense::Sound)
    }
}

fn attend(context: &Context, command: &Command, sense: Sense) -> Reading {
    match &command.words().list()[..] {
        [] => Err("Watch whom? Try 'watch NAME'.".into()),
        ["to" | "at", name @ ..] | name => {
            let view = context.view(command.me());
            let target = match name {
                ["door"] => door_or_thing(&view, name, &|world, id| world[id].is_closed())?,
                _ => resolve::person_or_thing(&view, name, ANY)?,
            };
            Ok(Action::Attend { target, sense })
        }
    }
}

fn probe(context: &Context, command: &Command, sense: Sense) -> Reading {
    let view = context.view(command.me());
    let thing = if command.rest.is_empty() {
        view.room
    } else {
        within_touch(&view, &command.words().list())?
    };
    Ok(Action::Probe { thing, sense })
}

/// Something here, or else the far face of a barrier.
fn within_touch(view: &View, name: &[&str]) -> Result<Id, Refusal> {
    let miss = match resolve::anything(view, name, ANY) {
        Err(miss) if !miss.is_question() => miss,
        found => return found,
    };
    let barrier = resolve::barrier_alongside(view, name).ok_or(miss)?;
    // A reaction would take the toucher to be in the barrier's own cell.
    if view.world()[barrier].def.extra.reactions.is_empty() {
        Ok(barrier)
    } else {
        Err("You cannot get at it from this side.".into())
    }
}

/// To touch a person, or what is theirs, is a social.
fn touch(context: &Context, command: &Command) -> Reading {
    let world = &context.world;
    let is_nobodys = |id: Id| {
        !world[id].is_alive() && world.keeper(id).is_none_or(|keeper| keeper == command.me())
    };
    let feeling = probe(context, command, Sense::Touch);
    let is_of_a_thing = matches!(feeling, Ok(Action::Probe { thing, .. }) if is_nobodys(thing));
    match world.library().socials.get("touch") {
        Some(social) if !is_of_a_thing => read_social(context, command, social),
        _ => feeling,
    }
}

fn sense(context: &mut Context, command: &Command) -> Outcome {
    let view = context.view(command.me());
    let mut found = view.ongoing(Some(&Sense::Vibration), None);
    for declared in &context.world.library().senses {
        found.extend(view.ongoing(Some(&Sense::from(declared.id.clone())), None));
    }
    let found = paragraph(found);
    context.tell(
        command.me(),
        if found.is_empty() {
            "You sense nothing out of the ordinary."
        } else {
            &found
        },
    );
    Ok(())
}
