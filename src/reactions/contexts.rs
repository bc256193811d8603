//! Builders' actions on light, air and other effects, and on all who are within one.

use crate::context::Context;
use crate::perception::band;
use crate::world::definition::{Band, EffectChange, Extent, Kind};
use crate::world::{Id, Timer, World, millis};

pub(super) fn change_effect(context: &mut Context, this: Id, change: &EffectChange) {
    let world = &mut context.world;
    let effect = &change.effect;
    let node = world[this].node();
    let is_a_room = world[node].kind() == Kind::Room;
    let is_a_cloud = is_a_room
        && change
            .volume
            .is_some_and(|volume| volume < world.node_def(node).volume);
    let holder = if is_a_cloud {
        world.detail_of(this).unwrap_or(world.room(node).middle)
    } else {
        node
    };
    let timer = Timer::EffectEnds(effect.clone());
    // What fills a room takes the place of the clouds in it.
    if is_a_room && !is_a_cloud {
        for id in world.room(node).notable.clone() {
            if world[id].state().context.contains_key(effect) {
                world.cancel_timer(id, &timer);
                world.set_context(id, effect, None);
            }
        }
    }
    world.cancel_timer(holder, &timer);
    world.set_context(holder, effect, Some(&change.state));
    if let Some(seconds) = change.seconds {
        world.set_timer(holder, timer, millis(seconds));
    }
    context.note_climate_change(holder);
}

/// The others who are within a band of something, or in the same context. For a node, that is everyone in it.
pub(super) fn people_within(world: &World, this: Id, extent: &Extent) -> Vec<Id> {
    let node = world[this].node();
    let mut people = Vec::new();
    if world[node].kind() == Kind::Room {
        people.extend(&world.room(node).people);
    } else {
        for room in world.occupied_rooms() {
            if world.nodes_around(room).any(|around| around == node) {
                people.extend(&world.room(room).people);
            }
        }
    }
    people.retain(|&id| id != this && (this == node || is_within(world, this, id, extent)));
    people
}

fn is_within(world: &World, this: Id, person: Id, extent: &Extent) -> bool {
    let holder = |id: Id, effect: &str| {
        let mut upwards = [id].into_iter().chain(world.ancestors(id));
        upwards.find(|&above| world[above].context(effect).is_some())
    };
    match extent {
        Extent::Adjacent => band(world, this, person) <= Band::Adjacent,
        Extent::Nearby => band(world, this, person) <= Band::Nearby,
        Extent::Vicinity => band(world, this, person) <= Band::Vicinity,
        Extent::Chamber => true,
        Extent::Context(effect) => holder(person, effect) == holder(this, effect),
    }
}
