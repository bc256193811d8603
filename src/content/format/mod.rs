//! The one definition of the world format: each field, what has it, how it is written, and its help. The checker takes
//! from it which fields an entry may have, and the building commands take the rest.

mod forms;
mod records;
mod table;

pub(crate) use forms::{EntryRole, FormatField, IdTarget, MemberNames, PrototypeKind, ValueForm};
pub use table::every_field_name;
pub(crate) use table::{KIND, every_field, field_names_of, fields_of, rank_of, record_with};
