//! Builds one area, in three steps. Each step waits for every area to finish the one before.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::Area;
use super::atlas::{AreaSites, Atlas, Site};
use super::country;
use super::entry::{Entry, EntryRole};
use super::exits::{Arrivals, ExitEnd, Exits, ends_by_room};
use super::fingerprint::Fingerprint;
use super::former_ids::FormerId;
use super::items::Item;
use super::lints;
use super::node::Node;
use super::outcome::{AreaFacts, AreaOutcome, PlainRoom};
use super::rooms::Builder;
use crate::english::Noun;
use crate::world::definition::*;

/// An area as the last compile left it, under the same declarations.
#[derive(Clone, Copy)]
pub(super) struct EarlierBuild<'e> {
    /// What was known of it.
    pub facts: &'e AreaFacts,
    /// What was built.
    pub blocks: &'e AreaBlocks,
}

/// An area that has just been built.
pub(super) struct BuiltArea<'a> {
    /// Its own node, and its rooms, fields and authored cells.
    pub blocks: AreaBlocks,
    /// All else that came of it.
    pub outcome: AreaOutcome<'a>,
    /// Where each room and field is written.
    pub sites: Vec<(Key, Node<'a>)>,
}

/// An area that is being built.
pub(super) struct AreaWork<'r, 'a> {
    /// What is written.
    pub area: &'r Area<'a>,
    /// Its rooms and fields.
    pub sites: Arc<AreaSites>,
    builder: Builder<'r, 'a>,
    key: Key,
    blocks: Vec<Arc<Block>>,
    /// Only a room's text is kept until it is built, which keeps a large world small.
    rooms: Vec<(Key, Node<'a>)>,
    fields: Vec<(Key, Entry<'a>)>,
    exits: Exits<'a>,
    reused_rooms: usize,
}

/// The ends of exits that have yet to be placed, by the key of the room or cell.
type LooseEnds<'a> = FxHashMap<Key, Vec<ExitEnd<'a>>>;

pub(super) fn node_def(kind: Kind, name: Noun, outer: Option<&Key>) -> Def {
    Def::of_node(kind, name, NodeDef::within(outer.cloned()))
}

impl<'r, 'a> AreaWork<'r, 'a> {
    /// Builds the area's own node and its fields, and finds its rooms.
    pub fn survey(area: &'r Area<'a>, builder: Builder<'r, 'a>) -> Self {
        let reader = builder.reader;
        let mut work = Self {
            area,
            sites: Arc::default(),
            builder,
            key: area.id.as_str().into(),
            blocks: Vec::new(),
            rooms: Vec::new(),
            fields: Vec::new(),
            exits: Exits::default(),
            reused_rooms: 0,
        };
        work.own_node();
        let mut sites = AreaSites::default();
        for (list, role) in [("rooms", EntryRole::Room), ("fields", EntryRole::Field)] {
            let written = area.entry.get(list);
            sites.is_incomplete |= written.is_some_and(|list| list.bracket() != Some('['));
            for node in area.entry.list(reader, list) {
                match Entry::read(reader, node, role, &[]) {
                    Some(entry) if role == EntryRole::Room => {
                        let room = sites.add(reader, area, &entry, Site::Room);
                        let former_id = FormerId::of_site(reader, &entry, &room);
                        work.builder.former_ids.extend(former_id);
                        work.rooms.push((room, node));
                    }
                    Some(entry) => work.field(&mut sites, entry),
                    None => sites.is_incomplete = true,
                }
            }
        }
        work.sites = Arc::new(sites);
        work
    }

    fn own_node(&mut self) {
        let Area { id, entry, .. } = self.area;
        let mut base = node_def(Kind::Area, Noun::proper(id), Some(&WORLD_KEY.into()));
        base.nature_mut().lumens = NodeDef::ORDINARY_LIGHT;
        let (mut def, script) = self.builder.defs.build(entry, base);
        def.name = Noun::proper(def.name.text());
        let former_id = FormerId::of_area(self.builder.reader, entry, &self.key);
        self.builder.former_ids.extend(former_id);
        let block = self.builder.node(&self.key, (def, script));
        self.blocks.push(Arc::new(block));
    }

    fn field(&mut self, sites: &mut AreaSites, entry: Entry<'a>) {
        let reader = self.builder.reader;
        entry.require(reader, "name");
        let base = node_def(Kind::Field, Noun::default(), Some(&self.key));
        let (mut def, script) = self.builder.defs.build(&entry, base);
        let field = country::read(reader, &entry, &def);
        let site = Site::Field(Box::new(field.clone()));
        let key = sites.add(reader, self.area, &entry, site);
        let former_id = FormerId::of_site(reader, &entry, &key);
        self.builder.former_ids.extend(former_id);
        if let Some(node) = &mut def.nature_mut().node {
            node.outdoors = true;
            node.field = Some(field);
        }
        let block = self.builder.node(&key, (def, script));
        self.blocks.push(Arc::new(block));
        self.fields.push((key, entry));
    }

    /// Reads its exits, and returns those of their ends that are in other areas.
    pub fn read_exits(&mut self, atlas: &Atlas) -> Vec<ExitEnd<'a>> {
        self.exits
            .read(&mut self.builder, atlas, self.area, &self.sites);
        self.exits.far_ends.clone()
    }

    /// Builds its rooms and cells.
    pub fn finish(
        mut self,
        atlas: &Atlas,
        library: &Library,
        arrivals: &Arrivals<'_, 'a>,
        earlier: Option<EarlierBuild>,
    ) -> BuiltArea<'a> {
        let reader = self.builder.reader;
        let mut ends = ends_by_room(reader, arrivals, std::mem::take(&mut self.exits.own_ends));
        let plain_rooms = self.build_rooms(&mut ends, earlier);
        self.build_places(atlas, &mut ends);
        self.build_bare_cells(atlas, ends);
        self.builder.review_owners(library);

        let blocks = AreaBlocks::new(self.blocks);
        let specimens = specimens(&blocks);
        let creatures = specimens.iter().filter(|def| def.kind == Kind::Creature);
        let disguises = specimens.iter().flat_map(|def| &def.extra.disguise);
        let facts = AreaFacts {
            sites: self.sites,
            ways: self.exits.ways,
            arrivals: arrivals.print,
            plain_rooms,
            reused_rooms: self.reused_rooms,
            brought: self.builder.brought,
            creature_names: distinct_names(creatures.map(|def| &def.name)),
            disguises: disguises.map(|worn| worn.appearance.clone()).collect(),
            specimens,
            outline: Arc::new(self.area.outline()),
            readout_keys: lints::readout_keys(self.area.entry.node.text),
        };
        let fields = self.fields.into_iter();
        self.rooms
            .extend(fields.map(|(key, entry)| (key, entry.node)));
        BuiltArea {
            blocks,
            sites: self.rooms,
            outcome: AreaOutcome {
                facts: Arc::new(facts),
                owners: self.builder.owners,
                former_ids: self.builder.former_ids,
                far_ends: self.exits.far_ends,
            },
        }
    }

