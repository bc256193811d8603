//! The time of day and the date, in words.

use crate::english::{cardinal, ordinal};
use crate::world::definition::{Almanac, MINUTES_AN_HOUR, Minute, TimeOfDay, WorldDate};

/// The hours of a day that is told in two halves.
const USUAL_HOURS: u8 = 24;

/// The number that a clock strikes at that hour.
pub(super) fn strokes(calendar: &Almanac, hour: Minute) -> Minute {
    let dial = match calendar.hours {
        USUAL_HOURS => 12,
        hours => Minute::from(hours),
    };
    (hour - 1).rem_euclid(dial) + 1
}

/// "twenty past nine", "a quarter to six", "nine o'clock".
pub(super) fn by_the_clock(calendar: &Almanac, time: TimeOfDay) -> String {
    let past = time.past_the_hour();
    let (minutes, word, hour) = if past <= MINUTES_AN_HOUR / 2 {
        (past, "past", time.hour())
    } else {
        (MINUTES_AN_HOUR - past, "to", time.hour() + 1)
    };
    let hour = cardinal(strokes(calendar, hour) as usize);
    let count = cardinal(minutes as usize);
    match minutes {
        0 => format!("{hour} o'clock"),
        1 => format!("a minute {word} {hour}"),
        15 => format!("a quarter {word} {hour}"),
        30 => format!("half past {hour}"),
        5 | 10 | 20 | 25 => format!("{count} {word} {hour}"),
        _ => format!("{count} minutes {word} {hour}"),
    }
}

/// The nearest hour: "nine o'clock", "noon".
pub(super) fn roughly(calendar: &Almanac, time: TimeOfDay) -> String {
    let hour = TimeOfDay(time.0 + MINUTES_AN_HOUR / 2).hour() % Minute::from(calendar.hours);
    match hour {
        0 => "midnight".to_owned(),
        12 if calendar.hours == USUAL_HOURS => "noon".to_owned(),
        _ => by_the_clock(calendar, TimeOfDay(hour * MINUTES_AN_HOUR)),
    }
}

/// "Today is Friday, the third of May, in the year 12."
pub(super) fn plain_date(date: &WorldDate) -> String {
    let mut parts: Vec<String> = date.weekday.iter().map(|&day| day.to_owned()).collect();
    if let Some(month) = date.month {
        let day = ordinal(date.day as usize);
        parts.push(format!(
            "the {day} of {}, in the year {}",
            month.name, date.year
        ));
    }
    if parts.is_empty() {
        String::new()
    } else {
        format!("Today is {}.", parts.join(", "))
    }
}
