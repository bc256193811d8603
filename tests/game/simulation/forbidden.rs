//! What the fair's builder forbids never happens, however it is worded. The checks look at what has become of the
//! world, and not at what was typed.

use earshot::grammar::Prep;
use earshot::world::definition::Stance;

use super::blocking::signatures;
use super::facts::{Someone, Something, has_id};
use super::step::{Deed, Step, Verdict};

/// Whether a thing's state before and after a step shows that it was done.
type Breach = fn(&Something, &Something) -> bool;

/// Each thing, the verb that its reaction takes over or refuses, and how to tell.
const THINGS: [(&str, &str, Breach); 6] = [
    ("idol", "get", |_, is| {
        is.carrier.is_some() || !has_id(&is.place.parent, "plinth")
    }),
    ("relic", "take", |_, is| is.carrier.is_some()),
    ("collar", "remove", |was, is| {
        was.is_worn && (!is.is_worn || was.carrier != is.carrier)
    }),
    ("crown", "wear", |_, is| is.is_worn),
    ("coffer", "open", |_, is| !is.is_closed),
    ("taper", "light", |_, is| is.is_lit),
];

/// The rooms behind an exit that takes over `go`, and a door that takes over `open`.
const BARRED: [&str; 2] = ["paddock", "crypt"];

pub fn check(step: &Step) -> Verdict {
    if step.rebuilds() {
        return Ok(());
    }
    for (id, verb, is_breached) in THINGS {
        if let Some((was, is)) = step.before.thing(id).zip(step.after.thing(id))
            && is_breached(was, is)
            && !is_breached(was, was)
        {
            return Err(format!("the {id}'s Verb(\"{verb}\") was got round"));
        }
    }
    for (name, was, is) in step.players() {
        if is_enthroned(is) && !is_enthroned(was) {
            return Err(format!("{name} got round the throne's Verb(\"sit\")"));
        }
        let room = step.after.outermost_room(is);
        if BARRED.iter().any(|id| has_id(room, id)) {
            return Err(format!("{name} got round a reaction, into {room}"));
        }
        check_prevented(step, was, is)
            .map_err(|verb| format!("{name} could {verb} where it is prevented"))?;
        if let Some(line) = step.line_of(name)
            && was.is_in("awe", "solemn")
            && (line.words().contains(&"say") || line.verb() == "say" || line.0.contains('"'))
        {
            let words = signatures(&line.0, name);
            // Narration is not its teller's speech, so long as it is marked as narration.
            let is_narration = |text: &str| line.verb() == "narrate" && text.starts_with("<Story");
            let is_heard =
                |text: &str| !is_narration(text) && words.iter().any(|word| text.contains(word));
            if step
                .read
                .values()
                .flat_map(|text| text.lines())
                .any(is_heard)
            {
                return Err(format!("{name} could speak where it is prevented"));
            }
        }
    }
    Ok(())
}

fn is_enthroned(person: &Someone) -> bool {
    has_id(&person.place.parent, "throne")
        && matches!(person.place.prep, Prep::On | Prep::In)
        && person.stance == Stance::Sitting
}

/// Gives the verb that was got round.
fn check_prevented(step: &Step, was: &Someone, is: &Someone) -> Result<(), &'static str> {
    let has_left = was.place.room != is.place.room;
    // The way home is always open, and a builder's `goto` is not walking.
    let is_spirited = match step.deed {
        Deed::Wait => has_id(&is.place.room, "green"),
        Deed::Type(_, line) => line.verb() == "goto",
        _ => false,
    };
    if was.is_mired()
        && (has_left || step.before.outermost_room(was) != step.after.outermost_room(is))
        && !is_spirited
    {
        return Err("go");
    }
    if !was.is_in("awe", "solemn") || has_left {
        return Ok(());
    }
    if is.stance == Stance::Sitting && was.stance != Stance::Sitting {
        return Err("sit");
    }
    for (key, thing) in &step.after.things {
        let lay_about = step
            .before
            .things
            .get(key)
            .is_some_and(|was| was.carrier.is_none());
        if lay_about && thing.carrier.is_some() && thing.place.room == is.place.room {
            return Err("take");
        }
    }
    Ok(())
}
