//! Negotiation, after RFC 1143. Nothing waits for an answer, and no answer is answered.

use bytes::{Bytes, BytesMut};
use nectar::constants::{CHARSET, ECHO, EOR, GA, GMCP, IAC, MCCP2, MSSP, NAWS, TELOPT_EOR};
use nectar::event::TelnetEvent;
use nectar::subnegotiation::SubnegotiationType as Sub;

use super::Charset;
use super::encoding::{TTYPE, encode, subnegotiate};
use super::handed::HandedOptions;
use crate::config::Protocols;

const MTTS_ANSI: u32 = 1;
const MTTS_SCREEN_READER: u32 = 64;
/// By custom the answers are the client's name, its terminal, and its MTTS bits.
const TERMINAL_QUESTIONS: u8 = 3;
const COLOUR_TERMINALS: [&str; 14] = [
    "ansi",
    "color",
    "xterm",
    "linux",
    "screen",
    "tmux",
    "rxvt",
    "putty",
    "alacritty",
    "foot",
    "mudlet",
    "mushclient",
    "potato",
    "vt100",
];
const OFFERED_CHARSETS: [Charset; 3] = [Charset::Utf8, Charset::Latin1, Charset::Ascii];

/// Which end performs an option.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Server,
    Client,
}

impl Side {
    fn say(self, yes: bool, option: u8, out: &mut BytesMut) {
        let verb = match (self, yes) {
            (Self::Server, true) => TelnetEvent::Will,
            (Self::Server, false) => TelnetEvent::Wont,
            (Self::Client, true) => TelnetEvent::Do,
            (Self::Client, false) => TelnetEvent::Dont,
        };
        encode(verb(option.into()), out);
    }
}

/// CHARSET is offered both ways, since some clients take only one of them.
const KNOWN: [(Side, u8); 8] = [
    (Side::Client, NAWS),
    (Side::Client, TTYPE),
    (Side::Server, GMCP),
    (Side::Server, MSSP),
    (Side::Server, MCCP2),
    (Side::Server, TELOPT_EOR),
    (Side::Server, CHARSET),
    (Side::Client, CHARSET),
];

/// How far one option has been agreed.
#[derive(Clone, Copy, PartialEq)]
enum OptionState {
    Unavailable,
    Offered,
    On,
    Off,
}

/// What the client has said of itself.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Terminal {
    /// In columns, if it has said.
    pub width: Option<u16>,
    /// Whether it shows ANSI colours.
    pub colour: bool,
    /// Whether its text is read aloud.
    pub screen_reader: bool,
    /// UTF-8, unless another was agreed.
    pub charset: Charset,
}

/// What a client has asked for that negotiation alone cannot give.
#[derive(Debug, PartialEq)]
pub enum OptionRequest {
    Gmcp(Bytes),
    Listing,
    StartCompressing,
    StopCompressing,
}

/// The state of one connection's negotiation.
pub struct TelnetOptions {
    /// What has been learnt so far.
    pub terminal: Terminal,
    states: [OptionState; KNOWN.len()],
    terminal_answers: u8,
    asked_for_charset: bool,
    awaits_charset: bool,
    hiding_input: bool,
}

impl TelnetOptions {
    pub fn offer(protocols: Protocols, out: &mut BytesMut) -> Self {
        let states = KNOWN.map(|(side, option)| {
            let available = match option {
                GMCP => protocols.gmcp,
                MSSP => protocols.mssp,
                MCCP2 => protocols.mccp2,
                _ => true,
            };
            if !available {
                return OptionState::Unavailable;
            }
            side.say(true, option, out);
            OptionState::Offered
        });
        Self {
            terminal: Terminal::default(),
            states,
            terminal_answers: 0,
            asked_for_charset: false,
            awaits_charset: false,
            hiding_input: false,
        }
    }

