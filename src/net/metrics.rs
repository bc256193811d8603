//! What the server counts. Any thread may read it.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

/// Handles to the registered figures. A clone counts into the same ones.
#[derive(Clone)]
pub struct Metrics {
    /// Open sockets.
    pub connections: Gauge,
    /// Connected players.
    pub players: Gauge,
    /// 1 while play is paused.
    pub saving_fails: Gauge,
    /// Turned away or displaced.
    pub refused_connections: Counter,
    /// New characters included.
    pub logins: Counter,
    /// Wrong passwords.
    pub failed_logins: Counter,
    /// Lines given to the game.
    pub commands: Counter,
    /// Before compression.
    pub sent_bytes: Counter,
    /// Lost to clients that were not reading.
    pub dropped_bytes: Counter,
    /// Records committed.
    pub saved_records: Counter,
    /// Faults that the game survived.
    pub warnings: Counter,
    /// The time to run one batch of inputs.
    pub batch_seconds: Histogram,
    /// The time that output waited for its commit.
    pub commit_seconds: Histogram,
}

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            to: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            to.register(name, help, metric.clone());
            metric
        }
        let to = registry.sub_registry_with_prefix("earshot");
        let gauge = Gauge::default;
        let counter = Counter::default;
        let seconds = || Histogram::new(exponential_buckets(0.0001, 4.0, 9));
        Self {
            connections: add(to, "connections", "Open connections", gauge()),
            players: add(to, "players", "Players in the world", gauge()),
            saving_fails: add(
                to,
                "saving_fails",
                "1 while play is paused because nothing can be saved",
                gauge(),
            ),
            refused_connections: add(
                to,
                "refused_connections",
                "Connections refused by a limit or a ban",
                counter(),
            ),
            logins: add(to, "logins", "Logins, new characters included", counter()),
            failed_logins: add(to, "failed_logins", "Wrong passwords", counter()),
            commands: add(to, "commands", "Lines given to the game", counter()),
            sent_bytes: add(to, "sent_bytes", "Output, before compression", counter()),
            dropped_bytes: add(
                to,
                "dropped_bytes",
                "Output lost to clients that were not reading",
                counter(),
            ),
            saved_records: add(to, "saved_records", "Records committed", counter()),
            warnings: add(
                to,
                "warnings",
                "Faults that the game reported and survived",
                counter(),
            ),
            batch_seconds: add(
                to,
                "batch_seconds",
                "Time to run one batch of inputs",
                seconds(),
            ),
            commit_seconds: add(
                to,
                "commit_seconds",
                "Time that output waited for its commit",
                seconds(),
            ),
        }
    }
}
