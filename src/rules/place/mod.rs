//! Taking a place within a room.

mod leaving;
mod stances;
mod walking;

pub(super) use leaving::leave;
pub(super) use stances::{change_stance, take_place, take_place_for};
pub(super) use walking::{
    check_hands_on, handle, is_in_reach, leave_place, move_to, note_approach, reach, settling, walk,
};
