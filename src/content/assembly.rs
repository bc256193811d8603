//! Puts the areas together into one definition, and checks them against each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::all_areas::{self, AreaPlan, EarlierArea, Openness, ReadyArea};
use super::area::{self, Area, AreaFile};
use super::area_work::distinct_names;
use super::atlas::Atlas;
use super::deed_verbs::DeedVerbs;
use super::fingerprint::Fingerprint;
use super::former_ids::{self, FormerId};
use super::key_index::KeyIndex;
use super::lints::{self, WholeWorld};
use super::node::Node;
use super::outcome::KeptArea;
use super::prototypes::Prototypes;
use super::reachability::WayMap;
use super::reader::Reader;
use super::references::Checker;
use super::rooms::Builder;
use super::rules::Rule;
use super::scripts::Owner;
use super::threads::Threads;
use super::{library, newcomers, shared_parts};
use crate::world::definition::*;

/// What a world is put together from.
pub(super) struct Materials<'a> {
    /// The standard library's, and then the world's own.
    pub files: Vec<AreaFile<'a>>,
    /// For each of those, what the last compile made of it.
    pub earlier: Vec<Option<EarlierArea<'a>>>,
    /// Stands for the declarations under which it did so.
    pub declarations: Fingerprint,
    /// By name.
    pub scripts: BTreeMap<String, CompiledScript>,
}

/// A world that has been put together. It is sound only if no error was reported.
pub(super) struct Assembled {
    /// What the files say.
    pub definition: Definition,
    /// Stands for what they declare.
    pub declarations: Fingerprint,
    /// Each of the world's own areas.
    pub kept: Vec<KeptArea>,
}

/// `None` if closed files must be opened first.
pub(super) fn assemble(reader: &mut Reader, materials: Materials) -> Option<Assembled> {
    let Materials { files, earlier, .. } = materials;
    let is_reusing = earlier.iter().any(Option::is_some);
    let threads = Threads::for_text(files.iter().map(|file| file.source.text.len()).sum());
    let (areas, unread) = area::read_all(reader, &files, threads);
    let declarations = area::print_of_declarations(&areas);
    if is_reusing && declarations != materials.declarations {
        reader.faults.ask_to_start_afresh();
    }
    let is_partial = files.iter().any(|file| file.kept_fields.is_some());
    if is_partial {
        // Whether a prototype is sound depends on all its users. It has not changed, or every file would be open.
        for list in areas.iter().filter_map(|area| area.entry.get("prototypes")) {
            reader.faults.keep_quiet_about(list);
        }
    }
    if reader.faults.needs_reopening() {
        return None;
    }
    let prototypes = Prototypes::gather(reader, &areas);
    let (mut library, former_ids) = library::read(reader, &areas);
    let reader = &*reader;

    let substances = library.materials.clone();
    let mut builder = Builder::new(reader, &prototypes, &substances);
    builder.former_ids = former_ids;
    library.prototypes = shared_parts::prototypes(&mut builder);
    let world = shared_parts::world(&mut builder, &areas);
    builder.review_owners(&library);
    let own_areas = &areas[areas.partition_point(|area| area.is_standard)..];
    let mut atlas = Atlas {
        areas: BTreeMap::new(),
        unread,
    };
    let plan = AreaPlan {
        areas: own_areas,
        earlier: &earlier,
        builder: &builder,
        library: &library,
        threads,
    };
    let ready = all_areas::build(plan, &mut atlas)?;
    for area in &ready {
        if let Openness::Closed(EarlierArea { kept, .. }) = area {
            builder.count_brought(kept.outcome.facts.brought);
            for call in kept.calls.iter() {
                let blank = Node::blank(kept.file);
                reader.known.check_function(&reader.faults, blank, call);
            }
        }
    }
    if is_reusing && builder.is_overfull() {
        // Where the limit is passed can be told only by building every room afresh.
        reader.faults.ask_to_start_afresh();
    }

    let first = files.iter().position(|file| !file.is_standard).unwrap_or(0);
    let start = shared_parts::start(reader, &areas, &atlas, files[first].source.start(first));
    let mut blocks = BlockMap::default();
    for (area, ready) in own_areas.iter().zip(&ready) {
        let id = area.id.as_str().into();
        blocks.areas.insert(id, ready.blocks().clone());
    }
    let world = AreaBlocks::new([Arc::new(world)]);
    blocks.areas.insert(WORLD_KEY.into(), world);
    let outcomes = ready.iter().map(ReadyArea::outcome);
    let assembly = Assembly {
        reader,
        areas: &areas,
        own_areas,
        ready: &ready,
        atlas: &atlas,
        is_partial,
        owners: (builder.owners.iter())
            .chain(outcomes.clone().flat_map(|outcome| &outcome.owners))
            .collect(),
    };
    let mut definition = assembly.define(blocks, library, start, materials.scripts);
    let former_ids = outcomes.flat_map(|outcome| &outcome.former_ids);
    let former_ids: Vec<&FormerId> = builder.former_ids.iter().chain(former_ids).collect();
    definition.renames = former_ids::check(reader, &former_ids, &definition);
    if reader.faults.needs_reopening() {
        return None;
    }
    Some(Assembled {
        definition,
        declarations,
        kept: assembly.kept(),
    })
}

