//! What a client sends, at the pace that it is allowed. Negotiation is answered on the way.

use std::future::poll_fn;
use std::mem::MaybeUninit;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use bytes::{BufMut, BytesMut};
use tokio::io::ReadBuf;
use tokio_util::codec::Decoder;

use super::ServerState;
use super::connection::Connection;
use super::rate::{Allowance, Rate};
use super::telnet::gmcp::{self, Credentials, GmcpCall};
use super::telnet::{Frame, Framer, OptionRequest, mssp};
use crate::game::Input;

const READ_BYTES: usize = 4096;

pub enum Incoming {
    Line(String),
    TooLong,
    Credentials(Credentials),
    /// The client has said something new about GMCP or a screen reader.
    Preferences,
}

pub struct ClientReader {
    pub server: Rc<ServerState>,
    pub connection: Rc<Connection>,
    framer: Framer,
    /// Holds no memory between reads.
    unread: BytesMut,
    allowance: Allowance,
}

impl ClientReader {
    pub fn new(server: Rc<ServerState>, connection: Rc<Connection>) -> Self {
        let limits = &server.config.limits;
        let framer = Framer::new(limits.line_bytes.get(), limits.subnegotiation_bytes.get());
        Self {
            server,
            connection,
            framer,
            unread: BytesMut::new(),
            allowance: Allowance::new(Instant::now()),
        }
    }

    /// `None` once the client has gone.
    pub async fn next(&mut self) -> Option<Incoming> {
        loop {
            if !poll_fn(|cx| self.poll_unread(cx)).await {
                return None;
            }
            let Some(incoming) = self.decode_and_reply() else {
                // One read a turn, or bytes that never make a line would hold the thread.
                tokio::task::yield_now().await;
                continue;
            };
            if let Some(wait) = self.spend_allowance() {
                Box::pin(tokio::time::sleep(wait)).await;
            }
            return Some(incoming);
        }
    }

    /// Shows a prompt. What is typed at a hidden one stays off the player's screen.
    pub fn prompt(&self, prompt: &str, hidden: bool) {
        let mut out = BytesMut::new();
        self.connection.leave_prompt(&mut out);
        self.connection
            .options
            .borrow_mut()
            .hide_input(hidden, &mut out);
        out.put_slice(prompt.as_bytes());
        out.put_slice(&self.connection.options.borrow().end_of_prompt());
        self.connection.send(&out);
        self.connection.at_prompt.set(true);
    }

    /// Follows the answer to a prompt. Enter has begun a new line, unless it was hidden too.
    pub fn end_prompt(&self) {
        let mut out = BytesMut::new();
        self.connection
            .options
            .borrow_mut()
            .hide_input(false, &mut out);
        if self.connection.at_prompt.take() && !out.is_empty() {
            out.put_slice(b"\r\n");
        }
        self.connection.send(&out);
    }

    pub fn too_long(&self) -> String {
        format!(
            "That line is too long, so none of it was used. The limit is {} bytes.",
            self.server.config.limits.line_bytes
        )
    }

    /// Reads and drops whatever is still coming, which would otherwise make closing reset the connection.
    pub async fn drain(&mut self) {
        while poll_fn(|cx| self.poll_fill(cx)).await {}
    }

    fn spend_allowance(&mut self) -> Option<Duration> {
        let rate = Rate::new(
            self.server.config.limits.commands_per_second,
            Duration::from_secs(1),
        );
        let now = Instant::now();
        let wait = self.allowance.wait(rate, now);
        self.allowance.spend(rate, now);
        wait
    }

    /// Whether there is anything to decode.
    fn poll_unread(&mut self, cx: &mut Context) -> Poll<bool> {
        if self.connection.is_behind() {
            // This task drains the backlog, so it is woken as that shrinks.
            Poll::Pending
        } else if self.unread.is_empty() {
            self.poll_fill(cx)
        } else {
            Poll::Ready(true)
        }
    }

    fn decode_and_reply(&mut self) -> Option<Incoming> {
        let mut replies = BytesMut::new();
        let incoming = self.decode(&mut replies);
        self.connection.send(&replies);
        if self.unread.is_empty() {
            self.unread = BytesMut::new();
        }
        incoming
    }

    /// Whether anything came.
    fn poll_fill(&mut self, cx: &mut Context) -> Poll<bool> {
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut buffer = ReadBuf::uninit(&mut space);
        let _ = ready!(self.connection.poll_read(cx, &mut buffer));
        self.unread = BytesMut::from(buffer.filled());
        Poll::Ready(!self.unread.is_empty())
    }

    fn decode(&mut self, replies: &mut BytesMut) -> Option<Incoming> {
        while let Ok(Some(frame)) = self.framer.decode(&mut self.unread) {
            match frame {
                Frame::Line(line) => return Some(Incoming::Line(line)),
                Frame::TooLong => return Some(Incoming::TooLong),
                Frame::AreYouThere => replies.put_slice(b"[Yes]\r\n"),
                Frame::Telnet(event) => {
                    let before = self.preferences();
                    let request = self.connection.options.borrow_mut().receive(event, replies);
                    self.framer.charset = self.connection.terminal().charset;
                    let incoming = request.and_then(|request| self.grant(request, replies));
                    if incoming.is_some() || self.preferences() != before {
                        return incoming.or(Some(Incoming::Preferences));
                    }
                }
            }
        }
        None
    }

    /// Whether the client takes GMCP, and whether it has a screen reader.
    pub fn preferences(&self) -> (bool, bool) {
        let options = self.connection.options.borrow();
        (options.has_gmcp(), options.terminal.screen_reader)
    }

    /// Passes on to the game what the client has said of itself.
    pub async fn tell_preferences(&self) {
        let session = self.connection.session;
        let queue = &self.server.world_queue;
        let (wanted, has_screen_reader) = self.preferences();
        queue.send(Input::WantsData { session, wanted }).await;
        if has_screen_reader {
            queue.send(Input::ScreenReader { session }).await;
        }
    }

    fn grant(&self, request: OptionRequest, replies: &mut BytesMut) -> Option<Incoming> {
        match request {
            OptionRequest::Listing => mssp::encode(self.server.listing(), replies),
            OptionRequest::StartCompressing => {
                match self.server.compressor_places.clone().try_acquire_owned() {
                    Ok(place) => {
                        self.connection.send(&replies.split());
                        self.connection.start_compressing(place);
                    }
                    Err(_) => self
                        .connection
                        .options
                        .borrow_mut()
                        .withdraw_compression(replies),
                }
            }
            OptionRequest::StopCompressing => self.connection.stop_compressing(),
            OptionRequest::Gmcp(message) => {
                match self.connection.supports.borrow_mut().receive(&message)? {
                    GmcpCall::Ping => gmcp::encode("Core.Ping", "", replies),
                    GmcpCall::SupportsChanged => return Some(Incoming::Preferences),
                    GmcpCall::Login(credentials) => {
                        return Some(Incoming::Credentials(credentials));
                    }
                }
            }
        }
        None
    }
}
