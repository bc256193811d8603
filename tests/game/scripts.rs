//! Luau scripts: what they can do, what they cannot, and what comes of one that fails.

use std::sync::Arc;

use earshot::content::{self, CheckReport, SourceFile};
use earshot::game::{Role, verb_names};
use earshot::transcript::Table;
use earshot::world::definition::Definition;

use crate::{reads, seated};

const HALL: &str = r#"(start: "hall", currency: (coins: [(name: "crown", worth: 1)]),
rooms: [(id: "pit", name: "pit"), (id: "hall", name: "hall", things: [(id: "mug", like: "mug"), (
    id: "gong", name: "gong", fixed: true,
    reactions: [
        (on: Verb("bong"), then: [Run("gong.run"), Tell("Done.")]),
        (on: Verb("tally"), then: [Tell("Count: {this:count|figures}.")]),
        (on: Signal("again"), then: [Run("gong.run")]),
        (on: Command(usage: "chalk <words:text> for <who:person>", help: "Writes."), then: [Run("gong.run")]),
        (on: Command(usage: "wager <number> on <thing>", help: "Bets."), then: [Run("gong.run")]),
        (on: Verb("beg"), when: [Not(Is("barred", true))], then: [Reward(8)]),
        (on: Before("*"), when: [Is("barred", true)], then: [Refuse("Not now.")]),
        (on: After("wager"), when: [Is("watched", true)], then: [Tell("Noted.")]),
    ],
)])])"#;

const FAILED: &str = "Something went wrong with that. The builders have been told.";

fn check(script: &[u8]) -> CheckReport {
    let files = [
        ("hall.ron", HALL.as_bytes()),
        ("gong.luau", script),
        (
            "lib/sums.luau",
            b"return { double = function(n) return 2 * n end }",
        ),
    ];
    content::compile(&files.map(|(path, bytes)| SourceFile {
        path: path.into(),
        bytes: bytes.into(),
    }))
}

/// The body begins on line 3.
fn world(body: &str) -> Arc<Definition> {
    let script =
        format!("local calls = 0\nreturn {{ run = function(this, actor, typed)\n{body}\nend }}");
    let mut report = check(script.as_bytes());
    Arc::new(
        report
            .definition
            .take()
            .unwrap_or_else(|| panic!("{report}")),
    )
}

fn at_gong(body: &str) -> Table {
    let mut table = seated(&world(body), &["Ann", "Bob"]);
    table.type_line("Ann", "approach gong");
    table.type_line("Bob", "approach gong");
    table
}

fn ann_reads(table: &mut Table, line: &str) -> String {
    reads(table, "Ann", "Ann", &[line]).trim_end().to_owned()
}

#[test]
fn only_entities_remember_and_they_do_across_a_restart_and_a_reload() {
    let body = r#"calls += 1
        local kept = this:get("kept") or { who = actor, list = {} }
        table.insert(kept.list, require("./lib/sums").double(calls))
        this:set("kept", kept)
        actor:tell("{who}: " .. table.concat(this:get("kept").list, " "), { who = kept.who })"#;
    let mut table = at_gong(body);
    table.type_line("Bob", "bong gong");
    table.restart();
    assert_eq!(ann_reads(&mut table, "bong gong"), "Bob: 2 2\nDone.");
    table.reload(world(&body.replace("(calls)", "(5)")));
    assert_eq!(ann_reads(&mut table, "bong gong"), "Bob: 2 2 10\nDone.");
}

#[test]
fn a_call_that_fails_leaves_nothing_and_builders_are_told_once() {
    let mut table = at_gong("this:add('count', 1) this:show('Bong.')\nthis:mark('red_die')");
    table.connect("Root", Role::Builder, Default::default());
    let told = reads(&mut table, "Root", "Ann", &["bong gong"]);
    assert_eq!(
        told.trim_end(),
        "gong.luau:4: gong.run failed: mark: unknown mark `red_die`: did you mean `red_dye`?"
    );
    assert_eq!(reads(&mut table, "Root", "Ann", &["bong gong"]), "");
    assert_eq!(ann_reads(&mut table, "bong gong"), FAILED);
    assert_eq!(ann_reads(&mut table, "tally gong"), "Count: 0.");
}

