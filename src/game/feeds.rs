//! When clients that want data are sent it. What it says of a room is in `narration::data`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Value, json};

use crate::context::Context;
use crate::narration::data::{PROX_TREE, REQUESTS, ROOM_INFO, prox_tree, room_info};
use crate::rules::consent::{asks_yes_or_no, waiting_requests};
use crate::sessions::Message;
use crate::text::plain;
use crate::world::{Id, Millis, Timer};

/// A picture of a room is drawn again after this long for each person in it, so that a crowd costs a bounded share
/// of the time.
const REDRAW_MS_PER_PERSON: Millis = 10;

pub(super) fn set_wants_data(context: &mut Context, me: Id, is_wanted: bool) {
    if let Some(session) = context.sessions.get_mut(me) {
        session.data = is_wanted.then(Default::default);
    }
    context.sessions.has_wanted_data |= is_wanted;
    feed_all(context, me);
}

pub(super) fn feed_all(context: &mut Context, me: Id) {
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
    feed(context, me, REQUESTS, requests);
}

fn requests(context: &Context, me: Id) -> Value {
    let view = context.view(me);
    let mut entries = Vec::new();
    for (number, request, text) in waiting_requests(context, me) {
        let choices: &[&str] = if asks_yes_or_no(&request.interaction) {
            &["no", "yes"]
        } else {
            &["deny", "accept", "return", "counter"]
        };
        entries.push(json!({
            "number": number,
            "from": plain(&view.a(request.asker.id())),
            "text": plain(&text),
            "choices": choices,
            "answer": number.to_string(),
            "seconds": request.expires.saturating_sub(context.world.now).div_ceil(1000),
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
