//! Commands with arguments, which builders give to things, rooms, areas and the world.

use super::verb::Command;
use crate::context::Context;
use crate::english::{or_list, parse_cardinal};
use crate::grammar::Words;
use crate::narration::lines;
use crate::perception::View;
use crate::resolve::{self, ANY, Outcome, Refusal};
use crate::rules;
use crate::scripting::{TypedArgument, TypedArguments};
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::{ArgumentKind, CommandDef, Trigger, Usage, UsageTerm};

/// In characters.
const LONGEST_TEXT: usize = 1000;
const LONGEST_WORD: usize = 40;
const LARGEST_NUMBER: u64 = 1_000_000_000_000;

/// A command that someone can use where they are.
struct OfferedCommand<'w> {
    owner: Id,
    /// The number of its reaction.
    reaction: usize,
    def: &'w CommandDef,
}

/// Those of the nearest things first, then those of the room and of each node around it.
fn offered<'w>(
    context: &'w Context,
    me: Id,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<OfferedCommand<'w>> {
    let world = &context.world;
    let mut offers = Vec::new();
    let room = world[me].node();
    let things = world.room(room).notable.iter().copied();
    for owner in things
        .filter(|&id| id != room)
        .chain(world.nodes_around(room))
    {
        for (reaction, written) in world[owner].def.extra.reactions.iter().enumerate() {
            if let Trigger::Command(def) = &written.on
                && is_wanted(def.usage.verb())
            {
                offers.push(OfferedCommand {
                    owner,
                    reaction,
                    def,
                });
            }
        }
    }
    let view = context.view(me);
    let is_node = |id: Id| world[id].kind().is_node();
    let is_usable = |id: Id| {
        world
            .keeper(id)
            .is_none_or(|keeper| keeper == me || keeper == id)
    };
    offers.retain(|offer| {
        is_node(offer.owner) || (view.can_name(offer.owner) && is_usable(offer.owner))
    });
    if offers.len() > 1 {
        offers.sort_by_key(|offer| match is_node(offer.owner) {
            true => (true, None),
            false => (false, Some(view.band(offer.owner))),
        });
    }
    offers
}

/// `None` if no command here has this verb, or if none fits the words and a social may.
pub(super) fn run(context: &mut Context, command: &Command) -> Option<Outcome> {
    let definition = &context.world.definition;
    if !definition.scripts.command_words.contains(command.verb) {
        return None;
    }
    let offers = offered(context, command.me(), |verb| verb == command.verb);
    let view = context.view(command.me());
    let words: Vec<&str> = command.rest.split_whitespace().collect();
    let mut fitting = Vec::new();
    let mut miss = None;
    for offer in &offers {
        let Some(pieces) = divide(&offer.def.usage, &words) else {
            continue;
        };
        match read_arguments(&view, pieces) {
            Ok(typed) => fitting.push((offer.owner, offer.reaction, typed)),
            Err(refusal) => miss = miss.or(Some(refusal)),
        }
    }
    if !fitting.is_empty() {
        return Some(rules::use_command(
            context,
            command.actor,
            command.verb,
            fitting,
        ));
    }
    if offers.is_empty() || definition.library.socials.contains_key(command.verb) {
        return None;
    }
    let forms = distinct(
        offers
            .iter()
            .map(|offer| format!("'{}'", offer.def.usage.shown())),
    );
    Some(Err(miss.unwrap_or_else(|| {
        format!("Try {}.", or_list(&forms)).into()
    })))
}

/// The words for each argument, if the line has this form.
fn divide<'u, 'w>(
    usage: &'u Usage,
    mut words: &'w [&'w str],
) -> Option<Vec<(&'u str, ArgumentKind, &'w [&'w str])>> {
    let mut pieces = Vec::new();
    let mut terms = usage.terms().iter().peekable();
    while let Some(term) = terms.next() {
        let (first, rest) = words.split_first()?;
        let length = match (term, terms.peek()) {
            (UsageTerm::Fixed(word), _) if first.to_lowercase() != *word => return None,
            (UsageTerm::Fixed(_), _) => 1,
            (UsageTerm::Argument(_, kind), _) if kind.is_one_word() => 1,
            (UsageTerm::Argument(_, kind), Some(UsageTerm::Fixed(next))) => {
                let is_next = |word: &&str| word.to_lowercase() == *next;
                // Free text is likelier than a name to have that word in it too.
                1 + match kind {
                    ArgumentKind::Text => rest.iter().rposition(is_next)?,
                    _ => rest.iter().position(is_next)?,
                }
            }
            (UsageTerm::Argument(..), _) => words.len(),
        };
        if let UsageTerm::Argument(name, kind) = term {
            pieces.push((name.as_str(), *kind, &words[..length]));
        }
        words = &words[length..];
    }
    words.is_empty().then_some(pieces)
}

fn read_arguments(
    view: &View,
    pieces: Vec<(&str, ArgumentKind, &[&str])>,
) -> Result<TypedArguments, Refusal> {
    let mut typed = Vec::new();
    for (name, kind, words) in pieces {
        let text = words.join(" ");
        let longest = if kind.is_one_word() {
            LONGEST_WORD
        } else {
            LONGEST_TEXT
        };
        if text.chars().count() > longest {
            return Err(format!("That is too long. Keep it to {longest} characters.").into());
        }
        let argument = match kind {
            ArgumentKind::Text => TypedArgument::Text(text),
            ArgumentKind::Word => TypedArgument::Word(text.to_lowercase()),
            ArgumentKind::Number => TypedArgument::Number(number(&text)?),
            ArgumentKind::Thing => {
                TypedArgument::Entity(resolve::anything(view, &Words::new(&text).list(), ANY)?)
            }
            ArgumentKind::Person => {
                TypedArgument::Entity(resolve::person(view, &Words::new(&text).list())?)
            }
        };
        typed.push((name.to_owned(), argument));
    }
    Ok(typed)
}

/// It is never negative, which a builder would forget to look for in a stake.
fn number(word: &str) -> Result<i64, Refusal> {
    let spelt = || parse_cardinal(&word.to_lowercase()).map(|number| number as u64);
    match word.parse().ok().or_else(spelt) {
        Some(number) if number <= LARGEST_NUMBER => Ok(number.cast_signed()),
        Some(_) => Err("That number is too large.".into()),
        None => Err(format!(
            "That needs a whole number in place of \"{}\".",
            resolve::excerpt(word)
        )
        .into()),
    }
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts {
        if !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}

/// The verbs of the commands that someone can use where they are.
pub(super) fn verbs_here(context: &Context, me: Id) -> Vec<String> {
    let offers = offered(context, me, |_| true);
    distinct(offers.iter().map(|offer| offer.def.usage.verb().to_owned()))
}

/// Each form of a verb, with its help.
pub(super) fn explain(context: &Context, me: Id, word: &str) -> Option<String> {
    let offers = offered(context, me, |verb| verb == word);
    let entries = distinct(offers.iter().map(|offer| {
        let usage = Style::Command.paint(&offer.def.usage.shown());
        format!("{usage}\n{}", offer.def.help)
    }));
    (!entries.is_empty()).then(|| lines(entries))
}
