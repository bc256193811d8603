//! The life of a connection: log in, play, part.

use std::future::poll_fn;
use std::rc::Rc;
use std::time::Duration;

use bytes::BytesMut;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::connection::{Connection, NewClient};
use super::handed::HandedClient;
use super::link::ClientLink;
use super::login::PrivateLine;
use super::page::calls::PageCall;
use super::page::parting::keep_place;
use super::reader::{ClientReader, Incoming};
use super::telnet::TelnetOptions;
use super::telnet::gmcp::Supports;
use super::world_queue::BatchShare;
use super::{ServerState, login};
use crate::game::{Entrance, Input, LineMark, Role, SessionId};

/// How long a parting client has to read its last output.
const LINGER: Duration = Duration::from_secs(2);
/// The most inputs of one connection in one batch, so that a flood holds up nobody else.
const INPUTS_PER_BATCH: u8 = 8;

pub fn open(server: Rc<ServerState>, session: SessionId, client: NewClient) -> ClientReader {
    let mut protocols = server.config.protocols;
    if client.link.is_browser() {
        // The page draws its picture of the room from GMCP.
        protocols.gmcp = true;
    }
    let mut offers = BytesMut::new();
    let options = TelnetOptions::offer(protocols, &mut offers);
    let reader = register(server, session, client, options);
    reader.connection.send(&offers);
    reader
}

/// Goes on with a connection that another binary has handed over, and sends it nothing new.
pub fn reopen(
    server: Rc<ServerState>,
    session: SessionId,
    socket: TcpStream,
    handed: HandedClient,
) -> ClientReader {
    let client = NewClient {
        link: ClientLink::Plain(socket),
        address: handed.address,
    };
    let options = TelnetOptions::take_over(&handed.options);
    let mut reader = register(server, session, client, options);
    reader.take_over(handed.input);
    let connection = &reader.connection;
    connection
        .supports
        .replace(Supports::take_over(handed.modules));
    connection.take_over_output(handed.output);
    if let Some(login) = handed.login {
        connection.take_over_login(login);
    }
    reader
}

fn register(
    server: Rc<ServerState>,
    session: SessionId,
    client: NewClient,
    options: TelnetOptions,
) -> ClientReader {
    let connection = Rc::new(Connection::new(
        session,
        client,
        options,
        server.config.limits.output_bytes.get(),
    ));
    server
        .connections
        .borrow_mut()
        .insert(connection.session, connection.clone());
    ClientReader::new(server, connection)
}

/// All but the wait for a line is boxed, since this future is most of what an idle player costs.
pub async fn serve(reader: &mut ClientReader) {
    let connection = reader.connection.clone();
    tokio::select! {
        biased;
        () = poll_fn(|cx| connection.poll_until_closed(cx)) => {}
        _ = converse(reader) => {}
    }
    Box::pin(part(reader)).await;
}

async fn converse(reader: &mut ClientReader) -> Option<()> {
    if reader.connection.login().is_none() {
        Box::pin(enter(reader)).await?;
    } else if reader.question.is_some() {
        Box::pin(login::ask_for_passwords_again(reader)).await?;
    }
    let mut share = BatchShare::default();
    loop {
        let handling = Box::pin(pass_on(reader.next().await?, reader, &mut share));
        handling.await?;
    }
}

/// Gives the game one thing that a player has sent, and waits until they may send another. `None` ends the connection.
async fn pass_on(
    incoming: Incoming,
    reader: &mut ClientReader,
    share: &mut BatchShare,
) -> Option<()> {
    let session = reader.connection.session;
    let stay = reader.connection.stay();
    // The page has gone on by another connection, and sends again there whatever has no receipt.
    if stay
        .as_ref()
        .is_some_and(|stay| stay.session() != Some(session))
    {
        return None;
    }
    let mut input = match incoming {
        Incoming::Line(line) => {
            reader.end_prompt();
            // A page's text must not overtake what is still due to its last connection.
            reader.connection.awaits_answer.set(stay.is_none());
            match PrivateLine::of(&line, &reader.connection) {
                None => Input::Line { session, line },
                Some(private) => Input::Notice {
                    session,
                    text: Box::pin(private.answer(reader, line)).await?,
                },
            }
        }
        Incoming::Data(package, body) => Input::Data {
            session,
            package,
            body,
        },
        Incoming::TooLong => Input::Notice {
            session,
            text: reader.too_long(),
        },
        Incoming::Credentials(_) => Input::Notice {
            session,
            text: login::ALREADY_IN.into(),
        },
        Incoming::Page(call) => {
            if let PageCall::Password { old, new } = *call {
                Box::pin(login::change_password_by_form(reader, &old, &new)).await;
            }
            return Some(());
        }
        Incoming::Preferences => {
            Box::pin(reader.tell_preferences()).await;
            return Some(());
        }
    };
    if let Some(stay) = stay
        && let Some(line) = reader.line_id.take()
    {
        let mark = LineMark {
            ticket: stay.ticket,
            line,
            is_private: !matches!(input, Input::Line { .. }),
        };
        input = Input::Marked(Box::new(input), mark);
    }
    reader.server.world_queue.send(input).await;
    let queue = &reader.server.world_queue;
    if reader.connection.has_lines_waiting.take() || reader.connection.role.get() == Role::Admin {
        // Some commands are answered from the store, and the next one's answer must not overtake that.
        queue.wait_for_output().await;
    } else if reader.server.work_budget.is_some() {
        // What this line cost must be known before the next is let in.
        queue.take_turn(share, 1).await;
    } else {
        queue.take_turn(share, INPUTS_PER_BATCH).await;
    }
    Some(())
}

async fn enter(reader: &mut ClientReader) -> Option<()> {
    let patience = Duration::from_millis(reader.server.config.limits.login_ms.get().into());
    let Ok(logged_in) = timeout(patience, login::log_in(reader)).await else {
        reader
            .connection
            .say("The time to log in has run out. Connect again when you are ready.");
        return None;
    };
    let proved = logged_in?;
    reader.question = None;
    reader.show_input();
    let entrance = Box::new(Entrance {
        session: reader.connection.session,
        character: proved.character.key.clone(),
        role: proved.role,
        welcome: proved.welcome,
    });
    let name = proved.character.name.text();
    tracing::info!(account = name, number = proved.character.account.0, address = %reader.connection.address, "logged in");
    reader.server.metrics.logins.inc();
    reader.server.world_queue.send(Input::Enter(entrance)).await;
    drop(proved);
    if reader.preferences() != (false, false) {
        reader.tell_preferences().await;
    }
    Some(())
}

async fn part(reader: &mut ClientReader) {
    let server = reader.server.clone();
    let connection = reader.connection.clone();
    let stay = connection.stay();
    if let Some(stay) = &stay {
        keep_place(&server, &connection, stay).await;
    }
    if let Some(login) = connection.login() {
        // A client that has only stopped sending, as a script does, still gets its answers.
        server.world_queue.wait_for_output().await;
        server
            .world_queue
            .send(Input::LinkLost {
                session: connection.session,
            })
            .await;
        tracing::info!(account = &*login.character, number = login.account.0, address = %connection.address, "disconnected");
    }
    if stay.is_some() {
        // What was said just before the game learnt of it is still to be kept.
        server.world_queue.wait_for_output().await;
    }
    connection.close();
    let _ = timeout(LINGER, async {
        poll_fn(|cx| connection.poll_shutdown(cx)).await;
        reader.drain().await;
    })
    .await;
}
