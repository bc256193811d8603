//! What happens when a timer's time has come.

use super::{Outcome, Stage, approach, country, moving};
use crate::world::definition::{Key, Kind, Notice};
use crate::world::event::{Event, Part};
use crate::world::{Id, Origin, Prox, Task, Timer, millis};

impl Stage {
    pub fn run_timer(&mut self, id: Id, timer: Timer) {
        if matches!(timer, Timer::Every(_)) && !self.world.is_awake(id) {
            return self.world.park(id, &timer);
        }
        self.world.cancel_timer(id, &timer);
        let is_person = self.world[id].is_alive();
        match timer {
            Timer::Every(_) | Timer::Signal(_) => self.run_reaction_timer(id, &timer),
            Timer::BurnOut => {
                self.happens(id, Notice::Significant, "{this} [gutter] and [go] out.");
                self.set_lit(id, false);
                self.world.state_mut(id).fuel_ms = Some(0);
            }
            Timer::EventEnds(event) => self.stop_event(id, &event, false),
            Timer::EffectEnds(effect) => {
                self.world.set_context(id, &effect, None);
                self.unsettle(id);
            }
            Timer::Litter | Timer::BlockEnds => {}
            Timer::GoHome => self.go_home(id),
            Timer::Restock(key) => self.restock(&key),
            // Edited world files can make a thing of a creature.
            _ if !is_person => {}
            Timer::Heal(mark) => self.heal(id, &mark),
            Timer::SenseReturns(sense) => _ = self.world.senses_mut(id).perception.remove(&sense),
            Timer::FaceRelaxes => self.world.body_mut(id).face = None,
            Timer::Step => {
                if let Err(refusal) = self.take_step(id) {
                    self.inform(&[id], &refusal.text, None);
                }
            }
            Timer::RequestExpires => self.deny_unanswered(id, false),
            Timer::LogOut => self.log_out(id),
            Timer::Redraw => self.feed_tree(id),
        }
    }

    fn take_step(&mut self, id: Id) -> Outcome {
        match self.end_task(id) {
            Some(Task::Approach(pursuit)) => approach::finish_step(self, id, pursuit),
            Some(Task::Trudge(way)) => {
                moving::check_way(self, id, id, way).map(|()| moving::pass(self, id, way, true))
            }
            Some(Task::Travel { landmark, route }) => country::travel_on(self, id, landmark, route),
            Some(Task::Home) => {
                self.depart(id, "[slip] away", None);
                self.transport(id, Prox::near(self.world.start_room()));
                self.arrive(id, "[come] into view", None, true);
                Ok(())
            }
            None => Ok(()),
        }
    }

    fn happens(&mut self, id: Id, notice: Notice, template: &str) {
        self.emit(&Event::new(id, Part::seen(notice, template)).with("this", id));
    }

    fn heal(&mut self, id: Id, mark: &str) {
        let library = self.world.definition.library.clone();
        self.set_mark(id, mark, false);
        let Some(mark) = library.marks.get(mark) else {
            return;
        };
        if let Some(text) = &mark.healed {
            self.inform(&[id], &self.about(id, id, text), None);
        }
        if let Some(scar) = mark
            .scar
            .as_ref()
            .filter(|_| self.world.chance(mark.scar_chance.unwrap_or(1.0)))
        {
            self.set_mark(id, scar, true);
        }
    }

    /// Whether the thing that was authored under a key, or a copy of it, is in its place.
    fn is_stocked(&self, key: &Key) -> bool {
        let home = self.world.home(key);
        home.is_some_and(|home| {
            self.world[home.parent]
                .children()
                .iter()
                .any(|&id| self.world.home_key(id) == Some(key))
        })
    }

    fn restock(&mut self, key: &Key) {
        let home = self.world.home(key).filter(|_| !self.is_stocked(key));
        let Some(id) = home.and_then(|home| self.world.make(Origin::CopyOf(key.clone()), home))
        else {
            return;
        };
        if self.put_home(id, key) {
            self.happens(
                id,
                Notice::Normal,
                "{a this} [be] in {this.their} usual place again.",
            );
        } else {
            // Or else its place would never be stocked, and copies would pile up beside it.
            self.world.destroy(id);
        }
    }

    /// Returns whether it could go there.
    fn put_home(&mut self, id: Id, key: &Key) -> bool {
        let world = &self.world;
        let link = world.home(key).and_then(|home| {
            let creatures = world
                .keeper_at(home)
                .into_iter()
                .chain([id])
                .filter(|&id| world[id].kind() == Kind::Creature);
            let agreed: Vec<Id> = creatures.chain(world.keeper(id)).collect();
            let is_free = world.carrier(home.parent).is_none()
                && (!world[home.parent].is_alive() || !world.carries(home));
            // A builder's thing goes back into its box whether or not the lid is on.
            is_free.then(|| world.check_homecoming(id, home, &agreed).ok())?
        });
        link.map(|link| self.world.link(link)).is_some()
    }

    fn go_home(&mut self, id: Id) {
        let world = &self.world;
        if self.is_home(id) {
            return;
        }
        let key = world.home_key(id).cloned();
        let has_passengers = world
            .far_end(id)
            .is_some_and(|inside| world.room(world[inside].node()).players > 0);
        let is_in_use =
            has_passengers || world.keeper(id).is_some() || world.sitters(id).next().is_some();
        if is_in_use
            || world[id]
                .person()
                .is_some_and(|person| !person.asked.is_empty())
        {
            let wait = world[id]
                .def
                .extra
                .returns
                .map_or(world.timers.consent_ms, millis);
            return self.world.set_timer(id, Timer::GoHome, wait);
        }
        let is_alive = world[id].is_alive();
        if key.is_none() && (is_alive || !world.can_destroy(id)) {
            return;
        }
        self.happens(
            id,
            Notice::Normal,
            if is_alive {
                "{this} [go] back to {this.their} place."
            } else {
                "{this} [be] tidied away."
            },
        );
        // What was made from a prototype has no place to go back to.
        let Some(key) = key.filter(|key| !(self.is_stocked(key) && self.world.can_destroy(id)))
        else {
            return self.destroy(id);
        };
        if self.put_home(id, &key) && is_alive {
            let creature = self.world[id].def.creature.clone().unwrap_or_default();
            let body = self.world.body_mut(id);
            (body.stance, body.pose) = (creature.stance, creature.pose);
        }
    }
}
