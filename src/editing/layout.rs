//! Adds to and takes from what is between a pair of brackets, in the manner of what is there already.

use std::ops::Range;

use super::manuscript::Manuscript;
use crate::content::{Node, skip_blank};

/// A line that an edit would take past this many characters is broken up, unless it was past it already.
pub(super) const WIDEST_LINE: usize = 120;
/// A value that is shorter than this is never spread over several lines.
const SHORTEST_SPREAD: usize = 40;

/// A field with its name, a pair of a map, or an item of a list.
struct TextPart {
    start: usize,
    end: usize,
    /// Where the comma after it is.
    comma: Option<usize>,
}

impl TextPart {
    fn after_comma(&self) -> usize {
        self.comma.map_or(self.end, |comma| comma + 1)
    }
}

impl Manuscript {
    fn parts_of(&self, holder: Node) -> Vec<TextPart> {
        let mut parts = Vec::new();
        for (key, value) in holder.parts() {
            let end = self.span(value).end;
            let rest = skip_blank(&self.text()[end..]);
            parts.push(TextPart {
                start: self.span(key.unwrap_or(value)).start,
                end,
                comma: rest
                    .starts_with(',')
                    .then(|| self.text().len() - rest.len()),
            });
        }
        parts
    }

    /// Just after its opening bracket, up to its closing one.
    fn interior(&self, holder: Node) -> Range<usize> {
        let end = self.span(holder).end;
        end - holder.after_name().len() + 1..end - 1
    }

    /// One level of the file's indentation, and what it puts after the last item of a list that has several lines.
    fn house_style(&self) -> (String, &'static str) {
        let parts = self.parts_of(self.root());
        let mut indents = parts.iter().filter(|part| self.begins_line(part.start));
        match indents.next().map(|part| self.indent_at(part.start)) {
            Some(indent) => {
                let has_comma = parts.last().is_some_and(|last| last.comma.is_some());
                (indent.to_owned(), if has_comma { "," } else { "" })
            }
            None => ("    ".into(), ","),
        }
    }

    pub fn indent_within(&self, at: usize) -> String {
        format!("{}{}", self.indent_at(at), self.house_style().0)
    }

    pub fn is_long_at(&self, at: usize) -> bool {
        self.text()[self.line_at(at)].chars().count() > WIDEST_LINE
    }

    /// Where the line ends, if nothing but a comment comes before that.
    fn break_after(&self, at: usize) -> Option<usize> {
        let end = self.line_at(at).end;
        let rest = self.text()[at..end].trim_start();
        let is_comment = rest.starts_with("//")
            || (rest.ends_with("*/") && skip_blank(rest).is_empty() && !rest[2..].contains("/*"));
        (rest.is_empty() || is_comment).then_some(end)
    }

    /// Writes over a stretch of a line, and breaks that up if it has grown too long.
    pub fn overwrite(&mut self, range: Range<usize>, text: &str) {
        let was_long = self.is_long_at(range.start);
        let start = range.start;
        self.splice(range, &indented(text, self.indent_at(start)));
        if !was_long && !text.contains('\n') {
            self.fit(start);
        }
    }

    /// Adds a line after the one that ends at `at`.
    fn add_line(&mut self, at: usize, indent: &str, text: &str, comma: &str) {
        self.splice(
            at..at,
            &format!("\n{indent}{}{comma}", indented(text, indent)),
        );
        if !text.contains('\n') {
            self.fit(at + 1);
        }
    }

    /// Makes `text` the part with that index in the value that begins at `holder`.
    pub fn insert(&mut self, holder: usize, index: usize, text: &str) {
        let node = self.node_at(holder);
        let interior = self.interior(node);
        let parts = self.parts_of(node);
        if parts.is_empty() {
            return self.insert_alone(interior, text);
        }
        let index = index.min(parts.len());
        let on_own_line = |part: &&TextPart| self.begins_line(part.start);
        let nearest = parts[..index].iter().rfind(on_own_line);
        let nearest = nearest.or_else(|| parts.iter().find(on_own_line));
        let indent = nearest.map(|part| self.indent_at(part.start).to_owned());
        let Some(before) = index.checked_sub(1).map(|before| &parts[before]) else {
            return match self.break_after(interior.start).zip(indent) {
                Some((end, indent)) => self.add_line(end, &indent, text, ","),
                None => self.overwrite(parts[0].start..parts[0].start, &format!("{text}, ")),
            };
        };
        match self.break_after(before.after_comma()).zip(indent) {
            Some((end, indent)) if before.comma.is_some() => self.add_line(end, &indent, text, ","),
            Some((end, indent)) => {
                self.splice(before.end..before.end, ",");
                self.add_line(end + 1, &indent, text, "");
            }
            None => self.overwrite(before.end..before.end, &format!(", {text}")),
        }
    }

