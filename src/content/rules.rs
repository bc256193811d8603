//! What each text and number may be, beyond what its type says.

use super::known::Catalogue;
use crate::world::definition::{EVENT_ROLES, GREATEST_NUMBER, SHORTEST_WAIT_SECONDS};

/// A rule passes through lists and options to the values in them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// Text on one line, or a decimal that is not negative.
    Plain,
    /// Left as it is, and so is everything in it.
    AsWritten,
    /// Text in which a blank line begins a new paragraph.
    Paragraphs,
    Name,
    Template(&'static [&'static str]),
    /// Text that is compared and never shown, and so is put in lower case.
    Words,
    /// One word that players type.
    Word,
    Direction,
    Id,
    /// The id of something that is declared for the whole world.
    Declared(Catalogue),
    /// A function that a script gives.
    Function,
    Between(f64, f64),
    /// One rule for each part of a tuple, or for a map's keys and its values.
    Each(&'static [Rule]),
}

use Rule::*;

pub(super) const SHARE: Rule = Between(0.0, 1.0);
pub(super) const FACTOR: Rule = Between(0.0, 1000.0);
pub(super) const SONS: Rule = Between(0.0, 1e6);
pub(super) const AMOUNT: Rule = Between(0.0, 1e12);
pub(super) const PRICE: Rule = Between(0.0, 1e12);
pub(super) const SUM: Rule = Between(1.0, 1e12);
pub(super) const CENTIMETRES: Rule = Between(0.0, 1e7);
pub(super) const CUBIC_METRES: Rule = Between(0.001, 1e9);
pub(super) const SECONDS: Rule = Between(SHORTEST_WAIT_SECONDS as f64, 1e9);
pub(super) const COORDINATE: Rule = Between(-1e9, 1e9);
pub(super) const SENSE: Rule = Declared(Catalogue::Sense);
pub(super) const EFFECT: Rule = Declared(Catalogue::Effect);
pub(super) const PROTOTYPE: Rule = Declared(Catalogue::Prototype);
pub(super) const SHARE_BY_SENSE: Rule = Each(&[SENSE, SHARE]);
pub(super) const DECIBELS_BY_SENSE: Rule = Each(&[SENSE, DECIBELS]);
pub(super) const DECIBELS: Rule = Between(-1000.0, 1000.0);
pub(super) const MARK: Rule = Declared(Catalogue::Mark);
pub(super) const STAT: Rule = Declared(Catalogue::Stat);
pub(super) const STAT_VALUE: Rule = Between(-GREATEST_NUMBER as f64, GREATEST_NUMBER as f64);
pub(super) const LANGUAGE: Rule = Declared(Catalogue::Language);
pub(super) const FLUENCY: Rule = Between(0.0, 100.0);
pub(super) const EVENT_TEXT: Rule = Template(&EVENT_ROLES);

impl Rule {
    /// The least and the most that a number may be, if its type allows these.
    pub fn range(self, least: f64, most: f64) -> (f64, f64) {
        match self {
            Between(own_least, own_most) => (own_least, own_most),
            _ => (least, most),
        }
    }

    pub fn part(self, index: usize) -> Self {
        if let Each(rules) = self {
            rules.get(index).copied().unwrap_or(Plain)
        } else {
            self
        }
    }
}

pub(super) const ID_ADVICE: &str = "an id holds no `/`, `@` or `*`, and does not begin with `:`";

pub(super) fn is_valid_id(id: &str) -> bool {
    !id.is_empty()
        && !id.contains(['/', '@', '*'])
        && !id.starts_with(':')
        && !id.contains(char::is_control)
}
