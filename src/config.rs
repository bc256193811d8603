//! The operator's settings.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Context;
use ipnet::IpNet;
use serde::Deserialize;

use crate::content::read_ron;
use crate::game::SiteUrl;
use crate::world::{self, Timers};

/// The config that ships with Earshot, used when the operator has none.
pub const BUILT_IN: &str = include_str!("../config/earshot.ron");
/// Where the config is looked for, if none is named.
pub const USUAL_PATH: &str = "config/earshot.ron";

/// The whole config file. `docs/operating.md` explains each key.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// Where telnet listens.
    pub listen: SocketAddr,
    /// How long approaches, requests and lost links take.
    pub timers: Timers,
    /// How much anyone may use.
    pub limits: ServerLimits,
    /// For passwords set from now on.
    pub password_cost: PasswordCost,
    /// What MUD clients are offered.
    pub protocols: Protocols,
    /// MSSP variables, beside those that the server knows for itself.
    pub listing: BTreeMap<String, String>,
    /// `None` offers no TLS.
    pub tls: Option<TlsConfig>,
    /// `None` serves no browser client.
    pub web: Option<WebConfig>,
    /// `None` serves no `/healthz` or `/metrics`.
    pub monitor: Option<MonitorConfig>,
    /// These addresses, and no others, name their clients, in a PROXY header or in `X-Forwarded-For`.
    pub proxy_from: Vec<AddressRange>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 4000).into(),
            timers: Timers::default(),
            limits: ServerLimits::default(),
            password_cost: PasswordCost::default(),
            protocols: Protocols::default(),
            listing: BTreeMap::new(),
            tls: None,
            web: None,
            monitor: None,
            proxy_from: Vec::new(),
        }
    }
}

impl Config {
    /// The named file, else the usual one if it is there. `None` is the built-in copy.
    pub fn file(named: Option<&Path>) -> Option<&Path> {
        let usual = Path::new(USUAL_PATH);
        // A broken link, or a folder that may not be read, is a fault to report and no reason to use other settings.
        let may_be_there = match usual.symlink_metadata() {
            Ok(_) => true,
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Err(_) => usual.parent().is_some_and(Path::is_dir),
        };
        named.or(may_be_there.then_some(usual))
    }

    /// Reads what [`Self::file`] gives.
    pub fn load(named: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = Self::file(named) else {
            return Self::parse(USUAL_PATH, BUILT_IN.as_bytes());
        };
        let bytes = std::fs::read(path)
            .with_context(|| format!("cannot read the config {}", path.display()))?;
        Self::parse(&path.to_string_lossy(), &bytes)
    }

    /// Where the monitor listens, which can be read though other keys are at fault.
    pub fn load_monitor(named: Option<&Path>) -> anyhow::Result<Option<MonitorConfig>> {
        /// The one key that is looked at.
        #[derive(Deserialize)]
        struct MonitorAlone {
            monitor: MonitorConfig,
        }
        Self::load(named)
            .map(|config| config.monitor)
            .or_else(|fault| {
                let text =
                    std::fs::read(named.unwrap_or(Path::new(USUAL_PATH))).unwrap_or_default();
                let alone = ron::de::from_bytes::<MonitorAlone>(&text);
                alone.map(|alone| Some(alone.monitor)).map_err(|_| fault)
            })
    }

    pub fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxy_from
            .iter()
            .any(|range| range.0.contains(&address))
    }

    fn parse(path: &str, bytes: &[u8]) -> anyhow::Result<Self> {
        let config: Self = read_ron(path, bytes).map_err(anyhow::Error::msg)?;
        config
            .password_cost
            .params()
            .with_context(|| format!("{path}: password_cost cannot be used"))?;
        Ok(config)
    }
}

