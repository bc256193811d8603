//! The plain words for the colour of hair and eyes.

const MOST_COLOUR_WORDS: usize = 3;
const LONGEST_COLOUR: usize = 30;
/// Answers that decline the question.
const PASSING: [&str; 8] = ["", "none", "no", "n", "skip", "pass", "next", "enter"];

/// Reads "Dark brown", or "dark brown hair" where `noun` is "hair". An empty answer gives none.
pub fn parse_colour(typed: &str, noun: &str) -> Result<Option<String>, String> {
    let typed = typed.to_lowercase();
    let mut words: Vec<&str> = typed.split_whitespace().collect();
    words.pop_if(|word| *word == noun);
    let colour = words.join(" ");
    let is_plain = |word: &&str| {
        word.split('-')
            .all(|part| !part.is_empty() && part.chars().all(char::is_alphabetic))
    };
    if words.len() > MOST_COLOUR_WORDS
        || colour.chars().count() > LONGEST_COLOUR
        || !words.iter().all(is_plain)
    {
        return Err("A colour is up to three plain words, such as 'dark brown', or 'none'.".into());
    }
    Ok(Some(colour).filter(|colour| !PASSING.contains(&colour.as_str())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_a_few_plain_words() {
        assert_eq!(
            parse_colour(" Salt-and-pepper  hair", "hair"),
            Ok(Some("salt-and-pepper".into()))
        );
        assert_eq!(parse_colour("", "hair"), Ok(None));
        assert_eq!(parse_colour("Pass", "hair"), Ok(None));
        assert!(parse_colour("red. Bob dies", "hair").is_err());
    }
}
