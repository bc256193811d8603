//! Rewrites the ids inside one record after a rename.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::format::{Place, Saved};
use super::translation::Translation;
use crate::world::definition::{IdSort, Key, Sense, prototype_key};
use crate::world::{Aspect, Body, Origin, Profile, Running, State, Timer};

/// Knows what each id is to become.
pub(super) struct Rewording<'a> {
    /// What has been renamed.
    pub translation: Translation<'a>,
    /// The keys of the things that play has moved or destroyed. No other thing can take one of those over.
    pub taken: FxHashSet<Key>,
}

impl Rewording<'_> {
    /// The key that an entity is to have, if that is another.
    pub(super) fn new_key(&self, key: &str) -> Option<Key> {
        self.translation
            .key(key)
            .filter(|new| !self.taken.contains(new))
    }

    pub(super) fn entity(&self, key: &mut Key) {
        if let Some(new) = self.new_key(key) {
            *key = new;
        }
    }

    /// For a key that names an entry in the files, wherever its entity may be.
    fn entry(&self, key: &mut Key) {
        if let Some(new) = self.translation.key(key) {
            *key = new;
        }
    }

    fn id(&self, sort: IdSort, scope: &str, id: &mut String) {
        if let Some(new) = self.translation.id(sort, scope, id) {
            *id = new.to_string();
        }
    }

    fn sense(&self, sense: &mut Sense) {
        if let Sense::Declared(id) = sense {
            self.id(IdSort::Sense, "", id);
        }
    }

    pub(super) fn place(&self, place: &mut Place) {
        for key in &mut place.above {
            self.entity(key);
        }
    }

    /// `key` is the one that the record is to have.
    pub(super) fn record(&self, key: &Key, saved: &mut Saved) {
        let Saved {
            gone: _,
            away: _,
            place,
            state,
            body,
            timers,
            likeness: _,
        } = saved;
        if let Some(place) = place {
            self.place(place);
        }
        let owner = self.origin(key, &mut state.origin);
        self.state(&owner, state);
        if let Some(body) = body {
            self.body(body);
        }
        for (timer, _) in timers {
            self.timer(&owner, timer);
        }
    }

    /// Returns the key of what its reactions are written in.
    fn origin(&self, key: &Key, origin: &mut Origin) -> Key {
        match origin {
            Origin::Prototype(id) => {
                self.id(IdSort::Prototype, "", id);
                prototype_key(id)
            }
            Origin::CopyOf(original) => {
                self.entry(original);
                original.clone()
            }
            Origin::Authored | Origin::Player | Origin::Keepsake | Origin::Extra { .. } => {
                key.clone()
            }
        }
    }

    fn state(&self, owner: &str, state: &mut State) {
        reword_map(&mut state.events, |event, running| {
            self.id(IdSort::TimedEvent, owner, event);
            if let Running::Yes(Some(starter)) = running {
                self.entity(starter);
            }
        });
        reword_map(&mut state.context, |effect, effect_state| {
            self.id(IdSort::Effect, "", effect);
            self.id(IdSort::EffectState, effect, effect_state);
        });
        for passing in &mut state.passing {
            if let Aspect::Effect { id, state } = &mut passing.aspect {
                self.id(IdSort::Effect, "", id);
                if let Some(state) = state {
                    self.id(IdSort::EffectState, id, state);
                }
            }
            self.entity(&mut passing.teller);
            for reader in passing.readers.iter_mut().flatten() {
                self.entity(reader);
            }
        }
        if let Some(actor) = &mut state.actor {
            self.entity(actor);
        }
    }

    fn body(&self, body: &mut Body) {
        let graced = body.graces.iter_mut().map(|grace| &mut grace.with);
        let rebuffed = body.rebuffs.iter_mut().map(|(key, _)| key);
        for key in graced
            .chain(rebuffed)
            .chain(&mut body.came_by)
            .chain(body.way_back.as_mut().map(|way| &mut way.room))
            .chain(&mut body.attention)
        {
            self.entity(key);
        }
        for discovery in &mut body.discoveries {
            self.entity(&mut discovery.secret);
        }
        for mark in &mut body.marks {
            self.id(IdSort::Mark, "", mark);
        }
        reword_map(&mut body.sheet.ratings, |stat, _| {
            self.id(IdSort::Stat, "", stat)
        });
        reword_map(&mut body.perception, |sense, _| self.sense(sense));
        let languages = &mut body.languages;
        let reword = |id: &mut String| self.id(IdSort::Language, "", id);
        reword_map(&mut languages.skills, |id, _| reword(id));
        for mut id in std::mem::take(&mut languages.chosen) {
            reword(&mut id);
            languages.chosen.insert(id);
        }
        if let Some(id) = &mut languages.speaking {
            reword(id);
        }
    }

    fn timer(&self, owner: &str, timer: &mut Timer) {
        match timer {
            Timer::Signal(signal) => self.id(IdSort::Signal, owner, signal),
            Timer::EventEnds(event) => self.id(IdSort::TimedEvent, owner, event),
            Timer::EffectEnds(effect) => self.id(IdSort::Effect, "", effect),
            Timer::Heal(mark) => self.id(IdSort::Mark, "", mark),
            Timer::SenseReturns(sense) => self.sense(sense),
            Timer::Restock(key) => self.entry(key),
            _ => {}
        }
    }

    pub(super) fn profile(&self, profile: &mut Profile) {
        let answered = profile
            .consent
            .iter_mut()
            .filter_map(|rule| rule.to.as_mut());
        let listed = answered.map(|listed| &mut listed.who);
        for key in listed.chain(&mut profile.preferred) {
            self.entity(key);
        }
    }
}

fn reword_map<K: Ord, V>(map: &mut BTreeMap<K, V>, reword: impl Fn(&mut K, &mut V)) {
    for (mut key, mut value) in std::mem::take(map) {
        reword(&mut key, &mut value);
        map.insert(key, value);
    }
}
