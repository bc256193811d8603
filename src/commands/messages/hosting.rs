//! Planning, changing and cancelling events.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::showing::zone_of;
use super::typed::{number_and_text, optional_text_in, title_in, writer_of};
use crate::archive::Unread;
use crate::commands::verb::Command;
use crate::commands::yourself::read_switch;
use crate::context::Context;
use crate::messages::{
    Calendar, CalendarEvent, Thread, discard, full_date, keys, load, read_missive, read_time,
    rewrite, write_missive,
};
use crate::resolve::{Outcome, Refusal};
use crate::rules::expression::check_voice;
use crate::rules::messages::{
    MessageReader, Outgoing, Quota, alert, new_missive, send_letter, update_reminder,
};
use crate::world::{Id, World};

const MOST_PLANNED: usize = 100;
const MOST_HOSTED: usize = 5;
/// Of events that are over or cancelled, with their replies.
const MOST_PAST_POSTINGS: usize = 200;
const FURTHEST_AHEAD: SignedDuration = SignedDuration::from_hours(366 * 24);

/// The calendar, as one character has it.
pub(super) struct CalendarReading {
    /// Who.
    pub(super) reader: MessageReader,
    /// As it was read.
    pub(super) calendar: Calendar,
}

/// What a host changes.
#[derive(PartialEq)]
pub(super) enum EventChange {
    Time,
    Title,
    Description,
    Publicity,
}

impl CalendarReading {
    pub(super) fn load(context: &Context, command: &Command) -> Result<Self, Unread> {
        Ok(Self {
            reader: MessageReader::of(context, command.actor),
            calendar: load(&context.archive, keys::EVENTS)?,
        })
    }

    /// A copy of an event that the reader sees.
    pub(super) fn event(
        &self,
        world: &World,
        number: u64,
    ) -> Result<Thread<CalendarEvent>, Refusal> {
        match self.calendar.get(number) {
            Some(event) if self.reader.sees(world, &event.opening) => Ok(event.clone()),
            _ => Err("There is no such event. 'events' lists them.".into()),
        }
    }

    /// The same, of one that is neither over nor cancelled.
    pub(super) fn live_event(
        &self,
        world: &World,
        number: u64,
    ) -> Result<Thread<CalendarEvent>, Refusal> {
        let event = self.event(world, number)?;
        if event.detail.is_cancelled {
            return Err("That event has been cancelled.".into());
        } else if event.detail.is_over(world.date()) {
            return Err("That event is over.".into());
        }
        Ok(event)
    }

    /// Saves the calendar with an event that is new or changed. This changes the world, so no read may follow it.
    pub(super) fn save(mut self, context: &mut Context, event: Thread<CalendarEvent>, title: &str) {
        update_reminder(&mut context.world, &event, title);
        self.calendar.restore(event);
        let now = context.world.date();
        self.calendar.keep_only(|event| event.detail.is_on(now));
        let lost = self
            .calendar
            .make_room(context.world.cast(), MOST_PAST_POSTINGS, |event| {
                event.detail.is_cancelled
            });
        discard(&mut context.archive, &lost);
        context.archive.put(keys::EVENTS, &self.calendar);
    }
}

/// A sentence to add for someone who has chosen no zone.
pub(super) fn zone_advice(world: &World, me: Id) -> &'static str {
    match world.profile(me).time_zone {
        Some(_) => "",
        None => " Times are in UTC until you 'set timezone Europe/London', or wherever you are.",
    }
}

fn time_in(
    world: &World,
    me: Id,
    typed: &str,
    instead_of: Option<Timestamp>,
) -> Result<Timestamp, Refusal> {
    let starts = read_time(typed, &zone_of(world, me), world.date(), instead_of)
        .map_err(|miss| miss.to_string())?;
    if starts.duration_since(world.date()) > FURTHEST_AHEAD {
        return Err("An event can be planned up to a year ahead.".into());
    }
    Ok(starts)
}

fn check_room(world: &World, own: &CalendarReading) -> Outcome {
    let mut planned: Vec<_> = own.calendar.threads().iter().collect();
    planned.retain(|event| event.detail.is_on(world.date()) && !event.is_orphan(world.cast()));
    let hosted = planned
        .iter()
        .filter(|event| own.reader.plays(world, event.opening.by.as_ref()));
    if planned.len() >= MOST_PLANNED {
        return Err(format!("The calendar is full, with {MOST_PLANNED} events to come.").into());
    } else if hosted.count() >= MOST_HOSTED && !own.reader.is_staff() {
        return Err(format!("You can have up to {MOST_HOSTED} events planned at once.").into());
    }
    Ok(())
}

