//! From the words of each verb of writing to its action.

use super::naming::{NamedPage, at_hand, named_page, names_and_texts, thing_as};
use crate::commands::community::{character_named, check_not_a_guest};
use crate::commands::speaking::{read_social, trailing_language};
use crate::commands::verb::{Command, Reading};
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::{Amount, Words};
use crate::narration::without_article;
use crate::resolve::{self, Refusal, at_most, first_that_works};
use crate::rules::writing::{fetch, why_unalterable};
use crate::text::laid_out;
use crate::world::definition::{Fluency, WritingForm};
use crate::world::{Action, Id, Ink, PenAct, Penwork, World};

const LONGEST_SIGNATURE: usize = 60;

fn penwork(context: &Context, command: &Command, thing: Id, act: PenAct) -> Reading {
    if act.is_expression() {
        check_not_a_guest(context, command)?;
    }
    let work = Penwork { thing, act };
    fetch(context, command.actor, &work)?;
    Ok(Action::Penwork(Box::new(work)))
}

/// As [`named_page`], refusing what holds no writing.
fn written_page(context: &Context, command: &Command, typed: &str) -> Result<NamedPage, Refusal> {
    if typed.is_empty() {
        let verb = command.verb;
        return Err(format!("{} what? 'help {verb}' shows how.", capitalise(verb)).into());
    }
    let found = named_page(context, command.me(), typed)?;
    if context.world.writable(found.thing).is_none() {
        let refusal = "{it} [be] not a letter, a book or anything else that is written on.";
        return context.refuse(command.me(), found.thing, refusal);
    }
    Ok(found)
}

/// Each way in which the line parts at one of these words.
fn splits<'t>(typed: &'t str, joints: &[&str]) -> Vec<(&'t str, &'t str)> {
    let lower = typed.to_ascii_lowercase();
    let mut found = Vec::new();
    for joint in joints {
        let places = lower.match_indices(joint).take(4);
        found.extend(places.map(|(at, _)| (&typed[..at], &typed[at + joint.len()..])));
    }
    found
}

pub(super) fn read(context: &Context, command: &Command) -> Reading {
    let NamedPage { thing, page } = written_page(context, command, command.rest)?;
    let page = page.unwrap_or(1);
    penwork(context, command, thing, PenAct::Read { page })
}

pub(super) fn write(context: &Context, command: &Command) -> Reading {
    const USAGE: &str = "Write on what, and what? Try 'write on paper: Come at once.'";
    if written_page(context, command, command.rest).is_ok() {
        return Err(USAGE.into());
    }
    let world = &context.world;
    let me = command.me();
    let readings = names_and_texts(command.rest)
        .into_iter()
        .map(|(name, text)| {
            let (name, language) = match trailing_language(world, name) {
                Some((name, language)) => (name, Some(language)),
                None => (name, world.usual_language(me)),
            };
            Ok((written_page(context, command, name)?, language, text))
        });
    // A slip in what is set off as the name must not be written down as text, and perhaps in the wrong language.
    let is_set_off = |at: usize| command.rest[..at].split(' ').count() <= 10;
    let most = match command.rest.find([':', '=', '"', '“']) {
        Some(at) if is_set_off(at) => 2,
        _ => usize::MAX,
    };
    let (NamedPage { thing, page }, language, text) =
        first_that_works(readings.take(most)).ok_or(USAGE)??;
    // "Write letter to Bob" is not yet the letter.
    if most == usize::MAX
        && let Some(name) = text.strip_prefix("to ")
        && character_named(world, name).is_ok()
    {
        return Err("Put the words down first, as in 'write on paper: Come at once.' Then 'post' it, or 'give' it.".into());
    }
    let text = laid_out(text).into_owned();
    if text.is_empty() {
        return Err(USAGE.into());
    }
    let skill = language.map(|language| (language, world.fluency(me, language)));
    if let Some((language, Fluency::NONE)) = skill {
        return Err(format!("You know no {}.", without_article(&language.name)).into());
    }
    let language = skill.map(|(language, skill)| (language.id.clone(), skill));
    let ink = Ink::Words { text, language };
    penwork(context, command, thing, PenAct::Write { page, ink })
}

