//! Verbs that builders' reactions give a meaning: new ones, and the usual ones on things that they would not
//! otherwise apply to, as in `follow trail` or `read sign`.

use super::verb::{Command, Handler, Reading};
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::{Direction, Prep, is_same_verb};
use crate::perception::Occasion;
use crate::resolve::{self, ANY, Outcome, Refusal};
use crate::rules::{self, Deed, Ruling, VerbMatch};
use crate::world::definition::{Condition, Reaction, Trigger};
use crate::world::{Action, Consent, Id, TypedWords, World};

/// What in a room reacts to a verb.
struct Takers {
    things: Vec<Id>,
    /// The room, if it takes the verb alone, or its area or the world does.
    room: Option<Id>,
}

fn reactions_to<'w>(
    world: &'w World,
    id: Id,
    verbs: &[&str],
) -> impl Iterator<Item = &'w Reaction> {
    let is_one_of_them = move |own: &str| verbs.iter().any(|verb| is_same_verb(verb, own));
    let reactions =
        rules::verb_holders(world, id).flat_map(|holder| &world[holder].def.extra.reactions);
    reactions
        .filter(move |reaction| matches!(&reaction.on, Trigger::Verb(own) if is_one_of_them(own)))
}

pub(super) fn takes(world: &World, id: Id, verbs: &[&str]) -> bool {
    reactions_to(world, id, verbs).next().is_some()
}

/// The room, if it takes whatever words follow the verb, and they name nothing else that takes it.
fn taker_of_words(world: &World, takers: &Takers, verbs: &[&str], named: Option<Id>) -> Option<Id> {
    if named.is_some_and(|id| takers.things.contains(&id)) {
        return None;
    }
    let takes_words =
        |&room: &Id| reactions_to(world, room, verbs).any(|reaction| reaction.usage.is_some());
    takers.room.filter(takes_words)
}

/// Keeps the words after a verb for its reactions, and returns what they name.
fn note_typed(context: &mut Context, command: &Command, takers: &Takers) -> Option<Id> {
    let named = if command.rest.is_empty() {
        None
    } else {
        object(context, command, takers).ok()
    };
    context.world.typed = Some(TypedWords {
        typist: command.me(),
        text: command.rest.to_owned(),
        named,
    });
    named
}

/// As [`read`], and keeps the words for the verb's reactions.
pub(super) fn read_and_keep(context: &mut Context, command: &Command) -> Option<Reading> {
    let takers = takers(context, command.me(), &[command.verb])?;
    note_typed(context, command, &takers);
    read(context, command)
}

/// The verbs here that have help, the nearest first. One that is only for a higher role is left out.
pub(super) fn with_help(context: &Context, me: Id) -> Vec<(&str, &Reaction)> {
    let world = &context.world;
    let room = world[me].node();
    let mut found: Vec<(&str, &Reaction)> = Vec::new();
    for id in world
        .room(room)
        .notable
        .iter()
        .copied()
        .chain(rules::verb_holders(world, room))
    {
        let is_allowed = |condition: &Condition| match condition {
            Condition::Of(_, inner) if matches!(**inner, Condition::Role(_)) => Occasion::new(
                id,
                Some(me),
            )
            .all_hold(world, &context.cache, std::slice::from_ref(condition)),
            _ => true,
        };
        for reaction in &world[id].def.extra.reactions {
            if let Trigger::Verb(verb) = &reaction.on
                && reaction.help.is_some()
                && found.iter().all(|(listed, _)| listed != verb)
                && reaction.when.iter().all(is_allowed)
                && (world[id].kind().is_node() || context.view(me).can_name(id))
            {
                found.push((verb, reaction));
            }
        }
    }
    found
}

/// `None` if nothing that can be named here does.
fn takers(context: &Context, me: Id, verbs: &[&str]) -> Option<Takers> {
    let world = &context.world;
    let room = world[me].node();
    let mut things: Vec<Id> = world
        .room(room)
        .notable
        .iter()
        .copied()
        .filter(|&id| takes(world, id, verbs))
        .collect();
    if !things.is_empty() {
        let view = context.view(me);
        things.retain(|&id| view.can_name(id));
    }
    let room = takes(world, room, verbs).then_some(room);
    (room.is_some() || !things.is_empty()).then_some(Takers { things, room })
}

/// Whether anything that can be named here reacts to a verb.
pub(super) fn is_taken(context: &Context, me: Id, verb: &str) -> bool {
    takers(context, me, &[verb]).is_some()
}

/// What a verb alone is done to, if the room or just one thing in it reacts to it.
pub(super) fn sole_taker(context: &Context, command: &Command) -> Option<Id> {
    let takers = takers(context, command.me(), &[command.verb])?;
    match takers.things[..] {
        [only] => takers.room.or(Some(only)),
        _ => takers.room,
    }
}

/// What the words after a verb name, with or without a preposition before it.
fn object(context: &Context, command: &Command, takers: &Takers) -> Result<Id, Refusal> {
    let view = context.view(command.me());
    let words = command.words();
    let words = words.list();
    let name = match Prep::leading(&words) {
        Some((_, length)) => &words[length..],
        None => words.strip_prefix(&["to"]).unwrap_or(&words),
    };
    match resolve::anything(&view, name, &|_, id| takers.things.contains(&id)) {
        Ok(id) => Ok(id),
        Err(miss) => resolve::anything(&view, &words, ANY).map_err(|_| miss),
    }
}

