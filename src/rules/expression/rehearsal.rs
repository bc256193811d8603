//! Who would get an expression, from the very event that it would be.

use super::emotes::emote_event;
use super::gestures::{Reply, gesture_event};
use super::poses::pose_event;
use super::speech::{as_expression, check_voice, speech_event};
use super::voices::loudness;
use crate::context::Context;
use crate::resolve::Refusal;
use crate::rules::builders::check_climate;
use crate::rules::deeds::deeds_of;
use crate::world::definition::Reach;
use crate::world::{Action, Gesture, Id, Introduction, World};

const MOVES_FIRST: &str = "You would move first, so it is too soon to tell who would get this.";

/// One sentence, which is empty for an action that is no speech or pose. Builders' reactions are not asked, since
/// they may act.
pub fn rehearse(context: &Context, me: Id, action: &Action) -> Result<String, Refusal> {
    let world = &context.world;
    let event = match action {
        Action::Say(speech) | Action::Introduce(Introduction { speech, .. }) => {
            let level = loudness(speech.voice, speech.adverb.as_deref());
            as_expression(world, speech_event(me, speech), level)
        }
        Action::Emote(emote) => emote_event(world, me, emote),
        Action::Pose { text } if !text.is_empty() => pose_event(me, text),
        Action::Gesture { target, gesture } if takes_steps(world, me, *target, gesture) => {
            return Ok(MOVES_FIRST.to_owned());
        }
        Action::Gesture { target, gesture } => {
            let (event, level) = gesture_event(world, me, *target, gesture, Reply::None);
            as_expression(world, event, level)
        }
        _ => return Ok(String::new()),
    };
    check_voice(context, me)?;
    for deed in deeds_of(world, me, action) {
        if deed.is_preventable {
            check_climate(context, me, deed.verb)?;
        }
    }
    Ok(context.view(me).forecast_sentence(&event))
}

fn takes_steps(world: &World, me: Id, target: Option<Id>, gesture: &Gesture) -> bool {
    let is_apart = |target: Id| {
        target != me && world[target].parent() != Some(me) && world[me].parent() != Some(target)
    };
    gesture.place.is_some() || (gesture.social.reach > Reach::Far && target.is_some_and(is_apart))
}
