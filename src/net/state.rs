//! What every connection and the world task share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use tokio::sync::{RwLock, Semaphore};
use tokio::task::AbortHandle;

use super::budget::WorkBudget;
use super::connection::Connection;
use super::gate::{Gate, LoginProgress};
use super::hashers::Hashers;
use super::login_limits::LoginRates;
use super::page::calls::ENDED;
use super::page::stay::{PageStays, StayHolder};
use super::pause::ReadingPause;
use super::workshop::WorkshopQueue;
use super::{Metrics, WorldQueue};
use crate::config::Config;
use crate::game::{AccountId, SessionId};
use crate::store::Store;
use crate::store::bans::{Ban, BanTarget};
use crate::text::Style;

/// File descriptors kept from connections, for the database, the world's files and the listeners.
const RESERVED_FILES: u64 = 48;

const DISPLACED: &str =
    "There are too many connections from your address, and this one had not logged in.";

/// The one value that all the tasks on the game's thread share.
pub struct ServerState {
    /// As it was at the start.
    pub config: Config,
    /// The way to the database.
    pub store: Store,
    /// The way to the game.
    pub world_queue: WorldQueue,
    /// The way to the task that edits the world's files.
    pub workshop: WorkshopQueue,
    /// What the monitor reports.
    pub metrics: Metrics,
    /// The name of the world, which a reload may change.
    pub title: RefCell<String>,
    /// Shared by logins as they finish, and taken whole by each order of the operator's.
    pub accounts_lock: Arc<RwLock<()>>,
    /// `None` if the limits are so high that work need not be measured.
    pub work_budget: Option<WorkBudget>,
    /// Holds connections still for an upgrade.
    pub pause: ReadingPause,
    /// What every address is held to.
    pub(super) login_rates: LoginRates,
    /// The bans, and what each address has used.
    pub(super) gate: RefCell<Gate>,
    /// The threads that hash passwords.
    pub(super) hashers: Hashers,
    /// All that have got as far as speaking telnet.
    pub(super) connections: RefCell<FxHashMap<SessionId, Rc<Connection>>>,
    /// What is remembered of each page that has logged in.
    pub(super) page_stays: RefCell<PageStays>,
    /// The task of every socket that is open.
    pub(super) tasks: RefCell<FxHashMap<SessionId, AbortHandle>>,
    /// One permit for each socket that may be open.
    pub(super) connection_places: Arc<Semaphore>,
    last_session: Cell<u64>,
    started: Timestamp,
}

impl ServerState {
    pub fn new(
        config: Config,
        store: Store,
        world_queue: WorldQueue,
        metrics: Metrics,
    ) -> std::io::Result<Self> {
        let limits = &config.limits;
        Ok(Self {
            workshop: WorkshopQueue::default(),
            title: RefCell::default(),
            accounts_lock: Arc::default(),
            work_budget: WorkBudget::new(limits),
            pause: ReadingPause::default(),
            login_rates: LoginRates::new(limits),
            gate: Gate::new(limits).into(),
            hashers: Hashers::start()?,
            connections: RefCell::default(),
            page_stays: RefCell::default(),
            tasks: RefCell::default(),
            connection_places: Semaphore::new(affordable(limits.connections.get())).into(),
            last_session: Cell::new(0),
            started: Timestamp::now(),
            config,
            store,
            world_queue,
            metrics,
        })
    }

    pub(super) fn new_session(&self) -> SessionId {
        self.last_session.set(self.last_session.get() + 1);
        SessionId(self.last_session.get())
    }

    /// Lets in the owner of an account whose password has been reset, however often they had guessed at the old one.
    pub fn forgive_wrong_passwords(&self, account: AccountId) {
        self.gate.borrow_mut().forgive(account);
    }

    /// Lets a socket past the gate, if need be in place of one from its address that has not logged in.
    pub(super) fn admit(&self, address: IpAddr, session: SessionId) -> Result<(), String> {
        let now = Instant::now();
        let Some(displaced) = self.gate.borrow_mut().admit(address, session, now)? else {
            return Ok(());
        };
        self.metrics.refused_connections.inc();
        if let Some(connection) = self.connections.borrow().get(&displaced) {
            connection.dismiss(DISPLACED);
        }
        // It has lost its place already, so it may not linger.
        if let Some(task) = self.tasks.borrow().get(&displaced) {
            task.abort();
        }
        Ok(())
    }

