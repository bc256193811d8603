//! What people are in the middle of, as it is written at a stop. Its times are those of the game's clock then.

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::interaction::{Referent, SavedInteraction, SavedPosture, SavedWay, if_any};
use crate::world::definition::{Band, Cell, Key};
use crate::world::people::AwaitedAnswer;
use crate::world::{
    Actor, Following, Glimpse, Goal, Id, Journey, Millis, Pause, Person, Pursuit, Request, Task,
    Timer, Undertaking, Voicing, World,
};

/// A [`Glimpse`] as it is written: who or what it was, and how they or its carrier looked.
#[derive(Serialize, Deserialize)]
struct SavedGlimpse(Key, Vec<String>);

fn looks(world: &World, id: Id) -> Vec<String> {
    let person = world[world.carrier(id).unwrap_or(id)].person();
    let Some(guise) = person.and_then(Person::guise) else {
        return Vec::new();
    };
    let disguise = guise.disguise.iter().map(|(look, _)| look);
    let looks = guise.figure.iter().chain(disguise);
    looks.map(|look| look.text().to_owned()).collect()
}

impl SavedGlimpse {
    fn of(world: &World, glimpse: Glimpse) -> Option<Self> {
        let id = world.still(glimpse)?;
        Some(Self(world[id].key.clone(), looks(world, id)))
    }

    fn read(&self, world: &World) -> Option<Glimpse> {
        let id = world.find(&self.0)?;
        (looks(world, id) == self.1).then(|| world.glimpse(id))
    }

    fn read_person(&self, world: &World) -> Option<Glimpse> {
        self.read(world).filter(|seen| world[seen.id].is_alive())
    }
}

/// A [`Request`] as it is written.
#[derive(Serialize, Deserialize)]
struct SavedRequest {
    asker: Key,
    interaction: SavedInteraction,
    expires: Millis,
    goods: Vec<Referent>,
    number: Option<u32>,
}

impl SavedRequest {
    fn of(world: &World, request: &Request) -> Option<Self> {
        let Request {
            asker,
            interaction,
            expires,
            goods,
            number,
        } = request;
        Some(Self {
            asker: key_of(world, asker.id())?,
            interaction: SavedInteraction::of(world, interaction.clone())?,
            expires: *expires,
            goods: Referent::of_all(world, goods)?,
            number: *number,
        })
    }

    fn read(self, world: &World, asker: Actor, delay: Millis) -> Option<Request> {
        let mut goods = Referent::find_all(world, &self.goods)?;
        goods.sort_unstable();
        Some(Request {
            asker,
            interaction: self.interaction.read(world)?,
            expires: self.expires + delay,
            goods,
            number: self.number,
        })
    }
}

/// A [`Goal`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedGoal {
    Join(Option<SavedPosture>),
    Do(SavedInteraction),
}

/// A [`Task`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedTask {
    Approach {
        target: Referent,
        target_parent: Option<Referent>,
        distance: Band,
        began: Millis,
        nearing: bool,
        goal: Box<SavedGoal>,
    },
    Trudge(SavedWay),
    Home,
    Travel(Referent, Vec<Cell>),
}

impl SavedTask {
    fn of(world: &World, task: Task) -> Option<Self> {
        Some(match task {
            Task::Approach(Pursuit {
                target,
                target_parent,
                distance,
                began,
                nearing,
                goal,
            }) => Self::Approach {
                target: Referent::of(world, target)?,
                target_parent: if_any(target_parent, |id| Referent::of(world, id))?,
                distance,
                began,
                nearing,
                goal: Box::new(match goal {
                    Goal::Join(posture) => SavedGoal::Join(posture.map(Into::into)),
                    Goal::Do(interaction) => {
                        SavedGoal::Do(SavedInteraction::of(world, interaction)?)
                    }
                }),
            },
            Task::Trudge(way) => Self::Trudge(SavedWay::of(world, way)?),
            Task::Home => Self::Home,
            Task::Travel(Journey { landmark, route }) => {
                Self::Travel(Referent::of(world, landmark)?, route)
            }
        })
    }

    fn read(self, world: &World) -> Option<Task> {
        Some(match self {
            Self::Approach {
                target,
                target_parent,
                distance,
                began,
                nearing,
                goal,
            } => Task::Approach(Pursuit {
                target: target.find(world)?,
                target_parent: if_any(target_parent, |parent| parent.find(world))?,
                distance,
                began,
                nearing,
                goal: match *goal {
                    SavedGoal::Join(posture) => Goal::Join(posture.map(Into::into)),
                    SavedGoal::Do(interaction) => Goal::Do(interaction.read(world)?),
                },
            }),
            Self::Trudge(way) => Task::Trudge(way.read(world)?),
            Self::Home => Task::Home,
            Self::Travel(landmark, route) => Task::Travel(Journey {
                landmark: landmark.find(world)?,
                route,
            }),
        })
    }
}

