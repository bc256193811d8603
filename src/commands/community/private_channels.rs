//! Private channels: starting and closing them, and who belongs.

use super::channel_access::{
    PUBLIC, STAFF, UNUSED_AFTER_MS, channel_name, check_admitted, check_room_to_join,
    forget_channel, is_on_channel,
};
use super::remarks::{character_named, check_not_a_guest};
use crate::commands::verb::Command;
use crate::context::Context;
use crate::english::and_list;
use crate::resolve::{Outcome, Refusal};
use crate::rules::expression::check_voice;
use crate::rules::messages::{
    MessageReader, Outgoing, Quota, alert, all_or_nothing, new_missive, send_letter, spend,
};
use crate::world::definition::Key;
use crate::world::{Channel, ChannelAccess, Membership, Millis, World};

const MOST_PRIVATE: usize = 200;
const MOST_FOUNDED: usize = 5;
/// With those who are invited.
const MOST_MEMBERS: usize = 100;
/// When there is no room for another, one that has been silent so long makes way.
const ABANDONED_AFTER_MS: Millis = 90 * 24 * 60 * 60 * 1000;

/// A copy of who belongs to a channel, less those who have been deleted.
fn membership_of(world: &World, name: &str) -> Option<Membership> {
    let mut membership = world.community.membership(name)?.clone();
    membership
        .members
        .retain(|key| world.cast().get(key).is_some());
    membership
        .invited
        .retain(|key| world.cast().get(key).is_some());
    Some(membership)
}

/// Whether a character is shown that they are invited. A channel's name is its owner's text, which a block stops.
pub(super) fn shows_invitation(world: &World, membership: &Membership, guest: &Key) -> bool {
    let owner = membership
        .members
        .iter()
        .find_map(|key| world.cast().get(key));
    match (owner, world.cast().get(guest)) {
        (Some(owner), Some(guest)) => {
            membership.invited.contains(&guest.key) && !world.characters_blocked(owner, guest)
        }
        _ => false,
    }
}

fn set_membership(world: &mut World, name: &str, membership: Membership) {
    if let Some(channel) = world.community.channel(name) {
        let access = ChannelAccess::Private(membership);
        world.put_channel(
            name,
            Channel {
                access,
                ..channel.clone()
            },
        );
    }
}

fn as_member(context: &Context, command: &Command, name: &str) -> Result<Membership, Refusal> {
    check_admitted(context, command.me(), name)?;
    let open = "That is only for a private channel, which 'channel create NAME' starts. 'who' lists everyone who is on.";
    Ok(membership_of(&context.world, name).ok_or(open)?)
}

fn as_owner(context: &Context, command: &Command, name: &str) -> Result<Membership, Refusal> {
    let membership = as_member(context, command, name)?;
    if membership.members.first() != Some(&context.world[command.me()].key) {
        return Err(format!("Only the owner of {name} can do that.").into());
    }
    Ok(membership)
}

/// Tells some characters, other than the typist, what has happened to a channel.
fn announce(context: &mut Context, command: &Command, readers: &[Key], news: String) {
    let typist = context.world[command.me()].key.clone();
    alert(context, "", |_, reader| {
        (*reader.key() != typist && readers.contains(reader.key())).then(|| news.clone())
    });
}

