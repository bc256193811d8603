//! Money, shops, meals and rooms to let.

mod meals;
mod money;
mod older_meanings;
mod renting;
mod shopping;
mod stewardship;

pub(super) use meals::MEALS;
pub(super) use money::{MONEY, read_payment};
pub(super) use older_meanings::gives_way;
pub(super) use renting::RENTING;
pub(super) use shopping::{SHOPPING, describe_ware};
pub(super) use stewardship::{GRANTING, TENANCIES};
