//! The mark of a storyteller's words. No player can forge it, since no line begins with what a player typed.

use super::style::Style;

/// Whom a storyteller's words are for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StoryMark {
    Open,
    /// Only the reader, or a few who were named.
    Private,
}

impl StoryMark {
    /// Begins every line with the mark, so that none can pass for a player's or for the game's own.
    pub fn on(self, text: &str) -> String {
        let mark = Style::Title.paint(match self {
            Self::Open => "<Story>",
            Self::Private => "<Story, to you>",
        });
        let marked = |line: &str| match line {
            "" => String::new(),
            _ => format!("{mark} {}", Style::Authored.paint(line)),
        };
        text.split('\n').map(marked).collect::<Vec<_>>().join("\n")
    }
}
