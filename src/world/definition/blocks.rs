//! A whole world's definition, and what is declared for all of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Currency;
use super::{Almanac, Languages, Notice};
use super::{
    Authored, BlockMap, Def, EffectDef, Key, Manner, MarkDef, Material, Prohibition, Renames,
    SenseDef, Social, block_key,
};
use super::{Scripts, SheetRules, StatDef};
use crate::english::Noun;

/// All that a world's files say.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Definition {
    /// The name of the area that has the start.
    pub name: String,
    /// The room where new characters appear.
    pub start: Key,
    /// Where they appear instead, until staff approve them. Without one, nobody needs approval.
    pub waiting_room: Option<Key>,
    /// The world, then each area, field, room and authored cell, by key.
    pub blocks: BlockMap,
    /// What is declared for the whole world.
    pub library: Arc<Library>,
    /// Its `.luau` files.
    pub scripts: Arc<Scripts>,
    /// What every `was` in the files says.
    pub renames: Renames,
    /// The name of each kind of creature, none of which a player may have.
    pub creature_names: Vec<Noun>,
    /// How each thing that is a disguise makes its wearer look.
    pub disguises: BTreeSet<String>,
    /// Something has a `Before` or an `After` reaction. If not, no action need look for one.
    pub watches_deeds: bool,
    /// A field, an area or the world has a `Verb`. If not, no command need look beyond its room.
    pub has_wide_verbs: bool,
}

impl Definition {
    /// The entry with that key.
    pub fn authored(&self, key: &str) -> Option<&Authored> {
        let block = self.blocks.get(block_key(key))?;
        block.entries.iter().find(|entry| *entry.key == *key)
    }
}

/// What any area may declare for the whole world, on top of the standard library.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Library {
    /// Things and creatures that reactions and builders can make, by id.
    pub prototypes: BTreeMap<String, Arc<Def>>,
    /// Those that the world adds to the built-in ones.
    pub senses: Vec<SenseDef>,
    /// Always has `light` and `air`.
    pub effects: Vec<EffectDef>,
    /// What things can be made of, by id.
    pub materials: BTreeMap<String, Material>,
    /// What can be on someone's skin, by id.
    pub marks: BTreeMap<String, MarkDef>,
    /// What is on everyone's sheet, in order.
    pub stats: Vec<StatDef>,
    /// How time is reckoned.
    pub calendar: Almanac,
    /// How sheets are filled in.
    pub sheet: SheetRules,
    /// What is spoken. With none, everyone understands everyone.
    pub languages: Languages,
    /// By verb.
    pub socials: BTreeMap<String, Arc<Social>>,
    /// Each with what it does to an act.
    pub adverbs: BTreeMap<String, Manner>,
    /// What a social can be aimed at on anyone: "cheek", "sleeve".
    pub body_parts: Vec<String>,
    /// What the front page of the site says of the game.
    pub blurb: Option<String>,
    /// People are their appearance until they are introduced.
    pub has_strangers: bool,
    /// The world's own nouns for a person, which an appearance may use: "selkie".
    pub folk: Vec<String>,
    /// The prototypes that a new character wears.
    pub outfit: Vec<String>,
    /// What they may change it for, by id.
    pub outfits: BTreeMap<String, Vec<String>>,
    /// Nobody can change clothes while one of these holds of them.
    pub no_dressing: Vec<Prohibition>,
    /// The farthest that an emote is seen, if the world sets a limit.
    pub emotes: Option<Notice>,
    /// Its money, if it has any.
    pub currency: Option<Currency>,
    /// How many rooms one player's characters may have between them.
    pub rooms_per_account: u32,
}

impl Library {
    pub fn stat(&self, id: &str) -> Option<&StatDef> {
        self.stats.iter().find(|stat| stat.id == id)
    }
}
