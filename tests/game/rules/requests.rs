//! How long a request waits, what answers it, and what it is known by.

use earshot::transcript::Table;

use super::support::{
    FURNISHED, LAMPLIT, answer, assert_has, assert_lacks, bob_reads, does, hall, hall_of,
    latest_data,
};
use crate::reads;

const THINGS: &str = r#"(id: "mug", name: "mug"), (id: "cup", name: "cup"), (id: "box", name: "box"),
    (id: "mask", name: "visor", wear: [(on: [Face])])"#;

/// Ann has just offered Bob a mug, and Cai holds a cup.
fn with_an_offer() -> Table {
    let mut table = hall_of(THINGS);
    does(&mut table, "Cai", &["get cup"]);
    does(&mut table, "Ann", &["get mug"]);
    assert_eq!(
        bob_reads(&mut table, "give mug to bob"),
        "Ann offers you a mug.\nY)es or N)o?"
    );
    table
}

/// What each reads while time passes.
fn meanwhile(table: &mut Table, length: u64) -> Vec<(String, String)> {
    table.read();
    table.wait(length);
    table.read()
}

#[test]
fn a_request_waits_five_minutes_and_silence_brings_no_wait() {
    let mut table = with_an_offer();
    assert_eq!(meanwhile(&mut table, 299_999), []);
    assert_eq!(meanwhile(&mut table, 1).len(), 2);
    assert_has(&bob_reads(&mut table, "give mug to bob"), "Y)es");
}

#[test]
fn a_deny_a_counter_and_a_withdrawal_each_bring_thirty_seconds_wait() {
    for (name, command) in [("Bob", "no"), ("Bob", "counter"), ("Ann", "withdraw")] {
        let mut table = with_an_offer();
        table.type_line(name, command);
        table.wait(29_999);
        assert_has(&answer(&mut table, "Ann", "give mug to bob"), "too soon");
        table.wait(1);
        assert_has(&bob_reads(&mut table, "give mug to bob"), "Y)es");
    }
}

#[test]
fn every_short_answer_answers() {
    for word in ["y", "yes", "a", "y 1", "yes ann", "r", "r ann"] {
        assert_has(
            &answer(&mut with_an_offer(), "Bob", word),
            "Ann gives you a mug",
        );
    }
    for word in ["n", "no", "d", "n 1", "no ann"] {
        assert_has(&answer(&mut with_an_offer(), "Bob", word), "turn Ann down");
    }
}

#[test]
fn a_late_n_walks_nobody_north_for_five_seconds() {
    let mut table = with_an_offer();
    table.type_line("Ann", "withdraw");
    table.wait(4999);
    assert_has(&answer(&mut table, "Bob", "n"), "already ended");
    table.wait(1);
    assert_has(&answer(&mut table, "Bob", "n"), "Cobbles");
}

#[test]
fn r_with_words_is_a_reply_and_leaves_the_request_waiting() {
    let mut table = with_an_offer();
    table.type_line("Cai", "page bob Are you coming?");
    assert_has(&reads(&mut table, "Cai", "Bob", &["r hello"]), "hello");
    assert_has(
        &answer(&mut table, "Bob", "requests"),
        "1. Ann offers you a mug.",
    );
}

#[test]
fn a_number_lasts_and_is_never_used_again() {
    let mut table = with_an_offer();
    does(
        &mut table,
        "Cai",
        &["give cup to bob", "get visor", "wear visor"],
    );
    does(&mut table, "Ann", &["withdraw"]);
    table.wait(30_000);
    table.type_line("Ann", "give mug to bob");
    assert_has(&answer(&mut table, "Bob", "yes"), "more than one");
    assert_has(
        &answer(&mut table, "Bob", "yes 1"),
        "Request 1 has already ended",
    );
    assert_has(&answer(&mut table, "Bob", "yes 2"), "gives you a cup");
    assert_has(&answer(&mut table, "Bob", "yes 3"), "gives you a mug");
}

