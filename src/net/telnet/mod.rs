//! The telnet protocol and the MUD protocols that ride on it, without any I/O.

mod charset;
mod framer;
pub mod gmcp;
mod mccp;
pub mod mssp;
mod options;

pub use charset::Charset;
pub use framer::{Frame, Framer};
pub use mccp::Compressor;
pub use options::{Options, Request, Terminal};

use bytes::{Bytes, BytesMut};
use nectar::TelnetCodec;
use nectar::event::TelnetEvent;
use nectar::subnegotiation::SubnegotiationType;
use tokio_util::codec::Encoder;

/// The option by which a client names its terminal. nectar has no constant for it.
const TTYPE: u8 = 24;

fn encode(event: TelnetEvent, out: &mut BytesMut) {
    TelnetCodec::new(0)
        .encode(event, out)
        .expect("writing to memory cannot fail");
}

fn subnegotiate(option: u8, payload: impl Into<Bytes>, out: &mut BytesMut) {
    encode(
        TelnetEvent::Subnegotiate(SubnegotiationType::Unknown(option.into(), payload.into())),
        out,
    );
}
