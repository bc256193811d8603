//! The one thread through which a running server uses the database.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use rusqlite::{Connection, TransactionBehavior};

use super::flusher::{FlushProgress, Flusher};
use super::{Database, Priority, StoreReader, Workers};

/// The running server's way to the database. Jobs run in the order they were given.
pub struct Store {
    writer: Workers<StoreWriter>,
    progress: Arc<FlushProgress>,
    path: PathBuf,
}

/// What the store's thread owns.
struct StoreWriter {
    flusher: Flusher,
    database: Database,
}

impl Store {
    pub fn start(mut database: Database) -> anyhow::Result<Self> {
        database.accept()?;
        let flusher = Flusher::start(&database.path)?;
        let progress = flusher.progress.clone();
        let path = database.path.clone();
        let writer = StoreWriter { flusher, database };
        Ok(Self {
            writer: Workers::start("store", Priority::Normal, [writer])?,
            progress,
            path,
        })
    }

    /// For another thread, whose reads then hold up no write.
    pub fn reader(&self) -> StoreReader {
        StoreReader::of(&self.path)
    }

    pub async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let read = self.writer.run(|writer| job(&writer.database.connection));
        Ok(read.await??)
    }

    /// Runs the job as one transaction. Once this returns, killing the process cannot undo it.
    pub async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        self.writer.run(|writer| writer.commit(job)).await?
    }

    /// While this holds, every write fails.
    pub fn has_disk_fault(&self) -> bool {
        self.progress.has_fault()
    }
}

impl StoreWriter {
    fn commit<T>(
        &mut self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> anyhow::Result<T> {
        let progress = &self.flusher.progress;
        progress.wait_for_disk()?;
        let began = Instant::now();
        let connection = &mut self.database.connection;
        let outcome = in_transaction(connection, job);
        progress.note_commit(began);
        // On a full disk, a checkpoint lets the log be written again from its start.
        if progress.take_due_checkpoint() || outcome.is_err() {
            progress.checkpoint(connection);
        }
        Ok(outcome?)
    }
}

/// Commits all that a job does, or none of it.
pub fn in_transaction<T, E: From<rusqlite::Error>>(
    connection: &mut Connection,
    job: impl FnOnce(&Connection) -> Result<T, E>,
) -> Result<T, E> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let value = job(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

impl Drop for StoreWriter {
    fn drop(&mut self) {
        self.flusher.stop();
        // Closing folds the log into the file and deletes it, which only a sound disk can be trusted with.
        let is_sound = !self.flusher.progress.has_fault();
        let _ = self.database.set_checkpoint_on_close(is_sound);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::Record;
    use crate::store::{flusher, log, records};

    #[tokio::test]
    async fn the_log_starts_afresh_although_commits_never_stop() {
        let folder = tempfile::tempdir().unwrap();
        let lock = crate::store::FolderLock::take(folder.path()).unwrap();
        let store = Store::start(Database::open(folder.path(), lock).unwrap()).unwrap();
        let give_up = Instant::now() + Duration::from_secs(60);
        let mut longest = 0;
        for n in 0.. {
            let bytes = if longest < flusher::CHECKPOINT_PAGES {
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
            let pages = store.read(log::pages).await.unwrap();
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
