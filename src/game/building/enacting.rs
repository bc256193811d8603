//! Putting an edit that has been written in force, and into the history.

use crate::context::Context;
use crate::editing::{FilePatch, PastEdit, WholeEdit};
use crate::game::engine::Game;
use crate::game::installing;
use crate::game::interface::ServerRequest;
use crate::game::reload::Reload;
use crate::world::{AccountId, World};

/// An edit whose files are written.
pub struct Enactment {
    /// Who made it.
    pub account: AccountId,
    /// As in [`PastEdit::summary`].
    pub summary: String,
    /// What it changed.
    pub patches: Vec<FilePatch>,
    /// The edit that it takes back, if it is an undoing.
    pub undone: Option<WholeEdit>,
    /// The oldest edit, if this one leaves no room for it.
    pub forgotten: Option<WholeEdit>,
}

impl Game {
    /// Returns whether it is in force. If not, the game is as it was.
    pub fn enact(&mut self, reload: Reload, enactment: Enactment) -> bool {
        let reload = reload.against(&self.context.world.definition);
        self.atomically(|context| {
            installing::install(context, reload.definition().clone(), reload.changed());
            record(context, enactment);
        })
    }

    /// The number of the latest edit.
    pub fn last_edit(&self) -> u64 {
        self.context.world.last_edit()
    }
}

fn record(context: &mut Context, enactment: Enactment) {
    let Enactment {
        account,
        summary,
        patches,
        undone,
        forgotten,
    } = enactment;
    let world = &mut context.world;
    if undone.is_none() {
        give_new_files(world, account, &patches);
    }
    let entry = PastEdit {
        number: world.number_an_edit(),
        at: world.date_ms(),
        account,
        by: signature(world, account, &patches),
        summary,
        files: patches.iter().map(|patch| patch.file.clone()).collect(),
        renamed: FilePatch::renaming(&patches),
        is_undoing: undone
            .as_ref()
            .is_some_and(|undone| !undone.entry.is_undoing),
        undone_by: None,
    };
    context.server_requests.push(ServerRequest::Audit {
        actor: entry.by.clone(),
        action: format!("edit {}: {}", entry.number, entry.summary),
    });
    if let Some(mut undone) = undone {
        undone.entry.undone_by = Some(entry.number);
        undone.file_away(&mut context.archive);
    }
    if let Some(forgotten) = forgotten {
        forgotten.forget(&mut context.archive);
    }
    WholeEdit { entry, patches }.file_away(&mut context.archive);
}

/// A new file is its maker's, unless it takes the place of another, whose owners it keeps.
fn give_new_files(world: &mut World, account: AccountId, patches: &[FilePatch]) {
    let owners = match patches.iter().find(|patch| patch.was_removed) {
        Some(removed) => world.owners_of(&removed.file),
        None => Vec::from_iter(world.cast().of_account(account).first()),
    };
    let keys: Vec<_> = owners.iter().map(|owner| owner.key.clone()).collect();
    for patch in patches.iter().filter(|patch| patch.was_made) {
        world.set_owners(&patch.file, keys.clone());
    }
}

/// The name that the builder's right stands in, and not that of whichever of their characters they were playing.
fn signature(world: &World, account: AccountId, patches: &[FilePatch]) -> String {
    let mut owners = patches
        .iter()
        .flat_map(|patch| world.owners_of(&patch.file));
    let as_owner = owners.find(|owner| owner.account == account);
    let character = as_owner.or(world.cast().of_account(account).first());
    character
        .map_or("Someone", |character| character.name.text())
        .to_owned()
}
