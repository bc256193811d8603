//! Picking things up and putting them down.

use super::resolve::{ANY, Preference};
use super::{Command, Outcome, Refusal, Stage, Verb, approach, clothing, socials};
use crate::english::and_list;
use crate::grammar::{Amount, Prep, Words, prepositional_splits, split_at_word};
use crate::narration::clustered;
use crate::perception::band;
use crate::world::definition::{Band, Kind, Notice};
use crate::world::event::Event;
use crate::world::{CheckedMove, Goal, Id, Interaction, Prox, Stowage, WearError, World};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["get", "take", "pick"],
        usage: "get THING [from THING]\nget three coins\nget all [from THING]",
        help: "Takes something into a free hand, or else into a container that you wear, first walking over to it if need be. \
               What someone else holds or has just dropped must be asked for, and this asks.",
        run: get,
    },
    Verb {
        names: &["drop"],
        usage: "drop THING\ndrop all",
        help: "Puts something down close to you. It is yours until you move: anyone else must ask for it.",
        run: drop_things,
    },
    Verb {
        names: &["put", "place"],
        usage: "put THING PREPOSITION THING",
        help: "Places something: 'put mug on table', 'put letter under sofa', 'put all in bag'. See 'help prepositions'.",
        run: put,
    },
];

/// The most kinds of thing that one message names.
const MOST_KINDS: usize = 12;

pub(super) fn is_portable(world: &World, id: Id) -> bool {
    world[id].kind() == Kind::Thing && !world[id].def.fixed && world[id].def.exit.is_none()
}

fn is_held(world: &World, me: Id, id: Id) -> bool {
    world[id].prox() == Some(Prox::new(Prep::HeldBy, me))
}

/// Carried, and free to be put elsewhere.
pub(super) fn is_loose_on(world: &World, me: Id, id: Id) -> bool {
    world.carrier(id) == Some(me) && world.placement(id).is_none()
}

pub(super) fn check_portable(stage: &Stage, me: Id, id: Id) -> Outcome {
    match &stage.world[id] {
        _ if is_portable(&stage.world, id) => Ok(()),
        _ if id == me => {
            Err("You cannot pick yourself up. Try 'stand', 'sit' or 'approach'.".into())
        }
        entity if entity.is_alive() => stage.refuse(
            me,
            id,
            "You cannot carry {it} about. Try 'approach' instead.",
        ),
        _ => stage.refuse(me, id, "{it} cannot be moved."),
    }
}

/// Refuses what someone does not have ready to hand over or put down.
pub(super) fn check_loose(stage: &Stage, me: Id, id: Id) -> Outcome {
    match stage.world.placement(id) {
        _ if stage.world.carrier(id) != Some(me) => stage.refuse(me, id, "You do not have {it}."),
        Some(_) => stage.refuse(me, id, "You are wearing {it}. 'remove' {it.them} first."),
        None => stage.check_hands_on(me, id),
    }
}

/// Gives an event the things that are handled in it, as `{a thing}`.
fn with_things<'a>(mut event: Event<'a>, world: &World, things: &[Id]) -> Event<'a> {
    match things {
        [thing] => {
            // Whoever is on it or in it cannot fail to notice.
            event.knowing.extend(world.sitters(*thing));
            event.with("thing", *thing)
        }
        _ => event.fill(
            "thing",
            and_list(&clustered(world, things.iter().copied(), MOST_KINDS)),
        ),
    }
}

