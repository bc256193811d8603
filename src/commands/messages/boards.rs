//! Reading the boards.

use super::board_keeping::keep_boards;
use super::board_naming::{PostAddress, board_named, open_board, post_on};
use super::board_posting::{Amendment, MOST_POSTINGS, edit, pin, post, remove, reply};
use super::showing::{
    ListRow, ThreadPage, all_marks, in_brackets, listing, name_of, save_marks, titled, under,
    with_day, zone_of,
};
use super::typed::{answer_with, order_in, without_page};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{cardinal, counted};
use crate::messages::{BoardList, Missive, ReadMarks, keys, load};
use crate::narration::lines;
use crate::resolve::Refusal;
use crate::rules::messages::{BoardReading, MessageReader, unread_boards};
use crate::text::Style;
use crate::world::Role;

pub(in crate::commands) const BOARDS: &[Verb] = &[Verb {
    names: &["boards", "bb", "bbs", "forum"],
    usage: "boards [BOARD|BOARD/POST|next|scan]\nboards post BOARD/TITLE=TEXT\nboards reply [BOARD/POST=]TEXT\n\
            boards edit|retitle BOARD/POST=TEXT\nboards replace BOARD/POST=OLD/NEW\nboards remove BOARD/POST\n\
            boards catchup [BOARD]\nboards leave|join BOARD",
    help: "Public notices, out of character. 'boards 2' lists a board, 'boards 2/5' reads a post, and 2/5.1 is its first \
           reply. 'boards next' reads what is new. You can edit or remove what you wrote, and leave a board to hear no \
           more of it. '%r' starts a new paragraph.\n\
           A board keeps 500 posts and replies. Past that the posts that have been silent longest make way, first those \
           of anyone who has written more than a hundred. Staff can 'boards pin' a post, so that it stays, and remove \
           any. An admin can 'boards create NAME=PURPOSE', 'boards set BOARD/name|purpose|read|write=VALUE' and \
           'boards destroy BOARD'.",
    handler: Handler::Run(|context, command| answer_with(context, command, boards)),
}];

/// A scan names no more of one board's unread posts.
const MOST_SCANNED: usize = 10;

fn boards(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let reader = MessageReader::of(context, command.actor);
    let (order, rest) = order_in(command.rest);
    match &*order {
        "" | "list" => overview(context, &reader),
        "read" if rest.is_empty() => overview(context, &reader),
        "read" => show(context, command, &reader, rest),
        "next" | "new" => next(context, command, &reader, rest),
        "scan" => scan(context, &reader),
        "catchup" => catch_up(context, &reader, rest),
        "leave" => follow(context, command, rest, false),
        "join" => follow(context, command, rest, true),
        "post" => post(context, command, rest),
        "reply" => reply(context, command, rest),
        "edit" => edit(context, command, rest, Amendment::Text),
        "retitle" => edit(context, command, rest, Amendment::Title),
        "replace" => edit(context, command, rest, Amendment::Words),
        "remove" | "delete" => remove(context, command, rest),
        "pin" => pin(context, command, rest, true),
        "unpin" => pin(context, command, rest, false),
        "create" | "set" | "destroy" => keep_boards(context, command, &order, rest),
        _ => show(context, command, &reader, command.rest),
    }
}

fn staff_of(role: Role) -> &'static str {
    match role {
        Role::Player | Role::Storyteller => "staff",
        Role::Builder => "builders",
        Role::Admin => "admins",
    }
}

fn overview(context: &Context, reader: &MessageReader) -> Result<String, Refusal> {
    let list: BoardList = load(&context.archive, keys::BOARDS)?;
    let mut rows = Vec::new();
    for reading in
        BoardReading::load_all(context, reader, &list.boards, &all_marks(context, reader)?)?
    {
        let board = &reading.board;
        let mut notes = vec![match reading
            .reader
            .threads(&context.world, &reading.threads)
            .len()
        {
            0 => "empty".to_owned(),
            count => counted(count, "post"),
        }];
        match reading.unread(&context.world).len() {
            _ if reader.has_left(&context.world, board) => notes.push("left".to_owned()),
            0 => {}
            count => notes.push(format!("{} unread", cardinal(count))),
        }
        if board.readers > Role::Player {
            notes.push(format!("{} only", staff_of(board.readers)));
        }
        if board.writers > board.readers {
            notes.push(format!("written by {}", staff_of(board.writers)));
        }
        let name = Style::Title.paint(&board.name);
        rows.push(format!(
            "{}. {name}{}: {}",
            board.number,
            in_brackets(&notes),
            Style::Authored.paint(&board.purpose)
        ));
    }
    if rows.is_empty() {
        return Ok("There are no boards.".to_owned());
    }
    rows.push("'boards NUMBER' lists the posts on one.".to_owned());
    Ok(lines(rows))
}

fn show(
    context: &mut Context,
    command: &Command,
    reader: &MessageReader,
    typed: &str,
) -> Result<String, Refusal> {
    let (typed, page) = without_page(typed);
    match (PostAddress::read(typed), typed.split_once('/')) {
        (Some(address), _) => {
            let reading = open_board(context, reader, address.board)?;
            read(context, command, reading, address.post, page)
        }
        (None, Some((board, "u" | "U" | "unread"))) => next(context, command, reader, board),
        (None, Some(_)) => Err("Give a board and one post: 'boards 2/5'.".into()),
        (None, None) => list(context, command, &open_board(context, reader, typed)?, page),
    }
}

