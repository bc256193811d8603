//! Verbs that builders' reactions give a meaning: new ones, and the usual ones on things that they would not
//! otherwise apply to, as in `follow trail` or `read sign`.

use super::verb::{Command, Reading};
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::Prep;
use crate::resolve::{self, ANY, Refusal};
use crate::rules::{self, Deed, Ruling, is_same_verb};
use crate::world::definition::Trigger;
use crate::world::{Action, Consent, Id, World};

/// What in a room reacts to a verb.
struct Takers {
    things: Vec<Id>,
    /// The room, if it takes the verb alone.
    room: Option<Id>,
}

fn takes(world: &World, id: Id, verbs: &[&str]) -> bool {
    let is_one_of_them = |own: &str| verbs.iter().any(|verb| is_same_verb(verb, own));
    let mut reactions = world[id].def.extra.reactions.iter();
    reactions.any(|reaction| matches!(&reaction.on, Trigger::Verb(own) if is_one_of_them(own)))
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
    let found = match (
        command.words().list().is_empty(),
        takers.room,
        &takers.things[..],
    ) {
        (true, Some(only), _) | (true, None, &[only]) => Ok(only),
        (true, None, _) => Err(format!("{} what?", capitalise(verb)).into()),
        (false, ..) => object(context, command, &takers),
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
    let Some(takers) = takers(context, me, verbs) else {
        return Ok(Ruling::Allowed);
    };
    let named = if command.words().list().is_empty() {
        takers.room
    } else {
        object(context, command, &takers).ok()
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
