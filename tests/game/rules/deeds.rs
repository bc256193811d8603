//! Reactions before and after deeds, trapdoors, state in text, and verbs for a whole world.

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::*;
use crate::{compile, reads, seated};

const FALL: &str =
    r#"Send(to: "cellar", leaves: "[drop] through the floor", arrives: "[fall] in a heap")"#;

/// Ann, Bob and Cai in a hall, with a yard to the north and a cellar that leads up to it.
fn house(world: &str, hall: &str, yard: &str) -> Table {
    let ron = format!(
        r#"(name: "Rules", start: "hall", world: (reactions: [{world}]),
            prototypes: [
                (id: "toy", name: "toy", reactions: [(on: Verb("wind"), then: [Tell("Whirr.")]), (on: Verb("prod"), then: [Tell("Tick.")])]),
                (id: "top", like: "toy", more_reactions: [(on: Verb("spin"), then: [Tell("Hum.")])]),
            ],
            rooms: [
                (id: "hall", name: "hall", description: "Boards.", outdoors: true, {hall}),
                (id: "yard", name: "yard", description: "Cobbles.", outdoors: true, {yard}),
                (id: "cellar", name: "cellar", description: "Coal.", reactions: [(on: Arrival, when: [Of("world", Is("loop", true))], then: [{FALL}])]),
            ],
            exits: [
                (id: "gate", name: "gate", from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south")),
                (name: "ladder", from: (room: "cellar", direction: "up"), to: (room: "hall", direction: "down")),
            ])"#
    );
    seated(&compile(&ron), &["Ann", "Bob", "Cai"])
}

const HATS: &str = r#"things: [(id: "hat", like: "hat"), (id: "mug", like: "mug"), (id: "table", like: "table")],"#;

#[test]
fn a_refusal_holds_for_every_wording_and_spares_other_things() {
    let rule = r#"(on: Before("get"), when: [Of("object", Id("hat"))], then: [Refuse("Not {object}."), Add("tries", 1)]),
        (on: Verb("tries"), then: [Tell("{this:tries#try|tries}.")])"#;
    let mut table = house(rule, HATS, "");
    for line in ["take hat", "pick up hat", "wear hat", "put hat on table"] {
        assert_eq!(answer(&mut table, "Ann", line), "Not the hat.", "{line}");
    }
    let all = answer(&mut table, "Ann", "get all");
    assert_has(&all, "Not the hat.");
    assert_has(&all, "mug");
    assert_eq!(answer(&mut table, "Ann", "tries"), "Five tries.");
}

#[test]
fn a_refusal_of_everything_leaves_the_ways_of_escape() {
    let mut table = house(
        r#"(on: Before("*"), when: [Of("actor", Within("house/yard"))], then: [Refuse("No.")])"#,
        "",
        "",
    );
    does(&mut table, "Ann", &["north"]);
    for line in [
        "south", "east", "say help", "sit", "nod", ":waves", "roll d6",
    ] {
        assert_eq!(answer(&mut table, "Ann", line), "No.", "{line}");
    }
    for line in [
        "help",
        "who",
        "deny",
        "block bob",
        "report it is stuck",
        "home",
    ] {
        assert_ne!(answer(&mut table, "Ann", line), "No.", "{line}");
    }
    table.wait(31_000);
    assert_has(&answer(&mut table, "Ann", "look"), "Boards");
}

#[test]
fn a_follower_and_a_driver_are_each_asked() {
    let rule = r#"(on: Before("go"), when: [Not(Of("actor", Is("pass", true)))], then: [Refuse("No pass.")]),
        (on: Verb("apply"), then: [As("actor", [Set("pass", true)])]), (on: After("go"), then: [Tell("Stamped.")])"#;
    let cart = r#"things: [(id: "cart", name: "cart", bulk: 2000, vehicle: true, inside: (name: "cart"))],"#;
    let mut table = house(rule, cart, "");
    does(&mut table, "Ann", &["apply"]);
    does(&mut table, "Bob", &["follow ann"]);
    does(&mut table, "Ann", &["accept"]);
    let left_behind = bob_reads(&mut table, "north");
    assert_has(&left_behind, "No pass.");
    assert_lacks(&left_behind, "Stamped");
    does(&mut table, "Cai", &["apply", "enter cart"]);
    assert_has(&answer(&mut table, "Cai", "drive north"), "Stamped.");

    let mut table = house(
        r#"(on: Before("drive"), then: [Refuse("No carts.")])"#,
        cart,
        "",
    );
    does(&mut table, "Cai", &["enter cart"]);
    assert_eq!(answer(&mut table, "Cai", "drive north"), "No carts.");
}

