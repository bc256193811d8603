//! Sending an event to all who perceive it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::explanation::explain;
use super::storytelling::Narrator;
use super::telling::{Telling, Version, Witness};
use super::whole::Context;
use crate::sessions::{ServerRequest, TalkNews};
use crate::world::definition::{Kind, Scope};
use crate::world::event::{Event, Genre};
use crate::world::{Hint, Role};

impl Context {
    /// Tells everyone who perceives an event just what they perceive. Returns the creatures and things that did.
    pub fn emit(&mut self, event: &Event) -> Vec<Witness> {
        let is_world_wide =
            event.scope == Scope::World || self.world[event.source].kind() == Kind::World;
        if is_world_wide && event.teller.is_none() {
            let actor = self.world[event.source].key.to_string();
            self.server_requests.push(ServerRequest::Audit {
                actor,
                action: "world-wide event".to_owned(),
            });
        }
        if event.genre == Genre::Pose
            && let Some(correction) = self.unfinished.correction.take()
        {
            self.correct(event, correction);
            return Vec::new();
        }
        let telling = self.prepare(event);
        self.keep_sums(event);
        self.deliver(event, telling)
    }

    /// Reports a move to those who see where it ends, and to those who saw only where it began.
    pub fn emit_around(&mut self, event: &Event, change: impl FnOnce(&mut Self)) {
        let mut before = self.prepare(event);
        change(self);
        let mut after = self.prepare(event);
        self.keep_sums(event);
        before.is_for_logs = false;
        after.is_for_logs = false;
        before.leave_out_readers_of(&after);
        self.deliver(event, before);
        self.deliver(event, after);
    }

    /// Keeps the sums of a builder's act, for `explain`.
    fn keep_sums(&mut self, event: &Event) {
        let role = self.sessions.role(event.source);
        if role >= Role::Builder && self.world.is_in_play(event.source) {
            let explanation = explain(&self.view(event.source), role, event);
            if let Some(session) = self.sessions.get_mut(event.source) {
                session.explanation = explanation;
            }
        }
    }

    fn deliver(&mut self, event: &Event, mut telling: Telling) -> Vec<Witness> {
        for version in &mut telling.versions {
            self.spare_old_news(event, version);
            let author = match &telling.narrator {
                Some(narrator) => Some(narrator.author(&self.world, event)),
                None => self.author_of(event, version.saw_actor),
            };
            self.publish(&version.readers, &version.text, author);
            if let Some(Narrator {
                remit: Some(remit), ..
            }) = &telling.narrator
            {
                self.sign(remit, &version.readers);
            }
        }
        if telling.is_for_logs && !self.unfinished.is_muffled {
            self.log_event(event, &telling);
        }
        for id in telling.straining {
            self.hint(id, Hint::Fragment);
        }
        telling.witnesses
    }

    /// Takes from the readers of wordless talk those who have been told of it already, unless it is addressed to them.
    fn spare_old_news(&mut self, event: &Event, version: &mut Version) {
        let Some(murmur) = version.murmur else { return };
        let line = FxBuildHasher.hash_one(&version.text);
        let now = self.world.now;
        let mut reminded = Vec::new();
        version.readers.retain(|&id| {
            let news = match self.sessions.get_mut(id) {
                Some(session) if !event.addresses(id) => session.murmur.note(line, now),
                _ => TalkNews::Fresh,
            };
            if news == TalkNews::Murmur {
                reminded.push(id);
            }
            news == TalkNews::Fresh
        });
        self.inform(&reminded, murmur);
    }
}
