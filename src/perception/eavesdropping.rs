//! What an ear to a closed door gets of the room beyond.

use super::passage::FALLOFF;
use crate::world::definition::Band;

/// What an ordinary closed door adds to a sound.
const ORDINARY_DOOR: i32 = -30;

/// What a sound loses on its way to an ear at such a door, which leaves half of ordinary speech and no whisper.
const LOSS: i32 = 50;

/// The most that an ear to a door gains over one that is elsewhere in the room.
pub const MOST_GAINED: i32 = FALLOFF * Band::Bordering as i32 - ORDINARY_DOOR - LOSS;

/// The decibels that the way to an ear adds in all, given what the door and any shelters add. A thick door or a booth
/// takes more, but nothing gives any back, so that a whisper is always safe.
pub fn way_to_ear(boundaries: i32) -> i32 {
    (boundaries - ORDINARY_DOOR).min(0) - LOSS
}
