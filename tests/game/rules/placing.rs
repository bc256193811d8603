//! Distinctiveness and flips, and what becomes of the children of a thing that moves.

use super::support::{answer, assert_has, does, hall_of};

const STONE: &str = r#"(id: "stone", name: "stone", bulk: 3, place: Near("wall"))"#;

/// Where the ball and the stone are once Ann has taken the ball and typed `command`.
fn after(ball: &str, others: &str, command: &str) -> [String; 2] {
    let mut table = hall_of(&format!(r#"(id: "ball", {ball}), {others}"#));
    does(&mut table, "Ann", &["get ball", command]);
    ["where ball", "where stone"].map(|question| answer(&mut table, "Ann", question))
}

#[test]
fn a_thing_flips_when_it_is_over_four_thirds_as_distinctive() {
    // The stone's distinctiveness is 3, so the ball's must exceed 4.
    for (ball, flips) in [
        (r#"name: "ball", bulk: 4"#, false),
        (r#"name: "ball", bulk: 4.1"#, true),
        (r#"name: "red ball", bulk: 3.1"#, false), // 3.875
        (r#"name: "red ball", bulk: 3.3"#, true),  // 4.125
        (r#"name: "big red ball", bulk: 2.5"#, false), // 3.906
        (r#"name: "big red ball", bulk: 2.6"#, true), // 4.063
        (r#"name: "ball", bulk: 2.1, distinct: 2"#, true),
        (r#"name: "ball", bulk: 7, distinct: 0.5"#, false),
    ] {
        let [of_ball, of_stone] = after(ball, STONE, "put ball near stone");
        assert_eq!(
            of_ball.contains("ball is near the wall"),
            flips,
            "{ball}: {of_ball}"
        );
        assert_eq!(
            of_ball.contains("ball is near the stone"),
            !flips,
            "{ball}: {of_ball}"
        );
        assert_eq!(of_stone.contains("ball"), flips, "{ball}: {of_stone}");
    }
}

const HUGE: &str = r#"name: "ball", bulk: 50"#;

#[test]
fn only_a_preposition_with_a_converse_flips() {
    for (prep, stone_is) in [
        ("beside", "beside the ball"),
        ("close to", "close to the ball"),
        ("against", "against the ball"),
        ("in front of", "behind the ball"),
        ("behind", "in front of the ball"),
        ("on", "near the wall"),
        ("under", "near the wall"),
    ] {
        let [_, of_stone] = after(HUGE, STONE, &format!("put ball {prep} stone"));
        assert_has(&of_stone, &format!("The stone is {stone_is}"));
    }
}

#[test]
fn what_is_fixed_or_rests_on_or_under_something_never_flips() {
    for stone in [
        r#"fixed: true, place: Near("wall")"#,
        r#"place: On("table")"#,
        r#"place: Under("table")"#,
    ] {
        let others = format!(
            r#"(id: "table", like: "table"), (id: "stone", name: "stone", bulk: 3, {stone})"#
        );
        let [of_ball, _] = after(HUGE, &others, "put ball near stone");
        assert_has(&of_ball, "The ball is near the stone");
    }
}

#[test]
fn a_drop_never_flips() {
    let [of_ball, _] = after(r#"name: "ball", bulk: 5000"#, STONE, "drop ball");
    assert_has(&of_ball, "The ball is close to you");
}

#[test]
fn a_flip_rebalances_nothing_above_it() {
    let others = r#"(id: "twig", name: "twig", bulk: 3, place: Near("wall")), (id: "stone", name: "stone", bulk: 3, place: Near("twig"))"#;
    let [of_ball, of_stone] = after(HUGE, others, "put ball near stone");
    assert_has(&of_ball, "The ball is near the twig");
    assert_has(&of_stone, "The stone is near the ball");
}

#[test]
fn a_child_goes_along_or_takes_over_its_parents_prox() {
    for (crate_has, place, pin_is) in [
        ("container: (mouth: 20, capacity: 5)", "In", "in the crate"),
        ("surface: true", "On", "on the crate"),
        ("surface: false", "AttachedTo", "attached to the crate"),
        ("surface: false", "On", "under the table"),
        ("surface: true", "Near", "under the table"),
        ("surface: true", "Behind", "under the table"),
    ] {
        let mut table = hall_of(&format!(
            r#"(id: "table", like: "table"),
               (id: "crate", name: "crate", {crate_has}, place: Under("table")),
               (id: "pin", name: "pin", bulk: 0.01, place: {place}("crate"))"#
        ));
        does(&mut table, "Ann", &["get crate"]);
        assert_has(
            &answer(&mut table, "Ann", "where pin"),
            &format!("The pin is {pin_is}"),
        );
    }
}

#[test]
fn an_orphan_that_may_not_take_over_goes_near() {
    let mut table = hall_of(
        r#"(id: "pot", name: "pot", bulk: 50, fixed: true, container: (mouth: 20, capacity: 5)),
           (id: "cup", name: "cup", place: In("pot")),
           (id: "pole", name: "pole", length: 200, place: Near("cup"))"#,
    );
    does(&mut table, "Ann", &["get cup"]);
    assert_has(
        &answer(&mut table, "Ann", "where pole"),
        "The pole is near the pot",
    );
}

#[test]
fn a_person_inherits_only_a_near_prox() {
    for (place, bob_is) in [
        ("Behind", "behind the table"),
        ("On", "near the table"),
        ("Under", "near the table"),
    ] {
        let mut table = hall_of(&format!(
            r#"(id: "table", like: "table"), (id: "vase", name: "vase", place: {place}("table"))"#
        ));
        does(&mut table, "Bob", &["stand near vase"]);
        assert_has(&answer(&mut table, "Bob", "where"), "near the vase");
        does(&mut table, "Ann", &["get vase"]);
        assert_has(&answer(&mut table, "Bob", "where"), bob_is);
    }
}

#[test]
fn someone_who_logs_out_takes_what_they_carry_and_orphans_the_rest() {
    let mut table = hall_of(r#"(id: "ball", name: "ball"), (id: "pin", name: "pin")"#);
    does(
        &mut table,
        "Bob",
        &["get ball", "get pin", "stand near wall", "drop pin", "quit"],
    );
    assert_has(
        &answer(&mut table, "Ann", "where pin"),
        "The pin is near the wall",
    );
    assert_has(&answer(&mut table, "Ann", "where ball"), "nothing");
}
