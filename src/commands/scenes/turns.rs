//! Who is in a scene, and whose turn it is, as far as the asker can tell.

use super::checks::{NOT_IN_A_SCENE, own_scene, reader};
use super::reading::ENTRIES_AT_ONCE;
use crate::commands::ago::ago;
use crate::context::Context;
use crate::english::{and_list, capitalise};
use crate::logs::{self, LogEntry, MemberNumber};
use crate::narration::lines;
use crate::resolve::Outcome;
use crate::rules::scenes::{called, scene_to_join, words_for};
use crate::world::{Id, Millis, Scene};

/// Someone who has let this long go by is passed over, if others have not.
const IDLE_MS: Millis = 60 * 60_000;

/// The asker, and the members whom they see.
fn members_in_sight(context: &Context, me: Id, scene: &Scene) -> Vec<Id> {
    let view = context.view(me);
    let world = &context.world;
    let mut members = world.players_in(scene);
    members.retain(|&id| id == me || (view.sees(id) && !world.has_knowingly_blocked(me, id)));
    // The order of joining would tell that a figure is someone who was there from the start.
    members.sort_by_cached_key(|&id| (id != me, view.the(id).to_lowercase()));
    members
}

pub(super) fn status(context: &mut Context, me: Id) -> Outcome {
    let world = &context.world;
    if world.scenes.of_character(&world[me].key).is_none() {
        let mut here = world.scenes.in_room(&world[world[me].node()].key);
        return Err(match scene_to_join(world, me) {
            Some(scene) => format!(
                "You are not in {}, which is logged here. 'scene join' joins it.",
                called(world, me, &scene.log)
            ),
            None if here.any(Scene::is_being_played) => {
                "You are not in the scene that is logged here, which needs an invitation."
                    .to_owned()
            }
            None => NOT_IN_A_SCENE.to_owned(),
        }
        .into());
    }
    let (scene, member) = own_scene(context, me)?;
    let view = context.view(me);
    let kind = if scene.is_private { "private" } else { "open" };
    let role = if scene.log.owner == member {
        "run"
    } else {
        "are in"
    };
    let name = called(world, me, &scene.log);
    let mut text = vec![format!(
        "You {role} {name}, which is {kind}, and began {}.",
        ago(context, scene.log.started)
    )];
    text.extend(
        words_for(world, me, &scene.log, scene.log.summary.as_ref())
            .map(|summary| format!("Summary: {summary}")),
    );
    let mut names = Vec::new();
    for id in members_in_sight(context, me, &scene).into_iter().skip(1) {
        // An owner who has changed their look would be known by their office.
        let looks = scene
            .log
            .personas
            .iter()
            .filter(|persona| persona.seat == scene.log.owner);
        let mut guises = looks.map(|persona| persona.guise.as_deref());
        let is_unchanged =
            guises.all(|guise| guise == world.outward_look(id).map(|look| look.indefinite()));
        if world.member_in(&scene, id) == Some(scene.log.owner) && is_unchanged {
            names.push(format!("{} (who runs it)", view.the(id)));
        } else {
            names.push(view.the(id).into_owned());
        }
    }
    text.push(match names.len() {
        0 => "You see nobody else who is in it.".to_owned(),
        _ => format!("In it with you, you see {}.", and_list(&names)),
    });
    context.tell(me, lines(text));
    Ok(())
}

/// The number and the time of the last pose that the asker saw someone make as they now look.
fn last_pose(
    context: &Context,
    scene: &Scene,
    asker: MemberNumber,
    id: Id,
    latest: &[(u64, LogEntry)],
) -> Option<(u64, Millis)> {
    let world = &context.world;
    let member = world.member_in(scene, id)?;
    let look = world.outward_look(id).map(|look| look.indefinite());
    for (number, entry) in latest {
        let Some(persona) = entry
            .posed_by
            .and_then(|persona| scene.log.personas.get(persona))
        else {
            continue;
        };
        let mut standing = entry
            .sent_to(&scene.log, asker)
            .filter(|version| !version.is_withdrawn);
        if persona.seat == member
            && standing.any(|version| {
                member == asker || (!version.is_anonymous && persona.guise.as_deref() == look)
            })
        {
            return Some((*number, entry.at));
        }
    }
    None
}

pub(super) fn order(context: &mut Context, me: Id) -> Outcome {
    let (scene, asker) = own_scene(context, me)?;
    let (latest, _) =
        logs::entries_before(&reader(context), scene.number(), None, ENTRIES_AT_ONCE)?;
    let members = members_in_sight(context, me, &scene).into_iter();
    let mut turns: Vec<_> = members
        .map(|id| (last_pose(context, &scene, asker, id, &latest), id))
        .collect();
    turns.sort_by_key(|(pose, _)| *pose);
    let view = context.view(me);
    let newest = turns
        .last()
        .and_then(|(pose, _)| *pose)
        .map_or(scene.log.started, |(_, at)| at);
    let mut text = Vec::new();
    let mut next = None;
    for &(pose, id) in &turns {
        let is_away = !context.sessions.is_connected(id);
        let is_idle = pose.map_or(scene.log.started, |(_, at)| at) + IDLE_MS < newest;
        if next.is_none() && !is_away && !is_idle {
            next = Some(id);
        }
        let when = match pose {
            Some((_, at)) => format!("posed {}", ago(context, at)),
            None => "no pose that you have seen".to_owned(),
        };
        text.push(format!("  {}: {when}", capitalise(&view.the(id))));
    }
    let heading = match next {
        Some(id) if id == me => "It is your turn.".to_owned(),
        Some(id) => view.about(id, "It is {it's} turn."),
        None => "It is nobody's turn.".to_owned(),
    };
    text.insert(0, heading);
    context.tell(me, lines(text));
    Ok(())
}
