//! Speech, emotes, socials and poses: all that a block or a mute stops.

mod emotes;
mod gestures;
mod introductions;
mod narrating;
mod overhearing;
mod poses;
mod rehearsal;
mod speech;
mod tongues;
mod voices;

pub use emotes::tell_of_unknown_names;
pub use gestures::{clause, is_aimed_at_part};
pub use narrating::{Staging, Tale, narrate};
pub use rehearsal::rehearse;
pub use speech::check_voice;
pub use voices::loudness;

pub(super) use emotes::{emote, seen_as_a_pose};
pub(super) use gestures::{Reply, show_gesture, wish, with_fills};
pub(super) use introductions::introduce;
pub(super) use poses::pose;
pub(super) use speech::say;
pub(super) use tongues::settle_tongues;