fn get(stage: &mut Stage, command: &Command) -> Outcome {
    let (me, words) = (command.me, Words::new(command.rest));
    let words = words.list();
    let words = match &words[..] {
        [] => return Err("Get what? Try 'get THING'.".into()),
        ["off", garment @ ..] | [garment @ .., "off"] if !garment.is_empty() => {
            return clothing::remove_named(stage, me, garment);
        }
        ["up"] => return stage.run_as(command, "stand", ""),
        ["out", ..] => return stage.run_as(command, "go", "out"),
        ["in" | "into", ..] => return stage.run_as(command, "go", command.rest),
        ["up", words @ ..] | [words @ .., "up"] | words => words,
    };
    if let Some((person, gesture)) = socials::taking_of_part(&stage.view(me), words) {
        return socials::aim(stage, me, Some(person), gesture);
    }
    let lying_about: Preference =
        &|world, id| is_portable(world, id) && world.carrier(id) != Some(me);
    let (mut things, amount) = match split_at_word(words, &["from", "off", "out"]) {
        Some((name, source)) => {
            let source = stage.find(
                me,
                source.strip_prefix(&["of"]).unwrap_or(source),
                &|world, id| !world[id].children().is_empty(),
            )?;
            let (world, view) = (&stage.world, stage.view(me));
            if world[source].is_closed() {
                return stage.refuse(me, source, "{it} [be] closed. Open {it.them} first.");
            }
            let pool = if matches!(name, ["all" | "everything"]) {
                world[source].children().to_vec()
            } else {
                world.subtree(source).split_off(1)
            };
            view.several(name, &pool, &|world, id| {
                is_portable(world, id) && !is_held(world, me, id)
            })?
        }
        None => {
            let (mut things, amount) = stage.find_several(me, words, lying_about)?;
            if matches!(words, ["all" | "everything"]) {
                things.retain(|&id| {
                    band(&stage.world, me, id) <= Band::Nearby
                        && !stage.world[id].parent().is_some_and(|parent| {
                            lying_about(&stage.world, parent) && stage.world.goes_along(id)
                        })
                });
            }
            (things, amount)
        }
    };
    if amount == Amount::All {
        things.retain(|&id| {
            stage.check_hands_on(me, id).is_ok() && stage.world.placement(id).is_none()
        });
    }
    let &first = things
        .first()
        .ok_or("There is nothing within reach to take.")?;
    stage.mention(me, first);
    check_portable(stage, me, first)?;
    match (
        stage.world.keeper(first),
        stage.world.placement(first).is_some(),
    ) {
        _ if is_held(&stage.world, me, first) => {
            stage.refuse(me, first, "You are already holding {it}.")
        }
        // A slip of the fingers must not take off a mask.
        (Some(keeper), true) if keeper == me => stage.refuse(
            me,
            first,
            "You are wearing {it}. 'remove' takes {it.them} off.",
        ),
        (Some(keeper), true) => approach::pursue(
            stage,
            me,
            keeper,
            Goal::Do(Interaction::Undress { garment: first }),
        ),
        (Some(keeper), false) if keeper != me && things.len() == 1 => approach::pursue(
            stage,
            me,
            keeper,
            Goal::Do(Interaction::Take { thing: first }),
        ),
        _ => take(stage, me, &things, amount),
    }
}

/// Takes all of a count or none of it, and as much of `all` as there is room for.
pub(super) fn take(stage: &mut Stage, me: Id, things: &[Id], amount: Amount) -> Outcome {
    let world = &stage.world;
    let mut stowage = Stowage::new(world, me, &[]);
    let (mut plan, mut left): (Vec<(Id, CheckedMove)>, Option<Refusal>) = (Vec::new(), None);
    for &thing in things {
        let agreed: Vec<Id> = [me].into_iter().chain(world.keeper(thing)).collect();
        let link = check_portable(stage, me, thing)
            .and(stage.check_hands_on(me, thing))
            .and_then(|()| {
                let place = stowage.place_for(thing).filter(|prox| {
                    world[thing].parent() != Some(prox.parent) || prox.prep == Prep::HeldBy
                });
                let link = place
                    .ok_or(WearError::NoPlaceFor(thing))
                    .and_then(|prox| world.checked(thing, prox, &agreed));
                link.and_then(|link| stowage.bear(thing).map(|()| link))
                    .map_err(|why| stage.hindered(me, me, thing, why))
            });
        match link {
            Ok(link) => plan.push((thing, link)),
            Err(refusal) if amount != Amount::All => return Err(refusal),
            Err(refusal) if stowage.is_full() => {
                left.get_or_insert(refusal);
                break;
            }
            Err(refusal) => _ = left.get_or_insert(refusal),
        }
    }
    let ends =
        |world: &World, (thing, link): &(Id, CheckedMove)| (world[*thing].prox(), link.prox());
    plan.sort_by_key(|(thing, _)| world[*thing].parent());
    let batches: Vec<Vec<(Id, CheckedMove)>> = plan
        .chunk_by(|a, b| ends(world, a) == ends(world, b))
        .map(<[_]>::to_vec)
        .collect();
    for batch in batches {
        stage.reach(me, batch[0].0);
        let (Some(from), to) = ends(&stage.world, &batch[0]) else {
            continue;
        };
        let taking = match from.prep.family() {
            _ if !matches!(stage.world[from.parent].kind(), Kind::Thing | Kind::Detail) => {
                "[pick] up {a thing}"
            }
            _ if stage.world.is_covered(from.parent) => "[produce] {a thing}",
            Prep::In | Prep::On | Prep::AttachedTo => "[take] {a thing} from {source}",
            Prep::Under | Prep::Behind => "[take] {a thing} from {prep} {source}",
            _ => "[pick] up {a thing}",
        };
        let taken: Vec<Id> = batch.iter().map(|(thing, _)| *thing).collect();
        let them = if taken.len() > 1 {
            "them"
        } else {
            stage.world.pronouns(taken[0]).them()
        };
        let stowing = match to.parent {
            hands if hands == me => String::new(),
            pocket if stage.world.is_covered(pocket) => format!(" and [tuck] {them} away"),
            _ => format!(" and [put] {them} in {{pocket}}"),
        };
        let event = Event::act(me, Notice::Normal, format!("{{actor}} {taking}{stowing}."))
            .with("source", from.parent)
            .with("pocket", to.parent);
        stage.emit(&with_things(event, &stage.world, &taken).fill("prep", from.prep.text()));
        batch
            .into_iter()
            .for_each(|(_, link)| stage.world.link(link));
    }
    left.map_or(Ok(()), Err)
}

