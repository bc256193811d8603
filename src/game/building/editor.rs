//! Letting a builder's browser use the editor.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::json;

use crate::context::Context;
use crate::game::interface::{Message, Role, ServerRequest, SessionId};
use crate::sessions::EDITOR;
use crate::world::Id;

/// In bytes. A shorter one could be guessed.
const TICKET_LENGTH: RangeInclusive<usize> = 32..=128;

/// The body of the client's `Earshot.Editor`.
#[derive(Deserialize)]
struct EditorHello {
    ticket: String,
}

/// Every page asks, and only a builder's is answered.
pub(in crate::game) fn admit_editor(context: &mut Context, me: Id, session: SessionId, body: &str) {
    if context.sessions.role(me) >= Role::Builder
        && let Ok(EditorHello { ticket }) = serde_json::from_str(body)
        && TICKET_LENGTH.contains(&ticket.len())
        && let Some(playing) = context.sessions.get_mut(me)
    {
        playing.building.editor = Some(session);
        let admission = ServerRequest::AdmitEditor { session, ticket };
        context.server_requests.push(admission);
        let json = "{}".to_owned();
        let package = EDITOR;
        context.sessions.send(me, Message::Data { package, json });
    }
}

/// For when someone's role has changed: a page that is offered the editor asks again.
pub(in crate::game) fn offer_editor(context: &mut Context, me: Id) {
    let json = json!({ "offered": context.sessions.role(me) >= Role::Builder }).to_string();
    let package = EDITOR;
    if context
        .sessions
        .get(me)
        .is_some_and(|playing| playing.data.is_some())
    {
        context.sessions.send(me, Message::Data { package, json });
    }
}
