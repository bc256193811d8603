//! The character sets that a client can agree to.

use bytes::{BufMut, BytesMut};
use nectar::constants::IAC;

/// An encoding of text, with the better ones first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Charset {
    #[default]
    Utf8,
    Latin1,
    Ascii,
}

impl Charset {
    /// By preference.
    pub const NAMES: [(&str, Self); 3] = [
        ("UTF-8", Self::Utf8),
        ("ISO-8859-1", Self::Latin1),
        ("US-ASCII", Self::Ascii),
    ];

    pub fn named(name: &[u8]) -> Option<Self> {
        Self::NAMES
            .into_iter()
            .find(|(known, _)| known.as_bytes().eq_ignore_ascii_case(name))
            .map(|(_, set)| set)
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Latin1 => encoding_rs::mem::decode_latin1(bytes).into_owned(),
            Self::Utf8 | Self::Ascii => String::from_utf8_lossy(bytes).into_owned(),
        }
    }

    /// A character that the set lacks becomes one that it has, so that wrapped lines still fit.
    pub fn encode(self, text: &str, out: &mut BytesMut) {
        let highest = match self {
            Self::Utf8 => return out.put_slice(text.as_bytes()),
            Self::Latin1 => '\u{FF}',
            Self::Ascii => '\u{7F}',
        };
        for c in text.chars() {
            match c {
                '\u{FF}' if c <= highest => out.put_slice(&[IAC, IAC]),
                _ if c <= highest => out.put_u8(c as u8),
                '‘' | '’' => out.put_u8(b'\''),
                '“' | '”' => out.put_u8(b'"'),
                '–' | '—' => out.put_u8(b'-'),
                _ if unicode_width::UnicodeWidthChar::width(c) == Some(0) => {}
                _ => out.put_u8(b'?'),
            }
        }
    }
}
