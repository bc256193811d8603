//! Rolling dice, alone or against someone.

use super::sheets::stat_named;
use crate::commands::builders_verbs;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::{Words, first_word, items, split_at_word};
use crate::perception::View;
use crate::resolve::{self, Refusal, at_most};
use crate::world::definition::{GREATEST_NUMBER, Notation, SeenBy, StatDice};
use crate::world::{Action, Contest, Goal, Id, Interaction, Roll, RollCompany, Stake, World};

pub(in crate::commands) const ROLLS: &[Verb] = &[
    Verb {
        names: &["roll", "dice"],
        usage: "roll DICE|STAT [against NUMBER] [privately|to NAMES] [for REASON]\nroll STAT against NAME's STAT",
        help: "Rolls dice for all who would see a pose: 'roll 2d6+1', 'roll d20 against 12 for the jump'. '4dF' is Fate dice, \
               '4d6kh3' keeps the highest three and '2d20kl' the lowest, '5d10>=8' counts successes, and '3d6!' throws each six \
               again. A stat from your 'sheet' brings its own dice, and can be added to.\n\
               'privately' shows only you, and 'to ann and bob' them as well. A roll against a person is a 'contest'. \
               A true roll begins with <Dice> at the very start of its line, where nobody can type it.",
        handler: Handler::Read(read_roll),
    },
    Verb {
        names: &["contest"],
        usage: "contest NAME DICE|STAT [against DICE|STAT] [for REASON]",
        help: "Asks someone to roll against you: 'contest ann wits against nerve for the last word'. Nothing is rolled unless \
               they agree. The higher roll wins, and what comes of it is for the two of you to play out.",
        handler: Handler::Read(read_contest),
    },
    Verb {
        names: &["pickpocket"],
        usage: "pickpocket NAME",
        help: "Goes near someone, and asks their player for a contest. If you win, you get one thing from a pocket or an open bag \
               that they wear, and nobody else is told. If you do not, those nearby see you caught.",
        handler: Handler::Read(read_pickpocket),
    },
];

const LONGEST_REASON: usize = 200;
const MOST_SHOWN_TO: usize = 10;
const AGAINST: [&str; 4] = ["against", "vs", "vs.", "versus"];
const PRIVATELY: [&str; 3] = ["privately", "private", "secretly"];
const CONTEST_USAGE: &str =
    "Try 'contest NAME 2d6', or 'contest NAME STAT against STAT for REASON'.";

/// What comes before the first of some words, and what follows it if there is one.
fn split_at_first<'t>(text: &'t str, words: &[&str]) -> (&'t str, Option<&'t str>) {
    let mut rest = text.trim_end();
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if words.iter().any(|one| one.eq_ignore_ascii_case(word)) {
            let end = text.trim_end().len() - rest.len();
            return (text[..end].trim_end(), Some(after));
        }
        rest = after;
    }
    (text, None)
}

/// A command without its reason, and the reason.
fn split_reason(text: &str) -> Result<(&str, String), Refusal> {
    let (before, reason) = split_at_first(text, &["for", "#"]);
    let reason = reason.unwrap_or_default();
    at_most(LONGEST_REASON, "A reason", reason)?;
    Ok((before, reason.to_owned()))
}

/// The dice, and those who are shown them: "2d6 to ann", "to ann 2d6" or "to ann=2d6 + 1".
fn split_company(text: &str) -> (&str, Option<&str>) {
    match split_at_first(text, &["to"]) {
        ("", Some(rest)) => match rest.split_once(['=', ':']).or(rest.rsplit_once(' ')) {
            Some((names, dice)) => (dice, Some(names)),
            None => ("", Some(rest)),
        },
        split => split,
    }
}

/// Dice, and stats that a player may roll.
fn read_notation(world: &World, text: &str) -> Result<Notation, Refusal> {
    let notation = text
        .parse::<Notation>()
        .map_err(|error| format!("{}. See 'help roll'.", capitalise(&error.to_string())))?;
    for name in notation.stats() {
        let stat = stat_named(world.library(), name, SeenBy::Owner)?;
        if stat.dice == StatDice::Never && notation.leading_stat() == Some(name) {
            return Err(format!(
                "{} has no dice of its own. Try 'roll d6+{name}'.",
                capitalise(name)
            )
            .into());
        }
    }
    Ok(notation)
}

