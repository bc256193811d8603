//! A field of ten thousand million cells.

use crate::Options;
use crate::play::{Cast, Mix, Pace};
use crate::report::Target::AtMost;
use crate::report::{figure, heading, judge, row};
use crate::server::Server;
use crate::talk::TOWN;
use crate::worlds::{Layout, ROOM_MARK};

const CELLS_WALKED: usize = 20_000;
const STEPS_AT_ONCE: usize = 100;

pub fn field(options: &Options) -> anyhow::Result<()> {
    long_walk()?;
    let run = |label, layout: Layout, mix| {
        let server = Server::earshot(layout.world())?;
        let outcome = Cast::gather(&server, layout, TOWN.players)?.measure(
            mix,
            Pace::Peak,
            options.length(),
        )?;
        row(label, &outcome);
        anyhow::Ok(outcome.cpu_us())
    };
    heading("peak");
    let town = run("town", TOWN.layout, TOWN.mix)?;
    let mixed = run(
        "field, the town's mix",
        Layout::Scattered(TOWN.players),
        TOWN.mix,
    )?;
    let walking = run(
        "field, only walking",
        Layout::Scattered(TOWN.players),
        Mix::WALK,
    )?;
    judge(
        "CPU for a command over the town's, in its mix",
        mixed / town,
        AtMost(2.0),
    );
    judge(
        "CPU for a command over the town's, only walking",
        walking / town,
        AtMost(2.0),
    );
    Ok(())
}

fn long_walk() -> anyhow::Result<()> {
    let layout = Layout::Scattered(1);
    let server = Server::earshot(layout.world())?;
    judge(
        "seconds to start",
        server.start_time.as_secs_f64(),
        AtMost(1.0),
    );
    let mut walker = Cast::gather(&server, layout, 1)?.crowd;
    let steps = server.script(std::iter::repeat_n("east".to_owned(), STEPS_AT_ONCE));
    let mut walk = |cells: usize| {
        for _ in 0..cells / STEPS_AT_ONCE {
            let seen = walker
                .ask(0, &steps)?
                .concat()
                .matches(ROOM_MARK as char)
                .count();
            anyhow::ensure!(
                seen == STEPS_AT_ONCE,
                "{STEPS_AT_ONCE} steps showed {seen} cells"
            );
        }
        server.process.resident_kib()
    };
    // The first stretch fills the buffers and caches that any play would.
    let (before, after) = (walk(CELLS_WALKED / 10)?, walk(CELLS_WALKED)?);
    figure("MiB resident", before / 1024.0);
    judge(
        &format!("MiB more after {CELLS_WALKED} cells"),
        (after - before) / 1024.0,
        AtMost(1.0),
    );
    Ok(())
}