#[test]
fn every_runaway_is_stopped_and_the_next_command_works() {
    for body in include_str!("../../benches/loads/commands/runaways.txt").lines() {
        let mut table = at_gong(&format!("if typed.number then return end\n{body}"));
        assert!(
            ann_reads(&mut table, "bong gong").contains(FAILED),
            "{body}"
        );
        assert_eq!(ann_reads(&mut table, "wager 1 on gong"), "", "{body}");
    }
}

#[test]
fn nothing_outside_the_call_can_be_reached_or_changed() {
    let mut table = at_gong(
        r#"assert(not (os or io or debug or coroutine or getfenv or loadstring or _G or math.randomseed))
        assert(not pcall(function() leak = 1 end) and not pcall(function() string.leak = 1 end))
        assert(not pcall(function() earshot.leak = 1 end) and getmetatable(actor) == "Entity")
        assert(actor:name() == nil and actor:id() == nil and tostring(actor) == "(an entity)")
        assert(earshot.find("/player/ann") == nil and earshot.find("gong") == this)
        assert(not pcall(actor.holds, actor, "Id", "/player/ann"))
        assert(actor:holds("Stance", "Standing") and not actor:holds("Has", "gong"))"#,
    );
    assert_eq!(ann_reads(&mut table, "bong gong"), "Done.");
}

#[test]
fn typed_text_stays_text_and_is_kept_back_by_a_block() {
    let mut table = at_gong(
        r#"this:set("words", typed.words)
        typed.who:tell("Told " .. typed.words)
        this:show("Shown " .. this:get("words"))"#,
    );
    let line = "chalk {actor} [x for Me for bob";
    assert_eq!(
        reads(&mut table, "Bob", "Ann", &[line]).trim_end(),
        "Told {actor} [x for Me\nShown {actor} [x for Me"
    );
    table.type_line("Bob", "block ann");
    assert_eq!(reads(&mut table, "Bob", "Ann", &[line]), "");
}

#[test]
fn a_command_reads_its_arguments_and_has_help() {
    let mut table = at_gong("actor:tell(`{typed.number} on {typed.thing:name()}`)");
    assert_eq!(
        ann_reads(&mut table, "wager three on the gong"),
        "3 on gong"
    );
    assert_eq!(
        ann_reads(&mut table, "wager 3"),
        "Try 'wager NUMBER on THING'."
    );
    assert_eq!(
        ann_reads(&mut table, "wager -3 on gong"),
        "That needs a whole number in place of \"-3\"."
    );
    assert_eq!(
        ann_reads(&mut table, "help wager"),
        "wager NUMBER on THING\nBets."
    );
}

#[test]
fn check_points_at_what_is_wrong() {
    for (script, expected) in [
        (
            "return { ran = print }",
            "hall.ron:5:39: unknown function `run`",
        ),
        ("\n  local = 1", "gong.luau:2:3: syntax error"),
        ("\nwhile true do end", "gong.luau:2:1: it ran for too long"),
        ("require('gong')", "gong.luau:1:1: gong is required while"),
        ("math.random()", "gong.luau:1:1: `random` works only inside"),
    ] {
        let fault = check(script.as_bytes()).diagnostics.remove(0);
        let found = format!(
            "{}:{}:{}: {}",
            fault.file, fault.line, fault.column, fault.message
        );
        assert!(found.starts_with(expected), "{found}");
    }
    let from_notepad = check("\u{FEFF}-- A gong.\r\nreturn { run = print }\r\n".as_bytes());
    assert_eq!(from_notepad.errors, 0, "{from_notepad}");
}

