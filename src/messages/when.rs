//! Reading a time as people type it: "friday 8pm", "8 jan at 20:00", "tomorrow noon", "in 2 hours".

use jiff::civil::{Date, DateTime, Time, Weekday};
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Span, Timestamp};

use super::dates::zone_nicknamed;
use crate::english::parse_cardinal;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
const FILLERS: [&str; 5] = ["at", "on", "the", "of", "this"];
/// Far enough to find the next 29 February.
const YEARS_SEARCHED: i16 = 8;

/// Why some words are no time, in words for the player.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum TimeMiss {
    #[error(
        "Give a day and a time, as in 'friday 8pm', '8 jan 20:00', 'tomorrow noon' or 'in 2 hours'."
    )]
    Unclear,
    #[error("There is no such day.")]
    NoSuchDay,
    #[error("That date does not fall on that day of the week.")]
    WrongWeekday,
    #[error(
        "The clocks go forward then, so there is no such time. Choose an hour earlier or later."
    )]
    Skipped,
    #[error("That time has passed.")]
    Past,
}

/// What the words have said so far.
#[derive(Default)]
struct TimeParts {
    /// From today.
    days_ahead: Option<i64>,
    weekday: Option<Weekday>,
    /// "Next friday" is never today.
    is_next: bool,
    day: Option<i8>,
    month: Option<i8>,
    year: Option<i16>,
    time: Option<Time>,
    /// "Tonight" makes 8:00 the evening.
    is_evening: bool,
    /// Midnight is the end of the day that is named.
    is_midnight: bool,
    /// In place of the typist's own.
    zone: Option<TimeZone>,
}

/// The next moment that the words could mean in a zone. A time that the clocks show twice is the first of the two.
/// When they move something from `instead_of`, it keeps its day or its time of day if they give only the other.
pub fn read_time(
    typed: &str,
    zone: &TimeZone,
    now: Timestamp,
    instead_of: Option<Timestamp>,
) -> Result<Timestamp, TimeMiss> {
    let lower = typed.to_lowercase().replace(',', " ");
    let lower = lower.replace("a.m.", "am").replace("p.m.", "pm");
    let joined = format!("{lower} ")
        .replace(" am ", "am ")
        .replace(" pm ", "pm ");
    let mut words: Vec<&str> = joined.split_whitespace().collect();
    words.retain(|word| !FILLERS.contains(word));
    let mut parts = TimeParts::default();
    let mut rest = &words[..];
    if let ["in", count, unit, after @ ..] = rest {
        let count = match *count {
            "a" | "an" => 1,
            _ => count
                .parse()
                .ok()
                .or(parse_cardinal(count))
                .ok_or(TimeMiss::Unclear)?,
        };
        let count = i64::from(u16::try_from(count).map_err(|_| TimeMiss::Unclear)?);
        match (unit.trim_end_matches('s'), after) {
            ("minute" | "min", []) => return later(now, SignedDuration::from_mins(count)),
            ("hour", []) => return later(now, SignedDuration::from_hours(count)),
            ("day", _) => parts.days_ahead = Some(count),
            ("week", _) => parts.days_ahead = Some(7 * count),
            _ => return Err(TimeMiss::Unclear),
        }
        if after.is_empty() {
            parts.time = Some(zone.to_datetime(now).time());
        }
        rest = after;
    }
    for word in rest {
        parts.take(word).ok_or(TimeMiss::Unclear)?;
    }
    let zone = parts.zone.take().unwrap_or_else(|| zone.clone());
    if let Some(old) = instead_of {
        parts.keep_the_rest_of(zone.to_datetime(old));
    }
    parts.moment(&zone, now)
}

fn later(now: Timestamp, wait: SignedDuration) -> Result<Timestamp, TimeMiss> {
    match now.checked_add(wait) {
        Ok(moment) if moment > now => Ok(moment),
        _ => Err(TimeMiss::Past),
    }
}

/// `None` if that has been said already.
fn once<T>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.replace(value).is_none().then_some(())
}

/// The place, from one, of the name that a word of three letters or more begins.
fn place_among(names: &[&str], word: &str) -> Option<i8> {
    let at = names
        .iter()
        .position(|name| word.len() >= 3 && name.starts_with(word))?;
    i8::try_from(at + 1).ok()
}

