//! Matching a line against a pattern such as `talk to % about *`.

/// Stands for any text.
const TEXT: char = '*';
/// Stands for the name of someone.
const PERSON: char = '%';
/// Stands for a direction, or the name of an exit.
const WAY: char = '^';
/// Stands for one word.
const WORD: char = '?';
/// Stands for a whole number.
const NUMBER: char = '~';
/// Stands for someone here who does not go by a player's name: a creature, or a figure.
const NAMELESS: char = '!';
const WILDCARDS: [char; 6] = [TEXT, PERSON, WAY, WORD, NUMBER, NAMELESS];

/// What the text of a wildcard must be.
#[derive(Clone, Copy)]
pub(in crate::commands) enum Wildcard {
    Text,
    Person,
    Way,
    Nameless,
}

/// What one wildcard matched.
pub(super) struct Capture<'t> {
    /// As it was typed.
    pub(super) text: &'t str,
    /// What it stands for.
    pub(super) wildcard: Wildcard,
}

/// What a line must begin with: a pattern's first word, or the mark before its first wildcard.
pub(super) fn key_of(pattern: &str) -> &str {
    pattern
        .split(|c| c == ' ' || WILDCARDS.contains(&c))
        .next()
        .unwrap_or(pattern)
}

/// Whether what follows a verb begins as the pattern needs. It copies nothing, so a long emote passes cheaply.
pub(super) fn could_match(pattern: &str, rest: &str) -> bool {
    let literal = pattern.split(WILDCARDS).next().unwrap_or(pattern);
    let lead = literal.split_once(' ').map_or("", |(_, lead)| lead);
    rest.get(..lead.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(lead))
}

/// What each wildcard matches, which is as little as it can, but never nothing. `None` if the line does not fit.
pub(super) fn captures<'t>(pattern: &str, line: &'t str) -> Option<Vec<Capture<'t>>> {
    let lowered = line.to_ascii_lowercase();
    let mut literals = pattern.split(WILDCARDS).peekable();
    let mut wildcards = pattern.chars().filter(|c| WILDCARDS.contains(c));
    let mut at = line.len() - lowered.strip_prefix(literals.next()?)?.len();
    let mut captures = Vec::new();
    while let Some(literal) = literals.next() {
        let rest = &lowered[at..];
        let length = match literals.peek() {
            Some(_) => rest.find(literal)?,
            None => rest.strip_suffix(literal)?.len(),
        };
        let text = line[at..at + length].trim();
        if text.is_empty() {
            return None;
        }
        let wildcard = match wildcards.next()? {
            PERSON => Wildcard::Person,
            WAY => Wildcard::Way,
            NAMELESS => Wildcard::Nameless,
            WORD if text.contains(' ') => return None,
            NUMBER if text.parse::<usize>().is_err() => return None,
            _ => Wildcard::Text,
        };
        captures.push(Capture { text, wildcard });
        at += length + literal.len();
    }
    (at == line.len()).then_some(captures)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matched(pattern: &str, line: &'static str) -> Option<Vec<&'static str>> {
        Some(
            captures(pattern, line)?
                .iter()
                .map(|capture| capture.text)
                .collect(),
        )
    }

    #[test]
    fn wildcards_keep_what_was_typed() {
        assert_eq!(
            matched("talk to % about *", "Talk to Zoë about The Sea"),
            Some(vec!["Zoë", "The Sea"])
        );
        assert_eq!(
            matched("turn * on", "turn lamp on table on"),
            Some(vec!["lamp on table"])
        );
        assert_eq!(
            matched("addcom *=*", "addcom pub = Public"),
            Some(vec!["pub", "Public"])
        );
        assert_eq!(matched("turn * on", "turn on"), None);
        assert_eq!(matched("rest", "rest here"), None);
    }
}
