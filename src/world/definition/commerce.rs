//! Shops, food and drink, and rooms to let.

use serde::Deserialize;

use super::{Condition, Money};

/// What a creature or a thing sells and buys. Its lines are templates, which the customer reads.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shop {
    /// In the order of its list.
    pub sells: Vec<Ware>,
    /// What it will take off people's hands.
    pub buys: Vec<Ware>,
    /// It trades only while all of these hold, with the customer as the actor.
    pub open: Vec<Condition>,
    /// When they do not.
    pub closed: Option<String>,
    /// Above its list.
    pub greeting: Option<String>,
    /// After a customer has bought something.
    pub thanks: Option<String>,
    /// When they cannot pay.
    pub too_poor: Option<String>,
    /// When it has none left.
    pub sold_out: Option<String>,
    /// When it does not want what is offered.
    pub no_interest: Option<String>,
}

/// One line of a shop's trade.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ware {
    /// The id of a prototype.
    pub thing: String,
    /// For one.
    pub price: Money,
    /// No more than so many change hands in so many seconds.
    #[serde(default)]
    pub limit: Option<(u32, f32)>,
    /// The price to someone who brings back what the last one left.
    #[serde(default)]
    pub refill: Option<Money>,
}

/// Whether something is eaten or drunk.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Nourishment {
    #[default]
    Food,
    Drink,
}

/// What there is to eat or drink in a thing.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fare {
    /// It follows from the field that it is written in.
    #[serde(skip)]
    pub kind: Nourishment,
    /// How many times it can be eaten or drunk from.
    pub servings: u32,
    /// The prototype that takes its place when it is finished.
    pub leaves: Option<String>,
}

impl Default for Fare {
    fn default() -> Self {
        Self {
            kind: Nourishment::Food,
            servings: 1,
            leaves: None,
        }
    }
}

impl Fare {
    /// What is left is counted in sips, of which a serving has this many.
    pub const SERVING: u32 = 3;

    pub fn sips(&self) -> u32 {
        self.servings.saturating_mul(Self::SERVING)
    }
}

/// The terms on which a room is let.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lease {
    /// For one term.
    pub price: Money,
    /// Seconds. Without one, the room is sold outright.
    #[serde(default)]
    pub term: Option<f32>,
}
