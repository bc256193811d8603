//! What a log holds, who may read it, and what its page says.

use earshot::archive::{Found, Query, Unread};
use earshot::game::{AccountId, Role};
use earshot::logs::{self, LinkGrant, LogHead, LogMember};
use earshot::text::plain;
use earshot::transcript::Table;

use super::scenes::{SECRET, go_and_mask, playing};
use super::support::{answer, assert_has, assert_lacks, does, hall};
use crate::{edited_house, reads, seated};

fn reader(table: &Table) -> impl Fn(&Query) -> Result<Found, Unread> {
    |query| Ok(table.archive.read(query))
}

fn agree(table: &mut Table, names: &[&str]) {
    for name in names {
        does(table, name, &["scene share 1", "scene agree 1"]);
    }
}

/// Each witness of the first log's page, with their lines. There are none if it has no page.
fn page(table: &Table) -> Vec<(String, String)> {
    let mut views = Vec::new();
    let outlines = logs::LogOutlines::default();
    let first = std::num::NonZeroUsize::MIN;
    while let Some(page) =
        logs::shared_page(&reader(table), &outlines, 1, views.len(), first).unwrap()
    {
        let lines: Vec<String> = page.lines.iter().map(|line| plain(&line.text)).collect();
        views.push((page.log.witnesses[page.witness].clone(), lines.join("\n")));
    }
    let listed = logs::shared_logs(&reader(table), None, 10).unwrap().logs;
    assert_eq!(listed.is_empty(), views.is_empty());
    views
}

fn publish(table: &mut Table, members: &[&str]) -> Vec<(String, String)> {
    does(table, "Ann", &["scene stop"]);
    agree(table, members);
    page(table)
}

fn views<const N: usize>(expected: [(&str, &str); N]) -> Vec<(String, String)> {
    expected
        .map(|(label, text)| (label.to_owned(), text.to_owned()))
        .into()
}

#[test]
fn a_log_has_what_was_perceived_without_movement_prompts_or_asides() {
    let mut table = playing();
    does(
        &mut table,
        "Ann",
        &[
            "sit at table",
            "say a toast",
            SECRET,
            "ooc brb",
            "page bob psst",
            "think hmm",
        ],
    );
    does(
        &mut table,
        "Cai",
        &["north", "south", ":coughs.", "hug bob"],
    );
    table.wait(20_000);
    table.restart();
    let log = answer(&mut table, "Bob", "scene log");
    let lines: Vec<&str> = log.lines().skip(1).collect();
    assert_eq!(
        lines,
        [
            r#"Ann says, "a toast""#,
            "Cai coughs.",
            "That is all so far."
        ]
    );
    assert_has(
        &answer(&mut table, "Ann", "scene log"),
        "alpha bravo charlie",
    );
    assert_has(
        &answer(&mut table, "Cai", "scene log 1"),
        "You have no log numbered 1",
    );
    assert_lacks(
        &reads(&mut table, "Cai", "Cai", &["scene join", "scene log"]),
        "toast",
    );
}

#[test]
fn one_percept_is_stored_once_however_many_had_it() {
    let mut table = playing();
    does(&mut table, "Cai", &["scene join"]);
    does(&mut table, "Ann", &["say marmalade"]);
    let stored: String = table
        .archive
        .records()
        .map(|record| record.json.to_string())
        .collect();
    // Once as "You say", and once for the two who heard.
    assert_eq!(stored.matches("marmalade").count(), 2);
    let in_memory = table.game.world().records();
    assert!(
        in_memory
            .iter()
            .all(|record| !record.value.as_ref().unwrap().contains("marmalade"))
    );
}

#[test]
fn a_long_log_is_read_in_pages_with_no_line_lost_or_repeated() {
    let mut table = playing();
    let expected: Vec<String> = (0..250).map(|n| format!("Ann counts {n}.")).collect();
    for line in &expected {
        table.type_line("Ann", &line.replace("Ann ", ":"));
    }
    let mut text = answer(&mut table, "Bob", "scene log");
    assert_eq!(text.matches("counts").count(), 40);
    while text.ends_with("'scene more' goes on.") {
        text = text + "\n" + &answer(&mut table, "Bob", "scene more");
    }
    let read: Vec<&str> = text
        .lines()
        .filter(|line| line.contains("counts"))
        .collect();
    assert_eq!(read, expected);
    assert!(answer(&mut table, "Bob", "scene log 1 end").ends_with("Ann counts 249."));
}

