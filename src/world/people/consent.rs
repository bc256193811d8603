//! Who has agreed to what. Every [`Consent`] that speaks for someone other than the actor is made here.

use crate::grammar::Prep;
use crate::world::definition::{Answer, CONTEST, PICKPOCKET};
use crate::world::{
    Actor, Consent, ConsentRule, Grace, Id, KnownAs, Listed, Millis, Request, Timer, World,
};

impl World {
    /// The consent of both to a request, given by the one who was asked.
    pub(crate) fn consent_in_person(&self, request: &Request, asked: Actor) -> Consent {
        Consent::of_both(request.asker, asked.id())
    }

    /// The consent of both, if the one who is asked has agreed beforehand.
    pub(crate) fn consent_by_list(
        &self,
        asker: Actor,
        asked: Id,
        verb: &str,
        known_as: KnownAs,
    ) -> Option<Consent> {
        let answer = self.standing_answer(asked, asker.id(), verb, known_as)?;
        answer.agrees().then(|| Consent::of_both(asker, asked))
    }

    /// The consent of two who are close to stay so.
    pub(crate) fn consent_by_closeness(&self, asker: Actor, other: Id) -> Option<Consent> {
        (self.are_close(asker.id(), other) && !self.has_blocked(other, asker.id()))
            .then(|| Consent::of_both(asker, other))
    }

    /// Grace covers the prox that was left, and plain closeness. The walk back is not counted against it.
    pub(crate) fn consent_by_grace(
        &self,
        leaver: Actor,
        with: Id,
        prep: Prep,
        setting_out: Millis,
    ) -> Option<Consent> {
        let covers = |grace: &Grace| {
            grace.with == self[with].key
                && grace.until > setting_out
                && [Prep::CloseTo, grace.prep.family()].contains(&prep.family())
        };
        let is_covered = self.body(leaver.id()).graces.iter().any(covers);
        (is_covered && !self.has_blocked(with, leaver.id())).then(|| Consent::of_both(leaver, with))
    }

    /// An admin's leave to take back what someone has logged out with.
    pub(crate) fn consent_to_recover(&self, admin: Actor, absent: Id) -> Option<Consent> {
        (!self[absent].is_present()).then(|| Consent::of_both(admin, absent))
    }

    /// How `owner` answers `asker` without being asked, knowing them as they do. A creature always has an answer.
    pub(crate) fn standing_answer(
        &self,
        owner: Id,
        asker: Id,
        verb: &str,
        known_as: KnownAs,
    ) -> Option<Answer> {
        if self.has_knowingly_blocked(asker, owner) {
            return Some(Answer::Avoid);
        }
        if self.has_blocked(owner, asker) {
            // A figure who turned away at once would be known by it. They are never told, and so never answer.
            let is_known = self.known_to(asker, owner) == KnownAs::Name
                && self.has_blocked_in_person(owner, asker);
            // But to block someone must not let them nearer than a list already would.
            let is_avoided = self
                .listed_answer(owner, asker, verb, known_as)
                .is_some_and(Answer::keeps_away);
            return (is_known || is_avoided).then_some(Answer::Avoid);
        }
        self.listed_answer(owner, asker, verb, known_as)
    }

    fn listed_answer(&self, owner: Id, asker: Id, verb: &str, known_as: KnownAs) -> Option<Answer> {
        // A welcome for anything is no leave to have one's stats tried or one's pockets emptied.
        let covers_verb =
            |answer: Answer| !answer.agrees() || ![CONTEST, PICKPOCKET].contains(&verb);
        if let Some(creature) = &self[owner].def.creature {
            let to_anything = creature
                .consent
                .get("")
                .filter(|&&answer| covers_verb(answer));
            let answer = creature.consent.get(verb).or(to_anything);
            return Some(*answer.unwrap_or(&Answer::Deny));
        }
        let applies = |rule: &&ConsentRule| {
            let is_for_verb = match &rule.verb {
                Some(own) => own == verb,
                None => covers_verb(rule.answer),
            };
            let Some(to) = &rule.to else {
                return is_for_verb;
            };
            // A refusal follows someone into a mask and out of it. A welcome would give them away.
            let is_recognised = !rule.answer.agrees() || self.is_as_listed(to, asker, known_as);
            is_for_verb && to.who == self[asker].key && is_recognised
        };
        let rules = self.profile(owner).consent.iter().filter(applies);
        let most_specific =
            rules.max_by_key(|rule| (rule.to.is_some(), rule.verb.is_some(), rule.answer));
        most_specific.map(|rule| rule.answer)
    }

    /// Whether a player is still in the world without a connection.
    pub(crate) fn has_lost_link(&self, id: Id) -> bool {
        self.due(id, &Timer::LogOut).is_some()
    }

    /// Whether `owner` keeps `other` out of near proxes.
    pub fn avoids(&self, owner: Id, other: Id) -> bool {
        self.standing_answer(owner, other, "approach", self.known_to(owner, other))
            .is_some_and(Answer::keeps_away)
    }

