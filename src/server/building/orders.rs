//! The steps of one order: its files, the builder's right to them, the check, the cost, the writing and the install.

use super::proposal::{CheckedWorld, Proposal, compile, propose};
use crate::archive::Query;
use crate::editing::{
    BuildOrder, BuildTask, Built, Commission, FilePatch, MOST_EDITS, NotBuilt, WholeEdit,
};
use crate::game::Enactment;
use crate::net::ServerState;
use crate::server::running_world::RunningWorld;
use crate::store;
use crate::world_files::{self, Replacement};

const BUILT_IN: &str = "This is the world that is built into the server, which has no files to write. Its operator can run 'earshot init --town FOLDER' for a copy, and start the server with '--world FOLDER/world'.";
const UNDONE: &str = "Something went wrong with that edit, so nothing has changed. The operator can see why in the log.";

/// How far to take an order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OrderExtent {
    /// Only as far as to find its faults.
    Check,
    Whole,
}

impl From<anyhow::Error> for NotBuilt {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("an edit has failed: {error:#}");
        Self::Refused(UNDONE.to_owned())
    }
}

pub(super) async fn carry_out(
    world: &mut RunningWorld,
    builder: Commission,
    order: &BuildOrder,
    extent: OrderExtent,
) -> Result<Built, NotBuilt> {
    let server = world.server.clone();
    let max_bytes = server.config.limits.world_file_bytes;
    let task = order.task.clone();
    let Proposal {
        replacements,
        patches,
        summary,
        reply,
    } = world
        .on_loader(move |loaded| propose(loaded, max_bytes, &task))
        .await??;
    if replacements.is_empty() && extent == OrderExtent::Whole {
        return Ok(Built {
            reply,
            ..Built::default()
        });
    }
    let folder = world
        .loaded()
        .folder()
        .ok_or(BUILT_IN.to_owned())?
        .to_owned();
    let undone = match &order.task {
        BuildTask::Undo(edit, _) => Some(edit.clone()),
        BuildTask::Edit(_) | BuildTask::Save(_) => None,
    };
    let is_undoing = undone.is_some();
    let (asker, asked) = (builder.clone(), patches.clone());
    server
        .world_queue
        .run(move |game| game.check_files(&asker, &asked, is_undoing))
        .await??;

    let current = world.current();
    let files = replacements.clone();
    let compiling = world.on_loader(move |loaded| compile(loaded, current, &files, is_undoing));
    let CheckedWorld {
        loaded,
        reload,
        mut warnings,
    } = compiling.await??;
    if !matches!(order.task, BuildTask::Save(_)) {
        // A command's builder is not looking at the file, so they hear only of what they have just written.
        let is_renaming = FilePatch::renaming(&patches).is_some();
        warnings.retain(|warning| {
            let mut own = patches
                .iter()
                .filter(|patch| patch.file.to_string() == warning.file);
            !is_renaming && own.any(|patch| patch.new_lines().contains(&warning.line))
        });
        warnings.dedup_by(|one, other| (&one.message, &one.help) == (&other.message, &other.help));
    }
    let account = builder.account;
    let asked = patches.clone();
    let weighing = server.world_queue.run(move |game| {
        game.check_reach(&builder, &asked, &reload)?;
        Ok::<_, String>((game.costs_of(&reload, account), game.last_edit(), reload))
    });
    let (costs, last_edit, reload) = weighing.await??;
    if extent == OrderExtent::Check {
        return Ok(Built {
            warnings,
            ..Built::default()
        });
    } else if costs.iter().any(|cost| !order.accepted.contains(cost)) {
        return Err(NotBuilt::Costly(costs));
    }

    let forgotten = edit_to_forget(&server, last_edit + 1).await?;
    let (into, files) = (folder.clone(), replacements.clone());
    world
        .on_loader(move |_| world_files::replace(&into, &files))
        .await??;
    let definition = reload.definition().clone();
    let enactment = Enactment {
        account,
        summary,
        patches,
        undone,
        forgotten,
    };
    if !server
        .world_queue
        .run(|game| game.enact(reload, enactment))
        .await?
    {
        let reversed = |Replacement { path, old, new }| Replacement {
            path,
            old: new,
            new: old,
        };
        let files: Vec<_> = replacements.into_iter().map(reversed).collect();
        world
            .on_loader(move |_| world_files::replace(&folder, &files))
            .await??;
        return Err(UNDONE.to_owned().into());
    }
    world.take_up(loaded, definition);
    Ok(Built { reply, warnings })
}

/// The edit that falls out of the history when the one with that number comes in.
async fn edit_to_forget(server: &ServerState, number: u64) -> anyhow::Result<Option<WholeEdit>> {
    if number <= MOST_EDITS {
        return Ok(None);
    }
    let query = Query::keys([WholeEdit::key(number - MOST_EDITS)]);
    let found = server
        .store
        .read(move |db| store::archive::read(db, &query));
    Ok(found.await?.values()?.pop())
}
