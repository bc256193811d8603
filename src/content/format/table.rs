//! Every field of an entry, in the order in which they are usually written.

use std::collections::BTreeSet;
use std::ptr;
use std::sync::LazyLock;

use super::forms::EntryRole::{self, *};
use super::forms::ValueForm::{self, *};
use super::forms::{FormatField, IdTarget, PrototypeKind, members};
use super::records::*;
use crate::world::definition::{Alterable, Answer, CellSide};

const NAMED: &[EntryRole] = &[
    Room, Field, Place, Inside, Detail, Thing, Creature, Exit, End,
];
const SCRIPTED: &[EntryRole] = &[
    Area, Room, Field, Place, Inside, Detail, Thing, Creature, Exit,
];
const REACTING: &[EntryRole] = &[
    World, Area, Room, Field, Place, Inside, Detail, Thing, Creature, Exit,
];
const SPACES: &[EntryRole] = &[Room, Place, Inside];
const BODIES: &[EntryRole] = &[Detail, Thing, Creature];
const FURNITURE: &[EntryRole] = &[Detail, Thing];
const SUBSTANTIAL: &[EntryRole] = &[Detail, Thing, Creature, Exit];
const SENSED: &[EntryRole] = &[Room, Place, Inside, Detail, Thing, Creature, Exit];
const PASSAGES: &[EntryRole] = &[Inside, Exit];

const CELL: ValueForm = Tuple(&[Number, Number, Number]);
const SITE: ValueForm = Id(IdTarget::Site);
const KEY: ValueForm = Id(IdTarget::Model);
const REACTIONS: ValueForm = List(&Record(REACTION));

