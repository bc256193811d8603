//! Accepting sockets, and all that comes before telnet on them.

use std::cell::Cell;
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::os::fd::OwnedFd;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::Router;
use axum::extract::Request;
use axum::http::Method;
use hyper::body::Incoming;
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep, timeout_at};

use super::connection::NewClient;
use super::gate::LoginProgress;
use super::handed::HandedClient;
use super::http::{self, Visitor};
use super::link::ClientLink;
use super::pause::Held;
use super::proxy::{self, HadProxyHeader, ProxyOpening};
use super::reader::ClientReader;
use super::seldom::Seldom;
use super::web::{WebSocketBytes, is_part_of_the_page};
use super::{ByteStream, Certificate, ServerState, lifecycle};
use crate::game::{Game, KeptPlayer, SessionId};

const BACKLOG: i32 = 4096;
/// For a PROXY header, a TLS handshake and an HTTP request together.
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(10);
const FIRST_BACK_OFF: Duration = Duration::from_millis(10);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(1);
/// A client that vanishes without a word is noticed after about two minutes.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(60))
    .with_interval(Duration::from_secs(8));
/// Keep-alives are sent only while nothing is unacknowledged, which in a busy room is never.
#[cfg(target_os = "linux")]
const UNACKNOWLEDGED_PATIENCE: Duration = Duration::from_secs(120);

static NO_PROXY_HEADER: Seldom = Seldom::new();
static NO_FORWARDED_ADDRESS: Seldom = Seldom::new();

/// What is known of whose a connection is, before any HTTP.
#[derive(Clone, Copy)]
enum Caller {
    Direct(IpAddr),
    NamedByProxy(IpAddr),
    /// A proxy has called the web port, and its request should say for whom.
    NamedInRequest,
}

/// What is spoken on a listener.
#[derive(Clone, Default)]
pub struct Transport {
    /// `None` is plain TCP.
    pub certificate: Option<Rc<Certificate>>,
    /// What it serves over HTTP. `None` is bare telnet.
    pub web: Option<Router>,
}

