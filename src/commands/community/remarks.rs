//! What the ways of talking out of character have in common.

use std::sync::Arc;

use crate::commands::verb::Command;
use crate::context::Context;
use crate::grammar::{first_word, quoted_name};
use crate::resolve::{Refusal, excerpt};
use crate::text::Style;
use crate::world::{Character, NameMiss, Player, World};

/// In bytes. What is kept for later is saved, a hundred at a time, so it has a lower limit than a line has.
const LONGEST_KEPT: usize = 4096;

/// Refuses text that is too long to keep. `what` is the subject of the refusal.
pub(super) fn check_keepable(what: &str, text: &str) -> Result<(), Refusal> {
    if text.len() > LONGEST_KEPT {
        return Err(format!(
            "{what} can be up to {LONGEST_KEPT} bytes long, and that is {}.",
            text.len()
        )
        .into());
    }
    Ok(())
}

/// A character by any words of their name, wherever they are.
pub(in crate::commands) fn character_named<'w>(
    world: &'w World,
    name: &str,
) -> Result<&'w Arc<Character>, Refusal> {
    world
        .cast()
        .named(name)
        .map_err(|miss| no_such_player(&miss, name))
}

/// The character whom some text begins by naming, and the rest of it.
pub(in crate::commands) fn leading_character<'w, 't>(
    world: &'w World,
    text: &'t str,
) -> Result<(&'w Arc<Character>, &'t str), Refusal> {
    let typed = quoted_name(text).unwrap_or(first_word(text)).0;
    world
        .cast()
        .leading(text)
        .map_err(|miss| no_such_player(&miss, typed))
}

/// As [`character_named`], for a command that needs their body or their profile. It may read the archive.
pub(in crate::commands) fn player_named(
    context: &mut Context,
    name: &str,
) -> Result<Player, Refusal> {
    let key = character_named(&context.world, name)?.key.clone();
    Ok(context.fetch(&key)?)
}

fn no_such_player(miss: &NameMiss, typed: &str) -> Refusal {
    let nobody = format!(
        "There is no player called \"{}\". 'who' lists those who are on.",
        excerpt(typed)
    );
    miss.sentence(nobody).into()
}

/// Refuses a guest something that would outlast their visit.
pub(in crate::commands) fn check_not_a_guest(
    context: &Context,
    command: &Command,
) -> Result<(), Refusal> {
    if context.world.character(command.actor).account.is_a_guests() {
        return Err("A guest cannot do that. To stay, 'quit', connect again and type 'create NAME PASSWORD'.".into());
    }
    Ok(())
}

/// The pose in ":waves", if the text is one.
pub(super) fn as_pose(text: &str) -> Option<&str> {
    text.strip_prefix(':')
        .filter(|pose| pose.starts_with(char::is_lowercase) && pose.len() > 1)
}

/// What follows a name: ": text", or for a pose " waves".
pub(super) fn after_name(text: &str) -> String {
    match as_pose(text) {
        Some(pose) => format!(" {}", Style::Authored.paint(pose)),
        None => format!(": {}", Style::Authored.paint(text)),
    }
}
