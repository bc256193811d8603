//! Making a character: the guided steps, and the choice of first clothes.

use crate::commands::guide::{guide_from, note_done};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::and_list;
use crate::narration::lines;
use crate::resolve::{Outcome, excerpt};
use crate::rules::clothes::change_first_clothes;
use crate::sessions::GuideStep;
use crate::world::World;

pub(in crate::commands) const MAKING: &[Verb] = &[
    Verb {
        names: &["chargen"],
        usage: "chargen\nchargen next\nchargen stop",
        help: "Leads you through saying who your character is, in a few short steps. Each is an ordinary command, so you \
               can play meanwhile, and change most of it later.",
        handler: Handler::Run(chargen),
    },
    Verb {
        names: &["outfit", "outfits"],
        usage: "outfit [NAME]",
        help: "Changes the clothes that you came in for another of the game's outfits. It works on your first day, as \
               long as you have all of them to give back.",
        handler: Handler::Run(outfit),
    },
];

/// What the outfit that everyone begins in is called, unless the world has another of that id.
const USUAL: &str = "usual";

fn chargen(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let current = context.sessions.get(me).and_then(|session| session.guide);
    match (&*command.rest.to_lowercase(), current) {
        ("" | "start", _) => guide_from(context, me, current.unwrap_or(GuideStep::Pronouns)),
        ("next" | "skip", Some(step)) => note_done(context, me, step),
        ("stop" | "done" | "off", Some(_)) => {
            if let Some(session) = context.sessions.get_mut(me) {
                session.guide = None;
            }
            context.tell(me, "You leave it there. 'chargen' starts again.");
        }
        (_, None) => return Err("You are not in the middle of anything. 'chargen' leads you through making your character.".into()),
        (_, Some(_)) => return Err("Type 'chargen' to see this step again, 'chargen next' or 'chargen stop'.".into()),
    }
    Ok(())
}

fn outfit(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let library = context.world.definition.library.clone();
    if library.outfits.is_empty() || !context.world.may_choose_outfit(me) {
        return Err("You have no outfits to choose from. 'inventory' shows what you wear.".into());
    }
    let chosen = command.rest.to_lowercase();
    let garments = match library.outfits.get(&chosen) {
        Some(garments) => garments,
        None if chosen == USUAL => &library.outfit,
        None if chosen.is_empty() => {
            let text = choices(&context.world);
            context.tell(me, text);
            return Ok(());
        }
        None => {
            return Err(format!(
                "There is no outfit called \"{}\". 'outfit' lists them.",
                excerpt(command.rest)
            )
            .into());
        }
    };
    change_first_clothes(context, command.actor, garments)?;
    note_done(context, me, GuideStep::Outfit);
    Ok(())
}

fn choices(world: &World) -> String {
    let library = world.library();
    let mut all: Vec<(&str, &Vec<String>)> = library
        .outfits
        .iter()
        .map(|(id, garments)| (id.as_str(), garments))
        .collect();
    if !library.outfits.contains_key(USUAL) {
        all.push((USUAL, &library.outfit));
    }
    let mut text = vec!["Type 'outfit' and one of these:".to_owned()];
    for (id, garments) in all {
        let defs = garments.iter().filter_map(|id| library.prototypes.get(id));
        let names: Vec<&str> = defs.map(|def| def.name.indefinite()).collect();
        let names = if names.is_empty() {
            "nothing".to_owned()
        } else {
            and_list(&names)
        };
        text.push(format!("  {id}: {names}"));
    }
    lines(text)
}