/// How much a connection, an address and a world may use. An address, here, is one IPv4 address or one IPv6 /64.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerLimits {
    /// Open sockets in all.
    pub connections: NonZeroUsize,
    /// Past this, one that has not logged in gives way to the next.
    pub connections_per_address: NonZeroUsize,
    /// For each address, new characters included.
    pub logins_per_minute: NonZeroU32,
    failed_logins_per_hour: Option<NonZeroU32>,
    accounts_per_hour: Option<NonZeroU32>,
    /// For each connection. The rest wait.
    pub commands_per_second: NonZeroU32,
    /// The processor time that each of those commands may take on average, output included.
    pub work_us_per_command: NonZeroU32,
    /// How long a connection has to log in.
    pub login_ms: NonZeroU32,
    /// How long a new binary has to check that it could take over.
    pub upgrade_check_ms: NonZeroU32,
    /// Pages of the site, for each address.
    pub pages_per_minute: NonZeroU32,
    /// The same, for all addresses together.
    pub total_pages_per_minute: NonZeroU32,
    /// The longest line that is taken.
    pub line_bytes: NonZeroUsize,
    /// The longest telnet subnegotiation that is taken.
    pub subnegotiation_bytes: NonZeroUsize,
    /// What is kept for a client that is not reading.
    pub output_bytes: NonZeroUsize,
    /// Has no effect, and is read only so that an older config still loads.
    compressed_connections: u16,
    things_per_container: NonZeroUsize,
    nesting_depth: NonZeroUsize,
    made_things: NonZeroUsize,
    made_things_per_player: NonZeroUsize,
    litter_per_room: NonZeroUsize,
    characters_per_account: NonZeroUsize,
    log_bytes: u64,
    /// How many may play as guests at once.
    pub guests: usize,
    /// The largest world file that is read.
    pub world_file_bytes: u64,
}

impl Default for ServerLimits {
    fn default() -> Self {
        let size = |n| NonZeroUsize::new(n).expect("no default is zero");
        let count = |n| NonZeroU32::new(n).expect("no default is zero");
        let world = world::Limits::default();
        Self {
            connections: size(20_000),
            connections_per_address: size(32),
            logins_per_minute: count(20),
            failed_logins_per_hour: None,
            accounts_per_hour: None,
            commands_per_second: count(20),
            work_us_per_command: count(250),
            login_ms: count(300_000),
            upgrade_check_ms: count(120_000),
            pages_per_minute: count(120),
            total_pages_per_minute: count(3000),
            line_bytes: size(16 << 10),
            subnegotiation_bytes: size(8192),
            output_bytes: size(256 << 10),
            compressed_connections: 0,
            things_per_container: size(world.things_per_container),
            nesting_depth: size(world.nesting_depth),
            made_things: size(world.made_things),
            made_things_per_player: size(world.made_things_per_player),
            litter_per_room: size(world.litter_per_room),
            characters_per_account: size(world.characters_per_account),
            log_bytes: world.log_bytes,
            guests: 0,
            world_file_bytes: 64 << 20,
        }
    }
}

impl ServerLimits {
    pub fn failed_logins_per_hour(&self) -> NonZeroU32 {
        self.failed_logins_per_hour
            .unwrap_or(self.logins_per_minute)
    }

    pub fn accounts_per_hour(&self) -> NonZeroU32 {
        self.accounts_per_hour.unwrap_or(self.logins_per_minute)
    }

    pub fn of_world(&self) -> world::Limits {
        world::Limits {
            things_per_container: self.things_per_container.get(),
            nesting_depth: self.nesting_depth.get(),
            made_things: self.made_things.get(),
            made_things_per_player: self.made_things_per_player.get(),
            litter_per_room: self.litter_per_room.get(),
            characters_per_account: self.characters_per_account.get(),
            log_bytes: self.log_bytes,
        }
    }
}

/// The parameters of Argon2id.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PasswordCost {
    /// The memory that one hash fills.
    pub memory_kib: u32,
    /// How many times it goes over that memory.
    pub passes: u32,
}

impl Default for PasswordCost {
    fn default() -> Self {
        Self {
            memory_kib: 19_456,
            passes: 2,
        }
    }
}

impl PasswordCost {
    pub fn params(self) -> argon2::Result<argon2::Params> {
        argon2::Params::new(self.memory_kib, self.passes, 1, None)
    }
}

