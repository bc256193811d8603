//! One thing that happened in a scene. These types are a saved format: a new field needs a default.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::head::{LogHead, MemberNumber, PersonaNumber};

/// One event, in each wording that a member got.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogEntry {
    /// In milliseconds since the Unix epoch.
    pub at: u64,
    /// The member whose turn it was, if it is their own speech, pose or narration.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub posed_by: Option<PersonaNumber>,
    /// Each distinct percept, once.
    pub versions: Vec<LogVersion>,
}

/// One wording of an event.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogVersion {
    /// Styled, as it was sent.
    pub text: String,
    /// Those who were sent it.
    pub witnesses: Vec<PersonaNumber>,
    /// What a shared page has for it.
    pub page: PageText,
    /// They did not see who did it.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_anonymous: bool,
    /// Its author has taken it back. It is kept for its witnesses, who may need to show that it was written.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_withdrawn: bool,
}

/// How a line stands on a shared page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum PageText {
    #[default]
    LeftOut,
    Same,
    /// With less said of who someone is.
    Reworded(String),
}

impl LogEntry {
    /// All that a member was sent of it, in the order in which they were.
    pub fn sent_to<'a>(
        &'a self,
        head: &LogHead,
        seat: MemberNumber,
    ) -> impl Iterator<Item = &'a LogVersion> {
        self.versions.iter().filter(move |version| {
            let mut witnesses = version.witnesses.iter();
            witnesses.any(|&persona| head.is_persona_of(persona, seat))
        })
    }
}

impl LogVersion {
    pub fn on_page(&self) -> Option<&str> {
        match &self.page {
            _ if self.is_withdrawn => None,
            PageText::LeftOut => None,
            PageText::Same => Some(&self.text),
            PageText::Reworded(text) => Some(text),
        }
    }
}
