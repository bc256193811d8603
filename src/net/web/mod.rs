//! The web port: the browser client, the WebSocket over which it speaks telnet, and the routes of the site.

mod client;
mod editor;
mod handshake;
mod page_limits;
mod press;
mod routes;
mod site_routes;
mod snapshots;
mod socket;

pub use client::is_part_of_the_page;
pub use routes::web_routes;
pub use socket::WebSocketBytes;
