//! What follows from a command once it is done: whatever depended on how things stood is looked at again.

use super::waking::keeps_time;
use super::{Stage, posture};
use crate::narration::paragraph;
use crate::perception::band;
use crate::world::definition::{Band, Kind};
use crate::world::{Id, Shift, Task, Timer, millis};

impl Stage {
    /// Ends every command and every timer.
    pub fn settle(&mut self) {
        let mut vacated = Vec::new();
        loop {
            let shifts = self.world.take_shifts();
            if shifts.is_empty() && !self.run_waiting() {
                break;
            }
            vacated.extend(shifts.iter().map(|shift| shift.from_room));
            shifts.into_iter().for_each(|shift| self.after_shift(shift));
        }
        self.chain = Default::default();
        let mut rooms = std::mem::take(&mut self.unsettled);
        rooms.sort_unstable();
        rooms.dedup();
        for room in rooms {
            let people = if self.world.exists(room) {
                self.world.room(room).people.clone()
            } else {
                Vec::new()
            };
            people.into_iter().for_each(|id| self.notice_climate(id));
            self.redraw_soon(room);
        }
        vacated.dedup();
        vacated
            .into_iter()
            .for_each(|room| self.world.close_cell_if_empty(room));
    }

    /// Notes that the light or the air may have changed wherever `id` has a bearing on it.
    pub(super) fn unsettle(&mut self, id: Id) {
        let (world, node) = (&self.world, self.world[id].node());
        if world[node].kind() == Kind::Room {
            self.unsettled.extend(world.neighbours(node).chain([node]));
        } else {
            self.unsettled.extend(world.occupied_rooms());
        }
    }

    fn after_shift(
        &mut self,
        Shift {
            id,
            from,
            from_room,
        }: Shift,
    ) {
        let keeper = from
            .filter(|from| self.world.exists(from.parent))
            .and_then(|from| self.world.keeper_at(from));
        keeper
            .into_iter()
            .for_each(|keeper| self.recheck_requests(keeper));
        let room = self.world.exists(id).then(|| self.world[id].node());
        let was_in_room = self.world.exists(from_room);
        if was_in_room {
            if room != Some(from_room) || !self.world[id].is_present() {
                self.end_attention_in(from_room);
                self.end_approaches_in(from_room, id);
            }
            self.end_parted_events(from_room);
            self.redraw_soon(from_room);
        }
        let Some(room) = room.filter(|_| self.world.exists(id)) else {
            return;
        };
        let load = self.world.load(id);
        if load.iter().any(|&part| {
            self.world[part].is_lit()
                || !self.world[part].def.extra.emits.is_empty()
                || self.world[part].def.exit.is_some()
        }) {
            self.unsettle(id);
            was_in_room.then(|| self.unsettle(from_room));
        }
        if self.world[id].is_alive() {
            self.recheck_requests(id);
            self.notice_climate(id);
            if self.world.attention(id).is_none_or(|attended| {
                self.world[attended].node() != room || !self.world[id].is_present()
            }) {
                posture::stop_attending(self, id);
            }
        }
        // What a creature had on offer is gone if the request has ended.
        for part in load
            .into_iter()
            .filter(|&part| self.world.exists(part))
            .collect::<Vec<_>>()
        {
            self.plan_return(part);
            self.plan_restock(part);
            if room != from_room && keeps_time(&self.world, part) && self.world.is_awake(part) {
                self.wake(part);
            }
        }
        if room != from_room {
            self.end_parted_events(room);
            self.redraw_soon(room);
            self.feed_room(id);
        }
    }

    /// Attention ends when either leaves the room.
    fn end_attention_in(&mut self, room: Id) {
        let world = &self.world;
        let has_lost = |id: &Id| {
            world.body(*id).attention.is_some()
                && world
                    .attention(*id)
                    .is_none_or(|other| world[other].node() != room || !world[other].is_present())
        };
        for id in world
            .room(room)
            .people
            .iter()
            .copied()
            .filter(has_lost)
            .collect::<Vec<_>>()
        {
            posture::stop_attending(self, id);
        }
    }

    fn end_approaches_in(&mut self, room: Id, gone: Id) {
        let world = &self.world;
        let is_after = |id: &Id| matches!(world.person(*id).task.as_deref(), Some(Task::Approach(pursuit)) if pursuit.target == gone);
        for id in world
            .room(room)
            .people
            .iter()
            .copied()
            .filter(is_after)
            .collect::<Vec<_>>()
        {
            self.end_task(id);
            self.inform(&[id], "There is nobody there now, and you stop.", None);
        }
    }

    fn end_parted_events(&mut self, room: Id) {
        let world = &self.world;
        let running = world
            .room(room)
            .notable
            .iter()
            .flat_map(|&id| world[id].running().map(move |timed| (id, timed)));
        let is_left = |id: Id, starter: Id| {
            !world[starter].is_present() || band(world, id, starter) > Band::Nearby
        };
        let parted = running.filter(|(id, timed)| {
            timed.parted.is_some()
                && world
                    .starter(*id, &timed.id)
                    .is_some_and(|starter| is_left(*id, starter))
        });
        for (id, event) in parted
            .map(|(id, timed)| (id, timed.id.clone()))
            .collect::<Vec<_>>()
        {
            self.stop_event(id, &event, true);
        }
    }

    /// Tells a player of the states that have set in around them, or lifted.
    pub(super) fn notice_climate(&mut self, id: Id) {
        let Some(inbox) = self.post.inbox_mut(id) else {
            return;
        };
        let now = self.cache.climate_at(&self.world, id);
        if now == inbox.climate {
            return;
        }
        let before = std::mem::replace(&mut inbox.climate, now.clone());
        let changes = before
            .states(&self.world)
            .zip(now.states(&self.world))
            .filter(|((_, old), (_, new))| old.id != new.id);
        let text = paragraph(changes.map(|((_, old), (_, new))| {
            if new.begins.is_empty() {
                &old.ends
            } else {
                &new.begins
            }
        }));
        self.inform(&[id], &text, None);
    }

    pub(super) fn is_home(&self, id: Id) -> bool {
        let home = self.world.home_key(id).and_then(|key| self.world.home(key));
        home.is_some_and(|home| self.world[id].parent() == Some(home.parent))
    }

    fn plan_return(&mut self, id: Id) {
        let Some(seconds) = self.world[id].def.extra.returns else {
            return;
        };
        if self.is_home(id) || self.world.is_carried_by_player(id) {
            self.world.cancel_timer(id, &Timer::GoHome);
        } else {
            self.world.set_timer(id, Timer::GoHome, millis(seconds));
        }
    }

    /// Has the place of a thing looked at again in a while, in case the thing is gone from it.
    pub(super) fn plan_restock(&mut self, id: Id) {
        let world = &self.world;
        let Some((seconds, key)) = world[id].def.extra.restocks.zip(world.home_key(id)) else {
            return;
        };
        let (keeper, timer) = (
            world
                .block_of(key)
                .and_then(|block| world.find(&block.entries[0].key)),
            Timer::Restock(key.clone()),
        );
        if let Some(room) = keeper.filter(|&room| world.due(room, &timer).is_none()) {
            self.world.set_timer(room, timer, millis(seconds));
        }
    }
}
