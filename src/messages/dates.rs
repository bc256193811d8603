//! Time zones, and dates as they are shown.

use jiff::Timestamp;
use jiff::tz::{TimeZone, TimeZoneDatabase};

/// What people call their clocks all year round. The database's own "EST" never has summer time.
const NICKNAMES: [(&[&str], &str); 8] = [
    (&["est", "edt", "et", "eastern"], "America/New_York"),
    (&["cst", "cdt", "ct", "central"], "America/Chicago"),
    (&["mst", "mdt", "mt", "mountain"], "America/Denver"),
    (&["pst", "pdt", "pt", "pacific"], "America/Los_Angeles"),
    (&["bst", "uk"], "Europe/London"),
    (&["cet", "cest"], "Europe/Brussels"),
    (&["aest", "aedt"], "Australia/Sydney"),
    (&["nzst", "nzdt"], "Pacific/Auckland"),
];

/// A zone by one word such as "EST", in any letter case.
pub(super) fn zone_nicknamed(word: &str) -> Option<TimeZone> {
    let (_, full) = NICKNAMES
        .iter()
        .find(|(names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(word)))?;
    TimeZoneDatabase::bundled().get(full).ok()
}

/// A zone by its name in any letter case, as "Europe/London", by its city alone, or by a nickname. The database is in
/// the binary.
pub fn zone_named(name: &str) -> Option<TimeZone> {
    if let Some(zone) = zone_nicknamed(name) {
        return Some(zone);
    }
    let database = TimeZoneDatabase::bundled();
    let name = name.replace(' ', "_");
    if let Ok(zone) = database.get(&name) {
        return zone.iana_name().is_some().then_some(zone);
    }
    let full = database.available().find(|full| {
        let city = full.as_str().rsplit('/').next();
        city.is_some_and(|city| city.eq_ignore_ascii_case(&name))
    })?;
    database.get(full.as_str()).ok()
}

/// "Friday 8 January 2027, 20:00 GMT".
pub fn full_date(date: Timestamp, zone: &TimeZone) -> String {
    let local = date.to_zoned_datetime(zone.clone());
    local.strftime("%A %-d %B %Y, %H:%M %Z").to_string()
}

/// "8 Jan", with the year if that is not the present one.
pub fn short_date(date: Timestamp, zone: &TimeZone, now: Timestamp) -> String {
    let local = zone.to_datetime(date);
    let is_this_year = local.year() == zone.to_datetime(now).year();
    let format = if is_this_year { "%-d %b" } else { "%-d %b %Y" };
    local.strftime(format).to_string()
}
