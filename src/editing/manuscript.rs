//! One file while it is being edited.

use std::ops::Range;

use super::file_text::FileText;
use crate::content::{Node, SourceFile, decode, sole_value};
use crate::world::definition::FileName;

/// One step from a value to a value within it.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum PathStep {
    /// Of an entry, whose fields have a usual order.
    Field(&'static str),
    /// Of any other record.
    Member(&'static str),
    /// Of a map.
    Key(String),
    /// Of a list. One past its end is a new item.
    Item(usize),
}

impl PathStep {
    /// What holds the parts of a value: `Show((text: "…"))` and `Some(…)` have a pair of brackets to spare.
    pub fn holder<'a>(&self, node: Node<'a>) -> Node<'a> {
        let node = node.without_some();
        if matches!(self, Self::Member(_))
            && !node.name().is_empty()
            && let Some((None, inner)) = node.parts().next()
        {
            return inner;
        }
        node
    }

    /// Which part of that holder it leads to.
    pub fn index_in(&self, holder: Node) -> Option<usize> {
        Some(self.part_of(holder)?.0)
    }

    fn part_of<'a>(&self, holder: Node<'a>) -> Option<(usize, Node<'a>)> {
        if holder.bracket() != Some(self.bracket()) {
            return None;
        }
        for (index, (key, value)) in holder.parts().enumerate() {
            let is_it = match self {
                Self::Field(name) | Self::Member(name) => {
                    key.is_some_and(|key| key.identifier() == *name)
                }
                Self::Key(word) => key.and_then(Node::word).as_ref() == Some(word),
                Self::Item(wanted) => index == *wanted,
            };
            if is_it {
                return Some((index, value));
            }
        }
        None
    }

    pub fn bracket(&self) -> char {
        match self {
            Self::Field(_) | Self::Member(_) => '(',
            Self::Key(_) => '{',
            Self::Item(_) => '[',
        }
    }

    pub fn follow<'a>(&self, node: Node<'a>) -> Option<Node<'a>> {
        let (_, part) = self.part_of(self.holder(node))?;
        Some(part.without_some())
    }
}

/// A path with one more step.
pub(super) fn then(path: &[PathStep], step: PathStep) -> Vec<PathStep> {
    [path, &[step]].concat()
}

/// A file's text with every line ended by LF, and all that it takes to write it back as it came.
pub(super) struct Manuscript {
    /// As in [`SourceFile::path`].
    pub path: String,
    original: FileText,
    text: String,
    /// How each line really ends.
    line_ends: Vec<&'static str>,
    /// How many bytes come before its one value, and how many after. Those are never changed.
    margins: (usize, usize),
}

impl Manuscript {
    pub fn open(file: SourceFile) -> Result<Self, String> {
        let unsound = || {
            format!(
                "{} has a fault that must be mended first. 'reload' shows it.",
                FileName::of_path(&file.path)
            )
        };
        let original = FileText::decode(&file.bytes).ok_or_else(unsound)?;
        let text = decode(&file.bytes).0.into_owned();
        let value = sole_value(&text).map_err(|_| unsound())?;
        if Node::first_in(value).bracket() != Some('(') {
            return Err(unsound());
        }
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        let margins = (start, text.len() - start - value.len());
        let mut line_ends = Vec::new();
        let mut rest = original.text.as_str();
        while let Some(at) = memchr::memchr2(b'\r', b'\n', rest.as_bytes()) {
            let mut ends = ["\r\n", "\r", "\n"].into_iter();
            let end = ends.find(|end| rest[at..].starts_with(end)).unwrap_or("\n");
            line_ends.push(end);
            rest = &rest[at + end.len()..];
        }
        Ok(Self {
            path: file.path,
            original,
            text,
            line_ends,
            margins,
        })
    }

    /// `None` if it is as it was.
    pub fn changed_bytes(&self) -> Option<Vec<u8>> {
        let written = self.written();
        (written != self.original).then(|| written.to_bytes())
    }

    pub fn written(&self) -> FileText {
        let mut written = self.original.clone();
        written.text.clear();
        let ends = self.line_ends.iter().copied().chain([""]);
        for (line, end) in self.text.split('\n').zip(ends) {
            written.text.extend([line, end]);
        }
        written
    }

    /// Without its folder, which is no business of a builder's.
    pub fn name(&self) -> FileName {
        FileName::of_path(&self.path)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Node<'_> {
        let (before, after) = self.margins;
        Node::first_in(&self.text[before..self.text.len() - after])
    }

    pub fn node_at(&self, start: usize) -> Node<'_> {
        Node::leading(&self.text[start..])
    }

    pub fn find(&self, path: &[PathStep]) -> Option<Node<'_>> {
        path.iter()
            .try_fold(self.root(), |node, step| step.follow(node))
    }

    pub fn span(&self, node: Node) -> Range<usize> {
        let start = node.address() - self.text.as_ptr().addr();
        start..start + node.text.len()
    }

    /// Counted from 1.
    pub fn line_number(&self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at]).count() + 1
    }

    /// New lines end as the one that they break into does.
    pub fn splice(&mut self, range: Range<usize>, text: &str) {
        let first = self.line_number(range.start) - 1;
        let removed = self.text[range.clone()].matches('\n').count();
        let usual = self.line_ends.get(first).or(self.line_ends.last());
        let added = vec![usual.copied().unwrap_or("\n"); text.matches('\n').count()];
        self.line_ends.splice(first..first + removed, added);
        self.text.replace_range(range, text);
    }

    /// The line that a position is on, without its end.
    pub fn line_at(&self, at: usize) -> Range<usize> {
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[at..]
            .find('\n')
            .map_or(self.text.len(), |length| at + length);
        start..end
    }

    pub fn indent_at(&self, at: usize) -> &str {
        let line = &self.text[self.line_at(at)];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn begins_line(&self, at: usize) -> bool {
        self.line_at(at).start + self.indent_at(at).len() == at
    }

    /// A value's text, indented as if it began at the margin.
    pub fn excerpt(&self, node: Node) -> String {
        let indent = self.indent_at(self.span(node).start);
        node.text.replace(&format!("\n{indent}"), "\n")
    }
}
