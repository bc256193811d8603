//! Bringing every connection to rest, and giving up those that another binary can go on with.

use std::collections::BTreeMap;
use std::os::fd::OwnedFd;
use std::time::Duration;

use anyhow::Context;
use tokio::time::{sleep, timeout};

use super::ServerState;
use super::handed::{HandedClient, HandedStay};
use super::pause::Held;
use crate::game::{HandedSession, SessionId};

/// For handshakes and pages that are under way. Whatever takes longer is cut off.
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(1);
/// For the passwords that wait to be hashed. Play goes on meanwhile.
const LOGIN_PATIENCE: Duration = Duration::from_secs(30);
/// For the commands that have been read to be run and saved. Play is paused meanwhile.
const COMMAND_PATIENCE: Duration = Duration::from_secs(3);
/// For those who cannot be handed over to read why.
const FAREWELL: Duration = Duration::from_millis(100);
const POLL_INTERVAL: Duration = Duration::from_millis(1);

const CONNECT_AGAIN: &str = "The server is being upgraded, and only plain telnet can stay connected through that. \
    Please connect again now. Your character is waiting where you left them.";

/// Stops reading, and waits until all that was read has been answered. If that fails, reading goes on.
pub async fn come_to_rest(server: &ServerState) -> anyhow::Result<()> {
    let outcome = hold_everyone(server).await;
    if outcome.is_err() {
        server.pause.set(Held::Nobody);
    }
    outcome
}

async fn hold_everyone(server: &ServerState) -> anyhow::Result<()> {
    hold(server, Held::Newcomers);
    let has_no_handshakes = || server.tasks.borrow().len() == server.connections.borrow().len();
    let _ = timeout(HANDSHAKE_PATIENCE, until(has_no_handshakes)).await;
    let logins = timeout(LOGIN_PATIENCE, until(|| have_all_stopped(server)));
    logins.await.ok().context("logins are taking too long")?;

    hold(server, Held::Everyone);
    let commands = timeout(COMMAND_PATIENCE, async {
        loop {
            until(|| have_all_stopped(server) && !server.pause.has_errands()).await;
            server.world_queue.wait_for_output().await;
            if have_all_stopped(server) && !server.pause.has_errands() {
                // An errand that has just ended may have left its answer in the queue.
                return server.world_queue.wait_for_output().await;
            }
        }
    });
    let late = "the latest commands have yet to be finished and saved";
    commands.await.ok().context(late)
}

fn hold(server: &ServerState, held: Held) {
    server.pause.set(held);
    for connection in server.connections.borrow().values() {
        connection.wake();
    }
}

fn have_all_stopped(server: &ServerState) -> bool {
    server.connections.borrow().values().all(|connection| {
        connection.is_closing()
            || connection.is_left_behind()
            || !connection.is_among(server.pause.held())
            || server.pause.has_stopped(connection.session)
    })
}

async fn until(is_so: impl Fn() -> bool) {
    while !is_so() {
        sleep(POLL_INTERVAL).await;
    }
}

/// Closes the connections that cannot be handed over, and returns what the pages among them will come back to.
///
/// The game must have stopped, so that it keeps their places.
pub async fn send_the_rest_away(server: &ServerState) -> Vec<HandedStay> {
    let stays = server.page_stays.borrow().hand_over();
    for connection in server.connections.borrow().values() {
        connection.close_unless_plain(CONNECT_AGAIN);
    }
    let have_gone = || {
        let connections = server.connections.borrow();
        !connections.values().any(|each| each.is_closing())
    };
    let _ = timeout(FAREWELL, until(have_gone)).await;
    stays
}

/// Takes up what an earlier binary remembered of its pages.
pub fn expect_pages(server: &ServerState, stays: Vec<HandedStay>) {
    for stay in stays {
        server.page_stays.borrow_mut().take_over(stay);
    }
}

/// Takes the socket of every plain connection, which must be at rest, in the order that they came.
pub fn give_up_clients(
    server: &ServerState,
    mut sessions: BTreeMap<SessionId, HandedSession>,
) -> Vec<(HandedClient, OwnedFd)> {
    let mut connections: Vec<_> = server.connections.borrow().values().cloned().collect();
    connections.sort_by_key(|connection| connection.session);
    let mut clients = Vec::new();
    for connection in connections {
        if let Some((mut client, socket)) = connection.hand_over() {
            // One whose handshake has only just ended has read nothing.
            let input = server.pause.take_input(connection.session);
            client.input = input.unwrap_or_default();
            client.session = sessions.remove(&connection.session);
            clients.push((client, socket));
        }
    }
    clients
}
