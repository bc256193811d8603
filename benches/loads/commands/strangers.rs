//! A ball of a thousand in which everyone knows a different tenth, against one in which all are known.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use earshot::content::{SourceFile, compile};
use earshot::game::{Message, Output, Record, Role, SessionId};
use earshot::world::MOST_ACQUAINTANCES;
use earshot::world::definition::Definition;
use serde_json::{Value, json};

use super::hall::Hall;
use crate::Options;
use crate::process::own_cpu;
use crate::report::Target::AtMost;
use crate::report::{figure, judge, rounded};
use crate::server::name_of;
use crate::worlds::bays_and_tables;

const GUESTS: usize = 1000;
const TABLES: usize = 100;
/// Each guest gives each command this many times. The first round only raises the din.
const ROUNDS: usize = 3;
/// So that each speaks every five seconds.
const PAUSE_MS: u64 = 5;
const NEWCOMERS: usize = 20;
/// Long enough for the din of talk to fade.
const HUSH_MS: u64 = 60_000;
const HAIR: [&str; 5] = ["red", "black", "grey", "fair", "brown"];
const LINES: [&str; 5] = [
    "say the ferry is late again and the fog is coming in",
    "shout the ferry is late again and the fog is coming in",
    "emote taps the table.",
    "nod",
    "look",
];

fn ballroom(has_strangers: bool) -> anyhow::Result<Arc<Definition>> {
    let (bays, tables) = bays_and_tables(TABLES);
    let ron = format!(
        r#"(start: "hall", strangers: {has_strangers},
            rooms: [(id: "hall", name: "ballroom", details: [{bays}], things: [{tables}])])"#
    );
    let mut report = compile(&[SourceFile {
        path: "ball.ron".into(),
        bytes: ron.into_bytes(),
    }]);
    let definition = report
        .definition
        .take()
        .ok_or_else(|| anyhow!("{report}"))?;
    Ok(Arc::new(definition))
}

/// The records of everyone at their tables, each with so many of the rest among their acquaintance.
fn guest_list(known_to_each: usize) -> anyhow::Result<Vec<Record>> {
    let mut hall = Hall::of(ballroom(false)?, Vec::new())?;
    for guest in 0..GUESTS {
        let session = hall.enter(name_of(guest), Role::Player);
        hall.run(
            session,
            &format!("set hair {}", HAIR[guest / TABLES % HAIR.len()]),
        );
        hall.run(session, &format!("stand at t{} table", guest % TABLES));
    }
    let world = hall.game.world();
    let mut keys = Vec::new();
    for guest in 0..GUESTS {
        let id = world
            .player(&name_of(guest))
            .context("a guest is missing")?;
        keys.push(world[id].key.clone());
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let mut records = world.records();
    for record in &mut records {
        if let Some(json) = &mut record.value
            && let Some(own) = record.key.strip_prefix("/profile")
        {
            let others = keys.iter().filter(|key| ***key != *own);
            let known = rng.choose_multiple(others, known_to_each).into_iter();
            let mut profile: Value = serde_json::from_str(json)?;
            profile["acquaintances"] = known
                .map(|key| json!({"who": &**key, "named": true, "seen_as": "a stranger with red hair"}))
                .collect();
            *json = profile.to_string().into();
        }
    }
    Ok(records)
}

/// What one command costs.
#[derive(Default)]
struct Cost {
    cpu: Duration,
    texts: usize,
    readers: usize,
}

impl Cost {
    fn add(&mut self, cpu: Duration, output: &Output) {
        let is_text = |message: &&Message| matches!(message, Message::Text(_));
        self.cpu += cpu;
        self.texts += output.messages.iter().filter(is_text).count();
        self.readers += output.deliveries.len();
    }
}

fn costs(has_strangers: bool, records: Vec<Record>) -> anyhow::Result<Vec<Cost>> {
    let mut hall = Hall::of(ballroom(has_strangers)?, records)?;
    let enter = |guest| hall.enter(name_of(guest), Role::Player);
    let sessions: Vec<SessionId> = (0..GUESTS).map(enter).collect();
    let mut costs = Vec::new();
    for line in LINES {
        let mut cost = Cost::default();
        for (turn, &session) in sessions.iter().cycle().take(ROUNDS * GUESTS).enumerate() {
            let started = own_cpu();
            hall.send(session, line);
            let output = hall.wait(PAUSE_MS);
            if turn >= GUESTS {
                cost.add(own_cpu() - started, &output);
            }
        }
        costs.push(cost);
    }
    Ok(costs)
}

/// Newcomers give their names to the whole ball, which has left its tables and fallen quiet to hear.
fn introductions(known_to_each: usize) -> anyhow::Result<()> {
    let mut hall = Hall::of(ballroom(true)?, guest_list(known_to_each)?)?;
    for guest in 0..GUESTS {
        let session = hall.enter(name_of(guest), Role::Player);
        hall.run(session, "go to middle");
    }
    let mut cost = Cost::default();
    let mut written = Vec::new();
    for newcomer in GUESTS..GUESTS + NEWCOMERS {
        let session = hall.enter(name_of(newcomer), Role::Player);
        hall.wait(HUSH_MS);
        let started = own_cpu();
        hall.send(session, "loudly introduce me");
        let output = hall.wait(PAUSE_MS);
        cost.add(own_cpu() - started, &output);
        written.extend(output.changes);
    }
    ensure!(
        written.len() >= NEWCOMERS * GUESTS,
        "only {} records were written",
        written.len()
    );
    let values = written.iter().filter_map(|record| record.value.as_deref());
    let bytes: usize = values.map(str::len).sum();
    println!(
        "  an introduction to all, who each know {known_to_each}: {} µs of CPU, {} texts, {} records, {} KiB",
        cost.cpu.as_micros() / NEWCOMERS as u128,
        cost.texts / NEWCOMERS,
        written.len() / NEWCOMERS,
        bytes / NEWCOMERS / 1024,
    );
    Ok(())
}

pub fn ball_of_strangers(_: &Options) -> anyhow::Result<()> {
    let records = guest_list(GUESTS / 10)?;
    let known = costs(false, records.clone())?;
    let strange = costs(true, records)?;
    let commands = ((ROUNDS - 1) * GUESTS) as f64;
    println!(
        "  {:<20}{:>12}{:>12}{:>9}{:>9}",
        "CPU µs", "all known", "strangers", "texts", "readers"
    );
    let mut worst: f64 = 0.0;
    for ((line, known), strange) in LINES.iter().zip(&known).zip(&strange) {
        let [without, with] =
            [known, strange].map(|cost| rounded(cost.cpu.as_secs_f64() * 1e6 / commands));
        let [texts, readers] =
            [strange.texts, strange.readers].map(|all| rounded(all as f64 / commands));
        println!("  {line:<20.19}{without:>12}{with:>12}{texts:>9}{readers:>9}");
        worst = worst.max(strange.cpu.div_duration_f64(known.cpu));
    }
    ensure!(strange[0].texts > known[0].texts, "nobody was a stranger");
    figure(
        "CPU with strangers over CPU without, for speech",
        strange[0].cpu.div_duration_f64(known[0].cpu),
    );
    judge("the same, for the worst command", worst, AtMost(2.0));
    for known_to_each in [GUESTS / 10, MOST_ACQUAINTANCES] {
        introductions(known_to_each)?;
    }
    Ok(())
}
