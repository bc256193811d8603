//! From a line to a verb and phrases whose names are not yet resolved.

mod blanks;
mod direction;
mod line;
mod phrase;
mod preposition;
mod quotes;
mod synonyms;

pub use blanks::{blanks_in, fill_in};
pub use direction::{COMPASS, Direction, heading};
pub use line::{Line, first_word, quoted_name};
pub use phrase::{
    Amount, COMMA, Words, is_filler, items, prepositional_splits, split_at_word, splits_at_words,
};
pub use preposition::{Class, Prep};
pub use quotes::{Stretch, before_quote, stretches, unquote};
pub use synonyms::{is_same_verb, synonyms};
