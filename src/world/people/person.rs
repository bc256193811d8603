//! What a player or a creature has beyond what a thing has.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use thin_vec::ThinVec;

use super::pending::AwaitedAnswer;
use super::repertoire::Repertoire;
use super::sheet::Sheet;
use crate::english::Noun;
use crate::grammar::Prep;
use crate::world::account::Role;
use crate::world::definition::{Def, Key, Sense, Stance};
use crate::world::{
    Character, Following, Glimpse, Id, Millis, Pause, Posture, Profile, Request, Task, Undertaking,
};

/// What a player or a creature has beyond what a thing has. Its lists are mostly empty, and then take one word each.
#[derive(Debug, Default)]
pub struct Person {
    /// Their entry in the cast. A creature has none.
    pub(in crate::world) character: Option<Arc<Character>>,
    /// What is saved of them and changes often.
    pub(in crate::world) body: Body,
    /// `None` until they choose anything.
    pub(in crate::world) profile: Option<Box<Profile>>,
    /// What hides who they are, if anything does.
    pub(in crate::world) guise: Option<Box<Guise>>,
    /// How strangers see them, once that has been asked since their looks last changed.
    pub(in crate::world) appearance: OnceCell<Box<Noun>>,
    /// The world's stamp when their looks last changed.
    pub(in crate::world) guise_version: u32,
    /// Its stamp when they were last refused.
    pub(in crate::world) rebuffed: u32,
    /// Its stamp when they last fixed their attention.
    pub(in crate::world) attended: u32,
    // A lost link denies every request and ends every task, so what follows is saved only as the server stops.
    /// Those who may drive the vehicle that they are in without asking.
    pub(in crate::world) drivers: ThinVec<Id>,
    /// Those at their side whom they have seen there, and so would know in the dark.
    pub(in crate::world) companions_seen: ThinVec<Glimpse>,
    /// The answer that they wait for, having spoken to someone.
    pub(in crate::world) awaited: Option<Box<AwaitedAnswer>>,
    /// Those who have spoken to them, and may still be waiting.
    pub(in crate::world) addressers: ThinVec<Id>,
    /// The role of their account, for builders' conditions.
    pub role: Role,
    /// When they have lately knocked.
    pub knocks: ThinVec<Millis>,
    /// What they are doing that takes time.
    pub undertaking: Option<Box<Undertaking>>,
    /// Set from a restart until they are back.
    pub pause: Option<Pause>,
    /// Whom they go along with.
    pub following: Option<Following>,
    /// What has been asked of them.
    pub requests: ThinVec<Request>,
    /// Those whose answer they wait for.
    pub asked: ThinVec<Id>,
    /// When a request to them last ended.
    pub last_request_ended: Option<Millis>,
    /// Whose request last ended without their answer, and when.
    pub last_withdrawn: Option<(Id, Millis)>,
    /// What "it", "him", "her" and "them" may mean, latest last.
    pub mentioned: ThinVec<Glimpse>,
    /// What they picked when asked which they meant.
    pub chosen: ThinVec<Id>,
    /// For a creature, the storyteller who has taken its voice.
    pub voicing: Option<Voicing>,
    /// For a storyteller, the creatures whose voices they have taken, and may still have.
    pub voices: ThinVec<Id>,
    /// For a hidden player, the sender of each page that would still be waiting if they had stayed away.
    pub pages_as_if_away: ThinVec<Key>,
}

/// What is saved of a person and changes often.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Body {
    /// False for a player who has logged out.
    pub(in crate::world) present: bool,
    /// Standing, sitting and so on.
    pub stance: Stance,
    /// The adverb that they took their stance with.
    pub(in crate::world) adverb: Option<String>,
    /// What they are seen to be doing.
    pub pose: String,
    /// The look that a social has left on it.
    pub face: Option<String>,
    /// The exit that they last came in by.
    pub came_by: Option<Key>,
    /// Where a story fetched them from.
    pub way_back: Option<Box<WayBack>>,
    /// What they listen to and watch.
    pub attention: Option<Key>,
    /// They have an ear to the door that they attend to.
    pub is_eavesdropping: bool,
    /// The hidden things that they have found.
    pub discoveries: Vec<Discovery>,
    /// The ids of their wounds, dyes and scars.
    pub(in crate::world) marks: Vec<String>,
    /// Those that reactions have granted.
    pub traits: BTreeSet<String>,
    /// Their stats.
    pub(in crate::world) sheet: Sheet,
    /// Passing changes to the senses, in decibels.
    pub perception: BTreeMap<Sense, i32>,
    /// What they have learnt of languages, and which they speak.
    pub languages: Repertoire,
    /// The closenesses that they may go back to.
    pub graces: Vec<Grace>,
    /// Those who cannot be asked again until then.
    pub rebuffs: Vec<(Key, Millis)>,
    /// How many requests they have ever been told of, which is the number of the latest.
    pub requests_received: u32,
}

/// Leave to go back, without asking, to an intimate prox that one left of one's own accord.
#[derive(Debug, Clone, PartialEq)]
pub struct Grace {
    /// Whom they were close to.
    pub with: Key,
    /// How.
    pub prep: Prep,
    /// When it lapses.
    pub until: Millis,
}

/// A storyteller's hold on a creature's voice.
#[derive(Debug, Clone, Copy)]
pub struct Voicing {
    /// Whose it is.
    pub teller: Id,
    /// When it lapses, unless it is used again.
    pub until: Millis,
}

/// Leave to return, once, from where a story has taken someone.
#[derive(Debug, Clone, PartialEq)]
pub struct WayBack {
    /// Where they were.
    pub room: Key,
    /// When it lapses.
    pub until: Millis,
    /// They were behind a lock already, so one does not keep them from going back.
    pub was_locked_in: bool,
}

/// Something hidden that one person has found.
#[derive(Debug, Clone, PartialEq)]
pub struct Discovery {
    /// What it is.
    pub secret: Key,
    /// How often it had been hidden again by then.
    pub hidings: u32,
    /// When they lose track of it.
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
    pub fn set_posture(&mut self, posture: impl Into<Posture>) {
        let Posture { stance, adverb } = posture.into();
        self.stance = stance;
        self.adverb = adverb;
    }

    /// How they hold their stance: "comfortably".
    pub fn adverb(&self) -> Option<&str> {
        self.adverb.as_deref()
    }

    /// Whether taking that posture would change nothing.
    pub fn is_in(&self, posture: &Posture) -> bool {
        self.stance == posture.stance && (posture.adverb.is_none() || posture.adverb == self.adverb)
    }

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

    pub fn task(&self) -> Option<&Task> {
        Some(&self.undertaking.as_ref()?.task)
    }

    pub fn task_mut(&mut self) -> Option<&mut Task> {
        Some(&mut self.undertaking.as_mut()?.task)
    }

    /// The requests that they have been told of.
    pub fn requests_to_answer(&self) -> impl Iterator<Item = &Request> {
        self.requests
            .iter()
            .filter(|request| !request.is_withheld())
    }
}
