//! `earshot backup` and `earshot restore`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::options::DataFolder;
use crate::store::backup;

/// The arguments of `earshot backup` and `earshot restore`.
#[derive(clap::Args)]
pub struct BackupArgs {
    /// The backup
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

pub fn save(args: BackupArgs) -> anyhow::Result<ExitCode> {
    backup::save(&args.data.data, &args.file)?;
    println!("Saved {}.", args.file.display());
    Ok(ExitCode::SUCCESS)
}

pub fn restore(args: BackupArgs) -> anyhow::Result<ExitCode> {
    let replaced = backup::restore(&args.data.data, &args.file)?;
    println!("Restored {}.", args.file.display());
    if let Some(replaced) = replaced {
        println!(
            "The database that it replaced is kept as {}.",
            replaced.display()
        );
    }
    Ok(ExitCode::SUCCESS)
}
