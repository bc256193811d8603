//! Learning, giving and forgetting names.

use super::acquaintance::{
    Acquaintance, GivenName, HeardName, MOST_ACQUAINTANCES, Nickname, Semblance,
};
use super::acquaintances::Leaf;
use crate::english::fold;
use crate::grammar::Words;
use crate::world::{FaceKnowers, Id, KnownAs, NameMiss, World};

/// How a name reached a listener.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NameSource {
    /// From a third person.
    Hearsay,
    /// From its bearer, speaking to others.
    Overheard,
    /// From its bearer, speaking to the listener.
    Confided,
}

/// What came of hearing a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Learning {
    /// It is what the listener now calls them.
    Learnt,
    /// The listener keeps another name for them.
    Disputed,
    /// The listener had it already, or has no room for it.
    Nothing,
}

impl World {
    /// Whether people are their appearance until they are introduced.
    pub fn has_strangers(&self) -> bool {
        self.library().has_strangers
    }

    pub(crate) fn face_of(&self, id: Id) -> Semblance {
        Semblance::Face(self[id].key.clone())
    }

    pub(crate) fn acquaintance(&self, me: Id, semblance: &Semblance) -> Option<&Acquaintance> {
        self[me].person()?.profile().acquaintances.get(semblance)
    }

    /// Those who have a name for someone's face, if there are any.
    pub(crate) fn knowers_of(&self, id: Id) -> Option<&FaceKnowers> {
        self.knowers.of(&self[id].key)
    }

    pub(crate) fn has_acquaintances(&self, me: Id) -> bool {
        let person = self[me].person();
        person.is_some_and(|person| !person.profile().acquaintances.is_empty())
    }

    /// Whether `me` would know the true name of `other` on seeing their face.
    pub(crate) fn knows_true_name(&self, me: Id, other: Id) -> bool {
        let is_no_stranger = !self.has_strangers() || me == other || !self.is_player(other);
        is_no_stranger || self.knows_name_of(me, &self.face_of(other))
    }

    /// The same, for a face whose owner may be away.
    pub(crate) fn knows_name_of(&self, me: Id, semblance: &Semblance) -> bool {
        let known = self.acquaintance(me, semblance);
        !self.has_strangers() || known.is_some_and(Acquaintance::has_true_name)
    }

    /// The name that `me` has heard for a face or a figure.
    pub(crate) fn name_heard(&self, me: Id, semblance: &Semblance) -> Option<GivenName> {
        if let Semblance::Face(key) = semblance
            && (self.knows_name_of(me, semblance) || *key == self[me].key)
        {
            return Some(GivenName {
                text: self.cast.get(key)?.name.text().to_owned(),
                is_true: true,
            });
        }
        match self.acquaintance(me, semblance)?.heard.as_ref()? {
            HeardName::True => None,
            HeardName::Words(nickname) => Some(GivenName {
                text: nickname.text().to_owned(),
                is_true: false,
            }),
        }
    }

    /// What `me` calls a face or a figure that they have a name for, wherever it is.
    pub(crate) fn name_known(&self, me: Id, semblance: &Semblance) -> Option<String> {
        match self.acquaintance(me, semblance)?.nickname() {
            Some(nickname) => Some(nickname.noun().definite().to_owned()),
            None => Some(self.name_heard(me, semblance)?.text),
        }
    }

    /// Whether a word is the name of any character, or begins one that `me` has for someone.
    pub(crate) fn is_name_to(&self, me: Id, word: &str) -> bool {
        self.cast.named(word) != Err(NameMiss::Nobody) || self.begins_nickname(me, word)
    }

    /// Whether a word names a character whose true name `me` knows.
    pub(crate) fn is_acquainted_with(&self, me: Id, word: &str) -> bool {
        let bearer = self.cast.named(word);
        bearer.is_ok_and(|bearer| self.knows_name_of(me, &Semblance::Face(bearer.key.clone())))
    }

    pub(crate) fn begins_nickname(&self, me: Id, word: &str) -> bool {
        let word = fold(word);
        let begins = |name: &Nickname| Words::new(name.text()).list().first() == Some(&&*word);
        let all = self.profile(me).acquaintances.iter();
        all.flat_map(|(_, known)| known.nicknames()).any(begins)
    }

    /// Whether a name is kept never depends on whether it is true, or listening would be a test of that.
    pub(crate) fn learn_name(
        &mut self,
        me: Id,
        semblance: &Semblance,
        seen_as: &str,
        name: &GivenName,
        source: NameSource,
    ) -> Learning {
        let is_face = matches!(semblance, Semblance::Face(_));
        if is_face && !self.has_strangers() {
            return Learning::Nothing;
        }
        let mut known = self
            .acquaintance(me, semblance)
            .cloned()
            .unwrap_or_default();
        let earlier = self.name_heard(me, semblance);
        let is_news = earlier
            .as_ref()
            .is_none_or(|old| fold(&old.text) != fold(&name.text));
        let gives_way = match source {
            NameSource::Hearsay => earlier.is_none(),
            NameSource::Overheard => earlier.is_none() || known.is_hearsay,
            NameSource::Confided => is_news || known.is_hearsay,
        };
        if !gives_way {
            return if is_news {
                Learning::Disputed
            } else {
                Learning::Nothing
            };
        }
        known.is_hearsay = source == NameSource::Hearsay;
        known.label.take_if(|label| label.is(&name.text));
        if is_news && is_face && name.is_true {
            known.heard = Some(HeardName::True);
        } else if is_news {
            let is_mask = matches!(semblance, Semblance::Mask(_));
            let nickname = self.unused_nickname(me, semblance, &name.text, is_mask);
            known.heard = Some(HeardName::Words(nickname));
        }
        let has_label = known.label.is_some();
        if !self.keep_acquaintance(me, semblance, seen_as, known) || !is_news {
            return Learning::Nothing;
        }
        if is_face && name.is_true {
            self.make_way_for(me, &name.text);
        }
        if has_label {
            Learning::Disputed
        } else {
            Learning::Learnt
        }
    }

