//! Whom a message out of character is for: one name and then the text, or several names and an equals sign.

use std::sync::Arc;

use super::remarks::leading_character;
use crate::resolve::Refusal;
use crate::world::{Character, World};

/// Each character once.
pub(super) type Recipients = Vec<Arc<Character>>;

/// What comes before an equals sign is a list of names if it reads as one, and else the start of a message to one.
pub(in crate::commands) fn recipients_and_text<'t>(
    world: &World,
    typed: &'t str,
    most: usize,
) -> Result<(Recipients, &'t str), Refusal> {
    if let Some((list, text)) = typed.split_once('=') {
        let (found, mut misses) = read_list(world, list, most);
        match (misses.pop(), misses.is_empty()) {
            (None, _) => return at_most(most, found).map(|found| (found, text.trim())),
            (Some(miss), true) if found.is_empty() => return Err(miss),
            (Some(miss), true) => {
                let advice =
                    "If it is part of the message, put an equals sign straight after the name.";
                return Err(format!("{} {advice}", miss.text).into());
            }
            (Some(_), false) => {}
        }
    }
    // "ann,bob hello"
    let first = typed.split(' ').next().unwrap_or_default();
    if first.trim_end_matches(',').contains([',', '&']) {
        let (found, mut misses) = read_list(world, first, most);
        return match misses.pop() {
            Some(miss) => Err(miss),
            None => Ok((at_most(most, found)?, typed[first.len()..].trim())),
        };
    }
    let (only, text) = leading_character(world, typed)?;
    Ok((vec![only.clone()], text))
}

fn at_most(most: usize, found: Recipients) -> Result<Recipients, Refusal> {
    if found.len() > most {
        return Err(format!("You can write to up to {most} players at once.").into());
    }
    Ok(found)
}

/// Those who are named, and a refusal for each word that names nobody. It gives up soon after `most`.
fn read_list(world: &World, list: &str, most: usize) -> (Recipients, Vec<Refusal>) {
    let mut found = Recipients::new();
    let mut misses = Vec::new();
    for item in list.split([',', ':', '&']) {
        let mut rest = item.trim();
        while !rest.is_empty() && found.len() <= most && misses.len() < 2 {
            let (word, after_word) = rest.split_once(' ').unwrap_or((rest, ""));
            rest = match leading_character(world, rest) {
                Ok((character, after)) => {
                    if !found.contains(character) {
                        found.push(character.clone());
                    }
                    after
                }
                Err(_) if word == "and" => after_word,
                Err(miss) => {
                    misses.push(miss);
                    after_word
                }
            };
        }
    }
    (found, misses)
}
