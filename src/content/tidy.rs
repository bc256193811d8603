//! Checks a builder's text against its rule, and puts it into the form that the world keeps.

use super::faults::shortened;
use super::node::{Node, one_line};
use super::reader::Reader;
use super::rules::Rule::{self, *};
use super::rules::{ID_ADVICE, is_valid_id};
use super::wording;
use crate::grammar;
use crate::text::template;

const LONGEST_NAME: usize = 200;
const LONGEST_TEXT: usize = 20_000;

impl Reader {
    /// The text as the world keeps it. A fault is reported, and the text is returned all the same.
    pub fn tidy(&self, at: Node, text: &str, rule: Rule) -> String {
        if rule == AsWritten {
            return text.to_owned();
        }
        let mut text = if is_tidy(text) {
            text.to_owned()
        } else {
            self.laid_out(at, text, rule)
        };
        let longest = if matches!(rule, Plain | Paragraphs | Template(_)) {
            LONGEST_TEXT
        } else {
            LONGEST_NAME
        };
        if text.len() > longest && text.chars().count() > longest {
            self.faults.error(
                at,
                "this text is too long",
                format!("keep it to {longest} characters"),
            );
            text.truncate(text.floor_char_boundary(longest));
        }
        if matches!(rule, Words | Word | Direction | Id | Declared(_)) {
            if text.is_ascii() {
                text.make_ascii_lowercase();
            } else {
                text = text.to_lowercase();
            }
        }
        wording::check(&self.faults, at, &text, rule);
        match rule {
            Name | Word | Direction | Id if text.is_empty() => {
                self.faults.error(
                    at,
                    "this cannot be empty",
                    "write a word between the quotes",
                );
            }
            Name if ["a ", "an ", "the "]
                .iter()
                .any(|article| text.starts_with(article)) =>
            {
                self.faults.warn(
                    at,
                    "this name begins with an article",
                    "leave it out: the right one is added in play",
                );
            }
            Word | Direction if text.contains([' ', '/', '@']) => {
                self.faults.error(
                    at,
                    format!("`{}` is not one word", shortened(&text)),
                    "players type it as one word",
                );
            }
            Direction => {
                return grammar::Direction::parse(&text)
                    .map_or(text, |known| known.name.to_owned());
            }
            Id if !is_valid_id(&text) => {
                self.faults.error(
                    at,
                    format!("`{}` cannot be an id", shortened(&text)),
                    ID_ADVICE,
                );
            }
            Template(roles) => {
                if let Err(mistake) = template::check(&text, roles) {
                    self.faults.error(
                        at,
                        mistake,
                        "write `{actor} [nod]`, or `{{` and `[[` for plain brackets",
                    );
                }
            }
            Function => self.known.check_function(&self.faults, at, &text),
            Declared(catalogue) => self.known.check(&self.faults, at, catalogue, &text),
            _ => {}
        }
        text
    }

    fn laid_out(&self, at: Node, text: &str, rule: Rule) -> String {
        if let Some(control) = text
            .chars()
            .find(|c| c.is_control() && !matches!(c, '\n' | '\r' | '\t'))
        {
            let message = format!(
                "this text holds the control character U+{:04X}",
                u32::from(control)
            );
            self.faults.error(at, message, "take it out");
        }
        if matches!(rule, Paragraphs | Template(_)) && has_kept_lines(text) {
            with_kept_lines(text, rule)
        } else if rule == Paragraphs {
            paragraphs(text)
        } else {
            one_line(text)
        }
    }
}

/// Whether it is one line of ASCII with single spaces between its words, as most text is.
fn is_tidy(text: &str) -> bool {
    let mut last = b' ';
    for byte in text.bytes() {
        if !(byte.is_ascii_graphic() || (byte == b' ' && last != b' ')) {
            return false;
        }
        last = byte;
    }
    last != b' '
}

/// In text of several lines, one that begins with this keeps its break and its spaces.
const MARGIN: char = '|';

fn has_kept_lines(text: &str) -> bool {
    text.contains('\n')
        && text
            .lines()
            .any(|line| line.trim_start().starts_with(MARGIN))
}

fn with_kept_lines(text: &str, rule: Rule) -> String {
    let is_kept = |line: &&str| line.starts_with(MARGIN);
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let mut pieces = Vec::new();
    for run in lines.chunk_by(|one, next| !is_kept(one) && !is_kept(next)) {
        if let Some(kept) = run[0].strip_prefix(MARGIN) {
            pieces.push(kept.replace(['\t', '\r'], " "));
        } else if run.iter().any(|line| !line.is_empty()) {
            let prose = run.join("\n");
            pieces.push(if rule == Paragraphs {
                paragraphs(&prose)
            } else {
                one_line(&prose)
            });
        }
    }
    pieces.join("\n")
}

fn paragraphs(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let paragraphs = lines
        .split(|line| line.trim().is_empty())
        .filter(|lines| !lines.is_empty());
    paragraphs
        .map(|lines| one_line(&lines.join(" ")))
        .collect::<Vec<_>>()
        .join("\n")
}
