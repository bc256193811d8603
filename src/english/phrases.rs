//! Finding a run of words in what someone said or typed.

/// Whether a phrase was made out whole.
pub fn contains_phrase(heard: &str, phrase: &str) -> bool {
    let phrase = bare_words(phrase);
    phrase.is_empty()
        || bare_words(heard)
            .windows(phrase.len())
            .any(|run| run == phrase)
}

/// In lower case and without punctuation. The mark for lost words stays, as a word that matches none.
fn bare_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        let bare = if word == "..." {
            "…"
        } else {
            word.trim_matches(|c: char| !c.is_alphanumeric())
        };
        if !bare.is_empty() {
            words.push(bare.to_lowercase());
        }
    }
    words
}
