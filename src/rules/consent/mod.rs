//! What one person does to another: going to them, asking, answering, and the lists that answer beforehand.

mod approach;
mod attempts;
mod blocks;
mod conditions;
mod following;
mod outcomes;
mod parting;
mod requests;
mod wording;

pub use approach::{end_approaches_to, has_joined};
pub use blocks::{MOST_ENTRIES, add_block, add_rule, end_lifted_blocks, lift_blocks};
pub use conditions::is_possible;
pub use following::stop_following;
pub use parting::draw_back;
pub use requests::{answer, deny_expired, recheck_requests, request_from, withdraw};
pub use wording::{asking, event_of};

pub(super) use approach::{aim_gesture, finish_step, pursue};
pub(super) use following::followers_of;
pub(super) use requests::{ask, ask_to_unseat, deny_all};
