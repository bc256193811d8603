//! Channels: talk out of character, across the whole world. An open channel's name is nobody's to take: it is whoever
//! has joined it, and only the room for histories is limited.

use std::collections::BTreeSet;

use serde_json::json;

use super::channel_access::{
    PUBLIC, STAFF, UNUSED_AFTER_MS, channel_name, check_admitted, check_room_to_join,
    forget_channel, is_on_channel,
};
use super::private_channels as private;
use super::remarks::{after_name, check_keepable};
use crate::archive::Query;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::and_list;
use crate::grammar::first_word;
use crate::messages::{ChannelLine, keys};
use crate::narration::data::CHANNEL_TEXT;
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal};
use crate::rules::expression::check_voice;
use crate::rules::messages::{MessageReader, Withholding, new_missive};
use crate::sessions::Message;
use crate::text::{Style, plain};
use crate::world::{Actor, Channel, ChannelAccess, Id, KnownAs, Role, World};

pub(in crate::commands) const CHANNELS: &[Verb] = &[
    Verb {
        names: &["channel", "channels"],
        usage: "channel\nchannel NAME TEXT\nchannel join|leave NAME\nchannel history NAME [NUMBER]\n\
                channel create|members|close NAME\nchannel invite|kick|owner NAME PLAYER",
        help: "Talks out of character, under your true name, with everyone who has joined a channel. Anyone may join an open \
               channel, and speaking on one joins it or starts it. You can start three, and each remembers its last \
               hundred lines. Alone, it lists the channels.\n\
               'channel create NAME' starts a private one, which only those whom its owner invites can join or read. \
               The channel 'staff' is for staff alone. An admin can 'channel remove NAME'.",
        handler: Handler::Run(channel),
    },
    Verb {
        names: &["chat"],
        usage: "chat TEXT",
        help: "Talks on the channel 'public'.",
        handler: Handler::Run(|context, command| {
            speak(context, command.actor, PUBLIC, command.rest)
        }),
    },
];

const MOST_FOUNDED: usize = 3;
const MOST_HISTORIES: usize = 200;
const USUAL_HISTORY: usize = 20;
/// How many lines a channel remembers.
const LONGEST_HISTORY: usize = 100;

fn channel(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (first, rest) = first_word(command.rest);
    let (second, more) = rest.split_once([' ', '=']).unwrap_or((rest, ""));
    let more = more.trim_start_matches([' ', '=']);
    let name = || channel_name(second);
    let text = match &*first.to_lowercase() {
        "" => list(context, me),
        "join" => join(context, command, &name()?)?,
        "leave" => leave(context, command, &name()?),
        "history" => history(
            context,
            command,
            &name()?,
            more.parse().unwrap_or(USUAL_HISTORY),
        )?,
        "remove" if context.sessions.role(me) == Role::Admin => {
            remove(context, command.actor, &name()?)?
        }
        "remove" => {
            return Err(
                "Only an admin can remove a channel. 'channel leave NAME' takes you off one."
                    .into(),
            );
        }
        // An open channel may have had one of the newer orders for its name.
        word if context.world.profile(me).channels.contains(word) => {
            return speak(context, command.actor, word, rest);
        }
        "create" => private::create(context, command, rest)?,
        "members" => private::members(context, command, &name()?)?,
        "close" => private::close(context, command, &name()?)?,
        "invite" => private::invite(context, command, &name()?, more)?,
        "kick" => private::kick(context, command, &name()?, more)?,
        "owner" => private::hand_over(context, command, &name()?, more)?,
        _ => return speak(context, command.actor, &channel_name(first)?, rest),
    };
    context.tell(me, text);
    Ok(())
}

