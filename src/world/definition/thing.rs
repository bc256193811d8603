//! What is fixed about each node, detail, thing and creature.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use super::{
    Alterable, Answer, Band, CellSide, Disguise, FieldDef, Fluency, Hiding, Key, Layer, Note,
    Placement, Position, Proviso, Reaction, Sense, Stance, TimedDef, Value, Writable,
};
use super::{Fare, Lease, Shop};
use crate::english::{Noun, Pronouns};
use crate::grammar::Prep;

/// What an entity is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    World,
    Area,
    Field,
    /// A room, a cell of a field, or the inside of an enterable thing.
    Room,
    Middle,
    Edge,
    Detail,
    Thing,
    Creature,
    Player,
}

impl Kind {
    pub fn is_alive(self) -> bool {
        matches!(self, Self::Creature | Self::Player)
    }

    pub fn is_detail(self) -> bool {
        matches!(self, Self::Middle | Self::Edge | Self::Detail)
    }

    pub fn is_node(self) -> bool {
        matches!(self, Self::World | Self::Area | Self::Field | Self::Room)
    }
}

/// All that is fixed about one node, detail, thing or creature. The fields of its [`Nature`] read as its own.
#[derive(Debug, Clone, PartialEq)]
pub struct Def {
    /// What sort of entity it is.
    pub kind: Kind,
    /// What it is called.
    pub name: Noun,
    /// What `look` shows.
    pub description: Box<str>,
    /// Set on each end of an exit. An enterable thing is the outer end of its own.
    pub exit: Option<Box<ExitDef>>,
    /// Shared by those that differ only in the fields above, which keeps a large world small.
    pub nature: Arc<Nature>,
}

impl Deref for Def {
    type Target = Nature;

    fn deref(&self) -> &Nature {
        &self.nature
    }
}

/// The part of a definition that is apt to be the same in many.
#[derive(Debug, Clone, PartialEq)]
pub struct Nature {
    /// The id of the prototype that it is written as being like.
    pub like: Option<Arc<str>>,
    /// Litres.
    pub bulk: f32,
    /// Kilograms.
    pub mass: f32,
    /// Centimetres.
    pub length: f32,
    /// A factor on how much it draws the eye.
    pub distinct: f32,
    /// It cannot be taken.
    pub fixed: bool,
    /// What is on it goes along with it.
    pub surface: bool,
    /// How many people it seats.
    pub seats: u16,
    /// The prepositions that it refuses.
    pub forbid: EnumSet<Prep>,
    /// Set if things can be put in it.
    pub container: Option<Container>,
    /// Sons. Zero is silence.
    pub ambient: f32,
    /// A factor on sound that enters it.
    pub sound_in: f32,
    /// A factor on sound that leaves it.
    pub sound_out: f32,
    /// A factor on sound that is both made and heard in it.
    pub sound_within: f32,
    /// The factor on what is seen from within it. `None` dims sight as much as sound.
    pub sight_in: Option<f32>,
    /// The factor on what is seen of all that is done within it. `None` dims sight as much as sound.
    pub sight_out: Option<f32>,
    /// What a thing gives once lit, or a room's own light.
    pub lumens: f32,
    /// The ways in which it can be worn, best first.
    pub wear: Box<[Placement]>,
    /// Set on a room, a field, an area and the world.
    pub node: Option<Box<NodeDef>>,
    /// Set on a creature.
    pub creature: Option<Box<CreatureDef>>,
    /// Shared by all that use none of it.
    pub extra: Arc<Extra>,
}

static NO_EXTRA: LazyLock<Arc<Extra>> = LazyLock::new(Arc::default);

impl Nature {
    /// Every field at its default for that kind.
    pub fn usual(kind: Kind) -> Self {
        let (bulk, mass, length) = if kind.is_alive() {
            (70.0, 70.0, 170.0)
        } else {
            (1.0, 0.5, 10.0)
        };
        Self {
            like: None,
            bulk,
            mass,
            length,
            distinct: 1.0,
            fixed: kind.is_detail() || kind.is_node(),
            surface: false,
            seats: 0,
            forbid: EnumSet::empty(),
            container: None,
            ambient: if kind == Kind::Room { 1.0 } else { 0.0 },
            sound_in: 1.0,
            sound_out: 1.0,
            sound_within: 1.0,
            sight_in: None,
            sight_out: None,
            lumens: 0.0,
            wear: Box::default(),
            node: None,
            creature: (kind == Kind::Creature).then(Box::default),
            extra: NO_EXTRA.clone(),
        }
    }
}

