use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::{Client, PASSWORD, wait_for};

pub const WORLD: &str = include_str!("../fixtures/world/inn.ron");
const LOOSE_LIMITS: [&str; 4] = [
    "pages_per_minute: 1000000",
    "connections_per_address: 1000",
    "logins_per_minute: 1000000",
    "commands_per_second: 1000000",
];

/// A server process in a folder of its own, on ports that the system chose.
pub struct Server {
    home: TempDir,
    pub flags: Vec<&'static str>,
    /// The path by which it is started.
    pub program: PathBuf,
    /// Whether `fixtures/faults.c` is loaded into each process.
    has_faults: bool,
    running: Option<(Child, JoinHandle<()>)>,
    log: Arc<Mutex<String>>,
}

impl Server {
    pub fn new() -> Self {
        Self::with("", "")
    }

    pub fn with(limits: &str, sections: &str) -> Self {
        let mut server = Self::prepare(limits, sections);
        server.start();
        server
    }

    /// One whose clients come from whichever address they name: see [`Self::client_at`].
    pub fn behind_proxy(limits: &str) -> Self {
        Self::with(limits, r#"proxy_from: ["127.0.0.0/8"]"#)
    }

    /// Writes the world and the config. A limit that is not given is loose enough for any test.
    pub fn prepare(limits: &str, sections: &str) -> Self {
        let server = Self {
            home: TempDir::new().unwrap(),
            flags: Vec::new(),
            program: env!("CARGO_BIN_EXE_earshot").into(),
            has_faults: false,
            running: None,
            log: Arc::default(),
        };
        let loose = LOOSE_LIMITS
            .iter()
            .filter(|limit| !limits.contains(limit.split(':').next().unwrap()));
        let limits: String = loose
            .map(|limit| format!("{limit}, "))
            .chain([limits.into()])
            .collect();
        server.write("world/inn.ron", WORLD);
        server.write(
            "config/earshot.ron",
            format!(
                "(timers: (join_ms: 1, near_ms: 1), password_cost: (memory_kib: 8, passes: 1),
                limits: ({limits}), {sections})"
            ),
        );
        server
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// From the next start, the files that `fixtures/faults.c` names take effect.
    #[cfg(target_os = "linux")]
    pub fn allow_faults(&mut self) {
        self.write("faults.c", include_str!("../fixtures/faults.c"));
        let built = Command::new("cc")
            .args(["-shared", "-fPIC", "-o", "faults.so", "faults.c"])
            .current_dir(self.home.path())
            .status();
        assert!(built.unwrap().success());
        self.has_faults = true;
    }

    /// To files and sockets alike, since the process started.
    #[cfg(target_os = "linux")]
    pub fn bytes_written(&self) -> u64 {
        let figures = fs::read_to_string(format!("/proc/{}/io", self.pid())).unwrap();
        let written = figures
            .lines()
            .find_map(|line| line.strip_prefix("wchar: "));
        written.unwrap().parse().unwrap()
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command
            .current_dir(self.home.path())
            .env_clear()
            .env("EARSHOT_LISTEN", "127.0.0.1:0");
        if self.has_faults {
            command.env("LD_PRELOAD", self.path("faults.so"));
        }
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn start(&mut self) {
        self.start_reading(Stdio::piped());
    }

    pub fn start_reading(&mut self, input: Stdio) {
        let mut child = self
            .command()
            .args(&self.flags)
            .stdin(input)
            .spawn()
            .unwrap();
        self.log = Arc::default();
        let (lines, log) = (
            BufReader::new(child.stderr.take().unwrap()).lines(),
            self.log.clone(),
        );
        let gather = move || {
            lines
                .map_while(Result::ok)
                .for_each(|line| *log.lock().unwrap() += &(line + "\n"))
        };
        self.running = Some((child, std::thread::spawn(gather)));
        self.address("telnet");
    }

    pub fn spawn(&self, args: &[&str]) -> Child {
        self.command().args(args).spawn().unwrap()
    }

    /// Runs another `earshot` command that takes no input and must succeed.
    #[track_caller]
    pub fn operate(&self, args: &[&str]) -> String {
        self.run(args, "").unwrap()
    }

    /// Runs another `earshot` command in the same folder, and returns its output or its complaint.
    pub fn run(&self, args: &[&str], input: &str) -> Result<String, String> {
        let mut child = self.spawn(args);
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        // A server that starts when it should have refused would otherwise hang the test.
        let started = Instant::now();
        while child.try_wait().unwrap().is_none() && started.elapsed() < super::PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = child.kill();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() {
            Ok(text(output.stdout))
        } else {
            Err(text(output.stderr))
        }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.running.as_ref().unwrap().0)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// Waits for the process to end, and says whether it ended well.
    pub fn wait(&mut self) -> bool {
        let status = wait_for("the server to stop", || {
            self.running.as_mut().unwrap().0.try_wait().unwrap()
        });
        self.running.take().unwrap().1.join().unwrap();
        status.success()
    }

    pub fn stop(&mut self, signal: Signal) -> bool {
        self.signal(signal);
        self.wait()
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    /// Waits for a log line, and returns what follows the text on it.
    #[track_caller]
    pub fn logged(&self, text: &str) -> String {
        wait_for(text, || {
            let has_ended = self
                .running
                .as_ref()
                .is_none_or(|(_, gatherer)| gatherer.is_finished());
            let log = self.log();
            let rest = log
                .split_once(text)
                .map(|(_, rest)| rest.lines().next().unwrap_or_default().to_owned());
            assert!(
                rest.is_some() || !has_ended,
                "the server ended without {text:?}:\n{log}"
            );
            rest
        })
    }

    #[track_caller]
    pub fn address(&self, scheme: &str) -> SocketAddr {
        self.logged(&format!(" on {scheme}://"))
            .split('"')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    }

    pub fn client(&self) -> Client {
        Client::over(self.socket("telnet"))
    }

    /// A loopback client with a PROXY header that names the address.
    pub fn client_at(&self, address: &str) -> Client {
        let mut client = self.client();
        client.send(format!("PROXY TCP4 {address} 10.0.0.1 5000 4000\r\n"));
        client
    }

    pub fn socket(&self, scheme: &str) -> TcpStream {
        let socket = TcpStream::connect(self.address(scheme)).unwrap();
        socket.set_read_timeout(Some(super::PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        socket
    }

    #[track_caller]
    pub fn create(&self, name: &str) -> Client {
        self.client().enter(&format!("create {name} {PASSWORD}"))
    }

    #[track_caller]
    pub fn connect(&self, name: &str) -> Client {
        self.client().enter(&format!("connect {name} {PASSWORD}"))
    }

    /// The whole response, from whichever HTTP listener the config opened.
    pub fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"))
    }

    /// As [`Self::get`], for a request that is written out in full.
    pub fn request(&self, request: &str) -> String {
        let (mut socket, mut response) = (self.socket("http"), String::new());
        socket.write_all(request.as_bytes()).unwrap();
        socket.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((child, _)) = &mut self.running {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
