//! Passes a file whose syntax is of the usual kind, many times faster than `ron` can.
//!
//! It finds no faults. Whatever it does not know to be sound is left for `ron` to judge.

/// Well within what `ron` allows.
const DEEPEST: usize = 24;
const MOST_DIGITS: usize = 15;

/// The one value that a text holds, without the comments around it, if `ron` is sure to accept the text.
pub(super) fn usual_value(text: &str) -> Option<&str> {
    let mut skimmer = Skimmer {
        bytes: text.as_bytes(),
        at: 0,
    };
    skimmer.next_token()?;
    let start = skimmer.at;
    skimmer.value(0)?;
    let value = &text[start..skimmer.at];
    (skimmer.next_token().is_none() && skimmer.at == text.len()).then_some(value)
}

/// A position in a text. Each method that passes over something gives `None` if that is not as usual.
struct Skimmer<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Skimmer<'a> {
    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().take_while(|&&byte| is_wanted(byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// Passes blanks and comments, and gives the byte after them.
    fn next_token(&mut self) -> Option<u8> {
        loop {
            match self.peek()? {
                b' ' | b'\n' | b'\t' => self.at += 1,
                b'/' if self.bytes.get(self.at + 1) == Some(&b'/') => {
                    self.at += memchr::memchr(b'\n', &self.bytes[self.at..])?;
                }
                byte => return Some(byte),
            }
        }
    }

    fn expect(&mut self, token: u8) -> Option<()> {
        (self.next_token()? == token).then(|| self.at += 1)
    }

    fn word(&mut self) -> &'a [u8] {
        self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        if depth > DEEPEST {
            return None;
        }
        match self.next_token()? {
            b'"' => self.string(),
            b'-' | b'0'..=b'9' => self.number(),
            b'(' => self.in_round_brackets(depth),
            b'[' => self.list(b']', |this| this.value(depth + 1)),
            b'{' => self.list(b'}', |this| {
                this.value(depth + 1)?;
                this.expect(b':')?;
                this.value(depth + 1)
            }),
            _ => match self.word() {
                b"true" | b"false" | b"None" => Some(()),
                b"Some" | [b'N', b'a', b'N', ..] => None,
                [b'A'..=b'Z', ..] if self.peek() == Some(b'(') => self.in_round_brackets(depth),
                [b'A'..=b'Z', ..] => Some(()),
                _ => None,
            },
        }
    }

    fn string(&mut self) -> Option<()> {
        loop {
            self.at += 1;
            self.at += memchr::memchr2(b'"', b'\\', &self.bytes[self.at..])?;
            self.at += 1;
            if self.bytes[self.at - 1] == b'"' {
                return Some(());
            } else if !matches!(self.peek()?, b'"' | b'\\' | b'n' | b't') {
                return None;
            }
        }
    }

    fn number(&mut self) -> Option<()> {
        self.at += usize::from(self.peek() == Some(b'-'));
        self.digits()?;
        if self.peek() == Some(b'.') {
            self.at += 1;
            self.digits()?;
        }
        Some(())
    }

    fn digits(&mut self) -> Option<()> {
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        (1..=MOST_DIGITS).contains(&digits.len()).then_some(())
    }

    /// Fields, or else values.
    fn in_round_brackets(&mut self, depth: usize) -> Option<()> {
        let bracket = self.at;
        self.at += 1;
        let has_fields = self.field_name().is_some();
        self.at = bracket;
        self.list(b')', |this| {
            if has_fields {
                this.field_name()?;
            }
            this.value(depth + 1)
        })
    }

    /// With its colon.
    fn field_name(&mut self) -> Option<()> {
        self.next_token().filter(u8::is_ascii_lowercase)?;
        self.word();
        self.expect(b':')
    }

    /// From an opening bracket, through items with commas between, to the closing one.
    fn list(&mut self, closing: u8, item: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        self.at += 1;
        while self.next_token()? != closing {
            item(self)?;
            if self.expect(b',').is_none() {
                break;
            }
        }
        self.expect(closing)
    }
}

#[cfg(test)]
mod tests {
    use super::super::compilation::standard_texts;
    use super::super::syntax::value_by_ron;
    use super::*;

    #[rustfmt::skip]
    const TOKENS: [&str; 46] = [
        "(", ")", "[", "]", "{", "}", ",", ",", ":", " ", "\n", "// a, (\"\n", "//", "/", "/* ) */", "id:", "r:", "b",
        "true:", "\"", "\"é), \"", "\"\\\"\"", "\"\\\\\"", "\\", "\\q", "'", "#", "1", "007", "-", ".", "2.5", "e", "_",
        "99999999", "true", "None", "Some", "NaN", "inf", "On", "On(", "()", "[]", "{}", "\0",
    ];

    const SAMPLES: [&str; 4] = [
        "Area(id: \"a\\n\", all: [On(\"b\", -1.5), Shut, (1, 2)], map: {\"c\": None, 3: true}) // Done.\n",
        "(a: (b: [Show(text: \"c\"), Show((d: 0))],),)",
        "[On(1), (Up,), {Up: ()}]",
        "(1)",
    ];

    #[test]
    fn nothing_is_passed_that_ron_would_refuse() {
        let mut rng = fastrand::Rng::with_seed(21);
        let mut passed = 0;
        for _ in 0..100_000 {
            let mut text = SAMPLES[rng.usize(..SAMPLES.len())].to_owned();
            for _ in 0..rng.usize(1..=3) {
                let start = text.floor_char_boundary(rng.usize(..=text.len()));
                let end = text.ceil_char_boundary(start + rng.usize(..4));
                text.replace_range(start..end, TOKENS[rng.usize(..TOKENS.len())]);
            }
            if let Some(value) = usual_value(&text) {
                assert_eq!(value_by_ron(&text), Ok(value), "{text}");
                passed += 1;
            }
        }
        assert!(passed > 2000, "{passed}");
    }

    #[test]
    fn the_deepest_that_is_passed_is_within_rons_limit() {
        for (opening, closing) in [("(a: ", ")"), ("On(", ")"), ("[", "]"), ("{1: ", "}")] {
            let nested = |depth| opening.repeat(depth) + "1" + &closing.repeat(depth);
            assert!(usual_value(&nested(DEEPEST)).is_some());
            assert!(value_by_ron(&nested(DEEPEST)).is_ok());
            assert_eq!(usual_value(&nested(DEEPEST + 1)), None);
        }
    }

    #[test]
    fn the_standard_library_is_of_the_usual_kind() {
        for text in standard_texts().chain(SAMPLES) {
            assert_eq!(usual_value(text), Some(value_by_ron(text).unwrap()));
        }
    }
}
