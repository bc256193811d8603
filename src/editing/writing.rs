//! Puts a value at a path, or takes one away.

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::layout::WIDEST_LINE;
use super::manuscript::{Manuscript, PathStep, then};
use crate::content::Node;
use crate::content::format::{rank_of, record_with};

/// However deep it is indented, wrapped text has this many characters to a line.
const NARROWEST_TEXT: usize = 40;

/// Any text, as a RON string that reads back as just that text.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

fn escaped(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for c in text.chars() {
        if matches!(c, '"' | '\\') || c.is_control() {
            written.extend(c.escape_default());
        } else {
            written.push(c);
        }
    }
    written
}

/// A value as it is written among the other parts of its holder.
fn as_part(step: &PathStep, value: &str) -> String {
    match step {
        PathStep::Field(name) | PathStep::Member(name) => format!("{name}: {value}"),
        PathStep::Key(key) => format!("{}: {value}", quoted(key)),
        PathStep::Item(_) => value.to_owned(),
    }
}

/// A value within all the records, maps and lists that some steps lead through.
fn enclosed(steps: &[PathStep], value: &str) -> String {
    let mut text = value.to_owned();
    for step in steps.iter().rev() {
        let part = as_part(step, &text);
        text = match step.bracket() {
            '(' => format!("({part})"),
            '{' => format!("{{{part}}}"),
            _ => format!("[{part}]"),
        };
    }
    text
}

/// Where a new part goes: before the first field that is usually written after it, or else last.
fn place_for(step: &PathStep, holder: Node) -> usize {
    let keys = holder.parts().filter_map(|(key, _)| key);
    let keys: Vec<&str> = keys.map(Node::identifier).collect();
    let (name, later) = match step {
        PathStep::Field(name) => (
            name,
            keys.iter().position(|key| rank_of(key) > rank_of(name)),
        ),
        PathStep::Member(name) => {
            let order = record_with(&[&keys[..], &[*name]].concat());
            let rank = |name: &str| order.iter().position(|own| *own == name);
            (name, keys.iter().position(|key| rank(key) > rank(name)))
        }
        PathStep::Key(_) | PathStep::Item(_) => return usize::MAX,
    };
    // Whatever an entry begins with says which entry it is.
    later.unwrap_or(usize::MAX).max(usize::from(*name != "id"))
}

impl Manuscript {
    /// Writes a value, and whatever must hold it that is not there yet.
    pub fn put(&mut self, path: &[PathStep], value: &str) {
        let mut node = self.root();
        for (depth, step) in path.iter().enumerate() {
            if let Some(next) = step.follow(node) {
                node = next;
                continue;
            }
            let holder = step.holder(node);
            if holder.bracket() != Some(step.bracket()) {
                return self.overwrite(self.span(node), &enclosed(&path[depth..], value));
            }
            let part = as_part(step, &enclosed(&path[depth + 1..], value));
            return self.insert(self.span(holder).start, place_for(step, holder), &part);
        }
        if node.text != value {
            self.overwrite(self.span(node), value);
        }
    }

    pub fn put_text(&mut self, entry: &[PathStep], field: &'static str, text: &str) {
        self.put(&then(entry, PathStep::Field(field)), &quoted(text));
    }

    /// As [`Self::put`], for a string whose line breaks mean nothing. A long one is wrapped, unless the last was not.
    pub fn put_prose(&mut self, path: &[PathStep], value: &str) {
        let was_unwrapped = self
            .find(path)
            .is_some_and(|old| !old.text.contains('\n') && self.is_long_at(self.span(old).start));
        self.put(path, value);
        if !was_unwrapped {
            self.wrap_text_at(path);
        }
    }

