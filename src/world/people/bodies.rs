//! Reading and changing people's bodies, profiles, senses and attention.

use std::collections::BTreeMap;

use crate::english::Pronouns;
use crate::world::definition::{Kind, MarkDef, Sense};
use crate::world::{AccountStanding, Body, Character, Id, Person, Profile, World};

impl World {
    pub fn person(&self, id: Id) -> &Person {
        self[id]
            .person()
            .expect("only the living are asked for their person")
    }

    /// For the fields that are not saved.
    pub(crate) fn person_mut(&mut self, id: Id) -> &mut Person {
        self.entities[id]
            .person
            .as_deref_mut()
            .expect("only the living are asked for their person")
    }

    pub fn body(&self, id: Id) -> &Body {
        &self.person(id).body
    }

    /// For what has no bearing on how they perceive: their stance, pose and the like.
    pub(crate) fn body_mut(&mut self, id: Id) -> &mut Body {
        self.ledger.mark(id);
        &mut self.person_mut(id).body
    }

    /// For their attention, senses, traits and marks.
    pub(crate) fn senses_mut(&mut self, id: Id) -> &mut Body {
        self.changed(id);
        &mut self.person_mut(id).body
    }

    /// What holds for all the characters of someone's account. Nothing does for a creature.
    pub(crate) fn standing(&self, id: Id) -> &AccountStanding {
        self.cast.standing_of(self.character_of(id))
    }

    pub(crate) fn profile(&self, id: Id) -> &Profile {
        self.person(id).profile()
    }

    pub(crate) fn profile_mut(&mut self, id: Id) -> &mut Profile {
        self.invalidate(self[id].node());
        self.person_mut(id).appearance.take();
        self.unseen_profile_mut(id)
    }

    /// For what has no bearing on how they look, or on what reaches them.
    pub(super) fn unseen_profile_mut(&mut self, id: Id) -> &mut Profile {
        self.ledger.mark_profile(id);
        self.person_mut(id).profile.get_or_insert_default()
    }

    /// Unlike the rest of a profile, this changes nothing that anyone perceives.
    pub(crate) fn note_hint(&mut self, id: Id, hint: crate::world::Hint) {
        self.unseen_profile_mut(id).hints_shown.insert(hint);
    }

    /// `None` for all but a player.
    pub(crate) fn character_of(&self, id: Id) -> Option<&Character> {
        self[id].person()?.character.as_deref()
    }

    /// What someone is called whatever they wear. Only recognition, and what is out of character, may ask.
    pub fn true_name(&self, id: Id) -> &str {
        match self.character_of(id) {
            Some(character) => character.name.text(),
            None => self[id].def.name.text(),
        }
    }

    pub fn is_player(&self, id: Id) -> bool {
        self[id].kind() == Kind::Player
    }

    pub(crate) fn pronouns(&self, id: Id) -> &Pronouns {
        let entity = &self[id];
        match (&entity.def.creature, entity.person()) {
            (Some(creature), _) => &creature.pronouns,
            (None, Some(person)) => &person.profile().pronouns,
            (None, None) if entity.def.name.is_plural() => Pronouns::SEVERAL,
            (None, None) => Pronouns::IT,
        }
    }

    pub(crate) fn has_trait(&self, id: Id, name: &str) -> bool {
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

    pub(crate) fn set_mark(&mut self, id: Id, mark: &str, borne: bool) {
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
    pub(crate) fn most_acuity(&self, id: Id) -> i32 {
        self.sense_shifts(id)
            .filter_map(|senses| senses.values().max())
            .map(|&shift| shift.max(0))
            .sum()
    }

    /// Whether a player perceives just as any other would in their place.
    pub(crate) fn perceives_plainly(&self, id: Id) -> bool {
        self.is_player(id) && {
            let body = self.body(id);
            body.attention.is_none()
                && body.perception.is_empty()
                && body.traits.is_empty()
                && self.has_usual_common_speech(id)
                && body.discoveries.is_empty()
                && self.standing(id).blocks.is_empty()
                && self.marks(id).all(|mark| mark.perception.is_empty())
        }
    }

    /// Lets go of everyone who was keeping track of someone, as a change of guise does.
    pub(crate) fn shake_off(&mut self, id: Id) {
        self.stamp += 1;
        self.person_mut(id).guise_version = self.stamp;
    }

    /// Changes with each change of guise of a person, or of whoever carries a thing.
    pub(crate) fn guise_version(&self, id: Id) -> u32 {
        self[self.carrier(id).unwrap_or(id)]
            .person()
            .map_or(0, |person| person.guise_version)
    }

    /// Who started one of a thing's timed events.
    pub(crate) fn starter(&self, id: Id, event: &str) -> Option<Id> {
        match self[id].state().events.get(event)? {
            crate::world::Running::Yes(Some(key)) => self.find(key),
            _ => None,
        }
    }

    /// Attention follows nobody into a mask, or out of one.
    pub fn attention(&self, id: Id) -> Option<Id> {
        let person = self[id].person()?;
        self.find(person.body.attention.as_ref()?)
            .filter(|&other| self.guise_version(other) <= person.attended)
    }

    /// Takes someone's ear from a door, with the pose that showed it. Returns whether it was at one.
    pub(crate) fn lift_ear(&mut self, id: Id) -> bool {
        if !self.body(id).is_eavesdropping {
            return false;
        }
        let body = self.senses_mut(id);
        body.is_eavesdropping = false;
        body.attention = None;
        body.pose.clear();
        true
    }

    pub(crate) fn attend(&mut self, id: Id, other: Id) {
        self.lift_ear(id);
        self.senses_mut(id).attention = Some(self[other].key.clone());
        self.person_mut(id).attended = self.stamp;
    }
}
