//! Debian's TinyMUX, with its throttles lifted and a ring of rooms dug.

use std::path::Path;
use std::process::Command;

use anyhow::ensure;

use crate::crowd::Crowd;
use crate::server::{Kind, Server, free_port, home_with};
use crate::wire::Transport;
use crate::worlds::description;

const INSTALLER: &str = "/usr/games/tinymux-install";
/// The number of the first object made in its stock database.
const FIRST_ROOM: usize = 12;
const SETTINGS: &str = "ip_address 127.0.0.1\nhostnames no\ncommand_quota_max 1000000\n\
    command_quota_increment 1000000\npcreate_per_hour 100000\n";
/// With a higher limit on files, its `select` spins.
const START: &str =
    "ulimit -n 1024 && LD_LIBRARY_PATH=bin exec bin/netmux -c netmux.conf -p netmux.pid -e .";

pub fn teleport(room: usize) -> String {
    format!("@tel me=#{}", FIRST_ROOM + room)
}

/// `None` if it is not installed.
pub fn start(rooms: usize) -> anyhow::Result<Option<Server>> {
    if !Path::new(INSTALLER).exists() {
        println!("  TinyMUX is left out, since Debian's package tinymux is not installed.");
        return Ok(None);
    }
    let (home, port) = (home_with([])?, free_port()?);
    ensure!(
        Command::new(INSTALLER)
            .current_dir(&home)
            .output()?
            .status
            .success(),
        "{INSTALLER} failed"
    );
    let game = home.path().join("tinymux/game");
    let stock = std::fs::read_to_string(game.join("netmux.conf"))?;
    let kept: Vec<&str> = stock
        .lines()
        .filter(|line| !line.starts_with("port"))
        .collect();
    std::fs::write(
        game.join("netmux.conf"),
        format!("{}\nport {port}\n{SETTINGS}", kept.join("\n")),
    )?;
    let server = Server::start(
        Kind::TinyMux,
        Command::new("sh").args(["-c", START]).current_dir(game),
        port,
        home,
    )?;
    dig(&server, rooms)?;
    Ok(Some(server))
}

fn dig(server: &Server, rooms: usize) -> anyhow::Result<()> {
    let mut wizard = Crowd::new()?;
    wizard.admit(
        (server.port, &Transport::Telnet),
        1,
        [server.script(["connect wizard potrzebie".to_owned()])],
    )?;
    wizard.ask(
        0,
        &server.script((0..rooms).map(|room| format!("@dig Room {room}"))),
    )?;
    for room in 0..rooms {
        let [here, east, west] = [0, 1, rooms - 1].map(|ahead| FIRST_ROOM + (room + ahead) % rooms);
        let commands = [
            format!("@desc #{here}={}", description()),
            format!("@set #{here}=JUMP_OK"),
            teleport(room),
            format!("@open east=#{east}"),
            format!("@open west=#{west}"),
        ];
        wizard.ask(0, &server.script(commands))?;
    }
    wizard
        .ask(0, &server.script(["@tel me=#0".to_owned()]))
        .map(drop)
}
