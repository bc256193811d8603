//! The character sets that a client can agree to, or a player choose.

use serde::{Deserialize, Serialize};

/// An encoding of text, with the better ones first. Profiles are saved with these names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Charset {
    #[default]
    Utf8,
    Windows1252,
    Latin1,
    Ascii,
}

impl Charset {
    /// As IANA registers it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Windows1252 => "Windows-1252",
            Self::Latin1 => "ISO-8859-1",
            Self::Ascii => "US-ASCII",
        }
    }

    /// By any usual name, in any letter case and with or without its punctuation.
    pub fn named(name: &[u8]) -> Option<Self> {
        let mut name = name.to_ascii_lowercase();
        name.retain(u8::is_ascii_alphanumeric);
        match &name[..] {
            b"utf8" | b"unicode" => Some(Self::Utf8),
            b"windows1252" | b"cp1252" | b"1252" | b"windows" => Some(Self::Windows1252),
            b"iso88591" | b"latin1" => Some(Self::Latin1),
            b"usascii" | b"ascii" => Some(Self::Ascii),
            _ => None,
        }
    }
}
