//! Every command in a small room, with and without a multitude who have logged out there.

use std::time::Duration;

use anyhow::ensure;

use super::cases::CASES;
use super::hall::{Hall, SMALL};
use crate::Options;
use crate::report::Target::AtMost;
use crate::report::{judge, rounded};

const ABSENT: usize = 3000;
const RUNS: usize = 9;
const MOST_SHOWN: usize = 12;
/// Below this, a ratio shows the clock's noise more than the command's cost.
const SHORTEST_MEASURABLE: Duration = Duration::from_micros(10);

pub fn absent_characters(options: &Options) -> anyhow::Result<()> {
    let mut empty = Hall::new(SMALL)?;
    let mut haunted = Hall::new(SMALL)?;
    haunted.add_absent(ABSENT);
    let mut rows = Vec::new();
    for case in CASES {
        if !case.line.starts_with(&options.command) {
            continue;
        }
        let without = empty.median_trial(case, RUNS);
        let with = haunted.median_trial(case, RUNS);
        ensure!(with.worked, "'{}' did not work: {}", case.line, with.answer);
        let ratio = (with.cpu).div_duration_f64(without.cpu.max(SHORTEST_MEASURABLE));
        rows.push((ratio, case.line, without.cpu, with.cpu));
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!(
        "  {:<36}{:>9}{ABSENT:>9}",
        "CPU µs, by how many are absent", 0
    );
    for (_, line, without, with) in rows.iter().take(MOST_SHOWN) {
        let [without, with] = [without, with].map(|cpu| rounded(cpu.as_secs_f64() * 1e6));
        println!("  {line:<36.36}{without:>9}{with:>9}");
    }
    let without: Duration = rows.iter().map(|row| row.2).sum();
    let with: Duration = rows.iter().map(|row| row.3).sum();
    let label = "CPU with them over CPU without, for all commands";
    judge(label, with.div_duration_f64(without), AtMost(1.2));
    if let Some((worst, ..)) = rows.first() {
        judge("the same, for the worst command", *worst, AtMost(2.0));
    }
    Ok(())
}
