//! Text to and from the bytes of a character set.

use bytes::{BufMut, BytesMut};
use encoding_rs::WINDOWS_1252;
use nectar::constants::IAC;

use crate::text::Charset;

impl Charset {
    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Windows1252 => WINDOWS_1252.decode_without_bom_handling(bytes).0.into(),
            Self::Latin1 => encoding_rs::mem::decode_latin1(bytes).into_owned(),
            Self::Utf8 | Self::Ascii => String::from_utf8_lossy(bytes).into_owned(),
        }
    }

    /// A character that the set lacks becomes one that it has, so that wrapped lines still fit.
    pub fn encode(self, text: &str, out: &mut BytesMut) {
        if self == Self::Utf8 {
            return out.put_slice(text.as_bytes());
        }
        for c in text.chars() {
            match (self.byte_for(c), c) {
                (Some(IAC), _) => out.put_slice(&[IAC, IAC]),
                (Some(byte), _) => out.put_u8(byte),
                (None, '‘' | '’') => out.put_u8(b'\''),
                (None, '“' | '”') => out.put_u8(b'"'),
                (None, '–' | '—') => out.put_u8(b'-'),
                _ if unicode_width::UnicodeWidthChar::width(c) == Some(0) => {}
                _ => out.put_u8(b'?'),
            }
        }
    }

    /// The one byte that stands for a character, if there is one.
    fn byte_for(self, c: char) -> Option<u8> {
        match self {
            _ if c.is_ascii() => Some(c as u8),
            Self::Utf8 | Self::Ascii => None,
            Self::Latin1 => u8::try_from(c).ok(),
            Self::Windows1252 => {
                let mut utf8 = [0; 4];
                let (bytes, _, is_lacking) = WINDOWS_1252.encode(c.encode_utf8(&mut utf8));
                // A terminal that is really Latin-1 would take this one for the start of an escape.
                (!is_lacking && bytes[0] != 0x9B).then(|| bytes[0])
            }
        }
    }
}
