//! Help. That of each verb stands beside the verb.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::topics::TOPICS;
use crate::commands::builders_commands;
use crate::commands::builders_verbs;
use crate::commands::building::help_on_field;
use crate::commands::habits::{HabitStage, Remedy, advice};
use crate::commands::verb::{Command, Handler, Verb, Vocabulary};
use crate::context::Context;
use crate::english::{and_list, capitalise, or_list};
use crate::grammar::{Line, first_word};
use crate::narration::{lines, paragraph};
use crate::resolve::{Outcome, Refusal, excerpt};
use crate::text::Style;
use crate::world::World;
use crate::world::definition::{Library, Manner, Reach, Social};

pub(in crate::commands) const HELP: &[Verb] = &[Verb {
    names: &["help", "?", "commands"],
    usage: "help [COMMAND|TOPIC|WORD]\nhelp all",
    help: "Explains a command, a topic, a social or an adverb. With the start of a word, it lists all that begin so. \
           Alone it lists the commonest commands, and 'help all' lists every one.",
    handler: Handler::Run(help),
}];

const MOST_FOUND: usize = 60;
const MOST_PAGES_OFFERED: usize = 3;
const MOST_WORDS_LOOKED_UP: usize = 8;
/// Shorter words, such as "i" and "as", are commands only by chance.
const SHORTEST_LOOKED_UP: usize = 3;

/// The most that a row of the first screen can hold without wrapping on a terminal of 80 columns.
const ROW_WIDTH: usize = 79;

/// What the first screen keeps of a family of commands that is too long for one row.
const COMMONEST: &str = "look exits where inventory earshot listen search time \
    go enter home sit stand leave join approach follow map \
    say whisper shout ask emote introduce languages \
    accept deny requests withdraw consent block \
    get drop put give open close lock knock wear remove \
    read write sign seal show pin post collect \
    money pay list buy sell eat drink rent \
    page reply ooc who finger afk report chat \
    chargen describe pronouns set character password quit \
    dig build edit delete undo area goto inspect reload \
    boot mute ban announce reports whois shutdown";

/// How much of each family of commands an index lists.
#[derive(Clone, Copy, PartialEq)]
enum IndexLength {
    OneScreen,
    Whole,
}

/// One heading of an index of help.
pub struct HelpHeading<'a> {
    /// What it is called.
    pub title: &'a str,
    /// Each has help of its own.
    pub words: Vec<&'a str>,
}

fn help(context: &mut Context, command: &Command) -> Outcome {
    let word = command.rest.trim_start_matches(['+', '@']).to_lowercase();
    let local = builders_verbs::with_help(context, command.me());
    let length = match word.as_str() {
        "" => Some(IndexLength::OneScreen),
        "all" | "commands" | "index" | "topics" => Some(IndexLength::Whole),
        _ => None,
    };
    let text = if let Some(length) = length {
        let with_arguments = builders_commands::verbs_here(context, command.me());
        let mut here: Vec<&str> = local.iter().map(|(verb, _)| *verb).collect();
        here.extend(with_arguments.iter().map(String::as_str));
        index(command.vocabulary, here, length)
    } else if command.vocabulary.find(&word).is_none()
        && let Some(text) = builders_commands::explain(context, command.me(), &word)
    {
        text
    } else if let Some((verb, reaction)) = local.iter().find(|(verb, _)| *verb == word) {
        let usage = Style::Command.paint(reaction.usage.as_deref().unwrap_or(verb));
        let usual = command.vocabulary.find(verb).map(explain_verb);
        lines([
            usage,
            reaction.help.clone().unwrap_or_default(),
            usual.unwrap_or_default(),
        ])
    } else if let Some(text) = explain_word(context.world.library(), command.vocabulary, &word) {
        text
    } else if let Some(text) = help_on_field(command.vocabulary.role, &word) {
        text
    } else if let Some(text) = explain_habit(command.vocabulary, &word) {
        text
    } else {
        search(&context.world, command.vocabulary, &word)?
    };
    context.tell(command.me(), text);
    Ok(())
}

/// The help of a topic, a verb, a social, a group of socials or an adverb.
pub(in crate::commands) fn explain_word(
    library: &Library,
    vocabulary: Vocabulary,
    word: &str,
) -> Option<String> {
    let topic = TOPICS
        .iter()
        .find(|(topic, _)| *topic == word || topic.strip_suffix('s') == Some(word));
    Some(if let Some((_, text)) = topic {
        (*text).to_owned()
    } else if let Some(verb) = vocabulary.find(word) {
        explain_verb(verb)
    } else if let Some(social) = library.socials.get(word) {
        explain_social(social)
    } else if let Some(text) = list_group(library, word.strip_prefix("socials ").unwrap_or(word)) {
        text
    } else if matches!(word, "socials" | "social" | "verbs") {
        explain_socials(library)
    } else if matches!(word, "adverbs" | "adverb") {
        explain_adverbs(library)
    } else {
        explain_adverb(word, *library.adverbs.get(word)?)
    })
}

