//! The life of a connection: log in, play, part.

use std::future::poll_fn;
use std::rc::Rc;
use std::time::Duration;

use bytes::BytesMut;
use tokio::time::timeout;

use super::inbox::Share;
use super::link::{Arrival, Link};
use super::reader::{Incoming, Reader};
use super::telnet::Options;
use super::{Host, login};
use crate::game::{Input, Role};

/// How long a parting client has to read its last output.
const LINGER: Duration = Duration::from_secs(2);

pub fn open(host: Rc<Host>, arrival: Arrival) -> Reader {
    let mut protocols = host.config.protocols;
    if arrival.is_browser {
        // The page draws its picture of the room from GMCP.
        protocols.gmcp = true;
    }
    let mut offers = BytesMut::new();
    let options = Options::offer(protocols, &mut offers);
    let link = Rc::new(Link::new(
        host.new_session(),
        arrival,
        options,
        host.config.limits.output_bytes.get(),
    ));
    link.send(&offers);
    host.links.borrow_mut().insert(link.session, link.clone());
    Reader::new(host, link)
}

/// All but the loop of play is boxed, since this future is most of what an idle player costs.
pub async fn serve(reader: &mut Reader) {
    let link = reader.link.clone();
    tokio::select! {
        biased;
        () = poll_fn(|cx| link.poll_until_closed(cx)) => {}
        _ = converse(reader) => {}
    }
    Box::pin(part(reader)).await;
}

async fn converse(reader: &mut Reader) -> Option<()> {
    let role = Box::pin(enter(reader)).await?;
    let session = reader.link.session;
    let mut share = Share::default();
    loop {
        let incoming = reader.next().await?;
        reader.host.inbox.wait_for_turn(&mut share).await;
        let input = match incoming {
            Incoming::Line(line) if login::may_hold_password(&line) => Input::Notice {
                session,
                text: Box::pin(login::handle_in_game(reader, line)).await?,
            },
            Incoming::Line(line) => Input::Line { session, line },
            Incoming::TooLong => Input::Notice {
                session,
                text: reader.too_long(),
            },
            Incoming::Credentials(_) => Input::Notice {
                session,
                text: login::ALREADY_IN.into(),
            },
            Incoming::Preferences => {
                Box::pin(tell_preferences(reader)).await;
                continue;
            }
        };
        reader.host.inbox.send(input).await;
        if role == Role::Admin {
            // Bans are answered from the store, and the next command's answer must not overtake that.
            reader.host.inbox.settle().await;
        }
    }
}

async fn enter(reader: &mut Reader) -> Option<Role> {
    let patience = Duration::from_millis(reader.host.config.limits.login_ms.get().into());
    let Ok(entrance) = timeout(patience, login::log_in(reader)).await else {
        reader
            .link
            .say("The time to log in has run out. Connect again when you are ready.");
        return None;
    };
    let entrance = entrance?;
    let role = entrance.role;
    tracing::info!(account = entrance.name, address = %reader.link.address, "logged in");
    reader.host.metrics.logins.inc();
    reader
        .host
        .inbox
        .send(Input::Enter(Box::new(entrance)))
        .await;
    if reader.preferences() != (false, false) {
        tell_preferences(reader).await;
    }
    Some(role)
}

pub(super) async fn tell_preferences(reader: &Reader) {
    let (session, (wanted, has_screen_reader)) = (reader.link.session, reader.preferences());
    reader
        .host
        .inbox
        .send(Input::WantsData { session, wanted })
        .await;
    if has_screen_reader {
        reader
            .host
            .inbox
            .send(Input::ScreenReader { session })
            .await;
    }
}

async fn part(reader: &mut Reader) {
    let (host, link) = (reader.host.clone(), reader.link.clone());
    if let Some(account) = link.account() {
        // A client that has only stopped sending, as a script does, still gets its answers.
        host.inbox.settle().await;
        host.inbox
            .send(Input::LinkLost {
                session: link.session,
            })
            .await;
        tracing::info!(account, address = %link.address, "disconnected");
    }
    link.close();
    let _ = timeout(LINGER, async {
        poll_fn(|cx| link.poll_shutdown(cx)).await;
        reader.drain().await;
    })
    .await;
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.host.links.borrow_mut().remove(&self.link.session);
    }
}
