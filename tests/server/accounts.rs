//! What the operator does to accounts from the command line, and what admins see of them.

use rustix::process::Signal;

use crate::support::*;

/// Runs a test twice. `operate` has the server up the first time, and killed the second.
fn running_and_stopped(test: impl Fn(Server, &dyn Fn(&mut Server, &[&str]) -> String)) {
    test(Server::new(), &|server, args| server.operate(args));
    test(Server::new(), &|server, args| {
        server.stop(Signal::KILL);
        let output = server.operate(args);
        server.start();
        output
    });
}

fn refusal_of(server: &Server, name: &str) -> String {
    server.client().run(&format!("connect {name} {PASSWORD}"))
}

#[test]
fn a_new_role_reaches_a_live_session() {
    let server = Server::new();
    let mut ann = server.create("Ann");
    let mut bob = server.create("Bob");
    server.operate(&["account", "role", "ann", "admin"]);
    assert_has(&ann.run("bans"), "Nobody is banned");
    server.operate(&["account", "role", "ann", "player"]);
    assert_has(&ann.run("ban bob"), "made you a player");
    assert_has(&bob.run("look"), "Low beams");
    assert_eq!(server.operate(&["bans"]), "");
}

#[test]
fn a_new_password_and_a_kick_each_end_a_live_session() {
    let server = Server::new();
    let thief = server.create("Ann");
    let bob = server.create("Bob");
    let reset = ["account", "password", "ann"];
    server.run(&reset, "a new secret\n").unwrap();
    assert_has(&thief.rest(), "reset your password");
    assert_has(
        &server.operate(&["kick", "bob", "cool", "off"]),
        "Bob is disconnected",
    );
    assert_has(&bob.rest(), "disconnected you: cool off");
    assert_has(&server.operate(&["kick", "bob"]), "not connected");
    assert_has(&server.operate(&["audit"]), "(operator)  kick Bob cool off");
    server.connect("Bob");
}

#[test]
fn the_operator_bans_and_unbans() {
    running_and_stopped(|mut server, operate| {
        let bob = server.create("Bob");
        operate(&mut server, &["ban", "bob", "spitting"]);
        bob.rest();
        assert_has(&refusal_of(&server, "Bob"), "this server: spitting");
        operate(&mut server, &["ban", "127.0.0.0/8"]);
        assert_has(&server.client().rest(), "banned");
        let bans = operate(&mut server, &["bans"]);
        let words: Vec<&str> = bans.split_whitespace().collect();
        let listed = "127.0.0.0/8 (operator) Bob (operator) spitting";
        assert_eq!(words.join(" "), listed);
        operate(&mut server, &["unban", "127.0.0.0/8"]);
        operate(&mut server, &["unban", "BOB"]);
        server.connect("Bob");
        assert_has(&server.run(&["unban", "bob"], "").unwrap_err(), "no ban");
        assert_has(
            &server.run(&["ban", "nemo"], "").unwrap_err(),
            "not a character",
        );
        assert_has(&server.operate(&["audit"]), "(operator)  ban Bob spitting");
    });
}

/// Bob has the spoon and a letter from Cy, Di has blocked him, and Cy lets him kiss her and has a letter from him.
fn entangle_bob(server: &Server) -> Client {
    let mut bob = server.create("Bob");
    bob.run("get spoon\r\ndescribe Tall and stooping.\r\nchat good evening");
    server.create("Di").run("block bob");
    let mut cy = server.create("Cy");
    cy.run("consent accept bob");
    cy.send("quit\r\n");
    cy.rest();
    bob.run("page cy the ferry is late");
    bob
}

