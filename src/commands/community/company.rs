//! Remarks to the room, who is on, and what has lately happened.

use super::absence::absence;
use super::remarks::{after_name, character_named};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{Pronouns, and_list, capitalise, cardinal, duration};
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal};
use crate::rules::expression::check_voice;
use crate::sessions::{RECALL_LINES, Session};
use crate::text::Style;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Id, KnownAs, Millis, Player, Role};

pub(in crate::commands) const COMPANY: &[Verb] = &[
    Verb {
        names: &["ooc"],
        usage: "ooc TEXT",
        help: "Says something out of character to everyone in the room, however far off.",
        handler: Handler::Run(ooc),
    },
    Verb {
        names: &["who"],
        usage: "who\nwho staff",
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
    if command.words().list() == ["am", "i"] {
        let text = presence(context, command.me(), command.actor.into());
        context.tell(command.me(), text);
        return Ok(());
    }
    let me = command.me();
    let world = &context.world;
    let is_admin = context.sessions.role(me) == Role::Admin;
    let mut players: Vec<(&str, &Session)> = Vec::new();
    let wants_staff = matches!(&*command.rest.to_lowercase(), "staff" | "admin" | "admins");
    for (id, session) in context.sessions.all() {
        let is_wanted = !wants_staff || is_known_as_staff(context, session.player());
        if is_wanted && is_seen_to_be_on(context, me, id) {
            players.push((world.name_of(session.player()), session));
        }
    }
    let count = players.len();
    if count == 0 {
        context.tell(
            me,
            "You see none of the staff on. 'report TEXT' is kept for them.",
        );
        return Ok(());
    }
    keep_those_listed(&mut players);
    let mut names: Vec<String> = players
        .iter()
        .map(|(name, session)| {
            who_entry(
                context,
                me,
                name,
                session,
                is_admin && session.player().id() != me,
            )
        })
        .collect();
    if count > MOST_LISTED {
        names.push(format!("{} more", cardinal(count - MOST_LISTED)));
    }
    let heading = match (wants_staff, count) {
        (true, 1) => "one of the staff is on".to_owned(),
        (true, _) => format!("{} of the staff are on", cardinal(count)),
        (false, 1) => "one player is on".to_owned(),
        (false, _) => format!("{} players are on", cardinal(count)),
    };
    context.tell(
        me,
        format!("{}: {}.", capitalise(&heading), and_list(&names)),
    );
    Ok(())
}

/// Leaves as many as `who` names, in order.
pub(super) fn keep_those_listed(players: &mut Vec<(&str, &Session)>) {
    if players.len() > MOST_LISTED {
        players.select_nth_unstable_by_key(MOST_LISTED, |(name, _)| *name);
        players.truncate(MOST_LISTED);
    }
    players.sort_unstable_by_key(|(name, _)| *name);
}

/// A role holds for every character of an account, but shows only on the oldest, or it would show whose the rest are.
pub(super) fn is_known_as_staff(context: &Context, player: Player) -> bool {
    let character = context.world.character(player);
    let oldest = context.world.cast().of_account(character.account).first();
    context.sessions.role(player.id()) > Role::Player
        && oldest.is_some_and(|oldest| oldest.key == character.key)
}

fn is_seen_to_be_on(context: &Context, me: Id, player: Id) -> bool {
    context.sessions.is_connected(player)
        && (player == me
            || !context.world.profile(player).hidden
            || context.sessions.role(me) == Role::Admin)
}

/// A player by their name. One who hides reads as one who is not on.
pub(in crate::commands) fn player_who_is_on(
    context: &Context,
    me: Id,
    name: &str,
) -> Result<Player, Refusal> {
    let character = character_named(&context.world, name)?;
    match context.world.player_of(character) {
        Some(player) if is_seen_to_be_on(context, me, player.id()) => Ok(player),
        _ => Err(format!("{} is not on.", character.name.text()).into()),
    }
}

fn who_entry(context: &Context, me: Id, name: &str, session: &Session, shows_idle: bool) -> String {
    let world = &context.world;
    let name = Style::Person.paint(name);
    let idle = world.now.saturating_sub(session.last_input);
    if world.profile(session.player().id()).hidden {
        format!("{name} (hidden)")
    } else if session.away.is_some()
        && let Some(away) = absence(context, me, session.player().id(), "afk")
    {
        format!("{name} ({away})")
    } else if shows_idle && idle >= IDLE_FROM_MS {
        format!("{name} (idle {})", duration(idle))
    } else {
        name
    }
}

/// Who a player is, and whether they are on. It goes by true names, so it tells nothing that could be matched with a figure.
pub(super) fn presence(context: &Context, me: Id, player: Player) -> String {
    let world = &context.world;
    let id = player.id();
    let name = Style::Person.paint(world.name_of(player));
    let pronouns = &world.profile(id).pronouns;
    let reader = world.character_of(me);
    let is_withheld =
        reader.is_some_and(|reader| world.block_hides_particulars(reader, world.character(player)));
    let who = if !world.knows_true_name(me, id) {
        // Pronouns would help to tell which stranger they are.
        name
    } else if pronouns.is_custom() && is_withheld {
        format!("{name} ({})", Pronouns::THEY)
    } else {
        format!("{name} ({pronouns})")
    };
    if id == me {
        format!("You are {who}. 'look me' shows what others see of you.")
    } else if !is_seen_to_be_on(context, me, id) {
        format!("{who} is not on. A page would be kept for them.")
    } else {
        let presence = if is_known_as_staff(context, player) {
            format!("{who}, one of the staff, is on")
        } else {
            format!("{who} is on")
        };
        match absence(context, me, id, "away from the keyboard") {
            Some(away) => format!("{presence}, but {away}."),
            None => format!("{presence}."),
        }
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
