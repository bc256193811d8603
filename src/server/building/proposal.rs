//! From a builder's task to the files that it would leave, and the world that those make. This is for the loader's thread.

use std::sync::Arc;

use crate::content::{Diagnostic, FileChange};
use crate::editing::{
    BuildTask, FileDraft, FilePatch, FileText, NotBuilt, Overtaken, Revision, WholeEdit, merge,
    revise, with_lf, with_line_ends_of,
};
use crate::english::counted;
use crate::game::Reload;
use crate::world::definition::{Definition, FileName, FullId, IdSort, Renames};
use crate::world_files::{EditableFiles, LoadedWorld, Replacement};

/// What a task would do to the files.
pub(super) struct Proposal {
    /// One for each file that differs.
    pub replacements: Vec<Replacement>,
    /// The same, for the history.
    pub patches: Vec<FilePatch>,
    /// As in [`Revision`].
    pub summary: String,
    /// As in [`Revision`].
    pub reply: String,
}

/// The world that a proposal makes, which is sound.
pub(super) struct CheckedWorld {
    /// As if the files were written.
    pub loaded: LoadedWorld,
    /// For the game.
    pub reload: Reload,
    /// Of the files that differ.
    pub warnings: Vec<Diagnostic>,
}

pub(super) fn propose(
    loaded: &LoadedWorld,
    max_file_bytes: u64,
    task: &BuildTask,
) -> Result<Proposal, String> {
    let folder = EditableFiles::new(loaded, max_file_bytes);
    let revision = match task {
        BuildTask::Edit(edit) => revise(edit, &folder, loaded.definition())?,
        BuildTask::Undo(edit, later) => undo(&folder, edit, later)?,
        BuildTask::Save(draft) => save(&folder, draft)?,
    };
    let mut replacements = Vec::new();
    let mut patches = Vec::new();
    for FileChange { path, bytes: new } in revision.files {
        let name = FileName::of_path(&path);
        if folder.path_of(&name)? != path {
            return Err(format!("The world already has a file called {name}."));
        } else if new
            .as_ref()
            .is_some_and(|new| new.len() as u64 > max_file_bytes)
        {
            return Err(format!(
                "That would take {name} past {max_file_bytes} bytes, the limit for one file. Begin another area."
            ));
        }
        let old = folder.open(&name)?.map(|file| file.bytes);
        if old != new {
            let text = |bytes: &Option<Vec<u8>>| Some(FileText::decode(bytes.as_ref()?)?.text);
            patches.push(FilePatch::between(
                name,
                text(&old).as_deref(),
                text(&new).as_deref(),
            ));
            replacements.push(Replacement { path, old, new });
        }
    }
    Ok(Proposal {
        replacements,
        patches,
        summary: revision.summary,
        reply: revision.reply,
    })
}

/// `None` if the world has no such file.
pub(super) fn text_of(folder: &EditableFiles, name: &FileName) -> Result<Option<FileText>, String> {
    Ok(folder
        .open(name)?
        .and_then(|file| FileText::decode(&file.bytes)))
}

fn change(
    folder: &EditableFiles,
    name: &FileName,
    old: Option<FileText>,
    text: Option<String>,
) -> Result<FileChange, String> {
    let mut file = old.unwrap_or_default();
    Ok(FileChange {
        path: folder.path_of(name)?,
        bytes: text.map(|text| {
            file.text = text;
            file.to_bytes()
        }),
    })
}

fn undo(
    folder: &EditableFiles,
    WholeEdit { entry, patches }: &WholeEdit,
    later: &[FilePatch],
) -> Result<Revision, String> {
    let number = entry.number;
    let mut files = Vec::new();
    for patch in patches {
        let file = &patch.file;
        let old = text_of(folder, file)?;
        let earlier = patch.reverse_beneath(later, old.as_ref().map(|old| old.text.as_str()));
        let earlier = earlier.map_err(|Overtaken| {
            format!(
                "Edit {number} cannot be undone alone, since those lines of {file} have changed again. 'area history {}' lists the later edits.",
                file.word()
            )
        })?;
        files.push(change(folder, file, old, earlier)?);
    }
    Ok(Revision {
        files,
        summary: format!("undid edit {number}"),
        reply: format!("Edit {number} is undone: {} {}.", entry.by, entry.summary),
    })
}

/// What the builder has changed is laid over what others have changed meanwhile.
fn save(folder: &EditableFiles, draft: &FileDraft) -> Result<Revision, String> {
    let name = &draft.file;
    let old = text_of(folder, name)?;
    let written = with_lf(&draft.text);
    let (text, summary) = match (&old, &draft.base) {
        (None, None) => (written, format!("began {name}")),
        (Some(_), None) => return Err(format!("The world already has a file called {name}.")),
        (None, Some(_)) => return Err(format!("The world no longer has {name}.")),
        (Some(old), Some(base)) => {
            let patch = FilePatch::between(name.clone(), Some(base), Some(&written));
            let merged = merge(base, &written, &with_lf(&old.text)).map_err(|Overtaken| {
                format!(
                    "The same lines of {name} have been changed by another edit since you opened it, so yours are not saved. Copy what you wrote, and open the file afresh."
                )
            })?;
            let summary = match patch.new_lines().len() {
                0 => format!("cut lines from {name}"),
                lines => format!("wrote {} of {name}", counted(lines, "line")),
            };
            (with_line_ends_of(&old.text, &merged), summary)
        }
    };
    Ok(Revision {
        files: vec![change(folder, name, old, Some(text))?],
        summary,
        reply: format!("Saved {name}, and it is in force."),
    })
}

pub(super) fn compile(
    loaded: &LoadedWorld,
    current: Arc<Definition>,
    replacements: &[Replacement],
    is_undoing: bool,
) -> Result<CheckedWorld, NotBuilt> {
    let as_change = |each: &Replacement| FileChange {
        path: each.path.clone(),
        bytes: each.new.clone(),
    };
    let changes: Vec<FileChange> = replacements.iter().map(as_change).collect();
    let (changed, warnings) = loaded
        .with_changes(&changes)
        .map_err(|report| NotBuilt::Faulty(without_folders(report.diagnostics)))?;
    let mut definition = Definition::clone(changed.definition());
    if is_undoing {
        let back = renames_taken_back(loaded.definition(), &definition);
        definition.renames.extend(back);
    }
    Ok(CheckedWorld {
        loaded: changed,
        reload: Reload::new(current, definition),
        warnings: without_folders(warnings),
    })
}

/// An undoing leaves the file just as it was, with no `was`, and yet what was saved must follow the id back.
fn renames_taken_back(old: &Definition, new: &Definition) -> Renames {
    let mut back = Renames::new();
    for (earlier, later) in &old.renames {
        let later = FullId::within(earlier.sort, &earlier.scope, later);
        if declares(new, earlier) && !declares(new, &later) {
            back.insert(later, earlier.id.clone());
        }
    }
    back
}

fn declares(definition: &Definition, FullId { sort, id, .. }: &FullId) -> bool {
    let library = &definition.library;
    match sort {
        IdSort::Entry => definition.authored(id).is_some(),
        IdSort::Prototype => library.prototypes.contains_key(&**id),
        IdSort::Mark => library.marks.contains_key(&**id),
        IdSort::Stat => library.stat(id).is_some(),
        IdSort::Language => library.languages.all.iter().any(|own| *own.id == **id),
        _ => false,
    }
}

/// Where the server keeps its files is no business of a builder's.
fn without_folders(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    for diagnostic in &mut diagnostics {
        diagnostic.file = FileName::of_path(&diagnostic.file).to_string();
    }
    diagnostics
}
