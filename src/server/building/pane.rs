//! What the browser's editor is answered.

use serde_json::{Value, json};

use super::orders::{OrderExtent, carry_out};
use super::proposal::text_of;
use crate::editing::{BuildOrder, BuildTask, Built, Commission, NotBuilt, with_lf};
use crate::net::{EditorRequest, LARGEST_DRAFT_BYTES};
use crate::server::running_world::RunningWorld;
use crate::world::definition::FileName;
use crate::world_files::EditableFiles;

pub(super) async fn answer(
    world: &mut RunningWorld,
    builder: Commission,
    request: EditorRequest,
) -> Value {
    match try_to_answer(world, builder, request).await {
        Ok(answer) => answer,
        Err(NotBuilt::Refused(why)) => json!({ "refused": why }),
        Err(NotBuilt::Faulty(diagnostics)) => json!({ "diagnostics": diagnostics }),
        Err(NotBuilt::Costly(costs)) => json!({ "costs": costs }),
    }
}

async fn try_to_answer(
    world: &mut RunningWorld,
    builder: Commission,
    request: EditorRequest,
) -> Result<Value, NotBuilt> {
    match request {
        EditorRequest::List => {
            let folder = EditableFiles::new(world.loaded(), 0);
            let listed = |name| json!({ "name": name, "yours": builder.covers(name) });
            Ok(json!({ "files": folder.names().map(listed).collect::<Vec<_>>() }))
        }
        EditorRequest::Open { file } => {
            let text = open(world, file.clone()).await?;
            let is_yours = text.is_none() || builder.covers(&file);
            Ok(json!({ "file": file, "text": text, "yours": is_yours }))
        }
        EditorRequest::Check { draft } => {
            let order = BuildOrder {
                task: BuildTask::Save(draft),
                accepted: Vec::new(),
            };
            let checked = carry_out(world, builder, &order, OrderExtent::Check).await?;
            Ok(json!({ "diagnostics": checked.warnings }))
        }
        EditorRequest::Save { draft, accepted } => {
            let file = draft.file.clone();
            let task = BuildTask::Save(draft);
            let order = BuildOrder { task, accepted };
            let Built { reply, warnings } =
                carry_out(world, builder, &order, OrderExtent::Whole).await?;
            let text = open(world, file).await?;
            Ok(json!({ "saved": reply, "text": text, "diagnostics": warnings }))
        }
    }
}

/// `None` if there is no such file yet.
async fn open(world: &RunningWorld, file: FileName) -> Result<Option<String>, NotBuilt> {
    let max_bytes = world.server.config.limits.world_file_bytes;
    let opening = world.on_loader(move |loaded| {
        let folder = EditableFiles::new(loaded, max_bytes);
        folder.path_of(&file)?;
        match text_of(&folder, &file)? {
            Some(found) if found.text.len() > LARGEST_DRAFT_BYTES => Err(format!(
                "The editor takes files of up to {} MiB, and {file} is larger. The building commands still work on it.",
                LARGEST_DRAFT_BYTES >> 20
            )),
            found => Ok(found.map(|found| with_lf(&found.text))),
        }
    });
    Ok(opening.await??)
}