#[test]
fn what_comes_after_waits_until_the_deed_is_done() {
    let rule = r#"(on: After("give"), then: [Tell("Gave {object} to {target}.")]), (on: After("get"), then: [Tell("Got {object}.")]),
        (on: After("hug"), then: [Tell("Hugged.")]), (on: After("look"), then: [Tell("Saw {object}.")])"#;
    let mut table = house(rule, HATS, "");
    assert_lacks(&answer(&mut table, "Ann", "get table"), "Got");
    assert_has(&answer(&mut table, "Ann", "look at hat"), "Saw the hat.");
    assert!(answer(&mut table, "Ann", "get mug").ends_with("Got the mug."));
    assert_lacks(&answer(&mut table, "Bob", "get mug"), "Got");
    table.wait(120_000);
    for (line, after) in [
        ("give mug to cai", "Gave the mug to Cai."),
        ("hug cai", "Hugged."),
    ] {
        table.read();
        does(&mut table, "Ann", &[line]);
        assert!(
            table.read().iter().all(|(_, text)| !text.contains(after)),
            "{line}"
        );
        assert_eq!(
            reads(&mut table, "Ann", "Cai", &["accept"])
                .matches(after)
                .count(),
            1,
            "{line}"
        );
    }
}

#[test]
fn a_trapdoor_takes_only_whoever_set_it_off_and_is_seen_on_both_sides() {
    let lever = format!(
        r#"things: [(id: "lever", name: "lever", fixed: true, reactions: [
            (on: Verb("pull"), then: [As("world", [Set("loop", true)]), Each(Chamber, [{FALL}])]),
            (on: Verb("wind"), then: [After(5, "later")]), (on: Signal("later"), then: [{FALL}])])],"#
    );
    let mut table = house("", &lever, "");
    does(&mut table, "Cai", &["down"]);
    does(&mut table, "Bob", &["follow ann"]);
    does(&mut table, "Ann", &["accept", "wind lever"]);
    assert_has(&answer(&mut table, "Ann", "look"), "Boards");
    table.type_line("Ann", "pull lever");
    let read = table.read();
    assert_has(&read[0].1, "You drop through the floor.");
    assert_eq!(read[0].1.matches("Coal").count(), 1);
    assert_has(&read[1].1, "Ann drops through the floor.");
    assert_has(&read[2].1, "Ann falls in a heap.");
    assert_has(&answer(&mut table, "Bob", "look"), "Boards");
    assert!(table.warnings.is_empty());
}

#[test]
fn a_trap_takes_those_who_walk_in_but_not_those_who_are_driven_or_go_home() {
    let trap = format!("reactions: [(on: Arrival, then: [{FALL}])],");
    let cart = r#"things: [(id: "cart", name: "cart", bulk: 2000, vehicle: true, inside: (name: "cart"))],"#;
    let mut table = house("", cart, &trap);
    assert_has(&answer(&mut table, "Ann", "north"), "Coal");
    does(&mut table, "Bob", &["enter cart", "drive north"]);
    assert_lacks(&answer(&mut table, "Bob", "look"), "Coal");

    let mut table = house("", &trap, "");
    does(&mut table, "Ann", &["north", "home"]);
    table.wait(30_000);
    assert_has(&answer(&mut table, "Ann", "look"), "Boards");
}

