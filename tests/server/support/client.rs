use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::{PATIENCE, assert_has};

/// A client that negotiates only what a test tells it to.
pub struct Client<S = TcpStream> {
    pub stream: S,
    unread: Vec<u8>,
}

pub fn contains(bytes: &[u8], wanted: &[u8]) -> bool {
    position(bytes, wanted).is_some()
}

fn position(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes
        .windows(wanted.len())
        .position(|window| window == wanted)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Client {
    /// Whether nothing is waiting to be read, and nothing comes for that long.
    pub fn is_silent_for(&mut self, length: Duration) -> bool {
        self.stream.set_read_timeout(Some(length)).unwrap();
        let is_silent = self.unread.is_empty() && self.stream.peek(&mut [0]).is_err();
        self.stream.set_read_timeout(Some(PATIENCE)).unwrap();
        is_silent
    }
}

impl<S: Read + Write> Client<S> {
    pub fn over(stream: S) -> Self {
        Self {
            stream,
            unread: Vec::new(),
        }
    }

    #[track_caller]
    pub fn enter(mut self, login: &str) -> Self {
        assert_has(&self.run(login).to_lowercase(), "taproom");
        self
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.write_all(bytes.as_ref()).unwrap();
    }

    /// All that comes up to the end of `wanted`.
    #[track_caller]
    pub fn bytes_until(&mut self, wanted: &[u8]) -> Vec<u8> {
        match self.try_until(wanted) {
            Ok(bytes) => bytes,
            Err(error) => panic!(
                "{error} while waiting for {:?} after {:?}",
                text(wanted),
                text(&self.unread)
            ),
        }
    }

    #[track_caller]
    pub fn until(&mut self, wanted: &str) -> String {
        text(&self.bytes_until(wanted.as_bytes()))
    }

    /// Answers a question, and waits for the next.
    #[track_caller]
    pub fn answer(&mut self, line: &str, next: &str) -> String {
        self.send(format!("{line}\r\n"));
        self.until(next)
    }

    /// All that a command causes, and all that was waiting to be read before it.
    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        match self.try_run(line) {
            Ok(output) => output,
            Err(error) => panic!("{error} in {line:?} after {:?}", text(&self.unread)),
        }
    }

    /// An unknown command is answered in one line, after all that came before it.
    pub fn try_run(&mut self, line: &str) -> io::Result<String> {
        self.stream
            .write_all(format!("{line}\r\nzzq end\r\n").as_bytes())?;
        let output = text(&self.try_until(b"zzq")?);
        self.try_until(b"\n")?;
        Ok(output
            .rsplit_once('\n')
            .map_or("", |(before, _)| before)
            .to_owned())
    }

    /// All that comes until the server closes the connection.
    #[track_caller]
    pub fn rest(mut self) -> String {
        if let Err(error) = self.stream.read_to_end(&mut self.unread) {
            assert_eq!(
                error.kind(),
                ErrorKind::ConnectionReset,
                "after {:?}",
                text(&self.unread)
            );
        }
        text(&self.unread)
    }

    /// Goes on through a layer, such as decompression, that also gets whatever has been read ahead.
    pub fn through<T: Read + Write>(self, layer: impl FnOnce(Vec<u8>, S) -> T) -> Client<T> {
        Client::over(layer(self.unread, self.stream))
    }

    fn try_until(&mut self, wanted: &[u8]) -> io::Result<Vec<u8>> {
        let mut searched = 0;
        loop {
            if let Some(at) = position(&self.unread[searched..], wanted) {
                return Ok(self.unread.drain(..searched + at + wanted.len()).collect());
            }
            searched = self.unread.len().saturating_sub(wanted.len());
            let mut buffer = [0; 16_384];
            match self.stream.read(&mut buffer)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => self.unread.extend(&buffer[..count]),
            }
        }
    }
}
