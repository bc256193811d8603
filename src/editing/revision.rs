//! What an edit reads, and what comes of it.

use std::sync::Arc;

use crate::content::{AreaOutline, FileChange, SourceFile};

/// The areas' files as they stand.
pub trait AreaFiles {
    /// The id of every area.
    fn areas(&self) -> Vec<String>;
    /// The error is a sentence for the builder.
    fn read(&self, area: &str) -> Result<SourceFile, String>;
    /// What an area's file has in it, without reading that. `None` if there is no such area.
    fn outline(&self, area: &str) -> Option<Arc<AreaOutline>>;
    /// Where the file of a new area would go.
    fn path_for(&self, area: &str) -> String;
}

/// The files as an edit would leave them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Revision {
    /// Empty if the builder only asked to be shown something.
    pub files: Vec<FileChange>,
    /// For the area's history, after the builder's name: "dug the cellar, north of the taproom".
    pub summary: String,
    /// What the builder reads once it is in force.
    pub reply: String,
}
