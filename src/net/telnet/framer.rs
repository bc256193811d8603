//! Bytes to lines and telnet commands, however the bytes were split.
//!
//! nectar is sound only on one whole command at a time, so this keeps the state between reads
//! and hands it nothing else.

use std::{io, mem};

use bytes::{Buf, BytesMut};
use nectar::TelnetCodec;
use nectar::constants::{
    CHARSET, CHARSET_REQUEST, DO, DONT, EL, GMCP, IAC, NAWS, SB, SE, WILL, WONT,
};
use nectar::event::TelnetEvent;
use tokio_util::codec::Decoder;

use super::Charset;
use super::encoding::TTYPE;
use crate::text::clean;

/// Binary transmission, which has no subnegotiation.
const IGNORED_OPTION: u8 = 0;
const INTERRUPT: u8 = 244;
const ARE_YOU_THERE: u8 = 246;
const ERASE_CHARACTER: u8 = 247;
const BACKSPACE: u8 = 8;
const DELETE: u8 = 127;

/// One whole thing that a client has sent.
#[derive(Debug, PartialEq)]
pub enum Frame {
    /// It has no control characters.
    Line(String),
    /// A line ended that was past the limit. None of it is kept.
    TooLong,
    AreYouThere,
    /// A negotiation or a subnegotiation.
    Telnet(TelnetEvent),
}

/// What the next byte is part of.
#[derive(Clone, Copy)]
enum FramerState {
    Text,
    Command,
    Negotiation { verb: u8 },
    SubnegotiationStart,
    Subnegotiation { option: u8 },
    SubnegotiationCommand { option: u8 },
}

/// Bytes gathered up to a limit. Past it they are all let go.
struct Capped {
    bytes: Vec<u8>,
    limit: usize,
    overflowed: bool,
}

impl Capped {
    fn new(limit: usize) -> Self {
        Self {
            bytes: Vec::new(),
            limit,
            overflowed: false,
        }
    }

    fn extend(&mut self, more: &[u8]) {
        self.overflowed |= self.bytes.len() + more.len() > self.limit;
        if self.overflowed {
            self.bytes = Vec::new()
        } else {
            self.bytes.extend_from_slice(more)
        }
    }

    fn take(&mut self) -> Option<Vec<u8>> {
        let bytes = mem::take(&mut self.bytes);
        (!mem::take(&mut self.overflowed)).then_some(bytes)
    }
}

/// What has come so far of a line or a command.
pub struct Framer {
    /// How lines are decoded.
    pub charset: Charset,
    state: FramerState,
    after_carriage_return: bool,
    line: Capped,
    payload: Capped,
}

/// What it takes to bring a new framer to where another has got to.
pub struct UnfinishedLine {
    /// What has come of the line, and then of a command, as the client would send it.
    pub bytes: Vec<u8>,
    /// A line feed that comes next ends no line.
    pub after_carriage_return: bool,
    /// The line is already past the limit.
    pub is_line_too_long: bool,
}

impl Framer {
    pub fn new(line_bytes: usize, subnegotiation_bytes: usize) -> Self {
        Self {
            charset: Charset::default(),
            state: FramerState::Text,
            after_carriage_return: false,
            line: Capped::new(line_bytes),
            payload: Capped::new(subnegotiation_bytes),
        }
    }

    pub fn unfinished(&self) -> UnfinishedLine {
        let mut bytes = escaped(&self.line.bytes);
        match self.state {
            FramerState::Text => {}
            FramerState::Command => bytes.push(IAC),
            FramerState::Negotiation { verb } => bytes.extend([IAC, verb]),
            FramerState::SubnegotiationStart => bytes.extend([IAC, SB]),
            FramerState::Subnegotiation { option } => bytes.extend(self.begun(option)),
            FramerState::SubnegotiationCommand { option } => {
                bytes.extend(self.begun(option));
                bytes.push(IAC);
            }
        }
        UnfinishedLine {
            bytes,
            after_carriage_return: self.after_carriage_return,
            is_line_too_long: self.line.overflowed,
        }
    }

    /// Returns the bytes that must be decoded before any others.
    pub fn take_up(&mut self, unfinished: UnfinishedLine) -> BytesMut {
        self.after_carriage_return = unfinished.after_carriage_return;
        self.line.overflowed = unfinished.is_line_too_long;
        unfinished.bytes.as_slice().into()
    }

    /// A subnegotiation, as far as it has come. One that is past the limit becomes one that is ignored.
    fn begun(&self, option: u8) -> Vec<u8> {
        if self.payload.overflowed {
            return vec![IAC, SB, IGNORED_OPTION];
        }
        [vec![IAC, SB, option], escaped(&self.payload.bytes)].concat()
    }

