//! Which word of a name found nothing. It costs a search for each word, so it is asked only of a refusal that is
//! about to be read.

use super::reading::{candidates, contents};
use super::refusal::excerpt;
use crate::english::{is_slip_for, parse_cardinal, parse_ordinal};
use crate::grammar::{Prep, is_filler, items};
use crate::perception::View;
use crate::world::Id;

/// The most words that are each looked for.
const MOST_TRIED: usize = 8;
/// The fewest letters that are taken for the start of a name.
const SHORTEST_START: usize = 3;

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
    } else if words.len() > MOST_TRIED {
        return None;
    }
    let pool = contents(view);
    if let Some(meant) = respelt(view, &words, &pool) {
        return Some(format!(
            "You see nothing here called \"{}\". Did you mean \"{}\"?",
            excerpt(name),
            excerpt(&meant)
        ));
    } else if words.len() < 2 {
        return None;
    }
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

/// The name as it would have been found: without quotes or hyphens, with its apostrophe, or with its last word mended.
fn respelt(view: &View, words: &[&str], pool: &[Id]) -> Option<String> {
    let name = words.join(" ");
    let mut spellings = vec![name.replace('"', "").replace(['-', '_'], " ")];
    if let [owner, rest @ ..] = words
        && !rest.is_empty()
    {
        for owner in [*owner, owner.trim_end_matches('s')] {
            spellings.push(format!("{owner}'s {}", rest.join(" ")));
        }
    }
    let (last, before) = words.split_last()?;
    let world = view.world();
    // People are left out, since a name that is nearly right would tell who is behind a mask.
    let mut things = pool.iter().filter(|&&id| !world[id].is_alive());
    let is_meant = |head: &str| {
        head != *last
            && (is_slip_for(last, head) || (last.len() >= SHORTEST_START && head.starts_with(last)))
    };
    if let Some(&id) = things.find(|&&id| is_meant(world[id].def.name.head()) && view.can_name(id))
    {
        spellings.push([before, &[world[id].def.name.head()]].concat().join(" "));
    }
    spellings.into_iter().find(|spelling| {
        let words: Vec<&str> = spelling.split_whitespace().collect();
        *spelling != name && !candidates(view, &words, pool).is_empty()
    })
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
