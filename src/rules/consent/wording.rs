//! How an interaction is spoken of.

use crate::grammar::Prep;
use crate::rules::expression;
use crate::world::event::{Event, Part};
use crate::world::{Id, Interaction, Nearness, Prox};

/// The interaction as an event, with every role and slot that the templates about it use.
pub fn event_of<'a>(
    asker: Id,
    target: Id,
    interaction: &'a Interaction,
    part: Part<'a>,
) -> Event<'a> {
    let mut event = Event::by(asker, part).aimed_at(target).known_to(target);
    for (role, thing) in ["thing", "other"].into_iter().zip(interaction.things()) {
        event = event.with(role, thing);
    }
    match interaction {
        Interaction::Approach { prep, .. }
        | Interaction::Put {
            prox: Prox { prep, .. },
            ..
        } => event.fill("prep", prep.text()),
        Interaction::Gesture(gesture) => expression::with_fills(event, gesture),
        _ => event,
    }
}

/// What is asked, as it follows "would like to".
pub(super) fn wish(interaction: &Interaction) -> String {
    let wish = match interaction {
        Interaction::Gesture(gesture) => return expression::wish(gesture),
        Interaction::Approach {
            stance: Some(stance),
            ..
        } => return format!("{} {{prep}} {{target}}", stance.verb()),
        Interaction::Approach { prep, .. } if prep.family() == Prep::CloseTo => {
            "come close to {target}"
        }
        Interaction::Approach { .. } => "get {prep} {target}",
        Interaction::Follow => "go along with {target}",
        Interaction::Put { .. } => "put {a thing} {prep} {other}",
        Interaction::Take { .. } => "take {thing} from {target}",
        Interaction::Give { .. } => "give {target} {a thing}",
        Interaction::Trade { .. } => "give {target} {a thing} in exchange for {other}",
        Interaction::Dress { .. } => "help {target} into {a thing}",
        Interaction::Undress { .. } => "take {thing} off {target}",
        Interaction::Unseat { .. } => "move {thing} from under {target}",
        Interaction::Drive { .. } => "set off with {target} aboard",
    };
    wish.to_owned()
}

/// What the one who is asked is told.
pub fn asking(interaction: &Interaction) -> String {
    format!("{{actor}} would like to {}.", wish(interaction))
}

/// What the one who asks is told.
pub(super) fn waiting(interaction: &Interaction) -> String {
    let trying = match (interaction, interaction.nearness()) {
        (Interaction::Approach { prep, stance: None }, _) if prep.family() == Prep::CloseTo => {
            "try to approach close to {target}".to_owned()
        }
        (_, Nearness::Linked) => format!("move to {}", wish(interaction)),
        (_, Nearness::Nearby) => format!("offer to {}", wish(interaction)),
        (_, Nearness::SameRoom) => format!("ask to {}", wish(interaction)),
    };
    format!("You {trying}, and wait for an answer.")
}

/// A refusal for all around to see.
pub(super) fn countering(interaction: &Interaction) -> String {
    let drawing_back = "{target.they} [draw] back";
    let mut rejection = match interaction {
        Interaction::Gesture(gesture) => {
            gesture.social.countered.as_deref().unwrap_or(drawing_back)
        }
        Interaction::Approach { .. } => drawing_back,
        _ => "{target.they} will have none of it",
    }
    .to_owned();
    // Where both are spoken of, two pronouns might be alike.
    if crate::text::template::roles(&rejection).any(|role| role == "actor") {
        rejection = rejection.replacen("{target.they}", "{target}", 1);
    }
    format!("{{actor}} [try] to {}, but {rejection}.", wish(interaction))
}
