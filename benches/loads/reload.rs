//! Edits to a large world, while a town plays in it.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rustix::process::Signal;

use crate::Options;
use crate::crowd::{Crowd, PATIENCE};
use crate::play::Cast;
use crate::report::Target::AtMost;
use crate::report::{figure, heading, judge, row};
use crate::server::{PASSWORD, Server, earshot_in};
use crate::size::{ROOMS, ROOMS_PER_FILE, city, clock_street};
use crate::talk::{STEADY, Scene, TOWN};
use crate::wire::Transport;
use crate::worlds::exit;

const QUICK_MS: f64 = 100.0;
/// Each kind of edit is made so many times, in different files, and the median is given.
const REPEATS: usize = 5;
/// The old world is freed after an edit is in force, and that must not be felt either.
const BETWEEN_EDITS: Duration = Duration::from_millis(200);

/// The one that it takes longest to find in its file.
const LAST_HOUSE: usize = ROOMS_PER_FILE - 1;

/// An admin, who edits.
pub struct Builder<'s> {
    server: &'s Server,
    pub link: Crowd,
}

/// Makes the edit of that number, and returns how long it took to be in force.
type Edit = fn(&mut Builder, usize) -> anyhow::Result<Duration>;

const USUAL_EDITS: [(&str, Edit); 13] = [
    ("a room's text", |builder, n| {
        builder.replace(n, "wall in red", "wall in blue")
    }),
    ("the text of a thousand rooms", |builder, n| {
        let (name, text) = builder.open(n)?;
        builder.save(&name, &text.replace("painted", "chalked"))
    }),
    ("a thing", |builder, n| {
        builder.replace(n, "things: [", r#"things: [(id: "jug", name: "jug"), "#)
    }),
    ("a new room and exit", |builder, n| {
        let door = exit("r0", "down", "cellar", "up");
        let both = format!(r#"(id: "cellar", name: "cellar")], exits: [{door}, "#);
        builder.replace(n, "], exits: [", &both)
    }),
    ("an exit between areas", |builder, n| {
        let bridge = exit("r1", "up", &format!("district{}/r1", n + REPEATS), "down");
        builder.replace(n, "exits: [", &format!("exits: [{bridge}, "))
    }),
    ("a new area", |builder, n| {
        let lane = exit(&format!("district{n}/r2"), "north", "yard", "south");
        let area = format!(r#"(rooms: [(id: "yard", name: "yard")], exits: [{lane}])"#);
        builder.save(&format!("suburb{n}.ron"), &area)
    }),
    ("a script", |builder, n| {
        let script = format!("return {{ count = function() return {n} end }}");
        builder.save("tally.luau", &script)
    }),
    ("in the game, 'edit here description'", |builder, n| {
        builder.type_in(&format!("goto district{n}/r{LAST_HOUSE}"))?;
        let took = builder.time("edit here description It has been whitewashed.")?;
        builder.look_for("whitewashed").map(|()| took)
    }),
    ("in the game, 'build'", |builder, n| {
        builder.type_in(&format!("goto district{n}/r{LAST_HOUSE}"))?;
        let took = builder.time("build brass lantern")?;
        builder.look_for("lantern").map(|()| took)
    }),
    ("in the game, 'dig'", |builder, n| {
        builder.type_in(&format!("goto district{n}/r{LAST_HOUSE}"))?;
        let took = builder.time("dig up attic")?;
        builder.look_for("staircase").map(|()| took)
    }),
    ("in the game, a room's new id", |builder, n| {
        builder.type_in(&format!("goto district{n}/r{LAST_HOUSE}"))?;
        let took = builder.time("edit here id manse")?;
        builder.type_in("goto lobby/hall")?;
        builder.type_in(&format!("goto district{n}/manse"))?;
        builder.look_for("whitewashed").map(|()| took)
    }),
    ("in the game, 'delete' of a room", |builder, n| {
        builder.type_in(&format!("goto district{n}/manse"))?;
        let warned = builder.time(&format!("delete district{n}/attic"))?;
        let took = builder.time("confirm")?;
        ensure!(builder.look_for("staircase").is_err(), "it is still there");
        Ok(warned.max(took))
    }),
    ("in the game, 'undo'", |builder, n| {
        builder.type_in(&format!("goto district{n}/manse"))?;
        builder.type_in("edit here description It has been tarred.")?;
        let took = builder.time("undo")?;
        builder.look_for("whitewashed").map(|()| took)
    }),
];

impl<'s> Builder<'s> {
    pub fn arrive(server: &'s Server) -> anyhow::Result<Self> {
        let mut link = Crowd::new()?;
        let script = server.script([format!("create Bess {PASSWORD}")]);
        link.admit((server.port, &Transport::Telnet), 1, [script])?;
        let mut promotion = earshot_in(server.home.path());
        promotion.args(["account", "--data", "data", "role", "Bess", "admin"]);
        ensure!(promotion.output()?.status.success(), "Bess is no admin");
        let mut builder = Self { server, link };
        let started = Instant::now();
        while !builder.type_in("goto district0/r0")?.contains("painted") {
            ensure!(started.elapsed() < PATIENCE, "Bess cannot use 'goto'");
            std::thread::sleep(BETWEEN_EDITS);
        }
        Ok(builder)
    }

    /// Returns the answer, which for an edit comes once it is in force and saved.
    pub fn type_in(&mut self, command: &str) -> anyhow::Result<String> {
        let script = self.server.script([command.to_owned()]);
        Ok(self.link.ask(0, &script)?.join(" "))
    }

    fn time(&mut self, command: &str) -> anyhow::Result<Duration> {
        let started = Instant::now();
        self.type_in(command)?;
        Ok(started.elapsed())
    }

    fn look_for(&mut self, word: &str) -> anyhow::Result<()> {
        let seen = self.type_in("look")?;
        ensure!(seen.contains(word), "the edit is not in force: {seen}");
        Ok(())
    }

    /// The name and the text of a district's file.
    fn open(&self, district: usize) -> anyhow::Result<(String, String)> {
        let name = format!("district{district}.ron");
        let text = std::fs::read_to_string(self.server.home.path().join("world").join(&name))?;
        Ok((name, text))
    }

    /// Changes the first such text in a district's file.
    fn replace(&mut self, district: usize, old: &str, new: &str) -> anyhow::Result<Duration> {
        let (name, text) = self.open(district)?;
        ensure!(text.contains(old), "{name} has no {old}");
        self.save(&name, &text.replacen(old, new, 1))
    }

    /// Writes a file, and returns the time from SIGHUP until the builder reads of the reload.
    fn save(&mut self, name: &str, text: &str) -> anyhow::Result<Duration> {
        self.type_in("look")?;
        std::fs::write(self.server.home.path().join("world").join(name), text)?;
        let started = Instant::now();
        self.server.process.signal(Signal::HUP)?;
        let mut told = String::new();
        while !told.contains("World reloaded") {
            let is_refused = told.contains("have faults") || started.elapsed() > PATIENCE;
            ensure!(!is_refused, "the world was not reloaded: {told}");
            self.link.listen(Duration::from_secs(1), |_, text, _| {
                told += &String::from_utf8_lossy(text);
                Ok(text.len())
            })?;
        }
        Ok(started.elapsed())
    }

    /// The median for each of the usual edits, in ms.
    fn make_usual_edits(&mut self) -> anyhow::Result<Vec<f64>> {
        let mut medians = Vec::new();
        for (label, edit) in USUAL_EDITS {
            let mut times = Vec::new();
            for number in 0..REPEATS {
                times.push(edit(self, number).context(label)?);
                std::thread::sleep(BETWEEN_EDITS);
            }
            times.sort();
            medians.push(1e3 * times[REPEATS / 2].as_secs_f64());
        }
        Ok(medians)
    }
}

pub fn reload(options: &Options) -> anyhow::Result<()> {
    let Scene {
        layout,
        players,
        mix,
    } = TOWN;
    let server = Server::earshot(city(ROOMS))?;
    let mut builder = Builder::arrive(&server)?;
    let mut cast = Cast::gather(&server, layout, players)?;
    heading("steady");
    let calm = cast.measure(mix, STEADY, options.length())?;
    row("before", &calm);
    let (editing, medians) = std::thread::scope(|scope| {
        let editor = scope.spawn(|| builder.make_usual_edits());
        let editing = cast.play(mix, STEADY, |_| editor.is_finished())?;
        anyhow::Ok((editing, editor.join().expect("it returns its errors")?))
    })?;
    row("during the edits", &editing);
    for ((label, _), median) in USUAL_EDITS.into_iter().zip(medians) {
        judge(&format!("{label}, ms"), median, AtMost(QUICK_MS));
    }
    figure(
        "longest wait for an answer before, ms",
        calm.latency_ms(1.0),
    );
    figure(
        "longest wait for an answer during, ms",
        editing.latency_ms(1.0),
    );
    judge(
        "  over the CPU time of a command before",
        1e3 * editing.latency_ms(1.0) / calm.cpu_us(),
        AtMost(100.0),
    );
    builder.save("clocks.ron", &clock_street().ron)?;
    let took = builder.replace(0, "wall in red", "wall in green")?;
    figure(
        "a room's text, once 10000 things react, ms",
        1e3 * took.as_secs_f64(),
    );
    let declaration = r#"(materials: [(id: "mithril", density: 2.0)])"#;
    let took = builder.save("metals.ron", declaration)?;
    figure(
        "a declaration, which compiles all, ms",
        1e3 * took.as_secs_f64(),
    );
    Ok(())
}
