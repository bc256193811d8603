//! Every page of the site, in a game that has just begun and in one with a long past and many players.

use std::net::Ipv4Addr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::Options;
use crate::history::LARGEST_LOG;
use crate::play::Mix;
use crate::report::rounded;
use crate::server::name_of;
use crate::site::{Site, ask};
use crate::talk::Scene;
use crate::worlds::Layout;

const FEW: usize = 20;
const MANY: usize = 2000;
const PLAYERS_PER_ROOM: usize = 10;
const REPEATS: u32 = 10;
/// The site asks the game who is on no oftener than this.
const SNAPSHOT_AGE: Duration = Duration::from_secs(5);
const DOWNLOAD: &str = "/download/";

/// What one page cost.
struct PageCost {
    first: Duration,
    cpu_after: Duration,
    bytes: usize,
}

pub fn pages(options: &Options) -> anyhow::Result<()> {
    let small = time_pages(FEW, 1)?;
    let large = time_pages(MANY, options.days.into())?;
    let columns = "  first ms  then CPU ms     KiB";
    println!("  {:<32}{:<31}  large", "", "  small");
    println!("  {:<32}{columns}{columns}", "");
    for ((path, small), (_, large)) in small.into_iter().zip(large) {
        let figures = [small, large].map(|cost| {
            let [first, after] =
                [cost.first, cost.cpu_after].map(|time| rounded(time.as_secs_f64() * 1e3));
            format!("{first:>10}{after:>13}{:>8}", cost.bytes >> 10)
        });
        let shown = if path.starts_with(DOWNLOAD) {
            DOWNLOAD
        } else {
            &path
        };
        println!("  {shown:<32}{}", figures.concat());
    }
    Ok(())
}

/// Everyone is on, has a profile on the web, and hosts an event.
fn time_pages(players: usize, days: usize) -> anyhow::Result<Vec<(String, PageCost)>> {
    let regulars = Scene {
        layout: Layout::Ring(players / PLAYERS_PER_ROOM),
        players,
        mix: Mix::TALK,
    };
    let site = Site::with_history(regulars, days)?;
    let mut cast = site.log_in(regulars)?;
    let publicity = [
        "profile set Hooks=Owes the ferryman money, and will not say for what.",
        "profile web on",
        "event new Harvest ball=tomorrow noon/Masks, please, and no swords.",
    ];
    for player in 0..players {
        cast.crowd
            .ask(player, &site.server.script(publicity.map(String::from)))?;
    }
    let request = site
        .server
        .script([format!("scene download {LARGEST_LOG}")]);
    let links = cast.crowd.ask(0, &request)?.join(" ");
    let mut paths = Vec::from(
        [
            "/home",
            "/play",
            "/who",
            "/help",
            "/help/emote",
            "/logs",
            "/characters",
            "/events",
            "/events?zone=Tokyo",
        ]
        .map(String::from),
    );
    paths.push(format!("/characters/{}", name_of(players - 1)));
    paths.push(format!("/logs/{LARGEST_LOG}"));
    paths.push(format!("/logs/{LARGEST_LOG}?witness=2&page=40"));
    let start = links
        .find(DOWNLOAD)
        .with_context(|| format!("there is no link in {links:?}"))?;
    paths.extend(links[start..].split_whitespace().next().map(String::from));
    site.settle()?;
    sleep(SNAPSHOT_AGE);

    let mut costs = Vec::new();
    for (host, path) in (2..).zip(paths) {
        // Each from an address of its own, which the limit on pages then leaves alone.
        let fetch = || {
            ask(
                Ipv4Addr::new(127, 0, 0, host),
                site.web_port,
                &format!("GET {path}"),
                "",
                "",
            )
        };
        let started = Instant::now();
        let bytes = fetch()?.len();
        let first = started.elapsed();
        let before = site.server.process.cpu()?;
        for _ in 0..REPEATS {
            fetch()?;
        }
        let cpu_after = site.server.process.cpu()?.saturating_sub(before) / REPEATS;
        costs.push((
            path,
            PageCost {
                first,
                cpu_after,
                bytes,
            },
        ));
    }
    Ok(costs)
}
