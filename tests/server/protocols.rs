use std::io::{self, Chain, Cursor, Read, Write};
use std::net::TcpStream;

use flate2::read::ZlibDecoder;
use serde_json::{Value, json};

use crate::support::*;

const ALL: &str = "protocols: (gmcp: true, mssp: true, mccp2: true)";
const DO_GMCP: &[u8] = b"\xff\xfd\xc9";
const DO_MCCP2: &[u8] = b"\xff\xfd\x56";
const COMPRESSION_BEGINS: &[u8] = b"\xff\xfa\x56\xff\xf0";

fn send_gmcp(client: &mut Client, message: &str) {
    client.send([b"\xff\xfa\xc9", message.as_bytes(), b"\xff\xf0"].concat());
}

#[track_caller]
fn next_gmcp(client: &mut Client, package: &str) -> Value {
    client.bytes_until(&[b"\xff\xfa\xc9", package.as_bytes(), b" "].concat());
    serde_json::from_slice(
        client
            .bytes_until(b"\xff\xf0")
            .strip_suffix(b"\xff\xf0")
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn gmcp_logs_in_and_then_brings_only_what_was_asked_for() {
    let server = Server::with("", ALL);
    server.create("Ann");
    let mut ann = server.client();
    ann.send(DO_GMCP);
    send_gmcp(&mut ann, r#"Core.Supports.Set ["char.login 1", "Room 1"]"#);
    assert_eq!(
        next_gmcp(&mut ann, "Char.Login.Default"),
        json!({"type": ["password-credentials"]})
    );
    for (password, success) in [("not-the-password", false), (PASSWORD, true)] {
        send_gmcp(
            &mut ann,
            &format!(
                "Char.Login.Credentials {}",
                json!({"account": "ann", "password": password})
            ),
        );
        assert_eq!(next_gmcp(&mut ann, "Char.Login.Result")["success"], success);
    }
    assert!(next_gmcp(&mut ann, "Room.Info")["exits"]["n"].is_number());
    assert_lacks(&ann.run("say hello\r\nnorth"), "Earshot.");

    send_gmcp(
        &mut ann,
        r#"Core.Supports.Add ["Comm.Channel 1", "Earshot 1"]"#,
    );
    assert!(
        next_gmcp(&mut ann, "Earshot.Room")["places"]
            .as_array()
            .unwrap()
            .iter()
            .any(|place| place["you"] == true)
    );
    ann.send("chat a \"quoted\" \\ word\r\n");
    assert_has(
        next_gmcp(&mut ann, "Comm.Channel.Text")["text"]
            .as_str()
            .unwrap(),
        "\\ word",
    );
    send_gmcp(&mut ann, "Core.Ping");
    ann.bytes_until(b"\xff\xfa\xc9Core.Ping\xff\xf0");
    ann.send("quit\r\n");
    assert_has(&ann.rest(), "Core.Goodbye");
}

#[test]
fn mssp_tells_a_listing_site_about_the_game() {
    let server = Server::with("", &format!(r#"{ALL}, listing: {{"genre": "Historical"}}"#));
    let _ann = server.create("Ann");
    let mut crawler = server.client();
    crawler.send(b"\xff\xfd\x46");
    crawler.bytes_until(b"\xff\xfa\x46");
    let facts = crawler.bytes_until(b"\xff\xf0");
    for fact in [
        "\x01NAME\x02The Test Inn\x01",
        "\x01PLAYERS\x021\x01",
        "\x01UPTIME\x02",
        "\x01GENRE\x02Historical",
    ] {
        assert!(contains(&facts, fact.as_bytes()), "{fact:?}");
    }
}

/// A socket whose incoming half is one zlib stream.
pub struct Inflating(ZlibDecoder<Chain<Cursor<Vec<u8>>, TcpStream>>);

impl Inflating {
    pub fn new(early: Vec<u8>, socket: TcpStream) -> Self {
        Self(ZlibDecoder::new(Cursor::new(early).chain(socket)))
    }
}

impl Read for Inflating {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Inflating {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().get_mut().1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn mccp2_compresses_for_all_despite_an_old_ration_and_ends_its_stream_properly() {
    let server = Server::with("compressed_connections: 1", ALL);
    let mut ann = server.client();
    ann.send(DO_MCCP2);
    ann.bytes_until(COMPRESSION_BEGINS);
    let ann = ann.through(Inflating::new);
    let mut ann = ann.enter(&format!("create Ann {PASSWORD}"));
    (0..50).for_each(|_| assert_has(&ann.run("look"), "Low beams"));
    assert!(ann.stream.0.total_in() * 2 < ann.stream.0.total_out());

    let mut bob = server.client();
    bob.send(DO_MCCP2);
    bob.bytes_until(COMPRESSION_BEGINS);
    bob.send(b"\xff\xfe\x56");
    bob.bytes_until(b"\xff\xfc\x56");
    bob.enter(&format!("create Bob {PASSWORD}"));

    ann.send("quit\r\n");
    ann.rest();
}
