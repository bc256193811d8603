//! Connections: from a socket to lines for the world, and from its output back to bytes.
//!
//! All of it runs on the thread that plays the game, so a command crosses no thread.

mod connection;
mod courier;
mod gate;
mod host;
mod http;
mod inbox;
mod link;
mod listener;
mod login;
mod metrics;
mod proxy;
mod rate;
mod reader;
mod render;
pub mod telnet;
mod tls;
mod web;

pub use courier::Courier;
pub use gate::Target;
pub use host::Host;
pub use http::{Request, Response};
pub use inbox::{Inbox, Post};
pub use listener::{Door, accept, bind, next_client};
pub use metrics::Metrics;
pub use tls::Certificate;

use tokio::io::{AsyncRead, AsyncWrite};

/// TCP, TLS or a WebSocket. Telnet is spoken over each.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}
