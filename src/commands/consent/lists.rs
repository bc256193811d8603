//! Answers given beforehand: consent lists and blocks.

use super::naming::{Nominee, labels_named, nominee};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, capitalise, duration, or_list};
use crate::grammar::split_at_word;
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal, excerpt};
use crate::rules::consent::{MOST_ENTRIES, add_block, add_rule, lift_blocks};
use crate::world::definition::Answer;
use crate::world::{ConsentRule, Id, KnownAs};

const NAMES_COME_FIRST: &str = "What you deny everyone is not denied to those whom you accept by name. For that, type \
    'consent deny NAME for VERB'.";

pub(in crate::commands) const LISTS: &[Verb] = &[
    Verb {
        names: &["consent"],
        usage: "consent\nconsent accept|return|deny|counter|avoid|shun NAME|everyone [for VERB]\nconsent forget NAME|everyone [for VERB]",
        help: "Nobody comes close to you, touches you, or takes or gives anything, without asking. You answer with accept, deny, \
               return or counter, and silence is a no. 'deny NAME' ends closeness at any time.\n\
               This command answers beforehand, so that you are not asked: 'consent accept ann for hug'. An entry by name comes before any for everyone. \
               'avoid' keeps someone from even coming near, and 'shun' does so for all to see. Alone, it shows your lists.",
        handler: Handler::Run(consent),
    },
    Verb {
        names: &["block"],
        usage: "block [NAME]",
        help: "Stops all pages, speech, emotes and requests between you and someone, both ways. They are not told. \
               It holds whatever mask they wear, and 'block voice' is for someone unseen. Alone, it shows whom you have blocked.",
        handler: Handler::Run(block),
    },
    Verb {
        names: &["unblock", "unignore"],
        usage: "unblock NAME",
        help: "Lifts a block. If you have shared a room with any masked or disguised figure while it stood, that takes a \
               day, so that a block cannot be used to find out who is behind a mask.",
        handler: Handler::Run(unblock),
    },
];

const ANSWERS: [(&str, Answer); 6] = [
    ("accept", Answer::Accept),
    ("return", Answer::Return),
    ("deny", Answer::Deny),
    ("counter", Answer::Counter),
    ("avoid", Answer::Avoid),
    ("shun", Answer::Shun),
];
/// The verbs other than socials by which something can be asked. `move` is for what someone is sitting on.
const ASKING_VERBS: [&str; 19] = [
    "approach",
    "follow",
    "stand",
    "sit",
    "kneel",
    "lie",
    "lean",
    "put",
    "get",
    "give",
    "trade",
    "pay",
    "dress",
    "undress",
    "drive",
    "move",
    "contest",
    "pickpocket",
    "teach",
];
const USAGE: &str = "Try 'consent accept NAME', 'consent deny everyone for kiss' or 'consent forget NAME'. See 'help consent'.";

fn is_everyone(name: &[&str]) -> bool {
    matches!(name, ["everyone" | "everybody" | "all" | "anyone"])
}

fn consent(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let words = command.words();
    let words = words.list();
    let Some((&first, words)) = words.split_first() else {
        context.tell(me, show_lists(&context.world.profile(me).consent));
        return Ok(());
    };
    let (name, verb) = match split_at_word(words, &["for"]) {
        Some((name, [verb])) => (name, Some(asking_verb(context, command, verb)?)),
        _ => (words, None),
    };
    if name.is_empty() {
        return Err(USAGE.into());
    } else if first == "forget" {
        return forget(context, me, name, verb.as_deref());
    }
    let &(_, answer) = ANSWERS
        .iter()
        .find(|(word, _)| *word == first)
        .ok_or(USAGE)?;
    let mut rule = ConsentRule {
        to: None,
        verb,
        answer,
    };
    let mut here = None;
    if !is_everyone(name) {
        let nominee = nominee(context, me, name)?;
        if answer.agrees() && nominee.listed.known_as == KnownAs::Unseen {
            return Err("You would not know them again, so you cannot agree to anything of theirs beforehand.".into());
        }
        rule.to = Some(nominee.listed);
        here = nominee.here;
    }
    let confirmation = format!("From now on you {first} {}.", what_is_answered(&rule));
    let entries = &context.world.profile(me).consent;
    let is_overruling = entries
        .iter()
        .any(|entry| overrules(entry, &rule) || overrules(&rule, entry));
    if entries.len() < MOST_ENTRIES {
        context.tell(me, confirmation);
        if is_overruling {
            context.tell(me, NAMES_COME_FIRST);
        }
    }
    add_rule(context, me, rule, here)
}

/// Whether a welcome by name lets in what is refused to everyone, which its maker may not expect.
fn overrules(welcome: &ConsentRule, refusal: &ConsentRule) -> bool {
    let is_general_welcome =
        welcome.to.is_some() && welcome.verb.is_none() && welcome.answer.agrees();
    is_general_welcome && refusal.to.is_none() && refusal.verb.is_some() && !refusal.answer.agrees()
}