/// A name has several rows where it means something different to different roles.
#[rustfmt::skip]
static FIELDS: &[(&[EntryRole], FormatField)] = &[
    (&[End], field("room", SITE, "", "The room or field that this end is in.")),
    (&[Place, End], field("cell", CELL, "", "Its cell of a field: east, north and up.")),
    (&[End], field("direction", Label, "", "The one word that takes it from this end.")),
    (&[Room, Field, Detail, Thing, Creature, Exit], field("id", Label, "", "The word by which the files and the saved game know it.")),
    (&[Room, Field, Detail, Thing, Creature, Exit], field("was", Label, "", "The id that it had before, so that what was saved follows it.")),
    (&[End], field("was", Label, "", "The direction that it had before, if its exit had no id.")),
    (&[Room, Place, Inside, Detail, Thing, Creature, Exit], field("like", PROTOTYPE, "", "The prototype from which it takes whatever it does not say itself.")),
    (&[Area], field("name", Label, "its id", "What the area is called. That of the area with the start names the game.")),
    (&[Area], field("was", Label, "", "The name that its file had before, without .ron.")),
    (NAMED, field("name", Label, "", "Adjectives and then the noun, with no article. A capitalised noun is a proper name.")),
    (NAMED, field("article", Label, "a or an", "What goes before its name: some, the, or \"\" for nothing.")),
    (NAMED, field("plural", Label, "", "The plural of its whole name, where the usual rules get it wrong.")),
    (NAMED, field("aliases", LABELS, "", "Other words that name it.")),
    (&[Area, Room, Field, Place, Inside, Detail, Thing, Creature, Exit, End], field("description", Paragraphs, "", "What 'look' shows.")),

    (&[Area], field("start", SITE, "", "The room where new characters appear. One area has it.")),
    (&[Area], field("waiting_room", SITE, "", "Where new characters wait until staff approve them.")),
    (&[Area], field("blurb", Paragraphs, "", "What the front page of the site says of the game.")),
    (&[Area], field("emotes", NOTICE, "Dramatic", "The farthest that an emote is seen, anywhere in the world.")),
    (&[Area], field("strangers", Flag, "false", "Players are their appearance to each other until they are introduced.")),
    (&[Area], field("lumens", Number, "50", "The light on its outdoor rooms, to the cubic metre.")),

    (&[Creature], field("pronouns", Label, "it", "He, she, they, it, or five forms as in ze/zir/zir/zirs/zirself.")),
    (&[Creature], field("stance", STANCE, "Standing", "How it starts.")),
    (&[Creature], field("pose", Prose, "", "What it is doing: polishing a glass.")),
    (&[Detail, Thing, Creature, End], field("place", Prox, "the middle of the room", "Where it starts.")),

    (PASSAGES, field("door", LID, "no door", "How its door starts.")),
    (&[Inside], field("way_out", Label, "door, or way out", "The name of its exit.")),
    (&[Detail, Thing, Exit], field("key", Either(&KEY, &List(&KEY)), "", "What locks it: a thing, or a prototype and all that is like that.")),
    (&[Inside, End], field("bolt", Flag, "false", "The door locks and unlocks from this side without a key.")),
    (&[Detail, Thing, Exit, End], field("hidden", Either(&Flag, &Record(HIDING)), "false", "It must be found before it is seen.")),
    (&[Exit], field("one_way", Flag, "false", "It leads only from its first end to its second.")),
    (PASSAGES, field("passable", Flag, "true", "People can go through it, as they cannot a window.")),
    (&[Inside, Exit, End], field("when", CONDITIONS, "", "Conditions for a traveller to be let through.")),
    (&[Inside, Exit, End], field("refusal", Template, "You may not go that way.", "What is told to those who are not.")),
    (PASSAGES, field("when_open", BY_SENSE, "", "The share of each sense that passes when it is open, from 0 to 1.")),
    (PASSAGES, field("when_closed", BY_SENSE, "", "The share of each sense that passes when it is closed, from 0 to 1.")),
    (PASSAGES, field("light_when_open", Number, "0, or 1 for an inside", "The share of light that passes when it is open.")),
    (PASSAGES, field("light_when_closed", Number, "0", "The share of light that passes when it is closed.")),
    (&[Exit], field("state_per_end", Flag, "false", "Each end has its own state.")),

    (SPACES, field("outdoors", Flag, "false", "The light and weather of its area reach it.")),
    (&[Room, Field, Place, Inside], field("prep", PREP, "In, or On in a field", "The word for being there.")),
    (SPACES, field("volume", Number, "100", "Its size in cubic metres.")),
    (SPACES, field("farthest", BAND, "Chamber", "The farthest band inside it: Nearby, Vicinity or Chamber.")),
    (SPACES, field("lumens", Number, "50 to the cubic metre indoors", "Its own light. It is dark under 1 to the cubic metre, and dim under 10.")),
    (&[Room, Field, Place, Inside], field("ambient", Number, "1", "Its noise, in sons. A whisper is 0.5, speech 4 and a shout 32.")),
    (SPACES, field("din", Number, "1", "A factor on the noise of its crowd.")),
    (&[Room], field("lease", Record(LEASE), "", "Players can rent it or buy it.")),

    (&[Field], field("cells", CELL, "", "Its size in cells: east, north and up.")),
    (&[Field], field("seed", Number, "0", "It chooses among the terrains' variations.")),
    (&[Field], field("terrains", Declarations(IdTarget::Terrain, TERRAIN), "", "Its kinds of ground. The first lies wherever no region does.")),
    (&[Field], field("regions", List(&Record(REGION)), "", "Where each terrain lies. The later of two wins.")),

    (&[Thing, Creature], field("fixed", Flag, "false", "It cannot be taken.")),
    (SUBSTANTIAL, field("material", Id(IdTarget::Material), "", "What it is made of.")),
    (SUBSTANTIAL, field("dimensions", CELL, "", "Its width, height and thickness in centimetres.")),
    (BODIES, field("bulk", Number, "1, or 70 for a creature", "Its size in litres.")),
    (BODIES, field("mass", Number, "0.5, or 70 for a creature", "Its weight in kilograms.")),
    (BODIES, field("length", Number, "10, or 170 for a creature", "Its longest side in centimetres.")),
    (SUBSTANTIAL, field("distinct", Number, "1", "A factor on how much it draws the eye.")),
    (FURNITURE, field("surface", Flag, "false", "What is on it moves with it.")),
    (FURNITURE, field("seats", Number, "0", "How many people it seats.")),
    (FURNITURE, field("container", Record(CONTAINER), "", "Things can be put in it.")),
    (SUBSTANTIAL, field("forbid", List(&PREP), "", "Prepositions that it refuses, with their synonyms.")),
    (SUBSTANTIAL, field("no_guests", List(&PREP), "", "The places at it that nobody comes to by joining someone there.")),
    (FURNITURE, field("side", Choice(members::<CellSide>), "", "It is a barrier along that side of its cell.")),
    (SENSED, field("landmark", Flag, "false", "It is seen from other cells of its field, and can be travelled to.")),
    (BODIES, field("lumens", Number, "0", "The light that it gives once it is lit.")),
    (BODIES, field("starts_lit", Flag, "false", "It is alight from the start.")),
    (BODIES, field("burns", Number, "for ever", "Its seconds of fuel.")),
    (SUBSTANTIAL, field("ambient", Number, "0", "The noise that it makes, in sons.")),
    (BODIES, field("timbre", Label, "", "The kind of sound that its noise is.")),
    (&[Room, Place, Detail, Thing, Exit], field("sound_in", Number, "1", "A factor on sound that enters it. A booth is 0.25.")),
    (&[Room, Place, Detail, Thing, Exit], field("sound_out", Number, "1", "A factor on sound that leaves it. A stage might be 4.")),
    (&[Room, Place, Inside, Detail, Thing], field("sound_within", Number, "1", "A factor on sound that is both made and heard in it.")),
    (&[Room, Place, Inside, Detail, Thing, Exit], field("absorbs", Map(&Label, &Number), "", "The share that it leaves of each kind of sound.")),
    (&[Detail, Thing, Exit], field("sight_in", Number, "as for sound", "A factor on how well acts outside it are seen from within.")),
    (&[Detail, Thing, Exit], field("sight_out", Number, "as for sound", "A factor on how well acts within it are seen from outside.")),
    (SENSED, field("senses", Map(&SENSE, &Prose), "", "What smelling, tasting, touching and listening find, by sense.")),
    (SUBSTANTIAL, field("persistence", Number, "", "The damage past which its description is lost.")),
    (SUBSTANTIAL, field("ruined", Paragraphs, "", "Its description after that.")),

    (&[Thing], field("wear", List(&Record(WAY_OF_WEARING)), "", "The ways of wearing it, the preferred one first.")),
    (&[Thing], field("guise", Label, "", "The adjective that it lends a stranger: cloaked.")),
    (&[Thing], field("disguise", Record(DISGUISE), "", "What it makes its wearer seem.")),
    (&[Thing, Creature], field("returns", Number, "never", "Seconds after being left elsewhere until it goes back to its place.")),
    (&[Thing, Creature], field("restocks", Number, "never", "Seconds after being taken until another appears.")),
    (&[Thing], field("vehicle", Flag, "false", "Those inside it can steer it.")),
    (&[Thing], field("floats", Flag, "false", "As a vehicle it goes on water.")),
    (FURNITURE, field("writing", Either(&WRITING_FORM, &Record(WRITING)), "", "It can be written on.")),
    (FURNITURE, field("pen", Flag, "false", "It can be written with.")),
    (&[Thing], field("custom", Flag, "false", "Whoever has it may rename and redescribe it.")),
    (BODIES, field("alters", Either(&Choice(members::<Alterable>), &List(&PROTOTYPE)), "", "What players may rename and redescribe in its room.")),
    (BODIES, field("post_office", Label, "", "An id of your choosing. Counters with the same one share their letters.")),
    (BODIES, field("shop", Record(SHOP), "", "It buys and sells.")),
    (&[Thing], field("food", Record(FARE), "", "It can be eaten.")),
    (&[Thing], field("drink", Record(FARE), "", "It can be drunk.")),
    (FURNITURE, field("pours", PROTOTYPE, "", "The drink that it gives without end.")),

    (&[Creature], field("consent", Map(&Label, &Choice(members::<Answer>)), "Deny", "Its answers by verb, with \"\" for all.")),
    (&[Creature], field("collective", Label, "", "The word for many of its kind: herd.")),
    (&[Creature], field("traits", LABELS, "", "Words that events, notes and senses can ask for.")),
    (&[Creature], field("stats", Map(&STAT, &Number), "", "Its stats, where they differ from everyone's start.")),
    (&[Creature], field("perception", BY_SENSE, "", "Decibels by sense, above or below the ordinary.")),

    (&[Exit], field("from", Entry(End), "", "Its first end.")),
    (&[Exit], field("to", Entry(End), "", "Its second end.")),

    (REACTING, field("state", Map(&Label, &Datum), "", "The values that it starts with, for reactions to read and set.")),
    (REACTING, field("context", Map(&EFFECT, &Label), "", "The state of each effect, here and beneath.")),
    (SCRIPTED, field("emits", Map(&EFFECT, &Number), "", "What it adds to effects that have thresholds.")),
    (SCRIPTED, field("knows", Map(&LANGUAGE, &Number), "", "Its skill in languages, from 0 to 100.")),
    (SCRIPTED, field("speaks", LANGUAGE, "the common one", "The language that it speaks.")),
    (SCRIPTED, field("notes", List(&Record(NOTE)), "", "Sentences that are added to its description while conditions hold.")),
    (REACTING, field("events", Declarations(IdTarget::TimedEvent, TIMED_EVENT), "", "What it can do that lasts.")),
    (REACTING, field("reactions", REACTIONS, "", "What it does, and on what occasions. These replace its prototype's.")),
    (SCRIPTED, field("more_reactions", REACTIONS, "", "Reactions that are added to its prototype's, and tried before them.")),

    (&[Area], field("world", Entry(World), "", "The state and reactions of the world as a whole.")),
    (&[Area], field("calendar", Record(CALENDAR), "Greenwich time", "How the world reckons time.")),
    (&[Area], field("currency", Record(CURRENCY), "", "The world's money.")),
    (&[Area], field("rooms_per_account", Number, "1", "How many rooms one player's characters may rent between them.")),
    (&[Area], field("senses", Declarations(IdTarget::Sense, SENSE_DECLARED), "", "Senses that it adds to the world.")),
    (&[Area], field("effects", Declarations(IdTarget::Effect, EFFECT_DECLARED), "", "Effects, like light and air, that it adds to the world.")),
    (&[Area], field("materials", Declarations(IdTarget::Material, MATERIAL), "", "Materials that it adds to the world.")),
    (&[Area], field("marks", Declarations(IdTarget::Mark, MARK_DECLARED), "", "Scars, tattoos and the like that it adds to the world.")),
    (&[Area], field("stats", Declarations(IdTarget::Stat, STAT_DECLARED), "", "Stats that it adds to everyone's sheet.")),
    (&[Area], field("sheet", Record(SHEET), "", "How sheets are filled in.")),
    (&[Area], field("languages", Declarations(IdTarget::Language, LANGUAGE_DECLARED), "", "Languages that it adds to the world.")),
    (&[Area], field("language_choices", Number, "1", "How many languages each character may choose.")),
    (&[Area], field("socials", List(&Record(SOCIAL)), "", "Socials that it adds to the world.")),
    (&[Area], field("adverbs", Record(ADVERBS), "", "Adverbs that it adds to the world.")),
    (&[Area], field("body_parts", LABELS, "", "What a social can be aimed at on anyone.")),
    (&[Area], field("folk", LABELS, "", "Nouns that a player's appearance may use, beside the usual ones.")),
    (&[Area], field("outfit", List(&PROTOTYPE), "", "What a new character wears, from the skin outwards.")),
    (&[Area], field("outfits", List(&Record(OUTFIT)), "", "What they may change it for on their first day.")),
    (&[Area], field("no_dressing", List(&Record(PROHIBITION)), "", "When nobody can change clothes.")),
    (&[Area], field("prototypes", Prototypes, "", "Models for entries, whose ids hold for the whole world.")),
    (&[Area], field("rooms", List(&Entry(Room)), "", "Its rooms.")),
    (&[Area], field("fields", List(&Entry(Field)), "", "Its stretches of roomless country.")),
    (&[Area], field("exits", List(&Entry(Exit)), "", "The exits that are written in it.")),

    (&[Field], field("places", List(&Entry(Place)), "", "Its authored cells.")),
    (&[Thing], field("inside", Entry(Inside), "", "It can be entered, and this is the room within.")),
    (&[Room, Place, Inside, Detail], field("details", List(&Entry(Detail)), "", "The fixed features that are written in it.")),
    (&[Room, Place, Inside, Detail, Thing, Creature], field("things", List(&Entry(Thing)), "", "The things that are written in it.")),
    (&[Room, Place, Inside, Detail, Thing], field("creatures", List(&Entry(Creature)), "", "The creatures that are written in it.")),
];

