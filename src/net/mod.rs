//! Connections: from a socket to lines for the world, and from its output back to bytes.
//!
//! All of it runs on the thread that plays the game, so a command crosses no thread.

mod budget;
mod connection;
mod gate;
mod handed;
mod handing;
mod hashers;
mod http;
mod lifecycle;
mod link;
mod listener;
mod login;
mod login_limits;
mod metrics;
mod output;
mod page;
mod password_trace;
mod pause;
mod proxy;
mod rate;
mod reader;
mod render;
mod seldom;
mod state;
mod stream;
pub mod telnet;
mod tls;
mod web;
mod workshop;
mod world_queue;

pub(crate) use crate::luau::thread_time;
pub(crate) use handed::{HandedClient, HandedStay};
pub(crate) use handing::{come_to_rest, expect_pages, give_up_clients, send_the_rest_away};
pub(crate) use http::{Visitor, one_line, serve_request};
pub(crate) use listener::{Transport, accept, bind, next_client, readmit};
pub(crate) use metrics::Metrics;
pub(crate) use output::OutputWriter;
pub(crate) use page::delivery::send_receipt;
pub(crate) use state::ServerState;
use stream::ByteStream;
pub(crate) use tls::Certificate;
pub(crate) use web::web_routes;
pub(crate) use workshop::{EditorRequest, LARGEST_DRAFT_BYTES, WorkshopJob, WorkshopRequest};
pub(crate) use world_queue::{WorldMessage, WorldQueue};
