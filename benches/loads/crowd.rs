//! Many connections on one thread, and the scripts that get them into place.

use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use memchr::memmem;
use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Token};
use nectar::constants::SE;
use socket2::{Domain, Socket, Type};

use crate::wire::{Transport, Wire};

/// Every script ends with a command that has this word in its answer.
pub const LAST_WORD: &str = "zzqdone";
pub const PATIENCE: Duration = Duration::from_secs(60);

/// One connection that waits for its answers, from a loopback address of its own.
pub fn connect_from(address: Ipv4Addr, port: u16) -> anyhow::Result<TcpStream> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.bind(&SocketAddr::from((address, 0)).into())?;
    socket.connect(&SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into())?;
    let stream = TcpStream::from(socket);
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    Ok(stream)
}

pub struct Crowd {
    poll: Poll,
    events: Events,
    wires: Vec<Wire>,
    /// For each connection, the end of what it last received, if that may be part of a mark.
    unfinished: Vec<Vec<u8>>,
    text: Vec<u8>,
}

impl Crowd {
    pub fn new() -> anyhow::Result<Self> {
        let (wires, unfinished, text) = Default::default();
        Ok(Self {
            poll: Poll::new()?,
            events: Events::with_capacity(256),
            wires,
            unfinished,
            text,
        })
    }

    /// Opens a connection for each script, with only so many scripts under way at once.
    pub fn admit(
        &mut self,
        (port, transport): (u16, &Transport),
        at_once: usize,
        scripts: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> anyhow::Result<()> {
        let mut waiting = 0;
        for script in scripts {
            let (mut wire, descriptor) = Wire::open(port, transport).context("cannot connect")?;
            self.poll.registry().register(
                &mut SourceFd(&descriptor),
                Token(self.wires.len()),
                Interest::READABLE,
            )?;
            wire.send(script.as_ref())?;
            self.wires.push(wire);
            self.unfinished.push(Vec::new());
            waiting = self.await_scripts(waiting + 1, at_once - 1, |_, _| {})?;
        }
        self.await_scripts(waiting, 0, |_, _| {}).map(drop)
    }

    /// Has everyone run a script, after which nothing that was caused before it is still on its way.
    pub fn all_run(&mut self, script: &str) -> anyhow::Result<()> {
        self.wires
            .iter_mut()
            .try_for_each(|wire| wire.send(script.as_bytes()))?;
        self.await_scripts(self.wires.len(), 0, |_, _| {})?;
        self.unfinished.iter_mut().for_each(Vec::clear);
        Ok(())
    }

    /// Has one player run a script, and returns the lines that they got before its last word.
    pub fn ask(&mut self, player: usize, script: &str) -> anyhow::Result<Vec<String>> {
        let mut answer = Vec::new();
        self.send(player, script.as_bytes())?;
        self.await_scripts(1, 0, |reader, text| {
            answer.extend(text.iter().filter(|_| reader == player))
        })?;
        let answer = String::from_utf8_lossy(&answer);
        Ok(answer
            .lines()
            .take_while(|line| !line.contains(LAST_WORD))
            .map(str::to_owned)
            .collect())
    }

    /// Returns how many are still under way. `read` is given whole lines, or the whole packages that a page gets.
    fn await_scripts(
        &mut self,
        mut waiting: usize,
        few_enough: usize,
        mut read: impl FnMut(usize, &[u8]),
    ) -> anyhow::Result<usize> {
        let (last_word, mut progress) = (memmem::Finder::new(LAST_WORD), Instant::now());
        while waiting > few_enough {
            ensure!(
                progress.elapsed() < PATIENCE,
                "{waiting} players got no answer"
            );
            self.listen(Duration::from_secs(1), |player, text, _| {
                let whole = memchr::memrchr2(b'\n', SE, text).map_or(0, |at| at + 1);
                read(player, &text[..whole]);
                if last_word.find(&text[..whole]).is_some() {
                    (waiting, progress) = (waiting - 1, Instant::now());
                }
                Ok(whole)
            })?;
        }
        Ok(waiting)
    }

    pub fn send(&mut self, player: usize, bytes: &[u8]) -> anyhow::Result<()> {
        self.wires[player].send(bytes)
    }

    /// Waits for text. `read` returns how much of it is dealt with, and gets the rest again with what follows.
    pub fn listen(
        &mut self,
        timeout: Duration,
        mut read: impl FnMut(usize, &[u8], &mut Wire) -> anyhow::Result<usize>,
    ) -> anyhow::Result<()> {
        match self.poll.poll(&mut self.events, Some(timeout)) {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => return Ok(()),
            polled => polled?,
        }
        for Token(player) in self.events.iter().map(|event| event.token()) {
            let (wire, unfinished) = (&mut self.wires[player], &mut self.unfinished[player]);
            self.text.clear();
            self.text.append(unfinished);
            wire.receive(&mut self.text)
                .with_context(|| format!("player {player} lost the connection"))?;
            let used = read(player, &self.text, wire)?;
            unfinished.extend_from_slice(&self.text[used..]);
        }
        Ok(())
    }
}
