//! A server whose binary can be replaced.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};

use rustix::process::Signal;

use crate::support::*;

pub const BINARY: &str = env!("CARGO_BIN_EXE_earshot");
pub const UPGRADED: &str = "the server is upgraded";
pub const NOT_UPGRADED: &str = "the server is not upgraded";

/// One that is started through a link of its own.
pub fn prepare(limits: &str, sections: &str) -> Server {
    let mut server = Server::prepare(limits, sections);
    server.program = server.path("earshot");
    symlink(BINARY, &server.program).unwrap();
    server
}

pub fn start(limits: &str, sections: &str) -> Server {
    let mut server = prepare(limits, sections);
    server.start();
    server
}

/// Renames a script onto the server's path.
pub fn install(server: &Server, script: &str) {
    server.write("next", script);
    fs::set_permissions(server.path("next"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::rename(server.path("next"), &server.program).unwrap();
}

/// The real binary, after some lines of the shell's. `$stage` is "--check-handover" or "--take-over".
pub fn install_wrapper(server: &Server, lines: &str) {
    let script = format!("#!/bin/bash\nstage=${{!#}}\n{lines}\nexec {BINARY} \"$@\"\n");
    install(server, &script);
}

/// Signals, and waits until the log has said something once more.
#[track_caller]
pub fn signal_until(server: &Server, outcome: &str) {
    let count = || server.log().matches(outcome).count();
    let before = count();
    server.signal(Signal::USR2);
    let deadline = std::time::Instant::now() + PATIENCE;
    while count() == before {
        let is_in_time = std::time::Instant::now() < deadline;
        assert!(is_in_time, "no {outcome:?} in:\n{}", server.log());
        std::thread::sleep(PATIENCE / 3000);
    }
}

#[track_caller]
pub fn upgrade(server: &Server) {
    signal_until(server, UPGRADED);
}

pub fn admin(server: &Server, name: &str) -> Client {
    let mut client = server.create(name);
    server.operate(&["account", "role", name, "admin"]);
    client.until("an admin.\r\n");
    client
}

/// Sends the start of a line, and waits until the server has read it.
pub fn half_type<S: Read + Write>(client: &mut Client<S>, start: impl AsRef<[u8]>) {
    client.send([start.as_ref(), b"\xff\xf6"].concat());
    client.until("[Yes]\r\n");
}

pub fn reconfigure(server: &Server, old: &str, new: &str) {
    let config = fs::read_to_string(server.path("config/earshot.ron")).unwrap();
    assert_has(&config, old);
    server.write("config/earshot.ron", config.replacen(old, new, 1));
}

/// A pipe called `gate`, at which a script can wait until the test writes a line.
pub fn gate(server: &Server) -> fs::File {
    let path = server.path("gate");
    rustix::fs::mkfifoat(rustix::fs::CWD, &path, rustix::fs::Mode::RWXU).unwrap();
    fs::File::options()
        .read(true)
        .write(true)
        .open(path)
        .unwrap()
}