    fn build_rooms(
        &mut self,
        ends: &mut LooseEnds<'a>,
        earlier: Option<EarlierBuild>,
    ) -> FxHashMap<Key, PlainRoom> {
        let builder = &mut self.builder;
        let reader = builder.reader;
        let by_products = |builder: &Builder| (builder.owners.len(), builder.former_ids.len());
        let mut plain_rooms = FxHashMap::default();
        plain_rooms.reserve(self.rooms.len());
        for (key, node) in &self.rooms {
            let ends = ends.remove(key).unwrap_or_default();
            let prints = ends.iter().map(|end| end.print);
            let print = prints.fold(Fingerprint::of(node.text), Fingerprint::joined);
            if let Some(earlier) = earlier
                && let Some(room) = earlier.facts.plain_rooms.get(key)
                && let Some(block) = earlier.blocks.get(key)
                && room.print == print
                && !(room.is_doubtful && reader.faults.would_show_warning(node.file))
            {
                builder.count_brought(room.brought);
                plain_rooms.insert(block.entries[0].key.clone(), *room);
                self.blocks.push(block.clone());
                self.reused_rooms += 1;
                continue;
            }
            let before = by_products(builder);
            let faults_before = reader.faults.raised();
            let brought_before = builder.brought;
            let Some(entry) = builder.prototypes.entry(reader, *node, EntryRole::Room) else {
                continue;
            };
            entry.require(reader, "name");
            let base = node_def(Kind::Room, Noun::default(), Some(&self.key));
            let block = builder.room(key, &entry, base, items_of(ends));
            self.blocks.push(Arc::new(block));
            if by_products(builder) == before {
                let room = PlainRoom {
                    print,
                    brought: builder.brought - brought_before,
                    is_doubtful: reader.faults.raised() != faults_before,
                };
                plain_rooms.insert(key.clone(), room);
            }
        }
        plain_rooms
    }

