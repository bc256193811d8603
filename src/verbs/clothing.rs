//! Putting clothes on and taking them off.

use std::cmp::Reverse;

use enumset::{EnumSet, enum_set};

use super::handling::{check_loose, check_portable, is_loose_on};
use super::{Command, Outcome, Stage, Verb, approach};
use crate::english::{and_list, capitalise, ordinal};
use crate::grammar::{Amount, Words, split_at_word};
use crate::perception::{Occasion, Recognition};
use crate::world::definition::Position::{self, *};
use crate::world::definition::{Notice, Placement};
use crate::world::event::{Event, Part};
use crate::world::{Goal, Id, Interaction, WearError, World};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["wear", "don"],
        usage: "wear THING [on PLACE] [inside|outside]\nwear all",
        help: "Puts on a garment: 'wear ring on right hand', 'wear locket inside'. It takes the place of one in the same layer, \
               and whatever is worn over that place must come off first. A mask or a deep hood hides your name.",
        run: |stage, command| wear_named(stage, command.me, &Words::new(command.rest).list()),
    },
    Verb {
        names: &["remove"],
        usage: "remove THING\nremove all",
        help: "Takes off a garment, into a free hand or else a container that you wear.",
        run: |stage, command| remove_named(stage, command.me, &Words::new(command.rest).list()),
    },
    Verb {
        names: &["dress"],
        usage: "dress NAME in THING",
        help: "Puts a garment that you have on someone else, if they agree.",
        run: dress,
    },
    Verb {
        names: &["undress"],
        usage: "undress NAME's THING",
        help: "Takes a garment off someone else, if they agree.",
        run: undress,
    },
    Verb {
        names: &["prefer"],
        usage: "prefer [CONTAINER]\nprefer nothing",
        help: "Names the container to fill first when your hands are full. Alone, it shows your choices in order.",
        run: prefer,
    },
];

const MOST_PREFERRED: usize = 8;

const LEFT: EnumSet<Position> = enum_set!(
    LeftEar
        | LeftEye
        | LeftShoulder
        | LeftArm
        | LeftWrist
        | LeftHand
        | LeftFinger
        | LeftWaist
        | LeftThigh
        | LeftShin
        | LeftFoot
);

const PLACES: [(&[&str], EnumSet<Position>); 17] = [
    (&["head", "hair", "brow", "forehead"], enum_set!(Head)),
    (&["face", "mouth"], enum_set!(Face)),
    (&["ear", "ears"], enum_set!(LeftEar | RightEar)),
    (&["eye", "eyes"], enum_set!(LeftEye | RightEye)),
    (&["nose"], enum_set!(Nose)),
    (&["neck", "throat"], enum_set!(Neck)),
    (
        &["shoulder", "shoulders"],
        enum_set!(LeftShoulder | RightShoulder),
    ),
    (&["back"], enum_set!(Back)),
    (
        &["chest", "breast", "torso", "body", "front"],
        enum_set!(Chest),
    ),
    (&["arm", "arms"], enum_set!(LeftArm | RightArm)),
    (&["wrist", "wrists"], enum_set!(LeftWrist | RightWrist)),
    (
        &["hand", "hands"],
        enum_set!(LeftHand | RightHand | LeftFinger | RightFinger),
    ),
    (&["finger", "fingers"], enum_set!(LeftFinger | RightFinger)),
    (
        &["waist", "side", "hip", "hips", "abdomen", "belt"],
        enum_set!(LeftWaist | RightWaist),
    ),
    (
        &["thigh", "thighs", "leg", "legs"],
        enum_set!(LeftThigh | RightThigh | LeftShin | RightShin),
    ),
    (
        &["shin", "shins", "calf", "ankle", "ankles"],
        enum_set!(LeftShin | RightShin),
    ),
    (&["foot", "feet"], enum_set!(LeftFoot | RightFoot)),
];

