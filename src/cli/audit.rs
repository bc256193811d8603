//! `earshot audit`.

use std::io::{Write, stdout};
use std::process::ExitCode;

use super::options::DataFolder;
use crate::store::{self, audit};
use crate::text::clean;

/// The arguments of `earshot audit`.
#[derive(clap::Args)]
pub struct AuditArgs {
    /// Show only the latest entries
    #[arg(long, value_name = "COUNT")]
    last: Option<u32>,
    #[command(flatten)]
    data: DataFolder,
}

pub fn run(args: AuditArgs) -> anyhow::Result<ExitCode> {
    let mut out = stdout().lock();
    for entry in audit::latest(
        &store::open_shared(&args.data.data)?,
        args.last.unwrap_or(u32::MAX),
    )? {
        writeln!(
            out,
            "{}  {}  {}",
            entry.time,
            entry.actor,
            clean(&entry.action)
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
