//! Remarks to the room, who is on, and what has lately happened.

use super::remarks::after_name;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, capitalise, cardinal, duration};
use crate::narration::lines;
use crate::resolve::Outcome;
use crate::rules::expression::check_voice;
use crate::sessions::{RECALL_LINES, Session};
use crate::text::Style;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Id, KnownAs, Millis, Role, World};

pub(in crate::commands) const COMPANY: &[Verb] = &[
    Verb {
        names: &["ooc"],
        usage: "ooc TEXT",
        help: "Says something out of character to everyone in the room, however far off.",
        handler: Handler::Run(ooc),
    },
    Verb {
        names: &["who"],
        usage: "who",
        help: "Lists who is playing. 'set hidden on' leaves you off it. Only admins see how long each has been idle, since \
               that would tell who is behind a mask.",
        handler: Handler::Run(who),
    },
    Verb {
        names: &["recall"],
        usage: "recall [NUMBER]",
        help: "Shows again the last twenty things that you perceived, or up to a hundred.",
        handler: Handler::Run(recall),
    },
];

const MOST_LISTED: usize = 200;
const USUAL_RECALL: usize = 20;
const IDLE_FROM_MS: Millis = 60_000;

/// One name for the author of a remark, with those who know them by it.
struct Byline {
    text: String,
    known_as: KnownAs,
    readers: Vec<Id>,
}

/// It reaches everyone, but names its author only as each of them could.
fn ooc(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    check_voice(context, me)?;
    if command.rest.is_empty() {
        return Err("Say what, out of character? Try 'ooc back in a minute'.".into());
    }
    let world = &context.world;
    let event = Event::act(me, Notice::Subtle, "").with("name", me);
    let mut bylines: Vec<Byline> = Vec::new();
    for &reader in &world.room(world[me].node()).people {
        if !world.is_player(reader) || world.blocked(me, reader) {
            continue;
        }
        let view = context.view(reader);
        let text = view.confide(&event, "{name}");
        let known_as = if reader == me || view.sees(me) {
            KnownAs::Name
        } else {
            KnownAs::Unseen
        };
        match bylines
            .iter_mut()
            .find(|known| known.text == text && known.known_as == known_as)
        {
            Some(known) => known.readers.push(reader),
            None => bylines.push(Byline {
                text,
                known_as,
                readers: vec![reader],
            }),
        }
    }
    for Byline {
        text,
        known_as,
        readers,
    } in bylines
    {
        let line = format!(
            "{} {text}{}",
            Style::Aside.paint("(OOC)"),
            after_name(command.rest)
        );
        context.relay(&readers, &line, me, known_as);
    }
    Ok(())
}

fn who(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let is_admin = context.sessions.role(me) == Role::Admin;
    let mut players: Vec<(&str, &Session)> = Vec::new();
    for (id, session) in context.sessions.all() {
        if session.connection().is_some() && (id == me || is_admin || !world.profile(id).hidden) {
            players.push((world.name_of(session.player()), session));
        }
    }
    let count = players.len();
    if count > MOST_LISTED {
        players.select_nth_unstable_by_key(MOST_LISTED, |(name, _)| *name);
        players.truncate(MOST_LISTED);
    }
    players.sort_unstable_by_key(|(name, _)| *name);
    let mut names: Vec<String> = players
        .iter()
        .map(|(name, session)| {
            who_entry(
                world,
                name,
                session,
                is_admin && session.player().id() != me,
            )
        })
        .collect();
    if count > MOST_LISTED {
        names.push(format!("{} more", cardinal(count - MOST_LISTED)));
    }
    let heading = if count == 1 {
        "one player is on".to_owned()
    } else {
        format!("{} players are on", cardinal(count))
    };
    context.tell(
        me,
        format!("{}: {}.", capitalise(&heading), and_list(&names)),
    );
    Ok(())
}

fn who_entry(world: &World, name: &str, session: &Session, shows_idle: bool) -> String {
    let name = Style::Person.paint(name);
    let idle = world.now.saturating_sub(session.last_input);
    if world.profile(session.player().id()).hidden {
        format!("{name} (hidden)")
    } else if shows_idle && idle >= IDLE_FROM_MS {
        format!("{name} (idle {})", duration(idle))
    } else {
        name
    }
}

fn recall(context: &mut Context, command: &Command) -> Outcome {
    let count = match command.rest {
        "" => USUAL_RECALL,
        number => number
            .parse()
            .map_err(|_| format!("Give a number of lines, up to {RECALL_LINES}: 'recall 50'."))?,
    };
    let recalled = context.sessions.recall(command.me());
    let past = &recalled[recalled.len().saturating_sub(count)..];
    let since = past.first().ok_or("There is nothing to recall yet.")?.at;
    let heading = Style::Aside.paint(&format!(
        "Going back {}:",
        duration(context.world.now.saturating_sub(since).max(1))
    ));
    context.tell(
        command.me(),
        lines(
            [heading.as_str()]
                .into_iter()
                .chain(past.iter().map(|line| &*line.text)),
        ),
    );
    Ok(())
}
