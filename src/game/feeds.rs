//! When clients that want data are sent it. What it says of a room is in `narration::data`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Value, json};

use crate::commands::answer_names;
use crate::context::Context;
use crate::narration::data::{PROX_TREE, REQUESTS, ROOM_INFO, prox_tree, room_info};
use crate::rules::consent::{asking, event_of, is_possible};
use crate::sessions::Message;
use crate::text::plain;
use crate::world::definition::Notice;
use crate::world::event::Part;
use crate::world::{Id, Millis, Request, Timer};

/// A picture of a room is drawn again after this long for each person in it, so that a crowd costs a bounded share
/// of the time.
const REDRAW_MS_PER_PERSON: Millis = 10;

pub(super) fn set_wants_data(context: &mut Context, me: Id, is_wanted: bool) {
    if let Some(session) = context.sessions.get_mut(me) {
        session.data = is_wanted.then(Default::default);
    }
    context.sessions.has_wanted_data |= is_wanted;
    feed_picture(context, me);
    feed_requests(context, me);
}

fn wants_data(context: &Context, me: Id) -> bool {
    context.sessions.has_wanted_data
        && context
            .sessions
            .get(me)
            .is_some_and(|session| session.data.is_some())
}

/// Sends a package unless it says what it last said.
fn feed(context: &mut Context, me: Id, package: &'static str, make: fn(&Context, Id) -> Value) {
    if !wants_data(context, me) {
        return;
    }
    let json = make(context, me).to_string();
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&json);
    let last = context
        .sessions
        .get_mut(me)
        .and_then(|session| session.data.as_mut()?.insert(package, hash));
    if last != Some(hash) {
        context.sessions.send(me, Message::Data { package, json });
    }
}

pub(super) fn feed_room(context: &mut Context, me: Id) {
    feed(context, me, ROOM_INFO, |context, me| {
        room_info(&context.view(me))
    });
}

pub(super) fn feed_picture(context: &mut Context, me: Id) {
    feed_room(context, me);
    feed(context, me, PROX_TREE, |context, me| {
        prox_tree(&context.view(me))
    });
}

pub(super) fn feed_requests(context: &mut Context, me: Id) {
    feed(context, me, REQUESTS, waiting_requests);
}

fn waiting_requests(context: &Context, me: Id) -> Value {
    let world = &context.world;
    let view = context.view(me);
    let stands =
        |request: &&Request| is_possible(world, request.asker.id(), me, &request.interaction);
    let requests: Vec<&Request> = world
        .person(me)
        .requests_to_answer()
        .filter(stands)
        .collect();
    let askers: Vec<Id> = requests.iter().map(|request| request.asker.id()).collect();
    let mut entries = Vec::new();
    for (request, answer) in requests.into_iter().zip(answer_names(&view, &askers)) {
        let asker = request.asker.id();
        let event = event_of(
            asker,
            me,
            &request.interaction,
            Part::seen(Notice::Subtle, ""),
        );
        entries.push(json!({
            "from": plain(&view.a(asker)),
            "text": plain(&view.confide(&event, &asking(&request.interaction))),
            "answer": answer,
            "seconds": request.expires.saturating_sub(world.now).div_ceil(1000),
        }));
    }
    entries.into()
}

pub(super) fn redraw_soon(context: &mut Context, room: Id) {
    if !context.sessions.has_wanted_data {
        return;
    }
    let people = &context.world.room(room).people;
    let wait = people.len() as Millis * REDRAW_MS_PER_PERSON;
    let is_stale =
        |id: &Id| wants_data(context, *id) && context.world.due(*id, &Timer::Redraw).is_none();
    for id in people.iter().copied().filter(is_stale).collect::<Vec<_>>() {
        context.world.set_timer(id, Timer::Redraw, wait);
    }
}
