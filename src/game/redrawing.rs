//! Keeps clients' pictures true. Soon after anything has happened, each is compared with how things now stand, and
//! those that may be out of date are drawn again. A command pays only for noting that a round is due.
//!
//! A round is drawn in turns of a few pictures, so that no command waits for all of it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::perception::{OwnStamp, RoomStamp};
use crate::world::{Id, Millis, World};

/// The least time between two rounds.
const BETWEEN_ROUNDS_MS: Millis = 100;
/// A picture's work is counted in the people in its room, with this many more for the room itself.
const WORK_OF_A_ROOM: usize = 20;
/// So many things, each of which is searched for like names, count as one person.
const THINGS_TO_A_PERSON: usize = 10;
/// The most work in one round, for one room and in all. The rest wait for the next.
const MOST_WORK_IN_A_ROOM: usize = 1000;
const MOST_WORK: usize = 3000;
/// A turn ends once it has had this much work.
const WORK_IN_A_TURN: usize = 80;
const BETWEEN_TURNS_MS: Millis = 1;
/// For a client that takes the room's exits and its requests, and no picture.
const WORK_WITHOUT_PICTURE: usize = 2;

/// When pictures are to be looked over, and which are waiting to be drawn.
#[derive(Default)]
pub(super) struct RedrawSchedule {
    /// The next round, if one is needed.
    pub(super) round_due: Option<Millis>,
    latest_round: Millis,
    turns: VecDeque<Vec<Id>>,
    turn_due: Millis,
}

/// What a survey has found to do.
#[derive(Default)]
pub(super) struct RedrawRound {
    /// Whose pictures are drawn together.
    turns: VecDeque<Vec<Id>>,
    /// When another round is needed, even if nothing happens.
    next: Option<Millis>,
}

impl RedrawSchedule {
    /// Something has happened, which may have changed any picture.
    pub(super) fn note_activity(&mut self, now: Millis) {
        self.round_due = Some(now.max(self.latest_round + BETWEEN_ROUNDS_MS));
    }

    /// It takes the place of what is left of the last round, since those pictures are still out of date.
    pub(super) fn begin(&mut self, now: Millis, round: RedrawRound) {
        self.latest_round = now;
        self.round_due = round.next.map(|next| next.max(now + BETWEEN_ROUNDS_MS));
        self.turns = round.turns;
        self.turn_due = now;
    }

    pub(super) fn turn_due(&self) -> Option<Millis> {
        (!self.turns.is_empty()).then_some(self.turn_due)
    }

    pub(super) fn take_turn(&mut self, now: Millis) -> Vec<Id> {
        self.turn_due = now + BETWEEN_TURNS_MS;
        self.turns.pop_front().unwrap_or_default()
    }
}

/// A picture that may be out of date. The least is drawn first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StalePicture {
    /// Whoever has just moved, or turned to a scene, is the likeliest to be looking.
    is_viewer_unchanged: bool,
    drawn_at: Millis,
    viewer: Id,
    is_declined: bool,
}

pub(super) fn plan_round(context: &Context) -> RedrawRound {
    let world = &context.world;
    let (mut stale, mut next) = survey(context);
    stale.sort_unstable();
    let mut turns = VecDeque::new();
    let mut turn = Vec::new();
    let (mut work, mut work_in_turn) = (0, 0);
    let mut work_by_room: FxHashMap<Id, usize> = FxHashMap::default();
    for picture in stale {
        let room = world[picture.viewer].node();
        let work_in_room = work_by_room.entry(room).or_default();
        if work >= MOST_WORK || *work_in_room >= MOST_WORK_IN_A_ROOM {
            next = Some(world.now);
            continue;
        }
        let cost = if picture.is_declined {
            WORK_WITHOUT_PICTURE
        } else {
            work_of_picture(world, room)
        };
        work += cost;
        *work_in_room += cost;
        work_in_turn += cost;
        turn.push(picture.viewer);
        if work_in_turn >= WORK_IN_A_TURN {
            work_in_turn = 0;
            turns.push_back(std::mem::take(&mut turn));
        }
    }
    if !turn.is_empty() {
        turns.push_back(turn);
    }
    RedrawRound { turns, next }
}

fn work_of_picture(world: &World, room: Id) -> usize {
    let people = world.room(room).people.len();
    let things = world.subtree(room).len().saturating_sub(people);
    WORK_OF_A_ROOM + people + things / THINGS_TO_A_PERSON
}

/// The pictures that may be out of date, and when time alone may next make one so.
fn survey(context: &Context) -> (Vec<StalePicture>, Option<Millis>) {
    let world = &context.world;
    let mut rooms: FxHashMap<Id, RoomStamp> = FxHashMap::default();
    let mut stale = Vec::new();
    let mut lapses = Vec::new();
    for (viewer, session) in context.sessions.all() {
        let Some(data) = &session.data else { continue };
        let room = world[viewer].node();
        let shared = *rooms
            .entry(room)
            .or_insert_with(|| RoomStamp::of(world, room));
        let own = OwnStamp::of(world, viewer);
        lapses.extend(own.good_until());
        if data.stamps != Some((shared, own)) {
            stale.push(StalePicture {
                is_viewer_unchanged: data.stamps.is_some_and(|(_, earlier)| earlier == own),
                drawn_at: data.drawn_at,
                viewer,
                is_declined: data.declines_picture,
            });
        }
    }
    lapses.extend(rooms.values().filter_map(|stamp| stamp.good_until(world)));
    (stale, lapses.into_iter().min())
}
