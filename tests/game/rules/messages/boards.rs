use super::*;

#[test]
fn posts_and_replies_are_unread_until_read_or_skipped() {
    let mut table = game();
    let news = reads(&mut table, "Bob", "Ann", &["+bbpost 2/Hat=Lost."]);
    assert_eq!(news, "Ann has posted on General ('boards 2/1'): Hat");
    does(&mut table, "Ann", &["+bbpost plots/Wolves=Seen."]);
    told(&mut table, "Ann", "+bbscan", "no unread posts");
    assert_has(
        &on_return(&mut table, "Bob", Role::Player),
        "two unread posts on General and Plots",
    );
    told(
        &mut table,
        "Bob",
        "+bbread",
        "2. General (one post, one unread)",
    );
    told(&mut table, "Bob", "+bbnext", "General 2/1: Hat");
    assert_has(
        &reads(&mut table, "Ann", "Bob", &["boards reply Found."]),
        "Bob has replied",
    );
    told(
        &mut table,
        "Ann",
        "+bbread 2",
        "1. Ann, 9 Sep (unread, one reply): Hat",
    );
    told(&mut table, "Ann", "+bbread 2/1", "Reply 1, from Bob");
    told(
        &mut table,
        "Bob",
        "+bbscan",
        "Plots has one unread post (3/1).",
    );
    does(&mut table, "Bob", &["+bbcatchup all", "+bbleave 2"]);
    assert_eq!(
        reads(&mut table, "Bob", "Ann", &["+bbpost 2/Cap=Lost."]),
        ""
    );
    table.restart();
    told(&mut table, "Bob", "+bbnext", "no unread posts");
}

#[test]
fn a_long_thread_opens_at_what_is_new() {
    let mut table = game();
    does(&mut table, "Ann", &["boards post 2/Count=Go"]);
    does(&mut table, "Ann", &["boards reply 2/1=More"; 12]);
    told(
        &mut table,
        "Bob",
        "boards next",
        "'boards 2/1 page 2' shows the next",
    );
    told(&mut table, "Bob", "boards next", "Reply 12,");
    told(&mut table, "Bob", "boards next", "no unread");
}

#[test]
fn roles_decide_who_reads_and_writes() {
    let mut table = game();
    assert_eq!(
        reads(&mut table, "Ann", "Sam", &["boards post staff/Plan=Secret"]),
        ""
    );
    for command in [
        "boards 4",
        "boards 4/1",
        "boards post 4/a=b",
        "boards catchup 4",
        "boards remove 4/1",
    ] {
        told(&mut table, "Ann", command, "no board");
    }
    not_told(&mut table, "Ann", "boards", "Staff");
    told(&mut table, "Ann", "boards post 1/a=b", "not write");
    told(
        &mut table,
        "Sam",
        "boards create Market=Wares",
        "Only an admin",
    );
    does(
        &mut table,
        "Rita",
        &[
            "boards create Market=Wares",
            "boards set market/write=admins",
            "boards post 5/Ale=Cheap",
        ],
    );
    told(&mut table, "Sam", "boards reply 5/1=b", "not write");
    told(&mut table, "Rita", "boards destroy 5", "would be lost");
    does(&mut table, "Rita", &["boards destroy 5=Market"]);
    assert_eq!(copies(&table, "Cheap"), 0);
}

#[test]
fn only_its_writer_edits_a_post_and_staff_can_remove_it() {
    let mut table = game();
    does(
        &mut table,
        "Ann",
        &["boards post 2/Hat=A red hat", "+bbedit 2/1=red/blue"],
    );
    does(
        &mut table,
        "Bob",
        &["boards reply 2/1=Rude", "boards reply 2/1=Kind"],
    );
    told(
        &mut table,
        "Rita",
        "boards edit 2/1=x",
        "only what you wrote",
    );
    told(
        &mut table,
        "Ann",
        "boards remove 2/1.1",
        "only what you wrote",
    );
    told(&mut table, "Cai", "boards 2/1", "(edited).\n| A blue hat");
    does(&mut table, "Sam", &["boards remove 2/1.1"]);
    told(
        &mut table,
        "Bob",
        "mail next",
        "The staff have removed 2/1.1",
    );
    does(&mut table, "Ann", &["+bbremove 2/1"]);
    let left = answer(&mut table, "Cai", "boards 2/1");
    assert_has(&left, "Reply 2, from Bob");
    assert_lacks(&left, "Rude");
    assert_eq!(copies(&table, "blue hat"), 0);
}

#[test]
fn a_block_hides_posts_without_showing_which_older_ones_share_an_account() {
    let mut table = game();
    does(&mut table, "Sam", &["boards post 1/Rules=Be kind"]);
    does(
        &mut table,
        "Bob",
        &[
            "boards post 2/Bobs=x",
            "character new Dot",
            "character play dot",
            "boards post 2/Earlier=x",
        ],
    );
    does(&mut table, "Ann", &["block bob", "block sam"]);
    assert_eq!(
        reads(&mut table, "Ann", "Bob", &["boards post 2/Later=x"]),
        ""
    );
    assert_eq!(
        answer(&mut table, "Ann", "boards 2"),
        "General has one post. 'boards 2/NUMBER' reads one.\n2. Dot, 9 Sep (unread): Earlier"
    );
    told(&mut table, "Ann", "boards 1/1", "Be kind");
    does(&mut table, "Ann", &["boards post 2/Anns=x"]);
    told(&mut table, "Bob", "boards reply 2/4=x", "no such post");
}

#[test]
fn old_posts_make_way_but_pinned_ones_and_a_flooders_neighbours_stay() {
    let mut table = game();
    does(&mut table, "Ann", &["boards post 2/Old=Old"]);
    does(
        &mut table,
        "Sam",
        &["boards post 2/Pinned=Pinned", "boards pin 2/2"],
    );
    does(&mut table, "Sam", &["boards post 2/Flood=Flood"; 510]);
    assert_eq!(copies(&table, "Flood"), 499);
    told(&mut table, "Bob", "boards 2/1", "Old");
    told(
        &mut table,
        "Bob",
        "boards 2",
        "reads one.\n2. Sam, 9 Sep (unread, pinned)",
    );
    told(&mut table, "Bob", "boards 2", "old posts make way");
}
