//! The sockets on which the server listens, whether it opened them or was handed them.

use std::net::{SocketAddr, TcpListener as StdListener};
use std::os::fd::OwnedFd;
use std::rc::Rc;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use crate::config::Config;
use crate::game::Game;
use crate::net::{self, Certificate, ServerState, Transport};
use crate::site::Ports;

/// A listener, as one binary describes it to the next.
#[derive(Clone, Serialize, Deserialize)]
pub struct HandedPort {
    /// What it served: "telnet", "telnets", "web" or "monitor".
    pub purpose: String,
    /// As the config had it, so its port may be zero.
    pub address: SocketAddr,
    /// The port that it has in fact.
    pub port: u16,
}

/// A listener that the config asks for.
struct WantedPort {
    purpose: PortPurpose,
    address: SocketAddr,
}

/// What a listener serves.
#[derive(Clone, Copy, PartialEq)]
pub enum PortPurpose {
    Monitor,
    Web,
    Tls,
    Telnet,
}

impl PortPurpose {
    fn name(self) -> &'static str {
        match self {
            Self::Monitor => "monitor",
            Self::Web => "web",
            Self::Tls => "telnets",
            Self::Telnet => "telnet",
        }
    }
}

impl WantedPort {
    /// Telnet is last, so that whoever finds it open finds all the rest open too.
    fn all_in(config: &Config) -> anyhow::Result<Vec<Self>> {
        let (monitor, web, tls) = (&config.monitor, &config.web, &config.tls);
        ensure!(
            tls.is_some() || web.as_ref().is_none_or(|web| !web.tls),
            "web.tls needs a tls section in the config"
        );
        let addresses = [
            (PortPurpose::Monitor, monitor.as_ref().map(|it| it.listen)),
            (PortPurpose::Web, web.as_ref().map(|it| it.listen)),
            (PortPurpose::Tls, tls.as_ref().and_then(|it| it.listen)),
            (PortPurpose::Telnet, Some(config.listen)),
        ];
        let mut wanted = Vec::new();
        for (purpose, address) in addresses {
            wanted.extend(address.map(|address| Self { purpose, address }));
        }
        Ok(wanted)
    }

    fn is_met_by(&self, old: &HandedPort) -> bool {
        // Where the system chose the port, only the purpose tells one from another.
        old.address == self.address
            && (self.address.port() != 0 || old.purpose == self.purpose.name())
    }
}

/// Every listener that is open.
pub struct OpenPorts(Vec<(WantedPort, OwnedFd)>);

impl OpenPorts {
    /// Keeps those of the inherited that the config still wants, closes the others, and opens the rest.
    ///
    /// Once there are players to lose, a port that cannot be opened is not worth stopping for.
    pub fn open(
        config: &Config,
        web_is_optional: bool,
        mut inherited: Vec<(HandedPort, OwnedFd)>,
    ) -> anyhow::Result<Self> {
        let is_upgrade = !inherited.is_empty();
        let wanted = WantedPort::all_in(config)?;
        inherited.retain(|(old, _)| wanted.iter().any(|port| port.is_met_by(old)));
        let mut open = Vec::new();
        for port in wanted {
            let socket = match inherited.iter().position(|(old, _)| port.is_met_by(old)) {
                Some(index) => Ok(inherited.swap_remove(index).1),
                None => net::bind(port.address),
            };
            match socket {
                Ok(socket) => open.push((port, socket)),
                Err(error) if web_is_optional && port.purpose == PortPurpose::Web => {
                    tracing::warn!("no browser client: {error:#}")
                }
                Err(error) if is_upgrade => tracing::error!("{error:#}"),
                Err(error) => return Err(error),
            }
        }
        Ok(Self(open))
    }

