//! Making, changing and destroying boards, which is for admins.

use super::board_naming::board_named;
use super::typed::title_in;
use crate::commands::verb::Command;
use crate::context::Context;
use crate::english::{counted, fold};
use crate::messages::{BoardList, BoardThreads, discard, keys, load};
use crate::resolve::Refusal;
use crate::rules::messages::MessageReader;
use crate::world::Role;

const LONGEST_NAME: usize = 30;

/// `order` is "create", "set" or "destroy".
pub(super) fn keep_boards(
    context: &mut Context,
    command: &Command,
    order: &str,
    typed: &str,
) -> Result<String, Refusal> {
    let admin = MessageReader::of(context, command.actor);
    if admin.role < Role::Admin {
        return Err("Only an admin can make, change or destroy a board.".into());
    }
    let mut list: BoardList = load(&context.archive, keys::BOARDS)?;
    let (subject, value) = typed.split_once('=').unwrap_or((typed, ""));
    let answer = match order {
        "create" => create(&mut list, subject, value)?,
        "set" => set(&mut list, &admin, subject, value.trim())?,
        _ => destroy(context, &mut list, &admin, subject, value.trim())?,
    };
    context.archive.put(keys::BOARDS, &list);
    context.audit(command.actor, format!("boards {order} {typed}"));
    Ok(answer)
}

/// `owner` is a board that is being renamed.
fn free_name<'t>(list: &BoardList, typed: &'t str, owner: Option<u64>) -> Result<&'t str, Refusal> {
    let name = typed.trim();
    let is_plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || " -'&".contains(c));
    if !is_plain || !name.starts_with(char::is_alphabetic) || name.chars().count() > LONGEST_NAME {
        return Err(format!("A board's name is up to {LONGEST_NAME} letters, digits and spaces, and begins with a letter.").into());
    } else if list
        .boards
        .iter()
        .any(|board| fold(&board.name) == fold(name) && Some(board.number) != owner)
    {
        return Err(format!("There is a board called {name} already.").into());
    }
    Ok(name)
}

fn create(list: &mut BoardList, name: &str, purpose: &str) -> Result<String, Refusal> {
    if purpose.trim().is_empty() {
        return Err(
            "Give its name and its purpose: 'boards create Market=Things to buy and sell'.".into(),
        );
    } else if list.boards.len() >= BoardList::MOST {
        return Err(format!("There can be up to {} boards.", BoardList::MOST).into());
    }
    let name = free_name(list, name, None)?;
    let number = list.add(name, title_in(purpose)?, Role::Player, Role::Player);
    Ok(format!(
        "{name} is board {number}, and open to everyone. 'boards set {number}/read=staff' would close it."
    ))
}

fn role_in(typed: &str) -> Result<Role, Refusal> {
    match typed.to_lowercase().trim_end_matches('s') {
        "everyone" | "all" | "player" => Ok(Role::Player),
        "staff" | "storyteller" => Ok(Role::Storyteller),
        "builder" => Ok(Role::Builder),
        "admin" => Ok(Role::Admin),
        _ => Err("That is for everyone, staff, builders or admins.".into()),
    }
}

fn set(
    list: &mut BoardList,
    admin: &MessageReader,
    subject: &str,
    value: &str,
) -> Result<String, Refusal> {
    const ADVICE: &str = "A board has a name, a purpose, and those who may read and write: 'boards set 2/write=staff'.";
    let (board, setting) = subject.split_once('/').ok_or(ADVICE)?;
    let mut board = board_named(list, admin, board)?.clone();
    match &*setting.trim().to_lowercase() {
        "name" => free_name(list, value, Some(board.number))?.clone_into(&mut board.name),
        "purpose" => title_in(value)?.clone_into(&mut board.purpose),
        "read" => board.readers = role_in(value)?,
        "write" | "post" => board.writers = role_in(value)?,
        _ => return Err(ADVICE.into()),
    }
    list.update(&board);
    Ok(format!(
        "{} is changed. 'boards' shows how it stands.",
        board.name
    ))
}

/// One that has posts is destroyed only if its name is given again.
fn destroy(
    context: &mut Context,
    list: &mut BoardList,
    admin: &MessageReader,
    subject: &str,
    again: &str,
) -> Result<String, Refusal> {
    let board = board_named(list, admin, subject)?.clone();
    let key = keys::board(board.number);
    let posts: BoardThreads = load(&context.archive, &key)?;
    if !posts.threads().is_empty() && fold(again) != fold(&board.name) {
        let count = counted(posts.threads().len(), "post");
        let (number, name) = (board.number, &board.name);
        return Err(format!("{name} has {count}, which would be lost. If you are sure: 'boards destroy {number}={name}'.").into());
    }
    discard(&mut context.archive, posts.threads());
    context.archive.remove(key);
    list.boards.retain(|other| other.number != board.number);
    Ok(format!("{} is destroyed.", board.name))
}
