//! Everything perceptible, speech included, is one kind of event.

mod part;
mod quotes;
mod role;
mod strength;
mod whole;

pub use part::{DOOR, FOOTSTEPS, Part, VOICE, When, Wording};
pub use quotes::{Quote, Quotes};
pub use role::CastRole;
pub use strength::{ORDINARY_SPEECH, decibels, gain};
pub use whole::{Event, Genre, NameGiven, Prose};
