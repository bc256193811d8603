//! The GMCP packages that pass between the server and its own page.

use serde::Deserialize;

pub const WELCOME: &str = "Earshot.Page.Welcome";
pub const REFUSED: &str = "Earshot.Page.Refused";
pub const ENTERED: &str = "Earshot.Page.Entered";
pub const TEXT: &str = "Earshot.Page.Text";
pub const TAKEN: &str = "Earshot.Page.Taken";
pub const ELSEWHERE: &str = "Earshot.Page.Elsewhere";
pub const ENDED: &str = "Earshot.Page.Ended";

/// The body of `Earshot.Page.Call`.
#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
pub enum PageCall {
    /// Ends the telnet dialogue, since the page has forms.
    Hello,
    LogIn {
        name: String,
        password: String,
        tab: i64,
    },
    Create(NewCharacterForm),
    Guest {
        tab: i64,
    },
    Resume(Resumption),
    /// Ends the login that the page had on an earlier connection.
    LogOut {
        token: String,
    },
    /// Gives the next line a number, for its receipt.
    Line {
        id: i64,
    },
    Password {
        old: String,
        new: String,
    },
}

/// What a new player has filled in.
#[derive(Deserialize)]
pub struct NewCharacterForm {
    /// As typed.
    pub name: String,
    /// In the clear.
    pub password: String,
    /// As typed.
    pub pronouns: String,
    /// A colour, or empty.
    pub hair: String,
    /// A colour, or empty.
    pub eyes: String,
    /// The browser tab that asks.
    pub tab: i64,
}

/// A page's request to go on where it left off.
#[derive(Deserialize)]
pub struct Resumption {
    /// What it was given when it logged in.
    pub token: String,
    /// The browser tab that asks.
    pub tab: i64,
    /// The number of the last text that it has.
    pub seen: i64,
    /// The player has asked to play here, although the character is being played elsewhere.
    pub insist: bool,
}