#[test]
fn a_page_needs_every_member_past_or_absent_and_any_of_them_takes_it_down() {
    let mut table = playing();
    does(
        &mut table,
        "Cai",
        &["scene join", ":waves.", "scene leave", "quit"],
    );
    assert_has(
        &answer(&mut table, "Ann", "scene agree"),
        "once its scene has ended",
    );
    does(&mut table, "Ann", &["scene stop"]);
    assert_has(
        &answer(&mut table, "Ann", "scene agree 1"),
        "First, this is what",
    );
    assert_has(
        &reads(&mut table, "Bob", "Ann", &["scene agree 1"]),
        "would like to publish",
    );
    agree(&mut table, &["Bob"]);
    assert_eq!(page(&table), []);
    table.restart();
    table.read();
    table.connect("Cai", Role::Player, Default::default());
    assert!(
        table
            .read()
            .iter()
            .any(|(name, text)| name == "Cai" && text.contains("scene share 1"))
    );
    agree(&mut table, &["Cai"]);
    assert_eq!(page(&table).len(), 3);
    does(
        &mut table,
        "Cai",
        &["scene discard 1 yes", "scene unshare 1"],
    );
    assert_eq!(page(&table), []);
    agree(&mut table, &["Cai"]);
    assert_eq!(page(&table).len(), 3);

    does(&mut table, "Ann", &["scene title 1=Something Else"]);
    agree(&mut table, &["Ann", "Cai"]);
    assert_eq!(page(&table), []);
    assert_has(
        &answer(&mut table, "Bob", "scene agree 1"),
        "Something Else",
    );
    does(&mut table, "Bob", &["scene agree 1"]);
    assert_eq!(page(&table).len(), 3);

    table.connect("Dee", Role::Admin, Default::default());
    assert_has(&answer(&mut table, "Dee", "scene log 1"), "You have no log");
    does(&mut table, "Dee", &["scene bar 1"]);
    agree(&mut table, &["Ann", "Bob", "Cai"]);
    assert_eq!(page(&table), []);
}

#[test]
fn a_page_has_only_members_acts_and_calls_a_bystander_someone() {
    let mut table = playing();
    does(&mut table, "Cai", &["say I am no member"]);
    does(
        &mut table,
        "Ann",
        &[
            "sit at table",
            ":glares at @cai and @bob.",
            "whisper hush",
            ":errs.",
            "scene undo",
        ],
    );
    let glare = "Ann glares at someone and Bob.";
    let own = format!("{glare}\nYou whisper, \"hush\"");
    assert_eq!(
        publish(&mut table, &["Ann", "Bob"]),
        views([("Ann", &own), ("Bob", glare)])
    );
}

#[test]
fn a_mask_is_a_witness_of_its_own_and_is_never_named_even_to_itself() {
    let mut table = playing();
    does(&mut table, "Bob", &[":yawns."]);
    go_and_mask(&mut table, "Bob");
    does(&mut table, "Bob", &["scene join", ":bows."]);
    does(
        &mut table,
        "Ann",
        &["remember figure as Fool", ":eyes @figure."],
    );
    let masked = "The figure in a fox mask bows.\nAnn eyes the figure in a fox mask.";
    let whole = format!("Bob yawns.\n{masked}");
    let expected = [
        ("a figure in a fox mask", masked),
        ("Ann", &whole),
        ("Bob", "Bob yawns."),
    ];
    assert_eq!(publish(&mut table, &["Ann", "Bob"]), views(expected));
}

#[test]
fn a_mask_that_no_member_saw_go_on_and_its_sheet_stay_off_the_page() {
    let mut table = seated(&crate::HOUSE, &["Ann", "Bob"]);
    does(&mut table, "Ann", &["east", "scene start", "wear fox mask"]);
    does(&mut table, "Bob", &["east", "scene join"]);
    does(&mut table, "Ann", &["roll wits"]);
    let page = publish(&mut table, &["Ann", "Bob"]);
    let labels: Vec<&str> = page.iter().map(|(label, _)| &**label).collect();
    assert_eq!(labels, ["a figure in a fox mask", "Bob"]);
    let (_, total) = page[1].1.split_once("rolls wits and gets ").unwrap();
    assert_eq!(page[0].1, format!("<Dice> You roll wits and get {total}"));
}

