//! `earshot check`.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use super::options::ConfigFile;
use crate::config::Config;
use crate::content::{self, CheckReport};
use crate::english::and_list;
use crate::world::definition::{Definition, Kind};
use crate::world_files;

/// The arguments of `earshot check`.
#[derive(clap::Args)]
pub struct CheckArgs {
    /// The world's folder [default: world if it is there, else the built-in world]
    #[arg(env = "EARSHOT_WORLD")]
    dir: Option<PathBuf>,
    #[arg(long, env = "EARSHOT_FORMAT", value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,
    #[command(flatten)]
    config: ConfigFile,
}

/// How faults are written.
#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportFormat {
    /// Each fault with its source line, on standard error
    Text,
    /// One object, on standard output
    Json,
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn run(args: CheckArgs) -> anyhow::Result<ExitCode> {
    let limits = Config::load(args.config.config.as_deref())?.limits;
    let dir = world_files::folder(args.dir);
    let report = content::compile_within(
        &world_files::read(dir.as_deref(), limits.world_file_bytes).map_err(anyhow::Error::msg)?,
        limits.of_world(),
    );
    let subject = dir.map_or("The built-in world".into(), |dir| {
        format!("The world in {}", dir.display())
    });
    // A reader that stops early, as `head` does, must not change the verdict.
    let _ = match args.format {
        ReportFormat::Json => writeln!(stdout(), "{}", report.to_json()),
        ReportFormat::Text => write!(stderr(), "{}", report.render(wants_colour(&stderr())))
            .and_then(|()| writeln!(stdout(), "{subject} {}.", verdict(&report))),
    };
    let code = if report.definition.is_some() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    };
    // The process is about to end, and freeing a large world piece by piece would add a tenth to its time.
    std::mem::forget(report);
    Ok(code)
}

fn verdict(report: &CheckReport) -> String {
    let faults = tally(&[(report.errors, "error"), (report.warnings, "warning")]);
    match &report.definition {
        None => format!("has {faults}"),
        Some(world) if report.warnings == 0 => format!("is sound: {}", census(world)),
        Some(world) => format!("is sound, with {faults}: {}", census(world)),
    }
}

fn census(world: &Definition) -> String {
    let count = |kind| {
        world
            .blocks
            .values()
            .flat_map(|block| &block.entries)
            .filter(|entry| entry.def.kind == kind)
            .count()
    };
    let kinds = [
        (Kind::Area, "area"),
        (Kind::Field, "field"),
        (Kind::Room, "room"),
        (Kind::Thing, "thing"),
        (Kind::Creature, "creature"),
    ];
    tally(&kinds.map(|(kind, noun)| (count(kind), noun)))
}

fn tally(counts: &[(usize, &str)]) -> String {
    let phrase = |&(count, noun): &(usize, &str)| {
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    };
    and_list(
        &counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(phrase)
            .collect::<Vec<_>>(),
    )
}
