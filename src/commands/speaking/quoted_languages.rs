//! Which language each quotation in an emote is in.

use std::sync::Arc;

use super::language_names::{language_called, read_bracketed_language};
use super::loudness::{Interlude, ProseToken};
use crate::perception::View;
use crate::resolve::Refusal;
use crate::world::definition::LanguageDef;
use crate::world::{Quotation, World};

/// The most words after an "in" that are tried as the name of a language.
const LONGEST_NAME: usize = 4;

/// The words that may follow such a name. After any other it is an adjective: "in English boots".
const LINKS: [&str; 7] = ["to", "and", "as", "with", "for", "at", "so"];

/// These are no adjectives for a language: "in his speech".
const DETERMINERS: [&str; 7] = ["a", "his", "her", "their", "its", "this", "that"];

/// Gives each quotation the language that is marked at its start, or named in the prose of its sentence, or else
/// that of the one before: a mistake the other way could not be taken back.
pub(super) fn read_languages(
    view: &View,
    quotes: &mut [Quotation],
    interludes: &[Interlude],
) -> Result<(), Refusal> {
    let world = view.world();
    if world.library().languages.all.is_empty() {
        return Ok(());
    }
    let mut current = None;
    for (number, quote) in quotes.iter_mut().enumerate() {
        let (before, after) = (&interludes[number], &interludes[number + 1]);
        if let Some((language, rest)) = read_bracketed_language(world, &quote.words)? {
            if rest.is_empty() {
                return Err(format!("What do you want to say in {}?", language.name).into());
            }
            quote.words = rest.to_owned();
            current = Some(language);
        } else {
            let is_tagged = !quote.words.ends_with('.')
                && (after.has_stop()
                    || number + 2 == interludes.len()
                    || quote.words.ends_with(','));
            let tail = if is_tagged {
                after.first_sentence()
            } else {
                &[]
            };
            let lead = if number == 0 || before.has_stop() || !is_tagged {
                named_in(world, before.last_sentence())
            } else {
                None
            };
            // "She drops into Cant." may stand apart, but a mere mention of the common language must not change to it.
            let earlier = named_in(world, &before.tokens).filter(|language| !language.common);
            let named = lead.or_else(|| named_in(world, tail)).or(earlier);
            quote.prose_names_language = named.is_some();
            current = named.or(current);
        }
        quote.tongue = current.map(|language| world.tongue(view.me, language, &quote.words));
    }
    Ok(())
}

/// The last language that follows an "in" or an "into", with or without an adjective: "in rapid Harbour Cant".
fn named_in<'w>(world: &'w World, tokens: &[ProseToken]) -> Option<&'w Arc<LanguageDef>> {
    let mut named = None;
    for (at, token) in tokens.iter().enumerate() {
        if !matches!(token, ProseToken::Word(word) if word == "in" || word == "into") {
            continue;
        }
        let following = tokens[at + 1..].iter().map_while(|token| match token {
            ProseToken::Word(word) => Some(word.as_str()),
            _ => None,
        });
        let words: Vec<&str> = following.take(LONGEST_NAME + 1).collect();
        let clause = words
            .split(|word| LINKS.contains(word))
            .next()
            .unwrap_or_default();
        let found = match clause {
            [] => None,
            [first, rest @ ..] => match language_called(world, &clause.join(" ")) {
                None if !DETERMINERS.contains(first) => language_called(world, &rest.join(" ")),
                found => found,
            },
        };
        named = found.or(named);
    }
    named
}
