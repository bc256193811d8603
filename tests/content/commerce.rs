//! The faults of currencies, shops, food and leases.

use earshot::content::Severity;

use crate::{assert_errors, assert_marked};

const PENCE: &str = r#"currency: (coins: [(name: "penny", worth: 1)]),"#;

fn with_stall(currency: &str, stall: &str) -> String {
    format!(
        r#"(start: "hall", {currency} prototypes: [(id: "rock", name: "rock", fixed: true)],
        rooms: [(id: "hall", name: "hall", things: [(id: "stall", name: "stall", {stall})])])"#
    )
}

#[test]
fn what_can_never_work_is_an_error() {
    for (currency, stall, words) in [
        (
            r#"currency: (coins: §[(name: "crown", worth: 5)]),"#,
            "",
            "worth 1",
        ),
        (
            "",
            r#"shop: §(sells: [(thing: "mug", price: 1)])"#,
            "no currency",
        ),
        (
            "",
            "reactions: [(on: Every(5), then: [§Reward(1)])]",
            "no currency",
        ),
        (
            PENCE,
            r#"shop: (sells: [(thing: "mug", price: §-1)])"#,
            "out of range",
        ),
        (
            PENCE,
            r#"shop: (sells: [(thing: §"rock", price: 1)])"#,
            "carry",
        ),
        (
            PENCE,
            r#"shop: (sells: [(thing: "mug", price: 2, refill: §1)])"#,
            "refill",
        ),
        (PENCE, "shop: §()", "no trade"),
        (PENCE, r#"pours: §"mug""#, "not a drink"),
        (PENCE, "food: (), drink: §()", "both"),
    ] {
        assert_errors(&with_stall(currency, stall), &[words]);
    }
}

#[test]
fn money_for_nothing_is_warned_of() {
    for (stall, words) in [
        (
            r#"reactions: [(on: Verb("rub"), then: §[Charge(1, [Reward(2)])])]"#,
            "over and over",
        ),
        (
            r#"shop: (sells: [(thing: "mug", price: 1)], buys: [(thing: "mug", price: §2)])"#,
            "dearer",
        ),
    ] {
        assert_marked(Severity::Warning, &with_stall(PENCE, stall), &[words]);
    }
}
