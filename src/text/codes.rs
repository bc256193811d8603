//! The codes with which players lay out their text: `%r`, `%t`, `%b` and `%%`.

use std::borrow::Cow;

use super::spaces::is_joiner;
use super::style::Style;

const TAB: usize = 4;
/// A wider gap could push words onto a line of their own.
const WIDEST_GAP: usize = 8;
/// Two make an empty line between paragraphs.
const MOST_BREAKS: usize = 2;

/// Turns the codes into line breaks and spaces. None is left at either end.
pub fn laid_out(typed: &str) -> Cow<'_, str> {
    if !typed.contains('%') {
        return typed.into();
    }
    let mut text = String::with_capacity(typed.len());
    let mut breaks = 0;
    let mut gap = 0;
    let mut chars = typed.chars().peekable();
    while let Some(c) = chars.next() {
        let code = match c {
            '%' => chars.next_if(|next| "rRtTbB%".contains(*next)),
            _ => None,
        };
        match code.map(|code| code.to_ascii_lowercase()) {
            Some('r') => {
                breaks += 1;
                gap = 0;
            }
            Some('t') => gap += TAB,
            Some('b') => gap += 1,
            _ if c == ' ' => gap += usize::from(breaks == 0),
            _ if is_joiner(c) && breaks + gap > 0 => {}
            _ => {
                if !text.is_empty() {
                    text.extend(std::iter::repeat_n('\n', breaks.min(MOST_BREAKS)));
                    text.extend(std::iter::repeat_n(' ', gap.min(WIDEST_GAP)));
                }
                text.push(c);
                breaks = 0;
                gap = 0;
            }
        }
    }
    text.into()
}

/// Begins each line after the first with a signature, so that none can pass for the game's or for anyone else's.
/// `style` is that in which the text goes on.
pub fn signed(text: &str, name: &str, style: Style) -> String {
    let mut lines = text.split('\n').peekable();
    let mut signed = lines.next().unwrap_or_default().to_owned();
    while let Some(line) = lines.next() {
        signed.push('\n');
        if !line.is_empty() || lines.peek().is_none() {
            signed.push(Style::Plain.mark());
            signed.extend(["  (", name, ") "]);
            signed.push(style.mark());
            signed.push_str(line);
        }
    }
    signed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_lay_out_text_in_either_case() {
        assert_eq!(laid_out("%r%ta%R%Tb%Bc %r d%r"), "a\n    b c\nd");
        assert_eq!(
            laid_out("100%% of 5%s, %%r and 9%"),
            "100% of 5%s, %r and 9%"
        );
    }

    #[test]
    fn codes_cannot_be_heaped_up_as_padding() {
        assert_eq!(laid_out("a%r%r%b%r%rb"), "a\n\nb");
        let padded = format!("a{}b", "%t\u{200D} ".repeat(40));
        assert_eq!(laid_out(&padded), "a        b");
    }
}
