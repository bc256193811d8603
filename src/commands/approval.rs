//! Approval by staff, in a world that has a waiting room.

use super::community::{check_not_a_guest, leading_character, player_named, profile_lines};
use super::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, counted};
use crate::grammar::first_word;
use crate::narration::lines;
use crate::resolve::{Outcome, at_most};
use crate::rules::passage;
use crate::text::Style;
use crate::world::{
    Actor, Approval, Character, Letter, Player, ProfileField, PublicProfile, Role, World,
};

pub(super) const APPLYING: &[Verb] = &[
    Verb {
        names: &["apply"],
        usage: "apply [TEXT]",
        help: "Asks the staff to approve your character, in a game where they must. They read your description and \
               your profile, and any text that you add.",
        handler: Handler::Run(apply),
    },
    Verb {
        names: &["begin"],
        usage: "begin",
        help: "Takes you from the waiting room into the game, once you are approved.",
        handler: Handler::Run(begin),
    },
];

pub(super) const APPROVING: &[Verb] = &[Verb {
    names: &["applications", "apps"],
    usage: "applications [NAME]\napplications approve NAME [TEXT]\napplications reject NAME REASON",
    help: "Lists the characters who have asked to be approved, shows one, or answers. They are told, if need be when they \
           return. One who is rejected can mend what you ask and apply again. 'sheet NAME' shows their stats.",
    handler: Handler::Run(applications),
}];

const LONGEST_TEXT: usize = 2000;
const MOST_LISTED: usize = 50;
const NO_APPROVAL: &str =
    "Nobody needs approval in this game. 'chargen' helps you make your character.";

/// Says what someone who has come into the world has to do about approval, their own or others'.
pub fn tell_of_approval(context: &mut Context, actor: Actor) {
    let me = actor.id();
    let world = &context.world;
    let Some(waiting_room) = world.waiting_room() else {
        return;
    };
    let character = world.character(actor);
    let mut text = vec![];
    match character.approval {
        _ if character.account.is_a_guests() => {}
        Approval::NotAsked => text.push(
            "The staff approve new characters here. When yours is ready, type 'apply'.".to_owned(),
        ),
        Approval::Asked => {
            text.push("The staff have your application, and have yet to answer.".to_owned())
        }
        Approval::Given if world[me].node() == waiting_room => {
            text.push("Type 'begin' to go into the game.".to_owned())
        }
        Approval::Given => {}
    }
    if context.sessions.role(me) >= Role::Storyteller {
        let waiting = applicants(world).len();
        if waiting > 0 {
            text.push(format!(
                "The queue holds {}. See 'applications'.",
                counted(waiting, "application")
            ));
        }
    }
    for line in text {
        context.tell(me, Style::Aside.paint(&line));
    }
}

fn applicants(world: &World) -> Vec<&str> {
    let asking = world
        .cast()
        .all()
        .filter(|character| character.approval == Approval::Asked);
    let mut names: Vec<&str> = asking.map(|character| character.name.text()).collect();
    names.sort_unstable();
    names
}

fn set_approval(world: &mut World, player: Player, approval: Approval) {
    let character = world.character(player).clone();
    world.put_character(Character {
        approval,
        ..character
    });
}

fn apply(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let character = world.character(command.actor);
    if world.waiting_room().is_none() {
        return Err(NO_APPROVAL.into());
    } else if character.approval == Approval::Given {
        return Err("You are approved already.".into());
    }
    check_not_a_guest(context, command)?;
    at_most(LONGEST_TEXT, "What you add to an application", command.rest)?;
    if world.profile(me).description.is_empty() {
        return Err("The staff need something to read first. Try 'describe', or 'chargen' to be led through it.".into());
    }
    let was_asked = character.approval == Approval::Asked;
    let alert = Style::Alert.paint(&format!(
        "{} asks to be approved. See 'applications'.",
        character.name.text()
    ));
    command
        .rest
        .clone_into(&mut context.world.profile_mut(me).application);
    if was_asked {
        context.tell(
            me,
            "The staff have your application already, and will read it as it now stands.",
        );
        return Ok(());
    }
    set_approval(&mut context.world, command.actor.into(), Approval::Asked);
    context.inform(&context.sessions.with_role(Role::Storyteller), &alert);
    context.tell(
        me,
        "Your application has gone to the staff. You need not stay on to get their answer.",
    );
    Ok(())
}

