//! An evening in the shipped town, as near to real play as a script can be, and some sixty times as fast.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use hdrhistogram::Histogram;
use memchr::memmem;
use serde_json::json;

use crate::crowd::{Crowd, PATIENCE};
use crate::play::{Outcome, Pace, Turns};
use crate::process::own_cpu;
use crate::report::{heading, row};
use crate::server::{PASSWORD, Server, home_with, name_of};
use crate::site::Site;
use crate::wire::Transport;
use crate::worlds::{Area, each, exit};
use crate::{Options, gmcp};

/// Each as the way there from the taproom, a way out, and the way back from that.
const PLACES: [(&str, &str, &str); 12] = [
    ("", "south", "north"),
    ("out;northwest;north", "west", "east"),
    ("west", "east", "west"),
    ("south;south", "north", "south"),
    ("out", "east", "west"),
    ("out;south", "north", "south"),
    ("out;north", "south", "north"),
    ("out;northeast", "southwest", "northeast"),
    ("out;northeast;east", "west", "east"),
    ("out;east;north", "south", "north"),
    ("out;south;northwest", "southeast", "northwest"),
    ("out;northwest;north;east", "west", "east"),
];
/// How many play in each of the places. The taproom and the ballroom are crowded.
const COMPANY: [usize; 12] = [30, 60, 5, 10, 20, 15, 10, 10, 10, 10, 10, 10];
const MASKED_EVERY: usize = 5;
const BUILDS: [&str; 8] = [
    "tall",
    "stout",
    "thin",
    "grey",
    "young",
    "weathered",
    "freckled",
    "stooping",
];
const SORTS: [&str; 5] = ["woman", "man", "sailor", "clerk", "fishwife"];
/// The page asks who would hear a draft twice a second, and each player gives a command at every other such turn.
const TURNS_PER_SECOND: u32 = 2;
/// Long enough for the din to rise.
const WARM_UP: Duration = Duration::from_secs(2);
/// Enough of a room's description to know it by, and too little to be wrapped.
const OPENING_LETTERS: usize = 20;

/// What a player connects with.
#[derive(Clone, Copy, PartialEq)]
enum Client {
    Telnet,
    /// With MCCP2, and the GMCP modules that it asks for.
    Mudlet,
    Browser,
}

/// Players take these in turn.
const MIXES: [(&str, &[Client]); 3] = [
    ("telnet", &[Client::Telnet]),
    (
        "a mix of clients",
        &[Client::Telnet, Client::Mudlet, Client::Browser],
    ),
    ("browsers", &[Client::Browser]),
];

/// A line, and some words that only its answer has.
struct Act {
    line: String,
    answer: String,
}

/// The words with which a place's description begins, and that of the room outside it.
struct Openings {
    inside: String,
    outside: String,
}

struct Player {
    client: Client,
    place: usize,
    /// The first to have come to their place, whom all there know, and who stays.
    host: usize,
    next: Option<Act>,
    is_out: bool,
    turns: usize,
    awaited: Option<(Act, Instant)>,
}

/// Everyone, in their places.
struct Evening<'s> {
    site: &'s Site,
    crowd: Crowd,
    /// For each of the places.
    openings: Vec<Openings>,
    players: Vec<Player>,
    random: fastrand::Rng,
    lines_sent: usize,
}

pub fn roleplay(options: &Options) -> anyhow::Result<()> {
    heading("steady");
    for (label, clients) in MIXES {
        if label.starts_with(&options.command) {
            let site = town_of_strangers()?;
            let mut evening = Evening::gather(&site, clients)?;
            evening.play(WARM_UP)?;
            row(label, &evening.play(options.length())?);
        }
    }
    Ok(())
}

/// The shipped world, with strangers on and a cloakroom that has masks for all who want them.
fn town_of_strangers() -> anyhow::Result<Site> {
    let masks = each(COMPANY.iter().sum::<usize>() / MASKED_EVERY, |n| {
        format!(
            r#"(id: "m{n}", like: "mask", name: "{} mask")"#,
            ["fox", "owl", "hare"][n % 3]
        )
    });
    let door = exit("inn/taproom", "cloakroom", "cloakroom", "out");
    let fields = format!(
        r#"strangers: true, rooms: [(id: "cloakroom", name: "cloakroom", things: [{masks}])], exits: [{door}]"#
    );
    let home = home_with([Area::new("masquerade", fields)])?;
    for file in Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("world")
        .read_dir()?
    {
        let file = file?;
        std::fs::copy(
            file.path(),
            home.path().join("world").join(file.file_name()),
        )?;
    }
    Site::start(home)
}