#[test]
fn state_is_put_into_words() {
    let things = r#"things: [(id: "jar", name: "jar", state: {"beans": 21, "one": 1, "owed": -3, "label": "{actor} [x]"},
            notes: [(text: "{this:beans} in all, {this:sealed?sealed|open}.")],
            reactions: [(on: Verb("count"), then: [Add("beans", 1),
                Show(text: "{this:beans|figures}, {this:beans|ordinal}, {this:one#bean|beans}, {this:none#bean|beans}, {this:owed}, {this:label}.")])])],
        creatures: [(id: "clerk", name: "clerk", reactions: [
            (on: Told(""), then: [As("actor", [Add("visits", 1)]), Say("{jar:beans#bean|beans} [sic], on your {actor:visits|ordinal} visit.")])])],"#;
    let mut table = house("", things, "");
    assert_has(
        &answer(&mut table, "Ann", "look jar"),
        "Twenty-one in all, open.",
    );
    assert_has(
        &answer(&mut table, "Ann", "count jar"),
        "22, twenty-second, one bean, no beans, minus three, {actor} [x].",
    );
    assert_has(
        &answer(&mut table, "Ann", "say to clerk hello"),
        "wenty-two beans [sic], on your first visit.",
    );
}

#[test]
fn a_verb_of_the_world_has_help_and_takes_words_that_stay_words() {
    let verbs = r#"(on: Verb("wish"), when: [Typed("rain")], then: [Tell("Granted.")]),
        (on: Verb("wish"), usage: "wish WORDS", help: "Makes a wish.", then: [Show(text: "{actor} [wish] {typed}.")]),
        (on: Verb("smite"), when: [Of("actor", Role(Builder))], help: "For staff.", then: [Tell("Zap.")])"#;
    let mut table = house(
        verbs,
        "",
        r#"reactions: [(on: Verb("wish"), when: [Typed("well")], then: [Tell("Splash.")])],"#,
    );
    assert!(answer(&mut table, "Ann", "help").contains("Here: wish\n"));
    assert_eq!(
        answer(&mut table, "Ann", "help wish"),
        "wish WORDS\nMakes a wish."
    );
    table.connect("Root", Role::Builder, Default::default());
    assert_has(&answer(&mut table, "Root", "help"), "Here: wish, smite");
    assert_eq!(
        bob_reads(&mut table, r#"wish {this}" Cai [die]"#),
        r#"Ann wishes "{this}' Cai [die]"."#
    );
    does(&mut table, "Bob", &["block ann"]);
    assert_eq!(bob_reads(&mut table, "wish you ill"), "");
    does(&mut table, "Cai", &["north"]);
    assert_eq!(answer(&mut table, "Cai", "wish me well"), "Splash.");
    assert_eq!(answer(&mut table, "Cai", "wish for rain"), "Granted.");
    assert_eq!(bob_reads(&mut table, "look"), "");
}

#[test]
fn reactions_are_added_to_a_prototypes_and_lines_are_kept() {
    let top = r#"things: [(id: "top", like: "top", name: "top", more_reactions: [(on: Verb("prod"), then: [Tell("It
        reads:
        |  Round
        |and round")])])],"#;
    let mut table = house("", top, "");
    assert_has(&answer(&mut table, "Ann", "wind top"), "Whirr.");
    assert_eq!(answer(&mut table, "Ann", "spin top"), "Hum.");
    assert_eq!(
        answer(&mut table, "Ann", "prod top"),
        "It reads:\n  Round\nand round"
    );
}

#[test]
fn a_passenger_is_not_driven_past_a_refusal() {
    let rule = r#"(on: Before("go"), when: [Of("object", Id("house/hall/gate")), Not(Of("actor", Is("pass", true)))], then: [Refuse("No pass."), Add("tries", 1)]),
        (on: Verb("apply"), then: [As("actor", [Set("pass", true)])]), (on: Verb("tries"), then: [Tell("{this:tries}.")])"#;
    let cart = r#"things: [(id: "cart", name: "cart", bulk: 9000, vehicle: true,
        inside: (name: "cart", things: [(id: "wardrobe", like: "wardrobe")]))],"#;
    for hiding in [&["enter cart"][..], &["enter cart", "enter wardrobe"]] {
        let mut table = house(rule, cart, "");
        does(&mut table, "Ann", &["apply", "enter cart"]);
        does(&mut table, "Bob", hiding);
        assert_eq!(
            answer(&mut table, "Ann", "drive north"),
            "Not everyone aboard may go that way."
        );
        assert_eq!(answer(&mut table, "Ann", "tries"), "Zero.");
        does(&mut table, "Bob", &["apply"]);
        let outcome = if hiding.len() == 1 {
            "You steer"
        } else {
            "Someone is shut away aboard"
        };
        assert_has(&answer(&mut table, "Ann", "drive north"), outcome);
    }
}

