//! Speech, emotes and socials.

mod addressing;
mod drafting;
mod emotes;
mod loudness;
mod mentions;
mod socials;
mod speech;

pub(super) use emotes::{EMOTES, in_lines, is_lasting_pose, read_emote};
pub(super) use socials::{is_done_somewhere, read_social, taking_of_part};
pub(super) use speech::{SPEECH, is_speech};