/// The families of commands, and last the topics.
pub(in crate::commands) fn headings(vocabulary: Vocabulary) -> Vec<HelpHeading<'static>> {
    let mut headings = Vec::new();
    for family in vocabulary.families() {
        headings.push(HelpHeading {
            title: family.heading,
            words: family.verbs().map(|verb| verb.names[0]).collect(),
        });
    }
    let topics = TOPICS.iter().map(|(topic, _)| *topic);
    headings.push(HelpHeading {
        title: "Topics",
        words: topics.chain(["socials", "adverbs"]).collect(),
    });
    headings
}

/// A world's socials, group by group.
pub fn social_groups(library: &Library) -> Vec<HelpHeading<'_>> {
    let mut groups: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for social in library.socials.values() {
        groups.entry(&social.group).or_default().push(&social.verb);
    }
    let heading = |(title, words)| HelpHeading { title, words };
    groups.into_iter().map(heading).collect()
}

fn index(vocabulary: Vocabulary, local_verbs: Vec<&str>, length: IndexLength) -> String {
    let mut headings: Vec<HelpHeading> = headings(vocabulary);
    if length == IndexLength::OneScreen {
        let families = vocabulary.families().count();
        headings[..families].iter_mut().for_each(shorten);
    }
    if !local_verbs.is_empty() {
        headings.push(HelpHeading {
            title: "Here",
            words: local_verbs,
        });
    }
    let mut rows = Vec::new();
    for HelpHeading { title, words } in headings {
        let title = Style::Title.paint(&format!("{title}:"));
        rows.push(format!("{title} {}", words.join(", ")));
    }
    rows.push(
        match length {
            IndexLength::OneScreen => {
                "Type 'help' and any of these, or 'help all'. If you are new, type 'help start'."
            }
            IndexLength::Whole => {
                "Type 'help' and any of these. If you are new, begin with 'help start'."
            }
        }
        .to_owned(),
    );
    lines(rows)
}

fn shorten(heading: &mut HelpHeading) {
    if format!("{}: {}", heading.title, heading.words.join(", ")).len() > ROW_WIDTH {
        let is_common = |word: &&str| COMMONEST.split(' ').any(|common| common == *word);
        heading.words.retain(is_common);
        heading.words.push("...");
    }
}

fn explain_verb(verb: &Verb) -> String {
    let also = match verb.names {
        [_] => String::new(),
        names => format!("Also typed as {}.", or_list(&names[1..])),
    };
    let usage = verb.usage.lines().map(|form| Style::Command.paint(form));
    lines(usage.chain([paragraph([verb.help, &also])]))
}

/// For a command of other games, what there is in its place.
fn explain_habit(vocabulary: Vocabulary, word: &str) -> Option<String> {
    let has_own_page =
        !advice(HabitStage::Refused, &Line::split(&format!("help {word}"))).is_empty();
    if word.contains(' ') || has_own_page {
        return None;
    }
    advice(HabitStage::Unknown, &Line::split(word))
        .into_iter()
        .find_map(|advice| match advice.remedy {
            Remedy::Point(pointer) => Some(pointer),
            Remedy::Do(line) if first_word(&line).0 == "help" => Some(format!("See '{line}'.")),
            Remedy::Do(line) => {
                let verb = vocabulary.find(first_word(&line).0)?;
                Some(format!(
                    "Here that is '{}'.\n{}",
                    line.trim_end(),
                    explain_verb(verb)
                ))
            }
        })
}

fn explain_social(social: &Social) -> String {
    let mut target = paragraph([&social.preps.join("|"), "NAME"]);
    if !social.needs_target {
        target = format!("[{target}]");
    }
    let thing = if social.with.is_some() {
        " [with THING]"
    } else {
        ""
    };
    let reach = match social.reach {
        Reach::Far => "It can be aimed at anyone in the room.",
        Reach::Near => "It first takes you near whoever it is aimed at.",
        Reach::Intimate if social.stays_close => {
            "Done to a person it needs their consent, and leaves you close."
        }
        Reach::Intimate => "Done to a person it needs their consent.",
    };
    let usage = Style::Command.paint(&format!(
        "{} [ADVERB] {target}{thing} [\"TEXT\"]",
        social.verb
    ));
    format!(
        "{usage}\nA social, in the group '{}'. {reach}",
        social.group
    )
}

fn list_group(library: &Library, group: &str) -> Option<String> {
    let in_group = library
        .socials
        .values()
        .filter(|social| social.group == group);
    let verbs: Vec<&str> = in_group.map(|social| social.verb.as_str()).collect();
    (!verbs.is_empty()).then(|| format!("{}.", capitalise(&and_list(&verbs))))
}

