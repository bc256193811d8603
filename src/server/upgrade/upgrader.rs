//! All that comes before the game stops for an upgrade, any of which can fail without harm.

use std::rc::Rc;
use std::time::Duration;

use anyhow::ensure;

use super::handover::Handover;
use super::program::ServerProgram;
use super::trial;
use crate::net::{self, ServerState};
use crate::server::signals::hold_signals;
use crate::server::world_task::Controls;
use crate::text::{Style, clean};

/// Waits to be asked for an upgrade, and prepares it.
pub struct Upgrader {
    server: Rc<ServerState>,
    controls: Rc<Controls>,
    program: ServerProgram,
    /// What the new binary is given to read in its check.
    draft: Handover,
}

impl Upgrader {
    pub fn new(server: Rc<ServerState>, controls: Rc<Controls>, handover: &Handover) -> Self {
        Self {
            server,
            controls,
            program: ServerProgram(handover.program.clone()),
            draft: handover.with_a_sample_client(),
        }
    }

    /// Requests that come during an attempt that fails make one more, however many they are.
    pub async fn run(self) {
        loop {
            self.controls.upgrade.notified().await;
            tracing::info!("checking {} for an upgrade", self.program.0.display());
            let Err(why) = self.prepare().await else {
                hold_signals();
                return self.controls.hand_over.notify_one();
            };
            let words = note_failure(&why);
            let queue = &self.server.world_queue;
            let _ = queue.run(move |game| game.tell_admins(&words)).await;
        }
    }

    async fn prepare(&self) -> anyhow::Result<()> {
        let checked = self.program.stamp()?;
        let patience = self.server.config.limits.upgrade_check_ms.get();
        let patience = Duration::from_millis(patience.into());
        trial::try_out(&self.program, &self.draft, patience).await?;
        ensure!(
            self.program.stamp()? == checked,
            "{} was changed while it was being checked",
            self.program.0.display()
        );
        ensure!(
            self.server.metrics.saving_fails.get() == 0,
            "the game cannot be saved"
        );
        net::come_to_rest(&self.server).await
    }
}

/// Logs the failure, and returns what admins are to be told.
pub(super) fn note_failure(why: &anyhow::Error) -> String {
    let why = format!("{why:#}");
    tracing::error!("the server is not upgraded: {}", why.trim_end());
    let lines: Vec<_> = why.trim_end().lines().map(clean).collect();
    format!(
        "{}\n{}",
        Style::Alert.paint("The server is not upgraded, and goes on as it was."),
        Style::Verbatim.paint(&lines.join("\n"))
    )
}
