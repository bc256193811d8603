//! One connection, as its own task and the world task both see it.
//!
//! Either may write to it at once. The connection's task is woken only for what the socket would not take.

use std::cell::{Cell, OnceCell, RefCell};
use std::io;
use std::net::IpAddr;
use std::os::fd::OwnedFd;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use bytes::{Buf, BufMut, BytesMut};
use tokio::io::ReadBuf;

use super::handed::{HandedClient, HandedInput, HandedLogin, HandedOutput, WireBytes};
use super::link::ClientLink;
use super::login_limits::LoginName;
use super::page::stay::PageStay;
use super::page::text;
use super::password_trace::PasswordTrace;
use super::pause::Held;
use super::render::RenderProfile;
use super::telnet::gmcp::{self, Supports};
use super::telnet::{Compressor, TelnetOptions, Terminal};
use super::{ByteStream, Metrics};
use crate::game::{AccountId, Display, Role, SessionId};
use crate::text::{Charset, Style};

const PROMPT: &str = "> ";
const LOSS_NOTICE: &[u8] = b"[Your client fell behind, and some text was lost here.]\r\n";

/// A client that speaks telnet, over whichever transport.
pub struct Connection {
    /// Its name to the game.
    pub session: SessionId,
    /// The client's own, even behind a trusted proxy.
    pub address: IpAddr,
    /// What has been negotiated.
    pub options: RefCell<TelnetOptions>,
    /// The GMCP modules that it has asked for.
    pub supports: RefCell<Supports>,
    /// How the player has chosen to be shown text.
    pub display: Cell<Display>,
    /// The cursor stands after a prompt, so the next text must begin a new line.
    pub at_prompt: Cell<bool>,
    /// The game has its own copy, which decides what they may do.
    pub role: Cell<Role>,
    /// The work that it has caused since it last paid.
    pub unpaid_work: Cell<Duration>,
    /// One of its lines has had to wait for the archive.
    pub has_lines_waiting: Cell<bool>,
    /// It has just given the game a line, and so is written to before those who have not.
    pub awaits_answer: Cell<bool>,
    /// Of the password that it logged in with, if it gave one.
    pub password: RefCell<Option<PasswordTrace>>,
    /// It is the server's own page, which takes its text as data.
    pub is_page: Cell<bool>,
    stay: RefCell<Option<Rc<PageStay>>>,
    login: OnceCell<Box<LoginName>>,
    is_browser: bool,
    buffered: RefCell<BufferedStream>,
}

/// A socket that is past its handshakes.
pub struct NewClient {
    /// What telnet is to be spoken over.
    pub link: ClientLink,
    /// The client's own, even behind a trusted proxy.
    pub address: IpAddr,
}

/// A stream, with the output that it has not yet taken.
struct BufferedStream {
    link: ClientLink,
    /// Of the connection's task.
    waker: Waker,
    compressor: Option<Box<Compressor>>,
    backlog: BytesMut,
    backlog_limit: usize,
    has_lost_text: bool,
    is_closing: bool,
    is_broken: bool,
}

impl Connection {
    pub fn new(
        session: SessionId,
        client: NewClient,
        options: TelnetOptions,
        backlog_limit: usize,
    ) -> Self {
        let is_browser = client.link.is_browser();
        let buffered = BufferedStream {
            link: client.link,
            waker: Waker::noop().clone(),
            compressor: None,
            backlog: BytesMut::new(),
            backlog_limit,
            has_lost_text: false,
            is_closing: false,
            is_broken: false,
        };
        Self {
            session,
            address: client.address,
            options: options.into(),
            supports: RefCell::default(),
            display: Cell::default(),
            at_prompt: Cell::new(false),
            role: Cell::default(),
            unpaid_work: Cell::default(),
            has_lines_waiting: Cell::new(false),
            awaits_answer: Cell::new(false),
            password: RefCell::default(),
            is_page: Cell::new(false),
            stay: RefCell::default(),
            login: OnceCell::new(),
            is_browser,
            buffered: buffered.into(),
        }
    }

    pub fn terminal(&self) -> Terminal {
        self.options.borrow().terminal
    }

    /// The player's choices, as far as they apply to this client.
    fn chosen(&self) -> Display {
        let mut chosen = self.display.get();
        if self.is_browser {
            // A page wraps for itself, reads only UTF-8, and has its own place to type.
            chosen.width.get_or_insert(0);
            chosen.charset = None;
            chosen.prompt = false;
        }
        chosen
    }

    pub fn charset(&self) -> Charset {
        self.chosen().charset.unwrap_or(self.terminal().charset)
    }

    pub fn profile(&self) -> RenderProfile {
        RenderProfile::new(self.terminal(), self.chosen())
    }

