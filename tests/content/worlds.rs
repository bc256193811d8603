//! What sound files come to.

use std::sync::Arc;

use earshot::grammar::Prep;
use earshot::world::definition::*;

use crate::{check, def, entry, inn, sound};

fn place<'d>(world: &'d Definition, key: &str) -> (Prep, &'d str) {
    entry(world, key)
        .place
        .as_ref()
        .map(|(prep, parent)| (*prep, &**parent))
        .unwrap()
}

#[test]
fn parents_come_before_children_however_they_are_written() {
    let world = sound(&inn(
        r#"things: [
            (id: "Spoon", name: "spoon", place: On("PLATE")),
            (id: "fork", name: "fork", place: With("spoon")),
            (id: "plate", name: "plate", place: Near("nook")),
            (id: "drum", name: "drum"),
            (id: "broom", name: "broom", place: At("edge")),
        ],
        details: [(id: "nook", name: "nook", place: In("corner")), (id: "corner", name: "corner")]"#,
        "",
    ));
    let entries = &world.blocks["inn/hall"].entries;
    for (index, entry) in entries.iter().enumerate().skip(1) {
        assert!(
            entries[..index]
                .iter()
                .any(|earlier| earlier.key == entry.place.as_ref().unwrap().1)
        );
    }
    assert_eq!(place(&world, "inn/hall/fork"), (Prep::On, "inn/hall/plate"));
    assert_eq!(
        place(&world, "inn/hall/drum"),
        (Prep::In, "inn/hall/:middle")
    );
    assert_eq!(
        place(&world, "inn/hall/broom"),
        (Prep::At, "inn/hall/:edge")
    );
    assert_eq!(place(&world, "inn/hall/corner"), (Prep::In, "inn/hall"));
    assert_eq!(
        world.blocks.keys().map(|key| &**key).collect::<Vec<_>>(),
        ["*", "inn", "inn/hall"]
    );
}

#[test]
fn a_builders_own_middle_wins() {
    let world = sound(&inn(
        r#"things: [(id: "middle", name: "well"), (id: "cup", name: "cup", place: By("middle"))]"#,
        "",
    ));
    assert_eq!(place(&world, "inn/hall/cup"), (Prep::By, "inn/hall/middle"));
}

#[test]
fn light_defaults_by_volume_indoors_and_to_none_outdoors() {
    for (fields, lumens) in [
        ("volume: 20", 1000.0),
        ("outdoors: true", 0.0),
        ("lumens: 0", 0.0),
        ("", 5000.0),
    ] {
        assert_eq!(def(&sound(&inn(fields, "")), "inn/hall").lumens, lumens);
    }
    assert_eq!(
        def(&sound(&inn("", "")), "inn").lumens,
        NodeDef::ORDINARY_LIGHT
    );
}

#[test]
fn an_exit_joins_two_areas() {
    let inn = inn(
        r#"things: [(id: "mat", name: "mat", place: Near("North"))]"#,
        "",
    );
    let town = r#"(
        rooms: [(id: "square", name: "square", things: [(id: "box", name: "box", place: Under("window"))])],
        exits: [
            (name: "door", door: Closed, from: (room: "Inn/Hall", direction: "N"), to: (room: "square", direction: "s", name: "inn door")),
            (id: "window", name: "window", door: Closed, passable: false, material: "glass", when_closed: {"sound": 0.5},
             from: (room: "inn/hall", direction: "east"), to: (room: "square", direction: "west")),
        ],
    )"#;
    let world = check(&[("inn.ron", &inn), ("outer/Town.ron", town)])
        .definition
        .unwrap();
    let end = def(&world, "inn/hall/:north").exit.as_ref().unwrap();
    assert_eq!(
        (&*end.direction, &*end.other_end, end.door),
        ("north", "town/square/:south", Some(Lid::Closed))
    );
    assert_eq!(def(&world, "town/square/:south").name.text(), "inn door");
    assert_eq!(
        place(&world, "inn/hall/mat"),
        (Prep::Near, "inn/hall/:north")
    );
    let window = def(&world, "town/square/window").exit.as_ref().unwrap();
    assert_eq!(
        (
            window.when_closed[&Sense::Sight],
            window.when_closed[&Sense::Sound]
        ),
        (1.0, 0.5)
    );
    assert_eq!(&*window.other_end, "inn/hall/window");
}

