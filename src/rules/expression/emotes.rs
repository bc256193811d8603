//! A player's own prose, with names that each reader sees in their own terms and speech that travels as sound.

use super::speech::{follow_speech, plays_to_room, warn_of_lost_words};
use super::tongues::warn_if_not_understood;
use super::voices::spoken_part;
use crate::context::Context;
use crate::english::{and_list, capitalise};
use crate::perception::Reception;
use crate::resolve::{Outcome, excerpt};
use crate::sessions::PoseForm;
use crate::world::definition::{Band, Manner, Notice};
use crate::world::event::{CastRole, Event, Genre, Part, Prose, Quotes};
use crate::world::{Actor, Emote, Id, World};

/// The most people among whom an emote is seen across the room, and the most among whom it is seen in the vicinity.
const SMALL_COMPANY: usize = 12;
const LARGE_COMPANY: usize = 40;

/// What `loudly` adds, in decibels.
const ONE_BAND: i32 = 20;

pub fn emote(context: &mut Context, actor: Actor, emote: &Emote) -> Outcome {
    let me = actor.id();
    let event = emote_event(&context.world, me, emote);
    let witnesses = context.emit(&event);
    context.note_form_of_pose(me, || PoseForm::Emote(emote.manner));
    tell_how_it_landed(context, &event, emote);
    tell_of_slips(context, me, emote);
    let levels = emote.quotes.iter().map(|quote| quote.loudness);
    let level = levels.max().unwrap_or(0);
    follow_speech(context, &event, level, witnesses);
    Ok(())
}

pub(super) fn emote_event<'a>(world: &World, me: Id, emote: &'a Emote) -> Event<'a> {
    let template = emote.template.as_str();
    let mut seen = Part::seen(Notice::Normal, template);
    seen.strength = visibility(world, me, emote.manner);
    let mut parts = vec![seen];
    let loudest = emote.quotes.iter().max_by_key(|quote| quote.loudness);
    if let Some(quote) = loudest {
        parts.push(spoken_part(quote.voice, quote.loudness));
    }
    let mut event = Event::by(me, Part::all(template, parts)).with(CastRole::Author, me);
    for (number, &id) in emote.cast.iter().enumerate() {
        event = event.with(CastRole::Mentioned(format!("r{number}")), id);
    }
    event.quotes = Quotes::posed(&emote.quotes);
    for listener in emote.quotes.iter().filter_map(|quote| quote.listener) {
        if !event.involved().any(|id| id == listener) {
            event = event.with("listener", listener);
        }
    }
    if emote.manner == Manner::Subtler {
        event.prose = Some(Prose::Discreet);
    } else {
        open_to_room(world, &mut event);
    }
    event.personal = true;
    event.genre = Genre::Pose;
    event
}

/// An act of someone's own that is perceived just as their ordinary emote would be.
pub fn seen_as_a_pose<'a>(world: &World, me: Id, template: &'a str) -> Event<'a> {
    let mut event = Event::act(me, Notice::Normal, template);
    event.part.strength = visibility(world, me, Manner::Plain);
    event.personal = true;
    open_to_room(world, &mut event);
    event
}

fn open_to_room(world: &World, event: &mut Event) {
    event.prose = Some(Prose::Open);
    if plays_to_room(world, event.source) {
        event.farthest = Band::Nearby;
    }
}

/// In decibels. A crowd masks sight as its din masks sound.
fn visibility(world: &World, me: Id, manner: Manner) -> i32 {
    let company = world.room(world[me].node()).people.len();
    let notice = if manner == Manner::Subtler || company > LARGE_COMPANY {
        Notice::Normal
    } else if company > SMALL_COMPANY {
        Notice::Significant
    } else {
        Notice::Dramatic
    };
    let strength = notice
        .min(world.library().emotes.unwrap_or(notice))
        .strength();
    match manner {
        Manner::Bolder => strength + ONE_BAND,
        Manner::Plain | Manner::Subtler => strength,
    }
}

fn tell_how_it_landed(context: &mut Context, event: &Event, emote: &Emote) {
    let me = event.source;
    let view = context.view(me);
    let is_named = |id: Id| event.involved().any(|named| named == id);
    let mut named: Vec<Reception> = view.receptions(event, is_named).collect();
    // The order in which they are found would tell who is attending to something.
    named.sort_by_key(|one| event.involved().position(|id| id == one.id));
    let everyone = || view.receptions(event, |_| true);
    let missed: Vec<Id> = named
        .iter()
        .filter(|one| !one.sees)
        .map(|one| one.id)
        .collect();
    let remedy = match emote.manner {
        Manner::Plain => "You could move closer, or 'loudly emote'.",
        Manner::Subtler | Manner::Bolder => "You could move closer.",
    };
    let warning = if everyone().any(|one| one.sees) {
        match missed[..] {
            [] => String::new(),
            [only] => view.about(only, &format!("{{it}} [don't] seem to see that. {remedy}")),
            _ => {
                let names = capitalise(&and_list(&view.names_of(&missed)));
                format!("{names} don't seem to see that. {remedy}")
            }
        }
    } else if !missed.is_empty() {
        let names = and_list(&view.names_of(&missed));
        format!("Nobody seems to see that, not even {names}. {remedy}")
    } else if !view.sees(view.room) {
        "Nobody that you know of is near enough to notice.".to_owned()
    } else if everyone().next().is_none() {
        "There seems to be nobody here to see that.".to_owned()
    } else if everyone().any(|one| one.hears) {
        format!("Your words carry, but nobody seems to see the rest. {remedy}")
    } else {
        format!("Nobody seems to see that. {remedy}")
    };
    context.tell(me, warning);
    for one in named {
        if one.sees && one.made_out < one.addressed {
            let to_them = emote
                .quotes
                .iter()
                .filter(|quote| quote.listener == Some(one.id));
            let level = to_them.map(|quote| quote.loudness).min().unwrap_or(0);
            warn_of_lost_words(context, me, one.id, one.made_out, level);
        }
        if one.made_out > 0 {
            warn_if_not_understood(context, event, one.id);
        }
    }
}

/// Tells the author of a whisper that did not last, of names that were not found, and once of a pronoun that their
/// mask does not hide.
fn tell_of_slips(context: &mut Context, me: Id, emote: &Emote) {
    if let Some(number) = emote.raised_voice {
        let opening = emote.quotes[number]
            .words
            .lines()
            .next()
            .unwrap_or_default();
        context.tell(me, format!("You said \"{}\" in an ordinary voice. To stay quiet, a quotation needs a verb such as \"whispers\" in its own sentence.", excerpt(opening)));
    }
    tell_of_unknown_names(context, me, emote);
    let is_masked = context
        .world
        .person(me)
        .guise()
        .is_some_and(|guise| guise.figure.is_some());
    if emote.has_own_pronoun
        && is_masked
        && let Some(session) = context.sessions.get_mut(me)
        && !std::mem::replace(&mut session.knows_pronouns_show, true)
    {
        context.tell(me, "Your face is hidden, but your pronouns are shown as you write them. To others you are \"they\".");
    }
}

pub fn tell_of_unknown_names(context: &mut Context, me: Id, emote: &Emote) {
    if !emote.unknown_names.is_empty() {
        let quoted = |name: &String| format!("\"{}\"", excerpt(name));
        let names: Vec<String> = emote.unknown_names.iter().map(quoted).collect();
        let names = and_list(&names);
        context.tell(me, format!("You cannot tell who or what here is meant by {names}, so that is shown as you wrote it."));
    }
}