/// What someone means to put down: `all` is what is in their hands.
fn to_put_down(stage: &mut Stage, me: Id, words: &[&str]) -> Result<(Vec<Id>, Amount), Refusal> {
    let only_held = matches!(words, ["all" | "everything"]);
    stage.find_several(me, words, &|world, id| {
        if only_held {
            is_held(world, me, id)
        } else {
            is_loose_on(world, me, id)
        }
    })
}

fn drop_things(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    if words.is_empty() {
        return Err("Drop what? 'inventory' shows what you have.".into());
    }
    match to_put_down(stage, me, &words) {
        Ok((things, _)) => {
            things
                .iter()
                .try_for_each(|&thing| check_loose(stage, me, thing))?;
            place(stage, me, &things, Prox::new(Prep::CloseTo, me), true)
        }
        Err(miss) if miss.choices.is_empty() && prepositional_splits(&words).next().is_some() => {
            put_words(stage, me, &words)
        }
        Err(miss) => Err(miss),
    }
}

fn put(stage: &mut Stage, command: &Command) -> Outcome {
    let words = Words::new(command.rest);
    match &words.list()[..] {
        ["on", garment @ ..] | [garment @ .., "on"] if !garment.is_empty() => {
            clothing::wear_named(stage, command.me, garment)
        }
        ["down", name @ ..] | [name @ .., "down"] => drop_things(
            stage,
            &Command {
                rest: &name.join(" "),
                ..*command
            },
        ),
        words => put_words(stage, command.me, words),
    }
}

fn put_words(stage: &mut Stage, me: Id, words: &[&str]) -> Outcome {
    let mut miss: Option<Refusal> = None;
    for (name, prep, place) in prepositional_splits(words) {
        let found = to_put_down(stage, me, name).and_then(|(things, amount)| {
            let is_other: Preference = &|_, id| !things.contains(&id);
            let parent = stage
                .view(me)
                .anything(place, if things.len() == 1 { is_other } else { ANY })?;
            Ok((things, amount, parent))
        });
        match found {
            Ok((mut things, amount, parent)) => {
                things.retain(|&thing| {
                    amount != Amount::All
                        || (thing != parent && stage.world[thing].parent() != Some(parent))
                });
                return put_things(stage, me, &things, Prox::new(prep, parent));
            }
            Err(refusal)
                if miss
                    .as_ref()
                    .is_none_or(|earlier| earlier.choices.is_empty()) =>
            {
                miss = Some(refusal)
            }
            Err(_) => {}
        }
    }
    Err(miss.unwrap_or_else(|| "Put what, and where? Try 'put mug on table'.".into()))
}

