//! Channels: talk out of character, across the whole world.

use std::collections::BTreeSet;

use serde_json::json;

use super::ooc::remark;
use super::{Command, Outcome, Refusal, Stage, Verb};
use crate::english::and_list;
use crate::grammar::first_word;
use crate::narration::data::CHANNEL_TEXT;
use crate::narration::lines;
use crate::text::{Style, plain};
use crate::world::Id;
use crate::world::session::Message;

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["channel", "channels"],
        usage: "channel\nchannel NAME TEXT\nchannel join|leave NAME\nchannel history NAME [NUMBER]",
        help: "Talks out of character, under your true name, with everyone who has joined a channel. Anyone may join any channel, \
               and speaking on one joins it or starts it. Each remembers its last hundred lines. Alone, it lists the channels.",
        run: channel,
    },
    Verb {
        names: &["chat"],
        usage: "chat TEXT",
        help: "Talks on the channel 'public'.",
        run: |stage, command| speak(stage, command.me, PUBLIC, command.rest),
    },
];

const PUBLIC: &str = "public";
const LONGEST_NAME: usize = 20;
const MOST_JOINED: usize = 20;
const MOST_CHANNELS: usize = 200;

/// A channel that has been silent for a week makes way when there are that many.
const UNUSED_AFTER: crate::world::Millis = 7 * 24 * 60 * 60 * 1000;
const USUAL_HISTORY: usize = 20;

fn name_of(typed: &str) -> Result<String, Refusal> {
    let name = typed.to_lowercase();
    let is_sound = (1..=LONGEST_NAME).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if is_sound && !matches!(&*name, "join" | "leave" | "history") {
        return Ok(name);
    }
    Err(format!("A channel's name is one word of up to {LONGEST_NAME} letters and digits. See 'help channel'.").into())
}

fn channel(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (first, rest) = first_word(rest);
    let (second, count) = first_word(rest);
    let text = match &*first.to_lowercase() {
        "" => {
            let joined = &stage.world.profile(me).channels;
            let all: BTreeSet<&str> = stage
                .world
                .community
                .channels()
                .chain(joined.iter().map(String::as_str))
                .chain([PUBLIC])
                .collect();
            let names: Vec<String> = all
                .iter()
                .map(|&name| {
                    format!(
                        "{name}{}",
                        if joined.contains(name) {
                            " (joined)"
                        } else {
                            ""
                        }
                    )
                })
                .collect();
            format!("Channels: {}.", and_list(&names))
        }
        "join" => {
            let name = name_of(second)?;
            return if join(stage, me, &name)? {
                Ok(())
            } else {
                Err(format!("You are already on {name}.").into())
            };
        }
        "leave" => {
            let name = name_of(second)?;
            let left = stage.world.profile_mut(me).channels.remove(&name);
            if left {
                format!("You leave {name}.")
            } else {
                format!("You are not on {name}.")
            }
        }
        "history" => {
            let (world, name) = (&stage.world, name_of(second)?);
            let shown = world.community.history(&name).filter(|remark| {
                world
                    .find(&remark.by)
                    .is_none_or(|by| !stage.is_known_block(me, by))
            });
            let mut past: Vec<&str> = shown
                .rev()
                .take(count.parse().unwrap_or(USUAL_HISTORY))
                .map(|remark| remark.line.as_str())
                .collect();
            past.reverse();
            if past.is_empty() {
                format!("Nothing has been said on {name}.")
            } else {
                lines(past)
            }
        }
        _ => return speak(stage, me, &name_of(first)?, rest),
    };
    stage.tell(me, text);
    Ok(())
}

/// Returns whether they were not on it already.
fn join(stage: &mut Stage, me: Id, name: &str) -> Result<bool, Refusal> {
    let joined = &stage.world.profile(me).channels;
    if joined.contains(name) {
        return Ok(false);
    } else if joined.len() >= MOST_JOINED {
        return Err(format!("You can be on up to {MOST_JOINED} channels. Leave one first.").into());
    }
    stage.world.profile_mut(me).channels.insert(name.to_owned());
    stage.tell(
        me,
        format!("You join {name}. 'channel history {name}' shows what has been said."),
    );
    Ok(true)
}

fn speak(stage: &mut Stage, me: Id, name: &str, text: &str) -> Outcome {
    stage.check_voice(me)?;
    let community = &stage.world.community;
    if text.is_empty() {
        return Err(format!("Say what on {name}? Try 'channel {name} hello'.").into());
    } else if name != PUBLIC
        && community.history(name).next().is_none()
        && community.channels().count() >= MOST_CHANNELS
    {
        let last_used = |name: &str| {
            community
                .history(name)
                .next_back()
                .map_or(0, |remark| remark.at)
        };
        let quietest = community
            .channels()
            .filter(|name| *name != PUBLIC)
            .min_by_key(|name| last_used(name));
        let unused = quietest
            .filter(|name| last_used(name) + UNUSED_AFTER <= stage.world.now)
            .map(str::to_owned);
        let full = || {
            format!(
                "There are {MOST_CHANNELS} channels already, which is the most. Use one of those."
            )
        };
        stage.world.forget_channel(&unused.ok_or_else(full)?);
    }
    join(stage, me, name)?;
    let (world, talker) = (&stage.world, stage.world.true_name(me).to_owned());
    let line = format!(
        "{} {}{}",
        Style::Aside.paint(&format!("[{name}]")),
        Style::Person.paint(&talker),
        remark(text)
    );
    let members = stage
        .post
        .inboxes()
        .map(|(id, _)| id)
        .filter(|&id| world.profile(id).channels.contains(name));
    let readers: Vec<Id> = members
        .filter(|&id| !stage.is_known_block(id, me))
        .collect();
    stage.inform(&readers, &line, Some(me));
    let json = json!({ "channel": name, "talker": talker, "text": plain(&line) }).to_string();
    for reader in readers {
        if stage.wants_data(reader) {
            stage.post.send(
                reader,
                Message::Data {
                    package: CHANNEL_TEXT,
                    json: json.clone(),
                },
            );
        }
    }
    stage.world.add_remark(name, me, line);
    Ok(())
}

impl Stage {
    /// Whether either has blocked the other by name. A block on a figure does not reach into channels, where a
    /// name that fell silent would give the figure away.
    fn is_known_block(&self, a: Id, b: Id) -> bool {
        let world = &self.world;
        let by_name = |owner: Id, other: Id| {
            world.profile(owner).blocks.iter().any(|entry| {
                entry.listed.who == world[other].key && entry.listed.label == world.true_name(other)
            })
        };
        by_name(a, b) || by_name(b, a)
    }
}
