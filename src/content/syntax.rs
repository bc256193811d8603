//! A file's text, and whether `ron` finds its syntax sound.

use std::borrow::Cow;

use ron::Error;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::faults::Faults;
use super::node::{Node, last_string_before, scan_value};
use super::skimming::usual_value;

/// A file as text.
pub(super) struct Source<'a> {
    /// As it is shown in diagnostics.
    pub path: &'a str,
    /// With every line ended by LF.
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

    /// Reports a file that holds bytes that are not text.
    pub fn is_text(&self, file: usize, faults: &Faults) -> bool {
        let text = &*self.text;
        if let Some(at) = self.is_malformed.then(|| text.find('\u{FFFD}')).flatten() {
            faults.error(
                self.character_at(file, at),
                "this file is not UTF-8 text",
                "save it again as UTF-8",
            );
            return false;
        }
        true
    }

    /// The file's one value, if its syntax is sound. It is empty if the file holds only comments.
    pub fn root(&self, file: usize, faults: &Faults) -> Option<Node<'_>> {
        if !self.is_text(file, faults) {
            return None;
        }
        let text = &*self.text;
        match sole_value(text) {
            Ok(value) => Some(Node { file, text: value }),
            Err((error, at)) => {
                if let Some(quote) = unclosed_quote(text, &error, at) {
                    let help = "end the text with a straight double quote; write one within it as \\\", and a backslash as \\\\";
                    let message = "syntax error: this quote is never closed";
                    faults.error(self.character_at(file, quote), message, help);
                    return None;
                }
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

/// The one value that a text holds, without the comments around it. The error is `ron`'s, with where it stopped.
pub(crate) fn sole_value(text: &str) -> Result<&str, (Error, usize)> {
    usual_value(text).map_or_else(|| value_by_ron(text), Ok)
}

pub(super) fn value_by_ron(text: &str) -> Result<&str, (Error, usize)> {
    let mut parser = ron::Deserializer::from_str(text).map_err(|error| (error.code, 0))?;
    let value = parser.remainder();
    if value.is_empty() {
        return Ok(value);
    }
    match IgnoredAny::deserialize(&mut parser).and_then(|_| parser.end()) {
        Ok(()) => Ok(&value[..scan_value(value).0]),
        Err(error) => Err((error, text.len() - parser.remainder().len())),
    }
}

/// Where the quote is that opens a text and does not close it, if that is why `ron` stopped at `at`. Such a text runs
/// on to the quote that opens the next, so the error comes just after that.
fn unclosed_quote(text: &str, error: &Error, at: usize) -> Option<usize> {
    if *error == Error::ExpectedStringEnd {
        return last_string_before(text, text.len()).map(|string| string.start);
    }
    let string = last_string_before(text, at)?;
    if !text.get(string.end..at)?.trim().is_empty() {
        return None;
    }
    let inner = text[string.start + 1..string.end].strip_suffix('"')?;
    let ending = inner.trim_end();
    let begins_line = inner[ending.len()..].contains('\n');
    let rest = &text[string.start..];
    let quotes = rest.matches('"').count() - rest.matches("\\\"").count();
    let is_after_field = ending
        .strip_suffix(':')
        .map(|field| field.trim_end_matches(|c: char| c.is_ascii_lowercase() || c == '_'))
        .is_some_and(|before| before.trim_end().ends_with([',', '(']));
    let is_before_value = begins_line || ending.ends_with([':', '(', '[', '{', ',']);
    (is_after_field || (is_before_value && quotes % 2 == 1)).then_some(string.start)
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
