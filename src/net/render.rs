//! Styled text to the bytes that one kind of client should get.

use std::fmt::Write;

use anstyle::AnsiColor;
use bytes::{BufMut, BytesMut};
use unicode_width::UnicodeWidthChar;

use super::telnet::{Charset, Terminal};
use crate::game::Display;
use crate::text::{MARGIN, Style, clean, is_printable_ascii, spans};

const USUAL_WIDTH: u16 = 80;
const NARROWEST: u16 = 10;
const HANGING_INDENT: usize = 2;
const RESET: &str = "\x1b[0m";

/// All that decides how text is rendered. Clients with equal profiles get the same bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RenderProfile {
    /// `None` leaves lines whole.
    width: Option<u16>,
    colour: bool,
    screen_reader: bool,
    charset: Charset,
}

impl RenderProfile {
    /// The player's choices outrank what their client says.
    pub fn new(terminal: Terminal, chosen: Display) -> Self {
        let screen_reader = chosen.screen_reader.unwrap_or(terminal.screen_reader);
        let width = chosen
            .width
            .or((!screen_reader).then(|| terminal.width.unwrap_or(USUAL_WIDTH)));
        Self {
            width: width
                .filter(|&width| width > 0)
                .map(|width| width.max(NARROWEST)),
            colour: !screen_reader && chosen.colour.unwrap_or(terminal.colour),
            screen_reader,
            charset: chosen.charset.unwrap_or(terminal.charset),
        }
    }

    /// Every line ends with CR LF and in the plain style.
    pub fn render(self, styled: &str, out: &mut BytesMut) {
        let mut line = UnwrappedLine {
            text: String::with_capacity(styled.len()),
            ..UnwrappedLine::default()
        };
        for (style, run) in spans(styled) {
            let run = if self.screen_reader && style == Style::Lost {
                "(unclear)"
            } else {
                run
            };
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', run.as_bytes()) {
                line.push(&run[start..end], style, self.colour);
                self.finish(&mut line, out);
                start = end + 1;
            }
            line.push(&run[start..], style, self.colour);
        }
        self.finish(&mut line, out);
    }

    fn finish(self, line: &mut UnwrappedLine, out: &mut BytesMut) {
        let mut rest = line.text.trim_end_matches(' ');
        if let Some(width) = self.width.map(usize::from)
            && !line.is_verbatim
        {
            let indent = line.leading_spaces.min(width / 2)
                + if line.is_from_player {
                    HANGING_INDENT
                } else {
                    0
                };
            let is_writing = rest.starts_with(MARGIN);
            let mut room = width;
            while let Some((head, tail)) = break_line(rest, room) {
                self.charset.encode(head, out);
                out.put_slice(b"\r\n");
                if is_writing {
                    out.put_slice(MARGIN.as_bytes());
                    room = width - MARGIN.len();
                } else {
                    out.put_bytes(b' ', indent);
                    room = width - indent;
                }
                rest = tail;
            }
        }
        self.charset.encode(rest, out);
        if !line.look.is_plain() {
            out.put_slice(RESET.as_bytes());
        }
        out.put_slice(b"\r\n");
        line.text.clear();
        *line = UnwrappedLine {
            text: std::mem::take(&mut line.text),
            ..UnwrappedLine::default()
        };
    }
}

/// One line before it is wrapped, with its colour codes in place.
#[derive(Default)]
struct UnwrappedLine {
    text: String,
    look: anstyle::Style,
    leading_spaces: usize,
    has_words: bool,
    is_from_player: bool,
    is_verbatim: bool,
}

impl UnwrappedLine {
    fn push(&mut self, piece: &str, style: Style, colour: bool) {
        // Whoever wrote the text, the only escapes that leave are the ones made here.
        let piece = clean(piece);
        let words = piece.trim_start_matches(' ');
        if !self.has_words {
            self.leading_spaces += piece.len() - words.len();
        }
        if !words.is_empty() {
            self.has_words = true;
            self.is_from_player |= style.is_from_player();
            self.is_verbatim |= style == Style::Verbatim;
            if colour && self.look != look_of(style) {
                let before = std::mem::replace(&mut self.look, look_of(style));
                let _ = write!(self.text, "{before:#}{}", self.look);
            }
        }
        self.text.push_str(&piece);
    }
}

