//! Fills a data folder with a game's past, by playing it in process and saving what the game writes.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use earshot::archive::Unread;
use earshot::content::{SourceFile, compile};
use earshot::game::{Game, Input, Message, Role, SessionId};
use earshot::logs;
use earshot::store::{archive, open_shared, records};
use earshot::text::plain;
use earshot::transcript::entrance;
use earshot::world::{Limits, Millis, Timers};
use jiff::Timestamp;
use rusqlite::Connection;

use crate::server::name_of;
use crate::talk::Scene;

/// The number of the log that is as large as a log can be.
pub const LARGEST_LOG: u64 = 1;
/// Of each scene.
pub const MEMBERS: usize = 4;

const DAYS_IN_A_YEAR: usize = 365;
const SCENES_IN_A_YEAR: usize = 5000;
const LINES_IN_A_SCENE: usize = 400;
/// With a post and a ticket, ten messages follow each scene.
const LETTERS_AFTER_A_SCENE: usize = 8;
/// One log in so many is published.
const SHARED_EVERY: usize = 10;
const DAY_MS: Millis = 24 * 60 * 60 * 1000;
const LINE_MS: Millis = 5000;
const PROSE: &str = "the ferry was late again, and by the time that it came the fog had closed over the water, so \
    nobody on the quay could say who had stepped off it";

/// A game without a server, which saves to a real database.
struct Rehearsal {
    game: Game,
    database: Connection,
    now: Millis,
    cast: Scene,
}

/// What came of one input.
#[derive(Default)]
struct Answer {
    /// All that anyone was told.
    text: String,
    is_archived: bool,
}

/// The folder must hold a stopped game with the characters of `cast` in their places. They are left logged out there.
pub fn play_history(data: &Path, cast: Scene, days: usize) -> anyhow::Result<()> {
    let length = days as Millis * DAY_MS;
    let mut rehearsal = Rehearsal::begin(data, cast, length)?;
    let began = rehearsal.now;
    for player in 0..cast.players {
        let session = SessionId(player as u64);
        let (game, name) = (&mut rehearsal.game, name_of(player));
        let input = entrance(game, session, &name, Role::Player, Default::default());
        rehearsal.handle(input)?;
    }
    let scenes = SCENES_IN_A_YEAR * days / DAYS_IN_A_YEAR;
    for index in 0..scenes {
        let due = began + length * index as Millis / scenes as Millis;
        rehearsal.now = rehearsal.now.max(due);
        rehearsal.play_scene(index)?;
        rehearsal.write_messages(index)?;
        rehearsal
            .database
            .execute_batch("COMMIT; PRAGMA wal_checkpoint; BEGIN")?;
    }
    for player in 0..cast.players {
        rehearsal.type_line(player, "quit")?;
    }
    // The server takes up the game's clock from where the history ends.
    let elapsed = (rehearsal.now - began).cast_signed();
    let database = rehearsal.database;
    database.execute("UPDATE clock SET game_ms = game_ms + ?", [elapsed])?;
    database.execute_batch("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)")?;
    drop(database);
    // Or the kernel would still be writing it out while the server is timed.
    Ok(File::open(data.join("earshot.db"))?.sync_all()?)
}

impl Rehearsal {
    /// Its dates start so long ago that it ends today.
    fn begin(data: &Path, cast: Scene, length: Millis) -> anyhow::Result<Self> {
        let mut files = Vec::new();
        for area in cast.layout.world() {
            files.push(SourceFile {
                path: format!("{}.ron", area.id),
                bytes: area.ron.into_bytes(),
            });
        }
        let definition = compile(&files).definition.context("the world has faults")?;
        let database = open_shared(data)?;
        database.execute_batch("PRAGMA synchronous = OFF; BEGIN")?;
        let now = Timestamp::now().as_millisecond().cast_unsigned();
        let mut game = Game::new(
            Arc::new(definition),
            Timers::default(),
            Limits::default(),
            records::load(&database)?,
            now,
            1,
        )
        .map_err(anyhow::Error::msg)?;
        game.set_date(now, now - length);
        Ok(Self {
            game,
            database,
            now,
            cast,
        })
    }

