//! The names that a character has for others, and the words that others have for them.

use crate::commands::guide::note_done;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, capitalise, cardinal, fold, is_well_known_pronoun, or_list};
use crate::grammar::{Words, is_filler, unquote};
use crate::resolve::{self, Outcome, Refusal, at_most, excerpt};
use crate::rules::expression::check_voice;
use crate::sessions::GuideStep;
use crate::text::Style;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Id, MOST_ACQUAINTANCES, Semblance, World};

pub(in crate::commands) const ACQUAINTANCES: &[Verb] = &[
    Verb {
        names: &["remember", "recog", "dub"],
        usage: "remember NAME as LABEL",
        help: "Gives a stranger or a figure a name of your own, which only you see: 'remember figure as the Tall One'. A label \
               for a mask goes with the mask, whoever wears it, and never follows anyone out of it.",
        handler: Handler::Run(remember),
    },
    Verb {
        names: &["forget"],
        usage: "forget NAME",
        help: "Drops the names that you have for someone, here or elsewhere. They are not told.",
        handler: Handler::Run(forget),
    },
    Verb {
        names: &["acquaintances", "known"],
        usage: "acquaintances [WORDS]",
        help: "Lists those whom you have a name for, with how they looked at the time. With words, it lists only those that fit.",
        handler: Handler::Run(list),
    },
    Verb {
        names: &["appearance", "sdesc", "shortdesc"],
        usage: "appearance [TEXT]\nappearance auto",
        help: "Sets what you are called by those who do not know your name, in a world of strangers: 'appearance a tall woman \
               with red hair'. 'auto' makes one from your pronouns, hair, eyes and clothes.",
        handler: Handler::Run(appearance),
    },
];

const LONGEST_LABEL: usize = 40;
const MOST_LABEL_WORDS: usize = 6;
const MOST_LISTED: usize = 100;
const MOST_OFFERED: usize = 10;

/// Someone as a character's list has them.
struct KnownPerson {
    name: String,
    seen_as: String,
    semblance: Semblance,
}

/// Those whose name or look has all of these words. They go by name, since any other order could pair a mask with a face.
fn entries(world: &World, me: Id, words: &[&str]) -> Vec<KnownPerson> {
    let mut entries = Vec::new();
    for (semblance, known) in world.profile(me).acquaintances.iter() {
        let Some(name) = world.name_known(me, semblance) else {
            continue;
        };
        let own = Words::new(&format!("{name} {}", known.seen_as));
        let own = own.list();
        if words.iter().all(|word| own.contains(word)) {
            entries.push(KnownPerson {
                name,
                seen_as: known.seen_as.clone(),
                semblance: semblance.clone(),
            });
        }
    }
    entries.sort_by_cached_key(|entry| (fold(&entry.name), entry.seen_as.clone()));
    entries
}

/// The one on the list who has just that name; or else someone who is seen here; or else the only one who fits.
fn entry_named(context: &Context, me: Id, typed: &str) -> Result<KnownPerson, Refusal> {
    let words = Words::new(typed);
    let words = words.list();
    let mut listed = entries(&context.world, me, &words);
    let exact = listed
        .iter()
        .position(|entry| Words::new(&entry.name).list() == words);
    if let Some(at) = exact {
        return Ok(listed.swap_remove(at));
    }
    let view = context.view(me);
    let id = match resolve::other_person(&view, &words) {
        Ok(id) => id,
        Err(miss) if miss.is_question() || listed.is_empty() || words.is_empty() => {
            return Err(miss);
        }
        Err(_) if listed.len() == 1 => return Ok(listed.remove(0)),
        Err(_) => {
            let names: Vec<&str> = listed
                .iter()
                .take(MOST_OFFERED)
                .map(|entry| &*entry.name)
                .collect();
            return Err(format!("That could be {}. Give the whole name.", or_list(&names)).into());
        }
    };
    if !view.sees(id) {
        return Err("You would not know them again.".into());
    }
    match view.semblance(id) {
        Some(Semblance::Face(_)) if !context.world.has_strangers() => context.refuse(
            me,
            id,
            "Everyone here knows {it} by name. Only a figure can be given another.",
        ),
        Some(semblance) => Ok(KnownPerson {
            name: view.the(id).into_owned(),
            seen_as: view.look_of(id).indefinite().to_owned(),
            semblance,
        }),
        None => context.refuse(me, id, "Everyone can tell who {it} [be]."),
    }
}

