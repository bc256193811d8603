//! What every connection and the world task share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use tokio::sync::Semaphore;

use super::connection::Connection;
use super::gate::Gate;
use super::{Metrics, WorldQueue};
use crate::config::Config;
use crate::game::SessionId;
use crate::store::bans::Ban;
use crate::store::{Priority, Store, Workers};
use crate::text::Style;

/// With the password cost, this bounds the memory that logins can take.
const MOST_HASHERS: usize = 4;
/// File descriptors kept from connections, for the database, the world's files and the listeners.
const RESERVED_FILES: u64 = 48;

pub struct ServerState {
    pub config: Config,
    pub store: Store,
    pub world_queue: WorldQueue,
    pub metrics: Metrics,
    pub world_name: RefCell<String>,
    pub(super) gate: RefCell<Gate>,
    pub(super) hashers: Workers<()>,
    pub(super) connections: RefCell<FxHashMap<SessionId, Rc<Connection>>>,
    pub(super) connection_places: Arc<Semaphore>,
    pub(super) compressor_places: Arc<Semaphore>,
    sessions: Cell<u64>,
    started: Timestamp,
}

impl ServerState {
    pub fn new(
        config: Config,
        store: Store,
        world_queue: WorldQueue,
        metrics: Metrics,
    ) -> std::io::Result<Self> {
        let spare_cores = std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        Ok(Self {
            gate: Gate::new(&config.limits).into(),
            hashers: Workers::start(
                "passwords",
                Priority::Background,
                vec![(); spare_cores.clamp(1, MOST_HASHERS)],
            )?,
            connections: RefCell::default(),
            connection_places: Semaphore::new(affordable(config.limits.connections.get())).into(),
            compressor_places: Semaphore::new(config.limits.compressed_connections.into()).into(),
            sessions: Cell::new(0),
            started: Timestamp::now(),
            world_name: RefCell::default(),
            config,
            store,
            world_queue,
            metrics,
        })
    }

    pub(super) fn new_session(&self) -> SessionId {
        self.sessions.set(self.sessions.get() + 1);
        SessionId(self.sessions.get())
    }

    /// Whether a ban of this target would fall on the session.
    pub fn would_ban(&self, target: &super::BanTarget, session: SessionId) -> bool {
        self.connections
            .borrow()
            .get(&session)
            .is_some_and(|connection| target.matches(connection.address, connection.account()))
    }

    /// Replaces the bans, and disconnects whoever they now match. Returns how many that was.
    pub fn enforce(&self, bans: Vec<Ban>) -> usize {
        let mut gate = self.gate.borrow_mut();
        gate.set_bans(bans);
        let connections = self.connections.borrow();
        let refused = |connection: &Rc<Connection>| {
            gate.check_bans(connection.address, connection.account())
                .err()
        };
        connections
            .values()
            .filter_map(|connection| refused(connection).map(|why| connection.dismiss(&why)))
            .count()
    }

    /// Goes out at once, ahead of any output that waits for a commit.
    pub fn alert_everyone(&self, words: &str) {
        let alert = Style::Alert.paint(words);
        self.connections
            .borrow()
            .values()
            .for_each(|connection| connection.say(&alert));
    }

    pub fn dismiss_everyone(&self, why: &str) {
        self.connections
            .borrow()
            .values()
            .for_each(|connection| connection.dismiss(why));
    }

    pub fn has_connections(&self) -> bool {
        !self.connections.borrow().is_empty()
    }

    /// The facts for MSSP.
    pub(super) fn listing(&self) -> BTreeMap<String, String> {
        let flag = |on| u8::from(on).to_string();
        let known = [
            ("NAME", self.world_name.borrow().clone()),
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
