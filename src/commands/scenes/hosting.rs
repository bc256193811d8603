//! What the owner of a scene can do with it.

use super::checks::{allow_notice, kept_log, leading_number, own_scene, write_all};
use crate::commands::community::player_who_is_on;
use crate::commands::verb::Command;
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::Words;
use crate::logs::{self, LogHead, Writing};
use crate::resolve::{self, Outcome, Refusal, at_most};
use crate::rules::expression::check_voice;
use crate::rules::scenes::{self, MOST_MEMBERS, called, notify, save};
use crate::world::{Attendance, Id, Millis, Role, Scene};

const LONGEST_TITLE: usize = 80;
const LONGEST_SUMMARY: usize = 1000;
/// Once its owner has been away for this long, any member can take a scene over.
const DESERTED_MS: Millis = 15 * 60_000;

const NOT_THE_OWNER: &str = "Only whoever runs the scene can do that. If they have been gone a quarter of an hour, \
                             'scene owner me' takes it over.";

/// One of the two things that can be written of a scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Title,
    Summary,
}

fn owned_scene(context: &Context, me: Id) -> Result<Scene, Refusal> {
    let (scene, member) = own_scene(context, me)?;
    if scene.log.owner != member {
        return Err(NOT_THE_OWNER.into());
    }
    Ok(scene)
}

/// `None` if there is none.
pub(super) fn checked_title(
    context: &Context,
    me: Id,
    typed: &str,
) -> Result<Option<String>, Refusal> {
    if typed.is_empty() {
        return Ok(None);
    }
    check_voice(context, me)?;
    at_most(LONGEST_TITLE, "A title", typed)?;
    Ok(Some(typed.replace(['"', '“', '”'], "'")))
}

/// An owner can stop theirs from anywhere, and staff can stop any.
pub(super) fn stop(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let own = world.scenes.of_character(&world[me].key);
    let number = leading_number(typed).0;
    let scene = match own {
        Some((scene, member))
            if scene.log.owner == member
                && number.is_none_or(|number| number == scene.number()) =>
        {
            scene.clone()
        }
        _ if context.sessions.role(me) >= Role::Storyteller
            && let Some(number) = number =>
        {
            let scene = world
                .scenes
                .get(number)
                .ok_or("No scene with that number is being played.")?
                .clone();
            context.audit(command.actor, format!("stopped scene {number}"));
            context.tell(me, format!("You stop scene {number}."));
            scenes::end(context, scene, "has been stopped by the staff");
            return Ok(());
        }
        _ => {
            return owned_scene(context, me)
                .and(Err("That is not the number of your scene.".into()));
        }
    };
    scenes::end(context, scene, "has ended");
    Ok(())
}

pub(super) fn set_heading(context: &mut Context, me: Id, heading: Heading, typed: &str) -> Outcome {
    // "12=The Reckoning" is for log 12, but "12 Angry Men" is a title.
    let (number, text) = match (leading_number(typed), typed.split_once('=')) {
        ((Some(number), text), Some((before, _))) if !before.trim().contains(' ') => {
            (Some(number), text)
        }
        _ => (None, typed),
    };
    let (mut log, member) = kept_log(context, me, number)?;
    if text.is_empty() {
        return Err("Give the words, as in 'scene title The Reckoning', or 'none'. For a scene that has ended, \
                    'scene title 12=The Reckoning'."
            .into());
    } else if log.owner != member {
        return Err(NOT_THE_OWNER.into());
    }
    let text = match heading {
        _ if text.eq_ignore_ascii_case("none") => None,
        Heading::Title => checked_title(context, me, text)?,
        Heading::Summary => {
            check_voice(context, me)?;
            at_most(LONGEST_SUMMARY, "A summary", text)?;
            Some(text.to_owned())
        }
    };
    let writing = text.map(|text| Writing {
        text,
        by: member,
        at: context.world.now,
    });
    let news = match heading {
        Heading::Title => {
            log.title = writing;
            format!("It is now {}.", called(&context.world, me, &log))
        }
        Heading::Summary => {
            log.summary = writing;
            format!("The summary of scene {} is changed.", log.number)
        }
    };
    context.tell(me, news);
    match context.world.scenes.get(log.number).cloned() {
        Some(scene) => save(context, Scene { log, ..scene }),
        None => revise(context, me, log),
    }
    Ok(())
}

fn revise(context: &mut Context, me: Id, mut log: LogHead) {
    let before = log.members.clone();
    log.revise();
    if log.members != before {
        let number = log.number;
        context.tell(me, format!("It is not what was agreed to, so it is unpublished until all agree again: 'scene share {number}'."));
    }
    write_all(context, logs::put_head(&log));
}

pub(super) fn set_privacy(context: &mut Context, me: Id, is_private: bool) -> Outcome {
    let scene = owned_scene(context, me)?;
    save(
        context,
        Scene {
            is_private,
            ..scene
        },
    );
    let text = if is_private {
        "The scene is private: only those whom you 'scene invite' can join. Others in the room still perceive it."
    } else {
        "The scene is open: anyone here can join."
    };
    context.tell(me, text);
    Ok(())
}

