//! Every command of a plain player in the shipped town, against the cost of `look`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use earshot::game::{Role, verb_names};
use earshot::world::definition::Definition;

use super::case::{Case, InTown};
use super::cases::CASES;
use super::excerpt;
use super::hall::Hall;
use crate::Options;
use crate::report::Target::AtMost;
use crate::report::{judge, rounded};

/// Each is in a fresh town.
const RUNS: u32 = 10;
/// How often a command that changes nothing is given in each run.
const REPEATS: u32 = 10;

fn cases_in_town() -> Vec<&'static Case> {
    let has = |role, verb| verb_names(role).iter().any(|names| names.contains(&verb));
    let mut cases = Vec::new();
    for case in CASES {
        if has(Role::Admin, case.verb()) && !has(Role::Player, case.verb()) {
            continue;
        }
        match case.town {
            InTown::TheSame => cases.push(case),
            InTown::Instead(other) => cases.push(other),
            InTown::Nothing => {}
        }
    }
    cases
}

pub fn plain_commands(options: &Options) -> anyhow::Result<()> {
    let town = earshot::world_files::load(None, u64::MAX).map_err(anyhow::Error::msg)?;
    let town = Arc::new(town);
    // The first use of each name works out its forms.
    mean_cost(&town, &CASES[0])?;
    let (look, _) = mean_cost(&town, &CASES[0])?;
    let mut rows = Vec::new();
    let mut faults = Vec::new();
    for case in cases_in_town() {
        if case.line.starts_with(&options.command) {
            match mean_cost(&town, case) {
                Ok(cost) => rows.push((cost, case.line)),
                Err(fault) => faults.push(fault.to_string()),
            }
        }
    }
    rows.sort_by(|a, b| b.cmp(a));
    println!("  {:<36}{:>9}{:>9}   answer", "", "CPU µs", "looks");
    for ((cost, answer), line) in &rows {
        let micros = rounded(cost.as_secs_f64() * 1e6);
        let looks = rounded(cost.div_duration_f64(look));
        println!("  {line:<36.36}{micros:>9}{looks:>9}   {}", excerpt(answer));
    }
    if let Some(((dearest, _), _)) = rows.first() {
        let looks = dearest.div_duration_f64(look);
        judge("looks for the dearest command", looks, AtMost(20.0));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n  "));
    Ok(())
}

/// With the command's first answer.
fn mean_cost(town: &Arc<Definition>, case: &Case) -> anyhow::Result<(Duration, String)> {
    let repeats = if case.acts { 1 } else { REPEATS };
    let mut total = Duration::ZERO;
    let mut first_answer = None;
    for _ in 0..RUNS {
        let mut taproom = Hall::in_town(town.clone(), case.before)?;
        for _ in 0..repeats {
            let trial = taproom.time_alone(case);
            let line = case.line;
            ensure!(trial.worked, "'{line}' did not work: {}", trial.answer);
            total += trial.cpu;
            first_answer.get_or_insert(trial.answer);
        }
    }
    Ok((total / (RUNS * repeats), first_answer.unwrap_or_default()))
}
