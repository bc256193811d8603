//! What a page is written from, and what comes of it.

use std::cell::OnceCell;
use std::fmt::Display;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rusqlite::Connection;

use super::settings::SiteSettings;
use crate::archive::{Found, Query, Unread};
use crate::game::Snapshot;
use crate::logs::LogOutlines;
use crate::store;
use crate::world::Cast;

const ESCAPED_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// A finished answer.
pub struct Document {
    /// How a browser is to take it.
    pub kind: DocumentKind,
    /// All of it.
    pub text: String,
}

/// Whether a document is to be shown or saved.
pub enum DocumentKind {
    Page,
    File {
        /// In ASCII, with no quotation marks.
        name: String,
        /// As HTTP names it.
        content_type: &'static str,
    },
}

/// Why there is no document.
#[derive(Debug, Clone, Copy)]
pub enum NoPage {
    /// It never was, is not shared, or is no more. Nothing says which.
    Missing,
    Unreadable,
}

impl From<Unread> for NoPage {
    fn from(_: Unread) -> Self {
        Self::Unreadable
    }
}

/// All that one page may draw on.
pub struct Desk<'a> {
    /// The operator's.
    pub(super) settings: &'a SiteSettings,
    /// The game, as it was within the last few seconds.
    pub(super) game: &'a Snapshot,
    /// What earlier pages have learnt of logs.
    pub(super) outlines: &'a LogOutlines,
    /// Opened by the first read.
    connection: OnceCell<Connection>,
}

impl<'a> Desk<'a> {
    pub fn new(settings: &'a SiteSettings, game: &'a Snapshot, outlines: &'a LogOutlines) -> Self {
        Self {
            settings,
            game,
            outlines,
            connection: OnceCell::new(),
        }
    }

    /// Reads what is saved. All of one page's reads are of the same moment.
    pub(super) fn read<T>(
        &self,
        reading: impl FnOnce(&Connection) -> anyhow::Result<T>,
    ) -> Result<T, Unread> {
        self.connection().and_then(reading).map_err(|error| {
            tracing::warn!("the site cannot read the database: {error}");
            Unread::Failed
        })
    }

    fn connection(&self) -> anyhow::Result<&Connection> {
        if let Some(connection) = self.connection.get() {
            return Ok(connection);
        }
        let opened = self.settings.store.open()?;
        Ok(self.connection.get_or_init(|| opened))
    }

    pub(super) fn archive(&self) -> impl Fn(&Query) -> Result<Found, Unread> {
        |query| self.read(|connection| Ok(store::archive::read(connection, query)?))
    }

    /// The characters with these keys, but for any who have been deleted.
    pub(super) fn characters(
        &self,
        keys: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Cast, Unread> {
        self.read(|connection| store::records::load_characters(connection, keys))
    }

    /// What a link to one of the site's own paths holds.
    pub(super) fn link(&self, path: impl Display) -> String {
        format!("{}{path}", self.settings.base)
    }

    /// The same for a page whose address ends with any text, such as `/help/` and a word.
    pub(super) fn link_under(&self, folder: &str, text: &str) -> String {
        let last = utf8_percent_encode(text, ESCAPED_IN_A_PATH);
        self.link(format_args!("{folder}{last}"))
    }
}
