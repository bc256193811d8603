//! What a session keeps of the stories that its player is in.

use std::rc::Rc;

use thin_vec::ThinVec;

use crate::world::Millis;
use crate::world::definition::Key;

/// How many narrators a reader can ask after.
const MOST_NARRATORS: usize = 5;

/// One player's dealings with storytellers, and as one.
#[derive(Default)]
pub struct StoryNotes {
    /// Who has lately narrated to them, as they may know them, and when. The latest is last.
    pub narrators: ThinVec<(Rc<str>, Millis)>,
    /// What storytellers have asked of them.
    pub invitations: ThinVec<Invitation>,
    /// Those whom they have asked, each with the time until which they cannot ask again.
    pub invited: ThinVec<(Key, Millis)>,
}

/// A storyteller's request to meet. It is made out of character, by name, and so is no request of the consent rules.
#[derive(Clone)]
pub struct Invitation {
    /// The storyteller's name.
    pub from: String,
    /// Who would travel.
    pub meeting: Meeting,
    /// When silence becomes a no.
    pub expires: Millis,
}

/// How a storyteller and a player are to meet.
#[derive(Clone, PartialEq)]
pub enum Meeting {
    /// The player comes to that room.
    Summons(Key),
    /// The storyteller goes to the player.
    Visit,
}

impl StoryNotes {
    pub fn note_narrator(&mut self, byline: Rc<str>, now: Millis) {
        self.narrators.retain(|(earlier, _)| *earlier != byline);
        if self.narrators.len() == MOST_NARRATORS {
            self.narrators.remove(0);
        }
        self.narrators.push((byline, now));
    }
}
