//! From an edit to the files that it leaves.

use super::edit::Edit;
use super::revision::{AreaFiles, Revision};
use crate::world::definition::Definition;

/// The error is a sentence for the builder. The result has yet to be checked as a world.
pub fn revise(
    edit: &Edit,
    files: &dyn AreaFiles,
    _definition: &Definition,
) -> Result<Revision, String> {
    match edit {
        Edit::Locate { area } => Ok(Revision {
            reply: files.read(area)?.path,
            ..Revision::default()
        }),
    }
}
