//! What someone means to do. Every wording of a command, a follower's step and a creature's move become an
//! [`Action`], and builders' rules, mutes and consent are asked about that.

use std::sync::Arc;

use enumset::EnumSet;

use super::deals::Deal;
use super::penwork::Penwork;
use super::rolls::{Contest, Roll, RollCompany, Stake};
use super::speech::{Emote, Introduction, Speech, Tongue};
use crate::grammar::{Amount, Prep};
use crate::world::definition::{
    CONTEST, Cell, LanguageDef, Lid, Money, PICKPOCKET, Position, Sense, Social, Stance,
};
use crate::world::{Id, Prox};

/// One thing to do, in ids.
#[derive(Debug, Clone)]
pub enum Action {
    Take {
        things: Vec<Id>,
        amount: Amount,
    },
    Drop {
        things: Vec<Id>,
    },
    Put {
        things: Vec<Id>,
        prox: Prox,
        /// What it is told as: "put", "hide", "brush".
        verb: String,
    },
    Throw {
        thing: Id,
        mark: Id,
    },
    SetLid {
        thing: Id,
        lid: Lid,
    },
    /// Locking or unlocking, with the key that was named or else with whatever serves.
    SetLock {
        thing: Id,
        turn: KeyTurn,
        key: Option<Id>,
    },
    Knock {
        thing: Id,
    },
    /// Looking for what is hidden in the room, or at one thing.
    Search {
        place: Id,
        /// In it, under it or behind it, if that was said.
        prep: Option<Prep>,
    },
    Light {
        thing: Id,
    },
    Extinguish {
        thing: Id,
    },
    Wear {
        garments: Vec<Id>,
        amount: Amount,
        manner: WearManner,
    },
    Remove {
        garments: Vec<Id>,
    },
    Go {
        way: Way,
        pace: Pace,
    },
    /// Opening a door on the way through it.
    OpenInPassing {
        exit: Id,
    },
    Drive {
        way: Way,
        pace: Pace,
    },
    Travel {
        landmark: Id,
    },
    GoHome,
    /// Going to a thing or a detail, in a stance if one was named.
    TakePlace {
        prox: Prox,
        stance: Option<Posture>,
    },
    ChangeStance {
        stance: Posture,
    },
    Leave {
        place: Id,
    },
    /// Going to a person, by as many steps as the goal needs.
    Pursue {
        target: Id,
        goal: Goal,
    },
    /// Setting what one is seen to be doing. An empty pose clears it.
    Pose {
        text: String,
    },
    Say(Speech),
    Introduce(Introduction),
    Emote(Emote),
    Roll(Box<Roll>),
    Penwork(Box<Penwork>),
    Gesture {
        target: Option<Id>,
        gesture: Box<Gesture>,
    },
    Attend {
        target: Id,
        sense: Sense,
    },
    /// Taking in the sounds of the room.
    Listen,
    /// Smelling, tasting or feeling something, or the room.
    Probe {
        thing: Id,
        sense: Sense,
    },
    Deal(Deal),
    /// A verb that only a builder's reaction gives any meaning.
    Use {
        thing: Id,
        verb: String,
    },
}

/// Which way a lock is worked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum KeyTurn {
    Lock,
    Unlock,
}

impl KeyTurn {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Lock => "lock",
            Self::Unlock => "unlock",
        }
    }
}

/// A stance, and how it is held.
#[derive(Debug, Clone, PartialEq)]
pub struct Posture {
    /// "Leaning".
    pub stance: Stance,
    /// "Comfortably".
    pub adverb: Option<String>,
}

impl From<Stance> for Posture {
    fn from(stance: Stance) -> Self {
        Self {
            stance,
            adverb: None,
        }
    }
}

impl Posture {
    /// What fills the slot `how`.
    pub fn how(&self) -> &str {
        self.adverb.as_deref().unwrap_or_default()
    }
}

/// A way out of a room.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    Exit(Id),
    /// A step to the next cell.
    Across(Cell),
}

/// Whether a way is taken for its own sake.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pace {
    /// It ends with a look around.
    OneStep,
    /// It is one of a journey's, and passes without a word.
    Journey,
}

