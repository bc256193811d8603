//! The event itself.

use std::borrow::Cow;

use super::part::Part;
use super::quotes::{Quote, Quotes};
use super::role::CastRole;
use crate::world::Id;
use crate::world::definition::{Band, EventDef, Notice, Scope};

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
