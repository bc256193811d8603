//! `ignore`, which is a block to those who come from other games, and also a social.

use crate::commands::consent::block;
use crate::commands::speaking::read_social;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::resolve::Outcome;
use crate::rules;

pub(in crate::commands) const IGNORING: &[Verb] = &[Verb {
    names: &["ignore"],
    usage: "ignore [NAME]\nignore NAME ADVERB",
    help: "Does the same as 'block', and 'unignore' undoes it. With an adverb it is only a social, which your character \
           is seen to do: 'ignore bob pointedly'.",
    handler: Handler::Run(ignore),
}];

fn ignore(context: &mut Context, command: &Command) -> Outcome {
    let library = context.world.definition.library.clone();
    let words = command.words();
    let words = words.list();
    let has_adverb = words
        .iter()
        .any(|word| library.adverbs.contains_key(*word) && !context.world.cast().has_word(word));
    if let Some(social) = library.socials.get("ignore")
        && (has_adverb || command.adverb.is_some())
    {
        let action = read_social(context, command, social)?;
        return rules::perform(context, command.actor, action);
    }
    block(context, command)
}
