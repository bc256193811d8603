//! Everything perceptible, speech included, is one kind of event.

use std::borrow::Cow;
use std::ops::Deref;

use super::definition::{Band, EventDef, Fluency, Notice, Scope, Sense, Variant};
use super::{Id, Quotation, Tongue};

/// The timbre of speech, laughter and the din of a crowd.
pub const VOICE: &str = "voice";

/// The timbre of someone who comes or goes.
pub const FOOTSTEPS: &str = "footsteps";

/// The timbre of a door that moves.
pub const DOOR: &str = "door";

/// The loudness of ordinary speech, in sons.
const SPEECH_SONS: f32 = 4.0;

/// The same in decibels. Anything quieter is meant to be private.
pub const ORDINARY_SPEECH: i32 = 60;

/// Builders write sons, and the engine works in whole decibels, so that every threshold is exact.
pub fn decibels(sons: f32) -> i32 {
    40 + gain(sons)
}

/// The decibels that a factor on loudness adds. A factor of zero stops anything.
pub fn gain(factor: f32) -> i32 {
    (10.0 * factor.log2()).round().max(-1000.0) as i32
}

impl Notice {
    /// Ten decibels more than it takes to reach its band, so that a little gloom or distraction does not lose one.
    pub fn strength(self) -> i32 {
        [10, 30, 50, 70, 90, 160][self as usize]
    }

    pub fn shifted(self, steps: i32) -> Self {
        [
            Self::Subtle,
            Self::Normal,
            Self::Significant,
            Self::Dramatic,
        ][(self as i32 + steps).clamp(0, 3) as usize]
    }
}

impl EventDef {
    /// Decibels at the source.
    pub fn strength(&self) -> i32 {
        self.strength.unwrap_or_else(|| match self.sense() {
            Some(Sense::Sound) => decibels(self.sons.unwrap_or(SPEECH_SONS)),
            _ => self.notice.strength(),
        })
    }
}

/// Something that happens, before anyone has perceived it.
#[derive(Debug, Clone)]
pub struct Event<'a> {
    /// Where it comes from.
    pub source: Id,
    /// Whoever it is aimed at perceives it a band better.
    pub target: Option<Id>,
    /// Who and what its templates name.
    pub cast: Vec<(CastRole<'a>, Id)>,
    /// Text for the other slots of its templates.
    pub fills: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// What is said: one stretch, or the several of an emote. They fill the slots `words`, and `0`, `1` and so on.
    pub quotes: Quotes<'a>,
    /// The name that its speech ends with, if it is an introduction.
    pub name_given: Option<NameGiven>,
    /// What there is to perceive.
    pub part: Part<'a>,
    /// The timed event that this begins or ends. Only those who perceive some of that can perceive this.
    pub provided: Option<Box<Part<'a>>>,
    /// Those who know all of it whatever their senses, as one knows one's own act.
    pub knowing: Vec<Id>,
    /// Someone who has a hand on the source, and so is in contact with it whatever their prox.
    pub touching: Option<Id>,
    /// Rooms beyond its exits that are told of it in other words.
    pub spared: Vec<Id>,
    /// Someone who is told of it in other words.
    pub except: Option<Id>,
    /// It is a player's own expression, which a block stops.
    pub personal: bool,
    /// It is a player's free prose, which those nearby get even in the dark.
    pub prose: Option<Prose>,
    /// Nobody in the room counts as farther than this.
    pub farthest: Band,
    /// Whether it spreads from its source, or fills a node around that.
    pub scope: Scope,
    /// The storyteller who narrates it.
    pub teller: Option<Id>,
    /// If a storyteller has named any, the only players who are told of it.
    pub only: Vec<Id>,
    /// What a scene makes of it.
    pub genre: Genre,
}

/// The kinds of event that a scene tells apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Genre {
    Deed,
    /// Coming, going and changing places, which no log holds.
    Movement,
    /// Speech, an emote or narration. It is someone's turn, and is only words, so it can be taken back.
    Pose,
    /// A throw of the dice, whose mark comes before any other.
    Roll,
}

