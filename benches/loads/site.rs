//! A server with its web port open, and requests to that port.

use std::io::{Read, Write};
use std::net::Ipv4Addr;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, ensure};
use tempfile::TempDir;

use crate::crowd::connect_from;
use crate::history::play_history;
use crate::play::Cast;
use crate::server::{CHEAP_PASSWORDS, PASSWORD, Server, free_port, name_of};
use crate::talk::Scene;
use crate::wire::Transport;

const STARTS: usize = 15;
/// Longer than the server waits before it searches a large file for damage.
const QUIET_SPELL: Duration = Duration::from_secs(2);

/// A server, and the port of its site.
pub struct Site {
    pub server: Server,
    pub web_port: u16,
}

impl Site {
    pub fn start(home: TempDir) -> anyhow::Result<Self> {
        let web_port = free_port()?;
        let settings = format!(r#"web: (listen: "127.0.0.1:{web_port}"), {CHEAP_PASSWORDS}"#);
        let server = Server::earshot_at(home, &settings)?;
        Ok(Self { server, web_port })
    }

    pub fn with_history(regulars: Scene, days: usize) -> anyhow::Result<Self> {
        let server = Server::earshot(regulars.layout.world())?;
        drop(Cast::gather(&server, regulars.layout, regulars.players)?);
        let home = server.stop()?;
        play_history(&home.path().join("data"), regulars, days)?;
        Self::start(home)
    }

    /// Also returns the median milliseconds to a greeting.
    pub fn restarted(mut self) -> anyhow::Result<(Self, f64)> {
        let mut times = Vec::new();
        for _ in 0..STARTS {
            self = Self::start(self.server.stop()?)?;
            times.push(self.server.start_time);
        }
        times.sort();
        Ok((self, times[STARTS / 2].as_secs_f64() * 1e3))
    }

    /// Waits until it has finished whatever follows a start.
    pub fn settle(&self) -> anyhow::Result<()> {
        loop {
            let before = self.server.process.cpu()?;
            sleep(QUIET_SPELL);
            // The time of a thread that has ended is no longer counted.
            if self.server.process.cpu()?.abs_diff(before) < QUIET_SPELL / 100 {
                return Ok(());
            }
        }
    }

    pub fn resident_mib(&self) -> anyhow::Result<f64> {
        Ok(self.server.process.resident_kib()? / 1024.0)
    }

    pub fn log_in(&self, regulars: Scene) -> anyhow::Result<Cast<'_>> {
        let server = &self.server;
        let connect = |player| server.script([format!("connect {} {PASSWORD}", name_of(player))]);
        let scripts = (0..regulars.players).map(connect).collect();
        let door = (server.port, &Transport::Telnet);
        Cast::admit(door, server, regulars.layout, scripts)
    }
}

/// Sends a request such as `GET /who`, and returns the body of its answer, which must be a success.
pub fn ask(
    from: Ipv4Addr,
    port: u16,
    request: &str,
    headers: &str,
    body: &str,
) -> anyhow::Result<String> {
    let length = body.len();
    let whole = format!(
        "{request} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
    );
    let mut stream = connect_from(from, port)?;
    stream.write_all(whole.as_bytes())?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer)?;
    ensure!(
        answer.starts_with("HTTP/1.1 200"),
        "{request} was answered {answer:.400}"
    );
    let (_, body) = answer
        .split_once("\r\n\r\n")
        .context("the answer has no body")?;
    Ok(body.to_owned())
}
