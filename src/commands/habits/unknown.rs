//! What to say of a line that no command and no habit could make anything of. Nothing here acts on a guess.

use super::table::{Advice, HabitStage, advice, is_habit};
use crate::commands::verb::Vocabulary;
use crate::english::or_list;
use crate::grammar::{COMPASS, Direction, Line, Words};
use crate::perception::View;
use crate::resolve::{self, ANY, Refusal, excerpt};
use crate::world::Role;

const ONE_TO_A_LINE: &str = "Give one command to a line.";
/// A word that begins more commands than this is short for none of them.
const MOST_IN_FULL: usize = 3;
/// More words than this after a social are likelier to be prose than a name.
const LONGEST_USUAL_NAME: usize = 2;
/// With more letters than this before a known ending, a word is likelier to be English: "promote", but "hemote".
const MOST_BEFORE_AN_ENDING: usize = 2;
/// Words that begin a remark, and never an order.
const OPENERS: [&str; 24] = [
    "anyone", "anybody", "are", "can", "could", "did", "do", "does", "good", "he", "i'm", "im",
    "is", "it", "it's", "my", "oh", "she", "that", "this", "we", "what's", "when", "you",
];

/// The one line that answers an unknown command.
pub(in crate::commands) fn not_a_command(
    view: &View,
    vocabulary: Vocabulary,
    line: &Line,
) -> String {
    let advice = about_its_form(view, vocabulary, line)
        .or_else(|| about_its_subject(view, line))
        .or_else(|| about_its_spelling(view, vocabulary, line.word()))
        .or_else(|| about_its_kin(vocabulary, line))
        .unwrap_or_else(|| about_its_sense(view, vocabulary, line).to_owned());
    format!("\"{}\" is not a command. {advice}", excerpt(&line.verb))
}

/// The word is known, and what is wrong is what has been joined to it.
fn about_its_form(view: &View, vocabulary: Vocabulary, line: &Line) -> Option<String> {
    let word = line.word();
    if view.world().library().adverbs.contains_key(word) {
        return Some("It goes with speech, socials and stances.".to_owned());
    } else if let Some(direction) = Direction::parse(word) {
        let name = direction.name;
        return Some(format!(
            "To go {name}, type it alone. Speech is 'say', 'whisper' or 'page'."
        ));
    }
    let uncounted = word.trim_start_matches(|c: char| c == '#' || c.is_ascii_digit());
    let end = uncounted
        .find(|c: char| !c.is_alphabetic())
        .unwrap_or(uncounted.len());
    let (stem, joined) = uncounted.split_at(end);
    if stem == word || !(is_command(view, vocabulary, stem) || is_habit(stem)) {
        return None;
    }
    if joined.starts_with('/') {
        return Some(format!(
            "Commands here take no switches: see 'help {stem}'."
        ));
    }
    let is_chain = uncounted != word
        || joined.starts_with(';')
        || (Direction::parse(stem).is_some() && (joined.len() > 1 || !line.rest.is_empty()));
    if is_chain {
        return Some(ONE_TO_A_LINE.to_owned());
    }
    (joined.len() == 1 && vocabulary.find(stem).is_some())
        .then(|| format!("Did you mean '{stem}'?"))
}

/// The line is a pose that begins with its writer's name.
fn about_its_subject(view: &View, line: &Line) -> Option<String> {
    let is_own_name = resolve::person(view, &[&line.verb]).is_ok_and(|id| id == view.me);
    (is_own_name && !line.rest.is_empty())
        .then(|| "To pose that, put a colon in place of your name.".to_owned())
}

/// The word is made as a family of commands is elsewhere, or undoes one that there is here.
fn about_its_kin(vocabulary: Vocabulary, line: &Line) -> Option<String> {
    let word = line.word();
    let is_marked = word != line.verb;
    let is_jargon = |advice: &Advice| {
        let (_, added) = &advice.matched[0];
        is_marked || !word.starts_with(added.as_str()) || added.len() <= MOST_BEFORE_AN_ENDING
    };
    let alone = Line {
        verb: word.to_owned(),
        rest: "",
    };
    if let Some(found) = advice(HabitStage::Kindred, &alone)
        .into_iter()
        .find(is_jargon)
    {
        return found.pointer();
    }
    let stem = word.strip_prefix("un").or(word.strip_prefix("no"))?;
    let is_known = vocabulary.find(stem).is_some() || is_habit(stem);
    (is_known && stem.len() > MOST_BEFORE_AN_ENDING).then(|| format!("See 'help {stem}'."))
}

