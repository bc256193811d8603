//! How long ago something was.

use crate::context::Context;
use crate::english::duration;
use crate::world::Millis;

/// Of a date: "just now", "five minutes ago".
pub(super) fn ago(context: &Context, at: Millis) -> String {
    match context.world.date_ms().saturating_sub(at) {
        0..60_000 => "just now".to_owned(),
        since => format!("{} ago", duration(since)),
    }
}
