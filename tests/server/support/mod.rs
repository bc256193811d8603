mod client;
mod server;

use std::time::{Duration, Instant};

pub use client::{Client, contains};
pub use server::{Server, WORLD};

pub const PASSWORD: &str = "correct-horse-9";
/// Only a test that is going to fail ever waits this long.
pub const PATIENCE: Duration = Duration::from_secs(15);

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected {wanted:?} in {text:?}");
}

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &str) {
    assert!(
        !text.contains(unwanted),
        "did not expect {unwanted:?} in {text:?}"
    );
}
