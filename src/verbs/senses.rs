//! The senses other than sight, and attention.

use super::resolve::ANY;
use super::{Command, Outcome, Stage, Verb, posture, socials};
use crate::english::and_list;
use crate::grammar::Words;
use crate::narration::{direction_words, paragraph};
use crate::perception::{View, din_of_crowd};
use crate::world::Id;
use crate::world::definition::{Band, Notice, Sense};
use crate::world::event::{Event, Part, decibels};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["listen"],
        usage: "listen\nlisten to NAME",
        help: "Alone, it tells what you can hear. With a name it fixes your attention there: you hear and see them as if \
               you were one step closer, and everything else is a little fainter. It lasts until you 'stop', or one of you leaves the room.",
        run: listen,
    },
    Verb {
        names: &["watch"],
        usage: "watch NAME",
        help: "Fixes your attention on someone, just as 'listen to' does.",
        run: watch,
    },
    Verb {
        names: &["smell"],
        usage: "smell [THING]",
        help: "Tells what is in the air, or what something smells of.",
        run: |stage, command| {
            probe(
                stage,
                command,
                &Sense::Smell,
                "{actor} [sniff] at {thing}.",
                "You smell nothing in particular.",
            )
        },
    },
    Verb {
        names: &["taste"],
        usage: "taste [THING]",
        help: "Tells what something tastes of.",
        run: |stage, command| {
            probe(
                stage,
                command,
                &Sense::Taste,
                "{actor} [taste] {thing}.",
                "You taste nothing in particular.",
            )
        },
    },
    Verb {
        names: &["touch", "feel"],
        usage: "touch [THING]\ntouch [ADVERB] NAME['s PART]",
        help: "Tells what something feels like. To touch a person needs their consent.",
        run: touch,
    },
    Verb {
        names: &["sense"],
        usage: "sense",
        help: "Tells what reaches you by vibration, and by any stranger sense that you have.",
        run: sense,
    },
];

/// From these decibels up, what `listen` says of the noise.
const NOISE: [(i32, &str); 4] = [
    (
        81,
        "You would have to raise your voice to be heard even at someone's elbow.",
    ),
    (61, "It is loud enough that words get lost across a table."),
    (
        41,
        "There is enough noise to blur what is said across the room.",
    ),
    (i32::MIN, "It is quiet enough for a voice to carry."),
];

const MOST_SOUNDS: usize = 6;

fn own_text(view: &View, sense: &Sense, id: Id) -> String {
    view.world()[id]
        .def
        .extra
        .senses
        .get(sense)
        .cloned()
        .unwrap_or_default()
}

fn listen(stage: &mut Stage, command: &Command) -> Outcome {
    if !command.rest.is_empty() {
        return watch(stage, command);
    }
    let view = stage.view(command.me);
    let noise = NOISE
        .iter()
        .find(|(from, _)| view.noise() >= *from)
        .map_or("", |(_, text)| text);
    let sounds = [own_text(&view, &Sense::Sound, view.room)]
        .into_iter()
        .chain(view.ongoing(Some(&Sense::Sound), None));
    let text = paragraph(sounds.chain([steady_sounds(&view), noise.to_owned()]));
    stage.tell(command.me, text);
    Ok(())
}

/// The noisy things that have no words of their own, and the noise of the rooms next door.
fn steady_sounds(view: &View) -> String {
    let world = view.world();
    let hears = |source: Id, level: i32| {
        let event = Event::new(source, Part::new(Sense::Sound, level, "."));
        view.perceive(&event)
            .map(|percept| direction_words(world, percept.bearing))
    };
    let noisy = world
        .room(view.room)
        .notable
        .iter()
        .filter(|&&id| world[id].def.ambient > 0.0 && world[id].running().next().is_none());
    let audible = noisy.filter(|&&id| hears(id, decibels(world[id].def.ambient)).is_some());
    let mut sounds: Vec<String> = audible
        .take(MOST_SOUNDS)
        .map(|&id| view.the(id).into_owned())
        .collect();
    if din_of_crowd(world, view.room).is_some() {
        sounds.push("the murmur of the crowd".to_owned());
    }
    let has_own_sound = |room: Id| {
        let mut sources = world.room(room).notable.iter().copied().chain([room]);
        sources.any(|id| !view.ongoing(Some(&Sense::Sound), Some(id)).is_empty())
    };
    for room in world
        .neighbours(view.room)
        .filter(|&room| room != view.room && world.host(room).is_none() && !has_own_sound(room))
    {
        let middle = world.room(room).middle;
        let noise = Some(view.through(middle).noise()).filter(|&noise| noise > view.noise());
        sounds.extend(
            noise
                .and_then(|noise| hears(middle, noise))
                .map(|direction| format!("a din {direction}")),
        );
    }
    sounds.dedup();
    if sounds.is_empty() {
        String::new()
    } else {
        format!("You can hear {}.", and_list(&sounds))
    }
}

