//! Socials: verbs of expression that are only data, and compose with adverbs, targets, things and speech.

use std::sync::Arc;

use super::resolve::ANY;
use super::speech::SAY;
use super::{Command, Outcome, Refusal, Stage, approach};
use crate::english::or_list;
use crate::grammar::{Words, before_quote, split_at_word, unquote};
use crate::perception::View;
use crate::text::template;
use crate::world::definition::{Manner, Reach, Social};
use crate::world::event::{Event, Part, When, decibels};
use crate::world::{Gesture, Goal, Id, Interaction, Millis, Timer};

/// How long the look that a social leaves on a face lasts.
const FACE_MS: Millis = 120_000;

const MOST_SUGGESTED: usize = 8;

pub(super) fn plain_gesture(social: Arc<Social>) -> Gesture {
    Gesture {
        social,
        adverb: None,
        prep: None,
        thing: None,
        part: None,
        words: None,
    }
}

pub(super) fn perform(stage: &mut Stage, command: &Command, social: &Arc<Social>) -> Outcome {
    let (phrase, quoted) = before_quote(command.rest).unwrap_or((command.rest, ""));
    let gesture = Gesture {
        adverb: command.adverb.map(str::to_owned),
        words: Some(unquote(quoted).to_owned()).filter(|words| !words.is_empty()),
        ..plain_gesture(social.clone())
    };
    let (target, gesture) = read(&stage.view(command.me), &Words::new(phrase).list(), gesture)?;
    if let Some(target) = target {
        stage.mention(command.me, target);
    }
    aim(stage, command.me, target, gesture)
}

/// Reads the words as they stand, or else with one of them as an adverb, whole or begun.
fn read(view: &View, words: &[&str], gesture: Gesture) -> Result<(Option<Id>, Gesture), Refusal> {
    let miss = match read_objects(view, words, gesture.clone()) {
        Err(miss) if gesture.adverb.is_none() && miss.choices.is_empty() => miss,
        read => return read,
    };
    let adverbs = &view.world().library().adverbs;
    let with_adverb = |at: usize, adverb: &str| {
        read_objects(
            view,
            &[&words[..at], &words[at + 1..]].concat(),
            Gesture {
                adverb: Some(adverb.to_owned()),
                ..gesture.clone()
            },
        )
    };
    if let Some(at) = words.iter().position(|word| adverbs.contains_key(*word)) {
        return with_adverb(at, words[at]);
    }
    // A name that is not here must not be taken for the start of an adverb.
    let is_a_name = |word: &str| view.world().player(word).is_some();
    for at in (0..words.len().min(6)).filter(|&at| words[at].len() > 1 && !is_a_name(words[at])) {
        let following = adverbs.range::<str, _>((
            std::ops::Bound::Included(words[at]),
            std::ops::Bound::Unbounded,
        ));
        let begun: Vec<&str> = following
            .map(|(adverb, _)| adverb.as_str())
            .take_while(|adverb| adverb.starts_with(words[at]))
            .collect();
        match begun.first().map(|first| with_adverb(at, first)) {
            Some(Ok(read)) if begun.len() == 1 => return Ok(read),
            Some(Ok(_)) => {
                return Err(format!(
                    "Do you mean {}?",
                    or_list(&begun[..begun.len().min(MOST_SUGGESTED)])
                )
                .into());
            }
            _ => {}
        }
    }
    Err(miss)
}

