//! What becomes of an event that has a storyteller behind it: whom it is kept from, and who is named for it.

use std::rc::Rc;

use super::remit::Remit;
use crate::perception::{PerceptionCache, View};
use crate::sessions::{Author, Sessions};
use crate::text::{ROLL_MARK, StoryMark, Style, plain};
use crate::world::event::{Event, Genre};
use crate::world::{Id, World};

/// The storyteller behind one event.
pub(super) struct Narrator {
    /// Whose hand it is.
    pub(super) teller: Id,
    /// `None` if they have lost it since they took a creature's voice.
    pub(super) remit: Option<Remit>,
}

impl Narrator {
    pub(super) fn new(world: &World, sessions: &Sessions, teller: Id) -> Self {
        Self {
            teller,
            remit: Remit::of(world, sessions, teller),
        }
    }

    /// Their own words go only where their remit does. That a creature sits down is there for anyone to see.
    pub(super) fn lets_read(&self, world: &World, event: &Event, reader: Id) -> bool {
        if !event.personal {
            return !(world.blocked(self.teller, reader)
                && event.involved().any(|id| id == reader));
        }
        let is_meant = event.only.is_empty() || event.only.contains(&reader);
        let reaches = |remit: &Remit| remit.reaches(world, reader);
        is_meant && self.remit.as_ref().is_some_and(reaches)
    }

    /// Whom a report of the line is about.
    pub(super) fn author(&self, world: &World, event: &Event) -> (Id, Author) {
        let author = Author {
            key: world[self.teller].key.clone(),
            wrote_it: event.personal,
            // Staff can be blocked by name. Anyone else may be known only as a voice.
            was_unseen: !self.remit.as_ref().is_some_and(Remit::is_staff),
        };
        (self.teller, author)
    }
}

/// An event's text, marked as a story's.
pub(super) fn with_mark(event: &Event, text: &str) -> String {
    let mark = if event.only.is_empty() {
        StoryMark::Open
    } else {
        StoryMark::Private
    };
    // A storyteller can write the dice's mark after their own, but never before it.
    if event.genre == Genre::Roll {
        let dice = Style::Aside.paint(ROLL_MARK);
        if let Some(roll) = text.strip_prefix(&dice) {
            return dice + &mark.on(roll);
        }
    }
    mark.on(text)
}

/// Lets readers find out who is narrating: staff by name, and anyone else as each reader knows them.
pub(super) fn sign(
    world: &World,
    cache: &PerceptionCache,
    sessions: &mut Sessions,
    remit: &Remit,
    readers: &[Id],
) {
    let name: Rc<str> = world.name_of(remit.teller).into();
    let teller = remit.teller.id();
    for &reader in readers {
        let byline = if remit.is_staff() || reader == teller {
            name.clone()
        } else {
            plain(&View::of(world, cache, reader).a(teller)).into()
        };
        if let Some(session) = sessions.get_mut(reader) {
            session.story.note_narrator(byline, world.now);
        }
    }
}
