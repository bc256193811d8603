//! Pages, and those that are kept for someone who is away.

use super::absence::warn_of_absence;
use super::recipients::recipients_and_text;
use super::remarks::{as_pose, check_keepable};
use crate::commands::speaking::in_lines;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, duration};
use crate::resolve::Outcome;
use crate::rules::expression::check_voice;
use crate::text::{Style, laid_out, signed};
use crate::world::definition::Key;
use crate::world::{Actor, Character, KnownAs, Letter, Player};

pub(in crate::commands) const PAGES: &[Verb] = &[
    Verb {
        names: &["page", "p", "tell"],
        usage: "page NAME TEXT\npage NAME NAME=TEXT",
        help: "Sends a private message, out of character, to a player anywhere. If they are away, it is kept for them. \
               'page ann :waves' is a pose.",
        handler: Handler::Run(page),
    },
    Verb {
        names: &["reply", "r"],
        usage: "reply TEXT",
        help: "Pages whoever paged you last.",
        handler: Handler::Run(reply),
    },
];

const MOST_RECIPIENTS: usize = 10;
const MOST_FROM_ONE: usize = 10;
/// Once this many wait, there is room only for one short page from each new sender, up to the last limit.
const CROWDED: usize = 100;
const LONGEST_WHEN_CROWDED: usize = 400;
const MOST_KEPT: usize = 1000;

fn page(context: &mut Context, command: &Command) -> Outcome {
    const ADVICE: &str = "Page whom, with what? Try 'page ann hello'.";
    if command.rest.is_empty() {
        return Err(ADVICE.into());
    }
    let (named, text) = recipients_and_text(&context.world, command.rest, MOST_RECIPIENTS)?;
    if named.is_empty() || text.is_empty() {
        return Err(ADVICE.into());
    }
    let keys: Vec<Key> = named
        .iter()
        .map(|character| character.key.clone())
        .collect();
    let recipients = context.fetch_all(&keys)?;
    send(context, command.actor, &recipients, text)
}

fn reply(context: &mut Context, command: &Command) -> Outcome {
    let key = context
        .sessions
        .get(command.me())
        .and_then(|session| session.last_pager.as_ref());
    let key = key.ok_or("Nobody has paged you yet. Try 'page NAME TEXT'.")?;
    let to = context.world.cast().get(key);
    let to = to.ok_or("Whoever last paged you has left the game for good.")?;
    if command.rest.is_empty() {
        return Err("Reply with what?".into());
    }
    let to = context.fetch(&to.key.clone())?;
    send(context, command.actor, &[to], command.rest)
}

/// Nothing is sent unless it can be sent to all.
fn send(context: &mut Context, sender: Actor, recipients: &[Player], text: &str) -> Outcome {
    let me = sender.id();
    let world = &context.world;
    check_voice(context, me)?;
    in_lines(text)?;
    let from = world.name_of(sender).to_owned();
    let mut present = Vec::new();
    let mut away = Vec::new();
    for &to in recipients {
        let name = world.name_of(to);
        // Any other block must look like none, or paging would tell who is behind a mask.
        if world.has_blocked_by_name(me, world.character(to)) {
            return Err(format!("You have blocked {name}. 'unblock' them first.").into());
        } else if seems_away(context, to) {
            check_room(context, &world[me].key, to, text)?;
            away.push(name);
        } else {
            present.push(name);
        }
    }
    let (present, away) = (and_list(&present), and_list(&away));
    let heading = match (&*present, &*away) {
        (_, "") if as_pose(text).is_some() => format!("To {present}, from afar:"),
        (_, "") => format!("You page {present}:"),
        ("", _) => format!("You leave a page for {away}:"),
        _ => format!("You page {present}, and leave it for {away}:"),
    };
    context.relay(&[me], &shown(&heading, &from, text), me, KnownAs::Name);
    for &to in recipients {
        send_to(context, sender, to, recipients, text);
    }
    Ok(())
}

fn seems_away(context: &Context, player: Player) -> bool {
    !context.sessions.is_connected(player.id()) || context.world.profile(player.id()).hidden
}

fn send_to(context: &mut Context, sender: Actor, to: Player, recipients: &[Player], text: &str) {
    let me = sender.id();
    let their_key = context.world[to.id()].key.clone();
    let my_key = context.world[me].key.clone();
    let from = context.world.name_of(sender).to_owned();
    warn_of_absence(context, me, to);
    // A hidden player who writes to someone has shown themself, and can be answered.
    context
        .world
        .person_mut(me)
        .pages_as_if_away
        .retain(|sender| *sender != their_key);
    if !context.sessions.is_connected(to.id()) {
        // One that is blocked is dropped on delivery, so that until then it counts as any other does.
        let letter = Letter {
            from: Some(my_key),
            at: context.world.now,
            text: text.to_owned(),
        };
        context.world.profile_mut(to.id()).letters.push(letter);
        return;
    }
    if seems_away(context, to) {
        context
            .world
            .person_mut(to.id())
            .pages_as_if_away
            .push(my_key);
    }
    if context.world.blocked(me, to.id()) {
        return;
    }
    let others = recipients.iter().filter(|other| other.id() != to.id());
    let mut readers = vec!["you"];
    readers.extend(others.map(|&other| context.world.name_of(other)));
    let heading = match as_pose(text) {
        None => format!("{from} pages {}:", and_list(&readers)),
        Some(_) if readers.len() == 1 => "From afar,".to_owned(),
        Some(_) => format!("From afar, to {},", and_list(&readers)),
    };
    let from = context.world.character(sender).clone();
    deliver(context, &from, to, &heading, text);
}

/// A hidden player's pages are counted as if they were away, so that a refusal does not tell the two apart.
fn check_room(context: &Context, from: &Key, to: Player, text: &str) -> Outcome {
    check_keepable("A page for someone who is away", text)?;
    let name = context.world.name_of(to);
    let mut senders: Vec<&Key> = context
        .world
        .profile(to.id())
        .letters
        .iter()
        .filter_map(|letter| letter.from.as_ref())
        .collect();
    let read_unseen = &context.world.person(to.id()).pages_as_if_away;
    senders.extend(read_unseen);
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
    let written =
        |text: &str| Style::Authored.paint(&signed(&laid_out(text), sender, Style::Authored));
    let body = match as_pose(text) {
        Some(pose) if pose.ends_with(char::is_alphanumeric) => {
            format!("{sender} {}.", written(pose))
        }
        Some(pose) => format!("{sender} {}", written(pose)),
        None => written(text),
    };
    format!("{} {body}", Style::Aside.paint(heading))
}

fn deliver(context: &mut Context, from: &Character, to: Player, heading: &str, text: &str) {
    context.relay_from(
        &[to.id()],
        &shown(heading, from.name.text(), text),
        &from.key,
    );
    if let Some(session) = context.sessions.get_mut(to.id()) {
        session.last_pager = Some(from.key.clone());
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
                .extend(letter.from.clone());
        }
        let ago = duration(context.world.now.saturating_sub(letter.at).max(1));
        let Some(key) = &letter.from else {
            context.inform(&[me], &Style::Alert.paint(&letter.text));
            continue;
        };
        let world = &context.world;
        if let Some(sender) = world.cast().get(key)
            && !world.characters_blocked(sender, world.character(reader))
        {
            let heading = match as_pose(&letter.text) {
                Some(_) => format!("From afar, {ago} ago,"),
                None => format!("{} paged you {ago} ago:", sender.name.text()),
            };
            deliver(
                context,
                &sender.clone(),
                reader.into(),
                &heading,
                &letter.text,
            );
        }
    }
}
