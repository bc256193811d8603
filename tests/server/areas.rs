//! Changing the world's files from inside the game: owners, costs, history, the disk, and the browser's editor.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

const WEB: &str = r#"web: (listen: "127.0.0.1:0")"#;
const SHED: &str = "(\n    name: \"The Shed\",\n    rooms: [\n        (id: \"shed\", name: \"shed\", description: \"Dust.\"),\n    ],\n)\n";

/// Someone in the game, with a page's ticket to the editor.
struct Editor {
    client: Client,
    ticket: String,
}

impl Editor {
    fn new(server: &Server, name: &str, role: &str) -> Self {
        server.create(name);
        server.run(&["account", "role", name, role], "").unwrap();
        let mut client = server.connect(name);
        let ticket = name.repeat(16);
        let hello = format!(r#"Earshot.Editor {{"ticket": "{ticket}"}}"#);
        client.send([b"\xff\xfd\xc9\xff\xfa\xc9", hello.as_bytes(), b"\xff\xf0"].concat());
        client.run("look");
        Self { client, ticket }
    }

    fn post(&self, server: &Server, request: &Value) -> String {
        let body = request.to_string();
        server.request(&format!(
            "POST /editor HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{body}",
            self.ticket,
            body.len()
        ))
    }

    #[track_caller]
    fn ask(&self, server: &Server, request: Value) -> Value {
        let response = self.post(server, &request);
        let (_, body) = response.split_once("\r\n\r\n").unwrap();
        serde_json::from_str(body).expect(&response)
    }

    fn draft(&self, server: &Server, file: &str, change: impl Fn(&str) -> String) -> Value {
        let base = &self.ask(server, json!({"do": "open", "file": file}))["text"];
        json!({"file": file, "base": base, "text": change(base.as_str().unwrap_or_default())})
    }

    fn save(&self, server: &Server, draft: &Value) -> Value {
        self.ask(
            server,
            json!({"do": "save", "draft": draft, "accepted": []}),
        )
    }

    fn replace(&self, server: &Server, file: &str, old: &str, new: &str) -> Value {
        self.save(
            server,
            &self.draft(server, file, |text| text.replace(old, new)),
        )
    }

    fn begin(&self, server: &Server, file: &str, text: &str) -> Value {
        self.save(server, &json!({"file": file, "text": text}))
    }
}

fn with_admin() -> (Server, Editor) {
    let server = Server::with("", WEB);
    let admin = Editor::new(&server, "Ann", "admin");
    (server, admin)
}

fn on_disk(server: &Server, file: &str) -> String {
    fs::read_to_string(server.path("world").join(file)).unwrap()
}

#[track_caller]
fn assert_saved(answer: &Value) {
    assert!(answer["saved"].is_string(), "{answer}");
}

#[track_caller]
fn assert_refused(answer: &Value, why: &str) {
    assert_has(answer["refused"].as_str().expect("a refusal"), why);
}

#[test]
fn a_saved_file_is_in_force_at_once_and_its_history_outlives_a_crash() {
    let (mut server, mut ann) = with_admin();
    assert_saved(&ann.replace(&server, "inn", "Low beams", "Black beams"));
    assert_has(&ann.client.run("look"), "Black beams");
    server.stop(Signal::KILL);
    server.start();
    let mut ann = server.connect("Ann");
    assert_has(
        &ann.run("area history"),
        "1. Ann wrote one line of inn.ron, just now.",
    );
    let diff = ann.run("area diff 1");
    assert_has(&diff, "| -            description: \"Low beams");
    assert_has(&diff, "| +            description: \"Black beams");

    // The look waits for the undoing.
    assert_has(&ann.run("undo\r\nlook"), "Low beams");
    assert_eq!(on_disk(&server, "inn.ron"), WORLD);
    assert_has(&ann.run("undo"), "no edit that still stands");
    assert_has(&ann.run("undo 1"), "'undo 2' would bring it back");
    assert_has(&ann.run("undo 2\r\nlook"), "Black beams");
    assert_has(&ann.run("undo\r\nlook"), "Low beams");
}

#[test]
fn a_save_keeps_the_encoding_the_line_ends_and_the_permissions() {
    let (server, mut ann) = with_admin();
    let encoded = |text: &str| -> Vec<u8> {
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let path = server.path("world/inn.ron");
    server.write("world/inn.ron", encoded(WORLD));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o664)).unwrap();
    ann.client.answer("reload", "World reloaded");
    let (old, new) = ("    start:", "    // Café\n    start:");
    assert_saved(&ann.replace(&server, "inn", old, new));
    assert_eq!(fs::read(&path).unwrap(), encoded(&WORLD.replace(old, new)));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    ann.client.run("undo");
    assert_eq!(fs::read(&path).unwrap(), encoded(WORLD));
}

