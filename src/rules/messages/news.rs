//! What is new for someone who has just logged in.

use super::mail::MOST_LETTERS;
use super::reading::{MessageReader, Withholding};
use crate::archive::{Query, Unread};
use crate::context::Context;
use crate::english::{and_list, counted, duration};
use crate::messages::{
    Board, BoardList, BoardThreads, Calendar, Mailbox, MarksByFolder, ReadMarks, TicketKind,
    Tickets, keys, load, load_each, pick,
};
use crate::narration::lines;
use crate::rules::writing::{PostedLetter, news_of_post, pigeonhole_key};
use crate::text::Style;
use crate::world::{Player, Role, World};

/// Those who have signed up for an event are told of it as they log in, from this many hours before.
const HOURS_OF_NOTICE: i64 = 24;

/// One board, as one character has it.
pub struct BoardReading {
    /// Which.
    pub board: Board,
    /// Who is reading it.
    pub reader: MessageReader,
    /// Its posts.
    pub threads: BoardThreads,
    /// How far they have got.
    pub marks: ReadMarks,
}

impl BoardReading {
    /// Those of the boards that the reader may read.
    pub fn load_all(
        context: &Context,
        reader: &MessageReader,
        boards: &[Board],
        marks: &MarksByFolder,
    ) -> Result<Vec<Self>, Unread> {
        let mut readings = Vec::new();
        let mut wanted = Vec::new();
        for board in boards {
            let Some(reader) = reader.at_board(board) else {
                continue;
            };
            let key = keys::board(board.number);
            readings.push(Self {
                board: board.clone(),
                reader,
                threads: BoardThreads::default(),
                marks: marks.get(&key).cloned().unwrap_or_default(),
            });
            wanted.push(key);
        }
        let folders = load_each(&context.archive, &wanted, BoardList::MOST)?;
        for (reading, threads) in readings.iter_mut().zip(folders) {
            reading.threads = threads;
        }
        Ok(readings)
    }

    pub fn unread(&self, world: &World) -> Vec<u64> {
        self.reader.unread(world, &self.marks, &self.threads)
    }
}

/// The boards that a reader follows and that have something new to them. Those that they have caught up with are not read.
pub fn unread_boards(
    context: &Context,
    reader: &MessageReader,
    list: BoardList,
    marks: &MarksByFolder,
) -> Result<Vec<BoardReading>, Unread> {
    let fresh = ReadMarks::default();
    let mut boards = list.boards;
    boards.retain(|board| {
        let marks = marks.get(&keys::board(board.number)).unwrap_or(&fresh);
        !reader.has_left(&context.world, board) && !marks.is_caught_up(board.latest)
    });
    let mut readings = BoardReading::load_all(context, reader, &boards, marks)?;
    readings.retain(|reading| !reading.unread(&context.world).is_empty());
    Ok(readings)
}

/// Some lines, or none. It fails only to wait for the archive, since no damaged record may keep a player out.
pub fn news_for(context: &Context, player: Player, role: Role) -> Result<String, Unread> {
    match gather(context, &MessageReader::new(&context.world, player, role)) {
        Ok(news) => Ok(lines(news.iter().map(|line| Style::Aside.paint(line)))),
        Err(Unread::NotYet) => Err(Unread::NotYet),
        Err(Unread::Failed | Unread::TooMuch) => Ok(Style::Alert
            .paint("Your mail and the boards could not be read. Tell the staff if it goes on.")),
    }
}