/// A word that is no usual verb. `None` if nothing here gives it a meaning.
pub(super) fn read(context: &Context, command: &Command) -> Option<Reading> {
    let verb = command.verb;
    let takers = takers(context, command.me(), &[verb])?;
    let named = object(context, command, &takers);
    let found = match (
        command.words().list().is_empty(),
        takers.room,
        &takers.things[..],
    ) {
        (true, Some(only), _) | (true, None, &[only]) => Ok(only),
        (true, None, _) => Err(format!("{} what?", capitalise(verb)).into()),
        (false, ..) => taker_of_words(
            &context.world,
            &takers,
            &[verb],
            named.as_ref().ok().copied(),
        )
        .map_or(named, Ok),
    };
    Some(found.and_then(|thing| {
        if !takes(&context.world, thing, &[verb]) {
            return Err(format!(
                "You cannot {verb} {}.",
                context.view(command.me()).the(thing)
            )
            .into());
        }
        Ok(Action::Use {
            thing,
            verb: verb.to_owned(),
        })
    }))
}

/// A verb, done to whatever the words after it name.
fn deed_as_typed<'v>(context: &Context, command: &Command, verb: &'v str) -> Deed<'v> {
    let words = command.words();
    let list = words.list();
    let view = context.view(command.me());
    let name = Prep::leading(&list).map_or(&list[..], |(_, length)| &list[length..]);
    let mut deed = Deed::alone(verb);
    if !name.is_empty() {
        deed.object = resolve::anything(&view, name, ANY).ok();
    }
    deed
}

/// What builders make of a direction in which there is no way: a `Before` may refuse it, and the room may have it as
/// a verb. `None` if they make nothing of it.
pub(super) fn try_missing_way(context: &mut Context, command: &Command) -> Option<Outcome> {
    let actor = command.actor;
    let consent = Consent::of(actor);
    if let Err(refusal) = rules::check_before(
        context,
        actor,
        consent,
        Deed::alone("go"),
        VerbMatch::OrAnyVerb,
    ) {
        return Some(Err(refusal));
    }
    let name = Direction::parse(command.verb).map_or(command.verb, |direction| direction.name);
    let deed = Deed::on(name, context.world[actor.id()].node());
    match rules::consult(context, actor, consent, deed) {
        Ok(Ruling::Allowed) => None,
        ruling => Some(ruling.map(drop)),
    }
}

/// Sets off the `After` reactions to a verb that is no action, such as `look`.
pub(super) fn note_shown(context: &mut Context, command: &Command, word: &str) {
    let world = &context.world;
    let me = command.me();
    if world.exists(me)
        && rules::is_watched(world, me)
        && world[me].is_present()
        && !context.archive.is_waiting()
    {
        let room = world[me].node();
        let deeds = [word, command.verb].map(|verb| deed_as_typed(context, command, verb));
        rules::note_done(context, command.actor, room, &deeds, VerbMatch::Named);
    }
}

/// Asks builders' rules about the very word that was typed, and its verb, wherever they will not be asked the same
/// about the action. There is no action if the verb only shows something, or could make nothing of its words.
pub(super) fn ask_about_wording(
    context: &mut Context,
    command: &Command,
    word: &str,
    action: Option<&Action>,
) -> Result<Ruling, Refusal> {
    let me = command.me();
    let deeds = action
        .map(|action| rules::deeds_of(&context.world, me, action))
        .unwrap_or_default();
    if !deeds
        .iter()
        .any(|deed| deed.is_preventable && deed.verb == command.verb)
    {
        rules::check_climate(context, me, command.verb)?;
    }
    let both = [word, command.verb];
    let verbs = if is_same_verb(word, command.verb) {
        &both[..1]
    } else {
        &both
    };
    if rules::is_watched(&context.world, me) {
        let is_an_act = !matches!(command.vocabulary.find(command.verb), Some(verb) if matches!(verb.handler, Handler::Run(_)));
        let matching = if is_an_act && action.is_none() {
            VerbMatch::OrAnyVerb
        } else {
            VerbMatch::Named
        };
        for verb in verbs {
            if !deeds.iter().any(|deed| is_same_verb(deed.verb, verb)) {
                let deed = deed_as_typed(context, command, verb);
                rules::check_before(
                    context,
                    command.actor,
                    Consent::of(command.actor),
                    deed,
                    matching,
                )?;
            }
        }
    }
    let Some(takers) = takers(context, me, verbs) else {
        return Ok(Ruling::Allowed);
    };
    let named = note_typed(context, command, &takers);
    let named = if command.words().list().is_empty() {
        takers.room
    } else {
        taker_of_words(&context.world, &takers, verbs, named).or(named)
    };
    let Some(object) = named else {
        return Ok(Ruling::Allowed);
    };
    for verb in verbs {
        let will_be_asked = deeds
            .iter()
            .any(|deed| deed.object == Some(object) && is_same_verb(deed.verb, verb));
        if !will_be_asked
            && rules::consult(
                context,
                command.actor,
                Consent::of(command.actor),
                Deed::on(verb, object),
            )? == Ruling::Replaced
        {
            context.world.note_mention(me, object);
            return Ok(Ruling::Replaced);
        }
    }
    Ok(Ruling::Allowed)
}
