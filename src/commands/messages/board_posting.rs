//! Writing on the boards, and changing what is there.

use super::board_naming::{PostAddress, open_board, post_on};
use super::showing::marks_in;
use super::typed::{check_size, optional_text_in, target_and_rest, text_in, title_in, writer_of};
use crate::commands::verb::Command;
use crate::context::Context;
use crate::messages::{
    BoardList, Missive, Posting, Thread, discard, keys, load, read_missive, rewrite,
    withdraw_reply, write_missive,
};
use crate::resolve::{Outcome, Refusal, excerpt};
use crate::rules::messages::{
    BoardReading, MessageReader, Quota, add_reply, alert, new_missive, send_notice,
};
use crate::world::World;

/// Posts and replies together, beside those that are pinned.
pub(super) const MOST_POSTINGS: usize = 500;
const MOST_PINNED: usize = 5;

/// What an edit changes.
pub(super) enum Amendment {
    Text,
    Title,
    /// Some words, wherever they are in the text.
    Words,
}

fn check_may_write(reading: &BoardReading) -> Outcome {
    if reading.reader.role < reading.board.writers {
        return Err(format!("You can read {}, but not write on it.", reading.board.name).into());
    }
    Ok(())
}

/// Saves a board that has been added to, and makes room on it.
fn save_grown(context: &mut Context, reading: &mut BoardReading) -> Outcome {
    let mut list: BoardList = load(&context.archive, keys::BOARDS)?;
    reading.board.latest = reading.threads.latest();
    list.update(&reading.board);
    context.archive.put(keys::BOARDS, &list);
    let lost = reading
        .threads
        .make_room(context.world.cast(), MOST_POSTINGS, |_| true);
    discard(&mut context.archive, &lost);
    save(context, reading);
    Ok(())
}

fn save(context: &mut Context, reading: &BoardReading) {
    context
        .archive
        .put(keys::board(reading.board.number), &reading.threads);
}

pub(super) fn post(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    const EXAMPLE: &str = "boards post 2/Lost hat=Has anyone seen it?";
    let (board, rest) = typed
        .split_once('/')
        .ok_or_else(|| format!("Give a board, a title and the text: '{EXAMPLE}'."))?;
    let (title, text) = rest.split_once('=').unwrap_or((rest, ""));
    let text = text_in(text, EXAMPLE)?;
    let title = title_in(title)?;
    let writer = writer_of(context, command, Quota::Posts)?;
    let mut reading = open_board(context, &writer, board)?;
    check_may_write(&reading)?;
    let missive = new_missive(&context.world, Some(writer.key()), title, &text);
    let opening = write_missive(&mut context.archive, &missive, context.world.now)?;
    let number = reading.threads.add(opening.clone(), Vec::new(), ());
    save_grown(context, &mut reading)?;
    let board = &reading.board;
    let address = format!("{}/{number}", board.number);
    let news = format!(
        "{} has posted on {} ('boards {address}')",
        writer.character.name.text(),
        board.name
    );
    alert(context, title, |world, other| {
        let other = other.at_board(board)?;
        let is_told =
            !other.wrote(&opening) && other.sees(world, &opening) && !other.has_left(world, board);
        is_told.then(|| news.clone())
    });
    Ok(format!("You post {address} on {}.", board.name))
}

pub(super) fn reply(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    const EXAMPLE: &str = "boards reply 2/5=It is on the bar";
    let writer = writer_of(context, command, Quota::Posts)?;
    let (target, text) = typed.split_once('=').unwrap_or(target_and_rest(typed));
    let (target, text) = match (PostAddress::read(target), target_and_rest(typed)) {
        (Some(address), _) => (Some(address), text),
        (None, (first, rest)) => (PostAddress::read(first), rest),
    };
    let (mut reading, number, text) = match target {
        Some(address) => (
            open_board(context, &writer, address.board)?,
            address.post,
            text,
        ),
        None => {
            let unnamed = || format!("Say which post you are answering: '{EXAMPLE}'.");
            let board = marks_in(context, &writer, keys::BOARDS)?
                .current
                .ok_or_else(unnamed)?;
            let reading = open_board(context, &writer, &board.to_string())?;
            let number = reading.marks.current.ok_or_else(unnamed)?;
            (reading, number, typed)
        }
    };
    check_may_write(&reading)?;
    let mut post = post_on(&context.world, &reading, number)?;
    let missive = new_missive(
        &context.world,
        Some(writer.key()),
        "",
        &text_in(text, EXAMPLE)?,
    );
    let posting = add_reply(context, &mut post, &missive)?.clone();
    reading.threads.restore(post.clone());
    save_grown(context, &mut reading)?;
    let board = &reading.board;
    let address = format!("{}/{number}", board.number);
    let news = format!(
        "{} has replied on {} ('boards {address}')",
        writer.character.name.text(),
        board.name
    );
    alert(context, "", |world, other| {
        let other = other.at_board(board)?;
        (other.follows(world, &post, &posting) && !other.has_left(world, board))
            .then(|| news.clone())
    });
    Ok(format!("You reply to {address} on {}.", board.name))
}

/// A post or a reply that someone has named, on its board.
struct NamedPosting {
    reading: BoardReading,
    post: Thread<()>,
    is_reply: bool,
    posting: Posting,
    /// As "2/5.1".
    address: String,
}