#[test]
fn a_rule_about_talk_holds_for_every_voice() {
    let mut table = house(r#"(on: Before("talk"), then: [Refuse("Hush.")])"#, "", "");
    for line in [
        "say hi",
        "whisper hi",
        "shout hi",
        "scream hi",
        "sing hi",
        r#":whispers "hi""#,
        r#"nod "hi""#,
    ] {
        assert_eq!(answer(&mut table, "Ann", line), "Hush.", "{line}");
    }
    assert_ne!(answer(&mut table, "Ann", ":waves"), "Hush.");

    let mut table = house(r#"(on: Before("shout"), then: [Refuse("Hush.")])"#, "", "");
    assert_eq!(answer(&mut table, "Ann", "scream hi"), "Hush.");
    assert_ne!(answer(&mut table, "Ann", "say hi"), "Hush.");
}

#[test]
fn putting_gets_round_no_rule_about_dropping_or_giving() {
    let rules = r#"(on: Before("drop"), then: [Refuse("No litter.")]), (on: Before("give"), then: [Refuse("No gifts.")])"#;
    let things = r#"things: [(id: "mug", like: "mug"), (id: "table", like: "table"), (id: "satchel", like: "satchel")],"#;
    let mut table = house(rules, things, "");
    assert_has(&answer(&mut table, "Ann", "put mug on table"), "You put");
    assert_eq!(answer(&mut table, "Ann", "put mug in middle"), "No litter.");
    does(&mut table, "Bob", &["wear satchel"]);
    does(&mut table, "Ann", &["get mug"]);
    assert_eq!(
        answer(&mut table, "Ann", "put mug in bob's satchel"),
        "No gifts."
    );
}

#[test]
fn a_garment_comes_off_to_be_parted_with_unless_a_rule_keeps_it_on() {
    let lines = [
        "drop hat",
        "put hat on table",
        "hang up hat on table",
        "throw hat",
        "give hat to bob",
    ];
    for line in lines {
        let mut table = house(r#"(on: After("remove"), then: [Tell("Bare.")])"#, HATS, "");
        does(&mut table, "Ann", &["wear hat"]);
        let parting = answer(&mut table, "Ann", line);
        assert_has(&parting, "You take off the hat.");
        assert_has(&parting, "Bare.");
        assert_lacks(&answer(&mut table, "Ann", "inventory"), "wearing a hat");

        for rule in [
            r#"(on: Before("remove"), then: [Refuse("Stuck.")])"#,
            r#"(on: Before("*"), when: [Of("actor", Has("hat"))], then: [Refuse("Stuck.")])"#,
        ] {
            let mut table = house(rule, HATS, "");
            does(&mut table, "Ann", &["wear hat"]);
            assert_eq!(answer(&mut table, "Ann", line), "Stuck.", "{line}");
        }
    }
}

#[test]
fn a_mask_comes_off_only_by_remove() {
    let mut table = house("", r#"things: [(id: "mask", like: "mask")],"#, "");
    does(&mut table, "Ann", &["wear mask"]);
    assert_has(&answer(&mut table, "Ann", "drop mask"), "'remove' it first");
}

#[test]
fn braces_that_name_nothing_are_spoken_and_no_year_ends_without_months() {
    let parrot = r#"creatures: [(id: "parrot", name: "parrot", reactions: [(on: Told(""), then: [Say("At {10:30}, in year {clock:year}.")])])],"#;
    let mut table = house("", parrot, "");
    assert_has(
        &answer(&mut table, "Ann", "say to parrot when"),
        "At {10:30}, in year one.",
    );
}
