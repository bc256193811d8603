//! From builders' RON files to a checked [`Definition`](crate::world::definition::Definition), or to every fault
//! in them. `docs/world-format.md` describes the files.

// From text to values.
mod decoder;
mod faults;
mod fingerprint;
pub(crate) mod format;
mod known;
mod members;
mod newcomers;
mod node;
mod reader;
mod references;
mod report;
mod requests;
mod rules;
mod signatures;
mod skimming;
mod strays;
mod syntax;
mod threads;
mod tidy;
mod wording;

// From values to a world.
mod all_areas;
mod area;
mod area_work;
mod assembly;
mod atlas;
mod calendar;
mod commerce;
mod compilation;
mod compiling;
mod country;
mod deed_verbs;
mod defs;
mod entry;
mod exits;
mod former_ids;
mod guards;
mod items;
mod key_index;
mod languages;
mod library;
mod lints;
mod loads;
mod luau_files;
mod occasions;
mod outcome;
mod outline;
mod placing;
mod prototypes;
mod reachability;
mod rooms;
mod scripts;
mod shared_parts;
mod sharing;
mod signals;
mod stats;
mod warnings;
mod writing;

pub(crate) use compilation::{Compilation, ListedFile, Reporting};
pub use compiling::{
    FileChange, STARTER, STARTER_SCENE, SourceFile, compile, compile_within, read_ron,
};
pub use faults::Severity;
pub use luau_files::SCRIPT;
pub use outline::AreaOutline;
pub use report::{CheckReport, Diagnostic};
pub(crate) use requests::{RequestReader, RequestScope};
pub use sharing::share_unchanged;
pub use signatures::type_definitions;
pub(crate) use signatures::{SCRIPT_ACTIONS, ScriptAction};
pub use strays::{STRAY_SAMPLE_BYTES, is_stray, may_be_stray};
pub use syntax::decode;

// What `editing` reads the files with.
pub(crate) use compilation::standard_texts;
pub(crate) use entry::{CHILDREN, MORE_REACTIONS};
pub use format::every_field_name;
pub(crate) use key_index::scopes;
pub(crate) use node::{Node, one_line, skip_blank};
pub(crate) use references::OTHER_IDS;
pub(crate) use syntax::sole_value;