pub fn bind(address: SocketAddr) -> anyhow::Result<OwnedFd> {
    let listen = || {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        socket.set_nonblocking(true)?;
        socket.set_reuse_address(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        io::Result::Ok(socket.into())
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
        server.pause.until(|held| held == Held::Nobody).await;
        let (stream, peer) = tokio::select! {
            biased;
            () = server.pause.until(|held| held != Held::Nobody) => continue,
            client = next_client(&listener) => client,
        };
        match server.connection_places.clone().try_acquire_owned() {
            Ok(place) => {
                let admission = Admission::new(server.clone(), Some(place));
                let session = admission.session;
                spawn_for(
                    &server,
                    session,
                    admission.serve(stream, peer, transport.clone()),
                );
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

/// Serves a connection that another binary admitted. Returns who is playing by it, which the game must then be told.
pub fn readmit(
    server: &Rc<ServerState>,
    mut client: HandedClient,
    socket: OwnedFd,
    game: &Game,
) -> io::Result<Option<KeptPlayer>> {
    let socket = TcpStream::from_std(socket.into())?;
    // A limit that has been lowered holds only for those who come from now on.
    let place = server.connection_places.clone().try_acquire_owned();
    let admission = Admission::new(server.clone(), place.ok());
    let session = admission.session;
    let progress = match client.login {
        Some(_) => LoginProgress::Playing,
        None => LoginProgress::Typing(Instant::now().into_std()),
    };
    (server.gate.borrow_mut()).readmit(client.address, session, progress);
    admission.admitted.set(Some(client.address));
    let playing = client.session.take();
    let mut reader = lifecycle::reopen(server.clone(), session, socket, client);
    if let Some(playing) = &playing {
        reader.connection.display.set(game.display_of(playing));
    }
    let role = reader.connection.role.get();
    spawn_for(server, session, async move {
        let _admission = admission;
        lifecycle::serve(&mut reader).await;
    });
    Ok(playing.map(|handed| KeptPlayer {
        connection: session,
        role,
        session: handed,
    }))
}

fn spawn_for(server: &ServerState, session: SessionId, work: impl Future<Output = ()> + 'static) {
    let task = tokio::task::spawn_local(work);
    (server.tasks.borrow_mut()).insert(session, task.abort_handle());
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
    admitted: Cell<Option<IpAddr>>,
    _place: Option<OwnedSemaphorePermit>,
}

/// A client that has got as far as telnet. Its place is given back after its connection has gone.
struct AdmittedClient {
    reader: ClientReader,
    _admission: Admission,
}

impl Admission {
    fn new(server: Rc<ServerState>, place: Option<OwnedSemaphorePermit>) -> Self {
        server.metrics.connections.inc();
        Self {
            session: server.new_session(),
            server,
            admitted: Cell::new(None),
            _place: place,
        }
    }

    /// Not an `async fn`, whose future would hold its arguments for as long as the player stays.
    fn serve(self, tcp: TcpStream, peer: IpAddr, transport: Transport) -> impl Future<Output = ()> {
        let opening = Box::pin(async move {
            match self.greet(tcp, peer, transport).await {
                Ok(client) => Some(AdmittedClient {
                    reader: lifecycle::open(self.server.clone(), self.session, client?),
                    _admission: self,
                }),
                Err(error) => {
                    tracing::debug!(%peer, "no connection was made: {error:#}");
                    None
                }
            }
        });
        async move {
            let Some(mut admitted) = opening.await else {
                return;
            };
            lifecycle::serve(&mut admitted.reader).await;
        }
    }

    /// `None` if the client only wanted a page.
    async fn greet(
        &self,
        mut tcp: TcpStream,
        peer: IpAddr,
        transport: Transport,
    ) -> anyhow::Result<Option<NewClient>> {
        let deadline = Instant::now() + HANDSHAKE_PATIENCE;
        let is_browser = transport.web.is_some();
        let Some(caller) = self.identify(&mut tcp, peer, is_browser, deadline).await else {
            return Ok(None);
        };
        if let Caller::Direct(address) | Caller::NamedByProxy(address) = caller
            && let Err(why) = self.admit(address)
        {
            refuse(tcp, &transport, &self.server, &why);
            return Err(anyhow!(why));
        }
        tune(&tcp, self.server.config.limits.output_bytes.get())?;

        let stream: Box<dyn ByteStream> = match &transport.certificate {
            Some(certificate) => {
                Box::new(timeout_at(deadline, certificate.acceptor().accept(tcp)).await??)
            }
            None if transport.web.is_some() => Box::new(tcp),
            None => return Ok(self.client_by(ClientLink::Plain(tcp))),
        };
        let link = if let Some(routes) = transport.web {
            // Boxed, so that a telnet connection does not make room for it.
            let serving = Box::pin(http::serve_request(
                stream,
                routes,
                |request| self.admit_request(caller, peer, request),
                deadline,
            ));
            let Some(upgraded) = serving.await? else {
                return Ok(None);
            };
            ClientLink::Browser(Box::new(WebSocketBytes::over(upgraded).await))
        } else {
            ClientLink::Encrypted(stream)
        };
        Ok(self.client_by(link))
    }

    /// `None` if it has not been admitted.
    fn client_by(&self, link: ClientLink) -> Option<NewClient> {
        let address = self.admitted.get()?;
        Some(NewClient { link, address })
    }

    /// `None` if a proxy has hung up, or has not said what it must.
    async fn identify(
        &self,
        tcp: &mut TcpStream,
        peer: IpAddr,
        is_web: bool,
        deadline: Instant,
    ) -> Option<Caller> {
        if !self.server.config.is_proxy(peer) {
            return Some(Caller::Direct(peer));
        }
        let reading = async {
            match proxy::opening(tcp).await {
                ProxyOpening::Nothing => Ok(None),
                ProxyOpening::SomethingElse if is_web => Ok(Some(Caller::NamedInRequest)),
                ProxyOpening::SomethingElse => Err(anyhow!("it began with something else")),
                ProxyOpening::Header => {
                    let address = proxy::read_header(tcp).await?;
                    Ok(Some(Caller::NamedByProxy(address.unwrap_or(peer))))
                }
            }
        };
        let why = match timeout_at(deadline, reading).await {
            Ok(Ok(caller)) => return caller,
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it said too little".to_owned(),
        };
        self.server.metrics.refused_connections.inc();
        if NO_PROXY_HEADER.is_due() {
            tracing::warn!(%peer, "an address in proxy_from sent no PROXY header: {why}");
        }
        None
    }

    fn admit(&self, address: IpAddr) -> Result<(), String> {
        self.server.admit(address, self.session)?;
        self.admitted.set(Some(address));
        Ok(())
    }

    fn admit_request(
        &self,
        caller: Caller,
        peer: IpAddr,
        request: &mut Request<Incoming>,
    ) -> Result<Visitor, String> {
        match caller {
            Caller::Direct(address) => return Ok(Visitor(address)),
            // What the request says of its address is then the client's own word.
            Caller::NamedByProxy(address) => {
                request.extensions_mut().insert(HadProxyHeader);
                return Ok(Visitor(address));
            }
            Caller::NamedInRequest => {}
        }
        let config = &self.server.config;
        let named = proxy::forwarded_for(request.headers(), |address| config.is_proxy(address));
        if named.is_none() && request.method() != Method::OPTIONS && NO_FORWARDED_ADDRESS.is_due() {
            tracing::warn!(%peer, "an address in proxy_from sent no PROXY header and no X-Forwarded-For, so its clients share its limits");
        }
        let address = named.unwrap_or(peer);
        // Through a proxy that speaks HTTP/2, a browser asks for all of these at once.
        if is_part_of_the_page(request.uri().path()) {
            return Ok(Visitor(address));
        }
        if let Err(why) = self.admit(address) {
            self.server.metrics.refused_connections.inc();
            return Err(why);
        }
        Ok(Visitor(address))
    }
}

fn tune(tcp: &TcpStream, output_bytes: usize) -> io::Result<()> {
    tcp.set_nodelay(true)?;
    let socket = SockRef::from(tcp);
    socket.set_tcp_keepalive(&KEEPALIVE)?;
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(UNACKNOWLEDGED_PATIENCE))?;
    // Left alone, the kernel would keep megabytes for a client that is not reading.
    socket.set_send_buffer_size(output_bytes)
}

impl Drop for Admission {
    fn drop(&mut self) {
        self.server.metrics.connections.dec();
        self.server.tasks.borrow_mut().remove(&self.session);
        if let Some(address) = self.admitted.get() {
            self.server.gate.borrow_mut().leave(address, self.session);
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_vanished_client_is_noticed_whether_or_not_it_is_being_sent_anything() {
        let socket = bind(([127, 0, 0, 1], 0).into()).unwrap();
        let listener = TcpListener::from_std(socket.into()).unwrap();
        let _client = TcpStream::connect(listener.local_addr().unwrap())
            .await
            .unwrap();
        let (tcp, _) = next_client(&listener).await;
        tune(&tcp, 4096).unwrap();
        let socket = SockRef::from(&tcp);
        assert!(socket.keepalive().unwrap());
        assert_eq!(
            socket.tcp_user_timeout().unwrap(),
            Some(Duration::from_secs(120))
        );
    }
}
