//! What a session keeps of its player's scene: their last pose, and their place in a log.

use std::rc::Rc;

use thin_vec::ThinVec;

use crate::perception::Catch;
use crate::world::definition::{Key, Manner};
use crate::world::{Glimpse, Millis, Speech};

/// One player's dealings with scenes.
#[derive(Default)]
pub struct SceneNotes {
    /// A scene in their room of whose log they have been told.
    pub told_of: Option<u64>,
    /// What they can still correct or withdraw.
    pub last_pose: Option<Box<LastPose>>,
    /// Where `scene more` goes on from.
    pub bookmark: Option<Bookmark>,
    /// The log, and the revision of it, whose terms of sharing they were last shown.
    pub terms_read: Option<(u64, u32)>,
    /// When they lately started, joined or invited, each of which puts a notice before others.
    pub notices_caused: ThinVec<Millis>,
}

/// A member's latest speech, emote or narration.
#[derive(Clone)]
pub struct LastPose {
    /// The scene that it was made in.
    pub scene: u64,
    /// When.
    pub at: Millis,
    /// What decided which of its words were caught.
    pub seed: u64,
    /// How its author looked.
    pub author: Glimpse,
    /// How new words for it are to be read. `None` if it can only be withdrawn.
    pub form: Option<PoseForm>,
    /// Everyone who was sent it, members or not. Those who got one wording are together.
    pub readers: Vec<PoseReader>,
    /// Each scene that logged it, with the number of its entry there.
    pub entries: Vec<(u64, u64)>,
    /// How often it has been corrected.
    pub corrections: usize,
}

/// What kind of thing a pose was.
#[derive(Clone)]
pub enum PoseForm {
    Emote(Manner),
    Spoken(Speech),
}

/// Someone who was sent a pose.
#[derive(Clone)]
pub struct PoseReader {
    /// Who.
    pub character: Key,
    /// The wording that they last got.
    pub text: Rc<str>,
    /// How much they perceived the first time.
    pub catch: Rc<Catch>,
}

/// A place in a log.
#[derive(Clone, Copy)]
pub struct Bookmark {
    /// Which log.
    pub log: u64,
    /// The last entry that has been looked at.
    pub after: u64,
    /// Which of its lines are wanted.
    pub edition: Edition,
}

/// A way to read one's own log.
#[derive(Clone, Copy, PartialEq)]
pub enum Edition {
    /// As the story now stands.
    Fair,
    /// With what was withdrawn.
    Full,
    /// As a shared page would have it.
    Page,
}
