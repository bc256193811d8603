//! How a world reckons its hours, days and years.

use serde::Deserialize;

/// Minutes on the world's clock, since the first year of its calendar began.
pub type Minute = i64;

pub const MINUTES_AN_HOUR: Minute = 60;

/// Hours and minutes since midnight. Builders write "17:30".
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct TimeOfDay(pub Minute);

impl TimeOfDay {
    pub fn parse(text: &str) -> Option<Self> {
        let (hour, minute) = text.split_once(':')?;
        let hour = Minute::from(hour.parse::<u8>().ok()?);
        let past = Minute::from(minute.parse::<u8>().ok()?);
        (minute.len() == 2 && past < MINUTES_AN_HOUR).then_some(Self(hour * MINUTES_AN_HOUR + past))
    }

    pub fn hour(self) -> Minute {
        self.0 / MINUTES_AN_HOUR
    }

    pub fn past_the_hour(self) -> Minute {
        self.0 % MINUTES_AN_HOUR
    }

    /// From the first up to the second, which may be on the next day.
    pub fn is_between(self, from: Self, until: Self) -> bool {
        if from <= until {
            (from..until).contains(&self)
        } else {
            self >= from || self < until
        }
    }
}

impl TryFrom<String> for TimeOfDay {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a time such as \"17:30\""))
    }
}

/// A world's calendar. One that declares none keeps the hours and weekdays of Greenwich.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Almanac {
    /// How many of its seconds pass in a real one.
    pub pace: f64,
    /// What the clock is set to when a game first has this calendar.
    pub starts: Option<FirstMoment>,
    /// How many hours a day has.
    pub hours: u8,
    /// The days of the week. The first year begins on the first.
    pub days: Vec<String>,
    /// With none, there are no dates.
    pub months: Vec<Month>,
    /// The number of the first year.
    pub year: i32,
    /// The parts of the day, in order. The last runs on past midnight.
    pub parts: Vec<DayPart>,
    /// A template for the sentence in which `time` gives the date.
    pub date: Option<String>,
}

/// Where in its first year a calendar starts.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FirstMoment {
    /// The name of the month (the first).
    pub month: Option<String>,
    /// The day of that month (the first).
    pub day: Option<u16>,
    /// The time of that day.
    pub time: TimeOfDay,
}

/// One month of the year.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Month {
    /// As it is shown.
    pub name: String,
    /// How many days it has.
    pub days: u16,
    /// The season that it falls in.
    #[serde(default)]
    pub season: Option<String>,
}

/// A stretch of every day, such as the morning.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DayPart {
    /// As it reads after "it is".
    pub name: String,
    /// When it begins.
    pub from: TimeOfDay,
    /// A sentence for those who can see the sky.
    #[serde(default)]
    pub sky: String,
    /// Shown out of doors when it begins.
    #[serde(default)]
    pub begins: String,
    /// The state of the light out of doors.
    #[serde(default)]
    pub light: Option<String>,
}

impl Default for Almanac {
    fn default() -> Self {
        let part = |(name, hour): (&str, Minute)| DayPart {
            name: name.to_owned(),
            from: TimeOfDay(hour * MINUTES_AN_HOUR),
            sky: String::new(),
            begins: String::new(),
            light: None,
        };
        let days = [
            "Monday",
            "Tuesday",
            "Wednesday",
            "Thursday",
            "Friday",
            "Saturday",
            "Sunday",
        ];
        let parts = [
            ("morning", 6),
            ("afternoon", 12),
            ("evening", 18),
            ("night", 22),
        ];
        Self {
            pace: 1.0,
            starts: None,
            hours: 24,
            days: days.map(String::from).into(),
            months: Vec::new(),
            year: 1,
            parts: parts.map(part).into(),
            date: None,
        }
    }
}

/// One minute, as a calendar names it.
#[derive(Debug, Clone, Copy)]
pub struct WorldDate<'c> {
    /// The time of day.
    pub time: TimeOfDay,
    /// The part of the day.
    pub part: Option<&'c DayPart>,
    /// The day of the week.
    pub weekday: Option<&'c str>,
    /// The month.
    pub month: Option<&'c Month>,
    /// The day of the month, from 1.
    pub day: i64,
    /// The number of the year.
    pub year: i64,
}

impl<'c> WorldDate<'c> {
    pub fn season(&self) -> Option<&'c str> {
        self.month?.season.as_deref()
    }

    /// Whether its part of the day, weekday, month or season has this name.
    pub fn is_during(&self, name: &str) -> bool {
        let part = self.part.map(|part| part.name.as_str());
        let month = self.month.map(|month| month.name.as_str());
        let mut names = [part, self.weekday, month, self.season()]
            .into_iter()
            .flatten();
        names.any(|own| is_same_name(own, name))
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    let lower = |name| str::chars(name).flat_map(char::to_lowercase);
    lower(one).eq(lower(other))
}

