//! The roles in an event.

use std::borrow::Cow;

/// What someone or something is to an event. Each fills the slot of its own name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CastRole<'a> {
    /// `actor`: whoever does it.
    Actor,
    /// `name`: the author of free prose, who reads their own name there and not "you".
    Author,
    /// `thing`: what the actor handles, which is seen with them.
    Thing,
    /// One whom free prose names, who reads their own name there and not "you".
    Mentioned(String),
    /// Any other, which is known only as far as it is seen.
    Other(Cow<'a, str>),
}

impl CastRole<'_> {
    pub fn slot(&self) -> &str {
        match self {
            Self::Actor => "actor",
            Self::Author => "name",
            Self::Thing => "thing",
            Self::Mentioned(slot) => slot,
            Self::Other(slot) => slot,
        }
    }
}

impl<'a> From<Cow<'a, str>> for CastRole<'a> {
    fn from(slot: Cow<'a, str>) -> Self {
        match &*slot {
            "actor" => Self::Actor,
            "name" => Self::Author,
            "thing" => Self::Thing,
            _ => Self::Other(slot),
        }
    }
}

impl<'a> From<&'a str> for CastRole<'a> {
    fn from(slot: &'a str) -> Self {
        Cow::Borrowed(slot).into()
    }
}

impl From<String> for CastRole<'_> {
    fn from(slot: String) -> Self {
        Cow::<str>::Owned(slot).into()
    }
}