    /// Does the server's part: saves, and answers reads until none is left.
    fn handle(&mut self, input: Input) -> anyhow::Result<Answer> {
        let mut answer = Answer::default();
        let mut inputs = vec![input];
        while let Some(input) = inputs.pop() {
            self.game.handle(self.now, input);
            let output = self.game.take_output();
            records::save(&self.database, &output.changes)?;
            archive::save(&self.database, &output.archived)?;
            answer.is_archived |= !output.archived.is_empty();
            for message in &output.messages {
                if let Message::Text(text) = message {
                    answer.text += &plain(text);
                }
            }
            for read in output.reads {
                inputs.push(Input::Fetched {
                    session: read.session,
                    answer: Ok(archive::read(&self.database, &read.query)?),
                });
            }
        }
        Ok(answer)
    }

    fn type_line(&mut self, player: usize, line: &str) -> anyhow::Result<Answer> {
        self.now += LINE_MS;
        self.handle(Input::Line {
            session: SessionId(player as u64),
            line: line.to_owned(),
        })
    }

    /// Fails unless someone is told the words that are `expected`, so that no refusal passes for history.
    fn expect(&mut self, player: usize, line: &str, expected: &str) -> anyhow::Result<()> {
        let told = self.type_line(player, line)?.text;
        ensure!(told.contains(expected), "{line:?} was answered {told:?}");
        Ok(())
    }

    /// Some of those who share a room. The rooms take turns, and so do the people in each.
    fn members_of(&self, index: usize) -> [usize; MEMBERS] {
        let rooms = self.cast.layout.groups();
        let in_each = self.cast.players / rooms;
        std::array::from_fn(|seat| index % rooms + rooms * ((index / rooms + seat) % in_each))
    }

    fn play_scene(&mut self, index: usize) -> anyhow::Result<()> {
        let number = index as u64 + 1;
        let members = self.members_of(index);
        for member in members {
            self.type_line(member, "scene on")?;
        }
        let mut logged = 0;
        while number == LARGEST_LOG || logged < LINES_IN_A_SCENE {
            let line = match logged % 3 {
                0 => format!("emote recalls, for the {logged}th time, how {PROSE}."),
                _ => format!("say On day {logged} {PROSE}."),
            };
            if !self
                .type_line(members[logged % MEMBERS], &line)?
                .is_archived
            {
                break;
            }
            logged += 1;
        }
        self.type_line(members[0], "scene stop")?;
        let is_shared = index.is_multiple_of(SHARED_EVERY);
        if is_shared {
            for member in members {
                self.type_line(member, &format!("scene share {number}"))?;
                self.type_line(member, &format!("scene agree {number}"))?;
            }
        }
        let read = |query: &_| archive::read(&self.database, query).map_err(|_| Unread::Failed);
        let head = logs::head(&read, number)?;
        ensure!(
            head.is_some_and(|head| head.members.len() == MEMBERS && head.is_shared() == is_shared)
                && logs::entry(&read, number, LINES_IN_A_SCENE as u64)?.is_some(),
            "scene {number} has not left the log that it should"
        );
        Ok(())
    }

    fn write_messages(&mut self, index: usize) -> anyhow::Result<()> {
        let members = self.members_of(index);
        let text = [PROSE; 3].join("%r");
        for letter in 0..LETTERS_AFTER_A_SCENE {
            let to = members[(letter + 1) % MEMBERS];
            let line = format!("mail {}=Last night/{text}", name_of(to));
            self.expect(members[letter % MEMBERS], &line, "is sent")?;
        }
        let writer = members[0];
        self.type_line(writer, "mail catchup")?;
        self.expect(writer, &format!("boards post 2/Seen={text}"), "You post")?;
        self.expect(writer, &format!("ticket A boat={text}"), "has gone")?;
        self.expect(writer, &format!("ticket close {}", index + 1), "is closed")
    }
}
