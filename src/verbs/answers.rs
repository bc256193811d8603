//! Answering requests.

use super::resolve::ANY;
use super::{Command, Outcome, Refusal, Stage, Verb, socials};
use crate::english::{or_list, ordinal};
use crate::grammar::{Line, Words, split_at_word};
use crate::perception::{Recognition, View};
use crate::text::plain;
use crate::world::definition::{Answer, Notice};
use crate::world::event::Event;
use crate::world::{Id, Millis};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["accept"],
        usage: "accept [NAME]",
        help: "Agrees to what someone has asked or offered. While a request waits, 'a' will do.",
        run: |stage, command| respond(stage, command, Answer::Accept),
    },
    Verb {
        names: &["deny"],
        usage: "deny [NAME]",
        help: "Refuses a request, and only the two of you know. While one waits, 'd' will do, and so will silence. \
               At any time, 'deny NAME' also ends your closeness to them.",
        run: deny,
    },
    Verb {
        names: &["return"],
        usage: "return [NAME] [with SOCIAL]",
        help: "Agrees to a request and does the same in turn. While one waits, 'r' will do. 'return with slap' agrees, \
               and answers with another act, which is theirs to agree to.",
        run: give_back,
    },
    Verb {
        names: &["counter"],
        usage: "counter [NAME]",
        help: "Refuses a request for all around to see. While one waits, 'c' will do.",
        run: |stage, command| respond(stage, command, Answer::Counter),
    },
    Verb {
        names: &["withdraw"],
        usage: "withdraw [NAME]",
        help: "Takes back a request or an offer of your own.",
        run: withdraw,
    },
];

/// For this long after a request ends, a letter that was meant for it does nothing else.
const LATE_ANSWER_MS: Millis = 5000;

/// An answer this soon after one request was withdrawn may have been meant for it, and not for another's.
const SWAP_MS: Millis = 1000;

const NO_REQUEST: &str = "Nobody is waiting for your answer.";

/// Takes `d`, `a`, `r` and `c` as answers while a request waits, so that a late `d` never walks anyone downstairs.
pub(super) fn by_letter(stage: &mut Stage, me: Id, line: &Line) -> Option<Outcome> {
    let verb = &VERBS[["a", "d", "r", "c"]
        .iter()
        .position(|letter| *letter == line.verb)?];
    let person = stage.world.person(me);
    if !person.requests.is_empty() {
        Some((verb.run)(
            stage,
            &Command {
                me,
                verb: verb.names[0],
                rest: line.rest,
                adverb: None,
            },
        ))
    } else if person
        .last_request_ended
        .is_some_and(|ended| stage.world.now < ended + LATE_ANSWER_MS)
    {
        Some(Err("That request has already ended.".into()))
    } else {
        (line.verb != "d").then(|| Err(NO_REQUEST.into()))
    }
}

/// What to type after `accept` for each of `people`. Those who are not seen are told apart by their order.
pub(super) fn answer_names(view: &View, people: &[Id]) -> Vec<String> {
    let mut unseen = 0;
    let name = |&id: &Id| match view.knows(id) {
        Recognition::Unseen => {
            unseen += 1;
            if unseen == 1 {
                "someone".to_owned()
            } else {
                format!("{} someone", ordinal(unseen))
            }
        }
        _ => Words::new(&plain(&view.the(id))).list().join(" "),
    };
    people.iter().map(name).collect()
}

/// Which of `people` the words name. With no words, the only one.
fn pick(stage: &Stage, command: &Command, people: &[Id], words: &[&str]) -> Result<Id, Refusal> {
    let view = stage.view(command.me);
    let names = answer_names(&view, people);
    let listed = || {
        or_list(
            &names
                .iter()
                .map(|name| format!("'{} {name}'", command.verb))
                .collect::<Vec<_>>(),
        )
    };
    match (people, words) {
        ([only], []) => Ok(*only),
        (_, []) => Err(format!("There is more than one request. Type {}.", listed()).into()),
        _ => match names.iter().position(|name| *name == words.join(" ")) {
            Some(at) => Ok(people[at]),
            None => {
                // Like figures must be named by number, or the answer could go to the wrong one.
                let fitting = people
                    .iter()
                    .filter(|&&id| view.fit(id, words).is_some())
                    .count();
                let found = view.one(words, people, ANY).ok().filter(|_| fitting < 2);
                found.ok_or_else(|| format!("Whose request do you mean? Type {}.", listed()).into())
            }
        },
    }
}