fn read_roll(context: &Context, command: &Command) -> Reading {
    if command.rest.is_empty() {
        let usage = "Roll what? Try 'roll 2d6', or a stat from your 'sheet'.";
        return builders_verbs::read(context, command).unwrap_or(Err(usage.into()));
    }
    let view = context.view(command.me());
    let (text, reason) = split_reason(command.rest)?;
    let (text, names) = split_company(text);
    let (before, after) = split_at_first(text, &PRIVATELY);
    let text = format!("{before} {}", after.unwrap_or_default());
    let company = match (names, after) {
        (Some(names), _) => RollCompany::Private(read_company(&view, names)?),
        (None, Some(_)) => RollCompany::Private(Vec::new()),
        (None, None) => RollCompany::Room,
    };
    let (dice, against) = split_at_first(text.trim(), &AGAINST);
    let notation = read_notation(&context.world, dice)?;
    let difficulty = match against.map(|text| (text, text.parse::<i32>())) {
        None => None,
        Some((_, Ok(number))) if number.unsigned_abs() <= GREATEST_NUMBER as u32 => Some(number),
        Some((text, _)) if !text.contains(char::is_alphabetic) => {
            return Err(format!("A difficulty is a whole number, up to {GREATEST_NUMBER}.").into());
        }
        Some(_) if company != RollCompany::Room => {
            return Err("A roll against someone cannot be private.".into());
        }
        Some((rival, _)) => return read_opposed(&view, notation, rival, reason),
    };
    Ok(Action::Roll(Box::new(Roll {
        notation,
        difficulty,
        reason,
        company,
    })))
}

fn read_company(view: &View, names: &str) -> Result<Vec<Id>, Refusal> {
    let words = Words::new(names);
    let words = words.list_with_commas();
    let items = items(&words);
    if items.len() > MOST_SHOWN_TO {
        return Err(format!("A private roll can be shown to up to {MOST_SHOWN_TO} people.").into());
    }
    let mut company = Vec::new();
    for item in items {
        let person = resolve::person(view, &words[item]).map_err(|mut miss| {
            if !miss.is_question() {
                miss.text += " To give a reason, use 'for'.";
            }
            miss
        })?;
        if person != view.me && !company.contains(&person) {
            company.push(person);
        }
    }
    Ok(company)
}

fn challenge(target: Id, mine: Notation, theirs: Notation, stake: Stake) -> Action {
    let contest = Contest {
        mine,
        theirs,
        stake,
    };
    Action::Pursue {
        target,
        goal: Goal::Do(Interaction::Contest(Box::new(contest))),
    }
}

/// Reads "ann's nerve", "ann/nerve", or "ann" for the same roll as one's own.
fn read_opposed(view: &View, mine: Notation, rival: &str, reason: String) -> Reading {
    let split = ["'s ", "’s ", "/"]
        .iter()
        .find_map(|joint| rival.rsplit_once(joint));
    let (name, theirs) = match split {
        Some((name, dice)) => (name, read_notation(view.world(), dice)?),
        None => (rival, mine.clone()),
    };
    let target = resolve::other_person(view, &Words::new(name).list())?;
    Ok(challenge(target, mine, theirs, Stake::Story(reason)))
}

fn read_contest(context: &Context, command: &Command) -> Reading {
    let view = context.view(command.me());
    let (text, reason) = split_reason(command.rest)?;
    let (text, against) = split_at_first(text, &AGAINST);
    // A name may have several words, so the dice begin at the last space that is not within a sum.
    let is_within_sum =
        |at: usize| text[..at].ends_with(['+', '-']) || text[at + 1..].starts_with(['+', '-']);
    let mut spaces = text.rmatch_indices(' ').map(|(at, _)| at);
    let at = spaces.find(|&at| !is_within_sum(at)).ok_or(CONTEST_USAGE)?;
    let mine = read_notation(&context.world, &text[at..])?;
    let theirs = match against {
        Some(dice) => read_notation(&context.world, dice)?,
        None => mine.clone(),
    };
    let words = Words::new(&text[..at]);
    let words = words.list();
    let name = words.strip_suffix(&["to"]).unwrap_or(&words);
    let target = resolve::other_person(&view, name)?;
    Ok(challenge(target, mine, theirs, Stake::Story(reason)))
}

fn read_pickpocket(context: &Context, command: &Command) -> Reading {
    let words = command.words();
    let words = words.list();
    if words.is_empty() {
        return Err("Whose pocket? Try 'pickpocket NAME'.".into());
    } else if split_at_word(&words, &["from"]).is_some() {
        return Err("A pickpocket takes what comes. Try 'pickpocket NAME'.".into());
    }
    let target = resolve::other_person(&context.view(command.me()), &words)?;
    let (mine, theirs) = context.world.library().sheet.pickpocket.clone();
    Ok(challenge(target, mine, theirs, Stake::Pocket))
}
