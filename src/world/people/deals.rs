//! What someone means to do at a shop, or with food and drink.

use crate::world::Id;

/// One act of trade, or of the table.
#[derive(Debug, Clone)]
pub enum Deal {
    Buy {
        shop: Id,
        prototype: String,
        count: u32,
    },
    Sell {
        shop: Id,
        things: Vec<Id>,
    },
    Partake {
        thing: Id,
        mouthful: Mouthful,
    },
    Fill {
        vessel: Id,
        source: Id,
    },
}

/// How food or drink is taken.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mouthful {
    Eat,
    Drink,
    Sip,
}

impl Deal {
    /// Every entity that it needs, the chief one last.
    pub fn involved(&self) -> Vec<Id> {
        match self {
            Self::Buy { shop, .. } => vec![*shop],
            Self::Sell { shop, things } => [&things[..], &[*shop]].concat(),
            Self::Partake { thing, .. } => vec![*thing],
            Self::Fill { vessel, source } => vec![*source, *vessel],
        }
    }

    /// The verbs that it amounts to, each with what it is done to.
    pub fn verbs(&self) -> Vec<(&'static str, Id)> {
        match *self {
            Self::Buy { shop, .. } => vec![("buy", shop)],
            Self::Sell { shop, ref things } => {
                let mut verbs = vec![("sell", shop)];
                for &thing in things {
                    verbs.extend([("sell", thing), ("give", thing)]);
                }
                verbs
            }
            Self::Partake { thing, mouthful } => match mouthful {
                Mouthful::Eat => vec![("eat", thing)],
                Mouthful::Drink => vec![("drink", thing)],
                Mouthful::Sip => vec![("sip", thing), ("drink", thing)],
            },
            Self::Fill { vessel, source } => vec![("fill", vessel), ("fill", source)],
        }
    }
}
