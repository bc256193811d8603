//! What one binary leaves to the next.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::parcel;
use crate::net::{HandedClient, HandedStay};
use crate::server::ports::HandedPort;
use crate::store::FileIdentity;

/// A field that is added with a default needs no new number, and an earlier release ignores it. A release that does
/// raise this must go on reading every earlier format, each of which has a fixture in `tests/server/fixtures/`.
const FORMAT: u32 = 1;

/// The first thing to be read, since the rest may be beyond this release.
#[derive(Deserialize)]
struct FormatStamp {
    format: u32,
}

/// The written part of an inheritance, in JSON. Its descriptors are the lock, the ports' and the clients', in order.
#[derive(Serialize, Deserialize)]
pub struct Handover {
    format: u32,
    /// The release that wrote it.
    pub version: String,
    /// Where the next binary will be looked for.
    pub program: PathBuf,
    /// The lock file of the data folder.
    pub lock: FileIdentity,
    /// The listeners.
    #[serde(default)]
    pub ports: Vec<HandedPort>,
    /// The plain telnet connections.
    #[serde(default)]
    pub clients: Vec<HandedClient>,
    /// The browsers, whose connections are closed.
    #[serde(default)]
    pub pages: Vec<HandedStay>,
}

impl Handover {
    /// One that has no clients yet.
    pub fn new(program: PathBuf, lock: FileIdentity, ports: Vec<HandedPort>) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            program,
            lock,
            ports,
            clients: Vec::new(),
            pages: Vec::new(),
        }
    }

    /// For the check, when no connection is at rest to be described.
    pub(super) fn with_a_sample_client(&self) -> Self {
        Self {
            clients: vec![HandedClient::default()],
            ..Self::new(self.program.clone(), self.lock, self.ports.clone())
        }
    }

    fn parse(json: &[u8]) -> anyhow::Result<Self> {
        let unreadable = |error: serde_json::Error| {
            // Its own message could quote what a client has typed.
            anyhow::anyhow!("cannot read the handover, at column {}", error.column())
        };
        let FormatStamp { format } = serde_json::from_slice(json).map_err(unreadable)?;
        ensure!(
            format <= FORMAT,
            "a newer Earshot wrote the handover (format {format}, and this one knows only {FORMAT})"
        );
        serde_json::from_slice(json).map_err(unreadable)
    }

    /// Returns what is to be the reader's standard input.
    pub(super) fn pack(&self, descriptors: &[BorrowedFd]) -> anyhow::Result<UnixStream> {
        parcel::pack(&serde_json::to_vec(self)?, descriptors).context("cannot write the handover")
    }

    pub(super) fn from_standard_input() -> anyhow::Result<(Self, Vec<OwnedFd>)> {
        let unpacked = parcel::unpack(std::io::stdin().as_fd());
        let (json, descriptors) =
            unpacked.context("there is no handover; only a running server can give one")?;
        Ok((Self::parse(&json)?, descriptors))
    }
}

/// A handover, with the descriptors that it describes.
pub struct Inheritance {
    /// What they are.
    pub handover: Handover,
    /// Holds the data folder throughout, so that neither another server nor the command line can slip in.
    pub lock: OwnedFd,
    /// One for each of the handover's ports.
    pub listeners: Vec<OwnedFd>,
    /// One for each of its clients.
    pub sockets: Vec<OwnedFd>,
}

impl Inheritance {
    pub fn new(
        mut handover: Handover,
        lock: OwnedFd,
        listeners: Vec<OwnedFd>,
        clients: Vec<(HandedClient, OwnedFd)>,
    ) -> Self {
        let sockets;
        (handover.clients, sockets) = clients.into_iter().unzip();
        Self {
            handover,
            lock,
            listeners,
            sockets,
        }
    }

    pub(super) fn receive() -> anyhow::Result<Self> {
        let (handover, descriptors) = Handover::from_standard_input()?;
        parcel::empty_standard_input()?;
        let (ports, clients) = (handover.ports.len(), handover.clients.len());
        ensure!(
            descriptors.len() > ports + clients,
            "some of the sockets were not handed over"
        );
        let mut descriptors = descriptors.into_iter();
        Ok(Self {
            handover,
            lock: descriptors.next().expect("they have been counted"),
            listeners: descriptors.by_ref().take(ports).collect(),
            sockets: descriptors.take(clients).collect(),
        })
    }

    pub(super) fn pack(&self) -> anyhow::Result<UnixStream> {
        let all = [&self.lock].into_iter();
        let all = all.chain(&self.listeners).chain(&self.sockets);
        self.handover
            .pack(&all.map(AsFd::as_fd).collect::<Vec<_>>())
    }
}