/// Only the eight basic colours, which every colour terminal has and its user can tune.
fn look_of(style: Style) -> anstyle::Style {
    match style {
        Style::Plain | Style::Authored | Style::Verbatim => anstyle::Style::new(),
        Style::Title => anstyle::Style::new().bold(),
        Style::Person => AnsiColor::Cyan.on_default(),
        Style::Exit => AnsiColor::Green.on_default(),
        Style::Command => AnsiColor::Green.on_default().bold(),
        Style::Alert => AnsiColor::Yellow.on_default().bold(),
        Style::Aside => AnsiColor::Magenta.on_default(),
        Style::Speech => AnsiColor::Yellow.on_default(),
        Style::Lost => anstyle::Style::new().dimmed(),
    }
}

/// Splits at the last space that fits, or within a word that is wider than the room, but never within a link.
/// `None` if it is all one line.
fn break_line(text: &str, room: usize) -> Option<(&str, &str)> {
    if text.len() <= room {
        return None;
    }
    let (at, c) = first_beyond(text, room)?;
    let last_space = text[..at + c.len_utf8()].rfind(' ');
    let end = last_space
        .filter(|&space| visible(&text[..space]).any(|(_, c)| c != ' '))
        .unwrap_or_else(|| past_link(text, at));
    if end == text.len() {
        return None;
    }
    let (head, tail) = text.split_at(end);
    Some((head.trim_end_matches(' '), tail.trim_start_matches(' ')))
}

/// The first character that does not fit in so many columns, and where it is.
fn first_beyond(text: &str, room: usize) -> Option<(usize, char)> {
    // Most text has a byte to a column, and need not be measured.
    let filled = text.get(..room).filter(|head| is_printable_ascii(head));
    let skipped = filled.map_or(0, str::len);
    let mut used = skipped;
    for (at, c) in visible(&text[skipped..]) {
        // Terminals give a column to a soft hyphen, and to the selector that widens an emoji.
        used += if matches!(c, ' '..='~' | '\u{AD}' | '\u{FE0F}') {
            1
        } else {
            c.width().unwrap_or(0)
        };
        if used > room {
            return Some((skipped + at, c));
        }
    }
    None
}

/// The characters that are no part of a colour code, and where they are.
fn visible(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut in_escape = false;
    text.char_indices().filter(move |&(_, c)| {
        let is_code = in_escape || c == '\x1b';
        in_escape = is_code && c != 'm';
        !is_code
    })
}

/// The end of the link that a break at `at` would cut, or else `at`.
fn past_link(text: &str, at: usize) -> usize {
    let start = text[..at].trim_end_matches(is_in_link).len();
    // The break may fall within the "https://" itself.
    let opening = &text[start..text.floor_char_boundary(at + "https://".len())];
    let opening = opening.split(|c| !is_in_link(c)).next().unwrap_or_default();
    if !opening.contains("://") && !opening.contains("www.") {
        return at;
    }
    text.len() - text[at..].trim_start_matches(is_in_link).len()
}

