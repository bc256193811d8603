//! The place of each value in a file.
//!
//! `ron` reads every scalar, but it tells no positions and stops at the first bad value. So a file that it has
//! accepted is cut at its brackets and commas into [`Node`]s, which are read one by one.

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

/// The text of one value, or of a field's name, as a slice of its file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Node<'a> {
    /// The index of its source.
    pub file: usize,
    /// A slice of that source, so that its address is its position.
    pub text: &'a str,
}

impl<'a> Node<'a> {
    /// The value that a text begins with, after any comments.
    pub fn first_in(text: &'a str) -> Self {
        Self {
            file: 0,
            text: skip_blank(text),
        }
    }

    /// Stands for any value in a file that is closed. All its parts are itself.
    pub fn blank(file: usize) -> Node<'static> {
        Node { file, text: "" }
    }

    /// How many bytes into it another begins.
    pub fn offset_of(self, inner: Node) -> usize {
        inner.address() - self.address()
    }

    /// The same, without whatever follows that value.
    pub fn leading(text: &'a str) -> Self {
        let first = Self::first_in(text);
        Self {
            text: &first.text[..scan_value(first.text).0],
            ..first
        }
    }

    /// Whether another is written within it.
    pub fn holds(self, other: Node) -> bool {
        (self.address()..self.address() + self.text.len()).contains(&other.address())
    }

    /// Its text without the `r#` that any name may have before it.
    pub fn identifier(self) -> &'a str {
        self.text.strip_prefix("r#").unwrap_or(self.text)
    }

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
        if matches!(self.text.as_bytes(), [b'(' | b'[' | b'0'..=b'9', ..]) || self.is_string() {
            return "";
        }
        let text = self.identifier();
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
        &text[..end.unwrap_or(text.len())]
    }

    /// Its text from its opening bracket on, if it has one.
    pub fn after_name(self) -> &'a str {
        match self.name() {
            "" => skip_blank(self.text),
            name => skip_blank(&self.identifier()[name.len()..]),
        }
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
            let text = &rest[..length];
            let is_key = rest[stop..].starts_with(':');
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

    /// Where to point for each item in turn, as [`Self::item`] does. It never ends.
    pub fn each_item(self) -> impl Iterator<Item = Node<'a>> {
        self.items().chain(std::iter::repeat(self))
    }

    /// Where to point for that item: at the whole, if there is no such item.
    pub fn item(self, index: usize) -> Self {
        self.items().nth(index).unwrap_or(self)
    }

    pub fn get(self, field: &str) -> Option<Self> {
        self.parts()
            .find(|(key, _)| key.is_some_and(|key| key.identifier() == field))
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
        let value = T::deserialize(&mut parser).ok()?;
        parser.remainder().is_empty().then_some(value)
    }

    /// Its value, if it is a number in any of the forms that `ron` has: `1.5`, `0x10`, `5u8`.
    pub fn number(self) -> Option<f64> {
        if let Some(decimal) = self.scalar() {
            return Some(decimal);
        }
        match self.scalar()? {
            ron::Value::Number(number) => Some(number.into_f64()),
            _ => None,
        }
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
pub(crate) fn one_line(text: &str) -> String {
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

/// What follows any white space and comments.
pub(crate) fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        if text
            .as_bytes()
            .first()
            .is_some_and(|&byte| byte != b'/' && byte.is_ascii_graphic())
        {
            return text;
        }
        text = text.trim_start_matches(is_blank);
        if !text.starts_with('/') {
            return text;
        }
        text = &text[comment_length(text)..];
    }
}

/// For each byte, whether it can bear on where a value ends. Most of a start is spent in asking.
static IS_PUNCTUATION: [bool; 256] = {
    let mut table = [false; 256];
    let mut marks = b",:()[]{}\"'/".as_slice();
    while let [mark, rest @ ..] = marks {
        table[*mark as usize] = true;
        marks = rest;
    }
    table
};

/// The length of the value that `text` begins with, and where the comma, colon or bracket after it is.
pub(super) fn scan_value(text: &str) -> (usize, usize) {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut depth = 0_usize;
    let mut end = None;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            _ if !IS_PUNCTUATION[usize::from(byte)] => {}
            b',' | b':' | b')' | b']' | b'}' if depth == 0 => break,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => (depth, end) = (depth - 1, None),
            b'"' => at += string_length(text, at) - 1,
            b'\'' => at = end_of_character(bytes, at),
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

/// Where the single quote is that closes the one at `quote`.
fn end_of_character(bytes: &[u8], quote: usize) -> usize {
    let is_escape = bytes.get(quote + 1) == Some(&b'\\');
    let inner = quote + if is_escape { 3 } else { 2 };
    (inner..bytes.len())
        .find(|&at| bytes[at] == b'\'')
        .unwrap_or(bytes.len())
}

/// The last text in quotes that opens before `end`, with its quotes. If it is never closed, it runs to the end.
pub(super) fn last_string_before(text: &str, end: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut last = None;
    let mut at = 0;
    while at < end.min(bytes.len()) {
        at = match bytes[at] {
            b'"' => last.insert(at..at + string_length(text, at)).end,
            b'\'' => end_of_character(bytes, at) + 1,
            b'/' => at + comment_length(&text[at..]),
            _ => at + 1,
        };
    }
    last
}

fn string_length(text: &str, quote: usize) -> usize {
    let (before, rest) = text.split_at(quote);
    if let [.., b'r' | b'#'] = before.as_bytes()
        && let unhashed = before.trim_end_matches('#')
        && unhashed.ends_with('r')
    {
        let closing = format!("\"{}", &before[unhashed.len()..]);
        return rest[1..]
            .find(&closing)
            .map_or(rest.len(), |at| 1 + at + closing.len());
    }
    let mut at = 1;
    let bytes = rest.as_bytes();
    while let Some(plain) = bytes
        .get(at..)
        .and_then(|left| memchr::memchr2(b'"', b'\\', left))
    {
        at += plain;
        if bytes[at] == b'"' {
            return at + 1;
        }
        at += 2;
    }
    rest.len()
}

fn comment_length(text: &str) -> usize {
    if !text.starts_with("/*") {
        return text.find('\n').unwrap_or(text.len());
    }
    let mut at = 2;
    let mut depth = 1;
    while depth > 0 && at < text.len() {
        (at, depth) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}
