//! What proxies and balancers send, and which pages may open the socket.

use std::io::Write;

use crate::support::*;
use crate::transports::web_client_with;

const WEB: &str = r#"web: (listen: "127.0.0.1:0")"#;

fn proxied(limits: &str) -> Server {
    Server::with(limits, &format!(r#"{WEB}, proxy_from: ["127.0.0.1"]"#))
}

#[test]
fn limits_bans_and_logs_go_by_the_forwarded_address() {
    let server = proxied("connections_per_address: 1");
    let from = |list| {
        web_client_with(
            server.socket("http"),
            "example.org",
            &[("X-Forwarded-For", list)],
        )
    };
    let create = |name| format!("create {name} {PASSWORD}");
    let _ann = from("198.51.100.1, 192.0.2.1")
        .unwrap()
        .enter(&create("Ann"));
    assert_has(&server.logged("logged in"), "192.0.2.1");
    let _bob = from("192.0.2.2").unwrap().enter(&create("Bob"));
    assert_has(&from("192.0.2.1").err().unwrap(), "503");
    let script = server.request("GET /client.js HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n");
    assert!(script.starts_with("HTTP/1.1 200 "));

    server.operate(&["ban", "192.0.2.3"]);
    let page = server.request("GET /who HTTP/1.1\r\nX-Forwarded-For: 192.0.2.3\r\n\r\n");
    assert_has(&page, "banned");
}

#[test]
fn a_client_cannot_name_its_own_address() {
    let forged = [("X-Forwarded-For", "198.51.100.1")];
    let create = format!("create Ann {PASSWORD}");

    let direct = Server::with("", WEB);
    let client = web_client_with(direct.socket("http"), "localhost", &forged);
    client.unwrap().enter(&create);
    assert_has(&direct.logged("logged in"), "127.0.0.1");

    let server = proxied("");
    let mut socket = server.socket("http");
    for piece in ["PR", "OXY TCP4 192.0.2.1 10.0.0.1 5000 4080\r\n"] {
        socket.write_all(piece.as_bytes()).unwrap();
    }
    web_client_with(socket, "example.org", &forged)
        .unwrap()
        .enter(&create);
    assert_has(&server.logged("logged in"), "192.0.2.1");
}

#[test]
fn a_proxy_that_does_not_name_its_client_is_logged_once_and_a_check_is_not() {
    let server = proxied("");
    drop(server.client());
    let mut balancer = server.client();
    balancer.send(b"\r\n\r\n\0\r\nQUIT\n\x20\x11\0\0");
    balancer.until("Name: ");
    assert!(
        server
            .request("OPTIONS / HTTP/1.0\r\n\r\n")
            .starts_with("HTTP/1.0 200 ")
    );

    for _ in 0..2 {
        let mut direct = server.client();
        direct.send(format!("connect Ann {PASSWORD}\r\n"));
        assert_eq!(direct.rest(), "");
    }
    assert!(server.get("/who").starts_with("HTTP/1.1 200 "));
    server.logged("no X-Forwarded-For");
    let log = server.log();
    assert_eq!(
        log.matches("sent no PROXY header: it began with").count(),
        1
    );
    assert_eq!(log.matches("sent no PROXY header").count(), 2);
    assert_lacks(&log, PASSWORD);
}

#[test]
fn the_socket_opens_only_for_an_upgrade() {
    let server = Server::with("", WEB);
    for (headers, status) in [
        ("", "400"),
        ("Upgrade: websocket\r\n", "400"),
        ("Connection: Upgrade\r\nUpgrade: h2c\r\n", "400"),
        (
            "Connection: keep-alive, Upgrade\r\nUpgrade: WebSocket\r\n",
            "101",
        ),
    ] {
        let mut client = Client::over(server.socket("http"));
        client.send(format!(
            "GET /socket HTTP/1.1\r\nHost: localhost\r\n{headers}Sec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
        ));
        assert_has(&client.until("\r\n"), status);
    }
}

#[test]
fn on_loopback_the_socket_answers_only_to_its_own_names_and_logs_refusals() {
    let server = Server::with(
        "",
        r#"web: (listen: "127.0.0.1:0", url: "https://game.example/mud", origins: ["http://lan.example:81"])"#,
    );
    let opens = |host, origin: &str| {
        web_client_with(server.socket("http"), host, &[("Origin", origin)]).is_ok()
    };
    for own in [
        "localhost:4080",
        "127.0.0.1:4080",
        "[::1]:4080",
        "a.localhost",
        "game.example",
        "lan.example:81",
    ] {
        assert!(opens(own, &format!("http://{own}")), "{own}");
    }
    assert!(opens("127.0.0.1:4080", "https://game.example"));
    for rebound in ["rebound.example:4080", "localhost.rebound.example"] {
        assert!(!opens(rebound, &format!("http://{rebound}")), "{rebound}");
    }
    assert_has(
        &server.logged("refused a socket under a name"),
        "rebound.example:4080",
    );
    assert!(!opens("localhost", "https://other.example"));
    assert_has(
        &server.logged("refused a socket to a page"),
        "https://other.example",
    );

    // A proxy that keeps the public name needs nothing in the config.
    let headers = [
        ("Origin", "https://public.example"),
        ("X-Real-IP", "192.0.2.1"),
    ];
    assert!(web_client_with(server.socket("http"), "public.example", &headers).is_ok());
}

#[test]
fn health_answers_haproxy_and_needs_no_more_of_the_config_than_the_monitor() {
    let server = Server::with("", r#"monitor: (listen: "127.0.0.1:0")"#);
    for path in ["/", "/healthz"] {
        let answer = server.request(&format!("OPTIONS {path} HTTP/1.0\r\n\r\n"));
        assert!(answer.starts_with("HTTP/1.0 200 "), "{answer}");
    }
    let monitor = server.address("http").to_string();
    server.write("config/earshot.ron", "(limits: (conn");
    assert_eq!(server.operate(&["health", "--monitor", &monitor]), "ok\n");
    assert_has(&server.run(&["health"], "").unwrap_err(), "earshot.ron");
    server.write(
        "config/earshot.ron",
        format!(r#"(limits: (conn: 5), web: (site: Of), monitor: (listen: "{monitor}"))"#),
    );
    assert_eq!(server.operate(&["health"]), "ok\n");
}
