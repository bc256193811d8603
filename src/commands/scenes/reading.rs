//! Reading one's own log in the game, and catching up.

use super::checks::{kept_log, leading_number, reader};
use crate::context::Context;
use crate::english::capitalise;
use crate::logs::{self, LogEntry, LogHead, MemberNumber};
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal};
use crate::rules::scenes::{called, words_for};
use crate::sessions::{Bookmark, Edition};
use crate::text::Style;
use crate::world::Id;

/// A page ends with the line that brings it to either of these.
const PAGE_LINES: usize = 40;
const PAGE_BYTES: usize = 24 << 10;
/// How many entries are read at once, and how often for one page.
pub(super) const ENTRIES_AT_ONCE: usize = 200;
const READS_FOR_A_PAGE: usize = 8;
/// Catching up shows at least so many lines, if there are any.
const LEAST_RECAP: usize = 8;

pub(super) const WITHDRAWN: &str = "<Withdrawn>";

fn lines_of(
    log: &LogHead,
    member: MemberNumber,
    entry: &LogEntry,
    edition: Edition,
) -> Vec<String> {
    let mut found = Vec::new();
    for version in entry.sent_to(log, member) {
        match edition {
            Edition::Page => found.extend(version.on_page().map(str::to_owned)),
            _ if !version.is_withdrawn => found.push(version.text.clone()),
            Edition::Full => found.push(format!(
                "{} {}",
                Style::Aside.paint(WITHDRAWN),
                version.text
            )),
            Edition::Fair => {}
        }
    }
    found
}

fn is_a_page(lines: &[String]) -> bool {
    lines.len() >= PAGE_LINES || lines.iter().map(String::len).sum::<usize>() >= PAGE_BYTES
}

pub(super) fn open(context: &mut Context, me: Id, typed: &str, edition: Edition) -> Outcome {
    let (number, option) = leading_number(typed);
    let (log, member) = kept_log(context, me, number)?;
    let edition =
        match &*option.to_lowercase() {
            "" => edition,
            "full" | "all" => Edition::Full,
            "end" | "last" => return show_end(context, me, &log, member, PAGE_LINES),
            _ => return Err(
                "Give the number of a log, and 'end' or 'full' if you like: 'scene log 12 end'."
                    .into(),
            ),
        };
    let world = &context.world;
    let name = capitalise(&called(world, me, &log));
    let how = match edition {
        Edition::Page => "as a page would show your view of it",
        Edition::Fair | Edition::Full => "as you perceived it",
    };
    let mut heading = vec![format!("{name}, in {}, {how}:", log.place)];
    heading.extend(
        words_for(world, me, &log, log.summary.as_ref())
            .map(|summary| format!("Summary: {summary}")),
    );
    let from = Bookmark {
        log: log.number,
        after: log.members[member].joined_after,
        edition,
    };
    show_page(context, me, &log, member, from, heading)
}

pub(super) fn more(context: &mut Context, me: Id) -> Outcome {
    let bookmark = context
        .sessions
        .get(me)
        .and_then(|session| session.scene.bookmark);
    let from =
        bookmark.ok_or("You are not part of the way through a log. 'scene log' opens one.")?;
    let (log, member) = kept_log(context, me, Some(from.log))?;
    show_page(context, me, &log, member, from, Vec::new())
}

fn show_page(
    context: &mut Context,
    me: Id,
    log: &LogHead,
    member: MemberNumber,
    from: Bookmark,
    mut text: Vec<String>,
) -> Outcome {
    let (page, next) = read_page(context, log, member, from)?;
    let ending = match next {
        Some(_) => "'scene more' goes on.",
        None if page.is_empty() && !text.is_empty() => "There is nothing in it.",
        None if log.ended.is_none() => "That is all so far.",
        None => "That is the end.",
    };
    text.extend(page);
    text.push(Style::Aside.paint(ending));
    context.tell(me, lines(text));
    if let Some(session) = context.sessions.get_mut(me) {
        session.scene.bookmark = next;
    }
    Ok(())
}

/// Also returns where the next page begins, if there may be one.
fn read_page(
    context: &Context,
    log: &LogHead,
    member: MemberNumber,
    mut at: Bookmark,
) -> Result<(Vec<String>, Option<Bookmark>), Refusal> {
    let mut page = Vec::new();
    for _ in 0..READS_FOR_A_PAGE {
        let (entries, has_more) =
            logs::entries_after(&reader(context), log.number, at.after, ENTRIES_AT_ONCE)?;
        for (number, entry) in entries {
            let found = lines_of(log, member, &entry, at.edition);
            if !found.is_empty() && is_a_page(&page) {
                return Ok((page, Some(at)));
            }
            page.extend(found);
            at.after = number;
        }
        if !has_more {
            return Ok((page, None));
        }
    }
    Ok((page, Some(at)))
}

/// All that the typist has perceived since their own last pose.
pub(super) fn recap(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let (log, member) = kept_log(context, me, leading_number(typed).0)?;
    show_end(context, me, &log, member, LEAST_RECAP)
}

/// At least so many lines, and back to the member's own last pose if a page will hold that.
fn show_end(
    context: &mut Context,
    me: Id,
    log: &LogHead,
    member: MemberNumber,
    least: usize,
) -> Outcome {
    let mut page = Vec::new();
    let mut has_own_pose = false;
    let mut before = None;
    'reading: for _ in 0..READS_FOR_A_PAGE {
        let (entries, has_more) =
            logs::entries_before(&reader(context), log.number, before, ENTRIES_AT_ONCE)?;
        for (number, entry) in entries {
            if is_a_page(&page)
                || (has_own_pose && page.len() >= least)
                || number <= log.members[member].joined_after
            {
                break 'reading;
            }
            let found = lines_of(log, member, &entry, Edition::Fair);
            has_own_pose |= !found.is_empty()
                && entry
                    .posed_by
                    .is_some_and(|persona| log.is_persona_of(persona, member));
            page.extend(found);
            before = Some(number);
        }
        if !has_more {
            break;
        }
    }
    if page.is_empty() {
        return Err("Nothing of that scene has reached you lately. A log begins when you join, so for what came before, ask the others.".into());
    }
    page.push(format!(
        "The last that you perceived of {}:",
        called(&context.world, me, log)
    ));
    page.reverse();
    context.tell(me, lines(page));
    Ok(())
}
