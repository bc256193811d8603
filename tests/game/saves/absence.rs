//! That the files lack something never overwrites what was saved about it.

use std::sync::Arc;

use earshot::content::compile;
use earshot::game::{Record, Role};
use earshot::transcript::Table;
use earshot::world::definition::Definition;
use earshot::world::{Id, World};
use earshot::world_files;

use super::village::*;
use crate::{commands, seated};

fn green_alone() -> Files {
    Files::village()
        .without("mill")
        .without("heath")
        .without("toys")
}

#[test]
fn what_is_away_comes_back_as_it_was() {
    for away in WAYS {
        for back in WAYS {
            let mut table = played();
            away(&mut table, green_alone().world());
            assert_reads(&mut table, "Ann", "where me", "village green");
            assert_reads(&mut table, "Ann", "inventory", "alarm clock");
            let green = does(&mut table, "Dee", &["look"]);
            assert!(!green.contains("rock") && green.contains("fork"), "{green}");
            back(&mut table, Files::village().world());
            assert_as_played(&mut table);
            assert_all_still_works(&mut table);
        }
    }
}

#[test]
fn a_timer_that_comes_due_meanwhile_waits() {
    for way in WAYS {
        let mut table = played();
        way(&mut table, green_alone().world());
        table.wait(100_000);
        table.restart();
        table.reload(Files::village().world());
        table.wait(1);
        assert!(table.read()[0].1.contains("An alarm rings."));
    }
}

#[test]
fn what_play_has_since_moved_stays_and_takes_nothing_with_it() {
    for way in WAYS {
        let mut table = played();
        way(&mut table, green_alone().world());
        does(&mut table, "Ann", &["west", "drop clock"]);
        does(&mut table, "Dee", &["get fork", "approach near cai"]);
        table.wait(12_000);
        way(&mut table, Files::village().world());
        assert_reads(&mut table, "Ann", "where me", "muddy lane");
        assert_reads(&mut table, "Ann", "wind clock", "You wind it.");
        assert_reads(&mut table, "Dee", "inventory", "hay fork");
        assert_reads(&mut table, "Dee", "where me", "near Cai");
        assert_reads(&mut table, "Dee", "where me", "village green");
        table.connect("Bob", Role::Player, Default::default());
        assert_reads(&mut table, "Bob", "where me", "mill floor");
    }
}

#[test]
fn what_was_put_down_with_its_bag_is_not_handed_back() {
    for way in WAYS {
        let mut table = played();
        does(&mut table, "Ann", &["put clock in sack", "drop sack"]);
        way(&mut table, Files::village().without("mill").world());
        assert_reads(&mut table, "Ann", "inventory", "Your hands are empty.");
        way(&mut table, Files::village().world());
        assert_reads(&mut table, "Ann", "look in sack", "alarm clock");
    }
}

#[test]
fn reset_fetches_a_thing_from_a_room_that_has_gone() {
    let mut table = played();
    table.reload(green_alone().world());
    does(&mut table, "Ann", &["reset"]);
    assert_reads(&mut table, "Ann", "where rock", "village green");
}

#[test]
fn the_summary_names_what_players_lose_once() {
    let expected = [
        "Without 'heath', one player is moved.",
        "Without 'mill', one player is moved; three things (grey rock, hay rake and wicker basket) are out of play; and three carried things \
         (alarm clock, currant bun and empty sack) are kept but do nothing.",
        "Without 'playbox', one thing (hay fork) is moved and one thing (toy crate) is out of play.",
        "Without 'soot', one mark does not show.",
    ];
    let mut table = played();
    let at_start = table
        .restored(green_alone().world())
        .start_notes()
        .join("\n");
    table.read();
    table.reload(green_alone().world());
    let at_reload = table.read().remove(0).1;
    for line in expected {
        assert!(at_reload.contains(line), "{at_reload}");
        assert!(at_start.contains(line), "{at_start}");
    }
    table.reload(green_alone().edited("green", "Ruts", "Puddles").world());
    assert_eq!(
        table.read()[0].1,
        "World reloaded: 0 added, 1 changed, 0 removed and 0 rehoused."
    );
}