#[test]
fn a_rename_keeps_everything() {
    running_and_stopped(|mut server, operate| {
        let bob = entangle_bob(&server);
        operate(&mut server, &["account", "rename", "bob", "rob"]);
        drop(bob);
        assert_has(&refusal_of(&server, "Bob"), "Nobody here has that name");
        let mut rob = server.connect("Rob");
        assert_has(&rob.run("inventory"), "spoon");
        assert_has(&rob.run("look me"), "Tall and stooping");
        let mut cy = server.client();
        let greeting = cy.run(&format!("connect Cy {PASSWORD}"));
        assert_has(&greeting, "Rob paged you");
        assert_has(&cy.run("consent"), "Rob");
        let mut di = server.connect("Di");
        rob.run("page di let me in");
        assert_lacks(&di.run("look"), "let me in");
        assert_lacks(&server.create("Bob").run("inventory"), "spoon");

        server.operate(&["ban", "rob"]);
        operate(&mut server, &["account", "rename", "rob", "Robin"]);
        assert_has(&refusal_of(&server, "Robin"), "banned");
        server.create("Rob");
        assert_has(&server.operate(&["audit"]), "renamed Bob to Rob");
        for (new_name, why) in [("CY", "is taken"), ("north", "cannot be a name")] {
            let refused = server.run(&["account", "rename", "di", new_name], "");
            assert_has(&refused.unwrap_err(), why);
        }
    });
}

#[test]
fn a_deleted_name_inherits_nothing_and_what_was_authored_goes_home() {
    running_and_stopped(|mut server, operate| {
        let bob = entangle_bob(&server);
        server.operate(&["account", "role", "bob", "admin"]);
        operate(&mut server, &["account", "delete", "bob"]);
        bob.rest();
        let mut heir = server.create("Bob");
        assert_lacks(&heir.run("inventory"), "spoon");
        assert_lacks(&heir.run("look me"), "stooping");
        assert_lacks(&heir.run("bans"), "Nobody is banned");
        assert_lacks(&heir.run("channel history public"), "good evening");
        heir.run("get spoon");
        assert_has(&heir.run("inventory"), "spoon");
        let mut cy = server.client();
        assert_lacks(&cy.run(&format!("connect Cy {PASSWORD}")), "ferry");
        assert_lacks(&cy.run("consent"), "Bob");
        let mut di = server.connect("Di");
        heir.run("page di hello again");
        assert_has(&di.run("look"), "hello again");

        server.operate(&["ban", "bob"]);
        operate(&mut server, &["account", "delete", "bob"]);
        server.create("Bob");
        assert_has(&server.operate(&["audit"]), "(operator)  deleted Bob");
    });
}

#[test]
fn a_bystander_plays_on_through_a_rename_and_replies_to_no_stranger() {
    let server = Server::new();
    let mut ann = server.create("Ann");
    server.create("Bob").run("page ann psst");
    server.operate(&["account", "rename", "bob", "Rob"]);
    let mut stranger = server.create("Bob");
    assert_has(&ann.run("reply the key is under the mat"), "Rob");
    assert_lacks(&stranger.run("look"), "the key");
}

#[test]
fn an_order_that_a_crash_interrupted_is_carried_out_once_at_the_next_start() {
    let mut server = Server::new();
    server.create("Bob").run("get spoon");
    server.signal(Signal::STOP);
    let mut renaming = server.spawn(&["account", "rename", "bob", "Rob"]);
    let db = rusqlite::Connection::open(server.path("data/earshot.db")).unwrap();
    wait_for("the order", || {
        let mut orders = db.prepare("SELECT 1 FROM orders").ok()?;
        orders.exists([]).ok()?.then_some(())
    });
    renaming.kill().unwrap();
    renaming.wait().unwrap();
    server.stop(Signal::KILL);
    assert_has(&server.operate(&["account", "list"]), "Bob");
    server.start();
    wait_for("the rename", || {
        server.operate(&["audit"]).contains("renamed").then_some(())
    });
    assert_has(&server.connect("Rob").run("inventory"), "spoon");
    assert_eq!(server.operate(&["audit"]).matches("renamed").count(), 1);
}