fn forget(context: &mut Context, me: Id, name: &[&str], verb: Option<&str>) -> Outcome {
    let mut rules = context.world.profile(me).consent.clone();
    let labels = labels_named(rules.iter().filter_map(|rule| rule.to.as_ref()), name);
    let is_named = |rule: &mut ConsentRule| {
        let is_to_them = rule
            .to
            .as_ref()
            .map_or(is_everyone(name), |to| labels.contains(&to.label));
        is_to_them && (verb.is_none() || rule.verb.as_deref() == verb)
    };
    let forgotten: Vec<String> = rules
        .extract_if(.., is_named)
        .map(|rule| describe(&rule))
        .collect();
    let entries = match forgotten.len() {
        0 => {
            return Err(format!(
                "You have no such entry for \"{}\". 'consent' shows your lists.",
                excerpt(&name.join(" "))
            )
            .into());
        }
        1 => "entry",
        _ => "entries",
    };
    context.world.profile_mut(me).consent = rules;
    context.tell(
        me,
        format!("You drop your {entries} for {}.", and_list(&forgotten)),
    );
    Ok(())
}

fn asking_verb(context: &Context, command: &Command, word: &str) -> Result<String, Refusal> {
    let verb = command
        .vocabulary
        .find(word)
        .map_or(word, |verb| verb.names[0]);
    if ASKING_VERBS.contains(&verb) || context.world.library().socials.contains_key(verb) {
        return Ok(verb.to_owned());
    }
    Err(format!(
        "\"{}\" asks for nothing. Name a social, or {}.",
        excerpt(word),
        or_list(&ASKING_VERBS)
    )
    .into())
}

fn describe(rule: &ConsentRule) -> String {
    let who = rule.to.as_ref().map_or("everyone", |to| &to.label);
    match &rule.verb {
        Some(verb) => format!("{who} ('{verb}')"),
        None => who.to_owned(),
    }
}

/// What follows "you accept", or the entry's other answer.
fn what_is_answered(rule: &ConsentRule) -> String {
    let who = rule.to.as_ref().map_or("anyone", |to| &to.label);
    match (&rule.verb, rule.answer) {
        (None, Answer::Avoid | Answer::Shun) => describe(rule),
        (None, _) => format!("any request from {who}"),
        (Some(verb), _) => format!("any '{verb}' from {who}"),
    }
}

fn show_lists(rules: &[ConsentRule]) -> String {
    if rules.is_empty() {
        return "Your lists are empty, so everyone must ask you each time. See 'help consent'."
            .to_owned();
    }
    let mut sentences = Vec::new();
    for (word, answer) in ANSWERS {
        let giving = rules.iter().filter(|rule| rule.answer == answer);
        let entries: Vec<String> = giving.map(what_is_answered).collect();
        if !entries.is_empty() {
            sentences.push(format!("You {word} {}.", and_list(&entries)));
        }
    }
    lines(sentences)
}

pub(in crate::commands) fn block(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    if command.rest.is_empty() {
        context.tell(me, show_blocks(context, me));
        return Ok(());
    } else if context.world.standing(me).blocks.len() >= MOST_ENTRIES {
        return Err(format!(
            "You have {MOST_ENTRIES} blocks, which is the most. Use 'unblock' first."
        )
        .into());
    }
    let Nominee { listed, here } = nominee(context, me, &command.words().list())?;
    let blocked = context.world.cast().get(&listed.who);
    if blocked
        .is_some_and(|blocked| blocked.account == context.world.character(command.actor).account)
    {
        return Err("That is one of your own characters.".into());
    }
    let confirmation = format!(
        "{} is blocked. To tell the admins what happened, use 'report'.",
        listed.label
    );
    add_block(context, me, listed, here);
    context.tell(me, capitalise(&confirmation));
    Ok(())
}

fn show_blocks(context: &Context, me: Id) -> String {
    let mut labels = Vec::new();
    for block in &context.world.standing(me).blocks {
        labels.push(match block.ends {
            Some(end) => format!(
                "{} ({} to go)",
                block.listed.label,
                duration(end.saturating_sub(context.world.now))
            ),
            None => block.listed.label.clone(),
        });
    }
    if labels.is_empty() {
        return "You have blocked nobody.".to_owned();
    }
    format!("You have blocked {}.", and_list(&labels))
}

fn unblock(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let blocks = context.world.standing(me).blocks.iter();
    let mut labels = labels_named(blocks.map(|block| &block.listed), &command.words().list());
    if labels.is_empty() {
        let name = excerpt(command.rest);
        return Err(
            format!("You have no block on \"{name}\". 'block' shows those that you have.").into(),
        );
    }
    labels.sort_unstable();
    labels.dedup();
    let text = match lift_blocks(context, me, &labels) {
        0 => format!("You unblock {}.", and_list(&labels)),
        wait => format!(
            "Your block on {} will end in {}. You have been among masks or unseen voices, and the wait keeps a block \
             from being a way to learn whose they are.",
            and_list(&labels),
            duration(wait)
        ),
    };
    context.tell(me, text);
    Ok(())
}