    fn insert_alone(&mut self, interior: Range<usize>, text: &str) {
        if self.begins_line(interior.end) {
            let end = self.line_at(interior.end).start - 1;
            self.add_line(
                end,
                &self.indent_within(interior.end),
                text,
                self.house_style().1,
            );
        } else {
            self.overwrite(interior.end..interior.end, text);
        }
    }

    /// Takes a part out, with its comma. Comments around it stay.
    pub fn take_out(&mut self, holder: usize, index: usize) {
        let parts = self.parts_of(self.node_at(holder));
        let part = &parts[index];
        if let Some(comma) = part.comma {
            self.splice(comma..comma + 1, "");
        }
        self.splice(part.start..part.end, "");
        self.close_gap(part.start);
        if part.comma.is_none()
            && let Some(comma) = index.checked_sub(1).and_then(|before| parts[before].comma)
        {
            self.splice(comma..comma + 1, "");
        }
        let interior = self.interior(self.node_at(holder));
        if self.text()[interior.clone()].trim().is_empty() {
            self.splice(interior, "");
        }
    }

    fn close_gap(&mut self, at: usize) {
        let line = self.line_at(at);
        let before = self.text()[line.start..at].trim_end();
        let after = self.text()[at..line.end].trim_start();
        let gap = line.start + before.len()..line.end - after.len();
        if before.is_empty() && after.is_empty() {
            self.splice(line.start..line.end + 1, "");
        } else if !before.is_empty() && (after.is_empty() || after.starts_with([')', ']', '}'])) {
            self.splice(gap, "");
        } else {
            self.splice(at..gap.end, "");
        }
    }

    /// Spreads what is on a line over several, outermost first, until each fits or nothing more can be spread.
    fn fit(&mut self, at: usize) {
        let line = self.line_at(at);
        let following = self.text().len() - line.end;
        let mut at = line.start;
        while at + following < self.text().len() {
            let line = self.line_at(at);
            let crowded = self.is_long_at(at).then(|| self.longest_on(&line));
            match crowded.flatten() {
                Some(holder) => self.spread(holder),
                None => at = line.end + 1,
            }
        }
    }

    /// Where the longest value begins that lies on a line and could be spread.
    fn longest_on(&self, line: &Range<usize>) -> Option<usize> {
        let mut longest: Option<Range<usize>> = None;
        let mut waiting = vec![self.root()];
        while let Some(node) = waiting.pop() {
            let span = self.span(node);
            if span.end <= line.start || span.start >= line.end {
                continue;
            }
            if !self.can_spread(node) {
                waiting.extend(node.items());
            } else if span.len() >= longest.as_ref().map_or(SHORTEST_SPREAD, Range::len) {
                longest = Some(span);
            }
        }
        longest.map(|span| span.start)
    }

    /// Whether it is a record, a list or a map, on one line and with no comment among its parts.
    fn can_spread(&self, node: Node) -> bool {
        let Some((key, _)) = node.parts().next() else {
            return false;
        };
        if node.text.contains('\n') || (key.is_none() && node.bracket() != Some('[')) {
            return false;
        }
        let interior = self.interior(node);
        let parts = self.parts_of(node);
        let slashes = |range: Range<usize>| self.text()[range].matches('/').count();
        let within: usize = parts.iter().map(|part| slashes(part.start..part.end)).sum();
        within == slashes(interior)
    }

    /// Gives each part of a value a line of its own.
    pub fn spread(&mut self, holder: usize) {
        let node = self.node_at(holder);
        if !self.can_spread(node) {
            return;
        }
        let indent = self.indent_within(holder);
        let parts = self.parts_of(node);
        let texts: Vec<&str> = parts
            .iter()
            .map(|part| &self.text()[part.start..part.end])
            .collect();
        let text = format!(
            "\n{indent}{}{}\n{}",
            texts.join(&format!(",\n{indent}")),
            self.house_style().1,
            self.indent_at(holder)
        );
        self.splice(self.interior(node), &text);
    }
}

/// With every line after the first indented, unless it is empty.
fn indented(text: &str, indent: &str) -> String {
    let mut lines = text.split('\n');
    let mut whole = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        whole.push('\n');
        if !line.is_empty() {
            whole.extend([indent, line]);
        }
    }
    whole
}
