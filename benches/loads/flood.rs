//! A full address sends dear commands in the shipped town, under the default limits, while others play.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::ensure;
use hdrhistogram::Histogram;

use crate::Options;
use crate::crowd::{Crowd, LAST_WORD, connect_from};
use crate::report::Target::AtMost;
use crate::report::{judge, rounded};
use crate::server::{PASSWORD, Server, name_of};
use crate::wire::Transport;

const FLOODERS: usize = 32;
const LINES_PER_SECOND: usize = 20;
const TO_THE_MOOR: [&str; 4] = ["out", "north", "north", "north"];
const FLOODS: [&str; 5] = [
    "travel to island",
    "report the ferry is late",
    "help ferry",
    "map",
    "scream the ferry is late again and the fog is coming in",
];

/// Each has a loopback address of their own, and between them they `look` once in each interval.
const BYSTANDERS: u8 = 50;
const INTERVAL: Duration = Duration::from_millis(4);
/// Long enough for the flooders to spend what they had saved up.
const WARM_UP: Duration = Duration::from_secs(2);

pub fn dear_connections(options: &Options) -> anyhow::Result<()> {
    println!(
        "  {:<28}p99 ms before   p99 ms during   KiB/s to the flooders",
        ""
    );
    let mut worst = 0.0;
    for line in FLOODS {
        if line.starts_with(&options.command) {
            worst = flood_with(line, options.length())?.max(worst);
        }
    }
    judge("p99 during over p99 before, at worst", worst, AtMost(2.0));
    Ok(())
}

/// Returns the ratio of the bystanders' p99s.
fn flood_with(line: &str, length: Duration) -> anyhow::Result<f64> {
    let server = Server::shipped_town()?;
    let create = |player| format!("create {} {PASSWORD}", name_of(player));
    let mut flooders = Crowd::new()?;
    let scripts = (0..FLOODERS).map(|player| {
        server.script(
            [create(player)]
                .into_iter()
                .chain(TO_THE_MOOR.map(String::from)),
        )
    });
    flooders.admit((server.port, &Transport::Telnet), FLOODERS, scripts)?;
    let place = flooders
        .ask(0, &server.script(["where me".into()]))?
        .concat();
    ensure!(place.contains("roadhead"), "the flooders are lost: {place}");
    let mut bystanders = Vec::new();
    for number in 0..BYSTANDERS {
        let script = server.script([create(FLOODERS + usize::from(number))]);
        let address = Ipv4Addr::new(127, 0, 0, 2 + number);
        bystanders.push(log_in_from(address, server.port, &script)?);
    }

    look_in_turn(&mut bystanders, &mut flooders, WARM_UP)?;
    let (before, _) = look_in_turn(&mut bystanders, &mut flooders, length)?;
    // More than the limit on lines lets through, so that none of them ever pauses.
    let seconds = (WARM_UP + length).as_secs() as usize + 2;
    let flood = format!("{line}\r\n").repeat(LINES_PER_SECOND * seconds);
    for flooder in 0..FLOODERS {
        flooders.send(flooder, flood.as_bytes())?;
    }
    let (_, first_answers) = look_in_turn(&mut bystanders, &mut flooders, WARM_UP)?;
    ensure!(first_answers > 0, "the flooders got no answer");
    let (during, answers) = look_in_turn(&mut bystanders, &mut flooders, length)?;
    println!(
        "  {line:<28.26}{:>13}{:>16}{:>24}",
        rounded(before),
        rounded(during),
        rounded(answers as f64 / 1024.0 / length.as_secs_f64())
    );
    Ok(during / before)
}

fn log_in_from(address: Ipv4Addr, port: u16, script: &str) -> anyhow::Result<TcpStream> {
    let mut stream = connect_from(address, port)?;
    stream.write_all(script.as_bytes())?;
    read_until(&mut stream, LAST_WORD)?;
    Ok(stream)
}

fn read_until(stream: &mut TcpStream, wanted: &str) -> anyhow::Result<()> {
    let mut text = Vec::new();
    let mut buffer = [0; 8192];
    while memchr::memmem::find(&text, wanted.as_bytes()).is_none() {
        let count = stream.read(&mut buffer)?;
        ensure!(count > 0, "a bystander lost the connection");
        text.extend_from_slice(&buffer[..count]);
    }
    Ok(())
}

/// Returns the bystanders' p99 in milliseconds, and how many bytes the flooders were sent.
fn look_in_turn(
    bystanders: &mut [TcpStream],
    flooders: &mut Crowd,
    length: Duration,
) -> anyhow::Result<(f64, usize)> {
    let mut latency_us = Histogram::<u64>::new(3)?;
    let mut flooded_bytes = 0;
    let started = Instant::now();
    for turn in 0..length.div_duration_f64(INTERVAL) as u32 {
        // A look that is overdue counts from when it was due, so that a stall cannot hide those that it held up.
        let mut since = started + INTERVAL * turn;
        if let Some(wait) = since.checked_duration_since(Instant::now()) {
            std::thread::sleep(wait);
            since = Instant::now();
        }
        let bystander = &mut bystanders[turn as usize % bystanders.len()];
        bystander.write_all(b"look\r\n")?;
        read_until(bystander, "Taproom")?;
        latency_us.record(since.elapsed().as_micros() as u64)?;
        flooders.listen(Duration::ZERO, |_, text, _| {
            flooded_bytes += text.len();
            Ok(text.len())
        })?;
    }
    let p99_ms = latency_us.value_at_quantile(0.99) as f64 / 1e3;
    Ok((p99_ms, flooded_bytes))
}