fn positions(words: &[&str]) -> Option<EnumSet<Position>> {
    let part = |word: &str| {
        PLACES
            .iter()
            .find(|(names, _)| names.contains(&word))
            .map(|(_, on)| *on)
    };
    match words {
        ["my", rest @ ..] => positions(rest),
        ["left"] => Some(LEFT),
        ["right"] => Some(!LEFT),
        ["left", word] => Some(part(word)? & LEFT),
        ["right", word] => Some(part(word)? - LEFT),
        [word] => part(word),
        _ => None,
    }
}

/// Why the world keeps someone from changing clothes just now.
pub(super) fn check_may_change(stage: &Stage, wearer: Id) -> Result<(), String> {
    let mut rules = stage.world.library().no_dressing.iter();
    let holding = rules.find(|rule| {
        Occasion::new(wearer, Some(wearer)).all_hold(&stage.world, &stage.cache, &rule.when)
    });
    holding.map_or(Ok(()), |rule| Err(rule.refusal.clone()))
}

pub(super) fn wear_named(stage: &mut Stage, me: Id, words: &[&str]) -> Outcome {
    let (words, outside) = match words {
        [] => return Err("Wear what? 'inventory' shows what you have.".into()),
        [name @ .., "inside" | "inner" | "underneath"] => (name, Some(false)),
        [name @ .., "outside" | "outer" | "outermost"] => (name, Some(true)),
        name => (name, None),
    };
    let placed = split_at_word(words, &["on", "around", "over", "at", "in", "across"])
        .and_then(|(name, place)| Some((name, positions(place)?)));
    let (name, on) = placed.unwrap_or((words, EnumSet::all()));
    let is_wearable =
        |world: &World, id: Id| !world[id].def.wear.is_empty() && is_loose_on(world, me, id);
    let is_free = |world: &World, id: Id| {
        !world[id].def.wear.is_empty() && world.carrier(id).is_none_or(|carrier| carrier == me)
    };
    let (mut garments, amount) = match stage.find_several(me, name, &is_wearable) {
        Ok((found, Amount::Exactly(1))) if !is_wearable(&stage.world, found[0]) => {
            stage.find_several(me, name, &is_free)
        }
        Err(miss)
            if !miss.choices.is_empty()
                && !miss.choices.iter().any(|&id| is_wearable(&stage.world, id)) =>
        {
            stage.find_several(me, name, &is_free)
        }
        found => found,
    }?;
    check_may_change(stage, me)?;
    garments.sort_by_key(|&id| stage.world[id].def.wear.first().map(Placement::level));
    let mut refusal = None;
    for garment in garments {
        let wear = &stage.world[garment].def.wear;
        let mut choices: Vec<usize> = (0..wear.len())
            .filter(|&at| !wear[at].on.is_disjoint(on))
            .collect();
        let levels = choices.iter().map(|&at| wear[at].level());
        if let Some(level) =
            outside.and_then(|outside| if outside { levels.max() } else { levels.min() })
        {
            choices.retain(|&at| wear[at].level() == level);
        }
        let is_moved = placed.is_some() || outside.is_some();
        refusal = wear_one(
            stage,
            me,
            garment,
            &choices,
            is_moved,
            amount == Amount::All,
        )
        .err()
        .or(refusal);
    }
    refusal.map_or(Ok(()), Err)
}

