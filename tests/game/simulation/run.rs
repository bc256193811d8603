//! One run: choosing each deed, doing it, and telling the story if a check fails.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;
use std::sync::Arc;

use earshot::game::{Game, Role};
use earshot::transcript::Table;
use earshot::world::World;
use earshot::world::definition::Definition;
use fastrand::Rng;

use super::checker::Checker;
use super::continuity::Continuity;
use super::facts::{Facts, Name};
use super::integrity::is_data;
use super::line::Line;
use super::logs::LogWatch;
use super::pictures::Pictures;
use super::step::{BUILDER, Deed, PLAYERS, Step, Stop, Verdict};
use super::themes::Theme;
use super::worlds::Venue;
use crate::commands;

const STEPS: u64 = 1000;
/// How many steps a failure shows. `EARSHOT_STORY` sets another number.
const STEPS_TOLD: usize = 12;
const ANSWERS: [&str; 6] = ["accept", "accept", "accept", "return", "deny", "counter"];

/// What is to be played.
pub struct Plan {
    /// Where.
    pub venue: Venue,
    /// Its versions, compiled once.
    pub versions: Vec<Arc<Definition>>,
    /// What most lines are about.
    pub theme: Theme,
}

struct Run<'p> {
    plan: &'p Plan,
    rng: Rng,
    table: Table,
    checker: Checker,
    logs: LogWatch,
    pictures: Pictures,
    continuity: Continuity,
    /// Which of the plan's versions is in force.
    version: usize,
    /// Each player's latest line, which `again` stands for.
    last_lines: BTreeMap<Name, Line>,
    /// A game started from what was saved, and how many records had been written by then.
    restored: Option<(u64, Game)>,
    /// The same, with all who are away brought back from the archive.
    with_absent: Option<(u64, World)>,
}

pub fn simulate(plan: &Plan, seed: u64) {
    let mut run = Run {
        plan,
        rng: Rng::with_seed(seed),
        table: Table::new(plan.versions[0].clone(), seed),
        checker: Checker::default(),
        logs: LogWatch::default(),
        pictures: Pictures::default(),
        continuity: Continuity::default(),
        version: 0,
        last_lines: BTreeMap::new(),
        restored: None,
        with_absent: None,
    };
    for name in PLAYERS {
        run.connect(name);
    }
    for (reader, sent) in run.table.read() {
        run.pictures.note(&reader, &sent);
    }
    run.table.answers_late = seed % 2 == 1;
    let told = std::env::var("EARSHOT_STORY").map_or(STEPS_TOLD, |steps| steps.parse().unwrap());
    let mut story = VecDeque::new();
    let mut before = run.facts().unwrap();
    for number in 0..STEPS {
        let deed = run.choose();
        run.carry_out(&deed);
        while run.table.answer_reads() {}
        run.table.game.redraw_now();
        run.table.collect();
        let read = run.table.read().into_iter();
        let read = read.map(|(name, text)| (name.into(), text)).collect();
        let deed = run.as_meant(deed, &read);
        let after = run
            .facts()
            .unwrap_or_else(|fault| panic!("EARSHOT_SEED={seed}, step {number}, {deed}: {fault}"));
        let step = Step {
            deed: &deed,
            read: &read,
            before: &before,
            after: &after,
        };
        let earlier_version = run.version;
        if let Deed::Reload(version) | Deed::Restart(version, _) = deed {
            run.version = version;
        }
        let has_same_files = run.version == earlier_version;
        let verdict = run
            .check_state(number, &deed)
            .and_then(|()| run.checker.check(plan.venue, &run.table.game, &step))
            .and_then(|()| {
                run.continuity
                    .check(run.table.game.world(), &step, has_same_files)
            })
            .and_then(|()| run.logs.check(&run.table, &step))
            .and_then(|()| {
                run.pictures
                    .check(&run.table.game, &step, |name| run.table.is_seated(name))
            });
        story.push_back((number, deed, read));
        if story.len() > told {
            story.pop_front();
        }
        if let Err(fault) = verdict {
            panic!(
                "{}\nEARSHOT_SEED={seed}, step {number}: {fault}",
                tell(story)
            );
        }
        before = after;
    }
}

fn tell(story: VecDeque<(u64, Deed, BTreeMap<Name, String>)>) -> String {
    let mut told = String::new();
    for (number, deed, read) in story {
        writeln!(told, "{number}: {deed}").unwrap();
        for (reader, text) in read {
            for line in text.lines().filter(|line| !is_data(line)) {
                writeln!(told, "      {reader:>8} | {line}").unwrap();
            }
        }
    }
    told
}

