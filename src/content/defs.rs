//! From an entry's fields to its [`Def`].

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use smallvec::SmallVec;

use super::entry::{
    CHILDREN, Entry, EntryRole, Field, GUARDS, LIGHTING, ODDMENTS, PORTABLE, SCRIPT, SERVICES,
    STATIONERY, SUBSTANCE, TRADE,
};
use super::known::Catalogue;
use super::node::Node;
use super::reader::Reader;
use super::rules::*;
use super::scripts::WrittenScript;
use super::stats;
use super::writing::{check_writing, read_alterable, read_writable};
use crate::english::Noun;
use crate::world::definition::{
    Band, Container, Def, ExitDef, Extra, Key, Kind, Material, Nature, Placement,
};

/// A memo is emptied at this size, so that a world in which nothing repeats pays little for it.
const MOST_REMEMBERED: usize = 50_000;

/// A new nature is compared with so many of the latest.
const MOST_NATURES: usize = 16;

const BOTTOMLESS: Container = Container {
    mouth: f32::MAX,
    capacity: f32::MAX,
    lid: None,
};

/// The fields that make a value: each name with its text, and its address where faults found later must point at it.
type Recipe<'a> = SmallVec<[(&'static str, &'a str, usize); 3]>;

/// A value, and where its reactions are written.
pub(super) type Scripted<'a, T> = (T, Option<Arc<WrittenScript<'a>>>);

/// The definitions of the entries that read alike but for their descriptions, each with the text of its own.
struct DefFamily<'a> {
    first: (&'a str, Arc<Def>),
    others: FxHashMap<&'a str, Arc<Def>>,
    script: Option<Arc<WrittenScript<'a>>>,
}

impl<'a> DefFamily<'a> {
    fn member(&mut self, reader: &Reader, entry: &Entry<'a>) -> Arc<Def> {
        let written = written_description(entry);
        let (first_written, first) = &self.first;
        if written == *first_written {
            return first.clone();
        } else if let Some(other) = self.others.get(written) {
            return other.clone();
        }
        let faults = reader.faults.raised();
        let description = entry.value(reader, "description", Rule::Paragraphs);
        let def = Arc::new(Def {
            kind: first.kind,
            name: first.name.clone(),
            description: description.unwrap_or_default(),
            exit: None,
            nature: first.nature.clone(),
        });
        if reader.faults.raised() == faults {
            remember(&mut self.others, written, def.clone());
        }
        def
    }
}

fn written_description<'a>(entry: &Entry<'a>) -> &'a str {
    entry.get("description").map_or("", |node| node.text)
}

/// Makes definitions. Entries that read alike share one.
pub(super) struct Defs<'r, 'a> {
    reader: &'r Reader,
    /// What things can be made of.
    pub materials: &'r BTreeMap<String, Material>,
    families: FxHashMap<(EntryRole, Recipe<'a>), DefFamily<'a>>,
    names: FxHashSet<Noun>,
    /// The latest first.
    natures: VecDeque<Arc<Nature>>,
    extras: FxHashMap<Recipe<'a>, Scripted<'a, Arc<Extra>>>,
}

impl<'r, 'a> Defs<'r, 'a> {
    pub fn new(reader: &'r Reader, materials: &'r BTreeMap<String, Material>) -> Self {
        Self {
            reader,
            materials,
            families: FxHashMap::default(),
            names: FxHashSet::default(),
            natures: VecDeque::new(),
            extras: FxHashMap::default(),
        }
    }

