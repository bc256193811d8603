//! Why something cannot go where it was meant to.

use crate::world::{Id, Prox};

/// Why a link cannot be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlacementError {
    Circle,
    Forbidden,
    TooDeep,
    /// The parent is inside or carried by this.
    Stowed(Id),
    Closed,
    TooLong,
    TooSmall,
    /// It would overload this container or person.
    TooHeavy(Id),
    TooMany,
    SeatsTaken,
    NeedsConsent(Id),
    Avoided(Id),
    /// This player is on it or in it, and has not agreed to its being moved.
    Occupied(Id),
}

/// Why a garment cannot go on or come off.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WearError {
    NotThere,
    Wounded,
    /// This outer garment is in the way.
    Covered(Id),
    /// There is nowhere to put this.
    NoPlaceFor(Id),
    Placement(Id, Prox, PlacementError),
}
