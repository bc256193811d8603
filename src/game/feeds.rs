//! The data that clients are sent. What it says of a room is in `narration::data`, and `redrawing` keeps it true.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::commands::audience_of_draft;
use crate::context::Context;
use crate::narration::data::{AUDIENCE, PROX_TREE, REQUESTS, ROOM_INFO, prox_tree, room_info};
use crate::perception::{OwnStamp, RoomStamp, View};
use crate::resolve::Designator;
use crate::rules::consent::{asks_yes_or_no, waiting_requests};
use crate::sessions::{DataWish, FeedNotes, Message};
use crate::text::plain;
use crate::world::{Actor, Id};

const DRAFT: &str = "earshot.draft";
/// In bytes, with its JSON.
const LONGEST_DRAFT: usize = 64 << 10;

/// A line that a player has yet to send.
#[derive(Deserialize)]
struct DraftMessage {
    text: String,
}

/// Those that are sent only when they have changed.
pub(super) const PACKAGES: [&str; 3] = [ROOM_INFO, PROX_TREE, REQUESTS];

pub(super) fn set_wants_data(context: &mut Context, me: Id, wish: DataWish) {
    if let Some(session) = context.sessions.get_mut(me) {
        session.data = FeedNotes::for_wish(wish);
    }
    context.sessions.has_wanted_data |= wish != DataWish::Nothing;
    feed_all(context, me);
}

/// Sends whatever differs from what the client has.
pub(super) fn feed_all(context: &mut Context, me: Id) {
    if !wants_data(context, me) {
        return;
    }
    feed_room(context, me);
    if wish_of(context, me) == DataWish::Everything {
        let json = picture_as_json(&context.view(me));
        feed(context, me, PROX_TREE, hash_of(&json), json);
    }
    feed_requests(context, me);
    let world = &context.world;
    if let Some(session) = context.sessions.get_mut(me)
        && let Some(data) = &mut session.data
    {
        data.stamps = Some((
            RoomStamp::of(world, world[me].node()),
            OwnStamp::of(world, me),
        ));
        data.drawn_at = world.now;
    }
}

pub(super) fn picture_as_json(view: &View) -> String {
    let mut designator = Designator::new(view);
    let picture = prox_tree(view, |id| designator.words_for(id));
    serde_json::to_string(&picture).expect("a picture has only string keys")
}

fn wish_of(context: &Context, me: Id) -> DataWish {
    let session = context.sessions.get(me);
    DataWish::of(session.and_then(|session| session.data.as_deref()))
}

fn wants_data(context: &Context, me: Id) -> bool {
    context.sessions.has_wanted_data && wish_of(context, me) != DataWish::Nothing
}

fn hash_of(content: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(content)
}

/// Sends a package unless it says what it last said, which had that hash.
fn feed(context: &mut Context, me: Id, package: &'static str, hash: u64, json: String) {
    let last = context
        .sessions
        .get_mut(me)
        .and_then(|session| session.data.as_mut()?.hashes.insert(package, hash));
    if last != Some(hash) {
        context.sessions.send(me, Message::Data { package, json });
    }
}

pub(super) fn feed_room(context: &mut Context, me: Id) {
    if wants_data(context, me) {
        let json = room_info(&context.view(me)).to_string();
        feed(context, me, ROOM_INFO, hash_of(&json), json);
    }
}

pub(super) fn feed_requests(context: &mut Context, me: Id) {
    if !wants_data(context, me) {
        return;
    }
    let entries = requests(context, me);
    // A client counts the seconds down by itself.
    let news = entries
        .iter()
        .map(|entry| [&entry["number"], &entry["from"], &entry["text"]]);
    let hash = hash_of(&news.collect::<Vec<_>>());
    feed(
        context,
        me,
        REQUESTS,
        hash,
        Value::from(entries).to_string(),
    );
}

fn requests(context: &Context, me: Id) -> Vec<Value> {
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
    entries
}

/// Answers a message of the client's own. One that is not understood is dropped, as GMCP has it.
pub(super) fn receive(context: &mut Context, actor: Actor, package: &str, body: &str) {
    if package != DRAFT || body.len() > LONGEST_DRAFT {
        return;
    }
    let Ok(draft) = serde_json::from_str::<DraftMessage>(body) else {
        return;
    };
    let sentence = plain(&audience_of_draft(context, actor, &draft.text));
    let answer = Message::Data {
        package: AUDIENCE,
        json: json!({ "text": sentence }).to_string(),
    };
    context.sessions.send(actor.id(), answer);
}