fn key_of(world: &World, id: Id) -> Option<Key> {
    world.exists(id).then(|| world[id].key.clone())
}

/// Whoever has a key, acting as they were when it was written.
fn actor_with(world: &World, key: &str) -> Option<Actor> {
    let id = world.find(key)?;
    if !world[id].is_alive() || !world[id].is_present() {
        return None;
    }
    world.sign_in(key).or_else(|| world.puppet(id))
}

/// What could not be taken up again.
pub(crate) enum Lapse {
    /// A request, with those who knew of it and are still there.
    Request {
        asker: Option<Id>,
        asked: Option<Id>,
    },
    Task(Id),
    Following(Id),
}

/// What a [`Person`] has beyond their body and their profile.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::world::saved) struct SavedPending {
    who: Key,
    room: Key,
    /// When play stopped for a player. `None` for one whose link was lost before that.
    paused_at: Option<Millis>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    requests: Vec<SavedRequest>,
    /// With the time that its step had still to take.
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<(SavedTask, Millis)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leader: Option<SavedGlimpse>,
    #[serde(skip_serializing_if = "is_default")]
    drivers: Vec<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attended: Option<SavedGlimpse>,
    /// With when the waiting ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    awaited: Option<(SavedGlimpse, Millis)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    companions_seen: Vec<SavedGlimpse>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mentioned: Vec<SavedGlimpse>,
    /// A creature's storyteller, and when their hold lapses.
    #[serde(skip_serializing_if = "is_default")]
    voicing: Option<(Key, Millis)>,
    #[serde(skip_serializing_if = "is_default")]
    knocks: Vec<Millis>,
    #[serde(skip_serializing_if = "is_default")]
    last_request_ended: Option<Millis>,
}

impl SavedPending {
    /// `None` for a creature that is in the middle of nothing.
    pub(in crate::world::saved) fn of(world: &World, id: Id) -> Option<Self> {
        let Person {
            requests,
            undertaking,
            following,
            drivers,
            awaited,
            companions_seen,
            mentioned,
            voicing,
            knocks,
            last_request_ended,
            pause,
            // These have records of their own, or follow from those.
            character: _,
            body,
            profile: _,
            guise: _,
            appearance: _,
            role: _,
            // These follow from the rest.
            guise_version: _,
            attended: _,
            addressers: _,
            asked: _,
            voices: _,
            // These matter for a moment, or to one connection.
            rebuffed: _,
            last_withdrawn: _,
            chosen: _,
            pages_as_if_away: _,
        } = world[id].person()?;
        let is_idle = undertaking.is_none()
            && following.is_none()
            && voicing.is_none()
            && body.attention.is_none();
        if !body.present || (is_idle && !world.is_player(id)) {
            return None;
        }
        let glimpses = |all: &[Glimpse]| {
            all.iter()
                .filter_map(|&one| SavedGlimpse::of(world, one))
                .collect()
        };
        let is_playing = world.is_player(id) && !world.has_lost_link(id);
        let step_left = match world.due(id, &Timer::Step) {
            Some(due) => Some(due.saturating_sub(world.now)),
            None => pause.map(|pause| pause.step_left),
        };
        let task = undertaking
            .as_ref()
            .and_then(|own| SavedTask::of(world, own.task.clone()));
        let awaited = awaited
            .as_deref()
            .filter(|awaited| awaited.room == world[id].node());
        Some(Self {
            who: world[id].key.clone(),
            room: world[world[id].node()].key.clone(),
            paused_at: pause
                .map(|pause| pause.since)
                .or(is_playing.then_some(world.now)),
            requests: requests
                .iter()
                .filter_map(|one| SavedRequest::of(world, one))
                .collect(),
            task: task.zip(step_left),
            leader: following.and_then(|own| SavedGlimpse::of(world, own.leader)),
            drivers: drivers.iter().filter_map(|&id| key_of(world, id)).collect(),
            attended: world
                .attention(id)
                .and_then(|other| SavedGlimpse::of(world, world.glimpse(other))),
            awaited: awaited.and_then(|own| Some((SavedGlimpse::of(world, own.from)?, own.until))),
            companions_seen: glimpses(companions_seen),
            mentioned: glimpses(mentioned),
            voicing: voicing.and_then(|own| Some((key_of(world, own.teller)?, own.until))),
            knocks: knocks.to_vec(),
            last_request_ended: *last_request_ended,
        })
    }

