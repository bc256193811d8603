//! Channels: talk out of character, across the whole world. A name is nobody's to take: a channel is whoever has
//! joined it, and only the room for histories is limited.

use std::collections::BTreeSet;

use serde_json::json;

use super::remarks::{after_name, check_keepable};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::and_list;
use crate::grammar::first_word;
use crate::narration::data::CHANNEL_TEXT;
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal};
use crate::rules::expression::check_voice;
use crate::sessions::Message;
use crate::text::{Style, plain};
use crate::world::{Actor, Id, KnownAs, Millis, Role, World};

pub(in crate::commands) const CHANNELS: &[Verb] = &[
    Verb {
        names: &["channel", "channels"],
        usage: "channel\nchannel NAME TEXT\nchannel join|leave NAME\nchannel history NAME [NUMBER]",
        help: "Talks out of character, under your true name, with everyone who has joined a channel. Anyone may join any \
               channel, and speaking on one joins it or starts it. You can start three, and each remembers its last \
               hundred lines. Alone, it lists the channels. An admin can 'channel remove NAME'.",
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

const PUBLIC: &str = "public";
const LONGEST_NAME: usize = 20;
const MOST_JOINED: usize = 20;
const MOST_FOUNDED: usize = 3;
const MOST_HISTORIES: usize = 200;
/// The history of a channel that has been silent for a week makes way for a new one's.
const UNUSED_AFTER_MS: Millis = 7 * 24 * 60 * 60 * 1000;
const USUAL_HISTORY: usize = 20;

fn channel_name(typed: &str) -> Result<String, Refusal> {
    let name = typed.to_lowercase();
    let is_one_word = (1..=LONGEST_NAME).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if is_one_word && !matches!(&*name, "join" | "leave" | "history") {
        return Ok(name);
    }
    Err(format!("A channel's name is one word of up to {LONGEST_NAME} letters and digits. See 'help channel'.").into())
}

fn channel(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (first, rest) = first_word(command.rest);
    let (second, count) = first_word(rest);
    let text = match &*first.to_lowercase() {
        "" => list(&context.world, me),
        "join" => {
            let name = channel_name(second)?;
            if context.world.profile(me).channels.contains(&name) {
                return Err(format!("You are already on {name}.").into());
            }
            return join(context, me, &name);
        }
        "leave" => {
            let name = channel_name(second)?;
            let was_on = context.world.profile_mut(me).channels.remove(&name);
            if was_on {
                format!("You leave {name}.")
            } else {
                format!("You are not on {name}.")
            }
        }
        "history" => history(
            &context.world,
            command.actor,
            &channel_name(second)?,
            count.parse().unwrap_or(USUAL_HISTORY),
        ),
        "remove" if context.sessions.role(me) == Role::Admin => {
            return remove(context, command.actor, &channel_name(second)?);
        }
        "remove" => {
            return Err(
                "Only an admin can remove a channel. 'channel leave NAME' takes you off one."
                    .into(),
            );
        }
        _ => return speak(context, command.actor, &channel_name(first)?, rest),
    };
    context.tell(me, text);
    Ok(())
}

fn list(world: &World, me: Id) -> String {
    let joined = &world.profile(me).channels;
    let all: BTreeSet<&str> = world
        .community
        .channels()
        .chain(joined.iter().map(String::as_str))
        .chain([PUBLIC])
        .collect();
    let entry = |name: &str| {
        if joined.contains(name) {
            format!("{name} (joined)")
        } else {
            name.to_owned()
        }
    };
    format!(
        "Channels: {}.",
        and_list(&all.into_iter().map(entry).collect::<Vec<_>>())
    )
}

fn history(world: &World, reader: Actor, name: &str, count: usize) -> String {
    let mut past: Vec<&str> = Vec::new();
    for remark in world.community.history(name) {
        let by = world.cast().get(&remark.by);
        if by.is_none_or(|by| !world.characters_blocked_by_name(world.character(reader), by)) {
            past.push(&remark.line);
        }
    }
    let shown = &past[past.len().saturating_sub(count)..];
    if shown.is_empty() {
        format!("Nothing has been said on {name}.")
    } else {
        lines(shown)
    }
}

fn join(context: &mut Context, me: Id, name: &str) -> Outcome {
    if context.world.profile(me).channels.len() >= MOST_JOINED {
        return Err(format!("You can be on up to {MOST_JOINED} channels. Leave one first.").into());
    }
    context
        .world
        .profile_mut(me)
        .channels
        .insert(name.to_owned());
    context.tell(
        me,
        format!("You join {name}. 'channel history {name}' shows what has been said."),
    );
    Ok(())
}

fn speak(context: &mut Context, actor: Actor, name: &str, text: &str) -> Outcome {
    let me = actor.id();
    check_voice(context, me)?;
    if text.is_empty() {
        return Err(format!("Say what on {name}? Try 'channel {name} hello'.").into());
    }
    check_keepable("A line on a channel", text)?;
    let was_member = context.world.profile(me).channels.contains(name);
    if !was_member {
        join(context, me, name)?;
    }
    let has_history = make_room_for_history(&mut context.world, me, name);
    if !has_history && !was_member {
        context.tell(me, Style::Aside.paint(&format!("There is no room to keep a history of {name}, so only those who are on will read it.")));
    }
    let world = &context.world;
    let talker = world.name_of(actor);
    let line = format!(
        "{} {}{}",
        Style::Aside.paint(&format!("[{name}]")),
        Style::Person.paint(talker),
        after_name(text)
    );
    let json = json!({ "channel": name, "talker": talker, "text": plain(&line) }).to_string();
    let is_reader =
        |id: &Id| world.profile(*id).channels.contains(name) && !world.blocked_by_name(*id, me);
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
    if has_history {
        context.world.add_remark(name, me, line);
    }
    Ok(())
}

/// Returns whether a line on this channel can be kept. A founder at their limit gives up only their own unused ones.
fn make_room_for_history(world: &mut World, speaker: Id, name: &str) -> bool {
    let community = &world.community;
    if name == PUBLIC || community.history(name).next().is_some() {
        return true;
    }
    let mut rivals: Vec<_> = community
        .channels()
        .filter(|other| *other != PUBLIC)
        .filter_map(|other| community.history(other).next_back())
        .collect();
    let is_own = |founder: &Option<_>| founder.as_ref() == Some(&world[speaker].key);
    if rivals.iter().filter(|last| is_own(&last.founder)).count() >= MOST_FOUNDED {
        rivals.retain(|last| is_own(&last.founder));
    } else if rivals.len() < MOST_HISTORIES {
        return true;
    }
    match rivals.into_iter().min_by_key(|last| last.at) {
        Some(last) if last.at + UNUSED_AFTER_MS <= world.now => {
            world.forget_channel(&last.channel.clone());
            true
        }
        _ => false,
    }
}

/// Forgets a channel's history, and takes everyone off it.
fn remove(context: &mut Context, admin: Actor, name: &str) -> Outcome {
    let world = &mut context.world;
    let members: Vec<Id> = world
        .everything()
        .filter(|&id| world.is_player(id) && world.profile(id).channels.contains(name))
        .collect();
    if members.is_empty() && world.community.history(name).next().is_none() {
        return Err(
            format!("No channel called {name} has any members or history to remove.").into(),
        );
    }
    world.forget_channel(name);
    for &member in &members {
        world.profile_mut(member).channels.remove(name);
    }
    let others: Vec<Id> = members.into_iter().filter(|&id| id != admin.id()).collect();
    context.inform(
        &others,
        &Style::Aside.paint(&format!("An admin has removed the channel {name}.")),
    );
    context.audit(admin, format!("remove channel {name}"));
    context.tell(
        admin.id(),
        format!("The channel {name} is removed, with its history."),
    );
    Ok(())
}
