//! All of a log but its lines. These types are a saved format: a new field needs a default.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A member's place in [`LogHead::members`].
pub type MemberNumber = usize;

/// A place in [`LogHead::personas`].
pub type PersonaNumber = usize;

/// What a log is of, and whose it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogHead {
    /// The number of its scene.
    pub number: u64,
    /// What the scene is called.
    pub title: Option<Writing>,
    /// What it is about.
    pub summary: Option<Writing>,
    /// The room, as whoever began the scene knew it.
    pub place: String,
    /// In milliseconds since the Unix epoch.
    pub started: u64,
    /// `None` while the scene goes on.
    pub ended: Option<u64>,
    /// Everyone who has ever joined, in the order in which they did.
    pub members: Vec<LogMember>,
    /// Who runs the scene, and afterwards may retitle the log.
    pub owner: MemberNumber,
    /// Each look that a member has had.
    pub personas: Vec<Persona>,
    /// The size of its lines, once the scene has ended.
    pub bytes: u64,
    /// Counts the changes since the scene ended, each of which has to be agreed to.
    pub revision: u32,
    /// An admin has taken its page down, and members cannot put it back.
    pub is_barred: bool,
}

/// A title or a summary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Writing {
    /// Plain text.
    pub text: String,
    /// Who wrote it.
    pub by: MemberNumber,
    /// When, by the game's own clock.
    #[serde(default)]
    pub at: u64,
}

/// Someone who has been in a scene.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogMember {
    /// Their key, or `None` once they have been deleted.
    pub character: Option<Arc<str>>,
    /// No entry up to this number is theirs to read.
    pub joined_after: u64,
    /// They no longer keep the log, though they still have a say in sharing it.
    pub has_given_up: bool,
    /// They will be gone before they could be asked, so a page has no more of them than of a bystander.
    pub is_guest: bool,
    /// What they have said to sharing it.
    pub verdict: Verdict,
    /// How much of a page would be theirs.
    pub involvement: Involvement,
    /// The members who were playing with them while a block lay between the two.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocked_with: Vec<MemberNumber>,
}

/// What a member has had to do with the lines that a page would show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Involvement {
    /// They did none of them, and were not there for the last.
    Passing,
    /// They did none of them, but were there for the last.
    Watching,
    #[default]
    Acting,
}

/// A member's answer to sharing a log as it now stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    #[default]
    Unasked,
    Asked,
    Agreed,
    Refused,
}

/// One member in one look. A page has a witness for each, so that nothing on it leads from a mask to a face.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Persona {
    /// Whose it is.
    pub seat: MemberNumber,
    /// The look of the mask or disguise. `None` is their own face.
    pub guise: Option<String>,
    /// What a page calls them.
    pub label: String,
    /// The label is their name, because some other member knew it.
    pub is_named: bool,
    /// They have witnessed something that a page would show.
    pub is_witness: bool,
}

impl LogHead {
    pub fn seat_of(&self, character: &str) -> Option<MemberNumber> {
        let mut members = self.members.iter();
        members.position(|member| member.character.as_deref() == Some(character))
    }

    /// The seat of a character who may read the log.
    pub fn keeper(&self, character: &str) -> Option<MemberNumber> {
        let seat = self.seat_of(character)?;
        (!self.members[seat].has_given_up).then_some(seat)
    }

    pub fn is_kept(&self) -> bool {
        self.members.iter().any(|member| !member.has_given_up)
    }

    /// Whether there can be no page without this member's agreement. Anyone else is only left off it.
    pub fn has_say(&self, seat: MemberNumber) -> bool {
        let member = &self.members[seat];
        if member.is_guest {
            return false;
        } else if member.character.is_none() {
            return member.verdict == Verdict::Refused;
        }
        let mut headings = self.title.iter().chain(&self.summary);
        member.involvement != Involvement::Passing
            || seat == self.owner
            || headings.any(|heading| heading.by == seat)
    }

    /// Whether a page would have this member's doings, their name and their view.
    pub fn is_on_page(&self, seat: MemberNumber) -> bool {
        let member = &self.members[seat];
        member.verdict == Verdict::Agreed && (self.has_say(seat) || member.blocked_with.is_empty())
    }

    /// Whether it has a page. This is the only test of that.
    pub fn is_shared(&self) -> bool {
        let with_a_say: Vec<MemberNumber> = (0..self.members.len())
            .filter(|&seat| self.has_say(seat))
            .collect();
        // Two views of such a scene would show the block, and take words around it. It passes for an answer not yet given.
        let is_settled = |&seat: &MemberNumber| {
            let member = &self.members[seat];
            member.verdict == Verdict::Agreed
                && !member
                    .blocked_with
                    .iter()
                    .any(|other| with_a_say.contains(other))
        };
        self.ended.is_some()
            && !self.is_barred
            && with_a_say.iter().all(is_settled)
            && (0..self.members.len()).any(|seat| self.is_on_page(seat))
    }

    /// Notes a change to what a page would show, which takes back every agreement.
    pub fn revise(&mut self) {
        self.revision += 1;
        for member in &mut self.members {
            if member.verdict == Verdict::Agreed {
                member.verdict = Verdict::Unasked;
            }
        }
    }

    /// Leaves nothing that says whose a seat was. The others can agree afresh to a page without them, unless they had refused.
    pub fn forget(&mut self, seat: MemberNumber) {
        let mut verdict = Verdict::Unasked;
        if self.has_say(seat) {
            if self.members[seat].verdict == Verdict::Refused {
                verdict = Verdict::Refused;
            }
            self.revise();
            self.title.take_if(|title| title.by == seat);
            self.summary.take_if(|summary| summary.by == seat);
        }
        self.members[seat] = LogMember {
            has_given_up: true,
            is_guest: self.members[seat].is_guest,
            verdict,
            ..LogMember::default()
        };
        if self.ended.is_some()
            && self.owner == seat
            && let Some(heir) = (0..self.members.len())
                .find(|&other| !self.members[other].has_given_up && self.has_say(other))
        {
            self.owner = heir;
        }
        for persona in &mut self.personas {
            if persona.seat == seat {
                *persona = Persona {
                    seat,
                    ..Persona::default()
                };
            }
        }
    }

    pub fn is_persona_of(&self, persona: PersonaNumber, seat: MemberNumber) -> bool {
        self.personas
            .get(persona)
            .is_some_and(|persona| persona.seat == seat)
    }

    /// Its title, or else what it is called without one.
    pub fn name(&self) -> String {
        match &self.title {
            Some(title) => title.text.clone(),
            None => format!("Scene {}", self.number),
        }
    }
}