    /// Adds a prompt, with the mark by which a client knows it for one.
    pub fn put_prompt(&self, prompt: &str, out: &mut BytesMut) {
        out.put_slice(prompt.as_bytes());
        out.put_slice(&self.options.borrow().end_of_prompt());
        self.at_prompt.set(true);
    }

    /// Adds the prompt of play, if the player has asked for one and is not being asked for a password.
    pub fn put_chosen_prompt(&self, out: &mut BytesMut) {
        if self.chosen().prompt && !self.options.borrow().is_hiding_input() {
            self.put_prompt(PROMPT, out);
        }
    }

    pub fn wants(&self, package: &str) -> bool {
        self.options.borrow().has_gmcp()
            && (package.starts_with("Core.") || self.supports.borrow().covers(package))
    }

    pub fn leave_prompt(&self, out: &mut BytesMut) {
        if self.at_prompt.take() {
            out.put_slice(b"\r\n");
        }
    }

    /// Sends styled text of the server's own, ahead of any output that waits for a commit.
    pub fn say(&self, styled: &str) {
        let mut out = BytesMut::new();
        if self.is_page.get() {
            text::encode(styled, None, self.display.get(), &mut out);
        } else {
            self.leave_prompt(&mut out);
            self.profile().render(styled, &mut out);
        }
        self.send(&out);
    }

    pub fn send_data(&self, package: &str, json: &str) {
        if self.wants(package) {
            let mut out = BytesMut::new();
            gmcp::encode(package, json, &mut out);
            self.send(&out);
        }
    }

    /// Sends all of the bytes or, if the client is too far behind, none.
    pub fn send(&self, bytes: &[u8]) -> bool {
        let mut buffered = self.buffered.borrow_mut();
        let has_room = buffered.backlog.len() < buffered.backlog_limit;
        if !buffered.is_closing && !bytes.is_empty() {
            if has_room {
                buffered.transmit(bytes)
            } else {
                buffered.has_lost_text = true
            }
        }
        has_room
    }

    pub fn send_counted(&self, bytes: &[u8], metrics: &Metrics) {
        let counter = if self.send(bytes) {
            &metrics.sent_bytes
        } else {
            &metrics.dropped_bytes
        };
        counter.inc_by(bytes.len() as u64);
    }

    pub fn start_compressing(&self) {
        let mut buffered = self.buffered.borrow_mut();
        let mut marker = BytesMut::new();
        let compressor = Compressor::start(&mut marker);
        buffered.write(&marker);
        buffered.compressor = Some(Box::new(compressor));
    }

    pub fn stop_compressing(&self) {
        let mut buffered = self.buffered.borrow_mut();
        if let Some(compressor) = buffered.compressor.take() {
            buffered.write(&compressor.finish());
        }
    }

    pub fn dismiss(&self, why: &str) {
        self.say(&Style::Alert.paint(why));
        self.close();
    }

    /// What has been sent still goes out, and nothing after it.
    pub fn close(&self) {
        let mut out = BytesMut::new();
        self.options.borrow_mut().hide_input(false, &mut out);
        self.send(&out);
        self.send_data("Core.Goodbye", "");
        self.end_output();
    }

    /// Closes it for an upgrade, unless it can be handed over. A page comes back by itself, and so is not told why.
    pub(super) fn close_unless_plain(&self, why: &str) {
        if self.is_page.get() {
            self.end_output();
        } else if !self.buffered.borrow().link.is_plain() {
            self.say(&Style::Alert.paint(why));
            self.end_output();
        }
    }

    fn end_output(&self) {
        self.stop_compressing();
        let mut buffered = self.buffered.borrow_mut();
        buffered.is_closing = true;
        buffered.waker.wake_by_ref();
    }

    pub(super) fn login(&self) -> Option<&LoginName> {
        self.login.get().map(Box::as_ref)
    }

    pub fn account(&self) -> Option<AccountId> {
        Some(self.login()?.account)
    }

    pub(super) fn set_login(&self, login: LoginName) {
        let _ = self.login.set(Box::new(login));
    }

    /// Only a page that has logged in has one.
    pub(super) fn stay(&self) -> Option<Rc<PageStay>> {
        self.stay.borrow().clone()
    }

    /// Returns the one that it had.
    pub(super) fn set_stay(&self, stay: Rc<PageStay>) -> Option<Rc<PageStay>> {
        self.stay.replace(Some(stay))
    }

    pub fn is_closing(&self) -> bool {
        self.buffered.borrow().is_closing
    }

    /// A client's own commands wait while this holds, so that it never loses their answers.
    pub fn is_behind(&self) -> bool {
        let buffered = self.buffered.borrow();
        buffered.backlog.len() > buffered.backlog_limit / 4
    }

