//! Money, shops, meals and rooms to let.

use earshot::game::Role;
use earshot::transcript::Table;

use super::support::{answer, assert_has, assert_lacks, does};
use crate::{compile, reads, seated};

const MART: &str = include_str!("../../worlds/mart/mart.ron");
const TERM_MS: u64 = 400_000_000;

fn mart_with(old: &str, new: &str) -> Table {
    assert!(MART.contains(old), "there is no {old}");
    seated(&compile(&MART.replace(old, new)), &["Ann", "Bob", "Cai"])
}

fn mart() -> Table {
    mart_with("", "")
}

fn pence(table: &Table, name: &str) -> u64 {
    let world = table.game.world();
    world.money(world.player(name).unwrap()).units()
}

fn room_of(table: &Table, name: &str) -> String {
    let world = table.game.world();
    let room = world[world.player(name).unwrap()].node();
    world[room].def.name.text().to_owned()
}

fn come_back(table: &mut Table, name: &str) -> String {
    table.read();
    table.connect(name, Role::Player, Default::default());
    let mut read = table.read().into_iter();
    read.find(|(reader, _)| reader == name).unwrap().1
}

#[test]
fn a_payment_waits_for_a_yes_and_onlookers_miss_the_sum() {
    let mut table = mart();
    does(&mut table, "Ann", &["give 1s 6d to bob"]);
    assert_eq!(pence(&table, "Ann"), 60);
    let seen = reads(&mut table, "Cai", "Bob", &["yes"]);
    assert_eq!(seen.trim(), "Ann hands Bob some money.");
    assert_eq!([pence(&table, "Ann"), pence(&table, "Bob")], [42, 78]);
    assert_has(&answer(&mut table, "Ann", "pay bob 43"), "You have only");
    assert_has(&answer(&mut table, "Ann", "pay bob -3"), "how much");
    assert_has(
        &reads(&mut table, "Ann", "Ann", &["pay grocer five pence"]),
        "Most kind",
    );
}

#[test]
fn a_crowd_does_not_use_up_the_room_for_things() {
    let limits = earshot::world::Limits {
        things_per_container: 30,
        ..Default::default()
    };
    let mut table = Table::within(compile(MART), limits);
    for number in 0..40 {
        table.connect(&format!("Pat{number}"), Role::Player, Default::default());
    }
    assert_has(&answer(&mut table, "Pat0", "buy gem"), "You buy a gem");
}

#[test]
fn the_same_money_cannot_be_paid_twice() {
    let mut table = mart();
    does(
        &mut table,
        "Ann",
        &["pay bob 5 shillings", "pay cai 5 shillings"],
    );
    does(&mut table, "Bob", &["yes"]);
    does(&mut table, "Cai", &["yes"]);
    assert_eq!(
        ["Ann", "Bob", "Cai"].map(|name| pence(&table, name)),
        [0, 120, 60]
    );
}

#[test]
fn a_masked_payer_is_not_named() {
    let mut table = mart();
    does(&mut table, "Ann", &["wear mask"]);
    assert_lacks(&reads(&mut table, "Bob", "Ann", &["pay bob 2"]), "Ann");
    assert_lacks(&answer(&mut table, "Bob", "yes"), "Ann");
}

#[test]
fn a_purchase_is_whole_or_nothing() {
    let mut table = mart();
    assert_has(&answer(&mut table, "Ann", "buy three loaves"), "only two");
    assert_has(&answer(&mut table, "Ann", "inventory"), "hands are empty");
    assert_eq!(pence(&table, "Ann"), 60);
    assert_has(
        &answer(&mut table, "Ann", "buy 2 gems"),
        "a shilling and eight pence",
    );
    assert_has(&answer(&mut table, "Bob", "buy gem"), "none left");
    table.restart();
    come_back(&mut table, "Bob");
    assert_has(&answer(&mut table, "Bob", "list gem"), "sold out");
    table.wait(600_000);
    assert_has(&answer(&mut table, "Bob", "buy gem"), "You buy a gem");
    does(&mut table, "Bob", &["lie down"]);
    assert_has(&answer(&mut table, "Bob", "buy loaf"), "Get up first.");
}

#[test]
fn no_round_of_selling_makes_money_without_end() {
    let mut table = mart();
    does(
        &mut table,
        "Ann",
        &[
            "buy gem",
            "get shell",
            "north",
            "sell gem",
            "sell shell",
            "south",
        ],
    );
    assert_eq!(pence(&table, "Ann"), 60);
    does(
        &mut table,
        "Ann",
        &["remove shirt", "sell shirt", "drop shirt"],
    );
    assert_eq!(pence(&table, "Ann"), 60);
    for _ in 0..4 {
        does(&mut table, "Ann", &["sell shell", "get shell"]);
    }
    assert_eq!(pence(&table, "Ann"), 62);
}