/// The name in an introduction.
#[derive(Debug, Clone, Copy)]
pub struct NameGiven {
    /// Whose it is said to be.
    pub of: Id,
    /// How many words it has.
    pub words: usize,
}

/// Whom a player's free prose is meant for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Prose {
    /// Anyone, and above all those whom it names.
    Open,
    /// Only the author's table, whomever it names.
    Discreet,
}

/// What someone or something is to an event. Each fills the slot of its own name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CastRole<'a> {
    /// `actor`: whoever does it.
    Actor,
    /// `name`: the author of free prose, who reads their own name there and not "you".
    Author,
    /// `thing`: what the actor handles, which is seen with them.
    Thing,
    /// One whom free prose names, who reads their own name there and not "you".
    Mentioned(String),
    /// Any other, which is known only as far as it is seen.
    Other(Cow<'a, str>),
}

impl CastRole<'_> {
    pub fn slot(&self) -> &str {
        match self {
            Self::Actor => "actor",
            Self::Author => "name",
            Self::Thing => "thing",
            Self::Mentioned(slot) => slot,
            Self::Other(slot) => slot,
        }
    }
}

impl<'a> From<Cow<'a, str>> for CastRole<'a> {
    fn from(slot: Cow<'a, str>) -> Self {
        match &*slot {
            "actor" => Self::Actor,
            "name" => Self::Author,
            "thing" => Self::Thing,
            _ => Self::Other(slot),
        }
    }
}

impl<'a> From<&'a str> for CastRole<'a> {
    fn from(slot: &'a str) -> Self {
        Cow::Borrowed(slot).into()
    }
}

impl From<String> for CastRole<'_> {
    fn from(slot: String) -> Self {
        Cow::<str>::Owned(slot).into()
    }
}

/// An event in one sense; or several parts, whose summary shows only to those who perceive them all.
#[derive(Debug, Clone)]
pub struct Part<'a> {
    /// `None` for one that is only the sum of its parts.
    pub sense: Option<Sense>,
    /// Decibels at the source.
    pub strength: i32,
    /// What kind of sound it is, for whatever absorbs that kind.
    pub timbre: Option<&'a str>,
    /// It is seen in the dark.
    pub glows: bool,
    /// It is the sound of the event's words.
    pub is_speech: bool,
    /// It shows only if no earlier part does.
    pub is_fallback: bool,
    /// The first that fits the observer is used.
    pub wordings: Vec<Wording<'a>>,
    /// What it is made of. A builder's parts nest no deeper than the brackets of a world file may.
    pub parts: Vec<Part<'a>>,
}

/// One way to tell of a part.
#[derive(Debug, Clone)]
pub struct Wording<'a> {
    /// Whom it is for.
    pub when: When<'a>,
    /// What they read.
    pub template: Cow<'a, str>,
}

/// The observers whom a wording fits.
#[derive(Debug, Clone, Copy)]
pub enum When<'a> {
    Always,
    /// The observer cannot see the source.
    Unseen,
    /// No word is made out.
    Wordless,
    UnseenAndWordless,
    /// The observer is the target.
    Target,
    /// The observer is the source.
    Source,
    /// The observer sees the source, and knows who it is.
    Recognised,
    Authored(&'a Variant),
}

impl<'a> Part<'a> {
    pub fn new(sense: Sense, strength: i32, template: impl Into<Cow<'a, str>>) -> Self {
        Self {
            sense: Some(sense),
            strength,
            ..Self::all(template, Vec::new())
        }
    }

    pub fn seen(notice: Notice, template: impl Into<Cow<'a, str>>) -> Self {
        Self::new(Sense::Sight, notice.strength(), template)
    }

    /// The sound of a voice, unless it is given another timbre.
    pub fn heard(sons: f32, template: impl Into<Cow<'a, str>>) -> Self {
        Self::new(Sense::Sound, decibels(sons), template).of_timbre(VOICE)
    }

