//! The one thread through which a running server uses the database.

use rusqlite::{Connection, TransactionBehavior};

use super::durability::{self, Syncer};
use super::{Database, Priority, Workers};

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
        Ok(Self {
            writer: Workers::start("store", Priority::Normal, [Writer { syncer, database }])?,
        })
    }

    pub async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        Ok(self
            .writer
            .run(|writer| job(&writer.database.connection))
            .await??)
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
    fn commit<T>(
        &mut self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        let connection = &mut self.database.connection;
        let outcome = connection
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .and_then(|transaction| {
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

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::game::Record;
    use crate::store::records;

    #[tokio::test]
    async fn the_log_starts_afresh_although_commits_never_stop() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::start(Database::open(folder.path()).unwrap()).unwrap();
        let give_up = Instant::now() + Duration::from_secs(60);
        let mut longest = 0;
        for n in 0.. {
            let bytes = if longest < durability::CHECKPOINT_PAGES {
                1 << 20
            } else {
                1
            };
            let record = Record {
                key: (n % 2).to_string().into(),
                value: Some(n.to_string().repeat(bytes).into()),
            };
            store
                .write(move |db| records::save(db, &[record]))
                .await
                .unwrap();
            let pages = store.read(durability::log_pages).await.unwrap();
            if pages < longest {
                break;
            }
            longest = pages;
            assert!(
                Instant::now() < give_up,
                "the log has grown to {pages} pages"
            );
        }
        assert_eq!(store.read(records::load).await.unwrap().len(), 2);
    }
}
