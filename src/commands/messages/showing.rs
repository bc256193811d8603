//! Lists and threads as they are read, a page at a time.
//!
//! A player's title ends its line, and each line of their text stands behind a bar, so neither can pass for a heading.

use jiff::tz::TimeZone;

use crate::archive::Unread;
use crate::context::Context;
use crate::english::cardinal;
use crate::messages::{
    Folder, MarksByFolder, Missive, Posting, ReadMarks, Thread, full_date, keys, load,
    read_missives, short_date, zone_named,
};
use crate::narration::lines;
use crate::resolve::Refusal;
use crate::rules::messages::MessageReader;
use crate::text::Style;
use crate::world::definition::Key;
use crate::world::{Id, World};

const ROWS_PER_PAGE: usize = 20;
const REPLIES_PER_PAGE: usize = 10;

/// One thread in a list.
pub(super) struct ListRow<'t> {
    /// The thread's.
    pub(super) number: u64,
    /// What has its title.
    pub(super) opening: &'t Posting,
    /// What is said of it in brackets.
    pub(super) notes: Vec<String>,
}

/// One page of a thread.
pub(super) struct ThreadPage {
    /// Its first missive.
    pub(super) opening: Missive,
    /// Each reply on the page, with its number.
    pub(super) replies: Vec<(usize, Posting, Missive)>,
    /// Empty on the last page.
    pub(super) footer: String,
}

pub(super) fn zone_of(world: &World, player: Id) -> TimeZone {
    let name = world.profile(player).time_zone.as_deref();
    name.and_then(zone_named).unwrap_or(TimeZone::UTC)
}

/// `None` is the game.
pub(super) fn name_of(world: &World, character: Option<&Key>) -> String {
    match character.map(|key| world.cast().get(key)) {
        Some(Some(character)) => Style::Person.paint(character.name.text()),
        Some(None) => "a deleted character".to_owned(),
        None => "the game".to_owned(),
    }
}

/// " (unread, kept)", or nothing.
pub(super) fn in_brackets(notes: &[String]) -> String {
    if notes.is_empty() {
        String::new()
    } else {
        format!(" ({})", notes.join(", "))
    }
}

pub(super) fn titled(heading: &str, title: &str) -> String {
    match title {
        "" => Style::Title.paint(heading),
        _ => format!(
            "{} {}",
            Style::Title.paint(&format!("{heading}:")),
            Style::Authored.paint(title)
        ),
    }
}

pub(super) fn behind_bars(text: &str) -> String {
    lines(text.lines().map(|line| match line {
        "" => "|".to_owned(),
        _ => format!("| {}", Style::Authored.paint(line)),
    }))
}

/// A missive under a line such as "From Ann, Friday 8 January 2027, 20:00 GMT."
pub(super) fn under(heading: &str, missive: &Missive, zone: &TimeZone) -> String {
    let edited = if missive.edited.is_some() {
        " (edited)"
    } else {
        ""
    };
    lines([
        format!("{heading}, {}{edited}.", full_date(missive.date, zone)),
        behind_bars(&missive.text),
    ])
}

/// One page of some items, and a line that says how to get the next. `command` is what shows them.
fn page_of<'i, T>(
    items: &'i [T],
    per_page: usize,
    page: usize,
    command: &str,
) -> (&'i [T], String) {
    let pages = items.len().div_ceil(per_page).max(1);
    let page = page.clamp(1, pages);
    let shown = items.chunks(per_page).nth(page - 1).unwrap_or_default();
    let mut footer = String::new();
    if page < pages {
        footer = format!(
            "That is page {page} of {pages}. '{command} page {}' shows the next.",
            page + 1
        );
    }
    (shown, footer)
}

impl<'t> ListRow<'t> {
    /// With no notes but whether it is unread.
    pub(super) fn of<T>(
        world: &World,
        reader: &MessageReader,
        marks: &ReadMarks,
        thread: &'t Thread<T>,
    ) -> Self {
        let mut notes = Vec::new();
        if reader.has_unread(world, marks, thread) {
            notes.push("unread".to_owned());
        }
        Self {
            number: thread.number,
            opening: &thread.opening,
            notes,
        }
    }

