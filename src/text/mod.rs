//! Styled text, templates, and the cleaning of what players type.

mod charset;
mod codes;
pub(crate) mod outside;
pub mod readout;
mod spaces;
mod story_mark;
mod style;
pub mod template;

pub use charset::Charset;
pub use codes::{laid_out, signed};
pub use spaces::single_spaced;
pub use story_mark::StoryMark;
pub use style::{MARGIN, ROLL_MARK, Style, clean, is_printable_ascii, plain, spans};
