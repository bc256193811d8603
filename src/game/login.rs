//! Coming into the world, and finding it as a restart or a panic has left it.

use std::rc::Rc;

use super::{feeds, timers};
use crate::archive::Unread;
use crate::commands::{deliver_letters, guide_from, tell_of_approval};
use crate::context::Context;
use crate::narration::lines;
use crate::reactions;
use crate::rules::messages::news_for;
use crate::rules::{consent, passage, presence, scenes, trade};
use crate::sessions::{
    Entrance, GuideStep, Message, OpenLink, RecalledLine, ServerRequest, Sessions, Welcome,
};
use crate::text::Style;
use crate::world::{Actor, Id, Pace, Role, Timer, World};

const WELCOME: &str = "New here? 'help start' gets you going in a few lines, and 'chargen' helps you make your character.";

const GUESTS_WELCOME: &str = "You are a guest, so nothing is kept when you leave. 'help start' gets you going in a few lines.";

const UNREADABLE: &str = "Your character could not be read from the saved game. Nothing has been changed. Try again, \
    and tell whoever runs the game if it goes on.";

const LINGERS: &str = "The character that you leave stays a few minutes, as after a lost link, so that nobody here sees \
    one go as the other comes.";

/// A context for a world that has just been built, in which all who have no connection have lost their link.
pub(super) fn resume(mut world: World, mut sessions: Sessions) -> Context {
    let people = world
        .occupied_rooms()
        .flat_map(|room| &world.room(room).people);
    let unlinked: Vec<Id> = people
        .copied()
        .filter(|&id| world.is_player(id) && !sessions.is_connected(id))
        .collect();
    for &id in &unlinked {
        if let Some(actor) = world.sign_in(&world[id].key) {
            sessions.open(actor, &world[id].key);
        }
        world.set_timer(id, Timer::LogOut, world.timers.lost_link_ms);
    }
    for (id, session) in sessions.all() {
        world.person_mut(id).role = session.role;
    }
    world.prune_log_questions();
    scenes::review_soon(&mut world);
    let mut context = Context::new(world, sessions);
    for id in unlinked {
        if let Some(session) = context.sessions.get_mut(id) {
            session.climate = context.cache.climate_at(&context.world, id);
        }
    }
    context
}

pub(super) fn enter(context: &mut Context, entrance: Entrance) {
    match context.fetch(&entrance.character) {
        Ok(_) => {}
        Err(Unread::NotYet) => return,
        Err(Unread::Failed | Unread::TooMuch) => {
            let key = &entrance.character;
            let warning = format!("{key} cannot be read from the archive, and so cannot log in");
            context.server_requests.push(ServerRequest::Warn(warning));
            return context.sessions.turn_away(entrance.session, UNREADABLE);
        }
    }
    let Some(actor) = context.world.sign_in(&entrance.character) else {
        return;
    };
    if entrance.welcome == Welcome::Resumed && context.world[actor.id()].is_present() {
        return go_on(context, actor, entrance.session.into(), entrance.role);
    }
    let Ok(news) = news_for(context, actor.into(), entrance.role) else {
        return;
    };
    take_up(context, actor, entrance.session.into(), entrance.role);
    context.tell(actor.id(), news);
    match entrance.welcome {
        Welcome::Returning | Welcome::Resumed => {}
        Welcome::New if context.world.character(actor).account.is_a_guests() => {
            context.tell(actor.id(), Style::Aside.paint(GUESTS_WELCOME))
        }
        Welcome::New => context.tell(actor.id(), Style::Aside.paint(WELCOME)),
        Welcome::Guided => guide_from(context, actor.id(), GuideStep::Appearance),
    }
}

/// Passes a player's connection to another of their characters, if they have just asked for that.
pub(super) fn switch_character(context: &mut Context, me: Id) {
    let Some(session) = context.sessions.get_mut(me) else {
        return;
    };
    let role = session.role;
    let next = session.next_character.take();
    let Some(next) = next.and_then(|key| context.world.sign_in(&key)) else {
        return;
    };
    let would_be_seen = context.world[me].node() == context.world[next.id()].node()
        && !context.world[next.id()].is_present()
        && context
            .world
            .room(context.world[me].node())
            .people
            .iter()
            .any(|&other| other != me && context.world.is_player(other));
    if would_be_seen {
        context.tell(me, Style::Aside.paint(LINGERS));
    }
    let Some(link) = context.sessions.detach(me) else {
        return;
    };
    if would_be_seen {
        presence::lose_link(context, me);
    } else {
        presence::log_out(context, me);
    }
    take_up(context, next, link, role);
    feeds::feed_all(context, next.id());
}

fn take_up(context: &mut Context, actor: Actor, link: OpenLink, role: Role) {
    let me = actor.id();
    if !context.world[me].is_present() {
        timers::run_overdue(context, me);
    }
    if context.sessions.is_connected(me) {
        context.tell(
            me,
            "You have logged in from somewhere else, so this connection is closed.",
        );
        presence::drop_link(context, me);
    }
    let session = context.sessions.open(actor, &context.world[me].key);
    session.last_input = context.world.now;
    session.scene.told_of = None;
    let missed = attach(context, actor, link, role);
    if context.world[me].is_present() {
        passage::show_room(context, me);
    } else {
        come_into_view(context, actor);
    }
    catch_up(context, actor, &missed);
}

/// Gives someone a new connection as if it were the old one: nothing that they were doing ends, and they have the room
/// on their screen already.
fn go_on(context: &mut Context, actor: Actor, link: OpenLink, role: Role) {
    let was_connected = context.sessions.is_connected(actor.id());
    context.sessions.disconnect(actor.id());
    let missed = attach(context, actor, link, role);
    if !was_connected {
        catch_up(context, actor, &missed);
    }
}

/// Returns what was missed since the link was lost.
fn attach(
    context: &mut Context,
    actor: Actor,
    link: OpenLink,
    role: Role,
) -> Vec<Rc<RecalledLine>> {
    let me = actor.id();
    context.sessions.open(actor, &context.world[me].key).role = role;
    context.world.person_mut(me).role = role;
    let missed = context.sessions.connect(me, link);
    context.world.update_lists(me);
    consent::end_lifted_blocks(context, me);
    context.world.cancel_timer(me, &Timer::LogOut);
    context
        .sessions
        .send(me, Message::Display(context.world.profile(me).display));
    missed
}

fn catch_up(context: &mut Context, actor: Actor, missed: &[Rc<RecalledLine>]) {
    let me = actor.id();
    if !missed.is_empty() {
        context.tell(me, Style::Aside.paint("While your link was lost:"));
        context.tell(me, lines(missed.iter().map(|line| &*line.text)));
    }
    consent::remind(context, me);
    scenes::greet(context, me);
    trade::collect_dues(context, me);
    trade::greet_tenant(context, me);
    deliver_letters(context, actor);
    tell_of_approval(context, actor);
}

fn come_into_view(context: &mut Context, actor: Actor) {
    let me = actor.id();
    trade::keep_out_if_unwelcome(context, actor);
    reactions::wake_around(context, context.world[me].node());
    context.world.set_present(me, true);
    passage::arrive(context, me, "[come] into view", None, Pace::OneStep);
    reactions::run_follow_ups(context);
    // What they carry was out of the world with them, and has lost no time.
    for part in context.world.load(me) {
        if context.world.exists(part) && reactions::keeps_time(&context.world, part) {
            context.world.resume_timers(part);
            reactions::wake(context, part);
        }
    }
}
