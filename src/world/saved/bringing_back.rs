//! Making an archived character and their things entities again, as the files now have them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::format::{Foothold, Place, Saved, SavedAbsentee, Token};
use super::installation::Installation;
use super::keys::{MADE_PREFIX, PLAYER_PREFIX};
use super::rewording::Rewording;
use super::translation::Translation;
use crate::archive::Unread;
use crate::grammar::Prep;
use crate::world::definition::{Key, Kind, Stance};
use crate::world::{Id, Profile, Prox, World};

/// One of a character's things, on its way back.
struct Belonging {
    /// The key that it had when it was put away.
    archived_as: Key,
    saved: Saved,
}

impl World {
    /// They are still absent, and unless that changes they are put away again when the command ends.
    pub fn bring_back(&mut self, character: &Key, json: &Arc<str>) -> Result<Id, Unread> {
        let absentee: SavedAbsentee = serde_json::from_str(json).map_err(|_| Unread::Failed)?;
        let mut own = Saved::from(absentee.character);
        let mut profile = Profile::from(absentee.profile);
        let mut belongings = Vec::new();
        for (archived_as, saved) in absentee.things {
            let saved = saved.into();
            belongings.push(Belonging { archived_as, saved });
        }
        let keys = self.present_keys(character, &belongings);
        let parents: Vec<Option<Key>> = belongings
            .iter()
            .map(|thing| {
                keys.get(thing.saved.place.as_ref()?.above.first()?)
                    .cloned()
            })
            .collect();
        self.catch_up_on_renames(
            absentee.rounds,
            character,
            &mut own,
            &mut profile,
            &mut belongings,
        );
        let place = own.place.as_mut().ok_or(Unread::Failed)?;
        let has_lost_footing = self.leave_what_has_moved(place, &absentee.footholds);

        self.ledger.stage_profile(character, &profile);
        self.absences.release_shares(character, &mut self.ledger);
        self.absences
            .brought_back
            .insert(character.clone(), json.clone());
        let mut work = Installation::default();
        let prep = place.prep;
        let parent = place.above.first().cloned();
        if has_lost_footing {
            // Which is possible anywhere. Whether they may have more is asked below.
            place.prep = Prep::Near;
        }
        self.return_to_play(character, own, &mut work);
        self.place_all(&mut work);
        // One at a time, so that they are listed in the order that they were.
        let mut misfits = BTreeMap::new();
        for (mut thing, parent) in belongings.into_iter().zip(parents) {
            let Some(key) = keys.get(&thing.archived_as) else {
                continue;
            };
            if let Some((place, parent)) = thing.saved.place.as_mut().zip(parent) {
                place.above[0] = parent;
            }
            self.return_to_play(key, thing.saved, &mut work);
            self.put_back_all(&mut work);
            misfits.extend(std::mem::take(&mut work.unplaced));
        }
        work.unplaced = misfits;
        self.finish_placing(&mut work);

        let id = self
            .find(character)
            .expect("a player is always given a place");
        if has_lost_footing {
            self.body_mut(id).set_posture(Stance::Standing);
            if let Some(parent) = parent.and_then(|key| self.find(&key))
                && !self.is_lodged(id)
            {
                self.settle_at(id, Prox::new(prep, parent));
            }
        }
        self.shake_off(id);
        self.person_mut(id).pages_as_if_away = absentee.pages_as_if_away.into();
        Ok(id)
    }

    fn return_to_play(&mut self, key: &Key, saved: Saved, work: &mut Installation) {
        self.ledger.stage(key.clone(), Some(&saved));
        let definition = self.definition.clone();
        match definition.authored(key) {
            Some(entry) => _ = self.insert_entry(entry, work),
            None => self.revive(key.clone(), saved, work),
        }
    }

    /// The key that each thing is to have, by the one that it had. An authored thing without a token is theirs no
    /// more, since the files have made a fixture of it.
    fn present_keys(&self, character: &Key, belongings: &[Belonging]) -> BTreeMap<Key, Key> {
        let own_token = |key: &Key| {
            let Token { with, archived_as } = self.ledger.saved(key)?.away?;
            (with == *character).then(|| (archived_as, key.clone()))
        };
        let mut keys = BTreeMap::new();
        for Belonging { archived_as, .. } in belongings {
            if archived_as.starts_with(MADE_PREFIX) {
                keys.insert(archived_as.clone(), archived_as.clone());
            } else {
                keys.extend(own_token(archived_as));
            }
        }
        if keys.len() < belongings.len() {
            keys.extend(self.dormant_keys().iter().filter_map(own_token));
        }
        keys
    }

    fn catch_up_on_renames(
        &self,
        rounds_seen: usize,
        character: &Key,
        own: &mut Saved,
        profile: &mut Profile,
        belongings: &mut [Belonging],
    ) {
        let mut keys: Vec<Key> = belongings
            .iter()
            .map(|thing| thing.archived_as.clone())
            .collect();
        for renames in self.absences.rounds.iter().skip(rounds_seen) {
            let rewording = Rewording {
                translation: Translation {
                    renames,
                    definition: None,
                },
                taken: FxHashSet::default(),
            };
            rewording.record(character, own);
            rewording.profile(profile);
            for (thing, key) in belongings.iter_mut().zip(&mut keys) {
                rewording.entity(key);
                rewording.record(key, &mut thing.saved);
            }
        }
    }

    /// Nobody goes along with what play has moved in their absence: they have the place that it had. Returns whether
    /// that is so.
    fn leave_what_has_moved(&self, place: &mut Place, footholds: &[Foothold]) -> bool {
        let count = place.above.len().min(footholds.len());
        let has_moved = |at: usize| {
            // To come back beside a player would show who they are, whatever they have put on since.
            place.above[at].starts_with(PLAYER_PREFIX)
                || (!place.is_adrift && self.has_moved_on(&place.above[at..], footholds[at]))
        };
        let is_room = |key: &Key| {
            self.find(key)
                .is_some_and(|id| self[id].kind() == Kind::Room)
        };
        let mut left = 0;
        // What comes after a room is the vehicle that it is the inside of, which must have changed rooms to count.
        if let Some(inside) = place.above.iter().position(is_room)
            && inside + 1 < count
            && has_moved(inside + 1)
            && !self.is_among(&place.above[inside + 1], &place.above)
        {
            left = inside + 2;
        }
        while left + 1 < count && has_moved(left) {
            left += 1;
        }
        if left == 0 || left >= count {
            return false;
        }
        place.prep = footholds[left - 1].prep;
        place.above.drain(..left);
        true
    }

    /// Whether something is in one of those rooms.
    fn is_among(&self, key: &str, rooms: &[Key]) -> bool {
        let id = self.find(key);
        id.is_some_and(|id| rooms.contains(&self[self[id].node()].key))
    }

    /// Whether play has taken the first of these keys from where the rest say that it was.
    fn has_moved_on(&self, chain: &[Key], Foothold { prep, was_moved }: Foothold) -> bool {
        let key = &chain[0];
        let Some(id) = self.find(key) else {
            return match self.ledger.saved(key) {
                Some(saved) => saved.gone,
                None => key.starts_with(MADE_PREFIX),
            };
        };
        let Some(prox) = self[id].prox() else {
            return false;
        };
        if self.is_lodged(id) || !(was_moved || self[id].state().moved) {
            return self.is_carried_by_player(id);
        }
        prox.prep != prep
            || chain.get(1) != Some(&self[prox.parent].key)
            || self.carrier(id).is_some()
            || !self.is_among(key, chain)
    }
}
