use super::*;

#[test]
fn only_those_who_are_invited_read_a_private_channel() {
    let mut table = game();
    does(&mut table, "Cai", &["channel join crew", "quit"]);
    does(
        &mut table,
        "Ann",
        &[
            "channel create crew",
            "crew plums",
            "channel invite crew bob",
        ],
    );
    table.connect("Cai", Role::Player, Default::default());
    table.restart();
    for outsider in ["Cai", "Rita"] {
        for command in [
            "channel history crew",
            "channel members crew",
            "channel join crew",
            "channel crew hello",
            "channel invite crew sam",
        ] {
            assert_eq!(
                answer(&mut table, outsider, command),
                "The channel crew is private."
            );
        }
        not_told(&mut table, outsider, "channel", "crew");
        assert_eq!(reads(&mut table, outsider, "Ann", &["crew pears"]), "");
    }
    told(&mut table, "Bob", "mail 1", "'channel join crew' accepts");
    does(&mut table, "Bob", &["channel join crew"]);
    told(
        &mut table,
        "Bob",
        "channel history crew",
        "[crew] Ann: plums",
    );
    told(&mut table, "Bob", "channel kick crew ann", "Only the owner");
    assert_eq!(
        reads(&mut table, "Bob", "Ann", &["channel kick crew bob"]),
        "Bob has been removed from crew."
    );
    told(&mut table, "Bob", "channel history crew", "private");
}

#[test]
fn a_channel_passes_on_and_once_closed_is_not_spoken_on_in_the_open() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &[
            "channel create crew",
            "crew plums",
            "channel invite crew bob",
        ],
    );
    does(&mut table, "Bob", &["channel join crew"]);
    told(&mut table, "Ann", "channel leave crew", "now Bob's");
    does(&mut table, "Bob", &["channel close crew"]);
    assert_eq!(copies(&table, "plums"), 0);
    told(&mut table, "Bob", "channel crew secret", "has been closed");
    table.wait(8 * DAY);
    told(&mut table, "Cai", "channel crew hello", "[crew] Cai: hello");
    told(&mut table, "Ann", "channel create crew", "already");
}

#[test]
fn the_staff_channel_goes_by_role_whoever_has_joined_it() {
    let mut table = game();
    does(&mut table, "Sam", &["channel staff plans"]);
    told(&mut table, "Rita", "channel history staff", "plans");
    on_return(&mut table, "Sam", Role::Player);
    assert_eq!(
        reads(&mut table, "Sam", "Rita", &["channel staff more"]),
        ""
    );
    for command in [
        "channel history staff",
        "channel join staff",
        "channel staff hello",
    ] {
        told(&mut table, "Sam", command, "for the staff alone");
    }
}

#[test]
fn a_history_keeps_a_hundred_lines_and_talk_never_waits_for_it() {
    let mut table = game();
    table.answers_late = true;
    does(&mut table, "Ann", &["chat plums"; 130]);
    assert!(!table.answer_reads());
    assert_eq!(copies(&table, "plums"), 100);
}

#[test]
fn an_invitation_does_not_get_round_a_block() {
    let mut table = game();
    does(&mut table, "Bob", &["block ann"]);
    does(&mut table, "Ann", &["channel create insult"]);
    told(
        &mut table,
        "Ann",
        "channel invite insult bob",
        "You invite Bob",
    );
    told(&mut table, "Bob", "mail", "no mail");
    not_told(&mut table, "Bob", "channel", "insult");
}