#[test]
fn a_stranger_is_named_on_a_page_only_once_another_member_knows_the_name() {
    let world = edited_house(&[(r#"start: "hall","#, r#"start: "hall", strangers: true,"#)]);
    let mut table = seated(&world, &["Ann", "Bob"]);
    does(
        &mut table,
        "Ann",
        &["appearance a tall woman", "introduce me", "scene start"],
    );
    does(
        &mut table,
        "Bob",
        &[
            "appearance a stout man",
            "scene join",
            "set findable on",
            ":nods to @ann.",
        ],
    );
    assert_has(&answer(&mut table, "Ann", "+where"), "one stranger");
    does(&mut table, "Ann", &["remember man as Piggy", ":eyes @man."]);
    let lines = "The stout man nods to Ann.\nAnn eyes the stout man.";
    assert_eq!(
        publish(&mut table, &["Ann", "Bob"]),
        views([("a stout man", lines), ("Ann", lines)])
    );
}

#[test]
fn a_block_between_members_keeps_a_log_unpublished_and_shows_in_no_preview_or_answer() {
    let mut table = playing();
    does(&mut table, "Cai", &["scene join", "block ann"]);
    does(&mut table, "Ann", &[":sneers."]);
    does(&mut table, "Bob", &[":sighs."]);
    assert_eq!(publish(&mut table, &["Bob", "Cai"]), []);
    assert_has(&answer(&mut table, "Ann", "scene preview"), "Ann sneers.");
    does(&mut table, "Ann", &["scene share"]);
    assert_has(
        &answer(&mut table, "Ann", "scene agree"),
        "once all have agreed",
    );
    assert_eq!(page(&table), []);
}

/// Cai joins, is nodded to and leaves without a word, and the scene goes on.
fn passed_through() -> Table {
    let mut table = playing();
    does(&mut table, "Cai", &["scene join"]);
    does(&mut table, "Ann", &[":nods to @cai."]);
    does(&mut table, "Cai", &["scene leave"]);
    does(&mut table, "Bob", &[":sighs."]);
    table
}

#[test]
fn a_passer_by_has_no_veto_and_is_on_a_page_only_if_they_ask() {
    let mut table = passed_through();
    let lines = "Ann nods to someone.\nBob sighs.";
    let without = views([("Ann", lines), ("Bob", lines)]);
    assert_eq!(publish(&mut table, &["Ann", "Bob"]), without);
    agree(&mut table, &["Cai"]);
    let lines = "Ann nods to Cai.\nBob sighs.";
    assert_eq!(
        page(&table),
        views([("Ann", lines), ("Bob", lines), ("Cai", "Ann nods to Cai.")])
    );
    assert_has(
        &answer(&mut table, "Cai", "scene unshare 1"),
        "only passed through",
    );
    assert_eq!(page(&table), without);
}

#[test]
fn a_silent_member_who_stays_to_the_end_must_agree() {
    let mut table = playing();
    does(&mut table, "Ann", &[":waves."]);
    does(&mut table, "Bob", &["scene leave"]);
    assert_eq!(publish(&mut table, &["Ann"]), []);
    agree(&mut table, &["Bob"]);
    assert_eq!(page(&table).len(), 2);
}

#[test]
fn a_passer_by_who_blocks_a_member_neither_stops_a_page_nor_gets_on_it() {
    let mut table = playing();
    does(&mut table, "Cai", &["scene join", "block ann"]);
    does(&mut table, "Ann", &[":waves."]);
    does(&mut table, "Bob", &[":sighs."]);
    does(&mut table, "Cai", &["scene leave"]);
    does(&mut table, "Bob", &[":nods."]);
    let lines = "Ann waves.\nBob sighs.\nBob nods.";
    assert_eq!(
        publish(&mut table, &["Cai", "Ann", "Bob"]),
        views([("Ann", lines), ("Bob", lines)])
    );
}

#[test]
fn a_mask_that_only_a_passer_by_saw_go_on_is_not_tied_to_its_wearer() {
    let mut table = seated(&crate::HOUSE, &["Ann", "Cai"]);
    does(&mut table, "Ann", &["east", "scene start"]);
    does(&mut table, "Cai", &["east", "scene join"]);
    does(&mut table, "Ann", &["wear fox mask"]);
    assert_has(&answer(&mut table, "Cai", "scene preview"), "fox mask");
    does(&mut table, "Cai", &["scene leave"]);
    does(&mut table, "Ann", &[":bows."]);
    let lines: String = publish(&mut table, &["Ann"])
        .into_iter()
        .map(|(_, lines)| lines)
        .collect();
    assert_eq!(lines, "The figure in a fox mask bows.");
}

fn forget(table: &mut Table, name: &str) {
    let world = table.game.world();
    let key = world[world.player(name).unwrap()].key.clone();
    let changes = logs::forget_logs(&reader(table), &key).unwrap();
    table.archive.save(&changes);
}

#[test]
fn the_rest_can_agree_again_to_a_page_without_a_deleted_member() {
    let mut table = playing();
    does(&mut table, "Ann", &[":waves."]);
    does(&mut table, "Bob", &[":glares at @ann.", ":sighs."]);
    assert_eq!(publish(&mut table, &["Ann", "Bob"]).len(), 2);
    forget(&mut table, "Ann");
    assert_eq!(page(&table), []);
    assert_lacks(&answer(&mut table, "Bob", "scene share 1"), "Reckoning");
    does(&mut table, "Bob", &["scene title 1=Alone"]);
    assert_has(&answer(&mut table, "Bob", "logs"), "Alone");
    agree(&mut table, &["Bob"]);
    assert_eq!(page(&table), views([("Bob", "Bob sighs.")]));
}

#[test]
fn a_refusal_outlasts_its_character() {
    let mut table = playing();
    does(&mut table, "Bob", &[":sighs."]);
    does(
        &mut table,
        "Ann",
        &[":waves.", "scene stop", "scene refuse"],
    );
    forget(&mut table, "Ann");
    agree(&mut table, &["Bob"]);
    assert_eq!(page(&table), []);
}

/// Puts ended logs of this size on Ann's list.
fn shelve_for_ann(table: &mut Table, numbers: std::ops::Range<u64>, bytes: u64) {
    let world = table.game.world();
    let member = LogMember {
        character: Some(world[world.player("Ann").unwrap()].key.clone()),
        ..LogMember::default()
    };
    for number in numbers {
        let head = LogHead {
            number,
            bytes,
            ended: Some(1),
            members: vec![member.clone()],
            ..LogHead::default()
        };
        table.archive.save(&logs::put_head(&head));
        table.archive.save(logs::shelve(&head, 0).as_slice());
    }
}

#[test]
fn a_character_is_warned_and_then_refused_at_the_limit_on_their_logs() {
    for (bytes, near, most) in [(1, 675, 900), (8 << 20, 24, 32)] {
        let mut table = seated(&crate::HOUSE, &["Ann"]);
        let mut starts_with = |numbers| {
            shelve_for_ann(&mut table, numbers, bytes);
            let told = answer(&mut table, "Ann", "scene start");
            table.type_line("Ann", "scene leave");
            told
        };
        assert_lacks(&starts_with(101..100 + near), "limit");
        assert_has(&starts_with(100..101), "are near the limit");
        assert_has(&starts_with(101 + near..100 + most), "You start");
        let refusal = starts_with(100 + near..101 + near);
        assert_has(&refusal, "have reached the limit");
        assert_lacks(&refusal, "You start");
        does(&mut table, "Ann", &["scene discard 100 yes"]);
        assert_has(&answer(&mut table, "Ann", "scene start"), "You start");
    }
}

#[test]
fn a_log_goes_when_its_last_keeper_gives_it_up() {
    let mut table = playing();
    does(
        &mut table,
        "Ann",
        &["say marmalade", "scene stop", "scene discard 1"],
    );
    assert_has(&answer(&mut table, "Ann", "logs"), "The Reckoning");
    does(&mut table, "Ann", &["scene discard 1 yes"]);
    assert_has(&answer(&mut table, "Ann", "scene log 1"), "You have no log");
    assert_has(&answer(&mut table, "Bob", "scene log 1"), "marmalade");
    does(&mut table, "Bob", &["scene discard 1 yes"]);
    let left: Vec<_> = table.archive.records().map(|record| record.key).collect();
    assert_eq!(left, ["log/freed".into()]);
    assert_eq!(
        logs::bytes_freed(&reader(&table)),
        Ok(table.game.world().scenes.bytes_written)
    );
}

#[test]
fn members_are_warned_before_a_log_is_full_and_a_bystander_cannot_fill_it() {
    let mut table = playing();
    let long = format!(":{}", "drones ".repeat(1000));
    let mut until_told = |typist: &str, words: &str| {
        let mut count = 0;
        while !reads(&mut table, "Bob", typist, &[&long]).contains(words) {
            count += 1;
            assert!(count < 2000, "{words}");
        }
        count
    };
    until_told("Cai", "will soon take only");
    assert!(until_told("Cai", "From now on") > 30);
    until_told("Ann", "three-quarters full");
    assert!(until_told("Ann", "log is full") > 100);
    does(&mut table, "Ann", &["say too late"]);
    assert_lacks(&answer(&mut table, "Bob", "scene recap"), "too late");
}

#[test]
fn a_link_opens_one_members_log_until_it_expires_or_is_replaced() {
    let mut table = playing();
    does(&mut table, "Ann", &["sit at table", "say a toast", SECRET]);
    let world = table.game.world();
    let grant = LinkGrant {
        log: 1,
        character: world[world.player("Bob").unwrap()].key.clone(),
        expires: 100,
    };
    for token in ["old", "new"] {
        let changes = logs::issue_link(&reader(&table), token, &grant).unwrap();
        table.archive.save(&changes);
    }
    let fetch = |token, now| logs::downloaded(&reader(&table), token, now).unwrap();
    let lines: Vec<String> = fetch("new", 99)
        .unwrap()
        .lines
        .iter()
        .map(|line| plain(&line.text))
        .collect();
    assert_eq!(lines, [r#"Ann says, "a toast""#]);
    assert_eq!(
        [fetch("new", 100), fetch("old", 0), fetch("", 0)],
        [None, None, None]
    );
}

#[test]
fn a_guest_who_has_gone_is_not_on_a_page_and_does_not_stand_in_its_way() {
    let mut table = playing();
    table
        .game
        .add_guest(AccountId::of_guests_from(&"here"), 1)
        .unwrap();
    table.collect();
    table.connect("Guest1", Role::Player, Default::default());
    does(&mut table, "Guest1", &["scene join", ":gawps."]);
    does(&mut table, "Ann", &[":waves to @guest1."]);
    does(&mut table, "Guest1", &["quit"]);
    let wave = "Ann waves to someone.";
    assert_eq!(
        publish(&mut table, &["Ann", "Bob"]),
        views([("Ann", wave), ("Bob", wave)])
    );
}

#[test]
fn a_part_of_a_page_is_read_without_the_rest_of_its_log() {
    let mut table = hall("");
    does(&mut table, "Ann", &["scene start"]);
    does(&mut table, "Bob", &["scene join"]);
    for number in 1..=450 {
        does(&mut table, "Ann", &[&format!("say Plum {number}.")]);
    }
    publish(&mut table, &["Ann", "Bob"]);
    let outlines = logs::LogOutlines::default();
    let records_read = std::cell::Cell::new(0);
    let read = |query: &earshot::archive::Query| {
        let found = table.archive.read(query);
        records_read.set(records_read.get() + found.records.len());
        Ok(found)
    };
    let part = |number: usize| {
        let page = logs::shared_page(&read, &outlines, 1, 1, number.try_into().unwrap());
        page.unwrap().unwrap()
    };
    let last = part(3);
    assert_eq!(
        (last.lines.len(), last.earlier, last.later),
        (50, Some(2), None)
    );
    records_read.set(0);
    let middle = part(2);
    assert_eq!(records_read.get(), 1 + logs::EVENTS_TO_A_PART);
    assert_eq!((middle.earlier, middle.later), (Some(1), Some(3)));
    assert_eq!(middle.lines[0].position, 201);
    assert_has(&middle.lines[0].text, "Plum 201.");
    assert_has(&middle.lines[199].text, "Plum 400.");
    assert_eq!(part(usize::MAX).earlier, Some(3));
}

#[test]
fn what_only_a_deleted_member_perceived_is_removed_a_little_at_a_time() {
    let mut table = hall("");
    does(&mut table, "Ann", &["scene start"]);
    does(&mut table, "Bob", &["scene join"]);
    does(&mut table, "Ann", &["say Plums."; 120]);
    does(&mut table, "Ann", &["scene stop"]);
    let copies = |table: &Table, words: &str| {
        let records = table.archive.records();
        records.filter(|record| record.json.contains(words)).count()
    };
    forget(&mut table, "Ann");
    assert_eq!(copies(&table, "You say"), 120);
    while logs::has_logs_to_purge(&reader(&table)).unwrap() {
        let step = logs::purge_step(&reader(&table)).unwrap();
        assert!(step.len() < 60);
        table.archive.save(&step);
    }
    assert_eq!(copies(&table, "You say"), 0);
    assert_eq!(copies(&table, "Plums"), 120);
}
