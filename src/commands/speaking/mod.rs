//! Speech, emotes and socials.

mod addressing;
mod drafting;
mod emotes;
mod introducing;
mod language_names;
mod languages;
mod loudness;
mod mentions;
mod quoted_languages;
mod socials;
mod speech;

pub(super) use drafting::{QuotedSpeech, draft_emote, draft_narration};
pub(super) use emotes::{EMOTES, in_lines, is_lasting_pose, read_emote};
pub(super) use introducing::INTRODUCING;
pub(super) use language_names::{check_has_languages, language_named, trailing_language};
pub(super) use languages::LANGUAGES;
pub(super) use socials::{is_done_somewhere, read_social, taking_of_part};
pub(super) use speech::{SPEECH, is_speech};
