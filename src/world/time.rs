//! Time, as the world is told it.

/// Milliseconds on the game's clock, which began as the date and has only counted since. The core reads no clock: it
/// is told the time, and how far the date is from it.
pub type Millis = u64;

/// A builder's seconds, in milliseconds.
pub fn millis(seconds: f32) -> Millis {
    (f64::from(seconds) * 1000.0).round() as Millis
}
