//! Carrying connected players across a change of binary, unseen by anyone.
//!
//! What they were in the middle of, and what they recall, come through the store as after any stop.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::engine::Game;
use super::feeds;
use super::interface::{Display, Role, SessionId};
use crate::context::Context;
use crate::narration::lines;
use crate::sessions::{FeedNotes, GuideStep, Session};
use crate::world::definition::Key;
use crate::world::{Millis, Timer};

const NOT_FOUND: &str =
    "The server has been upgraded, and has lost track of your character. Please connect again.";

/// What lasts only as long as a player's connection. Other releases read it, so a new field needs a default.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HandedSession {
    character: Key,
    last_input: Millis,
    last_command: String,
    guide: Option<GuideStep>,
    knows_pronouns_show: bool,
    scene_told_of: Option<u64>,
    screen_reader: bool,
    /// For a client that wants data, a hash of what each package last said.
    data: Option<BTreeMap<String, u64>>,
    declines_picture: bool,
}

impl HandedSession {
    fn of(session: &Session, character: Key) -> Self {
        let data = session.data.as_ref().map(|notes| {
            let named = |(package, hash): (&&str, &u64)| ((*package).to_owned(), *hash);
            notes.hashes.iter().map(named).collect()
        });
        Self {
            character,
            last_input: session.last_input,
            last_command: session.last_command.clone(),
            guide: session.guide,
            knows_pronouns_show: session.knows_pronouns_show,
            scene_told_of: session.scene.told_of,
            screen_reader: session.screen_reader,
            data,
            declines_picture: (session.data.as_ref()).is_some_and(|notes| notes.declines_picture),
        }
    }

    fn restore(self, session: &mut Session) {
        session.last_input = self.last_input;
        session.last_command = self.last_command;
        session.guide = self.guide;
        session.knows_pronouns_show = self.knows_pronouns_show;
        session.scene.told_of = self.scene_told_of;
        session.screen_reader = self.screen_reader;
        // With no stamps, the picture is soon drawn again, and sent if the world's files have changed it.
        session.data = self.data.map(|hashes| {
            let mut notes = Box::<FeedNotes>::default();
            notes.declines_picture = self.declines_picture;
            for package in feeds::PACKAGES {
                notes
                    .hashes
                    .extend(hashes.get(package).map(|&hash| (package, hash)));
            }
            notes
        });
    }
}

/// A player whose connection an earlier binary has handed over.
pub struct KeptPlayer {
    /// The number that this binary has given the connection.
    pub connection: SessionId,
    /// Which commands they have.
    pub role: Role,
    /// What the earlier game knew of them.
    pub session: HandedSession,
}

impl Game {
    /// Every connected player's session, by its connection.
    pub fn handed_sessions(&self) -> BTreeMap<SessionId, HandedSession> {
        let mut handed = BTreeMap::new();
        for (id, session) in self.context.sessions.all() {
            if let Some(connection) = session.connection() {
                let character = self.context.world[id].key.clone();
                handed.insert(connection, HandedSession::of(session, character));
            }
        }
        handed
    }

    /// How the player has chosen to be shown text, which their connection must know before it reads a line.
    pub fn display_of(&self, session: &HandedSession) -> Display {
        let world = &self.context.world;
        let found = world.find(&session.character);
        found.map_or_else(Display::default, |id| world.profile(id).display)
    }

    /// Joins players to their characters in a game that has just started, as if they had never been parted.
    pub fn keep_playing(&mut self, players: Vec<KeptPlayer>) {
        self.atomically(|context| {
            for player in players {
                rejoin(context, player);
            }
        });
    }

    /// Tells the admins who are in the world of something that the server has done.
    pub fn tell_admins(&mut self, text: &str) {
        let admins = self.context.sessions.with_role(Role::Admin);
        self.context.inform(&admins, text);
    }
}

fn rejoin(context: &mut Context, player: KeptPlayer) {
    let found = context.world.find(&player.session.character);
    let Some(me) = found.filter(|&me| context.sessions.get(me).is_some()) else {
        return context.sessions.turn_away(player.connection, NOT_FOUND);
    };
    let missed = context.sessions.connect(me, player.connection.into());
    context.sessions.has_wanted_data |= player.session.data.is_some();
    if let Some(session) = context.sessions.get_mut(me) {
        session.role = player.role;
        player.session.restore(session);
    }
    context.world.person_mut(me).role = player.role;
    context.world.cancel_timer(me, &Timer::LogOut);
    context.world.update_lists(me);
    // Whatever the start itself has caused.
    context.tell(me, lines(missed.iter().map(|line| &*line.text)));
}