/// `among_many` keeps `wear all` from taking off what it has just put on.
fn wear_one(
    stage: &mut Stage,
    me: Id,
    garment: Id,
    choices: &[usize],
    may_move: bool,
    among_many: bool,
) -> Outcome {
    let world = &stage.world;
    check_portable(stage, me, garment)?;
    stage.check_hands_on(me, garment)?;
    if world[garment].def.wear.is_empty() {
        return stage.refuse(me, garment, "{it} [be] not something to wear.");
    } else if world.placement(garment).is_some()
        && (!may_move || choices == [world[garment].state().placement])
    {
        return stage.refuse(me, garment, "You are already wearing {it}.");
    }
    let agreed: Vec<Id> = [me].into_iter().chain(world.keeper(garment)).collect();
    let dressing = world
        .plan_dressing(me, garment, choices, &agreed)
        .map_err(|why| stage.hindered(me, me, garment, why))?;
    let replaced: Vec<&str> = dressing
        .replaced
        .iter()
        .map(|(old, _)| world[*old].def.name.definite())
        .collect();
    if let Some((old, _)) = dressing.replaced.first().filter(|_| among_many) {
        return Err(stage.hindered(me, me, garment, WearError::Covered(*old)));
    }
    let template = match replaced[..] {
        [] if world.placement(garment).is_some() => "{actor} [rearrange] {thing}.",
        [] => "{actor} [put] on {a thing}.",
        _ => "{actor} [take] off {old} and [put] on {a thing}.",
    };
    let event = Event::act(me, Notice::Normal, template)
        .with("thing", garment)
        .fill("old", and_list(&replaced));
    stage.reach(me, garment);
    change_clothes(stage, me, &event, |world| world.dress(dressing));
    Ok(())
}

pub(super) fn remove_named(stage: &mut Stage, me: Id, words: &[&str]) -> Outcome {
    if words.is_empty() {
        return Err("Remove what? 'inventory' shows what you wear.".into());
    }
    let (garments, _) = stage.find_several(me, words, &|world, id| {
        world.placement(id).is_some() && world[id].parent() == Some(me)
    })?;
    match (
        stage.world.placement(garments[0]),
        stage.world[garments[0]].parent(),
    ) {
        (Some(_), Some(wearer)) if wearer != me => approach::pursue(
            stage,
            me,
            wearer,
            Goal::Do(Interaction::Undress {
                garment: garments[0],
            }),
        ),
        (Some(_), _) => remove_all(stage, me, &garments),
        (None, _) => stage.refuse(me, garments[0], "You are not wearing {it}."),
    }
}

/// From the outside in, for as long as there is somewhere to put them.
fn remove_all(stage: &mut Stage, me: Id, garments: &[Id]) -> Outcome {
    check_may_change(stage, me)?;
    let world = &stage.world;
    let mut garments: Vec<Id> = garments
        .iter()
        .copied()
        .filter(|&id| world.placement(id).is_some() && world[id].parent() == Some(me))
        .collect();
    garments.sort_by_key(|&id| Reverse(world.placement(id).map(Placement::level)));
    let (mut refusal, count) = (None, stage.world.outfit(me).count());
    for garment in garments {
        match stage.world.plan_taking(me, garment, &[], &[me]) {
            Ok(link) => {
                let pocket = link.prox().parent;
                let template = if pocket == me {
                    "{actor} [take] off {thing}."
                } else {
                    "{actor} [take] off {thing} and [put] {thing.them} in {pocket}."
                };
                let event = Event::act(me, Notice::Normal, template)
                    .with("thing", garment)
                    .with("pocket", pocket);
                change_clothes(stage, me, &event, |world| world.link(link));
            }
            Err(why) => refusal = refusal.or(Some(stage.hindered(me, me, garment, why))),
        }
    }
    match refusal {
        Some(refusal) if stage.world.outfit(me).count() < count => {
            Err(format!("The rest stays on. {}", refusal.text).into())
        }
        refusal => refusal.map_or(Ok(()), Err),
    }
}

/// Reports a change under the names that held before it, and then tells who is behind a mask that has come off.
pub(super) fn change_clothes(
    stage: &mut Stage,
    wearer: Id,
    event: &Event,
    change: impl FnOnce(&mut World),
) {
    stage.emit(event);
    stage.changing_looks(wearer, change);
}

