//! What a builder can ask to have changed.

/// One edit, with keys in place of typed names.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// Only says which file an area is in.
    Locate { area: String },
}
