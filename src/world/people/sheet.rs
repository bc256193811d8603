//! What is kept of someone's stats.

use std::collections::BTreeMap;

use crate::world::Millis;

/// How someone's stats differ from those that they began with. Nothing in it is ever cut to fit the world's files,
/// so a stat that is narrowed or taken out comes back whole.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sheet {
    /// By the stat's id.
    pub ratings: BTreeMap<String, Rating>,
    /// When their first filling in of it ends, if that has begun.
    pub draft_ends: Option<Millis>,
}

/// One stat of one person.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rating {
    /// What they have made it themselves.
    pub chosen: Option<i32>,
    /// What they are raising it to, and when that takes the place of `chosen`.
    pub rising: Option<(i32, Millis)>,
    /// What staff and reactions have added. It costs no points.
    pub granted: i32,
}

impl Rating {
    /// The same, with a rise that is due taken up.
    pub(super) fn settled(self, now: Millis) -> Self {
        match self.rising {
            Some((value, due)) if due <= now => Self {
                chosen: Some(value),
                rising: None,
                ..self
            },
            _ => self,
        }
    }
}
