//! What becomes of a page's stay when its connection ends.

use std::future::poll_fn;
use std::time::Duration;

use tokio::time::timeout;

use super::stay::{PageStay, StayHolder};
use crate::net::ServerState;
use crate::net::connection::Connection;
use crate::store::tickets;

/// How long the game is not told of a lost link, so that a reload or a tunnel ends no request and loses no guest.
const TIME_TO_RETURN: Duration = Duration::from_secs(15);

/// Waits until the page has come back by another connection, or has had its time.
pub async fn keep_place(server: &ServerState, connection: &Connection, stay: &PageStay) {
    let session = connection.session;
    if stay.session() == Some(session) {
        stay.holder.set(StayHolder::Lapsed(session));
    }
    let closed = poll_fn(|cx| connection.poll_until_closed(cx));
    let _ = timeout(TIME_TO_RETURN, closed).await;
    // An upgrade must not come between a logout and the end of its ticket.
    let _errand = server.pause.errand();
    // A 'quit' may be among its last lines.
    server.world_queue.wait_for_output().await;

    if stay.holder.get() == StayHolder::Ended {
        let ticket = stay.ticket;
        match server.store.write(move |db| tickets::end(db, ticket)).await {
            Ok(()) => server.page_stays.borrow_mut().remove(ticket),
            Err(error) => tracing::error!("cannot end a browser's login: {error:#}"),
        }
    } else if stay.session() == Some(session) {
        server.page_stays.borrow_mut().vacate(stay);
    }
}