fn gather(context: &Context, reader: &MessageReader) -> Result<Vec<String>, Unread> {
    let world = &context.world;
    let mailbox_key = keys::mailbox(reader.key());
    let marks_key = keys::marks(reader.key());
    let post_key = pigeonhole_key(reader.key());
    let found = context.archive.read(&Query::keys([
        &mailbox_key,
        &post_key,
        &marks_key,
        keys::BOARDS,
        keys::EVENTS,
    ]))?;
    let marks: MarksByFolder = pick(&found, &marks_key)?;
    let boards = unread_boards(context, reader, pick(&found, keys::BOARDS)?, &marks)?;
    let mut tickets = Tickets::default();
    if reader.is_staff() || marks.contains_key(keys::TICKETS) {
        tickets = load(&context.archive, keys::TICKETS)?;
    }
    let marks_in = |folder: &str| marks.get(folder).cloned().unwrap_or_default();

    let mut news = of_mail(world, reader, &pick(&found, &mailbox_key)?);
    let letters: Vec<PostedLetter> = pick(&found, &post_key)?;
    news.extend(news_of_post(&letters));
    let posts: usize = boards.iter().map(|board| board.unread(world).len()).sum();
    if posts > 0 {
        let names: Vec<&str> = boards
            .iter()
            .map(|reading| reading.board.name.as_str())
            .collect();
        news.push(format!(
            "You have {} on {}. See 'boards next'.",
            counted(posts, "unread post"),
            and_list(&names)
        ));
    }
    news.extend(of_events(
        world,
        reader,
        &pick(&found, keys::EVENTS)?,
        &marks_in(keys::EVENTS),
    ));
    news.extend(of_tickets(
        world,
        reader,
        &tickets,
        &marks_in(keys::TICKETS),
    ));
    Ok(news)
}

fn of_mail(world: &World, reader: &MessageReader, mailbox: &Mailbox) -> Vec<String> {
    let mut news = Vec::new();
    let unread = reader
        .with(Withholding::OwnBlocks)
        .unread(world, &mailbox.marks, &mailbox.inbox);
    if !unread.is_empty() {
        news.push(format!(
            "You have {}. See 'mail'.",
            counted(unread.len(), "unread letter")
        ));
    }
    if mailbox.inbox.is_nearly_full(MOST_LETTERS) {
        news.push(
            "Your mailbox is nearly full, and old letters will make way for new. See 'help mail'."
                .to_owned(),
        );
    }
    news
}

fn of_events(
    world: &World,
    reader: &MessageReader,
    calendar: &Calendar,
    marks: &ReadMarks,
) -> Vec<String> {
    let mut news = Vec::new();
    let mut unread = 0;
    for event in reader.threads(world, calendar) {
        let wait = event.detail.starts.duration_since(world.date());
        if event.detail.is_cancelled || wait.is_negative() {
            continue;
        }
        unread += usize::from(reader.is_new(marks, event.number, &event.opening));
        let is_expected =
            reader.wrote(&event.opening) || event.detail.guests.contains(reader.key());
        if is_expected && wait.as_hours() < HOURS_OF_NOTICE {
            let wait = duration(wait.as_millis() as u64);
            news.push(format!(
                "You are expected at an event in {wait}. See 'event {}'.",
                event.number
            ));
        }
    }
    if unread > 0 {
        news.push(format!(
            "The calendar has {}. See 'events'.",
            counted(unread, "new event")
        ));
    }
    news
}

fn of_tickets(
    world: &World,
    reader: &MessageReader,
    tickets: &Tickets,
    marks: &ReadMarks,
) -> Vec<String> {
    let mut news = Vec::new();
    let mut waiting = Vec::new();
    for thread in tickets
        .threads()
        .iter()
        .filter(|thread| thread.detail.closure.is_none())
    {
        let Some(reader) = reader.at_ticket(world, &thread.detail) else {
            continue;
        };
        if reader.withholding == Withholding::Nothing {
            waiting.push(thread.detail.kind);
        } else if reader.has_unread(world, marks, thread) {
            news.push(format!(
                "The staff have replied to you. See 'ticket {}'.",
                thread.number
            ));
        }
    }
    for kind in [TicketKind::Report, TicketKind::Request] {
        let count = waiting.iter().filter(|other| **other == kind).count();
        if count > 0 {
            let noun = kind.noun();
            news.push(format!(
                "The queue holds {}. See '{noun}s'.",
                counted(count, &format!("open {noun}"))
            ));
        }
    }
    news
}
