//! All that is kept, in one SQLite file, written by one thread.

pub mod accounts;
pub(crate) mod addresses;
pub mod archive;
pub(crate) mod audit;
pub(crate) mod backup;
pub(crate) mod bans;
pub(crate) mod clock;
mod database;
mod files;
mod flusher;
mod log;
pub(crate) mod logs;
pub(crate) mod orders;
pub mod passwords;
mod reader;
pub mod records;
pub(crate) mod remains;
mod schema;
pub(crate) mod tickets;
mod workers;
pub(crate) mod world_folder;
mod writer;

pub use database::open_shared;
pub(crate) use database::{Database, open_to_examine, open_to_read, open_updated, updated_copy};
pub(crate) use files::{FileIdentity, FolderLock};
pub(crate) use reader::StoreReader;
pub(crate) use workers::{Priority, Workers};
pub(crate) use writer::{Store, in_transaction};