#[test]
fn a_full_container_waits_for_its_room_with_all_that_is_in_it() {
    let mut table = played();
    does(
        &mut table,
        "Ann",
        &[
            "put clock in sack",
            "south",
            "get fork",
            "north",
            "up",
            "put fork in basket",
        ],
    );
    table.read();
    table.reload(Files::village().without("mill").world());
    let summary = table.read().remove(0).1;
    assert!(
        summary.contains("(grey rock, hay fork, hay rake and wicker basket)"),
        "{summary}"
    );
    table.reload(Files::village().world());
    assert_reads(&mut table, "Ann", "look in basket", "hay fork");
}

#[test]
fn a_keepsake_of_the_first_release_finds_its_prototype() {
    let records = [
        (
            "/player/ann",
            r#"{"place":["In",["green/green/:middle","green/green"]],"state":{"origin":{"Player":"Ann"}}}"#,
        ),
        (
            "/made/1",
            r#"{"place":["HeldBy",["/player/ann"]],"state":{"origin":"Keepsake"},
            "likeness":{"name":"tin whistle","description":"","measures":[1.0,0.5,10.0,0.0]}}"#,
        ),
    ];
    let records = records.map(|(key, json)| Record {
        key: key.into(),
        value: Some(json.into()),
    });
    let mut table = Table::from_records(
        Files::village().world(),
        crate::upgraded(records.into(), &["Ann"]),
    );
    table.connect("Ann", Role::Player, Default::default());
    assert_reads(&mut table, "Ann", "blow whistle", "It shrills.");
}

#[test]
fn a_long_chain_of_saved_places_needs_no_deep_stack() {
    let link = |number: usize| {
        Record {
        key: format!("/made/{number:05}").into(),
        value: Some(format!(
            r#"{{"place":["Near",["/made/{:05}","green/green/:middle","green/green"]],"state":{{"origin":{{"Prototype":"playbox"}}}}}}"#,
            (number + 1) % 1500
        ).into()),
    }
    };
    let village = Files::village().world();
    let start = move || {
        Table::from_records(village, (0..1500).map(link).collect())
            .game
            .world()
            .find("/made/00000")
            .is_some()
    };
    let thread = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(start);
    assert!(thread.unwrap().join().unwrap());
}

/// The whole world, and then each sound one that is left when a file is taken from it or from the last of those.
fn remnants(files: &Files) -> Vec<Arc<Definition>> {
    let mut worlds = vec![files.world()];
    let mut fewest = files.0.clone();
    for gone in &files.0 {
        for mut some in [files.0.clone(), fewest.clone()] {
            some.retain(|file| file.path != gone.path);
            if let Some(world) = compile(&some).definition {
                worlds.push(world.into());
                fewest = some;
            }
        }
    }
    assert!(worlds.len() > 2);
    worlds
}

/// A command that is likely to leave something somewhere else.
fn rearranging(world: &World, me: Id, rng: &mut fastrand::Rng) -> String {
    let here = world.subtree(world[me].node());
    let own = world.load(me);
    let exits = &world.room(world[me].node()).exits;
    let way = rng
        .choice(exits)
        .and_then(|&exit| world[exit].def.exit.as_ref());
    let [other, carried] = [&here, &own].map(|ids| world.true_name(*rng.choice(ids).unwrap()));
    let prep = rng.choice(["in", "in", "on", "near"]).unwrap();
    match rng.u8(..8) {
        0 | 1 => format!("get 1.{other}"),
        2 | 3 => format!("put 1.{carried} {prep} 1.{other}"),
        4 => format!("drop 1.{carried}"),
        5 => format!("sit {prep} 1.{other}"),
        6 => format!(
            "spawn {}",
            rng.choice(world.library().prototypes.keys()).unwrap()
        ),
        _ => format!("go {}", way.map_or("north", |exit| &exit.direction)),
    }
}

