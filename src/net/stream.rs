//! What a connection reads from and writes to.

use tokio::io::{AsyncRead, AsyncWrite};

/// TCP, TLS or a WebSocket. Telnet is spoken over each.
pub trait ByteStream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> ByteStream for T {}
