//! What players type, with its help. A command that does something in the world only reads its words into an
//! action; it is given no means to change anything.

mod ago;
mod approval;
mod areas;
mod builders_commands;
mod builders_verbs;
mod building;
mod catalogue;
mod community;
mod consent;
mod dice;
mod dispatch;
mod drafts;
mod guide;
mod habits;
mod looking;
mod manual;
mod messages;
mod moving;
mod scenes;
mod speaking;
mod staff;
mod story;
mod stowing;
mod things;
mod trade;
mod verb;
mod writing;
mod yourself;

pub(crate) use approval::tell_of_approval;
pub use catalogue::verb_names;
pub use community::deliver_letters;
pub use community::{PublicWho, public_who};
pub use dispatch::run_line;
pub(crate) use drafts::audience_of_draft;
pub(crate) use guide::guide_from;
pub use habits::load_habits;
pub use manual::{players_help, players_help_index};
pub use yourself::{HelpHeading, social_groups};
