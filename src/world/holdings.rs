//! What trade has made of an entity or an account.

use std::collections::BTreeMap;

use super::definition::{Key, Money};
use super::{Listed, Millis};

/// An entity's part in trade.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Holdings {
    /// What is in a person's purse.
    pub money: Money,
    /// What a thing cost, which is the most that any shop gives for it. `None` for one that was found.
    pub cost: Option<Money>,
    /// How much of it has been eaten or drunk.
    pub sips_gone: u32,
    /// What a shop has lately sold of each limited ware, by prototype.
    pub sold: BTreeMap<String, Turnover>,
    /// The same of what it has bought.
    pub bought: BTreeMap<String, Turnover>,
    /// Who has a room.
    pub tenancy: Option<Box<Tenancy>>,
}

/// How much of a limit has been used.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Turnover {
    /// How many have changed hands.
    pub count: u32,
    /// When the first of them did.
    pub since: Millis,
}

/// One character's hold on a room.
#[derive(Debug, Clone, PartialEq)]
pub struct Tenancy {
    /// Their key.
    pub tenant: Key,
    /// `None` if they own it.
    pub ends: Option<Millis>,
    /// Whom the door lets in, each only while they look as they did when listed.
    pub guests: Vec<Listed>,
    /// Who has been turned out, in whatever guise. It is never shown.
    pub barred: Vec<Key>,
    /// The tenant's own words for the room.
    pub description: String,
    /// When they were written.
    pub described_at: Millis,
}

/// What is kept for an account, so that making and deleting characters gains nothing and loses nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AccountDealings {
    /// It has been given the starting purse.
    pub has_had_purse: bool,
    /// When it was last given an allowance.
    pub allowance_at: Millis,
    /// What a deleted character left to the next who plays.
    pub bequest: Money,
    /// Each tenant with their room, by which their things are found if the room leaves the files.
    pub rooms: Vec<(Key, Key)>,
    /// The characters whose things have been packed up.
    pub luggage: Vec<Key>,
}
