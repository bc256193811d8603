//! When clients that want data are sent it. What it says is in `narration::data`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Value, json};

use super::{Stage, acts, answers, requests};
use crate::narration::data::{PROX_TREE, REQUESTS, ROOM_INFO, prox_tree, room_info};
use crate::text::plain;
use crate::world::definition::Notice;
use crate::world::event::Part;
use crate::world::session::Message;
use crate::world::{Id, Millis, Timer};

/// A picture of a room is drawn again after this long for each person in it, so that a crowd costs a bounded share of the time.
const REDRAW_MS_PER_PERSON: Millis = 10;

impl Stage {
    pub fn set_wants_data(&mut self, me: Id, wanted: bool) {
        if let Some(inbox) = self.post.inbox_mut(me) {
            inbox.data = wanted.then(Default::default);
        }
        self.data_wanted |= wanted;
        self.feed_room(me);
        self.feed_tree(me);
        self.feed_requests(me);
    }

    pub(super) fn wants_data(&self, me: Id) -> bool {
        self.data_wanted
            && self
                .post
                .inbox(me)
                .is_some_and(|inbox| inbox.data.is_some())
    }

    /// Sends a package unless it says what it last said.
    fn feed(&mut self, me: Id, package: &'static str, make: impl FnOnce(&Self) -> Value) {
        if !self.wants_data(me) {
            return;
        }
        let json = make(self).to_string();
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&json);
        let last = self
            .post
            .inbox_mut(me)
            .and_then(|inbox| inbox.data.as_mut()?.insert(package, hash));
        if last != Some(hash) {
            self.post.send(me, Message::Data { package, json });
        }
    }

    pub(super) fn feed_room(&mut self, me: Id) {
        self.feed(me, ROOM_INFO, |stage| room_info(&stage.view(me)));
    }

    pub(super) fn feed_tree(&mut self, me: Id) {
        self.feed_room(me);
        self.feed(me, PROX_TREE, |stage| prox_tree(&stage.view(me)));
    }

    pub(super) fn feed_requests(&mut self, me: Id) {
        self.feed(me, REQUESTS, |stage| {
            let (world, view) = (&stage.world, stage.view(me));
            let open = world
                .person(me)
                .requests
                .iter()
                .filter(|request| acts::is_possible(world, request.asker, me, &request.act));
            let open: Vec<_> = open.collect();
            let names = answers::answer_names(
                &view,
                &open.iter().map(|request| request.asker).collect::<Vec<_>>(),
            );
            let entries = open.iter().zip(names).map(|(request, answer)| {
                let event = acts::event_of(
                    request.asker,
                    me,
                    &request.act,
                    Part::seen(Notice::Subtle, ""),
                );
                json!({
                    "from": plain(&view.a(request.asker)),
                    "text": plain(&view.confide(&event, &requests::asking(&request.act))),
                    "answer": answer,
                    "seconds": request.expires.saturating_sub(world.now).div_ceil(1000),
                })
            });
            entries.collect()
        });
    }

    pub(super) fn redraw_soon(&mut self, room: Id) {
        if !self.data_wanted || !self.world.exists(room) {
            return;
        }
        let people = &self.world.room(room).people;
        let wait = people.len() as Millis * REDRAW_MS_PER_PERSON;
        let stale = people
            .iter()
            .copied()
            .filter(|&id| self.wants_data(id) && self.world.due(id, &Timer::Redraw).is_none());
        stale
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| self.world.set_timer(id, Timer::Redraw, wait));
    }
}
