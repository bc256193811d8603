//! Notice boards, whose notes are things.

use super::allowance::DailyInk;
use super::pages::{as_read, deed, deliver, open, open_to_change, writable};
use super::pins::is_reserved;
use super::scribing::{add_to_page, check_length, check_pen, is_expendable};
use crate::archive::{Query, Unread};
use crate::context::Context;
use crate::english::cardinal;
use crate::grammar::Prep;
use crate::narration::opening_words;
use crate::perception::{Legibility, read_authored, read_passages};
use crate::resolve::{Outcome, Refusal};
use crate::rules::refusals::cannot_place;
use crate::rules::things::{self, check_loose};
use crate::text::Style;
use crate::world::definition::{Key, WritingForm};
use crate::world::{Actor, Consent, Id, Ink, Prox, WrittenPage};

/// The most notes that one account may have on a board.
const MOST_FROM_ONE: usize = 3;

/// One line of what a board shows.
pub struct ListedNote {
    /// The note itself.
    pub id: Id,
    /// How it begins.
    opening: String,
    /// Who truly wrote that.
    author: Option<Key>,
}

/// The notes on a board, as they are numbered for one reader. One that a block has left blank is not among them.
pub fn legible_notes(context: &Context, me: Id, board: Id) -> Result<Vec<ListedNote>, Unread> {
    let world = &context.world;
    let notes = world.notes_on(board);
    let keys = notes.iter().filter_map(|&note| world.page_key(note, 1));
    let found = context.archive.read(&Query::keys(keys))?;
    let mut listed = Vec::new();
    for id in notes {
        let key = world.page_key(id, 1);
        let mut records = found.records.iter();
        let page: WrittenPage = match records.find(|record| Some(&*record.key) == key.as_deref()) {
            Some(record) => record.value()?,
            None => WrittenPage::default(),
        };
        let mut passages = Vec::from_iter(read_authored(world, me, id, 1, Legibility::WHOLE));
        passages.extend(read_passages(world, me, &page.passages, Legibility::WHOLE));
        let (opening, author) = match opening_words(&passages) {
            _ if world.is_sealed(id) => ("Something sealed.".to_owned(), None),
            Some((opening, author)) => (opening, author.cloned()),
            None => continue,
        };
        listed.push(ListedNote {
            id,
            opening,
            author,
        });
    }
    Ok(listed)
}

pub(super) fn read(context: &mut Context, actor: Actor, board: Id) -> Outcome {
    let me = actor.id();
    let notes = legible_notes(context, me, board)?;
    open(context, actor, board)?;
    context.emit(&deed(me, board, "{actor} [look] over {thing}."));
    let unwritten = WrittenPage::default();
    let mut lines = as_read(
        &context.world,
        me,
        (board, Some(1)),
        &unwritten,
        Legibility::WHOLE,
    );
    let closing = if notes.is_empty() {
        "There are no notices.".to_owned()
    } else {
        Style::Aside.paint("'read note 1' gives the whole of the first.")
    };
    for (number, note) in (1..).zip(notes) {
        lines.push((format!("{number:3}. {}", note.opening), note.author));
    }
    deliver(context, me, lines);
    context.tell(me, closing);
    Ok(())
}

/// The old note that must make way for another, if the board is full.
fn make_way(context: &Context, actor: Actor, board: Id) -> Result<Option<Id>, Refusal> {
    let me = actor.id();
    let world = &context.world;
    let notes = world.notes_on(board);
    let account = world.character(actor).account;
    let is_own = |note: &&Id| {
        world
            .pinner(**note)
            .is_some_and(|pin| pin.account == account)
    };
    if notes.iter().filter(is_own).count() >= MOST_FROM_ONE {
        let most = cardinal(MOST_FROM_ONE);
        return Err(format!("You have {most} notes up there already. Take one down first.").into());
    }
    if notes.len() < writable(context, me, board)?.room.into() {
        return Ok(None);
    }
    let is_stale = |&note: &Id| !is_reserved(world, note) && is_expendable(world, note);
    match notes.into_iter().find(is_stale) {
        Some(stale) => Ok(Some(stale)),
        None => context.refuse(me, board, "There is no room left on {it}."),
    }
}

fn fasten(context: &mut Context, actor: Actor, note: Id, stale: Option<Id>) {
    context.world.handiwork_mut(note).pinned = Some(context.world.authorship(actor));
    if let Some(stale) = stale.filter(|&stale| context.world.exists(stale)) {
        things::destroy(context, stale);
        context.tell(actor.id(), "An old notice comes down to make room.");
    }
}

pub(super) fn pin(context: &mut Context, actor: Actor, note: Id, board: Id) -> Outcome {
    let me = actor.id();
    if context.world.writing_form(board) != Some(WritingForm::Board) {
        return context.refuse(me, board, "{it} [be] not for pinning things to.");
    } else if context.world.writing_form(note) != Some(WritingForm::Sheet) {
        return Err("Only a single sheet can be pinned up.".into());
    }
    check_loose(context, actor, note)?;
    let stale = make_way(context, actor, board)?;
    open_to_change(context, actor, board)?;
    let prox = Prox::new(Prep::On, board);
    let checked = match context.world.check_move(note, prox, Consent::of(actor)) {
        Ok(checked) => checked,
        Err(error) => return Err(cannot_place(context, me, note, prox, error)),
    };
    context.emit(&deed(me, note, "{actor} [pin] {thing} to {board}.").with("board", board));
    context.world.make_move(checked);
    fasten(context, actor, note, stale);
    Ok(())
}

/// To write on a board is to write a fresh note and pin it up.
pub(super) fn write(context: &mut Context, actor: Actor, board: Id, ink: Ink) -> Outcome {
    let me = actor.id();
    let mut allowance = DailyInk::of(context, actor)?;
    check_length(&ink)?;
    allowance.spend_ink(ink.length())?;
    let stale = make_way(context, actor, board)?;
    open_to_change(context, actor, board)?;
    check_pen(context, me, board)?;
    let paper = writable(context, me, board)?.paper.clone();
    let Some(note) = things::make(context, &paper, Prox::new(Prep::On, board), Some(me)) else {
        return Err("There is no paper to be had.".into());
    };
    let mut event = deed(me, board, "{actor} [write] a note and [pin] it to {thing}.");
    event.personal = true;
    context.emit(&event);
    allowance.save(context, actor);
    add_to_page(context, actor, (note, 1), WrittenPage::default(), ink);
    fasten(context, actor, note, stale);
    context.world.note_mention(me, note);
    Ok(())
}
