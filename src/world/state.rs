//! How play has changed an entity.

use std::collections::BTreeMap;

use super::definition::{Key, Lid, Value};
use super::{Handiwork, Holdings, Millis, Passing};

/// How something differs from what was authored.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct State {
    /// Where its definition comes from.
    pub origin: Origin,
    /// Its place is saved, and no longer follows the world files.
    pub moved: bool,
    /// Its definition left the world files while a player had it. It goes by its saved likeness until that returns.
    pub is_keepsake: bool,
    /// How its door or lid stands, if play has touched it.
    pub lid: Option<Lid>,
    /// A player locked it from this side, by its bolt.
    pub is_bolted: bool,
    /// A player locked it, from either side, so it holds nobody in.
    pub is_locked_by_player: bool,
    /// Until when it is found for everyone, if it is something hidden.
    pub found_until: Option<Millis>,
    /// How often it has been hidden again. A discovery holds only while this stays the same.
    pub hidings: u32,
    /// Whether it is alight, if play has touched it.
    pub lit: Option<bool>,
    /// The fuel that was left when it was last put out.
    pub fuel_ms: Option<Millis>,
    /// Which of its placements it is worn in.
    pub placement: usize,
    /// What reactions have set.
    pub values: BTreeMap<String, Value>,
    /// The timed events that have been started or stopped, by id.
    pub events: BTreeMap<String, Running>,
    /// The state that each effect has been put in here.
    pub context: BTreeMap<String, String>,
    /// Who set off the signals that it is waiting for.
    pub actor: Option<Key>,
    /// The player who caused it to be made, against whose share of the world it counts.
    pub maker: Option<Key>,
    /// What players have written on it, or called it.
    pub handiwork: Option<Box<Handiwork>>,
    /// What storytellers have laid over it for a while.
    pub passing: Vec<Passing>,
    /// Its part in trade.
    pub holdings: Holdings,
}

/// Where an entity's definition comes from.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Origin {
    #[default]
    Authored,
    Player,
    Prototype(String),
    /// It was restocked in place of that authored thing.
    CopyOf(Key),
    /// A keepsake of the first release, which forgot what it had been made from.
    Keepsake,
    /// A creature that a storyteller has brought on for a while.
    Extra {
        name: String,
        pronouns: String,
    },
}

/// Whether a timed event is in progress.
#[derive(Debug, Clone, PartialEq)]
pub enum Running {
    No,
    /// With whoever started it.
    Yes(Option<Key>),
}
