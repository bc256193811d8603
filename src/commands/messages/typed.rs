//! Reading what is typed to any of the commands for messages: numbers, pages, titles and text.

use std::ops::RangeInclusive;

use crate::commands::community::check_not_a_guest;
use crate::commands::verb::Command;
use crate::context::Context;
use crate::grammar::first_word;
use crate::resolve::{Outcome, Refusal, at_most};
use crate::rules::expression::check_voice;
use crate::rules::messages::{MessageReader, Quota, all_or_nothing, spend};
use crate::text::laid_out;

pub(super) const LONGEST_TITLE: usize = 80;
const LONGEST_TEXT: usize = 8000;
const MOST_LINES: usize = 100;

/// Runs a command that gives its answer as text. If it is refused, it has written nothing.
pub(super) fn answer_with(
    context: &mut Context,
    command: &Command,
    work: fn(&mut Context, &Command) -> Result<String, Refusal>,
) -> Outcome {
    let text = all_or_nothing(context, |context| work(context, command))?;
    context.tell(command.me(), text);
    Ok(())
}

/// The first word in lower case, and the rest. "reply=Yes" is a reply with its number left out.
pub(super) fn order_in(typed: &str) -> (String, &str) {
    let is_reply = |word: &str| matches!(&*word.trim().to_lowercase(), "reply" | "replyall");
    let (word, rest) = match typed.split_once('=') {
        Some((word, rest)) if is_reply(word) => (word.trim(), rest.trim_start()),
        _ => first_word(typed),
    };
    (word.to_lowercase(), rest)
}

/// Whoever typed a command that writes to other players, if they may and have not done so too often.
pub(super) fn writer_of(
    context: &mut Context,
    command: &Command,
    quota: Quota,
) -> Result<MessageReader, Refusal> {
    check_not_a_guest(context, command)?;
    check_voice(context, command.me())?;
    let writer = MessageReader::of(context, command.actor);
    spend(context, &writer, quota)?;
    Ok(writer)
}

/// "3", or "#3".
pub(super) fn number_in(word: &str) -> Option<u64> {
    word.trim().trim_start_matches('#').parse().ok()
}

/// Up to an equals sign or a space, and what follows that.
pub(super) fn target_and_rest(typed: &str) -> (&str, &str) {
    let (target, rest) = typed.split_at(typed.find([' ', '=']).unwrap_or(typed.len()));
    let rest = rest.trim_start();
    (target, rest.strip_prefix('=').unwrap_or(rest).trim())
}

/// "3=text", "3 text" or "3". Text alone is for `current`, if there is one. `example` shows how it is typed.
pub(super) fn number_and_text<'t>(
    typed: &'t str,
    current: Option<u64>,
    example: &str,
) -> Result<(u64, &'t str), Refusal> {
    let (target, text) = target_and_rest(typed);
    match (number_in(target), current) {
        (Some(number), _) => Ok((number, text)),
        (None, Some(current)) => Ok((current, typed.strip_prefix('=').unwrap_or(typed).trim())),
        (None, None) => Err(format!("Give its number: '{example}'.").into()),
    }
}

/// "3", "3-5", "1 4, 7-9" or "all".
pub(super) fn ranges_in(typed: &str, example: &str) -> Result<Vec<RangeInclusive<u64>>, Refusal> {
    let advice = || format!("Give a number, or several: '{example}'.");
    let mut ranges = Vec::new();
    for word in typed.split([' ', ',']).filter(|word| !word.is_empty()) {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        match (number_in(first), number_in(last)) {
            (Some(first), Some(last)) => ranges.push(first..=last),
            _ if word.eq_ignore_ascii_case("all") => ranges.push(0..=u64::MAX),
            _ => return Err(advice().into()),
        }
    }
    if ranges.is_empty() {
        Err(advice().into())
    } else {
        Ok(ranges)
    }
}

/// What comes before "page 2" at the end, and that number.
pub(super) fn without_page(typed: &str) -> (&str, Option<usize>) {
    let (front, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
    let (before, word) = front.rsplit_once(' ').unwrap_or(("", front));
    match last.parse() {
        Ok(page) if word.eq_ignore_ascii_case("page") => (before, Some(page)),
        _ => (typed, None),
    }
}

/// A title is one line, so its codes are left as they are.
pub(super) fn title_in(typed: &str) -> Result<&str, Refusal> {
    let title = typed.trim();
    if title.is_empty() {
        return Err("That needs a title.".into());
    }
    at_most(LONGEST_TITLE, "A title", title)?;
    Ok(title)
}

/// Text in its lines, which may be empty.
pub(super) fn optional_text_in(typed: &str) -> Result<String, Refusal> {
    let text = laid_out(typed.trim()).into_owned();
    check_size(&text)?;
    Ok(text)
}

pub(super) fn check_size(text: &str) -> Outcome {
    if text.lines().count() > MOST_LINES {
        return Err(format!("A message can have up to {MOST_LINES} lines.").into());
    }
    at_most(LONGEST_TEXT, "A message", text)
}

pub(super) fn text_in(typed: &str, example: &str) -> Result<String, Refusal> {
    let text = optional_text_in(typed)?;
    if text.is_empty() {
        return Err(format!(
            "Write it all on one line, with '%r' for a new paragraph: '{example}'."
        )
        .into());
    }
    Ok(text)
}
