//! What was saved follows an id that changes, with `was` or where that can be told.

use earshot::game::Role;

use super::village::*;

const CLOCK: &str = r#"id: "clock", name: "alarm clock","#;
const ROCK: &str = r#"(id: "rock", name: "grey rock"),"#;
const LANE: &str = r#"description: "Ruts.""#;

/// Every id that [`played`] depends on is changed at once. With `was`, so is all that they could be known by.
fn all_renamed(with_was: bool) -> Files {
    let ids = [
        ("mill", "floor", "meal-floor"),
        ("mill", "hopper", "chute"),
        ("mill", "chest", "ark"),
        ("mill", "stool", "cricket"),
        ("mill", "bun", "cake"),
        ("mill", "clock", "alarum"),
        ("mill", "ticking", "tick"),
        ("mill", "cat", "puss"),
        ("mill", "door", "hatch"),
        ("heath", "cart", "trap"),
        ("toys", "soot", "smut"),
        ("toys", "whistle", "pipe"),
        ("toys", "playbox", "toybox"),
    ];
    let mut files = Files::village();
    for (area, old, new) in ids {
        files = files.edited(area, &format!("\"{old}\""), &format!("\"{new}\""));
        if with_was {
            files = files.edited(
                area,
                &format!("id: \"{new}\","),
                &format!("id: \"{new}\", was: \"{old}\","),
            );
        }
    }
    files = files
        .edited("mill", "\"ring\"", "\"peal\"")
        .edited("heath", "id: \"heath\"", "id: \"gorse\"")
        .edited("heath", "room: \"heath\"", "room: \"gorse\"");
    if !with_was {
        return files;
    }
    files
        .edited(
            "mill",
            "on: Signal(\"peal\"),",
            "on: Signal(\"peal\"), was: \"ring\",",
        )
        .edited("mill", "sons: 32", "sons: 33")
        .edited("mill", "name: \"The Mill\"", "was: \"mill\"")
        .edited("mill", "Flour on", "Dust on")
        .edited(
            "mill",
            "\"alarm clock\",",
            "\"alarm clock\", description: \"Brass.\",",
        )
        .edited(
            "toys",
            "\"tin whistle\",",
            "\"tin whistle\", description: \"Dented.\",",
        )
        .edited("heath", "id: \"gorse\"", "id: \"gorse\", was: \"heath\"")
        .edited("heath", "Gorse.", "Furze.")
        .renamed("mill", "granary")
}

#[track_caller]
fn assert_followed(steps: &[Files]) {
    for way in WAYS {
        let mut table = played();
        for files in steps {
            way(&mut table, files.world());
        }
        assert_as_played(&mut table);
        let writes = table.writes;
        way(&mut table, steps.last().unwrap().world());
        assert_eq!(table.writes, writes, "doing it again changes nothing");
        assert_all_still_works(&mut table);

        let mut table = played();
        does(&mut table, "Ann", &["quit"]);
        for files in steps {
            way(&mut table, files.world());
        }
        table.connect("Ann", Role::Builder, Default::default());
        does(&mut table, "Ann", &["sit on stool"]);
        assert_as_played(&mut table);
        assert_all_still_works(&mut table);
    }
}