fn begin(context: &mut Context, command: &Command) -> Outcome {
    let world = &context.world;
    let character = world.character(command.actor);
    if world.waiting_room() != Some(world[command.me()].node()) {
        return Err("That is for leaving a game's waiting room, and you are not in one.".into());
    }
    check_not_a_guest(context, command)?;
    match character.approval {
        Approval::NotAsked => Err(
            "The staff must approve you first. When your character is ready, type 'apply'.".into(),
        ),
        Approval::Asked => Err("The staff have yet to answer your application.".into()),
        Approval::Given => passage::near_home(context, command.actor),
    }
}

fn applications(context: &mut Context, command: &Command) -> Outcome {
    if context.world.waiting_room().is_none() {
        return Err("Nobody needs approval, since the world has no `waiting_room`.".into());
    }
    let (action, rest) = first_word(command.rest);
    match &*action.to_lowercase() {
        "" => list(context, command),
        "approve" | "accept" => answer(context, command, rest, Approval::Given),
        "reject" | "deny" => answer(context, command, rest, Approval::NotAsked),
        _ => show(context, command),
    }
}

fn list(context: &mut Context, command: &Command) -> Outcome {
    let mut names = applicants(&context.world);
    let more = format!("{} more", names.len().saturating_sub(MOST_LISTED));
    if names.len() > MOST_LISTED {
        names.truncate(MOST_LISTED);
        names.push(&more);
    }
    let text = match names[..] {
        [] => "Nobody is waiting for an answer.".to_owned(),
        _ => format!(
            "Waiting for an answer: {}. 'applications NAME' shows one.",
            and_list(&names)
        ),
    };
    context.tell(command.me(), text);
    Ok(())
}

fn show(context: &mut Context, command: &Command) -> Outcome {
    let player = player_named(context, command.rest)?;
    let world = &context.world;
    let character = world.character(player);
    let name = Style::Person.paint(character.name.text());
    if character.approval != Approval::Asked {
        return Err(format!("{name} has no application waiting.").into());
    }
    let mut public = PublicProfile::read(&context.archive, &character.key)?;
    let own = world.profile(player.id());
    let mut fields = Vec::new();
    for (heading, text) in [
        ("Appearance", world.appearance(player.id()).indefinite()),
        ("Description", &own.description),
        ("To the staff", &own.application),
    ] {
        if !text.is_empty() {
            fields.push(ProfileField {
                heading: heading.into(),
                text: text.into(),
            });
        }
    }
    public.fields.splice(..0, fields);
    let text = lines([
        format!("{name} ({}) asks to be approved.", own.pronouns),
        profile_lines(&public),
    ]);
    context.tell(command.me(), text);
    Ok(())
}

fn answer(context: &mut Context, command: &Command, typed: &str, verdict: Approval) -> Outcome {
    if typed.is_empty() {
        return Err("Name the character too. 'applications' lists those who are waiting.".into());
    }
    let (character, words) = leading_character(&context.world, typed)?;
    let character = character.clone();
    let name = character.name.text();
    at_most(LONGEST_TEXT, "An answer", words)?;
    let (verb, news, advice) = match verdict {
        _ if character.approval == Approval::Given => {
            return Err(format!("{name} is approved already.").into());
        }
        _ if character.account.is_a_guests() => return Err(format!("{name} is a guest.").into()),
        Approval::Given => (
            "approve",
            "has approved your character",
            "Type 'begin' to go into the game.",
        ),
        _ if words.is_empty() => {
            return Err(format!("Say what {name} should change, after the name.").into());
        }
        _ => (
            "reject",
            "asks you to change something",
            "Type 'apply' again when you have.",
        ),
    };
    let player = context.fetch(&character.key)?;
    let staff = context.world.name_of(command.actor);
    let text = match words {
        "" => format!("{staff} {news}. {advice}"),
        words => format!("{staff} {news}: \"{words}\" {advice}"),
    };
    set_approval(&mut context.world, player, verdict);
    context.audit(
        command.actor,
        format!("applications {verb} {name} {words}")
            .trim_end()
            .to_owned(),
    );
    context.tell(command.me(), format!("You {verb} {name}."));
    if context.sessions.is_connected(player.id()) {
        context.inform(&[player.id()], &Style::Alert.paint(&text));
    } else {
        let letter = Letter {
            from: None,
            at: context.world.now,
            text,
        };
        context.world.profile_mut(player.id()).letters.push(letter);
    }
    Ok(())
}