    pub(super) fn note_progress(&self, connection: &Connection, progress: LoginProgress) {
        let mut gate = self.gate.borrow_mut();
        gate.note_progress(connection.address, connection.session, progress);
    }

    /// Adds to what a connection must pay for before its next line.
    pub fn add_work(&self, session: SessionId, work: Duration) {
        if let Some(connection) = self.connections.borrow().get(&session) {
            connection.unpaid_work.update(|unpaid| unpaid + work);
        }
    }

    /// Stops reading a connection until the lines that it has waiting for the archive have run.
    pub fn note_waiting(&self, session: SessionId) {
        if let Some(connection) = self.connections.borrow().get(&session) {
            connection.has_lines_waiting.set(true);
        }
    }

    /// Lets whoever shows the ticket use the editor in a connection's name.
    pub fn admit_editor(&self, session: SessionId, ticket: String) {
        let connections = self.connections.borrow();
        let is_open = |holder| connections.contains_key(&holder);
        self.workshop.door.admit(session, ticket, is_open);
    }

    /// There may be more than one while an earlier login's connection closes.
    pub fn connections_of(&self, account: AccountId) -> Vec<Rc<Connection>> {
        let mut found = Vec::new();
        for connection in self.connections.borrow().values() {
            if connection.account() == Some(account) && !connection.is_closing() {
                found.push(connection.clone());
            }
        }
        found
    }

    /// Whether a ban of this target would fall on the session.
    pub fn would_ban(&self, target: BanTarget, session: SessionId) -> bool {
        self.connections
            .borrow()
            .get(&session)
            .is_some_and(|connection| target.matches(connection.address, connection.account()))
    }

    /// Replaces the bans, and disconnects whoever they now match. Returns how many that was.
    pub fn enforce_bans(&self, bans: Vec<Ban>) -> usize {
        let mut gate = self.gate.borrow_mut();
        gate.set_bans(bans);
        let mut closed = 0;
        for connection in self.connections.borrow().values() {
            if !connection.is_closing()
                && let Err(why) = gate.check_bans(connection.address, connection.account())
            {
                if let Some(stay) = connection.stay() {
                    stay.holder.set(StayHolder::Ended);
                    connection.send_data(ENDED, &serde_json::json!({ "why": why }).to_string());
                }
                connection.dismiss(&why);
                closed += 1;
            }
        }
        closed
    }

    /// Goes out at once, ahead of any output that waits for a commit.
    pub fn alert_everyone(&self, words: &str) {
        let alert = Style::Alert.paint(words);
        for connection in self.connections.borrow().values() {
            connection.say(&alert);
        }
    }

    pub fn dismiss_everyone(&self, why: &str) {
        for connection in self.connections.borrow().values() {
            connection.dismiss(why);
        }
    }

    pub fn has_connections(&self) -> bool {
        !self.connections.borrow().is_empty()
    }

    /// The facts for MSSP.
    pub(super) fn listing(&self) -> BTreeMap<String, String> {
        let flag = |on| u8::from(on).to_string();
        let known = [
            ("NAME", self.title.borrow().clone()),
            ("PLAYERS", self.metrics.players.get().to_string()),
            ("UPTIME", self.started.as_second().to_string()),
            (
                "CODEBASE",
                concat!("Earshot ", env!("CARGO_PKG_VERSION")).into(),
            ),
            ("FAMILY", "Custom".into()),
            ("ANSI", flag(true)),
            ("UTF-8", flag(true)),
            ("GMCP", flag(self.config.protocols.gmcp)),
            ("MCCP", flag(self.config.protocols.mccp2)),
        ];
        let given = self
            .config
            .listing
            .iter()
            .map(|(name, value)| (name.to_uppercase(), value.clone()));
        known
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .chain(given)
            .collect()
    }
}

/// Raises the limit on open files as far as it goes, and returns how many connections fit under it.
fn affordable(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(
        Resource::Nofile,
        Rlimit {
            current: maximum,
            maximum,
        },
    );
    let files = getrlimit(Resource::Nofile)
        .current
        .unwrap_or(u32::MAX.into());
    let room = files.saturating_sub(RESERVED_FILES).max(1) as usize;
    if room < wanted {
        tracing::warn!(
            "the limit of {files} open files leaves room for {room} connections, not {wanted}"
        );
    }
    room.min(wanted)
}
