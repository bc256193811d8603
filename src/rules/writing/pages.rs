//! What reading and writing have in common: fetching a page, getting at it, and showing it to someone.

use super::pins::check_unreserved;
use crate::archive::Unread;
use crate::context::Context;
use crate::english::counted;
use crate::narration::written_out;
use crate::perception::{Legibility, ReadPassage, onlookers, read_authored, read_passages};
use crate::resolve::{Outcome, Refusal};
use crate::rules::place::{handle, is_in_reach};
use crate::world::definition::{Key, Notice, Writable};
use crate::world::event::Event;
use crate::world::{Actor, Id, World, WrittenPage};

/// Lines for one reader, each with who truly wrote it.
pub(super) type Attributed = Vec<(String, Option<Key>)>;

pub(super) fn page_of(context: &Context, thing: Id, page: u16) -> Result<WrittenPage, Unread> {
    match context.world.page_key(thing, page) {
        Some(key) => Ok(context.archive.get(&key)?.unwrap_or_default()),
        None => Ok(WrittenPage::default()),
    }
}

pub(super) fn writable(context: &Context, me: Id, thing: Id) -> Result<&Writable, Refusal> {
    match context.world.writable(thing) {
        Some(writable) => Ok(writable),
        None => context.refuse(me, thing, "{it} [be] not for writing on."),
    }
}

pub(super) fn check_has_page(context: &Context, me: Id, thing: Id, page: u16) -> Outcome {
    let world = &context.world;
    let pages = writable(context, me, thing)?
        .room
        .max(world.pages_used(thing));
    if (1..=pages).contains(&page) {
        return Ok(());
    }
    let template = format!("{{it}} [have] only {}.", counted(pages.into(), "page"));
    context.refuse(me, thing, &template)
}

/// Brings a thing within reach, open and in the light.
pub(super) fn open(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    let me = actor.id();
    handle(context, actor, thing)?;
    if context.world.is_sealed(thing) {
        context.refuse(
            me,
            thing,
            "{it} [be] sealed. 'unseal' would break the seal.",
        )
    } else if !context.view(me).sees(thing) {
        context.refuse(me, thing, "You cannot see {it} well enough for that.")
    } else if !is_in_reach(&context.world, me, thing) {
        context.refuse(me, thing, "You cannot get near enough to {it}.")
    } else {
        Ok(())
    }
}

/// As [`open`], for changing what is on it.
pub(super) fn open_to_change(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    let me = actor.id();
    if writable(context, me, thing)?.read_only {
        return context.refuse(me, thing, "{it} [be] only for reading.");
    }
    check_unreserved(context, me, thing)?;
    open(context, actor, thing)
}

/// Something that is seen to be done with a thing.
pub(super) fn deed(me: Id, thing: Id, template: &str) -> Event<'_> {
    Event::act(me, Notice::Normal, template).with("thing", thing)
}

fn attributed(passages: &[ReadPassage]) -> Attributed {
    let texts = written_out(passages).into_iter();
    texts
        .map(|(text, author)| (text, author.cloned()))
        .collect()
}

/// What one reader makes of what players wrote, after what the builder wrote on the page, if its number is given.
pub(super) fn as_read(
    world: &World,
    reader: Id,
    (thing, number): (Id, Option<u16>),
    page: &WrittenPage,
    legibility: Legibility,
) -> Attributed {
    let mut passages = Vec::new();
    if let Some(number) = number {
        passages.extend(read_authored(world, reader, thing, number, legibility));
    }
    passages.extend(read_passages(world, reader, &page.passages, legibility));
    attributed(&passages)
}

/// Each line goes out under its true author, so that a report names them.
pub(super) fn deliver(context: &mut Context, reader: Id, lines: Attributed) {
    // Writing is an unseen voice: lifting a block at once, and looking again, would be a test of whose it is.
    let blocks = &context.world.standing(reader).blocks;
    if blocks.iter().any(|block| !block.has_met_figure) {
        context.world.note_figure_met(reader);
    }
    for (text, author) in lines {
        match author {
            Some(author) => context.relay_from(&[reader], &text, &author),
            None => context.inform(&[reader], &text),
        }
    }
}

/// Gives those who look over someone's shoulder what they catch.
pub(super) fn let_onlookers_read(
    context: &mut Context,
    me: Id,
    except: Option<Id>,
    place: (Id, Option<u16>),
    page: &WrittenPage,
) {
    for (onlooker, legibility) in onlookers(&context.view(me)) {
        let lines = as_read(&context.world, onlooker, place, page, legibility);
        if lines.is_empty() || Some(onlooker) == except {
            continue;
        }
        let heading = if legibility == Legibility::WHOLE {
            "Over {it's} shoulder you can read:"
        } else {
            "Over {it's} shoulder you catch some of it:"
        };
        let heading = context.view(onlooker).about(me, heading);
        context.inform(&[onlooker], &heading);
        deliver(context, onlooker, lines);
    }
}
