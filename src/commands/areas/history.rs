//! What has been done to a file, and taking it back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::naming::{any_file, exists};
use crate::archive::Query;
use crate::commands::ago::ago;
use crate::commands::verb::Command;
use crate::context::Context;
use crate::editing::{BuildTask, FilePatch, History, PastEdit, WholeEdit};
use crate::resolve::{Outcome, Refusal};
use crate::text::{MARGIN, Style};
use crate::world::Id;
use crate::world::definition::FileName;

const PAGE: usize = 20;
/// How many of a file's names are followed back.
const MOST_NAMES: usize = 8;
/// How far back `undo` alone looks, and how far a rename is looked for.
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
    let edits = latest_edits(context, &names_of(context, &file)?, PAGE + 1, before)?;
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

/// Every name that a file has had, by the renames among its latest edits.
fn names_of(context: &Context, file: &FileName) -> Result<Vec<FileName>, Refusal> {
    let mut names = vec![file.clone()];
    let mut next = 0;
    while let Some(name) = names.get(next).filter(|_| next < MOST_NAMES) {
        next += 1;
        let history = History::Of(name).latest(MOST_SEARCHED, None);
        for edit in context.archive.read(&history)?.values::<PastEdit>()? {
            if let Some(pair) = edit
                .renamed
                .filter(|pair| pair.iter().any(|one| names.contains(one)))
            {
                let unknown = pair.into_iter().find(|one| !names.contains(one));
                names.extend(unknown);
            }
        }
    }
    Ok(names)
}

/// Of a file under all its names, newest first.
fn latest_edits(
    context: &Context,
    names: &[FileName],
    count: usize,
    before: Option<u64>,
) -> Result<Vec<PastEdit>, Refusal> {
    let mut edits: Vec<PastEdit> = Vec::new();
    for name in names {
        let history = History::Of(name).latest(count, before);
        edits.extend(context.archive.read(&history)?.values()?);
    }
    edits.sort_by_key(|edit| Reverse(edit.number));
    edits.dedup_by_key(|edit| edit.number);
    edits.truncate(count);
    Ok(edits)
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
    let mut edit = edit_meant(context, command.me(), command.rest)?;
    if let Some(later) = edit.entry.undone_by {
        let number = edit.entry.number;
        return Err(format!(
            "Edit {number} has been undone already. 'undo {later}' would bring it back."
        )
        .into());
    }
    let later = patches_since(context, &mut edit)?;
    context.request_building(command.actor, BuildTask::Undo(edit, later), Vec::new());
    Ok(())
}

/// Those of an edit's files, newest first. They and the edit's own are given the names that the files have now.
fn patches_since(context: &Context, edit: &mut WholeEdit) -> Result<Vec<FilePatch>, Refusal> {
    let mut keys = BTreeSet::new();
    let mut present_names = BTreeMap::new();
    for file in &edit.entry.files {
        let names = names_of(context, file)?;
        for later in latest_edits(context, &names, MOST_RETRACED, None)? {
            if later.number > edit.entry.number {
                keys.insert(WholeEdit::key(later.number));
            }
        }
        if let Some(present) = names.iter().find(|name| exists(&context.world, name)) {
            present_names.extend(names.iter().map(|name| (name.clone(), present.clone())));
        }
    }
    let mut edits: Vec<WholeEdit> = context.archive.read(&Query::keys(keys))?.values()?;
    edits.sort_by_key(|later| Reverse(later.entry.number));
    let mut later: Vec<FilePatch> = edits.into_iter().flat_map(|later| later.patches).collect();
    for patch in edit.patches.iter_mut().chain(&mut later) {
        if let Some(present) = present_names.get(&patch.file)
            && !patch.was_made
            && !patch.was_removed
        {
            patch.file = present.clone();
        }
    }
    Ok(later)
}
