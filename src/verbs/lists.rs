//! Answers given beforehand: consent lists and blocks.

use super::dispatch::verb_named;
use super::refusals::excerpt;
use super::{Command, Outcome, Refusal, Stage, Verb};
use crate::english::{and_list, capitalise, or_list};
use crate::grammar::{Words, split_at_word};
use crate::narration::lines;
use crate::world::definition::Answer;
use crate::world::session::Role;
use crate::world::{ConsentRule, Id, Listed};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["consent"],
        usage: "consent\nconsent accept|return|deny|counter|avoid|shun NAME|everyone [for VERB]\nconsent forget NAME|everyone [for VERB]",
        help: "Nobody comes close to you, touches you, or takes or gives anything, without asking. You answer with accept, deny, \
               return or counter, and silence is a no. 'deny NAME' ends closeness at any time.\n\
               This command answers beforehand, so that you are not asked: 'consent accept ann for hug'. The most specific entry wins. \
               'avoid' keeps someone from even coming near, and 'shun' does so for all to see. Alone, it shows your lists.",
        run: consent,
    },
    Verb {
        names: &["block"],
        usage: "block [NAME]",
        help: "Stops all pages, speech, emotes and requests between you and someone, both ways. They are not told. \
               It holds whatever mask they wear, and 'block voice' is for someone unseen. Alone, it shows whom you have blocked.",
        run: block,
    },
    Verb {
        names: &["unblock"],
        usage: "unblock NAME",
        help: "Lifts a block.",
        run: unblock,
    },
];

const MOST_ENTRIES: usize = 500;

const ANSWERS: [(&str, Answer); 6] = [
    ("accept", Answer::Accept),
    ("return", Answer::Return),
    ("deny", Answer::Deny),
    ("counter", Answer::Counter),
    ("avoid", Answer::Avoid),
    ("shun", Answer::Shun),
];

/// The commands other than socials that can ask for something.
const ASKING_VERBS: [&str; 13] = [
    "approach", "follow", "stand", "sit", "kneel", "lie", "lean", "put", "get", "give", "trade",
    "dress", "undress",
];

const USAGE: &str = "Try 'consent accept NAME', 'consent deny everyone for kiss' or 'consent forget NAME'. See 'help consent'.";

/// Someone who is seen or felt here, the last unseen voice, or any player by name. The id is given only for one who is seen, since
/// anything done to the other could show that they are here in a mask.
fn listed(stage: &mut Stage, me: Id, words: &[&str]) -> Result<(Listed, Option<Id>), Refusal> {
    let recalled = stage.post.recall(me);
    let (world, view) = (&stage.world, stage.view(me));
    let spoken = recalled
        .iter()
        .rev()
        .filter(|line| line.text.contains("voice"));
    let last_unseen = spoken
        .filter_map(|line| world.find(line.by.as_ref()?))
        .find(|&id| id != me);
    let person = stage.world.person(me);
    let askers: Vec<Id> = person
        .requests
        .iter()
        .map(|request| request.asker)
        .filter(|&id| world.exists(id))
        .collect();
    let unseen_asker = askers.iter().copied().find(|&id| !view.sees(id));
    let (id, seen) = match (view.person(words), words) {
        (Ok(id), _) => (id, true),
        (Err(miss), _) if !miss.choices.is_empty() => return Err(miss),
        (_, ["someone" | "voice"]) => (
            unseen_asker
                .or(last_unseen)
                .ok_or("Nobody unseen has lately spoken to you, or asked anything of you.")?,
            true,
        ),
        _ => {
            let unknown = || {
                format!(
                    "There is nobody called \"{}\", here or elsewhere.",
                    excerpt(&words.join(" "))
                )
            };
            (world.player(&words.join(" ")).ok_or_else(unknown)?, false)
        }
    };
    if id == me {
        return Err("That needs someone other than yourself.".into());
    }
    let label = match view.appearance(id).filter(|_| seen) {
        _ if matches!(words, ["someone" | "voice"]) => "someone unseen",
        Some(look) => look.indefinite(),
        None if world.is_player(id) => world.true_name(id),
        None => world[id].def.name.definite(),
    };
    Ok((
        Listed {
            who: world[id].key.clone(),
            label: label.to_owned(),
            known_as: if label == "someone unseen" {
                crate::world::KnownAs::Unseen
            } else if seen && view.appearance(id).is_some() {
                crate::world::KnownAs::Figure
            } else {
                crate::world::KnownAs::Name
            },
        },
        seen.then_some(id),
    ))
}

/// The labels that words name: the very one if it is there, so that "fox" is not also "a figure in a fox mask".
fn labels_named<'a>(entries: impl Iterator<Item = &'a Listed>, words: &[&str]) -> Vec<String> {
    let has_all = |label: &String| {
        !words.is_empty()
            && words
                .iter()
                .all(|word| Words::new(label).list().contains(word))
    };
    let (exact, partial): (Vec<String>, _) = entries
        .map(|entry| entry.label.clone())
        .filter(has_all)
        .partition(|label| Words::new(label).list() == words);
    if exact.is_empty() { partial } else { exact }
}

