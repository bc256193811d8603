//! What one person does to another: going to them, asking, answering, and the lists that answer beforehand.

mod approach;
mod approach_lines;
mod attempts;
mod blocks;
mod conditions;
mod following;
mod outcomes;
mod parting;
mod requests;
mod resuming;
mod wording;

pub use approach::{end_approaches_to, has_joined};
pub use blocks::{MOST_ENTRIES, add_block, add_rule, end_lifted_blocks, lift_blocks};
pub use following::stop_following;
pub use parting::draw_back;
pub use requests::{
    answer, deny_expired, make_way_for_order, recheck_requests, request_from, waiting_requests,
    withdraw,
};
pub use resuming::{awaited_return, carry_on, remind};
pub use wording::asks_yes_or_no;

pub(super) use approach::{aim_gesture, finish_step, pursue};
pub(super) use following::{followers_of, party_of};
pub(super) use requests::{ask, ask_to_unseat, deny_all};
