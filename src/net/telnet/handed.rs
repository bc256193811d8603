//! What has been agreed with a client, as one binary describes it to the next.
//!
//! These types are a format, which other releases read. A new field needs a default.

use serde::{Deserialize, Serialize};

/// The state of a negotiation.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandedOptions {
    /// The options that the server performs.
    pub server: HandedSide,
    /// The options that the client performs.
    pub client: HandedSide,
    /// In columns.
    pub width: Option<u16>,
    /// Whether it shows ANSI colours.
    pub colour: bool,
    /// Whether its text is read aloud.
    pub screen_reader: bool,
    /// By the name that telnet gives it.
    pub charset: String,
    /// How often it has named its terminal.
    pub terminal_answers: u8,
    /// The server has proposed its character sets.
    pub asked_for_charset: bool,
    /// That has yet to be answered.
    pub awaits_charset: bool,
    /// It has been told not to show what is typed.
    pub hiding_input: bool,
}

/// One end's options, by their numbers. Any that is not listed was never offered.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandedSide {
    /// Not yet answered.
    pub offered: Vec<u8>,
    /// Agreed.
    pub on: Vec<u8>,
    /// Refused, or since turned off.
    pub off: Vec<u8>,
}

/// What a client has said of GMCP's modules.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandedModules {
    /// In lower case.
    pub named: Vec<Box<str>>,
    /// Whether it wants only those, or else all but those.
    pub are_wanted: bool,
}
