//! What a verb is, and what it is given.

use crate::context::Context;
use crate::grammar::{COMPASS, Words};
use crate::resolve::{Outcome, Refusal};
use crate::world::{Action, Actor, Id, Role, World};

/// An action, or why the words do not make one.
pub(super) type Reading = Result<Action, Refusal>;

/// One typed line, with its verb found.
#[derive(Clone, Copy)]
pub(super) struct Command<'a> {
    /// Who typed it.
    pub(super) actor: Actor,
    /// The verb's first name, whichever was typed.
    pub(super) verb: &'a str,
    /// All that follows the verb.
    pub(super) rest: &'a str,
    /// One that came before the verb.
    pub(super) adverb: Option<&'a str>,
    /// The verbs that the typist may use.
    pub(super) vocabulary: Vocabulary,
}

impl Command<'_> {
    pub(super) fn me(&self) -> Id {
        self.actor.id()
    }

    pub(super) fn words(&self) -> Words {
        Words::new(self.rest)
    }
}

/// A verb with its help.
pub(super) struct Verb {
    /// The words for it, the usual one first.
    pub(super) names: &'static [&'static str],
    /// The forms that it takes, one to a line.
    pub(super) usage: &'static str,
    /// What `help` says under the forms.
    pub(super) help: &'static str,
    /// What it does.
    pub(super) handler: Handler,
}

/// What a verb does with its words.
pub(super) enum Handler {
    /// It reads them into an action, which the rules then carry out.
    Read(fn(&Context, &Command) -> Reading),
    /// It shows something, answers a request, or does something out of character.
    Run(fn(&mut Context, &Command) -> Outcome),
}

/// The verbs under one heading of `help`.
pub(super) struct Family {
    /// What `help` calls them.
    pub(super) heading: &'static str,
    /// The least role that may use them.
    pub(super) role: Role,
    /// The verbs, as each file lists them.
    pub(super) files: &'static [&'static [Verb]],
}

impl Family {
    pub(super) fn verbs(&self) -> impl Iterator<Item = &'static Verb> + use<> {
        self.files.iter().copied().flatten()
    }
}

/// The verbs of one role.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary {
    /// Those of every role.
    pub(super) all: &'static [Family],
    /// Whose they are.
    pub(super) role: Role,
}

impl Vocabulary {
    pub(super) fn families(self) -> impl Iterator<Item = &'static Family> {
        self.all
            .iter()
            .filter(move |family| family.role <= self.role)
    }

    pub(super) fn verbs(self) -> impl Iterator<Item = &'static Verb> {
        self.families().flat_map(Family::verbs)
    }

    pub(super) fn find(self, name: &str) -> Option<&'static Verb> {
        self.verbs().find(|verb| verb.names.contains(&name))
    }

    /// The command that a word is most likely a slip for.
    pub(super) fn closest<'w>(self, world: &'w World, word: &str) -> Option<&'w str> {
        let mut names: Vec<&str> = world
            .library()
            .socials
            .keys()
            .rev()
            .map(String::as_str)
            .collect();
        names.extend(COMPASS.iter().map(|direction| direction.name));
        names.extend(self.verbs().flat_map(|verb| verb.names).copied());
        let mut most_slips = if word.len() > 4 { 2 } else { 1 };
        // Few typing mistakes change the first letter, and those that do are swaps.
        let start = &word.as_bytes()[..word.len().min(2)];
        let mut closest = None;
        for name in names {
            let is_plausible = name.len() > 2
                && name.len().abs_diff(word.len()) <= most_slips
                && start.contains(&name.as_bytes()[0]);
            if !is_plausible {
                continue;
            }
            let slips = strsim::osa_distance(word, name);
            if slips <= most_slips {
                most_slips = slips;
                closest = Some(name);
            }
        }
        closest
    }
}
