//! What a client sends, at the pace that it is allowed. Negotiation is answered on the way.

use std::cell::Cell;
use std::future::poll_fn;
use std::mem::MaybeUninit;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use bytes::{BufMut, BytesMut};
use tokio::io::ReadBuf;
use tokio_util::codec::Decoder;

use super::ServerState;
use super::budget::WorkAllowance;
use super::connection::Connection;
use super::handed::{HandedInput, HandedQuestion, WireBytes};
use super::page::calls::PageCall;
use super::rate::{Allowance, Rate};
use super::telnet::gmcp::{self, Credentials, GmcpCall};
use super::telnet::{Frame, Framer, OptionRequest, UnfinishedLine, mssp};
use crate::game::{DataWish, Input, Role};
use crate::luau::thread_time;
use crate::narration::data::PROX_TREE;
use crate::text::Style;

/// What MUSH clients send every minute, whatever the prompt. In small letters, `idle` is a player saying that they are.
const KEEP_ALIVES: [&str; 2] = ["IDLE", "@@"];
const READ_BYTES: usize = 4096;
/// A player who must wait this long for the budget is told why, the first time.
const WAIT_WORTH_EXPLAINING: Duration = Duration::from_secs(3);
const SLOWED: &str = "Commands from your address are keeping the server busy, so yours are being slowed. None is lost.";

/// What a client has sent that needs more than a telnet reply.
pub enum Incoming {
    Line(String),
    TooLong,
    Credentials(Credentials),
    Page(Box<PageCall>),
    /// A GMCP message for the game: its package and its body.
    Data(String, String),
    /// The client has said something new about GMCP or a screen reader.
    Preferences,
}

/// The reading side of a connection, which its own task holds.
pub struct ClientReader {
    /// What it shares with every other connection.
    pub server: Rc<ServerState>,
    /// What it shares with the world task.
    pub connection: Rc<Connection>,
    /// The number that a page has given to the line that comes next.
    pub line_id: Cell<Option<i64>>,
    /// The server's own question that the next line answers, for the sake of an upgrade.
    pub question: Option<Box<HandedQuestion>>,
    framer: Framer,
    /// Holds no memory between reads.
    unread: BytesMut,
    lines: Allowance,
    work: WorkAllowance,
    knows_of_slowing: bool,
}

impl ClientReader {
    pub fn new(server: Rc<ServerState>, connection: Rc<Connection>) -> Self {
        let limits = &server.config.limits;
        let framer = Framer::new(limits.line_bytes.get(), limits.subnegotiation_bytes.get());
        Self {
            server,
            connection,
            line_id: Cell::new(None),
            question: None,
            framer,
            unread: BytesMut::new(),
            lines: Allowance::new(Instant::now()),
            work: WorkAllowance::new(Instant::now()),
            knows_of_slowing: false,
        }
    }

    /// Goes on reading from where another binary stopped.
    pub fn take_over(&mut self, input: HandedInput) {
        self.question = input.question.map(Box::new);
        self.unread = self.framer.take_up(UnfinishedLine {
            bytes: input.unread.0,
            after_carriage_return: input.after_carriage_return,
            is_line_too_long: input.is_line_too_long,
        });
    }

    fn is_held(&self) -> bool {
        self.connection.is_among(self.server.pause.held())
    }

    /// Returns only if the upgrade is called off.
    async fn stop_for_upgrade(&self) {
        let unfinished = self.framer.unfinished();
        let input = HandedInput {
            unread: WireBytes([&unfinished.bytes, &self.unread[..]].concat()),
            after_carriage_return: unfinished.after_carriage_return,
            is_line_too_long: unfinished.is_line_too_long,
            question: self.question.as_deref().cloned(),
        };
        self.server.pause.stop(self.connection.session, input).await;
    }

    /// An upgrade cuts it short, so that nobody can hold one up by being made to wait.
    async fn wait_out(&self, wait: Duration) {
        let held = self.server.pause.until(|_| self.is_held());
        let _ = tokio::time::timeout(wait, held).await;
    }

