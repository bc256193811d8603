//! Socials: verbs of expression that are only data, and compose with adverbs, targets, things and speech.

use super::speech::express;
use super::voices::{loudness, spoken_part};
use crate::context::Context;
use crate::text::template;
use crate::world::definition::{Manner, Reach};
use crate::world::event::{Event, Part, Quotes, When, decibels};
use crate::world::{Gesture, Id, Millis, Timer, Voice, World};

/// How long the look that a social leaves on a face lasts.
const FACE_MS: Millis = 120_000;

/// How a clause begins that has both for its subject.
const BOTH: &str = "{actor} and {target}";

/// Whether the one who was asked does the same in turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reply {
    None,
    InKind,
}

/// The template of a social, without its full stop.
pub fn clause(gesture: &Gesture, is_aimed: bool) -> String {
    let social = &gesture.social;
    let verb = &social.verb;
    if let (Some(with), Some(_)) = (&social.with, gesture.thing) {
        return with.clone();
    }
    let authored = if is_aimed {
        &social.toward
    } else {
        &social.alone
    };
    match authored {
        Some(clause) => clause.clone(),
        None if !is_aimed => format!("{{actor}} [{verb}] {{how}}"),
        None if social.preps.is_empty() => format!("{{actor}} [{verb}] {{target}} {{how}}"),
        None => format!("{{actor}} [{verb}] {{how}} {{at}} {{target}}"),
    }
}

/// Whether a social's own wording is aimed at a part of its target, as that of a handshake is.
pub fn is_aimed_at_part(gesture: &Gesture) -> bool {
    clause(gesture, true).contains("{target's}")
}

fn at_part(template: &str, gesture: &Gesture) -> String {
    match gesture.part {
        Some(_) => template.replacen("{target}", "{target's} {part}", 1),
        None => template.to_owned(),
    }
}

/// What is asked. It says all that will be done, since consent is for the act that was asked.
pub fn wish(gesture: &Gesture) -> String {
    let social = &gesture.social;
    let asks = social
        .asks
        .clone()
        .unwrap_or_else(|| format!("{} {{at}} {{target}}", social.verb));
    let mut wish = at_part(&asks, gesture);
    if gesture.part.is_some() && !template::roles(&wish).any(|role| role == "part") {
        wish.push_str(", by the {part}");
    }
    wish.push_str(" {how}");
    if gesture.thing.is_some() {
        wish.push_str(" with {a thing}");
    }
    wish
}

/// Gives an event the slots `how`, `at` and `part`.
pub fn with_fills<'a>(mut event: Event<'a>, gesture: &'a Gesture) -> Event<'a> {
    if let Some(adverb) = &gesture.adverb {
        event = event.fill("how", adverb);
    }
    if let (Some(prep), Some(_)) = (
        gesture.prep.as_ref().or(gesture.social.preps.first()),
        event.target,
    ) {
        event = event.fill("at", prep);
    }
    if let Some(part) = &gesture.part {
        event = event.fill("part", part);
    }
    event
}

/// Does a social that needs nothing more.
pub fn show_gesture(
    context: &mut Context,
    me: Id,
    target: Option<Id>,
    gesture: &Gesture,
    reply: Reply,
) {
    let social = &gesture.social;
    let (event, level) = gesture_event(&context.world, me, target, gesture, reply);
    let world = &mut context.world;
    if let (Some(stance), Some(prox)) = (social.stance, world[me].prox())
        && world.allows_stance(stance, prox)
    {
        world.body_mut(me).set_posture(stance);
    }
    if let Some(face) = &social.face {
        world.body_mut(me).face = Some(face.clone());
        world.set_timer(me, Timer::FaceRelaxes, FACE_MS);
    }
    express(context, event, level);
}

