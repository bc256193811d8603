//! Articles, plurals, numbers, pronouns, agreement and lists.

mod colour;
mod countability;
mod lists;
mod noun;
mod numbers;
mod phrases;
mod pronouns;
mod slips;
mod spelling;
mod words;

pub use colour::parse_colour;
pub use lists::{and_list, or_list};
pub use noun::Noun;
pub use numbers::{
    cardinal, counted, duration, load_numbers, ordinal, parse_cardinal, parse_ordinal,
};
pub use phrases::contains_phrase;
pub use pronouns::{Case, Pronouns, is_well_known_pronoun};
pub use slips::is_slip_for;
pub use spelling::{fold, is_double_quote, is_same_word};
pub use words::{capitalise, conjugate, possessive, with_article};
