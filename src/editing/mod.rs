//! A builder's edit as a change to the text of the world's files. Nothing here reads or writes a disk.

mod edit;
mod fields;
mod file_text;
mod folio;
mod history;
mod ids;
mod layout;
mod locating;
mod making;
mod manuscript;
mod mending;
mod mentions;
mod moving;
mod naming;
mod order;
mod patch;
mod removing;
mod renaming;
mod revising;
mod revision;
mod showing;
mod trail;
mod values;
mod writing;

pub use edit::{Edit, EditSubject, NewEntry, NewKind, PrototypeModel};
pub use file_text::FileText;
pub use history::{History, MOST_EDITS, PastEdit, WholeEdit};
pub(crate) use ids::{bare_name, fresh_key, id_from};
pub(crate) use naming::{called_in_area, entries_called};
pub use order::{BuildOrder, BuildTask, Built, Commission, FileDraft, NotBuilt};
pub use patch::{FilePatch, Overtaken, with_lf, with_line_ends_of};
pub use revising::revise;
pub use revision::{AreaFiles, Revision};
pub(crate) use showing::field_help;
pub(crate) use trail::is_field_word;
