//! One event and one observer: which parts show, in which words, and who is recognised.

use smallvec::SmallVec;

use super::comprehension::Comprehension;
use super::label::Sighting;
use super::passage::Bearing;
use super::reckoning::{Arrival, Attentiveness, Reckoning};
use super::sight::{Eye, Recognition};
use crate::world::Id;
use crate::world::definition::{Fluency, Sense, Variant};
use crate::world::event::{CastRole, Event, Part, When};

/// In decibels. Louder talk than this is news every time, even if no word of it is made out.
const LOUDEST_MURMUR: i32 = 70;

/// What one observer gets of an event. Those with equal percepts read the same text.
#[derive(Debug, Clone)]
pub struct Percept<'e> {
    /// How many of the words are made out.
    pub words: usize,
    /// How many of those are in each stretch of speech.
    pub(super) words_by_quote: SmallVec<[usize; 2]>,
    /// How much of them is understood.
    pub(super) comprehension: Comprehension,
    /// Whether it is nothing but talk of which no word is made out.
    pub is_murmur: bool,
    /// Whether any sound of it is heard.
    pub heard: bool,
    /// Where it seems to come from.
    pub bearing: Bearing,
    /// Whether the source of an introduction is seen in the same room. It is false for any other event.
    pub(super) is_with_source: bool,
    /// One for each part that shows.
    pub(super) templates: SmallVec<[&'e str; 2]>,
    /// One for each of the event's cast.
    pub(super) cast: SmallVec<[Sighting; 2]>,
}

impl Percept<'_> {
    /// Whether the first of the cast, who is whoever acts, is seen.
    pub fn saw_actor(&self) -> bool {
        self.cast
            .first()
            .is_none_or(|actor| actor.recognition != Recognition::Unseen)
    }

    /// Whether it is plain who spoke and, of the cast, who `subject` is.
    pub fn shows_speaker_and(&self, subject: Id) -> bool {
        let is_seen = |one: &Sighting| one.id == subject && one.recognition != Recognition::Unseen;
        self.is_with_source && self.cast.iter().any(is_seen)
    }
}

impl PartialEq for Percept<'_> {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: &&str, b: &&str| std::ptr::eq(*a, *b);
        (self.words, self.heard, self.bearing) == (other.words, other.heard, other.bearing)
            && self.words_by_quote == other.words_by_quote
            && self.comprehension == other.comprehension
            && self.is_with_source == other.is_with_source
            && self.cast == other.cast
            && self.templates.len() == other.templates.len()
            && self
                .templates
                .iter()
                .zip(&other.templates)
                .all(|(a, b)| same(a, b))
    }
}

/// All that has so far reached an observer of an event's parts.
#[derive(Default)]
struct Gathering<'e> {
    shown: SmallVec<[(&'e Part<'e>, Reckoning); 2]>,
    words_by_quote: SmallVec<[usize; 2]>,
    skills: SmallVec<[Fluency; 8]>,
    heard: bool,
}

/// An observer who has perceived something of an event.
struct Onlooker<'a> {
    eye: Eye<'a>,
    event: &'a Event<'a>,
    sees_source: bool,
    words: usize,
}

