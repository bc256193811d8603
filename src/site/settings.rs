//! What the operator has settled about the site.

use std::collections::BTreeMap;

use crate::config::{SitePlace, WebConfig};
use crate::store::StoreReader;

/// The ports on which MUD clients connect.
#[derive(Clone, Copy)]
pub struct Ports {
    /// Plain telnet.
    pub telnet: u16,
    /// Telnet over TLS, if it is offered.
    pub tls: Option<u16>,
}

/// All that pages need and that does not change while the server runs.
pub struct SiteSettings {
    /// What every path begins with: empty, or such as `/game`.
    pub(super) base: String,
    /// The path of the front page, after that.
    pub(super) home: &'static str,
    /// Where MUD clients connect, if the operator has said.
    pub(super) host: Option<String>,
    /// As the public reaches them.
    pub(super) ports: Ports,
    /// The way to what is saved.
    pub(super) store: StoreReader,
}

impl SiteSettings {
    /// What the operator tells listing sites of the host and its ports holds here too.
    pub fn new(
        web: &WebConfig,
        listing: &BTreeMap<String, String>,
        bound: Ports,
        store: StoreReader,
    ) -> Self {
        let listed = |wanted: &str| {
            let mut facts = listing.iter();
            facts.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(value))
        };
        // A listing may have 0 or 1 for SSL, to say only whether there is any.
        let port = |name| listed(name)?.parse().ok().filter(|&port| port > 1);
        let url = web.url.as_ref();
        Self {
            base: url.map_or("", |url| url.path()).to_owned(),
            home: match web.site {
                SitePlace::Front => "/",
                SitePlace::Beside | SitePlace::Off => "/home",
            },
            host: listed("HOSTNAME")
                .cloned()
                .or(url.map(|url| url.host().to_owned())),
            ports: Ports {
                telnet: port("PORT").unwrap_or(bound.telnet),
                tls: port("SSL").or(bound.tls),
            },
            store,
        }
    }
}
