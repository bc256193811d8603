//! What a builder asks of the server, and what comes of it.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::edit::Edit;
use super::history::WholeEdit;
use super::patch::FilePatch;
use crate::content::Diagnostic;
use crate::world::AccountId;
use crate::world::definition::FileName;

/// One of the ways to change the world's files.
#[derive(Debug, Clone, PartialEq)]
pub enum BuildTask {
    Edit(Edit),
    /// With the patches that its files have had since, newest first.
    Undo(WholeEdit, Vec<FilePatch>),
    Save(FileDraft),
}

/// A whole file, from the browser's editor. Its lines end with LF.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct FileDraft {
    /// Which file.
    pub file: FileName,
    /// What it held when it was opened. `None` if it is new.
    pub base: Option<String>,
    /// What the builder has made of that.
    pub text: String,
}

/// A task, with what its builder has been told of it.
#[derive(Debug, Clone, PartialEq)]
pub struct BuildOrder {
    /// What to do.
    pub task: BuildTask,
    /// The costs to players that they have read and accepted.
    pub accepted: Vec<String>,
}

/// An order that is in force, or a question that is answered.
#[derive(Debug, Default)]
pub struct Built {
    /// What the builder reads.
    pub reply: String,
    /// What may be wrong with what they wrote.
    pub warnings: Vec<Diagnostic>,
}

/// Why an order has changed nothing.
#[derive(Debug)]
pub enum NotBuilt {
    Refused(String),
    /// The world would have these faults.
    Faulty(Vec<Diagnostic>),
    /// It would cost players this, which the builder has yet to accept.
    Costly(Vec<String>),
}

impl From<String> for NotBuilt {
    fn from(why: String) -> Self {
        Self::Refused(why)
    }
}

/// A builder's right to edit. Only the game makes one, for a connection whose account has the role.
#[derive(Debug, Clone)]
pub struct Commission {
    /// Whose it is.
    pub account: AccountId,
    /// An admin may edit anything.
    pub is_admin: bool,
    /// The files that the account's characters own.
    pub owned: BTreeSet<FileName>,
}

impl Commission {
    pub fn covers(&self, file: &FileName) -> bool {
        self.is_admin || self.owned.contains(file)
    }
}
