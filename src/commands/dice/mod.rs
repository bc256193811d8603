//! Sheets, rolls and contests.

mod rolls;
mod sheets;

pub(super) use rolls::ROLLS;
pub(super) use sheets::SHEETS;
