//! Large worlds: at rest, and starting.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;

use crate::Options;
use crate::play::Cast;
use crate::process::Process;
use crate::report::Target::AtMost;
use crate::report::{figure, judge};
use crate::server::{CHEAP_PASSWORDS, Server, earshot_in, home_with};
use crate::talk::TOWN;
use crate::worlds::{Area, each, exit};

pub const ROOMS: usize = 100_000;
pub const ROOMS_PER_FILE: usize = 1000;
const THINGS_PER_ROOM: usize = 10;
const TIMED_ROOMS: usize = 10_000;
/// Linear growth, with room for noise and for caches.
const TENFOLD: f64 = 13.0;

/// A street of rooms off the lobby. `contents` gives each room's other fields.
fn street(id: &str, rooms: usize, contents: impl Fn(usize) -> String) -> Area {
    let room = |n| format!(r#"(id: "r{n}", name: "house {n}", {})"#, contents(n));
    let doors = each(rooms - 1, |n| {
        exit(&format!("r{n}"), "east", &format!("r{}", n + 1), "west")
    });
    let gate = exit("lobby/hall", id, "r0", "out");
    Area::new(
        id,
        format!("rooms: [{}], exits: [{doors}{gate}]", each(rooms, room)),
    )
}

/// No two rooms or things have the same description, so none shares a whole definition.
fn district(file: usize) -> Area {
    street(&format!("district{file}"), ROOMS_PER_FILE, |room| {
        let crock = |n| {
            format!(
                r#"(id: "c{n}", name: "clay crock", description: "It is stamped {file}-{room}-{n}.")"#
            )
        };
        let things = each(THINGS_PER_ROOM, crock);
        format!(
            r#"description: "The number {file}-{room} is painted on the wall in red.", things: [{things}]"#
        )
    })
}

pub fn city(rooms: usize) -> impl Iterator<Item = Area> {
    TOWN.layout
        .world()
        .into_iter()
        .chain((0..rooms / ROOMS_PER_FILE).map(district))
}

/// Each of its rooms has something with a timed event and a reaction.
pub fn clock_street() -> Area {
    let clock = |_| {
        r#"things: [(id: "clock", name: "tall clock",
            events: [(id: "tick", during: (text: "{this} [tick].", sons: 2), seconds: 3600, running: true)],
            reactions: [(on: Every(1), then: [Show(text: "{this} [whirr].", sons: 2)])])]"#
            .to_owned()
    };
    street("clocks", TIMED_ROOMS, clock)
}

pub fn idle(options: &Options) -> anyhow::Result<()> {
    for (label, more) in [
        ("1000 silent players", None),
        ("those and 10000 clocks elsewhere", Some(clock_street())),
    ] {
        let server = Server::earshot(TOWN.layout.world().into_iter().chain(more))?;
        let _players = Cast::gather(&server, TOWN.layout, TOWN.players)?;
        // The logins are still being written to the disk.
        std::thread::sleep(Duration::from_secs(2));
        let before = server.process.cpu()?;
        std::thread::sleep(options.length());
        let share = (server.process.cpu()? - before).div_duration_f64(options.length());
        judge(
            &format!("% of a core for {label}"),
            100.0 * share,
            AtMost(0.1),
        );
    }
    Ok(())
}

/// Seconds, and the most MiB resident.
type Cost = (f64, f64);

fn check(home: &Path) -> anyhow::Result<Cost> {
    let (started, log) = (Instant::now(), File::create(home.join("log"))?);
    let mut process = Process::spawn(
        earshot_in(home)
            .args(["check", "world"])
            .stdout(log.try_clone()?)
            .stderr(log),
    )?;
    let mut peak = 0.0;
    loop {
        peak = process.peak_kib().unwrap_or(peak);
        if let Some(status) = process.ended()? {
            ensure!(
                status.success(),
                "the world has faults: {}",
                std::fs::read_to_string(home.join("log"))?
            );
            return Ok((started.elapsed().as_secs_f64(), peak / 1024.0));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn costs_of(rooms: usize) -> anyhow::Result<[Cost; 3]> {
    let cost = |server: &Server| {
        anyhow::Ok((
            server.start_time.as_secs_f64(),
            server.process.peak_kib()? / 1024.0,
        ))
    };
    let home = home_with(city(rooms))?;
    let checked = check(home.path())?;
    let server = Server::earshot_at(home, CHEAP_PASSWORDS)?;
    let started = cost(&server)?;
    let _players = Cast::gather(&server, TOWN.layout, TOWN.players)?.crowd;
    Ok([
        checked,
        started,
        cost(&Server::earshot_at(server.kill(), CHEAP_PASSWORDS)?)?,
    ])
}

pub fn scale(_: &Options) -> anyhow::Result<()> {
    let of_tenth = costs_of(ROOMS / 10)?;
    let of_whole @ [.., (seconds, mebibytes)] = costs_of(ROOMS)?;
    judge("a restart, seconds", seconds, AtMost(2.0));
    judge("a restart, MiB at the peak", mebibytes, AtMost(400.0));
    let costs = of_tenth.into_iter().zip(of_whole);
    for (step, (tenth, whole)) in ["check", "first start", "restart"].into_iter().zip(costs) {
        judge(&format!("{step}, seconds"), whole.0, AtMost(60.0));
        judge(
            "  over those for a tenth of the world",
            whole.0 / tenth.0,
            AtMost(TENFOLD),
        );
        figure(&format!("{step}, MiB at the peak"), whole.1);
        judge(
            "  over those for a tenth of the world",
            whole.1 / tenth.1,
            AtMost(TENFOLD),
        );
    }
    Ok(())
}
