//! Runs what time has made due: timers, reminders and the redrawing of pictures.

use super::engine::Game;
use super::redrawing::{self, RedrawRound};
use super::{feeds, timers};
use crate::rules::messages;
use crate::world::Millis;

/// The most timers that one input runs, so that a backlog after a restart cannot hold up the players.
const TIMERS_PER_INPUT: usize = 256;

/// The rest wait too, once timers' scripts have spent this share of what one command's may.
const SCRIPTS_PERCENT_PER_INPUT: usize = 20;

impl Game {
    pub(super) fn run_what_is_due(&mut self) {
        self.run_ripe_timers();
        self.give_ripe_reminders();
        self.redraw_what_is_due();
    }

    fn run_ripe_timers(&mut self) {
        self.context.scripts.take_percent_spent();
        let mut percent_spent = 0;
        for _ in 0..TIMERS_PER_INPUT {
            percent_spent += self.context.scripts.take_percent_spent();
            if percent_spent >= SCRIPTS_PERCENT_PER_INPUT {
                break;
            }
            let world = &mut self.context.world;
            let Some((owner, timer)) = world.ripe_timer() else {
                break;
            };
            if world.is_undefined(owner, &timer) {
                world.park(owner, &timer);
                continue;
            }
            let key = world[owner].key.clone();
            // One that has panicked would otherwise come due again at once, for ever.
            if !self.atomically(|context| timers::run(context, owner, &timer))
                && let Some(owner) = self.context.world.find(&key)
            {
                self.atomically(|context| _ = context.world.cancel_timer(owner, &timer));
            }
        }
    }

    fn redraw_what_is_due(&mut self) {
        let now = self.context.world.now;
        if self.redraws.round_due.is_some_and(|due| due <= now) {
            self.begin_redrawing();
        }
        if self.redraws.turn_due().is_some_and(|due| due <= now) {
            self.redraw_one_turn();
        }
    }

    /// Holds the next round of redrawing, whole and without waiting for its time, if one is to come.
    pub fn redraw_now(&mut self) {
        if self.redraws.round_due.is_some() {
            self.begin_redrawing();
        }
        while self.redraws.turn_due().is_some() {
            self.redraw_one_turn();
        }
    }

    fn begin_redrawing(&mut self) {
        let mut round = RedrawRound::default();
        self.atomically(|context| round = redrawing::plan_round(context));
        self.redraws.begin(self.context.world.now, round);
    }

    fn redraw_one_turn(&mut self) {
        let viewers = self.redraws.take_turn(self.context.world.now);
        // Drawing changes nothing, and so calls for no further round.
        let round_due = self.redraws.round_due;
        self.atomically(|context| {
            for viewer in viewers {
                feeds::feed_all(context, viewer);
            }
        });
        self.redraws.round_due = round_due;
    }

    fn give_ripe_reminders(&mut self) {
        while let Some(reminder) = self.context.world.community.next_reminder()
            && reminder.due <= self.context.world.date()
        {
            let reminder = reminder.clone();
            // Apart, since one that panicked would otherwise come due again for ever.
            if !self.atomically(|context| context.world.cancel_reminder(reminder.event)) {
                return;
            }
            self.atomically(|context| messages::give_reminder(context, reminder));
        }
    }

    /// When [`Input::Tick`] is next needed.
    pub fn next_deadline(&self) -> Option<Millis> {
        let world = &self.context.world;
        let deadlines = [
            world.next_deadline(),
            messages::next_reminder_at(world),
            self.redraws.round_due,
            self.redraws.turn_due(),
        ];
        deadlines.into_iter().flatten().min()
    }
}