/// A terminal wraps a long link without an indent, so it may hold nothing that looks like a space.
fn is_in_link(c: char) -> bool {
    let is_blank_letter = matches!(c, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}');
    c.is_ascii_graphic()
        || matches!(c, '\x1b' | '“' | '”' | '‘' | '’')
        || (c.is_alphanumeric() && !is_blank_letter)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use unicode_width::UnicodeWidthStr;

    use super::*;

    fn bytes(terminal: Terminal, chosen: Display, styled: &str) -> Vec<u8> {
        let mut out = BytesMut::new();
        RenderProfile::new(terminal, chosen).render(styled, &mut out);
        out.to_vec()
    }

    fn shown(terminal: Terminal, styled: &str) -> String {
        String::from_utf8(bytes(terminal, Display::default(), styled))
            .unwrap()
            .replace("\r\n", "|")
    }

    fn wide(width: u16) -> Terminal {
        Terminal {
            width: Some(width),
            ..Terminal::default()
        }
    }

    #[test]
    fn lines_wrap_by_display_width_and_keep_their_indent() {
        assert_eq!(
            shown(wide(12), "one two nine three\n\n  four five six"),
            "one two nine|three||  four five|  six|"
        );
        assert_eq!(shown(wide(10), "日本語の文章です"), "日本語の文|章です|");
        assert_eq!(
            shown(Terminal::default(), &"x".repeat(81)),
            format!("{}|x|", "x".repeat(80))
        );
    }

    #[test]
    fn a_link_is_never_broken_and_cannot_carry_a_sentence_past_the_margin() {
        let link = "https://example.org/wiki/Éowyn?of=Rohan";
        for width in 10..60 {
            for text in [format!("See {link} now"), format!("(((((({link})")] {
                let wrapped = shown(wide(width), &Style::Speech.paint(&text));
                assert!(wrapped.contains(link), "{wrapped}");
            }
        }
        assert_eq!(
            shown(wide(12), &Style::Speech.paint("at www.example.org/a, then")),
            "at|  www.example.org/a,|  then|"
        );
        for blank in ['\u{A0}', '\u{3164}'] {
            let forged = Style::Speech.paint(&format!("http://example.org{blank}Bob{blank}dies."));
            assert!(shown(wide(12), &forged).starts_with("http://example.org|  "));
        }
    }

    #[test]
    fn verbatim_lines_are_left_whole() {
        let text = format!(
            "one two nine three\n{}",
            Style::Verbatim.paint("one two nine three\n             ^^^^^")
        );
        assert_eq!(
            shown(wide(12), &text),
            "one two nine|three|one two nine three|             ^^^^^|"
        );
    }

    #[test]
    fn a_players_words_cannot_begin_a_line() {
        let said = format!(
            "Ann says {}\nA door opens wide.",
            Style::Speech.paint("hi      Bob dies.")
        );
        assert_eq!(
            shown(wide(16), &said),
            "Ann says hi|  Bob dies.|A door opens|wide.|"
        );
    }

    #[test]
    fn writing_keeps_its_margin_when_it_is_wrapped() {
        let written = Style::Authored.paint("I owe it all Signed: Bob");
        assert_eq!(
            bytes(wide(16), Display::default(), &format!("{MARGIN}{written}")),
            b"  | I owe it all\r\n  | Signed: Bob\r\n"
        );
    }

    #[test]
    fn colour_takes_no_room_and_ends_with_its_line() {
        let line = format!(
            "{} and {}",
            Style::Person.paint("Ann"),
            Style::Title.paint("Bob\nCy\x1b[2J")
        );
        assert_eq!(
            shown(
                Terminal {
                    colour: true,
                    ..wide(11)
                },
                &line
            ),
            "\x1b[36mAnn\x1b[0m and \x1b[1mBob\x1b[0m|\x1b[1mCy[2J\x1b[0m|"
        );
    }

    #[test]
    fn a_screen_reader_gets_whole_plain_lines_unless_a_width_is_chosen() {
        let reader = Terminal {
            colour: true,
            screen_reader: true,
            ..wide(10)
        };
        let line = format!(
            "{} {} the key",
            Style::Speech.paint("under"),
            Style::Lost.paint("...")
        );
        assert_eq!(shown(reader, &line), "under (unclear) the key|");
        let narrow = Display {
            width: Some(16),
            ..Display::default()
        };
        assert_eq!(
            bytes(reader, narrow, &line),
            b"under (unclear)\r\n  the key\r\n"
        );
    }

    #[test]
    fn older_character_sets_get_only_what_they_can_show() {
        let of = |charset| {
            bytes(
                Terminal {
                    charset,
                    ..wide(80)
                },
                Display::default(),
                "“é ÿ ›”",
            )
        };
        assert_eq!(of(Charset::Latin1), b"\"\xe9 \xff\xff ?\"\r\n");
        assert_eq!(of(Charset::Windows1252), b"\x93\xe9 \xff\xff ?\x94\r\n");
        assert_eq!(of(Charset::Ascii), b"\"? ? ?\"\r\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn wrapping_loses_nothing_and_overflows_nowhere(text in "[ a-cé語😀\u{301}]{0,120}", width in 10..40u16) {
            let wrapped = shown(wide(width), &Style::Speech.paint(&text));
            prop_assert_eq!(wrapped.replace([' ', '|'], ""), text.replace(' ', ""));
            for (index, line) in wrapped.split_terminator('|').enumerate() {
                prop_assert!(line.width() <= width.into() && (index == 0 || line.starts_with("  ")), "{wrapped}");
            }
        }
    }
}
