use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::definition::{Def, Key, Kind, MarkDef, Sense, Stance};
use super::{Id, Millis, Profile, Request, Task, World, is_default};
use crate::english::{Noun, Pronouns};
use crate::grammar::Prep;

/// What a player or a creature has beyond what a thing has.
#[derive(Debug, Default)]
pub struct Person {
    pub(super) body: Body,
    /// `None` until they choose anything.
    pub(super) profile: Option<Box<Profile>>,
    pub(super) guise: Option<Box<Guise>>,
    /// The stamps of their last change of guise, of prox, their last rebuff, and when they last fixed their attention.
    pub(super) guise_version: u32,
    pub(super) linked: u32,
    pub(super) rebuffed: u32,
    pub(super) attended: u32,
    /// Counts changes of prox, so that an approach can tell that its target has moved.
    pub(super) moves: u32,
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
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    pub(super) present: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub stance: Stance,
    #[serde(skip_serializing_if = "is_default")]
    pub pose: String,
    #[serde(skip_serializing_if = "is_default")]
    pub face: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub came_by: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub attention: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) marks: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: BTreeSet<String>,
    /// Passing changes to the senses, in decibels.
    #[serde(skip_serializing_if = "is_default")]
    pub perception: BTreeMap<Sense, i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub graces: Vec<Grace>,
    /// Those who cannot be asked again until then.
    #[serde(skip_serializing_if = "is_default")]
    pub rebuffs: Vec<(Key, Millis)>,
}

/// Leave to go back, without asking, to an intimate prox that one left of one's own accord.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    pub(super) fn of(def: &Def) -> Self {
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
    pub(super) fn profile(&self) -> &Profile {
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

impl World {
    pub fn person(&self, id: Id) -> &Person {
        self[id]
            .person()
            .expect("only the living are asked for their person")
    }

    /// For the fields that are not saved.
    pub fn person_mut(&mut self, id: Id) -> &mut Person {
        self.entities[id]
            .person
            .as_deref_mut()
            .expect("only the living are asked for their person")
    }

    pub fn body(&self, id: Id) -> &Body {
        &self.person(id).body
    }

    /// For what has no bearing on how they perceive: their stance, pose and the like.
    pub fn body_mut(&mut self, id: Id) -> &mut Body {
        self.ledger.mark(id);
        &mut self.person_mut(id).body
    }

    /// For their attention, senses, traits and marks.
    pub fn senses_mut(&mut self, id: Id) -> &mut Body {
        self.changed(id);
        &mut self.person_mut(id).body
    }

    pub fn profile(&self, id: Id) -> &Profile {
        self.person(id).profile()
    }

    pub fn profile_mut(&mut self, id: Id) -> &mut Profile {
        self.ledger.mark_profile(id);
        self.invalidate(self[id].node);
        self.person_mut(id).profile.get_or_insert_default()
    }

    /// Unlike the rest of a profile, this changes nothing that anyone perceives.
    pub fn note_hint(&mut self, id: Id, hint: super::Hint) {
        self.ledger.mark_profile(id);
        self.person_mut(id)
            .profile
            .get_or_insert_default()
            .hints_shown
            .insert(hint);
    }

    pub fn is_player(&self, id: Id) -> bool {
        self[id].kind() == Kind::Player
    }

    pub fn pronouns(&self, id: Id) -> &Pronouns {
        let entity = &self[id];
        match (&entity.def.creature, entity.person()) {
            (Some(creature), _) => &creature.pronouns,
            (None, Some(person)) => &person.profile().pronouns,
            (None, None) if entity.def.name.is_plural() => Pronouns::SEVERAL,
            (None, None) => Pronouns::IT,
        }
    }

    pub fn has_trait(&self, id: Id, name: &str) -> bool {
        let entity = &self[id];
        entity
            .person()
            .is_some_and(|person| person.body.traits.contains(name))
            || entity
                .def
                .creature
                .as_ref()
                .is_some_and(|creature| creature.traits.iter().any(|own| own == name))
    }

    pub fn marks(&self, id: Id) -> impl Iterator<Item = &MarkDef> {
        let ids = self[id]
            .person()
            .map(|person| person.body.marks.as_slice())
            .unwrap_or_default();
        ids.iter().filter_map(|mark| self.library().marks.get(mark))
    }

    pub fn set_mark(&mut self, id: Id, mark: &str, borne: bool) {
        let marks = &mut self.senses_mut(id).marks;
        marks.retain(|known| known != mark);
        marks.extend(borne.then(|| mark.to_owned()));
        self.settle_outfit(id);
    }

    /// All that shifts someone's senses: their nature, what is passing, and their marks.
    fn sense_shifts(&self, id: Id) -> impl Iterator<Item = &BTreeMap<Sense, i32>> {
        let entity = &self[id];
        let born = entity
            .def
            .creature
            .as_ref()
            .map(|creature| &creature.perception);
        let passing = entity.person().map(|person| &person.body.perception);
        born.into_iter()
            .chain(passing)
            .chain(self.marks(id).map(|mark| &mark.perception))
    }

    /// How much keener than the ordinary one of their senses is, in decibels.
    pub fn acuity(&self, id: Id, sense: &Sense) -> i32 {
        self.sense_shifts(id)
            .filter_map(|senses| senses.get(sense))
            .sum()
    }

    /// None of their senses is keener than this.
    pub fn most_acuity(&self, id: Id) -> i32 {
        self.sense_shifts(id)
            .filter_map(|senses| senses.values().max())
            .map(|&shift| shift.max(0))
            .sum()
    }

    /// Whether a player perceives just as any other would in their place.
    pub fn perceives_plainly(&self, id: Id) -> bool {
        self.is_player(id) && {
            let (body, profile) = (self.body(id), self.profile(id));
            body.attention.is_none()
                && body.perception.is_empty()
                && body.traits.is_empty()
                && profile.blocks.is_empty()
                && self.marks(id).all(|mark| mark.perception.is_empty())
        }
    }

    /// Lets go of everyone who was keeping track of someone, as a change of guise does.
    pub fn shake_off(&mut self, id: Id) {
        self.stamp += 1;
        self.person_mut(id).guise_version = self.stamp;
    }

    /// Changes with each change of guise of a person, or of whoever carries a thing.
    pub fn guise_version(&self, id: Id) -> u32 {
        self[self.carrier(id).unwrap_or(id)]
            .person()
            .map_or(0, |person| person.guise_version)
    }

    /// Whether `other`, who is linked to `me`, is still who they seemed to be when the link was made.
    pub fn is_unchanged_companion(&self, me: Id, other: Id) -> bool {
        self.link_between(me, other)
            .is_some_and(|(child, _)| self.guise_version(other) <= self.person(child).linked)
    }

    /// Who started one of a thing's timed events.
    pub fn starter(&self, id: Id, event: &str) -> Option<Id> {
        match self[id].state().events.get(event)? {
            super::Running::Yes(Some(key)) => self.find(key),
            _ => None,
        }
    }

    /// Attention follows nobody into a mask, or out of one.
    pub fn attention(&self, id: Id) -> Option<Id> {
        let person = self[id].person()?;
        self.find(person.body.attention.as_ref()?)
            .filter(|&other| self.guise_version(other) <= person.attended)
    }

    pub fn attend(&mut self, id: Id, other: Id) {
        self.senses_mut(id).attention = Some(self[other].key.clone());
        self.person_mut(id).attended = self.stamp;
    }
}
