//! A file's text, which can be written back in the encoding that it came in.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Text with its line ends as they were, and without its byte order mark.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FileText {
    /// All that follows the mark.
    pub text: String,
    /// What the mark said, if there was one.
    marked_as: Option<&'static Encoding>,
}

impl FileText {
    /// `None` if the bytes are not text, and so could not be written back as they were.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        (!is_malformed).then(|| Self {
            text: text.into_owned(),
            marked_as: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(encoding) = self.marked_as else {
            return self.text.clone().into_bytes();
        };
        let marked = format!("\u{FEFF}{}", self.text);
        // `encoding_rs` writes no UTF-16.
        if encoding == UTF_16LE {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            marked.into_bytes()
        }
    }
}