    pub fn of_timbre(mut self, timbre: &'a str) -> Self {
        self.timbre = Some(timbre);
        self
    }

    pub fn all(summary: impl Into<Cow<'a, str>>, parts: Vec<Self>) -> Self {
        Self::sum_of(parts).but(When::Always, summary)
    }

    /// One with no wording of its own.
    fn sum_of(parts: Vec<Self>) -> Self {
        Self {
            sense: None,
            strength: 0,
            timbre: None,
            glows: false,
            is_speech: false,
            is_fallback: false,
            wordings: Vec::new(),
            parts,
        }
    }

    /// This part, or `other` for those who miss it.
    pub fn or(self, mut other: Self) -> Self {
        other.is_fallback = true;
        Self::sum_of(vec![self, other])
    }

    /// Adds a wording that is tried before those that it has.
    pub fn but(mut self, when: When<'a>, template: impl Into<Cow<'a, str>>) -> Self {
        self.wordings.insert(
            0,
            Wording {
                when,
                template: template.into(),
            },
        );
        self
    }

    /// Cuts it down to one sense. Returns whether any of it is left.
    pub fn keep_only(&mut self, sense: &Sense) -> bool {
        let count = self.parts.len();
        self.parts.retain_mut(|inner| inner.keep_only(sense));
        if self.sense.as_ref() != Some(sense) {
            self.sense = None;
            if self.parts.len() < count {
                self.wordings.clear();
            }
        }
        self.sense.is_some() || !self.parts.is_empty()
    }

    pub fn authored(def: &'a EventDef) -> Self {
        let variants = def
            .variants
            .iter()
            .map(|variant| (When::Authored(variant), &variant.text));
        let plain = (!def.text.is_empty()).then_some((When::Always, &def.text));
        let wordings = variants
            .chain(plain)
            .map(|(when, text)| Wording {
                when,
                template: text.into(),
            })
            .collect();
        Self {
            sense: def.sense(),
            strength: def.strength(),
            timbre: def.timbre.as_deref(),
            glows: def.glows,
            is_speech: false,
            is_fallback: false,
            wordings,
            parts: def.parts.iter().map(Self::authored).collect(),
        }
    }
}

impl<'a> Event<'a> {
    pub fn new(source: Id, part: Part<'a>) -> Self {
        Self {
            source,
            target: None,
            cast: Vec::new(),
            fills: Vec::new(),
            quotes: Quotes::default(),
            name_given: None,
            part,
            provided: None,
            knowing: Vec::new(),
            touching: None,
            spared: Vec::new(),
            except: None,
            personal: false,
            prose: None,
            farthest: Band::Chamber,
            scope: Scope::Here,
            teller: None,
            only: Vec::new(),
            genre: Genre::Deed,
        }
    }

    /// Something that `actor` does.
    pub fn by(actor: Id, part: Part<'a>) -> Self {
        Self::new(actor, part)
            .with(CastRole::Actor, actor)
            .known_to(actor)
    }

    /// Something that `actor` is seen to do.
    pub fn act(actor: Id, notice: Notice, template: impl Into<Cow<'a, str>>) -> Self {
        Self::by(actor, Part::seen(notice, template))
    }

    /// A builder's event, raised by `this`.
    pub fn authored(this: Id, actor: Option<Id>, def: &'a EventDef) -> Self {
        let event = Self {
            scope: def.scope,
            ..Self::new(this, Part::authored(def))
        }
        .with("this", this);
        match actor {
            Some(actor) => event.with(CastRole::Actor, actor),
            None => event,
        }
    }

    pub fn with(mut self, role: impl Into<CastRole<'a>>, id: Id) -> Self {
        self.cast.push((role.into(), id));
        self
    }

    pub fn aimed_at(mut self, target: Id) -> Self {
        self.target = Some(target);
        self.with("target", target)
    }

    pub fn fill(mut self, slot: impl Into<Cow<'a, str>>, text: impl Into<Cow<'a, str>>) -> Self {
        self.fills.push((slot.into(), text.into()));
        self
    }

