//! The site, with text in every field that would be markup if it were not escaped.

use rustix::process::Signal;

use crate::support::*;

const WEB: &str = r#"web: (listen: "127.0.0.1:0")"#;
const MARKUP: &str = "<img src=x>&lt;</title></style><script>";
const ESCAPED: &str = "&lt;img src=x&gt;&amp;lt;&lt;/title&gt;&lt;/style&gt;&lt;script&gt;";

/// A page that must be there, with nothing in it that a player could have made into markup.
#[track_caller]
fn page(server: &Server, path: &str) -> String {
    let page = server.get(path);
    assert!(page.starts_with("HTTP/1.1 200 "), "{path}: {page}");
    for header in [
        "Content-Security-Policy: default-src 'none'; style-src 'self'",
        "Cache-Control: no-store",
        "Referrer-Policy: no-referrer",
        "X-Content-Type-Options: nosniff",
    ] {
        assert_has(&page, header);
    }
    if page.contains("Content-Type: text/html") {
        assert_lacks(&page, "<img");
        assert_lacks(&page, "<script");
    }
    page
}

/// It must be answered, to the byte, as an address that never led anywhere.
#[track_caller]
fn assert_missing(server: &Server, path: &str) {
    let undated = |path| {
        let answer = server.get(path);
        let lines = answer.lines().filter(|line| !line.starts_with("Date: "));
        lines.collect::<Vec<_>>().join("\n")
    };
    let answer = undated(path);
    assert!(answer.starts_with("HTTP/1.1 404 "), "{path}: {answer}");
    assert_has(&answer, "Cache-Control: no-store");
    assert_eq!(answer, undated("/nowhere"), "{path}");
}