#[test]
fn a_was_need_not_stay_in_the_files_for_those_who_are_away() {
    let named = |clock: &str, whistle: &str, floor: &str| {
        let files = Files::village()
            .edited(
                "mill",
                CLOCK,
                &format!(r#"{clock}, name: "alarm clock", description: {clock:?},"#),
            )
            .edited(
                "toys",
                r#"id: "whistle""#,
                &format!("{whistle}, description: {whistle:?}"),
            );
        let id = floor.split('"').nth(1).unwrap();
        files
            .edited("mill", r#"id: "floor""#, floor)
            .edited("mill", r#"room: "floor""#, &format!("room: {id:?}"))
            .edited("mill", "Flour on", &format!("Flour from the {id} on"))
    };
    assert_followed(&[
        named(
            r#"id: "a", was: "clock""#,
            r#"id: "b", was: "whistle""#,
            r#"id: "c", was: "floor""#,
        ),
        named(
            r#"id: "d", was: "a""#,
            r#"id: "e", was: "b""#,
            r#"id: "f", was: "c""#,
        ),
        named(r#"id: "d""#, r#"id: "e""#, r#"id: "f""#),
    ]);
}

#[test]
fn was_is_followed_for_every_sort_of_id_at_once() {
    assert_followed(&[all_renamed(true)]);
}

#[test]
fn was_is_followed_after_a_time_away() {
    assert_followed(&[
        Files::village()
            .without("mill")
            .without("toys")
            .without("heath"),
        all_renamed(true),
    ]);
}

#[test]
fn was_mends_a_rename_that_was_made_without_it() {
    let renamed = Files::village()
        .edited(
            "mill",
            CLOCK,
            r#"id: "alarum", name: "alarm clock", description: "Brass.","#,
        )
        .edited("mill", "\"floor\"", "\"meal-floor\"")
        .edited("mill", "Flour on", "Dust on");
    let mended = renamed
        .clone()
        .edited("mill", "id: \"alarum\",", "id: \"alarum\", was: \"clock\",")
        .edited(
            "mill",
            "id: \"meal-floor\",",
            "id: \"meal-floor\", was: \"floor\",",
        );
    assert_followed(&[renamed, mended]);
}

#[test]
fn was_follows_an_entry_to_another_room_or_area() {
    let gone = Files::village().edited("green", ROCK, "");
    let stone = |was: &str| {
        format!(r#"(id: "stone", was: "{was}", name: "grey rock", description: "Flint.")"#)
    };
    let in_lane = format!("{LANE}, things: [{}]", stone("green/rock"));
    assert_followed(&[gone.clone().edited("green", LANE, &in_lane)]);
    let in_loft = format!("things: [{}, (id: \"rake\"", stone("green/green/rock"));
    assert_followed(&[gone.edited("mill", "things: [(id: \"rake\"", &in_loft)]);
}

#[test]
fn a_plain_rename_is_told_without_was() {
    assert_followed(&[all_renamed(false)]);
    assert_followed(&[all_renamed(false), Files::village()]);
    assert_followed(&[Files::village()
        .renamed("mill", "granary")
        .renamed("heath", "waste")]);
}

#[test]
fn so_is_an_entry_that_is_cut_from_one_file_and_later_pasted_into_another() {
    let cut = Files::village().edited("green", ROCK, "");
    let pasted = cut.clone().edited(
        "mill",
        "things: [(id: \"rake\"",
        &format!("things: [{ROCK} (id: \"rake\""),
    );
    assert_followed(&[cut, pasted]);
}

#[test]
fn a_twin_of_an_area_that_is_away_takes_nothing_from_it() {
    let mut twins = Files::village();
    let twin = Files::village()
        .edited("mill", "(id: \"door\"", "// ")
        .edited("mill", "name: \"", "name: \"other ")
        .renamed("mill", "twin");
    let same = Files::village()
        .edited("mill", "(id: \"door\"", "// ")
        .renamed("mill", "twin");
    let file = |files: Files| {
        files
            .0
            .into_iter()
            .find(|file| file.path.ends_with("twin.ron"))
    };
    let mut with_other = twins.clone();
    with_other.0.extend(file(twin));
    twins.0.extend(file(same));
    assert_followed(&[twins.clone(), twins.without("mill"), Files::village()]);
    assert_followed(&[with_other.without("mill"), Files::village()]);
}

#[test]
fn whoever_sat_on_a_thing_that_moves_to_another_room_stays() {
    for way in WAYS {
        let mut table = played();
        does(&mut table, "Dee", &["sit on bench"]);
        let bench = r#"(id: "bench", name: "oak bench", seats: 2, fixed: true"#;
        let moved = Files::village().edited("green", bench, "// ").edited(
            "green",
            LANE,
            &format!("{LANE}, things: [{bench})]"),
        );
        way(&mut table, moved.world());
        assert_reads(&mut table, "Dee", "where me", "near the duck pond");
    }
}

#[test]
fn the_summary_tells_what_was_guessed_and_what_could_not_be() {
    let mut table = played();
    let files = Files::village()
        .edited("toys", "id: \"playbox\"", "id: \"toybox\"")
        .edited("mill", "\"ring\"", "\"peal\"")
        .edited("mill", "An alarm rings", "A bell peals");
    table.read();
    table.reload(files.world());
    let summary = table.read().remove(0).1;
    assert!(
        summary.contains("It looks as if the prototype 'playbox' is now 'toybox'"),
        "{summary}"
    );
    assert!(
        summary.contains("Without 'ring', one timer (alarm clock) is stopped."),
        "{summary}"
    );
}

#[test]
fn was_is_followed_for_effects_their_states_and_senses() {
    let with = |sense: &str, effect: &str, state: &str, was: [&str; 3]| {
        let [old_sense, old_effect, old_state] = was;
        let declarations = format!(
            r#"senses: [(id: "{sense}", {old_sense})],
            effects: [(id: "{effect}", {old_effect} states: [(id: "none"), (id: "{state}", {old_state} text: "Midges dance.")])],
            prototypes: [(id: "jar", name: "jar", reactions: [(on: Verb("shake"), then: [
                Effect((effect: "{effect}", state: "{state}", seconds: 30)), As("actor", [Perception("{sense}", 9, 30)]),
            ])]),"#
        );
        Files::village()
            .edited("toys", "prototypes: [", &declarations)
            .world()
    };
    for way in WAYS {
        let mut table = played();
        table.reload(with("aura", "flies", "thick", [""; 3]));
        does(&mut table, "Ann", &["spawn jar", "shake jar"]);
        way(
            &mut table,
            with(
                "halo",
                "midges",
                "swarming",
                ["was: \"aura\",", "was: \"flies\",", "was: \"thick\","],
            ),
        );
        let halo = |table: &earshot::transcript::Table| {
            let world = table.game.world();
            world.acuity(world.player("Ann").unwrap(), &"halo".to_owned().into())
        };
        assert_reads(&mut table, "Ann", "look", "Midges dance.");
        assert_eq!(halo(&table), 9);
        table.wait(31_000);
        assert!(!does(&mut table, "Ann", &["look"]).contains("Midges"));
        assert_eq!(halo(&table), 0);
    }
}
