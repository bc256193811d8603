use super::*;

#[test]
fn a_ticket_goes_both_ways_and_notes_stay_with_the_staff() {
    let mut table = game();
    let news = reads(&mut table, "Sam", "Ann", &["+request A house=May I?"]);
    assert_eq!(news, "Ann has opened a ticket ('ticket 1'): A house");
    assert_has(
        &on_return(&mut table, "Sam", Role::Storyteller),
        "one open ticket",
    );
    for command in ["ticket 1", "ticket reply 1=x", "ticket close 1"] {
        told(&mut table, "Bob", command, "no such ticket");
    }
    does(&mut table, "Ann", &["+myjob 1"]);
    assert_eq!(
        reads(&mut table, "Ann", "Sam", &["+job/add 1=She has three"]),
        ""
    );
    does(&mut table, "Rita", &["+job/assign 1=sam"]);
    assert_eq!(
        answer(&mut table, "Ann", "+myjobs"),
        "1. Ann, 9 Sep (with Sam): A house"
    );
    does(&mut table, "Sam", &["ticket reply 1=Where?"]);
    assert_has(
        &on_return(&mut table, "Ann", Role::Player),
        "The staff have replied",
    );
    not_told(&mut table, "Ann", "ticket 1", "three");
    does(&mut table, "Ann", &["+job/add 1=On the green"]);
    told(
        &mut table,
        "Sam",
        "+jobs",
        "(unread, three replies, with Sam)",
    );
    does(&mut table, "Sam", &["+job/complete 1=Built"]);
    told(&mut table, "Ann", "mail next", "Sam wrote: Built");
    told(&mut table, "Ann", "ticket reply 1=x", "closed");
    told(&mut table, "Ann", "ticket reopen 1=No roof", "open again");
    told(&mut table, "Rita", "ticket 1", "| No roof");
}

#[test]
fn a_report_is_for_admins_and_its_evidence_for_them_alone() {
    let mut table = game();
    does(&mut table, "Bob", &["say plums"]);
    assert_eq!(reads(&mut table, "Sam", "Ann", &["report Rude"]), "");
    told(&mut table, "Sam", "ticket 1", "no such ticket");
    not_told(&mut table, "Ann", "ticket 1", "plums");
    told(&mut table, "Ann", "ticket close 1", "Only an admin");
    does(&mut table, "Bob", &["character rename Rob"; 2]);
    told(&mut table, "Rita", "ticket 1", "[Rob] Bob says");
    does(&mut table, "Rita", &["ticket reply 1=Dealt with"]);
    told(&mut table, "Ann", "ticket 1", "Dealt with");
}

#[test]
fn a_block_keeps_a_storyteller_from_a_ticket_but_no_admin() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &["block sam", "block rita", "ticket Help=Please"],
    );
    told(&mut table, "Sam", "ticket reply 1=x", "no such ticket");
    does(&mut table, "Rita", &["ticket reply 1=Here"]);
    told(&mut table, "Ann", "ticket 1", "Here");
    does(&mut table, "Ann", &["ticket More=Please"; 9]);
    told(
        &mut table,
        "Ann",
        "ticket More=Please",
        "ten tickets waiting",
    );
}

#[test]
fn a_player_is_told_whether_a_job_was_approved_or_denied() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &["+request A house=Please", "+request A boat=Please"],
    );
    told(&mut table, "Ann", "+job/approve 1", "Only the staff");
    does(
        &mut table,
        "Sam",
        &["+job/approve 1", "+job/deny 2=No harbour."],
    );
    told(&mut table, "Ann", "mail 1", "Sam wrote: Approved.");
    told(
        &mut table,
        "Ann",
        "mail 2",
        "Sam wrote: Declined. No harbour.",
    );
}

#[test]
fn typos_do_not_use_up_the_room_for_reports() {
    let mut table = game();
    does(&mut table, "Ann", &["+typo The sign has two Ls."; 5]);
    told(
        &mut table,
        "Ann",
        "report Bob is rude",
        "has gone to the admins",
    );
}

#[test]
fn a_mute_is_as_long_as_its_unit_says() {
    let mut table = game();
    told(
        &mut table,
        "Rita",
        "mute ann 2 hours for shouting",
        "for two hours",
    );
    told(
        &mut table,
        "Rita",
        "mute ann 10 shouting",
        "for ten minutes",
    );
}
