//! Reminding those who are on that an event is about to begin, and that it has.

use jiff::SignedDuration;

use super::writing::alert;
use crate::context::Context;
use crate::english::duration;
use crate::messages::{CalendarEvent, Thread};
use crate::world::{Millis, Reminder, World};

const WARNING: SignedDuration = SignedDuration::from_mins(30);
/// A reminder that the server was down for is not given later than this.
const TOO_LATE: SignedDuration = SignedDuration::from_mins(5);
const MINUTE_MS: Millis = 60_000;

/// Brings the reminder of an event up to date with it.
pub fn update_reminder(world: &mut World, event: &Thread<CalendarEvent>, title: &str) {
    let starts = event.detail.starts;
    let now = world.date();
    match &event.opening.by {
        Some(host) if starts > now && !event.detail.is_cancelled => world.set_reminder(Reminder {
            event: event.number,
            due: if starts - WARNING > now {
                starts - WARNING
            } else {
                starts
            },
            starts,
            title: title.to_owned(),
            host: host.clone(),
            guests: event.detail.guests.clone(),
        }),
        _ => world.cancel_reminder(event.number),
    }
}

/// When, on the game's clock, the reminders must next be looked at. That is each minute at least, in case the date has
/// been set meanwhile.
pub fn next_reminder_at(world: &World) -> Option<Millis> {
    let due = world.community.next_reminder()?.due.as_millisecond() - world.date_offset;
    let next_minute = (world.now + 1).next_multiple_of(MINUTE_MS);
    Some(due.max(0).cast_unsigned().min(next_minute))
}

/// Gives a reminder that has come due and been cancelled, and sets the next if its event has yet to begin.
pub fn give_reminder(context: &mut Context, reminder: Reminder) {
    let wait = reminder.starts.duration_since(context.world.date());
    if wait < -TOO_LATE {
        return;
    }
    let number = reminder.event;
    let news = if wait.is_positive() {
        let wait = duration((wait.as_millis() as Millis).next_multiple_of(MINUTE_MS));
        format!("Event {number} begins in {wait}")
    } else {
        format!("Event {number} is beginning")
    };
    alert(context, &reminder.title, |world, reader| {
        let is_expected = *reader.key() == reminder.host || reminder.guests.contains(reader.key());
        (is_expected && reader.sees_writing(world, Some(&reminder.host), world.now))
            .then(|| news.clone())
    });
    if wait.is_positive() {
        context.world.set_reminder(Reminder {
            due: reminder.starts,
            ..reminder
        });
    }
}
