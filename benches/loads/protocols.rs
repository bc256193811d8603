//! The tavern and the town over each transport.

use std::sync::Arc;

use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use crate::Options;
use crate::play::{Cast, Pace};
use crate::report::{figure, heading, row};
use crate::server::{CHEAP_PASSWORDS, Server, free_port, home_with};
use crate::talk::{Scene, TAVERN, TOWN};
use crate::wire::Transport;

pub fn compare(options: &Options) -> anyhow::Result<()> {
    let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone())?;
    #[allow(deprecated, reason = "the server is built with this provider alone")]
    let client = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()?;
    let trust = Arc::new(client.with_root_certificates(roots).with_no_client_auth());
    let transports = [
        ("telnet", Transport::Telnet),
        ("TLS", Transport::Tls(trust)),
        ("MCCP2", Transport::Mccp2),
        ("WebSocket", Transport::WebSocket),
    ];
    let run = |Scene {
                   layout,
                   players,
                   mix,
               },
               transport: &Transport| {
        let (home, other_port) = (home_with(layout.world())?, free_port()?);
        std::fs::write(home.path().join("certificate.pem"), identity.cert.pem())?;
        std::fs::write(
            home.path().join("key.pem"),
            identity.signing_key.serialize_pem(),
        )?;
        let listen = format!(r#"listen: "127.0.0.1:{other_port}""#);
        let setting = match transport {
            Transport::Telnet => String::new(),
            Transport::Mccp2 => "protocols: (mccp2: true)".to_owned(),
            Transport::Tls(_) => {
                format!(r#"tls: ({listen}, certificate: "certificate.pem", key: "key.pem")"#)
            }
            Transport::WebSocket => format!("web: ({listen})"),
        };
        let server = Server::earshot_at(home, &format!("{CHEAP_PASSWORDS} {setting}"))?;
        let port = if matches!(transport, Transport::Telnet | Transport::Mccp2) {
            server.port
        } else {
            other_port
        };
        let empty = server.process.resident_kib()?;
        let mut cast = Cast::gather_by((port, transport), &server, layout, players)?;
        let outcome = cast.measure(mix, Pace::Peak, options.length())?;
        anyhow::Ok((
            outcome,
            (server.process.resident_kib()? - empty) / players as f64,
        ))
    };
    for (title, scene) in [("tavern", TAVERN), ("town", TOWN)] {
        heading(title);
        let mut results = Vec::new();
        for (name, transport) in &transports {
            let (outcome, kib_each) = run(scene, transport)?;
            row(name, &outcome);
            results.push((name, outcome.rate(), kib_each));
        }
        let (_, telnet_rate, telnet_kib) = results[0];
        for (name, rate, kib_each) in &results[1..] {
            figure(&format!("{name}: rate over telnet's"), rate / telnet_rate);
            figure(
                &format!("{name}: KiB more for each connection, after play"),
                kib_each - telnet_kib,
            );
        }
    }
    Ok(())
}
