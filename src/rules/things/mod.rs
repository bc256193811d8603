//! Handling things.

mod handling;
mod lids;
mod lights;
mod locks;
mod making;
mod putting;
mod returning;
mod taking;
mod throwing;

pub use handling::{is_held, is_loose_on, is_portable};
pub use lids::set_lid;
pub use lights::{burn_out, set_lit};
pub use making::{destroy, make};
pub use returning::{go_back, note_moved, restock, tidy_away, tidy_excess, time_litter};

pub(super) use handling::{check_loose, check_portable, with_things};
pub(super) use lights::{extinguish, light};
pub(super) use locks::{open_in_passing, open_or_close, turn_lock};
pub(super) use putting::{put, put_down};
pub(super) use taking::take;
pub(super) use throwing::throw;
