//! One player's stay in the world.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::building::BuildingNotes;
use super::due::Due;
use super::explanation::Explanation;
use super::feed::FeedNotes;
use super::line::RecalledLine;
use super::murmur::Murmur;
use super::protocol::SessionId;
use super::recall::{RECALL_LINES, Recall};
use super::scene::SceneNotes;
use super::story::StoryNotes;
use crate::perception::Climate;
use crate::world::definition::Key;
use crate::world::{Actor, Glimpse, Millis, Player, Role};

/// A command that could have meant several things.
pub struct Question {
    /// The command, to be run again.
    pub line: String,
    /// What it could have meant.
    pub choices: Vec<Glimpse>,
}

/// The steps of making a character, in order. An upgrade hands them over by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GuideStep {
    Pronouns,
    Hair,
    Eyes,
    Appearance,
    Description,
    Outfit,
    Language,
    Sheet,
}

/// One player who is in the world, connected or not.
pub struct Session {
    /// Who their lines act as.
    pub(super) actor: Actor,
    /// By which they are found in a world that is built again.
    pub(super) key: Key,
    /// `None` while their link is lost.
    pub(super) connection: Option<SessionId>,
    /// What they are yet to be sent.
    pub(super) due: Due,
    /// What they have lately perceived, as far as it has been filed.
    pub(super) recall: Recall,
    /// How many of the lines in `recall` came while the link was lost.
    pub(super) missed: usize,
    /// The wordless talk that they have been told of.
    pub murmur: Murmur,
    /// They have been told that a mask does not change the pronouns that they write.
    pub knows_pronouns_show: bool,
    /// What they may do.
    pub role: Role,
    /// When they last typed a command.
    pub last_input: Millis,
    /// What `again` repeats.
    pub last_command: String,
    /// Their note, which may be empty, if they have said that they are away from the keyboard.
    pub away: Option<String>,
    /// Whoever `reply` answers.
    pub last_pager: Option<Key>,
    /// The other character of theirs that they have just asked to play.
    pub next_character: Option<Key>,
    /// Where they are in `chargen`.
    pub guide: Option<GuideStep>,
    /// What their next line may answer.
    pub question: Option<Box<Question>>,
    /// The climate that they were last told of.
    pub climate: Climate,
    /// Their client says that it has a screen reader.
    pub screen_reader: bool,
    /// For a client that wants data, what it has been sent.
    pub data: Option<Box<FeedNotes>>,
    /// For a builder, the arithmetic of their last act.
    pub explanation: Explanation,
    /// For a builder, the edit that waits to be confirmed.
    pub building: BuildingNotes,
    /// Who has narrated to them, and what invitations wait.
    pub story: StoryNotes,
    /// Their last pose, and their place in a log.
    pub scene: SceneNotes,
}

impl Session {
    pub(super) fn new(actor: Actor, key: Key) -> Self {
        Self {
            actor,
            key,
            connection: None,
            due: Due::default(),
            recall: Recall::default(),
            missed: 0,
            murmur: Murmur::default(),
            knows_pronouns_show: false,
            role: Role::Player,
            last_input: 0,
            last_command: String::new(),
            away: None,
            last_pager: None,
            next_character: None,
            guide: None,
            question: None,
            climate: Climate::default(),
            screen_reader: false,
            data: None,
            explanation: Explanation::default(),
            building: BuildingNotes::default(),
            story: StoryNotes::default(),
            scene: SceneNotes::default(),
        }
    }

    /// For what they have asked to do, once someone else lets them.
    pub(crate) fn actor(&self) -> Actor {
        self.actor
    }

    pub fn player(&self) -> Player {
        self.actor.into()
    }

    /// `None` while their link is lost.
    pub fn connection(&self) -> Option<SessionId> {
        self.connection
    }

    pub fn has_editor(&self) -> bool {
        self.connection.is_some() && self.building.editor == self.connection
    }

    /// Lets them recall what has come since this was last called. `lines` has one for each message of the batch.
    pub(super) fn file(&mut self, lines: &[Option<Rc<RecalledLine>>]) {
        let numbers = &self.due.numbers[self.due.filed..];
        self.due.filed = self.due.numbers.len();
        // A reader in a busy room touches only the lines that will be kept.
        let mut first = numbers.len();
        let mut kept = 0;
        while first > 0 && kept < RECALL_LINES {
            first -= 1;
            kept += usize::from(lines[numbers[first] as usize].is_some());
        }
        for &number in &numbers[first..] {
            if let Some(line) = &lines[number as usize] {
                self.recall.add(line);
            }
        }
        if self.connection.is_none() {
            self.missed += kept;
        }
    }
}