#[test]
fn messages_are_exported_and_go_with_their_writer_but_reports_stay() {
    running_and_stopped(|mut server, operate| {
        let mut root = server.create("Rita");
        server.operate(&["account", "role", "rita", "admin"]);
        let mut bob = server.create("Bob");
        for line in [
            "mail rita=Quince/marmalade",
            "boards post 2/Quince=jelly",
            "event new Quince=in 2 hours/cheese",
            "ticket Quince=paste",
            "chat quince tart",
            "report damsons",
        ] {
            bob.run(line);
        }
        bob.run("boards post 2/Spam=spam");
        root.run("boards remove 2/2");
        assert_has(&server.operate(&["audit"]), "remove post 2/2 by Bob");
        root.run("ticket note 1=quince fanatic");
        root.run("ticket reply 1=quince granted");
        root.run("mail bob=Quince/crumble");
        root.run("mail delete sent 1");
        let export = operate(&mut server, &["account", "export", "bob"]);
        for word in [
            "marmalade",
            "jelly",
            "cheese",
            "paste",
            "tart",
            "damsons",
            "granted",
            "crumble",
        ] {
            assert_has(&export, word);
        }
        assert_lacks(&export, "fanatic");
        operate(&mut server, &["account", "delete", "bob"]);
        let db = rusqlite::Connection::open(server.path("data/earshot.db")).unwrap();
        let sql = "SELECT group_concat(key) FROM records WHERE value LIKE '%quince%' AND key NOT LIKE '%/evidence/%'";
        assert_eq!(db.query_row(sql, [], |row| row.get(0)), Ok(None::<String>));
        let mut root = server.connect("Rita");
        assert_has(&root.run("mail"), "no mail");
        assert_has(&root.run("reports 2"), "From Bob (deleted)");
    });
}

#[test]
fn an_export_has_all_but_the_password() {
    running_and_stopped(|mut server, operate| {
        let _bob = entangle_bob(&server);
        let text = operate(&mut server, &["account", "export", "bob"]);
        let export: serde_json::Value = text.parse().unwrap();
        assert_eq!(export["account"]["addresses"][0]["address"], "127.0.0.1");
        assert_eq!(
            export["characters"][0]["profile"]["description"],
            "Tall and stooping."
        );
        assert!(export["characters"][0]["things"]["inn/taproom/spoon"].is_object());
        assert_has(
            &export["characters"][0]["channel_lines"].to_string(),
            "good evening",
        );
        assert_lacks(&text, "argon2");
        assert_has(&server.operate(&["audit"]), "exported Bob");
    });
}

#[test]
fn whois_shows_the_last_five_addresses_and_who_shares_them_for_ninety_days() {
    let mut server = Server::behind_proxy("");
    let log_in = |server: &Server, address: &str, verb: &str, name: &str| {
        let login = format!("{verb} {name} {PASSWORD}");
        server.client_at(address).enter(&login)
    };
    log_in(&server, "192.0.2.1", "create", "Bob");
    for host in 2..=6 {
        log_in(&server, &format!("192.0.2.{host}"), "connect", "Bob").send("quit\r\n");
    }
    let mut cy = log_in(&server, "192.0.2.6", "create", "Cy");
    assert_lacks(&cy.run("whois bob"), "192.0.2");
    let mut ann = log_in(&server, "198.51.100.1", "create", "Ann");
    server.operate(&["account", "role", "ann", "admin"]);
    let answer = ann.run("whois bob");
    assert_eq!(answer.matches("From 192.0.2.").count(), 5, "{answer}");
    assert_lacks(&answer, "192.0.2.1,");
    assert_eq!(answer.matches("Shared with Cy.").count(), 1, "{answer}");
    assert_has(&ann.run("whois 192.0.2.6"), "used by Cy and Bob");
    assert_has(&ann.run("whois nemo"), "no player");
    assert_has(&server.operate(&["audit"]), "Ann  whois Bob");

    server.stop(Signal::TERM);
    let age = "UPDATE addresses SET last_login = last_login - 91 * 86400";
    let db = rusqlite::Connection::open(server.path("data/earshot.db")).unwrap();
    db.execute(age, []).unwrap();
    server.start();
    let mut ann = log_in(&server, "198.51.100.1", "connect", "Ann");
    assert_has(&ann.run("whois bob"), "No login is on record");
}