#[test]
fn a_withheld_request_reads_as_an_unanswered_one_and_takes_no_number() {
    let play = |blocked: &str| {
        let mut table = hall_of(THINGS);
        does(&mut table, "Bob", &["get visor", "wear visor"]);
        does(&mut table, "Cai", &["get cup"]);
        does(&mut table, "Ann", &["get mug", blocked]);
        let asked = answer(&mut table, "Ann", "give mug to figure");
        table.type_line("Cai", "give cup to figure");
        let listed = answer(&mut table, "Bob", "requests");
        let ended = meanwhile(&mut table, 300_000)
            .into_iter()
            .find(|(name, _)| name == "Ann");
        let again = answer(&mut table, "Ann", "give mug to figure");
        ((asked, ended, again), listed)
    };
    let (unanswered, both) = play("look");
    let (withheld, only_cais) = play("block bob");
    assert_eq!(withheld, unanswered);
    assert_has(&both, "2. Cai");
    assert_has(&only_cais, "1. Cai");
    assert_lacks(&only_cais, "Ann");
}

#[test]
fn only_a_deny_by_name_ends_closeness() {
    for (command, stays_close) in [("deny", true), ("deny 2", true), ("deny ann", false)] {
        let mut table = hall_of(THINGS);
        does(&mut table, "Ann", &["kiss bob"]);
        does(&mut table, "Bob", &["yes"]);
        does(&mut table, "Ann", &["hug bob"]);
        table.type_line("Bob", command);
        let place = answer(&mut table, "Ann", "where me");
        assert_eq!(place.contains("close to Bob"), stays_close, "{command}");
    }
}

#[test]
fn a_step_towards_the_approacher_does_not_cancel_and_one_away_does() {
    for (step, is_asked) in [
        ("approach wall", true),
        ("stand", true),
        ("approach gate", false),
    ] {
        let mut table = hall(FURNISHED);
        does(&mut table, "Ann", &["approach wall"]);
        does(&mut table, "Bob", &["sit on oak stool"]);
        table.type_line("Ann", "hug bob");
        does(&mut table, "Bob", &[step]);
        let waiting = answer(&mut table, "Bob", "requests");
        assert_eq!(waiting.contains("hug"), is_asked, "{step}: {waiting}");
    }
}

#[test]
fn getting_up_for_a_hug_does_not_end_the_request() {
    let mut table = hall(FURNISHED);
    does(&mut table, "Bob", &["sit on oak stool"]);
    does(&mut table, "Ann", &["hug bob"]);
    does(&mut table, "Bob", &["stand", "say Come here."]);
    assert_eq!(answer(&mut table, "Bob", "yes"), "Ann hugs you.");
}

#[test]
fn a_lost_link_shows_on_a_face_and_not_on_a_figure() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Cai", &["get visor", "wear visor"]);
    does(&mut table, "Ann", &["get mug"]);
    let figure = answer(&mut table, "Ann", "look figure");
    table.disconnect("Bob");
    table.disconnect("Cai");
    assert_has(&answer(&mut table, "Ann", "look bob"), "link lost");
    assert_has(
        &answer(&mut table, "Ann", "give mug to bob"),
        "cannot answer",
    );
    assert_eq!(answer(&mut table, "Ann", "look figure"), figure);
    assert_has(
        &answer(&mut table, "Ann", "give mug to figure"),
        "You offer",
    );
    table.connect("Bob", Default::default(), Default::default());
    assert_lacks(&answer(&mut table, "Ann", "look bob"), "link lost");
}

#[test]
fn a_figure_who_loses_their_link_lets_a_request_run_its_time() {
    let mut table = hall_of(THINGS);
    does(&mut table, "Cai", &["get visor", "wear visor"]);
    does(
        &mut table,
        "Ann",
        &["get mug", "give mug to bob", "give mug to figure"],
    );
    table.disconnect("Bob");
    table.disconnect("Cai");
    assert_has(
        &answer(&mut table, "Ann", "give mug to bob"),
        "cannot answer",
    );
    assert_has(
        &answer(&mut table, "Ann", "give mug to figure"),
        "still waiting",
    );
    table.connect("Cai", Default::default(), Default::default());
    assert_has(&answer(&mut table, "Cai", "yes"), "Nobody is waiting");
    table.wait(300_000);
    assert_has(
        &answer(&mut table, "Ann", "give mug to figure"),
        "You offer",
    );
}