pub(super) fn create(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    let me = command.me();
    let name = channel_name(typed)?;
    check_not_a_guest(context, command)?;
    check_voice(context, me)?;
    check_room_to_join(context, me)?;
    let world = &context.world;
    let founder = MessageReader::of(context, command.actor);
    let mut lapsed = Vec::new();
    let mut others = Vec::new();
    for (other, channel) in world.community.channels() {
        match channel.access {
            ChannelAccess::Open => {}
            ChannelAccess::Closed if channel.last_used + UNUSED_AFTER_MS <= world.now => {
                lapsed.push(other.to_owned())
            }
            ChannelAccess::Closed | ChannelAccess::Private(_) => others.push((other, channel)),
        }
    }
    let is_in_use = (world.community.channel(&name).is_some() && !lapsed.contains(&name))
        || context.sessions.all().any(|(id, _)| {
            id != me && !world.profile(id).hidden && is_on_channel(context, id, &name)
        });
    if is_in_use || name == PUBLIC || name == STAFF {
        return Err(format!("There is a channel called {name} already.").into());
    } else if others
        .iter()
        .filter(|(_, channel)| founder.plays(world, channel.founder.as_ref()))
        .count()
        >= MOST_FOUNDED
    {
        return Err(format!("You can start up to {MOST_FOUNDED} private channels, and a closed one counts for a week.").into());
    } else if others.len() >= MOST_PRIVATE {
        match others.iter().min_by_key(|(_, channel)| channel.last_used) {
            Some((other, channel)) if channel.last_used + ABANDONED_AFTER_MS <= world.now => {
                lapsed.push(other.to_string())
            }
            _ => {
                return Err(
                    "There is no room for another private channel. 'ticket' reaches the staff."
                        .into(),
                );
            }
        }
    }
    for other in lapsed {
        forget_channel(context, &other);
    }
    let membership = Membership {
        members: vec![founder.key().clone()],
        invited: Vec::new(),
    };
    let channel = Channel {
        founder: Some(founder.key().clone()),
        last_line: 0,
        last_used: context.world.now,
        access: ChannelAccess::Private(membership),
    };
    context.world.put_channel(&name, channel);
    context.world.profile_mut(me).channels.remove(&name);
    Ok(format!(
        "You start the private channel {name}. 'channel invite {name} NAME' lets someone in, who can then read its history."
    ))
}

/// Someone who has blocked the owner is listed as invited like anyone else, and is not told.
pub(super) fn invite(
    context: &mut Context,
    command: &Command,
    name: &str,
    typed: &str,
) -> Result<String, Refusal> {
    let mut membership = as_owner(context, command, name)?;
    check_voice(context, command.me())?;
    let guest = character_named(&context.world, typed)?.clone();
    let who = guest.name.text();
    if membership.members.contains(&guest.key) || membership.invited.contains(&guest.key) {
        return Err(format!("{who} is on {name} already, or has been invited.").into());
    } else if membership.members.len() + membership.invited.len() >= MOST_MEMBERS {
        return Err(format!(
            "A private channel can have up to {MOST_MEMBERS} members and invitations."
        )
        .into());
    } else if context.world.has_blocked_by_name(command.me(), &guest) {
        return Err(format!("You have blocked {who}. 'unblock' them first.").into());
    } else if guest.account.is_a_guests() {
        return Err(format!("{who} is a guest, and cannot be on a private channel.").into());
    }
    let owner = MessageReader::of(context, command.actor);
    let text =
        format!("You are invited to the private channel {name}. 'channel join {name}' accepts.");
    let letter = Outgoing {
        missive: new_missive(
            &context.world,
            Some(owner.key()),
            &format!("An invitation to {name}"),
            &text,
        ),
        readers: std::slice::from_ref(&guest.key),
        enclosed: Vec::new(),
    };
    all_or_nothing(context, |context| {
        spend(context, &owner, Quota::Letters)?;
        send_letter(context, &letter).map_err(Refusal::from)
    })?;
    membership.invited.push(guest.key.clone());
    set_membership(&mut context.world, name, membership);
    Ok(format!("You invite {who} to {name}, by mail."))
}

/// For someone who is not on the channel.
pub(super) fn accept(context: &mut Context, command: &Command, name: &str) -> Outcome {
    let me = command.me();
    let joiner = context.world.character(command.actor).clone();
    let mut membership = membership_of(&context.world, name).unwrap_or_default();
    if !membership.invited.contains(&joiner.key) {
        return check_admitted(context, me, name);
    }
    check_room_to_join(context, me)?;
    membership.invited.retain(|key| *key != joiner.key);
    // Those who are on it should know who is listening, even one whose words they will not read.
    announce(
        context,
        command,
        &membership.members,
        format!("{} has joined {name}", joiner.name.text()),
    );
    membership.members.push(joiner.key);
    set_membership(&mut context.world, name, membership);
    Ok(())
}

