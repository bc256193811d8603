//! Answering requests.

use crate::commands::story::answer_lone_invitation;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{duration, or_list, ordinal};
use crate::grammar::Words;
use crate::narration::lines;
use crate::perception::{Recognition, View};
use crate::resolve::{self, ANY, Outcome, Refusal};
use crate::rules::{self, consent};
use crate::text::plain;
use crate::world::definition::Answer;
use crate::world::{Action, Gesture, Id, Millis};

pub(in crate::commands) const ANSWERS: &[Verb] = &[
    Verb {
        names: &["accept", "yes"],
        usage: "accept [NAME|NUMBER]",
        help: "Agrees to what someone has asked or offered. While a request waits, 'a' or 'y' will do. If several wait, add \
               the asker's name or the request's number.",
        handler: Handler::Run(|context, command| respond(context, command, Answer::Accept)),
    },
    Verb {
        names: &["deny", "no"],
        usage: "deny [NAME|NUMBER]",
        help: "Refuses a request, and only the two of you know. While one waits, 'd' or 'n' will do, and so will silence. \
               At any time, 'deny NAME' also ends your closeness to them.",
        handler: Handler::Run(deny),
    },
    Verb {
        names: &["return"],
        usage: "return [NAME|NUMBER] [with SOCIAL]",
        help: "Agrees to a request and does the same in turn. While one waits, 'r' will do. 'return with slap' agrees, \
               and answers with another act, which is theirs to agree to.",
        handler: Handler::Run(give_back),
    },
    Verb {
        names: &["counter"],
        usage: "counter [NAME|NUMBER]",
        help: "Refuses a request for all around to see. While one waits, 'c' will do.",
        handler: Handler::Run(|context, command| respond(context, command, Answer::Counter)),
    },
    Verb {
        names: &["requests"],
        usage: "requests",
        help: "Shows what is waiting for your answer. Each request keeps its number until it ends.",
        handler: Handler::Run(list_requests),
    },
    Verb {
        names: &["withdraw"],
        usage: "withdraw [NAME]",
        help: "Takes back a request or an offer of your own.",
        handler: Handler::Run(withdraw),
    },
];

/// For this long after a request ends, a letter that was meant for it does nothing else.
const LATE_ANSWER_MS: Millis = 5000;
/// For this long, `r` with its number is not taken for a reply to a page.
const LATE_NUMBER_MS: Millis = 300_000;
/// An answer this soon after one request was withdrawn may have been meant for it, and not for another's.
const SWAP_MS: Millis = 1000;
const NO_REQUEST: &str = "Nobody is waiting for your answer.";

/// Takes a letter as an answer while a request waits and just after, so that a late `d` never walks anyone
/// downstairs. `None` if the line is no answer, as `r hello` is not.
pub(in crate::commands) fn answer_by_letter(
    context: &mut Context,
    command: &Command,
) -> Option<Outcome> {
    let verb = match command.verb {
        "a" | "y" => "accept",
        "d" | "n" => "deny",
        "r" => "return",
        "c" => "counter",
        _ => return None,
    };
    let person = context.world.person(command.me());
    let is_asked = person.requests_to_answer().next().is_some();
    let is_late = is_late(context, command.me());
    if let Err(ended) = check_not_ended(context, command.me(), &command.words().list())
        && (command.verb != "r" || has_ended_within(context, command.me(), LATE_NUMBER_MS))
    {
        return Some(Err(ended));
    }
    let has_other_meaning = matches!(command.verb, "d" | "n" | "r");
    if has_other_meaning && !command.rest.is_empty() {
        let words = command.words();
        let words = words.list();
        let is_answer = match &words[..] {
            [word] if number_in(word).is_some() => is_asked || is_late,
            [name @ .., "with", social]
                if context.world.library().socials.contains_key(*social) =>
            {
                is_asked && (name.is_empty() || asker_named(context, command, name).is_ok())
            }
            [] => false,
            name => asker_named(context, command, name).is_ok(),
        };
        if !is_answer {
            return None;
        }
    }
    if is_asked {
        let Handler::Run(run) = command.vocabulary.find(verb)?.handler else {
            return None;
        };
        Some(run(context, &Command { verb, ..*command }))
    } else if is_late {
        Some(Err("That request has already ended.".into()))
    } else if matches!(command.verb, "d" | "n") {
        None
    } else {
        Some(Err(NO_REQUEST.into()))
    }
}