fn list(context: &Context, me: Id) -> String {
    let world = &context.world;
    let mut all: BTreeSet<&str> = world.community.channels().map(|(name, _)| name).collect();
    all.extend(world.profile(me).channels.iter().map(String::as_str));
    all.extend([PUBLIC, STAFF]);
    let mut entries = Vec::new();
    for name in all {
        let access = world.community.channel(name).map(|channel| &channel.access);
        entries.push(match access {
            Some(ChannelAccess::Private(membership))
                if private::shows_invitation(world, membership, &world[me].key) =>
            {
                format!("{name} (invited)")
            }
            _ if check_admitted(context, me, name).is_err() => continue,
            Some(ChannelAccess::Private(_)) => format!("{name} (private)"),
            _ if is_on_channel(context, me, name) => format!("{name} (joined)"),
            Some(ChannelAccess::Closed) => continue,
            Some(ChannelAccess::Open) | None => name.to_owned(),
        });
    }
    format!("Channels: {}.", and_list(&entries))
}

fn shown(channel: &str, talker: &str, text: &str) -> String {
    format!(
        "{} {}{}",
        Style::Aside.paint(&format!("[{channel}]")),
        Style::Person.paint(talker),
        after_name(text)
    )
}

fn history(
    context: &Context,
    command: &Command,
    name: &str,
    count: usize,
) -> Result<String, Refusal> {
    check_admitted(context, command.me(), name)?;
    let world = &context.world;
    let reader = MessageReader::of(context, command.actor).with(Withholding::AllBlocks);
    let found = context
        .archive
        .read(&Query::first(&keys::lines_of(name), LONGEST_HISTORY))?;
    let mut past = Vec::new();
    for ChannelLine { at, missive } in found.values()? {
        if let Some(talker) = missive.by.as_ref().and_then(|key| world.cast().get(key))
            && reader.sees_writing(world, Some(&talker.key), at)
        {
            past.push(shown(name, talker.name.text(), &missive.text));
        }
    }
    Ok(match &past[past.len().saturating_sub(count)..] {
        [] => format!("Nothing has been said on {name}."),
        latest => lines(latest),
    })
}

fn join(context: &mut Context, command: &Command, name: &str) -> Result<String, Refusal> {
    if is_on_channel(context, command.me(), name) {
        return Err(format!("You are already on {name}.").into());
    } else if context.world.community.membership(name).is_some() {
        private::accept(context, command, name)?;
    } else {
        join_open(context, command.me(), name)?;
    }
    Ok(welcome(name))
}

fn welcome(name: &str) -> String {
    format!("You join {name}. 'channel history {name}' shows what has been said.")
}

fn join_open(context: &mut Context, me: Id, name: &str) -> Outcome {
    check_admitted(context, me, name)?;
    check_room_to_join(context, me)?;
    context
        .world
        .profile_mut(me)
        .channels
        .insert(name.to_owned());
    Ok(())
}

fn leave(context: &mut Context, command: &Command, name: &str) -> String {
    let was_on = context
        .world
        .profile_mut(command.me())
        .channels
        .remove(name);
    if context.world.community.membership(name).is_some() {
        private::leave(context, command, name)
    } else if was_on {
        format!("You leave {name}.")
    } else {
        format!("You are not on {name}.")
    }
}

fn speak(context: &mut Context, actor: Actor, name: &str, text: &str) -> Outcome {
    let me = actor.id();
    check_voice(context, me)?;
    check_admitted(context, me, name)?;
    if text.is_empty() {
        return Err(format!("Say what on {name}? Try 'channel {name} hello'.").into());
    }
    check_keepable("A line on a channel", text)?;
    let was_member = is_on_channel(context, me, name);
    if !was_member {
        join_open(context, me, name)?;
        context.tell(me, welcome(name));
    }
    if let Some(channel) = channel_with_history(context, me, name) {
        keep_line(context, me, name, channel, text);
    } else if !was_member {
        let warning = format!(
            "There is no room to keep a history of {name}, so only those who are on will read it."
        );
        context.tell(me, Style::Aside.paint(&warning));
    }
    let world = &context.world;
    let talker = world.name_of(actor);
    let line = shown(name, talker, text);
    let json = json!({ "channel": name, "talker": talker, "text": plain(&line) }).to_string();
    let is_reader = |id: &Id| is_on_channel(context, *id, name) && !world.blocked_by_name(*id, me);
    let readers: Vec<Id> = context
        .sessions
        .all()
        .map(|(id, _)| id)
        .filter(is_reader)
        .collect();
    context.relay(&readers, &line, me, KnownAs::Name);
    for reader in readers {
        if context
            .sessions
            .get(reader)
            .is_some_and(|session| session.data.is_some())
        {
            context.sessions.send(
                reader,
                Message::Data {
                    package: CHANNEL_TEXT,
                    json: json.clone(),
                },
            );
        }
    }
    Ok(())
}

