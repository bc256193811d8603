//! The site's only way to the live game, which it looks at no oftener than once in some seconds.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use crate::game::Snapshot;
use crate::net::ServerState;

const FRESH_FOR: Duration = Duration::from_secs(5);
/// If the game takes longer than this, the last snapshot will do.
const PATIENCE: Duration = Duration::from_secs(2);

/// The last snapshot that was taken.
#[derive(Default)]
struct LatestSnapshot {
    snapshot: Option<Arc<Snapshot>>,
    is_fresh: bool,
}

/// Where pages get a snapshot. None is taken while nobody asks.
pub(super) struct Snapshots {
    wanted: Arc<Notify>,
    latest: watch::Receiver<LatestSnapshot>,
}

impl Snapshots {
    pub(super) fn start(server: Rc<ServerState>) -> Self {
        let wanted = Arc::new(Notify::new());
        let (publisher, latest) = watch::channel(LatestSnapshot::default());
        tokio::task::spawn_local(keep_taking(server, wanted.clone(), publisher));
        Self { wanted, latest }
    }

    /// `None` if the game has never answered.
    pub(super) async fn get(&self) -> Option<Arc<Snapshot>> {
        let mut latest = self.latest.clone();
        if !latest.borrow().is_fresh {
            self.wanted.notify_one();
            let _ = timeout(PATIENCE, latest.wait_for(|latest| latest.is_fresh)).await;
        }
        latest.borrow().snapshot.clone()
    }
}

async fn keep_taking(
    server: Rc<ServerState>,
    wanted: Arc<Notify>,
    publisher: watch::Sender<LatestSnapshot>,
) {
    loop {
        wanted.notified().await;
        let Ok(snapshot) = server.world_queue.run(|game| game.snapshot()).await else {
            return;
        };
        publisher.send_replace(LatestSnapshot {
            snapshot: Some(Arc::new(snapshot)),
            is_fresh: true,
        });
        sleep(FRESH_FOR).await;
        publisher.send_modify(|latest| latest.is_fresh = false);
    }
}
