//! The floor: a server with no game and no storage, which writes to each connection once for each batch.

use std::io::{ErrorKind, Write};
use std::net::Ipv4Addr;

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

use crate::wire::drain;
use crate::worlds::description;

const LISTENER: Token = Token(usize::MAX);

struct Client {
    socket: TcpStream,
    unread: Vec<u8>,
    name: String,
    room: usize,
}

struct Floor {
    clients: Vec<Client>,
    rooms: Vec<Vec<usize>>,
    reach: usize,
    description: String,
    outbox: Outbox,
}

#[derive(Default)]
struct Outbox {
    unsent: Vec<Vec<u8>>,
    /// Those with something unsent.
    waiting: Vec<usize>,
}

impl Outbox {
    fn tell(&mut self, client: usize, text: &str) {
        if self.unsent[client].is_empty() {
            self.waiting.push(client);
        }
        self.unsent[client].extend_from_slice(text.as_bytes());
    }
}

pub fn serve(port: u16, rooms: usize, reach: usize) -> anyhow::Result<()> {
    let (mut poll, mut events, mut bytes) = (Poll::new()?, Events::with_capacity(4096), Vec::new());
    let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port).into())?;
    poll.registry()
        .register(&mut listener, LISTENER, Interest::READABLE)?;
    let (clients, outbox) = Default::default();
    let mut floor = Floor {
        clients,
        rooms: vec![Vec::new(); rooms],
        reach,
        description: description(),
        outbox,
    };
    loop {
        poll.poll(&mut events, None)?;
        for token in events.iter().map(|event| event.token()) {
            if token != LISTENER {
                floor.read(token.0, &mut bytes)?;
                continue;
            }
            while let Ok((mut socket, _)) = listener.accept() {
                let client = floor.clients.len();
                socket.set_nodelay(true)?;
                poll.registry().register(
                    &mut socket,
                    Token(client),
                    Interest::READABLE | Interest::WRITABLE,
                )?;
                floor.clients.push(Client {
                    socket,
                    unread: Vec::new(),
                    name: String::new(),
                    room: 0,
                });
                floor.outbox.unsent.push(Vec::new());
                floor.outbox.tell(client, "Welcome.\r\n");
            }
        }
        floor.flush();
    }
}

impl Floor {
    fn read(&mut self, client: usize, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        bytes.clear();
        bytes.append(&mut self.clients[client].unread);
        // A connection that has closed has nothing more to say, and does no harm by staying in the list.
        let _ = drain(&self.clients[client].socket, bytes);
        let whole = memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1);
        self.clients[client]
            .unread
            .extend_from_slice(&bytes[whole..]);
        str::from_utf8(&bytes[..whole])?
            .lines()
            .try_for_each(|line| self.run(client, line))
    }

    fn run(&mut self, client: usize, line: &str) -> anyhow::Result<()> {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (room, rooms) = (self.clients[client].room, self.rooms.len());
        match verb {
            "say" => {
                self.outbox
                    .tell(client, &format!("You say, \"{rest}\"\r\n"));
                self.announce(client, &format!("says, \"{rest}\""));
            }
            "look" => self.look(client),
            "east" => self.go(client, (room + 1) % rooms),
            "west" => self.go(client, (room + rooms - 1) % rooms),
            "goto" => self.go(client, rest.parse::<usize>()? % rooms),
            "create" => self.clients[client].name = rest.split(' ').take(1).collect(),
            _ => self.outbox.tell(client, &format!("{line}\r\n")),
        }
        Ok(())
    }

    fn announce(&mut self, client: usize, deed: &str) {
        let Client { name, room, .. } = &self.clients[client];
        let (line, people) = (format!("{name} {deed}\r\n"), &self.rooms[*room]);
        // Where not all can hear, each speaker has different listeners.
        let (before, after) = people.split_at(client % people.len().max(1));
        let others = after.iter().chain(before).filter(|&&other| other != client);
        others
            .take(self.reach - 1)
            .for_each(|&other| self.outbox.tell(other, &line));
    }

    fn look(&mut self, client: usize) {
        let room = self.clients[client].room;
        let names: Vec<&str> = self.rooms[room]
            .iter()
            .map(|&other| &*self.clients[other].name)
            .collect();
        self.outbox.tell(
            client,
            &format!(
                "Room {room}\r\n{}\r\n{}\r\n",
                self.description,
                names.join(", ")
            ),
        );
    }

    fn go(&mut self, client: usize, to: usize) {
        self.announce(client, "has left.");
        let from = std::mem::replace(&mut self.clients[client].room, to);
        self.rooms[from].retain(|&other| other != client);
        self.rooms[to].push(client);
        self.announce(client, "has arrived.");
        self.look(client);
    }

    fn flush(&mut self) {
        self.outbox.waiting.retain(|&client| {
            let unsent = &mut self.outbox.unsent[client];
            match self.clients[client].socket.write(unsent) {
                Ok(count) => drop(unsent.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => unsent.clear(),
            }
            !unsent.is_empty()
        });
    }
}
