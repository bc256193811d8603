//! Public profiles: what players tell of their characters, out of character.

use super::company::presence;
use super::remarks::{character_named, check_not_a_guest, player_named};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{capitalise, cardinal};
use crate::grammar::first_word;
use crate::resolve::{Outcome, at_most};
use crate::rules::expression::check_voice;
use crate::text::{Style, laid_out};
use crate::world::{Character, ProfileField, PublicProfile, Role};

pub(in crate::commands) const PROFILES: &[Verb] = &[
    Verb {
        names: &["finger"],
        usage: "finger [NAME]",
        help: "Shows a player's profile, their pronouns and whether they are on. It never tells where they are.",
        handler: Handler::Run(finger),
    },
    Verb {
        names: &["profile"],
        usage: "profile [NAME]\nprofile set HEADING=TEXT\nprofile clear HEADING\nprofile web on|off",
        help: "Writes what 'finger' shows of your character, under headings of your own: 'profile set Hooks=She owes the \
               ferryman money.' '%r' starts a new paragraph. Any player can read it, so leave out what should be found out \
               in play. It goes on the game's web site only if you turn that on.",
        handler: Handler::Run(profile),
    },
];

const MOST_FIELDS: usize = 16;
const LONGEST_HEADING: usize = 24;
const LONGEST_TEXT: usize = 2000;
const MOST_PARAGRAPHS: usize = 10;

fn finger(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let player = match command.rest.trim_start_matches('*') {
        "" | "me" | "self" => command.actor.into(),
        name => player_named(context, name)?,
    };
    let world = &context.world;
    let character = world.character(player).clone();
    let profile = PublicProfile::read(&context.archive, &character.key)?;
    let is_withheld = world.block_hides_particulars(world.character(command.actor), &character);
    let opening = presence(context, me, player);
    context.tell(me, opening);
    if !profile.fields.is_empty() && !is_withheld {
        context.relay_from(&[me], &profile_lines(&profile), &character.key);
    }
    Ok(())
}

/// Every line is indented, so that none can pass for the game's.
pub(in crate::commands) fn profile_lines(profile: &PublicProfile) -> String {
    let mut lines = Vec::new();
    for ProfileField { heading, text } in &profile.fields {
        let text = laid_out(text).replace('\n', "\n    ");
        lines.push(format!(
            "  {} {}",
            Style::Aside.paint(&format!("{heading}:")),
            Style::Authored.paint(&text)
        ));
    }
    lines.join("\n")
}

fn profile(context: &mut Context, command: &Command) -> Outcome {
    let (action, rest) = first_word(command.rest);
    let own = context.world.character(command.actor).clone();
    match &*action.to_lowercase() {
        "" => show_own(context, command, &own),
        "set" | "add" => set(context, command, &own, rest),
        "clear" | "remove" | "delete" => clear(context, command, &own, rest),
        "web" => put_on_web(context, command, &own, rest),
        "wipe" if context.sessions.role(command.me()) == Role::Admin => {
            wipe(context, command, rest)
        }
        _ if command.rest.contains('=') => set(context, command, &own, command.rest),
        _ => finger(context, command),
    }
}

fn show_own(context: &mut Context, command: &Command, own: &Character) -> Outcome {
    let profile = PublicProfile::read(&context.archive, &own.key)?;
    let readers = if profile.is_on_web {
        "anyone, on the web too"
    } else {
        "other players"
    };
    let text = if profile.fields.is_empty() {
        "Your profile is empty. Try 'profile set Hooks=She owes the ferryman money.'".to_owned()
    } else {
        format!(
            "Your profile can be read by {readers}.\n{}",
            profile_lines(&profile)
        )
    };
    context.tell(command.me(), text);
    Ok(())
}

fn set(context: &mut Context, command: &Command, own: &Character, typed: &str) -> Outcome {
    let (heading, text) = typed
        .split_once('=')
        .ok_or("Try 'profile set HEADING=TEXT'.")?;
    let heading = capitalise(heading.trim());
    let text = text.trim();
    if text.is_empty() {
        return clear(context, command, own, &heading);
    }
    check_not_a_guest(context, command)?;
    check_voice(context, command.me())?;
    at_most(LONGEST_HEADING, "A heading", &heading)?;
    at_most(LONGEST_TEXT, "What is under one heading", text)?;
    if heading.is_empty()
        || !heading
            .chars()
            .all(|c| c.is_alphanumeric() || " -'".contains(c))
    {
        return Err(
            "A heading is a word or two, without punctuation: 'profile set Hooks=TEXT'.".into(),
        );
    } else if laid_out(text).lines().count() > 2 * MOST_PARAGRAPHS {
        return Err(format!(
            "One heading can have up to {} paragraphs under it.",
            cardinal(MOST_PARAGRAPHS)
        )
        .into());
    }
    let mut profile = PublicProfile::read(&context.archive, &own.key)?;
    match position(&profile, &heading) {
        Some(at) => text.clone_into(&mut profile.fields[at].text),
        None if profile.fields.len() == MOST_FIELDS => {
            return Err(format!(
                "A profile can have up to {} headings. 'profile clear HEADING' removes one.",
                cardinal(MOST_FIELDS)
            )
            .into());
        }
        None => profile.fields.push(ProfileField {
            heading: heading.clone(),
            text: text.to_owned(),
        }),
    }
    profile.write(&mut context.archive, &own.key);
    context.tell(
        command.me(),
        format!("That is on your profile, under {heading}."),
    );
    Ok(())
}

fn position(profile: &PublicProfile, heading: &str) -> Option<usize> {
    let heading = heading.to_lowercase();
    profile
        .fields
        .iter()
        .position(|field| field.heading.to_lowercase() == heading)
}

fn clear(context: &mut Context, command: &Command, own: &Character, heading: &str) -> Outcome {
    let mut profile = PublicProfile::read(&context.archive, &own.key)?;
    let at = position(&profile, heading)
        .ok_or("Your profile has no such heading. 'profile' shows it.")?;
    let removed = profile.fields.remove(at);
    profile.write(&mut context.archive, &own.key);
    context.tell(
        command.me(),
        format!("{} is off your profile.", removed.heading),
    );
    Ok(())
}

fn put_on_web(context: &mut Context, command: &Command, own: &Character, switch: &str) -> Outcome {
    check_not_a_guest(context, command)?;
    let mut profile = PublicProfile::read(&context.archive, &own.key)?;
    profile.is_on_web = match &*switch.to_lowercase() {
        "on" => true,
        "off" => false,
        _ => return Err("Type 'profile web on' or 'profile web off'.".into()),
    };
    if profile.is_on_web {
        check_voice(context, command.me())?;
        if context.world.awaits_approval(own) {
            return Err("Your profile can go on the web once you are approved.".into());
        }
    }
    profile.write(&mut context.archive, &own.key);
    let text = if profile.is_on_web && context.site.is_none() {
        "This game has no web site at present. If it gets one, your name and profile will be there for anyone to read."
    } else if profile.is_on_web {
        "Your name and profile are on the game's web site, where anyone can read them."
    } else {
        "Your profile is not on the web. Other players can still 'finger' you."
    };
    context.tell(command.me(), text);
    Ok(())
}

fn wipe(context: &mut Context, command: &Command, name: &str) -> Outcome {
    let character = character_named(&context.world, name)?.clone();
    let name = character.name.text();
    PublicProfile::default().write(&mut context.archive, &character.key);
    context.audit(command.actor, format!("profile wipe {name}"));
    context.tell(command.me(), format!("{name}'s profile is empty."));
    Ok(())
}
