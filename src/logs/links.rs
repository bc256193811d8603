//! Links by which a member downloads their own log. Each character has one at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::keys;
use super::own::{OwnLog, own_log};
use super::reading::{ReadArchive, value};
use super::shelving::{put, remove};
use crate::archive::{ArchiveChange, Unread};

/// How long a link works.
pub const LINK_MS: u64 = 60 * 60 * 1000;

/// What a token opens.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LinkGrant {
    /// Which log.
    pub log: u64,
    /// The key of the member whose reading of it this is.
    pub character: Arc<str>,
    /// By the wall clock, in milliseconds since the Unix epoch.
    pub expires: u64,
}

/// Ends any link that a character has.
pub(super) fn end_link(
    read: &impl ReadArchive,
    character: &str,
) -> Result<Vec<ArchiveChange>, Unread> {
    Ok(match value::<String>(read, &keys::link_of(character))? {
        Some(token) => vec![remove(keys::link(&token)), remove(keys::link_of(character))],
        None => Vec::new(),
    })
}

/// The token must be one that nobody could guess.
pub fn issue_link(
    read: &impl ReadArchive,
    token: &str,
    grant: &LinkGrant,
) -> Result<Vec<ArchiveChange>, Unread> {
    let mut changes = end_link(read, &grant.character)?;
    changes.push(put(keys::link(token), grant));
    changes.push(put(keys::link_of(&grant.character), &token));
    Ok(changes)
}

/// `None` for a token that is unknown or has expired, or whose log has been given up. `now` is by the wall clock, in
/// milliseconds since the Unix epoch.
pub fn downloaded(
    read: &impl ReadArchive,
    token: &str,
    now: u64,
) -> Result<Option<OwnLog>, Unread> {
    match value::<LinkGrant>(read, &keys::link(token))? {
        Some(grant) if now < grant.expires => own_log(read, grant.log, &grant.character),
        _ => Ok(None),
    }
}