impl Run<'_> {
    fn facts(&mut self) -> Result<Facts, String> {
        let table = &self.table;
        let world = table.game.world();
        let mut facts = Facts::of(world, table.now);
        if facts.players().count() < world.cast().all().count() {
            self.with_absent
                .take_if(|(writes, _)| *writes != table.writes);
            let (_, with_absent) = self.with_absent.get_or_insert_with(|| {
                (
                    table.writes,
                    table.restored_with_absent(world.definition.clone()),
                )
            });
            if let Some(fault) = with_absent.fault() {
                return Err(format!("once the absent are back, {fault}"));
            }
            facts.add_absent(with_absent)?;
        }
        Ok(facts)
    }

    fn connect(&mut self, name: &str) {
        let role = if name == BUILDER {
            Role::Builder
        } else {
            Role::Player
        };
        self.table.connect(name, role, Default::default());
        while self.table.answer_reads() {}
        self.table.want_data(name);
    }

    fn choose(&mut self) -> Deed {
        let rng = &mut self.rng;
        let name = *rng.choice(&PLAYERS).unwrap();
        let version = rng.usize(..self.plan.versions.len());
        match rng.u32(..1000) {
            draw if !self.table.is_seated(name) && draw < 200 => Deed::Connect(name.into()),
            _ if !self.table.is_seated(name) => Deed::Wait,
            0..200 => Deed::Wait,
            200..204 => Deed::Disconnect(name.into()),
            204..208 => Deed::Reload(version),
            208..211 => Deed::Restart(version, Stop::Killed),
            211..214 => Deed::Restart(version, Stop::Orderly),
            214..220 => Deed::Restart(self.version, Stop::Orderly),
            _ => Deed::Type(name.into(), Line(self.choose_line(name))),
        }
    }

    fn choose_line(&mut self, name: &str) -> String {
        let rng = &mut self.rng;
        let world = self.table.game.world();
        let me = world.player(name).unwrap();
        if self.checker.requests.is_asked(name) && rng.bool() {
            return (*rng.choice(&ANSWERS).unwrap()).to_owned();
        }
        match rng.choice(self.plan.theme) {
            Some(form) if rng.u8(..10) > 0 => commands::fill(form, world, me, rng),
            _ => commands::random(world, me, rng),
        }
    }

    fn carry_out(&mut self, deed: &Deed) {
        let table = &mut self.table;
        match deed {
            Deed::Type(name, line) => table.type_line(name, &line.0),
            Deed::Wait => {
                // No further than the next timer, so that the checks see every state.
                let next = table.game.next_deadline();
                let next = next.map_or(1000, |due| due.saturating_sub(table.now));
                let most = if self.rng.u8(..10) == 0 {
                    400_000
                } else {
                    6000
                };
                table.wait(next.min(most));
            }
            Deed::Connect(name) => self.connect(name),
            Deed::Disconnect(name) => table.disconnect(name),
            Deed::Reload(version) => {
                table.reload(self.plan.versions[*version].clone());
                self.restored = None;
                self.with_absent = None;
            }
            Deed::Restart(version, stop) => {
                if *stop == Stop::Orderly {
                    table.stop();
                }
                table.restart_with(self.plan.versions[*version].clone());
                for name in PLAYERS {
                    table.want_data(name);
                }
                self.restored = None;
                self.with_absent = None;
            }
        }
    }

    /// The checks take `again` as the line that it repeats.
    fn as_meant(&mut self, deed: Deed, read: &BTreeMap<Name, String>) -> Deed {
        let Deed::Type(name, line) = deed else {
            return deed;
        };
        let was_told = |words| read.get(&name).is_some_and(|text| text.contains(words));
        let is_empty = line.words().is_empty();
        if is_empty || was_told("is not a command") || was_told("given no command yet") {
            return Deed::Type(name, line);
        } else if line.verb() != "again" {
            self.last_lines.insert(name.clone(), line.clone());
        }
        let line = self.last_lines.get(&name).cloned().unwrap_or(line);
        Deed::Type(name, line)
    }

    /// Nothing has panicked, the world's invariants hold, and what is saved is what is so.
    fn check_state(&mut self, step: u64, deed: &Deed) -> Verdict {
        if let Some(warning) = self.table.warnings.pop() {
            return Err(warning);
        }
        let table = &self.table;
        let world = table.game.world();
        if let Some(fault) = world.fault() {
            return Err(fault);
        }
        let compares_every = match self.plan.venue {
            Venue::House => 1,
            Venue::Fair | Venue::Masque | Venue::Keep | Venue::Mart => 10,
            Venue::Town => 100,
        };
        self.restored.take_if(|(writes, _)| *writes != table.writes);
        if self.restored.is_none() && step.is_multiple_of(compares_every) {
            self.restored = Some((table.writes, table.restored(world.definition.clone())));
        }
        let restored = self.restored.as_ref();
        let difference = restored.and_then(|(_, game)| {
            let shown = world.first_difference(game.world())?;
            match deed {
                Deed::Reload(_) | Deed::Restart(..) => Some(shown),
                _ => world.first_difference_after_play(game.world()),
            }
        });
        match difference {
            Some(difference) => Err(format!("not saved as it is: {difference}")),
            None => Ok(()),
        }
    }
}