#[test]
fn an_account_has_one_purse_however_many_characters_come_and_go() {
    let mut table = mart();
    does(
        &mut table,
        "Ann",
        &["character new Dora", "character play Dora"],
    );
    assert_has(&answer(&mut table, "Ann", "money"), "You have no money");
}

#[test]
fn an_allowance_neither_heaps_up_nor_overfills() {
    let mut table = mart_with(
        "purse: 60",
        "purse: 60, allowance: (sum: 7, every: 100, up_to: 70)",
    );
    for expected in [67, 70, 70] {
        table.wait(1_000_000);
        does(&mut table, "Ann", &["money", "money"]);
        assert_eq!(pence(&table, "Ann"), expected);
    }
}

#[test]
fn a_charge_that_is_not_met_runs_nothing() {
    let mut table = mart();
    assert_has(&answer(&mut table, "Ann", "tap slot"), "Rich.");
    does(&mut table, "Ann", &["feed slot", "feed slot"]);
    assert_lacks(&answer(&mut table, "Ann", "feed slot"), "Ping");
    assert_has(&answer(&mut table, "Ann", "tap slot"), "Poor.");
    assert_eq!(pence(&table, "Ann"), 12);
}

#[test]
fn staff_grant_money_within_what_a_purse_holds() {
    let mut table = mart();
    table.connect("Sam", Role::Storyteller, Default::default());
    does(&mut table, "Bob", &["quit"]);
    does(
        &mut table,
        "Sam",
        &[
            "grant bob 2s",
            "grant bob less 4",
            "grant bob less 999",
            "grant bob 1000000000000",
        ],
    );
    come_back(&mut table, "Bob");
    assert_eq!(pence(&table, "Bob"), 80);
}

#[test]
fn food_and_drink_run_out_and_pots_are_refilled() {
    let mut table = mart();
    does(&mut table, "Ann", &["buy loaf", "buy beer"]);
    assert_has(&answer(&mut table, "Ann", "eat"), "It is stale.");
    assert_has(
        &answer(&mut table, "Ann", "look loaf"),
        "About half is left.",
    );
    assert_has(&answer(&mut table, "Ann", "sell loaf"), "started");
    assert_has(&answer(&mut table, "Ann", "eat loaf"), "the last of");
    does(&mut table, "Ann", &["sip beer", "sip", "drink"]);
    assert_has(&answer(&mut table, "Ann", "sip"), "You drain");
    assert_has(&answer(&mut table, "Ann", "inventory"), "holding a pot.");
    assert_has(&answer(&mut table, "Ann", "buy beer"), "for a penny");
    does(&mut table, "Ann", &["drink", "drink", "fill pot"]);
    assert_has(
        &answer(&mut table, "Ann", "inventory"),
        "holding a pint of water.",
    );
}

#[test]
fn a_worlds_own_words_for_trade_keep_their_meaning() {
    let world = compile(
        r#"(start: "a", socials: [(verb: "sip", alone: "{actor} [sip] at nothing")], rooms: [(id: "a", name: "a", things: [
            (id: "box", name: "box", reactions: [(on: Verb("pay"), then: [Tell("Clink.")]), (on: Verb("drink"), then: [Tell("Glug.")])]),
        ])])"#,
    );
    let mut table = seated(&world, &["Ann"]);
    for (line, told) in [
        ("pay", "Clink."),
        ("drink", "Glug."),
        ("quaff box", "Glug."),
        ("sip", "at nothing"),
    ] {
        assert_has(&answer(&mut table, "Ann", line), told);
    }
}

#[test]
fn a_door_admits_guests_only_as_they_were_invited() {
    let mut table = mart();
    does(&mut table, "Ann", &["rent attic", "rent invite bob", "up"]);
    does(&mut table, "Cai", &["up", "rent attic"]);
    does(&mut table, "Bob", &["wear mask", "up"]);
    assert_eq!(
        [room_of(&table, "Bob"), room_of(&table, "Cai")],
        ["hall", "hall"]
    );
    does(&mut table, "Bob", &["remove mask", "up", "wear mask"]);
    does(&mut table, "Ann", &["rent eject figure"]);
    assert_has(&answer(&mut table, "Ann", "rent"), "You have invited Bob.");
    assert_eq!(room_of(&table, "Bob"), "attic");
    assert_has(&answer(&mut table, "Bob", "get stool"), "not a guest");
    does(&mut table, "Bob", &["down", "remove mask", "up"]);
    assert_eq!(room_of(&table, "Bob"), "hall");
    assert_has(&answer(&mut table, "Ann", "down"), "Boards");
    assert_has(&answer(&mut table, "Ann", "rent vault"), "as many rooms");
}