fn list(
    context: &Context,
    command: &Command,
    reading: &BoardReading,
    page: Option<usize>,
) -> Result<String, Refusal> {
    let world = &context.world;
    let BoardReading {
        board,
        reader,
        threads,
        marks,
    } = reading;
    let mut posts = reader.threads(world, threads);
    if posts.is_empty() {
        return Ok(format!("Nothing has been posted on {}.", board.name));
    }
    posts.sort_by_key(|post| (post.is_kept, post.number));
    let mut rows = Vec::new();
    for post in posts.iter().rev() {
        let mut row = ListRow::with_replies(world, reader, marks, post);
        if post.is_kept {
            row.notes.push("pinned".to_owned());
        }
        rows.push(row);
    }
    let zone = zone_of(world, command.me());
    let again = format!("boards {}", board.number);
    let about = |_, missive: &Missive| {
        with_day(&name_of(world, missive.by.as_ref()), missive, world, &zone)
    };
    let mut parts = vec![
        format!(
            "{} has {}. '{again}/NUMBER' reads one.",
            Style::Title.paint(&board.name),
            counted(rows.len(), "post")
        ),
        listing(context, &rows, page, &again, about)?,
    ];
    if threads.is_nearly_full(MOST_POSTINGS) {
        parts.push(format!(
            "Past {MOST_POSTINGS} posts and replies, old posts make way for new."
        ));
    }
    Ok(lines(parts))
}

fn read(
    context: &mut Context,
    command: &Command,
    mut reading: BoardReading,
    number: u64,
    page: Option<usize>,
) -> Result<String, Refusal> {
    let post = post_on(&context.world, &reading, number)?;
    let board = reading.board.number;
    let again = format!("boards {board}/{number}");
    let page = ThreadPage::read(
        context,
        &reading.reader,
        &mut reading.marks,
        &reading.threads,
        &post,
        page,
        &again,
    )?;
    if reading.unread(&context.world).is_empty() {
        reading.marks.catch_up(reading.board.latest);
    }
    save_marks(context, &reading.reader, &keys::board(board), reading.marks)?;
    // The list of boards is a folder too, in which a reader is at one board.
    let mut place = ReadMarks::default();
    place.current = Some(board);
    save_marks(context, &reading.reader, keys::BOARDS, place)?;
    let world = &context.world;
    let zone = zone_of(world, command.me());
    Ok(lines([
        titled(
            &format!("{} {board}/{number}", reading.board.name),
            &page.opening.title,
        ),
        under(
            &format!("From {}", name_of(world, post.opening.by.as_ref())),
            &page.opening,
            &zone,
        ),
        page.numbered_replies(world, &zone),
    ]))
}

fn followed_and_unread(
    context: &Context,
    reader: &MessageReader,
) -> Result<Vec<BoardReading>, Refusal> {
    let list = load(&context.archive, keys::BOARDS)?;
    Ok(unread_boards(
        context,
        reader,
        list,
        &all_marks(context, reader)?,
    )?)
}

fn next(
    context: &mut Context,
    command: &Command,
    reader: &MessageReader,
    board: &str,
) -> Result<String, Refusal> {
    let readings = match board {
        "" => followed_and_unread(context, reader)?,
        _ => vec![open_board(context, reader, board)?],
    };
    for reading in readings {
        if let Some(&number) = reading.unread(&context.world).first() {
            return read(context, command, reading, number, None);
        }
    }
    Ok("There are no unread posts.".to_owned())
}

fn scan(context: &Context, reader: &MessageReader) -> Result<String, Refusal> {
    let mut rows = Vec::new();
    for reading in followed_and_unread(context, reader)? {
        let unread = reading.unread(&context.world);
        let mut addresses = Vec::new();
        for number in unread.iter().take(MOST_SCANNED) {
            addresses.push(format!("{}/{number}", reading.board.number));
        }
        if unread.len() > MOST_SCANNED {
            addresses.push("and more".to_owned());
        }
        let name = Style::Title.paint(&reading.board.name);
        rows.push(format!(
            "{name} has {}{}.",
            counted(unread.len(), "unread post"),
            in_brackets(&addresses)
        ));
    }
    if rows.is_empty() {
        return Ok("There are no unread posts.".to_owned());
    }
    rows.push("'boards next' reads the first.".to_owned());
    Ok(lines(rows))
}

fn catch_up(context: &mut Context, reader: &MessageReader, typed: &str) -> Result<String, Refusal> {
    let list: BoardList = load(&context.archive, keys::BOARDS)?;
    let mut marks = all_marks(context, reader)?;
    let (boards, which) = if typed.is_empty() || typed.eq_ignore_ascii_case("all") {
        (&list.boards[..], "every board")
    } else {
        let board = board_named(&list, reader, typed)?;
        (std::slice::from_ref(board), board.name.as_str())
    };
    for board in boards
        .iter()
        .filter(|board| reader.at_board(board).is_some())
    {
        marks
            .entry(keys::board(board.number))
            .or_default()
            .catch_up(board.latest);
    }
    context.archive.put(keys::marks(reader.key()), &marks);
    Ok(format!("All that is on {which} is marked as read."))
}

fn follow(
    context: &mut Context,
    command: &Command,
    typed: &str,
    is_followed: bool,
) -> Result<String, Refusal> {
    let list: BoardList = load(&context.archive, keys::BOARDS)?;
    let board = board_named(&list, &MessageReader::of(context, command.actor), typed)?;
    let left = &mut context.world.profile_mut(command.me()).boards_left;
    if is_followed {
        left.remove(&board.number);
    } else {
        left.insert(board.number);
    }
    let will = if is_followed {
        "will"
    } else {
        "will no longer"
    };
    Ok(format!(
        "You {will} be told of new posts on {}.",
        board.name
    ))
}
