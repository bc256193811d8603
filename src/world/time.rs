//! Time, as the world is told it.

/// Milliseconds since the Unix epoch. The core reads no clock: it is told the time.
pub type Millis = u64;

/// A builder's seconds, in milliseconds.
pub fn millis(seconds: f32) -> Millis {
    (f64::from(seconds) * 1000.0).round() as Millis
}
