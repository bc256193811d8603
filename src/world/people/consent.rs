//! Who has said what beforehand: lists, blocks, grace and rebuffs.

use crate::grammar::Prep;
use crate::world::definition::Answer;
use crate::world::{ConsentRule, Grace, Id, Listed, Millis, World};

impl World {
    /// How `owner` answers `asker` without being asked. A creature always has an answer.
    pub fn standing_answer(&self, owner: Id, asker: Id, verb: &str) -> Option<Answer> {
        if self.blocked(owner, asker) {
            return Some(Answer::Avoid);
        }
        if let Some(creature) = &self[owner].def.creature {
            return Some(
                *creature
                    .consent
                    .get(verb)
                    .or(creature.consent.get(""))
                    .unwrap_or(&Answer::Deny),
            );
        }
        let key = &self[asker].key;
        let applies = |entry: &&ConsentRule| {
            // A refusal follows someone out of a mask. Leave that was given to the mask does not.
            let holds = |to: &Listed| {
                !entry.answer.agrees() || !to.is_figure() || self.looks_like(asker, &to.label)
            };
            entry
                .to
                .as_ref()
                .is_none_or(|to| to.who == *key && holds(to))
                && entry.verb.as_ref().is_none_or(|own| own == verb)
        };
        let entries = self.profile(owner).consent.iter().filter(applies);
        entries
            .max_by_key(|entry| (entry.to.is_some(), entry.verb.is_some(), entry.answer))
            .map(|entry| entry.answer)
    }

    fn looks_like(&self, id: Id, label: &str) -> bool {
        let Some(guise) = self.person(id).guise() else {
            return !self.is_player(id);
        };
        guise
            .figure
            .iter()
            .chain(guise.disguise.iter().map(|(look, _)| look))
            .any(|look| look.indefinite() == label)
    }

    /// Whether `owner` keeps `other` out of near proxes.
    pub fn avoids(&self, owner: Id, other: Id) -> bool {
        self.standing_answer(owner, other, "approach")
            .is_some_and(Answer::keeps_away)
    }

    /// Whether either has blocked the other.
    pub fn blocked(&self, a: Id, b: Id) -> bool {
        let blocks = |owner: Id, other: Id| {
            let listed = self[owner]
                .person()
                .map(|person| person.profile().blocks.as_slice())
                .unwrap_or_default();
            listed
                .iter()
                .any(|entry| entry.listed.who == self[other].key)
        };
        a != b && (blocks(a, b) || blocks(b, a))
    }

    /// Called as someone leaves closeness of their own accord.
    pub fn grant_grace(&mut self, leaver: Id, with: Id, prep: Prep) {
        let (now, with) = (self.now, self[with].key.clone());
        let until = now + self.timers.grace_ms;
        let graces = &mut self.body_mut(leaver).graces;
        graces.retain(|grace| grace.until > now && grace.with != with);
        graces.push(Grace { with, prep, until });
    }

    /// Grace covers the prox that was left, and plain closeness. The walk back is not counted against it.
    pub fn has_grace(&self, leaver: Id, with: Id, prep: Prep, setting_out: Millis) -> bool {
        self.body(leaver).graces.iter().any(|grace| {
            grace.with == self[with].key
                && grace.until > setting_out
                && [Prep::CloseTo, grace.prep.family()].contains(&prep.family())
        })
    }

    pub fn end_grace(&mut self, a: Id, b: Id) {
        for (leaver, with) in [(a, b), (b, a)] {
            let key = self[with].key.clone();
            if self
                .body(leaver)
                .graces
                .iter()
                .any(|grace| grace.with == key)
            {
                self.body_mut(leaver)
                    .graces
                    .retain(|grace| grace.with != key);
            }
        }
    }

    /// Keeps `asker` from asking `target` again for a while.
    pub fn rebuff(&mut self, asker: Id, target: Id) {
        let (now, key) = (self.now, self[target].key.clone());
        let until = now + self.timers.retry_ms;
        let rebuffs = &mut self.body_mut(asker).rebuffs;
        rebuffs.retain(|(by, until)| *until > now && *by != key);
        rebuffs.push((key, until));
        self.person_mut(asker).rebuffed = self.stamp;
    }

    /// Whether telling `asker` of a rebuff would show who `target` was under another guise.
    pub fn has_changed_since_rebuff(&self, asker: Id, target: Id) -> bool {
        self.guise_version(target) > self.person(asker).rebuffed
    }

    /// How long `asker` must still wait.
    pub fn rebuffed_for(&self, asker: Id, target: Id) -> Option<Millis> {
        let (_, until) = self
            .body(asker)
            .rebuffs
            .iter()
            .find(|(by, _)| *by == self[target].key)?;
        until.checked_sub(self.now).filter(|left| *left > 0)
    }
}