    /// The definition of a detail, thing or creature.
    pub fn shared(&mut self, entry: &Entry<'a>) -> Scripted<'a, Arc<Def>> {
        let matters = |field: &&Field| {
            !matches!(field.name, "id" | "was" | "place" | "description")
                && !CHILDREN.contains(&field.name)
        };
        let recipe = (entry.role, recipe(entry.given().filter(matters)));
        if let Some(family) = self.families.get_mut(&recipe) {
            return (family.member(self.reader, entry), family.script.clone());
        }
        let kind = match entry.role {
            EntryRole::Thing => Kind::Thing,
            EntryRole::Creature => Kind::Creature,
            _ => Kind::Detail,
        };
        let faults = self.reader.faults.raised();
        let (def, script) = self.build(entry, Def::new(kind, Noun::default()));
        let def = self.share(def);
        if self.reader.faults.raised() == faults {
            let family = DefFamily {
                first: (written_description(entry), def.clone()),
                others: FxHashMap::default(),
                script: script.clone(),
            };
            remember(&mut self.families, recipe, family);
        }
        (def, script)
    }

    /// Has a finished definition use an earlier one's name and nature, where they are the same as its own.
    pub fn share(&mut self, mut def: Def) -> Arc<Def> {
        match self.names.get(&def.name) {
            Some(name) => def.name = name.clone(),
            None => _ = self.names.insert(def.name.clone()),
        }
        match self.natures.iter().find(|nature| **nature == def.nature) {
            Some(nature) => def.nature = nature.clone(),
            None => {
                self.natures.truncate(MOST_NATURES - 1);
                self.natures.push_front(def.nature.clone());
            }
        }
        Arc::new(def)
    }

    /// `def` with the entry's fields written over it.
    pub fn build(&mut self, entry: &Entry<'a>, mut def: Def) -> Scripted<'a, Def> {
        let reader = self.reader;
        self.name(entry, &mut def);
        let is_thing = def.kind == Kind::Thing;
        let nature = def.nature_mut();
        if is_thing {
            nature.like = entry.get("like").and_then(Node::word).map(Arc::from);
        }
        for &Field { name, value, .. } in entry.given() {
            let field = Setter { reader, value };
            match (name, &mut nature.node, &mut nature.creature) {
                ("bulk", ..) => field.set(&mut nature.bulk, AMOUNT),
                ("mass", ..) => nature.mass = field.or(AMOUNT, 0.0),
                ("length", ..) => nature.length = field.or(CENTIMETRES, 0.0),
                ("distinct", ..) => field.set(&mut nature.distinct, Rule::Between(0.0, 1e6)),
                ("fixed", ..) => field.set(&mut nature.fixed, Rule::Plain),
                ("surface", ..) => field.set(&mut nature.surface, Rule::Plain),
                ("seats", ..) => nature.seats = field.or(Rule::Plain, u16::MAX),
                ("forbid", ..) => field.set(&mut nature.forbid, Rule::Plain),
                ("container", ..) => nature.container = Some(field.or(Rule::Plain, BOTTOMLESS)),
                ("ambient", ..) => field.set(&mut nature.ambient, SONS),
                ("sound_in", ..) => field.set(&mut nature.sound_in, FACTOR),
                ("sound_out", ..) => field.set(&mut nature.sound_out, FACTOR),
                ("sound_within", ..) => field.set(&mut nature.sound_within, FACTOR),
                ("sight_in", ..) => field.set(&mut nature.sight_in, FACTOR),
                ("sight_out", ..) => field.set(&mut nature.sight_out, FACTOR),
                ("lumens", ..) => field.set(&mut nature.lumens, AMOUNT),
                ("wear", ..) => nature.wear = field.or(Rule::Plain, [Placement::default()].into()),
                ("din", Some(node), _) => field.set(&mut node.din, FACTOR),
                ("farthest", Some(node), _) => field.set(&mut node.farthest, Rule::Plain),
                ("volume", Some(node), _) => field.set(&mut node.volume, CUBIC_METRES),
                ("outdoors", Some(node), _) => field.set(&mut node.outdoors, Rule::Plain),
                ("prep", Some(node), _) => field.set(&mut node.prep, Rule::Plain),
                ("pronouns", _, Some(creature)) => field.set(&mut creature.pronouns, Rule::Plain),
                ("stance", _, Some(creature)) => field.set(&mut creature.stance, Rule::Plain),
                ("pose", _, Some(creature)) => field.set(&mut creature.pose, Rule::Plain),
                ("consent", _, Some(creature)) => field.set(&mut creature.consent, Rule::Words),
                ("collective", _, Some(creature)) => {
                    field.set(&mut creature.collective, Rule::Name)
                }
                ("traits", _, Some(creature)) => field.set(&mut creature.traits, Rule::Words),
                ("stats", _, Some(creature)) => creature.stats = stats::of_creature(reader, value),
                ("perception", _, Some(creature)) => {
                    field.set(&mut creature.perception, DECIBELS_BY_SENSE)
                }
                _ => {}
            }
        }
        let mut script = None;
        if let Some(made) = self.extra(entry) {
            (nature.extra, script) = made;
        }
        self.derive_sizes(entry, nature);
        check_sense(reader, entry, &def);
        check_writing(reader, entry, &def);
        (def, script)
    }

    /// Writes the entry's name and description over those of `def`.
    pub fn name(&self, entry: &Entry<'a>, def: &mut Def) {
        let reader = self.reader;
        let name: Option<String> = entry.value(reader, "name", Rule::Name);
        let article: Option<String> = entry.value(reader, "article", Rule::Words);
        let plural: Option<String> = entry.value(reader, "plural", Rule::Name);
        let aliases: Vec<String> = entry
            .value(reader, "aliases", Rule::Words)
            .unwrap_or_default();
        if name.is_some() || article.is_some() || plural.is_some() || !aliases.is_empty() {
            def.name = Noun::with(
                name.as_deref().unwrap_or(def.name.text()),
                article,
                plural,
                aliases,
            );
        }
        if let Some(description) = entry.value(reader, "description", Rule::Paragraphs) {
            def.description = description;
        }
    }

    fn derive_sizes(&self, entry: &Entry, nature: &mut Nature) {
        let lacks = |name| entry.get(name).is_none();
        let solid_litres = nature
            .extra
            .dimensions
            .map(|sides| sides.iter().product::<f32>() / 1000.0);
        if let Some(litres) = solid_litres
            && lacks("bulk")
        {
            nature.bulk = litres;
        }
        if let Some(sides) = nature.extra.dimensions
            && lacks("length")
        {
            nature.length = sides.into_iter().fold(0.0, f32::max);
        }
        if let Some(material) = self.material(&nature.extra)
            && lacks("mass")
        {
            nature.mass = material.density * solid_litres.unwrap_or(nature.bulk);
        }
    }

    fn material(&self, extra: &Extra) -> Option<&'r Material> {
        self.materials.get(extra.material.as_ref()?)
    }

    /// One end of the exit that the entry describes, whose material is named in `extra`.
    pub fn exit(
        &self,
        entry: &Entry<'a>,
        extra: &Extra,
        direction: &str,
        other_end: Key,
    ) -> Box<ExitDef> {
        let reader = self.reader;
        let shares = |name| {
            entry
                .value::<BTreeMap<_, _>>(reader, name, SHARE_BY_SENSE)
                .unwrap_or_default()
        };
        let mut when_closed = self
            .material(extra)
            .map(|material| material.passes.clone())
            .unwrap_or_default();
        when_closed.extend(shares("when_closed"));
        let usual_light = if entry.role == EntryRole::Inside {
            1.0
        } else {
            0.0
        };
        Box::new(ExitDef {
            direction: direction.into(),
            other_end,
            door: entry.value(reader, "door", Rule::Plain),
            passable: entry.value(reader, "passable", Rule::Plain).unwrap_or(true),
            is_arrival_only: false,
            is_second_end: false,
            has_bolt: false,
            shares_state: false,
            admission: None,
            when_open: shares("when_open"),
            when_closed,
            light_when_open: entry
                .value(reader, "light_when_open", SHARE)
                .unwrap_or(usual_light),
            light_when_closed: entry
                .value(reader, "light_when_closed", SHARE)
                .unwrap_or(0.0),
        })
    }

    fn extra(&mut self, entry: &Entry<'a>) -> Option<Scripted<'a, Arc<Extra>>> {
        // An area's `senses` are declarations, not what it smells of.
        let groups: &[&[&str]] = if entry.role == EntryRole::Area {
            &[SCRIPT]
        } else {
            &[
                SCRIPT, SUBSTANCE, LIGHTING, PORTABLE, ODDMENTS, GUARDS, STATIONERY, SERVICES,
                TRADE,
            ]
        };
        let fields = || {
            entry
                .given()
                .filter(|field| groups.iter().any(|group| group.contains(&field.name)))
        };
        let recipe = Some(recipe(fields())).filter(|recipe| !recipe.is_empty())?;
        if let Some(made) = self.extras.get(&recipe) {
            return Some(made.clone());
        }
        let reader = self.reader;
        let faults = self.reader.faults.raised();
        let mut extra = Extra::default();
        for &Field { name, value, .. } in fields() {
            let field = Setter { reader, value };
            match name {
                "state" => field.set(&mut extra.state, Rule::Words),
                "senses" => field.set(&mut extra.senses, Rule::Each(&[SENSE, Rule::Plain])),
                "context" => {
                    field.set(&mut extra.context, Rule::Each(&[EFFECT, Rule::Words]));
                    for (effect, state) in value.parts() {
                        if let Some((effect, id)) = effect.and_then(Node::word).zip(state.word()) {
                            reader
                                .known
                                .check_state(&reader.faults, state, &effect, &id);
                        }
                    }
                }
                "emits" => {
                    field.set(&mut extra.emits, Rule::Each(&[EFFECT, AMOUNT]));
                    for effect in value.parts().filter_map(|(effect, _)| effect) {
                        if effect
                            .word()
                            .is_some_and(|id| reader.known.unmeasured.contains(&id))
                        {
                            let help = "give its states a `from`, or set its state with `context`";
                            reader.faults.error(
                                effect,
                                "this effect has no thresholds, so nothing can add to it",
                                help,
                            );
                        }
                    }
                }
                "knows" => field.set(&mut extra.knows, Rule::Each(&[LANGUAGE, FLUENCY])),
                "speaks" => field.set(&mut extra.speaks, LANGUAGE),
                "writing" => extra.writing = read_writable(reader, value),
                "pen" => field.set(&mut extra.is_pen, Rule::Plain),
                "custom" => field.set(&mut extra.is_custom, Rule::Plain),
                "alters" => extra.alters = read_alterable(reader, value),
                "post_office" => field.set(&mut extra.post_office, Rule::Id),
                "starts_lit" => field.set(&mut extra.starts_lit, Rule::Plain),
                "burns" => field.set(&mut extra.burns, SECONDS),
                "guise" => field.set(&mut extra.guise, Rule::Name),
                "disguise" => field.set(&mut extra.disguise, Rule::Plain),
                "material" => field.set(&mut extra.material, Rule::Declared(Catalogue::Material)),
                "dimensions" => field.set(&mut extra.dimensions, CENTIMETRES),
                "side" => field.set(&mut extra.side, Rule::Plain),
                "absorbs" => field.set(&mut extra.absorbs, Rule::Each(&[Rule::Word, SHARE])),
                "timbre" => field.set(&mut extra.timbre, Rule::Word),
                "no_guests" => field.set(&mut extra.no_guests, Rule::Plain),
                "landmark" => field.set(&mut extra.landmark, Rule::Plain),
                "persistence" => field.set(&mut extra.persistence, AMOUNT),
                "ruined" => field.set(&mut extra.ruined, Rule::Paragraphs),
                "returns" => field.set(&mut extra.returns, SECONDS),
                "restocks" => field.set(&mut extra.restocks, SECONDS),
                "floats" => field.set(&mut extra.floats, Rule::Plain),
                "vehicle" => field.set(&mut extra.vehicle, Rule::Plain),
                _ => {}
            }
        }
        let script = WrittenScript::read(reader, entry, &mut extra).map(Arc::new);
        let made = (Arc::new(extra), script);
        if reader.faults.raised() == faults {
            remember(&mut self.extras, recipe, made.clone());
        }
        Some(made)
    }
}

/// Reports fields that are each well formed, but cannot mean anything as they stand.
fn check_sense(reader: &Reader, entry: &Entry, def: &Def) {
    let faults = &reader.faults;
    if def
        .node
        .as_ref()
        .is_some_and(|node| !(Band::Nearby..=Band::Chamber).contains(&node.farthest))
    {
        faults.error(
            entry.at("farthest"),
            "a room cannot be of that size",
            "use `Nearby`, `Vicinity` or `Chamber`",
        );
    }
    if def.extra.vehicle && entry.get("inside").is_none() && !entry.is_incomplete {
        faults.error(
            entry.at("vehicle"),
            "a vehicle needs an inside",
            "add `inside: (…)`",
        );
    }
    if def.extra.side.is_some() && !def.fixed && !entry.is_incomplete {
        faults.error(
            entry.at("side"),
            "a barrier must stay where it is",
            "add `fixed: true`",
        );
    }
    let is_on_nothing =
        |way: &Node| way.bracket() == Some('(') && way.get("on").is_none_or(|on| on.text == "[]");
    for node in entry
        .get("wear")
        .into_iter()
        .flat_map(Node::items)
        .filter(is_on_nothing)
    {
        faults.error(
            node,
            "this is worn on no position",
            "add one, as in `on: [Head]`",
        );
    }
}

/// Reads one field's value into its place in a definition.
struct Setter<'r, 'a> {
    reader: &'r Reader,
    value: Node<'a>,
}

impl<'a> Setter<'_, 'a> {
    /// The value, or if it is at fault one that leads to no further faults.
    fn or<T: Deserialize<'a>>(&self, rule: Rule, harmless: T) -> T {
        self.reader.read(self.value, rule).unwrap_or(harmless)
    }

    fn set<T: Deserialize<'a>>(&self, target: &mut T, rule: Rule) {
        if let Some(value) = self.reader.read(self.value, rule) {
            *target = value;
        }
    }
}

fn recipe<'f, 'a: 'f>(fields: impl Iterator<Item = &'f Field<'a>>) -> Recipe<'a> {
    let ingredient = |&Field { name, value, .. }: &Field<'a>| match name {
        "reactions" | "more_reactions" | "notes" | "events" | "inside" | "key" | "hidden"
        | "shop" | "pours" | "food" | "drink" => (name, "", value.address()),
        _ => (name, value.text, 0),
    };
    fields.map(ingredient).collect()
}

fn remember<K: std::hash::Hash + Eq, V>(memo: &mut FxHashMap<K, V>, key: K, value: V) {
    if memo.len() == MOST_REMEMBERED {
        memo.clear();
    }
    memo.insert(key, value);
}
