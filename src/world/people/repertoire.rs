//! What someone has of the world's languages.

use std::collections::{BTreeMap, BTreeSet};

use crate::world::Millis;
use crate::world::definition::Fluency;

/// How play has changed someone's languages. Each is known by its id, and is kept while the world files lack it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Repertoire {
    /// These take the place of the skills that they started with.
    pub(in crate::world) skills: BTreeMap<String, Fluency>,
    /// Those that they have spent a choice on.
    pub chosen: BTreeSet<String>,
    /// The one that they have chosen to speak, in place of the common one.
    pub speaking: Option<String>,
    /// Until then they can take in no other lesson.
    pub next_lesson: Millis,
}
