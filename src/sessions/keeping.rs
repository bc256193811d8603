//! What players can recall, as it is written at a stop. Later releases read it, so a new field needs a default.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::line::{Author, RecalledLine};
use super::roster::Sessions;
use super::story::{Invitation, Meeting};
use crate::world::definition::Key;
use crate::world::{Id, Millis, World};

/// A [`RecalledLine`] as it is written: its text, its time, and the fields of its author.
#[derive(Serialize, Deserialize)]
struct KeptLine(Box<str>, Millis, Option<(Key, bool, bool)>);

/// What outlasts a lost link, of one player's session.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct KeptSession {
    character: Key,
    /// Positions among the lines.
    recall: Vec<usize>,
    missed: usize,
    away: Option<String>,
    last_pager: Option<Key>,
    /// Each as its sender, the room if it is a summons, and when it expires.
    invitations: Vec<(String, Option<Key>, Millis)>,
    invited: Vec<(Key, Millis)>,
}

/// Every player's recall, with each line once however many read it.
#[derive(Serialize, Deserialize)]
pub struct KeptRecall {
    lines: Vec<KeptLine>,
    sessions: Vec<KeptSession>,
}

impl KeptRecall {
    pub fn of(sessions: &mut Sessions) -> Self {
        let mut kept = Self {
            lines: Vec::new(),
            sessions: Vec::new(),
        };
        let mut positions: FxHashMap<*const RecalledLine, usize> = FxHashMap::default();
        let players: Vec<Id> = sessions.all().map(|(id, _)| id).collect();
        // All are held at once, so that no two lines can have had one address.
        let recalls: Vec<_> = players.iter().map(|&id| sessions.recall(id)).collect();
        for ((_, session), lines) in sessions.all().zip(&recalls) {
            let mut recall = Vec::new();
            for line in lines {
                recall.push(
                    *positions
                        .entry(Rc::as_ptr(line))
                        .or_insert_with(|| kept.add(line)),
                );
            }
            let mut invitations = Vec::new();
            for Invitation {
                from,
                meeting,
                expires,
            } in session.story.invitations.clone()
            {
                let room = match meeting {
                    Meeting::Summons(room) => Some(room),
                    Meeting::Visit => None,
                };
                invitations.push((from, room, expires));
            }
            kept.sessions.push(KeptSession {
                character: session.key.clone(),
                recall,
                missed: session.missed,
                away: session.away.clone(),
                last_pager: session.last_pager.clone(),
                invitations,
                invited: session.story.invited.to_vec(),
            });
        }
        kept
    }

    /// Returns its position.
    fn add(&mut self, line: &RecalledLine) -> usize {
        let author = line.author.as_ref();
        let author = author.map(|by| (by.key.clone(), by.wrote_it, by.was_unseen));
        self.lines
            .push(KeptLine((*line.text).into(), line.at, author));
        self.lines.len() - 1
    }

    /// Gives each player who is still in the world their own. Invitations go on `delay` later, if there is one.
    pub fn restore(self, sessions: &mut Sessions, world: &World, delay: Option<Millis>) {
        let mut lines = Vec::new();
        for KeptLine(text, at, author) in self.lines {
            let author = author.map(|(key, wrote_it, was_unseen)| Author {
                key,
                wrote_it,
                was_unseen,
            });
            lines.push(Rc::new(RecalledLine {
                text: text.into(),
                at,
                author,
            }));
        }
        for kept in self.sessions {
            let Some(session) = world
                .find(&kept.character)
                .and_then(|id| sessions.get_mut(id))
            else {
                continue;
            };
            for line in kept.recall.iter().filter_map(|&at| lines.get(at)) {
                session.recall.add(line);
            }
            session.missed = kept.missed;
            session.away = kept.away;
            session.last_pager = kept.last_pager;
            let Some(delay) = delay else { continue };
            for (from, room, expires) in kept.invitations {
                session.story.invitations.push(Invitation {
                    from,
                    meeting: room.map_or(Meeting::Visit, Meeting::Summons),
                    expires: expires + delay,
                });
            }
            for (guest, until) in kept.invited {
                session.story.invited.push((guest, until + delay));
            }
        }
    }
}
