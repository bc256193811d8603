//! Speech within a line.

const OPENING: [char; 2] = ['"', '“'];
const CLOSING: [char; 2] = ['"', '”'];

/// A run of an emote that is all prose, or all speech.
#[derive(Debug, PartialEq)]
pub enum Stretch<'a> {
    Prose(&'a str),
    Quoted(&'a str),
}

/// Splits an emote into prose and speech. A quotation that is never closed runs to the end, and
/// a mark straight after a digit is inches.
pub fn stretches(mut text: &str) -> Vec<Stretch<'_>> {
    let mut found = Vec::new();
    let opens = |text: &str| {
        let mut marks = text.char_indices().filter(|(_, c)| OPENING.contains(c));
        marks.find(|(at, _)| !text[..*at].ends_with(|c: char| c.is_ascii_digit()))
    };
    while let Some((at, mark)) = opens(text) {
        let inside = &text[at + mark.len_utf8()..];
        let (quoted, after) = inside.split_once(CLOSING).unwrap_or((inside, ""));
        found.extend([Stretch::Prose(&text[..at]), Stretch::Quoted(quoted)]);
        text = after;
    }
    found.push(Stretch::Prose(text));
    found.retain(|stretch| *stretch != Stretch::Prose(""));
    found
}

/// The words of a text that is one quotation, closed or not. Any other text is returned as it is.
pub fn unquote(text: &str) -> &str {
    let Some(inside) = text.strip_prefix(OPENING) else {
        return text;
    };
    match inside.strip_suffix(CLOSING) {
        // In `"yes" and "no"` the outer marks are not a pair.
        Some(words)
            if words
                .split_once(CLOSING)
                .is_none_or(|(before, _)| before.ends_with(' ')) =>
        {
            words.trim()
        }
        None if !inside.contains(CLOSING) => inside.trim(),
        _ => text,
    }
}

/// What comes before a quotation, and the text from its opening mark on.
pub fn before_quote(text: &str) -> Option<(&str, &str)> {
    memchr::memchr2(b'"', "“".as_bytes()[0], text.as_bytes())?;
    text.find(OPENING)
        .map(|at| (text[..at].trim(), &text[at..]))
}

#[cfg(test)]
mod tests {
    use super::Stretch::*;
    use super::*;

    #[test]
    fn speech_is_found_in_prose() {
        assert_eq!(
            stretches("lifts a 6\" nail. “Mine,” she says, \"all mine"),
            [
                Prose("lifts a 6\" nail. "),
                Quoted("Mine,"),
                Prose(" she says, "),
                Quoted("all mine")
            ]
        );
        assert_eq!(unquote("\"Good evening"), "Good evening");
        assert_eq!(unquote("\"yes\" and \"no\""), "\"yes\" and \"no\"");
        assert_eq!(unquote("\"No\" is a word"), "\"No\" is a word");
    }
}
