//! What characters who are away cost a server: memory, and time at a start.

use std::thread::sleep;
use std::time::Duration;

use anyhow::ensure;
use tempfile::TempDir;

use crate::Options;
use crate::crowd::Crowd;
use crate::report::Target::AtMost;
use crate::report::{figure, judge};
use crate::server::{CHEAP_PASSWORDS, PASSWORD, Server, name_of};
use crate::wire::Transport;

const CHARACTERS: usize = 20_000;
const AT_ONCE: usize = 20;
const STARTS: usize = 7;
/// Long enough for the last to log out, and for a large file to be checked.
const SETTLING: Duration = Duration::from_secs(2);

/// Whoever hangs up has logged out.
fn town_at(home: TempDir) -> anyhow::Result<Server> {
    let settings = format!("timers: (lost_link_ms: 1), {CHEAP_PASSWORDS}");
    Server::shipped_town_at(home, &settings)
}

/// The median milliseconds to a greeting, and the KiB that are then resident.
fn cost_with(characters: usize) -> anyhow::Result<(f64, f64)> {
    let mut server = town_at(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)?;
    for first in (0..characters).step_by(AT_ONCE) {
        let create = |number| server.script([format!("create {} {PASSWORD}", name_of(number))]);
        let scripts = (first..first + AT_ONCE).map(create);
        Crowd::new()?.admit((server.port, &Transport::Telnet), AT_ONCE, scripts)?;
    }
    sleep(SETTLING);
    let mut times = Vec::new();
    for _ in 0..STARTS {
        server = town_at(server.stop()?)?;
        times.push(server.start_time);
    }
    times.sort();
    sleep(SETTLING);
    let resident = server.process.resident_kib()?;
    if characters > 0 {
        let mut crowd = Crowd::new()?;
        let connect = server.script([format!("connect {} {PASSWORD}", name_of(0))]);
        crowd.admit((server.port, &Transport::Telnet), 1, [connect])?;
        let worn = crowd
            .ask(0, &server.script(["inventory".to_owned()]))?
            .join(" ");
        ensure!(worn.contains("shirt"), "they came back undressed: {worn}");
    }
    Ok((times[STARTS / 2].as_secs_f64() * 1e3, resident))
}

pub fn absentees(_: &Options) -> anyhow::Result<()> {
    let (bare_ms, bare_kib) = cost_with(0)?;
    let (full_ms, full_kib) = cost_with(CHARACTERS)?;
    let each = (full_kib - bare_kib) / CHARACTERS as f64;
    judge(
        "KiB resident for each character who is away",
        each,
        AtMost(1.0),
    );
    figure("ms to start with none", bare_ms);
    figure(&format!("ms to start with {CHARACTERS}"), full_ms);
    judge("  over that with none", full_ms / bare_ms, AtMost(1.1));
    Ok(())
}
