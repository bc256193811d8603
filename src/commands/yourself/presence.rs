//! Leaving the game, and the password.

use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::resolve::Outcome;
use crate::rules::presence::log_out;

pub(in crate::commands) const PRESENCE: &[Verb] = &[
    Verb {
        names: &["quit", "logout"],
        usage: "quit",
        help: "Leaves the game. You keep your place and your things. If your link is lost instead, you stay for a few minutes, \
               and on your return you are told what you missed.",
        handler: Handler::Run(quit),
    },
    Verb {
        names: &["password"],
        usage: "password",
        help: "Changes your password. It asks for the old one and the new one, and hides both.",
        handler: Handler::Run(password),
    },
];

fn quit(context: &mut Context, command: &Command) -> Outcome {
    let farewell = if context.world.character(command.actor).account.is_a_guests() {
        "Goodbye. To come back and stay, type 'create NAME PASSWORD'."
    } else {
        "Goodbye. Your place will be kept."
    };
    context.tell(command.me(), farewell);
    log_out(context, command.me());
    Ok(())
}

/// The connection takes this command itself, so that no password comes this far.
fn password(_: &mut Context, _: &Command) -> Outcome {
    Err("Type 'password' on a line of its own.".into())
}
