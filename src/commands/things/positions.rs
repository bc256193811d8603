//! The words for places on the body.

use enumset::{EnumSet, enum_set};

use crate::world::definition::Position::{self, *};

const LEFT: EnumSet<Position> = enum_set!(
    LeftEar
        | LeftEye
        | LeftShoulder
        | LeftArm
        | LeftWrist
        | LeftHand
        | LeftFinger
        | LeftWaist
        | LeftThigh
        | LeftShin
        | LeftFoot
);

const PLACES: [(&[&str], EnumSet<Position>); 17] = [
    (&["head", "hair", "brow", "forehead"], enum_set!(Head)),
    (&["face", "mouth"], enum_set!(Face)),
    (&["ear", "ears"], enum_set!(LeftEar | RightEar)),
    (&["eye", "eyes"], enum_set!(LeftEye | RightEye)),
    (&["nose"], enum_set!(Nose)),
    (&["neck", "throat"], enum_set!(Neck)),
    (
        &["shoulder", "shoulders"],
        enum_set!(LeftShoulder | RightShoulder),
    ),
    (&["back"], enum_set!(Back)),
    (
        &["chest", "breast", "torso", "body", "front"],
        enum_set!(Chest),
    ),
    (&["arm", "arms"], enum_set!(LeftArm | RightArm)),
    (&["wrist", "wrists"], enum_set!(LeftWrist | RightWrist)),
    (
        &["hand", "hands"],
        enum_set!(LeftHand | RightHand | LeftFinger | RightFinger),
    ),
    (&["finger", "fingers"], enum_set!(LeftFinger | RightFinger)),
    (
        &["waist", "side", "hip", "hips", "abdomen", "belt"],
        enum_set!(LeftWaist | RightWaist),
    ),
    (
        &["thigh", "thighs", "leg", "legs"],
        enum_set!(LeftThigh | RightThigh | LeftShin | RightShin),
    ),
    (
        &["shin", "shins", "calf", "ankle", "ankles"],
        enum_set!(LeftShin | RightShin),
    ),
    (&["foot", "feet"], enum_set!(LeftFoot | RightFoot)),
];

/// The positions in "my left hand", "right" or "neck".
pub(super) fn positions(words: &[&str]) -> Option<EnumSet<Position>> {
    let part = |word: &str| {
        PLACES
            .iter()
            .find(|(names, _)| names.contains(&word))
            .map(|(_, on)| *on)
    };
    match words.strip_prefix(&["my"]).unwrap_or(words) {
        ["left"] => Some(LEFT),
        ["right"] => Some(!LEFT),
        ["left", word] => Some(part(word)? & LEFT),
        ["right", word] => Some(part(word)? - LEFT),
        [word] => part(word),
        _ => None,
    }
}

/// The words before a position that ends them, and that position.
pub(super) fn split_before_position<'a, 'w>(
    words: &'a [&'w str],
) -> Option<(&'a [&'w str], EnumSet<Position>)> {
    (1..words.len()).find_map(|at| Some((&words[..at], positions(&words[at..])?)))
}