/// An owner who leaves passes the channel to whoever has been on it longest, and the last to leave closes it.
pub(super) fn leave(context: &mut Context, command: &Command, name: &str) -> String {
    let leaver = context.world.character(command.actor).clone();
    let mut membership = membership_of(&context.world, name).unwrap_or_default();
    let Some(place) = membership.members.iter().position(|key| *key == leaver.key) else {
        membership.invited.retain(|key| *key != leaver.key);
        set_membership(&mut context.world, name, membership);
        return format!("You are not on {name}, and have no invitation to it now.");
    };
    membership.members.remove(place);
    let Some(heir) = membership
        .members
        .first()
        .and_then(|key| context.world.cast().get(key))
    else {
        shut(context, name);
        return format!("You leave {name}, which closes it.");
    };
    let passing = if place == 0 {
        format!(", which is now {}'s", heir.name.text())
    } else {
        String::new()
    };
    announce(
        context,
        command,
        &membership.members,
        format!("{} has left {name}{passing}", leaver.name.text()),
    );
    set_membership(&mut context.world, name, membership);
    format!("You leave {name}{passing}.")
}

pub(super) fn kick(
    context: &mut Context,
    command: &Command,
    name: &str,
    typed: &str,
) -> Result<String, Refusal> {
    let mut membership = as_owner(context, command, name)?;
    let other = character_named(&context.world, typed)?.clone();
    let who = other.name.text();
    if other.key == membership.members[0] {
        return Err(format!("'channel leave {name}' takes you off it.").into());
    } else if membership.members.contains(&other.key) {
        announce(
            context,
            command,
            &membership.members,
            format!("{who} has been removed from {name}"),
        );
    } else if !membership.invited.contains(&other.key) {
        return Err(format!("{who} is not on {name}.").into());
    }
    membership.members.retain(|key| *key != other.key);
    membership.invited.retain(|key| *key != other.key);
    set_membership(&mut context.world, name, membership);
    Ok(format!("You remove {who} from {name}."))
}

pub(super) fn hand_over(
    context: &mut Context,
    command: &Command,
    name: &str,
    typed: &str,
) -> Result<String, Refusal> {
    let mut membership = as_owner(context, command, name)?;
    let heir = character_named(&context.world, typed)?.clone();
    let who = heir.name.text();
    let place = membership.members.iter().position(|key| *key == heir.key);
    membership.members[..=place.ok_or_else(|| format!("{who} is not on {name}."))?].rotate_right(1);
    let news = format!("{who} now owns {name}");
    announce(context, command, &membership.members, news.clone());
    set_membership(&mut context.world, name, membership);
    Ok(news + ".")
}

/// Who belongs, which says nothing of who is on.
pub(super) fn members(context: &Context, command: &Command, name: &str) -> Result<String, Refusal> {
    let Membership { members, invited } = as_member(context, command, name)?;
    let names = |keys: &[Key]| {
        let characters = keys.iter().filter_map(|key| context.world.cast().get(key));
        and_list(
            &characters
                .map(|character| character.name.text())
                .collect::<Vec<_>>(),
        )
    };
    let mut text = format!(
        "On {name}: {}. Its owner is {}.",
        names(&members),
        names(&members[..1])
    );
    if !invited.is_empty() {
        text += &format!(" Invited: {}.", names(&invited));
    }
    Ok(text)
}

pub(super) fn close(
    context: &mut Context,
    command: &Command,
    name: &str,
) -> Result<String, Refusal> {
    let membership = as_owner(context, command, name)?;
    announce(
        context,
        command,
        &membership.members,
        format!("The channel {name} has been closed"),
    );
    shut(context, name);
    Ok(format!("You close {name}, and its history is gone."))
}

/// Removes a private channel's members and history, and rests its name.
pub(super) fn shut(context: &mut Context, name: &str) {
    let founder = context
        .world
        .community
        .channel(name)
        .and_then(|channel| channel.founder.clone());
    forget_channel(context, name);
    let closed = Channel {
        founder,
        last_line: 0,
        last_used: context.world.now,
        access: ChannelAccess::Closed,
    };
    context.world.put_channel(name, closed);
}
