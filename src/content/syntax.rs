//! A file's text, and the place of each value in it.
//!
//! `ron` judges the syntax and reads every scalar, but it tells no positions and stops at the first bad value.
//! So a file that it has accepted is cut at its brackets and commas into [`Node`]s, which are read one by one.

use std::borrow::Cow;

use ron::Error;
use serde::Deserialize;
use serde::de::IgnoredAny;
use unicode_normalization::UnicodeNormalization;

use super::faults::Faults;

pub struct Source<'a> {
    pub path: &'a str,
    pub text: Cow<'a, str>,
    is_malformed: bool,
}

/// A builder's file as text, with every line ended by LF, and whether it held bytes that are not text.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (mut text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    (text, is_malformed)
}

impl<'a> Source<'a> {
    pub fn decode(path: &'a str, bytes: &'a [u8]) -> Self {
        let (text, is_malformed) = decode(bytes);
        Self {
            path,
            text,
            is_malformed,
        }
    }

    /// The first character, for a fault of the file as a whole.
    pub fn start(&self, file: usize) -> Node<'_> {
        self.character_at(file, 0)
    }

    fn character_at(&self, file: usize, at: usize) -> Node<'_> {
        Node {
            file,
            text: &self.text[at..self.text.ceil_char_boundary(at + 1)],
        }
    }

    /// The file's one value, if its syntax is sound. It is empty if the file holds only comments.
    pub fn root(&self, file: usize, faults: &Faults) -> Option<Node<'_>> {
        let text = &*self.text;
        if let Some(at) = self.is_malformed.then(|| text.find('\u{FFFD}')).flatten() {
            faults.error(
                self.character_at(file, at),
                "this file is not UTF-8 text",
                "save it again as UTF-8",
            );
            return None;
        }
        let checked = ron::Deserializer::from_str(text)
            .map_err(|error| (error.code, 0))
            .and_then(|mut parser| {
                let value = parser.remainder();
                if value.is_empty() {
                    return Ok(value);
                }
                match IgnoredAny::deserialize(&mut parser).and_then(|_| parser.end()) {
                    Ok(()) => Ok(value),
                    Err(error) => Err((error, text.len() - parser.remainder().len())),
                }
            });
        match checked {
            Ok(value) => Some(Node {
                file,
                text: &value[..scan_value(value).0],
            }),
            Err((error, at)) => {
                let at = at.min(text.floor_char_boundary(text.trim_end().len().saturating_sub(1)));
                let node = self.character_at(file, at);
                faults.error(
                    node,
                    format!("syntax error: {}", lower_first(&error)),
                    advice(&error, node.text),
                );
                None
            }
        }
    }
}

fn lower_first(error: &Error) -> String {
    let mut message = error.to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
}

fn advice(error: &Error, found: &str) -> &'static str {
    match error {
        _ if ["“", "”", "‘", "’"].contains(&found) => {
            "use straight double quotes around text"
        }
        _ if found == "\0" => {
            "take out this NUL character; if there are many, save the file again as UTF-8"
        }
        _ if found.contains(|c: char| c.is_control() && !c.is_whitespace()) => {
            "take out this control character"
        }
        _ if found.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            "this is a no-break or other special space; type an ordinary one"
        }
        _ if found == "#" => "a comment begins with //",
        Error::ExpectedComma => {
            "put a comma before this, or close the bracket or quote that is open before it"
        }
        Error::ExpectedStringEnd => "end the text with a double quote",
        Error::ExpectedChar => "text goes in double quotes; single quotes hold one character",
        Error::InvalidEscape(_) => "write a backslash in text as \\\\, and a double quote as \\\"",
        Error::ExpectedMapColon => "write each field as `name: value`",
        Error::TrailingCharacters => {
            "a file is one value in round brackets; look for a bracket that closes too soon"
        }
        Error::ExceededRecursionLimit => "brackets may be nested about 60 deep",
        _ => "look for a missing or extra bracket, quote or comma here or just before",
    }
}

/// The text of one value, or of a field's name, as a slice of its file.
#[derive(Debug, Clone, Copy)]
pub struct Node<'a> {
    pub file: usize,
    pub text: &'a str,
}

impl<'a> Node<'a> {
    pub fn address(self) -> usize {
        self.text.as_ptr().addr()
    }

    pub fn is_string(self) -> bool {
        self.text
            .strip_prefix('r')
            .map_or(self.text, |raw| raw.trim_start_matches('#'))
            .starts_with('"')
    }

