//! Staff's command for what people know of languages.

use crate::commands::community::{character_named, leading_character};
use crate::commands::speaking::{check_has_languages, language_named};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::and_list;
use crate::narration::knowledge_of;
use crate::resolve::Outcome;
use crate::rules::languages::change_fluency;
use crate::world::definition::Fluency;

pub(in crate::commands) const FLUENCY: &[Verb] = &[Verb {
    names: &["fluency"],
    usage: "fluency NAME\nfluency NAME LANGUAGE SKILL",
    help: "Shows what a character knows of each language, or sets their skill in one, from 0 to 100. They are told of a change.",
    handler: Handler::Run(fluency),
}];

const USAGE: &str =
    "Try 'fluency NAME', or 'fluency NAME LANGUAGE SKILL' with a skill from 0 to 100.";

fn fluency(context: &mut Context, command: &Command) -> Outcome {
    check_has_languages(&context.world)?;
    if command.rest.is_empty() {
        return Err(USAGE.into());
    }
    let (character, rest) = match character_named(&context.world, command.rest) {
        Ok(character) => (character, ""),
        Err(_) => leading_character(&context.world, command.rest)?,
    };
    let player = context.fetch(&character.key.clone())?;
    let world = &context.world;
    let name = world.name_of(player).to_owned();
    if rest.is_empty() {
        let mut known = Vec::new();
        for language in &world.library().languages.all {
            let skill = world.fluency(player.id(), language);
            known.push(knowledge_of(&language.name, skill));
        }
        context.tell(command.me(), format!("{name} knows {}.", and_list(&known)));
        return Ok(());
    }
    let (language, number) = rest.rsplit_once([' ', '=']).ok_or(USAGE)?;
    let skill = match number.parse::<u8>() {
        Ok(percent @ 0..=100) => Fluency::from(percent),
        _ => return Err(USAGE.into()),
    };
    let language = language_named(world, language)?.clone();
    context.audit(
        command.actor,
        format!("fluency {name} {} {skill}", language.id),
    );
    change_fluency(context, player.id(), &language, skill);
    let known = knowledge_of(&language.name, skill);
    context.tell(command.me(), format!("{name} now knows {known}."));
    Ok(())
}
