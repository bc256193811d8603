//! The one address that the browser's editor talks to. Files are too large for the game's own socket.

use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use tokio::sync::{Semaphore, oneshot};

use crate::net::one_line;
use crate::net::workshop::{EditorRequest, LARGEST_DRAFT_BYTES, WorkshopDoor, WorkshopRequest};

/// A draft comes with the text that it began from, and JSON may double each.
const LARGEST_REQUEST_BYTES: usize = 4 * LARGEST_DRAFT_BYTES;
/// How many requests are read or wait at once.
const MOST_AT_ONCE: usize = 16;

pub(super) fn routes(door: WorkshopDoor) -> Router {
    let places = Arc::new(Semaphore::new(MOST_AT_ONCE));
    Router::new().route("/editor", post(ask).with_state((door, places)))
}

async fn ask(
    State((door, places)): State<(WorkshopDoor, Arc<Semaphore>)>,
    request: Request,
) -> Result<Response, Response> {
    let unknown = || {
        one_line(
            StatusCode::FORBIDDEN,
            "Only a builder who is in the game can use the editor.",
        )
    };
    let too_large = || {
        let why = format!(
            "The editor takes files of up to {} MiB.",
            LARGEST_DRAFT_BYTES >> 20
        );
        one_line(StatusCode::PAYLOAD_TOO_LARGE, &why)
    };
    let authorisation = request.headers().get(AUTHORIZATION);
    let ticket = authorisation.and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let session = ticket
        .and_then(|ticket| door.holder_of(ticket))
        .ok_or_else(unknown)?;
    let Ok(_place) = places.try_acquire() else {
        let why = "The server is busy with other edits. Try again in a moment.";
        return Err(one_line(StatusCode::SERVICE_UNAVAILABLE, why));
    };
    let body = to_bytes(request.into_body(), LARGEST_REQUEST_BYTES).await;
    let Ok(asked) = serde_json::from_slice(&body.map_err(|_| too_large())?) else {
        return Err(one_line(
            StatusCode::BAD_REQUEST,
            "That is not a request of the editor's.",
        ));
    };
    if let EditorRequest::Check { draft } | EditorRequest::Save { draft, .. } = &asked
        && draft.text.len() > LARGEST_DRAFT_BYTES
    {
        return Err(too_large());
    }
    let (sender, answer) = oneshot::channel();
    door.hand_in(session, WorkshopRequest::Editor(asked, sender));
    let answer = answer.await.map_err(|_| unknown())?;
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CACHE_CONTROL, "no-store"),
    ];
    Ok((headers, answer.to_string()).into_response())
}