    pub fn known_to(mut self, id: Id) -> Self {
        self.knowing.push(id);
        self
    }

    pub fn moving(mut self) -> Self {
        self.genre = Genre::Movement;
        self
    }

    pub fn except(mut self, id: Id) -> Self {
        self.except = Some(id);
        self
    }

    /// Whose doing it is: its actor's, or else its source's.
    pub fn doer(&self) -> Id {
        let actor = self.cast.iter().find(|(role, _)| *role == CastRole::Actor);
        actor.map_or(self.source, |(_, id)| *id)
    }

    /// Everyone and everything that has a part in it. Some may come twice.
    pub fn involved(&self) -> impl Iterator<Item = Id> {
        let cast = self.cast.iter().map(|(_, id)| *id);
        cast.chain([self.source]).chain(self.target)
    }

    /// Whether it, or any of its speech, is addressed to someone.
    pub fn addresses(&self, id: Id) -> bool {
        self.target == Some(id) || self.quotes.iter().any(|quote| quote.listener() == Some(id))
    }

    /// How many words of some of its speech are in a language. A name that is given is the same in all.
    pub fn words_before_name(&self, quote: &Quote) -> usize {
        quote.words - self.name_given.map_or(0, |name| name.words)
    }

    pub fn word_count(&self) -> usize {
        self.quotes.words
    }
}

/// One stretch of speech in an event.
#[derive(Debug, Clone, Copy)]
pub struct Quote<'a> {
    /// What is said.
    pub text: &'a str,
    /// How many words that is.
    pub words: usize,
    /// In an emote each has its own loudness and listener. Any other has those of its event.
    pub posed: Option<&'a Quotation>,
    /// Its language, in a world that has any.
    pub tongue: Option<&'a Tongue>,
}

impl<'a> Quote<'a> {
    fn new(text: &'a str, tongue: Option<&'a Tongue>, posed: Option<&'a Quotation>) -> Self {
        Self {
            text,
            words: text.split_ascii_whitespace().count(),
            posed,
            tongue,
        }
    }

    /// Whom it is addressed to, apart from its event's target.
    pub fn listener(&self) -> Option<Id> {
        self.posed?.listener
    }
}

/// The stretches of speech in an event.
#[derive(Debug, Clone, Default)]
pub struct Quotes<'a> {
    stretches: Vec<Quote<'a>>,
    words: usize,
}

impl<'a> Quotes<'a> {
    fn new(stretches: Vec<Quote<'a>>) -> Self {
        Self {
            words: stretches.iter().map(|quote| quote.words).sum(),
            stretches,
        }
    }

    pub fn posed(quotations: &'a [Quotation]) -> Self {
        let quote = |quotation: &'a Quotation| {
            Quote::new(&quotation.words, quotation.tongue.as_ref(), Some(quotation))
        };
        Self::new(quotations.iter().map(quote).collect())
    }

    /// One stretch, as loud as its event.
    pub fn spoken(text: &'a str, tongue: Option<&'a Tongue>) -> Self {
        Self::new(vec![Quote::new(text, tongue, None)])
    }

    /// The characters whose names are spoken in some language. They may since have gone.
    pub fn named(&self) -> impl Iterator<Item = Id> {
        let tongues = self.stretches.iter().filter_map(|quote| quote.tongue);
        tongues.flat_map(|tongue| &tongue.names).map(|&(_, id)| id)
    }

    /// Whether listeners who are alike in all else may understand it differently. Those with an unusual skill in the
    /// common language are never taken to be alike.
    pub fn divide_listeners(&self) -> bool {
        let mut tongues = self.stretches.iter().filter_map(|quote| quote.tongue);
        tongues.any(|tongue| {
            !tongue.language.common
                || tongue.skill.min(tongue.language.starting_skill()) < Fluency::FULL
        })
    }
}

impl<'a> Deref for Quotes<'a> {
    type Target = [Quote<'a>];

    fn deref(&self) -> &[Quote<'a>] {
        &self.stretches
    }
}
