//! Which command was asked for, and how its failure is shown.

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::options::DataFolder;
use super::{account, audit, backup, check, health, init, map, moderation, serve, test};

/// A MUD server for roleplayers, where everyone has a place in the room and sound carries only so far.
#[derive(Parser)]
#[command(name = "earshot", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    serve: serve::ServeArgs,
}

/// The word after `earshot`.
#[derive(Subcommand)]
enum CliCommand {
    /// Serve a world (this is what happens if no command is given)
    Serve(serve::ServeArgs),
    /// Report every fault in a world's files
    Check(check::CheckArgs),
    /// Write a starter world and config
    Init(init::InitArgs),
    /// Play a world's scenes, and show where the players read something else
    Test(test::TestArgs),
    /// Draw an area's rooms, or who hears whom in a room, as Graphviz text
    Map(map::MapArgs),
    /// List, export, rename or delete accounts, reset a password, or grant a role
    Account(account::AccountArgs),
    /// Disconnect a player, who can come back
    Kick(moderation::KickArgs),
    /// Keep out an account, an address or a range, and disconnect whoever it matches
    Ban(moderation::BanArgs),
    /// Lift a ban
    Unban(moderation::UnbanArgs),
    /// List the bans, with who made each and why
    Bans(DataFolder),
    /// Show what admins, builders and the operator have done
    Audit(audit::AuditArgs),
    /// Copy the database to a file, even while the server runs
    Backup(backup::BackupArgs),
    /// Put a backup in place of the database, while the server is stopped
    Restore(backup::BackupArgs),
    /// Ask a running server's monitor whether it is well
    Health(health::HealthArgs),
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(CliCommand::Serve(cli.serve)) {
        CliCommand::Serve(args) => serve::run(args),
        CliCommand::Check(args) => check::run(args),
        CliCommand::Init(args) => init::run(args),
        CliCommand::Test(args) => test::run(args),
        CliCommand::Map(args) => map::run(args),
        CliCommand::Account(args) => account::run(args),
        CliCommand::Kick(args) => moderation::kick(args),
        CliCommand::Ban(args) => moderation::ban(args),
        CliCommand::Unban(args) => moderation::unban(args),
        CliCommand::Bans(folder) => moderation::list_bans(folder),
        CliCommand::Audit(args) => audit::run(args),
        CliCommand::Backup(args) => backup::save(args),
        CliCommand::Restore(args) => backup::restore(args),
        CliCommand::Health(args) => health::run(args),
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
