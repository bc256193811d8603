//! The tavern, the town and the ball, against TinyMUX and the floor.

use std::time::Duration;

use anyhow::ensure;

use crate::play::{Cast, Mix, Outcome, Pace};
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{figure, heading, judge, row};
use crate::server::Server;
use crate::worlds::Layout;
use crate::{Options, tinymux};

/// Who plays where, and what they do.
#[derive(Clone, Copy)]
pub struct Scene {
    pub layout: Layout,
    pub players: usize,
    pub mix: Mix,
}

pub const TAVERN: Scene = Scene {
    layout: Layout::Ring(1),
    players: 200,
    mix: Mix::TALK,
};
pub const TOWN: Scene = Scene {
    layout: Layout::Ring(100),
    players: 1000,
    mix: Mix::TOWN,
};
pub const STEADY: Pace = Pace::Steady(1000);

const BALL: Scene = Scene {
    layout: Layout::Tables(100),
    players: 1000,
    mix: Mix::TALK,
};
const BALL_PERIOD: Duration = Duration::from_secs(5);
const SCREEN_LINES: f64 = 24.0;

/// The outcomes at one pace.
struct Race {
    earshot: Outcome,
    tinymux: Option<Outcome>,
    floor: Option<Outcome>,
}

impl Race {
    fn run(
        options: &Options,
        Scene {
            layout,
            players,
            mix,
        }: Scene,
        pace: Pace,
    ) -> anyhow::Result<Self> {
        let run = |name, server: Server| {
            let outcome =
                Cast::gather(&server, layout, players)?.measure(mix, pace, options.length());
            outcome.inspect(|outcome| row(name, outcome))
        };
        heading(if pace == Pace::Peak { "peak" } else { "steady" });
        let earshot = run("Earshot", Server::earshot(layout.world())?)?;
        if options.alone {
            return Ok(Self {
                earshot,
                tinymux: None,
                floor: None,
            });
        }
        let tinymux = tinymux::start(layout.groups())?
            .map(|server| run("TinyMUX", server))
            .transpose()?;
        Ok(Self {
            earshot,
            tinymux,
            floor: Some(run("floor", Server::floor(layout.groups(), players)?)?),
        })
    }

    fn judge_rate(&self, times: f64) {
        if let Some(tinymux) = &self.tinymux {
            judge(
                "rate over TinyMUX's",
                self.earshot.rate() / tinymux.rate(),
                AtLeast(times),
            );
            figure(
                "the same, by CPU time",
                tinymux.cpu_us() / self.earshot.cpu_us(),
            );
        }
    }

    fn share_of_floor(&self) -> Option<f64> {
        Some(self.earshot.rate() / self.floor.as_ref()?.rate())
    }
}

pub fn tavern(options: &Options) -> anyhow::Result<()> {
    let race = Race::run(options, TAVERN, Pace::Peak)?;
    race.judge_rate(15.0);
    if let Some(share) = race.share_of_floor() {
        judge("rate over the floor's", share, AtLeast(0.95));
    }
    Ok(())
}

pub fn town(options: &Options) -> anyhow::Result<()> {
    let peak = Race::run(options, TOWN, Pace::Peak)?;
    peak.judge_rate(6.0);
    if let Some(share) = peak.share_of_floor() {
        figure("rate over the floor's", share);
    }
    let Race {
        earshot, tinymux, ..
    } = Race::run(options, TOWN, STEADY)?;
    if let Some(tinymux) = tinymux {
        judge(
            "p99 over TinyMUX's",
            earshot.latency_ms(0.99) / tinymux.latency_ms(0.99),
            AtMost(0.5),
        );
    }
    Ok(())
}

pub fn ball(options: &Options) -> anyhow::Result<()> {
    let Scene {
        layout,
        players,
        mix,
    } = BALL;
    let pace = Pace::Steady(players as u32 / BALL_PERIOD.as_secs() as u32);
    heading("steady");
    let server = Server::earshot(layout.world())?;
    let mut cast = Cast::gather(&server, layout, players)?;
    // The din is at its height once everyone has spoken.
    cast.play(mix, pace, |elapsed| elapsed >= BALL_PERIOD)?;
    let earshot = cast.play(mix, pace, |elapsed| elapsed >= options.length())?;
    row("Earshot", &earshot);
    let look = cast.crowd.ask(0, &server.script(["look".to_owned()]))?;
    let reach = earshot.messages as f64 / earshot.commands();
    if !options.alone {
        let server = Server::floor(1, reach.round() as usize)?;
        // The floor has no tables, so each player is a group of one, and the listeners are counted below.
        let floor = Cast::gather(&server, Layout::Tables(players), players)?.measure(
            mix,
            pace,
            options.length(),
        )?;
        row("floor", &floor);
        let told = floor.messages as f64 / floor.commands();
        ensure!(
            (told - reach).abs() < 1.0,
            "the floor told {told} players of each utterance, not {reach}"
        );
        judge(
            "p99 over the floor's",
            earshot.latency_ms(0.99) / floor.latency_ms(0.99),
            AtMost(5.0),
        );
    }
    figure("players told of each utterance", reach);
    judge("lines in a look", look.len() as f64, AtMost(SCREEN_LINES));
    Ok(())
}