/// Whether a request to someone has only just ended.
fn is_late(context: &Context, me: Id) -> bool {
    has_ended_within(context, me, LATE_ANSWER_MS)
}

fn has_ended_within(context: &Context, me: Id, length: Millis) -> bool {
    let ended = context.world.person(me).last_request_ended;
    ended.is_some_and(|ended| context.world.now < ended + length)
}

/// Refuses the number of a request that is over, whatever else may be waiting.
fn check_not_ended(context: &Context, me: Id, words: &[&str]) -> Outcome {
    let person = context.world.person(me);
    if let [word] = words
        && let Some(number) = number_in(word)
        && (1..=context.world.body(me).requests_received).contains(&number)
        && person.requests.iter().all(|one| one.number != Some(number))
    {
        let ended = format!("Request {number} has already ended, so that answer does nothing.");
        return Err(lines([ended, listing(context, me)]).into());
    }
    Ok(())
}

fn number_in(word: &str) -> Option<u32> {
    word.trim_start_matches('#').parse().ok()
}

fn list_requests(context: &mut Context, command: &Command) -> Outcome {
    let listing = listing(context, command.me());
    if listing.is_empty() {
        return Err(NO_REQUEST.into());
    }
    context.tell(command.me(), listing);
    Ok(())
}

fn listing(context: &Context, me: Id) -> String {
    let mut entries = Vec::new();
    for (number, request, text) in consent::waiting_requests(context, me) {
        let left = duration(request.expires.saturating_sub(context.world.now));
        entries.push(format!("{number}. {text} ({left} left)"));
    }
    lines(entries)
}

/// What to type for each of `people`. Those who are not seen are told apart by their order.
fn answer_names(view: &View, people: &[Id]) -> Vec<String> {
    let mut names = Vec::new();
    let mut unseen = 0;
    for &id in people {
        if view.knows(id) != Recognition::Unseen {
            names.push(Words::new(&plain(&view.the(id))).list().join(" "));
            continue;
        }
        unseen += 1;
        names.push(if unseen == 1 {
            "someone".to_owned()
        } else {
            format!("{} someone", ordinal(unseen))
        });
    }
    names
}

/// Which of `people` the words name. With no words, the only one.
fn pick(
    context: &Context,
    command: &Command,
    people: &[Id],
    words: &[&str],
) -> Result<Id, Refusal> {
    let view = context.view(command.me());
    let names = answer_names(&view, people);
    let forms: Vec<String> = names
        .iter()
        .map(|name| format!("'{} {name}'", command.verb))
        .collect();
    match (people, words) {
        ([only], []) => return Ok(*only),
        (_, []) => {
            return Err(
                format!("There is more than one request. Type {}.", or_list(&forms)).into(),
            );
        }
        _ => {}
    }
    if let Some(at) = names.iter().position(|name| *name == words.join(" ")) {
        return Ok(people[at]);
    }
    // Like figures must be named by number, or the answer could go to the wrong one.
    let fitting = people
        .iter()
        .filter(|&&id| view.can_name(id) && resolve::fit(&view, id, words).is_some())
        .count();
    match resolve::one(&view, words, people, ANY) {
        Ok(id) if fitting < 2 => Ok(id),
        _ => Err(format!("Whose request do you mean? Type {}.", or_list(&forms)).into()),
    }
}

/// Whose request the words name, by its number or its asker. With no words, the only one.
fn asker_named(context: &Context, command: &Command, words: &[&str]) -> Result<Id, Refusal> {
    let me = command.me();
    let waiting = consent::waiting_requests(context, me);
    let Some((first, ..)) = waiting.first() else {
        return Err(NO_REQUEST.into());
    };
    let trouble = if let [word] = words
        && let Some(wanted) = number_in(word)
    {
        if let Some((_, request, _)) = waiting.iter().find(|(number, ..)| *number == wanted) {
            return Ok(request.asker.id());
        }
        "No request with that number is waiting."
    } else {
        let askers: Vec<Id> = waiting
            .iter()
            .map(|(_, request, _)| request.asker.id())
            .collect();
        match pick(context, command, &askers, words) {
            Ok(asker) => return Ok(asker),
            Err(_) if words.is_empty() => "There is more than one request.",
            Err(_) => "Whose request do you mean?",
        }
    };
    let verb = command.verb;
    let listing = listing(context, me);
    Err(format!("{trouble} Give a name or a number, as in '{verb} {first}'.\n{listing}").into())
}

