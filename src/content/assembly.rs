//! Puts the areas together into one definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::area::{self, Area};
use super::atlas::{Atlas, Site};
use super::deed_verbs::DeedVerbs;
use super::defs::Defs;
use super::entry::{Entry, EntryRole};
use super::exits::Exits;
use super::former_ids::{self, FormerId};
use super::lints::{self, WholeWorld};
use super::node::Node;
use super::prototypes::Prototypes;
use super::reader::Reader;
use super::references::Checker;
use super::rooms::Builder;
use super::rules::Rule;
use super::syntax::Source;
use super::threads::Threads;
use super::{country, library, newcomers, warnings};
use crate::english::Noun;
use crate::world::definition::*;

/// The first `standard` sources are the standard library's. The definition is sound only if no error was reported.
pub(super) fn assemble(
    reader: &mut Reader,
    sources: &[Source],
    standard: usize,
    files: BTreeMap<String, CompiledScript>,
) -> Definition {
    let threads = Threads::for_text(sources.iter().map(|source| source.text.len()).sum());
    let (areas, unread) = area::read_all(reader, sources, standard, threads);
    let prototypes = Prototypes::gather(reader, &areas);
    let (mut library, mut former_ids) = library::read(reader, &areas);
    let reader = &*reader;
    let own_areas = || areas.iter().filter(|area| !area.is_standard);

    let builder = Builder::new(reader, &prototypes, Defs::new(reader, &library.materials));
    let mut assembly = Assembly {
        reader,
        builder,
        atlas: Atlas::new(unread),
        blocks: BTreeMap::new(),
        rooms: Vec::new(),
    };
    library.prototypes = assembly.prototypes();
    assembly.world(&areas);
    let fields: Vec<(Key, Entry)> = own_areas().flat_map(|area| assembly.survey(area)).collect();
    let mut exits = Exits::default();
    for area in own_areas() {
        exits.read(&mut assembly.builder, &assembly.atlas, area);
    }
    assembly.rooms(&mut exits, threads);
    assembly.cells(&fields, &mut exits);
    let start = assembly.start(
        &areas,
        sources
            .get(standard)
            .map_or(sources[0].start(0), |first| first.start(standard)),
    );

    let Assembly {
        builder,
        atlas,
        blocks,
        rooms,
        ..
    } = assembly;
    let mut checker = Checker::new(reader, &atlas, &blocks, &builder.owners);
    checker.check_owners();
    for area in &areas {
        for node in area.entry.list(reader, "no_dressing") {
            let Some(prohibition) = reader.read::<Prohibition>(node, Rule::Plain) else {
                continue;
            };
            checker.check_conditions_of_anyone(&prohibition.when, node.field("when"));
            library.no_dressing.push(prohibition);
        }
    }
    let waiting_room = newcomers::waiting_room(reader, &areas, &atlas);
    let (name, start) = start.unwrap_or_default();
    for &(home, room) in &checker.sendings {
        // What is not written in a room may be used from anywhere.
        let from = home
            .filter(|home| home.contains('/'))
            .map_or(&*start, block_key);
        exits.ways.push([from.into(), room.into()]);
    }
    if reader.faults.errors() == 0 {
        let world = WholeWorld {
            blocks: &blocks,
            library: &library,
            owners: &builder.owners,
            by_key: &|| checker.everything(),
        };
        lints::review(reader, sources, &areas, world);
        let fields = fields.iter().map(|(key, entry)| (key, entry.node));
        warnings::of_unreachable(
            reader,
            &start,
            waiting_room.as_ref(),
            &exits.ways,
            rooms
                .iter()
                .map(|room| (&room.key, room.node))
                .chain(fields),
        );
    }
    for owner in &builder.owners {
        former_ids.extend(owner.former_ids(reader));
        owner.check_trade(reader, &library);
    }
    let watches_deeds = builder
        .owners
        .iter()
        .flat_map(|owner| &owner.extra.reactions)
        .any(|reaction| matches!(reaction.on, Trigger::Before(_) | Trigger::After(_)));
    if watches_deeds {
        let reactions = builder
            .owners
            .iter()
            .flat_map(|owner| &owner.extra.reactions);
        let verbs = DeedVerbs::gather(&library, reactions);
        for owner in &builder.owners {
            owner.check_deed_verbs(reader, &verbs);
        }
    }
    former_ids.extend(builder.former_ids);
    let mut scripts = Scripts {
        files,
        ..Scripts::default()
    };
    if !scripts.files.is_empty() {
        reader.known.keep_for(&mut scripts);
    }
    for reaction in builder
        .owners
        .iter()
        .flat_map(|owner| &owner.extra.reactions)
    {
        if let Trigger::Command(command) = &reaction.on {
            scripts
                .command_words
                .insert(command.usage.verb().to_owned());
        }
    }
    newcomers::read_outfits(reader, &areas, &mut library);
    let mut definition = Definition {
        scripts: Arc::new(scripts),
        watches_deeds,
        has_wide_verbs: has_wide_verbs(&blocks),
        creature_names: creature_names(&blocks, &library),
        name,
        start,
        waiting_room: waiting_room.map(|(key, _)| key),
        blocks,
        library: Arc::new(library),
        renames: Renames::new(),
    };
    definition.renames = former_ids::check(reader, former_ids, &definition);
    definition
}