/// "8pm", "8.30am" or "20:00". An hour alone could be either half of the day, or a date.
fn time_of_day(word: &str) -> Option<Time> {
    let (digits, hours_added) = match (word.strip_suffix("am"), word.strip_suffix("pm")) {
        (Some(digits), _) => (digits, Some(0)),
        (_, Some(digits)) => (digits, Some(12)),
        _ => (word, None),
    };
    let (hour, minute) = match digits.split_once([':', '.']) {
        Some((hour, minute)) if minute.len() == 2 => (hour, minute),
        None if hours_added.is_some() => (digits, "0"),
        _ => return None,
    };
    let hour: i8 = hour.parse().ok()?;
    let hour = match hours_added {
        Some(added) if (1..=12).contains(&hour) => hour % 12 + added,
        Some(_) => return None,
        None => hour,
    };
    Time::new(hour, minute.parse().ok()?, 0, 0).ok()
}

impl TimeParts {
    /// `None` if the word means nothing, or says again what another has said.
    fn take(&mut self, word: &str) -> Option<()> {
        match word {
            "next" => self.is_next = true,
            "utc" | "gmt" => once(&mut self.zone, TimeZone::UTC)?,
            "today" => once(&mut self.days_ahead, 0)?,
            "tomorrow" => once(&mut self.days_ahead, 1)?,
            "tonight" => {
                self.is_evening = true;
                once(&mut self.days_ahead, 0)?;
            }
            "evening" | "afternoon" => self.is_evening = true,
            "noon" | "midday" => once(&mut self.time, Time::constant(12, 0, 0, 0))?,
            "midnight" => {
                self.is_midnight = true;
                once(&mut self.time, Time::midnight())?;
            }
            _ => self.take_name_or_number(word)?,
        }
        Some(())
    }

    fn take_name_or_number(&mut self, word: &str) -> Option<()> {
        if let Some(month) = place_among(&MONTHS, word) {
            once(&mut self.month, month)
        } else if let Some(place) = place_among(&WEEKDAYS, word) {
            once(
                &mut self.weekday,
                Weekday::from_monday_one_offset(place).ok()?,
            )
        } else if let Some(zone) = zone_nicknamed(word) {
            once(&mut self.zone, zone)
        } else if let Some(time) = time_of_day(word) {
            once(&mut self.time, time)
        } else if let [year, month, day] = word.split('-').collect::<Vec<_>>()[..]
            && year.len() == 4
        {
            once(&mut self.year, year.parse().ok()?)?;
            once(&mut self.month, month.parse().ok()?)?;
            once(&mut self.day, day.parse().ok()?)
        } else if word.len() == 4 && word.parse::<u16>().is_ok() {
            once(&mut self.year, word.parse().ok()?)
        } else {
            let mut endings = ["st", "nd", "rd", "th"].into_iter();
            let digits = endings.find_map(|ending| word.strip_suffix(ending));
            once(&mut self.day, digits.unwrap_or(word).parse().ok()?)
        }
    }

    fn keep_the_rest_of(&mut self, old: DateTime) {
        let names_day = self.days_ahead.is_some()
            || self.weekday.is_some()
            || self.day.is_some()
            || self.month.is_some()
            || self.year.is_some();
        if names_day {
            self.time.get_or_insert(old.time());
        } else {
            self.day = Some(old.day());
            self.month = Some(old.month());
            self.year = Some(old.year());
        }
    }

    /// The days that could be meant, soonest first.
    fn days(&self, today: Date) -> Result<Vec<Date>, TimeMiss> {
        let after = |days: i64| today.checked_add(Span::new().days(days)).ok();
        let days: Vec<Date> = match (self.days_ahead, self.day, self.month, self.year) {
            (Some(ahead), None, None, None) => after(ahead).into_iter().collect(),
            (None, Some(day), Some(month), Some(year)) => {
                Date::new(year, month, day).into_iter().collect()
            }
            (None, Some(day), Some(month), None) => {
                let years = today.year()..=today.year() + YEARS_SEARCHED;
                years
                    .filter_map(|year| Date::new(year, month, day).ok())
                    .collect()
            }
            (None, Some(day), None, None) => (0..=62)
                .filter_map(after)
                .filter(|date| date.day() == day)
                .collect(),
            (None, None, None, None) => {
                let week = (i64::from(self.is_next)..=7).filter_map(after);
                week.filter(|date| self.weekday.is_none_or(|weekday| date.weekday() == weekday))
                    .collect()
            }
            _ => return Err(TimeMiss::Unclear),
        };
        if days.is_empty() {
            Err(TimeMiss::NoSuchDay)
        } else {
            Ok(days)
        }
    }

