//! Writing and signing, and erasing and tearing.

use super::allowance::DailyInk;
use super::pages::{check_has_page, deed, let_onlookers_read, open_to_change, page_of, writable};
use super::pins::{check_unreserved, is_staff};
use crate::context::Context;
use crate::resolve::Outcome;
use crate::rules::place::{handle, is_in_reach};
use crate::rules::things::{self, is_portable};
use crate::world::definition::WritingForm;
use crate::world::{Actor, Id, Ink, World, WrittenPage, WrittenPassage};

/// The most characters, lines and passages on one page.
const PAGE_LENGTH: usize = 4000;
const PAGE_LINES: usize = 100;
const PAGE_PASSAGES: usize = 50;

/// The page that writing goes on when none is named, unless it is full.
pub(super) fn current_page(world: &World, thing: Id) -> u16 {
    let Some(writable) = world.writable(thing) else {
        return 1;
    };
    let after_authored = writable.text.len() as u16 + 1;
    let page = world.handiwork(thing).last_page.max(after_authored);
    page.min(writable.room)
}

fn has_room_for(page: &WrittenPage, ink: &Ink) -> bool {
    let inks = || page.passages.iter().map(|old| &old.ink).chain([ink]);
    let lines = |ink: &Ink| match ink {
        Ink::Words { text, .. } => text.lines().count(),
        _ => 1,
    };
    !page.is_torn
        && page.passages.len() < PAGE_PASSAGES
        && inks().map(Ink::length).sum::<usize>() <= PAGE_LENGTH
        && inks().map(lines).sum::<usize>() <= PAGE_LINES
}

/// Refuses what would not fit even on a blank page.
pub(super) fn check_length(ink: &Ink) -> Outcome {
    if has_room_for(&WrittenPage::default(), ink) {
        return Ok(());
    }
    Err(format!("A page holds up to {PAGE_LENGTH} characters, in {PAGE_LINES} lines.").into())
}

/// A pen serves if it is carried, or lies within reach in nobody's keeping.
pub(super) fn check_pen(context: &Context, me: Id, thing: Id) -> Outcome {
    let world = &context.world;
    let view = context.view(me);
    let serves = |pen: Id| {
        world[pen].def.extra.is_pen
            && world.keeper(pen).is_none_or(|keeper| keeper == me)
            && is_in_reach(world, me, pen)
            && view.can_name(pen)
    };
    if !writable(context, me, thing)?.needs_pen || world.subtree(view.room).into_iter().any(serves)
    {
        return Ok(());
    }
    Err("You need something to write with, on you or within reach.".into())
}

pub(super) fn write(
    context: &mut Context,
    actor: Actor,
    thing: Id,
    named: Option<u16>,
    ink: Ink,
) -> Outcome {
    let me = actor.id();
    let mut number = named.unwrap_or_else(|| current_page(&context.world, thing));
    let mut page = page_of(context, thing, number)?;
    let mut allowance = DailyInk::of(context, actor)?;
    check_length(&ink)?;
    check_has_page(context, me, thing, number)?;
    allowance.spend_ink(ink.length())?;
    open_to_change(context, actor, thing)?;
    check_pen(context, me, thing)?;
    let (form, room) = writable(context, me, thing).map(|it| (it.form, it.room))?;
    let first_blank = context.world.pages_used(thing) + 1;
    if number > first_blank {
        return Err(format!("The first blank page is page {first_blank}.").into());
    }
    if !has_room_for(&page, &ink) {
        if named.is_some() || number >= room {
            return Err("There is no room left there for that.".into());
        }
        number += 1;
        page = WrittenPage::default();
    }
    let template = match (&ink, form) {
        (Ink::Signature { .. }, _) => "{actor} [sign] {thing}.",
        (_, WritingForm::Book) => "{actor} [write] in {thing}.",
        _ => "{actor} [write] on {thing}.",
    };
    let mut event = deed(me, thing, template);
    event.personal = true;
    context.emit(&event);
    if form == WritingForm::Book {
        context.tell(me, format!("That is on page {number}."));
    }
    allowance.save(context, actor);
    add_to_page(context, actor, (thing, number), page, ink);
    Ok(())
}