fn explain_socials(library: &Library) -> String {
    let groups: Vec<String> = social_groups(library)
        .iter()
        .map(|group| format!("{} ({})", group.title, group.words.len()))
        .collect();
    format!(
        "A social is a ready-made action. It can take an adverb, a target and speech: 'bow stiffly to ann \"Good evening', \
         'wave my hat at bob', 'touch ann's sleeve'. Any that touches someone asks them first.\n\
         'help socials GROUP' lists a group: {}.",
        and_list(&groups)
    )
}

fn explain_adverbs(library: &Library) -> String {
    format!(
        "There are {} adverbs for socials and speech. In a social the first few letters will do. Some make an act subtler \
         or bolder, so that it is noticed less or more far off. 'help gra' lists all that begin so, and 'help adverbs g' \
         those under one letter.",
        library.adverbs.len()
    )
}

fn explain_adverb(word: &str, manner: Manner) -> String {
    let effect = match manner {
        Manner::Subtler => " It makes an act subtler, so that only those closer notice.",
        Manner::Plain => "",
        Manner::Bolder => " It makes an act bolder, so that it is noticed farther off.",
    };
    format!("An adverb, as in 'nod {word}' or '{word} say hello'.{effect}")
}

/// All that begins with a word.
fn search(world: &World, vocabulary: Vocabulary, word: &str) -> Result<String, Refusal> {
    let library = world.library();
    let adverbs = library.adverbs.keys().map(String::as_str);
    let found = match word.strip_prefix("adverbs ") {
        Some(start) => beginning_with("Adverbs", adverbs, start, usize::MAX),
        None => lines([
            beginning_with(
                "Commands",
                vocabulary.verbs().map(|verb| verb.names[0]),
                word,
                MOST_FOUND,
            ),
            beginning_with(
                "Socials",
                library.socials.keys().map(String::as_str),
                word,
                MOST_FOUND,
            ),
            beginning_with("Adverbs", adverbs, word, MOST_FOUND),
        ]),
    };
    if !found.is_empty() {
        return Ok(found);
    }
    let advice = match vocabulary.closest(world, word) {
        Some(closest) => format!("Did you mean 'help {closest}'?"),
        None => match pages_about(vocabulary, word)[..] {
            [] => "'help all' lists what there is.".to_owned(),
            ref pages => format!("Try {}.", or_list(pages)),
        },
    };
    Err(format!("There is no help on \"{}\". {advice}", excerpt(word)).into())
}

/// The pages for any of several words, or else those that say most about one, each as the command that shows it.
fn pages_about(vocabulary: Vocabulary, phrase: &str) -> Vec<String> {
    let has_page = |word: &str| {
        let is_topic = TOPICS.iter().any(|(topic, _)| *topic == word);
        // A question ends with what it is about, and begins with words that are habits by chance.
        let is_habit = phrase.ends_with(word) && explain_habit(vocabulary, word).is_some();
        is_topic || is_habit || vocabulary.find(word).is_some()
    };
    let words = phrase.split(' ').take(MOST_WORDS_LOOKED_UP);
    let mut pages: Vec<&str> = words
        .filter(|word| word.len() >= SHORTEST_LOOKED_UP && has_page(word))
        .collect();
    if pages.is_empty() && phrase.len() >= SHORTEST_LOOKED_UP {
        let stem = phrase.trim_end_matches('s');
        let mentions = |text: &str| {
            let words = text.split(|c: char| !c.is_alphabetic());
            words
                .filter(|word| word.trim_end_matches('s').eq_ignore_ascii_case(stem))
                .count()
        };
        let verbs = vocabulary.verbs().map(|verb| (verb.names[0], verb.help));
        let mut counted: Vec<(&str, usize)> = verbs
            .chain(TOPICS)
            .map(|(page, text)| (page, mentions(text)))
            .filter(|&(_, count)| count > 0 && !stem.is_empty())
            .collect();
        counted.sort_by_key(|&(_, count)| Reverse(count));
        pages = counted.into_iter().map(|(page, _)| page).collect();
    }
    pages.truncate(MOST_PAGES_OFFERED);
    pages.iter().map(|page| format!("'help {page}'")).collect()
}

fn beginning_with<'n>(
    kind: &str,
    names: impl Iterator<Item = &'n str>,
    start: &str,
    most: usize,
) -> String {
    let begun: Vec<&str> = names.filter(|name| name.starts_with(start)).collect();
    if begun.is_empty() {
        String::new()
    } else if begun.len() > most {
        format!("{kind}: {}, and more.", begun[..most].join(", "))
    } else {
        format!("{kind}: {}.", begun.join(", "))
    }
}
