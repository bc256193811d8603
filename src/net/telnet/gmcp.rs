//! GMCP: a package's name and some JSON, beside the text.

use bytes::{BufMut, BytesMut};
use nectar::constants::{GMCP, IAC, SB, SE};
use serde::Deserialize;

use super::handed::HandedModules;
use crate::net::page::calls::PageCall;

const MOST_MODULES: usize = 64;
const LONGEST_MODULE: usize = 64;

/// Nothing needs escaping, since UTF-8 has no byte that telnet would take for a command.
pub fn encode(package: &str, json: &str, out: &mut BytesMut) {
    out.put_slice(&[IAC, SB, GMCP]);
    out.put_slice(package.as_bytes());
    if !json.is_empty() {
        out.put_u8(b' ');
        out.put_slice(json.as_bytes());
    }
    out.put_slice(&[IAC, SE]);
}

/// The body of `Char.Login.Credentials`.
#[derive(Deserialize)]
pub struct Credentials {
    /// The account's name.
    pub account: String,
    /// In the clear.
    pub password: String,
}

/// What a client's message calls for.
pub enum GmcpCall {
    Ping,
    SupportsChanged,
    Login(Credentials),
    Page(Box<PageCall>),
    /// One of the game's own packages, in lower case, with its body.
    ForTheGame(String, String),
}

/// The modules that a client has asked for. Until it names some, it gets all that it has not removed.
#[derive(Default)]
pub struct Supports {
    modules: Vec<Box<str>>,
    /// Whether those are the ones that it wants, and not the ones that it has removed.
    is_stated: bool,
}

impl Supports {
    pub fn hand_over(&self) -> HandedModules {
        HandedModules {
            named: self.modules.clone(),
            are_wanted: self.is_stated,
        }
    }

    pub fn take_over(mut handed: HandedModules) -> Self {
        handed.named.truncate(MOST_MODULES);
        Self {
            modules: handed.named,
            is_stated: handed.are_wanted,
        }
    }

    pub fn is_stated(&self) -> bool {
        self.is_stated
    }

    /// A module covers the packages beneath it: `Comm` covers `Comm.Channel.Text`.
    pub fn covers(&self, package: &str) -> bool {
        let covers = |module: &str| {
            package
                .split_at_checked(module.len())
                .is_some_and(|(head, rest)| {
                    head.eq_ignore_ascii_case(module) && (rest.is_empty() || rest.starts_with('.'))
                })
        };
        self.modules.iter().any(|module| covers(module)) == self.is_stated
    }

    /// Whatever is unknown or malformed is ignored, as the protocol asks.
    pub fn receive(&mut self, message: &[u8]) -> Option<GmcpCall> {
        let message = str::from_utf8(message).ok()?;
        let (package, json) = message
            .split_once(char::is_whitespace)
            .unwrap_or((message, ""));
        match package.to_ascii_lowercase().as_str() {
            "earshot.page.call" => serde_json::from_str(json).ok().map(GmcpCall::Page),
            "core.ping" => Some(GmcpCall::Ping),
            "char.login.credentials" => serde_json::from_str(json).ok().map(GmcpCall::Login),
            own if own.starts_with("earshot.") => {
                Some(GmcpCall::ForTheGame(own.to_owned(), json.to_owned()))
            }
            other => self.edit(other.strip_prefix("core.supports.")?, json),
        }
    }

    fn edit(&mut self, how: &str, json: &str) -> Option<GmcpCall> {
        let versioned: Vec<String> = serde_json::from_str(json).ok()?;
        let named = versioned
            .iter()
            .filter_map(|entry| entry.split_whitespace().next());
        let named: Vec<Box<str>> = named
            .filter(|name| name.len() <= LONGEST_MODULE)
            .map(|name| name.to_ascii_lowercase().into())
            .collect();
        let (is_stated, keeps_others, lists_named) = match how {
            "set" => (true, false, true),
            // Adding what was removed from everything only takes back the removal.
            "add" if !self.is_stated && !self.modules.is_empty() => (false, true, false),
            "add" => (true, true, true),
            "remove" => (self.is_stated, true, !self.is_stated),
            _ => return None,
        };
        self.is_stated = is_stated;
        self.modules
            .retain(|module| keeps_others && !named.contains(module));
        if lists_named {
            let room = MOST_MODULES - self.modules.len();
            self.modules.extend(named.into_iter().take(room));
        }
        Some(GmcpCall::SupportsChanged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_gets_the_modules_that_it_names_in_any_case() {
        let mut supports = Supports::default();
        let mut after = |message: &str| {
            supports.receive(message.as_bytes());
            ["Room.Info", "Comm.Channel.Text", "Earshot.Room"]
                .map(|package| supports.covers(package))
        };
        assert_eq!(after("Core.Hello {}"), [true, true, true]);
        assert_eq!(
            after(r#"Core.Supports.Remove ["Room", "Comm"]"#),
            [false, false, true]
        );
        assert_eq!(
            after(r#"Core.Supports.Add ["Room 1"]"#),
            [true, false, true]
        );
        assert_eq!(
            after(r#"core.supports.set ["room 1", "comm.channel 1", "Ear 1"]"#),
            [true, true, false]
        );
        assert_eq!(
            after(r#"Core.Supports.Add ["Earshot 1"]"#),
            [true, true, true]
        );
        assert_eq!(
            after(r#"Core.Supports.Remove ["Room"]"#),
            [false, true, true]
        );
        assert_eq!(after("Core.Supports.Set {broken"), [false, true, true]);
    }
}
