//! Writing telnet commands.

use bytes::{Bytes, BytesMut};
use nectar::TelnetCodec;
use nectar::event::TelnetEvent;
use nectar::subnegotiation::SubnegotiationType;
use tokio_util::codec::Encoder;

/// The option by which a client names its terminal. nectar has no constant for it.
pub const TTYPE: u8 = 24;

pub fn encode(event: TelnetEvent, out: &mut BytesMut) {
    TelnetCodec::new(0)
        .encode(event, out)
        .expect("writing to memory cannot fail");
}

pub fn subnegotiate(option: u8, payload: impl Into<Bytes>, out: &mut BytesMut) {
    encode(
        TelnetEvent::Subnegotiate(SubnegotiationType::Unknown(option.into(), payload.into())),
        out,
    );
}
