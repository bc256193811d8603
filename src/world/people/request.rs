//! What people are in the middle of: requests that wait for an answer, and tasks that take time.

use std::sync::Arc;

use crate::grammar::Prep;
use crate::world::definition::{Cell, Social, Stance};
use crate::world::{Id, Millis, Prox};

/// Something done to another person.
#[derive(Debug, Clone)]
pub enum Interaction {
    /// Taking a prox to them, in a stance if one was named.
    Approach {
        prep: Prep,
        stance: Option<Stance>,
    },
    Gesture(Box<Gesture>),
    Follow,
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
}

/// A social, with all that was typed around it.
#[derive(Debug, Clone)]
pub struct Gesture {
    pub social: Arc<Social>,
    pub adverb: Option<String>,
    pub prep: Option<String>,
    pub thing: Option<Id>,
    /// The part of the target that it is aimed at: "sleeve".
    pub part: Option<String>,
    pub words: Option<String>,
}

impl Interaction {
    /// The verb by which consent lists know it.
    pub fn verb(&self) -> &str {
        match self {
            Self::Approach { stance: None, .. } => "approach",
            Self::Approach {
                stance: Some(stance),
                ..
            } => stance.verb(),
            Self::Gesture(gesture) => &gesture.social.verb,
            Self::Follow => "follow",
            Self::Put { .. } => "put",
            Self::Take { .. } => "get",
            Self::Give { .. } => "give",
            Self::Trade { .. } => "trade",
            Self::Dress { .. } => "dress",
            Self::Undress { .. } => "undress",
        }
    }

    /// The things that it involves, the chief one first.
    pub fn things(&self) -> Vec<Id> {
        match self {
            Self::Approach { .. } | Self::Follow => Vec::new(),
            Self::Gesture(gesture) => gesture.thing.into_iter().collect(),
            Self::Put { thing, prox } => vec![*thing, prox.parent],
            Self::Take { thing } | Self::Give { thing } => vec![*thing],
            Self::Dress { garment } | Self::Undress { garment } => vec![*garment],
            Self::Trade { mine, theirs } => vec![*mine, *theirs],
        }
    }

    /// An offer is made from nearby. Every other act needs a link between the two.
    pub fn is_offer(&self) -> bool {
        matches!(self, Self::Give { .. } | Self::Trade { .. } | Self::Follow)
    }
}

#[derive(Debug, Clone)]
pub struct Request {
    pub asker: Id,
    pub act: Interaction,
    pub expires: Millis,
    /// All that would change hands, contents included, so that none of it can be swapped before the answer.
    pub goods: Vec<Id>,
}

#[derive(Debug, Clone)]
pub enum Task {
    Approach(Pursuit),
    /// Setting off under a heavy load.
    Trudge(Way),
    /// Finding the way back to the start.
    Home,
    /// Walking across a field, with the cells that remain, last first.
    Travel {
        landmark: Id,
        route: Vec<Cell>,
    },
}

#[derive(Debug, Clone)]
pub struct Pursuit {
    pub target: Id,
    /// How many times the target had moved when this step began.
    pub target_moves: u32,
    pub began: Millis,
    /// Whether this step goes near them, having already joined them.
    pub nearing: bool,
    pub goal: Goal,
}

#[derive(Debug, Clone)]
pub enum Goal {
    /// Sharing their prox, in a stance if one was named.
    Join(Option<Stance>),
    Do(Interaction),
}

/// A way out of a room.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    Exit(Id),
    /// A step to the next cell.
    Across(Cell),
}
