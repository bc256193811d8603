//! Accepting sockets, and all that comes before telnet on them.

use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{sleep, timeout};

use super::link::Arrival;
use super::{Certificate, Host, Response, Stream, connection, proxy, web};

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
pub struct Door {
    pub certificate: Option<Rc<Certificate>>,
    pub is_web: bool,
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

pub async fn accept(listener: TcpListener, door: Door, host: Rc<Host>) {
    loop {
        let (stream, peer) = next_client(&listener).await;
        match host.connection_places.clone().try_acquire_owned() {
            Ok(place) => {
                let mut ticket = Ticket::new(host.clone(), place);
                let door = door.clone();
                tokio::task::spawn_local(async move {
                    let greeting = Box::pin(timeout(
                        HANDSHAKE_PATIENCE,
                        ticket.greet(stream, peer, door),
                    ));
                    let mut reader = match greeting.await.unwrap_or_else(|late| Err(late.into())) {
                        Ok(Some(arrival)) => connection::open(ticket.host.clone(), arrival),
                        Ok(None) => return,
                        Err(error) => {
                            return tracing::debug!(%peer, "no connection was made: {error:#}");
                        }
                    };
                    connection::serve(&mut reader).await;
                });
            }
            Err(_) => refuse(
                stream,
                &door,
                &host,
                "The server is full. Please try again later.",
            ),
        }
        // A rush of arrivals takes turns with those who are playing.
        tokio::task::yield_now().await;
    }
}

/// One try, and none at all over TLS: a refusal must cost less than a welcome.
fn refuse(stream: TcpStream, door: &Door, host: &Host, why: &str) {
    host.metrics.refused_connections.inc();
    if let (None, Ok(mut stream)) = (&door.certificate, stream.into_std()) {
        let words = if door.is_web {
            Response::text(503, why).to_bytes()
        } else {
            format!("{why}\r\n").into()
        };
        let _ = stream.write(&words);
    }
}

/// A connection's place under the limits, given back when it is dropped.
struct Ticket {
    host: Rc<Host>,
    admitted: Option<IpAddr>,
    _place: OwnedSemaphorePermit,
}

impl Ticket {
    fn new(host: Rc<Host>, place: OwnedSemaphorePermit) -> Self {
        host.metrics.connections.inc();
        Self {
            host,
            admitted: None,
            _place: place,
        }
    }

    /// `None` if the client only wanted a page.
    async fn greet(
        &mut self,
        mut tcp: TcpStream,
        peer: IpAddr,
        door: Door,
    ) -> anyhow::Result<Option<Arrival>> {
        let config = &self.host.config;
        let is_proxied = config
            .proxy_from
            .iter()
            .any(|range| range.0.contains(&peer));
        let address = if is_proxied {
            proxy::read_header(&mut tcp).await?.unwrap_or(peer)
        } else {
            peer
        };
        if let Err(why) = self.host.gate.borrow_mut().admit(address, Instant::now()) {
            refuse(tcp, &door, &self.host, &why);
            return Err(anyhow!(why));
        }
        self.admitted = Some(address);

        tcp.set_nodelay(true)?;
        let socket = SockRef::from(&tcp);
        socket.set_tcp_keepalive(&KEEPALIVE)?;
        // Left alone, the kernel would keep megabytes for a client that is not reading.
        socket.set_send_buffer_size(config.limits.output_bytes.get())?;

        let stream: Box<dyn Stream> = match &door.certificate {
            Some(certificate) => Box::new(certificate.acceptor().accept(tcp).await?),
            None => Box::new(tcp),
        };
        let stream = if door.is_web {
            web::answer(stream, config).await?
        } else {
            Some(stream)
        };
        Ok(stream.map(|stream| Arrival {
            stream,
            address,
            is_browser: door.is_web,
        }))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.host.metrics.connections.dec();
        if let Some(address) = self.admitted {
            self.host.gate.borrow_mut().leave(address);
        }
    }
}
