//! Putting clothes on and taking them off.

use super::gifts::own_thing;
use super::positions::{positions, split_before_position};
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::{Amount, split_at_word, splits_at_words};
use crate::perception::View;
use crate::resolve::{self, Outcome, Refusal};
use crate::rules::things::is_loose_on;
use crate::world::{Action, Goal, Id, Interaction, WearDepth, WearManner, World};

pub(in crate::commands) const CLOTHES: &[Verb] = &[
    Verb {
        names: &["wear", "don"],
        usage: "wear THING [[on] PLACE] [inside|outside]\nwear all",
        help: "Puts on a garment: 'wear ring right finger', 'wear locket inside'. It takes the place of one in the same layer, \
               and whatever is worn over that place must come off first. A mask or a deep hood hides your name.",
        handler: Handler::Read(|context, command| {
            read_wearing(
                &context.view(command.me()),
                &command.words().list_with_commas(),
            )
        }),
    },
    Verb {
        names: &["remove"],
        usage: "remove THING\nremove all",
        help: "Takes off a garment, into a free hand or else a container that you wear.",
        handler: Handler::Read(|context, command| {
            read_removing(
                &context.view(command.me()),
                &command.words().list_with_commas(),
            )
        }),
    },
    Verb {
        names: &["dress"],
        usage: "dress NAME in THING",
        help: "Puts a garment that you have on someone else, if they agree.",
        handler: Handler::Read(dress),
    },
    Verb {
        names: &["undress"],
        usage: "undress NAME's THING",
        help: "Takes a garment off someone else, if they agree.",
        handler: Handler::Read(undress),
    },
    Verb {
        names: &["prefer"],
        usage: "prefer [CONTAINER]\nprefer nothing",
        help: "Names the container to fill first when your hands are full. Alone, it shows your choices in order.",
        handler: Handler::Run(prefer),
    },
];

const MOST_PREFERRED: usize = 8;

pub(super) fn read_wearing(view: &View, words: &[&str]) -> Reading {
    let (mut name, depth) = match words {
        [] => return Err("Wear what? 'inventory' shows what you have.".into()),
        [name @ .., "inside" | "inner" | "underneath"] => (name, Some(WearDepth::Inside)),
        [name @ .., "outside" | "outer" | "outermost"] => (name, Some(WearDepth::Outside)),
        name => (name, None),
    };
    let mut manner = WearManner { on: None, depth };
    if let Some((garment, place)) =
        split_at_word(name, &["on", "around", "over", "at", "in", "across"])
        && let Some(on) = positions(place)
    {
        name = garment;
        manner.on = Some(on);
    }
    let mut found = garments_named(view, name);
    // "Ring right finger" is tried only after the whole has failed, since "leather belt" ends in a place too.
    if manner.on.is_none()
        && found.as_ref().is_err_and(|miss| !miss.is_question())
        && let Some((garment, on)) = split_before_position(name)
    {
        manner.on = Some(on);
        found = garments_named(view, garment);
    }
    let (garments, amount) = found?;
    Ok(Action::Wear {
        garments,
        amount,
        manner,
    })
}

/// Those in hand, or if the words name none of those, any that are not another's.
fn garments_named(view: &View, name: &[&str]) -> Result<(Vec<Id>, Amount), Refusal> {
    let me = view.me;
    let is_in_hand =
        |world: &World, id: Id| !world[id].def.wear.is_empty() && is_loose_on(world, me, id);
    let is_free = |world: &World, id: Id| {
        !world[id].def.wear.is_empty() && world.carrier(id).is_none_or(|carrier| carrier == me)
    };
    let first_try = resolve::several_here(view, name, &is_in_hand);
    let considered: &[Id] = match &first_try {
        Ok((found, Amount::Exactly(1))) => found,
        Err(question) if question.is_question() => &question.choices,
        _ => return first_try,
    };
    if considered.iter().any(|&id| is_in_hand(view.world(), id)) {
        return first_try;
    }
    resolve::several_here(view, name, &is_free)
}

pub(super) fn read_removing(view: &View, name: &[&str]) -> Reading {
    if name.is_empty() {
        return Err("Remove what? 'inventory' shows what you wear.".into());
    }
    let is_worn_by_me = |world: &World, id: Id| {
        world.placement(id).is_some() && world[id].parent() == Some(view.me)
    };
    let (garments, _) = resolve::several_here(view, name, &is_worn_by_me)?;
    Ok(Action::Remove { garments })
}

fn dress(context: &Context, command: &Command) -> Reading {
    let view = context.view(command.me());
    let words = command.words();
    let words = words.list();
    let readings = splits_at_words(&words, &["in", "with"])
        .map(|(name, garment)| read_dressing(&view, name, garment));
    resolve::first_that_works(readings)
        .ok_or("Dress whom, in what? Try 'dress ann in cloak', or 'wear all'.")?
}

fn read_dressing(view: &View, name: &[&str], garment: &[&str]) -> Reading {
    let target = resolve::other_person(view, name)?;
    Ok(Action::Pursue {
        target,
        goal: Goal::Do(Interaction::Dress {
            garment: own_thing(view, garment)?,
        }),
    })
}

fn undress(context: &Context, command: &Command) -> Reading {
    let view = context.view(command.me());
    let words = command.words();
    let words = words.list();
    if words.is_empty() || resolve::person(&view, &words).is_ok() {
        return Err("Name the garment: 'undress ann's cloak', or 'remove all'.".into());
    }
    read_removing(&view, &words)
}

fn prefer(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    match &command.words().list()[..] {
        [] => {}
        ["nothing" | "none"] => context.world.profile_mut(me).preferred.clear(),
        name => put_first(context, me, name)?,
    }
    let world = &context.world;
    let mut names = Vec::new();
    for key in &world.profile(me).preferred {
        if let Some(id) = world.find(key)
            && world.carrier(id) == Some(me)
        {
            names.push(world[id].def.name.definite());
        }
    }
    let order = if names.is_empty() {
        "whatever you wear that has room".to_owned()
    } else {
        names.join(", then ")
    };
    context.tell(
        me,
        format!("When your hands are full, things go into {order}."),
    );
    Ok(())
}

fn put_first(context: &mut Context, me: Id, name: &[&str]) -> Outcome {
    let world = &context.world;
    let id = resolve::anything(&context.view(me), name, &|world, id| {
        world.carrier(id) == Some(me)
    })?;
    if world[id].def.container.is_none() || world.carrier(id) != Some(me) {
        return context.refuse(me, id, "{it} [be] not a container that you have with you.");
    }
    let key = world[id].key.clone();
    let preferred = &mut context.world.profile_mut(me).preferred;
    preferred.retain(|earlier| *earlier != key);
    preferred.insert(0, key);
    preferred.truncate(MOST_PREFERRED);
    Ok(())
}
