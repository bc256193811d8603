//! Letters, books and boards, the post, and players' own names for things.

mod allowance;
mod altering;
mod boards;
mod pages;
mod penwork;
mod pins;
mod post;
mod reading;
mod scribing;
mod sealing;

pub use altering::why_unalterable;
pub use boards::legible_notes;
pub use penwork::fetch;
pub use post::{
    PostedLetter, bring_word, forget_letters, news_of_post, pigeonhole, pigeonhole_key,
};

pub(super) use penwork::carry_out;
pub(super) use pins::check_unreserved;
