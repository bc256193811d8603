//! What a year of scenes and messages costs a server, beside one that has the same characters and no past.

use std::net::Ipv4Addr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::ensure;
use earshot::config::ServerLimits;

use crate::Options;
use crate::history::{LARGEST_LOG, MEMBERS};
use crate::play::{Cast, Mix, Outcome};
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{figure, heading, judge, row};
use crate::site::{Site, ask};
use crate::talk::{STEADY, Scene};
use crate::worlds::Layout;

const REGULARS: Scene = Scene {
    layout: Layout::Ring(20),
    players: 200,
    mix: Mix::TOWN,
};
const WITHIN_A_TENTH: f64 = 1.1;
/// Each figure of play is the median of so many, since one differs from the next by more than a tenth.
const ROUNDS: usize = 5;
/// Of the largest log, which has more.
const PAGES_READ: usize = 40;

pub fn year(options: &Options) -> anyhow::Result<()> {
    let (empty, empty_ms) = Site::with_history(REGULARS, 0)?.restarted()?;
    let (busy, busy_ms) = Site::with_history(REGULARS, options.days.into())?.restarted()?;
    let file = busy.server.home.path().join("data/earshot.db");
    let label = format!("MiB on disk after {} days", options.days);
    figure(&label, file.metadata()?.len() as f64 / f64::from(1 << 20));
    compare("ms to start", empty_ms, busy_ms);
    busy.settle()?;
    compare(
        "MiB resident after a start",
        empty.resident_mib()?,
        busy.resident_mib()?,
    );

    let mut in_empty = empty.log_in(REGULARS)?;
    let mut in_busy = busy.log_in(REGULARS)?;
    let mut empty_rounds = Vec::new();
    let mut busy_rounds = Vec::new();
    for _ in 0..ROUNDS {
        empty_rounds.push(play_in_scenes(&mut in_empty, options.length())?);
        busy_rounds.push(play_in_scenes(&mut in_busy, options.length())?);
    }
    compare(
        "MiB resident after play",
        empty.resident_mib()?,
        busy.resident_mib()?,
    );
    heading("steady");
    let empty_p99 = median_p99("empty", empty_rounds);
    let busy_p99 = median_p99("busy", busy_rounds);
    let (read_rounds, pages_per_minute) = play_while_read(&mut in_busy, busy.web_port, options)?;
    let read_p99 = median_p99("busy, and being read", read_rounds);
    compare("p99 ms of play", empty_p99, busy_p99);
    judge(
        "p99 while pages are fetched over p99 before",
        read_p99 / busy_p99,
        AtMost(2.0),
    );
    let allowed = f64::from(ServerLimits::default().total_pages_per_minute.get());
    judge(
        "pages served, as a share of what the limits allow",
        pages_per_minute / allowed,
        AtLeast(0.95),
    );
    Ok(())
}

fn compare(label: &str, empty: f64, busy: f64) {
    figure(&format!("{label}, empty"), empty);
    figure(&format!("{label}, busy"), busy);
    judge("  busy over empty", busy / empty, AtMost(WITHIN_A_TENTH));
}

/// Prints the round that has it.
fn median_p99(label: &str, mut rounds: Vec<Outcome>) -> f64 {
    rounds.sort_by(|a, b| a.latency_ms(0.99).total_cmp(&b.latency_ms(0.99)));
    let median = &rounds[rounds.len() / 2];
    row(label, median);
    median.latency_ms(0.99)
}

/// Everyone joins a scene where they now stand, so that what they say is logged.
fn play_in_scenes(cast: &mut Cast, length: Duration) -> anyhow::Result<Outcome> {
    let join = ["scene off", "scene on"].map(String::from);
    cast.crowd.all_run(&cast.server.script(join))?;
    cast.measure(REGULARS.mix, STEADY, length)
}

/// Also returns how many pages were served in a minute.
fn play_while_read(
    cast: &mut Cast,
    web_port: u16,
    options: &Options,
) -> anyhow::Result<(Vec<Outcome>, f64)> {
    let length = options.length();
    // The reader stops when this is dropped.
    let (playing, stopped) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let reader = scope.spawn(move || {
            fetch_pages(web_port, |wait| {
                stopped.recv_timeout(wait) == Err(RecvTimeoutError::Disconnected)
            })
        });
        let rounds: anyhow::Result<Vec<_>> =
            (0..ROUNDS).map(|_| play_in_scenes(cast, length)).collect();
        drop(playing);
        let rate = reader
            .join()
            .expect("a failed fetch is an error, not a panic");
        Ok((rounds?, rate?))
    })
}

/// Asks at the rate of the site's limit for everyone, from enough addresses that none reaches its own.
/// `ends_within` waits, and says whether to stop. Returns the pages served in a minute.
fn fetch_pages(port: u16, ends_within: impl Fn(Duration) -> bool) -> anyhow::Result<f64> {
    let limits = ServerLimits::default();
    let in_all = limits.total_pages_per_minute.get();
    let addresses = in_all.div_ceil(limits.pages_per_minute.get());
    let interval = Duration::from_secs(60) / in_all;
    let mut random = fastrand::Rng::with_seed(1);
    let started = Instant::now();
    let mut served = 0;
    while !ends_within((interval * served).saturating_sub(started.elapsed())) {
        let address = Ipv4Addr::from_bits(Ipv4Addr::LOCALHOST.to_bits() + 1 + served % addresses);
        let witness = random.usize(1..=MEMBERS);
        let page = random.usize(1..=PAGES_READ);
        let request = format!("GET /logs/{LARGEST_LOG}?witness={witness}&page={page}");
        let answer = ask(address, port, &request, "", "")?;
        ensure!(
            answer.contains("the ferry was late"),
            "page {page} of the log has no lines: {answer:.200}"
        );
        served += 1;
    }
    Ok(f64::from(served) * 60.0 / started.elapsed().as_secs_f64())
}