/// Every area, built or kept.
struct Assembly<'r, 'a> {
    reader: &'r Reader,
    areas: &'r [Area<'a>],
    /// Those that are not the standard library's.
    own_areas: &'r [Area<'a>],
    /// What came of each of those.
    ready: &'r [ReadyArea<'a>],
    atlas: &'r Atlas,
    /// Some files are closed.
    is_partial: bool,
    owners: Vec<&'r Owner<'a>>,
}

impl Assembly<'_, '_> {
    /// Checks all that one area says of another. The definition has no renames yet.
    fn define(
        &self,
        blocks: BlockMap,
        mut library: Library,
        start: Option<(&Area, Key)>,
        scripts: BTreeMap<String, CompiledScript>,
    ) -> Definition {
        let reader = self.reader;
        let index = KeyIndex::new(&blocks);
        let mut checker = Checker::new(reader, self.atlas, &index, &self.owners);
        checker.check_owners();
        for area in self.areas {
            for node in area.entry.list(reader, "no_dressing") {
                let Some(prohibition) = reader.read::<Prohibition>(node, Rule::Plain) else {
                    continue;
                };
                checker.check_conditions_of_anyone(&prohibition.when, node.field("when"));
                library.no_dressing.push(prohibition);
            }
        }
        let waiting_room = newcomers::waiting_room(reader, self.areas, self.atlas);
        let mut name = String::new();
        if let Some((area, start)) = &start {
            name.push_str(blocks[area.id.as_str()].entries[0].def.name.text());
            if reader.faults.errors() == 0 && !reader.faults.needs_reopening() {
                self.lint(&blocks, &library);
                self.check_ways(start, waiting_room.as_ref(), &checker.sendings);
            }
        }
        let watches_deeds = self.check_deed_verbs(&library);
        newcomers::read_outfits(reader, self.areas, &mut library);

        let facts = self.ready.iter().map(|area| &area.outcome().facts);
        let authored = facts.clone().flat_map(|facts| &facts.creature_names);
        let makeable = library.prototypes.values();
        let creatures = makeable.clone().filter(|def| def.kind == Kind::Creature);
        let disguises = makeable.flat_map(|def| &def.extra.disguise);
        let disguises = (disguises.map(|worn| &worn.appearance))
            .chain(facts.flat_map(|facts| &facts.disguises));
        Definition {
            disguises: disguises.cloned().collect(),
            scripts: Arc::new(self.scripts(scripts)),
            watches_deeds,
            has_wide_verbs: self.has_wide_verbs(),
            creature_names: distinct_names(authored.chain(creatures.map(|def| &def.name))),
            name,
            start: start.map(|(_, key)| key).unwrap_or_default(),
            waiting_room: waiting_room.map(|(key, _)| key),
            blocks,
            library: Arc::new(library),
            renames: Renames::new(),
        }
    }

