//! Words that are listened for, looked for or spoken, and are not read as their builder thinks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::{Findings, TextPath};
use super::walk::{Clause, WholeWorld};
use crate::content::wording::{first_role, first_slot};
use crate::text::readout::Readout;
use crate::text::template;
use crate::world::definition::{Condition, Def, Instruction, Trigger};

/// How many phrases are sought among all the aliases in the world. Any more are taken on trust.
const MOST_SEARCHES: usize = 100;

/// The words by which a clause looks for a thing.
pub(super) fn sought_by(clause: Clause<'_>) -> Option<&str> {
    match clause {
        Clause::Condition(Condition::Has(words)) | Clause::Action(Instruction::Consume(words)) => {
            Some(words)
        }
        Clause::Reaction(reaction) => match &reaction.on {
            Trigger::Given(words) => Some(words),
            _ => None,
        },
        _ => None,
    }
}

/// Those of the phrases that fit the name of nothing in the world.
pub(super) fn unmatched<'w>(world: WholeWorld, sought: FxHashSet<&'w str>) -> FxHashSet<&'w str> {
    let fits = |def: &Def, phrase: &str| {
        phrase
            .split_whitespace()
            .all(|word| def.name.has_word(word))
    };
    // Working out all the words of a name is slow, so it is first done only for names that end as a phrase does.
    let mut by_last_word: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for phrase in sought {
        if let Some(last) = phrase.split_whitespace().next_back() {
            by_last_word.entry(last).or_default().push(phrase);
        }
    }
    for def in world.defs() {
        if by_last_word.is_empty() {
            break;
        }
        for word in def.name.text().split(' ') {
            if let Some(phrases) = by_last_word.get_mut(word) {
                phrases.retain(|phrase| !fits(def, phrase));
                if phrases.is_empty() {
                    by_last_word.remove(word);
                }
            }
        }
    }
    let left = by_last_word.into_values().flatten().take(MOST_SEARCHES);
    left.filter(|phrase| !world.defs().any(|def| fits(def, phrase)))
        .collect()
}

pub(super) fn check<'w>(
    findings: &mut Findings<'w>,
    unmatched: &FxHashSet<&str>,
    clause: Clause<'w>,
    at: &TextPath<'_, 'w>,
) {
    if let Some(words) = sought_by(clause)
        && unmatched.contains(words)
    {
        let message = format!("nothing in the world has all of `{words}` in its name");
        let help = "use words from the `name` or `aliases` of one thing, and not its id";
        let on = at.field("on");
        let holder = if matches!(clause, Clause::Reaction(_)) {
            &on
        } else {
            at
        };
        findings.warn(&holder.item(0), message, help);
    }
    match clause {
        Clause::Reaction(reaction) => {
            if let Trigger::Heard(phrase) | Trigger::Told(phrase) = &reaction.on {
                check_awaited(findings, phrase, &at.field("on").item(0));
            }
        }
        Clause::Condition(Condition::Typed(phrase)) => check_awaited(findings, phrase, &at.item(0)),
        Clause::Action(Instruction::Say(words) | Instruction::Shout(words)) => {
            check_spoken(findings, words, &at.item(0))
        }
        Clause::Action(Instruction::SayIn(_, words)) => check_spoken(findings, words, &at.item(1)),
        Clause::Action(Instruction::Pose(pose)) => {
            if let Some(slot) = first_slot(pose) {
                let message =
                    format!("a pose is not a template, so `{slot}` is shown as it is written");
                findings.warn(
                    &at.item(0),
                    message,
                    "write it out: \"polishing her glass\"",
                );
            }
        }
        _ => {}
    }
}

fn check_awaited<'w>(findings: &mut Findings<'w>, phrase: &str, at: &TextPath<'_, 'w>) {
    let is_punctuation = |c: char| !c.is_alphanumeric();
    if !phrase.is_empty() && phrase.chars().all(is_punctuation) {
        let message = "only words are listened for, so this fits anything at all";
        findings.warn(at, message, "write a word, or \"\" for any");
    } else if phrase.contains('*') {
        let help = "take it out: the words may come anywhere, but each must be whole";
        findings.warn(at, "`*` does not stand for other letters or words", help);
    } else if phrase
        .trim_matches(is_punctuation)
        .contains([',', ';', '|', '/'])
    {
        let message = "this waits for all of these words in a row, and not for any one of them";
        let help = "write a reaction for each; or, if it is one phrase, leave out the punctuation";
        findings.warn(at, message, help);
    }
}

fn check_spoken<'w>(findings: &mut Findings<'w>, words: &str, at: &TextPath<'_, 'w>) {
    let is_garbled = |inner: &&str| Readout::parse(inner).is_none();
    if let Some(role) = first_role(words) {
        let message =
            format!("speech is not a template, so `{{{role}}}` is spoken as it is written");
        let help = "leave it out, since the actor is addressed already; or use `Show` or `Tell`";
        findings.warn(at, message, help);
    } else if let Some(inner) = template::readouts(words).find(is_garbled) {
        let help =
            "write `{id:key}`, alone or with `|figures`, `|ordinal`, `#one|many` or `?yes|no`";
        findings.warn(
            at,
            format!("`{{{inner}}}` is spoken as it is written"),
            help,
        );
    }
}