/// With how loud it is.
pub(super) fn gesture_event<'a>(
    world: &World,
    me: Id,
    target: Option<Id>,
    gesture: &'a Gesture,
    reply: Reply,
) -> (Event<'a>, i32) {
    let social = &gesture.social;
    let sentence = sentence(gesture, target.is_some(), reply);
    let boldness = boldness(world, gesture);
    let mut part = wordless_part(gesture, &sentence, boldness);
    // A subtle gesture stays at the table even in a scene.
    let level = if boldness < 0 && gesture.words.is_none() {
        0
    } else {
        loudness(Voice::Say, gesture.adverb.as_deref())
    };
    if gesture.words.is_some() {
        let is_question = gesture
            .words
            .as_ref()
            .is_some_and(|words| words.ends_with('?'));
        let verb = if is_question { "ask" } else { "say" };
        let and = if reply == Reply::InKind {
            ". {actor}"
        } else {
            " and"
        };
        part = Part::all(
            format!("{sentence}{and} [{verb}] {{in}}, {{words}}"),
            vec![part, spoken_part(Voice::Say, level)],
        )
        .but(
            When::Wordless,
            format!("{sentence}{and} [say] something that you cannot make out."),
        );
    }
    let mut event = Event::by(me, part);
    if let Some(target) = target {
        event = event.aimed_at(target).fill("to", "to");
        if social.reach == Reach::Intimate && world[target].is_alive() {
            event = event.known_to(target);
        }
    }
    if let Some(thing) = gesture.thing {
        event = event.with("thing", thing);
    }
    if let Some(prox) = gesture.place {
        event = event
            .with("place", prox.parent)
            .fill("prep", prox.prep.text());
    }
    if let Some(words) = &gesture.words {
        event.quotes = Quotes::spoken(words, gesture.tongue.as_ref());
    }
    (with_fills(event, gesture), level)
}

fn sentence(gesture: &Gesture, is_aimed: bool, reply: Reply) -> String {
    let done = at_part(&clause(gesture, is_aimed), gesture);
    if gesture.place.is_some() && !is_aimed {
        return format!("{done} {{prep}} {{place}}");
    } else if reply == Reply::None {
        return done;
    }
    let is_whole = gesture.part.is_none() && gesture.thing.is_none();
    match &gesture.social.returned {
        Some(together) if is_whole && gesture.adverb.is_none() => together.clone(),
        Some(together) if is_whole && together.starts_with(BOTH) && !together.contains(',') => {
            format!("{together} {{how}}")
        }
        _ => format!("{done}, and {} in return", reversed(gesture)),
    }
}

/// The plain act, done by its target to its actor, who has just been named.
fn reversed(gesture: &Gesture) -> String {
    let plain = clause(&Gesture::plain(gesture.social.clone()), true);
    let mut reversed = String::new();
    for piece in at_part(&plain, gesture).split_inclusive('}') {
        let (text, slot) = piece.split_at(piece.find('{').unwrap_or(piece.len()));
        reversed.push_str(text);
        reversed.push_str(&match slot {
            // An empty slot takes the space before it away.
            "{how}" => "{}".to_owned(),
            "{target}" => "{actor.them}".to_owned(),
            "{target's}" => "{actor.their}".to_owned(),
            _ if slot.starts_with("{actor") => slot.replacen("actor", "target", 1),
            _ => slot.replacen("target", "actor", 1),
        });
    }
    reversed
}

/// How many bands farther off its adverb has it noticed.
fn boldness(world: &World, gesture: &Gesture) -> i32 {
    match gesture
        .adverb
        .as_ref()
        .and_then(|adverb| world.library().adverbs.get(adverb))
    {
        Some(Manner::Subtler) => -1,
        Some(Manner::Bolder) => 1,
        Some(Manner::Plain) | None => 0,
    }
}

/// The sight of it, or for those who miss that, any sound that it makes.
fn wordless_part<'a>(gesture: &Gesture, sentence: &str, boldness: i32) -> Part<'a> {
    let social = &gesture.social;
    let mut seen = Part::seen(social.notice.shifted(boldness), format!("{sentence}."));
    if let Some(rest) = sentence.strip_prefix(BOTH) {
        seen = seen.but(When::Target, format!("You and {{actor}}{rest}."));
    }
    let Some((sons, sound)) = &social.sound else {
        return seen;
    };
    let sound = sound.replace('{', "{{").replace('[', "[[");
    let mut heard = Part::heard(*sons, format!("You hear {sound} {{direction}}."));
    heard.strength = decibels(*sons) + 10 * boldness;
    seen.or(heard)
}
