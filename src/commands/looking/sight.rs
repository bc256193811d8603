//! Looking around.

use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::counted;
use crate::grammar::{Direction, Prep, Words, heading, is_filler};
use crate::narration::{direction_words, lines, paragraph};
use crate::perception::{Bearing, View};
use crate::resolve::{self, ANY, Outcome};
use crate::world::Id;

pub(in crate::commands) const SIGHT: &[Verb] = &[
    Verb {
        names: &["look", "l", "examine", "x", "read"],
        usage: "look\nlook [at] THING\nlook in THING\nlook people",
        help: "Shows the room, or one thing with what it is at and what is at it. Name a thing by any of its words: \
               'look spoon', 'look second mug', 'look ann's ring'. 'look people' names everyone in a crowd.",
        handler: Handler::Run(look),
    },
    Verb {
        names: &["where"],
        usage: "where [THING]",
        help: "Tells exactly where someone or something is in the room. Alone, it tells where you are.",
        handler: Handler::Run(whereabouts),
    },
    Verb {
        names: &["inventory", "i", "inv"],
        usage: "inventory",
        help: "Shows what you hold and wear, and what is in it.",
        handler: Handler::Run(inventory),
    },
    Verb {
        names: &["earshot"],
        usage: "earshot",
        help: "Tells who would make out a whisper, a word and a shout from where you are. It names only those whom you can see.",
        handler: Handler::Run(earshot),
    },
];

/// The most people that `look people` names.
const MOST_LISTED: usize = 500;

fn look(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let view = context.view(me);
    let words = command.words();
    let words = words.list();
    let (prep, name) = match (&words[..], Prep::leading(&words)) {
        ([], _) => {
            context.tell(me, view.describe_room(false));
            return Ok(());
        }
        (["through" | "out" | "towards" | "to", name @ ..], _) if !name.is_empty() => (None, name),
        (_, Some((prep, length))) if length < words.len() => {
            (Some(prep.family()), &words[length..])
        }
        (name, _) => (None, name),
    };
    let id = match resolve::anything(&view, name, ANY) {
        Ok(id) => id,
        Err(question) if question.is_question() => return Err(question),
        Err(miss) => {
            let text = beyond_things(&view, name)
                .or_else(|| scenery(&view, name))
                .ok_or(miss)?;
            context.tell(me, text);
            return Ok(());
        }
    };
    let text = match prep {
        _ if context.world[id].is_alive() => view.describe(id),
        Some(Prep::In) => view.describe_inside(id),
        Some(prep @ (Prep::Under | Prep::Behind)) => view.describe_at(id, prep),
        _ => view.describe(id),
    };
    context.world.note_mention(me, id);
    context.tell(me, text);
    Ok(())
}

/// The crowd, a landmark, someone in the next cell, or a direction across open country.
fn beyond_things(view: &View, name: &[&str]) -> Option<String> {
    let world = view.world();
    if let ["people" | "crowd" | "everyone"] = name {
        return Some(everyone(view));
    }
    if let Some((id, way)) = resolve::landmark(view, name) {
        return Some(view.sighting(id, way));
    }
    for (cell, way) in world.cells_within(view.room, 1) {
        if let Ok(person) = resolve::one(view, name, &world.room(cell).people, ANY) {
            let direction = direction_words(world, Bearing::Away(way));
            return Some(format!(
                "You can see {} {direction}, too far off for more.",
                view.a(person)
            ));
        }
    }
    world.cell_of(view.room)?;
    let direction = Direction::parse(name.first()?)?;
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

fn everyone(view: &View) -> String {
    let people: Vec<Id> = [view.me].into_iter().chain(view.people()).collect();
    if people.len() <= MOST_LISTED {
        return view.who_is_where(&people, None);
    }
    let rest = format!(
        "That leaves {}.",
        counted(people.len() - MOST_LISTED, "other")
    );
    lines([view.who_is_where(&people[..MOST_LISTED], None), rest])
}

/// The sentence of the room's description that speaks of something which has no more to it than that.
fn scenery(view: &View, name: &[&str]) -> Option<String> {
    let is_a_noun = name
        .last()
        .is_some_and(|word| word.len() > 3 && !is_filler(word));
    if !is_a_noun || !view.sees(view.room) {
        return None;
    }
    let mentions = |sentence: &&str| {
        Words::new(sentence)
            .list()
            .windows(name.len())
            .any(|run| run == name)
    };
    let sentence = view.world()[view.room]
        .def
        .description
        .split_inclusive(". ")
        .find(mentions)?;
    Some(format!(
        "{} A closer look shows nothing more.",
        sentence.trim()
    ))
}

fn whereabouts(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let view = context.view(me);
    let id = match &command.words().list()[..] {
        [] | ["am", "i"] => me,
        ["is" | "are", name @ ..] | name => resolve::anything(&view, name, ANY)?,
    };
    context.tell(me, view.whereabouts(id));
    context.world.note_mention(me, id);
    Ok(())
}

fn inventory(context: &mut Context, command: &Command) -> Outcome {
    context.tell(command.me(), context.view(command.me()).inventory());
    Ok(())
}

fn earshot(context: &mut Context, command: &Command) -> Outcome {
    let report = context
        .view(command.me())
        .earshot_report()
        .ok_or("You can see nobody here who might hear you.")?;
    context.tell(command.me(), report);
    Ok(())
}
