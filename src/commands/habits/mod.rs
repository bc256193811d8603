//! What players of other games type from habit. `habits.ron` says what is made of each.

mod lists;
mod meaning;
mod pattern;
mod table;
mod unknown;

pub(super) use lists::{is_over_at_once, one_by_one};
pub(super) use meaning::{
    is_for_all, is_nameless, names_an_exit, plain_meaning, readout_meant, without_switch,
};
pub(super) use pattern::Wildcard;
pub use table::load_habits;
pub(super) use table::{Advice, HabitStage, Remedy, advice};
pub(super) use unknown::{explain, not_a_command};
