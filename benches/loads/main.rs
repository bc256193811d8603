//! Earshot's benchmark. `docs/performance.md` describes each load.

// What is measured.
mod absentees;
mod commands;
mod country;
mod editor;
mod flood;
mod logins;
mod pages;
mod protocols;
mod reload;
mod roleplay;
mod size;
mod talk;
mod upgrade;
mod year;

// What it is measured with.
mod audit;
mod crowd;
mod floor;
mod gmcp;
mod history;
mod play;
mod process;
mod report;
mod server;
mod site;
mod tinymux;
mod wire;
mod worlds;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use clap::builder::PossibleValuesParser;

type Load = fn(&Options) -> anyhow::Result<()>;

const LOADS: &[(&str, Load)] = &[
    ("tavern", talk::tavern),
    ("town", talk::town),
    ("ball", talk::ball),
    ("roleplay", roleplay::roleplay),
    ("strangers", commands::ball_of_strangers),
    ("players", logins::players),
    ("storm", logins::storm),
    ("commands", commands::time_all),
    ("plain", commands::plain_commands),
    ("absent", commands::absent_characters),
    ("absentees", absentees::absentees),
    ("year", year::year),
    ("pages", pages::pages),
    ("editor", editor::editor),
    ("scripts", commands::scripts),
    ("flood", flood::dear_connections),
    ("idle", size::idle),
    ("scale", size::scale),
    ("reload", reload::reload),
    ("upgrade", upgrade::upgrade),
    ("field", country::field),
    ("protocols", protocols::compare),
];

#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
pub struct Options {
    /// The loads to run, if not all
    #[arg(value_parser = PossibleValuesParser::new(LOADS.iter().map(|(name, _)| name)))]
    loads: Vec<String>,
    /// How long each measurement lasts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=60))]
    seconds: u64,
    /// How many days of a busy game come before the loads called year and pages
    #[arg(long, default_value_t = 365, value_parser = clap::value_parser!(u16).range(1..=730))]
    days: u16,
    /// Leave out TinyMUX and the floor, as when profiling
    #[arg(long)]
    alone: bool,
    /// Time only the commands that begin with this
    #[arg(long, value_name = "TEXT", default_value = "")]
    command: String,
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(long, hide = true, num_args = 3, value_names = ["PORT", "ROOMS", "REACH"])]
    floor: Option<Vec<u16>>,
}

impl Options {
    fn length(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

fn main() -> anyhow::Result<ExitCode> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let options = Options::parse();
    if let Some(&[port, rooms, reach]) = options.floor.as_deref() {
        return floor::serve(port, rooms.into(), reach.into()).map(|()| ExitCode::SUCCESS);
    }
    process::prepare()?;
    let mut code = ExitCode::SUCCESS;
    let is_wanted =
        |name: &str| options.loads.is_empty() || options.loads.iter().any(|wanted| wanted == name);
    for (name, load) in LOADS.iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n{name}");
        let started = Instant::now();
        match load(&options) {
            Ok(()) => println!("  ({:.0} s)", started.elapsed().as_secs_f64()),
            Err(error) => {
                println!("  FAILED: {error:#}");
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}
