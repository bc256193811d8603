//! Browsers, which lose their connections and come back with their tokens.

use super::rig::*;
use crate::resuming::{Page, WEB};
use crate::support::*;

#[test]
fn a_page_comes_back_to_what_it_missed_and_its_password_is_still_withheld() {
    let server = start("", WEB);
    drop(server.create("Ann"));
    let mut bob = server.create("Bob");
    let (mut ann, token) = Page::log_in(&server, "Ann");
    ann.run(1, "look");
    bob.run("say Just before.");
    upgrade(&server);
    assert_lacks(&ann.0.rest(), "connect again");
    bob.run("say Just after.");

    let mut ann = Page::resume_after(&server, &token, 1, 0);
    let missed = ann.0.until("Just after.");
    assert_eq!(missed.matches("Just before.").count(), 1);
    assert_eq!(ann.run(2, &format!("say {PASSWORD}"))["private"], true);
    assert_eq!(bob.run(""), "");
}

#[test]
fn a_page_whose_link_has_just_gone_holds_nothing_up() {
    let server = start("", WEB);
    drop(server.create("Ann"));
    let (ann, token) = Page::log_in(&server, "Ann");
    drop(ann);
    upgrade(&server);
    Page::resume(&server, &token, 1).wait_for("Entered");
}

#[test]
fn a_page_that_has_logged_out_stays_out() {
    let server = start("", WEB);
    drop(server.create("Ann"));
    let (mut ann, token) = Page::log_in(&server, "Ann");
    ann.0.send("quit\r\n");
    ann.wait_for("Ended");
    upgrade(&server);
    Page::resume(&server, &token, 1).wait_for("Ended");
}
