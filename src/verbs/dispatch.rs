//! From a line to the verb that it asks for.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::refusals::excerpt;
use super::resolve::{ANY, Fit};
use super::{Command, FAMILIES, Outcome, Stage, Verb, answers, moving, socials, speech, verbs_for};
use crate::english::parse_ordinal;
use crate::grammar::{COMPASS, Line, Words};
use crate::narration::Question;
use crate::text::{clean, single_spaced};
use crate::world::Id;
use crate::world::session::Role;

static BY_NAME: LazyLock<FxHashMap<&str, (&Verb, Role)>> = LazyLock::new(|| {
    let verbs = FAMILIES
        .iter()
        .flat_map(|family| family.all().map(|verb| (verb, family.role)));
    verbs
        .flat_map(|(verb, role)| verb.names.iter().map(move |name| (*name, (verb, role))))
        .collect()
});

/// Any other verb, typed alone, gives way to an exit of that name.
const NEVER_DIRECTIONS: [&str; 9] = [
    "look",
    "inventory",
    "help",
    "who",
    "quit",
    "accept",
    "deny",
    "return",
    "counter",
];

pub(super) fn verb_named(name: &str, role: Role) -> Option<&'static Verb> {
    BY_NAME
        .get(name)
        .filter(|(_, needed)| *needed <= role)
        .map(|(verb, _)| *verb)
}

impl Stage {
    pub fn run_line(&mut self, me: Id, typed: &str) {
        let cleaned = clean(typed);
        let mut text = single_spaced(&cleaned);
        let Line { verb, rest } = Line::split(&text);
        if verb.is_empty() {
            return;
        } else if let Some(expansion) = self.world.profile(me).aliases.get(&verb) {
            text = single_spaced(&format!("{expansion} {rest}"))
                .into_owned()
                .into();
        }
        let chosen = std::mem::take(&mut self.world.person_mut(me).chosen);
        let mut outcome = self.run(me, &Line::split(&text));
        if outcome.is_none() {
            self.world.person_mut(me).chosen = chosen;
            if let Some(asked) = self.answered_question(me, &text) {
                text = asked.into();
                outcome = self.run(me, &Line::split(&text));
            }
        }
        let Some(outcome) = outcome else {
            return self.tell(me, self.unknown(me, &Line::split(&text).verb));
        };
        let question = outcome.err().and_then(|refusal| {
            self.tell(me, &refusal.text);
            let choices: Vec<_> = refusal
                .choices
                .iter()
                .filter(|&&id| self.world.exists(id))
                .map(|&id| (id, self.world.guise_version(id)))
                .collect();
            (!choices.is_empty()).then(|| {
                Box::new(Question {
                    line: text.into_owned(),
                    choices,
                })
            })
        });
        let now = self.world.now;
        if let Some(inbox) = self.post.inbox_mut(me) {
            (inbox.question, inbox.last_input) = (question, now);
        }
    }

    /// If a line that is no command picks one of the choices just offered, the command that offered them.
    fn answered_question(&mut self, me: Id, typed: &str) -> Option<String> {
        let question = self.post.inbox(me)?.question.as_ref()?;
        let choices: Vec<Id> = question
            .choices
            .iter()
            .filter(|(id, guise_version)| {
                self.world.exists(*id) && self.world.guise_version(*id) == *guise_version
            })
            .map(|(id, _)| *id)
            .collect();
        let words = Words::new(typed);
        let words = words.list();
        let (words, view) = (
            words.strip_suffix(&["one"]).unwrap_or(&words),
            self.view(me),
        );
        let choice = match words
            .first()
            .filter(|_| words.len() == 1)
            .and_then(|word| parse_ordinal(word).or(word.parse().ok()))
        {
            Some(rank) => Some(question.choices.get(rank.checked_sub(1)?)?.0)
                .filter(|id| choices.contains(id)),
            None => view.one(words, &choices, ANY).ok().or_else(|| {
                choices.iter().copied().find(|&id| {
                    self.world.is_player(id) && view.fit(id, words) == Some(Fit::Exactly)
                })
            }),
        }?;
        let line = question.line.clone();
        self.world.person_mut(me).chosen.push(choice);
        Some(line)
    }