fn asker(stage: &Stage, command: &Command, words: &[&str]) -> Result<Id, Refusal> {
    let requests = stage.world.person(command.me).requests.iter();
    let askers: Vec<Id> = requests
        .map(|request| request.asker)
        .filter(|&id| stage.world.exists(id))
        .collect();
    if askers.is_empty() {
        Err(NO_REQUEST.into())
    } else {
        pick(stage, command, &askers, words)
    }
}

fn respond(stage: &mut Stage, command: &Command, answer: Answer) -> Outcome {
    let asker = asker(stage, command, &Words::new(command.rest).list())?;
    let withdrawn = stage.world.person(command.me).last_withdrawn;
    let was_swapped =
        withdrawn.is_some_and(|(other, at)| other != asker && stage.world.now < at + SWAP_MS);
    if was_swapped && command.rest.is_empty() && answer.agrees() {
        return stage.refuse(
            command.me,
            asker,
            "That request has just ended, and the one that waits now is {it's}. Answer again if you mean it.",
        );
    }
    stage.answer(command.me, asker, answer)
}

fn give_back(stage: &mut Stage, command: &Command) -> Outcome {
    let words = Words::new(command.rest);
    let words = [&["return"], &words.list()[..]].concat();
    let Some((name, [verb])) = split_at_word(&words, &["with"]) else {
        return respond(stage, command, Answer::Return);
    };
    let social = stage
        .world
        .library()
        .socials
        .get(*verb)
        .cloned()
        .ok_or("That is not a social. 'help socials' lists them.")?;
    let asker = asker(stage, command, &name[1..])?;
    stage.answer(command.me, asker, Answer::Accept)?;
    let still_here =
        stage.world.exists(asker) && stage.world[asker].node() == stage.world[command.me].node();
    if still_here {
        socials::aim(
            stage,
            command.me,
            Some(asker),
            socials::plain_gesture(social),
        )
    } else {
        Ok(())
    }
}

fn deny(stage: &mut Stage, command: &Command) -> Outcome {
    let (me, words) = (command.me, Words::new(command.rest));
    let words = words.list();
    if words.is_empty() {
        return respond(stage, command, Answer::Deny);
    }
    let companions: Vec<Id> = stage.world.companions(me).collect();
    let known =
        asker(stage, command, &words).or_else(|_| pick(stage, command, &companions, &words));
    let other = match known.or_else(|_| stage.find_person(me, &words)) {
        Ok(other) => other,
        // Someone who is not to be seen under that name may be here in a mask, so nothing may show.
        Err(miss) => {
            let absent = stage
                .world
                .player(&words.join(" "))
                .filter(|&other| other != me)
                .ok_or(miss)?;
            stage.world.end_grace(me, absent);
            stage.tell(
                me,
                format!(
                    "{} must ask before coming close again.",
                    stage.world.true_name(absent)
                ),
            );
            return Ok(());
        }
    };
    let asked = stage.request_from(other, me).is_some();
    stage.answer(me, other, Answer::Deny)?;
    if !stage.push_away(me, other, false) && !asked {
        stage.tell_about(me, other, "{it} must ask before coming close again.");
    }
    Ok(())
}

fn withdraw(stage: &mut Stage, command: &Command) -> Outcome {
    let asked: Vec<Id> = stage
        .world
        .person(command.me)
        .asked
        .iter()
        .copied()
        .filter(|&id| stage.world.exists(id))
        .collect();
    if asked.is_empty() {
        return Err("You have no request or offer to withdraw.".into());
    }
    let target = pick(stage, command, &asked, &Words::new(command.rest).list())?;
    stage.withdraw(command.me, target);
    Ok(())
}

impl Stage {
    /// Ends closeness and grace between two, or if `apart` any link at all. Returns whether anyone moved.
    pub(super) fn push_away(&mut self, me: Id, other: Id, apart: bool) -> bool {
        self.world.end_grace(me, other);
        self.stop_following(other, Some(me));
        let moves = if apart {
            self.world.link_between(me, other).is_some()
        } else {
            self.world.are_close(me, other)
        };
        if moves {
            let event = Event::act(me, Notice::Subtle, "").aimed_at(other);
            self.world.part(me, other, apart);
            self.world.rebuff(other, me);
            for reader in [me, other] {
                self.confide(reader, &event, "{actor} [draw] away from {target}.");
                // A pose may have spoken of the closeness that has just ended.
                self.world.body_mut(reader).pose.clear();
            }
        }
        for (keeper, lingerer) in [(me, other), (other, me)].into_iter().filter(|_| apart) {
            let world = &self.world;
            if world[lingerer]
                .prox()
                .is_some_and(|prox| world.keeper(prox.parent) == Some(keeper))
            {
                let (_, footing) = world.footing(keeper);
                self.world.settle_at(lingerer, footing);
            }
        }
        moves
    }
}