impl Def {
    /// Every field at its default for that kind. A node still needs its `node`.
    pub fn new(kind: Kind, name: Noun) -> Self {
        Self::of_nature(kind, name, Nature::usual(kind))
    }

    /// One with no description.
    pub fn of_nature(kind: Kind, name: Noun, nature: Nature) -> Self {
        Self {
            kind,
            name,
            description: Box::default(),
            exit: None,
            nature: Arc::new(nature),
        }
    }

    /// A node, with the usual for its kind in all else.
    pub fn of_node(kind: Kind, name: Noun, node: NodeDef) -> Self {
        let nature = Nature {
            node: Some(Box::new(node)),
            ..Nature::usual(kind)
        };
        Self::of_nature(kind, name, nature)
    }

    /// It is first copied, if another has it too.
    pub fn nature_mut(&mut self) -> &mut Nature {
        Arc::make_mut(&mut self.nature)
    }

    pub fn middle() -> Arc<Self> {
        static MIDDLE: LazyLock<Arc<Def>> = LazyLock::new(|| {
            Arc::new(Def::new(
                Kind::Middle,
                Noun::with("middle", None, None, vec!["centre".into(), "center".into()]),
            ))
        });
        MIDDLE.clone()
    }

    pub fn edge() -> Arc<Self> {
        static EDGE: LazyLock<Arc<Def>> =
            LazyLock::new(|| Arc::new(Def::new(Kind::Edge, Noun::new("edge"))));
        EDGE.clone()
    }

    /// Every player's. Their name is not in it, so that code which forgets to ask who knows them cannot give it away.
    pub fn player() -> Arc<Self> {
        static PLAYER: LazyLock<Arc<Def>> =
            LazyLock::new(|| Arc::new(Def::new(Kind::Player, Noun::proper("someone"))));
        PLAYER.clone()
    }

    /// Whether it has a door or a lid, and how that starts.
    pub fn lid(&self) -> Option<Lid> {
        self.exit
            .as_ref()
            .and_then(|exit| exit.door)
            .or(self.container.and_then(|container| container.lid))
    }

    /// Whether a placement is no way of wearing this but of carrying it: outermost, on the hands alone, of
    /// something that is otherwise worn elsewhere.
    pub fn is_grip(&self, placement: &Placement) -> bool {
        let hands = Position::LeftHand | Position::RightHand;
        placement.layer == Layer::Accessory
            && placement.on.is_subset(hands)
            && placement.hides.is_empty()
            && self.wear.iter().any(|other| other.on.is_disjoint(hands))
    }

    /// Forbidding a preposition forbids its synonyms.
    pub fn forbids(&self, prep: Prep) -> bool {
        self.forbid
            .iter()
            .any(|forbidden| forbidden.family() == prep.family())
    }

    /// Whether anything may be put in that prox to this, whatever its size.
    pub fn allows(&self, prep: Prep) -> bool {
        !self.forbids(prep)
            && match prep.family() {
                Prep::In => {
                    self.container.is_some()
                        || self.kind.is_detail()
                        || self.seats > 0
                        || self.is_shelter()
                }
                Prep::HeldBy | Prep::WornBy => self.kind.is_alive(),
                Prep::InTheCenterOf => self.kind.is_detail(),
                Prep::AtTheEdgeOf | Prep::At | Prep::AttachedTo | Prep::OutsideOf => {
                    !self.kind.is_alive()
                }
                Prep::With => false,
                _ => true,
            }
    }

    /// Whether it changes what is heard or seen across its bounds, or within them.
    pub fn shelters(&self) -> bool {
        self.sound_in != 1.0
            || self.sound_out != 1.0
            || self.sound_within != 1.0
            || !self.extra.absorbs.is_empty()
            || self.sight_in.is_some_and(|factor| factor != 1.0)
            || self.sight_out.is_some_and(|factor| factor != 1.0)
    }