    fn build_places(&mut self, atlas: &Atlas, ends: &mut LooseEnds<'a>) {
        let builder = &mut self.builder;
        let reader = builder.reader;
        let mut taken = FxHashSet::default();
        for (field_key, entry) in &self.fields {
            let Some(field) = atlas.field(field_key) else {
                continue;
            };
            for node in entry.list(reader, "places") {
                let Some(place) = builder.prototypes.entry(reader, node, EntryRole::Place) else {
                    continue;
                };
                let cell = country::cell(reader, &place, field);
                let key = cell.map_or_else(
                    || format!("{field_key}@").into(),
                    |cell| cell_key(field_key, cell),
                );
                if cell.is_some() && !taken.insert(key.clone()) {
                    reader.duplicate(place.at("cell"), "cell", place.at("cell").text);
                }
                let base = field.cell_def(field_key, cell.unwrap_or_default());
                let items = items_of(ends.remove(&key).unwrap_or_default());
                let block = builder.room(&key, &place, base, items);
                self.blocks.push(Arc::new(block));
            }
        }
    }

    /// Builds each cell that has nothing but the ends of exits. The rooms and places have taken theirs already.
    fn build_bare_cells(&mut self, atlas: &Atlas, ends: LooseEnds<'a>) {
        for (key, ends) in ends {
            let Some((field_key, cell)) = parse_cell_key(&key) else {
                continue;
            };
            let Some(field) = atlas.field(field_key) else {
                continue;
            };
            let nothing = Entry {
                node: ends[0].item.id_at,
                role: EntryRole::Place,
                fields: Default::default(),
                is_incomplete: false,
            };
            let base = field.cell_def(&field_key.into(), cell);
            let block = self.builder.room(&key, &nothing, base, items_of(ends));
            self.blocks.push(Arc::new(block));
        }
    }
}

fn items_of(ends: Vec<ExitEnd<'_>>) -> Vec<Item<'_>> {
    ends.into_iter().map(|end| end.item).collect()
}

/// The first of each sort of detail, thing and creature. Those of a sort may differ in their descriptions, and as
/// exits in all but their directions.
fn specimens(blocks: &AreaBlocks) -> Vec<Arc<Def>> {
    let mut sorts = FxHashSet::default();
    let mut specimens = Vec::new();
    for Authored { def, .. } in blocks.iter().flat_map(|(_, block)| &block.entries) {
        let direction = def.exit.as_ref().map(|exit| &exit.direction);
        // Names and natures that are alike are nearly always shared, so their addresses will do.
        let sort = (
            def.kind,
            def.name.text().as_ptr(),
            Arc::as_ptr(&def.nature),
            direction,
        );
        if !def.kind.is_node() && sorts.insert(sort) {
            specimens.push(def.clone());
        }
    }
    specimens
}

/// The first of each, in the order of the alphabet.
pub(super) fn distinct_names<'n>(names: impl Iterator<Item = &'n Noun>) -> Vec<Noun> {
    let mut by_text = BTreeMap::new();
    for name in names {
        by_text.entry(name.text()).or_insert(name);
    }
    by_text.into_values().cloned().collect()
}