    /// `None` if the line is no command.
    fn run(&mut self, me: Id, line: &Line) -> Option<Outcome> {
        if let Some(outcome) = answers::by_letter(self, me, line) {
            return Some(outcome);
        }
        let library = self.world.definition.library.clone();
        // Those who come from a MUSH type `+who` and `@describe`.
        let mut name = line.verb.strip_prefix(['+', '@']).unwrap_or(&line.verb);
        let (mut rest, mut adverb) = (line.rest, None);
        let mut verb = verb_named(name, self.role(me));
        let after_adverb =
            (verb.is_none() && library.adverbs.contains_key(name)).then(|| Line::split(rest));
        if let Some(next) = after_adverb.as_ref().filter(|next| {
            library.socials.contains_key(&next.verb) || speech::is_speech(&next.verb)
        }) {
            (adverb, name, rest) = (Some(name), &next.verb, next.rest);
            verb = verb_named(name, Role::Player);
        }
        let command = Command {
            me,
            verb: verb.map_or(name, |verb| verb.names[0]),
            rest,
            adverb,
        };
        let is_exit = || moving::exit_toward(&self.world, self.world[me].node(), name).is_some();
        let is_direction = rest.is_empty()
            && match verb {
                Some(verb) => !NEVER_DIRECTIONS.contains(&verb.names[0]) && is_exit(),
                None => moving::is_direction(self, me, name),
            };
        let climate = self.cache.climate_at(&self.world, me);
        if let Some(refusal) =
            climate.prevents(&self.world, if is_direction { "go" } else { command.verb })
        {
            return Some(Err(refusal.into()));
        } else if is_direction {
            return Some(moving::go_direction(self, me, name));
        }
        let social = verb.is_none().then(|| library.socials.get(name)).flatten();
        if let Some(outcome) =
            self.react_to_verb(&command, name, verb.is_some() || social.is_some())
        {
            return Some(outcome);
        }
        match verb {
            Some(verb) => Some((verb.run)(self, &command)),
            None => social.map(|social| socials::perform(self, &command, social)),
        }
    }

    /// Runs another verb for one that was typed in its place, as "get up" is for "stand".
    pub(super) fn run_as(&mut self, command: &Command, verb: &str, rest: &str) -> Outcome {
        verb_named(verb, Role::Player).map_or(Ok(()), |known| {
            (known.run)(
                self,
                &Command {
                    verb,
                    rest,
                    ..*command
                },
            )
        })
    }

    fn unknown(&self, me: Id, word: &str) -> String {
        let advice = match self.closest_command(me, word) {
            _ if self.world.library().adverbs.contains_key(word) => {
                "It goes with speech and socials.".to_owned()
            }
            Some(closest) => format!("Did you mean '{closest}'?"),
            None => "Try 'help'.".to_owned(),
        };
        format!("\"{}\" is not a command. {advice}", excerpt(word))
    }

    pub(super) fn closest_command(&self, me: Id, word: &str) -> Option<&str> {
        let verbs = verbs_for(self.role(me)).flat_map(|verb| verb.names.iter().copied());
        let directions = COMPASS.iter().map(|direction| direction.name);
        let socials = self.world.library().socials.keys().map(String::as_str);
        let allowed = if word.len() > 4 { 2 } else { 1 };
        // Few typing mistakes change the first letter, and those that do are swaps.
        let start = &word.as_bytes()[..word.len().min(2)];
        let plausible = |name: &&str| {
            name.len() > 2
                && name.len().abs_diff(word.len()) <= allowed
                && start.contains(&name.as_bytes()[0])
        };
        let names = socials
            .rev()
            .chain(directions.chain(verbs).map(|name| -> &str { name }))
            .filter(plausible);
        let close = names
            .map(|name| (strsim::osa_distance(word, name), name))
            .filter(|(distance, _)| *distance <= allowed);
        close
            .max_by_key(|(distance, _)| std::cmp::Reverse(*distance))
            .map(|(_, name)| name)
    }
}
