//! Starting, joining and leaving, within the limits on logs.

use super::checks::{NOT_IN_A_SCENE, allow_notice, leading_number, reader};
use super::hosting::checked_title;
use crate::context::Context;
use crate::logs;
use crate::resolve::{Outcome, Refusal};
use crate::rules::scenes::{self, MOST_MEMBERS, notify};
use crate::sessions::ServerRequest;
use crate::world::{Attendance, Id, Role};

/// The most logs that one character keeps, and the most bytes in them.
const MOST_LOGS: usize = 900;
const MOST_BYTES_KEPT: u64 = 256 << 20;

/// How much of a limit is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fullness {
    Ample,
    /// Three quarters or more.
    Near,
    Full,
}

impl Fullness {
    fn of(used: u64, most: u64) -> Self {
        if used >= most {
            Self::Full
        } else if used >= most / 4 * 3 {
            Self::Near
        } else {
            Self::Ample
        }
    }
}

/// The room that there is for one more log.
struct LogSpace {
    own: Fullness,
    game: Fullness,
}

impl LogSpace {
    /// Refuses someone who keeps all that they may.
    fn read(context: &Context, me: Id) -> Result<Self, Refusal> {
        let world = &context.world;
        let read = reader(context);
        let kept = logs::holdings(&read, &world[me].key)?;
        let bytes = kept.iter().map(|(_, bytes)| bytes).sum();
        let own = Fullness::of(kept.len() as u64, MOST_LOGS as u64)
            .max(Fullness::of(bytes, MOST_BYTES_KEPT));
        if own == Fullness::Full {
            return Err(format!(
                "{} Download some, and 'scene discard' them, to make room.",
                own_limit("have reached")
            )
            .into());
        }
        let stored = world
            .scenes
            .bytes_written
            .saturating_sub(logs::bytes_freed(&read)?);
        let game = Fullness::of(stored, world.limits.log_bytes);
        Ok(Self { own, game })
    }

    fn is_logged(&self) -> bool {
        self.game != Fullness::Full
    }

    fn warn(&self, context: &mut Context, me: Id) {
        if self.own == Fullness::Near {
            let text = format!(
                "{} At that you can join no more, until you 'scene discard' some.",
                own_limit("are near")
            );
            notify(context, me, &text);
        }
        if context
            .world
            .scene_of(me)
            .is_some_and(|(scene, _)| scene.tally.is_full)
        {
            notify(
                context,
                me,
                "There is no room for more in this scene's log, so nothing that follows is kept.",
            );
        }
        let state = match self.game {
            Fullness::Ample => return,
            Fullness::Near => "are over three quarters of",
            Fullness::Full => "have reached",
        };
        let warning =
            format!("scenes' logs {state} the limit log_bytes, at which new scenes are not logged");
        context.server_requests.push(ServerRequest::Warn(warning));
        let told = format!(
            "The game's logs {state} their limit, at which new scenes are not logged. The operator can raise it."
        );
        let mut readers = context.sessions.with_role(Role::Admin);
        readers.retain(|&admin| admin != me);
        for id in readers.into_iter().chain([me]) {
            notify(context, id, &told);
        }
    }
}

fn own_limit(how_close: &str) -> String {
    let megabytes = MOST_BYTES_KEPT >> 20;
    format!("You {how_close} the limit of {MOST_LOGS} logs, or {megabytes} MiB of them.")
}

fn check_is_free(context: &Context, me: Id) -> Outcome {
    match context.world.scene_of(me) {
        Some((scene, _)) => Err(format!(
            "You are in scene {} already. 'scene leave' leaves it.",
            scene.number()
        )
        .into()),
        None => Ok(()),
    }
}

/// Whether it is to be private, and its title. On AresMUSH it is "here=private".
fn privacy_and_title(typed: &str) -> (bool, &str) {
    let is = |text: &str, word: &str| text.trim().eq_ignore_ascii_case(word);
    let (is_private, title) = match (
        typed.rsplit_once('='),
        typed.split_once(' ').unwrap_or((typed, "")),
    ) {
        (Some((title, last)), _) if is(last, "private") || is(last, "open") => {
            (is(last, "private"), title)
        }
        (_, ("private", title)) => (true, title),
        _ if is(typed, "open") => (false, ""),
        _ => (false, typed),
    };
    (
        is_private,
        if is(title, "here") { "" } else { title.trim() },
    )
}

pub(super) fn start(context: &mut Context, me: Id, typed: &str) -> Outcome {
    check_is_free(context, me)?;
    let (is_private, title) = privacy_and_title(typed);
    let title = checked_title(context, me, title)?;
    let space = LogSpace::read(context, me)?;
    allow_notice(context, me)?;
    scenes::start(context, me, title, is_private, space.is_logged());
    space.warn(context, me);
    Ok(())
}

pub(super) fn join(context: &mut Context, me: Id, typed: &str) -> Outcome {
    check_is_free(context, me)?;
    let world = &context.world;
    let here = || world.scenes.in_room(&world[world[me].node()].key);
    let scene = match leading_number(typed) {
        (Some(number), _) => here()
            .find(|scene| scene.number() == number)
            .ok_or("No scene here has that number. A scene is joined in its own room, and 'scenes' lists where some are.")?,
        (None, _) => scenes::scene_to_join(world, me)
            .or_else(|| here().find(|scene| scene.is_being_played()))
            .ok_or("No scene is being played here. 'scene start' begins one.")?,
    };
    if !scenes::may_join(world, me, scene) {
        return Err(
            "You need an invitation to join that scene. You can 'scene start' your own.".into(),
        );
    } else if !scenes::has_room(world, me, scene) {
        return Err(format!(
            "A scene can have up to {MOST_MEMBERS} members. You can 'scene start' another."
        )
        .into());
    }
    let scene = scene.clone();
    let space = LogSpace::read(context, me)?;
    allow_notice(context, me)?;
    scenes::join(context, me, scene);
    space.warn(context, me);
    Ok(())
}

pub(super) fn join_or_start(context: &mut Context, me: Id) -> Outcome {
    match scenes::scene_to_join(&context.world, me) {
        Some(_) => join(context, me, ""),
        None => start(context, me, ""),
    }
}

pub(super) fn leave(context: &mut Context, me: Id) -> Outcome {
    let world = &context.world;
    let (scene, member) = world
        .scenes
        .of_character(&world[me].key)
        .ok_or(NOT_IN_A_SCENE)?;
    scenes::leave(context, me, scene.clone(), member, Attendance::Left);
    Ok(())
}
