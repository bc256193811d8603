//! Pages, and those that are kept for someone who is away.

use super::absence::warn_of_absence;
use super::remarks::{after_name, as_pose, player_named};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::duration;
use crate::grammar::first_word;
use crate::resolve::Outcome;
use crate::rules::expression::check_voice;
use crate::text::Style;
use crate::world::{Actor, KnownAs, Letter, Player};

pub(in crate::commands) const PAGES: &[Verb] = &[
    Verb {
        names: &["page", "p", "tell"],
        usage: "page NAME TEXT\npage NAME=TEXT",
        help: "Sends a private message, out of character, to a player anywhere. If they are away, it is kept for them.",
        handler: Handler::Run(page),
    },
    Verb {
        names: &["reply", "r"],
        usage: "reply TEXT",
        help: "Pages whoever paged you last.",
        handler: Handler::Run(reply),
    },
];

const MOST_FROM_ONE: usize = 10;
/// Once this many wait, there is room only for one short page from each new sender, up to the last limit.
const CROWDED: usize = 100;
const LONGEST_WHEN_CROWDED: usize = 400;
const MOST_KEPT: usize = 1000;

fn page(context: &mut Context, command: &Command) -> Outcome {
    let (name, text) = match command.rest.split_once('=') {
        Some((name, text)) if !name.trim().contains(' ') => (name.trim(), text.trim()),
        _ => first_word(command.rest),
    };
    if text.is_empty() {
        return Err("Page whom, with what? Try 'page ann hello'.".into());
    }
    let to = player_named(&context.world, name.trim_end_matches([',', ':']))?;
    send(context, command.actor, to, text)
}

fn reply(context: &mut Context, command: &Command) -> Outcome {
    let name = context
        .sessions
        .get(command.me())
        .and_then(|session| session.last_pager.as_ref());
    let to = name
        .and_then(|name| context.world.player_named(name))
        .ok_or("Nobody has paged you yet. Try 'page NAME TEXT'.")?;
    if command.rest.is_empty() {
        return Err("Reply with what?".into());
    }
    send(context, command.actor, to, command.rest)
}

fn send(context: &mut Context, sender: Actor, to: Player, text: &str) -> Outcome {
    let me = sender.id();
    let world = &context.world;
    check_voice(context, me)?;
    let name = world.name_of(to).to_owned();
    let from = world.name_of(sender).to_owned();
    // Any other block must look like none, or paging would tell who is behind a mask.
    if world.has_blocked_by_name(me, to.id()) {
        return Err(format!("You have blocked {name}. 'unblock' them first.").into());
    }
    let is_on = context.sessions.is_connected(to.id());
    let seems_away = !is_on || world.profile(to.id()).hidden;
    if seems_away {
        check_room(context, &from, to, text)?;
    }
    let is_blocked = world.blocked(me, to.id());
    let heading = if seems_away {
        format!("You leave a page for {name}:")
    } else {
        format!("You page {name}:")
    };
    context.relay(&[me], &shown(&heading, &from, text), me, KnownAs::Name);
    warn_of_absence(context, me, to);
    // A hidden player who writes to someone has shown themself, and can be answered.
    context
        .world
        .person_mut(me)
        .pages_as_if_away
        .retain(|sender| *sender != name);
    if !is_on {
        // One that is blocked is dropped on delivery, so that until then it counts as any other does.
        let letter = Letter {
            from,
            at: context.world.now,
            text: text.to_owned(),
        };
        context.world.profile_mut(to.id()).letters.push(letter);
        return Ok(());
    }
    if seems_away {
        context
            .world
            .person_mut(to.id())
            .pages_as_if_away
            .push(from);
    }
    if !is_blocked {
        deliver(context, sender.into(), to, "pages you", text);
    }
    Ok(())
}

/// A hidden player's pages are counted as if they were away, so that a refusal does not tell the two apart.
fn check_room(context: &Context, from: &str, to: Player, text: &str) -> Outcome {
    let name = context.world.name_of(to);
    let mut senders: Vec<&str> = context
        .world
        .profile(to.id())
        .letters
        .iter()
        .map(|letter| letter.from.as_str())
        .collect();
    let read_unseen = &context.world.person(to.id()).pages_as_if_away;
    senders.extend(read_unseen.iter().map(String::as_str));
    let is_crowded = senders.len() >= CROWDED;
    let share = if is_crowded { 1 } else { MOST_FROM_ONE };
    if senders.len() >= MOST_KEPT
        || senders.iter().filter(|&&sender| sender == from).count() >= share
    {
        return Err(
            format!("{name} is away, and no more of your pages can be kept for them.").into(),
        );
    } else if is_crowded && text.chars().count() > LONGEST_WHEN_CROWDED {
        return Err(format!("{name} has many pages waiting. There is room for one of up to {LONGEST_WHEN_CROWDED} characters.").into());
    }
    Ok(())
}

fn shown(heading: &str, sender: &str, text: &str) -> String {
    let body = match as_pose(text) {
        Some(_) => format!("{sender}{}", after_name(text)),
        None => Style::Authored.paint(text),
    };
    format!("{} {body}", Style::Aside.paint(heading))
}

fn deliver(context: &mut Context, from: Player, to: Player, predicate: &str, text: &str) {
    let name = context.world.name_of(from).to_owned();
    context.relay(
        &[to.id()],
        &shown(&format!("{name} {predicate}:"), &name, text),
        from.id(),
        KnownAs::Name,
    );
    if let Some(session) = context.sessions.get_mut(to.id()) {
        session.last_pager = Some(name);
    }
}

/// Gives someone who has logged in the pages that were kept for them.
pub fn deliver_letters(context: &mut Context, reader: Actor) {
    let me = reader.id();
    let is_hidden = context.world.profile(me).hidden;
    if !is_hidden {
        context.world.person_mut(me).pages_as_if_away.clear();
    }
    if context.world.profile(me).letters.is_empty() {
        return;
    }
    for letter in std::mem::take(&mut context.world.profile_mut(me).letters) {
        if is_hidden {
            context
                .world
                .person_mut(me)
                .pages_as_if_away
                .push(letter.from.clone());
        }
        let ago = duration(context.world.now.saturating_sub(letter.at));
        if letter.from == Letter::STAFF {
            context.inform(&[me], &Style::Alert.paint(&letter.text));
        } else if let Some(from) = context.world.player_named(&letter.from)
            && !context.world.blocked(from.id(), me)
        {
            deliver(
                context,
                from,
                reader.into(),
                &format!("paged you {ago} ago"),
                &letter.text,
            );
        }
    }
}
