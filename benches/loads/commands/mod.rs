//! Every command, timed in process, in a small room and in the worst ones.

mod cases;
mod hall;

use std::time::Duration;

use anyhow::{Context, ensure};
use earshot::game::Role;
use earshot::verbs::verbs_for;

use crate::Options;
use crate::report::rounded;
use cases::{CASES, Case};
use hall::{Hall, SETTINGS};

const RUNS: usize = 5;
const ANSWER_SHOWN: usize = 44;

pub fn time_all(options: &Options) -> anyhow::Result<()> {
    let is_timed = |name: &str| {
        CASES
            .iter()
            .any(|case| case.line.split(' ').next() == Some(name))
    };
    let missing: Vec<&str> = verbs_for(Role::Admin)
        .map(|verb| verb.names[0])
        .filter(|name| !is_timed(name))
        .collect();
    ensure!(
        missing.is_empty(),
        "add these verbs to benches/loads/commands/cases.rs: {}",
        missing.join(", ")
    );
    let cases = CASES
        .iter()
        .filter(|case| case.line.starts_with(&options.command));
    let mut rows: Vec<(&Case, Vec<Duration>, String)> = cases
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
            let mut trials: Vec<_> = (1..=runs).map(|run| hall.try_out(case, run)).collect();
            trials.sort_by_key(|trial| trial.cpu);
            medians.push(trials[runs / 2].cpu);
            if let Some(failed) = trials.iter().find(|trial| !trial.worked) {
                faults.push(format!(
                    "'{}' did not work in the {name} room: {}",
                    case.line, failed.answer
                ));
            }
            if first_answer.is_empty() {
                *first_answer = trials[0]
                    .answer
                    .replace('\n', " ")
                    .chars()
                    .take(ANSWER_SHOWN)
                    .collect();
            }
        }
    }
    rows.sort_by_key(|(_, medians, _)| std::cmp::Reverse(medians.iter().max().copied()));
    println!(
        "  {:<36}{}   answer",
        "CPU µs",
        SETTINGS.map(|(name, _)| format!("{name:>9}")).concat()
    );
    for (case, medians, answer) in rows {
        let figures = medians
            .iter()
            .map(|median| format!("{:>9}", rounded(median.as_secs_f64() * 1e6)));
        println!(
            "  {:<36.36}{}   {answer}",
            case.line,
            figures.collect::<String>()
        );
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n  "));
    Ok(())
}
