use nectar::option::TelnetOption;
use nectar::subnegotiation::SubnegotiationType;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const LIMIT: usize = 64;

/// What each client really sent: its answer to our offers, then "say héllo" and "lox<DEL>ok".
const RECORDED: [(&str, &[u8]); 5] = [
    (
        "tintin++",
        b"\xff\xfb\x1f\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0\xff\xfb\x18\xff\xfe\xc9\xff\xfd\x56\xff\xfd\x19\xff\xfd\x2a\
          \xff\xfa\x18\x00TINTIN++\xff\xf0\xff\xfa\x18\x00MTTS 271\xff\xf0\xff\xfa\x2a\x02UTF-8\xff\xf0\
          say h\xc3\xa9llo\r\nlook\r\n\xff\xfa\x1f\x00\xff\xff\x00\x28\xff\xf0",
    ),
    (
        "telnet",
        b"\xff\xfb\x1f\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0\xff\xfb\x18\xff\xfe\xc9\xff\xfe\x46\xff\xfe\x56\xff\xfe\x19\
          \xff\xfe\x2a\xff\xfc\x2a\xff\xfa\x18\x00XTERM-256COLOR\xff\xf0say h\xc3\xa9llo\r\nlook\r\n\xff\xf4\xff\xfd\x06\x04",
    ),
    ("telnet, key by key", b"\xff\xfd\x03\xff\xfd\x01say h\xc3\xa9llo\r\x00lox\x7fok\r\x00\x03\x04"),
    (
        "plink",
        b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03\
          \xff\xfa\x1f\x00\x50\x00\x18\xff\xf0\xff\xfa\x18\x00XTERM\xff\xf0say h\xc3\xa9llo\nlook\n",
    ),
    (
        "telnetlib3",
        b"\xff\xfd\xc9\xff\xfa\xc9Core.Hello {\"client\":\"telnetlib3\",\"version\":\"5.0.3\"}\xff\xf0\
          \xff\xfa\x2a\x02UTF-8\xff\xf0say h\xc3\xa9llo\rlox\x7fok\r",
    ),
];

fn frames<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Frame> {
    let mut framer = Framer::new(LIMIT, LIMIT);
    let mut frames = Vec::new();
    for read in reads {
        let mut read = BytesMut::from(read);
        frames.extend(std::iter::from_fn(|| framer.decode(&mut read).unwrap()));
        assert!(
            read.is_empty()
                && framer.line.bytes.len() <= LIMIT
                && framer.payload.bytes.len() <= LIMIT
        );
    }
    frames
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let line = |frame| {
        if let Frame::Line(line) = frame {
            Some(line)
        } else {
            None
        }
    };
    frames([bytes]).into_iter().filter_map(line).collect()
}

#[test]
fn real_clients_are_understood_wherever_their_bytes_are_split() {
    for (client, bytes) in RECORDED {
        assert_eq!(lines(bytes), ["say héllo", "look"], "{client}");
        for at in 0..bytes.len() {
            assert_eq!(
                frames([&bytes[..at], &bytes[at..]]),
                frames([bytes]),
                "{client} at {at}"
            );
        }
    }
}

#[test]
fn every_line_end_ends_one_line() {
    assert_eq!(
        lines(b"a\r\nb\nc\r\0d\re\r\n\r\n\n"),
        ["a", "b", "c", "d", "e", "", ""]
    );
}

#[test]
fn erasing_removes_whole_characters_and_other_controls_are_dropped() {
    assert_eq!(
        lines("hé\x08i😀\x7f\x1b\x07\u{9b}\tx\n\x08\x08y\n".as_bytes()),
        ["hi x", "y"]
    );
    assert_eq!(
        lines(b"oops\xff\xf8ab\xff\xf7\xff\xf9\xff\xef\xff\xf1\n"),
        ["a"]
    );
}

#[test]
fn a_long_line_is_refused_whole_and_the_next_is_kept() {
    let (fits, over) = ("x".repeat(LIMIT), "x".repeat(LIMIT + 1));
    let got = frames([format!("{fits}\n{over}\x08\x08\nok\n").as_bytes()]);
    assert_eq!(
        got,
        [Frame::Line(fits), Frame::TooLong, Frame::Line("ok".into())]
    );
}

#[test]
fn a_window_of_255_columns_is_read_whether_or_not_it_is_doubled() {
    for bytes in [
        &b"\xff\xfa\x1f\x00\xff\xff\x00\x28\xff\xf0"[..],
        b"\xff\xfa\x1f\x00\xff\x00\x28\xff\xf0",
    ] {
        assert_eq!(
            frames([bytes]),
            [Frame::Telnet(TelnetEvent::Subnegotiate(
                SubnegotiationType::WindowSize(255, 40)
            ))]
        );
    }
}

#[test]
fn a_bad_subnegotiation_leaves_the_next_line_clean() {
    let huge = [&b"\xff\xfa\xc9"[..], &[b'x'; 10 * LIMIT], b"\n\xff\xf0"].concat();
    for bad in [
        &b"\xff\xfa\x22\x01\xff\xf0"[..],
        b"\xff\xfa\x1f\x01\xff\xf0",
        b"\xff\xfa\x18\x00never closed\r\n",
        &huge,
    ] {
        assert_eq!(frames([bad, b"look\n"]), [Frame::Line("look".into())]);
    }
    assert_eq!(
        frames([&b"\xff\xfa\x18x\xff\xfb\x1f"[..]]),
        [Frame::Telnet(TelnetEvent::Will(TelnetOption::NAWS))]
    );
}

fn telling_bytes() -> impl Strategy<Value = Vec<u8>> {
    let single = [
        IAC, SB, SE, WILL, DO, NAWS, TTYPE, CHARSET, GMCP, 0, 1, 2, 8, b'\r', b'\n', b'a', 0xC3,
        0xA9,
    ];
    let piece = prop_oneof![
        any::<u8>().prop_map(|byte| vec![byte]),
        prop::sample::select(single.to_vec()).prop_map(|byte| vec![byte]),
        prop::sample::select(single.to_vec()).prop_map(|option| vec![IAC, SB, option]),
        Just(vec![IAC, SE]),
        Just(vec![b'x'; LIMIT / 2]),
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_split_of_any_bytes_decodes_alike(bytes in telling_bytes(), read_size in 1..20usize) {
        prop_assert_eq!(frames(bytes.chunks(read_size)), frames([&bytes[..]]));
        prop_assert!(!lines(&bytes).concat().contains(char::is_control));
    }
}
