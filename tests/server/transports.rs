use std::io::{self, Read, Write};
use std::net::TcpStream;

use rustix::process::Signal;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned, crypto};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::support::*;

pub const TLS: &str = r#"tls: (listen: "127.0.0.1:0", certificate: "cert.pem", key: "key.pem")"#;

pub fn new_certificate(server: &Server) -> CertificateDer<'static> {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    server.write("cert.pem", made.cert.pem());
    server.write("key.pem", made.signing_key.serialize_pem());
    made.cert.der().clone()
}

#[allow(deprecated, reason = "the provider that the server is built with")]
pub fn secure(
    socket: TcpStream,
    trusted: &CertificateDer<'static>,
) -> StreamOwned<ClientConnection, TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(trusted.clone()).unwrap();
    let builder = ClientConfig::builder_with_provider(crypto::ring::default_provider().into());
    let config = builder
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots);
    let connection = ClientConnection::new(
        config.with_no_client_auth().into(),
        "localhost".try_into().unwrap(),
    );
    StreamOwned::new(connection.unwrap(), socket)
}

#[test]
fn tls_serves_a_renewed_certificate_after_sighup_and_keeps_the_last_sound_one() {
    let mut server = Server::prepare("", TLS);
    assert_has(
        &server.run(&[], "").unwrap_err(),
        "cannot read the certificate cert.pem",
    );
    let first = new_certificate(&server);
    server.start();
    let client = |trusted| Client::over(secure(server.socket("telnets"), trusted));
    let mut ann = client(&first).enter(&format!("create Ann {PASSWORD}"));

    let second = new_certificate(&server);
    server.signal(Signal::HUP);
    server.logged("the certificate is reloaded");
    server.write("key.pem", "half a key");
    server.signal(Signal::HUP);
    server.logged("the old certificate stays in use");
    assert!(client(&first).try_run("").is_err());
    client(&second)
        .enter(&format!("create Bob {PASSWORD}"))
        .run("say over the wire");
    assert_has(&ann.run(&"look\r\n".repeat(2000)), "ver the wire");
}

/// A WebSocket's messages as a stream of bytes.
pub struct Messages<S>(WebSocket<S>, io::Cursor<Vec<u8>>);

impl<S: Read + Write> Read for Messages<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.position() == self.1.get_ref().len() as u64 {
            self.1 = io::Cursor::new(self.0.read().map_err(io::Error::other)?.into_data().into());
        }
        self.1.read(buffer)
    }
}

impl<S: Read + Write> Write for Messages<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .send(Message::binary(bytes.to_vec()))
            .map_err(io::Error::other)
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn web_client<S: Read + Write>(stream: S, origin: &str) -> Result<Client<Messages<S>>, String> {
    web_client_with(stream, "localhost:4080", &[("Origin", origin)])
}

pub fn web_client_with<S: Read + Write>(
    stream: S,
    host: &str,
    headers: &[(&'static str, &str)],
) -> Result<Client<Messages<S>>, String> {
    let mut request = format!("ws://{host}/socket").into_client_request().unwrap();
    for (name, value) in headers {
        request.headers_mut().insert(*name, value.parse().unwrap());
    }
    let (socket, _) = tungstenite::client(request, stream).map_err(|error| error.to_string())?;
    Ok(Client::over(Messages(socket, io::Cursor::default())))
}

#[test]
fn the_page_is_served_with_a_policy_and_metrics_are_not() {
    let server = Server::with("", r#"web: (listen: "127.0.0.1:0")"#);
    let page = server.get("/?from=a-listing");
    assert_has(&page, "Content-Security-Policy: default-src 'none'");
    assert_has(&page, "<title>Earshot</title>");
    for path in ["/metrics", "/healthz", "/../config/earshot.ron"] {
        assert!(server.get(path).starts_with("HTTP/1.1 404 "), "{path}");
    }
}

#[test]
fn the_socket_checks_its_origin_and_leads_into_the_same_game_and_limits() {
    let server = Server::with(
        "accounts_per_hour: 2",
        r#"web: (listen: "127.0.0.1:0", origins: ["https://example.org/"])"#,
    );
    let from = |origin| web_client(server.socket("http"), origin);
    for stranger in ["https://example.net", "http://localhost:4081", "null"] {
        assert_has(&from(stranger).err().unwrap(), "403");
    }
    let mut ann = from("http://localhost:4080")
        .unwrap()
        .enter(&format!("create Ann {PASSWORD}"));
    let speech = "word ".repeat(30);
    server.create("Bob").run(&format!("say 1 {speech}"));
    assert_has(&ann.run(&"look\r\n".repeat(2000)), speech.trim_end());
    assert_has(
        &from("https://example.org")
            .unwrap()
            .run(&format!("create Cy {PASSWORD}")),
        "Too many new characters",
    );
}

#[test]
fn the_browser_client_can_be_served_over_tls() {
    let mut server = Server::prepare(
        "",
        &format!(r#"{TLS}, web: (listen: "127.0.0.1:0", tls: true)"#),
    );
    let trusted = new_certificate(&server);
    server.start();
    let client = web_client(
        secure(server.socket("https"), &trusted),
        "https://localhost:4080",
    );
    client.unwrap().enter(&format!("create Ann {PASSWORD}"));
}