fn read_objects(
    view: &View,
    words: &[&str],
    mut gesture: Gesture,
) -> Result<(Option<Id>, Gesture), Refusal> {
    let (world, social) = (view.world(), gesture.social.clone());
    let carried = |words: &[&str]| {
        view.one(words, &world.load(view.me)[1..], ANY)
            .ok()
            .filter(|_| social.with.is_some())
    };
    let is_prep =
        |word: &str| social.preps.iter().any(|prep| prep == word) || matches!(word, "to" | "at");
    let mut words = words.strip_prefix(&["hands", "with"]).unwrap_or(words);
    if let Some((thing, before)) =
        split_at_word(words, &["with"]).and_then(|(before, after)| Some((carried(after)?, before)))
    {
        (gesture.thing, words) = (Some(thing), before);
    } else if !social.preps.is_empty() {
        let end = words
            .iter()
            .position(|word| is_prep(word))
            .unwrap_or(words.len());
        if let Some(thing) = carried(&words[..end]) {
            (gesture.thing, words) = (Some(thing), &words[end..]);
        }
    }
    if let [first, name @ ..] = words
        && is_prep(first)
    {
        gesture.prep = social.preps.iter().find(|prep| prep == first).cloned();
        words = if name.is_empty() { words } else { name };
    }
    if words.is_empty() {
        return Ok((None, gesture));
    }
    let is_part = |part: &[&str]| matches!(part, [part] | ["left" | "right", part] if world.library().body_parts.iter().any(|known| known == part));
    let on_the = || {
        split_at_word(words, &["on"]).and_then(|(name, part)| Some((view.person(name).ok()?, part)))
    };
    let (target, part) = match view
        .owner_in(words)
        .or_else(on_the)
        .filter(|(owner, part)| world[*owner].is_alive() && is_part(part))
    {
        Some((owner, part)) => (owner, Some(part.join(" "))),
        None => {
            let id = view.anything(words, &|world, id| world[id].is_alive())?;
            // What someone else has about them is as much theirs to allow as their hand is.
            match world.keeper(id).filter(|&keeper| keeper != view.me) {
                Some(keeper) => (keeper, Some(world[id].def.name.text().to_owned())),
                None => (id, None),
            }
        }
    };
    // "Shake Ann's hand" names the part that the social has already.
    let is_its_own =
        |part: &String| clause(&gesture, true).contains(&format!("{{target's}} {part}"));
    gesture.part = part.filter(|part| !is_its_own(part));
    if (gesture.part.is_some() || !world[target].is_alive())
        && clause(&gesture, true).contains("{target's}")
    {
        return Err(format!(
            "That is done to a person as a whole: '{} NAME'.",
            social.verb
        )
        .into());
    }
    Ok((Some(target), gesture))
}

/// The social that "take Ann's hand" means, if there is one.
pub(super) fn taking_of_part(view: &View, words: &[&str]) -> Option<(Id, Gesture)> {
    let (person, [part]) = view
        .owner_in(words)
        .filter(|(owner, _)| view.world()[*owner].is_alive() && *owner != view.me)?
    else {
        return None;
    };
    let asked = format!("take {{target's}} {part}");
    let social = view
        .world()
        .library()
        .socials
        .values()
        .find(|social| social.asks.as_ref() == Some(&asked))?;
    Some((person, plain_gesture(social.clone())))
}

/// Goes as near as the social needs, and does it or asks.
pub(super) fn aim(stage: &mut Stage, me: Id, target: Option<Id>, gesture: Gesture) -> Outcome {
    stage.check_voice(me)?;
    let social = &gesture.social;
    match target {
        None if social.needs_target || (gesture.thing.is_some() && social.preps.is_empty()) => {
            let prep = social
                .preps
                .first()
                .map_or(String::new(), |prep| format!("{prep} "));
            return Err(format!(
                "That needs someone or something: '{} {prep}NAME'.",
                social.verb
            )
            .into());
        }
        Some(target) if social.reach > Reach::Far && target != me => {
            if stage.world[target].is_alive() {
                return approach::pursue(
                    stage,
                    me,
                    target,
                    Goal::Do(Interaction::Gesture(Box::new(gesture))),
                );
            }
            stage.handle(me, target)?;
        }
        _ => {}
    }
    show(stage, me, target, &gesture, false);
    Ok(())
}

fn clause(Gesture { social, thing, .. }: &Gesture, aimed: bool) -> String {
    let verb = &social.verb;
    match (&social.with, aimed) {
        (Some(with), _) if thing.is_some() => with.clone(),
        (_, false) => social
            .alone
            .clone()
            .unwrap_or_else(|| format!("{{actor}} [{verb}] {{how}}")),
        (_, true) => social
            .toward
            .clone()
            .unwrap_or_else(|| match social.preps.is_empty() {
                true => format!("{{actor}} [{verb}] {{target}} {{how}}"),
                false => format!("{{actor}} [{verb}] {{how}} {{at}} {{target}}"),
            }),
    }
}