/// Saves the page with one more passage, which onlookers catch as it is written.
pub(super) fn add_to_page(
    context: &mut Context,
    actor: Actor,
    (thing, number): (Id, u16),
    mut page: WrittenPage,
    ink: Ink,
) {
    let author = context.world.authorship(actor);
    let mut added = WrittenPage {
        passages: vec![WrittenPassage { author, ink }],
        is_torn: false,
    };
    let_onlookers_read(context, actor.id(), None, (thing, None), &added);
    page.passages.append(&mut added.passages);
    save_page(context, thing, number, &page);
}

fn save_page(context: &mut Context, thing: Id, number: u16, page: &WrittenPage) {
    let key = context.world.open_page(thing, number);
    if *page == WrittenPage::default() {
        context.archive.remove(key);
        let handiwork = context.world.handiwork_mut(thing);
        if handiwork.last_page == number {
            handiwork.last_page -= 1;
        }
    } else {
        context.archive.put(key, page);
    }
    things::time_litter(&mut context.world, thing);
}

pub(super) fn erase(context: &mut Context, actor: Actor, thing: Id, number: u16) -> Outcome {
    let me = actor.id();
    let mut page = page_of(context, thing, number)?;
    check_has_page(context, me, thing, number)?;
    open_to_change(context, actor, thing)?;
    let world = &context.world;
    let template = if writable(context, me, thing)?.erasable || is_staff(world, me) {
        page.passages.clear();
        "{actor} [rub] out what was written on {thing}."
    } else {
        let before = page.clone();
        for passage in &mut page.passages {
            if passage.author.by == world[me].key {
                passage.ink = Ink::CrossedOut;
            }
        }
        if page == before {
            return Err("You can cross out only your own words, and have none there.".into());
        }
        let is_blot = |passage: &WrittenPassage| passage.ink == Ink::CrossedOut;
        page.passages.dedup_by(|a, b| is_blot(a) && is_blot(b));
        "{actor} [cross] something out on {thing}."
    };
    context.emit(&deed(me, thing, template));
    if number <= context.world.handiwork(thing).last_page {
        save_page(context, thing, number, &page);
    }
    Ok(())
}

/// Whether the world would be none the poorer without it: it was made in play, or another will take its place.
pub(super) fn is_expendable(world: &World, thing: Id) -> bool {
    let is_replaced = world[thing].def.extra.restocks.is_some();
    is_portable(world, thing)
        && (world.is_made(thing) || is_replaced || world[thing].state().is_keepsake)
}

pub(super) fn tear(context: &mut Context, actor: Actor, thing: Id, page: Option<u16>) -> Outcome {
    let me = actor.id();
    let writable = writable(context, me, thing)?;
    let (form, authored) = (writable.form, writable.text.len());
    if form == WritingForm::Board || !is_expendable(&context.world, thing) {
        return context.refuse(me, thing, "{it} [be] not yours to spoil.");
    }
    check_unreserved(context, me, thing)?;
    let Some(number) = page.filter(|_| form == WritingForm::Book) else {
        handle(context, actor, thing)?;
        context.emit(&deed(me, thing, "{actor} [tear] up {thing}."));
        things::destroy(context, thing);
        return Ok(());
    };
    open_to_change(context, actor, thing)?;
    if usize::from(number) <= authored || number > context.world.handiwork(thing).last_page {
        return Err("You can tear out only a page that has been written on by hand.".into());
    }
    context.emit(&deed(
        me,
        thing,
        "{actor} [tear] a page out of {thing}, and into shreds.",
    ));
    let torn = WrittenPage {
        passages: Vec::new(),
        is_torn: true,
    };
    save_page(context, thing, number, &torn);
    Ok(())
}
