//! One room with something for every verb, in a game whose clock moves only when told to.

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use earshot::archive::MemoryArchive;
use earshot::content::{SourceFile, compile};
use earshot::game::{Game, Input, Message, Output, Record, Role, SessionId};
use earshot::text::plain;
use earshot::transcript::entrance;
use earshot::world::definition::Definition;
use earshot::world::{Limits, Millis, Timers};

use super::case::Case;
use crate::process::own_cpu;
use crate::server::name_of;
use crate::worlds::{bays_and_tables, each};

/// What the room has besides its props and Ann and Bob.
#[derive(Clone, Copy)]
pub struct Setting {
    people: usize,
    /// Without any, the people stand in the middle.
    tables: usize,
    things: usize,
    /// Whether the props are at the end of a chain that is as long as it can be.
    chained: bool,
}

pub const SMALL: Setting = Setting {
    people: 3,
    tables: 0,
    things: 0,
    chained: false,
};
pub const SETTINGS: [(&str, Setting); 5] = [
    ("small", SMALL),
    (
        "crowd",
        Setting {
            people: 1000,
            ..SMALL
        },
    ),
    (
        "ball",
        Setting {
            people: 1000,
            tables: 100,
            ..SMALL
        },
    ),
    (
        "things",
        Setting {
            things: 10_000,
            tables: 100,
            ..SMALL
        },
    ),
    (
        "chain",
        Setting {
            chained: true,
            ..SMALL
        },
    ),
];

/// The middle, the table, a person at it, another near them, a satchel that they wear and a thing in that.
const LINKS_OUTSIDE_CHAIN: usize = 6;
const KINDS_OF_THING: usize = 200;
/// Long enough for any step of an approach, and too short for a request to lapse.
const STEPS_MS: Millis = 8000;
/// Long enough for a refusal to be forgotten.
const REST_MS: Millis = 60_000;
const HISTORY_LINES: usize = 100;
/// Besides Ann and Bob.
const TAPROOM_REGULARS: usize = 8;
/// Long enough for a walk across the moor.
const JOURNEY_MS: Millis = 120_000;

const PROPS: &str = r#"
    (id: "stool", like: "stool", name: "pine stool", fixed: true, place: At("table")),
    (id: "spoon", name: "silver spoon", place: On("table"), senses: {"smell": "It smells of soup.", "taste": "Salty."}),
    (id: "fork", name: "silver fork", place: On("table")),
    (id: "lamp", like: "lamp", name: "brass lamp", burns: None, place: On("table")),
    (id: "box", like: "box", name: "tin box", container: (mouth: 30, capacity: 10, lid: Open), place: On("table"), key: "key"),
    (id: "key", name: "tin key", place: On("table"), returns: 600),
    (id: "paper", like: "paper", place: On("table"), custom: true, restocks: 1),
    (id: "slate", like: "writing_slate", place: On("table")),
    (id: "board", like: "notice_board", place: At("table"), post_office: "hall"),
    (id: "hat", like: "hat", name: "felt hat", place: On("table")),
    (id: "mask", like: "mask", name: "fox mask", place: On("table")),
    (id: "satchel", like: "satchel", place: On("table")),
    (id: "bell", name: "iron bell", fixed: true, place: On("table"),
        reactions: [(on: Verb("ring"), then: [Show(text: "A bell clangs {direction}.", sons: 64)])]),
    (id: "urn", name: "copper urn", fixed: true, place: On("table"), pours: "tea",
        shop: (sells: [(thing: "bun", price: 2), (thing: "tea", price: 1)], buys: [(thing: "bun", price: 1)])),
    (id: "cart", name: "hay cart", bulk: 5000, mass: 300, length: 300, fixed: true, vehicle: true, inside: ()),
"#;
const OUTSIDE: &str = r#"
    currency: (coins: [(name: "groat", worth: 1)], purse: 1000000),
    prototypes: [(id: "bun", name: "bun", food: ()), (id: "tea", name: "dish of tea", drink: ())],
    fields: [(id: "moor", name: "moor", cells: (50, 50, 1), places: [(cell: (6, 6, 0), name: "knoll",
        things: [(id: "cairn", name: "cairn", material: "granite", dimensions: (200, 300, 200), fixed: true, landmark: true)])])],
    exits: [
        (name: "arch", from: (room: "hall", direction: "east"), to: (room: "yard", direction: "west")),
        (name: "ladder", from: (room: "hall", direction: "up"), to: (room: "loft", direction: "down")),
        (name: "gate", from: (room: "hall", direction: "north"), to: (room: "moor", cell: (5, 5, 0), direction: "in")),
    ],
