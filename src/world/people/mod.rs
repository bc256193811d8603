//! What the living have that things do not: bodies, clothes, choices and consent.

mod bodies;
mod consent;
mod lists;
mod person;
mod profile;
mod request;
mod wear;

pub use lists::{BlockEntry, ConsentRule, KnownAs, Listed};
pub use person::{Body, Grace, Guise, Person};
pub use profile::{Hint, Letter, Profile};
pub use request::{Gesture, Goal, Interaction, Pursuit, Request, Task, Way};
pub use wear::Dressing;