#[test]
fn a_tenants_words_are_signed_and_a_block_hides_them() {
    let mut table = mart();
    does(
        &mut table,
        "Ann",
        &[
            "rent vault",
            "rent describe Maps.%rBob says {x}.",
            "rent invite bob",
        ],
    );
    assert_has(
        &answer(&mut table, "Bob", "down"),
        "  (the tenant) Bob says {x}.",
    );
    // Or a block on each suspect in turn would find the tenant's other characters.
    does(&mut table, "Ann", &["character new Dora"]);
    does(&mut table, "Bob", &["block dora"]);
    assert_has(&answer(&mut table, "Bob", "look"), "Maps");
    does(&mut table, "Bob", &["block ann"]);
    assert_lacks(&answer(&mut table, "Bob", "look"), "Maps");
}

/// Ann rents the attic, and leaves there a satchel with a gem in it, and a loaf.
fn furnished() -> Table {
    let mut table = mart();
    let steps = [
        "rent attic",
        "get satchel",
        "buy gem",
        "put gem in satchel",
        "buy loaf",
        "up",
        "drop all",
        "down",
    ];
    does(&mut table, "Ann", &steps);
    table
}

fn assert_reclaims(table: &mut Table) {
    let brought = answer(table, "Ann", "reclaim");
    assert_has(&brought, "loaf");
    assert_lacks(&brought, "stool");
    table.restart();
    come_back(table, "Ann");
    assert_has(&answer(table, "Ann", "look in satchel"), "gem");
    assert_has(&answer(table, "Ann", "reclaim"), "Nothing");
}

#[test]
fn things_outlast_litter_and_are_kept_when_the_time_is_up() {
    let mut table = furnished();
    does(&mut table, "Ann", &["quit"]);
    table.wait(TERM_MS - 1_000_000);
    assert_has(&come_back(&mut table, "Ann"), "'rent renew'");
    does(&mut table, "Ann", &["quit"]);
    table.wait(1_000_000);
    assert_lacks(
        &reads(&mut table, "Bob", "Bob", &["rent attic", "up"]),
        "loaf",
    );
    assert_has(&answer(&mut table, "Bob", "reclaim"), "Nothing");
    table.restart();
    table.reload(compile(&MART.replace("Rafters.", "Beams.")));
    assert_has(&come_back(&mut table, "Ann"), "'reclaim'");
    assert_reclaims(&mut table);
}

#[test]
fn things_are_kept_when_the_room_leaves_the_files() {
    let mut table = furnished();
    let lines: Vec<&str> = MART
        .lines()
        .filter(|line| !line.contains("attic"))
        .collect();
    table.reload(compile(&lines.join("\n")));
    assert_reclaims(&mut table);
    assert_has(&answer(&mut table, "Ann", "rent vault"), "for good");
}

#[test]
fn a_reset_spares_a_tenancy_and_staff_can_end_it() {
    let mut table = furnished();
    table.connect("Sam", Role::Admin, Default::default());
    does(&mut table, "Sam", &["goto attic", "reset"]);
    assert_has(&answer(&mut table, "Sam", "tenancies"), "house/attic: Ann");
    let told = reads(&mut table, "Ann", "Sam", &["tenancies end house/attic"]);
    assert_has(&told, "The staff have ended");
    assert_reclaims(&mut table);
}

#[test]
fn a_deleted_tenant_frees_the_room_and_leaves_their_money_to_the_account() {
    let mut table = furnished();
    does(
        &mut table,
        "Ann",
        &[
            "north",
            "character new Dora",
            "character play Dora",
            "character delete Ann",
            "character delete Ann",
        ],
    );
    assert_has(
        &answer(&mut table, "Ann", "money"),
        "You have three shillings.",
    );
    assert_has(&answer(&mut table, "Bob", "rent attic"), "is yours");
}

#[test]
fn what_lies_at_a_tenants_feet_is_kept_too_and_what_they_carry_stays_with_them() {
    let mut table = furnished();
    does(&mut table, "Ann", &["up", "get all", "drop all"]);
    assert_has(
        &answer(&mut table, "Ann", "rent end now"),
        "not let you back",
    );
    does(&mut table, "Ann", &["down"]);
    assert_has(&answer(&mut table, "Ann", "inventory"), "shirt");
    assert_reclaims(&mut table);
}

