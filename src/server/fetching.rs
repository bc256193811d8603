//! Reading the archive for the game, away from its task.

use std::rc::Rc;

use tokio::task::spawn_local;

use super::meter;
use crate::archive::Unread;
use crate::game::{ArchiveRead, Input};
use crate::net::{ServerState, thread_time};
use crate::store::archive;

/// The batch that asked must have been committed. The answer goes to the game as an input.
pub(super) fn fetch(server: Rc<ServerState>, ArchiveRead { session, query }: ArchiveRead) {
    spawn_local(async move {
        let read = server.store.read(move |db| {
            let started = thread_time();
            let found = archive::read(db, &query)?;
            Ok((found, thread_time() - started))
        });
        let answer = match read.await {
            Ok((found, took)) => {
                server.add_work(session, meter::PRICE_PER_READ + took);
                Ok(found)
            }
            Err(error) => {
                server.metrics.warnings.inc();
                tracing::error!("cannot read the archive: {error}");
                Err(Unread::Failed)
            }
        };
        let fetched = Input::Fetched { session, answer };
        server.world_queue.send(fetched).await;
    });
}
