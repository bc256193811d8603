//! Reading the calendar, signing up for events and talking about them.

use super::hosting::{CalendarReading, EventChange, cancel, change, create, zone_advice};
use super::showing::{
    ListRow, ThreadPage, behind_bars, listing, marks_in, name_of, save_marks, titled, zone_of,
};
use super::typed::{
    answer_with, number_and_text, number_in, order_in, text_in, without_page, writer_of,
};
use crate::commands::community::check_not_a_guest;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, cardinal, duration};
use crate::messages::{CalendarEvent, Missive, full_date, keys, read_missive, withdraw_reply};
use crate::narration::lines;
use crate::resolve::Refusal;
use crate::rules::messages::{Quota, add_reply, alert, new_missive};
use crate::world::World;

pub(in crate::commands) const EVENTS: &[Verb] = &[Verb {
    names: &["events", "event"],
    usage: "events [past]\nevent NUMBER\nevent join|leave NUMBER\nevent reply NUMBER=TEXT\nevent new TITLE=WHEN[/DESCRIPTION]\n\
            event time|title|describe NUMBER=NEW\nevent web NUMBER=on|off\nevent cancel NUMBER[=REASON]",
    help: "What is planned, with every time in your own zone: 'set timezone Europe/London'. If you join an event, you are \
           reminded when you log in that day, half an hour before and as it begins, and you get a letter if it is moved or \
           cancelled.\n\
           Anyone can host up to five, as in 'event new Harvest ball=friday 8pm/Masks, please'. '8 jan 20:00', 'tomorrow \
           noon' and 'in 2 hours' work too. The game's web pages show an event's title, time, host and description, \
           unless you turn that off. Staff can cancel any event, and 'event remove NUMBER.REPLY' takes a reply away.",
    handler: Handler::Run(|context, command| answer_with(context, command, events)),
}];

const MOST_GUESTS: usize = 100;

/// Which part of the calendar is listed.
#[derive(PartialEq)]
enum CalendarPart {
    Coming,
    Past,
}

fn events(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let (order, rest) = order_in(command.rest);
    match &*order {
        "" | "list" | "page" | "upcoming" => list(context, command, CalendarPart::Coming),
        "past" => list(context, command, CalendarPart::Past),
        "join" | "signup" => sign_up(context, command, rest, true),
        "leave" => sign_up(context, command, rest, false),
        "reply" => reply(context, command, rest),
        "remove" => remove_reply(context, command, rest),
        "new" | "create" | "add" => create(context, command, rest),
        "time" | "move" => change(context, command, rest, EventChange::Time),
        "title" => change(context, command, rest, EventChange::Title),
        "describe" => change(context, command, rest, EventChange::Description),
        "web" => change(context, command, rest, EventChange::Publicity),
        "cancel" | "delete" => cancel(context, command, rest),
        _ => match number_in(without_page(command.rest).0) {
            Some(number) => show(context, command, number),
            None => Err(
                "Try 'events', 'event NUMBER', 'event join NUMBER' or 'event new TITLE=WHEN'."
                    .into(),
            ),
        },
    }
}

fn list(context: &mut Context, command: &Command, part: CalendarPart) -> Result<String, Refusal> {
    let world = &context.world;
    let CalendarReading { reader, calendar } = CalendarReading::load(context, command)?;
    let marks = marks_in(context, &reader, keys::EVENTS)?;
    let mut events = reader.threads(world, &calendar);
    events.retain(|event| event.detail.is_over(world.date()) == (part == CalendarPart::Past));
    events.sort_by_key(|event| event.detail.starts);
    let (again, when_empty) = match part {
        CalendarPart::Coming => (
            "events",
            "Nothing is planned. 'event new TITLE=WHEN' plans something.",
        ),
        CalendarPart::Past => ("events past", "There have been no events."),
    };
    if events.is_empty() {
        return Ok(when_empty.to_owned());
    } else if part == CalendarPart::Past {
        events.reverse();
    }
    let mut rows = Vec::new();
    for event in events {
        let mut row = ListRow::with_replies(world, &reader, &marks, event);
        if event.detail.is_cancelled {
            row.notes = vec!["cancelled".to_owned()];
        } else if event.detail.guests.contains(reader.key()) {
            row.notes.push("joined".to_owned());
        }
        rows.push(row);
    }
    let zone = zone_of(world, command.me());
    let about = |number, missive: &Missive| {
        let starts = calendar
            .get(number)
            .map(|event| event.detail.starts)
            .unwrap_or_default();
        format!(
            "{}, with {}",
            full_date(starts, &zone),
            name_of(world, missive.by.as_ref())
        )
    };
    Ok(lines([
        listing(context, &rows, without_page(command.rest).1, again, about)?,
        format!(
            "'event NUMBER' shows one.{}",
            zone_advice(world, command.me())
        ),
    ]))
}

/// "in two days", "an hour ago" or "cancelled".
fn standing_of(world: &World, event: &CalendarEvent) -> String {
    let wait = event.starts.duration_since(world.date());
    let length = duration(wait.unsigned_abs().as_secs().max(1).next_multiple_of(60) * 1000);
    if event.is_cancelled {
        "cancelled".to_owned()
    } else if wait.is_positive() {
        format!("in {length}")
    } else {
        format!("{length} ago")
    }
}

