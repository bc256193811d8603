//! The ways in which a run of the server can begin, and taking up what the last one left.

use std::mem;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::rc::Rc;

use super::handover::Inheritance;
use super::program::ServerProgram;
use super::upgrader::note_failure;
use crate::game::Game;
use crate::net::{self, ServerState};
use crate::server::ports::HandedPort;
use crate::store::FolderLock;
use crate::text::Style;

/// What came before this run.
pub enum Beginning {
    Afresh,
    /// Another binary was serving in this process.
    AfterUpgrade(Inheritance),
    /// This binary stopped its game, and for that reason could not become the next.
    AfterFailure(Inheritance, anyhow::Error),
}

impl Beginning {
    /// Reads what the binary that has run this one has left to it.
    pub fn by_taking_over() -> anyhow::Result<Self> {
        Inheritance::receive().map(Self::AfterUpgrade)
    }

    pub(in crate::server) fn is_afresh(&self) -> bool {
        matches!(self, Self::Afresh)
    }

    fn inheritance(&mut self) -> Option<&mut Inheritance> {
        match self {
            Self::Afresh => None,
            Self::AfterUpgrade(all) | Self::AfterFailure(all, _) => Some(all),
        }
    }

    pub(in crate::server) fn program(&mut self) -> ServerProgram {
        match self.inheritance() {
            Some(all) => ServerProgram(all.handover.program.clone()),
            None => ServerProgram::find(),
        }
    }

    pub(in crate::server) fn lock(&mut self, data: &Path) -> anyhow::Result<FolderLock> {
        match self.inheritance() {
            Some(all) => FolderLock::inherit(data, all.lock.try_clone()?),
            None => FolderLock::take(data),
        }
    }

    pub(in crate::server) fn take_ports(&mut self) -> Vec<(HandedPort, OwnedFd)> {
        let Some(all) = self.inheritance() else {
            return Vec::new();
        };
        let ports = all.handover.ports.drain(..);
        ports.zip(mem::take(&mut all.listeners)).collect()
    }

    /// Serves the connections that were handed over, and tells the admins how the upgrade went.
    pub(in crate::server) fn take_up_clients(self, server: &Rc<ServerState>, game: &mut Game) {
        let (all, news) = match self {
            Self::Afresh => return,
            Self::AfterFailure(all, why) => (all, note_failure(&why)),
            Self::AfterUpgrade(all) => {
                let (old, new) = (&all.handover.version, env!("CARGO_PKG_VERSION"));
                let connections = all.sockets.len();
                tracing::info!(from = old, to = new, connections, "the server is upgraded");
                let news = format!("The server is upgraded, and is now Earshot {new}.");
                (all, Style::Alert.paint(&news))
            }
        };
        net::expect_pages(server, all.handover.pages);
        let mut players = Vec::new();
        for (client, socket) in all.handover.clients.into_iter().zip(all.sockets) {
            match net::readmit(server, client, socket, game) {
                Ok(player) => players.extend(player),
                Err(error) => tracing::warn!("a connection was lost in the upgrade: {error}"),
            }
        }
        game.keep_playing(players);
        game.tell_admins(&news);
    }
}
