use std::collections::{BTreeMap, BTreeSet};

use enumset::{EnumSet, EnumSetType};

use super::acquaintances::Acquaintances;
use crate::english::Pronouns;
use crate::text::Charset;
use crate::world::definition::Key;
use crate::world::{ConsentRule, Millis};

/// What a player has chosen. It changes seldom, and is saved apart from their body.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    /// Those that are used of them.
    pub pronouns: Pronouns,
    /// Their own words, for `look`.
    pub description: String,
    /// Its colour.
    pub hair: Option<String>,
    /// Their colour.
    pub eyes: Option<String>,
    /// Their own words for how strangers see them, without an article.
    pub appearance: Option<String>,
    /// The names that they have for others.
    pub acquaintances: Acquaintances,
    /// What they were given to wear.
    pub first_clothes: FirstClothes,
    /// What they wrote to the staff, when they asked to be approved.
    pub application: String,
    /// Oldest first.
    pub consent: Vec<ConsentRule>,
    /// Their own words for commands.
    pub aliases: BTreeMap<String, String>,
    /// The containers to fill first.
    pub preferred: Vec<Key>,
    /// Those that they have joined, private ones aside.
    pub channels: BTreeSet<String>,
    /// The boards whose new posts they are not told of, by number.
    pub boards_left: BTreeSet<u64>,
    /// The name of the zone in which they type and read times. `None` is UTC.
    pub time_zone: Option<String>,
    /// Pages that came while they were away.
    pub letters: Vec<Letter>,
    /// How their text is shown.
    pub display: Display,
    /// A room's description is left out as they walk in.
    pub brief: bool,
    /// Left off `who`.
    pub hidden: bool,
    /// Others may be told which room they are in.
    pub findable: bool,
    /// They had `scene on` before there were scenes to join. Their next login puts them in one.
    pub projects: bool,
    /// Those that they have had, or turned off.
    pub hints_shown: EnumSet<Hint>,
}

/// The clothes that a character was made with.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FirstClothes {
    /// They may since have been lost or given away.
    pub garments: Vec<Key>,
    /// Until when they can be changed for another of the world's outfits.
    pub until: Millis,
}

/// A page that waits for someone who is away.
#[derive(Debug, Clone, PartialEq)]
pub struct Letter {
    /// Who sent it. `None` is a notice from the staff, which no block stops.
    pub from: Option<Key>,
    /// When it was sent.
    pub at: Millis,
    /// What it says.
    pub text: String,
}

/// The lessons of a first five minutes.
#[derive(Debug, EnumSetType)]
pub enum Hint {
    Unheard,
    Approached,
    Asked,
    Fragment,
}

/// How a player wants text shown. `None` leaves it to what the client says of itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Display {
    /// Zero turns wrapping off.
    pub width: Option<u16>,
    /// Whether styles are shown as colours.
    pub colour: Option<bool>,
    /// Whether text is left plain and unwrapped, to be read aloud.
    pub screen_reader: Option<bool>,
    /// How text is read and written.
    pub charset: Option<Charset>,
    /// Whether a prompt follows each piece of output.
    pub prompt: bool,
    /// Whether a room ends with a bare list of its exits, for a client's mapper.
    pub exits: bool,
}