fn has_wide_verbs(blocks: &BTreeMap<Key, Arc<Block>>) -> bool {
    let nodes = blocks.values().map(|block| &block.entries[0].def);
    let mut reactions = nodes
        .filter(|def| def.kind != Kind::Room)
        .flat_map(|def| &def.extra.reactions);
    reactions.any(|reaction| matches!(reaction.on, Trigger::Verb(_)))
}

fn creature_names(blocks: &BTreeMap<Key, Arc<Block>>, library: &Library) -> Vec<Noun> {
    let entries = blocks.values().flat_map(|block| &block.entries);
    let mut names = BTreeMap::new();
    for def in entries
        .map(|entry| &entry.def)
        .chain(library.prototypes.values())
    {
        if def.kind == Kind::Creature {
            names.entry(def.name.text()).or_insert(&def.name);
        }
    }
    names.into_values().cloned().collect()
}

/// A definition that is being put together.
struct Assembly<'r, 'a> {
    reader: &'r Reader,
    builder: Builder<'r, 'a>,
    atlas: Atlas,
    blocks: BTreeMap<Key, Arc<Block>>,
    rooms: Vec<FoundRoom<'a>>,
}

/// A room that has been found. Only its text is kept until it is built, which keeps a large world small.
struct FoundRoom<'a> {
    key: Key,
    area: Key,
    node: Node<'a>,
}

fn node_def(kind: Kind, name: Noun, outer: Option<&Key>) -> Def {
    Def {
        node: Some(Box::new(NodeDef::within(outer.cloned()))),
        ..Def::new(kind, name)
    }
}