"#;

fn world(
    Setting {
        tables,
        things,
        chained,
        ..
    }: Setting,
) -> String {
    let links = if chained {
        Limits::default().nesting_depth - LINKS_OUTSIDE_CHAIN
    } else {
        0
    };
    let after = |link: usize| {
        link.checked_sub(1)
            .map_or(String::new(), |last| format!(r#"place: Near("s{last}")"#))
    };
    let chain = each(links, |n| {
        format!(
            r#"(id: "s{n}", name: "flat stone", fixed: true, {})"#,
            after(n)
        )
    });
    let table = format!(
        r#"(id: "table", like: "table", name: "round table", {}),"#,
        after(links)
    );
    let crock = |n| {
        format!(
            r#"(id: "c{n}", name: "k{} crock", place: On("t{}"))"#,
            n % KINDS_OF_THING,
            n / tables
        )
    };
    let (crocks, (bays, tables)) = (each(things, crock), bays_and_tables(tables));
    format!(
        r#"(start: "hall", languages: [(id: "english", name: "English", common: true), (id: "cant", name: "Cant")],
            {OUTSIDE} rooms: [(id: "yard", name: "yard", outdoors: true),
            (id: "loft", name: "loft", lease: (price: 1, term: 86400)),
            (id: "hall", name: "market", description: "A wide square.", outdoors: true,
                details: [{bays}], things: [{chain}{table}{PROPS}{tables}{crocks}])])"#
    )
}

pub struct Trial {
    pub cpu: Duration,
    pub answer: String,
    pub worked: bool,
}

pub struct Hall {
    pub game: Game,
    archive: MemoryArchive,
    /// Since the command that is being timed began.
    archive_writes: usize,
    now: Millis,
    sessions: u64,
    ann: SessionId,
    bob: SessionId,
}

impl Hall {
    pub fn new(setting: Setting) -> anyhow::Result<Self> {
        let mut report = compile(&[SourceFile {
            path: "market.ron".into(),
            bytes: world(setting).into_bytes(),
        }]);
        let definition = Arc::new(
            report
                .definition
                .take()
                .ok_or_else(|| anyhow!("{report}"))?,
        );
        let mut hall = Self::of(definition, Vec::new())?;
        for person in 0..setting.people {
            let session = hall.enter(name_of(person), Role::Player);
            if let Some(table) = person.checked_rem(setting.tables) {
                hall.run(session, &format!("stand at t{table} table"));
            }
        }
        Ok(hall)
    }

    /// The shipped town's taproom in place of the hall, after these steps. Ann and Bob are plain players.
    pub fn in_town(town: Arc<Definition>, steps: &str) -> anyhow::Result<Self> {
        let mut taproom = Self::of(town, Vec::new())?;
        taproom.ann = taproom.enter("Ann".into(), Role::Player);
        taproom.bob = taproom.enter("Bob".into(), Role::Player);
        for person in 0..TAPROOM_REGULARS {
            taproom.enter(name_of(person), Role::Player);
        }
        // So that there is a full history to recall and to report.
        for _ in 0..HISTORY_LINES {
            taproom.send(
                taproom.bob,
                "ooc the ferry is late again and the fog is coming in",
            );
        }
        taproom.follow("stand at round table; bob: stand at round table");
        for step in steps.split(';') {
            taproom.follow(step);
            if step.trim().starts_with("travel") {
                taproom.wait(JOURNEY_MS);
            }
        }
        Ok(taproom)
    }

    /// Half log out in the middle of the room, and half at the table.
    pub fn add_absent(&mut self, count: usize) {
        for person in 0..count {
            let session = self.enter(format!("Gone{person}"), Role::Player);
            if person % 2 == 0 {
                self.run(session, "stand at round table");
            }
            self.run(session, "quit");
        }
    }

    pub fn of(definition: Arc<Definition>, saved: Vec<Record>) -> anyhow::Result<Self> {
        let now = 1_000_000_000_000;
        let game = Game::new(
            definition,
            Timers::default(),
            Limits::default(),
            saved,
            now,
            1,
        );
        let game = game.map_err(anyhow::Error::msg)?;
        Ok(Self {
            game,
            archive: MemoryArchive::default(),
            archive_writes: 0,
            now,
            sessions: 0,
            ann: SessionId(0),
            bob: SessionId(0),
        })
    }

    pub fn enter(&mut self, name: String, role: Role) -> SessionId {
        self.sessions += 1;
        let session = SessionId(self.sessions);
        let entrance = entrance(&mut self.game, session, &name, role, Default::default());
        self.game.handle(self.now, entrance);
        self.take_output();
        session
    }

    fn take_output(&mut self) -> Output {
        self.archive_writes += self.game.serve_from(&mut self.archive);
        self.game.take_output()
    }

    pub fn send(&mut self, session: SessionId, line: &str) {
        let line = line.to_owned();
        self.game.handle(self.now, Input::Line { session, line });
        self.archive_writes += self.game.serve_from(&mut self.archive);
    }

    /// A command, with all the steps that it sets going.
    pub fn run(&mut self, session: SessionId, line: &str) -> Output {
        self.send(session, line);
        self.wait(STEPS_MS)
    }

    pub fn wait(&mut self, length: Millis) -> Output {
        self.now += length;
        while let Some(due) = self.game.next_deadline().filter(|due| *due <= self.now) {
            self.game.handle(due, Input::Tick);
        }
        self.take_output()
    }

    fn follow(&mut self, steps: &str) {
        for step in steps
            .split(';')
            .map(str::trim)
            .filter(|step| !step.is_empty())
        {
            let (session, line) = step
                .strip_prefix("bob: ")
                .map_or((self.ann, step), |line| (self.bob, line));
            self.run(session, line);
        }
    }

    /// One that did not work, if there is any.
    pub fn median_trial(&mut self, case: &Case, runs: usize) -> Trial {
        let mut trials: Vec<_> = (1..=runs).map(|run| self.try_out(case, run)).collect();
        trials.sort_by_key(|trial| trial.cpu);
        let failed = trials.iter().position(|trial| !trial.worked);
        trials.swap_remove(failed.unwrap_or(runs / 2))
    }

    /// The command without the steps that follow it, among which a town's own timers would run.
    pub fn time_alone(&mut self, case: &Case) -> Trial {
        self.archive_writes = 0;
        let started = own_cpu();
        self.send(self.ann, case.line);
        let output = self.take_output();
        self.judge(case, own_cpu() - started, &output)
    }

    /// Ann and Bob first come to the table afresh, so that nothing cached about the room is still good.
    fn try_out(&mut self, case: &Case, run: usize) -> Trial {
        (self.ann, self.bob) = (
            self.enter("Ann".into(), Role::Admin),
            self.enter("Bob".into(), Role::Admin),
        );
        self.wait(REST_MS);
        self.follow("goto hall; bob: goto hall; stand at round table; bob: stand at round table");
        self.follow(case.before);
        self.archive_writes = 0;
        let started = own_cpu();
        let output = self.run(self.ann, case.line);
        let cpu = own_cpu() - started;
        self.follow(&case.after.replace("{run}", &run.to_string()));
        self.judge(case, cpu, &output)
    }

    fn judge(&self, case: &Case, cpu: Duration, output: &Output) -> Trial {
        let own = output
            .deliveries
            .iter()
            .filter(|(session, _)| *session == self.ann)
            .flat_map(|(_, numbers)| numbers);
        let texts = own.filter_map(|&number| match &output.messages[number as usize] {
            Message::Text(text) => Some(plain(text)),
            _ => None,
        });
        let answer = texts.collect::<Vec<_>>().join(" ");
        let is_seen = output
            .deliveries
            .iter()
            .any(|(session, _)| *session != self.ann);
        let has_effect = is_seen
            || self.archive_writes > 0
            || !output.changes.is_empty()
            || !output.server_requests.is_empty();
        Trial {
            cpu,
            worked: if case.acts {
                has_effect
            } else {
                !answer.is_empty()
            },
            answer,
        }
    }
}