pub(super) fn create(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    let me = command.me();
    let (title, rest) = typed
        .split_once('=')
        .ok_or("Give a title and a time: 'event new Harvest ball=friday 8pm/Masks, please'.")?;
    let (when, description) = rest.split_once('/').unwrap_or((rest, ""));
    let title = title_in(title)?;
    let starts = time_in(&context.world, me, when, None)?;
    let description = optional_text_in(description)?;
    let host = writer_of(context, command, Quota::Events)?;
    let mut own = CalendarReading::load(context, command)?;
    check_room(&context.world, &own)?;
    let missive = new_missive(&context.world, Some(host.key()), title, &description);
    let opening = write_missive(&mut context.archive, &missive, context.world.now)?;
    let detail = CalendarEvent {
        starts,
        guests: Vec::new(),
        is_public: true,
        is_cancelled: false,
    };
    let number = own.calendar.add(opening.clone(), Vec::new(), detail);
    let event = own.event(&context.world, number)?;
    own.save(context, event, title);
    let news = format!(
        "{} has planned an event ('event {number}')",
        host.character.name.text()
    );
    alert(context, title, |world, other| {
        (!other.wrote(&opening) && other.sees(world, &opening)).then(|| news.clone())
    });
    let world = &context.world;
    Ok(format!(
        "Event {number} is planned for {}. It is on the game's web pages too, unless you type 'event web {number}=off'.{}",
        full_date(starts, &zone_of(world, me)),
        zone_advice(world, me)
    ))
}

/// An event that the typist may change, and whether that is because they are staff.
fn own_event(
    context: &Context,
    own: &CalendarReading,
    number: u64,
) -> Result<(Thread<CalendarEvent>, bool), Refusal> {
    let event = own.live_event(&context.world, number)?;
    let is_anothers = !own.reader.wrote(&event.opening);
    if is_anothers && !own.reader.is_staff() {
        return Err("Only its host and the staff can change an event.".into());
    }
    Ok((event, is_anothers))
}

/// Writes to all who are expected at an event, from whoever has changed it.
fn tell_guests(
    context: &mut Context,
    from: &MessageReader,
    event: &Thread<CalendarEvent>,
    subject: &str,
    text: &str,
) -> Outcome {
    let mut readers = event.detail.guests.clone();
    readers.extend(event.opening.by.clone());
    readers.retain(|reader| reader != from.key());
    let missive = new_missive(&context.world, Some(from.key()), subject, text);
    Ok(send_letter(
        context,
        &Outgoing {
            missive,
            readers: &readers,
            enclosed: Vec::new(),
        },
    )?)
}

pub(super) fn change(
    context: &mut Context,
    command: &Command,
    typed: &str,
    what: EventChange,
) -> Result<String, Refusal> {
    let me = command.me();
    let (number, new) = number_and_text(typed, None, "event time 3=saturday 8pm")?;
    let own = CalendarReading::load(context, command)?;
    let (mut event, is_anothers) = own_event(context, &own, number)?;
    let mut missive = read_missive(&context.archive, event.opening.id)?;
    // Nothing keeps a host from taking their event off the web.
    if what != EventChange::Publicity {
        writer_of(context, command, Quota::Events)?;
    }
    let mut answer = format!("Event {number} is changed.");
    match what {
        EventChange::Title | EventChange::Description if is_anothers => {
            return Err("Only its host can change what an event says. You can move it, cancel it or take it off the web.".into());
        }
        EventChange::Title => title_in(new)?.clone_into(&mut missive.title),
        EventChange::Description => missive.text = optional_text_in(new)?,
        EventChange::Time => {
            event.detail.starts = time_in(&context.world, me, new, Some(event.detail.starts))?;
            // In the letter, the host's own zone would tell where they live.
            let in_utc = full_date(event.detail.starts, &TimeZone::UTC);
            let text =
                format!("It is now on {in_utc}. 'event {number}' shows that in your own time.");
            tell_guests(
                context,
                &own.reader,
                &event,
                &format!("Moved: {}", missive.title),
                &text,
            )?;
            answer = format!(
                "Event {number} is moved to {}.",
                full_date(event.detail.starts, &zone_of(&context.world, me))
            );
        }
        EventChange::Publicity => {
            event.detail.is_public = read_switch(new)?.ok_or("That is either 'on' or 'off'.")?;
            if event.detail.is_public && is_anothers {
                return Err("Only its host can put an event on the web.".into());
            } else if event.detail.is_public {
                check_voice(context, me)?;
            }
            let is = if event.detail.is_public {
                "is"
            } else {
                "is not"
            };
            answer = format!("Event {number} {is} on the game's web pages.");
        }
    }
    rewrite(&mut context.archive, event.opening.id, &missive);
    own.save(context, event, &missive.title);
    if is_anothers {
        context.audit(command.actor, format!("event {}", command.rest));
    }
    Ok(answer)
}

/// A mute stops only the giving of a reason. When staff cancel another's event, its words go too.
pub(super) fn cancel(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    let (number, reason) = number_and_text(typed, None, "event cancel 3=I am unwell")?;
    let own = CalendarReading::load(context, command)?;
    let (mut event, is_anothers) = own_event(context, &own, number)?;
    let mut missive = read_missive(&context.archive, event.opening.id)?;
    let mut text = format!("Event {number} is cancelled.");
    if !reason.is_empty() {
        check_voice(context, command.me())?;
        text += &format!("\n\n{}", optional_text_in(reason)?);
    }
    tell_guests(
        context,
        &own.reader,
        &event,
        &format!("Cancelled: {}", missive.title),
        &text,
    )?;
    if is_anothers {
        "(removed by staff)".clone_into(&mut missive.title);
        missive.text.clear();
        rewrite(&mut context.archive, event.opening.id, &missive);
        context.audit(command.actor, format!("cancel event {number}"));
    }
    event.detail.is_cancelled = true;
    own.save(context, event, &missive.title);
    Ok(format!(
        "Event {number} is cancelled, and all who were expected have a letter."
    ))
}