    /// Furniture that nobody could stand upright under.
    pub fn is_low(&self) -> bool {
        self.kind == Kind::Thing && (self.surface || self.seats > 0)
    }

    /// A tent or an alcove: a thing that changes what is heard or seen in it.
    fn is_shelter(&self) -> bool {
        self.kind == Kind::Thing && !self.surface && self.shelters()
    }

    /// How much this draws the eye. It decides which of two things is the parent, and orders descriptions.
    pub fn distinctiveness(&self) -> f32 {
        let alive = if self.kind.is_alive() { 1.5 } else { 1.0 };
        self.bulk * 1.25_f32.powi(self.name.adjectives() as i32) * alive * self.distinct
    }
}

/// How a door or a lid stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lid {
    Open,
    Closed,
    /// Closed, and locked or bolted.
    Locked,
}

/// What a thing can hold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Container {
    /// The longest thing that goes in, in centimetres.
    pub mouth: f32,
    /// Kilograms.
    pub capacity: f32,
    /// How its lid starts, if it has one.
    pub lid: Option<Lid>,
}

impl Default for Container {
    fn default() -> Self {
        Self {
            mouth: 30.0,
            capacity: 10.0,
            lid: None,
        }
    }
}

/// What only a room, a field, an area or the world has.
#[derive(Debug, Clone, PartialEq)]
pub struct NodeDef {
    /// The node around this one: a room's area, a cell's field, an area's world. The inside of
    /// an enterable thing has that thing, and the world has none.
    pub outer: Option<Key>,
    /// A factor on the noise of the crowd.
    pub din: f32,
    /// The farthest band inside it.
    pub farthest: Band,
    /// Cubic metres.
    pub volume: f32,
    /// Whether the light, weather and events of the nodes around it reach in, as they do under the sky.
    /// Such a room has no light of its own unless it is given some.
    pub outdoors: bool,
    /// The word for being there: "in" a room, "on" a moor.
    pub prep: Prep,
    /// Where in its field it is, if it is a cell.
    pub cell: Option<[i32; 3]>,
    /// The lie of the land, if it is a field.
    pub field: Option<FieldDef>,
}

impl NodeDef {
    /// An indoor room that names no `lumens` has this many to the cubic metre.
    pub const ORDINARY_LIGHT: f32 = 50.0;

    pub fn within(outer: Option<Key>) -> Self {
        Self {
            outer,
            din: 1.0,
            farthest: Band::Chamber,
            volume: 100.0,
            outdoors: false,
            prep: Prep::In,
            cell: None,
            field: None,
        }
    }
}

/// One end of an exit.
#[derive(Debug, Clone, PartialEq)]
pub struct ExitDef {
    /// In lower case. An enterable thing has "", and its inside has "out".
    pub direction: String,
    /// The key of the end in the other room.
    pub other_end: Key,
    /// How its door starts, if it has one.
    pub door: Option<Lid>,
    /// False for a window or a grille, which passes senses but not people, and for the far end of a one-way exit.
    pub passable: bool,
    /// It is the far end of a one-way exit.
    pub is_arrival_only: bool,
    /// It is the `to` end, or the inner one. The ids of its keys are read from the other.
    pub is_second_end: bool,
    /// Its door locks and unlocks from this side without a key.
    pub has_bolt: bool,
    /// What reactions set on this end is set on the other too.
    pub shares_state: bool,
    /// Whom it lets through, if not everyone.
    pub admission: Option<Box<Proviso>>,
    /// The share of each sense that passes, from 0 to 1. A sense that is not named takes its own default.
    pub when_open: BTreeMap<Sense, f32>,
    /// The same, with the door shut.
    pub when_closed: BTreeMap<Sense, f32>,
    /// The share of the light on one side that falls on the other.
    pub light_when_open: f32,
    /// The same, with the door shut.
    pub light_when_closed: f32,
}

