//! One client connection, over any of the transports.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::os::fd::{AsRawFd, RawFd};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use flate2::write::ZlibDecoder;
use nectar::constants::{DO, IAC, MCCP2, SB, SE};
use rustix::buffer::spare_capacity;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, StreamOwned};
use tokio_tungstenite::tungstenite::client::client_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const READ_BYTES: usize = 64 << 10;
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub enum Transport {
    Telnet,
    Mccp2,
    Tls(Arc<ClientConfig>),
    WebSocket,
}

pub enum Wire {
    Telnet(TcpStream),
    Mccp2(TcpStream, Box<ZlibDecoder<Vec<u8>>>),
    Tls(Box<StreamOwned<ClientConnection, TcpStream>>),
    WebSocket(Box<WebSocket<TcpStream>>),
}

impl Wire {
    /// Blocks for the handshake, and never again.
    pub fn open(port: u16, transport: &Transport) -> anyhow::Result<(Self, RawFd)> {
        let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(HANDSHAKE_PATIENCE))?;
        let (same_socket, descriptor) = (socket.try_clone()?, socket.as_raw_fd());
        let wire = match transport {
            Transport::Telnet => Self::Telnet(socket),
            Transport::Mccp2 => {
                socket.write_all(&[IAC, DO, MCCP2])?;
                let (mut plain, mut byte) = (Vec::new(), [0]);
                while !plain.ends_with(&[IAC, SB, MCCP2, IAC, SE]) {
                    socket.read_exact(&mut byte)?;
                    plain.extend(byte);
                }
                Self::Mccp2(socket, Box::new(ZlibDecoder::new(Vec::new())))
            }
            Transport::Tls(config) => {
                let mut session = ClientConnection::new(config.clone(), "localhost".try_into()?)?;
                session.complete_io(&mut socket)?;
                Self::Tls(Box::new(StreamOwned::new(session, socket)))
            }
            Transport::WebSocket => {
                // The library zeroes all of this buffer before each read.
                let config = WebSocketConfig::default().read_buffer_size(8 << 10);
                let opened = client_with_config(
                    format!("ws://127.0.0.1:{port}/socket"),
                    socket,
                    Some(config),
                );
                Self::WebSocket(Box::new(opened.map_err(|error| anyhow!("{error}"))?.0))
            }
        };
        same_socket.set_nonblocking(true)?;
        Ok((wire, descriptor))
    }

    pub fn send(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        match self {
            Self::Telnet(socket) | Self::Mccp2(socket, _) => socket.write_all(bytes)?,
            Self::Tls(stream) => stream.write_all(bytes)?,
            Self::WebSocket(socket) => socket.send(Message::binary(bytes.to_vec()))?,
        }
        Ok(())
    }

    /// Appends all the text that has arrived.
    pub fn receive(&mut self, text: &mut Vec<u8>) -> anyhow::Result<()> {
        match self {
            Self::Telnet(socket) => drain(&*socket, text)?,
            Self::Mccp2(socket, decoder) => {
                let start = text.len();
                drain(&*socket, text)?;
                decoder.write_all(&text[start..])?;
                decoder.flush()?;
                text.truncate(start);
                text.append(decoder.get_mut());
            }
            Self::Tls(stream) => {
                let blocked = stream
                    .read_to_end(text)
                    .is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
                ensure!(blocked, "the TLS session ended");
            }
            Self::WebSocket(socket) => loop {
                match socket.read() {
                    Ok(message) => text.extend_from_slice(&message.into_data()),
                    Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                        break;
                    }
                    Err(error) => return Err(error.into()),
                }
            },
        }
        Ok(())
    }
}

/// Stops at a read that leaves room over, which saves the call that would only find nothing more.
pub fn drain(socket: impl std::os::fd::AsFd, bytes: &mut Vec<u8>) -> io::Result<()> {
    loop {
        bytes.reserve(READ_BYTES);
        match rustix::io::read(&socket, spare_capacity(bytes)) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(_) if bytes.len() == bytes.capacity() => {}
            Ok(_) | Err(rustix::io::Errno::AGAIN) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}