impl<'e> Arrival<'_, 'e> {
    pub fn percept(&self, eye: Eye) -> Option<Percept<'e>> {
        let event = self.event;
        if let Some(lasting) = &event.provided
            && !self.perceives_any_of(eye, lasting)
        {
            return None;
        }
        let mut gathering = Gathering::default();
        self.gather(eye, &event.part, &mut gathering);
        let Gathering {
            shown,
            words_by_quote,
            skills,
            heard,
        } = gathering;
        let words = words_by_quote.iter().sum();
        let bearing = shown.last()?.1.bearing;

        let glows = shown
            .iter()
            .any(|(part, _)| part.glows && part.sense == Some(Sense::Sight));
        let sees_source = eye.sees(event.source) || (glows && eye.has_line_to(event.source, true));
        let onlooker = Onlooker {
            eye,
            event,
            sees_source,
            words,
        };

        let mut templates = SmallVec::new();
        let mut is_murmur = true;
        for (part, reckoning) in &shown {
            let mut wordings = part.wordings.iter();
            if let Some(wording) = wordings.find(|wording| onlooker.fits(wording.when, reckoning))
                && !wording.template.is_empty()
            {
                templates.push(&*wording.template);
                is_murmur &= matches!(wording.when, When::Wordless | When::UnseenAndWordless)
                    && part.sense.is_some()
                    && part.strength <= LOUDEST_MURMUR;
            }
        }
        if templates.is_empty() {
            return None;
        }
        let mut cast = SmallVec::new();
        for (role, id) in &event.cast {
            if *id == eye.me && matches!(role, CastRole::Mentioned(_)) {
                cast.push(Sighting::by_own_name(*id));
                continue;
            }
            cast.push(Sighting::new(
                eye.world,
                eye.cache,
                eye.me,
                *id,
                onlooker.recognises(role, *id),
            ));
        }
        Some(Percept {
            words,
            words_by_quote,
            comprehension: Comprehension::new(event, eye.me, skills),
            is_murmur,
            heard,
            bearing,
            is_with_source: event.name_given.is_some() && onlooker.is_with_source(),
            templates,
            cast,
        })
    }

    fn perceives_any_of(&self, eye: Eye, part: &Part) -> bool {
        let own = part
            .sense
            .as_ref()
            .and_then(|sense| self.reckon(eye, part, sense));
        own.is_some_and(|sum| sum.margin() >= 0)
            || part
                .parts
                .iter()
                .any(|inner| self.perceives_any_of(eye, inner))
    }

    /// Adds the words that are made out. Returns the sum for the stretch that is heard best.
    fn gather_words(
        &self,
        eye: Eye,
        speech: Reckoning,
        gathering: &mut Gathering,
    ) -> Option<Reckoning> {
        let mut best: Option<Reckoning> = None;
        for quote in self.event.quotes.iter() {
            let sum = self.reckon_quote(eye, speech, quote, Attentiveness::Actual);
            gathering.words_by_quote.push(sum.share_of(quote.words));
            gathering.skills.push(sum.fluency);
            if best.is_none_or(|best| sum.margin() > best.margin()) {
                best = Some(sum);
            }
        }
        // Those who make out nothing have one percept, whether or not the sound could have reached them.
        if gathering.words_by_quote.iter().all(|&words| words == 0) {
            gathering.words_by_quote.clear();
            gathering.skills.clear();
        }
        best
    }

    /// Adds the parts that show. Returns the weakest reckoning if all of `part` is perceived.
    fn gather(
        &self,
        eye: Eye,
        part: &'e Part<'e>,
        gathering: &mut Gathering<'e>,
    ) -> Option<Reckoning> {
        let before = gathering.shown.len();
        let mut is_whole = true;
        let mut weakest: Option<Reckoning> = None;
        for inner in &part.parts {
            if inner.is_fallback && gathering.shown.len() > before {
                continue;
            }
            match self.gather(eye, inner, gathering) {
                Some(sum) if weakest.is_none_or(|least| sum.margin() < least.margin()) => {
                    weakest = Some(sum)
                }
                Some(_) => {}
                None => is_whole = false,
            }
        }
        let mut own = part
            .sense
            .as_ref()
            .and_then(|sense| self.reckon(eye, part, sense));
        if part.is_speech {
            own = own.and_then(|sum| self.gather_words(eye, sum, gathering));
        }
        let reckoning = match own {
            Some(own) if own.margin() >= 0 => {
                gathering.heard |= part.sense == Some(Sense::Sound);
                own
            }
            _ if is_whole => weakest?,
            _ => return None,
        };
        if !part.wordings.is_empty() {
            gathering.shown.truncate(before);
            gathering.shown.push((part, reckoning));
        }
        Some(reckoning)
    }
}

impl Onlooker<'_> {
    fn recognises(&self, role: &CastRole, id: Id) -> Recognition {
        let Self {
            eye,
            event,
            sees_source,
            ..
        } = *self;
        if id == eye.me {
            // The author of an emote reads their own name, since the verbs around it cannot be changed.
            return match role {
                CastRole::Author => eye.seems(id),
                _ => Recognition::Me,
            };
        }
        if id == event.source && sees_source {
            return eye.recognises(id);
        }
        let entity = &eye.world[id];
        if entity.is_alive() {
            return eye.knows(id);
        }
        if eye.world.is_hidden_from(id, eye.me) {
            return Recognition::Unseen;
        }
        // A thing is known by its sound or its feel, and what someone handles is seen with them.
        let is_evident = id == event.source
            || event.knowing.contains(&eye.me)
            || (sees_source && *role == CastRole::Thing);
        // The ways out of one's room are known even in the dark.
        let is_way_out = entity.def.exit.is_some()
            && entity.kind().is_detail()
            && entity.node() == eye.vantage.spot.node;
        if is_evident || is_way_out {
            Recognition::Named
        } else {
            eye.knows(id)
        }
    }

    fn fits(&self, when: When, reckoning: &Reckoning) -> bool {
        match when {
            When::Always => true,
            When::Unseen => !self.is_with_source(),
            When::Wordless => self.words == 0,
            When::UnseenAndWordless => !self.is_with_source() && self.words == 0,
            When::Target => self.event.target == Some(self.eye.me),
            When::Source => self.event.source == self.eye.me,
            When::Recognised => {
                self.sees_source && self.eye.recognises(self.event.source) == Recognition::Named
            }
            When::Authored(variant) => self.fits_variant(variant, reckoning),
        }
    }

    /// Whether they are the source, or see it in their own room.
    fn is_with_source(&self) -> bool {
        let source = self.event.source;
        let shares_room = self.eye.world[source].node() == self.eye.vantage.spot.node;
        self.eye.me == source || (self.sees_source && shares_room)
    }

    fn fits_variant(&self, variant: &Variant, reckoning: &Reckoning) -> bool {
        let has_trait = |name: &String| self.eye.world.has_trait(self.eye.me, name);
        variant.within.is_none_or(|band| reckoning.band <= band)
            && variant.beyond.is_none_or(|band| reckoning.band >= band)
            && !(variant.faint && reckoning.is_clear())
            && !(variant.unseen && self.sees_source)
            && variant.needs.as_ref().is_none_or(has_trait)
    }
}
