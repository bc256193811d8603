//! The rule for each field and variant of the definition's types.
//!
//! Serde tells of a type and a member by their names. The macros here take those names from the types themselves, so
//! renaming either does not compile until this table follows.

use super::rules::Rule::{self, *};
use super::rules::{
    AMOUNT, CENTIMETRES, COORDINATE, CUBIC_METRES, DECIBELS, DECIBELS_BY_SENSE, EFFECT, EVENT_TEXT,
    FLUENCY, LANGUAGE, MARK, PROTOTYPE, SECONDS, SENSE, SHARE, SHARE_BY_SENSE, SONS, STAT,
    STAT_VALUE,
};
use super::rules::{PRICE, SUM};
use crate::grammar::Prep;
use crate::world::definition::{
    Almanac, Condition, Container, DayPart, Disguise, EffectChange, EffectDef, EffectState,
    EventDef, Extent, FirstMoment, Hiding, Instruction, LanguageDef, MarkDef, Material, Month,
    Note, Reaction, Region, SOCIAL_ROLES, Sending, SenseDef, Shape, SheetRules, Social, StatDef,
    Terrain, TimedDef, Trigger, Variant,
};
use crate::world::definition::{Coin, Currency, Fare, Lease, Shop, Stipend, Ware};

/// The name of a type that exists.
macro_rules! name_of {
    ($owner:ident) => {{
        let _: Option<$owner> = None;
        stringify!($owner)
    }};
}

/// Returns the rule for the member, if it is a field in the table.
macro_rules! fields {
    ($member:expr; $($owner:ident: $($field:ident)|+ => $rule:expr,)*) => {$(
        let _ = |value: $owner| ($(value.$field,)+);
        if matches!($member, (stringify!($owner), $(stringify!($field))|+)) {
            return $rule;
        }
    )*};
}

/// The same for variants.
macro_rules! variants {
    ($member:expr; $($owner:ident: $($variant:ident)|+ => $rule:expr,)*) => {$(
        let _ = ($($owner::$variant,)+);
        if matches!($member, (stringify!($owner), $(stringify!($variant))|+)) {
            return $rule;
        }
    )*};
}

