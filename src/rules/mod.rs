//! What happens. Ids come in, and never typed text. Every action goes through [`perform`].

mod builders;
pub mod characters;
pub mod clothes;
mod commanding;
pub mod consent;
mod deeds;
mod dice;
mod eavesdropping;
pub mod expression;
mod knocking;
pub mod languages;
mod listening;
pub mod messages;
pub mod passage;
pub mod passing;
mod perform;
pub mod place;
pub mod presence;
mod refusals;
pub mod scenes;
pub mod secrets;
pub mod senses;
pub mod tasks;
pub mod things;
pub mod trade;
pub mod voicing;
mod watchers;
pub mod ways_out;
pub mod writing;

pub use builders::{Ruling, check_climate, consult, verb_holders};
pub use commanding::use_command;
pub use deeds::{Deed, deeds_of};
pub use perform::{finish_task, perform, take_next_step};
pub use watchers::{VerbMatch, check_before, is_watched, note_done};
