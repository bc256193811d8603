//! Debian's nginx, with the two configs that the operator's guide gives.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};

use socket2::{Domain, Socket, Type};

use crate::real_clients::Program;
use crate::support::*;
use crate::transports::{new_certificate, secure, web_client_with};

const GUIDE: &str = include_str!("../../docs/hosting.md");

/// The first block in a language under the guide's heading for nginx, with some of its words replaced.
fn from_guide(language: &str, changes: &[(&str, String)]) -> String {
    let (_, section) = GUIDE.split_once("\n### nginx\n").unwrap();
    let (_, block) = section.split_once(&format!("```{language}\n")).unwrap();
    let mut text = block.split_once("```").unwrap().0.to_owned();
    for (from, to) in changes {
        assert_has(&text, from);
        text = text.replace(from, to);
    }
    text
}

/// Each player has a loopback address of their own, unlike nginx's.
fn call_from(host: u8, port: SocketAddr) -> TcpStream {
    let socket = wait_for("nginx to listen", || {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket
            .bind(&SocketAddr::from(([127, 0, 0, host], 0)).into())
            .unwrap();
        socket.connect(&port.into()).ok().map(|()| socket)
    });
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.into()
}

#[test]
#[ignore = "needs nginx, with its stream module"]
fn players_come_through_each_port_with_their_own_addresses() {
    let mut server = Server::prepare("", "");
    let any_port = [(":4001", ":0".to_owned()), (":4080", ":0".to_owned())];
    server.write("config/earshot.ron", from_guide("ron", &any_port));
    let trusted = new_certificate(&server);
    server.start();

    let free = [(); 4].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [http, https, telnet, telnets] = free.map(|port| port.local_addr().unwrap());
    let path = |name| server.path(name).display().to_string();
    let mut own_folders = "http {".to_owned();
    for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"] {
        own_folders += &format!("{kind}_temp_path {};", path("spool"));
    }
    let changes = [
        ("127.0.0.1:4080;", format!("{};", server.address("http"))),
        ("127.0.0.1:4001;", format!("{};", server.address("telnet"))),
        ("listen 80;", format!("listen {http};")),
        ("listen 443 ", format!("listen {https} ")),
        ("listen 4000 ", format!("listen {telnet} ")),
        ("listen 4443 ", format!("listen {telnets} ")),
        ("/etc/ssl/earshot/fullchain.pem", path("cert.pem")),
        ("/etc/ssl/earshot/key.pem", path("key.pem")),
        ("/var/log/nginx/access.log", path("access.log")),
        ("/var/log/nginx/error.log", "stderr".to_owned()),
        ("http {", own_folders),
    ];
    server.write("nginx.conf", from_guide("nginx", &changes));
    let alone = format!("daemon off; master_process off; pid {};", path("nginx.pid"));
    let flags = ["-e", "stderr", "-c", &path("nginx.conf"), "-g", &alone];
    let _nginx = Program::start(&server, "/usr/sbin/nginx", &flags);

    let enter = |name| format!("create {name} {PASSWORD}");
    let page = |origin| [("Origin", origin), ("X-Forwarded-For", "198.51.100.1")];
    let mut ann = Client::over(call_from(2, telnet)).enter(&enter("Ann"));
    let mut bob = Client::over(secure(call_from(3, telnets), &trusted)).enter(&enter("Bob"));
    let cy = web_client_with(
        call_from(4, http),
        "lan.example:81",
        &page("http://lan.example:81"),
    );
    let mut cy = cy.unwrap().enter(&enter("Cy"));
    let wire = secure(call_from(5, https), &trusted);
    let di = web_client_with(wire, "example.org", &page("https://example.org"));
    let mut di = di.unwrap().enter(&enter("Di"));

    di.run("ooc 1 ping");
    ann.until("1 ping");
    bob.until("1 ping");
    cy.until("1 ping");
    for (name, host) in [("Ann", 2), ("Bob", 3), ("Cy", 4), ("Di", 5)] {
        let login = server.logged(&format!("logged in account=\"{name}\""));
        assert_has(&login, &format!("address=127.0.0.{host}"));
    }
    let stranger = web_client_with(
        call_from(6, http),
        "example.org",
        &page("https://other.example"),
    );
    assert_has(&stranger.err().unwrap(), "403");

    for (asked, status) in [("/download/a-token.txt", " 404 "), ("/who", " 200 ")] {
        let mut visitor = Client::over(call_from(7, http));
        visitor.send(format!("GET {asked} HTTP/1.0\r\nHost: example.org\r\n\r\n"));
        assert_has(&visitor.rest(), status);
    }
    // The front page must not send MUD clients to the port that only nginx may call.
    let mut visitor = Client::over(call_from(7, http));
    visitor.send("GET /home HTTP/1.0\r\nHost: example.org\r\n\r\n");
    let front_page = visitor.rest();
    assert_has(&front_page, ">4000<");
    assert_has(&front_page, ">4443<");
    let visits = wait_for("the access log", || {
        fs::read_to_string(path("access.log"))
            .ok()
            .filter(|log| log.contains("/who"))
    });
    assert_lacks(&visits, "a-token");
    assert_lacks(&server.log(), "proxy_from");
}