impl Client {
    /// All that it sends until its character is in the world.
    fn creation(self, name: &str) -> Vec<u8> {
        let typed = format!("create {name} {PASSWORD}\r\n").into_bytes();
        let form = json!({
            "call": "create", "name": name, "password": PASSWORD, "pronouns": "they", "hair": "", "eyes": "", "tab": 1
        });
        match self {
            Self::Telnet => typed,
            Self::Mudlet => [gmcp::greeting(&["Char 1", "Room 1", "Comm 1"]), typed].concat(),
            Self::Browser => [
                gmcp::greeting(&["Room 1", "Earshot 1"]),
                gmcp::package("Earshot.Page.Call", &json!({ "call": "hello" })),
                gmcp::package("Earshot.Page.Call", &form),
            ]
            .concat(),
        }
    }

    fn door(self, site: &Site) -> (u16, &'static Transport) {
        match self {
            Self::Telnet => (site.server.port, &Transport::Telnet),
            Self::Mudlet => (site.server.port, &Transport::Mccp2),
            Self::Browser => (site.web_port, &Transport::WebSocket),
        }
    }
}

/// What a new character types to get to their place and into its scene.
fn arrival(number: usize, player: &Player) -> Vec<String> {
    let (build, sort) = (
        BUILDS[number % BUILDS.len()],
        SORTS[number / 3 % SORTS.len()],
    );
    let mut lines = vec![format!("appearance a {build} {sort}")];
    if number % MASKED_EVERY == MASKED_EVERY - 1 {
        let mask = ["fox", "owl", "hare"][number / MASKED_EVERY % 3];
        lines.extend([
            "cloakroom".into(),
            format!("wear {mask} mask"),
            "out".into(),
        ]);
    }
    lines.extend(
        PLACES[player.place]
            .0
            .split_terminator(';')
            .map(String::from),
    );
    lines.push("scene on".into());
    lines
}

/// Sends someone to each place and out of it, to learn how the town's own text begins there.
fn scout(server: &Server) -> anyhow::Result<Vec<Openings>> {
    let mut openings = Vec::new();
    for (place, (way, out, _)) in PLACES.into_iter().enumerate() {
        let mut link = Crowd::new()?;
        let creation = format!("create Scout{place} {PASSWORD}");
        link.admit(
            (server.port, &Transport::Telnet),
            1,
            [server.script([creation])],
        )?;
        let mut opening_after = |way: &str| {
            link.ask(
                0,
                &server.script(way.split_terminator(';').map(String::from)),
            )?;
            let lines = link.ask(0, &server.script(["look".to_owned()]))?;
            let description = lines.get(1).context("a room has no description")?;
            anyhow::Ok(
                description
                    .chars()
                    .take(OPENING_LETTERS)
                    .collect::<String>(),
            )
        };
        let (inside, outside) = (opening_after(way)?, opening_after(out)?);
        ensure!(inside != outside, "there is no way {out} from {inside:?}");
        openings.push(Openings { inside, outside });
        link.send(0, b"quit\r\n")?;
    }
    Ok(openings)
}

impl<'s> Evening<'s> {
    fn gather(site: &'s Site, clients: &[Client]) -> anyhow::Result<Self> {
        let openings = scout(&site.server)?;
        let mut crowd = Crowd::new()?;
        let mut players = Vec::new();
        for (place, company) in COMPANY.into_iter().enumerate() {
            let host = players.len();
            for number in host..host + company {
                let player = Player {
                    client: clients[number % clients.len()],
                    place,
                    host,
                    next: None,
                    is_out: false,
                    turns: number,
                    awaited: None,
                };
                let mut script = player.client.creation(&name_of(number));
                script.extend(site.server.script(arrival(number, &player)).bytes());
                crowd.admit(player.client.door(site), 1, [script])?;
                players.push(player);
            }
        }
        for (number, player) in players.iter().enumerate() {
            if number == player.host || number % 3 == 1 {
                crowd.ask(number, &site.server.script(["loudly introduce me".into()]))?;
            }
        }
        Ok(Self {
            site,
            crowd,
            openings,
            players,
            random: fastrand::Rng::with_seed(1),
            lines_sent: 0,
        })
    }

