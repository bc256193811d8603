//! What runs by itself sleeps while no player is near, and makes up for lost time when one comes.

use super::Stage;
use crate::world::definition::Trigger;
use crate::world::{Id, Millis, Timer, World, millis};

/// The most repeats that a sleeping reaction makes up for when it wakes.
const MOST_MISSED: Millis = 24;

/// The timers that something should have while it is awake, each with its length in seconds.
fn own_timers(world: &World, id: Id) -> impl Iterator<Item = (Timer, f32)> {
    let entity = &world[id];
    let repeats = entity
        .def
        .extra
        .reactions
        .iter()
        .filter_map(|reaction| match reaction.on {
            Trigger::Every(seconds) => Some((Timer::Every(millis(seconds)), seconds)),
            _ => None,
        });
    // What was authored as already burning or running starts its count when it is first met.
    let endings = entity.running().filter_map(|timed| {
        timed
            .seconds
            .map(|seconds| (Timer::EventEnds(timed.id.clone()), seconds))
    });
    repeats.chain(endings).chain(
        entity
            .def
            .extra
            .burns
            .filter(|_| entity.is_lit())
            .map(|seconds| (Timer::BurnOut, seconds)),
    )
}

pub(super) fn keeps_time(world: &World, id: Id) -> bool {
    !world[id].def.extra.reactions.is_empty() || own_timers(world, id).next().is_some()
}

impl Stage {
    /// Wakes a room that a player is about to enter, and those next to it.
    pub(super) fn wake_around(&mut self, room: Id) {
        let world = &self.world;
        let rooms = [room].into_iter().chain(world.neighbours(room));
        let near = rooms.flat_map(|room| world.room(room).notable.iter().copied().chain([room]));
        let far = world.far_reaching().filter(|_| world.occupied_count() == 0);
        for id in near
            .chain(far)
            .filter(|&id| keeps_time(world, id))
            .collect::<Vec<_>>()
        {
            self.wake(id);
        }
    }

    /// Starts a thing's repeating reactions, first making up for those that it slept through.
    pub(super) fn wake(&mut self, id: Id) {
        if !self.world.exists(id) {
            return;
        }
        for (timer, seconds) in own_timers(&self.world, id).collect::<Vec<_>>() {
            if self.world.due(id, &timer).is_none() {
                self.world.set_timer(id, timer, millis(seconds));
            }
        }
        for (timer, due) in self.world.timers_of(id).to_vec() {
            if !self.world.exists(id) || !self.world.unpark(id, &timer) || due > self.world.now {
                continue;
            }
            let missed = if let Timer::Every(period) = timer {
                (1 + (self.world.now - due) / period.max(1)).min(MOST_MISSED)
            } else {
                1
            };
            let muffled = std::mem::replace(&mut self.chain.muffled, true);
            (0..missed).for_each(|_| self.run_reaction_timer(id, &timer));
            self.chain.muffled = muffled;
        }
        for (timer, _) in self.world.timers_of(id).to_vec() {
            self.world.unpark(id, &timer);
        }
    }

    pub(super) fn run_reaction_timer(&mut self, id: Id, timer: &Timer) {
        if !self.world.exists(id) {
            return;
        }
        self.world.cancel_timer(id, timer);
        match timer {
            Timer::Every(period) => {
                let repeats = |trigger: &Trigger| matches!(trigger, Trigger::Every(seconds) if millis(*seconds) == *period);
                if self.world[id]
                    .def
                    .extra
                    .reactions
                    .iter()
                    .any(|reaction| repeats(&reaction.on))
                {
                    self.world.set_timer(id, timer.clone(), *period);
                    self.react(id, None, repeats);
                }
            }
            Timer::Signal(name) => {
                let actor = self.world[id]
                    .state()
                    .actor
                    .as_ref()
                    .and_then(|key| self.world.find(key));
                let actor = actor.filter(|&actor| self.world[actor].is_present());
                self.react(
                    id,
                    actor,
                    |trigger| matches!(trigger, Trigger::Signal(own) if own == name),
                );
            }
            _ => {}
        }
    }
}
