//! Finding the name of a language in what is typed.

use std::sync::Arc;

use crate::english::{fold, is_slip_for};
use crate::grammar::first_word;
use crate::narration::without_article;
use crate::resolve::{Refusal, excerpt};
use crate::world::World;
use crate::world::definition::LanguageDef;

/// The most words in the name of a language that are looked for at the start of some speech.
const LONGEST_NAME: usize = 6;

/// What may set a language's name off from the words that follow it.
const SEPARATORS: [char; 4] = [' ', ',', ':', '='];

/// A language, and the text that follows its name.
pub(super) type LanguageAndRest<'w, 't> = (&'w Arc<LanguageDef>, &'t str);

/// The language with that id or name, or the only one whose name ends with that word.
pub(super) fn language_called<'w>(world: &'w World, typed: &str) -> Option<&'w Arc<LanguageDef>> {
    let all = &world.library().languages.all;
    let typed = plainly(typed);
    let typed = without_article(&typed);
    let is_called = |language: &&Arc<LanguageDef>| {
        plainly(&language.id) == typed || without_article(&plainly(&language.name)) == typed
    };
    all.iter().find(is_called).or_else(|| {
        let ending = format!(" {typed}");
        let mut fitting = all
            .iter()
            .filter(|language| plainly(&language.name).ends_with(&ending));
        match (fitting.next(), fitting.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    })
}

/// Folded, with a space for each hyphen or apostrophe, as the prose of an emote is read.
fn plainly(name: &str) -> String {
    fold(name.trim()).replace(['-', '\'', '_'], " ")
}

/// As [`language_called`], for a command that needs one.
pub(in crate::commands) fn language_named<'w>(
    world: &'w World,
    typed: &str,
) -> Result<&'w Arc<LanguageDef>, Refusal> {
    check_has_languages(world)?;
    language_called(world, typed).ok_or_else(|| no_such_language(typed))
}

pub(in crate::commands) fn check_has_languages(world: &World) -> Result<(), Refusal> {
    match world.library().languages.common() {
        Some(_) => Ok(()),
        None => Err("Everyone here speaks the same language. To speak, type 'say hello'.".into()),
    }
}

fn no_such_language(typed: &str) -> Refusal {
    let typed = excerpt(typed);
    format!("You know of no language called \"{typed}\". 'languages' lists them.").into()
}

/// The longest name that the text begins with.
pub(super) fn leading_language<'w, 't>(
    world: &'w World,
    text: &'t str,
) -> Option<LanguageAndRest<'w, 't>> {
    let ends = text.match_indices([' ', ',', ':', '=', '"', '“']);
    let ends = ends.map(|(at, _)| at).chain([text.len()]);
    let mut longest = None;
    for end in ends.take(LONGEST_NAME) {
        if let Some(language) = language_called(world, &text[..end]) {
            longest = Some((language, text[end..].trim_start_matches(SEPARATORS)));
        }
    }
    longest
}

/// The language of "in cant ...", "(in cant) ..." or "[cant] ...". What looks like a slip for one is refused, since
/// the words would otherwise be spoken for all to understand.
pub(super) fn read_language<'w, 't>(
    world: &'w World,
    text: &'t str,
) -> Result<Option<LanguageAndRest<'w, 't>>, Refusal> {
    if world.library().languages.all.is_empty() {
        return Ok(None);
    }
    let Some(rest) = after_in(text) else {
        return read_bracketed_language(world, text);
    };
    let found = leading_language(world, rest);
    // "In can" and "in cent" are too near to ordinary words to refuse, unless they are set off as a name is.
    if found.is_none()
        && let Some((name, _)) = rest.split_once([',', ':', '=', '"', '“'])
    {
        check_is_no_slip(world, name)?;
    }
    Ok(found)
}

/// As [`read_language`], for the start of a quotation, where a bare "in" is part of what is said.
pub(super) fn read_bracketed_language<'w, 't>(
    world: &'w World,
    text: &'t str,
) -> Result<Option<LanguageAndRest<'w, 't>>, Refusal> {
    let opened = text.strip_prefix(['(', '[']);
    let Some((inside, rest)) = opened.and_then(|text| text.split_once([')', ']'])) else {
        return Ok(None);
    };
    let name = after_in(inside).unwrap_or(inside);
    match language_called(world, name) {
        Some(language) => Ok(Some((language, rest.trim_start_matches(SEPARATORS)))),
        None => check_is_no_slip(world, name).map(|()| None),
    }
}

/// The text before a closing "in cant", and that language.
pub(in crate::commands) fn trailing_language<'w, 't>(
    world: &'w World,
    text: &'t str,
) -> Option<(&'t str, &'w Arc<LanguageDef>)> {
    world.library().languages.common()?;
    let at = text.to_ascii_lowercase().rfind("in ")?;
    let before = &text[..at];
    let name = text[at + "in ".len()..].trim_end_matches([',', ':', '.', ' ']);
    if before.ends_with(char::is_alphanumeric) {
        return None;
    }
    Some((before.trim_end(), language_called(world, name)?))
}

fn after_in(text: &str) -> Option<&str> {
    let (first, rest) = first_word(text);
    first.eq_ignore_ascii_case("in").then_some(rest)
}

fn check_is_no_slip(world: &World, name: &str) -> Result<(), Refusal> {
    let typed = fold(name.trim());
    for language in &world.library().languages.all {
        if is_slip_for(&typed, &language.id) || is_slip_for(&typed, &fold(&language.name)) {
            return Err(no_such_language(name.trim()));
        }
    }
    Ok(())
}
