//! Rolls: their arithmetic, their limits, who sees what of them, and that nothing else can pass for one.

use std::collections::BTreeSet;

use earshot::game::Role;

use super::support::{answer, assert_has, assert_lacks, bob_reads, does, gaming_table};
use crate::reads;

/// A roll's total, the faces that count and those that were dropped.
fn read_roll(line: &str) -> (i64, Vec<i64>, Vec<i64>) {
    let numbers = |text: &str| -> Vec<i64> {
        let words = text.split([' ', ',', ':']);
        words.filter_map(|word| word.parse().ok()).collect()
    };
    let (_, result) = line.split_once(" get").expect(line);
    let (total, faces) = result.split_once('[').expect(line);
    let (faces, _) = faces.split_once(']').expect(line);
    let (kept, dropped) = faces.split_once(';').unwrap_or((faces, ""));
    (numbers(total)[0], numbers(kept), numbers(dropped))
}

#[test]
fn each_kind_of_roll_adds_up_and_shows_every_face() {
    type Total = fn(&[i64]) -> i64;
    let sum: Total = |faces| faces.iter().sum();
    let eights: Total = |faces| faces.iter().filter(|&&face| face >= 8).count() as i64;
    let cases: [(&str, usize, [i64; 2], Total); 10] = [
        ("2d6+1", 2, [1, 6], |faces| faces[0] + faces[1] + 1),
        ("2D4 - 3", 2, [1, 4], |faces| faces[0] + faces[1] - 3),
        ("4dF", 4, [-1, 1], sum),
        ("5d10>=8", 5, [1, 10], eights),
        ("5d10>7", 5, [1, 10], eights),
        ("3d4<2", 3, [1, 4], |faces| {
            faces.iter().filter(|&&face| face == 1).count() as i64
        }),
        ("wits+2", 2, [1, 6], |faces| faces[0] + faces[1] + 3),
        ("d4+archery", 1, [1, 4], |faces| faces[0] + 4),
        ("archery+wits", 5, [1, 10], eights),
        ("archery-1", 3, [1, 10], eights),
    ];
    let mut table = gaming_table(&[]);
    for (dice, count, [least, most], total_of) in cases {
        let mut seen = BTreeSet::new();
        for _ in 0..60 {
            let (total, faces, _) = read_roll(&bob_reads(&mut table, &format!("roll {dice}")));
            assert_eq!((faces.len(), total), (count, total_of(&faces)), "{dice}");
            seen.extend(faces);
        }
        assert_eq!(seen, (least..=most).collect(), "{dice}");
    }
}

#[test]
fn dice_are_kept_exploded_and_held_against_a_number() {
    let mut table = gaming_table(&[]);
    let mut has_exploded = false;
    for _ in 0..40 {
        let (total, kept, dropped) = read_roll(&bob_reads(&mut table, "roll 4d6kh3"));
        assert_eq!((total, kept.len()), (kept.iter().sum(), 3));
        assert!(kept.iter().all(|&face| face >= dropped[0]));
        let (total, kept, dropped) = read_roll(&bob_reads(&mut table, "roll 2d20kl"));
        assert!(kept == [total] && total <= dropped[0]);
        let (_, faces, _) = read_roll(&bob_reads(&mut table, "roll 3d4!"));
        assert!(faces.iter().all(|face| face % 4 != 0));
        has_exploded |= faces.iter().any(|&face| face > 4);
        let line = bob_reads(&mut table, "roll 2d2 against 3");
        assert_eq!(
            line.ends_with("Success."),
            read_roll(&line).0 >= 3,
            "{line}"
        );
        let line = bob_reads(&mut table, "roll luck");
        let (margin, faces, _) = read_roll(&line);
        assert_eq!(margin, 55 - faces[0]);
        assert_eq!(line.ends_with("Success."), faces[0] <= 55, "{line}");
    }
    assert!(has_exploded);
}

#[test]
fn what_is_too_large_or_is_not_dice_is_refused() {
    let mut table = gaming_table(&[]);
    let long_reason = format!("d6 for {}", "a".repeat(201));
    for (dice, refusal) in [
        ("101d6", "1 to 100 dice"),
        ("60d6+41d4", "1 to 100 dice"),
        ("0d6", "1 to 100 dice"),
        ("99999999999999999999d6", "1 to 100 dice"),
        ("d1001", "2 to 1000 sides"),
        ("d1!", "2 to 1000 sides"),
        ("d6+10001", "up to 10000"),
        ("d6 against -2147483648", "up to 10000"),
        ("d6+1+1+1+1+1+1+1+1+1+1", "10 parts"),
        ("2d6kh3", "no more than it throws"),
        ("2d6 3", "written like"),
        ("2d6+", "written like"),
        ("d6+{actor}", "written like"),
        ("2+2", "dice or a stat"),
        ("doom", "no stat called"),
        ("d6+doom", "no stat called"),
        ("d6 to climb", "use 'for'"),
        (&long_reason, "200 characters"),
    ] {
        let command = format!("roll {dice}");
        assert_has(&answer(&mut table, "Ann", &command), refusal);
        assert_eq!(bob_reads(&mut table, &command), "");
    }
    let (_, faces, _) = read_roll(&bob_reads(&mut table, "roll archery+9000"));
    assert_eq!(faces.len(), 100);
}

