//! The three ways by which a client can be joined to the server.

use tokio::net::TcpStream;

use super::ByteStream;
use super::web::WebSocketBytes;

/// What a connection speaks telnet over.
pub enum ClientLink {
    /// Only this can be handed to another binary, since the kernel has all its state.
    Plain(TcpStream),
    Encrypted(Box<dyn ByteStream>),
    Browser(Box<WebSocketBytes>),
    /// What is left once a socket has been handed over.
    Gone(tokio::io::Empty),
}

impl ClientLink {
    pub fn stream(&mut self) -> &mut dyn ByteStream {
        match self {
            Self::Plain(stream) => stream,
            Self::Encrypted(stream) => stream.as_mut(),
            Self::Browser(stream) => stream.as_mut(),
            Self::Gone(nothing) => nothing,
        }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Plain(_))
    }

    pub fn is_browser(&self) -> bool {
        matches!(self, Self::Browser(_))
    }

    /// The socket of a plain link, through which nothing more can then be sent or read.
    pub fn take_socket(&mut self) -> Option<TcpStream> {
        match std::mem::replace(self, Self::Gone(tokio::io::empty())) {
            Self::Plain(socket) => Some(socket),
            other => {
                *self = other;
                None
            }
        }
    }
}
