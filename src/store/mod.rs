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

pub use database::{Database, open_shared};
pub use workers::{Priority, Workers};

use rusqlite::{Connection, TransactionBehavior};

use durability::Syncer;

/// The running server's way to the database. Jobs run in the order they were given.
pub struct Store {
    writer: Workers<Writer>,
}

/// The fields drop in this order, so that the writer closes last and folds the log into the file.
struct Writer {
    syncer: Syncer,
    database: Database,
}

impl Store {
    pub fn start(database: Database) -> anyhow::Result<Self> {
        database.accept()?;
        let syncer = Syncer::start(&database.path)?;
        Ok(Self { writer: Workers::start("store", Priority::Normal, [Writer { syncer, database }])? })
    }

    pub async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        Ok(self.writer.run(|writer| job(&writer.database.connection)).await??)
    }

    /// Runs the job as one transaction. Once this returns, killing the process cannot undo it.
    pub async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        Ok(self.writer.run(|writer| writer.commit(job)).await??)
    }
}

impl Writer {
    fn commit<T>(&mut self, job: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> rusqlite::Result<T> {
        let connection = &mut self.database.connection;
        let outcome = connection.transaction_with_behavior(TransactionBehavior::Immediate).and_then(|transaction| {
            let value = job(&transaction)?;
            transaction.commit().map(|()| value)
        });
        // On a full disk, a checkpoint lets the log be written again from its start.
        if self.syncer.checkpoint_is_due() || outcome.is_err() {
            let _ = durability::checkpoint(connection);
        }
        self.syncer.mark_dirty();
        outcome
    }
}