    /// Gives it back to its owner, so much later. With no `delay` it is too late for all but their memory. Returns
    /// what the world no longer allows.
    pub(in crate::world::saved) fn restore(
        mut self,
        world: &mut World,
        delay: Option<Millis>,
    ) -> Vec<Lapse> {
        let Some(actor) = actor_with(world, &self.who) else {
            return Vec::new();
        };
        let me = actor.id();
        let is_fresh = delay.is_some();
        let has_stayed = world[world[me].node()].key == self.room;
        self.restore_memory(world, me, delay.unwrap_or(0), has_stayed);
        let mut lapses = Vec::new();
        for saved in std::mem::take(&mut self.requests) {
            lapses.extend(restore_request(world, me, saved, delay));
        }
        let goes_on = is_fresh && has_stayed;
        if let Some(leader) = &self.leader {
            match leader.read_person(world) {
                Some(leader) if is_fresh => {
                    world.person_mut(me).following = Some(Following {
                        follower: actor,
                        leader,
                    })
                }
                _ => lapses.push(Lapse::Following(me)),
            }
        }
        let mut step_left = 0;
        if let Some((task, left)) = self.task {
            step_left = left;
            match task.read(world) {
                Some(task) if goes_on => {
                    world.person_mut(me).undertaking = Some(Box::new(Undertaking { actor, task }))
                }
                _ => lapses.push(Lapse::Task(me)),
            }
        }
        if goes_on {
            world.person_mut(me).drivers = self
                .drivers
                .iter()
                .filter_map(|key| world.find(key))
                .collect();
        }
        match self.paused_at {
            Some(since) if is_fresh => {
                world.person_mut(me).pause = Some(Pause { since, step_left })
            }
            _ if world.person(me).undertaking.is_some() => {
                world.set_timer(me, Timer::Step, step_left)
            }
            _ => {}
        }
        if let Some((teller, until)) = self.voicing
            && let Some(delay) = delay
            && let Some(teller) = actor_with(world, &teller).map(Actor::id)
        {
            world.person_mut(me).voicing = Some(Voicing {
                teller,
                until: until + delay,
            });
            world.person_mut(teller).voices.push(me);
        }
        lapses
    }

    /// What they attend to and have in mind, none of which needs anyone's consent.
    fn restore_memory(&self, world: &mut World, me: Id, delay: Millis, has_stayed: bool) {
        let glimpses =
            |all: &[SavedGlimpse]| all.iter().filter_map(|one| one.read(world)).collect();
        let companions_seen = glimpses(&self.companions_seen);
        let mentioned = glimpses(&self.mentioned);
        let stamp = world.stamp;
        let person = world.person_mut(me);
        person.companions_seen = companions_seen;
        person.mentioned = mentioned;
        person.knocks = self.knocks.as_slice().into();
        person.last_request_ended = self.last_request_ended;
        person.attended = stamp;
        // The body's record may name someone who had already been lost behind a mask.
        let attended = self.attended.as_ref().and_then(|saved| saved.read(world));
        if world
            .attention(me)
            .is_some_and(|id| attended.is_none_or(|seen| seen.id != id))
            && !world.lift_ear(me)
        {
            world.senses_mut(me).attention = None;
        }
        if let Some((from, until)) = &self.awaited
            && let Some(from) = from.read_person(world)
            && has_stayed
        {
            let room = world[me].node();
            world.person_mut(me).awaited = Some(Box::new(AwaitedAnswer {
                from,
                room,
                until: until + delay,
            }));
            world.person_mut(from.id).addressers.push(me);
        }
    }
}

fn restore_request(
    world: &mut World,
    asked: Id,
    saved: SavedRequest,
    delay: Option<Millis>,
) -> Option<Lapse> {
    // It was made by a command that has been undone.
    if saved.number > Some(world.body(asked).requests_received) {
        return None;
    }
    let asker = actor_with(world, &saved.asker);
    let lapse = Lapse::Request {
        asker: asker.map(Actor::id),
        asked: saved.number.map(|_| asked),
    };
    let Some(request) = asker.and_then(|asker| saved.read(world, asker, delay?)) else {
        return Some(lapse);
    };
    world.person_mut(request.asker.id()).asked.push(asked);
    world.person_mut(asked).requests.push(request);
    None
}
