//! Keys, and ids for what is new.

use crate::content::OTHER_IDS;
use crate::english::{Noun, fold};
use crate::grammar::Direction;
use crate::world::definition::{
    Definition, FullId, IdSort, Key, Library, area_of, block_key, parse_cell_key,
};

/// In characters.
const LONGEST_ID: usize = 40;

/// The last part of a key.
pub(super) fn id_of(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

/// All of a key but its last part: the room of a thing, or the area of a room.
pub(super) fn outer_of(key: &str) -> &str {
    key.rsplit_once('/').map_or("", |(outer, _)| outer)
}

/// What follows `outer` in a key, if the key is that one or lies within it.
pub(super) fn beneath<'k>(key: &'k str, outer: &str) -> Option<&'k str> {
    let rest = key.strip_prefix(outer)?;
    // A full stop joins a thing to the entry that it is written in, but is a mere letter in a room's id.
    let is_nested = rest.starts_with('.') && block_key(outer) != outer;
    (rest.is_empty() || rest.starts_with(['/', '@']) || is_nested).then_some(rest)
}

/// What a builder is told that something is called: "the brass bell".
pub(super) fn called(definition: &Definition, key: &str) -> String {
    match definition.authored(key) {
        _ if area_of(key) == key => format!("the area {key}"),
        Some(entry) if !entry.def.name.text().is_empty() => entry.def.name.definite().to_owned(),
        _ if parse_cell_key(key).is_some() => format!("the cell {key}"),
        _ => key.to_owned(),
    }
}

/// A name as the files have it, without the article that a builder may type.
pub fn bare_name(typed: &str) -> &str {
    let typed = typed.trim();
    let unquoted = typed
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let name = unquoted.unwrap_or(typed);
    let mut articles = ["a ", "an ", "the "].into_iter();
    articles
        .find_map(|article| name.strip_prefix(article))
        .unwrap_or(name)
}

/// An id made of all the words of a name: "wine_cellar".
pub fn id_from(name: &str) -> String {
    let folded = fold(name).replace('\'', "");
    let words = folded.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words
        .filter(|word| !matches!(*word, "" | "a" | "an" | "the"))
        .collect();
    let id: String = words.join("_").chars().take(LONGEST_ID).collect();
    if id.is_empty() { "new".into() } else { id }
}

/// The id of a prototype that can be made in play, typed as it is or as a name: "ship's biscuit".
pub fn prototype_called(library: &Library, typed: &str) -> Option<String> {
    let name = bare_name(typed);
    let mut ids = [name.to_owned(), name.replace(' ', "_"), id_from(name)].into_iter();
    ids.find(|id| library.prototypes.contains_key(id))
}

/// One that can be typed, and can name a file.
pub(super) fn check_id(id: &str) -> Result<(), String> {
    let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    if id.is_empty() || id.chars().count() > LONGEST_ID || !id.chars().all(is_allowed) {
        return Err(format!(
            "An id is one word of up to {LONGEST_ID} letters, digits, hyphens and underscores."
        ));
    }
    Ok(())
}

/// The key that has taken over from this one, if a `was` names it.
pub(super) fn successor<'d>(definition: &'d Definition, key: &str) -> Option<&'d Key> {
    definition.renames.get(&FullId::global(IdSort::Entry, key))
}

/// A key for something new in a room or an area: by its noun if it is a thing, or its whole name, or that and a number.
/// It is never one that `is_remembered`, since what was saved of that would come back.
pub fn fresh_key(
    definition: &Definition,
    outer: &str,
    name: &str,
    is_remembered: &dyn Fn(&str) -> bool,
) -> Key {
    let is_in_room = area_of(outer) != outer;
    let is_free = |id: &String| {
        let key = format!("{outer}/{id}");
        // Reactions here that name a room would find a thing of the same id first.
        let room = format!("{}/{id}", area_of(outer));
        let is_a_word =
            OTHER_IDS.contains(&id.as_str()) || id == "inside" || Direction::is_common(id);
        !is_a_word
            && definition.authored(&key).is_none()
            && definition.authored(&room).is_none()
            && successor(definition, &key).is_none()
            && !is_remembered(&key)
    };
    let whole = id_from(name);
    let noun = is_in_room.then(|| id_from(Noun::new(name).head()));
    let numbered = (2_u64..).map(|number| format!("{whole}_{number}"));
    let id = noun
        .into_iter()
        .chain([whole.clone()])
        .chain(numbered)
        .find(is_free);
    format!("{outer}/{}", id.unwrap_or_default()).into()
}
