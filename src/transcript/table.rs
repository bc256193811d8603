//! A game with players around it, a clock that moves only when told to, and a store in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::archive::{MemoryArchive, Query};
use crate::english::Pronouns;
use crate::game::{
    DataWish, Entrance, Game, Input, Looks, Message, Record, Reload, Role, ServerRequest,
    SessionId, Welcome,
};
use crate::text::plain;
use crate::world::definition::Definition;
use crate::world::{AccountId, CharacterName, Limits, Millis, Timers, World, absentee_key};

/// Any time will do, so long as it is always the same.
const START: Millis = 1_000_000_000_000;
/// Above the accounts of any saved game that a table starts from.
const FIRST_ACCOUNT: i64 = 1 << 32;

/// What logs a character in, where there are no passwords. One who is new is given an account of their own.
pub fn entrance(
    game: &mut Game,
    session: SessionId,
    name: &str,
    role: Role,
    pronouns: Pronouns,
) -> Input {
    let cast = game.world().cast();
    let known = cast.called(name).map(|character| character.key.clone());
    let welcome = if known.is_some() {
        Welcome::Returning
    } else {
        Welcome::New
    };
    let character = known.unwrap_or_else(|| {
        let account = AccountId(session.0 as i64 + FIRST_ACCOUNT);
        let looks = Looks {
            pronouns,
            ..Looks::default()
        };
        let added = game.add_character(account, CharacterName::new(name), looks);
        added.unwrap_or_else(|why| panic!("{name} cannot play: {why}"))
    });
    Input::Enter(Box::new(Entrance {
        session,
        character,
        role,
        welcome,
    }))
}

/// One player at the table.
struct Seat {
    name: String,
    role: Role,
    session: Option<SessionId>,
    unread: Vec<String>,
}

/// A game, and the players of one scene.
pub struct Table {
    /// What they play.
    pub game: Game,
    /// The time.
    pub now: Millis,
    /// What the game had for the operator's log.
    pub warnings: Vec<String>,
    /// Counts the records written.
    pub writes: u64,
    /// What the game has archived.
    pub archive: MemoryArchive,
    /// Reads of the archive are answered only by [`Self::answer_reads`], and not at once.
    pub answers_late: bool,
    late_answers: Vec<Input>,
    seats: Vec<Seat>,
    store: BTreeMap<Arc<str>, Arc<str>>,
    sessions: u64,
    seed: u64,
}

impl Table {
    pub fn new(definition: Arc<Definition>, seed: u64) -> Self {
        Self::start(definition, Limits::default(), Vec::new(), seed)
    }

    /// Starts afresh, under an operator's limits.
    pub fn within(definition: Arc<Definition>, limits: Limits) -> Self {
        Self::start(definition, limits, Vec::new(), 0)
    }

    /// Starts from records that were saved at a table's first moment.
    pub fn from_records(definition: Arc<Definition>, saved: Vec<Record>) -> Self {
        Self::start(definition, Limits::default(), saved, 0)
    }

    fn start(definition: Arc<Definition>, limits: Limits, saved: Vec<Record>, seed: u64) -> Self {
        let store = saved
            .iter()
            .filter_map(|record| Some((record.key.clone(), record.value.clone()?)))
            .collect();
        let game = Game::new(definition, Timers::default(), limits, saved, START, seed)
            .expect("the records can be read");
        Self {
            game,
            now: START,
            warnings: Vec::new(),
            writes: 0,
            archive: MemoryArchive::default(),
            answers_late: false,
            late_answers: Vec::new(),
            seats: Vec::new(),
            store,
            sessions: 0,
            seed,
        }
    }

    fn session(&self, name: &str) -> Option<SessionId> {
        self.seats
            .iter()
            .find(|seat| seat.name.eq_ignore_ascii_case(name))?
            .session
    }

    pub fn is_seated(&self, name: &str) -> bool {
        self.session(name).is_some()
    }

    pub fn connect(&mut self, name: &str, role: Role, pronouns: Pronouns) {
        self.sessions += 1;
        let session = SessionId(self.sessions);
        match self
            .seats
            .iter_mut()
            .find(|seat| seat.name.eq_ignore_ascii_case(name))
        {
            Some(seat) => (seat.session, seat.role) = (Some(session), role),
            None => self.seats.push(Seat {
                name: name.to_owned(),
                role,
                session: Some(session),
                unread: Vec::new(),
            }),
        }
        let entrance = entrance(&mut self.game, session, name, role, pronouns);
        self.send(entrance);
    }

    pub fn disconnect(&mut self, name: &str) {
        self.session(name)
            .into_iter()
            .for_each(|session| self.send(Input::LinkLost { session }));
    }

    pub fn type_line(&mut self, name: &str, line: &str) {
        self.session(name).into_iter().for_each(|session| {
            self.send(Input::Line {
                session,
                line: line.to_owned(),
            })
        });
    }

    /// Has a player's client take data, which is then read as lines of the package's name and its JSON.
    pub fn want_data(&mut self, name: &str) {
        self.wish_for_data(name, DataWish::Everything);
    }

    pub fn wish_for_data(&mut self, name: &str, wanted: DataWish) {
        if let Some(session) = self.session(name) {
            self.send(Input::WantsData { session, wanted });
        }
    }

    /// Has a player's client send a GMCP message of its own.
    pub fn send_data(&mut self, name: &str, package: &str, body: &str) {
        if let Some(session) = self.session(name) {
            self.send(Input::Data {
                session,
                package: package.to_lowercase(),
                body: body.to_owned(),
            });
        }
    }

