//! Any bytes decode alike however they are split, give clean lines, and can be negotiated with.

#![no_main]

use bytes::BytesMut;
use earshot::config::Protocols;
use earshot::net::telnet::gmcp::Supports;
use earshot::net::telnet::{Frame, Framer, OptionRequest, TelnetOptions};
use tokio_util::codec::Decoder;

const LIMIT: usize = 128;

/// The lines that were read, and the bytes that were sent back.
fn session(bytes: &[u8], read_size: usize) -> (Vec<Option<String>>, BytesMut) {
    let (mut lines, mut replies) = (Vec::new(), BytesMut::new());
    let mut framer = Framer::new(LIMIT, LIMIT);
    let mut options = TelnetOptions::offer(
        Protocols {
            gmcp: true,
            mssp: true,
            mccp2: true,
        },
        &mut replies,
    );
    let mut supports = Supports::default();
    for mut read in bytes.chunks(read_size).map(BytesMut::from) {
        while let Some(frame) = framer.decode(&mut read).unwrap() {
            match frame {
                Frame::Line(line) => {
                    assert!(!line.contains(char::is_control) && line.chars().count() <= LIMIT);
                    lines.push(Some(line));
                }
                Frame::TooLong => lines.push(None),
                Frame::AreYouThere => {}
                Frame::Telnet(event) => {
                    if let Some(OptionRequest::Gmcp(message)) = options.receive(event, &mut replies)
                    {
                        supports.receive(&message);
                        supports.covers("Comm.Channel.Text");
                    }
                    framer.charset = options.terminal.charset;
                }
            }
        }
    }
    (lines, replies)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((&read_size, bytes)) = data.split_first() {
        assert_eq!(
            session(bytes, usize::from(read_size % 16) + 1),
            session(bytes, usize::MAX)
        );
    }
});
