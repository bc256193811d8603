//! What Luau costs: a verb, creatures that sleep, and scripts that run away.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use earshot::content::{self, SourceFile};
use earshot::game::Role;
use earshot::transcript::Table;
use rustix::time::{ClockId, clock_gettime};

use crate::Options;

const RUNS: usize = 2001;
const ROOMS: usize = 1000;
const LONGEST_HOLD: Duration = Duration::from_millis(20);
const RINGING: &str = "this:add('rung', 1) this:show('{actor} [strike] {this}.')";

/// Ann and Bob by a gong that runs `body`, and far from them so many scripted creatures in each of many rooms.
fn by_the_gong(body: &str, creatures: usize) -> anyhow::Result<Table> {
    let mut herd = String::new();
    for number in 0..creatures {
        herd += &format!(
            r#"(id: "c{number}", name: "cat", reactions: [(on: Every(1), then: [Run("gong.run")])]),"#
        );
    }
    let mut area = r#"(start: "hall", rooms: [(id: "hall", name: "hall", things: [
        (id: "gong", name: "gong", reactions: [
            (on: Verb("bong"), then: [Run("gong.run")]), (on: Signal("again"), then: [Run("gong.run")])]),
        (id: "spoon", name: "spoon")]),"#
        .to_owned();
    for number in 0..ROOMS {
        area += &format!(r#"(id: "r{number}", name: "barn", creatures: [{herd}]),"#);
    }
    let script = format!("return {{ run = function(this) {body} end }}");
    let files = [("hall.ron", area + "])"), ("gong.luau", script)];
    let mut report = content::compile(&files.map(|(path, text)| SourceFile {
        path: path.into(),
        bytes: text.into(),
    }));
    let world = report
        .definition
        .take()
        .with_context(|| report.to_string())?;
    let mut table = Table::new(Arc::new(world), 1);
    for name in ["Ann", "Bob"] {
        table.connect(name, Role::Player, Default::default());
        table.type_line(name, "approach gong");
    }
    Ok(table)
}

fn cpu_of(work: impl FnOnce()) -> Duration {
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let began = now();
    work();
    now() - began
}

/// Of each of these lines, typed in turn.
fn median(table: &mut Table, lines: &[&str]) -> Duration {
    let mut times = Vec::new();
    for line in lines.iter().cycle().take(RUNS) {
        times.push(cpu_of(|| table.type_line("Ann", line)));
        table.read();
    }
    times.sort();
    times[RUNS / 2]
}

pub fn scripts(_: &Options) -> anyhow::Result<()> {
    for creatures in [0, 10] {
        let mut table = by_the_gong(RINGING, creatures)?;
        let built_in = median(&mut table, &["get spoon", "drop spoon"]);
        let scripted = median(&mut table, &["bong gong"]);
        let hour = cpu_of(|| table.wait(3_600_000));
        println!(
            "  {} asleep: a built-in verb {built_in:.1?}, a scripted one {scripted:.1?}, an idle hour {hour:.1?}",
            creatures * ROOMS
        );
        ensure!(scripted <= 3 * built_in, "a scripted verb is too slow");
    }
    let mut longest = Duration::ZERO;
    for body in include_str!("runaways.txt").lines() {
        let mut table = by_the_gong(body, 0)?;
        let held = cpu_of(|| table.type_line("Ann", "bong gong"));
        println!("  {held:>8.1?}  {body}");
        longest = longest.max(held);
    }
    ensure!(longest <= LONGEST_HOLD, "a runaway held the world too long");
    Ok(())
}
