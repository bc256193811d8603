//! A panic in a timer, a reload or a commit loses nothing that was saved.

use std::sync::Arc;

use super::{Input, Reload, Role};
use crate::content::{SourceFile, compile};
use crate::transcript::Table;
use crate::world::Timer;
use crate::world::definition::Definition;

const INN: &str = r#"(start: "hall", rooms: [
    (id: "hall", name: "hall", things: [(id: "spoon", name: "spoon"), (id: "lamp", name: "lamp", lumens: 9)]),
    (id: "yard", name: "yard", description: "Cobbles."),
], exits: [(name: "gate", from: (room: "hall", direction: "east"), to: (room: "yard", direction: "west"))])"#;

fn world(ron: &str) -> Definition {
    let file = SourceFile {
        path: "inn.ron".into(),
        bytes: ron.into(),
    };
    compile(&[file]).definition.unwrap()
}

fn answer(table: &mut Table, line: &str) -> String {
    table.read();
    table.type_line("Ann", line);
    table.read().remove(0).1
}

fn ann_with_spoon_in_yard() -> Table {
    let mut table = Table::new(Arc::new(world(INN)), 1);
    table.connect("Ann", Role::Builder, Default::default());
    answer(&mut table, "get spoon");
    answer(&mut table, "east");
    table
}

#[track_caller]
fn assert_undone_once(table: &mut Table) {
    table.collect();
    assert_eq!(table.warnings.len(), 1);
    for _ in 0..2 {
        assert!(answer(table, "inventory").contains("spoon"));
        assert!(answer(table, "where me").contains("yard"));
        assert_eq!(table.game.world().fault(), None);
        table.restart();
    }
}

#[test]
fn a_timer_that_panics_is_undone_and_does_not_come_again() {
    let mut table = ann_with_spoon_in_yard();
    let lamp = table.game.context.world.find("inn/hall/lamp").unwrap();
    table
        .game
        .atomically(|context| context.world.set_timer(lamp, Timer::BurnOut, 1000));
    table.game.context.world.corrupt(lamp);
    table.wait(5000);
    assert_eq!(table.game.next_deadline(), None);
    assert_undone_once(&mut table);
}

#[test]
fn a_commit_that_panics_keeps_every_record() {
    let mut table = ann_with_spoon_in_yard();
    let spoon = table.game.context.world.find("inn/hall/spoon").unwrap();
    let ran = table.game.atomically(|context| {
        context.world.state_mut(spoon).lit = Some(true);
        context.world.corrupt(spoon);
        context.world.commit(&mut Vec::new());
    });
    assert!(!ran);
    assert_undone_once(&mut table);
}

#[test]
fn the_reload_after_one_that_panicked_is_compared_with_what_is_installed() {
    let mut table = ann_with_spoon_in_yard();
    let edited = INN.replace(
        "name: \"hall\"",
        "name: \"hall\", description: \"Rafters.\"",
    );
    let mut broken = world(&edited);
    let inn = broken.blocks.areas.get_mut("inn").unwrap();
    let others = inn.iter().filter(|(key, _)| &***key != "inn/yard");
    *inn = crate::world::definition::AreaBlocks::new(others.map(|(_, block)| block.clone()));
    broken.start = "inn/nowhere".into();
    let failed = Reload::new(table.game.context.world.definition.clone(), broken);
    let never_installed = failed.definition().clone();
    let receipt = failed.receipt();
    table.game.handle(table.now, Input::Reload(Ok(failed)));
    table.collect();
    assert!(table.read()[0].1.contains("nothing has changed"));
    assert_eq!(receipt.get(), None);

    let next = Reload::new(never_installed, world(&edited));
    let receipt = next.receipt();
    table.game.handle(table.now, Input::Reload(Ok(next)));
    assert_eq!(receipt.get(), Some(&Vec::new()));
    table.collect();
    assert!(answer(&mut table, "west").contains("Rafters."));
    answer(&mut table, "east");
    assert_undone_once(&mut table);
}

#[test]
fn a_command_that_panics_is_unsaid_and_unsaved() {
    let mut table = ann_with_spoon_in_yard();
    table.connect("Bob", Role::Player, Default::default());
    table.read();
    let writes = table.writes;
    let ran = table.game.atomically(|context| {
        let ann = context.world.sign_in("/player/1").unwrap();
        crate::commands::run_line(context, ann, "drop spoon");
        crate::commands::run_line(context, ann, "scream this never happened");
        context.archive.put("note", &1);
        panic!("halfway through");
    });
    table.collect();
    assert!(!ran);
    assert_eq!((table.read(), table.writes), (Vec::new(), writes));
    table.type_line("Bob", "recall");
    assert!(!table.read()[0].1.contains("never happened"));
    table.type_line("Ann", "scream still here");
    assert!(table.read()[1].1.contains("still here"));
    assert_undone_once(&mut table);
}

#[test]
fn a_panic_while_someone_is_fetched_leaves_them_away_with_their_things() {
    let mut table = ann_with_spoon_in_yard();
    answer(&mut table, "quit");
    let archive = table.archive.clone();
    let record = archive.records().next().unwrap();
    let ran = table.game.atomically(|context| {
        let ann = context.world.bring_back(&"/player/1".into(), &record.json);
        context.world.set_present(ann.unwrap(), true);
        panic!("halfway through");
    });
    table.collect();
    assert!(!ran);
    assert_eq!(table.archive, archive);
    assert_eq!(table.game.world().find("inn/hall/spoon"), None);
    table.connect("Ann", Role::Player, Default::default());
    assert_undone_once(&mut table);
}

#[test]
fn a_panic_ends_no_request_but_the_one_that_it_unsays() {
    let mut table = Table::new(Arc::new(world(INN)), 1);
    for name in ["Bob", "Cai", "Ann"] {
        table.connect(name, Role::Player, Default::default());
    }
    table.type_line("Bob", "get spoon");
    table.type_line("Bob", "give spoon to ann");
    table.type_line("Cai", "get lamp");
    table.game.atomically(|context| {
        let cai = context.world.sign_in("/player/2").unwrap();
        crate::commands::run_line(context, cai, "give lamp to ann");
        panic!("halfway through");
    });
    assert!(answer(&mut table, "requests").starts_with("1. Bob offers you a spoon."));
    assert!(!answer(&mut table, "requests").contains("lamp"));
    table.type_line("Ann", "yes");
    assert!(answer(&mut table, "inventory").contains("spoon"));
}
