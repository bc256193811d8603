//! What the living have that things do not: bodies, clothes, choices, actions and consent.

mod acquaintance;
mod acquaintances;
mod action;
mod actor;
mod answers;
mod appearance;
mod blocks;
mod bodies;
mod consent;
mod deals;
mod guises;
mod identity;
mod introductions;
mod languages;
mod lexicon;
mod lists;
mod pending;
mod penwork;
mod person;
mod profile;
mod public_profile;
mod repertoire;
mod rolls;
mod sheet;
mod speech;
mod stats;
mod throwing;
mod wear;

pub use acquaintance::{
    Acquaintance, GivenName, HeardName, MOST_ACQUAINTANCES, Nickname, Semblance,
};
pub use acquaintances::Acquaintances;
pub use acquaintances::FaceKnowers;
pub(in crate::world) use acquaintances::{Knowers, Leaf};
pub use action::{
    Action, Gesture, Goal, Interaction, KeyTurn, Nearness, Pace, Posture, Way, WearDepth,
    WearManner,
};
pub use actor::{Actor, Consent, Player};
pub use appearance::STRANGER;
pub use deals::{Deal, Mouthful};
pub use introductions::{Learning, NameSource};
pub use lexicon::Lexicon;
pub(crate) use lexicon::bare_word;
pub(in crate::world) use lexicon::keyed_hash;
pub use lists::{BlockEntry, ConsentRule, KnownAs, Listed};
pub(in crate::world) use pending::AwaitedAnswer;
pub use pending::{Following, Glimpse, Journey, Pause, Pursuit, Request, Task, Undertaking};
pub use penwork::{PenAct, Penwork};
pub use person::{Body, Discovery, Grace, Guise, Person, Voicing, WayBack};
pub use profile::{Display, FirstClothes, Hint, Letter, Profile};
pub use public_profile::{ProfileField, PublicProfile};
pub use repertoire::Repertoire;
pub use rolls::{Contest, Roll, RollCompany, Stake};
pub(crate) use rolls::{Thrown, ThrownHandful};
pub use sheet::{Rating, Sheet};
pub use speech::{Emote, Framing, Introduction, Quotation, Speech, TagSubject, Tongue, Voice};
pub(crate) use stats::ChoiceError;
pub use wear::Dressing;
