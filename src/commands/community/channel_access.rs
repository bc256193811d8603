//! What a channel may be called, and who may be on it.

use crate::context::Context;
use crate::messages::keys;
use crate::resolve::{Outcome, Refusal};
use crate::world::{ChannelAccess, Id, Millis, Role};

pub(super) const PUBLIC: &str = "public";
/// Whoever has a role may be on it, and nobody else.
pub(super) const STAFF: &str = "staff";
/// A history that has been silent so long makes way for a new one's, and a closed channel's name is free after it.
pub(super) const UNUSED_AFTER_MS: Millis = 7 * 24 * 60 * 60 * 1000;
const LONGEST_NAME: usize = 20;
const MOST_JOINED: usize = 20;

pub(super) fn channel_name(typed: &str) -> Result<String, Refusal> {
    let name = typed.to_lowercase();
    let is_one_word = (1..=LONGEST_NAME).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if is_one_word && !matches!(&*name, "join" | "leave" | "history") {
        return Ok(name);
    }
    Err(format!("A channel's name is one word of up to {LONGEST_NAME} letters and digits. See 'help channel'.").into())
}

/// Refuses someone who may not read a channel or speak on it.
pub(super) fn check_admitted(context: &Context, player: Id, name: &str) -> Outcome {
    let world = &context.world;
    let key = &world[player].key;
    let Some(channel) = world
        .community
        .channel(name)
        .filter(|channel| channel.access != ChannelAccess::Open)
    else {
        if name == STAFF && context.sessions.role(player) < Role::Storyteller {
            return Err("That channel is for the staff alone. 'ticket' reaches them.".into());
        }
        return Ok(());
    };
    match &channel.access {
        ChannelAccess::Private(membership) if membership.members.contains(key) => Ok(()),
        ChannelAccess::Private(membership) if membership.invited.contains(key) => {
            Err(format!("You are invited to {name}. 'channel join {name}' accepts.").into())
        }
        ChannelAccess::Private(_) => Err(format!("The channel {name} is private.").into()),
        ChannelAccess::Closed if world.now < channel.last_used + UNUSED_AFTER_MS => {
            Err(format!("The channel {name} has been closed.").into())
        }
        ChannelAccess::Closed | ChannelAccess::Open => Ok(()),
    }
}

/// Whether someone reads what is said on a channel.
pub(in crate::commands) fn is_on_channel(context: &Context, player: Id, name: &str) -> bool {
    let world = &context.world;
    match world.community.membership(name) {
        Some(membership) => membership.members.contains(&world[player].key),
        None => {
            world.profile(player).channels.contains(name)
                && check_admitted(context, player, name).is_ok()
        }
    }
}

pub(super) fn check_room_to_join(context: &Context, player: Id) -> Outcome {
    let world = &context.world;
    let memberships = world
        .community
        .channels()
        .filter_map(|(name, _)| world.community.membership(name));
    let private = memberships.filter(|membership| membership.members.contains(&world[player].key));
    if world.profile(player).channels.len() + private.count() >= MOST_JOINED {
        return Err(format!("You can be on up to {MOST_JOINED} channels. Leave one first.").into());
    }
    Ok(())
}

/// Removes a channel and its history.
pub(super) fn forget_channel(context: &mut Context, name: &str) {
    context.world.remove_channel(name);
    context.archive.remove_all(keys::lines_of(name));
}
