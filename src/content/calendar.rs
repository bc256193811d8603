//! Reads the world's calendar, and checks what names its times and days.

use rustc_hash::FxHashSet;

use super::area::Area;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use crate::world::definition::{Almanac, Condition, LIGHT, TimeOfDay};

/// The most days of the week, months or parts of the day.
const MOST_NAMES: usize = 100;

/// `None` if it is at fault.
pub(super) fn read(reader: &Reader, areas: &[Area]) -> Option<Almanac> {
    let mut written = areas.iter().filter_map(|area| area.entry.get("calendar"));
    let Some(node) = written.next() else {
        return Some(Almanac::default());
    };
    for other in written {
        reader.faults.error(
            other,
            "another area has a `calendar` already",
            "keep one of them",
        );
    }
    let mut calendar: Almanac = reader.read(node, Rule::Plain)?;
    if node.get("parts").is_none() {
        // The usual parts are stretched over a day of any length.
        let usual = Almanac::default().day_length();
        let own = calendar.day_length();
        for part in &mut calendar.parts {
            part.from.0 = part.from.0 * own / usual;
        }
    }
    check_names(reader, &calendar, node);
    check_parts(reader, &calendar, node.field("parts"));
    check_start(reader, &calendar, node.field("starts").without_some());
    Some(calendar)
}

fn check_names(reader: &Reader, calendar: &Almanac, node: Node) {
    let mut names = FxHashSet::default();
    for list in ["days", "months", "parts"]
        .into_iter()
        .filter_map(|list| node.get(list))
    {
        if let Some(excess) = list.items().nth(MOST_NAMES) {
            reader.faults.error(
                excess,
                format!("a calendar cannot have more than {MOST_NAMES} of these"),
                "list fewer",
            );
        }
        for item in list.items() {
            let at = item.get("name").unwrap_or(item);
            let name = at.word().unwrap_or_default();
            if name.is_empty() {
                reader.faults.error(
                    at,
                    "this cannot be empty",
                    "write a word between the quotes",
                );
            } else if !names.insert(name.clone()) {
                reader.duplicate(at, "name", &name);
            }
        }
    }
    if calendar.months.is_empty()
        && let Some(year) = node.get("year")
    {
        reader.faults.error(
            year,
            "a calendar with no months has no years",
            "add `months`",
        );
    }
}

fn check_parts(reader: &Reader, calendar: &Almanac, list: Node) {
    let mut latest = None;
    for (part, node) in calendar
        .parts
        .iter()
        .zip(list.items().filter(|node| node.get("from").is_some()))
    {
        check_time(reader, calendar, part.from, node.field("from"));
        if Some(part.from) <= latest {
            let help = "list them from the earliest; the last runs on past midnight";
            reader.faults.error(
                node.field("from"),
                "the parts of the day are out of order",
                help,
            );
        }
        latest = Some(part.from);
        if let Some(state) = &part.light {
            reader
                .known
                .check_state(&reader.faults, node.field("light"), LIGHT, state);
        }
    }
}

fn check_start(reader: &Reader, calendar: &Almanac, node: Node) {
    let Some(starts) = &calendar.starts else {
        return;
    };
    check_time(reader, calendar, starts.time, node.field("time"));
    let mut month = calendar.months.first();
    if let Some(name) = &starts.month {
        month = calendar
            .month_named(name)
            .map(|number| &calendar.months[number]);
        if month.is_none() {
            reader.faults.unknown(
                node.field("month"),
                "month",
                name,
                calendar.months.iter().map(|month| &month.name),
            );
        }
    }
    if let Some(month) = month.filter(|month| starts.day > Some(month.days)) {
        let help = format!("use a day from 1 to {}", month.days);
        reader.faults.error(
            node.field("day"),
            format!("{} has no such day", month.name),
            help,
        );
    }
}

fn check_time(reader: &Reader, calendar: &Almanac, time: TimeOfDay, at: Node) {
    if time.0 >= calendar.day_length() {
        let message = format!("a day has only {} hours", calendar.hours);
        reader.faults.error(at, message, "midnight is \"0:00\"");
    }
}

/// Checks the time of an `At`.
pub(super) fn check_time_named(reader: &Reader, name: &str, at: Node) {
    let Some(calendar) = &reader.known.calendar else {
        return;
    };
    if let Some(time) = TimeOfDay::parse(name) {
        check_time(reader, calendar, time, at);
    } else if calendar.time_named(name).is_none() {
        let parts = calendar.parts.iter().map(|part| part.name.as_str());
        reader
            .faults
            .unknown(at, "time or part of the day", name, parts.chain(["17:30"]));
    }
}

/// Checks a condition, if it is about the clock.
pub(super) fn check_condition(reader: &Reader, condition: &Condition, node: Node) {
    let Some(calendar) = &reader.known.calendar else {
        return;
    };
    match condition {
        Condition::Hours(from, until) if from == until => reader.faults.error(
            node,
            "no time lies between these",
            "give two different times",
        ),
        Condition::Hours(from, until) => {
            check_time(reader, calendar, *from, node.item(0));
            check_time(reader, calendar, TimeOfDay(until.0 - 1), node.item(1));
        }
        Condition::During(name) if calendar.names().all(|own| own.to_lowercase() != *name) => {
            let names = calendar.names().map(|name| name.to_lowercase());
            reader.faults.unknown(
                node.item(0),
                "part of the day, weekday, month or season",
                name,
                names,
            );
        }
        Condition::Date(day)
            if calendar
                .months
                .iter()
                .all(|month| !(1..=month.days).contains(day)) =>
        {
            reader.faults.error(
                node.item(0),
                "no month has such a day",
                "see `months` in the world's `calendar`",
            );
        }
        _ => {}
    }
}
