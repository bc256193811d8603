//! The browser client: its page, and the WebSocket over which the page speaks telnet.

mod routes;
mod socket;

pub use routes::answer;
