//! All that is kept, in one SQLite file, written by one thread.

pub mod accounts;
pub mod audit;
pub mod backup;
pub mod bans;
mod database;
mod durability;
pub mod passwords;
pub mod records;
mod workers;
mod writer;

pub use database::{Database, open_shared};
pub use workers::{Priority, Workers};
pub(crate) use writer::Store;
