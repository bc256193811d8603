//! From a line to a verb and phrases whose names are not yet resolved.

mod direction;
mod line;
mod phrase;
mod preposition;
mod quotes;

pub use direction::{COMPASS, Direction, heading};
pub use line::{Line, first_word};
pub use phrase::{Amount, Words, is_filler, prepositional_splits, split_at_word};
pub use preposition::{Class, Prep};
pub use quotes::{Stretch, before_quote, stretches, unquote};