/// The word is a slip for a command, or the beginning of one.
fn about_its_spelling(view: &View, vocabulary: Vocabulary, word: &str) -> Option<String> {
    let world = view.world();
    if let Some(closest) = vocabulary.closest(world, word) {
        return Some(format!("Did you mean '{closest}'?"));
    } else if word.len() < 2 || OPENERS.contains(&word) {
        return None;
    }
    let begins = |name: &&str| name.starts_with(word);
    let mut in_full: Vec<&str> = vocabulary
        .verbs()
        .filter_map(|verb| verb.names.iter().copied().find(begins))
        .collect();
    let directions = COMPASS.iter().map(|direction| direction.name);
    in_full.extend(directions.filter(begins));
    if in_full.is_empty() {
        // There are so many socials that a few letters begin one by chance.
        let socials = world.library().socials.keys().map(String::as_str);
        in_full.extend(socials.filter(|name| begins(name) && word.len() * 2 > name.len()));
    }
    if !(1..=MOST_IN_FULL).contains(&in_full.len()) {
        return None;
    }
    let quoted: Vec<String> = in_full.iter().map(|name| format!("'{name}'")).collect();
    Some(format!(
        "Commands are typed in full, as in {}.",
        or_list(&quoted)
    ))
}

/// The line reads as a remark, a name or a deed.
fn about_its_sense(view: &View, vocabulary: Vocabulary, line: &Line) -> &'static str {
    let word = line.verb.as_str();
    if word.starts_with('@') && line.rest.contains('=') && vocabulary.role < Role::Builder {
        return "There are no attributes or softcode here. 'set' and 'profile' have what you can change.";
    } else if word != line.word() {
        return "Each game adds its own, and 'help all' lists those of this one.";
    }
    let last = if line.rest.is_empty() {
        word
    } else {
        line.rest
    };
    if OPENERS.contains(&word) || word.ends_with([',', ':']) || last.ends_with(['?', '!']) {
        return "To say that aloud, put 'say' before it.";
    }
    let whole = Words::new(&format!("{word} {}", line.rest));
    if resolve::anything(view, &whole.list(), ANY).is_ok() {
        "Put a verb before it, such as 'look' or 'approach'."
    } else if !line.rest.is_empty() && resolve::place(view, &Words::new(line.rest).list()).is_ok() {
        "To be seen doing it, use 'emote'."
    } else {
        "Try 'help'."
    }
}

fn is_command(view: &View, vocabulary: Vocabulary, word: &str) -> bool {
    vocabulary.find(word).is_some()
        || Direction::parse(word).is_some()
        || view.world().library().socials.contains_key(word)
}

/// The wording of a refusal. A name that found nothing may hold a second command, a wrong word or free text.
pub(in crate::commands) fn explain(
    view: &View,
    vocabulary: Vocabulary,
    line: &Line,
    refusal: &Refusal,
) -> String {
    let Some(name) = &refusal.unfound else {
        return refusal.text.clone();
    };
    let words: Vec<&str> = name.split(' ').collect();
    let is_chain = name.contains(';')
        || words.windows(2).any(|pair| {
            matches!(pair[0], "then" | "and")
                && is_command(view, vocabulary, pair[1])
                && resolve::anything(view, &pair[1..], ANY).is_err()
        });
    if is_chain {
        return ONE_TO_A_LINE.to_owned();
    }
    let text = resolve::pinpoint(view, name).unwrap_or_else(|| refusal.text.clone());
    let is_a_social = vocabulary.find(line.word()).is_none()
        && view.world().library().socials.contains_key(line.word());
    if is_a_social && words.len() > LONGEST_USUAL_NAME && !words.contains(&"and") {
        return format!("{text} For words of your own, use 'emote'.");
    }
    let mut pointers = advice(HabitStage::Unfound, line).into_iter();
    match pointers.find_map(Advice::pointer) {
        Some(pointer) => format!("{text} {pointer}"),
        None => text,
    }
}
