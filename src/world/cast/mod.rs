//! Every character that the game has, whether or not they are in the world, and the accounts that they belong to.

mod accounts;
mod list;
mod lookup;
mod mentions;
mod name;
mod naming_rules;

pub use accounts::AccountStanding;
pub use list::{Approval, Cast, Character};
pub use lookup::NameMiss;
pub(crate) use name::is_reserved as is_reserved_word;
pub use name::{CharacterName, MOST_WORDS_IN_A_NAME, is_in_a_mention, is_name_letter};
pub use naming_rules::{check_name, is_well_formed_name};
