/// A typed line, as its first word and the rest.
#[derive(Debug, PartialEq)]
pub struct Line<'a> {
    /// In lower case.
    pub verb: String,
    /// As it was typed.
    pub rest: &'a str,
}

impl<'a> Line<'a> {
    /// A quotation mark at the start stands for `say`, and a colon, a semicolon or `/me` for `emote`.
    pub fn split(line: &'a str) -> Self {
        let line = line.trim();
        let (verb, rest) = match line.chars().next() {
            Some('"' | '“') => ("say", line),
            Some('\'') => ("say", line[1..].trim_start()),
            // As on a MOO: `::'s hat falls`.
            Some(':') if line.starts_with("::") => ("emote", line[2..].trim_start()),
            Some(':' | ';') => ("emote", line[1..].trim_start()),
            Some('/') if first_word(line).0.eq_ignore_ascii_case("/me") => {
                ("emote", first_word(line).1)
            }
            _ => {
                let end = line
                    .find(|c: char| c.is_whitespace() || c == '"')
                    .unwrap_or(line.len());
                (&line[..end], line[end..].trim_start())
            }
        };
        Self {
            verb: verb.to_lowercase(),
            rest,
        }
    }

    /// The verb without the mark that other games put before it: `+who`, `@describe`, `/quit`.
    pub fn word(&self) -> &str {
        self.verb
            .strip_prefix(['+', '@', '/'])
            .unwrap_or(&self.verb)
    }
}

/// The first word as typed, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A name in double quotes at the start of some text, and what follows it.
pub fn quoted_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text
        .trim()
        .strip_prefix(['"', '“'])?
        .split_once(['"', '”'])?;
    Some((name.trim(), rest.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shorthands_stand_for_verbs() {
        let cases = [
            ("  LOOK   the Plate ", "look", "the Plate"),
            ("\"to be", "say", "\"to be"),
            ("' hello", "say", "hello"),
            ("/me waves", "emote", "waves"),
            (":waves", "emote", "waves"),
            (";'s hat falls", "emote", "'s hat falls"),
            ("::'s hat falls", "emote", "'s hat falls"),
            ("say\"hi\"", "say", "\"hi\""),
            ("", "", ""),
        ];
        for (typed, verb, rest) in cases {
            assert_eq!(
                Line::split(typed),
                Line {
                    verb: verb.into(),
                    rest
                }
            );
        }
    }
}