#[test]
fn what_a_deleted_character_never_reclaimed_comes_back_into_play() {
    let mut table = furnished();
    let steps = [
        "rent end now",
        "north",
        "character new Dora",
        "character play Dora",
        "character delete Ann",
        "character delete Ann",
    ];
    does(&mut table, "Ann", &steps);
    table.restart();
    come_back(&mut table, "Bob");
    does(&mut table, "Bob", &["north"]);
    assert_has(&answer(&mut table, "Bob", "look in satchel"), "gem");
}

#[test]
fn an_offer_lapses_as_soon_as_its_money_has_gone_to_another() {
    let mut table = mart();
    does(
        &mut table,
        "Ann",
        &["pay bob 4 shillings", "pay cai 4 shillings"],
    );
    assert_has(&reads(&mut table, "Cai", "Bob", &["yes"]), "lapses");
}

#[test]
fn what_is_paid_for_is_not_left_to_an_offer_that_could_be_refused() {
    let stall = r#"rooms: [(id: "hall", name: "hall", creatures: [(id: "baker", name: "baker", consent: {"": Accept}, reactions: [
        (on: Told("loaf"), then: [Charge(2, [Offer("loaf")])]),
        (on: Told("later"), then: [After(30, "baked")]),
        (on: Signal("baked"), then: [Charge(2, [Offer("loaf")])]),
        (on: Paid(3), then: [Offer("loaf")]),
    ])]), (id: "yard", name: "yard")],
    exits: [(name: "gate", from: (room: "hall", direction: "north"), to: (room: "yard", direction: "south"))]"#;
    let world = compile(&format!(
        r#"(start: "hall", currency: (coins: [(name: "penny", worth: 1)], purse: 60), prototypes: [(id: "loaf", name: "loaf")], {stall})"#
    ));
    let mut table = seated(&world, &["Ann"]);
    let purse = pence(&table, "Ann");
    for (order, expected) in [
        ("say to baker loaf", "The baker gives you a loaf."),
        ("pay baker 3", "The baker gives you a loaf."),
        ("say to baker loaf", "The baker sets down a loaf for you."),
    ] {
        assert_has(&answer(&mut table, "Ann", order), expected);
        assert_has(&answer(&mut table, "Ann", "no"), "Nobody is waiting");
    }
    assert_eq!(pence(&table, "Ann"), purse - 7);
    does(&mut table, "Ann", &["say to baker later", "north"]);
    table.wait(30_000);
    assert_eq!(pence(&table, "Ann"), purse - 7);
}

#[test]
fn whoever_is_no_longer_a_guest_logs_in_outside() {
    let mut table = mart();
    does(
        &mut table,
        "Ann",
        &["rent attic", "rent invite bob", "rent invite cai", "up"],
    );
    for guest in ["Bob", "Cai"] {
        does(&mut table, guest, &["up", "quit"]);
    }
    does(&mut table, "Ann", &["rent uninvite bob"]);
    table.restart();
    table.read();
    table.connect("Bob", Role::Player, Default::default());
    let read = table.read();
    assert!(read.iter().all(|(reader, _)| reader == "Bob"), "{read:?}");
    assert_has(&read[0].1, "you come back outside it");
    assert_lacks(&read[0].1, "Rafters");
    come_back(&mut table, "Cai");
    assert_eq!(
        ["Bob", "Cai"].map(|name| room_of(&table, name)),
        ["hall", "attic"]
    );
}

#[test]
fn an_ejected_guest_takes_what_was_made_for_them_and_no_more() {
    let mut table = furnished();
    does(&mut table, "Ann", &["rent invite bob", "up"]);
    does(&mut table, "Bob", &["buy loaf", "up", "put loaf on stool"]);
    does(&mut table, "Ann", &["rent eject bob"]);
    assert_has(
        &answer(&mut table, "Bob", "get loaf from stool"),
        "You take",
    );
    assert_has(&answer(&mut table, "Bob", "get satchel"), "not a guest");
}

#[test]
fn nothing_is_reclaimed_into_a_room_that_has_been_given_up() {
    let mut table = furnished();
    does(&mut table, "Ann", &["up", "rent end now"]);
    assert_has(
        &answer(&mut table, "Ann", "reclaim"),
        "Leave this room first",
    );
    does(&mut table, "Ann", &["down"]);
    assert_reclaims(&mut table);
}

#[test]
fn an_order_can_be_changed_or_given_again() {
    let mut table = seated(&crate::TOWN, &["Ann"]);
    does(
        &mut table,
        "Ann",
        &["stand at bar", "say Ale, please.", "no"],
    );
    does(&mut table, "Ann", &["say Tea, then.", "say No, wine."]);
    assert_has(&answer(&mut table, "Ann", "yes"), "glass of wine");
    assert_lacks(&answer(&mut table, "Ann", "inventory"), "tea");
}
