//! Every command, timed in process, in a small room and in the worst ones.

mod absent;
mod case;
mod cases;
mod hall;
mod scripts;
mod strangers;
mod town;

pub use absent::absent_characters;
pub use scripts::scripts;
pub use strangers::ball_of_strangers;
pub use town::plain_commands;

use std::time::Duration;

use anyhow::{Context, ensure};
use earshot::game::Role;
use earshot::game::verb_names;

use crate::Options;
use crate::report::Target::AtMost;
use crate::report::{judge, rounded};
use case::Case;
use cases::CASES;
use hall::{Hall, SETTINGS};

const RUNS: usize = 5;
const ANSWER_SHOWN: usize = 44;
/// CPU µs in the crowd in 0.1.0, on the machine that `docs/performance.md` describes.
const FIRST_RELEASE: [(&str, f64); 4] = [
    ("join bob", 1050.0),
    ("go east", 759.0),
    ("say the ferry", 628.0),
    ("get spoon", 299.0),
];

/// A case, its median cost in each of the rooms, and its first answer.
type Row = (&'static Case, Vec<Duration>, String);

fn ensure_all_are_timed() -> anyhow::Result<()> {
    let mut missing = Vec::new();
    for names in verb_names(Role::Admin) {
        if !CASES.iter().any(|case| case.verb() == names[0]) {
            missing.push(names[0]);
        }
    }
    ensure!(
        missing.is_empty(),
        "add these verbs to benches/loads/commands/cases.rs: {}",
        missing.join(", ")
    );
    Ok(())
}

fn excerpt(answer: &str) -> String {
    answer
        .replace('\n', " ")
        .chars()
        .take(ANSWER_SHOWN)
        .collect()
}

pub fn time_all(options: &Options) -> anyhow::Result<()> {
    ensure_all_are_timed()?;
    let cases = CASES
        .iter()
        .filter(|case| case.line.starts_with(&options.command));
    let mut rows: Vec<Row> = cases
        .map(|case| (case, Vec::new(), String::new()))
        .collect();
    let runs = if options.command.is_empty() {
        RUNS
    } else {
        20 * RUNS
    };
    let mut faults = Vec::new();
    for (name, setting) in SETTINGS {
        let mut hall = Hall::new(setting).with_context(|| format!("in the {name} room"))?;
        for (case, medians, first_answer) in &mut rows {
            let trial = hall.median_trial(case, runs);
            medians.push(trial.cpu);
            if !trial.worked {
                faults.push(format!(
                    "'{}' did not work in the {name} room: {}",
                    case.line, trial.answer
                ));
            }
            if first_answer.is_empty() {
                *first_answer = excerpt(&trial.answer);
            }
        }
    }
    rows.sort_by_key(|(_, medians, _)| std::cmp::Reverse(medians.iter().max().copied()));
    println!(
        "  {:<36}{}   answer",
        "CPU µs",
        SETTINGS.map(|(name, _)| format!("{name:>9}")).concat()
    );
    for (case, medians, answer) in &rows {
        let figures = medians
            .iter()
            .map(|median| format!("{:>9}", rounded(median.as_secs_f64() * 1e6)));
        println!(
            "  {:<36.36}{}   {answer}",
            case.line,
            figures.collect::<String>()
        );
    }
    judge_the_crowd(&rows)?;
    ensure!(faults.is_empty(), "{}", faults.join("\n  "));
    Ok(())
}

fn judge_the_crowd(rows: &[Row]) -> anyhow::Result<()> {
    let crowd = SETTINGS.iter().position(|(name, _)| *name == "crowd");
    let crowd = crowd.context("no room is called the crowd")?;
    for (start, earlier_us) in FIRST_RELEASE {
        if let Some((_, medians, _)) = rows.iter().find(|row| row.0.line.starts_with(start)) {
            let share = medians[crowd].as_secs_f64() * 1e6 / earlier_us;
            let label = format!("'{start}' in the crowd, over its cost in 0.1.0");
            judge(&label, share, AtMost(0.2));
        }
    }
    Ok(())
}
