//! Looking around.

use super::resolve::{ANY, noun_fit};
use super::{Command, Outcome, Stage, Verb};
use crate::english::{Noun, counted};
use crate::grammar::{Direction, Prep, Words, heading, is_filler};
use crate::narration::{direction_words, lines, paragraph};
use crate::perception::{Bearing, View};
use crate::world::Id;
use crate::world::definition::Cell;

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["look", "l", "examine", "x", "read"],
        usage: "look\nlook [at] THING\nlook in THING\nlook people",
        help: "Shows the room, or one thing with what it is at and what is at it. Name a thing by any of its words: \
               'look spoon', 'look second mug', 'look ann's ring'. 'look people' names everyone in a crowd.",
        run: look,
    },
    Verb {
        names: &["where"],
        usage: "where [THING]",
        help: "Tells exactly where someone or something is in the room. Alone, it tells where you are.",
        run: whereabouts,
    },
    Verb {
        names: &["inventory", "i", "inv"],
        usage: "inventory",
        help: "Shows what you hold and wear, and what is in it.",
        run: inventory,
    },
    Verb {
        names: &["earshot"],
        usage: "earshot",
        help: "Tells who would make out a whisper, a word and a shout from where you are, and who else could by listening closely. \
               It names only those whom you can see, and never tells whether they are listening.",
        run: earshot,
    },
];

/// The most people that `look people` names.
const MOST_LISTED: usize = 500;

fn look(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    let (prep, name) = match (&words[..], Prep::leading(&words)) {
        (["through" | "out" | "towards" | "to", name @ ..], _) if !name.is_empty() => (None, name),
        (_, Some((prep, length))) if length < words.len() => {
            (Some(prep.family()), &words[length..])
        }
        _ => (None, &words[..]),
    };
    if name.is_empty() {
        stage.tell(me, stage.view(me).describe_room(false));
        return Ok(());
    }
    let text = match stage.find(me, name, ANY) {
        Ok(id) if prep == Some(Prep::In) && !stage.world[id].is_alive() => {
            stage.view(me).describe_inside(id)
        }
        Ok(id)
            if matches!(prep, Some(Prep::Under | Prep::Behind)) && !stage.world[id].is_alive() =>
        {
            stage.view(me).describe_at(id, prep.unwrap_or(Prep::Under))
        }
        Ok(id) => stage.view(me).describe(id),
        Err(miss) if miss.choices.is_empty() => {
            let view = stage.view(me);
            beyond_things(&view, name)
                .or_else(|| scenery(&view, name))
                .ok_or(miss)?
        }
        Err(miss) => return Err(miss),
    };
    stage.tell(me, text);
    Ok(())
}

/// The crowd, a landmark, or a direction across open country.
fn beyond_things(view: &View, name: &[&str]) -> Option<String> {
    if let ["people" | "crowd" | "everyone"] = name {
        let mut people: Vec<Id> = [view.me].into_iter().chain(view.people()).collect();
        let more = people.split_off(people.len().min(MOST_LISTED)).len();
        let more = if more > 0 {
            format!("That leaves {}.", counted(more, "other"))
        } else {
            String::new()
        };
        return Some(lines([view.who_is_where(&people, None), more]));
    }
    if let Some((id, way)) = landmark_named(view, name) {
        return Some(view.sighting(id, way));
    }
    for (cell, way) in view.world().cells_within(view.room, 1) {
        if let Ok(person) = view.one(name, &view.world().room(cell).people, ANY) {
            return Some(format!(
                "You can see {} {}, too far off for more.",
                view.a(person),
                direction_words(view.world(), Bearing::Away(way))
            ));
        }
    }
    let direction =
        Direction::parse(name.first()?).filter(|_| view.world().cell_of(view.room).is_some())?;
    let that_way = view
        .landmarks()
        .into_iter()
        .filter(|(_, way)| heading(*way) == direction);
    let sightings = paragraph(that_way.map(|(id, way)| view.sighting(id, way)));
    Some(if sightings.is_empty() {
        "Nothing stands out that way.".to_owned()
    } else {
        sightings
    })
}

/// The nearest landmark that answers to the words, by its name or by what it seems to be from here.
pub(super) fn landmark_named(view: &View, words: &[&str]) -> Option<(Id, Cell)> {
    view.landmarks().into_iter().find(|&(id, way)| {
        noun_fit(&view.world()[id].def.name, words)
            .or_else(|| noun_fit(&Noun::new(&view.landmark_name(id, way)), words))
            .is_some()
    })
}

/// The sentence of the room's description that speaks of something which has no more to it than that.
fn scenery(view: &View, name: &[&str]) -> Option<String> {
    let description =
        Some(&view.world()[view.room].def.description).filter(|_| view.sees(view.room))?;
    let is_a_noun = name
        .last()
        .is_some_and(|word| word.len() > 3 && !is_filler(word));
    let mentions = |sentence: &&str| {
        Words::new(sentence)
            .list()
            .windows(name.len())
            .any(|run| run == name)
    };
    let sentence = description
        .split_inclusive(". ")
        .find(mentions)
        .filter(|_| is_a_noun)?;
    Some(format!(
        "{} A closer look shows nothing more.",
        sentence.trim()
    ))
}

fn whereabouts(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let id = match &words.list()[..] {
        [] | ["am", "i"] => me,
        ["is" | "are", name @ ..] | name => stage.find(me, name, ANY)?,
    };
    stage.tell(me, stage.view(me).whereabouts(id));
    Ok(())
}

fn inventory(stage: &mut Stage, &Command { me, .. }: &Command) -> Outcome {
    stage.tell(me, stage.view(me).inventory());
    Ok(())
}

fn earshot(stage: &mut Stage, &Command { me, .. }: &Command) -> Outcome {
    let report = stage.view(me).earshot_report();
    stage.tell(
        me,
        report.ok_or("You can see nobody here who might hear you.")?,
    );
    Ok(())
}
