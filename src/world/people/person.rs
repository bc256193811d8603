//! What a player or a creature has beyond what a thing has.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use crate::english::Noun;
use crate::grammar::Prep;
use crate::world::definition::{Def, Key, Sense, Stance};
use crate::world::{Id, Millis, Profile, Request, Task};

/// What a player or a creature has beyond what a thing has.
#[derive(Debug, Default)]
pub struct Person {
    pub(in crate::world) body: Body,
    /// `None` until they choose anything.
    pub(in crate::world) profile: Option<Box<Profile>>,
    pub(in crate::world) guise: Option<Box<Guise>>,
    /// The stamps of their last change of guise, of prox, their last rebuff, and when they last fixed their attention.
    pub(in crate::world) guise_version: u32,
    pub(in crate::world) linked: u32,
    pub(in crate::world) rebuffed: u32,
    pub(in crate::world) attended: u32,
    /// Counts changes of prox, so that an approach can tell that its target has moved.
    pub(in crate::world) moves: u32,
    // A lost link denies every request and ends every task, so none of what follows is saved.
    pub task: Option<Box<Task>>,
    /// Whom they follow, with that person's [`World::guise_version`] when it was agreed.
    pub following: Option<(Id, u32)>,
    /// The requests that wait for this person's answer.
    pub requests: Vec<Request>,
    /// Those whose answer this person waits for.
    pub asked: Vec<Id>,
    pub last_request_ended: Option<Millis>,
    /// Whose request last ended without their answer, and when.
    pub last_withdrawn: Option<(Id, Millis)>,
    /// What "it", "him", "her" and "them" may mean, latest last, each with its [`World::guise_version`] at the time.
    pub mentioned: Vec<(Id, u32)>,
    /// What they picked when asked which they meant.
    pub chosen: Vec<Id>,
}

/// What is saved of a person and changes often.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Body {
    pub(in crate::world) present: bool,
    pub stance: Stance,
    pub pose: String,
    pub face: Option<String>,
    pub came_by: Option<Key>,
    pub attention: Option<Key>,
    pub(in crate::world) marks: Vec<String>,
    pub traits: BTreeSet<String>,
    /// Passing changes to the senses, in decibels.
    pub perception: BTreeMap<Sense, i32>,
    pub graces: Vec<Grace>,
    /// Those who cannot be asked again until then.
    pub rebuffs: Vec<(Key, Millis)>,
}

/// Leave to go back, without asking, to an intimate prox that one left of one's own accord.
#[derive(Debug, Clone, PartialEq)]
pub struct Grace {
    pub with: Key,
    pub prep: Prep,
    pub until: Millis,
}

/// What hides who someone is.
#[derive(Debug, Clone, PartialEq)]
pub struct Guise {
    /// How they look with their face hidden, to everyone.
    pub figure: Option<Noun>,
    /// How they look to those whom a disguise fools, and its quality.
    pub disguise: Option<(Noun, i32)>,
}

impl Body {
    /// How someone starts.
    pub(in crate::world) fn of(def: &Def) -> Self {
        match &def.creature {
            Some(creature) => Self {
                present: true,
                stance: creature.stance,
                pose: creature.pose.clone(),
                ..Self::default()
            },
            None => Self::default(),
        }
    }
}

impl Person {
    pub(in crate::world) fn profile(&self) -> &Profile {
        static UNCHOSEN: LazyLock<Profile> = LazyLock::new(Profile::default);
        self.profile.as_deref().unwrap_or(&UNCHOSEN)
    }

    pub fn guise(&self) -> Option<&Guise> {
        self.guise.as_deref()
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }
}
