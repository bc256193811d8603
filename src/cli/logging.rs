//! The server's log, on standard error.

use std::cell::RefCell;
use std::io::{IsTerminal, stderr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::LevelFilter;

/// If nobody reads the log, lines past these are dropped, and play does not wait.
const QUEUED_LINES: usize = 8192;

/// The flags that shape the log.
#[derive(clap::Args)]
#[group(id = "logging")]
pub struct LoggingArgs {
    /// How log lines are written
    #[arg(
        long,
        env = "EARSHOT_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text"
    )]
    log_format: LogFormat,
    /// The least that is logged: error, warn, info or debug
    #[arg(
        long,
        env = "EARSHOT_LOG_LEVEL",
        value_name = "LEVEL",
        default_value = "info"
    )]
    log_level: LevelFilter,
}

/// How each line of the log is written.
#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

/// The queue between the server and standard error. Dropping it writes out whatever is still there.
pub struct LogQueue {
    entrance: Arc<Mutex<NonBlocking>>,
    writer: RefCell<WorkerGuard>,
}

impl LogQueue {
    /// Writes out all that is queued, which the library does only in ending a queue.
    pub fn flush(&self) {
        let (entrance, writer) = new_queue();
        *lock(&self.entrance) = entrance;
        drop(self.writer.replace(writer));
    }
}

fn new_queue() -> (NonBlocking, WorkerGuard) {
    NonBlockingBuilder::default()
        .buffered_lines_limit(QUEUED_LINES)
        .finish(stderr())
}

fn lock(entrance: &Mutex<NonBlocking>) -> MutexGuard<'_, NonBlocking> {
    entrance.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start(args: &LoggingArgs) -> anyhow::Result<LogQueue> {
    let (entrance, writer) = new_queue();
    let queue = LogQueue {
        entrance: Arc::new(entrance.into()),
        writer: writer.into(),
    };
    let entrance = queue.entrance.clone();
    let log = tracing_subscriber::fmt()
        .with_writer(move || lock(&entrance).clone())
        .with_target(false)
        .with_max_level(args.log_level);
    // Set directly, so that libraries' own logs, which can quote what clients send, are not gathered in.
    match args.log_format {
        LogFormat::Text => {
            tracing::subscriber::set_global_default(log.with_ansi(stderr().is_terminal()).finish())
        }
        LogFormat::Json => {
            tracing::subscriber::set_global_default(log.json().flatten_event(true).finish())
        }
    }
    .context("cannot start the log")?;
    // A message that was formatted as the panic happened may quote a player, so only fixed ones are shown.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        tracing::error!(
            place,
            why = panic.payload().downcast_ref::<&str>(),
            "panicked"
        );
    }));
    Ok(queue)
}
