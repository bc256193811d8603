//! What the ways of talking out of character have in common.

use crate::resolve::{Refusal, excerpt};
use crate::text::Style;
use crate::world::{Player, World};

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

/// A player by their name, wherever they are.
pub(in crate::commands) fn player_named(world: &World, name: &str) -> Result<Player, Refusal> {
    let unknown = || {
        format!(
            "There is no player called \"{}\". 'who' lists those who are on.",
            excerpt(name)
        )
        .into()
    };
    world.player_named(name).ok_or_else(unknown)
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