fn consent(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    let Some((first, words)) = words.split_first() else {
        stage.tell(me, show_lists(stage, me));
        return Ok(());
    };
    let (name, verb) = match split_at_word(words, &["for"]) {
        Some((name, [verb])) => (name, Some(asking_verb(stage, verb)?)),
        _ => (words, None),
    };
    let everyone = matches!(name, ["everyone" | "everybody" | "all" | "anyone"]);
    let mut entries = stage.world.profile(me).consent.clone();
    if name.is_empty() {
        return Err(USAGE.into());
    } else if *first == "forget" {
        let labels = labels_named(entries.iter().filter_map(|entry| entry.to.as_ref()), name);
        let is_named = |entry: &mut ConsentRule| {
            entry
                .to
                .as_ref()
                .map_or(everyone, |to| labels.contains(&to.label))
                && (verb.is_none() || entry.verb == verb)
        };
        let forgotten: Vec<String> = entries
            .extract_if(.., is_named)
            .map(|entry| describe(&entry))
            .collect();
        if forgotten.is_empty() {
            return Err("There is no such entry. 'consent' shows your lists.".into());
        }
        stage.world.profile_mut(me).consent = entries;
        stage.tell(
            me,
            format!(
                "You drop your {} for {}.",
                if forgotten.len() == 1 {
                    "entry"
                } else {
                    "entries"
                },
                and_list(&forgotten)
            ),
        );
        return Ok(());
    }
    let (_, answer) = *ANSWERS
        .iter()
        .find(|(word, _)| word == first)
        .ok_or(USAGE)?;
    let (to, seen) = if everyone {
        (None, None)
    } else {
        listed(stage, me, name).map(|(to, seen)| (Some(to), seen))?
    };
    let entry = ConsentRule { to, verb, answer };
    // Like figures, or one figure met twice, must not be told apart by whether an entry is replaced.
    entries.retain(|old| {
        old.to != entry.to
            || old.verb != entry.verb
            || entry.to.as_ref().is_some_and(Listed::is_figure)
    });
    if entries.len() >= MOST_ENTRIES {
        return Err(format!(
            "Your lists hold {MOST_ENTRIES} entries, which is the most. Use 'consent forget' first."
        )
        .into());
    }
    stage.tell(me, format!("From now on you {first} {}.", describe(&entry)));
    entries.push(entry);
    stage.world.profile_mut(me).consent = entries;
    let affected: Vec<Id> = stage
        .world
        .companions(me)
        .filter(|&other| everyone || seen == Some(other))
        .collect();
    for other in affected {
        if answer.keeps_away() && stage.world.avoids(me, other) {
            stage.push_away(me, other, true);
        }
    }
    Ok(())
}

fn asking_verb(stage: &Stage, word: &str) -> Result<String, Refusal> {
    let verb = verb_named(word, Role::Player).map_or(word, |verb| verb.names[0]);
    if ASKING_VERBS.contains(&verb) || stage.world.library().socials.contains_key(verb) {
        return Ok(verb.to_owned());
    }
    Err(format!(
        "\"{}\" asks for nothing. Name a social, or {}.",
        excerpt(word),
        or_list(&ASKING_VERBS)
    )
    .into())
}

fn describe(entry: &ConsentRule) -> String {
    let who = entry.to.as_ref().map_or("everyone", |to| &to.label);
    entry
        .verb
        .as_ref()
        .map_or_else(|| who.to_owned(), |verb| format!("{who} for {verb}"))
}

fn show_lists(stage: &Stage, me: Id) -> String {
    let entries = &stage.world.profile(me).consent;
    if entries.is_empty() {
        return "Your lists are empty, so everyone must ask you each time. See 'help consent'."
            .to_owned();
    }
    lines(ANSWERS.iter().map(|(word, answer)| {
        let listed: Vec<String> = entries
            .iter()
            .filter(|entry| entry.answer == *answer)
            .map(describe)
            .collect();
        if listed.is_empty() {
            String::new()
        } else {
            format!(
                "You {word} {}.",
                if listed.iter().any(|entry| entry.contains(" for ")) {
                    listed.join("; ")
                } else {
                    and_list(&listed)
                }
            )
        }
    }))
}

fn block(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let blocks = &stage.world.profile(me).blocks;
    if rest.is_empty() {
        let labels: Vec<&str> = blocks
            .iter()
            .map(|entry| entry.listed.label.as_str())
            .collect();
        stage.tell(
            me,
            format!(
                "You have blocked {}.",
                if labels.is_empty() {
                    "nobody".to_owned()
                } else {
                    and_list(&labels)
                }
            ),
        );
        return Ok(());
    } else if blocks.len() >= MOST_ENTRIES {
        return Err(format!(
            "You have {MOST_ENTRIES} blocks, which is the most. Use 'unblock' first."
        )
        .into());
    }
    let (entry, seen) = listed(stage, me, &Words::new(rest).list())?;
    if let Some(other) = seen {
        stage.end_request(other, me, "{target} [decline].", "");
        stage.end_request(me, other, "", "{actor} [think] better of it.");
        stage.push_away(me, other, true);
    }
    stage.tell(
        me,
        capitalise(&format!(
            "{} is blocked. To tell the admins what happened, use 'report'.",
            entry.label
        )),
    );
    let blocks = &mut stage.world.profile_mut(me).blocks;
    if entry.is_figure() || !blocks.iter().any(|block| block.listed == entry) {
        blocks.push(crate::world::BlockEntry {
            listed: entry,
            has_met_figure: false,
            ends: None,
        });
    }
    Ok(())
}

fn unblock(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let labels = labels_named(
        stage
            .world
            .profile(me)
            .blocks
            .iter()
            .map(|block| &block.listed),
        &Words::new(rest).list(),
    );
    if labels.is_empty() {
        return Err("You have no such block. 'block' shows those that you have.".into());
    }
    stage
        .world
        .profile_mut(me)
        .blocks
        .retain(|entry| !labels.contains(&entry.listed.label));
    stage.tell(me, format!("You unblock {}.", and_list(&labels)));
    Ok(())
}
