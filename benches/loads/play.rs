//! The load generator: players who speak, look and walk, each with one command outstanding at most.

use std::collections::VecDeque;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use hdrhistogram::Histogram;
use memchr::{memchr_iter, memchr2_iter, memmem};

use crate::audit::Audit;
use crate::crowd::{Crowd, PATIENCE};
use crate::process::own_cpu;
use crate::server::Server;
use crate::wire::Transport;
use crate::worlds::{Layout, ROOM_MARK};

/// An utterance is 60 characters: this mark, its number, some words and another mark. Wrapping splits neither.
const SPEECH_MARK: u8 = b'~';
const DIGITS: usize = 8;
const WORDS: &str = " the ferry is late again and the fog is coming in";
const END_MARK: u8 = b'^';

const WARM_UP: Duration = Duration::from_millis(500);
/// How long the lines of the last commands may take to follow their echoes.
const LAST_LINES: Duration = Duration::from_secs(5);

/// Percentages. The rest are moves.
#[derive(Clone, Copy)]
pub struct Mix {
    say: u8,
    look: u8,
}

impl Mix {
    pub const TALK: Self = Self { say: 100, look: 0 };
    pub const TOWN: Self = Self { say: 70, look: 20 };
    pub const WALK: Self = Self { say: 0, look: 0 };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Each player sends a command as soon as the last is answered.
    Peak,
    /// So many commands a second in all, from each player in turn.
    Steady(u32),
}

pub struct Outcome {
    pub elapsed: Duration,
    pub server_cpu: Duration,
    pub generator_cpu: Duration,
    pub bytes: usize,
    /// Counted only where speech is garbled.
    pub messages: usize,
    pub latency_us: Histogram<u64>,
}

impl Outcome {
    pub fn commands(&self) -> f64 {
        self.latency_us.len() as f64
    }

    pub fn rate(&self) -> f64 {
        self.commands() / self.elapsed.as_secs_f64()
    }

    pub fn latency_ms(&self, quantile: f64) -> f64 {
        self.latency_us.value_at_quantile(quantile) as f64 / 1e3
    }

    pub fn cpu_us(&self) -> f64 {
        self.server_cpu.as_secs_f64() * 1e6 / self.commands()
    }
}

/// Players who are logged in and in their places.
pub struct Cast<'s> {
    pub server: &'s Server,
    pub crowd: Crowd,
    layout: Layout,
    places: Vec<usize>,
    random: fastrand::Rng,
}

impl<'s> Cast<'s> {
    /// New characters, spread evenly over the layout.
    pub fn gather(server: &'s Server, layout: Layout, players: usize) -> anyhow::Result<Self> {
        Self::gather_by((server.port, &Transport::Telnet), server, layout, players)
    }

    pub fn gather_by(
        door: (u16, &Transport),
        server: &'s Server,
        layout: Layout,
        players: usize,
    ) -> anyhow::Result<Self> {
        let scripts =
            (0..players).map(|player| server.arrival(player, layout, player % layout.groups()));
        Self::admit(door, server, layout, scripts.collect())
    }

    /// Each script must leave its player where [`Self::gather`] would.
    pub fn admit(
        door: (u16, &Transport),
        server: &'s Server,
        layout: Layout,
        scripts: Vec<String>,
    ) -> anyhow::Result<Self> {
        let players = scripts.len();
        let mut crowd = Crowd::new()?;
        crowd.admit(door, 16, scripts)?;
        Self::of(crowd, server, layout, players)
    }

    /// Those who are already where [`Self::gather`] would have put them.
    pub fn of(
        mut crowd: Crowd,
        server: &'s Server,
        layout: Layout,
        players: usize,
    ) -> anyhow::Result<Self> {
        let places = (0..players)
            .map(|player| player % layout.groups())
            .collect();
        crowd.all_run(&server.script([]))?;
        Ok(Self {
            server,
            crowd,
            layout,
            places,
            random: fastrand::Rng::with_seed(1),
        })
    }

    pub fn measure(&mut self, mix: Mix, pace: Pace, length: Duration) -> anyhow::Result<Outcome> {
        self.play(mix, pace, |elapsed| elapsed >= WARM_UP)?;
        self.play(mix, pace, |elapsed| elapsed >= length)
    }