    /// Whether `owner` has taken back the leave that they gave `other` to follow or to drive. An entry made under
    /// another guise does not count, since it could be made and dropped just to see who stays behind.
    pub(crate) fn has_turned_from(&self, owner: Id, other: Id) -> bool {
        self.blocked(owner, other)
            || (self.avoids(owner, other)
                && !self.is_listed_otherwise(owner, other, self.known_to(owner, other)))
    }

    /// How someone is known to an observer who sees them and is not keen-eyed.
    pub(super) fn known_to(&self, observer: Id, id: Id) -> KnownAs {
        match self.person(id).guise() {
            Some(_) => KnownAs::Figure,
            None if self.knows_true_name(observer, id) => KnownAs::Name,
            None => KnownAs::Face,
        }
    }

    /// Whether someone seems now as they did when they were put on a list.
    pub(in crate::world) fn is_as_listed(
        &self,
        listed: &Listed,
        id: Id,
        known_as: KnownAs,
    ) -> bool {
        match (listed.known_as, known_as, self.person(id).guise()) {
            (KnownAs::Name, KnownAs::Name, _)
            | (KnownAs::Face, KnownAs::Face | KnownAs::Name, _) => true,
            (KnownAs::Figure, KnownAs::Figure, Some(guise)) => {
                let disguise = guise.disguise.as_ref().map(|(look, _)| look);
                guise
                    .figure
                    .iter()
                    .chain(disguise)
                    .any(|look| look.indefinite() == listed.label)
            }
            _ => false,
        }
    }

    /// Whether `owner` has `other` on their lists as someone else than they now seem to be.
    pub(crate) fn is_listed_otherwise(&self, owner: Id, other: Id, known_as: KnownAs) -> bool {
        let mut listed = self
            .profile(owner)
            .consent
            .iter()
            .filter_map(|rule| rule.to.as_ref());
        listed.any(|to| to.who == self[other].key && !self.is_as_listed(to, other, known_as))
    }

    /// Called as someone leaves closeness of their own accord.
    pub(crate) fn grant_grace(&mut self, leaver: Id, with: Id, prep: Prep) {
        let now = self.now;
        let grace = Grace {
            with: self[with].key.clone(),
            prep,
            until: now + self.timers.grace_ms,
        };
        let graces = &mut self.body_mut(leaver).graces;
        graces.retain(|earlier| earlier.until > now && earlier.with != grace.with);
        graces.push(grace);
    }

    /// Ends all leave that either has from the other: grace, and leave to drive.
    pub(crate) fn end_grace(&mut self, a: Id, b: Id) {
        for (one, other) in [(a, b), (b, a)] {
            let key = self[other].key.clone();
            if self.body(one).graces.iter().any(|grace| grace.with == key) {
                self.body_mut(one).graces.retain(|grace| grace.with != key);
            }
            self.person_mut(one)
                .drivers
                .retain(|&driver| driver != other);
        }
    }

    /// To get into a vehicle is to agree to be driven by those who are there, and by nobody who comes later.
    pub(crate) fn note_boarding(&mut self, passenger: Actor) {
        let me = passenger.id();
        let mut aboard = self.room(self[me].node()).people.clone();
        aboard.retain(|&other| other != me);
        for &other in &aboard {
            self.person_mut(other)
                .drivers
                .retain(|&driver| driver != me);
        }
        self.person_mut(me).drivers = aboard.into();
    }

    /// Keeps a passenger's consent to a driver for as long as both stay aboard.
    pub(crate) fn note_driver(&mut self, passenger: Id, driver: Id, consent: Consent) {
        if consent.people().any(|person| person == passenger) {
            self.person_mut(passenger).drivers.push(driver);
        }
    }

    /// Keeps `asker` from asking `target` again for a while.
    pub(crate) fn rebuff(&mut self, asker: Id, target: Id) {
        let now = self.now;
        let key = self[target].key.clone();
        let until = now + self.timers.retry_ms;
        let rebuffs = &mut self.body_mut(asker).rebuffs;
        rebuffs.retain(|(by, until)| *until > now && *by != key);
        rebuffs.push((key, until));
        self.person_mut(asker).rebuffed = self.stamp;
    }

    pub(crate) fn forget_rebuff(&mut self, asker: Id, target: Id) {
        if self.rebuffed_for(asker, target).is_some() {
            let key = self[target].key.clone();
            self.body_mut(asker).rebuffs.retain(|(by, _)| *by != key);
        }
    }

    /// Whether telling `asker` of a rebuff would show who `target` was under another guise.
    pub(crate) fn has_changed_since_rebuff(&self, asker: Id, target: Id) -> bool {
        self.guise_version(target) > self.person(asker).rebuffed
    }

    /// How long `asker` must still wait.
    pub(crate) fn rebuffed_for(&self, asker: Id, target: Id) -> Option<Millis> {
        let (_, until) = self
            .body(asker)
            .rebuffs
            .iter()
            .find(|(by, _)| *by == self[target].key)?;
        (*until > self.now).then(|| until - self.now)
    }
}
