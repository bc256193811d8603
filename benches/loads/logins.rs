//! Very many players, and very many arriving at once.

use std::time::Instant;

use anyhow::ensure;
use earshot::config::PasswordCost;
use earshot::game::AccountId;
use earshot::store::{accounts, open_shared, passwords};

use crate::Options;
use crate::crowd::Crowd;
use crate::play::Cast;
use crate::report::Target::AtMost;
use crate::report::{figure, heading, judge, row};
use crate::server::{PASSWORD, Server, name_of};
use crate::talk::{STEADY, Scene, TOWN};
use crate::wire::Transport;
use crate::worlds::{Layout, ROOM_MARK, ring, route_in};

const MULTITUDE: usize = 15_000;
const COMPRESSED: usize = 5000;
const STORM: usize = 1000;

pub fn players(options: &Options) -> anyhow::Result<()> {
    let run = |players: usize| {
        let layout = layout_for(players);
        let server = Server::earshot(layout.world())?;
        let empty = server.process.resident_kib()?;
        let mut cast = Cast::gather(&server, layout, players)?;
        let each = (server.process.resident_kib()? - empty) / players as f64;
        let outcome = cast.measure(TOWN.mix, STEADY, options.length())?;
        row(&format!("{players} players"), &outcome);
        anyhow::Ok((outcome.latency_ms(0.99), each))
    };
    heading("steady");
    let ((few, _), (many, kib_each)) = (run(TOWN.players)?, run(MULTITUDE)?);
    judge(
        "p99 of the many over that of the few",
        many / few,
        AtMost(2.0),
    );
    judge("KiB resident for each idle player", kib_each, AtMost(2.0));
    judge("the same, with MCCP2", kib_with_mccp2()?, AtMost(48.0));
    Ok(())
}

fn kib_with_mccp2() -> anyhow::Result<f64> {
    let layout = layout_for(COMPRESSED);
    let server = Server::earshot(layout.world())?;
    let empty = server.process.resident_kib()?;
    let door = (server.port, &Transport::Mccp2);
    let _players = Cast::gather_by(door, &server, layout, COMPRESSED)?;
    Ok((server.process.resident_kib()? - empty) / COMPRESSED as f64)
}

/// As many to a room as in the town.
fn layout_for(players: usize) -> Layout {
    Layout::Ring(TOWN.layout.groups() * players / TOWN.players)
}

pub fn storm(options: &Options) -> anyhow::Result<()> {
    let Scene {
        layout,
        players,
        mix,
    } = TOWN;
    let server = server_with_accounts()?;
    let door = (server.port, &Transport::Telnet);
    let connect = |player| server.script([format!("connect {} {PASSWORD}", name_of(player))]);
    let mut cast = Cast::admit(door, &server, layout, (0..players).map(connect).collect())?;
    heading("steady");
    let calm = cast.measure(mix, STEADY, options.length())?;
    row("before", &calm);
    let resident = server.process.resident_kib()?;
    let (stormy, took) = std::thread::scope(|scope| {
        let arrivals = scope.spawn(|| {
            let (started, mut crowd) = (Instant::now(), Crowd::new()?);
            crowd.admit(door, STORM, (players..players + STORM).map(connect))?;
            anyhow::Ok((started.elapsed(), crowd))
        });
        let stormy = cast.play(mix, STEADY, |_| arrivals.is_finished())?;
        let (took, mut crowd) = arrivals
            .join()
            .expect("a failed login is an error, not a panic")?;
        let look = crowd
            .ask(STORM - 1, &server.script(["look".to_owned()]))?
            .concat();
        ensure!(
            look.contains(ROOM_MARK as char),
            "a login was refused: {look}"
        );
        Ok((stormy, took))
    })?;
    row("during the logins", &stormy);
    judge(
        "p99 during over p99 before",
        stormy.latency_ms(0.99) / calm.latency_ms(0.99),
        AtMost(2.0),
    );
    figure("seconds until all were in", took.as_secs_f64());
    figure(
        "MiB more at the peak",
        (server.process.peak_kib()? - resident) / 1024.0,
    );
    Ok(())
}

/// A town's players, and as many again in a suburb, whose passwords have the default cost.
fn server_with_accounts() -> anyhow::Result<Server> {
    let Scene {
        layout, players, ..
    } = TOWN;
    let server = Server::earshot(
        layout
            .world()
            .into_iter()
            .chain([ring("suburb", layout.groups())]),
    )?;
    let mut town = Cast::gather(&server, layout, players)?.crowd;
    let create = |player| {
        let route = route_in("suburb", player % layout.groups());
        server.script(
            [format!("create {} {PASSWORD}", name_of(player))]
                .into_iter()
                .chain(route),
        )
    };
    town.admit(
        (server.port, &Transport::Telnet),
        16,
        (players..players + STORM).map(create),
    )?;
    let home = server.kill();
    // Hashing one password for them all spares the time of a second storm.
    let (hash, database) = (
        passwords::hash(PASSWORD, PasswordCost::default())?,
        open_shared(&home.path().join("data"))?,
    );
    let changes = database.unchecked_transaction()?;
    // Accounts are numbered from one, as they are made.
    for number in players + 1..=players + STORM {
        accounts::set_password(&changes, AccountId(number as i64), &hash)?;
    }
    changes.commit()?;
    drop(database);
    Server::earshot_at(home, "")
}
