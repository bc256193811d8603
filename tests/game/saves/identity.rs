//! A saved game knows its world.

use earshot::world::check_same_world;

use super::village::*;
use crate::{HOUSE, TOWN, compile, edited_house};

#[test]
fn ordinary_edits_leave_it_the_same_world() {
    let records = played().game.world().records();
    let retitled = Files::village().edited("green", "The Village", "The Hamlet");
    let edits = [
        retitled.clone().without("mill").without("heath"),
        retitled.clone().edited("green", "Grass and geese", "Mud"),
        retitled
            .without("mill")
            .without("heath")
            .renamed("green", "common"),
        Files::village().edited("green", "start: \"green\"", "start: \"lane\""),
    ];
    for (index, files) in edits.iter().enumerate() {
        assert_eq!(
            check_same_world(&files.world(), &records),
            Ok(()),
            "{index}"
        );
    }
    assert_eq!(check_same_world(&TOWN, &[]), Ok(()));
}

#[test]
fn another_world_is_refused_even_if_it_has_the_same_start() {
    let records = played().game.world().records();
    assert_eq!(
        check_same_world(&TOWN, &records).unwrap_err().name.unwrap(),
        "The Village"
    );

    let small = compile(r#"(name: "A Hut", start: "hall", rooms: [(id: "hall", name: "hall")])"#);
    let records = crate::seated(&small, &["Ann"]).game.world().records();
    assert!(check_same_world(&HOUSE, &records).is_err());
}

#[test]
fn a_game_of_the_first_release_needs_its_rooms() {
    let (records, _) = crate::first_release();
    assert_eq!(check_same_world(&HOUSE, &records), Ok(()));
    assert!(check_same_world(&TOWN, &records).is_err());
    let parlour = ("\"hall\"", "\"parlour\"");
    let refusal = check_same_world(&edited_house(&[parlour]), &records).unwrap_err();
    assert_eq!(refusal.missing, ["house/hall".into()]);
    let was = ("id: \"parlour\",", "id: \"parlour\", was: \"hall\",");
    assert_eq!(
        check_same_world(&edited_house(&[parlour, was]), &records),
        Ok(())
    );
}