fn watch(stage: &mut Stage, &Command { me, verb, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let id = match &words.list()[..] {
        [] => return Err("Watch whom? Try 'watch NAME'.".into()),
        ["to" | "at", name @ ..] | name => stage.find(me, name, ANY)?,
    };
    if id == me || id == stage.world[me].node() {
        return posture::stop_attending(stage, me)
            .then_some(())
            .ok_or("You are already taking in all that you can.".into());
    }
    let seemed = stage.view(me).the(id).into_owned();
    stage.world.attend(me, id);
    let view = stage.view(me);
    let text = match verb {
        _ if view.the(id) != seemed => {
            format!(
                "You study {seemed}, and see through the disguise: it is {}.",
                view.the(id)
            )
        }
        "listen" => {
            let own = [
                view.about(id, "You listen closely to {it}."),
                own_text(&view, &Sense::Sound, id),
            ];
            paragraph(
                own.into_iter()
                    .chain(view.ongoing(Some(&Sense::Sound), Some(id))),
            )
        }
        _ => view.about(id, "You watch {it} closely."),
    };
    stage.tell(me, text);
    Ok(())
}

fn touch(stage: &mut Stage, command: &Command) -> Outcome {
    let (me, words) = (command.me, Words::new(command.rest));
    let world = &stage.world;
    let is_thing =
        |id: Id| !world[id].is_alive() && world.keeper(id).is_none_or(|keeper| keeper == me);
    let of_a_thing = command.rest.is_empty()
        || stage
            .view(me)
            .anything(&words.list(), ANY)
            .is_ok_and(is_thing);
    match world.library().socials.get("touch").cloned() {
        Some(social) if !of_a_thing => socials::perform(stage, command, &social),
        _ => probe(
            stage,
            command,
            &Sense::Touch,
            "{actor} [run] a hand over {thing}.",
            "You feel nothing unusual.",
        ),
    }
}

fn probe(
    stage: &mut Stage,
    &Command { me, rest, .. }: &Command,
    sense: &Sense,
    act: &str,
    nothing: &str,
) -> Outcome {
    let room = stage.world[me].node();
    let id = if rest.is_empty() {
        room
    } else {
        stage.find(me, &Words::new(rest).list(), ANY)?
    };
    let ongoing = if id == room {
        let view = stage.view(me);
        let tremors = if *sense == Sense::Touch {
            view.ongoing(Some(&Sense::Vibration), None)
        } else {
            Vec::new()
        };
        [view.ongoing(Some(sense), None), tremors].concat()
    } else if stage.world[id].is_alive() {
        if id != me && (*sense != Sense::Smell || stage.view(me).band(id) > Band::Nearby) {
            return stage.refuse(
                me,
                id,
                "You would have to be much closer to {it} for that. Try 'approach'.",
            );
        }
        stage.view(me).ongoing(Some(sense), Some(id))
    } else {
        stage.handle(me, id)?;
        stage.emit(&Event::act(me, Notice::Normal, act).with("thing", id));
        stage.view(me).ongoing_in_contact(sense, id)
    };
    let found = paragraph(
        [own_text(&stage.view(me), sense, id)]
            .into_iter()
            .chain(ongoing),
    );
    stage.tell(me, if found.is_empty() { nothing } else { &found });
    Ok(())
}

fn sense(stage: &mut Stage, &Command { me, .. }: &Command) -> Outcome {
    let view = stage.view(me);
    let declared = view
        .world()
        .library()
        .senses
        .iter()
        .map(|def| Sense::from(def.id.clone()));
    let found = paragraph(
        [Sense::Vibration]
            .into_iter()
            .chain(declared)
            .flat_map(|sense| view.ongoing(Some(&sense), None)),
    );
    stage.tell(
        me,
        if found.is_empty() {
            "You sense nothing out of the ordinary."
        } else {
            &found
        },
    );
    Ok(())
}
