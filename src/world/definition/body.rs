//! Bodies: how they stand, what is worn on them and what marks them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::Sense;
use crate::grammar::Prep;

/// A part of the body that a garment or a mark can be on.
#[derive(Debug, PartialOrd, Ord, Serialize, Deserialize, EnumSetType)]
#[enumset(serialize_repr = "list")]
pub enum Position {
    Head,
    Face,
    LeftEar,
    RightEar,
    LeftEye,
    RightEye,
    Nose,
    Neck,
    LeftShoulder,
    RightShoulder,
    Back,
    Chest,
    LeftArm,
    RightArm,
    LeftWrist,
    RightWrist,
    LeftHand,
    RightHand,
    LeftFinger,
    RightFinger,
    LeftWaist,
    RightWaist,
    LeftThigh,
    RightThigh,
    LeftShin,
    RightShin,
    LeftFoot,
    RightFoot,
}

/// The layers above the skin, from the inside out. Marks are the layer beneath them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Layer {
    #[default]
    Clothing,
    #[serde(alias = "Armour")]
    Armor,
    Accessory,
}

/// One way of wearing a garment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Placement {
    /// Which layer it is worn in.
    pub layer: Layer,
    /// The positions that it takes up.
    pub on: EnumSet<Position>,
    /// Those that it covers besides.
    pub hides: EnumSet<Position>,
    /// What is beneath shows through it.
    pub sheer: bool,
    /// Orders garments within one layer: the higher is outside.
    pub rank: i8,
}

impl Placement {
    /// Greater is farther from the skin.
    pub fn level(&self) -> (Layer, i8) {
        (self.layer, self.rank)
    }

    /// The positions at which it lies over `other`.
    pub fn over(&self, other: &Self) -> EnumSet<Position> {
        match self.level().cmp(&other.level()) {
            Ordering::Greater => (self.on | self.hides) & other.on,
            Ordering::Equal => (self.hides - self.on) & other.on,
            Ordering::Less => EnumSet::empty(),
        }
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        self.level() == other.level() && !self.on.is_disjoint(other.on)
    }

    /// The positions where the skin does not show through it.
    pub fn covers(&self) -> EnumSet<Position> {
        if self.sheer {
            EnumSet::empty()
        } else {
            self.on | self.hides
        }
    }
}

/// What makes someone pass for another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disguise {
    /// What those who are fooled see, without an article: "stooped old pedlar".
    pub appearance: String,
    /// Decibels added to the wearer's skill.
    #[serde(default)]
    pub quality: i32,
}

/// Something on the skin: a tattoo, a piercing, a dye, a wound, a scar, a lost limb.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarkDef {
    /// What reactions call it.
    pub id: String,
    /// The id that it had before.
    pub was: Option<String>,
    /// A sentence of the description, as a template with the role `this`.
    pub text: String,
    /// It shows while one of these positions is bare.
    pub on: EnumSet<Position>,
    /// Nothing can be put on there, and a hand so marked holds nothing.
    pub blocks: bool,
    /// Seconds until it goes. `None` stays until a reaction removes it.
    pub heals: Option<f32>,
    /// Told to its bearer when it goes.
    pub healed: Option<String>,
    /// The mark that it may leave behind.
    pub scar: Option<String>,
    /// How likely the scar is, from 0 to 1 (1).
    pub scar_chance: Option<f32>,
    /// A dye: the colour that the hair seems.
    pub hair: Option<String>,
    /// Whom it makes its bearer pass for.
    pub disguise: Option<Disguise>,
    /// Decibels added to each of the bearer's senses.
    pub perception: BTreeMap<Sense, i32>,
}

/// How someone holds their body.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Standing,
    Sitting,
    Kneeling,
    Lying,
    Leaning,
    Crouching,
}

impl Stance {
    pub fn verb(self) -> &'static str {
        ["stand", "sit", "kneel", "lie", "lean", "crouch"][self as usize]
    }

    pub fn participle(self) -> &'static str {
        [
            "standing",
            "sitting",
            "kneeling",
            "lying",
            "leaning",
            "crouching",
        ][self as usize]
    }

    /// Nobody kneels above an altar.
    pub fn allows(self, prep: Prep) -> bool {
        match prep {
            Prep::Above | Prep::Around | Prep::AttachedTo | Prep::HeldBy | Prep::WornBy => false,
            Prep::Over => matches!(self, Self::Standing | Self::Leaning),
            Prep::Across => matches!(self, Self::Lying | Self::Leaning),
            _ => true,
        }
    }
}