fn put_things(stage: &mut Stage, me: Id, things: &[Id], prox: Prox) -> Outcome {
    let &first = things
        .first()
        .ok_or("You have nothing else to put there.")?;
    if matches!(prox.prep, Prep::HeldBy | Prep::WornBy) {
        return Err("Try 'give', 'wear' or 'dress' for that.".into());
    }
    for &thing in things {
        check_portable(stage, me, thing)?;
        if stage.world.carrier(thing) == Some(me) {
            check_loose(stage, me, thing)
        } else {
            stage.check_hands_on(me, thing)
        }?;
    }
    let world = &stage.world;
    let prox = match world[prox.parent].prox() {
        Some(theirs) if prox.prep.family() == Prep::With => {
            let is_mine =
                world.keeper_at(theirs) == Some(me) && world.carries(theirs) && theirs.parent != me;
            if is_mine {
                theirs
            } else {
                world.inheritance(first, theirs)
            }
        }
        _ if prox.prep.family() == Prep::With => Prox::near(prox.parent),
        _ => prox,
    };
    let Some(keeper) = world
        .keeper_at(prox)
        .or(world[prox.parent].is_alive().then_some(prox.parent))
        .filter(|&keeper| keeper != me)
    else {
        return place(stage, me, things, prox, false);
    };
    if things.len() > 1 {
        return stage.refuse(
            me,
            keeper,
            "That takes you to {it} for each thing. Put them one at a time.",
        );
    }
    check_loose(stage, me, first)?;
    let _fits = world
        .check_link(first, prox, &[me, keeper])
        .map_err(|unfit| stage.unfit(me, first, prox, unfit))?;
    approach::pursue(
        stage,
        me,
        keeper,
        Goal::Do(Interaction::Put { thing: first, prox }),
    )
}

/// Places all of the things or none.
fn place(stage: &mut Stage, me: Id, things: &[Id], prox: Prox, dropped: bool) -> Outcome {
    let world = &stage.world;
    let refusal = |thing: Id, prox: Prox| {
        let stage = &*stage;
        move |unfit| stage.unfit(me, thing, prox, unfit)
    };
    let check = |&thing: &Id| {
        let agreed: Vec<Id> = [me]
            .into_iter()
            .chain(
                world
                    .keeper(thing)
                    .filter(|_| world.keeper_at(prox).is_none_or(|keeper| keeper == me)),
            )
            .collect();
        world
            .check_link(thing, prox, &agreed)
            .map_err(refusal(thing, prox))
    };
    let links: Vec<CheckedMove> = things.iter().map(check).collect::<Result<_, _>>()?;
    let (first, prox) = (things[0], links[0].prox());
    world
        .check_room_for(things, prox)
        .map_err(refusal(first, prox))?;
    let lifting = Prox::new(Prep::HeldBy, me);
    things.iter().try_for_each(|&thing| {
        world
            .check_room_for(&[thing], lifting)
            .map_err(refusal(thing, lifting))
    })?;
    if let Some(shut) = world.enclosure(prox.parent).filter(|_| prox.parent != me) {
        return stage.refuse(me, shut, "{it} [be] closed. Open {it.them} first.");
    } else if things
        .iter()
        .all(|&thing| world[thing].prox() == Some(prox))
    {
        return Err(stage
            .view(me)
            .phrase(
                "{it} [be] already {place}.",
                &[("it", first)],
                &[("place", &stage.view(me).place_of(first))],
            )
            .into());
    }
    stage.reach(me, first);
    stage.reach(me, prox.parent);
    let template = match prox.prep {
        _ if dropped => "{actor} [put] down {a thing}.",
        _ if stage.world.is_covered(prox.parent) => "{actor} [tuck] {a thing} away.",
        Prep::AttachedTo => "{actor} [attach] {a thing} to {place}.",
        _ => "{actor} [put] {a thing} {prep} {place}.",
    };
    let event = Event::act(me, Notice::Normal, template)
        .with("place", prox.parent)
        .fill("prep", prox.prep.text());
    stage.emit(&with_things(event, &stage.world, things));
    match links[..] {
        [link] if !dropped => stage.world.link_or_flip(link, &[me]),
        _ => links.into_iter().for_each(|link| stage.world.link(link)),
    }
    Ok(())
}
