//! The browser's editor and the building commands, on a file of 1,000 rooms, alone and among a hundred.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use crate::reload::Builder;
use crate::report::rounded;
use crate::server::home_with;
use crate::site::{Site, ask};
use crate::size::{ROOMS, city};
use crate::{Options, gmcp};

const FILE: &str = "district0.ron";
const TICKET: &str = "0123456789abcdef0123456789abcdef0123456789abcdef";
const REPEATS: usize = 5;
/// In this order, each with whether it changes the file. `{n}` stands for the round.
const COMMANDS: [(&str, bool); 11] = [
    (
        "edit here description It has been whitewashed {n} times.",
        true,
    ),
    ("dig up attic", true),
    ("build pine shelf", true),
    ("copy shelf as oak ledge", true),
    ("relocate ledge on shelf", true),
    ("delete ledge", true),
    ("undo", true),
    ("edit here", false),
    ("areas", false),
    ("area history", false),
    ("area diff", false),
];

/// Each step with how long it took, in one round.
type Timings = Vec<(&'static str, Duration)>;

pub fn editor(_: &Options) -> anyhow::Result<()> {
    let small = medians_in(ROOMS / 100)?;
    let large = medians_in(ROOMS)?;
    println!(
        "  {:<40}{:>9}{ROOMS:>9}",
        "ms, by the rooms in the world",
        ROOMS / 100
    );
    for ((label, small), (_, large)) in small.into_iter().zip(large) {
        let [small, large] = [small, large].map(|time| rounded(time.as_secs_f64() * 1e3));
        println!("  {label:<40.38}{small:>9}{large:>9}");
    }
    Ok(())
}

fn medians_in(rooms: usize) -> anyhow::Result<Timings> {
    let site = Site::start(home_with(city(rooms))?)?;
    let mut builder = Builder::arrive(&site.server)?;
    let hello = gmcp::package("Earshot.Editor", &json!({ "ticket": TICKET }));
    builder
        .link
        .send(0, &[gmcp::greeting(&["Earshot.Editor 1"]), hello].concat())?;
    let mut rounds = Vec::new();
    for round in 0..REPEATS {
        builder.type_in(&format!("goto district0/r{}", round + 1))?;
        let mut timings = use_editor(&site, round)?;
        timings.extend(give_commands(&site, &mut builder, round)?);
        rounds.push(timings);
    }
    let mut medians = Vec::new();
    for step in 0..rounds[0].len() {
        rounds.sort_by_key(|round| round[step].1);
        medians.push(rounds[REPEATS / 2][step]);
    }
    Ok(medians)
}

fn use_editor(site: &Site, round: usize) -> anyhow::Result<Timings> {
    let mut timings = Vec::new();
    let mut post = |label, request: Value, field: &str| {
        let headers = format!("Authorization: Bearer {TICKET}\r\n");
        let body = request.to_string();
        let started = Instant::now();
        let answer = ask(
            Ipv4Addr::LOCALHOST,
            site.web_port,
            "POST /editor",
            &headers,
            &body,
        )?;
        timings.push((label, started.elapsed()));
        let found = serde_json::from_str::<Value>(&answer)?.get(field).cloned();
        found.with_context(|| format!("{label} was answered {answer:.400}"))
    };
    post("editor: list", json!({ "do": "list" }), "files")?;
    let base = post(
        "editor: open",
        json!({ "do": "open", "file": FILE }),
        "text",
    )?;
    let base = base.as_str().context("the file has no text")?;
    let draft = |new: &str| json!({ "file": FILE, "base": base, "text": base.replacen("wall in red", new, 1) });
    let sound = draft(&format!("wall in blue {round}"));
    post(
        "editor: check",
        json!({ "do": "check", "draft": sound }),
        "diagnostics",
    )?;
    let faulty = json!({ "do": "check", "draft": draft("wall\" in blue") });
    post("editor: check, with a fault", faulty, "diagnostics")?;
    post(
        "editor: save",
        json!({ "do": "save", "draft": sound, "accepted": [] }),
        "saved",
    )?;
    Ok(timings)
}

fn give_commands(site: &Site, builder: &mut Builder, round: usize) -> anyhow::Result<Timings> {
    let path = site.server.home.path().join("world").join(FILE);
    let mut timings = Vec::new();
    for (command, changes_file) in COMMANDS {
        let before = std::fs::read(&path)?;
        let started = Instant::now();
        let answer = builder.type_in(&command.replace("{n}", &round.to_string()))?;
        timings.push((command, started.elapsed()));
        let has_changed = std::fs::read(&path)? != before;
        ensure!(
            has_changed == changes_file,
            "'{command}' was answered {answer:?}"
        );
    }
    Ok(timings)
}