/// Which MUD protocols are offered.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Protocols {
    /// Data beside the text.
    pub gmcp: bool,
    /// Facts for listing sites.
    pub mssp: bool,
    /// Compression.
    pub mccp2: bool,
}

impl Default for Protocols {
    fn default() -> Self {
        Self {
            gmcp: true,
            mssp: true,
            mccp2: true,
        }
    }
}

/// The certificate, and the port that serves telnet with it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TlsConfig {
    /// For telnet over TLS. The certificate may serve the browser client alone.
    pub listen: Option<SocketAddr>,
    /// A PEM chain.
    pub certificate: PathBuf,
    /// Its private key, as PEM.
    pub key: PathBuf,
}

/// The browser client and the site.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WebConfig {
    /// Where its page and its socket are served.
    pub listen: SocketAddr,
    /// Whether that is over HTTPS.
    #[serde(default)]
    pub tls: bool,
    /// Pages that may open the socket, besides the server's own.
    #[serde(default)]
    pub origins: Vec<String>,
    /// Whether there is a site, and what the bare address shows.
    #[serde(default)]
    pub site: SitePlace,
    /// The address at which the public reaches this port.
    #[serde(default)]
    pub url: Option<SiteUrl>,
}

impl WebConfig {
    pub fn at(listen: SocketAddr) -> Self {
        Self {
            listen,
            tls: false,
            origins: Vec::new(),
            site: SitePlace::default(),
            url: None,
        }
    }

    /// What links begin with, once the port is open at `bound`. `None` if the site is off.
    pub fn site_url(&self, mut bound: SocketAddr) -> Option<SiteUrl> {
        if self.site == SitePlace::Off {
            return None;
        }
        if bound.ip().is_unspecified() {
            bound.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let scheme = if self.tls { "https" } else { "http" };
        let own = format!("{scheme}://{bound}").parse().ok();
        self.url.clone().or(own)
    }
}

/// How the site shares its port with the browser client.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub enum SitePlace {
    /// There is only the client.
    Off,
    /// `/` is the client, and `/home` the front page.
    #[default]
    Beside,
    /// `/` is the front page, and `/play` the client.
    Front,
}

/// The health check and the metrics.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonitorConfig {
    /// Where they are served.
    pub listen: SocketAddr,
}

/// Written as `192.0.2.0/24`, or as one address.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct AddressRange(pub IpNet);

impl FromStr for AddressRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let one = text
            .parse::<IpAddr>()
            .map(|address| address.to_canonical().into());
        let range = one.or_else(|_| text.parse::<IpNet>());
        range
            .map(|range| Self(range.trunc()))
            .map_err(|_| format!("\"{text}\" is not an address or a range such as 192.0.2.0/24"))
    }
}

impl TryFrom<String> for AddressRange {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Config, String> {
        Config::parse("config.ron", text.as_bytes()).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn an_empty_config_opens_only_telnet() {
        let config = parse("()").unwrap();
        assert_eq!((config.web, config.tls, config.monitor), (None, None, None));
    }

    #[test]
    fn the_shipped_config_is_private_and_its_comments_are_true() {
        assert!(
            parse(BUILT_IN)
                .unwrap()
                .web
                .unwrap()
                .listen
                .ip()
                .is_loopback()
        );
        let all = parse(
            &BUILT_IN
                .replace("    // ", "    ")
                .replace("\n    What", "\n//")
                .replace("\n    The", "\n//"),
        );
        let (all, usual) = (all.unwrap(), Config::default());
        assert_eq!(
            (all.listen, all.timers, all.limits, all.password_cost),
            (
                usual.listen,
                usual.timers,
                usual.limits,
                usual.password_cost
            )
        );
    }

    #[test]
    fn a_fault_is_named() {
        for (text, named) in [
            ("(limits: (conections: 5))", "conections"),
            ("(limits: (commands_per_second: 0))", "config.ron:1"),
            ("(password_cost: (memory_kib: 1))", "password_cost"),
            ("(proxy_from: [\"10.0.0.0/40\"])", "10.0.0.0/40"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.contains(named), "{error}");
        }
    }
}
