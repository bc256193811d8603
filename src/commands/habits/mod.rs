//! What players of other games type from habit. `habits.ron` says what is made of each.

mod meaning;
mod pattern;
mod table;

pub(super) use meaning::{names_an_exit, plain_meaning};
pub(super) use pattern::Wildcard;
pub(super) use table::{Advice, HabitStage, advice};
