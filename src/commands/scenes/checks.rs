//! What the commands of scenes find and check first.

use crate::archive::{ArchiveChange, Query};
use crate::context::Context;
use crate::english::duration;
use crate::logs::{self, LogHead, MemberNumber, ReadArchive};
use crate::resolve::{Outcome, Refusal};
use crate::world::{Id, Millis, Scene};

/// How many notices one player can put before others in that time, by starting, joining and inviting.
const MOST_NOTICES: usize = 30;
const NOTICES_MS: Millis = 10 * 60_000;

pub(super) const NOT_IN_A_SCENE: &str =
    "You are not in a scene. 'scene start' begins one, and 'scene join' joins one.";

pub(super) fn reader(context: &Context) -> impl ReadArchive {
    |query: &Query| context.archive.read(query)
}

pub(super) fn write_all(context: &mut Context, changes: impl IntoIterator<Item = ArchiveChange>) {
    for change in changes {
        context.archive.write(change);
    }
}

/// The scene that the typist is playing in.
pub(super) fn own_scene(context: &Context, me: Id) -> Result<(Scene, MemberNumber), Refusal> {
    let world = &context.world;
    match (
        world.scene_of(me),
        world.scenes.of_character(&world[me].key),
    ) {
        (Some((scene, member)), _) => Ok((scene.clone(), member)),
        (None, Some((scene, _))) => Err(format!(
            "You have stepped out of scene {}, which is in {}. Go back to it, or 'scene leave'.",
            scene.number(),
            scene.log.place
        )
        .into()),
        (None, None) => Err(NOT_IN_A_SCENE.into()),
    }
}

/// The number that some text begins with, as "12", "#12" or "12=", and the rest.
pub(super) fn leading_number(text: &str) -> (Option<u64>, &str) {
    let (first, rest) = text.split_once([' ', '=']).unwrap_or((text, ""));
    match first.trim_start_matches('#').parse() {
        Ok(number) => (Some(number), rest.trim_start_matches([' ', '='])),
        Err(_) => (None, text),
    }
}

/// A log that the typist has been a member of: that of the number, or else of their scene, or else their latest.
pub(super) fn member_log(
    context: &Context,
    me: Id,
    number: Option<u64>,
) -> Result<(LogHead, MemberNumber), Refusal> {
    let key = &context.world[me].key;
    let read = reader(context);
    let own = context.world.scenes.of_character(key);
    let number = match number.or(own.map(|(scene, _)| scene.number())) {
        Some(number) => number,
        None => {
            logs::holdings(&read, key)?
                .last()
                .ok_or("You have no logs. 'scene start' begins one.")?
                .0
        }
    };
    let log = match context.world.scenes.get(number) {
        Some(scene) => Some(scene.log.clone()),
        None => logs::head(&read, number)?,
    };
    let member = log.as_ref().and_then(|log| log.seat_of(key));
    log.zip(member).ok_or_else(|| no_such_log(number))
}

/// The same, if they still keep it.
pub(super) fn kept_log(
    context: &Context,
    me: Id,
    number: Option<u64>,
) -> Result<(LogHead, MemberNumber), Refusal> {
    let (log, member) = member_log(context, me, number)?;
    if log.members[member].has_given_up {
        return Err(no_such_log(log.number));
    }
    Ok((log, member))
}

/// Alike for one that is someone else's and one that there never was.
pub(super) fn no_such_log(number: u64) -> Refusal {
    format!("You have no log numbered {number}. 'scene logs' lists yours.").into()
}

/// Counts a notice against the typist, so it comes after every other check.
pub(super) fn allow_notice(context: &mut Context, me: Id) -> Outcome {
    let now = context.world.now;
    let Some(session) = context.sessions.get_mut(me) else {
        return Ok(());
    };
    let times = &mut session.scene.notices_caused;
    times.retain(|at| now < at + NOTICES_MS);
    if times.len() >= MOST_NOTICES {
        let wait = duration(times[0] + NOTICES_MS - now);
        return Err(
            format!("You have done a great deal of that lately. Try again in {wait}.").into(),
        );
    }
    times.push(now);
    Ok(())
}
