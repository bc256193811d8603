//! Being away from the keyboard. Only `afk` itself sets or ends it: if an act in character did, the change on `who`
//! would tell whose the figure or the voice was.

use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::resolve::{Outcome, at_most};
use crate::rules::expression::check_voice;
use crate::text::Style;
use crate::world::{Id, KnownAs, Player};

pub(in crate::commands) const ABSENCE: &[Verb] = &[Verb {
    names: &["afk"],
    usage: "afk [TEXT]\nafk off",
    help: "Marks you as away from the keyboard, on 'who' and to anyone who pages you, until you type it again or quit. \
           Nothing that you do in character ends it, and the room is not told, since either would tell who is behind a mask.",
    handler: Handler::Run(afk),
}];

const LONGEST_NOTE: usize = 60;

fn afk(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let was_away = context
        .sessions
        .get(me)
        .is_some_and(|session| session.away.is_some());
    let away = match &*command.rest.to_lowercase() {
        "off" | "back" if !was_away => return Err("You are not marked as away.".into()),
        "off" | "back" => None,
        "" if was_away => None,
        "" | "on" => Some(String::new()),
        _ => {
            check_voice(context, me)?;
            at_most(LONGEST_NOTE, "That note", command.rest)?;
            Some(command.rest.to_owned())
        }
    };
    let text = match away {
        Some(_) => {
            "You are marked as away, on 'who' and to anyone who pages you, until you type 'afk off'."
        }
        None => "You are no longer marked as away.",
    };
    if let Some(session) = context.sessions.get_mut(me) {
        session.away = away;
    }
    context.tell(me, text);
    Ok(())
}

/// `opening`, with any note of theirs after it, if a player who is seen to be on is away from the keyboard.
pub(super) fn absence(context: &Context, reader: Id, player: Id, opening: &str) -> Option<String> {
    let session = context.sessions.get(player)?;
    let note = session.away.as_ref()?;
    let (reading, away) = (
        context.world.character_of(reader)?,
        context.world.character_of(player)?,
    );
    // The note is no later than their last line.
    let is_withheld = context
        .world
        .block_withholds(reading, away, session.last_input);
    let profile = context.world.profile(player);
    let is_muted = context.world.standing(player).muted_until > context.world.now;
    if !context.sessions.is_connected(player) || (profile.hidden && reader != player) {
        None
    } else if note.is_empty() || is_muted || is_withheld {
        Some(opening.to_owned())
    } else {
        Some(format!(
            "{opening}: \"{}\"",
            Style::Authored.paint(&note.replace('"', "'"))
        ))
    }
}

/// Tells the sender of a page that its reader is away from the keyboard, if they are.
pub(super) fn warn_of_absence(context: &mut Context, sender: Id, reader: Player) {
    let opening = format!(
        "{} is away from the keyboard",
        context.world.name_of(reader)
    );
    match absence(context, sender, reader.id(), &opening) {
        Some(text) if text == opening => context.tell(sender, text + "."),
        Some(text) => context.relay(&[sender], &text, reader.id(), KnownAs::Name),
        None => {}
    }
}
