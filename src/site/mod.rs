//! The pages of the web site. Each is a function of a [`Desk`], and runs on the site's own thread.
//!
//! Text becomes markup only through `maud`, which escapes it.

mod dates;
mod desk;
mod download;
mod events;
mod frame;
mod front;
mod help;
mod log;
mod log_list;
mod paging;
mod profiles;
mod prose;
mod settings;
mod who;

pub use desk::{Desk, Document, DocumentKind, NoPage};
pub use download::download;
pub use events::{ZoneChoice, events};
pub use frame::{STYLE, missing};
pub use front::front;
pub use help::{help, help_index};
pub use log::{LogPlace, log};
pub use log_list::{ListPlace, log_list};
pub use paging::PageNumber;
pub use profiles::{profile, profile_list};
pub use settings::{Ports, SiteSettings};
pub use who::{head_count, who};