/// It reads nothing, so that talk never waits for the archive.
fn keep_line(context: &mut Context, speaker: Id, name: &str, mut channel: Channel, text: &str) {
    let world = &mut context.world;
    channel.last_line += 1;
    channel.last_used = world.now;
    let missive = new_missive(world, Some(&world[speaker].key), "", text);
    context.archive.put(
        keys::line(name, channel.last_line),
        &ChannelLine {
            at: world.now,
            missive,
        },
    );
    if channel.last_line > LONGEST_HISTORY as u64 {
        context
            .archive
            .remove(keys::line(name, channel.last_line - LONGEST_HISTORY as u64));
    }
    world.put_channel(name, channel);
}

/// A copy of the channel, which is new if need be. `None` if there is no room for its history. A founder at their
/// limit gives up only their own unused ones.
fn channel_with_history(context: &mut Context, speaker: Id, name: &str) -> Option<Channel> {
    let world = &context.world;
    match world.community.channel(name) {
        Some(channel) if channel.access != ChannelAccess::Closed => return Some(channel.clone()),
        _ => {}
    }
    let new = Channel {
        founder: Some(world[speaker].key.clone()),
        last_line: 0,
        last_used: world.now,
        access: ChannelAccess::Open,
    };
    let mut rivals = open_channels(world);
    let is_own = |rival: &(&str, &Channel)| rival.1.founder == new.founder;
    if name == PUBLIC || name == STAFF {
        return Some(new);
    } else if rivals.iter().filter(|rival| is_own(rival)).count() >= MOST_FOUNDED {
        rivals.retain(is_own);
    } else if rivals.len() < MOST_HISTORIES {
        return Some(new);
    }
    let (unused, channel) = rivals
        .into_iter()
        .min_by_key(|(_, channel)| channel.last_used)?;
    if channel.last_used + UNUSED_AFTER_MS > world.now {
        return None;
    }
    let unused = unused.to_owned();
    forget_channel(context, &unused);
    Some(new)
}

/// Those that players have started.
fn open_channels(world: &World) -> Vec<(&str, &Channel)> {
    let mut all: Vec<_> = world.community.channels().collect();
    all.retain(|(name, channel)| {
        channel.access == ChannelAccess::Open && ![PUBLIC, STAFF].contains(name)
    });
    all
}

/// Forgets a channel's history, and takes everyone off it.
fn remove(context: &mut Context, admin: Actor, name: &str) -> Result<String, Refusal> {
    let playing = context.sessions.all().map(|(id, _)| id);
    let mut members: Vec<Id> = playing
        .filter(|&id| is_on_channel(context, id, name))
        .collect();
    if members.is_empty() && context.world.community.channel(name).is_none() {
        return Err(
            format!("No channel called {name} has any members or history to remove.").into(),
        );
    } else if context.world.community.membership(name).is_some() {
        private::shut(context, name);
    } else {
        forget_channel(context, name);
    }
    for &member in &members {
        context.world.profile_mut(member).channels.remove(name);
    }
    members.retain(|&id| id != admin.id());
    context.inform(
        &members,
        &Style::Aside.paint(&format!("An admin has removed the channel {name}.")),
    );
    context.audit(admin, format!("remove channel {name}"));
    Ok(format!("The channel {name} is removed, with its history."))
}