    /// `None` once the client has gone.
    pub async fn next(&mut self) -> Option<Incoming> {
        loop {
            if !poll_fn(|cx| self.poll_unread(cx)).await {
                return None;
            }
            if self.is_held() {
                Box::pin(self.stop_for_upgrade()).await;
                continue;
            }
            let incoming = self.decode_at_a_price();
            let mut wait = self.pay_for_work();
            if wait >= WAIT_WORTH_EXPLAINING && !self.knows_of_slowing {
                self.knows_of_slowing = true;
                self.connection.say(&Style::Alert.paint(SLOWED));
            }
            if incoming.is_some() {
                wait = wait.max(self.count_line().unwrap_or_default());
            }
            if !wait.is_zero() {
                Box::pin(self.wait_out(wait)).await;
            }
            if incoming.is_some() {
                return incoming;
            }
            // One read a turn, or bytes that never make a line would hold the thread.
            tokio::task::yield_now().await;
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
        self.connection.put_prompt(prompt, &mut out);
        self.connection.send(&out);
    }

    /// Follows the answer to a prompt. Enter has begun a new line, unless it was hidden too.
    ///
    /// Input stays hidden until a prompt says otherwise. A client that is told to show it and then to hide it again
    /// loses what was typed between, and Mudlet stops obeying after five such changes.
    pub fn end_prompt(&self) {
        let connection = &self.connection;
        if connection.at_prompt.take() && connection.options.borrow().is_hiding_input() {
            connection.send(b"\r\n");
        }
    }

    /// Follows the last of some questions.
    pub fn show_input(&self) {
        let mut out = BytesMut::new();
        self.connection
            .options
            .borrow_mut()
            .hide_input(false, &mut out);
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

    /// Returns how long the line must wait.
    fn count_line(&mut self) -> Option<Duration> {
        let rate = Rate::new(
            self.server.config.limits.commands_per_second,
            Duration::from_secs(1),
        );
        let now = Instant::now();
        let wait = self.lines.wait(rate, now);
        self.lines.spend(rate, now);
        wait
    }

    /// Charges the budget with all that is unpaid. Returns how long the connection must wait.
    fn pay_for_work(&mut self) -> Duration {
        let Some(budget) = &self.server.work_budget else {
            return Duration::ZERO;
        };
        let work = self.connection.unpaid_work.take();
        // An admin may be dealing with whoever has used up the budget.
        if self.connection.role.get() == Role::Admin {
            return Duration::ZERO;
        }
        let now = Instant::now();
        let mut gate = self.server.gate.borrow_mut();
        let shared = &mut gate.household(self.connection.address, now).work;
        budget.charge(work, &mut self.work, shared, now)
    }

    fn decode_at_a_price(&mut self) -> Option<Incoming> {
        if self.server.work_budget.is_none() {
            return self.decode_and_reply();
        }
        let started = thread_time();
        let incoming = self.decode_and_reply();
        let work = thread_time() - started;
        self.connection.unpaid_work.update(|unpaid| unpaid + work);
        incoming
    }

    /// Whether there is anything to decode, or a pause to stop for.
    fn poll_unread(&mut self, cx: &mut Context) -> Poll<bool> {
        if self.is_held() {
            Poll::Ready(true)
        } else if self.connection.is_behind() {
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
        self.framer.charset = self.connection.charset();
        while let Ok(Some(frame)) = self.framer.decode(&mut self.unread) {
            match frame {
                // A page waits for the receipt of each line that it has numbered.
                Frame::Line(line)
                    if KEEP_ALIVES.contains(&line.trim_ascii()) && self.line_id.get().is_none() => {
                }
                Frame::Line(line) => return Some(Incoming::Line(line)),
                Frame::TooLong => return Some(Incoming::TooLong),
                Frame::AreYouThere => replies.put_slice(b"[Yes]\r\n"),
                Frame::Telnet(event) => {
                    let before = self.preferences();
                    let request = self.connection.options.borrow_mut().receive(event, replies);
                    self.framer.charset = self.connection.charset();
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
        let (has_gmcp, has_screen_reader) = self.preferences();
        let wanted = if self.connection.wants(PROX_TREE) {
            DataWish::Everything
        } else if has_gmcp {
            DataWish::AllButThePicture
        } else {
            DataWish::Nothing
        };
        queue.send(Input::WantsData { session, wanted }).await;
        if has_screen_reader {
            queue.send(Input::ScreenReader { session }).await;
        }
    }

    fn grant(&self, request: OptionRequest, replies: &mut BytesMut) -> Option<Incoming> {
        match request {
            OptionRequest::Listing => mssp::encode(self.server.listing(), replies),
            OptionRequest::StartCompressing => {
                self.connection.send(&replies.split());
                self.connection.start_compressing();
            }
            OptionRequest::StopCompressing => self.connection.stop_compressing(),
            OptionRequest::Gmcp(message) => {
                match self.connection.supports.borrow_mut().receive(&message)? {
                    GmcpCall::Ping => gmcp::encode("Core.Ping", "", replies),
                    GmcpCall::SupportsChanged => return Some(Incoming::Preferences),
                    GmcpCall::ForTheGame(package, body) => {
                        return Some(Incoming::Data(package, body));
                    }
                    GmcpCall::Page(call) => match *call {
                        PageCall::Line { id } => self.line_id.set(Some(id)),
                        _ => return Some(Incoming::Page(call)),
                    },
                    GmcpCall::Login(credentials) => {
                        return Some(Incoming::Credentials(credentials));
                    }
                }
            }
        }
        None
    }
}

impl Drop for ClientReader {
    fn drop(&mut self) {
        // Hanging up is no way out of paying for the last command.
        self.pay_for_work();
        let mut connections = self.server.connections.borrow_mut();
        connections.remove(&self.connection.session);
    }
}