/// The numbers and askers in the latest list of requests that Bob's client was sent.
fn bobs_buttons(table: &mut Table) -> Vec<(u64, String)> {
    table.wait(100);
    let list = latest_data(table, "Bob", "Earshot.Requests").expect("a list is sent");
    let entry = |one: &serde_json::Value| {
        (
            one["number"].as_u64().unwrap(),
            one["from"].as_str().unwrap().to_owned(),
        )
    };
    list.as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn a_number_finds_its_request_when_like_figures_are_numbered_afresh() {
    let masks =
        ["a", "b", "c"].map(|id| format!(r#"(id: "{id}", name: "visor", wear: [(on: [Face])])"#));
    let mut table = hall_of(&masks.join(","));
    table.connect("Dee", Default::default(), Default::default());
    table.want_data("Bob");
    for name in ["Ann", "Cai", "Dee"] {
        does(&mut table, name, &["get visor", "wear visor"]);
    }
    does(&mut table, "Cai", &["approach close to bob"]);
    does(&mut table, "Dee", &["kiss bob"]);
    let figure = |rank: &str| format!("the {rank} figure in a visor");
    assert_eq!(
        bobs_buttons(&mut table),
        [(1, figure("second")), (2, figure("third"))]
    );
    does(&mut table, "Ann", &["north"]);
    assert_eq!(
        bobs_buttons(&mut table),
        [(1, figure("first")), (2, figure("second"))]
    );
    assert_lacks(&answer(&mut table, "Bob", "accept 1"), "kisses");
    assert_has(&answer(&mut table, "Cai", "where me"), "close to Bob");
    assert_lacks(&answer(&mut table, "Dee", "where me"), "close to Bob");
}

#[test]
fn a_number_holds_when_its_asker_masks_or_a_light_is_lit() {
    let mut table = with_an_offer();
    table.want_data("Bob");
    does(&mut table, "Ann", &["get visor", "wear visor"]);
    assert_eq!(
        bobs_buttons(&mut table),
        [(1, "a figure in a visor".to_owned())]
    );
    assert_has(&answer(&mut table, "Bob", "yes 1"), "gives you a mug");

    let mut table = hall(LAMPLIT);
    table.want_data("Bob");
    does(&mut table, "Cai", &["get lantern", "light lantern"]);
    does(&mut table, "Ann", &["hug bob"]);
    does(&mut table, "Cai", &["extinguish lantern"]);
    assert_eq!(bobs_buttons(&mut table), [(1, "someone".to_owned())]);
    does(&mut table, "Cai", &["light lantern"]);
    assert_eq!(bobs_buttons(&mut table), [(1, "Ann".to_owned())]);
    assert_has(&answer(&mut table, "Bob", "accept 1"), "Ann hugs you.");
}

#[test]
fn every_answer_by_a_stale_number_does_nothing_and_says_so() {
    let mut table = with_an_offer();
    does(&mut table, "Ann", &["withdraw"]);
    for has_another in [false, true] {
        for verb in [
            "accept", "yes", "a", "y", "deny", "no", "d", "n", "return", "r", "counter", "c",
        ] {
            let told = answer(&mut table, "Bob", &format!("{verb} 1"));
            assert_has(
                &told,
                "Request 1 has already ended, so that answer does nothing.",
            );
            assert_eq!(told.contains("2. Cai offers you a cup."), has_another);
        }
        does(&mut table, "Cai", &["give cup to bob"]);
    }
    assert_has(
        &answer(&mut table, "Bob", "return 1 with nod"),
        "already ended",
    );
    assert_has(
        &answer(&mut table, "Bob", "yes 3"),
        "No request with that number",
    );
}

#[test]
fn no_number_is_used_again_after_a_logout_or_a_crash() {
    let mut table = with_an_offer();
    table.type_line("Bob", "quit");
    table.wait(60_000);
    table.connect("Bob", Default::default(), Default::default());
    does(&mut table, "Ann", &["give mug to bob"]);
    assert_has(&answer(&mut table, "Bob", "requests"), "2. Ann");
    table.restart();
    does(&mut table, "Cai", &["give cup to bob"]);
    assert_has(&answer(&mut table, "Bob", "requests"), "3. Cai");
}

#[test]
fn an_offer_lapses_as_soon_as_something_is_put_in_what_is_offered() {
    let mut table =
        hall_of(r#"(id: "bag", like: "satchel"), (id: "coin", name: "coin", bulk: 0.01)"#);
    does(&mut table, "Ann", &["get satchel", "consent accept cai"]);
    does(&mut table, "Cai", &["get coin", "approach ann"]);
    does(&mut table, "Ann", &["give satchel to bob"]);
    does(&mut table, "Cai", &["put coin in ann's satchel"]);
    assert_has(&answer(&mut table, "Ann", "look in satchel"), "coin");
    assert_has(&answer(&mut table, "Bob", "requests"), "Nobody");
}
