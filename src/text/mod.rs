//! Styled text, templates, and the cleaning of what players type.

mod style;
pub mod template;

pub use style::{Style, clean, plain, spans};
