//! Narration, events in any sense, and asking who is behind them.

use super::leave::{audit, check_is_included, check_is_staff, remit, remit_to_tell};
use super::phrasing::{place_named, split_at_bar, split_directions};
use crate::commands::community::player_who_is_on;
use crate::commands::speaking::{QuotedSpeech, draft_narration, in_lines};
use crate::commands::staff::node_with_id;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::{Context, Remit};
use crate::english::{and_list, duration, or_list};
use crate::grammar::{Words, first_word};
use crate::narration::lines;
use crate::resolve::{self, Outcome, Refusal, excerpt};
use crate::rules::expression::{Staging, Tale, narrate, tell_of_unknown_names};
use crate::text::plain;
use crate::world::definition::{Kind, Notice, Scope, Sense};

pub(in crate::commands) const NARRATING: &[Verb] = &[
    Verb {
        names: &["narrate"],
        usage: "narrate TEXT\nnarrate [quietly|loudly] at PLACE: TEXT\nnarrate to NAME [and NAME]: TEXT\n\
                narrate here|area|outdoors|world: TEXT\nnarrate in ROOM: TEXT",
        help: "For storytellers. Tells the room what happens, with no name before it and <Story> on every line. From a place \
               it reaches that part of the room, and what is in double quotes is heard from there as speech. '@ann' names \
               someone as each reader knows them, and '%r' starts a new line. Only staff reach beyond the room.",
        handler: Handler::Run(narrate_prose),
    },
    Verb {
        names: &["cue"],
        usage: "cue SENSE [faint|soft|loud|overwhelming|DECIBELS] [glowing] [at PLACE|to NAME]: TEXT [| TEXT FROM AFAR]",
        help: "For storytellers. Raises a sight, a sound, a smell or an event in any other sense, which only those who \
               perceive it read: 'cue sound loud at door: Three blows shake the door. | Someone is hammering.' It crosses \
               the room unless it is faint or soft, and a loud or strong one carries next door.",
        handler: Handler::Run(cue),
    },
    Verb {
        names: &["narrator"],
        usage: "narrator",
        help: "Tells you who wrote the lines marked <Story> that you have lately read. 'block' and 'report' work on a \
               storyteller as on anyone.",
        handler: Handler::Run(name_narrators),
    },
];

/// A longer opening than this, before a colon, is prose.
const MOST_DIRECTIONS: usize = 12;
/// In decibels: a scream, which is as far as an ordinary player's voice goes.
const LOUD: i32 = 100;

fn narrate_prose(context: &mut Context, command: &Command) -> Outcome {
    remit(context, command).map_err(|_| {
        "Only a storyteller, or whoever runs a scene, can narrate. To open a line of your own with something other than \
         your name, try 'emote The door bangs behind @me.'"
    })?;
    let remit = remit_to_tell(context, command)?;
    let (directions, text) = directions_and_prose(command.rest)?;
    let (notice, directions) = match first_word(directions) {
        ("quietly", rest) => (Notice::Normal, rest),
        ("loudly", rest) => (Notice::Dramatic, rest),
        _ => (Notice::Significant, directions),
    };
    let stagings = stagings(context, &remit, directions)?;
    let speech = match stagings[..] {
        [Staging::At(_)] => QuotedSpeech::Heard,
        _ => QuotedSpeech::Read,
    };
    check_has_words(text, "Narrate what? Try 'narrate The fire sinks low.'")?;
    let view = context.view(command.me());
    let tale = Tale {
        prose: draft_narration(&view, &in_lines(text)?, speech, Vec::new())?,
        afar: None,
        sense: None,
        strength: notice.strength(),
        glows: false,
    };
    tell(context, &remit, command, &stagings, &tale);
    Ok(())
}

/// What looks like a direction is never shown as prose, so that a slip cannot put a secret before the room.
fn directions_and_prose(typed: &str) -> Result<(&str, &str), Refusal> {
    let is_lead = |word: &str| matches!(word, "at" | "to" | "in" | "quietly" | "loudly");
    let opening = first_word(typed).0;
    if let Some((directions, text)) = split_directions(typed) {
        let is_scope = ["here", "area", "outdoors", "world"].contains(&directions);
        let is_led = is_lead(opening) || opening.eq_ignore_ascii_case("to");
        if is_scope || (is_led && directions.split(' ').count() <= MOST_DIRECTIONS) {
            return Ok((directions, text));
        }
    }
    if is_lead(opening) {
        return Err("Put a colon after the place or the name, as in 'narrate to ann: TEXT'. If it is all for the room, \
                    begin with a capital."
            .into());
    }
    Ok(("", typed))
}

fn check_has_words(text: &str, advice: &str) -> Outcome {
    if in_lines(text)?.trim_matches(['"', ' ']).is_empty() {
        return Err(advice.into());
    }
    Ok(())
}

