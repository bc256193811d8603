//! Where the play is, as far as the players who are there allow.

use std::collections::BTreeMap;

use crate::commands::ago::ago;
use crate::context::Context;
use crate::english::{and_list, capitalise, counted};
use crate::narration::lines;
use crate::resolve::Outcome;
use crate::rules::scenes::{called, words_for};
use crate::text::{Style, plain};
use crate::world::{Id, Scene};

/// The most scenes or rooms in a list, and the most names for each.
const MOST_LISTED: usize = 50;
const MOST_NAMED: usize = 20;

/// Someone who has let the asker know where they are.
struct Findable {
    room: Id,
    /// `None` if the asker would not know them by it.
    name: Option<String>,
}

/// One who wears a mask, is hidden or is in the dark reads as one who has not allowed it.
fn find(context: &Context, me: Id, id: Id) -> Option<Findable> {
    let world = &context.world;
    let profile = world.profile(id);
    let is_willing = profile.findable && !profile.hidden && context.sessions.is_connected(id);
    if !is_willing
        || world.outward_look(id).is_some()
        || world.has_blocked_by_name(me, world.character_of(id)?)
        || world.has_blocked(id, me)
    {
        return None;
    }
    let view = context.view(id);
    let name = world.name_of(context.sessions.get(id)?.player());
    view.sees(view.room).then(|| Findable {
        room: view.room,
        name: world
            .knows_true_name(me, id)
            .then(|| Style::Person.paint(name)),
    })
}

/// "Ann, Bob and two others".
fn company(found: &[Findable]) -> String {
    let mut names: Vec<String> = found.iter().filter_map(|one| one.name.clone()).collect();
    names.sort_unstable();
    names.truncate(MOST_NAMED);
    match found.len() - names.len() {
        0 => {}
        others if names.is_empty() => names.push(counted(others, "stranger")),
        others => names.push(counted(others, "other")),
    }
    and_list(&names)
}

fn room_name(context: &Context, room: Id) -> String {
    plain(context.world[room].def.name.definite())
}

fn advice(context: &Context, me: Id) -> String {
    Style::Aside.paint(if context.world.profile(me).findable {
        "Only those who allow it are shown. 'set findable off' leaves you out."
    } else {
        "Only those who allow it are shown. 'set findable on' shows where you are, and any open scene that you are in."
    })
}

fn scene_entry(context: &Context, me: Id, scene: &Scene) -> Option<String> {
    let world = &context.world;
    let players = world.players_in(scene).into_iter();
    let found: Vec<Findable> = players.filter_map(|id| find(context, me, id)).collect();
    let is_here = scene.room == world[world[me].node()].key && scene.is_being_played();
    let is_own = scene
        .current_members()
        .any(|(_, member)| *member == world[me].key);
    let is_invited = scene.invited.contains(&world[me].key);
    if !is_own && !is_invited && (scene.is_private || (found.is_empty() && !is_here)) {
        return None;
    }
    let mut entry = format!("  {}, ", capitalise(&called(world, me, &scene.log)));
    entry += &match found.first() {
        _ if is_here => "here".to_owned(),
        Some(one) => format!("in {}", room_name(context, one.room)),
        None => format!("in {}", scene.log.place),
    };
    if !found.is_empty() {
        entry += &format!(", with {}", company(&found));
    }
    entry += &format!(", begun {}", ago(context, scene.log.started));
    if is_own {
        entry += " (yours)";
    } else if is_invited {
        entry += " (you are invited)";
    }
    if let Some(summary) = words_for(world, me, &scene.log, scene.log.summary.as_ref()) {
        entry += &format!(": {summary}");
    }
    Some(entry)
}

pub(super) fn list_scenes(context: &mut Context, me: Id) -> Outcome {
    let newest_first = context.world.scenes.all().rev();
    let entries = newest_first.filter_map(|scene| scene_entry(context, me, scene));
    let mut text: Vec<String> = entries.take(MOST_LISTED).collect();
    let heading = if text.is_empty() {
        "No open scene is listed. 'scene start' begins one."
    } else {
        "Scenes that you could play in:"
    };
    text.insert(0, heading.to_owned());
    text.push(advice(context, me));
    context.tell(me, lines(text));
    Ok(())
}

pub(super) fn list_players(context: &mut Context, me: Id) -> Outcome {
    let mut rooms: BTreeMap<(String, Id), Vec<Findable>> = BTreeMap::new();
    for (id, _) in context.sessions.all() {
        if let Some(one) = find(context, me, id) {
            rooms
                .entry((room_name(context, one.room), one.room))
                .or_default()
                .push(one);
        }
    }
    let mut rooms: Vec<_> = rooms.into_iter().collect();
    rooms.sort_by_key(|(_, found)| std::cmp::Reverse(found.len()));
    let heading = if rooms.is_empty() {
        "Nobody is saying where they are."
    } else {
        "Where players are:"
    };
    let mut text = vec![heading.to_owned()];
    for ((name, _), found) in rooms.iter().take(MOST_LISTED) {
        text.push(format!("  {}: {}", capitalise(name), company(found)));
    }
    text.push(advice(context, me));
    context.tell(me, lines(text));
    Ok(())
}
