//! Blank space in typed text, which could otherwise push words onto a line of their own.

use std::borrow::Cow;

use super::style::is_printable_ascii;

/// Whether a character shows as a gap, or as nothing at all.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            // Hangul fillers.
            '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}'
            // The braille blank, and the null notehead.
            | '\u{2800}' | '\u{1D159}'
            // Khmer inherent vowels, and spaces and operators of no width.
            | '\u{17B4}' | '\u{17B5}' | '\u{200B}' | '\u{2060}'..='\u{2065}' | '\u{FEFF}'
            // Controls that are no longer used.
            | '\u{206A}'..='\u{206F}' | '\u{FFF9}'..='\u{FFFB}' | '\u{1D173}'..='\u{1D17A}'
        )
}

/// Whether a character is unseen itself, but shapes the letters or emoji beside it.
pub(super) fn is_joiner(c: char) -> bool {
    matches!(
        c,
        // The soft hyphen, the joiners and the marks of direction.
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{200C}'..='\u{200F}'
        // Variation selectors, and the tags of flags.
        | '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0000}'..='\u{E01EF}'
    )
}

/// No script or emoji needs a longer run of joiners. The flag of Wales has six.
const MOST_JOINERS: usize = 8;

fn is_single_spaced_ascii(text: &str) -> bool {
    is_printable_ascii(text) && !text.contains("  ")
}

/// Turns each run of spaces and blank-looking characters into one space. Joiners are kept where they follow
/// something to join; after a blank they are part of the run, or they could hold its spaces apart.
pub fn single_spaced(text: &str) -> Cow<'_, str> {
    if is_single_spaced_ascii(text) {
        return text.into();
    }
    let mut spaced = String::with_capacity(text.len());
    let mut joiners = 0;
    for c in text.chars() {
        let follows_blank = spaced.ends_with(' ');
        if is_blank(c) {
            if !follows_blank {
                spaced.push(' ');
            }
        } else if !is_joiner(c) {
            joiners = 0;
            spaced.push(c);
        } else if !follows_blank && joiners < MOST_JOINERS {
            joiners += 1;
            spaced.push(c);
        }
    }
    spaced.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_of_blanks_is_one_space() {
        for gap in [
            "     ",
            "\t",
            "\u{A0}\u{A0}",
            "\u{2800}\u{2800} \u{2800}",
            "\u{3164}\u{115F}\u{1160}\u{FFA0}",
            "\u{2003}\u{3000}\u{202F}",
            "\u{200B}",
            " \u{2060} \u{FEFF} ",
            " \u{200D} \u{200C} \u{FE0F} \u{AD} \u{200E} \u{E0020} ",
        ] {
            assert_eq!(single_spaced(&format!("a{gap}b")), "a b", "{gap:?}");
        }
    }

    #[test]
    fn scripts_and_emoji_keep_their_joiners() {
        for text in [
            "می\u{200C}خواهم",
            "क्\u{200D}ष",
            "a 👩\u{200D}👩\u{200D}👧 and a ❤\u{FE0F}\u{200D}🔥",
            "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}",
        ] {
            assert_eq!(single_spaced(text), text);
        }
    }

    #[test]
    fn joiners_cannot_be_heaped_up_as_padding() {
        let padded = format!("a{}b", "\u{200D}".repeat(200));
        assert_eq!(single_spaced(&padded).chars().count(), 2 + MOST_JOINERS);
    }

    #[test]
    fn plain_text_is_not_copied() {
        assert!(matches!(single_spaced("say good day"), Cow::Borrowed(_)));
    }
}
