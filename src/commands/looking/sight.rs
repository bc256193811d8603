//! Looking around.

use crate::commands::trade::describe_ware;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{counted, or_list};
use crate::grammar::{Direction, Prep, Words, heading, is_filler, items};
use crate::narration::{direction_words, lines, paragraph};
use crate::perception::{Bearing, View};
use crate::resolve::{self, ANY, Outcome, Refusal};
use crate::rules::passage::ways_from;
use crate::text::Style;
use crate::world::Id;

pub(in crate::commands) const SIGHT: &[Verb] = &[
    Verb {
        names: &["look", "l", "examine", "x"],
        usage: "look\nlook [at] THING\nlook in THING\nlook people|places|briefly",
        help: "Shows the room, or one thing with what it is at and what is at it. Name a thing by any of its words: \
               'look spoon', 'look second mug', 'look ann's ring'. 'look people' names everyone in a crowd, \
               'look places' tells where you could sit, and 'look briefly' leaves out the description.",
        handler: Handler::Run(look),
    },
    Verb {
        names: &["exits"],
        usage: "exits",
        help: "Tells the ways out of where you are.",
        handler: Handler::Run(exits),
    },
    Verb {
        names: &["where"],
        usage: "where [THING]",
        help: "Tells exactly where someone or something is in the room. Alone, it tells where you are, and everyone whom you can see.",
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
/// The most things in the list of one `look`, and the most places that `look places` names.
const MOST_AT_ONCE: usize = 10;

fn look(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let view = context.view(me);
    let words = command.words();
    let words = words.list_with_commas();
    let sights = match &words[..] {
        [] => vec![Sight::of_no_one_thing(view.describe_room(false))],
        ["briefly"] | ["around", "briefly"] => {
            vec![Sight::of_no_one_thing(view.describe_room(true))]
        }
        words => sights(&view, words)?,
    };
    for sight in sights {
        if let Some(id) = sight.thing {
            context.world.note_mention(me, id);
        }
        // A report of what a player wrote must name them.
        let world = &context.world;
        let described = sight.thing.and_then(|id| {
            let named = world.handiwork(id).name.as_ref().map(|(_, author)| author);
            world
                .players_description_for(me, id)
                .map(|(_, author)| author)
                .or(named)
        });
        match described.map(|author| author.by.clone()) {
            Some(author) => context.relay_from(&[me], &sight.text, &author),
            None => context.tell(me, sight.text),
        }
    }
    Ok(())
}

/// What one look shows.
struct Sight {
    text: String,
    /// What "it" means afterwards.
    thing: Option<Id>,
}

impl Sight {
    fn of_no_one_thing(text: String) -> Self {
        Self { text, thing: None }
    }
}

/// The words as one name, as one with an adverb after it, or as a list.
fn sights(view: &View, words: &[&str]) -> Result<Vec<Sight>, Refusal> {
    let miss = match sight(view, words) {
        Ok(sight) => return Ok(vec![sight]),
        Err(miss) => miss,
    };
    let listed = items(words);
    match words {
        _ if miss.is_question() => Err(miss),
        [name @ .., last] if view.world().library().adverbs.contains_key(*last) => Ok(vec![sight(
            view,
            if name.is_empty() { &["here"] } else { name },
        )?]),
        _ if (2..=MOST_AT_ONCE).contains(&listed.len()) => listed
            .into_iter()
            .map(|item| sight(view, &words[item]))
            .collect(),
        _ => Err(miss),
    }
}

fn sight(view: &View, words: &[&str]) -> Result<Sight, Refusal> {
    let (prep, name) = match (words, Prep::leading(words)) {
        (["through" | "out" | "towards" | "to" | "for", name @ ..], _) if !name.is_empty() => {
            (None, name)
        }
        (_, Some((prep, length))) if length < words.len() => {
            (Some(prep.family()), &words[length..])
        }
        (name, _) => (None, name),
    };
    let id = match resolve::wearer_or_thing(view, name) {
        Ok(id) => id,
        Err(question) if question.is_question() => return Err(question),
        Err(miss) => {
            let text = beyond_things(view, name)
                .or_else(|| features(view, name))
                .or_else(|| describe_ware(view, name))
                .or_else(|| scenery(view, name));
            return text.map(Sight::of_no_one_thing).ok_or(miss);
        }
    };
    let text = match prep {
        _ if view.world()[id].is_alive() => view.describe(id),
        Some(Prep::In) => view.describe_inside(id),
        Some(prep @ (Prep::Under | Prep::Behind)) => view.describe_at(id, prep),
        _ => view.describe(id),
    };
    Ok(Sight {
        text,
        thing: Some(id),
    })
}

/// "Ann's face" is no thing of its own, and is seen by looking at Ann.
fn features(view: &View, name: &[&str]) -> Option<String> {
    let (owner, part) = resolve::owner_in(view, name)?;
    let is_a_feature =
        matches!(
            part,
            ["face"
                | "eyes"
                | "hair"
                | "hand"
                | "hands"
                | "feet"
                | "clothes"
                | "clothing"
                | "outfit"]
        );
    (is_a_feature && view.world()[owner].is_alive()).then(|| view.describe(owner))
}

/// The crowd, a landmark, someone in the next cell, or a direction across open country.
fn beyond_things(view: &View, name: &[&str]) -> Option<String> {
    let world = view.world();
    if let ["people" | "crowd" | "everyone"] = name {
        return Some(everyone(view));
    } else if let ["places" | "seats"] = name {
        return Some(places(view));
    }
    let herd: Vec<Id> = resolve::herd(view, name).take(MOST_LISTED).collect();
    if !herd.is_empty() {
        return Some(view.who_is_where(&herd, None));
    }
    if let Some(barrier) = resolve::barrier_alongside(view, name) {
        return Some(view.describe_far_face(barrier));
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
    let mut that_way = view.landmarks();
    that_way.retain(|(_, way)| heading(*way) == direction);
    let sightings = view.sightings(&that_way);
    Some(if sightings.is_empty() {
        "Nothing stands out that way.".to_owned()
    } else {
        sightings
    })
}

fn everyone(view: &View) -> String {
    listing(view, [view.me].into_iter().chain(view.people()).collect())
}

fn listing(view: &View, people: Vec<Id>) -> String {
    if people.len() <= MOST_LISTED {
        return view.who_is_where(&people, None);
    }
    let rest = format!(
        "That leaves {}.",
        counted(people.len() - MOST_LISTED, "other")
    );
    lines([view.who_is_where(&people[..MOST_LISTED], None), rest])
}

/// Where one could sit, with seats at a table counted as the table, and who is where.
fn places(view: &View) -> String {
    let world = view.world();
    let mut names = Vec::new();
    for id in world.subtree(view.room) {
        if world[id].def.seats == 0 || world.carrier(id).is_some() || !view.sees(id) {
            continue;
        }
        let table = world[id]
            .parent()
            .filter(|&parent| world[parent].def.surface && view.sees(parent));
        let name = match table {
            Some(table) => format!("at {}", view.the(table)),
            None => format!("on {}", view.the(id)),
        };
        if !names.contains(&name) && names.len() < MOST_AT_ONCE {
            names.push(name);
        }
    }
    let seats = if names.is_empty() {
        "You see no seats here, but you can 'approach' anything that 'look' shows.".to_owned()
    } else {
        format!("You could sit {}.", or_list(&names))
    };
    lines([seats, everyone(view)])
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
        [] => {
            let elsewhere =
                Style::Aside.paint("'scenes where' shows where others are, if they allow it.");
            let others = listing(&view, view.people().collect());
            context.tell(me, lines([view.whereabouts(me), others, elsewhere]));
            return Ok(());
        }
        ["am", "i"] => me,
        ["is" | "are", name @ ..] | name => resolve::wearer_or_thing(&view, name)?,
    };
    context.tell(me, view.whereabouts(id));
    context.world.note_mention(me, id);
    Ok(())
}

fn exits(context: &mut Context, command: &Command) -> Outcome {
    let view = context.view(command.me());
    let mut text = view.ways_out();
    if text.is_empty() || context.world.cell_of(view.room).is_some() {
        text = paragraph([text, ways_from(context, view.me)]);
    }
    context.tell(command.me(), text);
    Ok(())
}

fn inventory(context: &mut Context, command: &Command) -> Outcome {
    context.tell(command.me(), context.view(command.me()).inventory());
    Ok(())
}

fn earshot(context: &mut Context, command: &Command) -> Outcome {
    let report = context.view(command.me()).earshot_report();
    context.tell(command.me(), report);
    Ok(())
}