fn stagings(context: &Context, remit: &Remit, directions: &str) -> Result<Vec<Staging>, Refusal> {
    let me = remit.teller.id();
    let world = &context.world;
    let directions = directions.to_lowercase();
    let here = world[me].node();
    let (room, scope) = match first_word(&directions) {
        ("" | "here", "") | ("in", "here") => (here, Scope::Here),
        ("area", "") => (here, Scope::Area),
        ("outdoors", "") => (here, Scope::Outdoors),
        ("world", "") => (here, Scope::World),
        ("at", place) => return Ok(vec![Staging::At(place_named(context, me, place)?)]),
        ("to", names) => {
            let names = names.split(',').flat_map(|names| names.split(" and "));
            return names
                .map(|name| to_player(context, remit, name.trim()))
                .collect();
        }
        ("in", id) => {
            check_is_staff(remit, "Narrating in another room")?;
            let room = node_with_id(world, me, id).ok();
            let room = room.filter(|&room| world[room].kind() == Kind::Room);
            let advice = "No room has that id. For a place in this room, use 'at PLACE'.";
            (room.ok_or(advice)?, Scope::Here)
        }
        _ => {
            let words = excerpt(&directions);
            return Err(
                format!("\"{words}\" does not say where. Use 'at PLACE' or 'to NAME'.").into(),
            );
        }
    };
    if scope != Scope::Here {
        check_is_staff(remit, "Narrating beyond the room")?;
    }
    Ok(vec![Staging::Around { room, scope }])
}

/// Someone whom the teller sees or, for staff, anyone who is on.
fn to_player(context: &Context, remit: &Remit, name: &str) -> Result<Staging, Refusal> {
    let me = remit.teller.id();
    let view = context.view(me);
    match resolve::other_person(&view, &Words::new(name).list()) {
        Ok(player) if context.world.is_player(player) => {
            check_is_included(context, remit, player)?;
            let called = plain(&view.the(player));
            Ok(Staging::To { player, called })
        }
        Ok(_) => Err("Only a player can be narrated to.".into()),
        Err(miss) if miss.is_question() || !remit.is_staff() => Err(miss),
        Err(_) => {
            let player = player_who_is_on(context, me, name)?;
            Ok(Staging::To {
                player: player.id(),
                called: context.world.name_of(player).to_owned(),
            })
        }
    }
}

fn tell(
    context: &mut Context,
    remit: &Remit,
    command: &Command,
    stagings: &[Staging],
    tale: &Tale,
) {
    audit(context, remit, command);
    for staging in stagings {
        narrate(context, remit, staging, tale);
    }
    tell_of_unknown_names(context, command.me(), &tale.prose);
}

fn cue(context: &mut Context, command: &Command) -> Outcome {
    const ADVICE: &str =
        "Give a sense, a colon and what is perceived: 'cue sound at door: Someone knocks.'";
    let remit = remit_to_tell(context, command)?;
    let (directions, text) = split_directions(command.rest).ok_or(ADVICE)?;
    let (sense, mut directions) = first_word(directions);
    let sense = sense_named(context, sense)?;
    let mut strength = Notice::Dramatic.strength();
    let mut glows = false;
    loop {
        let (word, rest) = first_word(directions);
        match strength_named(word) {
            Some(named) => strength = named,
            None if word == "glowing" => glows = true,
            None => break,
        }
        directions = rest;
    }
    let strongest = Notice::Overwhelming.strength();
    if strength > strongest {
        return Err(format!("An event can be up to {strongest} decibels strong.").into());
    } else if strength > LOUD {
        check_is_staff(&remit, "Anything stronger than a scream")?;
    }
    let stagings = stagings(context, &remit, directions)?;
    let (near, afar) = split_at_bar(text);
    check_has_words(near, ADVICE)?;
    let view = context.view(command.me());
    let draft =
        |text: &str, cast| draft_narration(&view, &in_lines(text)?, QuotedSpeech::Read, cast);
    let prose = draft(near, Vec::new())?;
    let tale = Tale {
        afar: match afar {
            "" => None,
            _ => Some(draft(afar, prose.cast.clone())?),
        },
        prose,
        sense: Some(sense),
        strength,
        glows,
    };
    tell(context, &remit, command, &stagings, &tale);
    Ok(())
}

fn sense_named(context: &Context, word: &str) -> Result<Sense, Refusal> {
    let declared = context.world.library().senses.iter();
    let mut senses = Sense::BUILT_IN.to_vec();
    senses.extend(declared.map(|def| Sense::from(def.id.clone())));
    let sense = Sense::from(word.to_owned());
    if senses.contains(&sense) {
        return Ok(sense);
    }
    let ids: Vec<&str> = senses.iter().map(Sense::id).collect();
    Err(format!("Begin with the sense: {}.", or_list(&ids)).into())
}

/// In decibels.
fn strength_named(word: &str) -> Option<i32> {
    match word {
        "faint" => Some(Notice::Normal.strength()),
        "soft" => Some(Notice::Significant.strength()),
        "loud" | "strong" => Some(LOUD),
        "overwhelming" => Some(Notice::Overwhelming.strength()),
        _ => word.parse::<u16>().ok().map(i32::from),
    }
}

fn name_narrators(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let mut told = Vec::new();
    if let Some(session) = context.sessions.get(me) {
        for (byline, at) in session.story.narrators.iter().rev() {
            let when = match world.now - at {
                0..60_000 => "just now".to_owned(),
                since => format!("{} ago", duration(since)),
            };
            told.push(format!("The story was told by {byline} {when}."));
        }
    }
    let view = context.view(me);
    let mut bylines = Vec::new();
    for id in world
        .nodes_around(view.room)
        .chain(world.subtree(view.room))
    {
        for passing in view.passing_on(id) {
            let is_known = world[id].kind().is_node() || view.sees(id);
            if is_known && !bylines.contains(&passing.byline) {
                bylines.push(passing.byline.clone());
            }
        }
    }
    if !bylines.is_empty() {
        told.push(format!("The scene here was set by {}.", and_list(&bylines)));
    }
    if told.is_empty() {
        return Err(
            "Nobody has narrated to you lately. A storyteller's lines begin with <Story>.".into(),
        );
    }
    context.tell(me, lines(told));
    Ok(())
}
