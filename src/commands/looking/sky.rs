//! The hour and the weather.

use crate::commands::builders_verbs::sole_taker;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::grammar::first_word;
use crate::resolve::Outcome;
use crate::world::{Action, Role};
use crate::{reactions, rules};

pub(in crate::commands) const SKY: &[Verb] = &[
    Verb {
        names: &["time", "date"],
        usage: "time\ntime set WHEN",
        help: "Tells the date in the story, and the hour as nearly as you can know it: to the minute by a clock or a watch, \
               roughly under the sky, and otherwise only the part of the day. A builder can put the whole world's clock \
               forward, as in 'time set 17:30', 'time set night' or 'time set friday 9:00'.",
        handler: Handler::Run(time),
    },
    Verb {
        names: &["weather"],
        usage: "weather",
        help: "Tells the season, and what the weather is doing if you are out in it or can see out.",
        handler: Handler::Run(|context, command| {
            answer(context, command, context.view(command.me()).tell_weather())
        }),
    },
];

fn time(context: &mut Context, command: &Command) -> Outcome {
    let (word, when) = first_word(command.rest);
    if word.eq_ignore_ascii_case("set") {
        if context.sessions.role(command.me()) < Role::Builder {
            return Err("Only a builder can set the clock.".into());
        }
        reactions::put_clock_forward(context, when)?;
        context.audit(command.actor, format!("time set {when}"));
    }
    answer(context, command, context.view(command.me()).tell_time())
}

/// Something here that has a reaction to the verb, such as a sundial, answers in the game's place.
fn answer(context: &mut Context, command: &Command, text: String) -> Outcome {
    let taker = sole_taker(context, command).filter(|&id| !context.world[id].kind().is_node());
    match taker {
        Some(thing) => rules::perform(
            context,
            command.actor,
            Action::Use {
                thing,
                verb: command.verb.to_owned(),
            },
        ),
        None => {
            context.tell(command.me(), text);
            Ok(())
        }
    }
}
