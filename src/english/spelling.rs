//! What does not matter in the spelling of a name: letter case, accents and the shape of an apostrophe.

use unicode_normalization::UnicodeNormalization;

/// The text in lower case, as someone would type it on an English keyboard.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.to_lowercase().nfd() {
        match letter {
            // Only the accents of Latin, Greek and Cyrillic: the marks of other scripts are letters in their own right.
            '\u{300}'..='\u{36f}' => {}
            '’' | '‘' | 'ʼ' => folded.push('\''),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ß' => folded.push_str("ss"),
            'þ' => folded.push_str("th"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            other => folded.push(other),
        }
    }
    folded.nfc().collect()
}

/// Straight or curled.
pub fn is_double_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

/// Whether two lower-case words differ in nothing but accents.
pub fn is_same_word(one: &str, other: &str) -> bool {
    one == other || (!(one.is_ascii() && other.is_ascii()) && fold(one) == fold(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_fall_away_and_other_scripts_stay_whole() {
        assert_eq!(fold("Crème Bru\u{302}lée"), "creme brulee");
        assert_eq!(fold("Æthel’s smørrebrød"), "aethel's smorrebrod");
        assert_eq!(fold("がま 한글"), "がま 한글");
    }
}