    /// Sends the backlog as the socket takes it. The connection's task polls this before all else.
    pub fn poll_until_closed(&self, cx: &mut Context) -> Poll<()> {
        let mut buffered = self.buffered.borrow_mut();
        buffered.waker.clone_from(cx.waker());
        let _ = buffered.poll_drain(cx);
        if buffered.is_closing {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }

    pub fn poll_shutdown(&self, cx: &mut Context) -> Poll<()> {
        let mut buffered = self.buffered.borrow_mut();
        ready!(buffered.poll_drain(cx));
        Pin::new(buffered.link.stream()).poll_shutdown(cx).map(drop)
    }

    pub fn poll_read(&self, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(self.buffered.borrow_mut().link.stream()).poll_read(cx, buffer)
    }
}

/// Passing from one binary to the next.
impl Connection {
    /// Whether a pause applies to it.
    pub(super) fn is_among(&self, held: Held) -> bool {
        match held {
            Held::Nobody => false,
            Held::Newcomers => self.login().is_none(),
            Held::Everyone => true,
        }
    }

    /// A page whose link has gone reads nothing more, although its place is kept for a while.
    pub(super) fn is_left_behind(&self) -> bool {
        self.stay()
            .is_some_and(|stay| !stay.is_live_on(self.session))
    }

    /// Has its task look again at whether it may read.
    pub(super) fn wake(&self) {
        self.buffered.borrow().waker.wake_by_ref();
    }

    /// Gives up the socket, if it is plain and open, with all but what the reader and the game know of it.
    pub(super) fn hand_over(&self) -> Option<(HandedClient, OwnedFd)> {
        let mut buffered = self.buffered.borrow_mut();
        if buffered.is_closing {
            return None;
        }
        let socket = buffered.link.take_socket()?.into_std().ok()?;
        let client = HandedClient {
            address: self.address,
            options: self.options.borrow().hand_over(),
            modules: self.supports.borrow().hand_over(),
            input: HandedInput::default(),
            output: HandedOutput {
                unsent: WireBytes(buffered.backlog.to_vec()),
                has_lost_text: buffered.has_lost_text,
                at_prompt: self.at_prompt.get(),
                checksum: buffered.compressor.as_deref().map(Compressor::checksum),
            },
            login: self.login().map(|login| HandedLogin {
                account: login.account,
                name: login.character.to_string(),
                role: self.role.get(),
                trace: self.password.borrow().clone(),
            }),
            session: None,
        };
        Some((client, socket.into()))
    }

    /// Goes on sending from where another binary stopped.
    pub(super) fn take_over_output(&self, output: HandedOutput) {
        self.at_prompt.set(output.at_prompt);
        let mut buffered = self.buffered.borrow_mut();
        buffered.backlog = output.unsent.0.as_slice().into();
        buffered.has_lost_text = output.has_lost_text;
        buffered.compressor = output.checksum.map(Compressor::go_on_from).map(Box::new);
    }

    pub(super) fn take_over_login(&self, login: HandedLogin) {
        self.role.set(login.role);
        self.password.replace(login.trace);
        self.set_login(LoginName {
            account: login.account,
            character: login.name.into(),
        });
    }
}

impl BufferedStream {
    fn transmit(&mut self, plain: &[u8]) {
        match self
            .compressor
            .as_mut()
            .map(|compressor| compressor.compress(plain))
        {
            None => self.write(plain),
            Some(Ok(compressed)) => self.write(&compressed),
            Some(Err(_)) => self.is_broken = true,
        }
    }

    fn write(&mut self, mut bytes: &[u8]) {
        if self.backlog.is_empty() && !self.is_broken {
            let written = poll_write_all(
                self.link.stream(),
                &mut Context::from_waker(&self.waker),
                &mut bytes,
            );
            self.is_broken = matches!(written, Poll::Ready(Err(_)));
        }
        if !self.is_broken && !bytes.is_empty() {
            self.backlog.extend_from_slice(bytes);
        }
    }

    fn poll_drain(&mut self, cx: &mut Context) -> Poll<()> {
        if self.is_broken {
            return Poll::Ready(());
        }
        let written = poll_write_all(self.link.stream(), cx, &mut self.backlog);
        self.is_broken = matches!(written, Poll::Ready(Err(_)));
        if self.is_broken || self.backlog.is_empty() {
            self.backlog = BytesMut::new();
        }
        if self.has_lost_text && self.backlog.len() < self.backlog_limit {
            self.has_lost_text = false;
            self.transmit(LOSS_NOTICE);
            return self.poll_drain(cx);
        }
        written.map(drop)
    }
}

fn poll_write_all(
    stream: &mut dyn ByteStream,
    cx: &mut Context,
    bytes: &mut impl Buf,
) -> Poll<io::Result<()>> {
    while bytes.has_remaining() {
        match ready!(Pin::new(&mut *stream).poll_write(cx, bytes.chunk()))? {
            0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
            written => bytes.advance(written),
        }
    }
    Pin::new(stream).poll_flush(cx)
}