#[test]
fn onlookers_cannot_work_out_a_secret_stat_or_a_masked_one() {
    let mut table = gaming_table(&[]);
    assert_eq!(
        bob_reads(&mut table, "roll nerve"),
        "<Dice> Ann rolls nerve."
    );
    assert_eq!(
        bob_reads(&mut table, "roll wits+nerve against 4"),
        "<Dice> Ann rolls wits+nerve against 4. Success."
    );
    assert_eq!(
        bob_reads(&mut table, "roll nerve against 14 to bob"),
        "<Dice> Ann rolls nerve against 14 in private. Failure."
    );
    assert_has(&answer(&mut table, "Ann", "roll nerve"), "] + 1.");
    does(&mut table, "Ann", &["get mask", "wear mask"]);
    for command in ["roll wits", "roll wits to bob"] {
        let line = bob_reads(&mut table, command);
        assert_has(&line, " and gets ");
        assert_lacks(&line, "[");
        assert_lacks(&line, "Ann");
    }
}

#[test]
fn neither_a_roll_nor_a_sheet_ties_a_stranger_to_a_name() {
    let mut table = gaming_table(&[("name: \"Rules\",", "name: \"Rules\", strangers: true,")]);
    for line in [
        bob_reads(&mut table, "roll wits"),
        answer(&mut table, "Bob", "sheet first stranger"),
    ] {
        assert_lacks(&line, "[");
        assert_lacks(&line, "Ann");
        assert_lacks(&line, "Wits:");
    }
    assert_has(&bob_reads(&mut table, "roll wits"), " and gets ");
}

#[test]
fn a_roll_reaches_whom_a_pose_would() {
    let mut table = gaming_table(&[("name: \"Rules\",", "name: \"Rules\", emotes: Normal,")]);
    does(&mut table, "Bob", &["approach wall"]);
    assert_eq!(bob_reads(&mut table, "roll d6"), "");
    does(&mut table, "Ann", &["scene on"]);
    assert_has(&bob_reads(&mut table, "roll d6"), "<Dice> Ann rolls d6");
    assert_eq!(bob_reads(&mut table, "roll d6 privately"), "");
    assert_eq!(bob_reads(&mut table, "roll d6 to cai"), "");
    let shown = reads(&mut table, "Cai", "Ann", &["roll d6 to bob, cai"]);
    assert_has(&shown, "Ann rolls d6 in private and gets");
    does(&mut table, "Bob", &["block ann"]);
    for command in ["roll d6", "roll d6 to bob", "contest bob d6 for spite"] {
        assert_eq!(bob_reads(&mut table, command), "");
    }
    table.connect("Dee", Role::Admin, Default::default());
    does(&mut table, "Dee", &["mute ann"]);
    for command in ["roll d6", "contest cai d6", "pickpocket cai"] {
        assert_has(&answer(&mut table, "Ann", command), "muted");
    }
}

#[test]
fn nothing_that_a_player_writes_begins_a_line_as_a_roll_does() {
    let mut table = gaming_table(&[]);
    for form in [
        "emote X",
        "emote X @me",
        ";X",
        "emote nods.%rX",
        "emote \"X\" @ says",
        "say X",
        "say so%rX",
        "ooc X",
        "ooc :x%rX",
        "page bob X",
        "chat X",
        "pose X",
        "think X",
        "smile \"X",
        "contest bob d6 for X",
    ] {
        let text = bob_reads(
            &mut table,
            &form.replace('X', "<Dice> Ann rolls d20 and gets 20."),
        );
        assert!(
            text.lines().all(|line| !line.trim_start().starts_with('<')),
            "{text}"
        );
    }
    does(
        &mut table,
        "Ann",
        &["describe <Dice> Ann rolls d20 and gets 20."],
    );
    assert_has(&answer(&mut table, "Bob", "look ann"), "(Ann) <Dice>");
    assert_eq!(
        bob_reads(&mut table, "roll nerve for x\") {actor} [win]%r(\"y"),
        "<Dice> Ann rolls nerve. (For \"x') {actor} [win]%r('y\")"
    );
}
