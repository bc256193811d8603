//! A style is one control character inside an ordinary string, and holds until the next.
//! [`clean`] removes every control character from what players type, so they cannot write one.

use std::borrow::Cow;

/// How the line of a roll begins. A player's own words never begin a line, so they cannot pass for one.
pub const ROLL_MARK: &str = "<Dice> ";

/// What every line of written words begins with, however it is wrapped, so that none can pass for the game's.
pub const MARGIN: &str = "  | ";

/// What a run of text is, which decides its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Plain = 1,
    /// The name of a room, or a heading.
    Title,
    Person,
    Exit,
    /// Something to type.
    Command,
    /// A request that waits for an answer, or an announcement.
    Alert,
    /// Pages, channels and hints: all that is out of character.
    Aside,
    /// Words spoken by a player.
    Speech = 0x0E,
    /// Any other text that a player wrote.
    Authored,
    /// The mark that stands for words not made out.
    Lost,
    /// Text whose columns matter, so that its lines are never wrapped.
    Verbatim,
}

impl Style {
    const ALL: [Self; 11] = [
        Self::Plain,
        Self::Title,
        Self::Person,
        Self::Exit,
        Self::Command,
        Self::Alert,
        Self::Aside,
        Self::Speech,
        Self::Authored,
        Self::Lost,
        Self::Verbatim,
    ];

    pub const fn mark(self) -> char {
        self as u8 as char
    }

    pub fn paint(self, text: &str) -> String {
        let mut painted = String::with_capacity(text.len() + 2);
        painted.push(self.mark());
        painted.push_str(text);
        painted.push(Self::Plain.mark());
        painted
    }

    /// A line that holds such text is indented where it wraps, so that none of it can pass for a line of its own.
    pub fn is_from_player(self) -> bool {
        matches!(self, Self::Speech | Self::Authored)
    }

    fn of_mark(byte: u8) -> Option<Self> {
        if byte >= b' ' {
            return None;
        }
        Self::ALL.into_iter().find(|style| *style as u8 == byte)
    }
}

/// The runs of styled text, without their marks. None is empty.
pub fn spans(styled: &str) -> impl Iterator<Item = (Style, &str)> {
    let mut rest = styled;
    let mut style = Style::Plain;
    std::iter::from_fn(move || {
        while let Some(next) = rest.bytes().next().and_then(Style::of_mark) {
            style = next;
            rest = &rest[1..];
        }
        let end = first_mark(rest.as_bytes());
        let (run, after) = rest.split_at(end);
        rest = after;
        (!run.is_empty()).then_some((style, run))
    })
}

/// Where the first mark is, or the length. Text is tested a block at a time, which the compiler does in one step.
fn first_mark(bytes: &[u8]) -> usize {
    let has_control = |block: &[u8; 16]| block.iter().fold(false, |any, byte| any | (*byte < b' '));
    let clear = bytes
        .as_chunks()
        .0
        .iter()
        .take_while(|block| !has_control(block))
        .count()
        * 16;
    bytes[clear..]
        .iter()
        .position(|&byte| Style::of_mark(byte).is_some())
        .map_or(bytes.len(), |at| clear + at)
}

/// Whether text is only letters, digits, punctuation and spaces of ASCII, as nearly all is.
pub fn is_printable_ascii(text: &str) -> bool {
    text.bytes()
        .fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
}

pub fn plain(styled: &str) -> String {
    spans(styled).map(|(_, run)| run).collect()
}

/// Makes typed text safe to show to others: a tab becomes a space, and whatever could move the
/// cursor, break the line or reverse the direction of writing is dropped.
pub fn clean(typed: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
    };
    if !is_printable_ascii(typed) && typed.contains(steers) {
        typed.replace('\t', " ").replace(steers, "").into()
    } else {
        typed.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn styled_text_splits_into_runs() {
        let line = format!(
            "{} says, {}\n.",
            Style::Person.paint("Ann"),
            Style::Speech.paint("hi")
        );
        let runs: Vec<_> = spans(&line).collect();
        assert_eq!(
            runs,
            [
                (Style::Person, "Ann"),
                (Style::Plain, " says, "),
                (Style::Speech, "hi"),
                (Style::Plain, "\n.")
            ]
        );
    }

    #[test]
    fn typed_text_carries_no_style_escape_or_line_break() {
        assert_eq!(
            clean("a\u{2}b\x1b[2J\r\nc\u{9b}\u{202e}\u{2028}\td"),
            "ab[2Jc d"
        );
    }
}