#[test]
fn a_call_is_paid_for_whole_or_not_done() {
    let mut table =
        at_gong("this:add('count', 1) actor:tell('Bong.') actor:charge(5) actor:charge(5)");
    table.type_line("Ann", "beg gong");
    assert_eq!(
        ann_reads(&mut table, "bong gong"),
        "That costs ten crowns, which is more than you have."
    );
    assert_eq!(ann_reads(&mut table, "tally gong"), "Count: 0.");
    table.type_line("Ann", "beg gong");
    assert_eq!(
        ann_reads(&mut table, "bong gong"),
        "You pay five crowns.\nYou pay five crowns.\nBong.\nDone."
    );
}

#[test]
fn what_is_destroyed_lasts_until_the_rest_of_the_call_is_done() {
    let mut table = at_gong(
        r#"local mug = earshot.find("mug")
        this:destroy() mug:destroy() actor:tell("{mug} [shatter].", { mug = mug })"#,
    );
    assert_eq!(ann_reads(&mut table, "bong gong"), "The mug shatters.");
    let room = ann_reads(&mut table, "look");
    assert!(!room.contains("mug") && !room.contains("gong"), "{room}");
}

#[test]
fn a_command_is_a_deed_like_any_other() {
    let mut table = at_gong("this:set('watched', true) this:set('barred', typed.number == 2)");
    assert_eq!(ann_reads(&mut table, "wager 1 on gong"), "Noted.");
    table.type_line("Ann", "wager 2 on gong");
    assert_eq!(ann_reads(&mut table, "wager 1 on gong"), "Not now.");

    let mut table = at_gong("actor:send({ to = 'pit', leaves = '[fall]', arrives = '[land]' })");
    let fall = ann_reads(&mut table, "wager 1 on gong");
    assert!(fall.starts_with("You fall.\nPit"), "{fall}");
}

#[test]
fn a_slip_is_an_error_that_pcall_gives_as_a_string() {
    for (slip, message) in [
        ("actor:stat('wots')", "stat: unknown stat `wots`"),
        (
            "actor:grant(actor)",
            "grant: expected a string, but got an entity",
        ),
        (
            "this:after(9, actor)",
            "after: expected a string, but got an entity",
        ),
        (
            "actor:charge(1, {}, {})",
            "charge: it was given 3 arguments, and takes 1",
        ),
        (
            "typed.who:send({ to = 'pit', leaves = '[fall]', arrives = '[land]' })",
            "send: only the actor can be sent anywhere",
        ),
        (
            "this:show('{actor}', { actor = this })",
            "show: `actor` is a role already, so choose another name",
        ),
        (
            "this:show('{it:count}', { it = this })",
            "show: `it` is a role and not an id, so read its `count` with `get`",
        ),
        (r"this:set('k', 'a\nb') error(this:get('k'), 0)", "a b"),
    ] {
        let mut table = at_gong(&format!(
            "local _, fault = pcall(function() {slip} end) actor:tell('Fault: ' .. fault)"
        ));
        assert_eq!(
            ann_reads(&mut table, "chalk x for bob"),
            format!("Fault: {message}")
        );
    }
}

#[test]
fn check_warns_of_a_command_that_one_of_the_games_verbs_would_hide() {
    let mut verbs = verb_names(Role::Player).concat();
    verbs.retain(|verb| verb.chars().all(char::is_alphanumeric));
    verbs.sort_unstable();
    verbs.dedup();
    let listed = include_str!("../../src/content/game_verbs.txt").split_whitespace();
    assert_eq!(
        listed.collect::<Vec<_>>().join(" "),
        verbs.join(" "),
        "src/content/game_verbs.txt must list the players' verbs, in order"
    );

    let hall = HALL.replace("wager <", "roll <");
    let report = content::compile(&[SourceFile {
        path: "hall.ron".into(),
        bytes: hall.replace("Run(", "Tell(").into(),
    }]);
    let warning = "this is never run, since `roll` is one of the game's own verbs";
    assert!(report.to_string().contains(warning), "{report}");
}