fn respond(context: &mut Context, command: &Command, answer: Answer) -> Outcome {
    let me = command.me();
    check_not_ended(context, me, &command.words().list())?;
    // An answer that was meant for a request must not take anyone across the world.
    let person = context.world.person(me);
    if person.requests_to_answer().next().is_none()
        && !is_late(context, me)
        && let Some(outcome) = answer_lone_invitation(context, command, answer)
    {
        return outcome;
    }
    let asker = asker_named(context, command, &command.words().list())?;
    let withdrawn = context.world.person(me).last_withdrawn;
    let was_swapped =
        withdrawn.is_some_and(|(other, at)| other != asker && context.world.now < at + SWAP_MS);
    if was_swapped && command.rest.is_empty() && answer.agrees() {
        let template = "That request has just ended, and the one that waits now is {it's}. Answer again if you mean it.";
        return context.refuse(me, asker, template);
    }
    consent::answer(context, command.actor, asker, answer)
}

fn give_back(context: &mut Context, command: &Command) -> Outcome {
    let words = command.words();
    let words = words.list();
    let [name @ .., "with", verb] = &words[..] else {
        return respond(context, command, Answer::Return);
    };
    let social = context
        .world
        .library()
        .socials
        .get(*verb)
        .ok_or("That is not a social. 'help socials' lists them.")?;
    let gesture = Box::new(Gesture::plain(social.clone()));
    check_not_ended(context, command.me(), name)?;
    let asker = asker_named(context, command, name)?;
    consent::answer(context, command.actor, asker, Answer::Accept)?;
    let world = &context.world;
    if !world.exists(asker) || world[asker].node() != world[command.me()].node() {
        return Ok(());
    }
    rules::perform(
        context,
        command.actor,
        Action::Gesture {
            target: Some(asker),
            gesture,
        },
    )
}

fn deny(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let words = command.words();
    let words = words.list();
    // Only a name ends closeness as well.
    if words.iter().all(|word| number_in(word).is_some()) {
        return respond(context, command, Answer::Deny);
    }
    let companions: Vec<Id> = context.world.companions(me).collect();
    let here = asker_named(context, command, &words)
        .or_else(|_| pick(context, command, &companions, &words))
        .or_else(|_| resolve::other_person(&context.view(me), &words));
    let other = match here {
        Ok(other) => other,
        Err(miss) => return deny_by_name(context, me, &words.join(" ")).ok_or(miss),
    };
    let had_asked = consent::request_from(&context.world, other, me).is_some();
    consent::answer(context, command.actor, other, Answer::Deny)?;
    if !consent::draw_back(context, me, other) && !had_asked {
        context.tell_about(me, other, "{it} must ask before coming close again.");
    }
    Ok(())
}

/// Someone who is not to be seen under that name may be here in a mask, so nothing may show.
fn deny_by_name(context: &mut Context, me: Id, name: &str) -> Option<()> {
    let character = context.world.cast().named(name).ok()?.clone();
    match context.world.player_of(&character) {
        Some(player) if player.id() == me => return None,
        Some(player) => context.world.end_grace(me, player.id()),
        // Every grace ends with logging out.
        None => {}
    }
    let name = character.name.text();
    context.tell(me, format!("{name} must ask before coming close again."));
    Some(())
}

fn withdraw(context: &mut Context, command: &Command) -> Outcome {
    let mut asked = context.world.person(command.me()).asked.clone();
    asked.retain(|&id| context.world.exists(id));
    if asked.is_empty() {
        return Err("You have no request or offer to withdraw.".into());
    }
    let target = pick(context, command, &asked, &command.words().list())?;
    consent::withdraw(context, command.me(), target);
    Ok(())
}
