//! What has been done to a file, and taking it back.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::naming::{any_file, exists};
use crate::archive::Query;
use crate::commands::ago::ago;
use crate::commands::verb::Command;
use crate::context::Context;
use crate::editing::{BuildTask, FilePatch, History, PastEdit, WholeEdit};
use crate::resolve::{Outcome, Refusal};
use crate::text::{MARGIN, Style};
use crate::world::Id;

const PAGE: usize = 20;
/// How far back `undo` alone looks.
const MOST_SEARCHED: usize = 1000;
/// How many of a file's latest edits an undoing goes back through to find its lines.
const MOST_RETRACED: usize = 100;
const MOST_DIFF_LINES: usize = 200;
const LONGEST_DIFF_LINE: usize = 400;

fn line(context: &Context, edit: &PastEdit) -> String {
    let PastEdit {
        number,
        by,
        summary,
        ..
    } = edit;
    let mut line = format!("{number}. {by} {summary}, {}.", ago(context, edit.at));
    if let Some(later) = edit.undone_by {
        line += &format!(" Undone by edit {later}.");
    }
    line
}

/// `typed` is a file or nothing, and then perhaps "before 40".
pub(super) fn list(context: &Context, me: Id, typed: &str) -> Result<String, Refusal> {
    let (named, before) = match typed.rsplit_once("before ") {
        Some((named, number)) => (named.trim(), number_in(number)),
        None => (typed, None),
    };
    let file = any_file(&context.world, me, named);
    let found = context
        .archive
        .read(&History::Of(&file).latest(PAGE + 1, before))?;
    let edits: Vec<PastEdit> = found.values()?;
    if edits.is_empty() && !exists(&context.world, &file) {
        return Err("There is no such area or script. 'areas' lists them.".into());
    } else if edits.is_empty() {
        let earlier = if before.is_some() { " before that" } else { "" };
        return Ok(format!(
            "Nobody has edited {file} from inside the game{earlier}."
        ));
    }
    let mut text = format!("The edits of {file}, newest first:");
    for edit in edits.iter().take(PAGE) {
        text += &format!("\n  {}", line(context, edit));
    }
    text += "\n'area diff NUMBER' shows what one changed, and 'undo NUMBER' takes it back.";
    if edits.len() > PAGE {
        let oldest = edits[PAGE - 1].number;
        text += &format!(
            " For more, type 'area history {} before {oldest}'.",
            file.word()
        );
    }
    Ok(text)
}

fn number_in(typed: &str) -> Option<u64> {
    typed.trim().trim_start_matches('#').parse().ok()
}

/// By its number, or else the builder's own latest that stands.
fn edit_meant(context: &Context, me: Id, typed: &str) -> Result<WholeEdit, Refusal> {
    let number = if typed.is_empty() {
        let account = context
            .world
            .character_of(me)
            .ok_or("Only a player can edit.")?
            .account;
        let found = context
            .archive
            .read(&History::By(account).latest(MOST_SEARCHED, None))?;
        let mut own = found.values::<PastEdit>()?.into_iter();
        let latest = own.find(|edit| !edit.is_undoing && edit.undone_by.is_none());
        latest
            .ok_or("You have made no edit that still stands. 'area history' lists everyone's.")?
            .number
    } else {
        number_in(typed).ok_or("Give the number of an edit, as 'area history' lists them.")?
    };
    let edit = context.archive.get(&WholeEdit::key(number))?;
    Ok(edit.ok_or(format!(
        "There is no edit {number}. 'area history' lists them."
    ))?)
}

pub(super) fn diff(context: &Context, me: Id, typed: &str) -> Result<String, Refusal> {
    let WholeEdit { entry, patches } = edit_meant(context, me, typed)?;
    let mut lines = Vec::new();
    for patch in &patches {
        lines.push(format!("In {}:", patch.file));
        for written in patch.diff().lines().take(MOST_DIFF_LINES + 1) {
            // A file may hold any character, and a tab is the only one of these that a builder would miss.
            let shown = written.replace('\t', "    ").replace(char::is_control, "");
            let end = shown.floor_char_boundary(LONGEST_DIFF_LINE);
            let mark = if end < shown.len() { "…" } else { "" };
            lines.push(Style::Verbatim.paint(&format!("{MARGIN}{}{mark}", &shown[..end])));
        }
    }
    if lines.len() > MOST_DIFF_LINES {
        lines.truncate(MOST_DIFF_LINES);
        lines.push("The rest is too long to show.".to_owned());
    }
    Ok(format!("{}\n{}", line(context, &entry), lines.join("\n")))
}

pub(super) fn undo(context: &mut Context, command: &Command) -> Outcome {
    let edit = edit_meant(context, command.me(), command.rest)?;
    if let Some(later) = edit.entry.undone_by {
        let number = edit.entry.number;
        return Err(format!(
            "Edit {number} has been undone already. 'undo {later}' would bring it back."
        )
        .into());
    }
    let later = patches_since(context, &edit.entry)?;
    context.request_building(command.actor, BuildTask::Undo(edit, later), Vec::new());
    Ok(())
}

/// Those of an edit's files, newest first.
fn patches_since(context: &Context, edit: &PastEdit) -> Result<Vec<FilePatch>, Refusal> {
    let mut keys = BTreeSet::new();
    for file in &edit.files {
        let history = History::Of(file).latest(MOST_RETRACED, None);
        for later in context.archive.read(&history)?.values::<PastEdit>()? {
            if later.number > edit.number {
                keys.insert(WholeEdit::key(later.number));
            }
        }
    }
    let mut edits: Vec<WholeEdit> = context.archive.read(&Query::keys(keys))?.values()?;
    edits.sort_by_key(|later| Reverse(later.entry.number));
    Ok(edits.into_iter().flat_map(|later| later.patches).collect())
}
