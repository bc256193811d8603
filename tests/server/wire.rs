use crate::support::*;

const LONG_SPEECH: &str =
    "say alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november";

#[test]
fn one_line_reaches_each_client_in_its_own_shape() {
    let server = Server::new();
    let [mut plain, mut narrow, mut colour, mut reader] =
        ["Ann", "Bob", "Cy", "Di"].map(|name| server.create(name));
    narrow.send(b"\xff\xfb\x1f\xff\xfa\x1f\x00\x1e\x00\x18\xff\xf0");
    colour.send(b"\xff\xfb\x18\xff\xfa\x18\x00XTERM\xff\xf0");
    reader.send(b"\xff\xfb\x18\xff\xfa\x18\x00MTTS 69\xff\xf0");
    let mut speaker = server.create("Ed");
    let mut hear =
        || [&mut plain, &mut narrow, &mut colour, &mut reader].map(|client| client.run(""));
    hear();
    speaker.run(LONG_SPEECH);
    let heard = hear();

    let widest = heard
        .each_ref()
        .map(|text| text.lines().map(str::len).max().unwrap());
    assert!(
        (70..=80).contains(&widest[0]) && widest[1] <= 30 && widest[3] > 80,
        "{heard:?}"
    );
    assert_eq!(
        heard.each_ref().map(|text| text.contains('\x1b')),
        [false, false, true, false]
    );
    assert_has(&heard[0], "\r\n  ");
}

#[test]
fn latin_1_is_read_and_written_once_it_is_agreed() {
    let server = Server::new();
    let (mut old, mut new) = (server.create("Ann"), server.create("Bob"));
    old.send(b"\xff\xfd\x2a\xff\xfa\x2a\x02ISO-8859-1\xff\xf0say 1 caf\xe9 \xff\xff\r\n");
    old.bytes_until(b"1 caf\xe9 \xff\xff");
    new.until("1 café ÿ");
}

#[test]
fn only_prompts_are_marked_and_by_eor_if_the_client_takes_it() {
    let server = Server::new();
    let mut ann = server.client();
    ann.bytes_until(b"Name: \xff\xf9");
    ann.send(b"\xff\xfd\x19\r\n");
    ann.bytes_until(b"Name: \xff\xef");
    ann.send(format!("create Ann {PASSWORD}\r\nlook\r\nnorth\r\n"));
    assert!(!ann.bytes_until(b"Weeds").contains(&0xFF));
}

#[test]
fn every_ctrl_c_is_answered() {
    let server = Server::new();
    let mut ann = server.create("Ann");
    for _ in 0..2 {
        ann.send(b"half a li\xff\xf4\xff\xfd\x06");
        ann.bytes_until(b"\xff\xfc\x06");
    }
    assert_has(&ann.run("look"), "Low beams");
}
