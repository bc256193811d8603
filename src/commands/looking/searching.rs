//! Looking for what is hidden.

use crate::commands::builders_verbs::sole_taker;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::Prep;
use crate::resolve;
use crate::world::Action;

pub(in crate::commands) const SEARCHING: &[Verb] = &[Verb {
    names: &["search"],
    usage: "search\nsearch [in|under|behind] THING",
    help: "Looks for hidden ways and things, in the whole room or at one place. Some are found only by searching the very \
           place. What you find stays hidden from others until they see you use it.",
    handler: Handler::Read(search),
}];

fn search(context: &Context, command: &Command) -> Reading {
    let view = context.view(command.me());
    let (prep, place) = match &command.words().list()[..] {
        [] => (None, sole_taker(context, command).unwrap_or(view.room)),
        ["for", ..] => (None, view.room),
        ["through", name @ ..] | name => resolve::place(&view, name)?,
    };
    Ok(Action::Search {
        place,
        prep: prep.map(Prep::family),
    })
}
