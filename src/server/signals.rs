//! Keeping signals waiting while nothing could answer them.
//!
//! A new program has no handlers at first, and most signals would end it. But it inherits which are blocked, and those
//! that have come meanwhile. A thread inherits the same, so those started while signals are held never take one, and
//! none can be lost to a thread that an upgrade is about to end.

use nix::sys::signal::{SigSet, Signal};

const CAUGHT: [Signal; 4] = [
    Signal::SIGHUP,
    Signal::SIGUSR2,
    Signal::SIGTERM,
    Signal::SIGINT,
];

/// Until [`release_signals`], those that the server acts on wait.
pub fn hold_signals() {
    let blocked = SigSet::from_iter(CAUGHT).thread_block();
    blocked.expect("these signals can be blocked");
}

pub(super) fn release_signals() {
    let unblocked = SigSet::from_iter(CAUGHT).thread_unblock();
    unblocked.expect("these signals can be unblocked");
}