    fn moment(&self, zone: &TimeZone, now: Timestamp) -> Result<Timestamp, TimeMiss> {
        let mut time = self.time.ok_or(TimeMiss::Unclear)?;
        if self.is_evening && (1..12).contains(&time.hour()) {
            time = Time::constant(time.hour() + 12, time.minute(), 0, 0);
        }
        for day in self.days(zone.to_datetime(now).date())? {
            let on = if self.is_midnight {
                day.tomorrow()
            } else {
                Ok(day)
            };
            let local =
                zone.to_ambiguous_timestamp(on.map_err(|_| TimeMiss::NoSuchDay)?.to_datetime(time));
            let is_skipped = matches!(local.offset(), AmbiguousOffset::Gap { .. });
            let moment = local.compatible().map_err(|_| TimeMiss::NoSuchDay)?;
            if moment <= now {
                continue;
            } else if self.weekday.is_some_and(|weekday| weekday != day.weekday()) {
                return Err(TimeMiss::WrongWeekday);
            } else if is_skipped {
                return Err(TimeMiss::Skipped);
            }
            return Ok(moment);
        }
        Err(TimeMiss::Past)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::zone_named;

    /// Typed in London at noon on Friday 26 March 2027, two days before the clocks go forward.
    fn in_london(typed: &str) -> Result<String, TimeMiss> {
        let now = "2027-03-26T12:00:00Z".parse().unwrap();
        read_time(typed, &zone_named("london").unwrap(), now, None)
            .map(|moment| moment.strftime("%F %R").to_string())
    }

    #[test]
    fn a_time_is_the_next_that_fits_by_the_clocks_of_that_day() {
        for (typed, utc) in [
            ("8pm", "2027-03-26 20:00"),
            ("9:15", "2027-03-27 09:15"),
            ("tonight at 8:30", "2027-03-26 20:30"),
            ("Friday 8 PM", "2027-03-26 20:00"),
            ("friday 11am", "2027-04-02 10:00"),
            ("next fri 8.30 p.m.", "2027-04-02 19:30"),
            ("tomorrow noon", "2027-03-27 12:00"),
            ("saturday midnight", "2027-03-28 00:00"),
            ("12am monday", "2027-03-28 23:00"),
            ("sunday 20:00 utc", "2027-03-28 20:00"),
            ("Thursday the 1st of April, 7pm", "2027-04-01 18:00"),
            ("jan 8 20:00", "2028-01-08 20:00"),
            ("29 feb 12pm", "2028-02-29 12:00"),
            ("the 3rd at 6pm", "2027-04-03 17:00"),
            ("2027-10-31 1:30", "2027-10-31 00:30"),
            ("8pm EST", "2027-03-27 00:00"),
            ("in 48 hours", "2027-03-28 12:00"),
            ("in two days", "2027-03-28 11:00"),
            ("in a week at 8pm", "2027-04-02 19:00"),
        ] {
            assert_eq!(in_london(typed).as_deref(), Ok(utc), "{typed}");
        }
    }

    #[test]
    fn what_is_unclear_or_impossible_is_refused() {
        for (typed, miss) in [
            ("", TimeMiss::Unclear),
            ("friday", TimeMiss::Unclear),
            ("friday 8", TimeMiss::Unclear),
            ("13pm", TimeMiss::Unclear),
            ("8pm 9pm", TimeMiss::Unclear),
            ("8pm est pst", TimeMiss::Unclear),
            ("in 99999999 weeks", TimeMiss::Unclear),
            ("31 april 8pm", TimeMiss::NoSuchDay),
            ("9999-12-31 midnight", TimeMiss::NoSuchDay),
            ("monday 1 april 8pm", TimeMiss::WrongWeekday),
            ("sunday 1:30am", TimeMiss::Skipped),
            ("today 9am", TimeMiss::Past),
            ("8 jan 2020 8pm", TimeMiss::Past),
        ] {
            assert_eq!(in_london(typed), Err(miss), "{typed}");
        }
    }
}
