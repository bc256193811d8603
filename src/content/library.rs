//! What areas declare for the whole world: senses, effects, materials, marks, socials and the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::area::Area;
use super::calendar;
use super::commerce;
use super::former_ids::FormerId;
use super::known::Catalogue;
use super::languages;
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use super::stats;
use crate::world::definition::{
    AIR, EffectDef, IdSort, LIGHT, Library, Manner, Notice, Sense, Social,
};

/// Every area's entries in one list, by id. A world's own replace those of the standard library.
pub(super) fn declarations<'a>(
    reader: &Reader,
    areas: &[Area<'a>],
    list: &str,
    key: &str,
) -> BTreeMap<String, Node<'a>> {
    let mut declared = BTreeMap::new();
    let mut own = FxHashSet::default();
    for area in areas {
        for node in area.entry.list(reader, list) {
            let Some(id) = node.get(key) else {
                if node.bracket() == Some('(') {
                    reader.missing(node, key);
                } else {
                    reader.fields(node, &[&["id"]]);
                }
                continue;
            };
            let Some(word) = reader.read::<String>(id, Rule::Id) else {
                continue;
            };
            if area.is_standard || own.insert(word.clone()) {
                declared.insert(word, node);
            } else {
                reader.duplicate(id, key, &word);
            }
        }
    }
    declared
}

/// The whole library but its prototypes, its outfit and its rules of dress, which need the rest of the world.
pub(super) fn read<'a>(reader: &mut Reader, areas: &[Area<'a>]) -> (Library, Vec<FormerId<'a>>) {
    let mut declare = |list, catalogue| {
        let declared = declarations(reader, areas, list, "id");
        for id in declared.keys() {
            reader.known.declare(catalogue, id.clone());
        }
        declared
    };
    let senses = declare("senses", Catalogue::Sense);
    let effects = declare("effects", Catalogue::Effect);
    let materials = declare("materials", Catalogue::Material);
    let marks = declare("marks", Catalogue::Mark);
    let declared_stats = declare("stats", Catalogue::Stat);
    let languages = declare("languages", Catalogue::Language);
    for sense in Sense::BUILT_IN {
        reader.known.declare(Catalogue::Sense, sense.id().into());
        if let Some(node) = senses.get(sense.id()) {
            reader.faults.error(
                node.field("id"),
                format!("every world has the sense `{sense}`"),
                "take this out",
            );
        }
    }
    for (id, node) in &effects {
        let states = node
            .get("states")
            .map(|states| states.items().filter_map(|state| state.get("id")?.word()));
        reader
            .known
            .states
            .extend(states.map(|states| (id.clone(), states.collect())));
        if node
            .get("states")
            .is_some_and(|states| states.items().all(|state| state.get("from").is_none()))
        {
            reader.known.unmeasured.insert(id.clone());
        }
    }

    let currencies: Vec<Node> = areas
        .iter()
        .filter_map(|area| area.entry.get("currency"))
        .collect();
    reader.known.has_currency = !currencies.is_empty();
    let socials = declarations(reader, areas, "socials", "verb");
    let mut library = Library {
        senses: read_each(reader, &senses).map(|(_, sense)| sense).collect(),
        effects: read_each(reader, &effects)
            .map(|(_, effect)| effect)
            .collect(),
        materials: read_each(reader, &materials).collect(),
        marks: read_each(reader, &marks).collect(),
        languages: languages::read(reader, areas, &languages),
        socials: read_each::<Social>(reader, &socials)
            .map(|(verb, social)| (verb, Arc::new(social)))
            .collect(),
        ..Library::default()
    };
    library
        .effects
        .sort_by_key(|effect| (effect.id != LIGHT, effect.id != AIR));
    for effect in &library.effects {
        check_effect(
            reader,
            effect,
            effects.get(&effect.id).map(|node| node.field("states")),
        );
    }
    let mut body_parts = FxHashSet::default();
    for area in areas {
        let parts: Vec<String> = area
            .entry
            .value(reader, "body_parts", Rule::Words)
            .unwrap_or_default();
        library.body_parts.extend(
            parts
                .into_iter()
                .filter(|part| body_parts.insert(part.clone())),
        );
        let folk: Option<Vec<String>> = area.entry.value(reader, "folk", Rule::Word);
        library.folk.extend(folk.unwrap_or_default());
        let manners = area
            .entry
            .get("adverbs")
            .and_then(|node| reader.fields(node, &[&["subtler", "plain", "bolder"]]));
        for (manner, list) in manners.unwrap_or_default() {
            let manner = match manner {
                "subtler" => Manner::Subtler,
                "bolder" => Manner::Bolder,
                _ => Manner::Plain,
            };
            let adverbs: Vec<String> = reader.read(list, Rule::Word).unwrap_or_default();
            library
                .adverbs
                .extend(adverbs.into_iter().map(|adverb| (adverb, manner)));
        }
    }
    (library.stats, library.sheet) = stats::read(reader, areas, &declared_stats);
    reader.known.calendar = calendar::read(reader, areas);
    library.calendar = reader.known.calendar.clone().unwrap_or_default();
    library.emotes = reach_of_emotes(reader, areas);
    library.has_strangers = in_one_area(reader, areas, "strangers", Rule::Plain).unwrap_or(false);
    library.currency = commerce::read_currency(reader, &currencies);
    library.rooms_per_account = in_one_area(
        reader,
        areas,
        "rooms_per_account",
        Rule::Between(1.0, 100.0),
    )
    .unwrap_or(1);
    library.blurb = in_one_area(reader, areas, "blurb", Rule::Paragraphs);
    let mut former_ids = Vec::new();
    for (sort, declared) in [
        (IdSort::Sense, &senses),
        (IdSort::Effect, &effects),
        (IdSort::Mark, &marks),
        (IdSort::Stat, &declared_stats),
        (IdSort::Language, &languages),
    ] {
        former_ids.extend(
            declared
                .iter()
                .filter_map(|(id, node)| FormerId::declared(sort, "", id, *node)),
        );
    }
    for (effect, node) in &effects {
        for state in node.get("states").into_iter().flat_map(Node::items) {
            if let Some(id) = state.get("id").and_then(Node::word) {
                former_ids.extend(FormerId::declared(IdSort::EffectState, effect, &id, state));
            }
        }
    }
    (library, former_ids)
}

