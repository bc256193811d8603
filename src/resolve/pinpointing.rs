//! Which word of a name found nothing. It costs a search for each word, so it is asked only of a refusal that is
//! about to be read.

use super::reading::{candidates, contents};
use super::refusal::excerpt;
use crate::english::{parse_cardinal, parse_ordinal};
use crate::grammar::{Prep, is_filler, items};
use crate::perception::View;

/// The most words that are each looked for.
const MOST_TRIED: usize = 8;

/// Says where a name that found nothing went wrong, if there is more to say than that. It tells only of what the view
/// can name.
pub fn pinpoint(view: &View, name: &str) -> Option<String> {
    let words: Vec<&str> = name.split(' ').collect();
    if let Some(adverb) = words.last()
        && view.world().library().adverbs.contains_key(*adverb)
    {
        return Some(format!(
            "\"{adverb}\" has no place in that command. Leave it out, or use 'emote'."
        ));
    } else if !(2..=MOST_TRIED).contains(&words.len()) {
        return None;
    }
    let pool = contents(view);
    let names_something = |words: &[&str]| !candidates(view, words, &pool).is_empty();
    let listed = items(&words);
    if listed.len() > 1
        && listed
            .iter()
            .all(|item| names_something(&words[item.clone()]))
    {
        return Some("That can be done with only one at a time.".to_owned());
    }
    let (known, unknown): (Vec<&str>, Vec<&str>) = words
        .iter()
        .filter(|word| !is_grammar(word))
        .partition(|word| names_something(&[word.trim_end_matches("'s")]));
    if known.is_empty() {
        return None;
    }
    Some(format!(
        "Nothing that you see here answers to \"{}\" in \"{}\".",
        excerpt(unknown.first()?.trim_end_matches("'s")),
        excerpt(name)
    ))
}

fn is_grammar(word: &str) -> bool {
    is_filler(word)
        || matches!(
            word,
            "my" | "his" | "her" | "their" | "its" | "other" | "all"
        )
        || Prep::leading(&[word]).is_some()
        || parse_cardinal(word).is_some()
        || parse_ordinal(word).is_some()
}