    pub fn hand_over(&self) -> HandedOptions {
        let Self {
            terminal,
            states,
            terminal_answers,
            asked_for_charset,
            awaits_charset,
            hiding_input,
        } = *self;
        let mut handed = HandedOptions {
            width: terminal.width,
            colour: terminal.colour,
            screen_reader: terminal.screen_reader,
            charset: terminal.charset.name().to_owned(),
            terminal_answers,
            asked_for_charset,
            awaits_charset,
            hiding_input,
            ..HandedOptions::default()
        };
        for ((side, option), state) in KNOWN.into_iter().zip(states) {
            let lists = match side {
                Side::Server => &mut handed.server,
                Side::Client => &mut handed.client,
            };
            match state {
                OptionState::Unavailable => {}
                OptionState::Offered => lists.offered.push(option),
                OptionState::On => lists.on.push(option),
                OptionState::Off => lists.off.push(option),
            }
        }
        handed
    }

    pub fn take_over(handed: &HandedOptions) -> Self {
        let states = KNOWN.map(|(side, option)| {
            let lists = match side {
                Side::Server => &handed.server,
                Side::Client => &handed.client,
            };
            if lists.on.contains(&option) {
                OptionState::On
            } else if lists.off.contains(&option) {
                OptionState::Off
            } else if lists.offered.contains(&option) {
                OptionState::Offered
            } else {
                OptionState::Unavailable
            }
        });
        Self {
            terminal: Terminal {
                width: handed.width,
                colour: handed.colour,
                screen_reader: handed.screen_reader,
                charset: Charset::named(handed.charset.as_bytes()).unwrap_or_default(),
            },
            states,
            terminal_answers: handed.terminal_answers,
            asked_for_charset: handed.asked_for_charset,
            awaits_charset: handed.awaits_charset,
            hiding_input: handed.hiding_input,
        }
    }

    pub fn has_gmcp(&self) -> bool {
        self.is_on(Side::Server, GMCP)
    }

    /// What tells the client that the text before it is a prompt.
    pub fn end_of_prompt(&self) -> [u8; 2] {
        [
            IAC,
            if self.is_on(Side::Server, TELOPT_EOR) {
                EOR
            } else {
                GA
            },
        ]
    }

    pub fn is_hiding_input(&self) -> bool {
        self.hiding_input
    }

    /// A client stops showing what is typed when the server offers to, which this one then does not.
    /// Several clients never acknowledge the change, so it takes effect unanswered.
    pub fn hide_input(&mut self, hide: bool, out: &mut BytesMut) {
        if std::mem::replace(&mut self.hiding_input, hide) != hide {
            Side::Server.say(hide, ECHO, out);
        }
    }

    pub fn receive(&mut self, event: TelnetEvent, out: &mut BytesMut) -> Option<OptionRequest> {
        match event {
            TelnetEvent::Do(option) => self.enable(Side::Server, option.into(), out),
            TelnetEvent::Will(option) => self.enable(Side::Client, option.into(), out),
            TelnetEvent::Dont(option) => self.disable(Side::Server, option.into(), out),
            TelnetEvent::Wont(option) => self.disable(Side::Client, option.into(), out),
            TelnetEvent::Subnegotiate(subnegotiation) => self.learn(subnegotiation, out),
            _ => None,
        }
    }

    fn is_on(&self, side: Side, option: u8) -> bool {
        slot(side, option).is_some_and(|slot| self.states[slot] == OptionState::On)
    }

    fn available_slot(&self, side: Side, option: u8) -> Option<usize> {
        slot(side, option).filter(|&slot| self.states[slot] != OptionState::Unavailable)
    }

    fn enable(&mut self, side: Side, option: u8, out: &mut BytesMut) -> Option<OptionRequest> {
        let Some(slot) = self.available_slot(side, option) else {
            // This also answers the TIMING-MARK without which telnet shows nothing after Ctrl-C.
            if !(self.hiding_input && (side, option) == (Side::Server, ECHO)) {
                side.say(false, option, out);
            }
            return None;
        };
        match std::mem::replace(&mut self.states[slot], OptionState::On) {
            OptionState::On => return None,
            OptionState::Off => side.say(true, option, out),
            _ => {}
        }
        match option {
            TTYPE => ask_for_terminal(out),
            CHARSET if !std::mem::replace(&mut self.asked_for_charset, true) => {
                let names = OFFERED_CHARSETS.map(|charset| Bytes::from(charset.name()));
                self.awaits_charset = true;
                encode(
                    TelnetEvent::Subnegotiate(Sub::CharsetRequest(names.into())),
                    out,
                );
            }
            MSSP => return Some(OptionRequest::Listing),
            MCCP2 => return Some(OptionRequest::StartCompressing),
            _ => {}
        }
        None
    }

