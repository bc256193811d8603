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
    /// The member whose doing it is, if a page would show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done_by: Option<MemberNumber>,
    /// It is a deed, which a page shows only if another who is on that page saw who did it.
    #[serde(skip_serializing_if = "Not::not")]
    pub needs_onlooker: bool,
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
    /// It names other members than its doer.
    Naming(Box<PageNaming>),
}

/// A line that names members who may yet be left off the page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageNaming {
    /// Whom it names.
    pub members: Vec<MemberNumber>,
    /// What a page has if they are all on it, where that is not what was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_them: Option<String>,
    /// The same with "someone" for each. It is kept only while one of them could still prove a passer-by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_them: Option<String>,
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

    /// The wordings that a page has, each with its witnesses. `shown` says of each member whether they are on the page.
    pub(super) fn on_page(&self, head: &LogHead, shown: &[bool]) -> Vec<(&str, &[PersonaNumber])> {
        let mut wordings = Vec::new();
        if self.done_by.is_some_and(|doer| !shown[doer]) {
            return wordings;
        }
        let mut has_onlooker = false;
        for version in &self.versions {
            let mut seats: Vec<MemberNumber> = Vec::new();
            seats.extend(
                version
                    .witnesses
                    .iter()
                    .map(|&persona| head.personas[persona].seat),
            );
            seats.retain(|&seat| shown[seat]);
            if !seats.is_empty()
                && let Some(text) = version.on_page_with(shown)
            {
                has_onlooker |=
                    !version.is_anonymous && seats.iter().any(|&seat| Some(seat) != self.done_by);
                wordings.push((text, &version.witnesses[..]));
            }
        }
        if self.needs_onlooker && !has_onlooker {
            wordings.clear();
        }
        wordings
    }
}

impl LogVersion {
    fn on_page_with(&self, shown: &[bool]) -> Option<&str> {
        let fullest = self.on_page()?;
        match &self.page {
            PageText::Naming(naming) if naming.members.iter().any(|&seat| !shown[seat]) => {
                naming.without_them.as_deref()
            }
            _ => Some(fullest),
        }
    }

    /// What a page would have for it with every member on it.
    pub fn on_page(&self) -> Option<&str> {
        match &self.page {
            _ if self.is_withdrawn => None,
            PageText::LeftOut => None,
            PageText::Same => Some(&self.text),
            PageText::Reworded(text) => Some(text),
            PageText::Naming(naming) => Some(naming.with_them.as_ref().unwrap_or(&self.text)),
        }
    }
}