    /// Gives a face or a figure the observer's own label. Returns false if there is no room for it.
    pub(crate) fn give_label(
        &mut self,
        me: Id,
        semblance: &Semblance,
        seen_as: &str,
        label: &str,
    ) -> bool {
        let mut known = self
            .acquaintance(me, semblance)
            .cloned()
            .unwrap_or_default();
        let heard = self.name_heard(me, semblance);
        known.label = if heard.is_some_and(|heard| fold(&heard.text) == fold(label)) {
            None
        } else {
            // A guess at who is behind a mask must not read as if their face were seen.
            let is_guess =
                matches!(semblance, Semblance::Mask(_)) && self.cast.named(label).is_ok();
            Some(self.unused_nickname(me, semblance, label, is_guess))
        };
        self.keep_acquaintance(me, semblance, seen_as, known)
    }

    pub(crate) fn forget_acquaintance(&mut self, me: Id, semblance: &Semblance) {
        self.ledger.mark_leaf(me, Leaf::of(semblance));
        self.knowers.remove(me, semblance);
        if let Some(profile) = &mut self.person_mut(me).profile {
            profile.acquaintances.remove(semblance);
        }
    }

    fn put_acquaintance(&mut self, me: Id, semblance: Semblance, known: Acquaintance) {
        self.ledger.mark_leaf(me, Leaf::of(&semblance));
        self.knowers.add(me, &semblance, &known);
        let profile = self.person_mut(me).profile.get_or_insert_default();
        profile.acquaintances.insert(semblance, known);
    }

    /// The first of "John", "the other John" and "the third John" that `me` has for nobody else.
    fn unused_nickname(
        &self,
        me: Id,
        subject: &Semblance,
        text: &str,
        is_figure: bool,
    ) -> Nickname {
        let mut taken = Vec::new();
        for (semblance, known) in self.profile(me).acquaintances.iter() {
            if semblance != subject {
                let namesakes = known.nicknames().filter(|nickname| nickname.is(text));
                taken.extend(namesakes.map(|nickname| fold(nickname.noun().text())));
            }
        }
        if let Some(bearer) = self.cast.called(text)
            && (bearer.key == self[me].key || self.is_acquainted_with(me, text))
        {
            taken.push(fold(bearer.name.text()));
        }
        let mut nickname = Nickname::new(text, 0, is_figure);
        while taken.contains(&fold(nickname.noun().text())) {
            nickname = Nickname::new(text, nickname.namesakes() + 1, is_figure);
        }
        nickname
    }

    /// A true name has just been learnt, so whoever else was called by it becomes "the other".
    fn make_way_for(&mut self, me: Id, name: &str) {
        let name = fold(name);
        let clashes = |nickname: &Nickname| fold(nickname.noun().text()) == name;
        let all = &self.profile(me).acquaintances;
        let Some((semblance, known)) = all.iter().find(|(_, known)| known.nicknames().any(clashes))
        else {
            return;
        };
        let semblance = semblance.clone();
        let mut known = known.clone();
        let heard = match &mut known.heard {
            Some(HeardName::Words(nickname)) => Some(nickname),
            Some(HeardName::True) | None => None,
        };
        for nickname in known.label.iter_mut().chain(heard) {
            if clashes(nickname) {
                *nickname = self.unused_nickname(me, &semblance, nickname.text(), false);
            }
        }
        self.put_acquaintance(me, semblance, known);
    }

    /// Past the limit, the oldest name that was only heard makes way. Returns false if there is none.
    fn keep_acquaintance(
        &mut self,
        me: Id,
        semblance: &Semblance,
        seen_as: &str,
        mut known: Acquaintance,
    ) -> bool {
        known.since = self.now;
        seen_as.clone_into(&mut known.seen_as);
        let all = &self.profile(me).acquaintances;
        if all.len() >= MOST_ACQUAINTANCES && all.get(semblance).is_none() {
            let unlabelled = all.iter().filter(|(_, known)| known.label.is_none());
            let oldest = unlabelled.min_by_key(|(semblance, known)| (known.since, *semblance));
            let Some(oldest) = oldest.map(|(semblance, _)| semblance.clone()) else {
                return false;
            };
            self.forget_acquaintance(me, &oldest);
        }
        self.put_acquaintance(me, semblance.clone(), known);
        self.relabel_consent(me, semblance);
        true
    }

    /// An answer given to a stranger goes on under their new name, or its owner could not find it to take it back.
    fn relabel_consent(&mut self, me: Id, semblance: &Semblance) {
        let Semblance::Face(key) = semblance else {
            return;
        };
        let rules = self.profile(me).consent.iter();
        let mut listed = rules.filter_map(|rule| rule.to.as_ref());
        if !listed.any(|listed| listed.who == *key) {
            return;
        }
        let Some(name) = self.name_known(me, semblance) else {
            return;
        };
        let is_true = self.knows_name_of(me, semblance);
        let rules = self.unseen_profile_mut(me).consent.iter_mut();
        for listed in rules.filter_map(|rule| rule.to.as_mut()) {
            if listed.who == *key && listed.known_as == KnownAs::Face {
                listed.label.clone_from(&name);
                if is_true {
                    listed.known_as = KnownAs::Name;
                }
            }
        }
    }
}