    fn disable(&mut self, side: Side, option: u8, out: &mut BytesMut) -> Option<OptionRequest> {
        let slot = self.available_slot(side, option)?;
        if std::mem::replace(&mut self.states[slot], OptionState::Off) != OptionState::On {
            return None;
        }
        side.say(false, option, out);
        (option == MCCP2).then_some(OptionRequest::StopCompressing)
    }

    fn learn(&mut self, subnegotiation: Sub, out: &mut BytesMut) -> Option<OptionRequest> {
        match subnegotiation {
            Sub::WindowSize(width, _) => self.terminal.width = (width > 0).then_some(width),
            Sub::CharsetAccepted(name) => {
                self.awaits_charset = false;
                self.terminal.charset = Charset::named(&name)?;
            }
            Sub::CharsetRejected => self.awaits_charset = false,
            // When two requests cross, RFC 2066 has the server refuse and the client answer.
            Sub::CharsetRequest(_) if self.awaits_charset => {
                self.awaits_charset = false;
                encode(TelnetEvent::Subnegotiate(Sub::CharsetRejected), out);
            }
            Sub::CharsetRequest(names) => {
                let best = names
                    .into_iter()
                    .filter_map(|name| Some((Charset::named(&name)?, name)))
                    .min();
                let mut answer = Sub::CharsetRejected;
                if let Some((charset, name)) = best {
                    self.terminal.charset = charset;
                    answer = Sub::CharsetAccepted(name);
                }
                encode(TelnetEvent::Subnegotiate(answer), out);
            }
            Sub::Unknown(option, payload) => match option.into() {
                TTYPE => self.learn_terminal(payload.strip_prefix(&[0])?, out),
                GMCP if self.has_gmcp() => return Some(OptionRequest::Gmcp(payload)),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn learn_terminal(&mut self, name: &[u8], out: &mut BytesMut) {
        let name = String::from_utf8_lossy(name).to_ascii_lowercase();
        if let Some(bits) = name
            .strip_prefix("mtts ")
            .and_then(|bits| bits.parse::<u32>().ok())
        {
            self.terminal.colour = bits & MTTS_ANSI != 0;
            self.terminal.screen_reader = bits & MTTS_SCREEN_READER != 0;
            return;
        }
        self.terminal.colour |= COLOUR_TERMINALS.iter().any(|known| name.contains(known));
        self.terminal_answers = self.terminal_answers.saturating_add(1);
        if self.terminal_answers < TERMINAL_QUESTIONS {
            ask_for_terminal(out);
        }
    }
}

fn slot(side: Side, option: u8) -> Option<usize> {
    KNOWN.iter().position(|known| *known == (side, option))
}

fn ask_for_terminal(out: &mut BytesMut) {
    subnegotiate(TTYPE, &[1][..], out);
}

#[cfg(test)]
mod tests {
    use tokio_util::codec::Decoder;

    use super::super::{Frame, Framer};
    use super::*;

    fn offered() -> TelnetOptions {
        TelnetOptions::offer(
            Protocols {
                gmcp: false,
                mssp: false,
                mccp2: false,
            },
            &mut BytesMut::new(),
        )
    }

    fn answer(options: &mut TelnetOptions, bytes: &[u8]) -> Vec<u8> {
        let (mut framer, mut bytes, mut out) = (
            Framer::new(100, 100),
            BytesMut::from(bytes),
            BytesMut::new(),
        );
        while let Some(Frame::Telnet(event)) = framer.decode(&mut bytes).unwrap() {
            options.receive(event, &mut out);
        }
        out.to_vec()
    }

    #[test]
    fn an_agreement_is_not_answered_however_often_it_comes() {
        assert_eq!(
            answer(
                &mut offered(),
                b"\xff\xfb\x1f\xff\xfb\x1f\xff\xfe\x19\xff\xfe\x19\xff\xfc\x63"
            ),
            b""
        );
    }

    #[test]
    fn what_was_not_offered_is_refused_each_time() {
        let asked = b"\xff\xfd\x06\xff\xfd\x06\xff\xfd\x01\xff\xfb\x03\xff\xfd\xc9";
        assert_eq!(
            answer(&mut offered(), asked),
            b"\xff\xfc\x06\xff\xfc\x06\xff\xfc\x01\xff\xfe\x03\xff\xfc\xc9"
        );
    }

    #[test]
    fn colour_is_only_for_terminals_that_claim_it() {
        for (names, colour, screen_reader) in [
            (&["TINTIN++", "xterm-256color", "MTTS 271"][..], true, false),
            (&["TINYFUGUE", "ANSI-ATTR", "ANSI"], true, false),
            (&["Potato", "Potato", "Potato"], true, false),
            (&["VT100", "VT100", "VT100"], true, false),
            (&["dumb", "dumb", "dumb"], false, false),
            (&["MUDLET", "ANSI-TRUECOLOR", "MTTS 68"], false, true),
        ] {
            let mut options = offered();
            let mut asked = answer(&mut options, b"\xff\xfb\x18");
            for name in names {
                assert_eq!(asked, b"\xff\xfa\x18\x01\xff\xf0");
                asked = answer(
                    &mut options,
                    &[b"\xff\xfa\x18\x00", name.as_bytes(), b"\xff\xf0"].concat(),
                );
            }
            assert_eq!(asked, b"");
            assert_eq!(
                (options.terminal.colour, options.terminal.screen_reader),
                (colour, screen_reader)
            );
        }
    }

    #[test]
    fn a_request_that_crosses_the_servers_is_refused_and_the_answer_holds() {
        let mut options = offered();
        answer(&mut options, b"\xff\xfd\x2a");
        assert_eq!(
            answer(&mut options, b"\xff\xfa\x2a\x01;US-ASCII\xff\xf0"),
            b"\xff\xfa\x2a\x03\xff\xf0"
        );
        assert_eq!(options.terminal.charset, Charset::Utf8);
        answer(&mut options, b"\xff\xfa\x2a\x02ISO-8859-1\xff\xf0");
        assert_eq!(options.terminal.charset, Charset::Latin1);
    }

    #[test]
    fn a_request_that_would_take_a_table_is_answered_by_name() {
        for table in ["[TTABLE]", "[TTABLE ]"] {
            let request = [
                b"\xff\xfa\x2a\x01",
                table.as_bytes(),
                b"\x01;KOI8-R;cp1252\xff\xf0",
            ];
            assert_eq!(
                answer(&mut offered(), &request.concat()),
                b"\xff\xfa\x2a\x02cp1252\xff\xf0"
            );
        }
    }

    #[test]
    fn either_end_may_propose_a_character_set() {
        let mut options = offered();
        let asked = answer(
            &mut options,
            b"\xff\xfd\x2a\xff\xfb\x2a\xff\xfa\x2a\x02iso-8859-1\xff\xf0",
        );
        assert_eq!(asked, b"\xff\xfa\x2a\x01 UTF-8 ISO-8859-1 US-ASCII\xff\xf0");
        assert_eq!(options.terminal.charset, Charset::Latin1);
        assert_eq!(
            answer(&mut options, b"\xff\xfa\x2a\x01;KOI8-R\xff\xf0"),
            b"\xff\xfa\x2a\x03\xff\xf0"
        );
        assert_eq!(
            answer(&mut options, b"\xff\xfa\x2a\x01;US-ASCII;utf-8\xff\xf0"),
            b"\xff\xfa\x2a\x02utf-8\xff\xf0"
        );
        assert_eq!(options.terminal.charset, Charset::Utf8);
    }
}