    /// The same, and how many replies the reader would see.
    pub(super) fn with_replies<T>(
        world: &World,
        reader: &MessageReader,
        marks: &ReadMarks,
        thread: &'t Thread<T>,
    ) -> Self {
        let mut row = Self::of(world, reader, marks, thread);
        match reader.replies(world, thread).len() {
            0 => {}
            1 => row.notes.push("one reply".to_owned()),
            count => row.notes.push(format!("{} replies", cardinal(count))),
        }
        row
    }
}

/// One page of rows. `about` gives what stands between a row's number and its notes.
pub(super) fn listing(
    context: &Context,
    rows: &[ListRow],
    page: Option<usize>,
    command: &str,
    about: impl Fn(u64, &Missive) -> String,
) -> Result<String, Unread> {
    let (rows, footer) = page_of(rows, ROWS_PER_PAGE, page.unwrap_or(1), command);
    let missives = read_missives(&context.archive, rows.iter().map(|row| row.opening.id))?;
    let mut shown = Vec::new();
    for ListRow {
        number,
        opening,
        notes,
    } in rows
    {
        if let Some(missive) = missives.get(&opening.id) {
            let title = Style::Authored.paint(&missive.headline());
            shown.push(format!(
                "{number}. {}{}: {title}",
                about(*number, missive),
                in_brackets(notes)
            ));
        }
    }
    shown.push(footer);
    Ok(lines(shown))
}

/// "Ann, 8 Jan".
pub(super) fn with_day(who: &str, missive: &Missive, world: &World, zone: &TimeZone) -> String {
    format!("{who}, {}", short_date(missive.date, zone, world.date()))
}

impl ThreadPage {
    /// Reads a page, which is the first with anything new unless one is asked for, and marks it as read.
    pub(super) fn read<T>(
        context: &Context,
        reader: &MessageReader,
        marks: &mut ReadMarks,
        folder: &Folder<T>,
        thread: &Thread<T>,
        page: Option<usize>,
        command: &str,
    ) -> Result<Self, Refusal> {
        let replies = reader.replies(&context.world, thread);
        let first_new = replies
            .iter()
            .position(|(_, reply)| reader.is_new(marks, thread.number, reply));
        let page = page.unwrap_or(first_new.unwrap_or(0) / REPLIES_PER_PAGE + 1);
        let (replies, footer) = page_of(&replies, REPLIES_PER_PAGE, page, command);
        let mut ids = vec![thread.opening.id];
        ids.extend(replies.iter().map(|(_, reply)| reply.id));
        let mut missives = read_missives(&context.archive, ids.iter().copied())?;
        let opening = missives.remove(&thread.opening.id).ok_or(Unread::Failed)?;
        let mut shown = Vec::new();
        for &(number, reply) in replies {
            if let Some(missive) = missives.remove(&reply.id) {
                shown.push((number, reply.clone(), missive));
            }
        }
        marks.note(
            folder,
            thread.number,
            ids.into_iter().max().unwrap_or_default(),
        );
        marks.current = Some(thread.number);
        Ok(Self {
            opening,
            replies: shown,
            footer,
        })
    }

    /// The replies, each under its number, and the footer.
    pub(super) fn numbered_replies(&self, world: &World, zone: &TimeZone) -> String {
        let mut parts = Vec::new();
        for (number, posting, missive) in &self.replies {
            let heading = format!(
                "Reply {number}, from {}",
                name_of(world, posting.by.as_ref())
            );
            parts.push(under(&heading, missive, zone));
        }
        parts.push(self.footer.clone());
        lines(parts)
    }
}

pub(super) fn all_marks(
    context: &Context,
    reader: &MessageReader,
) -> Result<MarksByFolder, Unread> {
    load(&context.archive, &keys::marks(reader.key()))
}

/// `folder` is the key of the folder that they are in.
pub(super) fn marks_in(
    context: &Context,
    reader: &MessageReader,
    folder: &str,
) -> Result<ReadMarks, Unread> {
    Ok(all_marks(context, reader)?
        .remove(folder)
        .unwrap_or_default())
}

pub(super) fn save_marks(
    context: &mut Context,
    reader: &MessageReader,
    folder: &str,
    marks: ReadMarks,
) -> Result<(), Unread> {
    let mut all = all_marks(context, reader)?;
    if all.get(folder) != Some(&marks) {
        all.insert(folder.to_owned(), marks);
        context.archive.put(keys::marks(reader.key()), &all);
    }
    Ok(())
}