pub(super) fn sign(context: &Context, command: &Command) -> Reading {
    let world = &context.world;
    let (typed, alias) = match thing_as(command.rest) {
        Some((typed, alias)) if !alias.is_empty() => (typed, Some(alias)),
        _ => (command.rest, None),
    };
    let NamedPage { thing, page } = written_page(context, command, typed)?;
    if alias.is_none() && world.person(command.me()).guise().is_some() {
        return Err(
            "Your own name would give you away. Say which to sign: 'sign letter as A Friend'."
                .into(),
        );
    }
    let name = alias.unwrap_or(world.name_of(command.actor));
    at_most(LONGEST_SIGNATURE, "A signature", name)?;
    let ink = Ink::Signature {
        name: name.to_owned(),
        is_genuine: alias.is_none(),
    };
    penwork(context, command, thing, PenAct::Write { page, ink })
}

pub(super) fn erase(context: &Context, command: &Command) -> Reading {
    let NamedPage { thing, page } = written_page(context, command, command.rest)?;
    let page = page.unwrap_or(context.world.pages_used(thing).max(1));
    penwork(context, command, thing, PenAct::Erase { page })
}

pub(super) fn tear(context: &Context, command: &Command) -> Reading {
    let typed = command.rest.strip_suffix(" up").unwrap_or(command.rest);
    let NamedPage { thing, page } = written_page(context, command, typed)?;
    let is_meant_whole = command.words().list().contains(&"up");
    if page.is_none()
        && !is_meant_whole
        && context.world.writing_form(thing) == Some(WritingForm::Book)
    {
        return Err(
            "Name a page, as in 'tear page 2 from book', or 'tear up' the whole of it.".into(),
        );
    }
    penwork(context, command, thing, PenAct::Tear { page })
}

pub(super) fn seal(context: &Context, command: &Command) -> Reading {
    let me = command.me();
    let with_stamp = splits(command.rest, &[" with "])
        .into_iter()
        .map(|(name, stamp)| {
            let is_own = |world: &World, id| world.carrier(id) == Some(me);
            let stamp = resolve::anything(&context.view(me), &Words::new(stamp).list(), &is_own)?;
            Ok((written_page(context, command, name)?, Some(stamp)))
        });
    let plain = std::iter::once_with(|| Ok((written_page(context, command, command.rest)?, None)));
    let (NamedPage { thing, .. }, stamp) =
        first_that_works(with_stamp.chain(plain)).ok_or("Seal what?")??;
    penwork(context, command, thing, PenAct::Seal { stamp })
}

pub(super) fn unseal(context: &Context, command: &Command) -> Reading {
    let view = context.view(command.me());
    let thing = match resolve::anything(&view, &command.words().list(), &|world, id| {
        world.is_sealed(id)
    }) {
        Ok(thing) if context.world.writable(thing).is_some() => thing,
        _ => written_page(context, command, command.rest)?.thing,
    };
    penwork(context, command, thing, PenAct::Unseal)
}

/// What cannot be read is held up to be seen, as `present` does.
pub(super) fn show(context: &Context, command: &Command) -> Reading {
    const USAGE: &str = "Show what, to whom? Try 'show letter to ann'.";
    let view = context.view(command.me());
    let readings = splits(command.rest, &[" to "])
        .into_iter()
        .map(|(name, person)| {
            let found = named_page(context, command.me(), name)?;
            Ok((
                found,
                resolve::other_person(&view, &Words::new(person).list())?,
            ))
        });
    let is_writable = |id: &Id| context.world.writable(*id).is_some();
    match first_that_works(readings).ok_or(USAGE)? {
        Ok((NamedPage { thing, page }, to))
            if is_writable(&thing) && !context.world.is_sealed(thing) =>
        {
            let page = page.unwrap_or(1);
            return penwork(context, command, thing, PenAct::Show { page, to });
        }
        Err(miss) if !miss.is_question() || miss.choices.iter().any(is_writable) => {
            return Err(miss);
        }
        // The social knows to choose the one that is the shower's own.
        _ => {}
    }
    let present = context.world.library().socials.get("present");
    read_social(context, command, present.ok_or(USAGE)?)
}

