//! Putting new world files in force, and telling players what that has done to them.

use std::sync::Arc;

use super::feeds;
use crate::context::Context;
use crate::reactions;
use crate::rules::{consent, passage, scenes};
use crate::world::definition::{Definition, Key, Kind};
use crate::world::{Glimpse, Id, Installed, Prox, RouteMemory, World};

/// How one player stood before a reload.
struct Situation {
    glimpse: Glimpse,
    room: Id,
    prox: Option<Prox>,
    belongings: usize,
}

pub(super) fn install(
    context: &mut Context,
    definition: Arc<Definition>,
    changed: &[Key],
) -> Installed {
    let world = &context.world;
    let situation = |id: Id| Situation {
        glimpse: world.glimpse(id),
        room: world[id].node(),
        prox: world[id].prox(),
        belongings: world[id].children().len(),
    };
    let before: Vec<Situation> = context
        .sessions
        .all()
        .map(|(id, _)| situation(id))
        .collect();
    let calendar = world.library().calendar.clone();
    let installed = context.world.install(definition, changed);
    finish_keeping(context, &installed);
    if context.world.library().calendar != calendar {
        reactions::review_schedules(context);
    }
    context.routes = RouteMemory::default();
    let nodes: Vec<Id> = changed
        .iter()
        .filter_map(|key| context.world.find(key))
        .collect();
    for id in to_wake(&context.world, &nodes, &installed) {
        reactions::wake(context, id);
    }
    for situation in before {
        tell_of_change(context, &situation);
    }
    scenes::review(context);
    for id in context.sessions.all().map(|(id, _)| id).collect::<Vec<_>>() {
        scenes::look_around(context, id);
    }
    for node in nodes {
        context.note_climate_change(node);
    }
    installed
}

/// So that what a builder has asked to `keep` is there once, and where the files have it.
fn finish_keeping(context: &mut Context, installed: &Installed) {
    let sessions = context.sessions.all();
    let kept: Vec<_> = sessions
        .filter_map(|(_, session)| session.building.keeping.clone())
        .collect();
    let world = &mut context.world;
    for (glimpse, entry) in kept {
        if !world.exists(glimpse.id) {
            continue;
        }
        match entry.map(|key| world.find(&key)) {
            None => world.note_at_home(glimpse.id),
            Some(Some(new)) if installed.added.contains(&new) => {
                world.stand_in_for(glimpse.id, new)
            }
            Some(_) => {}
        }
    }
}

fn to_wake(world: &World, nodes: &[Id], installed: &Installed) -> Vec<Id> {
    let mut waking = Vec::new();
    for &room in nodes {
        if world[room].kind() == Kind::Room && world.is_awake(room) {
            waking.extend(&world.room(room).notable);
            waking.push(room);
        }
    }
    waking.extend(
        installed
            .added
            .iter()
            .chain(&installed.changed)
            .filter(|&&id| world.is_awake(id)),
    );
    waking.extend(world.far_reaching());
    waking
}

fn tell_of_change(context: &mut Context, before: &Situation) {
    let id = before.glimpse.id;
    let world = &context.world;
    if world.still(before.glimpse).is_none() || world[id].children().len() < before.belongings {
        context.inform(
            &[id],
            "The world has been changed, and with it what you have. See 'inventory' and 'look me'.",
        );
    }
    consent::recheck_requests(context, id);
    let room = context.world[id].node();
    if room != before.room {
        context.inform(
            &[id],
            "The world shifts around you, and you find yourself elsewhere.",
        );
        reactions::wake_around(context, room);
        passage::show_room(context, id);
        feeds::feed_room(context, id);
    } else if context.world[id].prox() != before.prox {
        context.inform(
            &[id],
            &format!(
                "The world shifts a little. {}",
                context.view(id).whereabouts(id)
            ),
        );
    }
}