/// Where on the body a garment is meant to go.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct WearManner {
    /// It must touch one of these, if they were named.
    pub on: Option<EnumSet<Position>>,
    /// Which of its layers, if one was named.
    pub depth: Option<WearDepth>,
}

/// The innermost or the outermost way to wear something.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WearDepth {
    Inside,
    Outside,
}

/// A social, with all that was typed around it.
#[derive(Debug, Clone)]
pub struct Gesture {
    /// Its templates.
    pub social: Arc<Social>,
    /// How it is done.
    pub adverb: Option<String>,
    /// The word before its target, if another than the usual one.
    pub prep: Option<String>,
    /// What it is done with.
    pub thing: Option<Id>,
    /// The part of the target that it is aimed at: "sleeve".
    pub part: Option<String>,
    /// Where the actor goes to do it: "before the altar".
    pub place: Option<Prox>,
    /// What is said with it.
    pub words: Option<String>,
    /// The language that this is in. `None` is the speaker's usual one, if the world has any.
    pub tongue: Option<Tongue>,
}

impl Gesture {
    /// The social, and nothing more.
    pub fn plain(social: Arc<Social>) -> Self {
        Self {
            social,
            adverb: None,
            prep: None,
            thing: None,
            part: None,
            place: None,
            words: None,
            tongue: None,
        }
    }
}

/// Why someone is going to another.
#[derive(Debug, Clone)]
pub enum Goal {
    /// Sharing their prox, in a stance if one was named.
    Join(Option<Posture>),
    Do(Interaction),
}

/// Something done to another person, which they may have to agree to.
#[derive(Debug, Clone)]
pub enum Interaction {
    /// Taking a prox to them, in a stance if one was named.
    Approach {
        prep: Prep,
        stance: Option<Posture>,
    },
    Gesture(Box<Gesture>),
    Follow,
    Contest(Box<Contest>),
    /// Giving them a lesson in a language.
    Teach(Arc<LanguageDef>),
    Put {
        thing: Id,
        prox: Prox,
    },
    /// Taking what they have dropped, or have on them.
    Take {
        thing: Id,
    },
    Give {
        thing: Id,
    },
    Pay {
        sum: Money,
        /// The same in words.
        told: String,
    },
    Trade {
        mine: Id,
        theirs: Id,
    },
    Dress {
        garment: Id,
    },
    Undress {
        garment: Id,
    },
    /// Having them get off or out of something, for the sake of an action that moves it.
    Unseat {
        seat: Id,
        then: Box<Action>,
    },
    /// Driving off with them aboard.
    Drive {
        vehicle: Id,
        then: Box<Action>,
    },
}

/// How near two people must be for one to ask something of the other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Nearness {
    /// One is the other's parent.
    Linked,
    Nearby,
    SameRoom,
}

impl Interaction {
    /// The verb by which consent lists know it.
    pub fn verb(&self) -> &str {
        match self {
            Self::Approach { stance: None, .. } => "approach",
            Self::Approach {
                stance: Some(posture),
                ..
            } => posture.stance.verb(),
            Self::Gesture(gesture) => &gesture.social.verb,
            Self::Follow => "follow",
            Self::Contest(contest) if contest.stake == Stake::Pocket => PICKPOCKET,
            Self::Contest(_) => CONTEST,
            Self::Teach(_) => "teach",
            Self::Put { .. } => "put",
            Self::Take { .. } => "get",
            Self::Give { .. } => "give",
            Self::Pay { .. } => "pay",
            Self::Trade { .. } => "trade",
            Self::Dress { .. } => "dress",
            Self::Undress { .. } => "undress",
            Self::Unseat { .. } => "move",
            Self::Drive { .. } => "drive",
        }
    }

