use earshot::archive::Unread;
use earshot::messages::public_events;

use super::*;

const MINUTE: u64 = 60_000;

#[test]
fn a_time_is_typed_in_one_zone_and_read_in_another() {
    let mut table = game();
    does(&mut table, "Ann", &["set timezone europe/london"]);
    told(
        &mut table,
        "Bob",
        "set timezone new york",
        "America/New_York",
    );
    told(
        &mut table,
        "Bob",
        "set timezone narnia",
        "no such time zone",
    );
    does(
        &mut table,
        "Ann",
        &[
            "event new Ball=friday 8pm/Masks",
            "event new Feast=1 nov 8pm",
        ],
    );
    table.restart();
    told(
        &mut table,
        "Bob",
        "+events",
        "1. Friday 14 September 2001, 15:00 EDT, with Ann (unread): Ball",
    );
    told(
        &mut table,
        "Cai",
        "event 1",
        "19:00 UTC (in five days), with Ann.\n| Masks",
    );
    told(&mut table, "Cai", "event 2", "20:00 UTC");
}

#[test]
fn those_who_signed_up_are_reminded_even_after_a_restart() {
    let mut table = game();
    table.type_line("Ann", "event new Ball=in 2 hours");
    table.type_line("Bob", "event join 1");
    assert_has(
        &on_return(&mut table, "Bob", Role::Player),
        "expected at an event in two hours",
    );
    table.restart();
    table.wait(89 * MINUTE);
    assert_lacks(&heard(&mut table, "Bob"), "begins");
    table.wait(MINUTE);
    let reminded = ["Ann", "Bob"].map(|name| {
        (
            name.to_owned(),
            "Event 1 begins in thirty minutes: Ball".to_owned(),
        )
    });
    assert_eq!(table.read(), reminded);
    table.wait(30 * MINUTE);
    assert_eq!(heard(&mut table, "Bob"), "Event 1 is beginning: Ball");
    table.wait(DAY);
    assert_eq!(table.read(), []);
    told(&mut table, "Cai", "events past", "Ball");
}

#[test]
fn an_event_keeps_to_the_date_when_the_machines_clock_is_set() {
    let mut table = game();
    table.type_line("Ann", "event new Ball=tomorrow noon");
    table.read();
    // To 11:46 the next day.
    table
        .game
        .set_date(table.now, table.now + DAY + 600 * MINUTE);
    table.wait(MINUTE);
    assert_eq!(
        heard(&mut table, "Ann"),
        "Event 1 begins in fourteen minutes: Ball"
    );
}

#[test]
fn guests_get_a_letter_when_it_is_moved_or_cancelled() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &["set timezone tokyo", "event new Ball=in 1 hour"],
    );
    does(&mut table, "Bob", &["event/signup 1"]);
    told(&mut table, "Bob", "event cancel 1", "Only its host");
    does(&mut table, "Ann", &["event time 1=tomorrow 9pm"]);
    told(
        &mut table,
        "Bob",
        "mail next",
        "Monday 10 September 2001, 12:00 UTC",
    );
    does(&mut table, "Ann", &["event cancel 1=Rain"]);
    told(&mut table, "Bob", "mail next", "Cancelled: Ball");
    told(&mut table, "Cai", "event join 1", "cancelled");
    table.wait(3 * DAY);
    assert_eq!(table.read(), []);
}

#[test]
fn the_web_gets_only_public_events_that_are_on() {
    let mut table = game();
    let planned = [
        "event new Late=in 9 days",
        "event new Soon=in 2 days/Come",
        "event new Shy=8pm",
        "event new Off=8pm",
        "event new Past=in 5 minutes",
    ];
    does(&mut table, "Ann", &planned);
    told(&mut table, "Ann", "event new Sixth=8pm", "up to 5");
    does(&mut table, "Ann", &["event web 3=off", "event cancel 4"]);
    let now = "2001-09-09T12:00:00Z".parse().unwrap();
    let events = public_events(|query| Ok::<_, Unread>(table.archive.read(query)), now).unwrap();
    let shown: Vec<_> = events
        .iter()
        .map(|event| (&*event.title, &*event.description))
        .collect();
    assert_eq!(shown, [("Soon", "Come"), ("Late", "")]);
}

#[test]
fn a_moved_event_keeps_its_day_or_its_time_when_only_the_other_is_given() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &["timezone london", "event new Ball=friday 8pm"],
    );
    told(
        &mut table,
        "Ann",
        "event time 1=9pm",
        "Friday 14 September 2001, 21:00 BST",
    );
    told(
        &mut table,
        "Ann",
        "event time 1=2 nov",
        "Friday 2 November 2001, 21:00 GMT",
    );
    told(&mut table, "Ann", "event time 1=", "Give a day and a time");
}

#[test]
fn a_zone_known_by_its_letters_has_summer_time() {
    let mut table = game();
    told(&mut table, "Bob", "set timezone EST", "America/New_York");
    told(
        &mut table,
        "Ann",
        "event new Ball=friday 8pm est",
        "Saturday 15 September 2001, 00:00 UTC",
    );
    told(&mut table, "Bob", "event 1", "20:00 EDT");
}
