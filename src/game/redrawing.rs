//! Keeps clients' pictures true. Soon after anything has happened, each is compared with how things now stand, and
//! those that may be out of date are drawn again. A command pays only for noting that a round is due.

use rustc_hash::FxHashMap;

use super::feeds;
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

/// When pictures are to be looked over.
#[derive(Default)]
pub(super) struct RedrawSchedule {
    /// The next round, if one is needed.
    pub(super) due: Option<Millis>,
    latest: Millis,
}

impl RedrawSchedule {
    /// Something has happened, which may have changed any picture.
    pub(super) fn note_activity(&mut self, now: Millis) {
        self.due = Some(now.max(self.latest + BETWEEN_ROUNDS_MS));
    }

    /// A round is over, and another is needed at `next` even if nothing happens.
    pub(super) fn note_round(&mut self, now: Millis, next: Option<Millis>) {
        self.latest = now;
        self.due = next.map(|next| next.max(now + BETWEEN_ROUNDS_MS));
    }
}

/// A picture that may be out of date. The least is drawn first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StalePicture {
    /// Whoever has just moved, or turned to a scene, is the likeliest to be looking.
    is_viewer_unchanged: bool,
    drawn_at: Millis,
    viewer: Id,
}

/// Runs one round, and returns when the next is needed.
pub(super) fn redraw(context: &mut Context) -> Option<Millis> {
    let (mut stale, mut next) = survey(context);
    stale.sort_unstable();
    let mut work = 0;
    let mut work_by_room: FxHashMap<Id, usize> = FxHashMap::default();
    for StalePicture { viewer, .. } in stale {
        let room = context.world[viewer].node();
        let work_in_room = work_by_room.entry(room).or_default();
        if work >= MOST_WORK || *work_in_room >= MOST_WORK_IN_A_ROOM {
            next = Some(context.world.now);
            continue;
        }
        let cost = work_of_picture(&context.world, room);
        work += cost;
        *work_in_room += cost;
        feeds::feed_all(context, viewer);
    }
    next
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
            });
        }
    }
    lapses.extend(rooms.values().filter_map(|stamp| stamp.good_until(world)));
    (stale, lapses.into_iter().min())
}
