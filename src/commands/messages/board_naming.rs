//! Which board, post or reply some words name.

use super::showing::all_marks;
use super::typed::number_in;
use crate::context::Context;
use crate::english::{fold, or_list};
use crate::messages::{Board, BoardList, Thread, keys, load};
use crate::resolve::{Refusal, excerpt};
use crate::rules::messages::{BoardReading, MessageReader};
use crate::world::World;

/// A post or a reply as it is typed: `2/5`, or `2/5.1` for its first reply.
pub(super) struct PostAddress<'t> {
    /// A number or a name.
    pub(super) board: &'t str,
    /// The post's number.
    pub(super) post: u64,
    /// The reply's, from one.
    pub(super) reply: Option<usize>,
}

impl<'t> PostAddress<'t> {
    pub(super) fn read(typed: &'t str) -> Option<Self> {
        let (board, rest) = typed.split_once('/')?;
        let (post, reply) = match rest.split_once(['.', '/']) {
            Some((post, reply)) => (post, Some(reply.trim().parse().ok()?)),
            None => (rest, None),
        };
        Some(Self {
            board: board.trim(),
            post: number_in(post)?,
            reply,
        })
    }
}

/// By its number, its name or the start of that. One that the reader may not read is as one that is not there.
pub(super) fn board_named<'l>(
    list: &'l BoardList,
    reader: &MessageReader,
    typed: &str,
) -> Result<&'l Board, Refusal> {
    let name = fold(typed.trim());
    if name.is_empty() {
        return Err("Give the number or the name of a board. 'boards' lists them.".into());
    }
    let mut fitting: Vec<&Board> = list
        .boards
        .iter()
        .filter(|board| reader.at_board(board).is_some())
        .collect();
    match number_in(&name) {
        Some(number) => fitting.retain(|board| board.number == number),
        None if fitting.iter().any(|board| fold(&board.name) == name) => {
            fitting.retain(|board| fold(&board.name) == name)
        }
        None => fitting.retain(|board| fold(&board.name).starts_with(&name)),
    }
    match fitting[..] {
        [only] => Ok(only),
        [] => Err(format!(
            "There is no board \"{}\". 'boards' lists them.",
            excerpt(typed.trim())
        )
        .into()),
        _ => {
            let names: Vec<&str> = fitting.iter().map(|board| board.name.as_str()).collect();
            Err(format!("That could be {}.", or_list(&names)).into())
        }
    }
}

pub(super) fn open_board(
    context: &Context,
    reader: &MessageReader,
    typed: &str,
) -> Result<BoardReading, Refusal> {
    let list: BoardList = load(&context.archive, keys::BOARDS)?;
    let board = board_named(&list, reader, typed)?;
    let mut readings = BoardReading::load_all(
        context,
        reader,
        std::slice::from_ref(board),
        &all_marks(context, reader)?,
    )?;
    Ok(readings.remove(0))
}

/// A copy of a post that the reader sees.
pub(super) fn post_on(
    world: &World,
    reading: &BoardReading,
    number: u64,
) -> Result<Thread<()>, Refusal> {
    match reading.threads.get(number) {
        Some(post) if reading.reader.sees(world, &post.opening) => Ok(post.clone()),
        _ => Err(format!(
            "{} has no such post. 'boards {}' lists them.",
            reading.board.name, reading.board.number
        )
        .into()),
    }
}
