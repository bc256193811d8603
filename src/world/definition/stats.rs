//! The stats that a world declares, and the rules of its sheet.

use serde::Deserialize;

use super::Notation;

/// The word by which consent lists know a contest.
pub const CONTEST: &str = "contest";
/// The same for picking a pocket.
pub const PICKPOCKET: &str = "pickpocket";

/// One number on everyone's sheet.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatDef {
    /// The word that players type and read.
    pub id: String,
    /// The id that it had before.
    #[serde(default)]
    pub was: Option<String>,
    /// What it is good for.
    #[serde(default)]
    pub help: String,
    /// The least and the most that it can be.
    pub range: (i32, i32),
    /// What everyone begins with, if not the least.
    #[serde(default)]
    pub start: Option<i32>,
    /// Who may know what someone has in it.
    #[serde(default)]
    pub seen_by: SeenBy,
    /// Who may change it.
    #[serde(default)]
    pub set_by: SetBy,
    /// How it is rolled.
    #[serde(default)]
    pub dice: StatDice,
}

impl StatDef {
    pub fn starting_value(&self) -> i32 {
        self.start.unwrap_or(self.range.0)
    }

    /// The nearest value that is in its range.
    pub fn nearest(&self, value: i32) -> i32 {
        value.clamp(self.range.0, self.range.1)
    }
}

/// Who may see a stat. Each may see all that those before it may.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum SeenBy {
    Everyone,
    #[default]
    Owner,
    Staff,
}

/// Who may set a stat, besides staff and reactions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub enum SetBy {
    /// Its owner, to anything in its range.
    Owner,
    /// Its owner, out of the sheet's points.
    Points,
    /// Nobody else.
    #[default]
    Staff,
}

/// What it is to roll a stat.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum StatDice {
    /// It is added to these dice.
    Plus(Notation),
    /// It is how many of this die are thrown.
    Pool(Notation),
    /// These dice must come to no more than it.
    Under(Notation),
    /// It is only a number.
    Never,
}

impl Default for StatDice {
    fn default() -> Self {
        Self::Plus(Notation::usual())
    }
}

/// What holds for a whole sheet.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SheetRules {
    /// How far, all told, a player may raise the stats that are set by points above where they start.
    pub points: i32,
    /// The seconds until a stat that its owner has raised counts.
    pub settles: f32,
    /// What a thief rolls, and what the owner of the pocket rolls.
    pub pickpocket: (Notation, Notation),
}

impl Default for SheetRules {
    fn default() -> Self {
        Self {
            points: 0,
            settles: 3600.0,
            pickpocket: (Notation::usual(), Notation::usual()),
        }
    }
}