#[test]
fn a_fault_is_given_at_its_line_and_changes_nothing() {
    let (server, ann) = with_admin();
    let answer = ann.replace(&server, "inn", "din: 0", "dim: 0");
    let fault = &answer["diagnostics"][0];
    assert_eq!(
        (&fault["file"], &fault["line"]),
        (&json!("inn.ron"), &json!(10))
    );
    assert_eq!(on_disk(&server, "inn.ron"), WORLD);
    assert_eq!(fs::read_dir(server.path("world")).unwrap().count(), 1);
}

#[test]
fn a_file_that_has_changed_on_disk_is_never_overwritten() {
    let (server, mut ann) = with_admin();
    let draft = ann.draft(&server, "inn", |text| {
        text.replace("Low beams", "Oak beams")
    });
    let clash = ann.draft(&server, "inn", |text| text.replace("Weeds", "Nettles"));
    let theirs = WORLD.replace("Weeds", "Daisies");
    server.write("world/inn.ron", &theirs);
    assert_refused(&ann.save(&server, &draft), "Type 'reload'");
    assert_eq!(on_disk(&server, "inn.ron"), theirs);

    ann.client.answer("reload", "World reloaded");
    assert_refused(&ann.save(&server, &clash), "The same lines");
    assert_saved(&ann.save(&server, &draft));
    assert_eq!(
        on_disk(&server, "inn.ron"),
        theirs.replace("Low beams", "Oak beams")
    );

    server.write("world/shed.ron", "// Not loaded yet.");
    assert_refused(&ann.begin(&server, "shed", SHED), "Type 'reload'");
    assert_eq!(on_disk(&server, "shed.ron"), "// Not loaded yet.");
}

#[test]
fn a_builder_edits_only_what_they_own() {
    let (server, mut ann) = with_admin();
    let mut bob = Editor::new(&server, "Bob", "builder");
    assert_refused(
        &bob.replace(&server, "inn", "Low", "High"),
        "inn.ron, which is not yours",
    );
    assert_has(
        &bob.client.run("area owner inn add me"),
        "Only an admin or an owner",
    );
    assert_saved(&bob.begin(&server, "shed", SHED));
    assert_has(&ann.client.run("areas"), "shed: The Shed, owned by Bob.");

    let adding = |field: &str| format!("{field}\n    rooms:");
    let door = adding(
        r#"exits: [(name: "gap", from: (room: "shed", direction: "east"), to: (room: "inn/yard", direction: "west"))],"#,
    );
    assert_refused(
        &bob.replace(&server, "shed", "rooms:", &door),
        "inn.ron, which is not yours",
    );
    let strangers = adding("strangers: true,");
    assert_refused(
        &bob.replace(&server, "shed", "rooms:", &strangers),
        "It takes an admin",
    );

    assert_has(
        &ann.client.run("area owner add bob"),
        "That leaves inn.ron owned by Bob.",
    );
    assert_saved(&bob.replace(&server, "shed", "rooms:", &door));
    assert_saved(&ann.replace(&server, "inn", "Low", "High"));
    ann.client.run("area owner inn remove bob");
    assert_has(&bob.client.run("undo 3"), "not yours");
}

#[test]
fn only_a_builder_who_is_in_the_game_has_the_editor() {
    let (server, mut ann) = with_admin();
    let list = json!({"do": "list"});
    let cy = Editor::new(&server, "Cyd", "storyteller");
    assert_has(&cy.post(&server, &list), "403 Forbidden");
    assert_eq!(
        ann.ask(&server, list.clone())["files"],
        json!([{"name": "inn.ron", "yours": true}])
    );
    ann.client.send("quit\r\n");
    wait_for("the ticket to end", || {
        ann.post(&server, &list)
            .contains("403 Forbidden")
            .then_some(())
    });
}

#[test]
fn no_path_leaves_the_folder() {
    let (server, mut ann) = with_admin();
    for name in [
        "../config/earshot.ron",
        "/etc/passwd",
        ".hidden",
        "a/b.luau",
        "..",
        "",
    ] {
        assert_refused(
            &ann.ask(&server, json!({"do": "open", "file": name})),
            "letters, digits",
        );
        assert_refused(&ann.begin(&server, name, SHED), "letters, digits");
    }
    server.write("elsewhere.ron", SHED);
    symlink(server.path("elsewhere.ron"), server.path("world/shed.ron")).unwrap();
    symlink(
        server.path("nothing.ron"),
        server.path("world/.inn.ron.new"),
    )
    .unwrap();
    ann.client.answer("reload", "World reloaded");
    assert_refused(
        &ann.ask(&server, json!({"do": "open", "file": "shed"})),
        "leads out of",
    );
    assert_saved(&ann.replace(&server, "inn", "Low", "High"));
    assert!(!server.path("nothing.ron").exists());

    assert_has(&ann.client.run("edit shed/shed din 2"), "leads out of");
    assert_has(&ann.client.run("edit spoon id ladle"), "now has id");
    assert_has(&ann.client.run("build prototype gong"), "There is now");
    assert_eq!(
        fs::read_to_string(server.path("elsewhere.ron")).unwrap(),
        SHED
    );
}