    fn reactions(&self) -> impl Iterator<Item = &Reaction> {
        self.owners.iter().flat_map(|owner| &owner.extra.reactions)
    }

    fn lint(&self, blocks: &BlockMap, library: &Library) {
        let mut judged = self.owners.clone();
        if self.is_partial {
            judged.retain(|owner| *owner.key == *WORLD_KEY);
            for area in self.ready {
                if let Openness::Open(built) = area {
                    judged.extend(&built.outcome.owners);
                }
            }
        }
        let readout_keys = || {
            let standard = self.areas.iter().filter(|area| area.is_standard);
            let facts = self.ready.iter().map(|area| &area.outcome().facts);
            standard
                .flat_map(|area| lints::readout_keys(area.entry.node.text))
                .chain(facts.flat_map(|facts| facts.readout_keys.clone()))
                .collect()
        };
        let facts = self.ready.iter().map(|area| &area.outcome().facts);
        let specimens: Vec<_> = facts.map(|facts| &*facts.specimens).collect();
        let world = WholeWorld {
            specimens: &specimens,
            by_key: &KeyIndex::new(blocks),
            library,
            owners: &self.owners,
            judged: &judged,
            readout_keys: &readout_keys,
        };
        lints::review(self.reader, self.areas, world);
    }

    /// `sendings` are as in [`Checker::sendings`].
    fn check_ways(
        &self,
        start: &Key,
        waiting_room: Option<&(Key, Node)>,
        sendings: &[(Option<&str>, &str)],
    ) {
        let mut map = WayMap::new(self.atlas);
        let mut sites = Vec::new();
        for (area, ready) in self.own_areas.iter().zip(self.ready) {
            map.add_area(&area.id, &ready.outcome().facts.ways);
            if let Openness::Open(built) = ready {
                sites.extend(built.sites.iter().map(|(key, node)| (key, *node)));
            }
        }
        for &(home, room) in sendings {
            // What is not written in a room may be used from anywhere.
            let home = home.filter(|home| home.contains('/'));
            map.add(home.map_or(start, block_key), room);
        }
        map.check(self.reader, start, waiting_room, sites.into_iter());
    }

    /// Returns whether anything has a `Before` or an `After`.
    fn check_deed_verbs(&self, library: &Library) -> bool {
        let mut triggers = self.reactions().map(|reaction| &reaction.on);
        if !triggers.any(|on| matches!(on, Trigger::Before(_) | Trigger::After(_))) {
            return false;
        }
        let verbs = DeedVerbs::gather(library, self.reactions());
        for owner in &self.owners {
            owner.check_deed_verbs(self.reader, &verbs);
        }
        true
    }

    fn has_wide_verbs(&self) -> bool {
        let is_wide = |kind| matches!(kind, Kind::World | Kind::Area | Kind::Field);
        let wide = self.owners.iter().filter(|owner| is_wide(owner.def.kind));
        let mut reactions = wide.flat_map(|owner| &owner.extra.reactions);
        reactions.any(|reaction| matches!(reaction.on, Trigger::Verb(_)))
    }

    fn scripts(&self, files: BTreeMap<String, CompiledScript>) -> Scripts {
        let mut scripts = Scripts {
            files,
            ..Scripts::default()
        };
        if !scripts.files.is_empty() {
            self.reader.known.keep_for(&mut scripts);
        }
        for reaction in self.reactions() {
            if let Trigger::Command(command) = &reaction.on {
                let verb = command.usage.verb();
                scripts.command_words.insert(verb.to_owned());
            }
        }
        scripts
    }

    fn kept(&self) -> Vec<KeptArea> {
        let keep = |(area, ready): (&Area, &ReadyArea)| match ready {
            Openness::Closed(earlier) => earlier.kept.clone(),
            Openness::Open(built) => KeptArea {
                file: area.file(),
                fields: (area.top_level())
                    .map(|(name, text)| (name, text.into()))
                    .collect(),
                calls: self.reader.known.calls_in(area.file()),
                outcome: Arc::new(built.outcome.without_text(area.file())),
            },
        };
        self.own_areas.iter().zip(self.ready).map(keep).collect()
    }
}