/// `outer` is the rule of the value that the member is in.
pub(super) fn rule_of(owner: &str, member: &str, outer: Rule) -> Rule {
    if outer == AsWritten {
        return AsWritten;
    }
    fields! { (owner, member);
        Almanac: pace => Between(0.01, 1440.0),
        Almanac: hours => Between(1.0, 100.0),
        Almanac: date => EVENT_TEXT,
        DayPart: light => Words,
        FirstMoment: day => Between(1.0, 1000.0),
        Month: days => Between(1.0, 1000.0),
        Stipend: sum | up_to => SUM,
        Stipend: every => SECONDS,
        Coin: name | plural => Name,
        Coin: worth => SUM,
        Currency: purse => PRICE,
        Currency: sayings => Each(&[SUM, Plain]),
        Fare: servings => Between(1.0, 1000.0),
        Fare: leaves => PROTOTYPE,
        Lease: price => PRICE,
        Lease: term => Between(60.0, 1e9),
        Shop: closed | greeting | thanks | too_poor | sold_out | no_interest => EVENT_TEXT,
        Ware: thing => PROTOTYPE,
        Ware: price | refill => PRICE,
        Ware: limit => Each(&[Between(1.0, 1e6), SECONDS]),
        Container: mouth => CENTIMETRES,
        Container: capacity => AMOUNT,
        Disguise: appearance => Name,
        Disguise: quality => DECIBELS,
        EffectChange: effect => EFFECT,
        EffectChange: state => Words,
        EffectChange: volume => CUBIC_METRES,
        EffectChange: seconds => SECONDS,
        EffectDef: id | was => Id,
        EffectState: id | was => Id,
        EffectState: from => AMOUNT,
        EffectState: cloud => Name,
        EffectState: senses => DECIBELS_BY_SENSE,
        EffectState: prevents => Each(&[Word, Plain]),
        EventDef: text => EVENT_TEXT,
        EventDef: sense => SENSE,
        EventDef: sons => SONS,
        EventDef: strength => Between(0.0, 300.0),
        EventDef: timbre => Word,
        LanguageDef: id | was => Id,
        LanguageDef: skill | choose | lesson => FLUENCY,
        Hiding: seconds => SECONDS,
        Hiding: found => EVENT_TEXT,
        MarkDef: id | was => Id,
        MarkDef: text | healed => EVENT_TEXT,
        MarkDef: heals => SECONDS,
        MarkDef: scar => MARK,
        MarkDef: scar_chance => SHARE,
        MarkDef: perception => DECIBELS_BY_SENSE,
        Material: id | was => Id,
        Material: density => Between(0.0, 100.0),
        Material: passes => SHARE_BY_SENSE,
        Note: text | announce => EVENT_TEXT,
        Note: needs => Words,
        Note: run => Function,
        Reaction: was => Words,
        Reaction: otherwise => EVENT_TEXT,
        Reaction: help => Paragraphs,
        Sending: to => Words,
        Region: terrain => Words,
        Region: height | depth => Between(0.0, 1e9),
        SenseDef: id | was => Id,
        SenseDef: needs => Words,
        SenseDef: falloff => Between(0.0, 1000.0),
        SenseDef: through_open | through_closed => SHARE,
        SheetRules: points => Between(0.0, 1e6),
        SheetRules: settles => SECONDS,
        Social: verb => Word,
        Social: preps => Words,
        Social: alone | toward | with | asks | returned | countered => Template(&SOCIAL_ROLES),
        Social: sound => Each(&[SONS, Plain]),
        StatDef: id | was => Id,
        StatDef: range => Each(&[STAT_VALUE, STAT_VALUE]),
        StatDef: start => STAT_VALUE,
        Terrain: id | was => Id,
        Terrain: name => Name,
        Terrain: description => Paragraphs,
        Terrain: ambient => SONS,
        TimedDef: id | was => Id,
        TimedDef: begins | ends | parted => EVENT_TEXT,
        TimedDef: seconds => SECONDS,
        TimedDef: ambient => SONS,
        Variant: text => EVENT_TEXT,
        Variant: needs => Words,
    }
    variants! { (owner, member);
        Condition: Affords => SUM,
        Instruction: Charge => Each(&[SUM, Plain]),
        Instruction: Reward => SUM,
        Trigger: Paid => SUM,
        Condition: AtLeast => Each(&[Words, Between(-1e12, 1e12)]),
        Condition: Chance => SHARE,
        Condition: Context => Each(&[EFFECT, Words]),
        Condition: Knows => Each(&[LANGUAGE, FLUENCY]),
        Condition: Marked => MARK,
        Condition: Roll => Each(&[Plain, STAT_VALUE]),
        Condition: Run => Function,
        Condition: Stat => Each(&[STAT, STAT_VALUE]),
        Extent: Context => EFFECT,
        Instruction: Add => Each(&[Words, Between(-1e12, 1e12)]),
        Instruction: Adjust => Each(&[STAT, STAT_VALUE]),
        Instruction: After => Each(&[SECONDS, Words]),
        Instruction: Forget => LANGUAGE,
        Instruction: Go => Direction,
        Instruction: Make => Each(&[PROTOTYPE, Plain, Words]),
        Instruction: Mark | Unmark => MARK,
        Instruction: Offer => PROTOTYPE,
        Instruction: Perception => Each(&[SENSE, DECIBELS, SECONDS]),
        Instruction: Run => Function,
        Instruction: Say | Shout | Pose => Plain,
        Instruction: SayIn => Each(&[LANGUAGE, Plain]),
        Instruction: Teach => Each(&[LANGUAGE, FLUENCY, FLUENCY]),
        Instruction: Tell | Refuse => EVENT_TEXT,
        Shape: Box => COORDINATE,
        Shape: Circle => Each(&[COORDINATE, Plain]),
        Shape: Map => Each(&[COORDINATE, AsWritten]),
        Trigger: Every => SECONDS,
        Trigger: Verb | Before | After => Word,
    }
    if [
        name_of!(Trigger),
        name_of!(Condition),
        name_of!(Instruction),
    ]
    .contains(&owner)
    {
        Words
    } else {
        Plain
    }
}

/// What the builders' docs call a value of that enum.
pub(super) fn builders_word(owner: &str) -> String {
    if owner == name_of!(Prep) {
        "preposition".into()
    } else if owner == name_of!(Instruction) {
        "action".into()
    } else {
        owner.to_lowercase()
    }
}
