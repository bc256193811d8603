//! The threads that hash passwords.
//!
//! On a core that it shares with play, a thread gets its share in spells of some milliseconds, which players wait
//! out. So a rush of logins has the least share that there is, while a lone login has enough to be quick on a busy
//! machine.

use std::io;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;

use crate::store::{Priority, Workers};

/// With the password cost, this bounds the memory that logins can take.
const MOST_THREADS: usize = 4;
/// More passwords than this at once are a rush.
const FEW: usize = 8;

/// One thread for the usual trickle of logins, and others for a rush.
pub struct Hashers {
    usual: Workers<()>,
    usual_places: Semaphore,
    rush: Workers<()>,
}

impl Hashers {
    pub fn start() -> io::Result<Self> {
        let spare_cores = available_parallelism().map_or(0, |cores| cores.get() - 1);
        let for_a_rush = vec![(); spare_cores.clamp(1, MOST_THREADS - 1)];
        Ok(Self {
            usual: Workers::start("passwords", Priority::Background, [()])?,
            usual_places: Semaphore::new(FEW),
            rush: Workers::start("login rush", Priority::Lowest, for_a_rush)?,
        })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        match self.usual_places.try_acquire() {
            Ok(_place) => self.usual.run(|()| job()).await,
            Err(_) => self.rush.run(|()| job()).await,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn only_what_is_beyond_the_first_few_is_part_of_a_rush() {
        let hashers = Hashers::start().unwrap();
        let is_rushed = || std::thread::current().name() == Some("login rush");
        // The first job holds up the usual thread until the last has been run.
        let (release, held) = std::sync::mpsc::channel();
        let first = hashers.run(move || held.recv().map(|()| is_rushed()).unwrap());
        let next = join_all((1..FEW).map(|_| hashers.run(is_rushed)));
        let last = hashers.run(move || release.send(()).map(|()| is_rushed()).unwrap());
        let (first, next, last) = tokio::join!(biased; first, next, last);
        assert!(!first.unwrap() && next.into_iter().all(|one| !one.unwrap()));
        assert!(last.unwrap());
        assert!(!hashers.run(is_rushed).await.unwrap());
    }
}
