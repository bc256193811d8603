//! From an edit to the files that it leaves.

use super::edit::Edit;
use super::folio::Folio;
use super::revision::{AreaFiles, Revision};
use super::{fields, making, moving, removing};
use crate::world::definition::Definition;

/// The error is a sentence for the builder. The result has yet to be checked as a world.
pub fn revise(
    edit: &Edit,
    files: &dyn AreaFiles,
    definition: &Definition,
) -> Result<Revision, String> {
    let folio = &mut Folio::new(files, definition);
    match edit {
        Edit::Field {
            subject,
            words,
            here,
        } => fields::edit_field(folio, subject, words, here),
        Edit::Dig {
            from,
            direction,
            to,
            back,
            name,
        } => making::dig(folio, [(from, direction), (to, back)], name.as_ref()),
        Edit::Create(new) => making::create(folio, new),
        Edit::CreateArea { name, room } => making::create_area(folio, name, room),
        Edit::CreatePrototype {
            area,
            id,
            name,
            model,
        } => making::create_prototype(folio, area, id, name, model),
        Edit::Copy {
            from,
            to,
            name,
            place,
        } => making::copy(folio, [from, to], name.as_ref(), place.as_ref()),
        Edit::Place { key, room, place } => moving::place(folio, key, room, place.as_ref()),
        Edit::Transfer { key, area } => moving::transfer(folio, key, area),
        Edit::Delete(subject) => removing::delete(folio, subject),
    }
}
