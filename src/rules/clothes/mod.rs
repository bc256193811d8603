//! Clothes and marks, and the masks and disguises that they make.

mod dressing;
mod looks;
mod marks;
mod outfits;
mod parting;

pub use marks::{heal, set_mark};

pub(super) use dressing::{remove, wear};
pub(super) use looks::{change_clothes, check_may_change};
pub use outfits::change_first_clothes;
pub(super) use parting::to_take_off_first;
