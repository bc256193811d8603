//! Money, shops, meals and rooms to let.

mod buying;
mod dues;
mod lodging;
mod meals;
mod selling;
mod shops;

pub use dues::{bequeath, can_be_charged, charge, collect_dues, reward};
pub use lodging::{
    TenancyEnd, end_tenancy, greet_tenant, keep_out_if_unwelcome, reclaim, review_tenancy,
    take_room, time_left,
};
pub use selling::offer_for;
pub use shops::{check_open, shop_line, shops_here};

pub(super) use buying::buy;
pub(super) use lodging::check_not_trespassing;
pub(super) use meals::{fill, partake};
pub(super) use selling::sell;