    /// The word that it begins with: `On` for `On("table")`.
    pub fn name(self) -> &'a str {
        if self.is_string() || self.text.starts_with(|c: char| c.is_ascii_digit()) {
            return "";
        }
        &self.text[..self
            .text
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(self.text.len())]
    }

    fn after_name(self) -> &'a str {
        skip_blank(&self.text[self.name().len()..])
    }

    pub fn bracket(self) -> Option<char> {
        self.after_name()
            .chars()
            .next()
            .filter(|c| "([{".contains(*c))
    }

    /// What is between its brackets: each value, with the name or key before its colon if it has one.
    pub fn parts(self) -> impl Iterator<Item = (Option<Node<'a>>, Node<'a>)> {
        let mut rest = if self.bracket().is_some() {
            &self.after_name()[1..]
        } else {
            ""
        };
        let mut next = move || {
            rest = skip_blank(rest);
            let (length, stop) = scan_value(rest);
            let (text, is_key) = (&rest[..length], rest[stop..].starts_with(':'));
            rest = rest.get(stop + 1..).unwrap_or_default();
            (length > 0).then_some((Node { text, ..self }, is_key))
        };
        std::iter::from_fn(move || match next()? {
            (key, true) => Some((Some(key), next()?.0)),
            (value, false) => Some((None, value)),
        })
    }

    pub fn items(self) -> impl Iterator<Item = Node<'a>> {
        self.parts().map(|(_, value)| value)
    }

    /// Where to point for that item: at the whole, if there is no such item.
    pub fn item(self, index: usize) -> Self {
        self.items().nth(index).unwrap_or(self)
    }

    pub fn get(self, field: &str) -> Option<Self> {
        self.parts()
            .find(|(key, _)| key.is_some_and(|key| key.text == field))
            .map(|(_, value)| value)
    }

    /// Where to point for that field: at the whole, if it is not written.
    pub fn field(self, field: &str) -> Self {
        self.get(field).unwrap_or(self)
    }

    /// What a variant holds. `Show(text: "…")` may be written for `Show((text: "…"))`.
    pub fn payload(self) -> Self {
        match self.parts().next() {
            Some((None, value)) => value,
            _ => Self {
                text: self.after_name(),
                ..self
            },
        }
    }

    pub fn without_some(self) -> Self {
        if self.text.starts_with("Some") && self.name() == "Some" {
            self.payload()
        } else {
            self
        }
    }

    pub fn scalar<T: Deserialize<'a>>(self) -> Option<T> {
        let mut parser = ron::Deserializer::from_str(self.text).ok()?;
        T::deserialize(&mut parser)
            .ok()
            .filter(|_| parser.remainder().is_empty())
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        match self
            .text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'))
        {
            Some(plain) if !plain.contains('\\') => Some(plain.into()),
            _ => self.scalar().map(Cow::Owned),
        }
    }

    /// Its text as ids are compared, if it is text.
    pub fn word(self) -> Option<String> {
        Some(one_line(&self.string()?).to_lowercase())
    }
}

/// With single spaces, and with accents joined to their letters, as players type them.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    if line.is_ascii() {
        line
    } else {
        line.nfc().collect()
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200E}' | '\u{200F}')
}

fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        if !text.starts_with('/') {
            return text;
        }
        text = &text[comment_length(text)..];
    }
}

/// The length of the value that `text` begins with, and where the comma, colon or bracket after it is.
fn scan_value(text: &str) -> (usize, usize) {
    let bytes = text.as_bytes();
    let (mut at, mut depth, mut end) = (0, 0_usize, None);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b',' | b':' | b')' | b']' | b'}' if depth == 0 => break,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => (depth, end) = (depth - 1, None),
            b'"' => at += string_length(text, at) - 1,
            b'\'' => {
                let inner = at
                    + if bytes.get(at + 1) == Some(&b'\\') {
                        3
                    } else {
                        2
                    };
                at = (inner..bytes.len())
                    .find(|&at| bytes[at] == b'\'')
                    .unwrap_or(bytes.len());
            }
            b'/' => {
                end.get_or_insert(at);
                at += comment_length(&text[at..]) - 1;
            }
            _ => {}
        }
        at += 1;
    }
    let stop = at.min(bytes.len());
    (
        text[..end.unwrap_or(stop)].trim_end_matches(is_blank).len(),
        stop,
    )
}

fn string_length(text: &str, quote: usize) -> usize {
    let (before, rest) = text.split_at(quote);
    let unhashed = before.trim_end_matches('#');
    if unhashed.ends_with('r') {
        let closing = format!("\"{}", &before[unhashed.len()..]);
        return rest[1..]
            .find(&closing)
            .map_or(rest.len(), |at| 1 + at + closing.len());
    }
    let mut at = 1;
    while let Some(byte) = rest.as_bytes().get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    rest.len()
}

fn comment_length(text: &str) -> usize {
    if !text.starts_with("/*") {
        return text.find('\n').unwrap_or(text.len());
    }
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}
