//! How a scene ends, and what time, reloads and deletions do to those that have not.

use super::notices::{called, notify};
use super::stagecraft::follow_changes;
use crate::context::{Context, save_scene};
use crate::english::capitalise;
use crate::logs;
use crate::world::definition::{WORLD_KEY, parse_cell_key};
use crate::world::{Attendance, Id, Millis, Scene, Timer, World};

/// A scene in which no member has done anything for this long is over.
const LONGEST_SILENCE_MS: Millis = 3 * 24 * 60 * 60 * 1000;

/// Saves a scene that is new or changed.
pub fn save(context: &mut Context, scene: Scene) {
    save_scene(&mut context.world, &mut context.archive, scene.clone());
    follow_changes(context, &scene);
}

/// Shelves its log, unless that is empty. `how` follows the scene's name: "has ended".
pub fn end(context: &mut Context, mut scene: Scene, how: &str) {
    let number = scene.number();
    let is_kept = scene.tally.entries > 0 && scene.log.is_kept();
    scene.log.ended = Some(context.world.date_ms());
    scene.log.bytes = if is_kept { scene.tally.bytes } else { 0 };
    let mut changes = Vec::new();
    if is_kept {
        changes.extend(logs::put_head(&scene.log));
        changes.extend(
            (0..scene.log.members.len()).filter_map(|member| logs::shelve(&scene.log, member)),
        );
    } else {
        changes = logs::remove_log(&scene.log);
    }
    for change in changes {
        context.archive.write(change);
    }
    context.world.remove_scene(number, scene.log.bytes);
    follow_changes(context, &scene);
    for (_, character) in scene.current_members() {
        if let Some(id) = context.world.find(character) {
            let mut text = capitalise(&format!(
                "{} {how}.",
                called(&context.world, id, &scene.log)
            ));
            if is_kept {
                text += &format!(
                    " 'scene log {number}' reads your log, and 'scene share {number}' offers it for the web."
                );
            }
            notify(context, id, &text);
        }
    }
}

/// Saves a scene that someone has gone from for good. It passes to another if it was theirs, and ends with its last member.
pub(super) fn carry_on(context: &mut Context, mut scene: Scene) {
    let playing = scene
        .attendance
        .iter()
        .position(|one| *one == Attendance::Playing);
    let Some(heir) = playing.or(scene.attendance.iter().position(Attendance::is_current)) else {
        return end(context, scene, "has ended");
    };
    if !scene.attendance[scene.log.owner].is_current() {
        scene.log.owner = heir;
        let character = scene.log.members[heir].character.as_ref();
        if let Some(id) = character.and_then(|character| context.world.find(character)) {
            let name = called(&context.world, id, &scene.log);
            notify(context, id, &format!("You now run {name}."));
        }
    }
    save(context, scene);
}

/// How a member stands who has just gone out.
pub(super) fn away(world: &World, id: Option<Id>) -> Attendance {
    let look = id.and_then(|id| world.outward_look(id));
    Attendance::Away {
        since: world.now,
        guise: look.map(|look| look.indefinite().to_owned()),
    }
}

/// Has [`review`] run at the next input.
pub fn review_soon(world: &mut World) {
    if !world.scenes.is_empty() {
        review_in(world, 0);
    }
}

/// Has [`review`] run by the time that a scene begun now could fall silent.
pub(super) fn review_in_time(world: &mut World) {
    let earliest = world
        .scenes
        .all()
        .map(|scene| scene.tally.last_played)
        .min();
    if let Some(last_played) = earliest {
        review_in(
            world,
            (last_played + LONGEST_SILENCE_MS).saturating_sub(world.now),
        );
    }
}

fn review_in(world: &mut World, wait: Millis) {
    if let Some(root) = world.find(WORLD_KEY) {
        world.set_timer(root, Timer::ReviewScenes, wait);
    }
}

/// Ends the scenes that have fallen silent or lost their room, and notes who has been deleted or moved.
pub fn review(context: &mut Context) {
    let numbers: Vec<u64> = context.world.scenes.all().map(Scene::number).collect();
    for number in numbers {
        let world = &context.world;
        let Some(before) = world.scenes.get(number) else {
            continue;
        };
        let mut scene = before.clone();
        for (member, one) in before.log.members.iter().enumerate() {
            let Some(character) = &one.character else {
                continue;
            };
            let body = world.find(character);
            if world.cast().get(character).is_none() {
                scene.log.forget(member);
                scene.attendance[member] = Attendance::Left;
            } else if scene.attendance[member] == Attendance::Playing
                && body.is_none_or(|id| world.scene_of(id).is_none())
            {
                scene.attendance[member] = away(world, body);
            }
        }
        // An empty cell is not in memory, but is there all the same.
        let holder = parse_cell_key(&scene.room).map_or(&*scene.room, |(field, _)| field);
        if world.find(holder).is_none() {
            end(context, scene, "has ended, since its room is gone");
        } else if world.now >= scene.tally.last_played + LONGEST_SILENCE_MS {
            end(context, scene, "has ended, after three days of silence");
        } else if scene != *before {
            carry_on(context, scene);
        }
    }
    review_in_time(&mut context.world);
}