fn show(context: &mut Context, command: &Command, number: u64) -> Result<String, Refusal> {
    let own = CalendarReading::load(context, command)?;
    let event = own.event(&context.world, number)?;
    let mut marks = marks_in(context, &own.reader, keys::EVENTS)?;
    let again = format!("event {number}");
    let page = ThreadPage::read(
        context,
        &own.reader,
        &mut marks,
        &own.calendar,
        &event,
        without_page(command.rest).1,
        &again,
    )?;
    save_marks(context, &own.reader, keys::EVENTS, marks)?;
    let world = &context.world;
    let zone = zone_of(world, command.me());
    let mut guests = Vec::new();
    for guest in event
        .detail
        .guests
        .iter()
        .filter(|guest| world.cast().get(guest).is_some())
    {
        guests.push(name_of(world, Some(guest)));
    }
    let mut company = match guests.len() {
        0 => "Nobody has signed up.".to_owned(),
        _ => format!("Signed up: {}.", and_list(&guests)),
    };
    let is_expected =
        own.reader.wrote(&event.opening) || event.detail.guests.contains(own.reader.key());
    if !is_expected && event.detail.is_on(world.date()) {
        company += &format!(" 'event join {number}' adds you.");
    }
    let host = name_of(world, event.opening.by.as_ref());
    Ok(lines([
        titled(&format!("Event {number}"), &page.opening.title),
        format!(
            "{} ({}), with {host}.",
            full_date(event.detail.starts, &zone),
            standing_of(world, &event.detail)
        ),
        behind_bars(&page.opening.text),
        company,
        page.numbered_replies(world, &zone),
    ]))
}

fn sign_up(
    context: &mut Context,
    command: &Command,
    typed: &str,
    is_coming: bool,
) -> Result<String, Refusal> {
    check_not_a_guest(context, command)?;
    let own = CalendarReading::load(context, command)?;
    let number = match typed {
        "" => marks_in(context, &own.reader, keys::EVENTS)?.current,
        _ => number_in(typed),
    };
    let number = number.ok_or("Give its number: 'event join 3'.")?;
    let mut event = own.live_event(&context.world, number)?;
    let me = own.reader.key().clone();
    let guests = &mut event.detail.guests;
    guests.retain(|guest| context.world.cast().get(guest).is_some());
    match (is_coming, guests.contains(&me)) {
        _ if own.reader.wrote(&event.opening) => {
            return Err(format!("You are its host. 'event cancel {number}' calls it off.").into());
        }
        (true, true) => return Err("You have signed up for that already.".into()),
        (false, false) => return Err("You have not signed up for that.".into()),
        (true, false) if guests.len() >= MOST_GUESTS => {
            return Err(format!(
                "That event is full, with {} signed up.",
                cardinal(MOST_GUESTS)
            )
            .into());
        }
        (true, false) => guests.push(me),
        (false, true) => guests.retain(|guest| *guest != me),
    }
    let when = full_date(event.detail.starts, &zone_of(&context.world, command.me()));
    let title = read_missive(&context.archive, event.opening.id)?.title;
    own.save(context, event, &title);
    Ok(if is_coming {
        format!("You sign up for event {number}, on {when}. You will be reminded.")
    } else {
        format!("You are no longer signed up for event {number}.")
    })
}

fn reply(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    const EXAMPLE: &str = "event reply 3=I may be late";
    let writer = writer_of(context, command, Quota::Posts)?;
    let own = CalendarReading::load(context, command)?;
    let (number, text) = number_and_text(
        typed,
        marks_in(context, &writer, keys::EVENTS)?.current,
        EXAMPLE,
    )?;
    let mut event = own.event(&context.world, number)?;
    let missive = new_missive(
        &context.world,
        Some(writer.key()),
        "",
        &text_in(text, EXAMPLE)?,
    );
    let title = read_missive(&context.archive, event.opening.id)?.title;
    let posting = add_reply(context, &mut event, &missive)?.clone();
    let news = format!(
        "{} has replied to an event ('event {number}')",
        writer.character.name.text()
    );
    alert(context, "", |world, other| {
        other.follows(world, &event, &posting).then(|| news.clone())
    });
    own.save(context, event, &title);
    Ok(format!("You reply to event {number}."))
}

fn remove_reply(context: &mut Context, command: &Command, typed: &str) -> Result<String, Refusal> {
    const ADVICE: &str = "Say which reply: 'event remove 3.1' is the first to event 3. 'event cancel 3' calls that off.";
    let (number, reply) = typed.split_once(['.', '/']).ok_or(ADVICE)?;
    let own = CalendarReading::load(context, command)?;
    let mut event = own.event(&context.world, number_in(number).ok_or(ADVICE)?)?;
    let wanted: usize = reply.parse().map_err(|_| ADVICE)?;
    let posting = own.reader.reply(&context.world, &event, wanted)?.clone();
    let is_own = own.reader.wrote(&posting);
    if !is_own && !own.reader.is_staff() {
        return Err("You can remove only what you wrote.".into());
    }
    let title = read_missive(&context.archive, event.opening.id)?.title;
    withdraw_reply(&mut context.archive, &mut event, posting.id);
    own.save(context, event, &title);
    if !is_own {
        context.audit(
            command.actor,
            format!("remove reply {typed} from the events"),
        );
    }
    Ok("You remove that reply.".to_owned())
}