fn at_part(template: &str, gesture: &Gesture) -> String {
    if gesture.part.is_some() {
        template.replacen("{target}", "{target's} {part}", 1)
    } else {
        template.to_owned()
    }
}

/// What is asked. It says all that will be done, since consent is for the act that was asked.
pub(super) fn wish(gesture: &Gesture) -> String {
    let social = &gesture.social;
    let usual = || format!("{} {{at}} {{target}}", social.verb);
    let mut wish = at_part(&social.asks.clone().unwrap_or_else(usual), gesture);
    if gesture.part.is_some() && !template::roles(&wish).any(|role| role == "part") {
        wish.push_str(", by the {part}");
    }
    wish + if gesture.thing.is_some() {
        " {how} with {a thing}"
    } else {
        " {how}"
    }
}

pub(super) fn with_fills<'a>(mut event: Event<'a>, gesture: &'a Gesture) -> Event<'a> {
    let prep = gesture
        .prep
        .as_ref()
        .or(gesture.social.preps.first())
        .filter(|_| event.target.is_some());
    let fills = [
        ("how", gesture.adverb.as_ref()),
        ("at", prep),
        ("part", gesture.part.as_ref()),
    ];
    event.fills.extend(
        fills
            .into_iter()
            .filter_map(|(slot, text)| Some((slot.into(), text?.into()))),
    );
    event
}

/// Does a social that needs nothing more.
pub(super) fn show(
    stage: &mut Stage,
    me: Id,
    target: Option<Id>,
    gesture: &Gesture,
    returned: bool,
) {
    let social = &gesture.social;
    let done = at_part(&clause(gesture, target.is_some()), gesture);
    let is_plain = gesture.adverb.is_none() && gesture.part.is_none() && gesture.thing.is_none();
    let sentence = match &social.returned {
        Some(together) if returned && is_plain => together.clone(),
        _ if returned => format!("{done}, and {{target}} [do] the same in return"),
        _ => done,
    };
    let steps = match gesture
        .adverb
        .as_ref()
        .and_then(|adverb| stage.world.library().adverbs.get(adverb))
    {
        Some(Manner::Subtler) => -1,
        Some(Manner::Bolder) => 1,
        _ => 0,
    };
    let mut part = Part::seen(social.notice.shifted(steps), format!("{sentence}."));
    if let Some(rest) = sentence.strip_prefix("{actor} and {target}") {
        part = part.but(When::Target, format!("You and {{actor}}{rest}."));
    }
    if let Some((sons, sound)) = &social.sound {
        let mut heard = Part::heard(
            *sons,
            format!(
                "You hear {} {{direction}}.",
                sound.replace('{', "{{").replace('[', "[[")
            ),
        );
        heard.strength = decibels(*sons) + 10 * steps;
        part = part.or(heard);
    }
    let loudness = if steps < 0 && gesture.words.is_none() {
        0
    } else {
        SAY.loudness(gesture.adverb.as_deref())
    };
    if gesture.words.is_some() {
        let and = if returned { ". {actor}" } else { " and" };
        part = Part::all(
            format!("{sentence}{and} [say], {{words}}"),
            vec![part, SAY.part(loudness)],
        )
        .but(
            When::Wordless,
            format!("{sentence}{and} [say] something that you cannot make out."),
        );
    }
    let mut event = Event::by(me, part);
    if let Some(target) = target {
        event = event.aimed_at(target).fill("to", "to");
        event.knowing.extend(
            (social.reach == Reach::Intimate && stage.world[target].is_alive()).then_some(target),
        );
    }
    event
        .cast
        .extend(gesture.thing.map(|thing| ("thing".into(), thing)));
    event.quotes = gesture.words.as_deref().into_iter().collect();
    let world = &mut stage.world;
    if let Some(stance) = social.stance.filter(|stance| {
        world[me]
            .prox()
            .is_some_and(|prox| stance.allows(prox.prep))
    }) {
        world.body_mut(me).stance = stance;
    }
    if let Some(face) = &social.face {
        world.body_mut(me).face = Some(face.clone());
        world.set_timer(me, Timer::FaceRelaxes, FACE_MS);
    }
    stage.express(with_fills(event, gesture), loudness);
}
