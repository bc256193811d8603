//! Coming into the world and leaving it, losing the link, and reloads.

use std::sync::Arc;

use super::{Stage, Verb};
use crate::english::{counted, duration};
use crate::narration::lines;
use crate::text::Style;
use crate::world::definition::{Definition, Key};
use crate::world::session::{Entrance, Message, Role};
use crate::world::{Id, Installed, Profile, Timer};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["quit", "logout"],
        usage: "quit",
        help: "Leaves the game. You keep your place and your things. If your link is lost instead, you stay for a few minutes, \
               and on your return you are told what you missed.",
        run: |stage, command| {
            stage.tell(command.me, "Goodbye. Your place will be kept.");
            stage.log_out(command.me);
            Ok(())
        },
    },
    Verb {
        names: &["password"],
        usage: "password",
        help: "Changes your password. It asks for the old one and the new one, and hides both.",
        // The connection takes this command itself, so that no password comes this far.
        run: |_, _| Err("Type 'password' on a line of its own.".into()),
    },
];

const WELCOME: &str = "New here? 'help start' gets you going in a few lines.";

impl Stage {
    /// After a restart, all who were in the world have lost their link.
    pub(super) fn resume(&mut self) {
        let world = &self.world;
        let players = world
            .occupied_rooms()
            .flat_map(|room| &world.room(room).people)
            .copied();
        let unlinked: Vec<Id> = players
            .filter(|&id| world.is_player(id) && !self.post.is_connected(id))
            .collect();
        for id in unlinked {
            let climate = self.cache.climate_at(&self.world, id);
            self.post.open(id, &self.world[id].key).climate = climate;
            self.world
                .set_timer(id, Timer::LogOut, self.world.timers.lost_link_ms);
        }
    }

    pub fn enter(
        &mut self,
        Entrance {
            session,
            name,
            role,
            looks,
        }: Entrance,
    ) {
        let known = self.world.player(&name);
        let me = known.unwrap_or_else(|| {
            let me = self.world.make_player(&name);
            let profile = Profile {
                pronouns: looks.pronouns,
                hair: looks.hair,
                eyes: looks.eyes,
                ..Profile::default()
            };
            if profile != Profile::default() {
                *self.world.profile_mut(me) = profile;
            }
            me
        });
        if self.post.is_connected(me) {
            self.tell(
                me,
                "You have logged in from somewhere else, so this connection is closed.",
            );
            self.drop_link(me);
        }
        let now = self.world.now;
        let inbox = self.post.open(me, &self.world[me].key);
        (inbox.role, inbox.last_input) = (role, now);
        let missed = self.post.connect(me, session);
        self.world.cancel_timer(me, &Timer::LogOut);
        self.post
            .send(me, Message::Display(self.world.profile(me).display));
        if self.world[me].is_present() {
            self.show_room(me);
        } else {
            self.wake_around(self.world[me].node());
            self.world.set_present(me, true);
            self.arrive(me, "[come] into view", None, true);
        }
        if !missed.is_empty() {
            self.tell(me, Style::Aside.paint("While your link was lost:"));
            self.tell(me, lines(missed.iter().map(|line| &*line.text)));
        }
        if known.is_none() {
            self.tell(me, Style::Aside.paint(WELCOME));
        }
        self.deliver_letters(me);
        let open = self
            .world
            .community
            .reports()
            .values()
            .filter(|report| report.closed_by.is_none());
        if let (Role::Admin, waiting @ 1..) = (
            role,
            open.take(if role == Role::Admin { usize::MAX } else { 0 })
                .count(),
        ) {
            self.tell(
                me,
                Style::Alert.paint(&format!(
                    "The queue holds {}. See 'reports'.",
                    counted(waiting, "open report")
                )),
            );
        }
    }

    /// Ends a session, and with it every request and task.
    fn drop_link(&mut self, me: Id) {
        self.end_task(me);
        self.world.person_mut(me).following = None;
        self.deny_unanswered(me, true);
        self.world
            .person(me)
            .asked
            .clone()
            .into_iter()
            .for_each(|target| self.withdraw(me, target));
        self.world.cancel_timer(me, &Timer::Redraw);
        self.post.disconnect(me);
    }

    pub fn lose_link(&mut self, me: Id) {
        self.post.disconnect(me);
        self.drop_link(me);
        self.world
            .set_timer(me, Timer::LogOut, self.world.timers.lost_link_ms);
    }

    pub fn log_out(&mut self, me: Id) {
        self.post.close(me);
        self.drop_link(me);
        self.world.cancel_timer(me, &Timer::LogOut);
        self.depart(me, "[slip] out of sight", None);
        self.world.set_present(me, false);
        self.world.shake_off(me);
    }

    fn deliver_letters(&mut self, me: Id) {
        if self.world.profile(me).letters.is_empty() {
            return;
        }
        for letter in std::mem::take(&mut self.world.profile_mut(me).letters) {
            let ago = duration(self.world.now.saturating_sub(letter.at));
            if let Some(from) = self
                .world
                .player(&letter.from)
                .filter(|&from| !self.world.blocked(from, me))
            {
                self.deliver_page(from, me, &format!("paged you {ago} ago"), &letter.text);
            }
        }
    }

    pub fn tell_builders(&mut self, text: &str) {
        self.inform(&self.staff(Role::Builder), text, None);
    }

    pub fn reload(&mut self, definition: Arc<Definition>, changed: &[Key]) -> Installed {
        let world = &self.world;
        let before: Vec<_> = self
            .post
            .inboxes()
            .map(|(id, _)| {
                (
                    id,
                    world[id].node(),
                    world[id].prox(),
                    world.guise_version(id),
                    world[id].children().len(),
                )
            })
            .collect();
        let done = self.world.install(definition, changed);
        let awake = changed
            .iter()
            .filter_map(|key| self.world.find(key))
            .filter(|&id| self.world[id].children().len() > 1 && self.world.is_awake(id));
        let waking: Vec<Id> = awake
            .flat_map(|room| self.world.room(room).notable.iter().copied().chain([room]))
            .chain(self.world.far_reaching())
            .chain(
                done.added
                    .iter()
                    .chain(&done.changed)
                    .copied()
                    .filter(|&id| self.world.is_awake(id)),
            )
            .collect();
        waking.into_iter().for_each(|id| self.wake(id));
        for (id, room, prox, guise_version, belongings) in before {
            if self.world.guise_version(id) != guise_version
                || self.world[id].children().len() < belongings
            {
                self.inform(
                    &[id],
                    "The world has been changed, and with it what you have. See 'inventory' and 'look me'.",
                    None,
                );
            }
            self.recheck_requests(id);
            if self.world[id].node() != room {
                self.inform(
                    &[id],
                    "The world shifts around you, and you find yourself elsewhere.",
                    None,
                );
                self.wake_around(self.world[id].node());
                self.show_room(id);
                self.feed_room(id);
            } else if self.world[id].prox() != prox {
                self.inform(
                    &[id],
                    &format!(
                        "The world shifts a little. {}",
                        self.view(id).whereabouts(id)
                    ),
                    None,
                );
            }
        }
        let changed_rooms = changed
            .iter()
            .filter_map(|key| self.world.find(key))
            .collect::<Vec<_>>();
        changed_rooms.into_iter().for_each(|id| self.unsettle(id));
        done
    }
}
