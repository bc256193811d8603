//! A world that is compiled from what has changed.

mod any_edits;
mod draft;
mod folder;
mod reach;