    /// Fails unless every command is answered and every utterance delivered.
    pub fn play(
        &mut self,
        mix: Mix,
        pace: Pace,
        mut is_over: impl FnMut(Duration) -> bool,
    ) -> anyhow::Result<Outcome> {
        let Self {
            server,
            crowd,
            layout,
            places,
            random,
        } = self;
        let mut turns = Turns::new(pace, places.len(), random);
        let mut round = Round::new(mix, *layout, places, random)?;
        let (server_cpu, generator_cpu, started) =
            (server.process.cpu()?, own_cpu(), Instant::now());
        while !is_over(started.elapsed()) {
            while let Some((player, due)) = turns.take(started.elapsed()) {
                match round.players[player].awaited {
                    // Its wait counts from now, so that a stalled server cannot hide the commands that it held up.
                    Some(_) => round.players[player].overdue.push_back(started + due),
                    None => crowd.send(player, round.next_command(player, Instant::now()))?,
                }
            }
            round.listen(crowd, turns.wait(started.elapsed()), pace == Pace::Peak)?;
        }
        let stopped = Instant::now();
        while round.unanswered > 0 {
            ensure!(
                stopped.elapsed() < PATIENCE,
                "{} commands were never answered",
                round.unanswered
            );
            round.listen(crowd, Turns::LONGEST_WAIT, false)?;
        }
        let (elapsed, server_cpu, generator_cpu) = (
            started.elapsed(),
            server.process.cpu()? - server_cpu,
            own_cpu() - generator_cpu,
        );
        round.await_last_lines(crowd)?;
        crowd.all_run(&server.script([]))?;
        let Round {
            bytes,
            messages,
            latency_us,
            ..
        } = round;
        Ok(Outcome {
            elapsed,
            server_cpu,
            generator_cpu,
            bytes,
            messages,
            latency_us,
        })
    }
}

/// When each player's commands are due. At the peak, only their first is.
pub struct Turns {
    phases: Vec<(Duration, usize)>,
    period: Option<Duration>,
    taken: usize,
}

impl Turns {
    pub const LONGEST_WAIT: Duration = Duration::from_millis(20);

    pub fn new(pace: Pace, players: usize, random: &mut fastrand::Rng) -> Self {
        let period = match pace {
            Pace::Peak => None,
            Pace::Steady(rate) => Some(Duration::from_secs(players as u64) / rate),
        };
        let phase = |player| (period.unwrap_or_default().mul_f64(random.f64()), player);
        let mut phases: Vec<_> = (0..players).map(phase).collect();
        phases.sort();
        Self {
            phases,
            period,
            taken: 0,
        }
    }

    fn next(&self) -> Option<(usize, Duration)> {
        let (lap, (phase, player)) = (
            self.taken / self.phases.len(),
            self.phases[self.taken % self.phases.len()],
        );
        Some((
            player,
            if lap == 0 {
                phase
            } else {
                phase + self.period? * lap as u32
            },
        ))
    }

    pub fn take(&mut self, now: Duration) -> Option<(usize, Duration)> {
        self.next()
            .filter(|(_, due)| *due <= now)
            .inspect(|_| self.taken += 1)
    }

    pub fn wait(&self, now: Duration) -> Duration {
        self.next()
            .map_or(Duration::MAX, |(_, due)| due.saturating_sub(now))
            .min(Self::LONGEST_WAIT)
    }
}

#[derive(Clone, Copy)]
enum Awaited {
    Echo,
    Look,
    Arrival(usize),
}

#[derive(Clone, Default)]
struct Player {
    awaited: Option<(Awaited, Instant)>,
    overdue: VecDeque<Instant>,
}

/// One spell of play.
struct Round<'c> {
    mix: Mix,
    layout: Layout,
    places: &'c mut [usize],
    random: &'c mut fastrand::Rng,
    players: Vec<Player>,
    audit: Audit,
    unanswered: usize,
    line: Vec<u8>,
    bytes: usize,
    messages: usize,
    endings: usize,
    latency_us: Histogram<u64>,
}

