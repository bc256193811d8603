//! Styled text, templates, and the cleaning of what players type.

mod spaces;
mod style;
pub mod template;

pub use spaces::single_spaced;
pub use style::{Style, clean, plain, spans};
