//! A builder's rule holds for what is done, in whatever words.

use super::support::{answer, assert_has, does, hall_of};

const THRONE: &str = r#"(id: "throne", name: "throne", fixed: true, seats: 2, reactions: [(on: Verb("sit"), then: [Tell("It tips you off.")])]),"#;

#[test]
fn a_social_that_seats_someone_is_sitting() {
    let mut table = hall_of(THRONE);
    does(&mut table, "Ann", &["stand on throne"]);
    assert_eq!(answer(&mut table, "Ann", "lounge"), "It tips you off.");
    assert_has(&answer(&mut table, "Ann", "where me"), "standing");
}