#[test]
fn an_enterable_thing_has_a_room_in_its_block() {
    let world = sound(&inn(
        r#"things: [(id: "cart", name: "cart", bulk: 4000, vehicle: true,
            inside: (door: Open, things: [(id: "rug", name: "rug", place: Near("out"))]))]"#,
        "",
    ));
    let inside = entry(&world, "inn/hall/cart/inside");
    let node = inside.def.node.as_ref().unwrap();
    assert_eq!(
        (node.outer.as_deref(), node.volume, node.farthest),
        (Some("inn/hall/cart"), 4.0, Band::Nearby)
    );
    assert_eq!(
        (inside.def.kind, inside.def.lumens, &inside.place),
        (Kind::Room, 0.0, &None)
    );
    let [outer, inner] = ["inn/hall/cart", "inn/hall/cart/inside/:out"]
        .map(|key| def(&world, key).exit.clone().unwrap());
    assert_eq!(
        (&*outer.direction, &*outer.other_end),
        ("", "inn/hall/cart/inside/:out")
    );
    assert_eq!(
        (&*inner.direction, &*inner.other_end, inner.light_when_open),
        ("out", "inn/hall/cart", 1.0)
    );
    assert_eq!(
        place(&world, "inn/hall/cart/inside/rug"),
        (Prep::Near, "inn/hall/cart/inside/:out")
    );
    assert_eq!(world.blocks.len(), 3);
}

#[test]
fn only_authored_cells_are_blocks() {
    let world = sound(&inn(
        "",
        r#"fields: [(id: "moor", name: "moor", description: "Heather.", cells: (100000, 100000, 1), seed: 18446744073709551615,
            places: [(cell: (9, 9, 0), name: "summit", things: [(id: "cairn", name: "cairn")])])],
        exits: [(name: "gate", from: (room: "hall", direction: "out"), to: (room: "moor", cell: (5, 5, 0), direction: "in"))]"#,
    ));
    let field = def(&world, "inn/moor")
        .node
        .as_ref()
        .unwrap()
        .field
        .as_ref()
        .unwrap();
    assert_eq!(field.seed, u64::MAX);
    assert_eq!(
        **def(&world, "inn/moor@5,5,0"),
        field.cell_def(&"inn/moor".into(), [5, 5, 0])
    );
    assert_eq!(
        &*def(&world, "inn/hall/:out")
            .exit
            .as_ref()
            .unwrap()
            .other_end,
        "inn/moor@5,5,0/:in"
    );
    let summit = def(&world, "inn/moor@9,9,0");
    assert_eq!(
        (summit.name.text(), &*summit.description),
        ("summit", "Heather.")
    );
    assert_eq!(world.blocks.len(), 6);
}

#[test]
fn prototypes_are_inherited_replaced_and_shared() {
    let world = sound(&inn(
        r#"like: "snug", things: [
            (id: "a", like: "stool"), (id: "b", like: "stool", place: Near("a")),
            (id: "c", like: "tall", name: "perch"), (id: "fire", name: "cold grate"),
            (id: "t", like: "table_for_two"), (id: "u", like: "table_for_two"),
            (id: "wick", like: "candle", burns: None),
        ]"#,
        r#"prototypes: [
            (id: "tall", like: "stool", length: 80),
            (id: "stool", name: "cactus", plural: "cactuses", seats: 2),
            Room(id: "snug", din: 0, things: [(id: "fire", name: "fire"), (id: "rug", name: "rug", place: Near("fire"))]),
        ]"#,
    ));
    assert!(Arc::ptr_eq(
        def(&world, "inn/hall/a"),
        def(&world, "inn/hall/b")
    ));
    let perch = def(&world, "inn/hall/c");
    assert_eq!(
        (perch.name.many(), perch.seats, perch.length),
        ("perches", 2, 80.0)
    );
    assert_eq!(def(&world, "inn/hall/fire").name.text(), "cold grate");
    assert_eq!(place(&world, "inn/hall/rug"), (Prep::Near, "inn/hall/fire"));
    assert_eq!(place(&world, "inn/hall/u.left"), (Prep::At, "inn/hall/u"));
    assert_eq!(def(&world, "inn/hall/wick").extra.burns, None);
    assert_eq!(world.library.prototypes["stool"].seats, 2);
    assert!(
        ["snug", "wardrobe"]
            .iter()
            .all(|id| !world.library.prototypes.contains_key(*id))
    );
}