fn player_in_sight(context: &Context, me: Id, name: &str) -> Result<Id, Refusal> {
    if name.is_empty() {
        return Err("Say whom, as in 'scene invite ann'.".into());
    }
    let id = resolve::other_person(&context.view(me), &Words::new(name).list())?;
    if !context.world.is_player(id) {
        return context.refuse(me, id, "{it} [be] not a player.");
    }
    Ok(id)
}

/// The owner is told the same whatever comes of it, since anything else could tell who a figure is, or of a block.
pub(super) fn invite(context: &mut Context, command: &Command, name: &str) -> Outcome {
    let me = command.me();
    let mut scene = owned_scene(context, me)?;
    check_voice(context, me)?;
    let world = &context.world;
    let (guest, answer, host, is_blocked) = match player_in_sight(context, me, name) {
        Ok(guest) => {
            let answer = context
                .view(me)
                .about(guest, "You invite {it} to the scene.");
            (
                guest,
                answer,
                context.view(guest).the(me).into_owned(),
                world.blocked(me, guest),
            )
        }
        Err(miss) if miss.is_question() || name.is_empty() => return Err(miss),
        Err(_) if world.outward_look(me).is_some() => {
            return Err("You see nobody of that name. An invitation from afar bears your own, which would give you away.".into());
        }
        Err(_) => {
            let guest = player_who_is_on(context, me, name)?;
            let answer = format!(
                "You invite {}, who is told your name and where the scene is.",
                world.name_of(guest)
            );
            let host = world.name_of(command.actor).to_owned();
            (
                guest.id(),
                answer,
                host,
                world.blocked_by_name(me, guest.id()) || world.has_blocked(guest.id(), me),
            )
        }
    };
    allow_notice(context, me)?;
    context.tell(me, answer);
    let key = context.world[guest].key.clone();
    if is_blocked
        || scene.invited.contains(&key)
        || scene.current_members().any(|(_, member)| *member == key)
    {
        return Ok(());
    }
    if scene.invited.len() == MOST_MEMBERS {
        scene.invited.remove(0);
    }
    scene.invited.push(key);
    let name = called(&context.world, guest, &scene.log);
    let text = format!(
        "{host} invites you to {name}, in {}. There, 'scene join' accepts.",
        scene.log.place
    );
    notify(context, guest, &capitalise(&text));
    save(context, scene);
    Ok(())
}

pub(super) fn remove(context: &mut Context, me: Id, name: &str) -> Outcome {
    let mut scene = owned_scene(context, me)?;
    let mut unwanted = context.world.players_in(&scene);
    if name.eq_ignore_ascii_case("unseen") {
        let view = context.view(me);
        unwanted.retain(|&id| id != me && !view.sees(id));
        context.tell(
            me,
            "Anyone who was playing in the scene out of your sight is removed from it.",
        );
    } else {
        let named = player_in_sight(context, me, name)?;
        unwanted.retain(|&id| id == named);
        let template = if unwanted.is_empty() {
            "{it} [be] not in the scene, and now [have] no invitation to it."
        } else {
            "You remove {it}, who will need an invitation to come back."
        };
        context.tell_about(me, named, template);
        scene
            .invited
            .retain(|invited| *invited != context.world[named].key);
        save(context, scene);
    }
    for id in unwanted {
        if let Some((scene, member)) = context.world.scene_of(id) {
            scenes::leave(context, id, scene.clone(), member, Attendance::Removed);
        }
    }
    Ok(())
}

pub(super) fn hand_over(context: &mut Context, me: Id, name: &str) -> Outcome {
    if name.is_empty() {
        return Err("Say who is to run the scene, as in 'scene owner ann'.".into());
    } else if name.eq_ignore_ascii_case("me") {
        return take_over(context, me);
    }
    let mut scene = owned_scene(context, me)?;
    let heir = player_in_sight(context, me, name)?;
    let Some(member) = context.world.member_in(&scene, heir) else {
        return context.refuse(me, heir, "{it} [be] not in the scene.");
    };
    allow_notice(context, me)?;
    scene.log.owner = member;
    context.tell_about(me, heir, "You hand the scene over to {it}.");
    let name = called(&context.world, heir, &scene.log);
    notify(context, heir, &format!("You now run {name}."));
    save(context, scene);
    Ok(())
}

fn take_over(context: &mut Context, me: Id) -> Outcome {
    let (mut scene, member) = own_scene(context, me)?;
    match scene.attendance[scene.log.owner] {
        _ if scene.log.owner == member => return Err("You run this scene already.".into()),
        Attendance::Away { since, .. } if context.world.now >= since + DESERTED_MS => {}
        _ => return Err(
            "You can take a scene over once whoever runs it has been gone a quarter of an hour."
                .into(),
        ),
    }
    scene.log.owner = member;
    context.tell(me, "You now run the scene.");
    scenes::tell_members_who_see(context, &scene, me, "{it} now [run] the scene.");
    save(context, scene);
    Ok(())
}
