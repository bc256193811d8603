//! From percepts and views to prose.

mod clothes;
mod crowds;
pub mod data;
mod directions;
mod earshot;
mod forecast;
mod furnishings;
mod hours;
mod inventory;
mod land;
mod languages;
mod names;
mod passing;
mod people;
mod portrait;
mod prose;
mod readouts;
mod room;
mod sky;
mod telling;
mod thing;
mod things;
mod trade;
mod ways;
mod writing;

pub use clothes::in_pocket;
pub use directions::direction_words;
pub use inventory::position_words;
pub use land::{barrier_text, map};
pub use languages::{knowledge_of, without_article};
pub use names::clustered;
pub use prose::{lines, paragraph};
pub use readouts::{authored_event, fill_event, spoken_readouts};
pub use telling::{heard_words, narrate};
pub use trade::terms_of;
pub use writing::{opening_words, written_out};