    /// The things that it involves, the chief one first.
    pub fn things(&self) -> Vec<Id> {
        match self {
            Self::Approach { .. } | Self::Follow | Self::Contest(_) | Self::Teach(_) => Vec::new(),
            Self::Pay { .. } => Vec::new(),
            Self::Gesture(gesture) => gesture.thing.into_iter().collect(),
            Self::Put { thing, prox } => vec![*thing, prox.parent],
            Self::Take { thing } | Self::Give { thing } => vec![*thing],
            Self::Dress { garment } | Self::Undress { garment } => vec![*garment],
            Self::Trade { mine, theirs } => vec![*mine, *theirs],
            Self::Unseat { seat, .. } => vec![*seat],
            Self::Drive { vehicle, .. } => vec![*vehicle],
        }
    }

    pub fn nearness(&self) -> Nearness {
        match self {
            Self::Give { .. }
            | Self::Pay { .. }
            | Self::Trade { .. }
            | Self::Follow
            | Self::Teach(_) => Nearness::Nearby,
            Self::Unseat { .. } | Self::Drive { .. } => Nearness::SameRoom,
            Self::Contest(contest) if contest.stake != Stake::Pocket => Nearness::SameRoom,
            _ => Nearness::Linked,
        }
    }
}

impl Action {
    /// What it names, the chief one last, which is what "it" or "her" then means.
    pub fn named(&self) -> Vec<Id> {
        match self {
            Self::Take { things, .. } | Self::Drop { things } | Self::Put { things, .. } => {
                things.iter().copied().take(1).collect()
            }
            Self::Wear { garments, .. } | Self::Remove { garments } => {
                garments.iter().copied().take(1).collect()
            }
            Self::Throw { thing, .. }
            | Self::SetLid { thing, .. }
            | Self::SetLock { thing, .. }
            | Self::Knock { thing }
            | Self::Search { place: thing, .. }
            | Self::Light { thing }
            | Self::Extinguish { thing }
            | Self::Probe { thing, .. }
            | Self::Use { thing, .. } => vec![*thing],
            Self::Penwork(work) => vec![work.thing],
            Self::Deal(deal) => deal.involved().pop().into_iter().collect(),
            Self::TakePlace { prox, .. } => vec![prox.parent],
            Self::Pursue {
                target,
                goal: Goal::Do(interaction),
            } => [vec![*target], interaction.things()].concat(),
            Self::Pursue { target, .. } | Self::Attend { target, .. } => vec![*target],
            Self::Introduce(introduction) => {
                let listener = introduction.speech.listener;
                listener.into_iter().chain([introduction.subject]).collect()
            }
            Self::Say(Speech {
                listener: target, ..
            })
            | Self::Gesture { target, .. } => target.iter().copied().collect(),
            Self::Go { .. }
            | Self::OpenInPassing { .. }
            | Self::Drive { .. }
            | Self::Travel { .. }
            | Self::GoHome
            | Self::Listen
            | Self::ChangeStance { .. }
            | Self::Leave { .. }
            | Self::Pose { .. }
            | Self::Roll(_)
            | Self::Emote(_) => Vec::new(),
        }
    }

    /// Every entity that it needs. An action that has waited may have lost one.
    pub fn involved(&self) -> Vec<Id> {
        let mut involved = self.named();
        match self {
            Self::Take { things, .. } | Self::Drop { things } => involved.extend(things),
            Self::Put { things, prox, .. } => involved.extend(things.iter().chain([&prox.parent])),
            Self::Wear { garments, .. } | Self::Remove { garments } => involved.extend(garments),
            Self::Throw { mark: other, .. }
            | Self::Travel { landmark: other }
            | Self::Leave { place: other }
            | Self::OpenInPassing { exit: other }
            | Self::Go {
                way: Way::Exit(other),
                ..
            }
            | Self::Drive {
                way: Way::Exit(other),
                ..
            } => involved.push(*other),
            Self::Penwork(work) => involved.extend(work.act.other()),
            Self::Deal(deal) => involved.extend(deal.involved()),
            Self::SetLock { key, .. } => involved.extend(key),
            Self::Emote(emote) => involved.extend(&emote.cast),
            Self::Roll(roll) => {
                if let RollCompany::Private(chosen) = &roll.company {
                    involved.extend(chosen);
                }
            }
            Self::Gesture { gesture, .. } => {
                involved.extend(gesture.thing);
                involved.extend(gesture.place.map(|place| place.parent));
            }
            _ => {}
        }
        involved
    }
}