    /// Whether [`Self::open`] would succeed once the old listeners had been handed over.
    pub fn check(config: &Config, web_is_optional: bool, old: &[HandedPort]) -> anyhow::Result<()> {
        let wanted = WantedPort::all_in(config)?;
        let (mut kept, given_up): (Vec<_>, Vec<_>) =
            (old.iter()).partition(|old| wanted.iter().any(|port| port.is_met_by(old)));
        let mut tried: Vec<OwnedFd> = Vec::new();
        for port in wanted {
            if let Some(index) = kept.iter().position(|old| port.is_met_by(old)) {
                kept.swap_remove(index);
            } else if !(web_is_optional && port.purpose == PortPurpose::Web) {
                let mut address = port.address;
                // The running server is in the way for now, so only the rest of the address can be tried.
                if (given_up.iter()).any(|old| old.port == address.port()) {
                    address.set_port(0);
                }
                tried.push(net::bind(address)?);
            }
        }
        Ok(())
    }

    pub fn describe(&self) -> anyhow::Result<Vec<HandedPort>> {
        let mut described = Vec::new();
        for (wanted, socket) in &self.0 {
            let bound = SocketAddr::try_from(rustix::net::getsockname(socket)?)?;
            described.push(HandedPort {
                purpose: wanted.purpose.name().to_owned(),
                address: wanted.address,
                port: bound.port(),
            });
        }
        Ok(described)
    }

    /// In the order in which they are described.
    pub fn into_sockets(self) -> Vec<OwnedFd> {
        self.0.into_iter().map(|(_, socket)| socket).collect()
    }

    /// A second descriptor for the listener, if there is one for that purpose.
    pub fn listener(&self, purpose: PortPurpose) -> anyhow::Result<Option<StdListener>> {
        let Some((_, socket)) = self.0.iter().find(|(port, _)| port.purpose == purpose) else {
            return Ok(None);
        };
        let copy = socket.try_clone();
        Ok(Some(copy.context("cannot use a listener")?.into()))
    }

    /// Lets players in, for as long as the tasks are kept.
    pub fn accept(
        &self,
        server: &Rc<ServerState>,
        game: &mut Game,
        certificate: Option<Rc<Certificate>>,
    ) -> anyhow::Result<JoinSet<()>> {
        let config = &server.config;
        let mut tasks = JoinSet::new();
        let mut accept_on = |listener: StdListener, certificate, web| {
            let listener = TcpListener::from_std(listener)?;
            let transport = Transport { certificate, web };
            tasks.spawn_local(net::accept(listener, transport, server.clone()));
            anyhow::Ok(())
        };
        let web = config.web.as_ref().zip(self.listener(PortPurpose::Web)?);
        if let Some((web, listener)) = &web {
            announce(if web.tls { "https" } else { "http" }, listener)?;
        }
        let mut ports = Ports {
            telnet: config.listen.port(),
            tls: None,
        };
        if let Some(listener) = self.listener(PortPurpose::Tls)? {
            ports.tls = Some(announce("telnets", &listener)?);
            accept_on(listener, certificate.clone(), None)?;
        }
        if let Some(listener) = self.listener(PortPurpose::Telnet)? {
            ports.telnet = announce("telnet", &listener)?;
            accept_on(listener, None, None)?;
        }
        if let Some((web, listener)) = web {
            if let Some(url) = web.site_url(listener.local_addr()?) {
                if web.url.is_none() && web.listen.ip().is_unspecified() {
                    tracing::warn!(
                        "links to the site will work only on this machine until web.url is set"
                    );
                }
                game.set_site(url);
            }
            let routes = net::web_routes(server, web, ports)?;
            let certificate = if web.tls { certificate } else { None };
            accept_on(listener, certificate, Some(routes))?;
        }
        Ok(tasks)
    }
}

/// Returns the port.
fn announce(scheme: &str, listener: &StdListener) -> anyhow::Result<u16> {
    let address = listener.local_addr()?;
    tracing::info!("listening on {scheme}://{address}");
    Ok(address.port())
}
