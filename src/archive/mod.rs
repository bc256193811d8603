//! Saved records that stay on disk until a command asks for them.
//!
//! ```text
//! let newest = context.archive.read(&Query::last("board/news/", 20))?;
//! let posts: Vec<Post> = newest.values()?;
//! let mut index: Index = context.archive.get("board/index")?.unwrap_or_default();
//! index.count += 1;
//! context.archive.put(numbered("board/news/", index.count), &post);
//! context.archive.put("board/index", &index);
//! ```
//!
//! - Read first, and pass every error on with `?`. When an answer is not at hand the command stops, and its line is run
//!   again from the start once the answer has come. So it must say and change nothing before its last read.
//! - An answer holds every write that the game has made, this command's included, so reading and then writing is exact.
//! - A typed line or a login can read, up to [`MOST_READS`] times. A timer or a reaction can only write.
//! - A query that differs each time the line is run, as one with the time in it does, is never at hand.
//! - Writes are saved with the command's other changes, or if it panics not at all.
//! - Begin each key with a word that is the feature's own. End a prefix with a slash, or `log/1` takes in `log/10`.
//! - Away from the game, `store::archive::read` runs the same [`Query`] on any connection.

mod access;
mod answer;
mod change;
mod found;
mod memory;
mod query;

pub use access::{Archive, MOST_READS};
pub use answer::ArchiveAnswer;
pub use change::ArchiveChange;
pub use found::{Archived, Found, Unread};
pub use memory::MemoryArchive;
pub use query::{MOST_BYTES, MOST_RECORDS, Query, Selection, keys_under, numbered};