#[test]
fn sizes_follow_from_material_and_dimensions() {
    let world = sound(&inn(
        r#"things: [
            (id: "slab", name: "slab", material: "Stone", dimensions: (100, 200, 10)),
            (id: "lump", name: "lump", material: "stone", bulk: 2),
            (id: "shell", name: "shell", material: "stone", dimensions: (100, 200, 10), mass: 7),
        ]"#,
        "",
    ));
    let sizes = |id: &str| def(&world, &format!("inn/hall/{id}")).clone();
    assert_eq!(
        (sizes("slab").bulk, sizes("slab").length, sizes("slab").mass),
        (200.0, 200.0, 500.0)
    );
    assert_eq!((sizes("lump").mass, sizes("shell").mass), (5.0, 7.0));
}

#[test]
fn a_whole_suit_of_standard_garments_can_be_worn() {
    let suit = "shirt trousers stockings boots waistcoat coat belt purse gloves ring scarf cloak cowl mask backpack satchel";
    let things: String = suit
        .split(' ')
        .map(|id| format!("(id: {id:?}, like: {id:?}),"))
        .collect();
    let world = sound(&inn(
        &format!(r#"creatures: [(id: "fop", name: "fop", things: [{things}])]"#),
        "",
    ));
    assert_eq!(
        place(&world, "inn/hall/fop.cloak"),
        (Prep::WornBy, "inn/hall/fop")
    );
}

#[test]
fn text_is_reflowed() {
    let world = sound(&inn(
        "description: \"  One\n\t two.\n   \n\n Three.\\n\\nFour.\n\"",
        "",
    ));
    assert_eq!(
        &*def(&world, "inn/hall").description,
        "One two.\nThree.\nFour."
    );
}

#[test]
fn every_way_of_writing_ron_reads_alike() {
    let plain = inn(
        r#"description: "A \"b\", (c]: // d", things: [(id: "a", name: "é", seats: 2, container: (lid: Open))]"#,
        "",
    );
    let ornate = r###"#![enable(implicit_some)] // (
        Area /* ) /* " */ */ (
            start /* : */ : Some("hall") // ',
            ,rooms: [Room(id: r"hall", name: "ha\x6cl", description: r#"A "b", (c]: // d"#,
                things: [Thing (id: "a", name: "\u{e9}", seats: 2.0, bulk: 1e0, container: Some((lid: Some(Open),)),),],
            ) /* ] */],
        ) // end"###;
    assert_eq!(sound(ornate), sound(&plain));
}

#[test]
fn a_reload_shares_all_that_has_not_changed() {
    let old = sound(&inn("", ""));
    let mut new = sound(&inn("din: 2", ""));
    assert_eq!(
        earshot::content::share_unchanged(&old, &mut new),
        ["inn/hall".into()]
    );
    assert_eq!(new, sound(&inn("din: 2", "")));
    assert!(
        Arc::ptr_eq(&old.library, &new.library)
            && Arc::ptr_eq(&old.blocks["inn"], &new.blocks["inn"])
    );
}

#[test]
fn things_that_differ_only_in_their_words_share_the_rest() {
    let world = sound(&inn(
        r#"things: [
            (id: "a", name: "crock", mass: 2, description: "Cracked."), (id: "b", name: "crock", mass: 2),
            (id: "c", name: "crock", mass: 2, description: "Glazed  blue."), (id: "d", name: "jar", mass: 2),
            (id: "e", name: "crock", mass: 3, description: "Glazed  blue."),
            (id: "f", name: "crock", mass: 2, description: "Glazed  blue."),
        ]"#,
        "",
    ));
    let defs = ["a", "b", "c", "d", "e", "f"].map(|id| def(&world, &format!("inn/hall/{id}")));
    assert_eq!(
        defs.map(|def| (def.name.text(), def.mass, &*def.description)),
        [
            ("crock", 2.0, "Cracked."),
            ("crock", 2.0, ""),
            ("crock", 2.0, "Glazed blue."),
            ("jar", 2.0, ""),
            ("crock", 3.0, "Glazed blue."),
            ("crock", 2.0, "Glazed blue."),
        ]
    );
    let shares_first = defs.map(|def| Arc::ptr_eq(&def.nature, &defs[0].nature));
    assert_eq!(shares_first, [true, true, true, true, false, true]);
    assert!(Arc::ptr_eq(defs[2], defs[5]));
}
