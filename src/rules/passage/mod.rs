//! Going from one room to another: on foot, after a leader, in a vehicle, or across country.

mod announcing;
mod crossing;
mod driving;
mod going;
mod parties;
mod sending;
mod travel;
mod ways;

pub use announcing::{arrive, depart, show_room};
pub use crossing::{appear_in, begin_in};
pub use going::near_home;
pub use sending::send;
pub use travel::halt;
pub use ways::{no_way, ways_from};

pub(super) use crossing::{cross, cross_together};
pub(super) use driving::drive;
pub(super) use going::{come_home, finish_trudge, go, go_if_open, set_off_home};
pub(super) use sending::be_sent;
pub(super) use travel::{take_journeys_step, travel, travel_on};
pub(super) use ways::check_way;
