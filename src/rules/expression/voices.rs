//! How each way of speaking sounds, and how it reads to those who get more or less of it.

use crate::world::Voice;
use crate::world::definition::Sense;
use crate::world::event::{Part, VOICE, When, decibels};

/// The templates of one voice.
pub(super) struct Wordings {
    clear: &'static str,
    wordless: &'static str,
    unseen: &'static str,
    unseen_and_wordless: &'static str,
    /// For those who only see the lips move.
    pub(super) unheard: &'static str,
}

macro_rules! wordings {
    ($verb:literal, $participle:literal) => {
        &Wordings {
            clear: concat!("{actor} [", $verb, "] {how} {to} {target} {in}, {words}"),
            wordless: concat!(
                "{actor} [",
                $verb,
                "] something {to} {target}, but you cannot make out the words."
            ),
            unseen: concat!("A voice {direction} ", $verb, "s {how} {in}, {words}"),
            unseen_and_wordless: concat!(
                "You hear a voice",
                $participle,
                " {direction}, but cannot make out the words."
            ),
            unheard: concat!(
                "You see {actor} ",
                $verb,
                " something {to} {target}, but hear none of it."
            ),
        }
    };
}

const SAYING: &Wordings = wordings!("say", "");

const ASKING: &Wordings = &Wordings {
    clear: "{actor} [ask] {target} {how} {in}, {words}",
    unseen: "A voice {direction} asks {how} {in}, {words}",
    ..*SAYING
};

const EXCLAIMING: &Wordings = &Wordings {
    clear: "{actor} [exclaim] {how} {to} {target} {in}, {words}",
    unseen: "A voice {direction} exclaims {how} {in}, {words}",
    ..*SAYING
};

/// As [`wordings`], but ordinary speech asks or exclaims if its last mark says so.
pub(super) fn wordings_for(voice: Voice, words: &str) -> &'static Wordings {
    match (voice, words.as_bytes().last()) {
        (Voice::Say, Some(b'?')) => ASKING,
        (Voice::Say, Some(b'!')) => EXCLAIMING,
        _ => wordings(voice),
    }
}

fn wordings(voice: Voice) -> &'static Wordings {
    match voice {
        Voice::Whisper => wordings!("whisper", " whispering"),
        Voice::Say => SAYING,
        Voice::Enquire => {
            &const {
                Wordings {
                    clear: "{actor} {how} [ask] {target} {in} {reported}",
                    unseen: "A voice {direction} asks {how} {in} {reported}",
                    ..*SAYING
                }
            }
        }
        Voice::Sing => wordings!("sing", " singing"),
        Voice::Shout => wordings!("shout", " shouting"),
        Voice::Scream => wordings!("scream", " screaming"),
    }
}

/// In decibels.
pub fn loudness(voice: Voice, adverb: Option<&str>) -> i32 {
    let sons = match voice {
        Voice::Whisper => 0.5,
        Voice::Say | Voice::Enquire => 4.0,
        Voice::Sing => 8.0,
        Voice::Shout => 32.0,
        Voice::Scream => 64.0,
    };
    let change = match adverb {
        Some("quietly") => -10,
        Some("loudly") => 10,
        _ => 0,
    };
    decibels(sons) + change
}

/// The sound of the words, for any event that has some.
pub(super) fn spoken_part<'a>(voice: Voice, loudness: i32) -> Part<'a> {
    worded_part(wordings(voice), loudness)
}

pub(super) fn worded_part<'a>(wordings: &Wordings, loudness: i32) -> Part<'a> {
    let mut part = Part::new(Sense::Sound, loudness, wordings.clear).of_timbre(VOICE);
    part.is_speech = true;
    part.but(When::Wordless, wordings.wordless)
        .but(When::Unseen, wordings.unseen)
        .but(When::UnseenAndWordless, wordings.unseen_and_wordless)
}
