//! Telling of a change in how someone looks.

use crate::context::Context;
use crate::english::{capitalise, ordinal};
use crate::perception::{Occasion, Recognition};
use crate::resolve::Outcome;
use crate::rules::senses::note_companions;
use crate::world::definition::Notice;
use crate::world::event::{Event, Part};
use crate::world::{Id, World};

/// What others call someone, without their article.
#[derive(PartialEq)]
enum Look {
    Themself,
    Masked(String),
    Disguised(String),
}

fn look_of(world: &World, id: Id) -> Look {
    let Some(guise) = world.person(id).guise() else {
        return Look::Themself;
    };
    match (&guise.figure, &guise.disguise) {
        (Some(figure), _) => Look::Masked(figure.definite().to_owned()),
        (None, Some((disguise, _))) => Look::Disguised(disguise.definite().to_owned()),
        (None, None) => Look::Themself,
    }
}

/// Refuses a change of clothes while the world forbids one.
pub fn check_may_change(context: &Context, wearer: Id) -> Outcome {
    for rule in &context.world.library().no_dressing {
        if Occasion::new(wearer, Some(wearer)).all_hold(&context.world, &context.cache, &rule.when)
        {
            return Err(rule.refusal.as_str().into());
        }
    }
    Ok(())
}

/// Reports a change under the names that held before it, and then makes it.
pub fn change_clothes(
    context: &mut Context,
    wearer: Id,
    event: &Event,
    change: impl FnOnce(&mut World),
) {
    context.emit(event);
    change_looks(context, wearer, change);
}

/// Makes a change, and tells who is behind a mask or a disguise that it takes off.
pub(super) fn change_looks(context: &mut Context, wearer: Id, change: impl FnOnce(&mut World)) {
    let before = look_of(&context.world, wearer);
    let recognition = if matches!(before, Look::Masked(_)) {
        Recognition::Figure
    } else {
        Recognition::Disguised
    };
    let rank = context
        .cache
        .rank_among_like(&context.world, wearer, recognition);
    change(&mut context.world);
    let after = look_of(&context.world, wearer);
    if after == before {
        return;
    }
    match (&before, &after) {
        (Look::Masked(was), Look::Themself | Look::Disguised(_)) => {
            reveal(context, wearer, was, rank, "{was} is {a actor}.");
        }
        (Look::Disguised(was), Look::Themself) => {
            reveal(context, wearer, was, rank, "{was} was {a actor} all along.")
        }
        _ => {}
    }
    let text = match after {
        Look::Masked(look) => format!("To others you are now {look}."),
        Look::Disguised(look) => format!("To those who are fooled, you are now {look}."),
        Look::Themself => "Anyone can see who you are again.".to_owned(),
    };
    context.inform(&[wearer], &text);
    note_companions(context, wearer);
}

fn reveal(context: &mut Context, wearer: Id, was: &str, rank: Option<usize>, template: &str) {
    let was = match rank {
        Some(rank) => was.replacen("the", &format!("the {}", ordinal(rank)), 1),
        None => was.to_owned(),
    };
    let event = Event::new(wearer, Part::seen(Notice::Normal, template)).with("actor", wearer);
    context.emit(&event.fill("was", capitalise(&was)).except(wearer));
}
