use super::*;

#[test]
fn a_letter_is_stored_once_and_goes_when_the_last_copy_does() {
    let mut table = game();
    let arrival = reads(
        &mut table,
        "Bob",
        "Ann",
        &["@mail bob cai=Friday/Plums?%r%rOr pears."],
    );
    assert_eq!(arrival, "New mail from Ann ('mail 1'): Friday");
    assert_has(
        &on_return(&mut table, "Cai", Role::Player),
        "You have one unread letter.",
    );
    told(
        &mut table,
        "Bob",
        "@mail",
        "1. From Ann, 9 Sep (unread): Friday",
    );
    assert_eq!(
        answer(&mut table, "Bob", "@mail 1"),
        "Letter 1: Friday\nFrom Ann to you and Cai, Sunday 9 September 2001, 01:46 UTC.\n| Plums?\n|\n| Or pears."
    );
    not_told(&mut table, "Bob", "mail", "unread");
    does(
        &mut table,
        "Bob",
        &["@mail/fwd 1=sam/Look", "@mail/clear 1", "@mail/unclear"],
    );
    told(
        &mut table,
        "Sam",
        "mail next",
        "| Look\nForwarded: Friday\nFrom Ann to Bob and Cai",
    );
    for (name, command) in [
        ("Ann", "mail delete sent 1"),
        ("Bob", "mail delete 1"),
        ("Cai", "mail delete all"),
        ("Bob", "mail delete sent all"),
        ("Sam", "mail delete"),
    ] {
        assert_eq!(copies(&table, "Plums"), 1);
        does(&mut table, name, &[command, "mail purge"]);
    }
    assert_eq!(copies(&table, "Plums"), 0);
}

#[test]
fn a_reply_goes_to_the_sender_or_to_all() {
    let mut table = game();
    does(&mut table, "Ann", &["mail bob cai=Friday/Eight?"]);
    told(&mut table, "Bob", "@mail/reply 1=Yes", "sent to Ann.");
    does(&mut table, "Cai", &["mail 1"]);
    told(
        &mut table,
        "Cai",
        "@mail/replyall No",
        "sent to Ann and Bob.",
    );
    does(&mut table, "Ann", &["mail reply 2=Pity"]);
    told(&mut table, "Cai", "mail", "(unread): Re: Friday");
    told(
        &mut table,
        "Ann",
        "mail sent",
        "2. To Cai, 9 Sep: Re: Friday",
    );
}

#[test]
fn a_sender_reads_the_same_whether_blocked_or_writing_to_someone_hidden_or_away() {
    let mut seen = Vec::new();
    for state in ["look", "block ann", "set hidden on", "quit"] {
        let mut table = game();
        does(&mut table, "Bob", &["mail ann=Old/Before"]);
        does(&mut table, "Bob", &[state]);
        let commands = ["mail bob=Hello/There", "mail sent 1", "mail", "mail 1"];
        seen.push(commands.map(|command| answer(&mut table, "Ann", command)));
        table.connect("Bob", Role::Player, Default::default());
        does(&mut table, "Bob", &["unblock ann"]);
        assert_eq!(
            answer(&mut table, "Bob", "mail").contains("Hello"),
            state != "block ann"
        );
    }
    assert!(seen.iter().all(|other| *other == seen[0]), "{seen:?}");
}

#[test]
fn a_flood_pushes_out_only_the_flooders_letters() {
    let mut table = game();
    does(&mut table, "Cai", &["mail bob=Dear/Old friend"]);
    does(&mut table, "Bob", &["mail 1"]);
    for _ in 0..4 {
        does(&mut table, "Ann", &["mail bob=Spam/Spam"; 100]);
        told(
            &mut table,
            "Ann",
            "mail bob=Spam/Spam",
            "the day's limit of 100",
        );
        table.wait(DAY);
    }
    does(&mut table, "Sam", &["mail bob=New/Still room"]);
    told(&mut table, "Bob", "mail 1", "Old friend");
    told(&mut table, "Bob", "mail", "page 1 of 15");
    assert_has(&on_return(&mut table, "Bob", Role::Player), "nearly full");
    assert_eq!(copies(&table, "Spam"), 298);
}

#[test]
fn text_cannot_pass_for_a_heading() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &["mail bob=Hi%r2. From Rita/x%rForwarded: Ban%rFrom Rita to you, today."],
    );
    let letter = answer(&mut table, "Bob", "mail 1");
    assert!(
        letter.lines().skip(2).all(|line| line.starts_with("| ")),
        "{letter}"
    );
    assert_eq!(answer(&mut table, "Bob", "mail").lines().count(), 2);
}

#[test]
fn a_letter_can_be_reported_after_its_writer_is_blocked() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &["mail bob=Threat/I know where you live"],
    );
    does(&mut table, "Bob", &["block ann", "mail report 1=See this"]);
    told(&mut table, "Bob", "mail", "no mail");
    told(
        &mut table,
        "Rita",
        "reports 1",
        "[Ann] By mail: Threat / I know where you live",
    );
}

#[test]
fn a_mute_stops_all_writing_but_to_staff() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &[
            "boards post 2/Hat=Lost",
            "event new Ball=8pm",
            "channel create crew",
        ],
    );
    does(&mut table, "Rita", &["mute ann 10"]);
    for command in [
        "mail bob=a/b",
        "boards post 2/a=b",
        "boards reply 2/1=b",
        "boards edit 2/1=b",
        "event new a=9pm",
        "event title 1=b",
        "event reply 1=b",
        "event cancel 1=b",
        "crew b",
        "channel invite crew bob",
    ] {
        told(&mut table, "Ann", command, "muted");
    }
    told(&mut table, "Ann", "+request Mute=Why?", "gone to the staff");
    told(&mut table, "Ann", "ticket reply 1=Please", "You reply");
}

#[test]
fn the_forms_of_a_mush_find_and_bring_back_just_the_letters_that_they_name() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &[
            "@mail/quick bob/Plums=Ripe",
            "mail bob=Pears/Hard",
            "mail cai=Figs/Dry",
        ],
    );
    told(&mut table, "Ann", "@mail/review bob", "two letters to Bob");
    not_told(&mut table, "Ann", "@mail/review bob", "Figs");
    told(&mut table, "Ann", "@mail me=Note/Buy figs", "sent to Ann");
    told(&mut table, "Ann", "@mail/send", "on one line");
    told(&mut table, "Bob", "@mail last", "Letter 2: Pears");
    told(&mut table, "Bob", "@mail unread", "one unread letter");
    told(&mut table, "Bob", "@mail 1-2", "one at a time");
    told(&mut table, "Bob", "@mail/read 1", "Letter 1: Plums");
    does(&mut table, "Bob", &["@mail/clear all"]);
    told(&mut table, "Bob", "@mail/unclear 3", "not among it");
    told(&mut table, "Bob", "@mail/unclear 1", "letter 1 back");
    told(&mut table, "Bob", "@mail/unclear", "letter 2 back");
}