    pub fn wait(&mut self, length: Millis) {
        let end = self.now + length;
        while let Some(due) = self.game.next_deadline().filter(|due| *due <= end) {
            self.now = self.now.max(due);
            self.send(Input::Tick);
        }
        self.now = end;
    }

    pub fn put_clock_forward(&mut self, when: &str) -> Result<(), String> {
        let outcome = self.game.put_clock_forward(self.now, when);
        self.collect();
        outcome
    }

    pub fn reload(&mut self, definition: Arc<Definition>) {
        let current = self.game.world().definition.clone();
        self.send(Input::Reload(Ok(Reload::new(
            current,
            Arc::unwrap_or_clone(definition),
        ))));
    }

    /// A game that starts from what has been saved, as after a crash.
    pub fn restored(&self, definition: Arc<Definition>) -> Game {
        let saved = self.store.iter().map(|(key, value)| Record {
            key: key.clone(),
            value: Some(value.clone()),
        });
        let game = Game::new(
            definition,
            Timers::default(),
            self.game.world().limits,
            saved.collect(),
            self.now,
            self.seed ^ self.now,
        );
        game.expect("the records were written by this game")
    }

    /// The world of [`Self::restored`], with all who are away brought back into it, though still absent.
    pub fn restored_with_absent(&self, definition: Arc<Definition>) -> World {
        let saved = self.restored(definition.clone()).world().records();
        let mut world = World::new(
            definition,
            Timers::default(),
            self.game.world().limits,
            saved,
            self.now,
            self.seed,
        )
        .expect("the records were written by this game");
        let mut cast: Vec<_> = world.cast().all().cloned().collect();
        cast.sort_by_key(|character| character.key.clone());
        for character in cast {
            let query = Query::keys([absentee_key(&character.key)]);
            for record in self.archive.read(&query).records {
                assert_eq!(
                    world.find(&character.key),
                    None,
                    "in the world, and archived too"
                );
                let brought = world.bring_back(&character.key, &record.json);
                brought.expect("the record was written by this game");
            }
        }
        world
    }

    /// Stops the game as SIGTERM does. It is to be restarted before anything else is done.
    pub fn stop(&mut self) {
        self.game.stop(self.now);
        self.collect();
    }

    /// Ends every connection without the game's knowing, so that nobody is back at once after a restart.
    pub fn clear_seats(&mut self) {
        for seat in &mut self.seats {
            seat.session = None;
        }
    }

    pub fn restart(&mut self) {
        self.restart_with(self.game.world().definition.clone());
    }

    pub fn restart_with(&mut self, definition: Arc<Definition>) {
        let site = self.game.site().cloned();
        self.game = self.restored(definition);
        if let Some(url) = site {
            self.game.set_site(url);
        }
        self.late_answers.clear();
        self.collect();
        let connected = self
            .seats
            .iter()
            .filter(|seat| seat.session.is_some())
            .map(|seat| (seat.name.clone(), seat.role));
        connected
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(name, role)| self.connect(&name, role, Pronouns::default()));
    }

    /// What each player has been sent since this was last asked, in the order in which they first came.
    pub fn read(&mut self) -> Vec<(String, String)> {
        let sent = self.seats.iter_mut().filter(|seat| !seat.unread.is_empty());
        sent.map(|seat| {
            (
                seat.name.clone(),
                std::mem::take(&mut seat.unread).join("\n"),
            )
        })
        .collect()
    }

    /// Gives the game the late answers, as they were when it asked. Returns whether there were any.
    pub fn answer_reads(&mut self) -> bool {
        let answers = std::mem::take(&mut self.late_answers);
        let were_any = !answers.is_empty();
        for answer in answers {
            self.send(answer);
        }
        were_any
    }

    fn send(&mut self, input: Input) {
        self.game.handle(self.now, input);
        self.collect();
    }

    /// Takes the game's output as the server would.
    pub fn collect(&mut self) {
        if self.answers_late {
            while self.game.refuse_an_edit() {}
        } else {
            self.writes += self.game.serve_from(&mut self.archive) as u64;
        }
        let output = self.game.take_output();
        self.writes += (output.changes.len() + output.archived.len()) as u64;
        self.archive.save(&output.archived);
        for read in output.reads {
            self.late_answers.push(Input::Fetched {
                session: read.session,
                answer: Ok(self.archive.read(&read.query)),
            });
        }
        for Record { key, value } in output.changes {
            match value {
                Some(value) => self.store.insert(key, value),
                None => self.store.remove(&key),
            };
        }
        for (session, numbers) in output.deliveries {
            let Some(seat) = self
                .seats
                .iter_mut()
                .find(|seat| seat.session == Some(session))
            else {
                continue;
            };
            for number in numbers {
                match &output.messages[number as usize] {
                    Message::Text(text) => seat.unread.push(plain(text)),
                    Message::Data { package, json } => {
                        seat.unread.push(format!("{package} {json}"))
                    }
                    Message::Close => seat.session = None,
                    Message::Display(_) => {}
                }
            }
        }
        self.warnings.extend(
            output
                .server_requests
                .into_iter()
                .filter_map(|server_request| {
                    if let ServerRequest::Warn(text) = server_request {
                        Some(text)
                    } else {
                        None
                    }
                }),
        );
    }
}
