//! Starting the servers, and the few things that are said differently to each.

use std::fs::File;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use rustix::process::Signal;
use tempfile::TempDir;

use crate::crowd::LAST_WORD;
use crate::process::Process;
use crate::tinymux;
use crate::worlds::{Area, Layout};

pub const PASSWORD: &str = "correct-horse-9";
pub const CHEAP_PASSWORDS: &str = "password_cost: (memory_kib: 64, passes: 1),";
const NO_THROTTLES: &str = "limits: (connections: 19000, connections_per_address: 19000, \
    logins_per_minute: 1000000, commands_per_second: 1000000),";
const LONGEST_START: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Earshot,
    TinyMux,
    Floor,
}

pub struct Server {
    pub process: Process,
    pub kind: Kind,
    pub port: u16,
    /// From starting the process to its first greeting.
    pub start_time: Duration,
    pub home: TempDir,
}

pub fn free_port() -> anyhow::Result<u16> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?
        .local_addr()?
        .port())
}

pub fn name_of(player: usize) -> String {
    format!("Pat{player}")
}

/// A temporary folder with a world in it. It is on the disk that Cargo builds on, since `/tmp` may be memory.
pub fn home_with(areas: impl IntoIterator<Item = Area>) -> anyhow::Result<TempDir> {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    std::fs::create_dir(home.path().join("world"))?;
    areas
        .into_iter()
        .try_for_each(|area| write_area(home.path(), &area))?;
    Ok(home)
}

fn write_area(home: &Path, area: &Area) -> anyhow::Result<()> {
    Ok(std::fs::write(
        home.join(format!("world/{}.ron", area.id)),
        &area.ron,
    )?)
}

pub fn earshot_in(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_earshot"));
    command.current_dir(home);
    command
}

impl Server {
    pub fn earshot(areas: impl IntoIterator<Item = Area>) -> anyhow::Result<Self> {
        Self::earshot_at(home_with(areas)?, CHEAP_PASSWORDS)
    }

    /// `settings` are fields of the config, besides its `limits`.
    pub fn earshot_at(home: TempDir, settings: &str) -> anyhow::Result<Self> {
        let config = format!("({NO_THROTTLES} {settings})");
        Self::earshot_with(home, &config, &["--world", "world"])
    }

    /// The built-in world, with every limit at its default but the one on logins.
    pub fn shipped_town() -> anyhow::Result<Self> {
        let config = format!("(limits: (logins_per_minute: 1000), {CHEAP_PASSWORDS})");
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        Self::earshot_with(home, &config, &[])
    }

    /// The built-in world, with the limits lifted.
    pub fn shipped_town_at(home: TempDir, settings: &str) -> anyhow::Result<Self> {
        Self::earshot_with(home, &format!("({NO_THROTTLES} {settings})"), &[])
    }

    fn earshot_with(home: TempDir, config: &str, flags: &[&str]) -> anyhow::Result<Self> {
        std::fs::write(home.path().join("config.ron"), config)?;
        let port = free_port()?;
        let mut command = earshot_in(home.path());
        command.args(["serve", "--config", "config.ron", "--data", "data"]);
        command.args(flags).arg("--listen");
        Self::start(
            Kind::Earshot,
            command.arg(format!("127.0.0.1:{port}")),
            port,
            home,
        )
    }

    /// `reach` is the most who hear one utterance.
    pub fn floor(rooms: usize, reach: usize) -> anyhow::Result<Self> {
        let (port, mut command) = (free_port()?, Command::new(std::env::current_exe()?));
        command
            .args(["--bench", "--floor"])
            .args([port.into(), rooms, reach].map(|number| number.to_string()));
        Self::start(Kind::Floor, &mut command, port, home_with([])?)
    }

    pub fn start(
        kind: Kind,
        command: &mut Command,
        port: u16,
        home: TempDir,
    ) -> anyhow::Result<Self> {
        let (log, started) = (File::create(home.path().join("log"))?, Instant::now());
        let process = Process::spawn(command.stdout(log.try_clone()?).stderr(log))?;
        let mut server = Self {
            process,
            kind,
            port,
            start_time: Duration::ZERO,
            home,
        };
        let probe = loop {
            if let Ok(probe) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) {
                break probe;
            } else if server.process.ended()?.is_some() || started.elapsed() > LONGEST_START {
                bail!("the server did not start: {}", server.log());
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        probe.set_read_timeout(Some(LONGEST_START))?;
        ensure!(
            probe.peek(&mut [0]).is_ok_and(|count| count > 0),
            "the server gave no greeting: {}",
            server.log()
        );
        server.start_time = started.elapsed();
        Ok(server)
    }

    /// Stops it as an operator would, and leaves its files.
    pub fn stop(mut self) -> anyhow::Result<TempDir> {
        self.process.signal(Signal::TERM)?;
        while self.process.ended()?.is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(self.home)
    }

    /// Kills it without warning, and leaves its files.
    pub fn kill(mut self) -> TempDir {
        self.process.kill();
        self.home
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("log")).unwrap_or_default()
    }

    /// Commands, and then one whose answer shows that they have all been run.
    pub fn script(&self, commands: impl IntoIterator<Item = String>) -> String {
        let last = if self.kind == Kind::TinyMux {
            format!("think {LAST_WORD}")
        } else {
            LAST_WORD.to_owned()
        };
        commands
            .into_iter()
            .chain([last])
            .map(|command| command + "\r\n")
            .collect()
    }

    /// The script that makes a character and takes them to their group.
    pub fn arrival(&self, player: usize, layout: Layout, group: usize) -> String {
        let route = match self.kind {
            Kind::Earshot => layout.route(group),
            Kind::TinyMux => vec![tinymux::teleport(group)],
            Kind::Floor => vec![format!("goto {group}")],
        };
        self.script(
            [format!("create {} {PASSWORD}", name_of(player))]
                .into_iter()
                .chain(route),
        )
    }
}
