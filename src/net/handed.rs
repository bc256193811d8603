//! A connection as one binary describes it to the next.
//!
//! These types are a format, which other releases read. A new field needs a default.

use std::net::{IpAddr, Ipv4Addr};
use std::rc::Rc;

use data_encoding::BASE64;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::password_trace::PasswordTrace;
use super::telnet::{HandedModules, HandedOptions};
use crate::game::{AccountId, HandedSession, Role};

/// All that the server knows of a plain telnet connection.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct HandedClient {
    /// The client's own, even behind a trusted proxy.
    pub address: IpAddr,
    /// What has been negotiated.
    pub options: HandedOptions,
    /// The GMCP modules that it has asked for.
    pub modules: HandedModules,
    /// What it has sent that has not yet been used.
    pub input: HandedInput,
    /// What it has yet to be sent.
    pub output: HandedOutput,
    /// `None` until it has logged in.
    pub login: Option<HandedLogin>,
    /// What the game knew of it.
    pub session: Option<HandedSession>,
}

impl Default for HandedClient {
    fn default() -> Self {
        Self {
            address: Ipv4Addr::UNSPECIFIED.into(),
            options: HandedOptions::default(),
            modules: HandedModules::default(),
            input: HandedInput::default(),
            output: HandedOutput::default(),
            login: None,
            session: None,
        }
    }
}

/// Where the reading of a connection has got to.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandedInput {
    /// Read from the socket and not yet run, from the start of a line, as the client would send it.
    pub unread: WireBytes,
    /// A line feed that comes next ends no line.
    pub after_carriage_return: bool,
    /// The line that has begun is already past the limit.
    pub is_line_too_long: bool,
    /// What the next line answers.
    pub question: Option<HandedQuestion>,
}

/// Where the writing of a connection has got to.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandedOutput {
    /// What the socket has not taken, already compressed if it is to be.
    pub unsent: WireBytes,
    /// The client has yet to be told that it fell behind.
    pub has_lost_text: bool,
    /// The cursor stands after a prompt.
    pub at_prompt: bool,
    /// Under MCCP2, the Adler-32 of all that has been compressed, with which the same stream goes on.
    pub checksum: Option<u32>,
}

/// The account that a connection has proved.
#[derive(Serialize, Deserialize)]
pub struct HandedLogin {
    /// Its number.
    pub account: AccountId,
    /// The character by which it was named.
    pub name: String,
    /// Its role.
    pub role: Role,
    /// What keeps their password out of the game, if they should type it there.
    #[serde(default)]
    pub trace: Option<PasswordTrace>,
}

/// What is remembered of a page, which comes back on a new connection with its token.
#[derive(Serialize, Deserialize)]
pub struct HandedStay {
    /// The number of its login in the store.
    pub ticket: i64,
    /// In seconds since 1970.
    pub account_made: i64,
    /// The latest that it was sent and may not have, oldest first, each with its number.
    #[serde(default)]
    pub texts: Vec<(i64, Rc<str>)>,
}

/// A question of the server's own that waits for its answer. No answer that was a password is kept.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "asks")]
pub enum HandedQuestion {
    Name,
    Password {
        name: String,
    },
    WhetherNew {
        name: String,
    },
    NewPassword {
        name: String,
    },
    /// Any that follows the choice of a password, which must be chosen again.
    AfterNewPassword {
        name: String,
    },
    /// Any of those by which a player changes their password.
    PasswordChange,
    /// One that cannot be taken up, such as a later release's.
    #[serde(other)]
    Other,
}

/// Bytes, written in base 64.
#[derive(Default)]
pub struct WireBytes(pub Vec<u8>);

impl Serialize for WireBytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for WireBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes = BASE64.decode(text.as_bytes());
        bytes.map(Self).map_err(D::Error::custom)
    }
}
