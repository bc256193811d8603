//! Where logs lie in the archive. A character's key begins with a slash.

use crate::archive::numbered;

/// What is listed of each log that has a page.
pub(super) const SHARED: &str = "log/shared/";
/// The bytes of all the logs that have been removed.
pub(super) const FREED: &str = "log/freed";
/// Under it is each log that has yet to lose what only deleted members perceived, with the last entry that has.
pub(super) const UNPURGED: &str = "log/unpurged/";

pub(super) fn head(log: u64) -> String {
    numbered("log/head/", log)
}

pub(super) fn entries(log: u64) -> String {
    numbered("log/lines/", log) + "/"
}

/// Under it is the size of each log that a character keeps.
pub(super) fn kept_by(character: &str) -> String {
    format!("log/kept{character}/")
}

/// Under it are those that they have given up, and that others still keep.
pub(super) fn given_up_by(character: &str) -> String {
    format!("log/given-up{character}/")
}

pub(super) fn link(token: &str) -> String {
    format!("log/link/{token}")
}

/// The token of a character's latest link.
pub(super) fn link_of(character: &str) -> String {
    format!("log/link-of{character}")
}
