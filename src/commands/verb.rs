//! What a verb is, and what it is given.

use crate::context::Context;
use crate::english::is_slip_for;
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

    /// The command that a word is a slip of the fingers for. Verbs come before directions and socials.
    pub(super) fn closest<'w>(self, world: &'w World, word: &str) -> Option<&'w str> {
        let verbs = self.verbs().flat_map(|verb| verb.names).copied();
        verbs
            .chain(COMPASS.iter().map(|direction| direction.name))
            .find(|name| is_slip_for(word, name))
            .or_else(|| {
                let mut socials = world.library().socials.keys().map(String::as_str);
                socials.find(|name| is_slip_for(word, name))
            })
    }
}