/// A prototype has this besides the fields of its role.
pub(crate) static KIND: FormatField = field(
    "kind",
    Choice(members::<PrototypeKind>),
    "that of what it is like, or Thing",
    "What it is a model for.",
);

/// How early a field is usually written in its entry. `None` if no entry has it.
pub(crate) fn rank_of(name: &str) -> Option<usize> {
    FIELDS.iter().position(|(_, field)| field.name == name)
}

pub(crate) fn fields_of(role: EntryRole) -> impl Iterator<Item = &'static FormatField> {
    let rows = FIELDS
        .iter()
        .filter(move |(roles, _)| roles.contains(&role));
    rows.map(|(_, field)| field)
}

/// The names of a role's fields. Every entry of a world asks for them.
pub(crate) fn field_names_of(role: EntryRole) -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
        let mut names = vec![Vec::new(); End as usize + 1];
        for (roles, field) in FIELDS {
            for &role in *roles {
                names[role as usize].push(field.name);
            }
        }
        names
    });
    &NAMES[role as usize]
}

/// Each field, with the roles that have it, or with the field that it is within.
pub(crate) fn every_field() -> Vec<(&'static [EntryRole], &'static str, &'static FormatField)> {
    let mut found: Vec<_> = FIELDS
        .iter()
        .map(|(roles, field)| (*roles, "", field))
        .collect();
    found.push((&[], "prototypes", &KIND));
    // The first field to have a record gives it its name.
    let mut waiting: Vec<_> = FIELDS
        .iter()
        .rev()
        .map(|(_, field)| (field.name, &field.form))
        .collect();
    let mut met: Vec<&ValueForm> = Vec::new();
    while let Some((within, form)) = waiting.pop() {
        if met.iter().any(|other| ptr::eq(*other, form)) {
            continue;
        }
        met.push(form);
        match form {
            Record(fields) | Declarations(_, fields) => {
                found.extend(fields.iter().map(|field| (&[][..], within, field)));
                waiting.extend(fields.iter().map(|field| (field.name, &field.form)));
            }
            List(inner) | Either(_, inner) => waiting.push((within, inner)),
            Call(_, words) => {
                for (word, arguments) in *words {
                    waiting.extend(arguments.iter().map(|argument| (*word, argument)));
                }
            }
            _ => {}
        }
    }
    found
}

/// The fields, in their usual order, of the first record that has all these.
pub(crate) fn record_with(names: &[&str]) -> Vec<&'static str> {
    let mut members = every_field();
    members.retain(|(roles, ..)| roles.is_empty());
    for record in members.chunk_by(|(_, one, _), (_, other, _)| one == other) {
        let own: Vec<&str> = record.iter().map(|(_, _, field)| field.name).collect();
        if names.iter().all(|name| own.contains(name)) {
            return own;
        }
    }
    Vec::new()
}

/// The name of every field of the world format, at any depth.
pub fn every_field_name() -> BTreeSet<&'static str> {
    every_field()
        .iter()
        .map(|(_, _, field)| field.name)
        .collect()
}
