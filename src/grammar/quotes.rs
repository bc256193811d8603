//! Speech within a line.

const OPENING: [char; 2] = ['"', '“'];
const CLOSING: [char; 2] = ['"', '”'];

/// A run of an emote that is all prose, or all speech.
#[derive(Debug, PartialEq)]
pub enum Stretch<'a> {
    Prose(&'a str),
    Quoted(&'a str),
}

/// Splits an emote into prose and speech. A quotation that is never closed runs to the end, and a mark straight
/// after a digit is inches. Single marks count only where there are no double ones.
pub fn stretches(mut text: &str) -> Vec<Stretch<'_>> {
    let mut found = Vec::new();
    let next = if text.contains(OPENING) {
        in_double_marks
    } else {
        in_single_marks
    };
    while let Some((prose, quoted, after)) = next(text) {
        found.extend([Stretch::Prose(prose), Stretch::Quoted(quoted)]);
        text = after;
    }
    found.push(Stretch::Prose(text));
    found.retain(|stretch| *stretch != Stretch::Prose(""));
    found
}

/// What comes before the first quotation, its words, and what follows it.
fn in_double_marks(text: &str) -> Option<(&str, &str, &str)> {
    let is_inches = |at: usize| text[..at].ends_with(|c: char| c.is_ascii_digit());
    let (start, mark) = text
        .match_indices(OPENING)
        .find(|(at, _)| !is_inches(*at))?;
    let inside = &text[start + mark.len()..];
    let mut depth = 1;
    for (at, mark) in inside.match_indices(['"', '“', '”']) {
        let (before, after) = (&inside[..at], &inside[at + mark.len()..]);
        let opens = mark == "“" || (mark == "\"" && after.starts_with(char::is_alphanumeric));
        // A long speech opens each paragraph afresh, and may quote someone. Taken for its end, either would turn
        // what follows into prose, which is seen farther than a whisper is heard.
        if opens && before.trim_end_matches(' ').ends_with('\n') {
            continue;
        } else if opens && before.ends_with(' ') {
            depth += 1;
        } else if depth > 1 {
            depth -= 1;
        } else {
            return Some((&text[..start], before, after));
        }
    }
    Some((&text[..start], inside, ""))
}

/// As [`in_double_marks`], but it must be closed, since most single marks are apostrophes.
fn in_single_marks(text: &str) -> Option<(&str, &str, &str)> {
    let (start, mark) = text.match_indices(['\'', '‘']).find(|(at, mark)| {
        text[..*at].ends_with([' ', '\n'])
            && text[at + mark.len()..].starts_with(char::is_alphabetic)
    })?;
    let inside = &text[start + mark.len()..];
    let (end, mark) = inside.match_indices(['\'', '’']).find(|(at, mark)| {
        let after = &inside[at + mark.len()..];
        let may_be_apostrophe = inside[..*at].ends_with('s') || inside[..*at].ends_with("in");
        let is_apostrophe = after.starts_with(char::is_alphanumeric)
            || (may_be_apostrophe && after.starts_with(' '));
        !is_apostrophe
    })?;
    Some((&text[..start], &inside[..end], &inside[end + mark.len()..]))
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
    fn no_way_of_quoting_turns_speech_into_prose() {
        for (typed, words) in [
            ("says, \"He said \"run\" to me.\"", "He said \"run\" to me."),
            ("says, \"One.\n\"Two.\"", "One.\n\"Two."),
            ("says, 'It's the boys' key.'", "It's the boys' key."),
        ] {
            assert_eq!(stretches(typed), [Prose("says, "), Quoted(words)]);
        }
        assert_eq!(stretches("gets 'em at Bob's"), [Prose("gets 'em at Bob's")]);
    }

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