#[test]
fn a_world_that_cannot_be_written_says_how_to_get_one_that_can() {
    let (mut server, ann) = with_admin();
    fs::set_permissions(
        server.path("world/inn.ron"),
        fs::Permissions::from_mode(0o444),
    )
    .unwrap();
    assert_refused(
        &ann.replace(&server, "inn", "Low", "High"),
        "may not write inn.ron",
    );

    server.stop(Signal::TERM);
    for folder in ["world", "data"] {
        fs::remove_dir_all(server.path(folder)).unwrap();
    }
    server.start();
    let ann = Editor::new(&server, "Ann", "admin");
    assert_refused(&ann.begin(&server, "shed", SHED), "earshot init --town");

    server.stop(Signal::TERM);
    server.run(&["init", "--town", "copy"], "").unwrap();
    server.flags = vec!["--world", "copy/world"];
    server.start();
    server.connect("Ann");
    assert_saved(&Editor::new(&server, "Bob", "builder").begin(&server, "shed", SHED));
}

#[test]
fn what_players_would_lose_is_told_first() {
    let (server, mut ann) = with_admin();
    let mut bob = server.create("Bob");
    bob.run("get spoon");
    let mut cy = server.create("Cyd");
    cy.run("get thimble");
    cy.send("quit\r\n");
    cy.rest();
    bob.run("sit at table");
    let without = |words: &'static [&str]| {
        move |text: &str| {
            let mut lines: Vec<_> = text.split_inclusive('\n').collect();
            lines.retain(|line| !words.iter().any(|word| line.contains(word)));
            lines.concat()
        }
    };
    assert_saved(&ann.save(&server, &ann.draft(&server, "inn", without(&["candle"]))));
    let draft = ann.draft(
        &server,
        "inn",
        without(&["spoon", "thimble", "table", "yard"]),
    );
    let costs = &ann.save(&server, &draft)["costs"];
    assert_eq!(
        costs,
        &json!([
            "Anyone who is in the yard, or logged out there, would be moved.",
            "Anyone in the taproom would have no way out but 'home'.",
            "One player would lose their place at the round table.",
            "Whoever has the spoon and the thimble would keep only a likeness that does nothing.",
        ])
    );
    assert_has(&on_disk(&server, "inn.ron"), "spoon");
    assert_saved(&ann.ask(
        &server,
        json!({"do": "save", "draft": draft, "accepted": costs}),
    ));

    ann.client.run("undo");
    assert_has(&ann.client.run("undo 3"), "Type 'confirm'");
    assert_has(&ann.client.run("confirm"), "Edit 3 is undone");
    assert_lacks(&on_disk(&server, "inn.ron"), "spoon");
    assert_has(&ann.client.run("confirm"), "No edit of yours is waiting");
}

#[test]
fn what_was_saved_follows_an_undone_rename_back() {
    let (server, mut ann) = with_admin();
    let mut bob = server.create("Bob");
    bob.run("get spoon");
    let renamed = r#"id: "ladle", was: "spoon", name: "ladle""#;
    assert_saved(&ann.replace(&server, "inn", r#"id: "spoon", name: "spoon""#, renamed));
    assert_has(&bob.run("inventory"), "ladle");
    assert_has(&ann.client.run("undo"), "is undone");
    assert_eq!(on_disk(&server, "inn.ron"), WORLD);
    assert_has(&bob.run("inventory"), "spoon");
    assert_has(&ann.client.run("where spoon"), "Bob");
    assert_lacks(&ann.client.run("look"), "spoon");
}

#[test]
fn a_builders_script_acts_only_in_their_areas() {
    let (server, mut ann) = with_admin();
    let mut bob = Editor::new(&server, "Bob", "builder");
    let script = r#"return {
        near = function(this, actor) this:set("n", 1) actor:tell("Done here.") end,
        far = function(this, actor) earshot.find("inn/taproom/spoon"):destroy() actor:tell("Done there.") end,
        put = function(this, actor) this:make("mug", "In", earshot.find("inn/yard")) end,
    }"#;
    assert_saved(&bob.begin(&server, "trick.luau", script));
    assert_saved(&bob.begin(&server, "shed", SHED));
    bob.client.run("goto shed/shed");
    for verb in ["near", "far", "put"] {
        bob.client.run(&format!(
            r#"edit here reactions add (on: Verb("do{verb}"), then: [Run("trick.{verb}")])"#
        ));
    }
    assert_has(&bob.client.run("donear"), "Done here.");
    assert_has(&bob.client.run("dofar"), "a script that has owners");
    assert_has(&bob.client.run("doput"), "a script that has owners");
    assert_has(
        &bob.client.run("area owner trick.luau remove me"),
        "only an admin",
    );
    ann.client.run("area owner inn add bob");
    assert_has(&bob.client.run("dofar"), "Done there.");
}