    fn step(&mut self, byte: u8) -> Option<Frame> {
        match (mem::replace(&mut self.state, FramerState::Text), byte) {
            (FramerState::Text, IAC) => self.state = FramerState::Command,
            (FramerState::Text, _) | (FramerState::Command, IAC) => return self.text(byte),
            (FramerState::Command, _) => return self.command(byte),
            (FramerState::Negotiation { verb }, option) => {
                return parse(BytesMut::from(&[IAC, verb, option][..]));
            }
            (FramerState::SubnegotiationStart, option) => {
                self.state = FramerState::Subnegotiation { option }
            }
            (FramerState::Subnegotiation { option }, IAC) => {
                self.state = FramerState::SubnegotiationCommand { option }
            }
            (FramerState::Subnegotiation { option }, b'\r' | b'\n')
                if self.cannot_hold_line_end(option) =>
            {
                self.payload.take();
                self.after_carriage_return = byte == b'\r';
            }
            (FramerState::Subnegotiation { option }, _)
            | (FramerState::SubnegotiationCommand { option }, IAC) => {
                self.gather(option, &[byte]);
            }
            (FramerState::SubnegotiationCommand { option }, SE) => {
                return parse_subnegotiation(option, &self.payload.take()?);
            }
            // Some clients forget to double a window size of 255.
            (FramerState::SubnegotiationCommand { option }, ..SE) => {
                self.gather(option, &[IAC, byte])
            }
            (FramerState::SubnegotiationCommand { .. }, _) => {
                self.payload.take();
                return self.command(byte);
            }
        }
        None
    }

    fn gather(&mut self, option: u8, bytes: &[u8]) {
        self.payload.extend(bytes);
        self.state = FramerState::Subnegotiation { option };
    }

    /// A line end there shows that the subnegotiation will never be closed.
    fn cannot_hold_line_end(&self, option: u8) -> bool {
        matches!(option, TTYPE | CHARSET) || (option == NAWS && self.payload.bytes.len() >= 4)
    }

    fn command(&mut self, byte: u8) -> Option<Frame> {
        match byte {
            WILL | WONT | DO | DONT => self.state = FramerState::Negotiation { verb: byte },
            SB => self.state = FramerState::SubnegotiationStart,
            ERASE_CHARACTER => self.erase(),
            EL | INTERRUPT => drop(self.line.take()),
            ARE_YOU_THERE => return Some(Frame::AreYouThere),
            _ => {}
        }
        None
    }

    fn text(&mut self, byte: u8) -> Option<Frame> {
        let after_carriage_return = mem::replace(&mut self.after_carriage_return, byte == b'\r');
        match byte {
            b'\n' if after_carriage_return => {}
            b'\r' | b'\n' => {
                let line = self
                    .line
                    .take()
                    .map(|bytes| clean(&self.charset.decode(&bytes)).into_owned());
                return Some(line.map_or(Frame::TooLong, Frame::Line));
            }
            BACKSPACE | DELETE => self.erase(),
            b'\t' | b' '.. => self.line.extend(&[byte]),
            _ => {}
        }
        None
    }

    fn erase(&mut self) {
        let is_utf8 = matches!(self.charset, Charset::Utf8 | Charset::Ascii);
        let continues = |byte: u8| is_utf8 && byte & 0xC0 == 0x80;
        while self.line.bytes.pop().is_some_and(continues) {}
    }
}

impl Decoder for Framer {
    type Item = Frame;
    type Error = io::Error;

    /// Never fails, and leaves nothing in `source` unless it returns a frame.
    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Frame>> {
        while !source.is_empty() {
            if matches!(self.state, FramerState::Text) && !self.after_carriage_return {
                let plain = source
                    .iter()
                    .take_while(|&&byte| byte >= b' ' && byte != DELETE && byte != IAC)
                    .count();
                self.line.extend(&source[..plain]);
                source.advance(plain);
            }
            if let Some(frame) = source.try_get_u8().ok().and_then(|byte| self.step(byte)) {
                // Taking the LF of a CR LF now spares the caller a turn that would find nothing.
                if self.after_carriage_return && source.first() == Some(&b'\n') {
                    self.step(source.get_u8());
                }
                return Ok(Some(frame));
            }
        }
        Ok(None)
    }
}

fn escaped(bytes: &[u8]) -> Vec<u8> {
    let mut escaped = Vec::new();
    for &byte in bytes {
        escaped.push(byte);
        if byte == IAC {
            escaped.push(IAC);
        }
    }
    escaped
}

fn parse_subnegotiation(option: u8, payload: &[u8]) -> Option<Frame> {
    if !matches!(option, TTYPE | NAWS | CHARSET | GMCP) {
        return None;
    }
    let payload = match (option, payload) {
        (CHARSET, [CHARSET_REQUEST, offer @ ..]) => {
            [&[CHARSET_REQUEST], without_translation_table(offer)].concat()
        }
        _ => payload.to_vec(),
    };
    let mut whole = BytesMut::new();
    super::encoding::subnegotiate(option, payload, &mut whole);
    parse(whole)
}

/// A request may begin by saying that it would take a table, and in which version. RFC 2066 spells that both ways.
fn without_translation_table(offer: &[u8]) -> &[u8] {
    let after = offer
        .strip_prefix(b"[TTABLE]")
        .or_else(|| offer.strip_prefix(b"[TTABLE ]"));
    match after {
        Some([_version, names @ ..]) => names,
        _ => offer,
    }
}

fn parse(mut whole: BytesMut) -> Option<Frame> {
    // nectar steps over what it takes the command's length to be, which can be one too many.
    whole.extend_from_slice(&[0]);
    TelnetCodec::new(0)
        .decode(&mut whole)
        .ok()
        .flatten()
        .map(Frame::Telnet)
}

#[cfg(test)]
#[path = "framer_tests.rs"]
mod tests;
