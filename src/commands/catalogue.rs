//! Every verb, under the headings of `help`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::trade;
use super::verb::{Family, Verb, Vocabulary};
use super::{
    approval, areas, building, community, consent, dice, looking, messages, moving, scenes,
    speaking, staff, story, things, writing, yourself,
};
use crate::world::Role;

const fn family(heading: &'static str, role: Role, files: &'static [&'static [Verb]]) -> Family {
    Family {
        heading,
        role,
        files,
    }
}

const FAMILIES: &[Family] = &[
    family(
        "Looking",
        Role::Player,
        &[
            looking::SIGHT,
            looking::SENSES,
            looking::SEARCHING,
            looking::SKY,
        ],
    ),
    family(
        "Moving",
        Role::Player,
        &[
            moving::GOING,
            moving::STANCES,
            moving::APPROACHING,
            moving::COUNTRY,
        ],
    ),
    family(
        "Speaking",
        Role::Player,
        &[
            speaking::SPEECH,
            speaking::EMOTES,
            speaking::INTRODUCING,
            speaking::LANGUAGES,
        ],
    ),
    family("Consent", Role::Player, &[consent::ANSWERS, consent::LISTS]),
    family(
        "Things",
        Role::Player,
        &[
            things::HANDLING,
            things::LIDS_AND_LIGHTS,
            things::DOORS,
            things::CLOTHES,
            things::GIFTS,
        ],
    ),
    family("Writing", Role::Player, &[writing::WRITING]),
    family(
        "Trade",
        Role::Player,
        &[trade::MONEY, trade::SHOPPING, trade::MEALS, trade::RENTING],
    ),
    family("Scenes", Role::Player, &[scenes::SCENES]),
    family("Dice", Role::Player, &[dice::ROLLS, dice::SHEETS]),
    family(
        "Out of character",
        Role::Player,
        &[
            community::PAGES,
            community::COMPANY,
            community::PROFILES,
            community::ABSENCE,
            community::IGNORING,
            community::REPORTING,
            community::CHANNELS,
        ],
    ),
    family(
        "Between scenes",
        Role::Player,
        &[
            messages::MAIL,
            messages::BOARDS,
            messages::EVENTS,
            messages::TICKETS,
        ],
    ),
    family(
        "Yourself",
        Role::Player,
        &[
            yourself::SETTINGS,
            yourself::ACQUAINTANCES,
            yourself::CHARACTERS,
            yourself::MAKING,
            approval::APPLYING,
            yourself::ALIASES,
            yourself::REPEATING,
            yourself::PRESENCE,
            yourself::HELP,
        ],
    ),
    // Their remit decides who may use these, and not their role.
    family(
        "Storytelling",
        Role::Player,
        &[
            story::NARRATING,
            story::VOICING,
            story::STAGECRAFT,
            story::MEETING,
        ],
    ),
    family(
        "Storytelling, for staff",
        Role::Storyteller,
        &[approval::APPROVING, staff::FLUENCY, trade::GRANTING],
    ),
    family(
        "Building",
        Role::Builder,
        &[
            building::MAKING,
            building::EDITING,
            building::PLACING,
            areas::AREAS,
            staff::INSPECTING,
            staff::BUILDING,
            building::IN_PLAY,
        ],
    ),
    family(
        "Administration",
        Role::Admin,
        &[
            staff::MODERATING,
            messages::REPORTS,
            staff::CLEARING,
            trade::TENANCIES,
            staff::SERVER,
        ],
    ),
];

static BY_NAME: LazyLock<FxHashMap<&str, (&Verb, Role)>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::default();
    for family in FAMILIES {
        for verb in family.verbs() {
            by_name.extend(verb.names.iter().map(|&name| (name, (verb, family.role))));
        }
    }
    by_name
});

pub(super) fn vocabulary(role: Role) -> Vocabulary {
    Vocabulary {
        all: FAMILIES,
        role,
    }
}

pub(super) fn verb_named(name: &str, role: Role) -> Option<&'static Verb> {
    let &(verb, needed) = BY_NAME.get(name)?;
    (needed <= role).then_some(verb)
}

/// The names of every verb that a role may use, the usual one first.
pub fn verb_names(role: Role) -> Vec<&'static [&'static str]> {
    vocabulary(role).verbs().map(|verb| verb.names).collect()
}