/// Plays at random, and then goes from one of the worlds to another at random, and back to the first.
fn shuffle_files(worlds: &[Arc<Definition>], mut table: Table, players: &[&str], seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let whole = worlds[0].clone();
    for _ in 0..rng.usize(..250) {
        let name = players[rng.usize(..players.len())];
        let world = table.game.world();
        let Some(me) = world.player(name) else {
            continue;
        };
        let line = if rng.bool() {
            commands::random(world, me, &mut rng)
        } else {
            rearranging(world, me, &mut rng)
        };
        // A scene ends when its room goes, and says so. It does not wait for the room to come back.
        if !line.starts_with("scene") {
            table.type_line(name, &line);
        }
        table.wait(rng.u64(..300));
    }
    // A restart ends what is not saved, and a reload starts the timers of all that is awake.
    table.restart();
    let before = table.restored(whole.clone());
    let absent_before = table.restored_with_absent(whole.clone());
    for _ in 0..8 {
        WAYS[rng.usize(..2)](&mut table, rng.choice(worlds).unwrap().clone());
        assert_eq!(table.game.world().fault(), None, "seed {seed}");
        assert_eq!(table.warnings, [""; 0], "seed {seed}");
    }
    WAYS[rng.usize(..2)](&mut table, whole.clone());
    let absent_after = table.restored_with_absent(whole.clone());
    assert_eq!(
        absent_after.first_difference(&absent_before),
        None,
        "seed {seed}"
    );
    for after in [&table.game, &table.restored(whole)] {
        assert_eq!(
            after.world().first_difference(before.world()),
            None,
            "seed {seed}"
        );
    }
    assert_eq!(table.warnings, [""; 0], "seed {seed}");
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("EARSHOT_FILE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn any_run_of_removing_and_restoring_files_ends_with_the_world_as_it_was() {
    let worlds = remnants(&Files::village());
    for seed in seeds(30) {
        shuffle_files(&worlds, played(), &["Ann", "Cai", "Dee"], seed);
    }
}

#[test]
fn and_so_it_does_in_the_shipped_town() {
    let worlds = remnants(&Files(world_files::read(None, u64::MAX).unwrap()));
    let rooms = worlds[0]
        .blocks
        .keys()
        .filter(|key| key.contains('/') && !key.contains('@'));
    let at_risk: Vec<_> = rooms
        .filter(|room| worlds.iter().any(|world| !world.blocks.contains_key(room)))
        .collect();
    let players = ["Ann", "Bob", "Cai", "Dee"];
    for seed in seeds(4) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut table = seated(&worlds[0], &players);
        for name in players {
            table.connect(name, Role::Builder, Default::default());
            table.type_line(name, &format!("goto {}", rng.choice(&at_risk).unwrap()));
        }
        shuffle_files(&worlds, table, &players, seed);
    }
}

#[test]
fn what_is_lodged_takes_no_hand_from_what_was_in_it() {
    let edited = crate::edited_house(&[("id: \"stool\"", "id: \"stool\", forbid: [In]")]);
    let mut table = seated(&crate::HOUSE, &["Ann"]);
    for command in [
        "get picture",
        "get stool",
        "put picture in stool",
        "get drum",
    ] {
        table.type_line("Ann", command);
    }
    table.reload(edited.clone());
    let restored = table.restored(edited);
    assert_eq!(table.game.world().first_difference(restored.world()), None);
}

#[test]
fn what_comes_back_after_its_parent_has_walked_away_stays_where_it_is_put() {
    let spoon = r#"(id: "spoon", name: "silver spoon", bulk: 0.05, place: On("plate")),"#;
    let mut table = seated(&crate::HOUSE, &["Ann"]);
    table.type_line("Ann", "get spoon");
    table.type_line("Ann", "put spoon on top of me");
    table.reload(crate::edited_house(&[(spoon, "")]));
    table.type_line("Ann", "east");
    table.reload(crate::HOUSE.clone());
    table.type_line("Ann", "west");
    let restored = table.restored(crate::HOUSE.clone());
    assert_eq!(table.game.world().first_difference(restored.world()), None);
}

#[test]
fn what_was_carried_off_on_its_own_plate_stays_there_when_it_is_kept() {
    let mut table = seated(&crate::HOUSE, &[]);
    table.connect("Ann", Role::Admin, Default::default());
    does(
        &mut table,
        "Ann",
        &["get plate", "put plate in booth", "keep spoon"],
    );
    table.reload(crate::edited_house(&[("Bare boards", "Bare planks")]));
    table.restart();
    assert_reads(&mut table, "Ann", "look plate", "spoon");
}