impl<'a> Assembly<'_, 'a> {
    fn add(&mut self, block: Block) {
        self.blocks
            .insert(block.entries[0].key.clone(), Arc::new(block));
    }

    /// Checks every prototype, and returns those that can be made in play.
    fn prototypes(&mut self) -> BTreeMap<String, Arc<Def>> {
        let mut makeable = BTreeMap::new();
        for (id, entry) in self.builder.prototypes.all() {
            let (def, script) = match entry.role {
                EntryRole::Room => {
                    let (def, script) = self
                        .builder
                        .defs
                        .build(entry, node_def(Kind::Room, Noun::default(), None));
                    (Arc::new(def), script)
                }
                _ => self.builder.defs.shared(entry),
            };
            if entry.role == EntryRole::Exit {
                self.builder
                    .defs
                    .exit(entry, &def.extra, "", Key::default());
            }
            self.builder.check_children(entry);
            entry.value::<String>(self.reader, "was", Rule::Id);
            self.builder.former_ids.extend(FormerId::declared(
                IdSort::Prototype,
                "",
                id,
                entry.node,
            ));
            // The reactions of any other may lean on what its users add, so they are checked where it is used.
            if !self.reader.known.unmakeable.contains_key(id) {
                self.builder.own(&prototype_key(id), None, &def, script);
                makeable.insert(id.clone(), def);
            }
        }
        makeable
    }

    fn world(&mut self, areas: &[Area<'a>]) {
        let mut world = (node_def(Kind::World, Noun::new("world"), None), None);
        for (index, node) in areas
            .iter()
            .filter_map(|area| area.entry.get("world"))
            .enumerate()
        {
            if index > 0 {
                self.reader.faults.error(
                    node,
                    "another area has a `world` already",
                    "put the two together in one area",
                );
            }
            if let Some(entry) = Entry::read(self.reader, node, EntryRole::World, &[]) {
                world = self.builder.defs.build(&entry, world.0);
            }
        }
        let block = self.builder.node(&WORLD_KEY.into(), world);
        self.add(block);
    }

    /// Builds an area's own node and its fields, which it returns, and finds its rooms.
    fn survey(&mut self, area: &Area<'a>) -> Vec<(Key, Entry<'a>)> {
        let reader = self.reader;
        let key = Key::from(area.id.as_str());
        let base = node_def(Kind::Area, Noun::proper(&area.id), Some(&WORLD_KEY.into()));
        let (mut def, script) = self.builder.defs.build(
            &area.entry,
            Def {
                lumens: NodeDef::ORDINARY_LIGHT,
                ..base
            },
        );
        def.name = Noun::proper(def.name.text());
        self.builder
            .former_ids
            .extend(FormerId::of_area(reader, &area.entry, &key));
        let block = self.builder.node(&key, (def, script));
        self.add(block);

        let mut fields = Vec::new();
        for (list, role) in [("rooms", EntryRole::Room), ("fields", EntryRole::Field)] {
            if area
                .entry
                .get(list)
                .is_some_and(|list| list.bracket() != Some('['))
            {
                self.atlas.unread.insert(area.id.clone());
            }
            for node in area.entry.list(reader, list) {
                match Entry::read(reader, node, role, &[]) {
                    Some(entry) if role == EntryRole::Room => {
                        let room = self.atlas.add(reader, area, &entry, Site::Room);
                        self.builder
                            .former_ids
                            .extend(FormerId::of_site(reader, &entry, &room));
                        self.rooms.push(FoundRoom {
                            key: room,
                            area: key.clone(),
                            node,
                        });
                    }
                    Some(entry) => fields.push((self.field(area, &key, &entry), entry)),
                    None => drop(self.atlas.unread.insert(area.id.clone())),
                }
            }
        }
        fields
    }

    fn field(&mut self, area: &Area, area_key: &Key, entry: &Entry<'a>) -> Key {
        entry.require(self.reader, "name");
        let (mut def, script) = self.builder.defs.build(
            entry,
            node_def(Kind::Field, Noun::default(), Some(area_key)),
        );
        let field = country::read(self.reader, entry, &def);
        let key = self.atlas.add(
            self.reader,
            area,
            entry,
            Site::Field(Box::new(field.clone())),
        );
        self.builder
            .former_ids
            .extend(FormerId::of_site(self.reader, entry, &key));
        if let Some(node) = &mut def.node {
            node.outdoors = true;
            node.field = Some(field);
        }
        let block = self.builder.node(&key, (def, script));
        self.add(block);
        key
    }

    fn rooms(&mut self, exits: &mut Exits<'a>, threads: Threads) {
        let mut rooms: Vec<_> = self
            .rooms
            .iter()
            .map(|room| (room, exits.ends.remove(&room.key)))
            .collect();
        let built = threads.share(&mut rooms, |run| {
            let mut builder = self.builder.fork();
            let mut blocks = Vec::with_capacity(run.len());
            for (FoundRoom { key, area, node }, ends) in run {
                let Some(entry) = builder
                    .prototypes
                    .entry(self.reader, *node, EntryRole::Room)
                else {
                    continue;
                };
                entry.require(self.reader, "name");
                let base = node_def(Kind::Room, Noun::default(), Some(area));
                blocks.push((
                    key.clone(),
                    Arc::new(builder.room(key, &entry, base, ends.take().unwrap_or_default())),
                ));
            }
            (blocks, builder.owners, builder.former_ids)
        });
        for (blocks, owners, former_ids) in built {
            self.builder.former_ids.extend(former_ids);
            self.blocks.extend(blocks);
            self.builder.owners.extend(owners);
        }
    }

    /// Builds each cell that has a place or the end of an exit. The rooms have taken their ends already.
    fn cells(&mut self, fields: &[(Key, Entry<'a>)], exits: &mut Exits<'a>) {
        let reader = self.reader;
        for (field_key, entry) in fields {
            let Some(field) = self.atlas.field(field_key) else {
                continue;
            };
            for node in entry.list(reader, "places") {
                let Some(place) = self
                    .builder
                    .prototypes
                    .entry(reader, node, EntryRole::Place)
                else {
                    continue;
                };
                let cell = country::cell(reader, &place, field);
                let key = cell.map_or_else(
                    || format!("{field_key}@").into(),
                    |cell| cell_key(field_key, cell),
                );
                if cell.is_some() && self.blocks.contains_key(&key) {
                    reader.duplicate(place.at("cell"), "cell", place.at("cell").text);
                }
                let base = field.cell_def(field_key, cell.unwrap_or_default());
                let block = self.builder.room(
                    &key,
                    &place,
                    base,
                    exits.ends.remove(&key).unwrap_or_default(),
                );
                self.blocks.insert(key, Arc::new(block));
            }
        }
        for (key, ends) in exits.ends.drain() {
            let Some((field_key, cell)) = parse_cell_key(&key) else {
                continue;
            };
            let Some(field) = self.atlas.field(field_key) else {
                continue;
            };
            let nothing = Entry {
                node: ends[0].id_at,
                role: EntryRole::Place,
                fields: Default::default(),
                is_incomplete: false,
            };
            let block = self.builder.room(
                &key,
                &nothing,
                field.cell_def(&field_key.into(), cell),
                ends,
            );
            self.blocks.insert(key, Arc::new(block));
        }
    }

    /// The name of the area that has the start, and the key of that room.
    fn start(&self, areas: &[Area], first_file: Node) -> Option<(String, Key)> {
        let faults = &self.reader.faults;
        let mut start = None;
        let mut first_area = None;
        for (area, node) in areas
            .iter()
            .filter_map(|area| Some((area, area.entry.get("start")?)))
        {
            match first_area {
                None => first_area = Some(&area.id),
                Some(first) => faults.error(
                    node,
                    format!("the area `{first}` has a `start` already"),
                    "keep one of them",
                ),
            }
            match self.atlas.find(self.reader, area, node) {
                Some((key, Site::Room)) => {
                    let name = self.blocks[area.id.as_str()].entries[0].def.name.text();
                    start = Some((name.to_owned(), key.clone()));
                }
                Some((key, Site::Field(_))) => {
                    faults.error(node, format!("`{key}` is a field"), "start in a room")
                }
                None => {}
            }
        }
        if first_area.is_none() && self.atlas.unread.is_empty() {
            let help = "name the room where new characters appear, in one area: `start: \"hall\"`";
            faults.error(first_file, "no area has a `start`", help);
        }
        start
    }
}