impl<'c> Round<'c> {
    fn new(
        mix: Mix,
        layout: Layout,
        places: &'c mut [usize],
        random: &'c mut fastrand::Rng,
    ) -> anyhow::Result<Self> {
        let (players, audit) = (
            vec![Player::default(); places.len()],
            Audit::new(places, layout.groups()),
        );
        let (unanswered, line, bytes, messages, endings) = Default::default();
        let latency_us = Histogram::new(3)?;
        Ok(Self {
            mix,
            layout,
            places,
            random,
            players,
            audit,
            unanswered,
            line,
            bytes,
            messages,
            endings,
            latency_us,
        })
    }

    fn next_command(&mut self, player: usize, since: Instant) -> &[u8] {
        let (roll, here) = (self.random.u8(..100), self.places[player]);
        self.line.clear();
        let awaited = if roll < self.mix.say {
            let (number, start, end) = (
                self.audit.speech_sent(player, here),
                SPEECH_MARK as char,
                END_MARK as char,
            );
            let _ = write!(self.line, "say {start}{number:0DIGITS$}{WORDS} {end}");
            Awaited::Echo
        } else if roll < self.mix.say + self.mix.look {
            self.line.extend(b"look");
            Awaited::Look
        } else {
            let (direction, there) = self.layout.step(here, self.random.bool());
            self.audit.move_sent(here, there);
            self.line.extend(direction.as_bytes());
            Awaited::Arrival(there)
        };
        self.line.extend(b"\r\n");
        self.players[player].awaited = Some((awaited, since));
        self.unanswered += 1;
        &self.line
    }

    fn listen(
        &mut self,
        crowd: &mut Crowd,
        timeout: Duration,
        keeps_going: bool,
    ) -> anyhow::Result<()> {
        crowd.listen(timeout, |player, text, wire| {
            let used = self.read(player, text)?;
            let Player { awaited, overdue } = &mut self.players[player];
            if awaited.is_none()
                && let Some(since) = overdue
                    .pop_front()
                    .or_else(|| keeps_going.then(Instant::now))
            {
                wire.send(self.next_command(player, since))?;
            }
            Ok(used)
        })
    }

    /// Returns how much of the text it has dealt with.
    fn read(&mut self, player: usize, mut text: &[u8]) -> anyhow::Result<usize> {
        for at in memchr2_iter(SPEECH_MARK, ROOM_MARK, text) {
            if text[at] == ROOM_MARK {
                self.answered(player, false)?;
            } else if let Some(digits) = text.get(at + 1..=at + DIGITS) {
                let number = digits
                    .iter()
                    .fold(0, |number, digit| number * 10 + usize::from(digit & 0xf));
                if self.audit.heard(number, player, self.places[player])? {
                    self.answered(player, true)?;
                }
            } else {
                text = &text[..at];
                break;
            }
        }
        self.bytes += text.len();
        if self.layout.garbles() {
            self.messages +=
                memchr_iter(b'\n', text).count() - memmem::find_iter(text, b"\n  ").count();
        } else {
            self.endings += memchr_iter(END_MARK, text).count();
        }
        Ok(text.len())
    }

    fn answered(&mut self, player: usize, by_echo: bool) -> anyhow::Result<()> {
        let since = match (self.players[player].awaited.take(), by_echo) {
            (Some((Awaited::Echo, since)), true) | (Some((Awaited::Look, since)), false) => since,
            (Some((Awaited::Arrival(there), since)), false) => {
                self.audit
                    .move_answered(std::mem::replace(&mut self.places[player], there), there);
                since
            }
            _ => bail!("player {player} got an answer to a command that they had not sent"),
        };
        self.unanswered -= 1;
        Ok(self.latency_us.record(since.elapsed().as_micros() as u64)?)
    }

    fn await_last_lines(&mut self, crowd: &mut Crowd) -> anyhow::Result<()> {
        let started = Instant::now();
        loop {
            let before = self.bytes;
            self.listen(crowd, Turns::LONGEST_WAIT, false)?;
            if self.bytes == before {
                let verdict = self.check();
                if verdict.is_ok() || started.elapsed() > LAST_LINES {
                    return verdict;
                }
            }
        }
    }

    fn check(&self) -> anyhow::Result<()> {
        let (begun, ended) = (self.audit.deliveries(), self.endings);
        ensure!(
            begun == ended || self.layout.garbles(),
            "{begun} lines of speech began, and {ended} ended"
        );
        self.audit.check(self.layout.garbles())
    }
}
