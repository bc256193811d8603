//! The running server's side of the check: running the new binary as a child, and hearing its verdict.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream as StdStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::AsyncReadExt;
use tokio::net::UnixStream;
use tokio::time::{sleep, timeout};

use super::examining::CONSENT;
use super::handover::Handover;
use super::program::ServerProgram;

/// Room for some dozens of faults in a world's files.
const MOST_BYTES: u64 = 16 << 10;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A child that is ended, with any of its own, if it is dropped before it has exited.
struct Examiner(Child);

/// Fails with the binary's own words, unless it says that it could take over.
pub async fn try_out(
    program: &ServerProgram,
    draft: &Handover,
    patience: Duration,
) -> anyhow::Result<()> {
    let (ours, theirs) = StdStream::pair()?;
    ours.set_nonblocking(true)?;
    let child = (program.checking_command())
        .stdin(OwnedFd::from(draft.pack(&[])?))
        .stdout(OwnedFd::from(theirs.try_clone()?))
        .stderr(OwnedFd::from(theirs))
        .process_group(0)
        .spawn();
    let mut examiner = Examiner(child.with_context(|| program.cannot_run())?);
    let path = program.0.display();
    let Ok(ended) = timeout(patience, examiner.hear_out(UnixStream::from_std(ours)?)).await else {
        bail!("{path} did not finish its check in {patience:?}, which is limits.upgrade_check_ms");
    };
    let (status, words) = ended?;
    ensure!(
        status.success(),
        "{path} failed its check ({status}).\n{words}"
    );
    ensure!(
        words.lines().last() == Some(CONSENT),
        "{path} did not answer as Earshot does"
    );
    Ok(())
}

impl Examiner {
    async fn hear_out(&mut self, mut output: UnixStream) -> anyhow::Result<(ExitStatus, String)> {
        let mut words = Vec::new();
        let mut start = (&mut output).take(MOST_BYTES);
        start.read_to_end(&mut words).await?;
        tokio::io::copy(&mut output, &mut tokio::io::sink()).await?;
        loop {
            if let Some(status) = self.0.try_wait()? {
                return Ok((status, String::from_utf8_lossy(&words).into_owned()));
            }
            sleep(POLL_INTERVAL).await;
        }
    }
}

impl Drop for Examiner {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.wait();
        }
    }
}