pub(super) fn pin(context: &Context, command: &Command) -> Reading {
    let (name, board) = match splits(command.rest, &[" to ", " on ", " onto "]).pop() {
        Some((name, board)) => (name, Some(named_page(context, command.me(), board)?.thing)),
        None => (
            command.rest,
            at_hand(&context.view(command.me()), WritingForm::Board),
        ),
    };
    let board = board.ok_or("There is no notice board here.")?;
    let note = written_page(context, command, name.strip_suffix(" up").unwrap_or(name))?;
    penwork(context, command, note.thing, PenAct::Pin { board })
}

pub(super) fn unpin(context: &Context, command: &Command) -> Reading {
    let typed = match command.rest.parse::<u16>() {
        Ok(number) => format!("note {number}"),
        Err(_) => command.rest.to_owned(),
    };
    let note = written_page(context, command, &typed)?.thing;
    Ok(Action::Take {
        things: vec![note],
        amount: Amount::Exactly(1),
    })
}

fn counter(context: &Context, me: Id) -> Result<Id, Refusal> {
    let world = &context.world;
    let view = context.view(me);
    let is_counter = |&id: &Id| world[id].def.extra.post_office.is_some() && view.can_name(id);
    let found = world.subtree(view.room).into_iter().find(is_counter);
    found.ok_or("There is no post office here. Out of character, 'mail' writes to a player, and 'boards post' to everyone.".into())
}

pub(super) fn post(context: &Context, command: &Command) -> Reading {
    // "Post notice on board".
    if !splits(command.rest, &[" on "]).is_empty()
        && let Ok(pinning) = pin(context, command)
    {
        return Ok(pinning);
    }
    let counter = counter(context, command.me())?;
    let readings = splits(command.rest, &[" to ", " for "])
        .into_iter()
        .map(|(name, person)| {
            let letter = written_page(context, command, name)?.thing;
            Ok((letter, character_named(&context.world, person)?))
        });
    let (letter, recipient) =
        first_that_works(readings).ok_or("Post what, to whom? Try 'post letter to ann'.")??;
    if recipient.account.is_a_guests() {
        return Err("A guest has no address.".into());
    }
    let to = recipient.key.clone();
    penwork(context, command, letter, PenAct::Post { counter, to })
}

pub(super) fn collect(context: &Context, command: &Command) -> Reading {
    let is_post = |word: &&str| matches!(*word, "my" | "letter" | "letters" | "post" | "mail");
    if !command.words().list().iter().all(is_post) {
        return Err(
            "'collect' asks for your letters at a post office. To pick something up, 'get' it."
                .into(),
        );
    }
    let counter = counter(context, command.me())?;
    penwork(context, command, counter, PenAct::Collect)
}

/// The thing and the text of `rename` and `redescribe`. "Nothing" is no text.
fn alteration<'t>(
    context: &Context,
    command: &Command<'t>,
    usage: &str,
) -> Result<(Id, Option<&'t str>), Refusal> {
    let me = command.me();
    let view = context.view(me);
    let (name, text) = thing_as(command.rest)
        .or_else(|| command.rest.split_once(" to "))
        .filter(|(_, text)| !text.is_empty())
        .ok_or(usage)?;
    let thing = resolve::anything(&view, &Words::new(name).list(), &|world, id| {
        world.carrier(id) == Some(me)
    })?;
    if thing == me {
        return Err(usage.into());
    } else if let Some(reason) = why_unalterable(&view, thing) {
        return context.refuse(me, thing, reason);
    }
    Ok((
        thing,
        (!text.eq_ignore_ascii_case("nothing")).then_some(text),
    ))
}

pub(super) fn rename(context: &Context, command: &Command) -> Reading {
    let usage = "Try 'rename cloak as sea-green cloak'. To change your own name, use 'character rename NAME'.";
    let (thing, name) = alteration(context, command, usage)?;
    penwork(
        context,
        command,
        thing,
        PenAct::Rename(name.map(str::to_owned)),
    )
}

pub(super) fn redescribe(context: &Context, command: &Command) -> Reading {
    let usage =
        "Try 'redescribe cloak as It is lined with red.' For yourself, use 'describe TEXT'.";
    let (thing, text) = alteration(context, command, usage)?;
    let text = text
        .map(|text| laid_out(text).into_owned())
        .filter(|text| !text.is_empty());
    penwork(context, command, thing, PenAct::Redescribe(text))
}
