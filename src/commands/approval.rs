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
    usage: "applications [NAME]\napplications approve NAME [TEXT]\napplications reject NAME REASON\napplications revoke NAME REASON",
    help: "Lists the characters who have asked to be approved, shows one, or answers. They are told, if need be when they \
           return. One who is rejected can mend what you ask and apply again. So can one whose approval is \
           revoked, who is back in the waiting room when they next come in. 'sheet NAME' shows their stats.",
    handler: Handler::Run(applications),
}];

const LONGEST_TEXT: usize = 2000;
const MOST_LISTED: usize = 50;
const NO_APPROVAL: &str =
    "Nobody needs approval in this game. 'chargen' helps you make your character.";

/// Says what someone who has come into the world has to do about approval, their own or others'. One who lacks it
/// and is outside the waiting room, by an invitation or since it was revoked, goes back there.
pub fn tell_of_approval(context: &mut Context, actor: Actor) {
    let me = actor.id();
    let world = &context.world;
    let Some(waiting_room) = world.waiting_room() else {
        return;
    };
    let character = world.character(actor);
    let is_waiting = world[me].node() == waiting_room;
    let must_go_back =
        !is_waiting && world.awaits_approval(character) && !character.account.is_a_guests();
    let mut text = vec![];
    match character.approval {
        _ if character.account.is_a_guests() => text.push(
            "The staff approve new characters here, so a guest goes no farther without an invitation.".to_owned(),
        ),
        Approval::NotAsked => text.push(
            "The staff approve new characters here. When yours is ready, type 'apply'.".to_owned(),
        ),
        Approval::Asked => {
            text.push("The staff have your application, and have yet to answer.".to_owned())
        }
        Approval::Given if is_waiting => {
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
    if must_go_back && let Err(refusal) = passage::near_home(context, actor) {
        context.tell(me, refusal.text);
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
    if !was_asked || !command.rest.is_empty() {
        context.world.profile_mut(me).application = command.rest.to_owned();
    }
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
        "approve" | "accept" => answer(context, command, rest, StaffVerdict::Approve),
        "reject" | "deny" => answer(context, command, rest, StaffVerdict::Reject),
        "revoke" | "unapprove" => answer(context, command, rest, StaffVerdict::Revoke),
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
    let appearance = if world.has_strangers() {
        world.appearance(player.id()).indefinite()
    } else {
        ""
    };
    let mut fields = Vec::new();
    for (heading, text) in [
        ("Appearance", appearance),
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

/// What the staff decide about a character.
#[derive(Clone, Copy, PartialEq)]
enum StaffVerdict {
    Approve,
    Reject,
    Revoke,
}

fn answer(context: &mut Context, command: &Command, typed: &str, verdict: StaffVerdict) -> Outcome {
    if typed.is_empty() {
        return Err("Name the character too. 'applications' lists those who are waiting.".into());
    }
    let (character, words) = leading_character(&context.world, typed)?;
    let character = character.clone();
    let name = character.name.text();
    at_most(LONGEST_TEXT, "An answer", words)?;
    check_verdict(&character, verdict, words)?;
    let (approval, verb, done, news, advice) = match verdict {
        StaffVerdict::Approve => (
            Approval::Given,
            "approve",
            format!("You approve {name}."),
            "has approved your character",
            "Type 'begin' to go into the game.",
        ),
        StaffVerdict::Reject => (
            Approval::NotAsked,
            "reject",
            format!("You ask {name} to change that and apply again."),
            "asks you to change something",
            "Type 'apply' again when you have.",
        ),
        StaffVerdict::Revoke => (
            Approval::NotAsked,
            "revoke",
            format!(
                "{name} is no longer approved, and will be in the waiting room when they next come in."
            ),
            "has withdrawn your approval",
            "You can 'apply' again. Until you are approved, each visit begins in the waiting room.",
        ),
    };
    let player = context.fetch(&character.key)?;
    let staff = context.world.name_of(command.actor);
    let text = match words {
        "" => format!("{staff} {news}."),
        words if words.ends_with(char::is_alphanumeric) => format!("{staff} {news}: \"{words}.\""),
        words => format!("{staff} {news}: \"{words}\""),
    };
    set_approval(&mut context.world, player, approval);
    context.audit(
        command.actor,
        format!("applications {verb} {name} {words}")
            .trim_end()
            .to_owned(),
    );
    if player.id() == command.me() && verdict == StaffVerdict::Approve {
        context.tell(command.me(), format!("You approve yourself. {advice}"));
        return Ok(());
    }
    context.tell(command.me(), done);
    if context.sessions.is_connected(player.id()) {
        let alert = Style::Alert.paint(&format!("{text} {advice}"));
        context.inform(&[player.id()], &alert);
    } else {
        // They are given the advice anyway as they come in.
        let letter = Letter {
            from: None,
            at: context.world.now,
            text,
        };
        context.world.profile_mut(player.id()).letters.push(letter);
    }
    Ok(())
}

fn check_verdict(character: &Character, verdict: StaffVerdict, reason: &str) -> Outcome {
    let name = character.name.text();
    let fault = match (verdict, character.approval) {
        _ if character.account.is_a_guests() => format!("{name} is a guest."),
        (StaffVerdict::Approve, Approval::Given) => format!("{name} is approved already."),
        (StaffVerdict::Approve, _) => return Ok(()),
        (StaffVerdict::Reject, Approval::Given) => {
            format!(
                "{name} is approved already. 'applications revoke NAME REASON' takes that back."
            )
        }
        (StaffVerdict::Reject, Approval::NotAsked) => format!("{name} has no application waiting."),
        (StaffVerdict::Revoke, Approval::NotAsked | Approval::Asked) => {
            format!("{name} is not approved.")
        }
        _ if reason.is_empty() => format!("Say what {name} should change, after the name."),
        _ => return Ok(()),
    };
    Err(fault.into())
}