impl NamedPosting {
    fn find(context: &Context, reader: &MessageReader, typed: &str) -> Result<Self, Refusal> {
        let named = PostAddress::read(typed)
            .ok_or("Say which post: 2/5 is the fifth on board 2, and 2/5.1 its first reply.")?;
        let reading = open_board(context, reader, named.board)?;
        let post = post_on(&context.world, &reading, named.post)?;
        let mut address = format!("{}/{}", reading.board.number, named.post);
        let mut posting = post.opening.clone();
        if let Some(wanted) = named.reply {
            posting = reading.reader.reply(&context.world, &post, wanted)?.clone();
            address += &format!(".{wanted}");
        }
        Ok(Self {
            reading,
            post,
            is_reply: named.reply.is_some(),
            posting,
            address,
        })
    }

    fn has_others_replies(&self, world: &World) -> bool {
        let mut replies = self.reading.reader.replies(world, &self.post).into_iter();
        replies.any(|(_, reply)| reply.by != self.posting.by)
    }
}

pub(super) fn edit(
    context: &mut Context,
    command: &Command,
    typed: &str,
    amendment: Amendment,
) -> Result<String, Refusal> {
    let writer = writer_of(context, command, Quota::Posts)?;
    let (target, new) = typed.split_once('=').unwrap_or(target_and_rest(typed));
    let named = NamedPosting::find(context, &writer, target)?;
    check_may_write(&named.reading)?;
    if !writer.wrote(&named.posting) {
        return Err("You can edit only what you wrote.".into());
    }
    let mut missive = read_missive(&context.archive, named.posting.id)?;
    match amendment {
        Amendment::Text => missive.text = text_in(new, "boards edit 2/5=It has been found")?,
        Amendment::Title if named.is_reply => return Err("A reply has no title.".into()),
        Amendment::Title => title_in(new)?.clone_into(&mut missive.title),
        Amendment::Words => missive.text = with_words_replaced(&missive.text, new)?,
    }
    missive.edited = Some(context.world.date());
    rewrite(&mut context.archive, named.posting.id, &missive);
    Ok(format!("You edit {}.", named.address))
}

fn with_words_replaced(text: &str, typed: &str) -> Result<String, Refusal> {
    let (old, new) = typed
        .split_once('/')
        .ok_or("Give the old words and the new: 'boards replace 2/5=hat/cap'.")?;
    let old = optional_text_in(old)?;
    if old.is_empty() || !text.contains(&old) {
        return Err(format!("It does not say \"{}\".", excerpt(&old.replace('\n', " "))).into());
    }
    let text = text.replacen(&old, &optional_text_in(new)?, 1);
    check_size(&text)?;
    Ok(text)
}

pub(super) fn remove(
    context: &mut Context,
    command: &Command,
    typed: &str,
) -> Result<String, Refusal> {
    let remover = MessageReader::of(context, command.actor);
    let mut named = NamedPosting::find(context, &remover, typed)?;
    let is_own = remover.wrote(&named.posting);
    let moderates = remover.is_staff() && remover.role >= named.reading.board.writers;
    if !is_own && !moderates {
        return Err("You can remove only what you wrote.".into());
    }
    let address = named.address.clone();
    if let Some(writer) = named.posting.by.as_ref().filter(|_| !is_own) {
        let removed = read_missive(&context.archive, named.posting.id)?;
        let text = format!(
            "The staff have removed {address} from {}. You wrote:\n\n{}",
            named.reading.board.name, removed.text
        );
        send_notice(
            context,
            writer,
            &format!("Removed: {}", removed.headline()),
            &text,
        )?;
    }
    let mut answer = format!("You remove {address}.");
    if named.is_reply {
        withdraw_reply(&mut context.archive, &mut named.post, named.posting.id);
        named.reading.threads.restore(named.post.clone());
    } else if is_own && !remover.is_staff() && named.has_others_replies(&context.world) {
        let emptied = Missive {
            title: "(removed)".to_owned(),
            text: String::new(),
            ..read_missive(&context.archive, named.posting.id)?
        };
        rewrite(&mut context.archive, named.posting.id, &emptied);
        answer += " The replies to it stay.";
    } else {
        let gone = named
            .reading
            .threads
            .take(|post| post.number == named.post.number);
        discard(&mut context.archive, &gone);
    }
    save(context, &named.reading);
    if !is_own
        || (remover.is_staff() && !named.is_reply && named.has_others_replies(&context.world))
    {
        let writer = named
            .posting
            .by
            .as_ref()
            .and_then(|key| context.world.cast().get(key));
        let writer = writer.map_or("nobody", |writer| writer.name.text());
        context.audit(command.actor, format!("remove post {address} by {writer}"));
    }
    Ok(answer)
}

pub(super) fn pin(
    context: &mut Context,
    command: &Command,
    typed: &str,
    is_pinned: bool,
) -> Result<String, Refusal> {
    let pinner = MessageReader::of(context, command.actor);
    if !pinner.is_staff() {
        return Err("Only staff can pin a post, or unpin one.".into());
    }
    let NamedPosting {
        mut reading,
        mut post,
        ..
    } = NamedPosting::find(context, &pinner, typed)?;
    check_may_write(&reading)?;
    let address = format!("{}/{}", reading.board.number, post.number);
    post.is_kept = is_pinned;
    reading.threads.restore(post);
    if reading
        .threads
        .threads()
        .iter()
        .filter(|post| post.is_kept)
        .count()
        > MOST_PINNED
    {
        return Err(format!("A board can have up to {MOST_PINNED} pinned posts.").into());
    }
    save(context, &reading);
    let verb = if is_pinned { "pin" } else { "unpin" };
    context.audit(command.actor, format!("{verb} post {address}"));
    Ok(format!("You {verb} {address}."))
}