fn remember(context: &mut Context, command: &Command) -> Outcome {
    if command.rest.is_empty() {
        return list(context, command);
    }
    let me = command.me();
    let (name, label) = (command.rest.split_once('='))
        .or_else(|| command.rest.split_once(" as "))
        .ok_or("Remember whom, as what? Try 'remember figure as the Tall One'.")?;
    let label = unquote(label.trim()).trim_end_matches('.');
    check_label(label)?;
    let entry = entry_named(context, me, name)?;
    if !context
        .world
        .give_label(me, &entry.semblance, &entry.seen_as, label)
    {
        return Err(format!(
            "You have labels for {MOST_ACQUAINTANCES} people, which is the most. Use 'forget' first."
        )
        .into());
    }
    let now = context.world.name_known(me, &entry.semblance);
    let now = Style::Person.paint(now.as_deref().unwrap_or(label));
    let text = match entry.semblance {
        Semblance::Mask(_) => format!(
            "You will know {} as {now}, and so anyone who looks the same.",
            entry.name
        ),
        Semblance::Face(_) | Semblance::Disguise(..) => {
            format!("You will know {} as {now}.", entry.name)
        }
    };
    context.tell(me, text);
    Ok(())
}

/// Only its owner reads a label, but they must be able to type it.
fn check_label(label: &str) -> Outcome {
    at_most(LONGEST_LABEL, "A label", label)?;
    let words = Words::new(label);
    let words = words.list();
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '\'' | '’' | '.');
    let is_empty = |word: &&str| {
        is_filler(word)
            || is_well_known_pronoun(word)
            || matches!(
                *word,
                "me" | "myself" | "self" | "someone" | "all" | "everyone"
            )
    };
    if words.len() > MOST_LABEL_WORDS || words.iter().all(is_empty) || !label.chars().all(is_plain)
    {
        return Err(format!(
            "A label is a name of up to {MOST_LABEL_WORDS} plain words, such as 'the Tall One'."
        )
        .into());
    }
    Ok(())
}

fn forget(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    if command.rest.is_empty() {
        return Err("Forget whom? 'acquaintances' lists those whom you know.".into());
    }
    let is_listed = !entries(&context.world, me, &command.words().list()).is_empty();
    let entry = match entry_named(context, me, command.rest) {
        Err(miss) if !miss.is_question() && !is_listed => {
            return Err(format!(
                "You know nobody as \"{}\". 'acquaintances' lists those whom you know.",
                excerpt(command.rest)
            )
            .into());
        }
        found => found?,
    };
    if context.world.acquaintance(me, &entry.semblance).is_none() {
        return Err(format!("You have no name for {}.", entry.name).into());
    }
    context.world.forget_acquaintance(me, &entry.semblance);
    context.tell(
        me,
        format!("You put the name of {} out of your mind.", entry.name),
    );
    Ok(())
}

fn list(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let entries = entries(world, me, &command.words().list());
    let mut names = Vec::new();
    for entry in entries.iter().take(MOST_LISTED) {
        names.push(format!(
            "{} ({})",
            Style::Person.paint(&entry.name),
            entry.seen_as
        ));
    }
    let text = match entries.len() {
        0 if !command.rest.is_empty() => {
            format!("You know nobody who fits \"{}\".", excerpt(command.rest))
        }
        0 if world.has_strangers() => {
            "You do not know anybody's name yet. See 'help strangers'.".to_owned()
        }
        0 => "You know everyone by their face, and have named no figure. See 'help remember'."
            .to_owned(),
        1..=MOST_LISTED => format!("You know {}.", and_list(&names)),
        all => format!(
            "You know {}, and {} more. 'acquaintances WORD' narrows the list.",
            names.join(", "),
            cardinal(all - MOST_LISTED)
        ),
    };
    context.tell(me, text);
    Ok(())
}

fn appearance(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let typed = command.rest.strip_prefix("me=").unwrap_or(command.rest);
    if !typed.is_empty() {
        let is_usual = matches!(
            &*typed.to_lowercase(),
            "auto" | "none" | "nothing" | "default"
        );
        if !is_usual {
            check_voice(context, me)?;
        }
        change_appearance(context, me, (!is_usual).then_some(typed))?;
    }
    let look = context.world.appearance(me).indefinite();
    let text = if context.world.has_strangers() {
        format!("To those who do not know your name, you are {look}.")
    } else {
        format!(
            "{} is how a stranger would see you, but here everyone knows your name.",
            capitalise(look)
        )
    };
    context.tell(me, text);
    if !typed.is_empty() {
        note_done(context, command.me(), GuideStep::Appearance);
    }
    Ok(())
}

/// Those who are looking are told, so that nobody becomes another stranger in plain sight. That comes first, since
/// each must read of it under the name or the look that they have had.
fn change_appearance(context: &mut Context, me: Id, typed: Option<&str>) -> Outcome {
    let world = &context.world;
    let own = typed
        .map(|typed| world.read_appearance(typed))
        .transpose()?;
    let new = world.appearance_from(me, own.as_deref());
    let is_shown = world.has_strangers() && world.person(me).guise().is_none();
    if is_shown && world.appearance(me).text() != new.text() {
        let template = "On a second look, {actor} is {look}.";
        let look = new.indefinite().to_owned();
        let mut event = Event::act(me, Notice::Significant, template).fill("look", look);
        event.personal = true;
        context.emit(&event.except(me));
    }
    context.world.profile_mut(me).appearance = own;
    Ok(())
}
