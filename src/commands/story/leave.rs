//! What every storyteller's command checks first, and records last.

use crate::commands::verb::Command;
use crate::context::{Context, Remit};
use crate::resolve::{Outcome, Refusal};
use crate::rules::expression::check_voice;
use crate::sessions::STORY_AUDIT;
use crate::world::Id;

/// The most characters of a storyteller's command that the audit log keeps.
const LONGEST_AUDITED: usize = 300;

const NO_REMIT: &str = "Only a storyteller, or whoever runs a scene, can do that.";

/// The typist's remit, for what only looks or tidies up.
pub(super) fn remit(context: &Context, command: &Command) -> Result<Remit, Refusal> {
    Remit::of(&context.world, &context.sessions, command.me()).ok_or_else(|| NO_REMIT.into())
}

/// The same, for what puts anything before a player, which a mute stops.
pub(super) fn remit_to_tell(context: &Context, command: &Command) -> Result<Remit, Refusal> {
    let remit = remit(context, command)?;
    check_voice(context, command.me())?;
    Ok(remit)
}

/// `what` is the subject of the refusal.
pub(super) fn check_is_staff(remit: &Remit, what: &str) -> Outcome {
    if remit.is_staff() {
        return Ok(());
    }
    Err(
        format!("{what} is for staff. Your story stays in this room, among those who are in it.")
            .into(),
    )
}

/// Refuses a player, whom the teller sees, who is not in their story.
pub(super) fn check_is_included(context: &Context, remit: &Remit, id: Id) -> Outcome {
    if context.world.is_player(id) && !remit.includes(id) {
        return context.refuse(remit.teller.id(), id, "{it} [be] not in your story.");
    }
    Ok(())
}

/// Staff answer for their words. Of an ordinary player only the deed is kept, as what players say is never logged.
pub(super) fn audit(context: &mut Context, remit: &Remit, command: &Command) {
    let world = &context.world;
    let room = &world[world[command.me()].node()].key;
    let mut action = format!("{STORY_AUDIT}{room}: {}", command.verb);
    if remit.is_staff() {
        action.push(' ');
        action.extend(command.rest.chars().take(LONGEST_AUDITED));
    }
    context.audit(command.actor, action);
}