/// A field of the whole world, which at most one area may have.
fn in_one_area<'a, T: Deserialize<'a>>(
    reader: &Reader,
    areas: &[Area<'a>],
    field: &'static str,
    rule: Rule,
) -> Option<T> {
    let mut value = None;
    for node in areas.iter().filter_map(|area| area.entry.get(field)) {
        if value.is_some() {
            let message = format!("another area has a `{field}` already");
            reader.faults.error(node, message, "keep one of them");
        }
        value = reader.read(node, rule);
    }
    value
}

fn reach_of_emotes(reader: &Reader, areas: &[Area]) -> Option<Notice> {
    let mut reach = None;
    for node in areas.iter().filter_map(|area| area.entry.get("emotes")) {
        if reach.is_some() {
            let message = "another area has an `emotes` already";
            reader.faults.error(node, message, "keep one of them");
        }
        reach = reader.read::<Notice>(node, Rule::Plain);
        if reach > Some(Notice::Dramatic) {
            let help = "write `Subtle`, `Normal`, `Significant` or `Dramatic`";
            reader.faults.error(node, "no emote reaches so far", help);
        }
    }
    reach
}

fn read_each<'a, T: Deserialize<'a>>(
    reader: &Reader,
    declared: &BTreeMap<String, Node<'a>>,
) -> impl Iterator<Item = (String, T)> {
    declared
        .iter()
        .filter_map(|(id, node)| Some((id.clone(), reader.read(*node, Rule::Plain)?)))
}

fn check_effect(reader: &Reader, effect: &EffectDef, list: Option<Node>) {
    let Some(list) = list else { return };
    if effect.states.is_empty() {
        reader.faults.error(
            list,
            "an effect needs at least one state",
            "the first state is the default",
        );
    } else if effect.id == LIGHT && effect.states.iter().all(|state| state.from.is_none()) {
        reader.faults.error(
            list,
            "the states of light need thresholds",
            "give each a `from`, in lumens to the cubic metre",
        );
    }
    let mut ids = FxHashSet::default();
    let mut highest = None;
    for (state, node) in effect.states.iter().zip(list.items()) {
        if node.get("id").is_none() {
            reader.missing(node, "id");
        } else if !ids.insert(&state.id) {
            reader.duplicate(node.field("id"), "id", &state.id);
        }
        if state.from.is_some() && state.from <= highest {
            reader.faults.error(
                node.field("from"),
                "thresholds must rise",
                "list the states from the least to the most",
            );
        }
        highest = state.from.or(highest);
    }
}
