//! The forms of single words: articles, possessives, verbs and capitals.

use std::borrow::Cow;

/// "an hourglass", "a unicorn".
pub fn with_article(phrase: &str) -> String {
    // The library knows whole words, and misses compounds such as "hourglass".
    let starts = |stems: &[&str]| {
        stems.iter().any(|stem| {
            phrase
                .get(..stem.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(stem))
        })
    };
    let article = if starts(&["hour", "heir", "honest", "honor", "honour", "é", "É"]) {
        "an"
    } else if starts(&["ewe", "eu", "uk", "usu", "use", "uten", "util", "uri"]) {
        "a"
    } else {
        in_definite::get_a_or_an(phrase)
    };
    format!("{} {phrase}", article.to_ascii_lowercase())
}

/// "Alice's", "the guards'".
pub fn possessive(name: &str, plural: bool) -> String {
    format!(
        "{name}{}",
        if plural && name.ends_with('s') {
            "'"
        } else {
            "'s"
        }
    )
}

/// The present tense of `verb`, given in its bare form, for a singular third person or any other subject.
pub fn conjugate(verb: &str, singular: bool) -> Cow<'_, str> {
    match (verb, singular) {
        ("be" | "are" | "is", true) => "is".into(),
        ("be" | "are" | "is", false) => "are".into(),
        ("were", true) => "was".into(),
        ("have", true) => "has".into(),
        ("don't", true) => "doesn't".into(),
        ("quiz", true) => "quizzes".into(),
        (_, false) => verb.into(),
        _ => {
            let is_vowel = |letter: &u8| b"aeiou".contains(letter);
            let (stem, ending) = match verb.as_bytes() {
                [before @ .., b'y'] if !before.last().is_some_and(is_vowel) => {
                    (&verb[..before.len()], "ies")
                }
                [before @ .., b'o'] if !before.last().is_some_and(is_vowel) => (verb, "es"),
                [.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h'] => (verb, "es"),
                _ => (verb, "s"),
            };
            [stem, ending].concat().into()
        }
    }
}

/// Gives the first letter a capital, looking past any control characters before it.
pub fn capitalise(text: &str) -> String {
    match text.char_indices().find(|(_, c)| !c.is_control()) {
        Some((at, first)) if first.is_lowercase() => {
            let mut capitalised = String::with_capacity(text.len() + 2);
            capitalised.push_str(&text[..at]);
            capitalised.extend(first.to_uppercase());
            capitalised + &text[at + first.len_utf8()..]
        }
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_agree() {
        let verbs = [
            "bow", "kiss", "cry", "pray", "go", "coo", "be", "have", "blush",
        ];
        let forms = verbs.map(|verb| conjugate(verb, true));
        assert_eq!(
            forms,
            [
                "bows", "kisses", "cries", "prays", "goes", "coos", "is", "has", "blushes"
            ]
        );
        assert_eq!(conjugate("be", false), "are");
    }
}
