//! The command line.

mod account;
mod audit;
mod backup;
pub mod check;
mod health;
pub mod init;
mod logging;
mod map;
mod serve;
mod test;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A MUD server for roleplayers, where everyone has a place in the room and sound carries only so far.
#[derive(Parser)]
#[command(name = "earshot", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve a world (this is what happens if no command is given)
    Serve(serve::Args),
    /// Report every fault in a world's files
    Check(check::Args),
    /// Write a starter world and config
    Init(init::Args),
    /// Play a world's scenes, and show where the players read something else
    Test(test::Args),
    /// Draw an area's rooms, or who hears whom in a room, as Graphviz text
    Map(map::Args),
    /// List accounts, reset a password, or grant a role
    Account(account::Args),
    /// Show what admins, builders and the operator have done
    Audit(audit::Args),
    /// Copy the database to a file, even while the server runs
    Backup(backup::Args),
    /// Put a backup in place of the database, while the server is stopped
    Restore(backup::Args),
    /// Ask a running server's monitor whether it is well
    Health(health::Args),
}

#[derive(clap::Args)]
struct DataFolder {
    /// The folder of the database
    #[arg(
        long,
        env = "EARSHOT_DATA",
        value_name = "DIR",
        default_value = "data",
        global = true
    )]
    data: PathBuf,
}

#[derive(clap::Args)]
struct ConfigFile {
    /// The config [default: config/earshot.ron if it is there, else the built-in one]
    #[arg(long, env = "EARSHOT_CONFIG", value_name = "FILE", global = true)]
    config: Option<PathBuf>,
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Check(args) => check::run(args),
        Command::Init(args) => init::run(args),
        Command::Test(args) => test::run(args),
        Command::Map(args) => map::run(args),
        Command::Account(args) => account::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Backup(args) => backup::save(args),
        Command::Restore(args) => backup::restore(args),
        Command::Health(args) => health::run(args),
    };
    outcome.unwrap_or_else(|error| {
        // Whoever closed the pipe, as `head` does, has all that they wanted.
        if error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        let message = format!("{error:#}");
        eprintln!(
            "error: {}",
            message.strip_prefix("error: ").unwrap_or(&message)
        );
        ExitCode::FAILURE
    })
}
