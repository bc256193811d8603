//! How strong something is at its source, in decibels.

use crate::world::definition::{EventDef, Notice, Sense};

/// The loudness of ordinary speech, in sons.
const SPEECH_SONS: f32 = 4.0;

/// The same in decibels. Anything quieter is meant to be private.
pub const ORDINARY_SPEECH: i32 = 60;

/// Builders write sons, and the engine works in whole decibels, so that every threshold is exact.
pub fn decibels(sons: f32) -> i32 {
    40 + gain(sons)
}

/// The decibels that a factor on loudness adds. A factor of zero stops anything.
pub fn gain(factor: f32) -> i32 {
    (10.0 * factor.log2()).round().max(-1000.0) as i32
}

impl Notice {
    /// Ten decibels more than it takes to reach its band, so that a little gloom or distraction does not lose one.
    pub fn strength(self) -> i32 {
        [10, 30, 50, 70, 90, 160][self as usize]
    }

    pub fn shifted(self, steps: i32) -> Self {
        [
            Self::Subtle,
            Self::Normal,
            Self::Significant,
            Self::Dramatic,
        ][(self as i32 + steps).clamp(0, 3) as usize]
    }
}

impl EventDef {
    /// Decibels at the source.
    pub fn strength(&self) -> i32 {
        self.strength.unwrap_or_else(|| match self.sense() {
            Some(Sense::Sound) => decibels(self.sons.unwrap_or(SPEECH_SONS)),
            _ => self.notice.strength(),
        })
    }
}