impl Almanac {
    pub fn day_length(&self) -> Minute {
        Minute::from(self.hours) * MINUTES_AN_HOUR
    }

    fn days_a_year(&self) -> i64 {
        self.months.iter().map(|month| i64::from(month.days)).sum()
    }

    pub fn date_at(&self, minute: Minute) -> WorldDate<'_> {
        let days = minute.div_euclid(self.day_length());
        let time = TimeOfDay(minute.rem_euclid(self.day_length()));
        let year_length = self.days_a_year().max(1);
        let mut day = days.rem_euclid(year_length);
        let mut month = None;
        for candidate in &self.months {
            if day < i64::from(candidate.days) {
                month = Some(candidate);
                break;
            }
            day -= i64::from(candidate.days);
        }
        // Without months, no year ever ends.
        let years_past = days.checked_div_euclid(self.days_a_year()).unwrap_or(0);
        let weekday = days.rem_euclid(self.days.len().max(1) as i64) as usize;
        let begun = self.parts.iter().rfind(|part| part.from <= time);
        WorldDate {
            time,
            part: begun.or(self.parts.last()),
            weekday: self.days.get(weekday).map(String::as_str),
            month,
            day: day + 1,
            year: i64::from(self.year) + years_past,
        }
    }

    pub fn month_named(&self, name: &str) -> Option<usize> {
        self.months
            .iter()
            .position(|month| is_same_name(&month.name, name))
    }

    /// The minute that `starts` names.
    pub fn first_minute(&self) -> Option<Minute> {
        let starts = self.starts.as_ref()?;
        let month = starts
            .month
            .as_ref()
            .and_then(|name| self.month_named(name));
        let earlier = &self.months[..month.unwrap_or(0)];
        let days: i64 = earlier.iter().map(|month| i64::from(month.days)).sum();
        Some((days + i64::from(starts.day.unwrap_or(1)) - 1) * self.day_length() + starts.time.0)
    }

    /// Reads "17:30", or the name of a part of the day for when that begins.
    pub fn time_named(&self, name: &str) -> Option<TimeOfDay> {
        match TimeOfDay::parse(name) {
            Some(time) => (time.0 < self.day_length()).then_some(time),
            None => Some(
                self.parts
                    .iter()
                    .find(|part| is_same_name(&part.name, name))?
                    .from,
            ),
        }
    }

    /// Every part of the day, weekday, month and season.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let parts = self.parts.iter().map(|part| &part.name);
        let months = self.months.iter().map(|month| &month.name);
        let seasons = self.months.iter().filter_map(|month| month.season.as_ref());
        parts.chain(&self.days).chain(months).chain(seasons)
    }

    /// The next minute after `now` at that time of day.
    pub fn next(&self, now: Minute, time: TimeOfDay) -> Minute {
        now + 1 + (time.0 - now - 1).rem_euclid(self.day_length())
    }

    /// The next minute at which it is that time or part of the day, or else this time on a day that has that name.
    /// A day and a time may both be given.
    pub fn next_named(&self, now: Minute, name: &str) -> Option<Minute> {
        if let Some(time) = self.time_named(name) {
            return Some(self.next(now, time));
        }
        if let Some((day, time)) = name.rsplit_once(' ')
            && let Some(time) = self.time_named(time)
        {
            return self.next_day_named(self.next(now, time) - self.day_length(), day);
        }
        self.next_day_named(now, name)
    }

    fn next_day_named(&self, now: Minute, name: &str) -> Option<Minute> {
        let longest = self.days_a_year().max(self.days.len() as i64);
        let mut days = (1..=longest).map(|days| now + days * self.day_length());
        days.find(|&minute| self.date_at(minute).is_during(name))
    }

    /// Whether the parts of the day set the light out of doors.
    pub fn has_daylight(&self) -> bool {
        self.parts.iter().any(|part| part.light.is_some())
    }
}

/// What templates call the world's clock, as in `{clock:hour}`.
pub const CLOCK: &str = "clock";

/// What a template can read from the world's clock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ClockFace {
    Time,
    Hour,
    Part,
    Day,
    Date,
    Month,
    Season,
    Year,
}

impl ClockFace {
    pub const NAMES: [(&str, Self); 8] = [
        ("time", Self::Time),
        ("hour", Self::Hour),
        ("part", Self::Part),
        ("day", Self::Day),
        ("date", Self::Date),
        ("month", Self::Month),
        ("season", Self::Season),
        ("year", Self::Year),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .find(|(own, _)| *own == name)
            .map(|(_, face)| *face)
    }
}
