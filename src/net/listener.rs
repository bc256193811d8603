//! Accepting sockets, and all that comes before telnet on them.

use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::Router;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep, timeout_at};

use super::connection::NewClient;
use super::http::{self, Visitor};
use super::web::WebSocketBytes;
use super::{ByteStream, Certificate, ServerState, lifecycle, proxy};
use crate::game::SessionId;

const BACKLOG: u32 = 4096;
/// For a PROXY header, a TLS handshake and an HTTP request together.
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(10);
const FIRST_BACK_OFF: Duration = Duration::from_millis(10);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(1);
/// A client that vanishes without a word is noticed after about two minutes.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(60))
    .with_interval(Duration::from_secs(8));

/// What is spoken on a listener.
#[derive(Clone, Default)]
pub struct Transport {
    /// `None` is plain TCP.
    pub certificate: Option<Rc<Certificate>>,
    /// What it serves over HTTP. `None` is bare telnet.
    pub web: Option<Router>,
}

pub fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().with_context(|| format!("cannot listen on {address}"))
}

/// Waits out whatever stops it accepting, such as a lack of file descriptors.
pub async fn next_client(listener: &TcpListener) -> (TcpStream, IpAddr) {
    let mut back_off = FIRST_BACK_OFF;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, peer.ip().to_canonical()),
            Err(error) if back_off == FIRST_BACK_OFF => {
                tracing::warn!("cannot accept a connection: {error}")
            }
            Err(_) => {}
        }
        sleep(back_off).await;
        back_off = LONGEST_BACK_OFF.min(2 * back_off);
    }
}

pub async fn accept(listener: TcpListener, transport: Transport, server: Rc<ServerState>) {
    loop {
        let (stream, peer) = next_client(&listener).await;
        match server.connection_places.clone().try_acquire_owned() {
            Ok(place) => {
                let admission = Admission::new(server.clone(), place);
                let session = admission.session;
                let task =
                    tokio::task::spawn_local(admission.serve(stream, peer, transport.clone()));
                (server.tasks.borrow_mut()).insert(session, task.abort_handle());
            }
            Err(_) => refuse(
                stream,
                &transport,
                &server,
                "The server is full. Please try again later.",
            ),
        }
        // A rush of arrivals takes turns with those who are playing.
        tokio::task::yield_now().await;
    }
}

/// One try, and none at all over TLS: a refusal must cost less than a welcome.
fn refuse(stream: TcpStream, transport: &Transport, server: &ServerState, why: &str) {
    server.metrics.refused_connections.inc();
    if let (None, Ok(mut stream)) = (&transport.certificate, stream.into_std()) {
        let words = if transport.web.is_some() {
            http::refusal(why)
        } else {
            format!("{why}\r\n")
        };
        let _ = stream.write(words.as_bytes());
    }
}

/// A connection's place under the limits, given back when it is dropped.
struct Admission {
    server: Rc<ServerState>,
    session: SessionId,
    admitted: Option<IpAddr>,
    _place: OwnedSemaphorePermit,
}

impl Admission {
    fn new(server: Rc<ServerState>, place: OwnedSemaphorePermit) -> Self {
        server.metrics.connections.inc();
        Self {
            session: server.new_session(),
            server,
            admitted: None,
            _place: place,
        }
    }

    async fn serve(mut self, tcp: TcpStream, peer: IpAddr, transport: Transport) {
        let greeting = Box::pin(self.greet(tcp, peer, transport));
        let mut reader = match greeting.await {
            Ok(Some(client)) => lifecycle::open(self.server.clone(), self.session, client),
            Ok(None) => return,
            Err(error) => return tracing::debug!(%peer, "no connection was made: {error:#}"),
        };
        lifecycle::serve(&mut reader).await;
    }

    /// `None` if the client only wanted a page.
    async fn greet(
        &mut self,
        mut tcp: TcpStream,
        peer: IpAddr,
        transport: Transport,
    ) -> anyhow::Result<Option<NewClient>> {
        let deadline = Instant::now() + HANDSHAKE_PATIENCE;
        let config = &self.server.config;
        let is_proxied = config
            .proxy_from
            .iter()
            .any(|range| range.0.contains(&peer));
        let address = if is_proxied {
            let header = timeout_at(deadline, proxy::read_header(&mut tcp));
            header.await??.unwrap_or(peer)
        } else {
            peer
        };
        if let Err(why) = self.server.admit(address, self.session) {
            refuse(tcp, &transport, &self.server, &why);
            return Err(anyhow!(why));
        }
        self.admitted = Some(address);

        tcp.set_nodelay(true)?;
        let socket = SockRef::from(&tcp);
        socket.set_tcp_keepalive(&KEEPALIVE)?;
        // Left alone, the kernel would keep megabytes for a client that is not reading.
        socket.set_send_buffer_size(config.limits.output_bytes.get())?;

        let mut stream: Box<dyn ByteStream> = match &transport.certificate {
            Some(certificate) => {
                Box::new(timeout_at(deadline, certificate.acceptor().accept(tcp)).await??)
            }
            None => Box::new(tcp),
        };
        let is_browser = transport.web.is_some();
        if let Some(routes) = transport.web {
            // Boxed, so that a telnet connection does not make room for it.
            let serving = Box::pin(http::serve_request(
                stream,
                routes,
                Visitor(address),
                deadline,
            ));
            let Some(upgraded) = serving.await? else {
                return Ok(None);
            };
            stream = Box::new(WebSocketBytes::over(upgraded).await);
        }
        Ok(Some(NewClient {
            stream,
            address,
            is_browser,
        }))
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        self.server.metrics.connections.dec();
        self.server.tasks.borrow_mut().remove(&self.session);
        if let Some(address) = self.admitted {
            self.server.gate.borrow_mut().leave(address, self.session);
        }
    }
}