/// What only a creature has.
#[derive(Debug, Clone, PartialEq)]
pub struct CreatureDef {
    /// How it is spoken of.
    pub pronouns: Pronouns,
    /// The stance that it starts in.
    pub stance: Stance,
    /// What it starts out doing: "polishing a glass".
    pub pose: String,
    /// How it answers requests: by verb, or by "" for all. It denies what is not listed.
    pub consent: BTreeMap<String, Answer>,
    /// The word for many of its kind together: "herd".
    pub collective: Option<String>,
    /// Those that it is born with.
    pub traits: Vec<String>,
    /// Those in which it differs from where everyone starts.
    pub stats: BTreeMap<String, i32>,
    /// Decibels by sense, above or below the ordinary.
    pub perception: BTreeMap<Sense, i32>,
}

impl Default for CreatureDef {
    fn default() -> Self {
        Self {
            pronouns: Pronouns::IT.clone(),
            stance: Stance::Standing,
            pose: String::new(),
            consent: BTreeMap::new(),
            collective: None,
            traits: Vec::new(),
            stats: BTreeMap::new(),
            perception: BTreeMap::new(),
        }
    }
}

/// The fields that few things use.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extra {
    /// The values that its reactions start from.
    pub state: BTreeMap<String, Value>,
    /// What it does, and when.
    pub reactions: Vec<Reaction>,
    /// The timed events that it can start.
    pub events: Vec<TimedDef>,
    /// Sentences that its description has at times.
    pub notes: Vec<Note>,
    /// What `smell`, `taste`, `touch` and `listen` find on it.
    pub senses: BTreeMap<Sense, String>,
    /// The state of each effect here and beneath, by the effect's id.
    pub context: BTreeMap<String, String>,
    /// How much it adds to each effect that has thresholds. A thing with `lumens` adds it only while lit.
    pub emits: BTreeMap<String, f32>,
    /// Its skill in each language, by id, where that is not what everyone starts with.
    pub knows: BTreeMap<String, Fluency>,
    /// The id of the language that it speaks, if that is not the common one.
    pub speaks: Option<String>,
    /// The ids of the things and prototypes that work its lock.
    pub keys: Vec<String>,
    /// Set if it must be found before it can be seen or named.
    pub hidden: Option<Hiding>,
    /// Set if it can be read.
    pub writing: Option<Box<Writable>>,
    /// It can be written with.
    pub is_pen: bool,
    /// Whoever has it may name and describe it.
    pub is_custom: bool,
    /// What players may name and describe where it is.
    pub alters: Option<Alterable>,
    /// The name of the post office that it is a counter of.
    pub post_office: Option<String>,
    /// It is alight until someone puts it out.
    pub starts_lit: bool,
    /// Seconds of fuel. `None` burns for ever.
    pub burns: Option<f32>,
    /// How a garment makes a stranger look: "cowled", "cloaked".
    pub guise: Option<String>,
    /// Whom it makes its wearer pass for.
    pub disguise: Option<Disguise>,
    /// The id of what it is made of.
    pub material: Option<String>,
    /// Width, height and thickness, in centimetres.
    pub dimensions: Option<[f32; 3]>,
    /// The side of its cell that it lies along, and bars.
    pub side: Option<CellSide>,
    /// The share that it leaves of each kind of sound, by timbre.
    pub absorbs: BTreeMap<String, f32>,
    /// What kind of sound its `ambient` is.
    pub timbre: Option<String>,
    /// Seen from other cells of its field, and somewhere to `travel` to.
    pub landmark: bool,
    /// The places at it that nobody comes to by joining someone who is there.
    pub no_guests: EnumSet<Prep>,
    /// The damage past which `description` gives way to `ruined`, or else to a generated one.
    pub persistence: Option<i64>,
    /// Its description once it is past its `persistence`.
    pub ruined: Option<String>,
    /// Seconds after being left elsewhere until it goes back to its place.
    pub returns: Option<f32>,
    /// Seconds after being taken until another appears in its place.
    pub restocks: Option<f32>,
    /// An enterable thing that those inside can steer.
    pub vehicle: bool,
    /// A vehicle that goes on water, and only as far inland as the shore.
    pub floats: bool,
    /// What it sells and buys.
    pub shop: Option<Arc<Shop>>,
    /// What there is in it to eat or drink.
    pub fare: Option<Fare>,
    /// The id of the drink that it gives without end.
    pub pours: Option<String>,
    /// The terms on which a room is let.
    pub lease: Option<Lease>,
}
