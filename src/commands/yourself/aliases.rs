//! A player's own words for commands.

use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::counted;
use crate::grammar::{Line, blanks_in, fill_in, first_word};
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal, at_most, excerpt};
use crate::text::{Style, single_spaced};
use crate::world::Profile;

pub(in crate::commands) const ALIASES: &[Verb] = &[
    Verb {
        names: &["alias"],
        usage: "alias [WORD [COMMAND]]",
        help: "Makes a word stand for the start of a command: after 'alias wt whisper to', 'wt ann hello' whispers to Ann. \
               '$1' to '$9' stand for the words that you type after it and '$*' for the rest: 'alias gift give $2 to $1'. \
               '$$' is a dollar sign. One alias cannot call another. Alone, it lists yours.",
        handler: Handler::Run(alias),
    },
    Verb {
        names: &["unalias"],
        usage: "unalias WORD",
        help: "Forgets an alias.",
        handler: Handler::Run(unalias),
    },
];

const MOST_ALIASES: usize = 100;
const LONGEST_ALIAS: usize = 20;
const LONGEST_EXPANSION: usize = 400;
const RESERVED: [&str; 9] = [
    "alias", "unalias", "quit", "password", "a", "d", "r", "c", "deny",
];

/// What a line stands for, if it begins with an alias.
pub(in crate::commands) fn expand_alias(
    profile: &Profile,
    line: &Line,
) -> Result<Option<String>, Refusal> {
    let Some(expansion) = profile.aliases.get(&line.verb) else {
        return Ok(None);
    };
    let needed = blanks_in(expansion);
    let mut arguments = Vec::new();
    let mut rest = line.rest;
    while arguments.len() < needed {
        let (argument, after) = first_word(rest);
        if argument.is_empty() {
            return Err(format!(
                "Your alias '{}' needs {} after it.",
                line.verb,
                counted(needed, "word")
            )
            .into());
        }
        arguments.push(argument);
        rest = after;
    }
    let filled =
        fill_in(expansion, &arguments, rest).ok_or("That alias would make too long a line.")?;
    Ok(Some(single_spaced(&filled).into_owned()))
}

fn show(word: &str, expansion: &str) -> String {
    format!("'{word}' stands for: {}", Style::Authored.paint(expansion))
}

fn alias(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (word, expansion) = match command.rest.split_once('=') {
        Some((word, expansion)) if !word.trim().contains(' ') => (word.trim(), expansion.trim()),
        _ => first_word(command.rest),
    };
    let word = word.to_lowercase();
    let aliases = &context.world.profile(me).aliases;
    if expansion.is_empty() {
        let wanted = aliases
            .iter()
            .filter(|(own, _)| word.is_empty() || **own == word);
        let listed = lines(wanted.map(|(word, expansion)| show(word, expansion)));
        context.tell(
            me,
            if listed.is_empty() {
                if word.is_empty() {
                    "You have no aliases. Try 'alias wt whisper to'."
                } else {
                    "That word is no alias of yours. 'alias' lists them."
                }
            } else {
                &listed
            },
        );
        return Ok(());
    }
    at_most(LONGEST_ALIAS, "An alias", &word)?;
    at_most(LONGEST_EXPANSION, "What an alias stands for", expansion)?;
    if word.is_empty() || !word.chars().all(char::is_alphanumeric) {
        return Err("An alias is one word of letters and digits.".into());
    } else if RESERVED.contains(&&*word) {
        return Err(format!("'{word}' must always mean what it does. Choose another word.").into());
    } else if aliases.len() >= MOST_ALIASES && !aliases.contains_key(&word) {
        return Err(
            format!("You can have up to {MOST_ALIASES} aliases. Use 'unalias' first.").into(),
        );
    }
    context.tell(me, show(&word, expansion));
    context
        .world
        .profile_mut(me)
        .aliases
        .insert(word, expansion.to_owned());
    Ok(())
}

fn unalias(context: &mut Context, command: &Command) -> Outcome {
    let aliases = &mut context.world.profile_mut(command.me()).aliases;
    aliases
        .remove(&command.rest.to_lowercase())
        .ok_or_else(|| {
            format!(
                "You have no alias \"{}\". 'alias' lists yours.",
                excerpt(command.rest)
            )
        })?;
    context.tell(command.me(), "That alias is forgotten.");
    Ok(())
}