#[test]
fn the_front_page_has_the_worlds_words_and_follows_a_reload() {
    let mut server = Server::prepare("", WEB);
    let world = |blurb: &str| {
        let head = format!(r#"name: "Inn \" {MARKUP}", blurb: "{blurb}","#);
        WORLD.replace(r#"name: "The Test Inn","#, &head)
    };
    server.write("world/inn.ron", world(&format!("{MARKUP}\n\nSecond.")));
    server.start();
    let front = page(&server, "/home");
    assert_has(&front, &format!("<h1>Inn &quot; {ESCAPED}</h1>"));
    assert_has(&front, &format!("<p>{ESCAPED}</p><p>Second.</p>"));
    assert_has(&front, "<code>localhost</code>");
    assert_has(
        &front,
        &format!("<code>{}</code>", server.address("telnet").port()),
    );
    let forged = server.request(&format!("GET /home HTTP/1.1\r\nHost: {MARKUP}\r\n\r\n"));
    assert_has(&forged, "<code>localhost</code>");

    server.write("world/inn.ron", world("Under new management."));
    server.signal(Signal::HUP);
    wait_for("the new blurb", || {
        page(&server, "/home")
            .contains("Under new management.")
            .then_some(())
    });
    server.write("world/yard.ron", r#"(blurb: "Another.")"#);
    assert_has(
        &server.run(&["check"], "").unwrap_err(),
        "another area has a `blurb`",
    );
}

#[test]
fn the_operator_places_the_site_or_turns_it_off() {
    let beside = Server::with("", WEB);
    for path in ["/", "/play"] {
        assert_has(&beside.get(path), r#"<a id="site" href="home""#);
    }
    assert!(
        beside
            .request("POST /who HTTP/1.1\r\n\r\n")
            .starts_with("HTTP/1.1 405 ")
    );
    assert!(
        beside
            .request("HEAD /who HTTP/1.1\r\n\r\n")
            .ends_with("\r\n\r\n")
    );

    let front = Server::with(
        "",
        r#"web: (listen: "127.0.0.1:0", site: Front, url: "https://example.org/game/"), listing: {"port": "23"}"#,
    );
    for wanted in [
        r#"href="/game/play""#,
        "<code>example.org</code>",
        "<code>23</code>",
    ] {
        assert_has(&page(&front, "/"), wanted);
    }
    assert_has(&front.get("/play"), "client.js");

    let off = Server::with("", r#"web: (listen: "127.0.0.1:0", site: Off)"#);
    assert_has(&off.get("/"), "client.js");
    assert_lacks(&off.get("/"), r#"href="home""#);
    for path in ["/home", "/who", "/logs", "/characters", "/events", "/help"] {
        assert_has(&off.get(path), "\r\n\r\nThere is no such page.\n");
    }
}

#[test]
fn who_leaves_out_the_hidden_and_what_the_absent_have_said() {
    let server = Server::with("", WEB);
    let [mut ann, mut bob, _cy] = ["Ann", "Bob", "Cyril"].map(|name| server.create(name));
    ann.run("afk feeding the cat");
    bob.run("set hidden on");
    let who = page(&server, "/who");
    assert_has(&who, "Two players are on");
    assert_has(&who, r#"<bdi>Ann</bdi> <small class="tag">away</small>"#);
    assert_has(&who, "<bdi>Cyril</bdi>");
    for secret in ["Bob", "feeding", "taproom", "/player/"] {
        assert_lacks(&who, secret);
    }
    bob.run("set hidden off");
    wait_for("Bob", || {
        page(&server, "/who").contains("Bob").then_some(())
    });
}

#[test]
fn help_has_a_page_for_all_that_it_lists_and_none_for_staff() {
    let server = Server::with("", WEB);
    let index = page(&server, "/help");
    let words: Vec<&str> = index.split(r#"href="/help/"#).skip(1).collect();
    assert!(words.len() > 80);
    for word in words {
        page(
            &server,
            &format!("/help/{}", word.split('"').next().unwrap()),
        );
    }
    let in_game = server.create("Ann").run("help ooc");
    let sentence = "Says something out of character to everyone in the room";
    assert_has(&in_game, sentence);
    assert_has(&page(&server, "/help/ooc"), sentence);
    assert_has(
        &page(&server, "/help/start"),
        r#"<a href="/help/proximity">"#,
    );
    assert_has(&page(&server, "/help/socials"), r#"<a href="/help/bow">"#);
    for path in [
        "/help/ban",
        "/help/explain",
        "/help/%3Cscript%3E",
        "/help/%ff",
    ] {
        assert_missing(&server, path);
    }
}

#[test]
fn a_profile_is_there_only_while_its_player_wants_it() {
    let server = Server::with("", WEB);
    let mut zoe = server
        .client()
        .enter(&format!("create \"Zoe O'Hara\" {PASSWORD}"));
    let path = "/characters/zoe_o%27hara";
    zoe.run(&format!("profile set Hooks={MARKUP}%rShe owes money."));
    server.create("Bob").run("profile set Hooks=Private.");
    assert_missing(&server, path);
    assert_lacks(&page(&server, "/who"), "/characters/");

    zoe.run("profile web on");
    let profile = page(&server, path);
    assert_has(&profile, &format!("<p>{ESCAPED}</p><p>She owes money.</p>"));
    assert_has(&page(&server, "/who"), path);
    let list = page(&server, "/characters");
    assert_has(&list, path);
    assert_lacks(&list, "Bob");
    assert_lacks(&(list + &profile), "/player/");
    for other in [
        "/characters/bob",
        "/characters/1",
        "/characters?page=2",
        "/characters?page=0",
    ] {
        assert_missing(&server, other);
    }

    zoe.run("profile web off");
    assert_missing(&server, path);
    assert_lacks(&page(&server, "/characters"), "Zoe");
}

#[test]
fn pages_are_limited_by_address_and_in_all_but_the_client_is_not() {
    let server = Server::with(
        "pages_per_minute: 2, total_pages_per_minute: 3",
        &format!(r#"{WEB}, proxy_from: ["127.0.0.0/8"]"#),
    );
    for (host, path, status) in [
        (1, "/who", 200),
        (1, "/download/guess.txt", 404),
        (1, "/who", 429),
        (1, "/nowhere", 429),
        (1, "/", 200),
        (2, "/who", 200),
        (3, "/who", 503),
        (3, "/client.js", 200),
    ] {
        let answer = server.request(&format!(
            "PROXY TCP4 192.0.2.{host} 10.0.0.1 5000 4080\r\nGET {path} HTTP/1.1\r\n\r\n"
        ));
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status} ")),
            "{path}: {answer}"
        );
        assert_eq!(answer.contains("Retry-After: "), status > 404);
    }
}

const WHISPER: &str = "the key of the chapel is under the second stone from the left by the gate";

/// One whose taproom is long enough for a whisper to be missed.
pub fn roomy_server() -> Server {
    let mut server = Server::prepare("", WEB);
    server.write("world/inn.ron", WORLD.replace("farthest: Nearby,", ""));
    server.start();
    server
}

/// Ann whispers at a table where Bob sits, while Cyril stays by the door. The scene is still going on.
pub fn scene(server: &Server) -> [Client; 3] {
    let [mut ann, mut bob, mut cyril] = ["Ann", "Bob", "Cyril"].map(|name| server.create(name));
    ann.run(&format!(
        "sit at table\r\nscene start {MARKUP}\r\nscene summary \"{MARKUP}"
    ));
    bob.run("sit at table\r\nscene join");
    cyril.run("go to archway\r\nscene join");
    ann.run(&format!(
        "say {MARKUP}\r\nwhisper {WHISPER}\r\n:sighs.%r12:00  Bob confesses. {MARKUP}"
    ));
    [ann, bob, cyril]
}

pub fn share(members: &mut [Client]) {
    members[0].run("scene stop");
    for member in members {
        member.run("scene share\r\nscene agree");
    }
}

#[test]
fn a_shared_log_is_read_as_each_witness_until_one_takes_it_down() {
    let server = roomy_server();
    let mut members = scene(&server);
    assert_missing(&server, "/logs/1");
    share(&mut members[..2]);
    assert_missing(&server, "/logs/1");
    let published = members[2].run("set width 200\r\nscene share\r\nscene agree");
    assert_has(
        &published,
        &format!("http://{}/logs/1", server.address("http")),
    );
    for list in ["/logs", "/home"] {
        assert_has(
            &page(&server, list),
            &format!(r#"<a href="/logs/1">{ESCAPED}</a>"#),
        );
    }

    let [ann, bob, cyril] =
        [1, 2, 3].map(|witness| page(&server, &format!("/logs/1?witness={witness}")));
    assert_has(&ann, &WHISPER[1..]);
    assert_has(&bob, r#"<span class="lost">"#);
    assert_lacks(&bob, &WHISPER[1..]);
    assert_lacks(&cyril, "whisper");
    assert_has(&cyril, r#"<bdi class="person">Ann</bdi>"#);
    assert_has(&cyril, &format!(r#"content="&quot;{ESCAPED}""#));
    assert_has(&cyril, r#"href="/logs/1?witness=2&amp;page=1">Bob</a>"#);
    let marked = page(&server, "/logs/1?witness=3&line=2");
    assert_has(&marked, "Nothing of this reached <bdi>Cyril</bdi>.");
    assert_has(
        &marked,
        r#"href="/logs/1?witness=2&amp;line=2#marked">Bob</a>"#,
    );
    for query in [
        "2",
        "x",
        "1?witness=0",
        "1?witness=4",
        "1?page=-1",
        "1?line=0",
    ] {
        assert_missing(&server, &format!("/logs/{query}"));
    }
    page(&server, &format!("/logs/1?line={}", usize::MAX));

    members[1].run("scene unshare 1");
    assert_missing(&server, "/logs/1");
    assert_lacks(
        &(page(&server, "/logs") + &page(&server, "/home")),
        "/logs/1",
    );
}

#[test]
fn a_long_log_and_a_long_list_are_paged() {
    let server = Server::with("", WEB);
    let mut ann = [server.create("Ann")];
    for number in 1..=21 {
        ann[0].run(&format!("scene start Part {number}."));
        for line in 1..=if number == 1 { 201 } else { 1 } {
            ann[0].run(&format!(":counts to {line}."));
        }
        share(&mut ann);
    }
    let newest = page(&server, "/logs");
    assert_has(&newest, r#"href="/logs?before=2""#);
    assert_lacks(&newest, "Part 1.");
    assert_has(&page(&server, "/logs?before=2"), "Part 1.");
    let first = page(&server, "/logs/1");
    assert_has(&first, "counts to 200.");
    assert_lacks(&first, "counts to 201.");
    assert_has(&first, r#"rel="next" href="/logs/1?witness=1&amp;page=2""#);
    let second = page(&server, "/logs/1?page=2");
    assert_has(&second, "counts to 201.");
    assert_lacks(&second, r#"rel="next""#);

    ann[0].run("scene start");
    server.create("Bob").run("shout I am no member.");
    share(&mut ann);
    assert_has(&page(&server, "/logs/22"), "This log has no lines.");
}

#[test]
fn a_download_is_the_members_own_and_its_link_expires() {
    let mut server = roomy_server();
    let [mut ann, _bob, mut cyril] = scene(&server);
    let link = |member: &mut Client| {
        member.send("set width 200\r\nscene download\r\n");
        let told = member.until(".html");
        let start = told.rfind("/download/").unwrap();
        told[start..told.rfind(".html").unwrap()].to_owned()
    };
    let replaced = link(&mut ann);
    let own = link(&mut ann);
    let text = page(&server, &format!("{own}.txt"));
    assert_has(&text, "Content-Type: text/plain");
    assert_has(&text, "attachment; filename=\"scene-1.txt\"");
    assert_has(&text, &WHISPER[1..]);
    assert_has(&text, "12:00 Bob confesses.");
    assert_lacks(&text, "\n12:00 Bob");
    let html = page(&server, &format!("{own}.html"));
    assert_has(&html, &format!("<h1>{ESCAPED}</h1>"));
    assert_has(&html, &WHISPER[1..]);
    assert_lacks(&html, &own);
    assert_lacks(
        &page(&server, &format!("{}.txt", link(&mut cyril))),
        "chapel",
    );
    for path in [format!("{replaced}.txt"), format!("{own}.pdf"), own.clone()] {
        assert_missing(&server, &path);
    }

    let db = rusqlite::Connection::open(server.path("data/earshot.db")).unwrap();
    let an_hour_passes =
        "UPDATE records SET value = json_set(value, '$.expires', (value ->> 'expires') - 3600000)
        WHERE key LIKE '/archive/log/link/%'";
    assert_eq!(db.execute(an_hour_passes, []), Ok(2));
    drop(db);
    assert_missing(&server, &format!("{own}.txt"));
    assert!(server.stop(Signal::TERM));
    assert_lacks(&server.log(), &own["/download/".len()..]);
    assert!(!server.path("data/earshot.db-wal").exists());
}

#[test]
fn events_are_shown_in_a_chosen_zone_unless_their_host_says_not() {
    let server = Server::with("", WEB);
    let mut ann = server.create("Ann");
    ann.run("event new Ball=tomorrow noon\r\nevent new Plot=in 2 hours\r\nevent web 2=off");
    ann.run(&format!(
        "event title 1={MARKUP}\r\nevent describe 1={MARKUP}%rMasks, please."
    ));
    server
        .create("Bob")
        .run("event join 1\r\nevent reply 1=Between ourselves.");
    for path in ["/events", "/home"] {
        let events = page(&server, path);
        assert_has(
            &events,
            &format!("<h3>{ESCAPED}</h3><p>{ESCAPED}</p><p>Masks, please.</p>"),
        );
        assert_has(&events, "12:00 UTC");
        assert_has(&events, "Run by <bdi>Ann</bdi>, with one signed up.");
        for private in ["Plot", "Bob", "ourselves", "/player/"] {
            assert_lacks(&events, private);
        }
    }
    assert_has(&page(&server, "/events?zone=Asia/Tokyo"), "21:00 JST");
    for query in ["zone=%3Cimg%3E", "zone=../../etc/passwd", "page=2"] {
        assert_missing(&server, &format!("/events?{query}"));
    }
    ann.run("event cancel 1");
    assert_lacks(&page(&server, "/events"), "Masks");
}
