//! Speech, emotes and socials.

mod addressing;
mod emotes;
mod socials;
mod speech;

pub(super) use emotes::EMOTES;
pub(super) use socials::{is_done_somewhere, read_social, taking_of_part};
pub(super) use speech::{SPEECH, is_speech};