    /// Fails unless every command has the answer that it should.
    fn play(&mut self, length: Duration) -> anyhow::Result<Outcome> {
        let count = self.players.len();
        let pace = Pace::Steady(TURNS_PER_SECOND * count as u32);
        let mut turns = Turns::new(pace, count, &mut self.random);
        let process = &self.site.server.process;
        let (server_cpu, generator_cpu, started) = (process.cpu()?, own_cpu(), Instant::now());
        let mut latency_us = Histogram::new(3)?;
        let mut bytes = 0;
        while started.elapsed() < length {
            while let Some((number, _)) = turns.take(started.elapsed()) {
                self.take_turn(number)?;
            }
            bytes += self.listen(turns.wait(started.elapsed()), &mut latency_us)?;
        }
        while let Some((act, since)) = self.players.iter().find_map(|one| one.awaited.as_ref()) {
            if since.elapsed() > PATIENCE {
                bail!("{:?} was not answered {:?}", act.line, act.answer);
            }
            bytes += self.listen(Turns::LONGEST_WAIT, &mut latency_us)?;
        }
        ensure!(!latency_us.is_empty(), "nobody gave a command");
        Ok(Outcome {
            elapsed: started.elapsed(),
            server_cpu: process.cpu()? - server_cpu,
            generator_cpu: own_cpu() - generator_cpu,
            bytes,
            messages: 0,
            latency_us,
        })
    }

    /// Someone who has not been answered yet lets their turn go by.
    fn take_turn(&mut self, number: usize) -> anyhow::Result<()> {
        let act = match self.players[number].next.take() {
            Some(act) => act,
            None => self.choose(number),
        };
        let player = &mut self.players[number];
        player.turns += 1;
        let mut bytes = Vec::new();
        if player.client == Client::Browser {
            bytes = gmcp::package("Earshot.Draft", &json!({ "text": act.line }));
        }
        if player.awaited.is_some() || !player.turns.is_multiple_of(TURNS_PER_SECOND as usize) {
            player.next = Some(act);
            return if bytes.is_empty() {
                Ok(())
            } else {
                self.crowd.send(number, &bytes)
            };
        }
        self.lines_sent += 1;
        if player.client == Client::Browser {
            let call = json!({ "call": "line", "id": self.lines_sent });
            bytes.extend(gmcp::package("Earshot.Page.Call", &call));
        }
        bytes.extend(format!("{}\r\n", act.line).bytes());
        player.awaited = Some((act, Instant::now()));
        self.crowd.send(number, &bytes)
    }

    fn choose(&mut self, number: usize) -> Act {
        let player = &mut self.players[number];
        let (_, out, back) = PLACES[player.place];
        let Openings { inside, outside } = &self.openings[player.place];
        let host = name_of(player.host);
        let ticket = format!("T{number}x{}", player.turns);
        let roll = self.random.u8(..100);
        let (line, answer) = match roll {
            _ if std::mem::take(&mut player.is_out) => (back.to_owned(), inside.as_str()),
            0..40 => (pose(&host, &ticket), &*ticket),
            40..65 => (
                "say I never said that the ferry was late. I said that it had not come, which is another matter.".into(),
                "You say",
            ),
            65..70 => ("whisper The key is under the third barrel from the cellar door.".into(), "You whisper"),
            70..80 => ("nod gravely".into(), "You nod"),
            80..85 => (format!("ooc back in a minute, {ticket} is at the door"), &*ticket),
            85..90 if number != player.host => {
                player.is_out = true;
                (out.to_owned(), outside.as_str())
            }
            _ => ("look".to_owned(), inside.as_str()),
        };
        Act {
            line,
            answer: answer.to_owned(),
        }
    }

    /// Returns how many bytes of text came.
    fn listen(
        &mut self,
        timeout: Duration,
        latency_us: &mut Histogram<u64>,
    ) -> anyhow::Result<usize> {
        let mut bytes = 0;
        self.crowd.listen(timeout, |number, text, _| {
            let is_answered =
                |(act, _): &mut (Act, _)| memmem::find(text, act.answer.as_bytes()).is_some();
            if let Some((_, since)) = self.players[number].awaited.take_if(is_answered) {
                latency_us.record(since.elapsed().as_micros() as u64)?;
            }
            bytes += text.len();
            Ok(text.len())
        })?;
        Ok(bytes)
    }
}

/// Some 600 characters, with two mentions, two quotations and a paragraph break.
fn pose(host: &str, ticket: &str) -> String {
    format!(
        "emote shakes the rain from a hat that has seen better ports, and lays ticket {ticket} where @{host} cannot \
         help but see it. \"That was in the lining. I did not put it there, and I should like to know who did, since it \
         is dated a week after the ferry went down.\" Nobody is in any hurry to answer.%rThe silence goes on long enough \
         for the clock to be heard, and @me has time to count the ways out, which come to fewer than there were. A \
         finger taps the date twice, and @me murmurs, \"I can wait. I have been waiting since Netday, and I have grown \
         rather good at it.\""
    )
}
