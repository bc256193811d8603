//! Changing the binary, while a town plays.

use std::time::Duration;

use anyhow::ensure;
use rustix::process::Signal;

use crate::Options;
use crate::crowd::{Crowd, PATIENCE};
use crate::play::{Cast, Outcome, Pace};
use crate::report::Target::AtMost;
use crate::report::{figure, heading, judge, row};
use crate::server::Server;
use crate::talk::{STEADY, Scene, TOWN};
use crate::wire::Transport;

const UPGRADES: usize = 5;
/// One player in so many has MCCP2.
const COMPRESSING: usize = 4;
/// Long enough for each upgrade to be over, and for the commands that it held up to be answered.
const ROUND: Duration = Duration::from_secs(3);

pub fn upgrade(options: &Options) -> anyhow::Result<()> {
    let Scene {
        layout,
        players,
        mix,
    } = TOWN;
    let server = Server::earshot(layout.world())?;
    let mut crowd = Crowd::new()?;
    let arrival = |player| server.arrival(player, layout, player % layout.groups());
    let plain = players - players / COMPRESSING;
    for (transport, some) in [
        (Transport::Telnet, 0..plain),
        (Transport::Mccp2, plain..players),
    ] {
        crowd.admit((server.port, &transport), 16, some.map(arrival))?;
    }
    let mut cast = Cast::of(crowd, &server, layout, players)?;
    // This fills everyone's recall, which is most of what a stop writes.
    cast.measure(mix, Pace::Peak, options.length())?;
    heading("steady");
    let calm = cast.measure(mix, STEADY, options.length())?;
    row("before", &calm);
    let mut pauses = Vec::new();
    for number in 1..=UPGRADES {
        let outcome = play_through_upgrade(&mut cast, number)?;
        row(&format!("upgrade {number}"), &outcome);
        pauses.push(outcome.latency_ms(1.0));
    }
    pauses.sort_by(f64::total_cmp);
    figure(
        "longest wait for an answer before, ms",
        calm.latency_ms(1.0),
    );
    figure("the median pause, ms", pauses[UPGRADES / 2]);
    judge(
        "the longest pause, ms",
        pauses[UPGRADES - 1],
        AtMost(1000.0),
    );
    Ok(())
}

/// Plays until the log has told of that many upgrades.
fn play_through_upgrade(cast: &mut Cast, number: usize) -> anyhow::Result<Outcome> {
    let server = cast.server;
    let is_done = || server.log().matches("the server is upgraded").count() == number;
    server.process.signal(Signal::USR2)?;
    let outcome = cast.play(TOWN.mix, STEADY, |elapsed| {
        elapsed >= ROUND && (is_done() || elapsed >= PATIENCE)
    })?;
    ensure!(is_done(), "the server was not upgraded");
    Ok(outcome)
}
