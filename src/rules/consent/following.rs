//! Walking together, which the one who leads must agree to.

use crate::context::Context;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Actor, Following, Id};

pub(super) const NO_LONGER_FOLLOWING: &str = "You are no longer following anyone.";

pub(super) fn start_following(context: &mut Context, follower: Actor, leader: Id) {
    let following = Following {
        follower,
        leader: context.world.glimpse(leader),
    };
    context.world.person_mut(follower.id()).following = Some(following);
    let event = Event::act(
        follower.id(),
        Notice::Normal,
        "{actor} [fall] in with {target}.",
    );
    context.emit(&event.aimed_at(leader).known_to(leader));
}

/// Ends someone's following of `leader`, or of anyone. Returns whether there was any.
pub fn stop_following(context: &mut Context, follower: Id, leader: Option<Id>) -> bool {
    let following = &mut context.world.person_mut(follower).following;
    let has_stopped = following
        .take_if(|own| leader.is_none_or(|leader| leader == own.leader.id))
        .is_some();
    if has_stopped {
        context.inform(&[follower], NO_LONGER_FOLLOWING);
    }
    has_stopped
}

/// Those who will go after someone who is about to leave. Nobody is followed into a mask, or once they object.
pub fn followers_of(context: &Context, leader: Id) -> Vec<Actor> {
    let world = &context.world;
    let mut followers = Vec::new();
    for &id in &world.room(world[leader].node()).people {
        if let Some(following) = world.person(id).following
            && world.still(following.leader) == Some(leader)
            && !world.has_turned_from(leader, id)
            && context.view(id).sees(leader)
        {
            followers.push(following.follower);
        }
    }
    followers
}

/// Someone, those with them who follow them, those who follow those, and so on.
pub fn party_of(context: &Context, leader: Id) -> Vec<Id> {
    let mut party = vec![leader];
    let mut next = 0;
    while let Some(&member) = party.get(next) {
        // Each has only one leader, so only the first can come round again.
        let followers = followers_of(context, member).into_iter().map(Actor::id);
        party.extend(followers.filter(|&id| id != leader));
        next += 1;
    }
    party
}
