//! Finding what is hidden: by searching, by a reaction, or by seeing someone else use it.

use super::place::handle;
use crate::context::Context;
use crate::grammar::Prep;
use crate::narration::lines;
use crate::perception::{Occasion, View};
use crate::resolve::Outcome;
use crate::world::definition::{Finding, Notice};
use crate::world::event::{Event, Part};
use crate::world::{Action, Actor, Id};

pub(super) fn search(
    context: &mut Context,
    actor: Actor,
    place: Id,
    prep: Option<Prep>,
) -> Outcome {
    let me = actor.id();
    let room = context.world[me].node();
    if context.world[place].is_alive() {
        return Err("Nobody is searched here. 'look' shows what someone has in plain view.".into());
    } else if place == room && !context.view(me).sees(room) {
        return Err("You cannot see to search the whole place, but you could search something within reach.".into());
    }
    handle(context, actor, place)?;
    let template = match prep {
        _ if place == room => "{actor} [search] high and low.".to_owned(),
        Some(prep) => format!("{{actor}} [search] {} {{thing}}.", prep.text()),
        None => "{actor} [search] {thing}.".to_owned(),
    };
    context.emit(&Event::act(me, Notice::Significant, template).with("thing", place));

    let view = context.view(me);
    let in_plain_view = match prep {
        _ if place == room => String::new(),
        Some(prep @ (Prep::Under | Prep::Behind)) => view.describe_at(place, prep),
        _ if context.world[place].def.container.is_some() => view.describe_inside(place),
        _ => String::new(),
    };
    let mut found = context.world.room(room).notable.clone();
    found.retain(|&id| is_turned_up(&view, id, place));
    if found.is_empty() {
        let nothing = "You find nothing hidden.".to_owned();
        context.tell(me, lines([in_plain_view, nothing]));
    } else {
        context.tell(me, in_plain_view);
    }
    for secret in found {
        tell_of_finding(context, me, secret);
    }
    Ok(())
}

/// Whether a search of `place` finds something that the searcher had not.
fn is_turned_up(view: &View, id: Id, place: Id) -> bool {
    let world = view.world();
    let (Some(hiding), Some(parent)) = (&world[id].def.extra.hidden, world[id].parent()) else {
        return false;
    };
    let is_thorough_enough = match hiding.by {
        Finding::Search => world.is_under(id, place),
        Finding::CloseSearch => parent == place,
        Finding::Reaction => false,
    };
    is_thorough_enough
        && world.is_secret(id)
        && !world.has_found(view.me, id)
        && (parent == place || view.sees(parent))
        && world.enclosure(id).is_none()
        && world.keeper(id).is_none_or(|keeper| keeper == view.me)
        && Occasion::new(id, Some(view.me)).all_hold(world, view.cache(), &hiding.when)
}

fn tell_of_finding(context: &mut Context, me: Id, secret: Id) {
    reveal(context, secret, Some(me));
    context.world.note_mention(me, secret);
    let extra = context.world[secret].def.extra.clone();
    let found = extra
        .hidden
        .as_ref()
        .and_then(|hiding| hiding.found.as_deref());
    let line = context.view(me).recite(
        found.unwrap_or("You find {a this}."),
        Occasion::new(secret, Some(me)),
    );
    context.inform(&[me], &line);
    if context.world.is_found_by_all(secret) {
        let part = Part::seen(Notice::Dramatic, "{actor} [uncover] {a thing}.");
        context.emit(&Event::by(me, part).with("thing", secret).except(me));
    }
}

/// Has a player find something, without a word. With no player behind it, everyone does.
pub fn reveal(context: &mut Context, secret: Id, finder: Option<Id>) {
    let finder = finder.filter(|&id| context.world.exists(id) && context.world.is_player(id));
    context.world.discover(secret, finder);
}

pub fn conceal(context: &mut Context, secret: Id) {
    context.world.conceal(secret);
}

/// Whoever sees someone do a thing learns of the secrets that it is done to.
pub(super) fn give_away(context: &mut Context, me: Id, action: &Action) {
    let is_unseen = matches!(action, Action::Attend { target, .. } if !context.world.is_closed_between_rooms(*target));
    if is_unseen || !context.world.has_secrets(context.world[me].node()) {
        return;
    }
    for id in action.involved() {
        if context.world.exists(id)
            && context.world[id].node() == context.world[me].node()
            && !context.world.is_hidden_from(id, me)
        {
            show_use(context, me, id);
        }
    }
}

/// Has someone, and all who see them, find the secrets that `used` is or lies beneath.
pub(super) fn show_use(context: &mut Context, user: Id, used: Id) {
    let room = context.world[used].node();
    if !context.world.has_secrets(room) || context.world[used].is_alive() {
        return;
    }
    let secrets: Vec<Id> = context.world.secrets_over(used).collect();
    for &secret in secrets.iter().rev() {
        let world = &context.world;
        let mut learners = world.room(room).people.clone();
        learners.retain(|&id| {
            world.is_player(id)
                && !world.has_found(id, secret)
                && (id == user || context.view(id).sees(user))
        });
        for learner in learners {
            reveal(context, secret, Some(learner));
            if learner != user {
                context.inform(
                    &[learner],
                    &context.view(learner).about(secret, "You notice {a it}."),
                );
            }
        }
    }
}
