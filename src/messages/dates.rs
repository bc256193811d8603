//! Time zones, and dates as they are shown.

use jiff::Timestamp;
use jiff::tz::{TimeZone, TimeZoneDatabase};

/// A zone by its name in any letter case, as "Europe/London", or by its city alone. The database is in the binary.
pub fn zone_named(name: &str) -> Option<TimeZone> {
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
