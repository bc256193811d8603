//! Builders' commands for seeing the invisible. They see through a mask, or into a pocket, only for an admin.

use crate::commands::verb::{Command, Handler, Verb};
use crate::commands::writing::authors_of;
use crate::context::{Context, explanation_text, name_for_staff};
use crate::english::{duration, with_article};
use crate::narration::lines;
use crate::perception::{Occasion, View};
use crate::resolve::{self, ANY, Outcome, Refusal};
use crate::world::definition::{Kind, Trigger};
use crate::world::{Id, Role, World};

pub(in crate::commands) const INSPECTING: &[Verb] = &[
    Verb {
        names: &["tree"],
        usage: "tree [THING]",
        help: "Shows the prox tree of the room, or of one thing, with every id.",
        handler: Handler::Run(tree),
    },
    Verb {
        names: &["inspect"],
        usage: "inspect [THING|ID]",
        help: "Shows something's id, numbers, state and timers, or the room's.",
        handler: Handler::Run(inspect),
    },
    Verb {
        names: &["explain"],
        usage: "explain",
        help: "Gives the arithmetic, in decibels, by which each person did or did not perceive your last act. \
               From 0 it is perceived, and from 20 speech is whole.",
        handler: Handler::Run(explain),
    },
];

const MOST_ROWS: usize = 300;
const DEEPEST_INDENT: usize = 20;

/// What players carry is as private from a builder as from anyone.
fn is_open_to(view: &View, role: Role, id: Id) -> bool {
    role == Role::Admin || !view.world().is_carried_by_player(id) || view.can_name(id)
}

/// Something by its name or its id, or with neither, the room.
fn subject(context: &Context, command: &Command) -> Result<Id, Refusal> {
    let me = command.me();
    let world = &context.world;
    let view = context.view(me);
    if command.rest.is_empty() {
        return Ok(view.room);
    }
    let is_private = |id: Id| {
        context.sessions.role(me) < Role::Admin
            && (world.is_player(id) || world.carrier(id).is_some())
    };
    resolve::anything(&view, &command.words().list(), ANY).or_else(|miss| {
        let by_id = Occasion::new(view.room, Some(me)).resolve(world, command.rest);
        by_id.filter(|&id| !is_private(id)).ok_or(miss)
    })
}

fn tree(context: &mut Context, command: &Command) -> Outcome {
    let world = &context.world;
    let view = context.view(command.me());
    let role = context.sessions.role(command.me());
    let mut waiting = vec![(subject(context, command)?, 0)];
    let mut rows = Vec::new();
    while let Some((id, depth)) = waiting.pop() {
        if rows.len() == MOST_ROWS {
            rows.push("That is the most that is shown. Name a thing to see its part.".to_owned());
            break;
        }
        let prep = match world[id].prox() {
            Some(prox) if depth > 0 => format!("{}: ", prox.prep.text()),
            _ => String::new(),
        };
        rows.push(format!(
            "{}{prep}{}",
            "  ".repeat(depth.min(DEEPEST_INDENT)),
            name_for_staff(&view, role, id)
        ));
        let children = world[id].children();
        for &child in children[..children.len().min(MOST_ROWS)].iter().rev() {
            if is_open_to(&view, role, child) {
                waiting.push((child, depth + 1));
            }
        }
    }
    context.tell(command.me(), lines(rows));
    Ok(())
}

fn inspect(context: &mut Context, command: &Command) -> Outcome {
    let id = subject(context, command)?;
    let world = &context.world;
    let view = context.view(command.me());
    let role = context.sessions.role(command.me());
    let entity = &world[id];
    let def = &entity.def;
    let kind = with_article(&format!("{:?}", def.kind).to_lowercase());
    let mut rows = vec![format!("{}, {kind}.", name_for_staff(&view, role, id))];
    if let Some(prox) = entity.prox() {
        rows.push(format!(
            "Prox: {} {}.",
            prox.prep.text(),
            name_for_staff(&view, role, prox.parent)
        ));
    }
    rows.push(measures(world, id));
    rows.push(format!(
        "Ambient {} sons, sound in {}, sound out {}.",
        def.ambient, def.sound_in, def.sound_out
    ));
    if world[entity.node()].kind() == Kind::Room {
        let there = context.view(if def.kind == Kind::Room {
            world.room(id).middle
        } else {
            id
        });
        rows.push(format!("Noise there: {} dB.", there.noise()));
        rows.push(listed(
            "Context",
            there
                .climate()
                .states(world)
                .map(|(effect, state)| format!("{} {}", effect.id, state.id)),
        ));
    }
    if context.may_read_state(command.me(), id) {
        rows.push(listed("State", entity.values_in_words().into_iter()));
    }
    rows.push(listed(
        "In progress",
        entity.running().map(|timed| timed.id.clone()),
    ));
    rows.push(listed(
        "Reacts to",
        def.extra
            .reactions
            .iter()
            .map(|reaction| match &reaction.on {
                Trigger::Command(command) => format!("Command({:?})", command.usage.shown()),
                on => format!("{on:?}"),
            }),
    ));
    let saved_timers = world
        .timers_of(id)
        .iter()
        .filter(|(timer, _)| timer.is_saved());
    rows.push(listed(
        "Timers",
        saved_timers.map(|(timer, due)| {
            format!("{timer:?} in {}", duration(due.saturating_sub(world.now)))
        }),
    ));
    if role == Role::Admin {
        rows.extend(authors_of(context, id)?);
    }
    context.tell(command.me(), lines(rows));
    Ok(())
}

fn measures(world: &World, id: Id) -> String {
    let def = &world[id].def;
    match &def.node {
        Some(node) => format!(
            "Volume {} cubic metres, {} lumens, din {}, farthest {:?}.",
            node.volume, def.lumens, node.din, node.farthest
        ),
        None => format!(
            "Bulk {} l, mass {} kg with its load, length {} cm, distinctiveness {:.1}.",
            def.bulk,
            if world.is_player(id) || world.is_carried_by_player(id) {
                def.mass
            } else {
                world.mass(id)
            },
            def.length,
            def.distinctiveness()
        ),
    }
}

fn listed(label: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        String::new()
    } else {
        format!("{label}: {}.", items.join(", "))
    }
}

fn explain(context: &mut Context, command: &Command) -> Outcome {
    let explanation = context
        .sessions
        .get(command.me())
        .map(|session| explanation_text(&session.explanation))
        .unwrap_or_default();
    if explanation.is_empty() {
        return Err(
            "Nobody was within range of your last act. Do something in company, then 'explain'."
                .into(),
        );
    }
    context.tell(command.me(), explanation);
    Ok(())
}