    /// Wraps a string, or the one that an action such as `Say("…")` or a record ends with, if its line is too long.
    pub fn wrap_text_at(&mut self, path: &[PathStep]) {
        let Some(mut node) = self.find(path) else {
            return;
        };
        while let Some(last) = node.items().last() {
            node = last;
        }
        let span = self.span(node);
        let Some(text) = node.string() else { return };
        // A line that came to begin with `|` would keep its break.
        if !self.is_long_at(span.start) || text.contains('|') {
            return;
        }
        let column = self.text()[self.line_at(span.start).start..=span.start]
            .chars()
            .count();
        if column + NARROWEST_TEXT > WIDEST_LINE {
            return;
        }
        let indent = self.indent_within(span.start);
        let lead = " ".repeat(column);
        let brackets = self.text()[span.end..].bytes().take_while(|&c| c == b')');
        let closing = "\",".len() + brackets.count();
        let mut paragraphs = Vec::new();
        for paragraph in text.split("\n\n") {
            let options = Options::new(WIDEST_LINE - closing)
                .initial_indent(if paragraphs.is_empty() {
                    &lead
                } else {
                    &indent
                })
                .subsequent_indent(&indent)
                .break_words(false)
                .word_separator(WordSeparator::AsciiSpace)
                .word_splitter(WordSplitter::NoHyphenation)
                .wrap_algorithm(WrapAlgorithm::FirstFit);
            paragraphs.push(textwrap::fill(&escaped(paragraph), options));
        }
        self.splice(
            span,
            &format!("\"{}\"", paragraphs.join("\n\n").trim_start()),
        );
    }

    /// Adds an item to a list, and returns its path.
    pub fn append(&mut self, list: &[PathStep], value: &str) -> Vec<PathStep> {
        let count = self.find(list).map_or(0, |list| list.items().count());
        let path = then(list, PathStep::Item(count));
        self.put(&path, value);
        path
    }

    /// As [`Self::append`]. The entry has several lines if all the others have; or if there are none, and it `is_large`.
    pub fn append_entry(
        &mut self,
        list: &[PathStep],
        entry: &str,
        is_large: bool,
    ) -> Vec<PathStep> {
        let others: Vec<Node> = self.find(list).into_iter().flat_map(Node::items).collect();
        let is_first = others.is_empty();
        let is_spread =
            others.iter().all(|other| other.text.contains('\n')) && (is_large || !is_first);
        // The name before a prototype says what kind it is.
        let is_named =
            entry.starts_with('(') && list.last() != Some(&PathStep::Field("prototypes"));
        let name = match others.last() {
            Some(last) if is_named => last.name(),
            _ => "",
        };
        let entry = format!("{name}{entry}");
        let path = self.append(list, &entry);
        let holder = self.find(&list[..list.len() - 1]);
        let has_room = holder.is_some_and(|holder| holder.text.contains('\n'));
        if has_room && is_first {
            self.spread_at(list);
        }
        if has_room && is_spread {
            self.spread_at(&path);
        }
        path
    }

    fn spread_at(&mut self, path: &[PathStep]) {
        if let Some(node) = self.find(path) {
            self.spread(self.span(node).start);
        }
    }

    /// Returns whether there was anything to take away.
    pub fn erase(&mut self, path: &[PathStep]) -> bool {
        let Some((step, outer)) = path.split_last() else {
            return false;
        };
        match self.find(outer) {
            Some(node) => self.erase_from(self.span(node).start, step),
            None => false,
        }
    }

    /// The same, from the value that begins at a position.
    pub fn erase_from(&mut self, start: usize, step: &PathStep) -> bool {
        let holder = step.holder(self.node_at(start));
        let Some(index) = step.index_in(holder) else {
            return false;
        };
        self.take_out(self.span(holder).start, index);
        true
    }

    /// Takes an item from a list, and the list from its entry if that leaves nothing in it.
    pub fn erase_item(&mut self, path: &[PathStep]) {
        self.erase(path);
        let list = &path[..path.len() - 1];
        if self
            .find(list)
            .is_some_and(|list| matches!(list.text, "[]" | "{}"))
        {
            self.erase(list);
        }
    }
}
