//! Giving the last command again.

use crate::commands::verb::{Handler, Verb};

/// What it stands for is put in its place before any verb is looked for, so it gets this far only if there is nothing.
pub(in crate::commands) const REPEATING: &[Verb] = &[Verb {
    names: &["again", "g", "!"],
    usage: "again",
    help: "Gives your last command once more.",
    handler: Handler::Run(|_, command| match command.rest {
        "" => Err("You have given no command yet that could be repeated.".into()),
        _ => Err("'again' goes alone, and repeats your last command.".into()),
    }),
}];