impl Stage {
    pub(super) fn changing_looks(&mut self, wearer: Id, change: impl FnOnce(&mut World)) {
        let looks = |world: &World| {
            let guise = world.person(wearer).guise()?;
            Some((
                guise.figure.is_some(),
                guise
                    .figure
                    .as_ref()
                    .or(guise.disguise.as_ref().map(|(look, _)| look))?
                    .definite()
                    .to_owned(),
            ))
        };
        let before = looks(&self.world);
        let known = if before.as_ref().is_some_and(|(masked, _)| *masked) {
            Recognition::Figure
        } else {
            Recognition::Disguised
        };
        let rank = self.cache.rank_among_like(&self.world, wearer, known);
        change(&mut self.world);
        let after = looks(&self.world);
        let was_masked = before.as_ref().is_some_and(|(masked, _)| *masked);
        match (&before, &after) {
            (Some((_, was)), None) | (Some((true, was)), Some((false, _))) => {
                let part = Part::seen(
                    Notice::Normal,
                    if was_masked {
                        "{was} is {a actor}."
                    } else {
                        "{was} was {a actor} all along."
                    },
                );
                let was = capitalise(&rank.map_or_else(
                    || was.clone(),
                    |rank| was.replacen("the", &format!("the {}", ordinal(rank)), 1),
                ));
                self.emit(
                    &Event::new(wearer, part)
                        .with("actor", wearer)
                        .fill("was", was)
                        .except(wearer),
                );
            }
            _ => {}
        }
        match after {
            _ if after == before => {}
            Some((true, look)) => {
                self.inform(&[wearer], &format!("To others you are now {look}."), None)
            }
            Some((false, look)) => self.inform(
                &[wearer],
                &format!("To those who are fooled, you are now {look}."),
                None,
            ),
            None => self.inform(&[wearer], "Anyone can see who you are again.", None),
        }
    }
}

fn dress(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    let (name, garment) = split_at_word(&words, &["in", "with"])
        .ok_or("Dress whom, in what? Try 'dress ann in cloak', or 'wear all'.")?;
    let (target, garment) = (
        stage.find_person(me, name)?,
        stage.find(me, garment, &|world, id| is_loose_on(world, me, id))?,
    );
    check_loose(stage, me, garment)?;
    if stage.world[garment].def.wear.is_empty() {
        return stage.refuse(me, garment, "{it} [be] not something to wear.");
    }
    approach::pursue(stage, me, target, Goal::Do(Interaction::Dress { garment }))
}

fn undress(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    match &words.list()[..] {
        words if words.is_empty() || stage.view(me).person(words).is_ok() => {
            Err("Name the garment: 'undress ann's cloak', or 'remove all'.".into())
        }
        words => remove_named(stage, me, words),
    }
}

fn prefer(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    match &Words::new(rest).list()[..] {
        [] => {}
        ["nothing" | "none"] => stage.world.profile_mut(me).preferred.clear(),
        words => {
            let id = stage.find(me, words, &|world, id| world.carrier(id) == Some(me))?;
            if stage.world[id].def.container.is_none() || stage.world.carrier(id) != Some(me) {
                return stage.refuse(me, id, "{it} [be] not a container that you have with you.");
            }
            let key = stage.world[id].key.clone();
            let preferred = &mut stage.world.profile_mut(me).preferred;
            preferred.retain(|earlier| *earlier != key);
            preferred.insert(0, key);
            preferred.truncate(MOST_PREFERRED);
        }
    }
    let world = &stage.world;
    let containers = world
        .profile(me)
        .preferred
        .iter()
        .filter_map(|key| world.find(key))
        .filter(|&id| world.carrier(id) == Some(me));
    let names: Vec<&str> = containers.map(|id| world[id].def.name.definite()).collect();
    let first = if names.is_empty() {
        "whatever you wear that has room".to_owned()
    } else {
        names.join(", then ")
    };
    stage.tell(
        me,
        format!("When your hands are full, things go into {first}."),
    );
    Ok(())
}
