//! From a line to a verb and phrases whose names are not yet resolved.

mod preposition;

pub use preposition::{Class, Prep};
