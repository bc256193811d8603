//! Printing figures beside their targets.

use crate::play::Outcome;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// About three significant digits.
pub fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0]
        .iter()
        .filter(|&&bound| value.abs() < bound)
        .count();
    format!("{value:.decimals$}")
}

pub fn figure(label: &str, value: f64) {
    println!("  {label:<56}{:>9}", rounded(value));
}

pub fn judge(label: &str, value: f64, target: Target) {
    let (word, bound, is_met) = match target {
        Target::AtLeast(bound) => ("least", bound, value >= bound),
        Target::AtMost(bound) => ("most", bound, value <= bound),
    };
    let verdict = if is_met { "met" } else { "MISSED" };
    println!(
        "  {label:<56}{:>9}   target at {word} {bound}: {verdict}",
        rounded(value)
    );
}

pub fn heading(title: &str) {
    println!(
        "  {title:<24}commands/s   p50 ms   p99 ms   CPU µs/command   bytes/command   server   generator"
    );
}

/// The last two columns are the shares of their cores that each used.
pub fn row(label: &str, outcome: &Outcome) {
    let share = |cpu: std::time::Duration| 100.0 * cpu.div_duration_f64(outcome.elapsed);
    println!(
        "    {label:<22}{:>10.0}{:>9}{:>9}{:>17}{:>16.0}{:>8.0}%{:>11.0}%",
        outcome.rate(),
        rounded(outcome.latency_ms(0.5)),
        rounded(outcome.latency_ms(0.99)),
        rounded(outcome.cpu_us()),
        outcome.bytes as f64 / outcome.commands(),
        share(outcome.server_cpu),
        share(outcome.generator_cpu),
    );
}
